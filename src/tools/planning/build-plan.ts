import * as z from 'zod';
import { later } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { givenFields } from '../../lib/objects.ts';
import { counted, excerpt } from '../../lib/text.ts';
import { buildPlan, reachesRace } from '../../planning/build/plan.ts';
import { isFeasible, shortfallOf } from '../../planning/build/reach.ts';
import { styleOf } from '../../planning/build/style.ts';
import { unmetVolume } from '../../planning/build/volume.ts';
import { raceClashes } from '../../planning/guard-rails/around-races.ts';
import { checkPlan } from '../../planning/guard-rails/check.ts';
import { reasonAgainst } from '../../planning/guard-rails/flag.ts';
import { unwellRaceFlags } from '../../planning/guard-rails/growth.ts';
import { timelineOf } from '../../planning/guard-rails/timeline.ts';
import { recentTraining } from '../../planning/recent-training.ts';
import { planHorizon, withLiveCalendar } from '../../scheduling/built/calendar.ts';
import { earlierPlan, planEdits } from '../../scheduling/built/plan-edits.ts';
import { eventEdit, eventSummary } from '../../scheduling/event-edits.ts';
import { loadGoal, loadOutlook } from '../../scheduling/outlook.ts';
import { formatPace } from '../../training/pace.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { dated } from '../../training/shown.ts';
import { clockTime, displayUnit, hours } from '../../training/units.ts';
import { defineSquadTool, type MemberProposal } from '../kit/changes/squad.ts';
import type { Context } from '../kit/context.ts';
import { mendTable } from '../kit/replies/workout-entries.ts';
import type { Reply } from '../kit/tool.ts';
import { goalFor } from './plan-goal.ts';
import { firstWeek, leftOutNote, weekRows } from './plan-reply.ts';
import { askedOf, WISHES } from './plan-wishes.ts';
import { weekEntries } from './week-argument.ts';

/** Under this much more than the least that a race needs, a plan gets the athlete round and no more. */
const THIN = 1.1;
const LACKS = { Run: 'threshold pace or heart rate', Ride: 'FTP or threshold heart rate', Swim: 'threshold pace' };

const input = {
  race: z.string().trim().max(200).optional().describe('Date or name; default next A race'),
  ...WISHES,
  rebuild: z.boolean().optional().describe('Replace a built plan'),
};

function refusal(context: Context, about: Reply, reason: string, reachable: Reply): MemberProposal {
  context.note('Nothing was previewed. Tell the user why, and offer what is reachable.');
  const brief = {
    feasible: false,
    reason,
    reachable: Object.keys(givenFields(reachable)).length > 0 ? reachable : undefined,
  };
  return { summary: 'no plan', edits: [], details: { ...about, ...brief }, brief };
}

export const buildPlanTool = defineSquadTool({
  name: 'build_plan',
  title: 'Build a whole training plan',
  description:
    "Previews every day's workout up to a run, ride or triathlon, or for a block, from history and around the calendar. Use for any training plan; needs no arguments. To mend one, repair_plan.",
  toolset: 'core',
  phrases: [
    'build, write, generate or make me a training plan for my marathon, half, 10k or 5k',
    'get me ready for my 70.3, ironman, triathlon, gran fondo or time trial',
    'fill my calendar with every workout from now until the race',
    'an 8 week block or programme to raise my ftp',
    '18 week plan on four days a week, long run on sunday, for a sub 3:30',
    'give the whole squad a training plan',
    'coach me, like trainerroad plan builder or runna',
  ],
  input,
  async handler({ rebuild, race, ...given }, context) {
    const { athlete, today, note } = context;
    const outlook = race ? (await loadGoal(context, race)).inputs : await loadOutlook(context, planHorizon(today));
    const inputs = await withLiveCalendar(context, outlook);
    const recent = recentTraining(inputs);
    const asked = await askedOf(context, inputs, race, given);
    const { aim, wishes: args } = asked;
    const { week, mends } = weekEntries(context, args.week ?? [], aim.sports.length > 1 ? 'Ride' : aim.sports.join());
    const earlier = earlierPlan(context, inputs, aim);
    const about = { race: aim.race && { ...dated(aim.date), name: excerpt(aim.race.name, 60) }, focus: aim.focus };
    const inPlan = (events: readonly CalendarEvent[], from: string): CalendarEvent[] =>
      events.filter(({ category, date }) => category === 'WORKOUT' && date >= from && date <= aim.date);
    if (earlier.stands && !asked.isNew && !rebuild) {
      note(
        'This plan is on the calendar already. repair_plan adapts it to what has happened; rebuild starts afresh from today.',
      );
      const edits = earlier.built.map((event) => eventEdit(context, event, {}));
      const reason = aim.race && reasonAgainst(checkPlan(inputs, { from: aim.date, to: aim.date }).flags, [aim.date]);
      const brief = { feasible: !reason, reason };
      const details = {
        ...about,
        ...brief,
        weeks: weekRows(inPlan(inputs.events, today), aim, recent),
        edits: undefined,
      };
      return { summary: `plan ${eventSummary(edits)}`, edits, details, brief };
    }

    if (asked.kept.length > 0)
      note(`Kept from the plan built before: ${asked.kept.join(', ')}. To change one, give it anew.`);
    if (args.start && args.peak && args.peak < args.start)
      throw new UserError('peak is under start. Both are weekly amounts.');
    const pace = await goalFor(context, aim, args.goal);
    if (pace?.bestReachable) {
      const reachable = {
        goal: clockTime(60 * Math.ceil(pace.bestReachable / 60)),
        likely_today: pace.likely && clockTime(pace.likely),
      };
      return refusal(
        context,
        about,
        `${args.goal} is faster than recent results and thresholds suggest, even after training that goes well.`,
        reachable,
      );
    }
    const unit = aim.sports.join() === 'Run' ? 1 / displayUnit(athlete.units, 'distance').fromMetric(1) : 3600;
    const wishes = {
      week,
      from: earlier.from,
      start: args.start && args.start * unit,
      peak: args.peak && args.peak * unit,
      raceSpeed: pace?.metres && pace.metres / pace.seconds,
    };
    const staying = { ...inputs, events: inputs.events.filter((event) => !earlier.replaced.includes(event)) };
    const plan = buildPlan(staying, aim, wishes);
    const theirs = inPlan(staying.events, later(earlier.from, plan.weeks[0]?.monday ?? today));
    if (plan.workouts.length === 0 && theirs.length > 0 && reachesRace(plan)) {
      note('Nothing would change: these weeks are planned already.');
      return { summary: 'no plan', edits: [], details: { ...about, feasible: true }, brief: { feasible: true } };
    }
    if (!isFeasible(plan)) {
      const { reason, laterDate, shorterRace, ride_s } = shortfallOf(staying, aim, wishes, plan);
      return refusal(context, about, reason, {
        later_date: laterDate,
        shorter_race: shorterRace,
        ride_h: hours(ride_s) || undefined,
      });
    }

    for (const sport of aim.sports.filter((each) => !styleOf(each, recent).basis))
      note(`${sport} has no ${LACKS[sport]}, so its steps go by feel and have no load.`);
    if (plan.weakest && plan.weakest.share < THIN)
      note(`${plan.weakest.leg.sport} reaches only the least that the race needs: aim to finish.`);
    if (earlier.replaced.length > 0) note('This replaces the plan built before. Workouts that people edited stay.');
    const timeline = timelineOf({ ...staying, events: [...staying.events, ...plan.workouts] });
    for (const { from, detail } of aim.race ? raceClashes(timeline, aim.race) : [])
      note(`No plan makes both races sound: ${from} has ${detail}. Ask whether one should go.`);
    for (const { from, detail } of unwellRaceFlags(timeline)) note(`${from} has ${detail}.`);
    const leftOut = plan.leftOut();
    if (leftOut.length > 0) note(leftOutNote(leftOut));
    if (aim.newRace) note('The race is added to the calendar, at its usual distance.');

    if (theirs.length > 0)
      note(`Planned around ${counted(theirs.length, 'workout')} on the calendar, which the weeks include.`);
    const sessions = [...plan.workouts, ...theirs];
    for (const { part, held, isLess } of unmetVolume(wishes, aim, plan.weeks, sessions, recent)) {
      const why = isLess
        ? 'more would outgrow recent training, or the days and minutes allowed'
        : 'the sessions of the week, with those on the calendar, need that much';
      note(`${part} is ${round(held / unit, 1)}, not the ${args[part]} asked for: ${why}.`);
    }
    const edits = planEdits(context, inputs, aim, plan.workouts, earlier);
    const saved = Object.keys(args).length > 0 ? { focus: aim.focus, ...args } : {};
    const details = {
      ...about,
      feasible: true,
      race_pace: pace && {
        pace: pace.metres && formatPace(pace.metres / pace.seconds, athlete.units.distance),
        time: clockTime(pace.seconds),
        from: pace.from,
        likely_today: pace.from === 'goal' && pace.likely ? clockTime(pace.likely) : undefined,
      },
      weeks: weekRows(sessions, aim, recent, plan.weeks),
      first_week: firstWeek(plan.weeks, plan.workouts, theirs, recent),
      mended: mendTable(context, mends),
      edits: undefined,
    };
    const brief = { feasible: true, race: aim.race?.date, focus: aim.focus, weeks: plan.weeks.length };
    return { summary: `plan ${eventSummary(edits)}`, edits, wishes: { [athlete.id]: saved }, details, brief };
  },
});
