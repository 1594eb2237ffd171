import { isOfSpeed, withoutSpeedOf } from '../../../analysis/quality/pace.ts';
import { doubtedPaces } from '../../../history/paces.ts';
import type { DateRange } from '../../../lib/dates.ts';
import type { Activity } from '../../../training/records/activity.ts';
import type { Context } from '../context.ts';

/** Where a metric is a speed, the ids of those among a range's `activities` that it leaves out, with a note. */
export async function leftOutOfPace(
  { history, note }: Context,
  metrics: readonly { unit: unknown }[],
  range: DateRange,
  activities: readonly Activity[],
): Promise<Set<string>> {
  if (!metrics.some(isOfSpeed) || activities.length === 0) return new Set();
  const doubted = await doubtedPaces(history, range);
  const ids = activities.map(({ id }) => id).filter((id) => doubted.has(id));
  if (ids.length > 0) note(`Left out as implausibly fast, for pace and speed only: ${ids.slice(-5)}.`);
  return new Set(ids);
}

/** A range's `activities` with no distance or speed for those too fast to believe, such as a ride logged as a run. */
export async function withBelievedDistances(
  { history, note }: Context,
  range: DateRange,
  activities: readonly Activity[],
): Promise<Activity[]> {
  const doubted = await doubtedPaces(history, range);
  const ids = activities.map(({ id }) => id).filter((id) => doubted.has(id));
  if (ids.length > 0) note(`Implausibly fast, so their distances count for no record or estimate: ${ids.slice(-5)}.`);
  return withoutSpeedOf(doubted, activities).map((one) =>
    doubted.has(one.id) ? { ...one, distance_m: undefined } : one,
  );
}
