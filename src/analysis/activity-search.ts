import { present } from '../lib/lists.ts';
import { lookupTable } from '../lib/lookup-table.ts';
import { folded } from '../lib/text.ts';
import { CLIMB, DISTANCE, LOAD, PACE } from '../training/metrics/activity-metrics.ts';
import type { ActivityMetric } from '../training/metrics/metric.ts';
import type { Activity } from '../training/records/activity.ts';
import { believed } from './quality/doubts.ts';
import { isRaceWord } from './races.ts';

const MARKS = ['race', 'commute', 'indoor'] as const;

/** A `#tag`, or words that are all in the name or the description, or say what it is marked as. */
export function matchesSearch(activity: Activity, search: string): boolean {
  const { name = '', description = '', tags = [] } = activity;
  const wanted = folded(search);
  // A name can hold the word without being a race's.
  if (isRaceWord(wanted)) return Boolean(activity.race);
  if (wanted.startsWith('#') && tags.some((tag) => `#${folded(tag)}` === wanted)) return true;
  const text = folded(`${name} ${description}`);
  const isMarked = (word: string): boolean => MARKS.some((mark) => activity[mark] && [mark, `${mark}s`].includes(word));
  return wanted.split(' ').every((word) => text.includes(word) || isMarked(word));
}

export const SUPERLATIVES = lookupTable<ActivityMetric>({
  longest: DISTANCE,
  fastest: PACE,
  hardest: LOAD,
  hilliest: CLIMB,
});

/** Highest first, and last those without a value. The highest pace is, as people say it, the fastest. */
export function rankedBy(metric: ActivityMetric, activities: readonly Activity[]): Activity[] {
  const rank = (activity: Activity): number =>
    (metric === PACE ? activity.speed_mps : metric.value(activity)) ?? -Number.MAX_VALUE;
  return activities
    .map((activity) => ({ activity, rank: rank(activity) }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ activity }) => activity);
}

/** The first few of judged activities by a metric. A copy, or a figure beyond belief, comes after all the others. */
export function topBy(metric: ActivityMetric, activities: readonly Activity[], count: number): Activity[] {
  const [sound, doubted]: [Activity[], Activity[]] = [[], []];
  for (const one of rankedBy(metric, activities)) {
    if (sound.length === count) break;
    const isSound = !one.doubts || believed([one]).some((left) => metric.value(left) !== undefined);
    (isSound ? sound : doubted).push(one);
  }
  return [...sound, ...doubted].slice(0, count);
}

/** An activity, then its neighbours among those given in order of their start: one from each side in turn. */
export function outwardFrom(anchor: Activity, activities: readonly Activity[]): Activity[] {
  const others = activities.filter(({ id }) => id !== anchor.id);
  const before = others.filter(({ start }) => start < anchor.start).reverse();
  const after = others.filter(({ start }) => start >= anchor.start);
  return [anchor, ...present(others.flatMap((_, step) => [before[step], after[step]]))];
}
