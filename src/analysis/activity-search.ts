import { highest, present } from '../lib/lists.ts';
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

/** Which end of a metric comes first. The highest pace is, as people say it, the fastest. */
export interface Order {
  metric: ActivityMetric;
  isRising?: boolean;
}

export const SUPERLATIVES = lookupTable<Order>({
  longest: { metric: DISTANCE },
  shortest: { metric: DISTANCE, isRising: true },
  fastest: { metric: PACE },
  slowest: { metric: PACE, isRising: true },
  hardest: { metric: LOAD },
  easiest: { metric: LOAD, isRising: true },
  hilliest: { metric: CLIMB },
  flattest: { metric: CLIMB, isRising: true },
});

/** Reads a sort: a superlative, or a metric with a direction. There is no `metric` for an order by date. */
export function orderOf(sort: string, metricNamed: (name: string) => ActivityMetric): Partial<Order> {
  const [, lowest, name = '', direction] =
    /^(lowest )?(.+?)(?:[ _:]+(asc|desc)(?:ending)?| first)?$/.exec(sort.toLowerCase()) ?? [];
  if (['date', 'newest', 'oldest'].includes(name)) return { isRising: name === 'oldest' || direction === 'asc' };
  const { metric, isRising = Boolean(lowest) } = SUPERLATIVES[name] ?? { metric: metricNamed(name) };
  // A pace's minutes rise as it gets slower.
  return { metric, isRising: direction ? (direction === 'asc') !== (metric === PACE) : isRising };
}

/** The first few of judged activities. Those without a value come later, and last a copy, or a figure beyond belief. */
export function topBy({ metric, isRising }: Order, activities: readonly Activity[], count: number): Activity[] {
  function rank(one: Activity): number {
    const value = metric === PACE ? one.speed_mps : metric.value(one);
    if (value === undefined) return -Number.MAX_VALUE;
    return isRising ? -value : value;
  }
  const isSound = (one: Activity): boolean =>
    !one.doubts || believed([one]).some((left) => metric.value(left) !== undefined);
  const sound = highest(activities, count, rank, isSound);
  const room = count - sound.length;
  return room > 0 ? [...sound, ...highest(activities, room, rank, (one) => !isSound(one))] : sound;
}

/** An activity, then its neighbours among those given in order of their start: one from each side in turn. */
export function outwardFrom(anchor: Activity, activities: readonly Activity[]): Activity[] {
  const others = activities.filter(({ id }) => id !== anchor.id);
  const before = others.filter(({ start }) => start < anchor.start).reverse();
  const after = others.filter(({ start }) => start >= anchor.start);
  return [anchor, ...present(others.flatMap((_, step) => [before[step], after[step]]))];
}
