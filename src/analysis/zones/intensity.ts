// How training time divides between low, moderate and high intensity.

import { sum } from '../../lib/numbers.ts';
import { intensityBand } from '../../training/hard.ts';
import type { Basis, Thresholds } from '../../training/records/athlete.ts';

export type ThreeZones = [low: number, moderate: number, high: number];

/** Each zone's middle in % of threshold. An open zone counts as a tenth above its floor. */
function middlesOf({ power_zones, pace_zones, hr_zones, lthr }: Thresholds, basis: Basis): number[] {
  const hr = lthr ? hr_zones?.map((bpm) => (100 * bpm) / lthr) : undefined;
  const tops = { power: power_zones, pace: pace_zones, hr }[basis] ?? [];
  return tops.map((top, index) => {
    const floor = tops[index - 1] ?? 0;
    return index === tops.length - 1 && basis !== 'hr' ? floor * 1.1 : (floor + top) / 2;
  });
}

/** Which of the three each zone is, by where it lies, because athletes have any number. Three are taken as they are. */
export function bandsOf(times: readonly number[], thresholds: Thresholds, basis: Basis): number[] {
  const middles = middlesOf(thresholds, basis);
  return times.map((_, index) => {
    if (times.length === 3 || index === 0) return index;
    const middle = middles.length === times.length ? middles[index] : undefined;
    if (middle !== undefined) return intensityBand(middle / 100, basis);
    return (times.length <= 5 ? [2, 3] : [2, 4]).filter((first) => index >= first).length;
  });
}

export function threeZonesOf(times: readonly number[], bands: readonly number[]): ThreeZones {
  const secondsIn = (band: number): number => sum(times.filter((_, index) => bands[index] === band));
  return [secondsIn(0), secondsIn(1), secondsIn(2)];
}

export function polarizationIndex([low, moderate, high]: ThreeZones): number | undefined {
  return low && moderate && high ? Math.log10(((low / moderate) * high * 100) / (low + moderate + high)) : undefined;
}

export function patternOf(zones: ThreeZones): string {
  const [low, moderate, high] = zones;
  if (low < Math.max(moderate, high)) return moderate >= high ? 'threshold' : 'high intensity';
  if (high > moderate && (polarizationIndex(zones) ?? Number.POSITIVE_INFINITY) > 2) return 'polarized';
  return moderate > high && low < 19 * (moderate + high) ? 'pyramidal' : 'mostly low';
}

/** Shares a ride's work among its power zones, by the time in each and its middle. */
export function estimatedWork(times: readonly number[], thresholds: Thresholds, kilojoules: number): number[] {
  const middles = middlesOf(thresholds, 'power');
  if (middles.length !== times.length) return [];
  const weights = times.map((seconds, index) => seconds * (middles[index] ?? 0));
  const total = sum(weights);
  return weights.map((weight) => (kilojoules * weight) / total);
}
