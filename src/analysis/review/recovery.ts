import { addDays, type DateRange, dayCount, eachDay, type IsoDate, within } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import type { WellnessMetric } from '../../training/metrics/metric.ts';
import { RESTING_HR } from '../../training/metrics/wellness-metrics.ts';
import type { WellnessDay } from '../../training/records/wellness.ts';
import { BASELINE_DAYS, baselineOf, readingsOf } from '../trends/baseline.ts';
import { runsOf } from './highlights.ts';

/** One day in six leaves the baseline by chance, so a spell must last, or go this many deviations out. */
const NOTABLE = { days: 3, deviations: 2 };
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
): { from: IsoDate; spells: Spell[] } | undefined {
  const readings = readingsOf(days, metric.value);
  const judged = readings.flatMap(({ date, value }, at) => {
    const baseline = within(date, range) && baselineOf(readings.slice(Math.max(0, at - BASELINE_DAYS), at + 1));
    if (!baseline || baseline.mean === undefined) return [];
    // Readings that never varied give no scale, so any change counts as one deviation.
    const deviations = baseline.sd ? Math.abs(value - baseline.mean) / baseline.sd : 1;
    return { date, value, usual: baseline.mean, deviations, status: baseline.status };
  });
  const from = judged[0]?.date;
  if (!from) return undefined;
  const isHighTired = metric === RESTING_HR;
  const off = new Map(
    judged.filter(({ status }) => status === (isHighTired ? 'above' : 'below')).map((day) => [day.date, day]),
  );
  const spells = runsOf(range, (date) => off.has(date)).flatMap((run) => {
    const own = present(eachDay(run).map((date) => off.get(date)));
    const deviations = own.map((day) => day.deviations);
    if (dayCount(run) < NOTABLE.days && Math.max(...deviations) < NOTABLE.deviations) return [];
    const worst = Math[isHighTired ? 'max' : 'min'](...own.map(({ value }) => value));
    return { ...run, metric, worst, baseline: own[0]?.usual ?? worst, weight: sum(deviations) };
  });
  return { from, spells };
}

/** The weightiest first, but before them those of the last days before an event. */
export function byWeight(spells: readonly Spell[], event?: IsoDate): Spell[] {
  const isLate = ({ to }: Spell): number => Number(event !== undefined && to >= addDays(event, -LAST_DAYS));
  return spells.toSorted((a, b) => isLate(b) - isLate(a) || b.weight - a.weight);
}
