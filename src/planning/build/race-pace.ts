// The pace that a running plan rehearses, and whether a goal time is within reach.

import type { RaceEvidence } from '../../analysis/prediction/evidence.ts';
import { type RaceTime, raceTime } from '../../analysis/prediction/model.ts';
import { isFullEffort, predictionOf } from '../../analysis/prediction/predict.ts';
import { type Athlete, settingsFor } from '../../training/records/athlete.ts';

export interface RacePace {
  /** The finish time that the sessions are paced for. */
  seconds: number;
  from: 'goal' | 'recent race' | 'threshold pace';
  /** Set where the goal is faster than this, the best that the weeks could bring. */
  bestReachable?: number;
  /** Today's likely time. */
  likely?: number;
}

/** What training may take off the fast end of today's range. */
const GAIN = { aWeek: 0.002, most: 0.04 };

/** None with no goal, race or threshold to go by: a training run says little of what a race would be. */
export function racePaceOf(
  athlete: Athlete,
  evidence: RaceEvidence,
  metres: number,
  weeks: number,
  goal?: number,
): RacePace | undefined {
  const prediction = predictionOf(evidence, metres);
  const speed = settingsFor(athlete, 'Run')?.threshold_speed;
  const raced = prediction && isFullEffort(prediction.anchor) ? prediction : undefined;
  const time: RaceTime | undefined =
    raced ?? (speed ? raceTime({ metres: 3600 * speed, seconds: 3600 }, metres, evidence.volume.weekly_m) : undefined);
  if (!goal) return time && { seconds: time.likely, from: raced ? 'recent race' : 'threshold pace' };
  return judgedGoal(goal, time?.likely, time && Math.min(time.fastest, prediction?.fastest ?? time.fastest), weeks);
}

export function judgedGoal(
  seconds: number,
  likely: number | undefined,
  fastest: number | undefined,
  weeks: number,
): RacePace {
  const best = fastest && fastest * (1 - Math.min(GAIN.most, GAIN.aWeek * weeks));
  return { seconds, from: 'goal', likely, bestReachable: best && seconds < best ? best : undefined };
}
