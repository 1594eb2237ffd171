import { clamp } from './numbers.ts';

const HALVINGS = 30;
const PRECISION = 1e-4;

/** Where a function that never falls reaches a value; an end of the interval if it does not. */
export function solveRising(rising: (x: number) => number, value: number, lowest: number, highest: number): number {
  let [low, high] = [lowest, highest];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (low + high) / 2;
    if (rising(middle) < value) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/**
 * Where a positive function that rises roughly as a power reaches 1, or the nearer end. Secants take a few turns
 * where halving takes dozens.
 */
export function solvePowerLaw(rising: (x: number) => number, lowest: number, highest: number, guess: number): number {
  let [low, high] = [-Infinity, Infinity];
  let [x, last] = [clamp(guess, lowest, highest), { x: Number.NaN, miss: 0 }];
  for (let turn = 1; ; turn++) {
    const miss = Math.log(rising(x));
    if (miss < 0) low = x;
    else high = x;
    const power = turn === 1 ? 1 : Math.max(0, (miss - last.miss) / Math.log(x / last.x));
    const aim = clamp(x * Math.exp(-miss / power), lowest, highest);
    if (miss === 0 || Math.abs(aim / x - 1) < PRECISION || turn === HALVINGS) return x;
    last = { x, miss };
    x = aim > low && aim < high ? aim : (Math.max(low, lowest) + Math.min(high, highest)) / 2;
  }
}
