import { addDays, type DateRange, dayCount, daysBetween, type IsoDate, later } from '../../lib/dates.ts';
import { isSetback, type Occasion } from './occasions.ts';

/** A build is this many weeks by default, and the lead-up to an illness or injury that many. */
const WEEKS_BEFORE = { usual: 16, setback: 6 };

export const daysBefore = (occasion: Occasion): number => 7 * WEEKS_BEFORE[isSetback(occasion) ? 'setback' : 'usual'];

/** Blocks of seven days counted back from a day, which is in none of them, as far as `from`. The nearest is first. */
export function weeksBackFrom(day: IsoDate, from: IsoDate): DateRange[] {
  const count = Math.ceil(dayCount({ from, to: addDays(day, -1) }) / 7);
  return Array.from({ length: count }, (_, back) => ({
    from: later(from, addDays(day, -7 * (back + 1))),
    to: addDays(day, -7 * back - 1),
  }));
}

/** The first day of the block that holds a date. */
export const weekBackAround = (date: IsoDate, day: IsoDate): IsoDate =>
  addDays(day, -7 * Math.ceil(daysBetween(date, day) / 7));
