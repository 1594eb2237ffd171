// A whole race: its legs, each by its own model, and their sum.

import type { Course } from '../../analysis/course/course.ts';
import type { Weather } from '../../analysis/course/weather.ts';
import type { RaceEvidence } from '../../analysis/prediction/evidence.ts';
import type { RaceTime } from '../../analysis/prediction/model.ts';
import { present } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import { sportFamily } from '../../training/sports.ts';
import { type Paced, timeWithin } from './leg.ts';
import { type Effort, planRide, type RidePlan } from './ride.ts';
import type { RiderEvidence } from './rider.ts';
import { planRun, type RunPlan } from './run.ts';

const MOST_SECTIONS = { alone: 8, ofSeveral: 4 };
/** Threshold speed is taken to last 1500 m in a pool, and open water to be a little slower. */
const SWIM = { threshold_m: 1500, fade: 0.04, openWater: 1.05, doubt: 0.12 };
/** Both together. Longer races have longer ones. */
const TRANSITIONS = { seconds: 180, per_m: 0.0025, doubt: 0.4 };

export interface EnteredLeg {
  /** A type, such as GravelRide. */
  sport: string;
  /** None where the calendar has only a time. */
  course?: Course;
  /** A rough time, from the calendar or the speed in training. */
  rough_s: number;
  /** What was chosen or changed to get the course. */
  notes?: string[];
}

export interface RaceAsked {
  legs: EnteredLeg[];
  weather: Weather;
  goal_s?: number;
  power?: number;
}

export interface Ability {
  riding?: RiderEvidence;
  running?: RaceEvidence;
  /** At threshold, or else in training. */
  swim_mps?: number;
}

export interface PlannedLeg extends EnteredLeg, RidePlan, RunPlan {
  /** As paced, or else roughly. */
  seconds: number;
}

export interface RacePlan {
  legs: PlannedLeg[];
  transitions_s?: number;
  /** None if a leg has none. */
  time?: RaceTime;
}

function planSwim({ metres }: Course, speed?: number): Paced {
  if (!speed)
    return {
      withheld: 'There is no threshold pace for swimming, and no recent swim. Set it with update_sport_settings.',
    };
  return { time: timeWithin((metres / speed) * (metres / SWIM.threshold_m) ** SWIM.fade * SWIM.openWater, SWIM.doubt) };
}

const isRide = ({ sport }: EnteredLeg): boolean => sportFamily(sport) === 'Ride';

export const isBeyond = ({ effort }: RidePlan): boolean => effort?.demand === 'beyond';

/** A ride's goal is judged by the power that it takes, and a triathlon's by the range of all its legs. */
export function demandOfGoal(
  goal_s: number,
  { forGoal }: RidePlan,
  time: RaceTime | undefined,
  isTriathlon: boolean,
): Effort['demand'] {
  if (!time || (forGoal && !isTriathlon)) return forGoal?.demand;
  if (goal_s >= time.likely) return 'within';
  return isTriathlon && goal_s >= time.fastest ? 'a stretch' : 'beyond';
}

/** The legs' times that add up to `seconds`, each changed by the same share. The ride at a given power stays. */
function sharedTimes(legs: readonly PlannedLeg[], seconds: number, isPowerGiven: boolean): number[] {
  const likelyOf = ({ time }: PlannedLeg): number => time?.likely ?? 0;
  const eased = legs.filter((leg) => !(isPowerGiven && isRide(leg)));
  const share = (seconds - sum(legs.map(likelyOf))) / sum(eased.map(likelyOf));
  return legs.map((leg) => likelyOf(leg) * (eased.includes(leg) ? 1 + share : 1));
}

/** What follows a ride that cannot be held has no time and no pacing. */
function afterFailedRide({ sport, course, rough_s, seconds }: PlannedLeg): PlannedLeg {
  const withheld = 'The ride is beyond what can be held, so no run follows from it. Lower power, or leave it out.';
  return { sport, course, rough_s, seconds, withheld };
}

export function planRace({ legs, weather, goal_s, power }: RaceAsked, ability: Ability): RacePlan {
  const isAlone = legs.length === 1;
  const sections = isAlone ? MOST_SECTIONS.alone : MOST_SECTIONS.ofSeveral;
  const ridden_m = isAlone ? undefined : legs.find(isRide)?.course?.metres;
  const transitions_s = isAlone ? undefined : TRANSITIONS.seconds + TRANSITIONS.per_m * (ridden_m ?? 0);

  function paced({ sport, course }: EnteredLeg, goal_s?: number, others_s?: number): RidePlan & RunPlan {
    if (!course)
      return { withheld: 'The calendar does not say how long the course is. Give distance, path or activity.' };
    const asked = { course, weather, sections, goal_s };
    if (sportFamily(sport) === 'Run')
      return planRun({ ...asked, ridden_m }, sport === 'TrailRun' ? undefined : ability.running);
    if (sportFamily(sport) === 'Swim' && !isAlone) return planSwim(course, ability.swim_mps);
    if (sport === ability.riding?.surface) return planRide({ ...asked, power, others_s }, ability.riding);
    return { withheld: `There is no model for ${sport}: only runs, road and gravel rides and triathlons are timed.` };
  }
  function planned(leg: EnteredLeg, goal_s?: number, others_s?: number): PlannedLeg {
    const plan = paced(leg, goal_s, others_s);
    const likely = plan.time && Math.max(plan.time.likely, isRide(leg) ? 0 : (goal_s ?? 0));
    const seconds = plan.sections ? sum(plan.sections.map((section) => section.seconds)) : likely;
    return { ...leg, ...plan, seconds: seconds ?? goal_s ?? leg.rough_s };
  }
  // The ride comes last: it is held back for the rest. Without a likely time, it takes what they leave of a goal.
  const others = legs.map((leg) => (isRide(leg) ? undefined : planned(leg, isAlone ? goal_s : undefined)));
  const others_s = sum(present(others).map(({ seconds }) => seconds)) + (transitions_s ?? 0);
  const isRestKnown = present(others).every(({ time }) => time);
  const takesRest = isAlone || !(power ?? ability.riding?.limits);
  const left_s = goal_s && takesRest && isRestKnown && goal_s > others_s ? goal_s - others_s : undefined;
  const all = legs.map((leg, index) => others[index] ?? planned(leg, left_s, others_s));
  if (!isAlone && all.some(isBeyond))
    return { legs: all.map((leg) => (sportFamily(leg.sport) === 'Run' ? afterFailedRide(leg) : leg)), transitions_s };

  const times = present(all.map(({ time }) => time));
  if (times.length < all.length) return { legs: all, transitions_s };
  if (transitions_s) times.push(timeWithin(transitions_s, TRANSITIONS.doubt));
  // A bad day is bad in every leg, so the ends of the ranges add up.
  const added = (end: keyof RaceTime): number => sum(times.map((time) => time[end]));
  const shared = goal_s && transitions_s && sharedTimes(all, goal_s - transitions_s, power !== undefined);
  return {
    legs: shared ? legs.map((leg, index) => planned(leg, shared[index], others_s)) : all,
    transitions_s,
    time: { likely: added('likely'), fastest: added('fastest'), slowest: added('slowest') },
  };
}
