import { BASELINE_MIN_SAMPLES, type Baseline, baselineOf, readingsOf } from '../../../analysis/trends/baseline.ts';
import type { IsoDate } from '../../../lib/dates.ts';
import { squeezed } from '../../../lib/nearest.ts';
import { changePercent, viewOf, type WellnessMetric } from '../../../training/metrics/metric.ts';
import { findMetric, metricsOf } from '../../../training/metrics/registry.ts';
import { EFTP, HRV, HRV_SDNN } from '../../../training/metrics/wellness-metrics.ts';
import { ratingText } from '../../../training/ratings.ts';
import type { Athlete } from '../../../training/records/athlete.ts';
import type { WellnessDay } from '../../../training/records/wellness.ts';
import type { Units } from '../../../training/units.ts';
import type { Context } from '../context.ts';

export const hasReadings = (metric: WellnessMetric, days: readonly WellnessDay[]): boolean =>
  days.some((day) => metric.value(day) !== undefined);

export const FATIGUE_NOTE =
  'fatigue is training load (ATL); fatigue_rating is how tired the athlete felt, 1 low to 4 extreme.';

export const EFTP_NOTE = 'The activities may hold eFTP where the days have none: analyze_metric reads both.';

export const wellnessMetricsOf = (athlete: Athlete): WellnessMetric[] =>
  metricsOf(athlete).filter((metric) => metric.source === 'wellness');

/** The metrics with these names. `fatigue` could mean the load or the rating, so it gives both. */
export function wellnessMetricsNamed({ athlete, note }: Context, names: readonly string[]): WellnessMetric[] {
  const known = [...wellnessMetricsOf(athlete), EFTP];
  const isFatigue = (name: string): boolean => squeezed(name) === 'fatigue';
  if (names.some(isFatigue)) note(FATIGUE_NOTE);
  const both = names.flatMap((name) => (isFatigue(name) ? ['fatigue', 'fatigue_rating'] : name));
  return [...new Set(both.map((name) => findMetric(name, known)))];
}

/** Where HRV is asked for and the device records SDNN, that is given as well or instead, and said to be. */
export function withRecordedHrv(
  context: Context,
  metrics: WellnessMetric[],
  days: readonly WellnessDay[],
): WellnessMetric[] {
  if (!metrics.includes(HRV) || !hasReadings(HRV_SDNN, days)) return metrics;
  context.note(
    'hrv_sdnn is HRV as SDNN (as Apple Watch records it). It has its own baseline; rMSSD norms do not apply.',
  );
  const measures = [HRV, HRV_SDNN].filter((measure) => hasReadings(measure, days));
  return [...new Set(metrics.flatMap((metric) => (metric === HRV ? measures : [metric])))];
}

export function shownValue(
  metric: WellnessMetric,
  value: number | undefined,
  units: Units,
): string | number | undefined {
  return metric.words ? ratingText(metric.words, value) : viewOf(metric, units).show(value);
}

/** On every rating 1 is the best, and a reader would take "above" for better. */
const RATING_STATUS = { above: 'worse', usual: 'usual', below: 'better' } as const;

export type BaselineRow = {
  metric: string;
  latest?: string | number;
  latest_date: IsoDate;
  mean_7d?: number;
  baseline_60d?: number;
  sd?: number;
  baseline_samples: number;
  baseline_from?: IsoDate;
  /** The latest reading against the baseline. */
  change_pct?: number;
  status: Baseline['status'] | 'better' | 'worse';
};

/** One row of a table of baselines; none when the metric has no reading. */
export function baselineRow(
  context: Context,
  metric: WellnessMetric,
  days: readonly WellnessDay[],
): BaselineRow | undefined {
  const baseline = baselineOf(readingsOf(days, metric.value));
  if (!baseline) return undefined;
  const { key, show } = viewOf(metric, context.athlete.units);
  if (baseline.mean === undefined)
    context.note(`A baseline needs ${BASELINE_MIN_SAMPLES} earlier readings, and is withheld with fewer.`);
  return {
    metric: key,
    latest: shownValue(metric, baseline.latest.value, context.athlete.units),
    latest_date: baseline.latest.date,
    mean_7d: show(baseline.week_mean, 1),
    baseline_60d: show(baseline.mean, 1),
    sd: show(baseline.sd, 1),
    baseline_samples: baseline.samples,
    baseline_from: baseline.from,
    change_pct: changePercent(metric, baseline.mean, baseline.latest.value),
    status: metric.words && baseline.status ? RATING_STATUS[baseline.status] : baseline.status,
  };
}
