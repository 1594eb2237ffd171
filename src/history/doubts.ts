import { judged } from '../analysis/quality/doubts.ts';
import { addDays, type DateRange, dayCount, earlier, type IsoDate, later, within } from '../lib/dates.ts';
import type { Activity } from '../training/records/activity.ts';
import type { AthleteHistory } from './history.ts';

/** The weeks either side of a range that show what is usual, so that a day or a search is judged as a month is. */
const MARGIN_DAYS = 28;
/** A range this long shows that by itself, and margins would cost it a request. */
const LONG_DAYS = 300;

export function withMargins(range: DateRange, today: IsoDate): DateRange {
  if (dayCount(range) >= LONG_DAYS) return range;
  return {
    from: addDays(range.from, -MARGIN_DAYS),
    to: later(range.to, earlier(today, addDays(range.to, MARGIN_DAYS))),
  };
}

/** A range's activities, with their `doubts`. Whatever shows, ranks or averages activities reads them here. */
export async function judgedActivities(
  { history, today }: Pick<AthleteHistory, 'history' | 'today'>,
  range: DateRange,
): Promise<readonly Activity[]> {
  const wider = withMargins(range, today);
  const all = judged(await history.activities(wider));
  return wider === range ? all : all.filter(({ date }) => within(date, range));
}
