import { implausiblyFast } from '../analysis/quality/pace.ts';
import { addDays, type DateRange } from '../lib/dates.ts';
import type { History } from './history.ts';

/** The weeks before a range that show what is usual, so that a day or a search is judged as a month is. */
const LEAD_IN_DAYS = 28;

export const withLeadIn = (range: DateRange): DateRange => ({ ...range, from: addDays(range.from, -LEAD_IN_DAYS) });

/** The ids of a range's activities whose speed counts in no mean, ranking or record. */
export async function doubtedPaces(history: History, range: DateRange): Promise<Set<string>> {
  const judged = await history.activities(withLeadIn(range));
  return new Set([...implausiblyFast(judged).keys()].flatMap(({ id, date }) => (date >= range.from ? id : [])));
}
