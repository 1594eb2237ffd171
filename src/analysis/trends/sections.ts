// The parts of an analysis of one metric. Values are already in the athlete's unit.

import { addDays, daysBetween, weekdayIndex } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { mean, round } from '../../lib/numbers.ts';
import { fitLine, type Point, percentile, standardDeviation } from '../../lib/statistics.ts';
import { directionOf, fitSparseTrend, fitTrend, movementOf, type TrendLine } from '../../lib/trend-line.ts';
import type { Withheld } from '../../lib/withheld.ts';
import { allowsPercent, changePercent } from '../../training/metrics/metric.ts';
import type { AnyMetric } from '../../training/metrics/registry.ts';
import { BASELINE_MIN_SAMPLES } from './baseline.ts';
import type { Sample, Sampling } from './series.ts';
import { stepIn } from './step.ts';
import { LOOSE_FLOOR, MOST_UNKNOWN } from './volume.ts';

const FEWEST = { trend: 4, weekly_rhythm: 28, distribution: 5 };
const BINS = 6;
const MOST_POINTS = 20;
export const MONTH_DAYS = 365.25 / 12;

const valuesOf = (samples: readonly Sample[]): number[] => samples.map(({ value }) => value);

const tooFew = (samples: readonly Sample[], fewest: number): Withheld => ({
  withheld: `It takes ${fewest} samples, and there are ${samples.length}.`,
});

type Figures = Record<string, number | undefined>;

/** A custom field's scale is unknown, so a value below zero is what shows that it has no percentages. */
const hasPercent = (metric: AnyMetric, samples: readonly Sample[]): boolean =>
  allowsPercent(metric) && samples.every(({ value }) => value >= 0);

type ShownSample = Omit<Sample, 'unknown'> & { at_least?: true };

const shownSample = ({ unknown, value, ...where }: Sample, digits: number): ShownSample => ({
  ...where,
  value: round(value, digits),
  at_least: unknown ? true : undefined,
});

interface Summary extends Partial<Record<'lowest' | 'highest' | 'latest', ShownSample>> {
  mean?: number;
  sd?: number;
  mean_before_latest?: number;
}

export function summaryOf({ digits }: AnyMetric, samples: readonly Sample[]): Summary {
  const values = valuesOf(samples);
  const sorted = samples.toSorted((a, b) => a.value - b.value);
  const shown = (sample?: Sample): ShownSample | undefined => sample && shownSample(sample, digits);
  return {
    mean: round(mean(values), digits + 1),
    sd: round(standardDeviation(values), digits + 1),
    lowest: shown(sorted[0]),
    highest: shown(sorted.at(-1)),
    latest: shown(samples.at(-1)),
    mean_before_latest: round(mean(values.slice(0, -1)), digits + 1),
  };
}

type Trend = Partial<Record<`${'change' | 'pct_of_mean'}_per_${'week' | 'month'}`, number>> & {
  direction: ReturnType<typeof directionOf>;
  so_far?: string;
  interval_95: [number, number];
};

/** A long ride every Sunday is routine, not noise, so each weekday's usual offset is left out of the interval. */
function dailyTrend(points: readonly (Point & { weekday: number })[]): TrendLine | undefined {
  const line = fitLine(points);
  if (!line || points.length < FEWEST.weekly_rhythm) return fitTrend(points);
  const days = groupBy(points, ({ weekday }) => weekday);
  const offsets = new Map([...days].map(([day, own]) => [day, mean(own.map(({ x, y }) => y - line.slope * x)) ?? 0]));
  const evened = points.map(({ x, y, weekday }) => ({ x, y: y - (offsets.get(weekday) ?? 0) }));
  const margin = fitTrend(evened, days.size - 1)?.margin ?? line.margin;
  return { ...line, margin, plainMargin: line.margin };
}

/** A total starts afresh each period, so it carries less over than a level does. */
const MOST_CARRIED_BY_TOTALS = 0.95;

export function trendOf(metric: AnyMetric, samples: readonly Sample[], by: Sampling['by']): Trend | Withheld {
  const [first] = samples;
  if (!first || samples.length < FEWEST.trend) return tooFew(samples, FEWEST.trend);
  const [per, days] = by === 'month' ? ['month', MONTH_DAYS] : ['week', 7];
  const points = samples.map(({ date, value }) => ({
    x: daysBetween(first.date, date) / days,
    y: value,
    weekday: weekdayIndex(date),
  }));
  const isTotal = metric.rollUp === 'sum' && by !== 'activity';
  const line = by === 'day' ? dailyTrend(points) : fitSparseTrend(points, 0, isTotal ? MOST_CARRIED_BY_TOTALS : 1);
  if (!line) return { withheld: 'Every sample is from one day.' };
  const centre = mean(valuesOf(samples));
  // Percentages of a pace are those of speed, as in `changePercent`.
  const sign = metric.unit === 'pace' ? -1 : 1;
  const show = (value: number): number => round(value, metric.digits + 2);
  const byLine = directionOf(line);
  // A level such as fitness wanders into steps by itself too often to be called by one.
  const step = byLine === 'no clear change' && isTotal && by !== 'day' ? stepIn(samples) : undefined;
  return {
    direction: step ? (step.after > step.before ? 'rising' : 'falling') : byLine,
    so_far: step
      ? `A step, not a steady slope: from a mean of ${round(step.before, metric.digits)} to ${round(step.after, metric.digits)} since ${step.date}, with no overlap.`
      : movementOf(line),
    [`change_per_${per}`]: show(line.slope),
    [`pct_of_mean_per_${per}`]:
      centre && hasPercent(metric, samples) ? round((sign * 100 * line.slope) / centre, 1) : undefined,
    interval_95: [show(line.slope - line.margin), show(line.slope + line.margin)],
  };
}

function evenEdges(values: readonly number[], digits: number): number[] {
  const [least = 0, most = 0] = [percentile(values, 0), percentile(values, 100)];
  const inner = Array.from({ length: BINS - 1 }, (_, index) =>
    round(least + ((most - least) * (index + 1)) / BINS, digits),
  );
  return inner.filter((edge) => edge > least);
}

interface Distribution {
  percentiles: Figures;
  bins: { from?: number; below?: number; count: number }[];
}

export function distributionOf(
  metric: AnyMetric,
  samples: readonly Sample[],
  asked: { percentiles?: number[]; bins?: number[] },
): Distribution | Withheld {
  if (samples.length < FEWEST.distribution) return tooFew(samples, FEWEST.distribution);
  const values = valuesOf(samples);
  const edges = [...new Set(asked.bins ?? evenEdges(values, metric.digits))].sort((a, b) => a - b);
  const bins = [undefined, ...edges].map((from, index) => {
    const below = edges[index];
    const inside = values.filter((value) => value >= (from ?? value) && (below === undefined || value < below));
    return { from, below, count: inside.length };
  });
  const marks = (asked.percentiles ?? [10, 25, 50, 75, 90]).map((percent) => [
    `p${percent}`,
    round(percentile(values, percent), metric.digits + 1),
  ]);
  return { percentiles: Object.fromEntries(marks), bins };
}

/** The range's mean, and its latest value, against an earlier period. */
export function againstBaseline(
  metric: AnyMetric,
  samples: readonly Sample[],
  baseline: readonly Sample[],
): Figures | Withheld {
  if (baseline.length < BASELINE_MIN_SAMPLES) return tooFew(baseline, BASELINE_MIN_SAMPLES);
  if (samples.length === 0) return tooFew(samples, 1);
  const [usual = 0, spread, now = 0] = [
    mean(valuesOf(baseline)),
    standardDeviation(valuesOf(baseline)),
    mean(valuesOf(samples)),
  ];
  const inDeviations = (value = 0): number | undefined => (spread ? round((value - usual) / spread, 2) : undefined);
  const own = { samples: baseline.length, mean: round(usual, metric.digits + 1), sd: round(spread, metric.digits + 1) };
  const isLoose = (some: readonly Sample[]): boolean =>
    (mean(some.map(({ unknown = 0 }) => unknown)) ?? 0) > MOST_UNKNOWN;
  if (isLoose(samples) || isLoose(baseline)) return { ...own, withheld: LOOSE_FLOOR };
  return {
    ...own,
    change: round(now - usual, metric.digits + 1),
    change_pct: hasPercent(metric, [...samples, ...baseline]) ? changePercent(metric, usual, now) : undefined,
    z: inDeviations(now),
    latest_z: isLoose(samples.slice(-1)) ? undefined : inDeviations(samples.at(-1)?.value),
  };
}

type RollingSample = ShownSample & { [rolling: `mean_${number}d`]: number | undefined };

/** Evenly spaced samples, the latest among them, each with the mean of the days up to it. `lead` precedes them. */
export function pointsOf(
  metric: AnyMetric,
  samples: readonly Sample[],
  rollingDays: number | undefined,
  lead: readonly Sample[] = [],
): RollingSample[] {
  const step = Math.ceil(samples.length / MOST_POINTS);
  return samples
    .filter((_, index) => (samples.length - 1 - index) % step === 0)
    .map((each) => {
      const { date } = each;
      const row = shownSample(each, metric.digits);
      if (!rollingDays) return row;
      const before = addDays(date, -rollingDays);
      const window = [...lead, ...samples].filter((sample) => sample.date > before && sample.date <= date);
      return { ...row, [`mean_${rollingDays}d`]: round(mean(valuesOf(window)), metric.digits + 1) };
    });
}
