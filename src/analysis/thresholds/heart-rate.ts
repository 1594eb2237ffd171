import { type Curve, type CurvePoint, pointNear } from '../../training/records/curves.ts';
import { type Judgement, judged } from './verdict.ts';

/** The share of a best of this many seconds that can be held for an hour. */
const HOUR_SHARES = [
  [1200, 0.97],
  [3600, 1],
] as const;
export const HELD_SECONDS = HOUR_SHARES.map(([seconds]) => seconds);
const TOLERANCE = 0.02;

/** Judges threshold heart rate by the highest held. `allOut` are the ids of recent all-out efforts. */
export function assessHeartRate(
  set: number | undefined,
  curve: Curve | undefined,
  allOut: readonly string[],
): (Judgement & { best: CurvePoint }) | undefined {
  const [highest] = HOUR_SHARES.flatMap(([seconds, share]) => {
    const best = pointNear(curve, seconds);
    return best ? { best, bpm: share * best.value } : [];
  }).sort((a, b) => b.bpm - a.bpm);
  if (!highest) return undefined;
  const { best, bpm } = highest;
  const tested = allOut.includes(best.activity_id ?? '') ? bpm : undefined;
  return { ...judged(set, { tested, floor: bpm }, TOLERANCE), best };
}
