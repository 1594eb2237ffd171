import * as z from 'zod';
import { BASELINE_DAYS } from '../../analysis/trends/baseline.ts';
import { againstBaseline, distributionOf, pointsOf, summaryOf, trendOf } from '../../analysis/trends/sections.ts';
import { firmOf, usualSample } from '../../analysis/trends/series.ts';
import { resolveRange } from '../../lib/date-words.ts';
import { ALL_TIME, addDays, type DateRange, dayCount, daysUpTo, type IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { isWithheld } from '../../lib/withheld.ts';
import { metricCalled, metricsOf } from '../../training/metrics/registry.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { dateArgument, rangeArguments, refuseInapplicable, sportsArgument } from '../kit/arguments/vocabulary.ts';
import { table } from '../kit/replies/table.ts';
import { type Args, defineTool } from '../kit/tool.ts';
import { asRecorded, metricNamed, recordsBehind, seriesOf, sportFor, viewFor } from './metrics/series.ts';

const input = {
  metric: z.string().max(100).describe('E.g. hrv, load, pace, a custom field'),
  ...rangeArguments('-89d'),
  sport: sportsArgument,
  by: z.enum(['activity', 'day', 'week', 'month']).optional().describe('What one sample is; default fits the metric'),
  min_minutes: z.number().positive().optional().describe('Only activities at least this long'),
  baseline_from: dateArgument("Baseline's first day; default as long as the range, at least 60 days"),
  baseline_to: dateArgument("Baseline's last day; default the day before from"),
  rolling_days: z.number().int().min(2).max(366).optional().describe('Days in a rolling mean; default 7 by day'),
  bins: z.array(z.number()).max(50).optional().describe("Histogram edges, in the reply's unit; default 6 even bins"),
  percentiles: z.array(z.number().min(0).max(100)).max(20).optional().describe('0-100; default 10, 25, 50, 75, 90'),
};

function baselineRange(args: Args<typeof input>, range: DateRange, today: IsoDate): DateRange {
  const { baseline_from: from, baseline_to: to } = args;
  const days = Math.max(BASELINE_DAYS, dayCount(range));
  if (to) return resolveRange({ from, to }, today, days);
  const last = addDays(range.from, -1);
  return from ? resolveRange({ from, to: last }, today, days) : daysUpTo(last, days);
}

const PERIOD_WORDS = {
  day: /(?<![a-z])(daily|(per|a|each|by)[_ ]day)(?![a-z])/i,
  week: /(?<![a-z])(weekly|(per|a|each|by)[_ ]week)(?![a-z])/i,
  month: /(?<![a-z])(monthly|(per|a|each|by)[_ ]month)(?![a-z])/i,
};

/** "Weekly load" is load by week. A field that is itself called so keeps its name. */
function metricAndPeriod(text: string, athlete: Athlete): { name: string; period?: keyof typeof PERIOD_WORDS } {
  const period = (['day', 'week', 'month'] as const).find((each) => PERIOD_WORDS[each].test(text));
  if (!period || metricCalled(text, metricsOf(athlete))) return { name: text, period };
  return { name: text.replace(PERIOD_WORDS[period], '').replace(/^[_ ]|[_ ]$/g, ''), period };
}

export const analyzeMetric = defineTool({
  name: 'analyze_metric',
  title: "One metric's trend, distribution and baseline",
  description:
    "Trend, distribution and baseline; change_pct is the range's mean against the baseline's. Use for any one metric; for two, correlate_metrics.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'is my weight, load, cadence or hrv trending up or down',
    'going up, dropping, creeping or changed over the last months',
    'trend, slope or rolling average',
    'distribution, spread, histogram or percentiles of a metric',
    'baseline, z-score, typical or normal range for me, unusual',
    'carbs per hour compared with earlier long runs',
    'statistics of a custom field',
    'what is typical for me and how much it varies, against my norm',
  ],
  input,
  async handler(args, context) {
    const { athlete, today } = context;
    const { name, period } = metricAndPeriod(args.metric, athlete);
    const named = metricNamed(name, context);
    if (named.source === 'wellness') {
      refuseInapplicable(args, ['sport', 'min_minutes'], `cannot apply, as ${named.id} is recorded by day`);
      if (args.by === 'activity') throw new UserError(`${named.id} is recorded by day. Use by day, week or month.`);
    }
    const range = await pastRange(context, args, 90, recordsBehind(named));
    const earlier = baselineRange(args, range, today);
    const metric = await asRecorded(context, named, range, args.sport);
    const asked = args.by ?? period ?? usualSample(metric, range);
    const by = metric.source === 'wellness' && asked === 'activity' ? 'day' : asked;
    const sport = await sportFor(context, [metric], { range, sport: args.sport });
    const sampling = { range, by, sport, shortest_s: 60 * (args.min_minutes ?? 0) };
    const { samples, missing } = await seriesOf(context, metric, sampling);
    const coverage = {
      metric: viewFor(metric, athlete, sport).key,
      meaning: metric.label,
      sport: metric.perSport ? sport : undefined,
      ...range,
      by,
      samples: samples.length,
      missing,
    };
    if (metric.rollUp === 'sum' && by !== 'activity') {
      context.note(`Only whole, finished ${by}s count. Rest is zero.`);
    }
    if (samples.length === 0) return { ...coverage, withheld: `There is no ${metric.id} by ${by} in this range.` };

    // Its notes would count other activities than the range's, in the same words.
    const seriesIn = (days: DateRange): ReturnType<typeof seriesOf> =>
      seriesOf({ ...context, note() {} }, metric, { ...sampling, range: days });
    const baseline = await seriesIn(earlier);
    const { first } = baseline;
    if (first && first <= earlier.to) context.note(`The baseline starts with its first record, on ${first}.`);
    const firm = firmOf(samples);
    const rolling = args.rolling_days ?? (by === 'day' ? 7 : undefined);
    const lead = rolling && daysUpTo(addDays(range.from, -1), rolling - 1);
    const before = lead && lead.from >= ALL_TIME.from ? (await seriesIn(lead)).samples : [];
    const points = pointsOf(metric, samples, rolling, before);
    if (points.length < samples.length)
      context.note(`points shows ${points.length} evenly spaced samples; the figures use all.`);
    if (metric.unit === 'pace')
      context.note('A positive percentage is faster. Other figures are seconds, so falling is faster.');
    if (metric.words) context.note('On this rating 1 is the best, so higher or rising is worse.');
    const spread = distributionOf(metric, samples, args);
    return {
      ...coverage,
      ...summaryOf(metric, samples),
      trend: trendOf(metric, firm, by),
      distribution: isWithheld(spread) ? spread : { ...spread.percentiles, bins: table(spread.bins) },
      baseline:
        first && first > earlier.to
          ? { ...earlier, missing: baseline.missing, withheld: `The history begins on ${first}.` }
          : {
              from: first ?? earlier.from,
              to: earlier.to,
              missing: first ? (await seriesIn({ ...earlier, from: first })).missing : baseline.missing,
              ...againstBaseline(metric, firm, firmOf(baseline.samples)),
            },
      points: table(points),
    };
  },
});
