// Which earlier sessions were like one, by their reps or by their totals.

import { isWithinFactor, percentChange } from '../lib/numbers.ts';
import type { Activity } from '../training/records/activity.ts';
import type { Basis } from '../training/records/athlete.ts';
import { matchesSport, sportFamily } from '../training/sports.ts';
import { medianSeconds, outputOf, pooled } from './recording/figures.ts';
import type { Rep, Structure } from './recording/reps/structure.ts';

const SIMILAR = { length: 1.25, intensity: 0.08, volume: 2 };

function isEarlierOfSport(candidate: Activity, activity: Activity): boolean {
  return candidate.start < activity.start && matchesSport(candidate.sport, sportFamily(activity.sport ?? ''));
}

export function areSimilar(a: Structure, b: Structure): boolean {
  const [first, second] = [a.work.intensity_factor, b.work.intensity_factor];
  return (
    isWithinFactor([medianSeconds(a.reps), medianSeconds(b.reps)], SIMILAR.length) &&
    isWithinFactor([a.work.moving_s, b.work.moving_s], SIMILAR.volume) &&
    (first === undefined || second === undefined || Math.abs(first - second) <= SIMILAR.intensity)
  );
}

/** What can be told without a candidate's intervals. */
export const mayHaveSimilarReps = (candidate: Activity, activity: Activity): boolean =>
  isEarlierOfSport(candidate, activity) && isWithinFactor([candidate.moving_s, activity.moving_s], SIMILAR.volume);

/** For an activity without reps. */
export function hasSimilarTotals(candidate: Activity, activity: Activity): boolean {
  return (
    isEarlierOfSport(candidate, activity) &&
    candidate.indoor === activity.indoor &&
    isWithinFactor([candidate.moving_s, activity.moving_s], SIMILAR.length) &&
    Math.abs((candidate.intensity_factor ?? 0) - (activity.intensity_factor ?? 0)) <= SIMILAR.intensity
  );
}

/** A search for reps, in seconds and whole percents of threshold. */
interface RepQuery {
  min_s: number;
  max_s: number;
  min_pct: number;
  max_pct: number;
  min_reps: number;
}

/** The reps that a search asks for; none when there are too few. */
export function repsMatching({ reps }: Structure, query: RepQuery): Rep[] | undefined {
  const matching = reps.filter(({ moving_s = -1, intensity_factor = -1 }) => {
    const percent = Math.round(100 * intensity_factor);
    return moving_s >= query.min_s && moving_s <= query.max_s && percent >= query.min_pct && percent <= query.max_pct;
  });
  return matching.length >= query.min_reps ? matching : undefined;
}

/** In per cent, against the earlier sessions' reps taken together. */
export function changeInReps(earlier: readonly Structure[], { work }: Structure, basis: Basis): number | undefined {
  return percentChange(outputOf(pooled(earlier.map((each) => each.work)), basis), outputOf(work, basis));
}
