// Days and stretches of days in everyday words. Each reader takes lower-case words, and gives nothing for others' phrases.
import {
  addDays,
  addMonths,
  type DateRange,
  daysBetween,
  type IsoDate,
  isIsoDate,
  PERIODS,
  periodAround,
  startOfWeek,
} from './dates.ts';
import { UserError } from './errors.ts';

/** Which way a weekday or a month without its year looks from the base date, which itself counts. */
export type Leaning = 'past' | 'future';

type Reader = (words: string, today: IsoDate, leaning: Leaning) => DateRange | undefined;

const MONTH_NAMES = 'january february march april may june july august september october november december'.split(' ');
const WHICH = ['last', 'this', 'next'];
const COUNTED =
  /^(?:the )?(in|last|past|next)? ?([1-9]\d{0,3} |an? |(?<=past ))(d|w|m|y)(?:ay|eek|onth|ear)s? ?(ago|from now)?$/;
/** A day without its year that lies this near on the unexpected side may well be the one meant. */
const AMBIGUOUS_DAYS = 90;

const oneDay = (date: IsoDate): DateRange => ({ from: date, to: date });
const twoDigits = (number: number | string): string => String(number).padStart(2, '0');

export function offsetDate(base: IsoDate, amount: number, unit: string): IsoDate {
  if (unit === 'm' || unit === 'y') return addMonths(base, unit === 'y' ? amount * 12 : amount);
  return addDays(base, unit === 'w' ? amount * 7 : amount);
}

/** Whether words count from today, as `-6d` and `last 7 days` do, whatever the calendar's weeks and months. */
export const isCounted = (words: string): boolean => /^[+-]\d+ ?[dwmy]$/.test(words) || COUNTED.test(words);

/** `3 weeks ago`, `in 10 days`, and `last 30 days` or `next 2 weeks`, of which today is one. */
const counted: Reader = (words, today) => {
  const [, before, count, unit = '', after] = COUNTED.exec(words) ?? [];
  if (count === undefined || Boolean(before) === Boolean(after)) return undefined;
  const sign = after === 'ago' || before === 'last' || before === 'past' ? -1 : 1;
  const date = offsetDate(today, sign * (Number(count) || 1), unit);
  if (after || before === 'in') return oneDay(date);
  return sign < 0 ? { from: addDays(date, 1), to: today } : { from: today, to: addDays(date, -1) };
};

/** `last week`, `next weekend`, `end of month`, `start of next year` and `year to date`. */
const relative: Reader = (words, today) => {
  const [, which = '', name] = /^(last|this|next) (\w+)$/.exec(words) ?? [];
  const offset = WHICH.indexOf(which) - 1;
  const saturday = addDays(startOfWeek(today), 7 * offset + 5);
  if (name === 'weekend') return { from: saturday, to: addDays(saturday, 1) };
  const period = PERIODS.find((one) => one === name && one !== 'day');
  if (period) return periodAround(offsetDate(today, offset, period.charAt(0)), period);
  const [, soFar] = /^(w|m|y)(?:td|(?:eek|onth|ear) to date)$/.exec(words) ?? [];
  const current = PERIODS.find((one) => one.charAt(0) === soFar);
  if (current) return { from: periodAround(today, current).from, to: today };
  const [, edge, rest = ''] = /^(?:the )?(start|beginning|end) of (?:the )?(.+)$/.exec(words) ?? [];
  const whole = edge && (relative(rest, today, 'past') ?? relative(`this ${rest}`, today, 'past'));
  return whole ? oneDay(edge === 'end' ? whole.to : whole.from) : undefined;
};

/** What a phrase without its year comes to in a year: `july`, `10 july`, `jul 10th` or `q3`. */
function inYear(words: string, year: number): DateRange | undefined {
  const quarter = Number(/^q([1-4])$/.exec(words)?.[1]);
  const monthOf = (number: number): DateRange => periodAround(`${year}-${twoDigits(number)}-01`, 'month');
  if (quarter) return { from: monthOf(3 * quarter - 2).from, to: monthOf(3 * quarter).to };
  const [, early, name = '?', late] =
    /^(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?)?([a-z]{3,})\.?(?: (\d\d?)(?:st|nd|rd|th)?)?$/.exec(words) ?? [];
  const month =
    1 + MONTH_NAMES.findIndex((full) => [full, full.slice(0, 3), full === 'september' && 'sept'].includes(name));
  if (!month || (early && late)) return undefined;
  const date = `${year}-${twoDigits(month)}-${twoDigits(early ?? late ?? 1)}`;
  if (!isIsoDate(date)) return undefined;
  return (early ?? late) ? oneDay(date) : monthOf(month);
}

/** The first such day, month or quarter that is not over by a date. */
export function comingAfter(words: string, date: IsoDate): DateRange | undefined {
  const year = Number(date.slice(0, 4));
  return [inYear(words, year), inYear(words, year + 1)].find((one) => one && one.to >= date);
}

/** `2025`, `2025-03`, `2025-q2`, `10 july 2025`, or the last three without their year. */
const calendar: Reader = (words, today, leaning) => {
  if (/^\d{4}$/.test(words)) return periodAround(`${words}-01-01`, 'year');
  if (/^\d{4}-(0[1-9]|1[0-2])$/.test(words)) return periodAround(`${words}-01`, 'month');
  const { year, rest } =
    (/^(?<year>\d{4})[ -](?<rest>.+)$/.exec(words) ?? /^(?<rest>.+?),? (?<year>\d{4})$/.exec(words))?.groups ?? {};
  if (rest) return inYear(rest, Number(year));
  const next = comingAfter(words, today);
  const last = next && (next.from <= today ? next : inYear(words, Number(next.from.slice(0, 4)) - 1));
  if (!next || !last || next === last) return last;
  const apart = leaning === 'past' ? daysBetween(today, next.from) : daysBetween(last.to, today);
  if (apart <= AMBIGUOUS_DAYS) throw new UserError(`"${words}" could be ${last.from} or ${next.from}. Give its year.`);
  return leaning === 'past' ? last : next;
};

export const readPhrase: Reader = (words, today, leaning) =>
  counted(words, today, leaning) ?? relative(words, today, leaning) ?? calendar(words, today, leaning);
