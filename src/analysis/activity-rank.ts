// Which of several activities "longest" or "fastest" picks, and what speaks against that pick.

import { metresIn } from '../training/distance.ts';
import { DISTANCE, PACE, TIME } from '../training/metrics/activity-metrics.ts';
import type { ActivityMetric } from '../training/metrics/metric.ts';
import type { Activity } from '../training/records/activity.ts';
import { matchesSport, sportFamily } from '../training/sports.ts';
import type { Reference } from './activity-reference.ts';
import { type Order, topBy } from './activity-search.ts';
import { believedOf } from './quality/doubts.ts';
import { isRaceWord } from './races.ts';

interface Ranking {
  by: ActivityMetric;
  /** The newest of equals, as in a sorted list. There is none where all lack the figure. */
  first?: Activity;
  /** How many have its figure, itself included. */
  level: number;
  /** Those without a figure to believe. */
  unranked: Activity[];
  /** One of those that beats the first by time, where distance was to decide. */
  rival?: Activity;
}

/** Ranks judged activities, given in order of their start. `named` is the measure, if one was asked for. */
export function rankingOf(
  activities: readonly Activity[],
  { metric, isRising }: Order,
  named?: ActivityMetric,
): Ranking {
  // Sessions without a distance, such as those in a gym, are long by their time.
  const by = named ?? (metric === DISTANCE && !activities.some(DISTANCE.value) ? TIME : metric);
  const isMeasured = (one: Activity): boolean => by.value(believedOf(one)) !== undefined;
  const [measured, unranked] = [activities.filter(isMeasured).reverse(), activities.filter((one) => !isMeasured(one))];
  const [first] = topBy({ metric: by, isRising }, measured, 1);
  if (!first) return { by, level: 0, unranked };
  const level = measured.filter((one) => by.value(one) === by.value(first)).length;
  const [timed] = by === DISTANCE && !named ? topBy({ metric: TIME, isRising }, [first, ...unranked], 1) : [];
  return { by, first, level, unranked, rival: timed === first ? undefined : timed };
}

/** Whether "fastest 5k" may as well mean a stretch of a longer activity, which no summary shows. */
export function mayMeanStretch({ words }: Reference, order: Order, first: Activity, all: readonly Activity[]): boolean {
  if (order.metric !== PACE || order.isRising || words.some((word) => isRaceWord(word) && !metresIn(word)))
    return false;
  const metres = words.map((word) => metresIn(word)).find(Boolean);
  const family = sportFamily(first.sport ?? '');
  return Boolean(metres && all.some((one) => matchesSport(one.sport, family) && (one.distance_m ?? 0) > 1.1 * metres));
}
