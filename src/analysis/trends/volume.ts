import type { IsoDate } from '../../lib/dates.ts';
import { addDays, startOfWeek } from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import { mean, percentChange } from '../../lib/numbers.ts';
import { CLIMB, DISTANCE, LOAD, TIME } from '../../training/metrics/activity-metrics.ts';
import type { MetricOf } from '../../training/metrics/metric.ts';
import { changePercent, rollUp } from '../../training/metrics/metric.ts';
import type { Activity } from '../../training/records/activity.ts';
import type { SportFilter } from '../../training/sports.ts';
import { matchesSport, sportOf } from '../../training/sports.ts';

/** Weeks are compared with the mean of this many before them. */
export const BUILD_WEEKS = 4;
/** A total that misses more than this share of the training is too loose a floor to compare. */
export const MOST_UNKNOWN = 0.1;
export const LOOSE_FLOOR = 'A total that misses over a tenth of the training is a floor, and has no change_pct.';

export const readableOf = (activities: readonly Activity[], sport: SportFilter): Activity[] =>
  activities.filter((activity) => !activity.restricted && matchesSport(activity.sport, sport));

/** A sport's activities, and the restricted ones, which may be of any sport. */
export const possiblyOf = (activities: readonly Activity[], sport: SportFilter): Activity[] =>
  activities.filter((activity) => activity.restricted || matchesSport(activity.sport, sport));

const moves = ({ sport }: Activity): boolean => sportOf(sport).fastest_mps !== undefined;

/** The activities that went somewhere and lack a distance, so that a total of distance misses them. */
export const withoutDistance = (activities: readonly Activity[]): Activity[] =>
  activities.filter((activity) => !activity.distance_m && !activity.restricted && moves(activity));

/** The share of some training that a total misses: restricted activities by count, and unmeasured ones by time. */
export function unknownShare(metric: MetricOf<Activity>, activities: readonly Activity[]): number {
  if (activities.length === 0) return 0;
  const restricted = activities.filter((activity) => activity.restricted).length / activities.length;
  const expected = metric === DISTANCE || metric === LOAD ? activities.filter(moves) : [];
  const unmeasured = expected.filter((activity) => !metric.value(activity));
  return restricted + (rollUp(TIME, unmeasured) ?? 0) / (rollUp(TIME, expected) || 1);
}

/** A total that can stand beside another. No training is a true zero. */
function comparableTotal(metric: MetricOf<Activity>, activities: readonly Activity[]): number | undefined {
  if (activities.length === 0) return 0;
  return unknownShare(metric, activities) > MOST_UNKNOWN ? undefined : rollUp(metric, activities);
}

/** How a week's distance stands against the weeks before it, in per cent. Days before `first` are unknown. */
export function buildRates(activities: readonly Activity[], first = ''): (monday: IsoDate) => number | undefined {
  const weeks = groupBy(activities, ({ date }) => startOfWeek(date));
  const distanceIn = (monday: IsoDate): number | undefined =>
    monday < first ? undefined : comparableTotal(DISTANCE, weeks.get(monday) ?? []);
  return (monday) => {
    const mondays = Array.from({ length: BUILD_WEEKS }, (_, back) => addDays(monday, -7 * (back + 1)));
    const before = present(mondays.map(distanceIn));
    return before.length === BUILD_WEEKS ? percentChange(mean(before), distanceIn(monday)) : undefined;
  };
}

/** The change in each total from one period to another. No training at all is a fall of 100%. */
export function changeInTotals(
  before: readonly Activity[],
  after: readonly Activity[],
): Record<string, number | undefined> {
  return Object.fromEntries(
    [TIME, DISTANCE, CLIMB, LOAD].map((metric) => [
      metric.id,
      changePercent(metric, comparableTotal(metric, before), comparableTotal(metric, after)),
    ]),
  );
}
