import * as z from 'zod';
import { FEWEST_PAIRS, findingOf, pairsOf } from '../../analysis/trends/correlation.ts';
import { firmOf } from '../../analysis/trends/series.ts';
import { addDays } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { correlationOf, fitLine } from '../../lib/statistics.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { rangeArguments, refuseInapplicable, sportsArgument } from '../kit/arguments/vocabulary.ts';
import { defineTool } from '../kit/tool.ts';
import { asRecorded, metricNamed, recordsBehind, seriesOf, sportFor, viewFor } from './metrics/series.ts';

export const correlateMetrics = defineTool({
  name: 'correlate_metrics',
  title: 'Correlate two metrics',
  description:
    'Correlation of two metrics, with its uncertainty. Use for "does sleep go with HRV?"; for one, analyze_metric.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'does sleep affect my performance',
    'relationship, link or connection between two things',
    'does hard training lower my hrv the next day',
    'pearson or spearman correlation, lag',
    'what influences or impacts my resting heart rate',
    'do i ride worse after, is it related, does one track or predict the other',
    'the hotter it is the higher my rpe, is that true, is there a pattern',
  ],
  input: {
    x: z.string().max(100).describe('First metric, e.g. load'),
    y: z.string().max(100).describe('Second metric, e.g. hrv'),
    lag_days: z.number().int().min(-90).max(90).default(0).describe('Days by which y follows x; default 0'),
    method: z.enum(['pearson', 'spearman']).default('pearson').describe('Default pearson; spearman goes by rank'),
    by: z.enum(['day', 'activity']).optional().describe('What one pair is; default fits the metrics'),
    ...rangeArguments('-179d'),
    sport: sportsArgument,
  },
  async handler(args, context) {
    const { athlete } = context;
    const { lag_days, method } = args;
    const first = metricNamed(args.x, context);
    const range = await pastRange(context, args, 180, recordsBehind(first));
    const shifted = { from: addDays(range.from, lag_days), to: addDays(range.to, lag_days) };
    const x = await asRecorded(context, first, range, args.sport);
    const y = await asRecorded(context, metricNamed(args.y, context), shifted, args.sport);
    const ofActivities = [x, y].filter(({ source }) => source !== 'wellness').length;
    const by = args.by ?? (ofActivities === 2 && lag_days === 0 ? 'activity' : 'day');
    if (ofActivities === 0) refuseInapplicable(args, ['sport'], 'cannot apply, as both metrics are recorded by day');
    if (by === 'activity' && ofActivities === 0) throw new UserError('Both metrics are recorded by day. Use by day.');
    if (by === 'activity' && ofActivities === 2 && lag_days !== 0) {
      throw new UserError('Two values of one activity have no lag between them. Use by day, or leave out lag_days.');
    }
    const sport = await sportFor(context, [x, y], { range, sport: args.sport });
    const xs = await seriesOf(context, x, { range, by, sport });
    const ys = await seriesOf(context, y, { range: shifted, by, sport });
    const pairs = pairsOf(firmOf(xs.samples), firmOf(ys.samples), lag_days);
    const [xKey, yKey] = [x, y].map((metric) => viewFor(metric, athlete, sport).key);
    const coverage = { x: xKey, y: yKey, ...range, method, by, lag_days, pairs: pairs.length };
    if (pairs.length < FEWEST_PAIRS) {
      const counts = `${xKey} has ${xs.samples.length} values and ${yKey} ${ys.samples.length}`;
      return { ...coverage, withheld: `It takes ${FEWEST_PAIRS} pairs; ${counts}.` };
    }
    const found = correlationOf(pairs, method);
    if (!found) return { ...coverage, withheld: 'One of the two never changes.' };
    for (const { id, label, words } of [x, y]) if (words) context.note(`${id}: ${label}. Higher is worse.`);
    context.note('Going together does not show that one causes the other.');
    return {
      ...coverage,
      independent_pairs: round(found.independent),
      r: round(found.r, 2),
      interval_95: found.interval.map((end) => round(end, 2)),
      finding: findingOf(found),
      y_per_x: method === 'pearson' ? Number(fitLine(pairs)?.slope.toPrecision(3)) : undefined,
    };
  },
});
