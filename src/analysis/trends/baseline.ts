import { addDays, type DateRange, daysUpTo, type IsoDate, within } from '../../lib/dates.ts';
import { mean, sum } from '../../lib/numbers.ts';
import { standardDeviation } from '../../lib/statistics.ts';
import { mayPrecedeHistory } from './periods.ts';

export type Reading = {
  date: IsoDate;
  value: number;
};

export const BASELINE_DAYS = 60;
export const BASELINE_MIN_SAMPLES = 7;

export interface Baseline {
  latest: Reading;
  /** The mean of the 7 days that end with the latest reading. */
  week_mean?: number;
  /** Readings in the 60 days before the latest one. With too few, the figures below are withheld. */
  samples: number;
  /** The first of those readings, where they cover less than the 60 days. */
  from?: IsoDate;
  mean?: number;
  sd?: number;
  /** Where the latest reading lies: more than one standard deviation from the mean, or not. */
  status?: 'below' | 'usual' | 'above';
}

export function readingsOf<Row extends { date: IsoDate }>(
  rows: readonly Row[],
  valueIn: (row: Row) => number | undefined,
): Reading[] {
  return rows.flatMap((row) => {
    const value = valueIn(row);
    return value === undefined ? [] : [{ date: row.date, value }];
  });
}

/** The date of a range's first reading, where that comes later than the usual gap between readings explains. */
export function lateStart(readings: readonly Reading[], range: DateRange): IsoDate | undefined {
  const own = readings.filter(({ date }) => within(date, range));
  return mayPrecedeHistory(range, own) ? own[0]?.date : undefined;
}

/** The last of some readings, in date order, against the athlete's own recent past. */
export function baselineOf(readings: readonly Reading[]): Baseline | undefined {
  const latest = readings.at(-1);
  if (!latest) return undefined;
  const valuesUpTo = (last: IsoDate, days: number): number[] => {
    const range = daysUpTo(last, days);
    return readings.filter(({ date }) => within(date, range)).map(({ value }) => value);
  };
  const before = valuesUpTo(addDays(latest.date, -1), BASELINE_DAYS);
  const known = { latest, week_mean: mean(valuesUpTo(latest.date, 7)), samples: before.length };
  if (before.length < BASELINE_MIN_SAMPLES) return known;
  const centre = sum(before) / before.length;
  const sd = standardDeviation(before) ?? 0;
  // The margin keeps rounding in the mean of identical readings from counting as a change.
  const unusual = Math.abs(latest.value - centre) > sd + 1e-9;
  const from = lateStart(readings, daysUpTo(addDays(latest.date, -1), BASELINE_DAYS));
  return { ...known, from, mean: centre, sd, status: unusual ? (latest.value > centre ? 'above' : 'below') : 'usual' };
}
