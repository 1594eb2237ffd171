import { present } from '../../lib/lists.ts';
import type { Folder, LibraryWorkout } from '../../training/records/library.ts';
import type { Api } from '../client.ts';
import { readWorkoutOptions } from '../events/fetch.ts';
import { readForeignDoc, readWorkoutDoc } from '../events/workout-doc.ts';
import { keeping, type Wires } from '../wire/carried.ts';
import {
  asAmount,
  asDate,
  asFlag,
  asId,
  asNumber,
  asObjects,
  asPositive,
  asText,
  asTexts,
  pick,
  recordOf,
  recordsOf,
  type Wire,
} from '../wire/read.ts';

export function readLibraryWorkout(wire: Wire<'Workout'>): LibraryWorkout | undefined {
  const id = asNumber(wire.id);
  if (id === undefined) return undefined;
  return {
    id,
    folder_id: asId(wire.folder_id),
    day: asAmount(wire.day),
    time: asText(wire.time)?.slice(0, 5),
    ...pick(wire, asText, {
      name: 'name',
      sport: 'type',
      description: 'description',
      color: 'color',
    }),
    ...readWorkoutOptions(wire),
    ...pick(wire, asPositive, {
      days: 'days',
      moving_s: 'moving_time',
      distance_m: 'distance',
      load: 'icu_training_load',
      carbs_per_hour: 'carbs_per_hour',
    }),
    ...pick(wire, asFlag, { indoor: 'indoor', hide_from_athlete: 'hide_from_athlete', for_week: 'for_week' }),
    tags: asTexts(wire.tags),
    workout_doc: readWorkoutDoc(wire.workout_doc),
    foreign_doc: readForeignDoc(wire),
    attachment_count: asObjects(wire.attachments).length || undefined,
  };
}

/** A folder's share token opens it to anyone, so it is never read. */
export function readFolder(wire: Wire<'Folder'>): Folder | undefined {
  const id = asNumber(wire.id);
  if (id === undefined) return undefined;
  const type = wire.type === 'PLAN' ? 'PLAN' : 'FOLDER';
  return {
    id,
    type,
    ...pick(wire, asText, { name: 'name', description: 'description', blurb: 'blurb', visibility: 'visibility' }),
    ...pick(wire, asPositive, {
      rollout_weeks: 'rollout_weeks',
      auto_rollout_day: 'auto_rollout_day',
      starting_fitness: 'starting_ctl',
      starting_fatigue: 'starting_atl',
      shared_with: 'sharedWithCount',
    }),
    ...pick(wire, asFlag, { read_only_workouts: 'read_only_workouts', editable: 'canEdit' }),
    owner_id: asId(wire.athlete_id),
    start_date: asDate(wire.start_date_local),
    sports: asTexts(wire.activity_types),
    workouts: present(asObjects(wire.children).map(readLibraryWorkout))
      .map((workout) => ({ ...workout, folder_id: String(id), day: type === 'PLAN' ? (workout.day ?? 0) : undefined }))
      .sort((a, b) => (a.day ?? 0) - (b.day ?? 0) || a.id - b.id),
  };
}

/** The whole library: no route gives a single folder. */
export function fetchFolders(api: Api, id: string, wires?: Wires): Promise<Folder[]> {
  return recordsOf(api.GET('/athlete/{id}/folders', { params: { path: { id } } }), keeping(wires, readFolder));
}

export function fetchLibraryWorkout(api: Api, id: string, workoutId: number): Promise<LibraryWorkout> {
  return recordOf(
    api.GET('/athlete/{id}/workouts/{workoutId}', { params: { path: { id, workoutId } } }),
    readLibraryWorkout,
  );
}
