import { round } from '../../lib/numbers.ts';
import type { Basis } from '../../training/records/athlete.ts';
import { percentTarget } from '../resolve.ts';
import { BASES, endsOf, isZone, mapSteps, type Target, targetOf, type WorkoutContext } from '../steps.ts';
import type { LaidOutStep } from '../write.ts';

function scaled(step: LaidOutStep, basis: Basis, factor: number, context: WorkoutContext): Target | undefined {
  const written = step[basis];
  // A zone cannot be scaled, but the percentages that it spans can.
  const target = written && isZone(written) ? percentTarget(step, basis, context) : written;
  if (!target) return written;
  const [start = 0, end] = endsOf(target).map((value) =>
    round(target.units.startsWith('secs') ? value / factor : value * factor),
  );
  return { ...target, ...targetOf(target.units, start, target.value === undefined ? end : undefined) };
}

/** Multiplies every power, heart rate and speed by a factor. Lengths and cadences stay. */
export function scaleTargets(steps: readonly LaidOutStep[], factor: number, context: WorkoutContext): LaidOutStep[] {
  return mapSteps(steps, (step) => {
    const targets = BASES.filter((basis) => step[basis]).map((basis) => [basis, scaled(step, basis, factor, context)]);
    return { ...step, ...Object.fromEntries(targets), verbatim: undefined };
  });
}
