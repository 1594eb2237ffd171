import * as z from 'zod';
import { isCounted } from '../../../lib/date-phrases.ts';
import { plainWords, resolveRange } from '../../../lib/date-words.ts';
import {
  addDays,
  addMonths,
  type DateRange,
  dayCount,
  earlier,
  type IsoDate,
  later,
  weekdayIndex,
} from '../../../lib/dates.ts';

export const compareArgument = z.string().max(40).optional().describe('Against previous, last_year or a start date');

const monthNumber = (date: IsoDate): number => 12 * Number(date.slice(0, 4)) + Number(date.slice(5, 7));
const startsMonth = (date: IsoDate): boolean => date.endsWith('-01');
const endsMonth = (date: IsoDate): boolean => startsMonth(addDays(date, 1));

/** A month's last day goes to the other month's last, however long that is. */
const byMonths = ({ from, to }: DateRange, months: number): DateRange => ({
  from: addMonths(from, months),
  to: endsMonth(to) ? addDays(addMonths(addDays(to, 1), months), -1) : addMonths(to, months),
});

const byDays = ({ from, to }: DateRange, days: number): DateRange => ({
  from: addDays(from, days),
  to: addDays(to, days),
});

/** What a range is counted in: what the words for its start say, or else what its ends fit. */
function unitOf(range: DateRange, said = ''): 'day' | 'week' | 'month' | 'year' {
  if (isCounted(plainWords(said))) return 'day';
  const isMonday = weekdayIndex(range.from) === 0;
  if (!startsMonth(range.from) || /week|day/i.test(said)) return isMonday ? 'week' : 'day';
  if (/year|ytd|^\s*\d{4}\s*$/i.test(said)) return 'year';
  if (/month|^\s*\d{4}-\d\d\s*$/i.test(said) || endsMonth(range.to)) return 'month';
  if (isMonday && (dayCount(range) < 7 || dayCount(range) % 7 === 0)) return 'week';
  return range.from.endsWith('-01-01') && dayCount(range) > 31 ? 'year' : 'month';
}

/**
 * The period to compare a range with: the one before, the same dates a year ago, or as long from a date. Part of a
 * week, month or year gets the same days of the other. `said` is the caller's word for the range's start.
 */
export function comparedRange(compare: string, range: DateRange, today: IsoDate, said?: string): DateRange {
  if (/^last[_ ]year$/i.test(compare)) return byMonths(range, -12);
  const unit = unitOf(range, said);
  const isByMonths = unit === 'month' || unit === 'year';
  if (!/^previous$/i.test(compare)) {
    const { from } = resolveRange({ from: compare, to: compare }, today, 1);
    if (isByMonths && startsMonth(from)) return byMonths(range, monthNumber(from) - monthNumber(range.from));
    return { from, to: addDays(from, dayCount(range) - 1) };
  }
  const length = isByMonths ? monthNumber(range.to) - monthNumber(range.from) + 1 : dayCount(range);
  const step = { day: 1, week: 7, month: 1, year: 12 }[unit];
  return (isByMonths ? byMonths : byDays)(range, -step * Math.ceil(length / step));
}

export function noteOverlap(note: (text: string) => void, range: DateRange, other: DateRange): void {
  const [from, to] = [later(range.from, other.from), earlier(range.to, other.to)];
  if (from <= to) note(`The periods overlap: both count ${from === to ? from : `${from} to ${to}`}.`);
}
