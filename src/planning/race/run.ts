// A run at even effort: the flat prediction, over the flat distance that the course is worth.

import { type Course, gradeOf } from '../../analysis/course/course.ts';
import { airIn, heatLoss, type Weather } from '../../analysis/course/weather.ts';
import {
  HISTORY_WEEKS,
  type KnownResult,
  type RaceEvidence,
  slowedByRide,
} from '../../analysis/prediction/evidence.ts';
import { predictionOf } from '../../analysis/prediction/predict.ts';
import { isRaceLike } from '../../analysis/prediction/race.ts';
import { effortFactor } from '../../analysis/recording/grade.ts';
import { at, type Samples, total } from '../../lib/samples.ts';
import { usualSpeed } from '../amount.ts';
import { type Paced, sectionsWith, timeWithin } from './leg.ts';

/** The share of a runner's effort that air takes, for each (m/s)² of its speed past them. */
const AIR_COST = 0.0024;
/** The share of the hills' and the wind's cost that is in doubt, on a real profile and on an assumed one. */
const COURSE_DOUBT = { surveyed: 0.3, assumed: 0.6 };
const OFF_THE_BIKE_DOUBT = 0.04;
const COST_PER_GRADE = 100 * (effortFactor(1) - 1);

export interface RunAsked {
  course: Course;
  weather: Weather;
  sections: number;
  goal_s?: number;
  /** In a triathlon. */
  ridden_m?: number;
}

export interface RunPlan extends Paced {
  anchor?: KnownResult;
  flat_m?: number;
}

/** The flat metres in still air that each cell is worth. */
export function flatMetres(course: Course, { wind }: Weather = {}, speed = usualSpeed('Run')): Samples {
  return course.heights.subarray(1).map((_, cell) => {
    const { head, swirl } = airIn(course, cell, wind);
    const air = (speed + head) * Math.abs(speed + head) + swirl - speed ** 2;
    return course.cell_m * (effortFactor(100 * gradeOf(course, cell)) + AIR_COST * air);
  });
}

function likelyRun({ course, weather, ridden_m }: RunAsked, flat_m: number, evidence?: RaceEvidence): RunPlan {
  if (!evidence) return { withheld: 'Road times do not carry over to trails.' };
  if (!isRaceLike({ metres: course.metres, seconds: course.metres / usualSpeed('Run') }))
    return { withheld: 'The running model holds from 1500m to 50km.' };
  const flat = predictionOf(evidence, flat_m);
  if (!flat)
    return {
      withheld: `The last ${HISTORY_WEEKS} weeks have no road race or hard run of at least a tenth of this distance.`,
    };
  const { anchor } = flat;
  const heat = heatLoss(weather);
  const time = timeWithin(
    flat.likely * (1 + heat) * (ridden_m ? slowedByRide(ridden_m) : 1),
    Math.log(flat.slowest / flat.likely),
    COURSE_DOUBT[course.surveyed > 0 ? 'surveyed' : 'assumed'] * (1 - course.metres / flat_m),
    ridden_m ? OFF_THE_BIKE_DOUBT : 0,
  );
  // The rule for heat comes from elite runners, and others lose more.
  return { time: { ...time, slowest: time.slowest * (1 + heat) }, anchor, flat_m };
}

/** Without evidence, as on a trail, only a goal can be paced. */
export function planRun(asked: RunAsked, evidence?: RaceEvidence): RunPlan {
  const { course, weather, goal_s = 0 } = asked;
  const efforts = flatMetres(course, weather, evidence?.speed);
  const flat_m = total(efforts);
  const plan = likelyRun(asked, flat_m, evidence);
  // Starting faster than the likely time costs more than it can win.
  const seconds = Math.max(goal_s, plan.time?.likely ?? 0);
  const times = efforts.map((metres) => (seconds * metres) / flat_m);
  const calm = flatMetres(course);
  const tilt = efforts.map((metres, cell) => (metres - at(calm, cell)) / course.cell_m / COST_PER_GRADE);
  const advice = goal_s ? 'The sections are paced for the goal.' : 'Give goal, and it is paced by grade.';
  const withheld = plan.withheld && !asked.ridden_m ? `${plan.withheld} ${advice}` : plan.withheld;
  return { ...plan, withheld, sections: seconds ? sectionsWith(course, asked.sections, { times, tilt }) : undefined };
}
