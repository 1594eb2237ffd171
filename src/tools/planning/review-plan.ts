import * as z from 'zod';
import { againstPlan, USUAL_TOLERANCE_PCT, weeksAgainstPlan } from '../../analysis/adherence.ts';
import {
  countByStatus,
  PAIRING_DAYS,
  percentOfPlan,
  type ReviewedSession,
  reviewCalendar,
} from '../../analysis/compliance.ts';
import { eachSessionOnce, judged } from '../../analysis/quality/doubts.ts';
import { addDays, type DateRange, startOfWeek, within } from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import { round } from '../../lib/numbers.ts';
import { counted, excerpt } from '../../lib/text.ts';
import { checkPlan } from '../../planning/guard-rails/check.ts';
import { RULES } from '../../planning/guard-rails/flag.ts';
import { loadsBeside } from '../../planning/schedule.ts';
import { sportsTargetedAlone, targetsByWeek } from '../../planning/targets.ts';
import { loadOutlook } from '../../scheduling/outlook.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import { dated } from '../../training/shown.ts';
import { matchesSport } from '../../training/sports.ts';
import { hours, measured, minutes } from '../../training/units.ts';
import { wholeDistance } from '../../workout/distance.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { dateArgument, sportsArgument } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { flagRow } from '../kit/replies/flags.ts';
import { IN_TOTALS_ONLY, limited, noteDoubts, noteRestricted, noteUnevenTime } from '../kit/replies/notes.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { targetEntries } from '../kit/replies/target-entries.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { changeArgument, withChange } from './arguments.ts';

const MEASURES = { load: 'load', time: 'moving_s', distance: 'distance_m' } as const;
const MOST_SESSIONS = 60;
const MOST_WEEKS = 110;

/** Both sides of a comparison by time or distance. */
function amountEntries({ event, activity }: ReviewedSession, measure: string | undefined, { units }: Athlete): Reply {
  if (measure === 'time') return { planned_min: minutes(event?.moving_s), done_min: minutes(activity?.moving_s) };
  if (measure !== 'distance') return {};
  return {
    ...measured('planned', event?.distance_m, 'distance', units),
    ...measured('done', activity?.distance_m, 'distance', units),
  };
}

function sessionRow(session: ReviewedSession, percent: number | undefined): Reply {
  const { status, date, event, activity, excuse } = session;
  return {
    ...dated(date),
    status,
    event_id: event?.id || undefined,
    activity_id: activity?.id ?? event?.paired_activity_id,
    sport: event?.sport ?? activity?.sport,
    name: excerpt(event?.name ?? activity?.name, 50),
    planned_load: round(event?.load),
    done_load: round(activity?.load),
    of_plan_pct: round(percent),
    excused_by: excuse?.category,
  };
}

/** Without dates, last week to the week after next. With only an end that lies ahead, from the same start. */
async function reviewedRange({ from, to }: { from?: string; to?: string }, context: Context): Promise<DateRange> {
  const { today } = context;
  const usual = { from: addDays(startOfWeek(today), -7), to: addDays(startOfWeek(today), 20) };
  if (from === undefined && to === undefined) return usual;
  const range = await pastRange(context, { from, to }, 28);
  return from === undefined && range.to >= today ? { ...range, from: usual.from } : range;
}

async function outlookFor(context: Context, range: DateRange, changeId?: string): Promise<FitnessInputs | undefined> {
  if (range.to < context.today) return undefined;
  const inputs = await loadOutlook(context, addDays(range.to, 6));
  return { ...inputs, events: await withChange(context, inputs.events, changeId) };
}

function flagEntries(context: Context, inputs: FitnessInputs, range: DateRange): Reply {
  const { flags, unchecked } = checkPlan(inputs, range);
  for (const sentence of unchecked) context.note(sentence);
  const rules = flags.map(({ flag }) => [flag, RULES[flag]]);
  return {
    flags: table(limited(context, flags, MOST_SESSIONS, 'narrow the range').map(flagRow)),
    rules: rules.length > 0 ? Object.fromEntries(rules) : undefined,
  };
}

export const reviewPlan = defineTool({
  name: 'review_plan',
  title: 'Plan against actual, and risks ahead',
  description:
    'Workouts done, missed, unplanned and upcoming, with flags ahead: jumps, hard days, races, illness. Use for compliance or to check a plan.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'plan adherence or compliance rate, consistency',
    'planned versus actual, completed',
    'did i do what was planned last week, was last week as planned',
    "which workouts did i miss or skip, did i do last sunday's ride",
    'am i on track, sticking to or following the plan',
    'is my upcoming plan too hard, aggressive, risky or sensible',
    'too many hard days in a row or back to back, enough recovery, red flags',
    'how many sessions have i bailed on or not done',
    'how well have i stuck or kept to the schedule',
    'look over or sanity check the coming weeks',
  ],
  input: {
    from: dateArgument('First day; default Monday of last week'),
    to: dateArgument('Last day; default +2w'),
    sport: sportsArgument,
    measure: z.enum(['load', 'time', 'distance']).optional().describe('Compare by this; default the first known'),
    tolerance_pct: z
      .number()
      .min(1)
      .max(100)
      .default(USUAL_TOLERANCE_PCT)
      .describe('Still on plan within this %; default 20'),
    change_id: changeArgument,
  },
  async handler(args, context) {
    const { history, today } = context;
    const range = await reviewedRange(args, context);
    const wide = { from: addDays(range.from, -PAIRING_DAYS), to: addDays(range.to, PAIRING_DAYS) };
    const [saved, recorded] = await Promise.all([history.events(wide), history.activities(wide)]);
    const events = (await withChange(context, saved, args.change_id)).map((event) => ({
      ...event,
      distance_m: wholeDistance(event, context.athlete),
    }));
    const inRange = judged(recorded).filter(({ date }) => within(date, range));
    const activities = eachSessionOnce(recorded);
    noteRestricted(context, inRange);
    noteUnevenTime(context, inRange);
    noteDoubts(context, inRange, IN_TOTALS_ONLY);
    const isWanted = (item?: { sport?: string }): boolean => matchesSport(item?.sport, args.sport);
    const sessions = reviewCalendar({ today, events, activities }, range).filter((one) =>
      isWanted(one.event ?? one.activity),
    );

    const amounts = args.measure && [MEASURES[args.measure]];
    const verdicts = sessions.map((session) => againstPlan(session, args.tolerance_pct, amounts));
    const count = (verdict: string): number => verdicts.filter((each) => each === verdict).length;
    const counts = countByStatus(sessions);
    if (counts.unconfirmed > 0) {
      context.note(
        `Unconfirmed: ${counted(counts.unconfirmed, 'workout')} with a like activity that day but no pairing, left out of done_pct. update_activity pairs them.`,
      );
    }
    const isNotable = ({ status }: ReviewedSession, index: number): boolean =>
      status === 'done' ? (verdicts[index] ?? 'within') !== 'within' : status !== 'upcoming';
    const listed = sessions.length > MOST_SESSIONS ? sessions.filter(isNotable) : sessions;
    if (listed.length < sessions.length)
      context.note('Workouts done as planned and upcoming ones are counted, not listed.');
    const latest = limited(context, listed.toReversed(), MOST_SESSIONS, 'narrow the range for earlier ones').reverse();
    const targets = targetsByWeek(events.filter(isWanted));
    const targeted = [...targets.keys()].filter((monday) => monday >= startOfWeek(range.from) && monday <= range.to);
    const outlook = await outlookFor(context, range, args.change_id);
    const coming = outlook ? loadsBeside(outlook, range).filter(isWanted) : [];
    if (coming.some(({ standIn, isEstimate, load }) => standIn || isEstimate || load === undefined))
      context.note(
        'As in get_fitness, forecast_load counts a week with only a target by that, an unplanned one before a race as usual, a race without a load by an estimate, and a workout without one as 0.',
      );
    const completed = inRange.filter(isWanted);
    const doneByWeek = groupBy(completed, ({ date }) => startOfWeek(date));
    const weeks = weeksAgainstPlan(sessions, completed, today, { coming, targeted }).map(
      ({ monday, planned, done, forecastLoad }) => ({
        week: monday,
        planned_h: hours(planned.moving_s),
        done_h: hours(done.moving_s),
        planned_load: round(planned.load),
        done_load: round(done.load),
        forecast_load: round(forecastLoad),
        ...targetEntries(targets.get(monday), context.athlete),
        target_only_for: sportsTargetedAlone(targets.get(monday), doneByWeek.get(monday) ?? []).join() || undefined,
      }),
    );
    if (range.from > startOfWeek(range.from)) context.note(`The first week counts from ${range.from} only.`);
    return {
      ...range,
      counts,
      done_pct: round((100 * counts.done) / (counts.done + counts.missed)),
      against_plan:
        present(verdicts).length > 0
          ? { within: count('within'), over: count('over'), under: count('under') }
          : undefined,
      weeks: tableIfAny(limited(context, weeks.reverse(), MOST_WEEKS, 'narrow the range for earlier weeks').reverse()),
      sessions: table(
        latest.map((session) => ({
          ...sessionRow(session, percentOfPlan(session, amounts)),
          ...amountEntries(session, args.measure, context.athlete),
        })),
      ),
      ...(outlook && flagEntries(context, outlook, range)),
    };
  },
});
