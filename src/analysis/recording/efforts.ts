// Reads a whole activity, or its reps, by the measure that suits its sport.

import { isWithinFactor } from '../../lib/numbers.ts';
import type { Effort } from '../../training/records/activity.ts';
import type { Basis } from '../../training/records/athlete.ts';
import { sportOf } from '../../training/sports.ts';
import { fadeOf, medianSeconds, outputOf, pooled } from './figures.ts';

/** The measure that an effort is best read by, of those that were recorded. */
export function basisFor(sport: string | undefined, has: { power: boolean; pace: boolean }): Basis {
  if (has.pace && sportOf(sport).measure === 'pace') return 'pace';
  return has.power ? 'power' : 'hr';
}

export const basisOf = (sport: string | undefined, { avg_w, speed_mps }: Effort): Basis =>
  basisFor(sport, { power: avg_w !== undefined, pace: speed_mps !== undefined });

/** Watts, or metres, for each heartbeat. It rises as the same work costs less. */
export function perBeat(effort: Effort, basis: Basis): number | undefined {
  const output = outputOf(effort, basis);
  if (!output || !effort.avg_hr || basis === 'hr') return undefined;
  return ((basis === 'pace' ? 60 : 1) * output) / effort.avg_hr;
}

/** A rep this many times as long as another is meant to be slower. */
const MOST_UNLIKE = 2;

interface RepSummary {
  basis: Basis;
  work: Effort;
  median_s: number;
  /** The last rep against the first, if they are alike. Heart rate rises by itself, so it shows none. */
  fade_percent?: number;
}

export function summarizeReps(sport: string | undefined, reps: readonly Effort[]): RepSummary {
  const work = pooled(reps);
  const basis = basisOf(sport, work);
  const ends = [reps[0], reps.at(-1)].map((rep) => rep && outputOf(rep, basis));
  const areAlike = isWithinFactor([reps[0]?.moving_s, reps.at(-1)?.moving_s], MOST_UNLIKE);
  const fade_percent = reps.length > 1 && basis !== 'hr' && areAlike ? fadeOf(ends) : undefined;
  return { basis, work, median_s: medianSeconds(reps) ?? 0, fade_percent };
}
