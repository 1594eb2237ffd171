// The past as every planner and guard rail reads it.

import { believed, judged } from '../analysis/quality/doubts.ts';
import { holdsMoreThanRace, wasRace } from '../analysis/races.ts';
import { TIME } from '../training/metrics/activity-metrics.ts';
import type { Activity } from '../training/records/activity.ts';

const LONG_RACE_S = 4500;

/** A shorter race stands in for an ordinary session. */
export const isLongRace = ({ race, moving_s = 0 }: Activity, isRaceDay = false): boolean =>
  (race || isRaceDay) && moving_s > LONG_RACE_S;

/** Each session once, without a distance beyond belief or a time that is ignored, and with races known by name too. */
export function trainingDone(activities: readonly Activity[]): Activity[] {
  return believed(judged(activities)).map((one, _, all) => {
    const race = wasRace(one, all) && !holdsMoreThanRace(one);
    return race || one.ignore_time ? { ...one, race, moving_s: TIME.value(one) } : one;
  });
}
