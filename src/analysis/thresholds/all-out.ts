// Whether an effort was all that the athlete had. Only such an effort measures a threshold; any other is a floor.

import { average, smoothed } from '../../lib/samples.ts';
import type { Activity } from '../../training/records/activity.ts';
import type { CriticalModel } from '../../training/sports.ts';
import { bestByTime } from '../recording/best-efforts.ts';
import { elapsedSeconds, onTheFlat, sliceOf, type Timeline } from '../recording/timeline.ts';

const ALL_OUT_RPE = 8;
const NEAR_MAX_HR = 0.95;
const NEAR_THRESHOLD_HR = 0.97;
/** An effort whose easiest minute falls below this share of its mean held recoveries. */
const EASIEST_MINUTE: Record<CriticalModel, number> = { power: 0.7, run: 0.85, swim: 0.8 };
const MOST_STOPPED_SHARE = 0.02;

/** Going by the summary alone, which cannot tell a test from a session of reps. None when nothing tells. */
export function looksAllOut({ race, rpe, max_hr, thresholds }: Activity): boolean | undefined {
  const peak = max_hr && thresholds?.max_hr && max_hr / thresholds.max_hr;
  if (race || (rpe ?? 0) >= ALL_OUT_RPE || (peak ?? 0) >= NEAR_MAX_HR) return true;
  return rpe || peak ? false : undefined;
}

/** Whether a recording's best stretch of a length was one unbroken effort, ending at threshold heart rate or above. */
export function heldThroughout(timeline: Timeline, seconds: number, model: CriticalModel, lthr = 0): boolean {
  const channel = model === 'power' ? 'power' : 'metres';
  const [best] = bestByTime(timeline, channel, Math.min(Math.floor(seconds), timeline.length));
  if (!best) return false;
  const part = sliceOf(timeline, best);
  const output = model === 'power' ? part.power : onTheFlat(part, part.metres);
  const floor = EASIEST_MINUTE[model] * (average(output) ?? 0);
  const lateHr = average(part.hr?.subarray(part.length >> 1)) ?? lthr;
  return (
    output !== undefined &&
    part.length >= (1 - MOST_STOPPED_SHARE) * elapsedSeconds(part) &&
    !smoothed(output, 30).some((value) => value < floor) &&
    lateHr >= NEAR_THRESHOLD_HR * lthr
  );
}
