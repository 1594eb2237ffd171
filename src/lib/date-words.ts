import { comingAfter, type Leaning, offsetDate, readPhrase } from './date-phrases.ts';
import {
  ALL_TIME,
  addDays,
  type DateRange,
  type IsoDate,
  isIsoDate,
  orderedRange,
  weekdayIndex,
  within,
} from './dates.ts';
import { UserError } from './errors.ts';
import { quoted } from './text.ts';

const NAMED_DAYS = new Map([
  ['today', 0],
  ['yesterday', -1],
  ['tomorrow', 1],
  ['day before yesterday', -2],
  ['day after tomorrow', 2],
]);
const WEEKDAY_NAMES = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

export const plainWords = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim();

function weekdayDate(words: string, base: IsoDate, leaning: Leaning): IsoDate | undefined {
  const [, modifier, name] = /^(?:(last|this|next) )?([a-z]{3,})$/.exec(words) ?? [];
  const index = name ? WEEKDAY_NAMES.findIndex((day) => day.startsWith(name)) : -1;
  if (index < 0) return undefined;
  const inThisWeek = index - weekdayIndex(base);
  const ahead = (inThisWeek + 7) % 7;
  if (modifier === 'this') return addDays(base, inThisWeek);
  if (modifier === 'next') return addDays(base, ahead || 7);
  if (modifier === 'last') return addDays(base, ahead - 7);
  return addDays(base, leaning === 'future' || ahead === 0 ? ahead : ahead - 7);
}

function readDate(words: string, base: IsoDate, leaning: Leaning): IsoDate | undefined {
  const [, date] = /^(\d{4}-\d\d-\d\d)(?:[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?$/.exec(words) ?? [];
  if (date) return isIsoDate(date) ? date : undefined;
  const [, amount, unit] = /^([+-]\d{1,4}) ?([dwmy])$/.exec(words) ?? [];
  if (amount && unit) return offsetDate(base, Number(amount), unit);
  const named = NAMED_DAYS.get(words.replace(/^the /, ''));
  return named === undefined ? weekdayDate(words, base, leaning) : addDays(base, named);
}

/** The day or the stretch of days that a text names. */
function resolveDays(text: string, base: IsoDate, leaning: Leaning): DateRange {
  const words = plainWords(text);
  const date = readDate(words, base, leaning);
  const days = date ? { from: date, to: date } : readPhrase(words, base, leaning);
  if (days && isIsoDate(days.from) && within(days.from, ALL_TIME) && within(days.to, ALL_TIME)) return days;
  throw new UserError(
    `${quoted(text)} is not a local date from 1970 to 2099. ` +
      'Use YYYY-MM-DD, today, yesterday, tomorrow, a weekday, or an offset such as -6d, +2w, -3m or -1y. ' +
      'from and to also take 2025, 2025-03 or last month, and from takes all.',
  );
}

/** Reads a date as callers write it: ISO, `today`, `-6d`, `3 weeks ago`, `last sunday` or `10 july`. */
export function resolveDate(text: string, base: IsoDate, leaning: Leaning = 'past'): IsoDate {
  const { from, to } = resolveDays(text, base, leaning);
  if (from !== to) throw new UserError(`${quoted(text)} is ${from} to ${to}, and one day is needed here.`);
  return from;
}

/** A date as `resolveDate` reads it, which may be followed by a time of day: `yesterday 7:30`. The time is `HH:MM`. */
export function resolveDateTime(text: string, base: IsoDate, leaning: Leaning): { date: IsoDate; time?: string } {
  const [, day = text, hour, minute] = /^(.+?)[T ](\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?$/i.exec(text.trim()) ?? [];
  if (Number(hour) > 23 || Number(minute) > 59) throw new UserError(`${JSON.stringify(text)} has no such time of day.`);
  return { date: resolveDate(day, base, leaning), time: hour && `${hour.padStart(2, '0')}:${minute}` };
}

export const isAllTime = (text = ''): boolean => /^\s*(all|all[ _-]?time|ever)\s*$/i.test(text);

const resolveStart = (text: string, today: IsoDate, leaning: Leaning): IsoDate =>
  isAllTime(text) ? ALL_TIME.from : resolveDays(text, today, leaning).from;

/** In "monday to friday" and "march to may", the end is the one after that start, whichever side of today it falls on. */
function resolveEnd(text: string, from: IsoDate | undefined, today: IsoDate, leaning: Leaning): IsoDate {
  const word = plainWords(text);
  const date = ((from && from > ALL_TIME.from && comingAfter(word, from)) || resolveDays(text, today, leaning)).to;
  return (from && date < from && !word.includes(' ') && weekdayDate(word, from, 'future')) || date;
}

/**
 * Fills in whichever end is missing, so that the range is `days` long: up to today when it leans to the past,
 * from today when it leans to the future.
 */
export function resolveRange(
  given: { from?: string; to?: string },
  today: IsoDate,
  days: number,
  leaning: Leaning = 'past',
): DateRange {
  const from = given.from === undefined ? undefined : resolveStart(given.from, today, leaning);
  const to = given.to === undefined ? undefined : resolveEnd(given.to, from, today, leaning);
  if (leaning === 'past') {
    const last = to ?? (from && from > today ? addDays(from, days - 1) : today);
    return orderedRange(from ?? addDays(last, 1 - days), last);
  }
  // In "monday to yesterday", the Monday is the one before.
  const word = plainWords(given.from ?? '');
  const start = (from && to && from > to && !word.includes(' ') && weekdayDate(word, to, 'past')) || from;
  const first = start ?? (to && to < today ? addDays(to, 1 - days) : today);
  return orderedRange(first, to ?? addDays(first < today ? today : first, days - 1));
}
