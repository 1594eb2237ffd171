import { daysBetween, periodLabel } from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import { mean, round } from '../../lib/numbers.ts';
import { directionOf, fitSparseTrend, fitTrendAllowingFor, movementOf, type TrendLine } from '../../lib/trend-line.ts';
import type { Withheld } from '../../lib/withheld.ts';
import type { Activity } from '../../training/records/activity.ts';
import { MOST_VARIABLE } from '../recording/decoupling.ts';
import type { Comparable } from './efficiency.ts';
import { outputOf } from './efficiency.ts';
import { MONTH_DAYS } from './sections.ts';

const TREND = { samples: 6, days: 28, samples_with_temperature: 10 };

type Thermometer = 'weather_temp_c' | 'temp_c';

type Trend = {
  direction: ReturnType<typeof directionOf>;
  so_far?: string;
  pct_per_month: number;
  interval_95: number[];
  samples: number;
};

interface EfficiencyMonth {
  month: string;
  samples: number;
  /** Watts, or metres a second, per beat a minute. */
  per_beat: number;
  /** At the heart rate asked for, if one was. */
  output?: number;
  avg_hr?: number;
  decoupling_pct?: number;
  temp_c?: number;
}

interface Efficiency {
  trend?: Trend | Withheld;
  trend_at_equal_temperature?: Trend;
  temperature_from?: 'weather' | 'device';
  months: EfficiencyMonth[];
}

const perBeat = (activity: Activity, { basis }: Comparable): number =>
  (outputOf(activity, basis) ?? 0) / (activity.avg_hr ?? 1);

function monthOf(month: string, efforts: Activity[], question: Comparable, thermometer: Thermometer): EfficiencyMonth {
  const meanOf = (read: (activity: Activity) => number | undefined): number | undefined =>
    mean(present(efforts.map(read)));
  const per_beat = meanOf((effort) => perBeat(effort, question)) ?? 0;
  return {
    month,
    samples: efforts.length,
    per_beat,
    output: question.hr ? per_beat * question.hr : meanOf((effort) => outputOf(effort, question.basis)),
    avg_hr: meanOf(({ avg_hr }) => avg_hr),
    decoupling_pct: meanOf(({ decoupling_pct, variability = 1 }) =>
      variability > MOST_VARIABLE.power ? undefined : decoupling_pct,
    ),
    temp_c: meanOf((effort) => effort[thermometer]),
  };
}

function trendAlong(line: TrendLine, samples: number): Trend {
  const interval_95 = [line.slope - line.margin, line.slope + line.margin].map((end) => round(end, 1));
  return {
    direction: directionOf(line),
    so_far: movementOf(line),
    pct_per_month: round(line.slope, 1),
    interval_95,
    samples,
  };
}

function trends(
  efforts: readonly Activity[],
  question: Comparable,
  thermometer: Thermometer,
): Omit<Efficiency, 'months'> {
  const [first = '', last = ''] = [efforts[0]?.date, efforts.at(-1)?.date];
  if (efforts.length < TREND.samples || daysBetween(first, last) < TREND.days) {
    return {
      trend: { withheld: `It takes ${TREND.samples} comparable efforts, spread over ${TREND.days} days or more.` },
    };
  }
  const usual = mean(efforts.map((effort) => perBeat(effort, question))) ?? 1;
  const points = efforts.map((effort) => ({
    x: daysBetween(first, effort.date) / MONTH_DAYS,
    y: (100 * perBeat(effort, question)) / usual,
    temperature: effort[thermometer],
  }));
  const known = points.filter(({ temperature }) => temperature !== undefined);
  const temperatures = present(known.map(({ temperature }) => temperature));
  const adjusted =
    known.length >= TREND.samples_with_temperature ? fitTrendAllowingFor(known, temperatures) : undefined;
  const plain = fitSparseTrend(points);
  return {
    trend: plain && trendAlong(plain, points.length),
    trend_at_equal_temperature: adjusted && trendAlong(adjusted, known.length),
  };
}

/** Takes comparable efforts in date order, all indoors or all outdoors. */
export function efficiencyOf(efforts: readonly Activity[], question: Comparable): Efficiency {
  // A sensor on the wrist reads warmer than the air, so the two sources are never mixed.
  const hasWeather = efforts.filter(({ weather_temp_c }) => weather_temp_c !== undefined).length >= efforts.length / 2;
  const source = hasWeather && !efforts[0]?.indoor ? 'weather' : 'device';
  const thermometer = source === 'weather' ? 'weather_temp_c' : 'temp_c';
  const months = [...groupBy(efforts, ({ date }) => periodLabel(date, 'month'))];
  return {
    ...trends(efforts, question, thermometer),
    temperature_from: efforts.some((effort) => effort[thermometer] !== undefined) ? source : undefined,
    months: months.map(([month, group]) => monthOf(month, group, question, thermometer)),
  };
}
