import { Temporal } from 'temporal-polyfill';
import { UserError } from './errors.ts';

/** A day on the athlete's own calendar, as `YYYY-MM-DD`. Such strings sort in date order. */
export type IsoDate = string;

/** Both ends are included. */
export type DateRange = {
  from: IsoDate;
  to: IsoDate;
};

export const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

export const PERIODS = ['day', 'week', 'month', 'year'] as const;
export type Period = (typeof PERIODS)[number];

const MOST_REMEMBERED = 20_000;

function remembered<Key, Value>(convert: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      value = convert(key);
      known.set(key, value);
    }
    return value;
  };
}

// Day arithmetic runs many times for each row over the same few days, where Temporal and even Date are too slow.
// UTC days are all 24 hours long.
const dayNumber = remembered((date: IsoDate) => Date.parse(date) / DAY_MS);
const dateOfDay = remembered((day: number) => new Date(day * DAY_MS).toISOString().slice(0, 10));

export function addDays(date: IsoDate, days: number): IsoDate {
  return dateOfDay(dayNumber(date) + days);
}

export function daysBetween(from: IsoDate, to: IsoDate): number {
  return dayNumber(to) - dayNumber(from);
}

/** 0 for Monday to 6 for Sunday. Day 0 was a Thursday. */
export function weekdayIndex(date: IsoDate): number {
  return ((Math.floor(dayNumber(date)) % 7) + 10) % 7;
}

export function weekday(date: IsoDate): Weekday {
  return WEEKDAYS[weekdayIndex(date)] as Weekday;
}

export function startOfWeek(date: IsoDate): IsoDate {
  return addDays(date, -weekdayIndex(date));
}

export function addMonths(date: IsoDate, months: number): IsoDate {
  return Temporal.PlainDate.from(date).add({ months }).toString();
}

export function wholeYearsBetween(from: IsoDate, to: IsoDate): number {
  return Number(to.slice(0, 4)) - Number(from.slice(0, 4)) - (to.slice(5) < from.slice(5) ? 1 : 0);
}

export const earlier = (a: IsoDate, b: IsoDate): IsoDate => (a < b ? a : b);
export const later = (a: IsoDate, b: IsoDate): IsoDate => (a > b ? a : b);

export function dayCount(range: DateRange): number {
  return daysBetween(range.from, range.to) + 1;
}

export function eachDay(range: DateRange): IsoDate[] {
  const [first, count] = [dayNumber(range.from), dayCount(range)];
  const days: IsoDate[] = [];
  for (let offset = 0; offset < count; offset++) days.push(dateOfDay(first + offset));
  return days;
}

export function within(date: IsoDate, range: DateRange): boolean {
  return date >= range.from && date <= range.to;
}

/** The given number of days, ending on `last`. */
export function daysUpTo(last: IsoDate, count: number): DateRange {
  return { from: addDays(last, 1 - count), to: last };
}

/** Seven days, starting on `from`. */
export const weekFrom = (from: IsoDate): DateRange => ({ from, to: addDays(from, 6) });

/** The period that holds a date: `2025`, `2025-03`, or the first day of the week or day. */
export function periodLabel(date: IsoDate, period: Period): string {
  if (period === 'year') return date.slice(0, 4);
  if (period === 'month') return date.slice(0, 7);
  return period === 'week' ? startOfWeek(date) : date;
}

/** The whole day, week, month or year that holds a date. */
export function periodAround(date: IsoDate, period: Period): DateRange {
  const label = periodLabel(date, period);
  if (period === 'year') return { from: `${label}-01-01`, to: `${label}-12-31` };
  if (period === 'month') return { from: `${label}-01`, to: addDays(addMonths(`${label}-01`, 1), -1) };
  return { from: label, to: period === 'week' ? addDays(label, 6) : label };
}

/** Every period that touches a range, each whole, in order. */
export function periodsIn(range: DateRange, period: Period): DateRange[] {
  const periods: DateRange[] = [];
  for (let date = range.from; date <= range.to; ) {
    const next = periodAround(date, period);
    periods.push(next);
    date = addDays(next.to, 1);
  }
  return periods;
}

export function isIsoDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}

export function orderedRange(from: IsoDate, to: IsoDate): DateRange {
  if (from > to) throw new UserError(`The range starts on ${from}, after its end on ${to}. Swap or correct the dates.`);
  return { from, to };
}

export const DAY_MS = 86_400_000;

export const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

export const ALL_TIME: DateRange = { from: '1970-01-01', to: '2099-12-31' };
