// The pace that a running plan rehearses, and whether a goal time is within reach.

import type { RaceEvidence } from '../../analysis/prediction/evidence.ts';
import { raceTime } from '../../analysis/prediction/model.ts';
import { isFullEffort, type Prediction, predictionOf } from '../../analysis/prediction/predict.ts';
import { present } from '../../lib/lists.ts';
import { type Athlete, settingsFor } from '../../training/records/athlete.ts';

export interface RacePace {
  /** The finish time that the sessions are paced for. */
  seconds: number;
  from: 'goal' | 'recent race' | 'training run' | 'threshold pace';
  /** Set where the goal is faster than this, the best that the weeks could bring. */
  bestReachable?: number;
  /** Today's likely time. */
  likely?: number;
  /** The prediction from results alone, for a goal in a run. */
  prediction?: Prediction;
}

/** What training may take off the fast end of today's range. */
const GAIN = { aWeek: 0.002, most: 0.04 };

/** A training run may not have been all-out: threshold pace can promise more, and alone it sets no pace. */
export function racePaceOf(
  athlete: Athlete,
  evidence: RaceEvidence,
  metres: number,
  weeks: number,
  goal?: number,
): RacePace | undefined {
  const prediction = predictionOf(evidence, metres);
  const speed = settingsFor(athlete, 'Run')?.threshold_speed;
  const isRaced = prediction !== undefined && isFullEffort(prediction.anchor);
  const byThreshold =
    speed && !isRaced ? raceTime({ metres: 3600 * speed, seconds: 3600 }, metres, evidence.volume.weekly_m) : undefined;
  const [time] = present([prediction, byThreshold]).sort((a, b) => a.likely - b.likely);
  if (goal) return { ...judgedGoal(goal, time?.likely, time?.fastest, weeks), prediction };
  if (!time || !(isRaced || speed)) return undefined;
  return {
    seconds: time.likely,
    from: time === byThreshold ? 'threshold pace' : isRaced ? 'recent race' : 'training run',
  };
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
