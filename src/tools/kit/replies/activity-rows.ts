import { anyWith, countedFor, withoutDuplicates, withoutImplausible } from '../../../analysis/quality/doubts.ts';
import { withoutDistance } from '../../../analysis/trends/volume.ts';
import { round } from '../../../lib/numbers.ts';
import { excerpt } from '../../../lib/text.ts';
import { CLIMB, DISTANCE, LOAD, PACE, TIME } from '../../../training/metrics/activity-metrics.ts';
import { type ActivityMetric, rollUp, sportsWith, viewOf } from '../../../training/metrics/metric.ts';
import { findMetric, metricsOf } from '../../../training/metrics/registry.ts';
import { ratingText } from '../../../training/ratings.ts';
import type { Activity } from '../../../training/records/activity.ts';
import type { Athlete } from '../../../training/records/athlete.ts';
import { paceOrSpeed, sportDistance } from '../../../training/shown.ts';
import { clockTime, hours, minutes } from '../../../training/units.ts';
import type { Reply } from '../tool.ts';

export function activityMetric(name: string, athlete: Athlete): ActivityMetric {
  const metrics = metricsOf(athlete).filter((metric) => metric.source === 'activity');
  return findMetric(name, metrics);
}

export const activityMetrics = (names: readonly string[], athlete: Athlete): ActivityMetric[] =>
  names.map((name) => activityMetric(name, athlete));

/** An activity as a row of a list. */
export function activityRow(activity: Activity, athlete: Athlete): Reply {
  return {
    id: activity.id,
    date: activity.date,
    sport: activity.sport,
    name: activity.restricted ? `(restricted: ${activity.source ?? 'unknown source'})` : excerpt(activity.name, 80),
    moving_min: minutes(activity.moving_s),
    ...sportDistance(activity.distance_m, activity.sport, athlete),
    load: round(activity.load),
    ...activity.doubts,
  };
}

/** Pace as people read it. Several sports together have none. */
function paceEntry(activities: readonly Activity[], athlete: Athlete): Reply {
  const pace = rollUp(PACE, activities);
  return pace ? paceOrSpeed(1000 / pace, sportsWith(PACE, activities)[0], athlete) : {};
}

export function metricEntries(
  metrics: readonly ActivityMetric[],
  activities: readonly Activity[],
  athlete: Athlete,
): Reply {
  return Object.fromEntries(
    metrics.flatMap((metric) => {
      if (metric === PACE) return Object.entries(paceEntry(activities, athlete));
      const { key, show } = viewOf(metric, athlete.units);
      const value = show(rollUp(metric, activities), metric.rollUp === 'mean' && activities.length > 1 ? 1 : 0);
      // A tenth of an hour is six minutes of a race's time.
      const seconds = activities.length === 1 && metric.id === 'elapsed' ? rollUp(metric, activities) : undefined;
      if (seconds)
        return [
          [key, show(seconds, 1)],
          ['elapsed', clockTime(seconds)],
        ];
      return [[key, metric.words ? ratingText(metric.words, value) : value]];
    }),
  );
}

/** Count, time, distance, climb and load. The count takes in restricted activities, which add to nothing else. */
export function totalsOf(activities: readonly Activity[], athlete: Athlete): Reply {
  if (activities.length === 0) {
    // No training is a true zero, unlike training that was not measured.
    const zeros = [TIME, DISTANCE, CLIMB, LOAD].map((metric) => [viewOf(metric, athlete.units).key, 0]);
    return { count: 0, ...Object.fromEntries(zeros) };
  }
  const time = rollUp(TIME, activities);
  return {
    count: activities.length,
    time_h: time !== undefined && time < 36_000 ? round(time / 3600, 2) : hours(time),
    ...metricEntries([DISTANCE, CLIMB, LOAD], activities, athlete),
    restricted: activities.filter(({ restricted }) => restricted).length || undefined,
  };
}

/** Over judged activities. */
export const groupEntries = (
  metrics: readonly ActivityMetric[],
  activities: readonly Activity[],
  athlete: Athlete,
): Reply =>
  Object.assign({}, ...metrics.map((metric) => metricEntries([metric], countedFor(metric, activities), athlete)));

/** To stand beside the totals of judged activities: what they miss, and what they are without those in doubt. */
export const besideTotals = (activities: readonly Activity[], athlete: Athlete): Reply => ({
  count_without_distance: withoutDistance(activities).length || undefined,
  without_duplicates: anyWith('duplicate_of', activities)
    ? totalsOf(withoutDuplicates(activities), athlete)
    : undefined,
  without_implausible: anyWith('implausible_pace', activities)
    ? metricEntries([DISTANCE], withoutImplausible(activities), athlete)
    : undefined,
});
