import { heatLoss } from '../../analysis/course/weather.ts';
import type { RaceTime } from '../../analysis/prediction/model.ts';
import { outlookFor } from '../../analysis/prediction/predict.ts';
import { round, sum } from '../../lib/numbers.ts';
import { excerpt } from '../../lib/text.ts';
import { fuelFor } from '../../planning/race/fuel.ts';
import { demandOfGoal, isBeyond, type PlannedLeg } from '../../planning/race/plan.ts';
import { dated, paceOrSpeed } from '../../training/shown.ts';
import { isSwim, matchesSport, TRIATHLON } from '../../training/sports.ts';
import { clockTime, measured } from '../../training/units.ts';
import { RACE_DAY_ARGUMENTS } from '../kit/arguments/race-day.ts';
import type { Context } from '../kit/context.ts';
import { loadRaceDay, type RaceDayPlan } from '../kit/lookups/race-day.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { legEntries } from './race/legs.ts';
import { readinessEntries } from './race/readiness.ts';

function timeEntries(time: RaceTime | undefined, { athlete }: Context, leg?: PlannedLeg): Reply {
  if (!time) return { withheld: leg?.withheld ?? 'A leg has no time, and says why.' };
  const speed = leg?.course && paceOrSpeed(leg.course.metres / time.likely, leg.sport, athlete);
  return {
    likely: { time: clockTime(time.likely), ...speed },
    range: [clockTime(time.fastest), clockTime(time.slowest)],
  };
}

function goalEntries(goal_s: number, { legs, time }: RaceDayPlan): Reply {
  const ride = legs.find(({ sport }) => matchesSport(sport, 'Ride'));
  if (!ride) return { time: clockTime(goal_s), outlook: time && outlookFor(goal_s, time) };
  const { forGoal } = ride;
  const demand = demandOfGoal(goal_s, ride, time, legs.length > 1);
  return {
    time: clockTime(goal_s),
    ride_time: legs.length > 1 && forGoal ? clockTime(forGoal.ride.seconds) : undefined,
    power_w: round(forGoal?.ride.mean_w),
    demand,
    feasible: demand && demand !== 'beyond',
  };
}

function conditionsOf({ weather }: RaceDayPlan, { athlete, note }: Context): Reply | string {
  const { celsius, wind, forecast_for } = weather;
  if (celsius === undefined && !wind) return 'assumed mild and calm';
  if (forecast_for) note('If the race is not near forecast_for, give temperature and wind.');
  return {
    ...measured('temperature', celsius, 'temperature', athlete.units, 0),
    heat_costs_pct: celsius === undefined ? undefined : round(100 * heatLoss(weather), 1),
    ...measured('wind', wind?.mps, 'speed', athlete.units, 0),
    forecast_for,
  };
}

export const planRaceTool = defineTool({
  name: 'plan_race',
  title: 'Plan race day',
  description:
    "A run's, ride's or triathlon's likely time on its course, pacing as a workout, fuel and readiness. Use for race day; defaults to the next race.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'how should i ride or run this course, pacing strategy for a hilly route, gpx',
    'what do i eat and drink during the race, fuelling plan, nutrition, hydration',
    'how many carbs or gels per hour on race day',
    'am i ready for my race, marathon or ironman, am i prepared',
    'am i ready yet, am i ready to race, am i ready for the distance',
    'bike split, watts to hold in a time trial, gran fondo or 70.3',
    'how long will this course or climb take me, power needed for a goal time',
    'how much will heat or wind slow my race',
    'game plan for the heat',
  ],
  input: RACE_DAY_ARGUMENTS,
  async handler(args, context) {
    const plan = await loadRaceDay(context, args);
    const { legs, day, time, goal_s, transitions_s, weather, activities } = plan;
    const seconds = sum(legs.map((leg) => leg.seconds)) + (transitions_s ?? 0);
    const shown = (leg: PlannedLeg): Reply => {
      const fuel =
        isSwim(leg.sport) && transitions_s ? undefined : fuelFor(leg.sport, seconds, activities, weather.celsius);
      return { sport: leg.sport, ...timeEntries(leg.time, context, leg), ...legEntries(leg, fuel, context) };
    };
    const [only] = legs.length === 1 ? legs : [];
    if (time) context.note('An estimate. The range is meant to hold 8 results in 10.');
    if (args.power && legs.some(({ effort }) => effort && effort.ride.mean_w < 0.98 * (args.power ?? 0)))
      context.note('The course descends too much to hold that power, so mean_w is lower.');
    return {
      race: day && { name: excerpt(day.race?.name, 80), ...dated(day.date) },
      ...(only
        ? shown(only)
        : {
            sport: TRIATHLON,
            ...timeEntries(time, context),
            feasible: legs.some(isBeyond) ? false : undefined,
            transitions: clockTime(transitions_s ?? 0),
            legs: legs.map(shown),
          }),
      goal: goal_s && goalEntries(goal_s, plan),
      conditions: conditionsOf(plan, context),
      ...readinessEntries(plan, context),
    };
  },
});
