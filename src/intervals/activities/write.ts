import type { DateRange } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { inBatches } from '../../lib/lists.ts';
import type { ActivityDetail } from '../../training/records/activity.ts';
import { inBulkOrSingly } from '../bulk.ts';
import type { Api } from '../client.ts';
import { ifOffered, unlessMissing } from '../errors.ts';
import { carrier, type Draft } from '../wire/carried.ts';
import { asId, asObject, asObjects, bodyOf, customValues, recordsOf, type Schemas } from '../wire/read.ts';
import { type FieldWriter, type FieldWriters, flag, list, number, text, wireBody } from '../wire/write.ts';
import { daysQuery } from './fetch.ts';
import { readActivityDetail } from './read.ts';

/** What can be written of an activity. Custom fields stand beside these under their codes, which start with a capital. */
export interface ActivityFields {
  /** Local wall-clock time. */
  start?: string;
  sport?: string;
  name?: string;
  description?: string;
  rpe?: number;
  feel?: number;
  gear_id?: string;
  tags?: string[];
  indoor?: boolean;
  commute?: boolean;
  race?: boolean;
  ignore_power?: boolean;
  ignore_hr?: boolean;
  ignore_pace?: boolean;
  ignore_time?: boolean;
  carbs_ingested_g?: number;
  load?: number;
  paired_event_id?: string;
  external_id?: string;
  moving_s?: number;
  elapsed_s?: number;
  distance_m?: number;
  climb_m?: number;
  avg_hr?: number;
  max_hr?: number;
  avg_w?: number;
  kcal_burned?: number;
  lifted_kg?: number;
  /** No tool sets these. A change to one counts as an edit, which keeps an undo from deleting the activity. */
  coach_tick?: number;
  stored_cadence?: number;
  descent_m?: number;
}

/** Typed in for a manual activity, and worked out by the service for a recorded one. */
const MEASURES = {
  moving_s: number('moving_time'),
  elapsed_s: number('elapsed_time'),
  distance_m: number('distance'),
  climb_m: number('total_elevation_gain'),
  avg_hr: number('average_heartrate'),
  max_hr: number('max_heartrate'),
  avg_w: number('icu_average_watts'),
  kcal_burned: number('calories'),
  lifted_kg: number('kg_lifted'),
  stored_cadence: number('average_cadence'),
  descent_m: number('total_elevation_loss'),
} satisfies FieldWriters<ActivityFields, 'Activity'>;

const WRITERS = {
  start: { name: 'start_date_local' },
  sport: { name: 'type' },
  name: text('name'),
  description: text('description'),
  rpe: number('icu_rpe'),
  feel: number('feel'),
  gear_id: { name: 'gear', toWire: (id) => ({ id }) },
  tags: list('tags'),
  indoor: flag('trainer'),
  commute: flag('commute'),
  race: flag('race'),
  ignore_power: flag('icu_ignore_power'),
  ignore_hr: flag('icu_ignore_hr'),
  ignore_pace: flag('ignore_pace'),
  ignore_time: flag('icu_ignore_time'),
  carbs_ingested_g: number('carbs_ingested'),
  load: number('icu_training_load'),
  paired_event_id: { ...number('paired_event_id'), toWire: Number },
  external_id: text('external_id'),
  coach_tick: number('coach_tick'),
  ...MEASURES,
} satisfies FieldWriters<ActivityFields, 'Activity'>;

export const carriedOfActivity = carrier(WRITERS, [
  ...['icu_athlete_id', 'source', 'oauth_client_name', 'strava_id', 'group', 'start_date', 'icu_sync_date', 'analyzed'],
  ...['icu_chat_id', 'icu_intervals_edited', 'icu_groups', 'stream_types', 'icu_sync_error', 'analysis_issues'],
  // These follow from its other fields, or from the days around it.
  ...['compliance', 'session_rpe', 'icu_intensity', 'pace', 'icu_ctl', 'icu_atl', 'icu_achievements'],
  ...['icu_rolling_cp', 'icu_rolling_w_prime', 'icu_rolling_p_max', 'icu_rolling_ftp', 'icu_rolling_ftp_delta'],
]);

const IDS_PER_REQUEST = 50;

/** The service may work out a manual activity's power and distance from these, and drop what is sent for them. */
function sourcesOfMeasures(
  { avg_w, moving_s, distance_m }: ActivityFields,
  names: readonly string[],
): Schemas['Activity'] {
  const work = avg_w && moving_s ? { icu_joules: avg_w * moving_s, icu_recording_time: moving_s } : { icu_joules: -1 };
  return {
    ...((names.includes('avg_w') || (avg_w && names.includes('moving_s'))) && work),
    ...(names.includes('distance_m') && { icu_distance: distance_m ?? -1 }),
  };
}

/** The writable fields as they are stored, also those that an ignore flag hides from readers. */
export function storedFields(
  { service_fields: wire, ...activity }: ActivityDetail,
  withMeasures: boolean,
): ActivityFields {
  const stored = Object.entries(WRITERS)
    .filter(([field]) => withMeasures || !(field in MEASURES))
    .map(([field, { name, cleared = '' }]: [string, FieldWriter<keyof typeof wire>]) => [
      field,
      typeof wire[name] === typeof cleared ? (wire[name] ?? undefined) : undefined,
    ]);
  return {
    ...Object.fromEntries(stored),
    ...customValues(wire),
    start: activity.start,
    gear_id: activity.gear_id,
    paired_event_id: activity.paired_event_id?.toString(),
  };
}

export function fetchDetailsIn(api: Api, id: string, range: DateRange): Promise<ActivityDetail[]> {
  const query = daysQuery(range);
  return recordsOf(api.GET('/athlete/{id}/activities', { params: { path: { id }, query } }), readActivityDetail);
}

/** Without their intervals. Unknown ids, and Strava's, are left out. */
export async function fetchDetails(api: Api, athleteId: string, all: readonly string[]): Promise<ActivityDetail[]> {
  const found: ActivityDetail[] = [];
  for (const ids of inBatches(all, IDS_PER_REQUEST)) {
    const params = { path: { athleteId, ids } };
    found.push(...(await recordsOf(api.GET('/athlete/{athleteId}/activities/{ids}', { params }), readActivityDetail)));
  }
  return found;
}

/** Writes the fields in which two contents differ. A load of -1 has the service work it out again. */
export function updateActivity(
  api: Api,
  id: string,
  fields: { before: ActivityFields; after: ActivityFields; names: string[] },
): Promise<unknown> {
  const { before, after, names } = fields;
  const custom = Object.entries({ ...customValues(before), ...customValues(after) }).map(([code, value]) => [
    code,
    typeof value === 'string' ? text(code) : typeof value === 'boolean' ? flag(code) : number(code),
  ]);
  const body = {
    ...wireBody({ ...WRITERS, ...Object.fromEntries(custom) }, after, names),
    ...sourcesOfMeasures(after, names),
  };
  return bodyOf(api.PUT('/activity/{id}', { params: { path: { id } }, body }));
}

/** Each needs an `external_id`: the service matches on it, so sending the same ones again makes no copies. */
export async function upsertManual(
  api: Api,
  id: string,
  drafts: Draft<ActivityFields>[],
): Promise<(string | undefined)[]> {
  const body = drafts.map(({ after: fields, carried }) => ({
    ...wireBody(WRITERS, fields),
    ...sourcesOfMeasures(fields, Object.keys(fields)),
    ...customValues(fields),
    ...carried,
  }));
  const params = { path: { id } };
  const saved = await inBulkOrSingly(body, readActivityDetail, {
    all: api.POST('/athlete/{id}/activities/manual/bulk', { params, body }),
    one: (activity) => api.POST('/athlete/{id}/activities/manual', { params, body: activity }),
  });
  return drafts.map(({ after }) => saved.find(({ external_id }) => external_id === after.external_id)?.id);
}

/** Returns the ids of the activities that the file makes. */
export async function uploadFile(
  api: Api,
  id: string,
  file: File,
  fields: ActivityFields,
): Promise<(string | undefined)[]> {
  const { name, description, external_id, paired_event_id } = fields;
  const query = {
    name,
    description,
    external_id,
    paired_event_id: paired_event_id ? Number(paired_event_id) : undefined,
  };
  const form = new FormData();
  form.set('file', file);
  const reply = api.POST('/athlete/{id}/activities', {
    params: { path: { id }, query },
    body: { file: file.name },
    bodySerializer: () => form,
  });
  const body = asObject(await bodyOf(reply));
  // The reply to a duplicate may name the earlier activity, which must never pass for one that we made.
  if ((await reply).response.status !== 201) {
    throw new UserError('Intervals.icu added nothing: it has this file already, or had it and it was deleted.');
  }
  const made = asObjects(body?.activities).map((activity) => asId(activity.id));
  return made.length > 0 ? made : [asId(body?.id)];
}

/** An activity that is gone already counts as deleted, so that a retry succeeds. */
export function deleteActivity(api: Api, id: string): Promise<unknown> {
  return unlessMissing(bodyOf(api.DELETE('/activity/{id}', { params: { path: { id } } })));
}

/** A deleted recording leaves a marker that keeps its file from being imported again. */
export function deleteTombstone(api: Api, id: string): Promise<unknown> {
  return ifOffered(bodyOf(api.DELETE('/activity/{id}/tombstone', { params: { path: { id } } })));
}
