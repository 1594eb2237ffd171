// A level that moved once and stayed. A line fits that badly, and takes its misfit for wandering.

import { mean, sum } from '../../lib/numbers.ts';
import type { Reading } from './baseline.ts';

const FEWEST_EACH_SIDE = 5;
const LEAST_SHARE_EACH_SIDE = 0.25;
/** The clear space between the two sides, in standard deviations within them. */
const LEAST_GAP = 1.25;

export interface Step {
  /** Of the first sample at the new level. */
  date: Reading['date'];
  before: number;
  after: number;
}

/** Where every later sample lies well above, or well below, every earlier one. */
export function stepIn(samples: readonly Reading[]): Step | undefined {
  const values = samples.map(({ value }) => value);
  const fewest = Math.max(FEWEST_EACH_SIDE, LEAST_SHARE_EACH_SIDE * values.length);
  for (const [at, { date }] of samples.entries()) {
    if (at < fewest || values.length - at < fewest) continue;
    const [early, late] = [values.slice(0, at), values.slice(at)];
    const gap = Math.max(Math.min(...late) - Math.max(...early), Math.min(...early) - Math.max(...late));
    if (gap <= 0) continue;
    const [before = 0, after = 0] = [mean(early), mean(late)];
    const squares = sum(values.map((value, index) => (value - (index < at ? before : after)) ** 2));
    if (gap > LEAST_GAP * Math.sqrt(squares / (values.length - 2))) return { date, before, after };
  }
  return undefined;
}
