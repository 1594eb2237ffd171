// The week as an athlete gives it, and the time that it leaves each day. Plans are built and repaired within that.

import { type DateRange, type IsoDate, weekdayIndex, within } from '../../lib/dates.ts';
import { sum } from '../../lib/numbers.ts';
import { sportOf } from '../../training/sports.ts';

export const ROLES = ['long', 'hard', 'easy', 'brick', 'strength', 'rest'] as const;
export type Role = (typeof ROLES)[number];

/** With only `max_s`, it limits its day. It is a session only as its day's one entry in a whole week. */
export interface WeekEntry {
  /** A weekday, from 0 for Monday, or some dates. */
  on: number | DateRange;
  sport?: string;
  role?: Role;
  max_s?: number;
  /** Compiled text, done as it is. */
  workout?: string;
}

export const WEEK = [0, 1, 2, 3, 4, 5, 6];
export const UNLIMITED = Number.POSITIVE_INFINITY;

export const isSession = ({ sport, role, workout, max_s }: WeekEntry): boolean =>
  role !== 'rest' && (Boolean(sport ?? role ?? workout) || !max_s);
export const isGym = ({ sport, role }: Omit<WeekEntry, 'on'>): boolean =>
  role === 'strength' || sportOf(sport).movement === 'gym';

export const isChoice = (entry: WeekEntry): boolean =>
  typeof entry.on === 'number' && isSession(entry) && !entry.workout && !isGym(entry);
export const isWholeWeek = (entries: readonly WeekEntry[]): boolean =>
  new Set(entries.filter(isChoice).map(({ on }) => on)).size > 1;

export function limitOf(entries: readonly WeekEntry[]): number {
  if (entries.some(({ role }) => role === 'rest')) return 0;
  const sessions = entries.filter(isSession);
  const whole = entries.filter((entry) => !isSession(entry)).map(({ max_s = UNLIMITED }) => max_s);
  return Math.min(...whole, sum(sessions.map(({ max_s = UNLIMITED }) => max_s)) || UNLIMITED);
}

/** In a whole week, a day that is named only for its minutes is a day to train on. */
export function withLimitedDays(entries: readonly WeekEntry[]): readonly WeekEntry[] {
  if (!isWholeWeek(entries)) return entries;
  const isOnlyLimited = (day: number): boolean => {
    const own = entries.filter(({ on }) => on === day);
    return own.length > 0 && own.every((entry) => !isSession(entry) && entry.role !== 'rest');
  };
  return [...entries, ...WEEK.filter(isOnlyLimited).map((on) => ({ on }))];
}

export const datedOn = (entries: readonly WeekEntry[], date: IsoDate): WeekEntry[] =>
  entries.filter(({ on }) => typeof on !== 'number' && within(date, on));

/** The seconds that the entries allow a day; 0 on a day off, as on one that a whole week leaves out. */
export function dayLimits(given: readonly WeekEntry[]): (date: IsoDate) => number {
  const [entries, isWhole] = [withLimitedDays(given), isWholeWeek(given)];
  return (date) => {
    const [dated, weekly] = [datedOn(entries, date), entries.filter(({ on }) => on === weekdayIndex(date))];
    if (dated.some(isSession)) return limitOf(dated);
    return isWhole && !weekly.some(isSession) ? 0 : Math.min(limitOf(dated), limitOf(weekly));
  };
}
