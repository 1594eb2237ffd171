import { keysOf } from '../../lib/objects.ts';
import type { Folder, LibraryWorkout } from '../../training/records/library.ts';
import { inBulkOrSingly } from '../bulk.ts';
import type { Api } from '../client.ts';
import { unlessMissing } from '../errors.ts';
import { movedFields, replacedByText, withHeldFields } from '../events/text-change.ts';
import { PLANNED_WRITERS } from '../events/write.ts';
import { carrier, type Draft } from '../wire/carried.ts';
import { asObject, bodyOf, recordOf } from '../wire/read.ts';
import { type FieldWriters, flag, list, number, text, wireBody } from '../wire/write.ts';
import { readFolder, readLibraryWorkout } from './fetch.ts';

const FOLDER_WRITERS = {
  type: { name: 'type' },
  name: text('name'),
  description: text('description'),
  blurb: text('blurb'),
  visibility: { name: 'visibility', cleared: 'PRIVATE' },
  sports: list('activity_types'),
  start_date: { name: 'start_date_local', toWire: (date) => `${date}T00:00:00` },
  rollout_weeks: number('rollout_weeks'),
  auto_rollout_day: number('auto_rollout_day'),
  read_only_workouts: flag('read_only_workouts'),
  starting_fitness: number('starting_ctl'),
  starting_fatigue: number('starting_atl'),
} satisfies FieldWriters<Folder, 'Folder'>;

const WORKOUT_WRITERS = {
  folder_id: { name: 'folder_id', toWire: Number },
  day: { name: 'day', cleared: 0 },
  days: number('days'),
  time: text('time'),
  ...PLANNED_WRITERS,
  for_week: flag('for_week'),
} satisfies FieldWriters<LibraryWorkout, 'WorkoutEx'>;

/** A folder's share token opens it to anyone, so it stays out of the journal. */
export const carriedOfFolder = carrier(FOLDER_WRITERS, [
  'shareToken',
  'sharedWithCount',
  'owner',
  'canEdit',
  'children',
  'num_workouts',
  'duration_weeks',
]);
export const carriedOfWorkout = carrier(WORKOUT_WRITERS, ['icu_intensity']);

export const FOLDER_FIELDS = keysOf(FOLDER_WRITERS);
export const WORKOUT_FIELDS = keysOf(WORKOUT_WRITERS);

export type FolderFields = Partial<Pick<Folder, (typeof FOLDER_FIELDS)[number]>>;
export type WorkoutFields = Pick<LibraryWorkout, (typeof WORKOUT_FIELDS)[number]>;

export async function createFolder(api: Api, id: string, { after, carried }: Draft<FolderFields>): Promise<number> {
  const body = { visibility: 'PRIVATE' as const, ...wireBody(FOLDER_WRITERS, after), ...carried };
  return (await recordOf(api.POST('/athlete/{id}/folders', { params: { path: { id } }, body }), readFolder)).id;
}

/** Writes only the named fields. */
export function updateFolder(
  api: Api,
  id: string,
  folderId: number,
  fields: FolderFields,
  names: string[],
): Promise<unknown> {
  const body = wireBody(FOLDER_WRITERS, fields, names);
  return bodyOf(api.PUT('/athlete/{id}/folders/{folderId}', { params: { path: { id, folderId } }, body }));
}

/** Takes its workouts with it. One that is gone already counts as deleted, so that a retry succeeds. */
export function deleteFolder(api: Api, id: string, folderId: number): Promise<unknown> {
  return unlessMissing(bodyOf(api.DELETE('/athlete/{id}/folders/{folderId}', { params: { path: { id, folderId } } })));
}

/** The new ids in order, or none if the reply does not hold one for each. */
export async function createWorkouts(api: Api, id: string, drafts: Draft<WorkoutFields>[]): Promise<string[]> {
  const workouts = drafts.map(({ after }) => after);
  const body = drafts.map(({ after, carried }) => ({ ...wireBody(WORKOUT_WRITERS, after), ...carried }));
  const params = { path: { id } };
  const saved = await inBulkOrSingly(body, readLibraryWorkout, {
    all: api.POST('/athlete/{id}/workouts/bulk', { params, body }),
    one: (workout) => api.POST('/athlete/{id}/workouts', { params, body: workout }),
  });
  if (saved.length !== workouts.length) return [];
  for (const [index, workout] of workouts.entries()) {
    const [stored, replaced] = [saved[index], replacedByText(workout, saved[index])];
    if (stored && replaced.length > 0) await updateWorkout(api, id, stored.id, workout, replaced);
  }
  return saved.map((workout) => String(workout.id));
}

/** Writes the named fields of a workout's content, and leaves the others as they are. */
export async function updateWorkout(
  api: Api,
  id: string,
  workoutId: number,
  content: WorkoutFields,
  names: string[],
): Promise<void> {
  async function put(fields: string[]): Promise<LibraryWorkout | undefined> {
    const body = wireBody(WORKOUT_WRITERS, content, fields);
    const reply = api.PUT('/athlete/{id}/workouts/{workoutId}', { params: { path: { id, workoutId } }, body });
    return readLibraryWorkout(asObject(await bodyOf(reply)) ?? {});
  }
  const moved = movedFields(content, names, await put(withHeldFields(content, names)));
  if (moved.length > 0) await put(moved);
}

export function deleteWorkout(api: Api, id: string, workoutId: number): Promise<unknown> {
  const params = { path: { id, workoutId } };
  return unlessMissing(bodyOf(api.DELETE('/athlete/{id}/workouts/{workoutId}', { params })));
}
