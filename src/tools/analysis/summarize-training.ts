import * as z from 'zod';
import { anyWith, believed, withoutDuplicates } from '../../analysis/quality/doubts.ts';
import { countedFrom, isWholePeriod, rowsByPeriod, usualPeriod } from '../../analysis/trends/periods.ts';
import { BUILD_WEEKS, buildRates, changeInTotals, readableOf } from '../../analysis/trends/volume.ts';
import { judgedActivities } from '../../history/doubts.ts';
import { addDays, type DateRange, PERIODS, startOfWeek } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { round } from '../../lib/numbers.ts';
import { DISTANCE } from '../../training/metrics/activity-metrics.ts';
import { rollUp, sportsWith } from '../../training/metrics/metric.ts';
import type { Activity } from '../../training/records/activity.ts';
import { sportDistance } from '../../training/shown.ts';
import { isSwim, matchesSport } from '../../training/sports.ts';
import { measured } from '../../training/units.ts';
import { compareArgument, comparedRange } from '../kit/arguments/compare-range.ts';
import { rangeArguments, sportsArgument } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { knownDays } from '../kit/lookups/known-days.ts';
import { activityMetrics, besideTotals, groupEntries, totalsOf } from '../kit/replies/activity-rows.ts';
import { IN_TOTALS_ONLY, noteDoubts, notePartPeriods } from '../kit/replies/notes.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { type Args, defineTool, type Reply } from '../kit/tool.ts';
import {
  comparedMetrics,
  comparedTotals,
  cutAt,
  loadStretches,
  restrictedIn,
  type Stretch,
} from './compared-totals.ts';
import { totalsRange, upToToday } from './training.ts';

const input = {
  ...rangeArguments('12 weeks ago'),
  group_by: z.enum(PERIODS).optional().describe('Default fits the range'),
  by_sport: z.boolean().optional().describe('A row per sport'),
  sport: sportsArgument,
  indoor: z.boolean().optional().describe('true: only indoor; false: only outdoor'),
  compare: compareArgument,
  metrics: z.array(z.string()).max(20).optional().describe('More columns, e.g. calories'),
};

type Question = Args<typeof input>;

/** Beyond this many rows, totals per sport and the ids in doubt would push a year's summary past its token budget. */
const ROOM_FOR_SPORTS = 45;

const isAskedFor = (activity: Activity, { sport, indoor }: Question): boolean =>
  matchesSport(activity.sport, sport) && (indoor === undefined || activity.indoor === indoor);

const bySport = (activities: readonly Activity[]): [string, Activity[]][] =>
  [...groupBy(activities, ({ sport }) => sport ?? 'restricted')].sort(([a], [b]) => (a < b ? -1 : 1));

/** The other period's totals for each sport that either period has, and the change from them. */
function comparedSports(ours: Stretch, theirs: Stretch, { athlete }: Context): Reply[] {
  const isFair = !cutAt(ours, theirs);
  const sports = bySport([...ours.chosen, ...theirs.chosen].filter(({ restricted }) => !restricted));
  return sports.map(([sport]) => {
    const [before = [], after = []] = [theirs, ours].map(({ possible }) =>
      possible.filter((activity) => activity.restricted || activity.sport === sport),
    );
    const changes = Object.entries(isFair ? changeInTotals(before, after) : {});
    const readable = readableOf(before, undefined);
    return {
      sport,
      // Beside a restricted activity, which may be of this sport, none is no true zero.
      ...(readable.length > 0 || before.length === 0 ? totalsOf(readable, athlete) : {}),
      ...Object.fromEntries(changes.map(([id, change]) => [`${id}_change_pct`, change])),
    };
  });
}

/** The same for the sports that have a copy or an implausible pace, without those. */
function soundSports(ours: Stretch, theirs: Stretch, context: Context): Reply[] {
  const spoilt = [...ours.chosen, ...theirs.chosen].filter(
    ({ doubts }) => doubts?.duplicate_of || doubts?.implausible_pace,
  );
  const sound = (side: Stretch): Stretch => ({
    ...side,
    chosen: believed(side.chosen),
    possible: believed(side.possible),
  });
  return spoilt.length === 0
    ? []
    : comparedSports(sound(ours), sound(theirs), context).filter((row) =>
        spoilt.some(({ sport }) => sport === row.sport),
      );
}

async function weeklyBuild(
  context: Context,
  range: DateRange,
  question: Question,
): Promise<ReturnType<typeof buildRates>> {
  const lead = { from: addDays(startOfWeek(range.from), -7 * BUILD_WEEKS), to: range.to };
  const all = await judgedActivities(context, lead);
  const possible = all.filter((activity) => activity.restricted || isAskedFor(activity, question));
  return buildRates(believed(possible), countedFrom(await knownDays(context, lead), all, 'week'));
}

export const summarizeTraining = defineTool({
  name: 'summarize_training',
  title: 'Totals by day, week, month or year',
  description:
    'Count, time, distance, climb and load per period, over any span. Use for volume, mileage and comparing periods.',
  effect: 'read',
  toolset: 'compact',
  startsWithRows: true,
  phrases: [
    'weekly mileage or hours',
    'how far, how many or how much did i ride, run or swim this year, so far',
    'total distance, elevation gain, time or load',
    'training volume by month or sport',
    'this month against last year',
    'indoor versus outdoor',
    'longest run each week, building too fast',
    'average hours a week over the last 3 months',
    'share on the treadmill or trainer',
  ],
  input,
  async handler(question, context) {
    const { athlete, today } = context;
    const range = await totalsRange(context, question);
    // Like against like: the part of the range that has yet to happen is left out of the other period too.
    const past = upToToday(range, context);
    const other = question.compare
      ? comparedRange(question.compare, past, today, question.from ?? (question.to ? undefined : 'week'))
      : undefined;
    const usual = usualPeriod(range, 'totals');
    // Rows by day would repeat list_activities, so they come only when asked for.
    const period = question.group_by ?? (usual === 'day' ? 'week' : usual);
    const extra = activityMetrics(question.metrics ?? [], athlete);
    const isFiltered = question.sport !== undefined || question.indoor !== undefined;
    const isChosen = isFiltered ? (activity: Activity) => isAskedFor(activity, question) : undefined;
    const { ours, theirs } = await loadStretches(context, past, other, isChosen);
    const { chosen: activities, known } = ours;
    const periods = rowsByPeriod(activities, known, period);
    notePartPeriods(periods, { ...range, from: known.from }, period, context);
    const onlySport = question.sport?.length === 1 ? question.sport[0] : undefined;
    const build =
      onlySport && period === 'week' && !question.by_sport ? await weeklyBuild(context, past, question) : undefined;
    const mixed = extra.filter((metric) => metric.perSport && sportsWith(metric, activities).length > 1);
    if (mixed.length > 0 && !question.by_sport) {
      context.note(`${mixed.map(({ id }) => id).join(', ')}: not averaged across sports. Use by_sport or sport.`);
    }
    // A column of rides' watts in one row and runs' in the next would read as one series.
    const columns = question.by_sport ? extra : extra.filter((metric) => !mixed.includes(metric));

    const blank = columns.filter(
      (metric) => activities.length > 0 && activities.every((one) => metric.value(one) === undefined),
    );
    if (blank.length > 0)
      context.note(`No activity's summary in this range has ${blank.map(({ id }) => id).join(', ')}.`);

    const figures = (group: readonly Activity[], sport = onlySport): Reply => ({
      ...totalsOf(group, athlete),
      distance_yd: isSwim(sport) ? sportDistance(rollUp(DISTANCE, group), sport, athlete).distance_yd : undefined,
      ...(onlySport &&
        measured('longest', rollUp({ ...DISTANCE, rollUp: 'max' }, believed(group)), 'distance', athlete.units)),
      ...groupEntries(columns, group, athlete),
    });
    const perSport = (group: readonly Activity[]): Reply[] =>
      bySport(group).map(([sport, ofSport]) => ({ sport, ...figures(ofSport, sport), restricted: undefined }));
    const hidden = ours.possible.filter(({ restricted }) => restricted);
    const rows = periods.flatMap((span) => {
      const rate = isWholePeriod(span, range, today) ? round(build?.(span.from)) : undefined;
      const parts = question.by_sport
        ? perSport(span.rows)
        : [{ ...figures(span.rows), restricted: restrictedIn(hidden, span), distance_vs_prior_4_weeks_pct: rate }];
      return parts.map((part) => ({ [period]: span.label, ...part }));
    });
    const doubled = periods
      .filter((span) => anyWith('duplicate_of', span.rows))
      .map((span) => ({ [period]: span.label, ...totalsOf(withoutDuplicates(span.rows), athlete) }));
    const hasRoom = !question.by_sport || rows.length <= ROOM_FOR_SPORTS;
    // The totals show what the doubts come to in any case.
    if (hasRoom || columns.length > 0)
      noteDoubts(context, theirs?.chosen.concat(activities) ?? activities, IN_TOTALS_ONLY);
    return {
      ...range,
      totals: known.from > known.to ? { count: 0 } : { ...figures(activities), ...besideTotals(activities, athlete) },
      sports:
        question.by_sport && (theirs || (periods.length > 1 && hasRoom)) ? table(perSport(activities)) : undefined,
      compared_with: theirs && {
        ...comparedTotals(context, ours, theirs),
        ...comparedMetrics(context, extra, ours, theirs),
        sports:
          question.by_sport && theirs.chosen.length > 0 ? table(comparedSports(ours, theirs, context)) : undefined,
        sports_without_doubtful: question.by_sport ? tableIfAny(soundSports(ours, theirs, context)) : undefined,
      },
      periods: table(rows),
      periods_without_duplicates: hasRoom && periods.length > 1 ? tableIfAny(doubled) : undefined,
    };
  },
});
