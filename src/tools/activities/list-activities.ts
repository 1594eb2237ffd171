import * as z from 'zod';
import { parseReference } from '../../analysis/activity-reference.ts';
import { matchesSearch, orderOf, outwardFrom, SUPERLATIVES, topBy } from '../../analysis/activity-search.ts';
import { isRaceWord } from '../../analysis/races.ts';
import { kindCalled } from '../../analysis/session-kinds.ts';
import { judgedActivities } from '../../history/doubts.ts';
import { meantAmong } from '../../history/named-activity.ts';
import { withRaces } from '../../history/races.ts';
import { addDays, type DateRange, earlier } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import type { Activity } from '../../training/records/activity.ts';
import { matchesSport } from '../../training/sports.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { limitArgument, rangeArguments, refuseInapplicable, sportsArgument } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { findActivity } from '../kit/lookups/activity.ts';
import { withSoundLeaders } from '../kit/lookups/mended-summary.ts';
import {
  activityMetric,
  activityMetrics,
  activityRow,
  besideTotals,
  metricEntries,
  totalsOf,
} from '../kit/replies/activity-rows.ts';
import { limited, noteDoubts, noteRestricted, noteUnevenTime } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import { type Args, defineTool, type Reply } from '../kit/tool.ts';

const AROUND_DAYS = 7;

const input = {
  ...rangeArguments('-13d'),
  sport: sportsArgument,
  search: z.string().max(200).optional().describe('Words, #tag or race; in all history unless dated'),
  around: z.string().max(80).optional().describe('Activity to show neighbours of'),
  metrics: z.array(z.string()).max(20).optional().describe('More columns, e.g. avg_hr, rpe'),
  sort: z.string().optional().describe('Metric, highest or fastest first, or "load asc"; default date'),
  limit: limitArgument(30, 500),
};

/** Those whose text has the words. Failing any, those that were what the words say, such as "long run". */
async function found(context: Context, activities: readonly Activity[], search: string): Promise<Activity[]> {
  const searched = search.split(' ').some(isRaceWord) ? await withRaces(context, activities) : activities;
  const byText = searched.filter((activity) => matchesSearch(activity, search));
  const reference = parseReference(search);
  if (byText.length === 0 && SUPERLATIVES[reference.rank ?? ''])
    throw new UserError(`No name or description has these words. To rank, give sort: "${reference.rank}" and sport.`);
  const isKind = reference.isUndated && !reference.rank && reference.words.some(kindCalled);
  if (byText.length > 0 || !isKind) return byText;
  context.note('No name or description has these words, so these are chosen by what they were.');
  return meantAmong(context, activities, reference);
}

async function listed(args: Args<typeof input>, context: Context, range: DateRange, anchor?: Activity): Promise<Reply> {
  const { athlete } = context;
  const { metric: sort, isRising } = orderOf(args.sort ?? 'date', (name) => activityMetric(name, athlete));
  const order = sort && { metric: sort, isRising };
  const extra = [...activityMetrics(args.metrics ?? [], athlete), ...(sort ? [sort] : [])];
  const all = await judgedActivities(context, range);
  noteRestricted(context, all);
  const ofSport = args.sport ? all.filter(({ sport }) => matchesSport(sport, args.sport)) : all;
  const matching = args.search ? await found(context, ofSport, args.search) : ofSport;
  noteUnevenTime(context, matching);
  if (sort && matching.length > 0 && matching.every((activity) => sort.value(activity) === undefined)) {
    throw new UserError(`None of these activities has ${sort.id} in its summary, so they cannot be sorted by it.`);
  }
  noteDoubts(context, matching, `Such a copy or figure counts in totals${sort ? ', and ranks last' : ''}.`);
  const near = anchor && outwardFrom(anchor, matching);
  const { length: count } = limited(
    context,
    near ?? matching,
    args.limit,
    'raise limit or narrow the range; totals cover them all',
  );
  const newestFirst = (near?.slice(0, count).sort((a, b) => a.start.localeCompare(b.start)) ?? matching).toReversed();
  const shown = order
    ? topBy(order, await withSoundLeaders(context, order, newestFirst), count)
    : (isRising ? newestFirst.toReversed() : newestFirst).slice(0, count);
  return {
    ...range,
    around: anchor?.id,
    totals: { ...totalsOf(matching, athlete), ...besideTotals(matching, athlete) },
    activities: table(
      shown.map((activity) => ({
        ...activityRow(activity, athlete),
        ...metricEntries(extra, [activity], athlete),
      })),
    ),
  };
}

export const listActivities = defineTool({
  name: 'list_activities',
  title: 'List or search activities',
  description:
    'Completed activities, newest first, with totals. Use to find sessions; for totals by period, summarize_training.',
  effect: 'read',
  toolset: 'compact',
  startsWithRows: true,
  phrases: [
    'recent rides, runs or swims',
    'what did i do last week, list my last ten sessions',
    'find or search an activity by name or tag',
    'when did i last swim, when was that ride called',
    'all my races or commutes',
    'longest or hardest ride',
    'what did i do in the days before and after',
    'everything i did over the weekend or since monday',
    'has my ride been uploaded or come through yet',
    'which runs did i do between two dates, either side of a race',
    'what have i done in the past fortnight',
  ],
  input,
  async handler(args, context) {
    if (args.around) {
      refuseInapplicable(args, ['from', 'to'], `cannot go with around, which shows ${AROUND_DAYS} days either side`);
      const around = await findActivity(context, args.around, context.athlete.id);
      const { date } = around.activity;
      const range = { from: addDays(date, -AROUND_DAYS), to: earlier(addDays(date, AROUND_DAYS), around.today) };
      return { ...(await listed(args, around, range, around.activity)), athlete: around.athlete.name };
    }
    const from = args.from ?? (args.search ? 'all' : undefined);
    const range = await pastRange(context, { from, to: args.to }, 14);
    if (range.to >= context.today) await context.history.catchUp();
    return listed(args, context, range);
  },
});
