import * as z from 'zod';
import { isId, kindOf, parseReference } from '../../analysis/activity-reference.ts';
import { legsAmong } from '../../analysis/recording/legs.ts';
import { structureIn } from '../../analysis/recording/reps/structure.ts';
import { mapConcurrently } from '../../lib/concurrency.ts';
import { resolveDate } from '../../lib/date-words.ts';
import type { DateRange, IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { dateArgument, refuseInapplicable } from '../kit/arguments/vocabulary.ts';
import { type AccountContext, type Context, contextFor, openAccount } from '../kit/context.ts';
import { type ActivityContext, findActivity, latestActivity, refuseRestricted } from '../kit/lookups/activity.ts';
import { withDoubts } from '../kit/lookups/doubts.ts';
import { mendedSummary } from '../kit/lookups/mended-summary.ts';
import { activityMetrics, metricEntries } from '../kit/replies/activity-rows.ts';
import { table } from '../kit/replies/table.ts';
import { athleteArgument, definePlainTool, type Reply, withAthleteAndDay } from '../kit/tool.ts';
import { compareLegs } from './comparison/legs.ts';
import { repByRep } from './comparison/reps.ts';
import { compareWithSimilar } from './comparison/similar.ts';
import { type Columns, listed, repFigures, wholeFigures } from './rows.ts';

const lookBack = (context: Context, to: IsoDate, from: string | undefined): Promise<DateRange> =>
  pastRange(context, { from, to }, 366);

function columnsFor(names: readonly string[] = [], { athlete }: Context): Columns {
  const metrics = activityMetrics(names, athlete);
  return (activity) => metricEntries(metrics, [activity], athlete);
}

async function sideBySide(found: readonly ActivityContext[], context: Context, more: Columns): Promise<Reply> {
  const { athlete } = context;
  if (new Set(found.map(({ activity }) => activity.id)).size < found.length) {
    throw new UserError('One activity is named twice. Name each once, or only one to find those like it.');
  }
  const opened = await mapConcurrently(found, async (one) => {
    const { activity, timeline } = await mendedSummary(one, one.activity);
    return { activity, owner: one.athlete, structure: structureIn(one.activity, one.athlete, timeline) };
  });
  const rows = opened.map(({ activity, owner, structure }) => ({
    ...listed(activity),
    athlete: found.some((other) => other.athlete.id !== owner.id) ? owner.name : undefined,
    ...wholeFigures(activity, context),
    ...(structure && repFigures(activity, structure.reps, athlete)),
    ...more(activity),
  }));
  return {
    activities: table(rows),
    rep_by_rep: repByRep(
      found,
      opened.map(({ structure }) => structure),
      athlete,
    ),
  };
}

/** A race day has several activities, so here a bare date is no ambiguity, and the latest is the latest with legs. */
async function legNamed(
  given: AccountContext,
  reference: string,
  athlete?: string,
): Promise<[Context, { id?: string; date: IsoDate }]> {
  const wanted = parseReference(reference);
  const { when, sport, words } = wanted;
  if (isId(reference.trim()) || (when !== undefined && (sport || words.length > 0))) {
    const context = await findActivity(given, reference, athlete);
    refuseRestricted(context.activity);
    return [context, context.activity];
  }
  const context = await contextFor(given, athlete);
  const leg = when ? { date: resolveDate(when, context.today) } : await latestActivity(context, wanted, legsAmong);
  if (!leg) throw new UserError(`No ${kindOf(wanted)} is a leg of a race or brick. Give its date, or "latest race".`);
  return [context, leg];
}

export const compareActivities = definePlainTool({
  name: 'compare_activities',
  title: 'Compare activities',
  description:
    'Compares 2-10 activities (two rep by rep), or one with similar past workouts that it finds, or the legs of a race or brick. Use for progression; analyze_activity examines one.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'compare these two rides or runs side by side',
    'are my threshold workouts progressing, versus the last time i did the same session',
    'how does it stack up against similar ones, better than previous attempts',
    "this year's race against last year's",
    'review my triathlon as one race, multisport legs and transitions, t1 t2',
    'did the bike cost me the run, brick sessions, off the bike',
    'which of them was the stronger or better ride',
  ],
  input: {
    activities: z.array(z.string().max(80)).min(1).max(10).describe('Ids, dates, "latest race", "latest tempo"'),
    against: z.enum(['similar', 'legs']).optional().describe('What to set one activity against; default similar'),
    from: dateArgument('First day to search; default a year before'),
    metrics: z.array(z.string()).max(20).optional().describe('More columns, e.g. calories, cadence'),
    athlete: athleteArgument,
  },
  async handler(args, call) {
    const given = await openAccount(call);
    const [reference = '', ...others] = args.activities;
    if (others.length > 0) refuseInapplicable(args, ['against', 'from'], 'applies only when you name one activity');
    if (args.against === 'legs') {
      const [context, leg] = await legNamed(given, reference, args.athlete);
      const range = await lookBack(context, leg.date, args.from);
      return withAthleteAndDay(await compareLegs(context, leg, range, columnsFor(args.metrics, context)), context);
    }
    async function find(text: string): Promise<ActivityContext> {
      const context = await findActivity(given, text, args.athlete);
      return { ...context, activity: await withDoubts(context, context.activity) };
    }
    const first = await find(reference);
    const found = [first, ...(await Promise.all(others.map(find)))];
    for (const { activity } of found) refuseRestricted(activity);
    const more = columnsFor(args.metrics, first);
    if (others.length > 0) return withAthleteAndDay(await sideBySide(found, first, more), first);
    const range = await lookBack(first, first.activity.date, args.from);
    return withAthleteAndDay(await compareWithSimilar(first, range, more), first);
  },
});
