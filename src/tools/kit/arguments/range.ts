import type { AthleteHistory } from '../../../history/history.ts';
import { isAllTime, resolveRange } from '../../../lib/date-words.ts';
import { type DateRange, daysUpTo, earlier } from '../../../lib/dates.ts';

/** For fitness, whose `to` may lie ahead: without `from` it still starts `days` before today. */
export async function fitnessRange(
  context: AthleteHistory,
  given: { from?: string; to?: string },
  days: number,
): Promise<DateRange> {
  const range = await pastRange(context, given, days, 'wellness');
  return given.from ? range : { ...range, from: daysUpTo(earlier(range.to, context.today), days).from };
}

/** A range of the past, `days` long unless it says otherwise. `all` starts on the first day that has such a record. */
export async function pastRange(
  { history, today }: AthleteHistory,
  given: { from?: string; to?: string },
  days: number,
  records: 'activities' | 'wellness' = 'activities',
): Promise<DateRange> {
  const range = resolveRange(given, today, days);
  if (!isAllTime(given.from)) return range;
  const [first] = await history[records](range);
  return { from: first?.date ?? range.to, to: range.to };
}
