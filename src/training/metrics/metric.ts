import { groupBy, present } from '../../lib/lists.ts';
import { mean, percentChange, round, sum } from '../../lib/numbers.ts';
import type { Activity, Interval } from '../records/activity.ts';
import type { WellnessDay } from '../records/wellness.ts';
import { sportFamily } from '../sports.ts';
import { type DisplayUnit, displayUnit, type Quantity, scaledUnit, type Units } from '../units.ts';

/** How several values become one. `time_mean` weights by moving time, and `distance_mean` by distance. */
type RollUp = 'sum' | 'mean' | 'time_mean' | 'distance_mean' | 'first' | 'last' | 'min' | 'max';

export interface MetricOf<Row> {
  /** What callers name it by. Ids are unique across both sources. */
  id: string;
  label: string;
  /** Its name in SQL, where values are metric. */
  column: string;
  /** A quantity follows the athlete's preference; anything else is shown the same to everyone. */
  unit: Quantity | DisplayUnit;
  digits: number;
  rollUp: RollUp;
  /** Its zero is arbitrary or can be crossed, so a change in it has no percentage. */
  noTrueZero?: boolean;
  /** It means something else in each sport, as power and cadence do, so several sports have no one value. */
  perSport?: boolean;
  /** For self-ratings, the word for each value from 1 up. */
  words?: readonly string[];
  /** Other names that callers use, the service's own among them. */
  aliases?: string[];
  value(row: Row): number | undefined;
}

export type ActivityMetric = MetricOf<Activity> & { source: 'activity' };
export type WellnessMetric = MetricOf<WellnessDay> & { source: 'wellness' };
export type Metric = ActivityMetric | WellnessMetric;
/** The service keeps these for intervals only, so an activity's value is the roll-up of its intervals. */
export type IntervalMetric = MetricOf<Interval> & { source: 'interval' };

type NumberField<Row> = { [Key in keyof Row & string]-?: Row[Key] extends number | undefined ? Key : never }[keyof Row &
  string];

export const UNITLESS = scaledUnit('');

/** Makes the declaring function for one source: a metric that reads a record's field of the same name as its column. */
export function metricsFrom<Row, Source>(
  source: Source,
  usualRollUp: RollUp,
): (
  id: string,
  column: NumberField<Row>,
  label: string,
  options?: Partial<MetricOf<Row>>,
) => MetricOf<Row> & { source: Source } {
  return (id, column, label, options) => ({
    id,
    label,
    column,
    source,
    unit: UNITLESS,
    digits: 0,
    rollUp: usualRollUp,
    value: (row) => row[column] as number | undefined,
    ...options,
  });
}

interface MetricView {
  /** The reply key: the id, then the unit. */
  key: string;
  unit: DisplayUnit;
  /** Converts and rounds. Means and spreads ask for a digit more than single readings have. */
  show(value: number | undefined, extraDigits?: number): number | undefined;
}

export function viewOf(metric: Metric | IntervalMetric, units: Units): MetricView {
  const unit = typeof metric.unit === 'string' ? displayUnit(units, metric.unit) : metric.unit;
  return {
    key: unit.suffix ? `${metric.id}_${unit.suffix}` : metric.id,
    unit,
    show: (value, extraDigits = 0) =>
      value === undefined ? undefined : round(unit.fromMetric(value), metric.digits + extraDigits),
  };
}

/** Whether a share of this metric's value means anything. */
export const allowsPercent = ({ words, noTrueZero }: MetricOf<never>): boolean => !words && !noTrueZero;

/** A metric's change in per cent. That of a pace is the change in speed, so positive is faster. */
export function changePercent(metric: MetricOf<never>, before?: number, after?: number): number | undefined {
  if (!allowsPercent(metric)) return undefined;
  return round(metric.unit === 'pace' ? percentChange(after, before) : percentChange(before, after), 1);
}

/** The sports that have a metric among some rows, by family, the commonest first. */
export function sportsWith<Row extends { sport?: string }>(metric: MetricOf<Row>, rows: readonly Row[]): string[] {
  const having = rows.filter((row) => metric.value(row) !== undefined);
  return [...groupBy(having, ({ sport = '' }) => sportFamily(sport))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([sport]) => sport);
}

/** Without a list in between, since totals run over whole histories. */
function totalOf<Row>({ value }: MetricOf<Row>, rows: readonly Row[]): number | undefined {
  let [total, isKnown] = [0, false];
  for (const row of rows) {
    const own = value(row);
    total += own ?? 0;
    isKnown ||= typeof own === 'number';
  }
  return isKnown ? total : undefined;
}

/** One value for many rows; none when no row has the metric, or it would mix sports that it cannot. */
export function rollUp<Row extends { date?: string; sport?: string; moving_s?: number; distance_m?: number }>(
  metric: MetricOf<Row>,
  rows: readonly Row[],
): number | undefined {
  if (metric.perSport && sportsWith(metric, rows).length > 1) return undefined;
  if (metric.rollUp === 'sum') return totalOf(metric, rows);
  const values = present(rows.map(metric.value));
  if (values.length === 0) return undefined;
  if (metric.rollUp === 'min') return values.reduce((a, b) => Math.min(a, b));
  if (metric.rollUp === 'max') return values.reduce((a, b) => Math.max(a, b));
  if (metric.rollUp === 'mean') return mean(values);
  if (metric.rollUp === 'first') return values[0];
  if (metric.rollUp === 'last') return values.at(-1);
  const by = metric.rollUp === 'time_mean' ? 'moving_s' : 'distance_m';
  const weights = rows.filter((row) => metric.value(row) !== undefined).map((row) => row[by] ?? 0);
  const weight = sum(weights);
  return weight > 0 ? sum(values.map((value, index) => value * (weights[index] ?? 0))) / weight : mean(values);
}
