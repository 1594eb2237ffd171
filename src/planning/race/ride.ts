// A ride at the power that the athlete can hold, at a power that they name, or for a goal.

import { ascentShare, type Course, climbOf, wholeOf } from '../../analysis/course/course.ts';
import { GRAVITY, type Ride, type Riding, rideWhere, rideWithMean } from '../../analysis/course/riding.ts';
import { heatLoss, type Weather } from '../../analysis/course/weather.ts';
import { type Paced, type Section, sectionsWith, timeWithin } from './leg.ts';
import { type RiderEvidence, sustainablePower } from './rider.ts';

/** Each is the 80% reach of one doubt. `rides` goes by how many the drag was fitted to. */
const DOUBT = { rides: [0.16, 0.085, 0.075], power: 0.08, mass: 0.12, profile: 0.04 };
/** Added for an assumed shape: for each unit of a loop's mean grade, and where loop and ascent are as likely. */
const SHAPE_DOUBT = { perGrade: 2, steepest: 0.06, undecided: 0.15 };
/** Descents let the rest be ridden harder, but by no more than this. */
const MOST_ON_THE_FLAT = 1.05;
/** Of the power that can be held. */
const [WITHIN, STRETCH] = [1.02, 1.07];

export interface RideAsked {
  course: Course;
  weather: Weather;
  sections: number;
  goal_s?: number;
  power?: number;
  /** The rest of a triathlon, which the ride is held back for. */
  others_s?: number;
}

export interface Effort {
  ride: Ride;
  sections: Section[];
  /** Beside what the athlete can hold. None without a threshold. */
  demand?: 'within' | 'a stretch' | 'beyond';
}

export interface RidePlan extends Paced {
  evidence?: RiderEvidence;
  /** What the sections are paced for: the likely time, or an easier goal. */
  effort?: Effort;
  sustainable_w?: number;
  /** None where no power would do. */
  forGoal?: Effort;
}

function hardestRide(riding: Riding, { curve }: RiderEvidence, { weather, others_s = 0 }: RideAsked): Ride | undefined {
  const { limits } = riding;
  if (!limits) return undefined;
  const strainOf = ({ seconds, normalized_w, level_w, deepest_j }: Ride): number => {
    const watts = sustainablePower(limits, curve, seconds + others_s) * (1 - heatLoss(weather));
    return Math.max(normalized_w / watts, level_w / (MOST_ON_THE_FLAT * watts), deepest_j / limits.w_prime);
  };
  return rideWhere(riding, strainOf);
}

function profileDoubt(course: Course): number {
  if (course.surveyed > 0) return course.surveyed < 0.5 ? DOUBT.profile : 0;
  const climb = climbOf(course, wholeOf(course));
  const kept = ascentShare(course.metres, climb);
  const hills = SHAPE_DOUBT.perGrade * Math.min(climb / course.metres, SHAPE_DOUBT.steepest);
  return DOUBT.profile + (1 - kept) * (hills + 4 * kept * SHAPE_DOUBT.undecided);
}

function doubtsOf(riding: Riding, ride: Ride, { fitted, isWeighed }: RiderEvidence, isChosen: boolean): number[] {
  const { course, rider } = riding;
  const lifting = (rider.mass_kg * GRAVITY * climbOf(course, wholeOf(course))) / (ride.mean_w * ride.seconds);
  return [
    DOUBT.rides[Math.min(fitted.length, DOUBT.rides.length - 1)] ?? 0,
    isWeighed ? 0 : DOUBT.mass * Math.min(1, lifting),
    profileDoubt(course),
    isChosen ? rideWithMean(riding, ride.mean_w * (1 - DOUBT.power)).seconds / ride.seconds - 1 : 0,
  ];
}

export function planRide(asked: RideAsked, evidence: RiderEvidence): RidePlan {
  const { course, weather, goal_s, power } = asked;
  const { rider, limits, surface, fitted } = evidence;
  if (surface === 'GravelRide' && fitted.length === 0)
    return {
      evidence,
      withheld: 'Road figures do not hold on gravel, and there is no recent gravel ride with power to measure from.',
    };
  const riding = { course, rider, limits, wind: weather.wind };
  const hardest = hardestRide(riding, evidence, asked);
  function effortOf(ride: Ride): Effort {
    const share = hardest && ride.mean_w / hardest.mean_w;
    const demand =
      share === undefined ? undefined : share <= WITHIN ? 'within' : share <= STRETCH ? 'a stretch' : 'beyond';
    return { ride, demand, sections: sectionsWith(course, asked.sections, ride) };
  }
  const nearest = goal_s && rideWhere(riding, ({ seconds }) => goal_s / seconds);
  const forGoal = nearest && Math.abs(nearest.seconds / goal_s - 1) < 0.005 ? effortOf(nearest) : undefined;
  const ride = power ? rideWithMean(riding, power) : hardest;
  if (!ride) {
    const withheld = 'No FTP is set, and the recent bests give none. Set it with update_sport_settings, or give power.';
    return { evidence, forGoal, sections: forGoal?.sections, withheld };
  }
  const isGoalEasier = !power && forGoal && forGoal.ride.seconds > ride.seconds;
  const effort = isGoalEasier ? forGoal : effortOf(ride);
  return {
    evidence,
    effort,
    forGoal,
    sustainable_w: hardest?.mean_w,
    time: timeWithin(ride.seconds, ...doubtsOf(riding, ride, evidence, !power)),
    sections: effort.demand === 'beyond' ? undefined : effort.sections,
  };
}
