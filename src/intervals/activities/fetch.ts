import type { DateRange } from '../../lib/dates.ts';
import type { Activity, ActivityDetail } from '../../training/records/activity.ts';
import type { Api } from '../client.ts';
import { recordOf, recordsOf } from '../wire/read.ts';
import { readActivity, readActivityDetail } from './read.ts';

/** A bare date as the upper bound may not cover that day. */
export const daysQuery = ({ from, to }: DateRange): { oldest: string; newest: string } => ({
  oldest: from,
  newest: `${to}T23:59:59`,
});

/** With a limit, the newest ones. */
export function fetchActivities(api: Api, id: string, range: DateRange, limit?: number): Promise<Activity[]> {
  const query = { ...daysQuery(range), limit };
  return recordsOf(api.GET('/athlete/{id}/activities', { params: { path: { id }, query } }), readActivity);
}

/** What tells a race, its result and whether that can be believed. */
const RESULT_FIELDS = (
  'id start_date_local source type name race trainer distance icu_distance moving_time elapsed_time pace average_speed ' +
  'ignore_pace threshold_pace average_heartrate max_heartrate icu_ignore_hr lthr athlete_max_hr icu_rpe ' +
  'perceived_exertion icu_intensity icu_training_load hr_load power_load'
).split(' ');

/** Activities with those fields alone, so that years of them fit in one reply. */
export function fetchResults(api: Api, id: string, range: DateRange): Promise<Activity[]> {
  const query = { ...daysQuery(range), fields: RESULT_FIELDS };
  return recordsOf(api.GET('/athlete/{id}/activities', { params: { path: { id }, query } }), readActivity);
}

/** The route names no athlete: whose activity it is shows in `athlete_id`. */
export function fetchActivity(api: Api, id: string): Promise<ActivityDetail> {
  const params = { path: { id }, query: { intervals: true } };
  return recordOf(api.GET('/activity/{id}', { params }), readActivityDetail);
}

/** Several activities with their intervals, in one request. Unknown ones are left out, and the order is the service's. */
export function fetchActivityDetails(api: Api, athleteId: string, ids: string[]): Promise<ActivityDetail[]> {
  const params = { path: { athleteId, ids }, query: { intervals: true } };
  return recordsOf(api.GET('/athlete/{athleteId}/activities/{ids}', { params }), readActivityDetail);
}
