// The service's distance for a workout counts nothing for a step that is timed and has no pace.

import { sum } from '../lib/numbers.ts';
import type { Athlete } from '../training/records/athlete.ts';
import { isSwim } from '../training/sports.ts';
import { followingSteps, type Planned, perWorkout, type Totals } from './planned.ts';
import { resolveTarget } from './resolve.ts';
import { timed } from './service/predict.ts';
import { countedSteps, isRest, type Step, type WorkoutContext } from './steps.ts';

/** A timed step of a swim that is no longer than this is spent at the wall. */
const AT_WALL_S = 120;
/** Of a workout's time, too little to spoil its distance. */
const NEGLIGIBLE = 0.05;

/** The seconds of moving that the steps' distance leaves out. */
export function unmeasuredSeconds(steps: readonly Step[], context: WorkoutContext): number {
  const isStill = (step: Step): boolean => isRest(step) || (isSwim(context.sport) && (step.duration ?? 0) <= AT_WALL_S);
  const seconds = sum(
    countedSteps(steps)
      .filter(({ step }) => !step.distance && !isStill(step) && !resolveTarget(step, 'pace', context))
      .map(({ step, count }) => count * (step.duration ?? 0)),
  );
  return seconds && seconds > NEGLIGIBLE * sum(steps.map((step) => timed(step, context).duration ?? 0)) ? seconds : 0;
}

const unmeasuredIn = perWorkout(unmeasuredSeconds);

/** The same for a saved workout. A distance that was set by hand is taken to be the whole. */
export function secondsOffDistance(event: Planned & Totals, athlete: Athlete): number {
  const seconds = unmeasuredIn(event, athlete);
  return seconds && followingSteps(event, athlete).includes('distance_m') ? seconds : 0;
}

/** A saved workout's distance, unless that is of only some of its steps. */
export const wholeDistance = (event: Planned & Totals, athlete: Athlete): number | undefined =>
  event.distance_m && !secondsOffDistance(event, athlete) ? event.distance_m : undefined;
