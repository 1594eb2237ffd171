import type { IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { present } from '../../lib/lists.ts';
import { clamp, round } from '../../lib/numbers.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { matchesSport, sportFamily } from '../../training/sports.ts';
import { HABIT_WEEKS, type Habits, habitsOf } from '../habits.ts';
import { raceDaysOf, raceMetres } from '../race-days.ts';
import { type Goal, isMarathon } from '../races.ts';
import { recentTraining } from '../recent-training.ts';
import { type PlannedWeek, planSeason } from './amounts.ts';
import { longRuns } from './long-session.ts';
import { measureOf, type Part, type SeasonMeasure, type SportShare, type Unit } from './measure.ts';
import { TRIATHLON_SHARES, weekForRace, weeksBySport } from './sports.ts';
import { type CalendarWeek, calendarWeeks } from './weeks.ts';

const USUAL_GROWTH = 1.3;
const LEAST_START = 0.5;
const LONG_RUN = {
  longest_m: 32_200,
  shortest_goal_m: 16_100,
  step_m: 3220,
  taxing_m: 28_000,
  ofPeakWeek: 0.4,
  ofUsualWeek: 0.33,
};

/** Amounts are for a week, in `unit`. */
export interface SeasonWishes {
  unit: Unit;
  shares?: SportShare[];
  weeks?: number;
  start?: number;
  peak?: number;
  longRun_m?: number;
  /** The most that a week may exceed the heaviest before it by. */
  rampPct: number;
  maxHours?: number;
  recoveryEvery: number;
  taperWeeks?: number;
  raceWeekShare?: number;
  /** Counted from 1. */
  tuneUps: readonly number[];
  isOff(date: IsoDate): boolean;
}

export type FullWeek = CalendarWeek & PlannedWeek & { longRun?: number; parts: Part[] };

export interface Season {
  goal: Goal;
  measure: SeasonMeasure;
  weeks: FullWeek[];
  start: number;
  peak: number;
  /** What kept the peak under the one asked for. */
  peakHeldBy?: 'hours' | 'ramp';
  /** The longest run, where it stays under the one asked for. */
  longRunHeldAt?: number;
}

function longRunsFor(
  weeks: readonly PlannedWeek[],
  { activities }: Habits,
  { metres, start, race_m, wanted_m }: { metres: number; start: number; race_m?: number; wanted_m?: number },
): (number | undefined)[] {
  const runs = activities.filter(({ sport }) => matchesSport(sport, 'Run'));
  const recent = Math.max(0, ...runs.map(({ distance_m = 0 }) => distance_m / metres));
  // One recent big run is no level to start every week from.
  const longest = Math.min(LONG_RUN.ofUsualWeek * start, recent || start);
  const forRace = clamp(race_m || LONG_RUN.longest_m, LONG_RUN.shortest_goal_m, LONG_RUN.longest_m);
  const usual = Math.min(forRace / metres, LONG_RUN.ofPeakWeek * Math.max(...weeks.map(({ amount }) => amount)));
  const peak = wanted_m ? round(wanted_m / metres, 6) : usual;
  return longRuns(weeks, {
    start: longest,
    peak,
    longestStep: LONG_RUN.step_m / metres,
    taxing: LONG_RUN.taxing_m / metres,
  });
}

function recentStart({ recent, unit }: SeasonMeasure): number {
  if (recent >= LEAST_START) return round(recent, unit === 'load' ? 0 : 1);
  throw new UserError(
    `The last ${HABIT_WEEKS} weeks have no such training to start from. Give \`start\`: the weekly amount that the athlete manages now.`,
  );
}

/** Every week up to a goal, with its phase and amounts. */
export function seasonFor(inputs: FitnessInputs, goal: Goal, wishes: SeasonWishes): Season {
  const { unit, rampPct, longRun_m, maxHours = Number.POSITIVE_INFINITY } = wishes;
  const habits = habitsOf(inputs);
  const isDistance = unit === 'km' || unit === 'mi';
  const recent = recentTraining(inputs);
  const legs = raceDaysOf(inputs.events, recent).find(({ date }) => date === goal.date)?.legs ?? [];
  const isTriathlon = !isDistance && TRIATHLON_SHARES.every(({ sport }) => legs.some((leg) => leg.sport === sport));
  const single = [{ sport: isDistance ? sportFamily(goal.race?.sport ?? 'Run') : undefined, share: 1 }];
  const shares = wishes.shares ?? (isTriathlon ? TRIATHLON_SHARES : single);
  const measure = measureOf(unit, shares, habits, recent);
  const rates = { measure, habits, recent };
  const { hoursPerUnit } = measure;
  const metres = matchesSport(shares[0]?.sport, 'Run') ? measure.metres : undefined;
  if (longRun_m && !metres) throw new UserError('long_run needs a running season with unit km or mi.');
  if (wishes.maxHours && !hoursPerUnit)
    throw new UserError('No recent activity gives a pace to turn max_hours into distance. Limit `peak` instead.');

  const sports = present(shares.map(({ sport }) => sport));
  const calendar = calendarWeeks(inputs, goal, { ...wishes, count: wishes.weeks, sports }).map((week) => ({
    ...week,
    most: hoursPerUnit ? Math.min(week.hoursAvailable, maxHours) / hoursPerUnit : Number.POSITIVE_INFINITY,
  }));
  const start = wishes.start ?? recentStart(measure);
  const room = Math.max(...calendar.map(({ most }) => most));
  const step = measure.steps.find((size) => size <= (start * rampPct) / 200) ?? Math.min(...measure.steps);
  const usual = measure.recent >= LEAST_START ? measure.recent : start;
  const gentle = calendar.map(({ most, regained = 1, ...week }) => ({
    ...week,
    regained,
    most: regained < 1 ? Math.min(most, regained * usual) : most,
  }));
  const whole = planSeason(gentle, {
    ...wishes,
    start,
    step,
    peak: Math.min(wishes.peak ?? Math.max(start * USUAL_GROWTH, weekForRace(legs, shares, rates)), room),
    taperWeeks: wishes.taperWeeks ?? (isMarathon(goal.race) ? 3 : 2),
  });
  const planned = weeksBySport(whole, shares, rampPct, rates);
  const runs = metres
    ? longRunsFor(planned, habits, { metres, start, race_m: goal.race && raceMetres(goal.race), wanted_m: longRun_m })
    : [];
  const peak = Math.max(...planned.map(({ amount }) => amount));
  const longest = Math.max(0, ...present(runs));
  const isPeakHeld = wishes.peak !== undefined && peak < wishes.peak - step;
  return {
    goal,
    measure,
    start,
    peak,
    weeks: planned.map((week, index) => ({
      ...week,
      longRun: runs[index],
    })),
    peakHeldBy: isPeakHeld ? (peak >= room - step ? 'hours' : 'ramp') : undefined,
    longRunHeldAt: longRun_m && metres && longest < Math.floor(round(longRun_m / metres, 6)) ? longest : undefined,
  };
}
