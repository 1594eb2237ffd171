// The long session through a season or a plan.

import { clamp } from '../../lib/numbers.ts';
import type { SeasonWeek, WeekRole } from './layout.ts';

export interface LongGoal {
  start: number;
  peak: number;
  /** The loading weeks in all. */
  loads: number;
  /** From this size, or near the peak from a good part of it, one takes more than a week to recover from. */
  taxing: number;
}

interface SoFar {
  longest: number;
  followsTuneUp: boolean;
}

const MOST_OF_WEEK = 0.5;
const STEP_BACK = 0.78;

/** It climbs evenly to its peak, two loading weeks before the last. Those that tax the athlete come every other week. */
export function longSession(
  { kind, share, loadsLeft }: Pick<WeekRole, 'kind' | 'share'> & { loadsLeft: number },
  { start, peak, loads, taxing }: LongGoal,
  { longest, followsTuneUp }: SoFar,
): number {
  if (kind !== 'load') return longest * (kind === 'taper' ? share - 0.08 : Math.min(share, 0.72));
  const size = start + (peak - start) * Math.min(1, (loads - loadsLeft) / (loads > 6 ? loads - 2 : loads));
  const isTaxing = size >= clamp(0.94 * peak, 0.63 * taxing, taxing);
  return followsTuneUp || (isTaxing && loadsLeft % 2 !== 0) ? STEP_BACK * size : size;
}

/** Each week's long run in whole kilometres or miles, at most `longestStep` over the longest before it. A week with a race has none. */
export function longRuns(
  weeks: readonly (WeekRole & Pick<SeasonWeek, 'regained'> & { amount: number })[],
  { longestStep, ...given }: Omit<LongGoal, 'loads'> & { longestStep: number },
): (number | undefined)[] {
  const loadsFrom = (index: number): number => weeks.slice(index).filter(({ kind }) => kind === 'load').length;
  const goal = { ...given, start: Math.min(given.start, given.peak), loads: loadsFrom(0) };
  let longest = goal.start;
  return weeks.map(({ kind, share, amount, regained = 1 }, index) => {
    if (kind === 'race' || kind === 'tune-up') return undefined;
    const soFar = { longest, followsTuneUp: weeks[index - 1]?.kind === 'tune-up' };
    const wanted = Math.round(longSession({ kind, share, loadsLeft: loadsFrom(index + 1) }, goal, soFar));
    const most = regained < 1 ? regained * longest : longest + longestStep;
    const run = Math.floor(Math.min(wanted, goal.peak, most, amount * MOST_OF_WEEK));
    longest = Math.max(longest, run);
    return run || undefined;
  });
}
