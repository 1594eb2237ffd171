import { ALL_TIME, addDays, addMonths, type DateRange, type IsoDate } from '../../lib/dates.ts';
import { modelledWellness } from '../fitness.ts';
import type { AthleteHistory, History } from '../history.ts';
import type { Records, ViewName } from './views.ts';

/** The future goes stale in seconds. With the two weeks behind, these spans take one and two requests to refresh. */
const DAYS_AHEAD = { wellness: 350, events: 716 };

/** Weigh-ins and notes can be older than the first activity, so earlier years are read until one is empty. */
async function firstDay(history: History, read: (range: DateRange) => Promise<readonly unknown[]>): Promise<IsoDate> {
  let first = await history.start();
  while (first > ALL_TIME.from && (await read({ from: addMonths(first, -12), to: addDays(first, -1) })).length > 0) {
    first = addMonths(first, -12);
  }
  return first;
}

/** Every record behind a view, fetched first where the mirror lacks it. */
export async function wholeHistory(asker: AthleteHistory, view: ViewName): Promise<readonly Records[ViewName][]> {
  const { history, today } = asker;
  if (view === 'activities') return history.activities(ALL_TIME);
  const read = (range: DateRange): Promise<readonly Records[ViewName][]> =>
    view === 'wellness' ? history.wellness(range) : history.events(range, 0);
  const range = { from: await firstDay(history, read), to: addDays(today, DAYS_AHEAD[view]) };
  if (view === 'events') return read(range);
  return modelledWellness(asker, range);
}
