import * as z from 'zod';
import { BASELINE_DAYS } from '../../analysis/trends/baseline.ts';
import { LONGEST_RANGE, usualPeriod } from '../../analysis/trends/periods.ts';
import { modelledWellness } from '../../history/fitness.ts';
import type { Period } from '../../lib/dates.ts';
import { addDays, type DateRange, dayCount, earlier, periodLabel } from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import { squeezed } from '../../lib/nearest.ts';
import { mean } from '../../lib/numbers.ts';
import { excerpt } from '../../lib/text.ts';
import { rollUp, viewOf, type WellnessMetric } from '../../training/metrics/metric.ts';
import {
  EFTP,
  eftpMetricsIn,
  HRV,
  MODEL_METRICS,
  RATINGS,
  READINESS,
  RESTING_HR,
  SLEEP,
  WEIGHT,
} from '../../training/metrics/wellness-metrics.ts';
import type { WellnessDay } from '../../training/records/wellness.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { rangeArguments } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { creditWellness } from '../kit/replies/notes.ts';
import {
  baselineRow,
  EFTP_NOTE,
  hasReadings,
  shownValue,
  wellnessMetricsNamed,
  wellnessMetricsOf,
  withRecordedHrv,
} from '../kit/replies/recovery.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';

const USUAL = [HRV, RESTING_HR, SLEEP, WEIGHT, READINESS, ...RATINGS];

const isAll = (name: string): boolean => squeezed(name) === 'all';

function chosenMetrics(names: string[] = [], context: Context, range: DateRange): WellnessMetric[] {
  const named = wellnessMetricsNamed(
    context,
    names.filter((name) => !isAll(name)),
  );
  if (names.some(isAll) || (names.length === 0 && dayCount(range) <= 3)) {
    const recorded = wellnessMetricsOf(context.athlete).filter((metric) => !MODEL_METRICS.includes(metric));
    return [...recorded, ...named.filter(({ id }) => !recorded.some((metric) => metric.id === id))];
  }
  return named.length > 0 ? named : USUAL;
}

function dayRows(
  days: readonly WellnessDay[],
  metrics: WellnessMetric[],
  { athlete }: Context,
  withText: boolean,
): Reply[] {
  const columns = metrics.map((metric) => ({ metric, key: viewOf(metric, athlete.units).key }));
  const rows = days.map((day) => ({
    date: day.date,
    ...Object.fromEntries(
      columns.map(({ metric, key }) => [key, shownValue(metric, metric.value(day), athlete.units)]),
    ),
    ...(withText && {
      ...Object.fromEntries(Object.entries(day.custom ?? {}).filter(([, value]) => typeof value !== 'number')),
      menstrual_phase: day.menstrual_phase,
      comments: excerpt(day.comments, days.length > 3 ? 200 : 4000),
      locked: day.locked || undefined,
    }),
  }));
  return rows.filter((row) => present(Object.values(row)).length > 1);
}

function periodRows(
  days: readonly WellnessDay[],
  metrics: WellnessMetric[],
  context: Context,
  period: Period,
): Reply[] {
  context.note(`One row per ${period}, as means; ranges up to ${LONGEST_RANGE.levels.day} days list each day.`);
  return [...groupBy(days, ({ date }) => periodLabel(date, period))].map(([date, group]) => {
    const cells = metrics.map((metric) => {
      const { key, show } = viewOf(metric, context.athlete.units);
      return [key, show(rollUp({ ...metric, rollUp: 'mean' }, group), metric.digits === 0 ? 1 : 0)];
    });
    return { date, ...Object.fromEntries(cells) };
  });
}

export const getWellness = defineTool({
  name: 'get_wellness',
  title: 'Wellness against baseline',
  description:
    'Daily HRV, sleep, resting heart rate, weight and ratings, each against its baseline (change_pct is of the latest reading). Use for recovery over time.',
  effect: 'read',
  toolset: 'compact',
  startsWithRows: true,
  phrases: [
    'hrv trend against baseline',
    'how have i been sleeping, hours last night',
    'resting heart rate lately, is it elevated',
    'body weight history',
    'recovery summary',
    'mood, soreness, stress, steps, nutrition, blood pressure',
    'whoop, oura or sleep score readings',
    'average sleep or hrv over the last 30 days',
    'morning pulse higher than normal',
    'what did the scales say',
  ],
  input: {
    ...rangeArguments('-13d'),
    metrics: z.array(z.string()).max(50).optional().describe('E.g. hrv, resting_hr, sleep, weight; or all'),
  },
  async handler(args, context) {
    const { today, athlete } = context;
    const range = await pastRange(context, args, 14, 'wellness');
    const named = Boolean(args.metrics?.length) && !args.metrics?.some(isAll);
    const asked = chosenMetrics(args.metrics, context, range);
    const history = await modelledWellness(
      context,
      { from: addDays(range.from, -BASELINE_DAYS), to: earlier(range.to, today) },
      asked,
    );
    const days = history.filter(({ date }) => date >= range.from);
    const wanted = withRecordedHrv(context, asked, days).flatMap((metric) =>
      metric === EFTP ? eftpMetricsIn(days) : metric,
    );
    const metrics = wanted.filter((metric) => hasReadings(metric, days));
    const missing = wanted.filter((metric) => !metrics.includes(metric)).map(({ id }) => id);
    if (metrics.length > 0) creditWellness(context);
    if (missing.includes(EFTP.id)) context.note(EFTP_NOTE);
    if (named ? missing.length > 0 : metrics.length === 0)
      context.note(`No ${named ? missing.join(', ') : 'wellness'} readings in this range.`);
    const summary = metrics.map((metric) => {
      const values = present(days.map(metric.value));
      const inRange = { mean: viewOf(metric, athlete.units).show(mean(values), 1), samples: values.length };
      return { ...baselineRow(context, metric, history), ...inRange };
    });
    const todays = days.filter(({ date }) => date === today);
    if (range.to >= today && metrics.length > 0 && !metrics.some((metric) => hasReadings(metric, todays)))
      context.note("Today's readings have not arrived yet.");
    const period = usualPeriod(range, 'levels');
    const rows =
      period === 'day' ? dayRows(days, metrics, context, !named) : periodRows(days, metrics, context, period);
    return { ...range, summary: table(summary), days: table(rows) };
  },
});
