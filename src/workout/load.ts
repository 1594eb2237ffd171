// The load of doing a workout. The service's figure counts a step without a target as nothing, and falls with rests.

import { round, sum } from '../lib/numbers.ts';
import { HARD } from '../training/hard.ts';
import type { Basis } from '../training/records/athlete.ts';
import { isHard, resolveTarget, thresholdsOf, withClosedZones } from './resolve.ts';
import { type Prediction, paceExponent, predictWorkout, timed } from './service/predict.ts';
import { fourthPowers, profileOf, SMOOTHING_S } from './service/profile.ts';
import { countedSteps, isRest, mapSteps, PERCENT_UNITS, type Step, targetOf, type WorkoutContext } from './steps.ts';
import { isUnpaced, steadySpeed } from './usual-speed.ts';

/** Shares of threshold for easy going. */
const EASY: Record<Basis, number> = { power: 0.5, hr: 0.7, pace: 0.75 };

/** A step with a target in this measure: its own, or else a hard or an easy one. A rest covers no ground. */
function aimed(step: Step, basis: Basis, context: WorkoutContext): Step {
  if (resolveTarget(step, basis, context) || (basis === 'pace' && isRest(step))) return step;
  const share = isHard(step, context) ? HARD[basis].threshold : EASY[basis];
  return { ...step, ramp: false, [basis]: targetOf(PERCENT_UNITS[basis], 100 * share) };
}

/** The service's formula over the faster steps, taking in slower ones for as long as they add to it. */
function paceLoad(steps: readonly Step[], context: WorkoutContext): number {
  const { threshold_speed = 1 } = thresholdsOf(context);
  const parts = countedSteps(steps).map(({ step, count }) => ({
    seconds: count * (step.duration ?? 0),
    share: (resolveTarget(step, 'pace', context)?.middle ?? 0) / threshold_speed,
  }));
  let [seconds, covered, most] = [0, 0, 0];
  for (const part of parts.sort((a, b) => b.share - a.share)) {
    seconds += part.seconds;
    covered += part.seconds * part.share;
    if (seconds > 0) most = Math.max(most, (seconds * (covered / seconds) ** paceExponent(context.sport)) / 36);
  }
  return most;
}

/** The load from normalized power when each step is smoothed alone, amid easy riding, so that no rest can blunt it. */
function separatedPowerLoad(steps: readonly Step[], duration: number, context: WorkoutContext): number {
  const { ftp = 1 } = thresholdsOf(context);
  const easy = EASY.power * ftp;
  const sums = countedSteps(steps).map(({ step, count }) => {
    const { samples, held, secondsPerSample } = profileOf([step], step.duration ?? 0, 'power', context);
    const amid = new Float64Array(samples.length + 2 * SMOOTHING_S).fill(easy);
    amid.set(samples, SMOOTHING_S);
    return count * secondsPerSample * (fourthPowers({ samples: amid, held }) - 2 * SMOOTHING_S * easy ** 4);
  });
  return Math.sqrt(duration * Math.max(0, sum(sums))) / ftp ** 2 / 36;
}

/** The prediction with each distance whose time the service only assumed timed at the sport's usual speed. */
export function atUsualSpeed(prediction: Prediction, context: WorkoutContext): Prediction {
  const unpacedSpeed = steadySpeed(context.sport);
  if (!unpacedSpeed) return prediction;
  const untimed = (step: Step): Step[] => {
    const bare = { ...step, duration: undefined };
    return [isUnpaced(step, context) && timed(bare, context).duration === step.duration ? bare : step];
  };
  return predictWorkout(mapSteps(prediction.steps, untimed), { ...context, unpacedSpeed });
}

/** The service's figure wherever every step has a bounded target and none is slow enough to lower it. */
export function expectedLoad({ steps, duration, basis, load }: Prediction, given: WorkoutContext): number | undefined {
  if (load === undefined || !basis) return undefined;
  const context = withClosedZones(given);
  const settings = { ...context.settings, load_order: [basis] };
  const byService = (some: Step[]): number => predictWorkout(some, { ...context, settings }).load ?? 0;
  const filled = mapSteps(steps, (step) => aimed(step, basis, context));
  if (basis === 'hr') return byService(filled);
  if (basis === 'pace') return round(paceLoad(filled, context));
  const hasTarget = (step: Step): boolean => resolveTarget(step, basis, context) !== undefined;
  const targeted = byService(mapSteps(steps, (step) => (hasTarget(step) ? [step] : [])));
  if (countedSteps(steps).every(({ step }) => hasTarget(step))) return targeted;
  return Math.max(targeted, round(separatedPowerLoad(filled, duration, context)));
}
