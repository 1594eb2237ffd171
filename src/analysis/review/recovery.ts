import { addDays, type DateRange, type IsoDate, within } from '../../lib/dates.ts';
import { sum } from '../../lib/numbers.ts';
import type { WellnessMetric } from '../../training/metrics/metric.ts';
import { RESTING_HR } from '../../training/metrics/wellness-metrics.ts';
import type { WellnessDay } from '../../training/records/wellness.ts';
import { BASELINE_DAYS, baselineOf, readingsOf } from '../trends/baseline.ts';

/** One day in six leaves the baseline by chance, so a spell must last, or go this many deviations out. */
const NOTABLE = { days: 3, deviations: 2 };
/** A level that lasts longer is the new usual. */
const LONGEST_SPELL_DAYS = 28;
const LAST_DAYS = 7;

export interface Spell extends DateRange {
  metric: WellnessMetric;
  worst: number;
  /** As it stood when the spell began. */
  baseline: number;
  /** Its days' deviations, added up. */
  weight: number;
}

/**
 * The spells in which a measure was on the tired side of its baseline; and the first day that has a baseline to leave.
 * None without such a day. `days` start early enough for one.
 */
export function spellsOf(
  metric: WellnessMetric,
  days: readonly WellnessDay[],
  range: DateRange,
): { from: IsoDate; daysRead: number; spells: Spell[] } | undefined {
  const readings = readingsOf(days, metric.value);
  const sign = metric === RESTING_HR ? 1 : -1;
  const spells: Spell[] = [];
  let from: IsoDate | undefined;
  for (let at = 0; at < readings.length; at++) {
    const date = readings[at]?.date ?? '';
    const {
      mean,
      sd = 0,
      status,
    } = (within(date, range) && baselineOf(readings.slice(Math.max(0, at - BASELINE_DAYS), at + 1))) || {};
    if (mean === undefined) continue;
    from ??= date;
    if (status !== (sign > 0 ? 'above' : 'below')) continue;
    // A spell's own days would draw the baseline after them and end it early, so it keeps the one that it began with.
    const ahead = readings.slice(at, at + LONGEST_SPELL_DAYS);
    const end = ahead.findIndex(
      (day, place) => day.date !== addDays(date, place) || day.date > range.to || sign * (day.value - mean) <= sd,
    );
    const values = (end < 0 ? ahead : ahead.slice(0, end)).map(({ value }) => value);
    at += values.length - 1;
    // Readings that never varied give no scale, so any change counts as one deviation.
    const deviations = values.map((value) => (sd ? Math.abs(value - mean) / sd : 1));
    if (values.length < NOTABLE.days && Math.max(...deviations) < NOTABLE.deviations) continue;
    const worst = Math[sign > 0 ? 'max' : 'min'](...values);
    spells.push({
      from: date,
      to: addDays(date, values.length - 1),
      metric,
      worst,
      baseline: mean,
      weight: sum(deviations),
    });
  }
  if (from === undefined) return undefined;
  const judged = { from, to: range.to };
  return { from, daysRead: readings.filter(({ date }) => within(date, judged)).length, spells };
}

/** The weightiest first, but before them those of the last days before an event. */
export function byWeight(spells: readonly Spell[], event?: IsoDate): Spell[] {
  const isLate = ({ to }: Spell): number => Number(event !== undefined && to >= addDays(event, -LAST_DAYS));
  return spells.toSorted((a, b) => isLate(b) - isLate(a) || b.weight - a.weight);
}
