import { addDays, type IsoDate } from '../../lib/dates.ts';
import { keysOf } from '../../lib/objects.ts';
import { type CalendarEvent, isTraining } from '../../training/records/calendar.ts';
import type { Api } from '../client.ts';
import { carrier, type Draft } from '../wire/carried.ts';
import { asObject, bodyOf, recordsOf, type Schemas } from '../wire/read.ts';
import { type FieldWriters, flag, list, number, text, wireBody } from '../wire/write.ts';
import { readEvent } from './fetch.ts';
import { movedFields, replacedByText, withHeldFields } from './text-change.ts';

/** The fields that an event and a library workout share. */
export const PLANNED_WRITERS = {
  sport: { name: 'type' },
  name: text('name'),
  description: text('description'),
  foreign_doc: { name: 'workout_doc', cleared: { steps: [] } },
  moving_s: number('moving_time'),
  distance_m: number('distance'),
  load: number('icu_training_load'),
  target: { name: 'target', cleared: 'AUTO' },
  sub_type: { name: 'sub_type', cleared: 'NONE' },
  indoor: flag('indoor'),
  tags: list('tags'),
  color: text('color'),
  carbs_per_hour: number('carbs_per_hour'),
  hide_from_athlete: flag('hide_from_athlete'),
} as const;

const WRITERS = {
  category: text('category'),
  ...PLANNED_WRITERS,
  athlete_cannot_edit: flag('athlete_cannot_edit'),
  structure_read_only: flag('structure_read_only'),
  entered: flag('entered'),
  show_as_note: flag('show_as_note'),
  not_on_fitness_chart: flag('not_on_fitness_chart'),
  show_on_ctl_line: flag('show_on_ctl_line'),
  for_week: flag('for_week'),
  availability: { name: 'training_availability', cleared: 'NORMAL', toWire: (value) => String(value).toUpperCase() },
  max_training_s: number('max_training_time'),
  can_train_sports: list('can_train_sports'),
  load_target: number('load_target'),
  time_target_s: number('time_target'),
  distance_target_m: number('distance_target'),
  fitness_days: number('ctl_days'),
  fatigue_days: number('atl_days'),
  fitness: number('icu_ctl'),
  fatigue: number('icu_atl'),
  eftp_w: number('icu_ftp'),
  external_id: text('external_id'),
  plan_athlete_id: text('plan_athlete_id'),
  plan_folder_id: number('plan_folder_id'),
  plan_workout_id: number('plan_workout_id'),
  plan_applied: { name: 'plan_applied' },
} satisfies FieldWriters<CalendarEvent, 'EventEx'>;

export const carriedOfEvent = carrier(WRITERS, [
  'start_date_local',
  'end_date_local',
  'plan_name',
  'paired_activity_id',
  'uid',
  'created_by_id',
  'push_errors',
  'icu_intensity',
  'strain_score',
]);

export const EVENT_FIELDS = ['date', 'time', 'end_date', ...keysOf(WRITERS)] as const;

/** What can be written of an event. `end_date` is absent for a single day. */
export type EventFields = Partial<Pick<CalendarEvent, (typeof EVENT_FIELDS)[number]>>;

export type DatedFields = EventFields & { date: IsoDate };

/** The start needs a time, and the end is the midnight after the last day. */
function span({ date, time = '00:00', end_date }: DatedFields): Schemas['EventEx'] {
  return {
    start_date_local: `${date}T${time}:00`,
    end_date_local: `${addDays(end_date ?? date, 1)}T00:00:00`,
  };
}

/** Each event needs an `external_id`: the service matches on it, so sending the same ones again makes no copies. */
export async function upsertEvents(
  api: Api,
  id: string,
  drafts: Draft<DatedFields>[],
): Promise<(number | undefined)[]> {
  const events = drafts.map(({ after }) => after);
  const body = drafts.map(({ after, carried }) => ({ ...wireBody(WRITERS, after), ...span(after), ...carried }));
  const params = { path: { id }, query: { upsert: true } };
  const saved = await recordsOf(api.POST('/athlete/{id}/events/bulk', { params, body }), readEvent);
  const made = events.map(({ external_id }) => saved.find((event) => event.external_id === external_id));
  for (const [index, event] of events.entries()) {
    const [stored, replaced] = [made[index], replacedByText(event, made[index])];
    if (stored && replaced.length > 0) await updateEvent(api, id, stored.id, event, replaced);
  }
  return made.map((event) => event?.id);
}

export function eventBody(content: DatedFields, names: string[]): Schemas['EventEx'] {
  const moves = names.some((name) => ['date', 'time', 'end_date'].includes(name));
  return { ...wireBody(WRITERS, content, names), ...(moves && span(content)) };
}

/** Writes the named fields of an event's content, and leaves the others as they are. */
export async function updateEvent(
  api: Api,
  id: string,
  eventId: number,
  content: DatedFields,
  names: string[],
): Promise<void> {
  async function put(fields: string[]): Promise<CalendarEvent | undefined> {
    const body = eventBody(content, fields);
    const reply = api.PUT('/athlete/{id}/events/{eventId}', { params: { path: { id, eventId } }, body });
    return readEvent(asObject(await bodyOf(reply)) ?? {});
  }
  if (!isTraining({ category: content.category ?? '' })) return void (await put(names));
  const moved = movedFields(content, names, await put(withHeldFields(content, names)));
  if (moved.length > 0) await put(moved);
}

/** Through the bulk route, which takes an event that is gone already as deleted, so that a retry succeeds. */
export function deleteEvents(api: Api, id: string, eventIds: number[]): Promise<unknown> {
  const body = eventIds.map((eventId) => ({ id: eventId }));
  return bodyOf(api.PUT('/athlete/{id}/events/bulk-delete', { params: { path: { id } }, body }));
}
