// What makes a workout more than easy going.

import { sum } from '../../lib/numbers.ts';
import { HARD_SESSION_WORK_S } from '../../training/hard.ts';
import type { Athlete, Basis } from '../../training/records/athlete.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { isSwim } from '../../training/sports.ts';
import { perWorkout, stepsOf } from '../../workout/planned.ts';
import { isHard, middlePercent } from '../../workout/resolve.ts';
import { timed } from '../../workout/service/predict.ts';
import { BASES, countedSteps, isTargeted } from '../../workout/steps.ts';
import { isHardSession } from '../hard-sessions.ts';

/** In per cent of threshold. */
const BRISK = { pace: 86, power: 80, hr: 89 };
const HARD_NAME = /tempo|threshold|interval|track|fartlek|vo2|sweet.?spot|reps|repeats|race pace|\d ?[x×] ?\d/i;

/** In order. Steps without a target say how hard they are only in words. */
export const effortsOf = perWorkout((steps, context) =>
  countedSteps(steps).flatMap(({ step, count }) => {
    const isBrisk = (basis: Basis): boolean =>
      !isSwim(context.sport) && middlePercent(step, basis, context) >= BRISK[basis];
    const words = isTargeted(step) ? /race (pace|effort)/i : /tough|hard|brisk|hill|as on the day/i;
    const isSaid = words.test(step.text ?? '');
    if (!isSaid && !isHard(step, context) && !BASES.some(isBrisk)) return [];
    const amount = { seconds: timed(step, context).duration ?? 0, metres: step.distance ?? 0 };
    return { step, amount, count, isSaid };
  }),
);

/** Wider than the guard rails' hard session: steady running and a long race's effort tax a tired body too. */
export function isTaxing(event: CalendarEvent, athlete: Athlete): boolean {
  const efforts = effortsOf(event, athlete) ?? [];
  return (
    isHardSession(event, athlete) ||
    (stepsOf(event).length === 0 && HARD_NAME.test(event.name ?? '')) ||
    efforts.some(({ isSaid }) => isSaid) ||
    sum(efforts.map(({ amount, count }) => count * amount.seconds)) >= HARD_SESSION_WORK_S
  );
}
