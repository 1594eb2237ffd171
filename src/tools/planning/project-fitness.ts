import * as z from 'zod';
import { resolveDate } from '../../lib/date-words.ts';
import { addDays, daysBetween, type IsoDate, later, startOfWeek, weekdayIndex } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { groupBy } from '../../lib/lists.ts';
import { round, sum } from '../../lib/numbers.ts';
import { excerpt } from '../../lib/text.ts';
import { assumptionsOf, type ProjectedDay, project, steepestRamp } from '../../planning/projection.ts';
import { scheduleOf } from '../../planning/schedule.ts';
import { RECOVERY_WEEK_SHARE } from '../../planning/season/layout.ts';
import { MOST_DAILY_LOAD, projectWhatIf } from '../../planning/what-if.ts';
import { checkHasFitness, loadGoal, loadOutlook } from '../../scheduling/outlook.ts';
import { currentState } from '../../training/fitness/series.ts';
import { STEEPEST_RAMP } from '../../training/fitness/state.ts';
import { racesAfter } from '../../training/records/calendar.ts';
import { dated } from '../../training/shown.ts';
import { dateArgument, refuseInapplicable } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { bandedFitness, fitnessEntries, noteAssumptions } from '../kit/replies/fitness.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { changeArgument, checkPlanned, daysOffArgument, daysOffTest, raceArgument, withChange } from './arguments.ts';

const USUAL_DAYS = 42;
const DAILY_ROWS_UP_TO = 21;

const givenLoad = z.strictObject({
  date: z.string().max(40).describe('First day'),
  load: z.number().min(0).max(100_000).describe('Total over its days'),
  days: z.number().int().min(1).max(366).default(1).describe('Days to spread it over; default 1'),
});

const input = {
  to: dateArgument('Last day; default the first race, else +6w'),
  race: raceArgument('instead of to'),
  days_off: daysOffArgument,
  loads: z.array(givenLoad).max(400).default([]).describe('Loads in place of the plan'),
  change_id: changeArgument,
  goal_fitness: z.number().min(1).max(250).optional().describe('Fitness to reach; finds the weekly load'),
  ramp_pct: z.number().min(-50).max(25).optional().describe('Replaces the plan: load grows this % a week; 0 holds it'),
  recovery_every: z.number().int().min(2).max(12).optional().describe('Every nth of such weeks is light'),
  recovery_pct: z.number().min(0).max(100).optional().describe('Load of a light week in %; default 70'),
};

function goalEntries({ note }: Context, goal: number, days: readonly ProjectedDay[], weeklyLoad?: number): Reply {
  const reached = days.at(-1)?.fitness ?? 0;
  const steepest = round(steepestRamp(days), 1);
  const reachable = Math.abs(reached - goal) < 0.5;
  const extreme = reached > goal ? 'complete rest' : `a load of ${MOST_DAILY_LOAD} a day`;
  if (!reachable)
    note(`The goal is out of reach: even ${extreme} gives fitness ${round(reached, 1)}. Allow more time.`);
  else if (steepest > STEEPEST_RAMP)
    note(`That ramp is over ${STEEPEST_RAMP} a week, which few sustain. Allow more time or aim lower.`);
  return { fitness: goal, reachable, weekly_load: reachable ? round(weeklyLoad) : undefined, steepest_ramp: steepest };
}

function seriesEntries(days: readonly ProjectedDay[], { note, today }: Context): Reply {
  if (days.length <= DAILY_ROWS_UP_TO) {
    if (days[0]?.sessions.some(({ load }) => load)) note("Today's row is the end of the day, with its plan done.");
    return { days: table(days.map((day) => ({ ...dated(day.date), load: round(day.load), ...fitnessEntries(day) }))) };
  }
  const weeks = [...groupBy(days, ({ date }) => startOfWeek(date)).values()].map((week) => {
    const last = week.reduce((_, next) => next);
    return {
      week_to: last.date,
      days: week.length,
      load: round(sum(week.map(({ load }) => load))),
      ...fitnessEntries(last),
    };
  });
  if (weekdayIndex(today) > 0) note("The first week's load counts from today.");
  return { weeks: table(weeks) };
}

export const projectFitness = defineTool({
  name: 'project_fitness',
  title: 'What if: fitness and form ahead',
  description:
    'Fitness and form ahead, and on race mornings. Use for what-ifs or the load a goal needs; to hit a race form, plan_taper.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'what will my form or fitness be on race day',
    'what if i take a week off or skip workouts',
    'forecast, predict or simulate fitness and fatigue',
    'how much weekly load to reach or get to a fitness goal by a date',
    'how much fitness will i lose on holiday',
    'where will i end up if i follow the plan',
    'cost or damage of three weeks of no training',
    'what shape will i be in if i carry on',
  ],
  input,
  async handler(args, context) {
    const { athlete, today } = context;
    const { goal_fitness: goal, ramp_pct: growthPct, recovery_every: recoveryEvery, recovery_pct } = args;
    if (args.race) refuseInapplicable(args, ['to'], 'cannot go with race, which ends the projection');
    if (!recoveryEvery && recovery_pct) refuseInapplicable(args, ['recovery_pct'], 'applies only with recovery_every');
    const named = args.race ? await loadGoal(context, args.race) : undefined;
    const asked = args.to ? resolveDate(args.to, today, 'future') : named?.date;
    if (asked && asked <= today) throw new UserError('`to` must be after today. get_fitness has today and the past.');
    const saved = named?.inputs ?? (await loadOutlook(context, asked));
    checkHasFitness(saved);
    const inputs = { ...saved, events: await withChange(context, saved.events, args.change_id) };
    const upcoming = racesAfter(inputs.events, today);
    const to = asked ?? upcoming[0]?.date ?? addDays(today, USUAL_DAYS);
    const races: { date: IsoDate; name?: string }[] = [...groupBy(upcoming, ({ date }) => date).values()]
      .map(([first]) => first)
      .filter(({ date }) => date <= to);
    if (named && !named.race) races.push(named);
    const endsOnRace = races.at(-1)?.date === to;
    const last = endsOnRace ? addDays(to, -1) : to;

    const recoveryShare = recovery_pct === undefined ? RECOVERY_WEEK_SHARE : recovery_pct / 100;
    const edited = args.change_id !== undefined || args.loads.length + args.days_off.length > 0;
    const isSteady = (goal ?? recoveryEvery ?? growthPct) !== undefined;
    const loads = args.loads.map(({ date, ...rest }) => ({ ...rest, from: resolveDate(date, today, 'future') }));
    for (const { from } of loads) checkPlanned('loads', { from, to: later(from, today) }, { from: today, to });
    const { days, weeklyLoad } = projectWhatIf(inputs, last, {
      race: named?.date,
      isOff: daysOffTest(args.days_off, today, to),
      loads,
      steady: isSteady ? { goal, growthPct, recoveryEvery, recoveryShare } : undefined,
    });
    const asPlanned = isSteady || edited ? project(saved, last, scheduleOf(saved, named?.date)) : [];
    const start = goal ? '' : ", starting from the load that holds today's fitness";
    if (isSteady) context.note(`From tomorrow, even daily loads stand in for the calendar${start}.`);
    noteAssumptions(context, assumptionsOf(isSteady ? asPlanned : days));
    const now = currentState(inputs);
    const stateOn = (date: IsoDate): Reply => {
      const [day, planned] = [days, asPlanned].map((series) => series[daysBetween(today, date)]);
      return {
        ...(day && bandedFitness(day, athlete)),
        calendar_fitness: planned && fitnessEntries(planned).fitness,
        calendar_form: planned && fitnessEntries(planned).form,
      };
    };
    return {
      now: now && fitnessEntries(now),
      goal: goal && goalEntries(context, goal, days, weeklyLoad),
      race_mornings: tableIfAny(
        races.map(({ date, name }) => ({ ...dated(date), name: excerpt(name, 60), ...stateOn(addDays(date, -1)) })),
      ),
      end: endsOnRace ? undefined : { ...dated(to), ...stateOn(to) },
      ...seriesEntries(days, context),
    };
  },
});
