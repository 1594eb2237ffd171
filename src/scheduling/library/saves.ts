// Library workouts as callers write them, and their translation into edits.
import { actionOf, type PlannedEdit } from '../../changes/change.ts';
import { asEventFields } from '../../changes/resources/library-content.ts';
import { workoutLikeness } from '../../changes/resources/workout.ts';
import type { WorkoutFields } from '../../intervals/library/write.ts';
import { UserError } from '../../lib/errors.ts';
import type { FieldChanges } from '../../lib/field-changes.ts';
import { groupBy } from '../../lib/lists.ts';
import { chooseByName } from '../../lib/names.ts';
import { givenFields } from '../../lib/objects.ts';
import type { Folder, LibraryWorkout } from '../../training/records/library.ts';
import { forEntry, type PlannedEntry, plannedChanges } from '../entries/planned.ts';
import { mapWithPauses } from '../entries/with-pauses.ts';
import { checkAmountOfText, type Mend, WorkoutChecker } from '../entries/workout-checker.ts';
import type { SchedulingScope } from '../scope.ts';
import { newFolder, type Place, placeOf, workoutEdit } from './edits.ts';
import { folderCalled, workoutAmong } from './folders.ts';

export type WorkoutEntry = PlannedEntry & Pick<WorkoutFields, 'day' | 'time' | 'target' | 'color'>;

/** An entry, with the folder that it is to be in and the workout that its id names. */
interface Placed {
  entry: WorkoutEntry;
  place: Place;
  workout?: LibraryWorkout;
}

export interface WorkoutSaves {
  edits: PlannedEdit<WorkoutFields>[];
  mends: Mend[];
}

function changesOf(
  { entry, place, workout }: Placed,
  scope: SchedulingScope,
  checker: WorkoutChecker,
): FieldChanges<WorkoutFields> {
  const { name, sport, time, target, indoor, color } = entry;
  // A folder has no days, so there a 0 is a placeholder.
  if (place.type === 'FOLDER' && entry.day)
    throw new UserError(`${JSON.stringify(place.name)} is a folder, and only a plan has days. Leave out day.`);
  const day = place.type === 'PLAN' ? entry.day : undefined;
  const fields = { folder_id: place.id, name, sport, day, time, target, indoor, color };
  const whole = { ...workout, ...givenFields(fields) };
  if (!workout && !name) throw new UserError('It needs a name.');
  if (!whole.sport) throw new UserError('It needs a sport, such as Ride, Run or Swim.');
  if (place.type === 'PLAN' && whole.day === undefined)
    throw new UserError('In a plan it needs a day; 0 is the first.');
  return { ...fields, ...plannedChanges(entry, asEventFields(whole), scope, checker) };
}

const likenessOf = ({ entry: { name, sport, day }, place }: Placed): string =>
  workoutLikeness({ name, sport, day: place.type === 'PLAN' ? day : undefined, folder_id: place.id });

/** Sending a workout again must make no copy, yet never overwrite one of the same name that a person wrote. */
async function matched(scope: SchedulingScope, placed: readonly Placed[]): Promise<Placed[]> {
  const named = new Set(placed.map(({ workout }) => workout?.id));
  const wanted = new Set(placed.filter(({ workout }) => !workout).map(likenessOf));
  const neighbours = [...new Set(placed.flatMap(({ place }) => place.workouts))];
  const alike = neighbours.filter((workout) => !named.has(workout.id) && wanted.has(workoutLikeness(workout)));
  const ids = alike.map(({ id }) => String(id));
  const written = await (await scope.journal()).editsBy(
    { resource: 'workout', athlete: scope.athlete.id },
    'item_id',
    ids,
  );
  // A restored workout has a key only if Leadout wrote it in the first place.
  const created = new Set(
    written.filter((edit) => actionOf(edit) === 'create' && (edit.key || !edit.formerId)).map(({ id }) => id),
  );
  const ours = alike.filter(({ id }) => created.has(String(id)));
  if (ours.length < alike.length)
    scope.note('A workout of the same name is there already, and stays. To edit that one, give its id.');
  const free = groupBy(ours, workoutLikeness);
  return placed.map((each) => ({ ...each, workout: each.workout ?? free.get(likenessOf(each))?.shift() }));
}

export async function workoutSaves(scope: SchedulingScope, placed: readonly Placed[]): Promise<WorkoutSaves> {
  checkAmountOfText(placed.map(({ entry }) => entry));
  const checker = new WorkoutChecker(scope);
  const edits = await mapWithPauses(await matched(scope, placed), scope.signal, (each, index) => {
    const changes = forEntry('workouts', index, () => changesOf(each, scope, checker));
    const edit = workoutEdit(scope, each.workout, changes);
    // The key stops two previews of one workout from both being committed.
    return each.workout ? { ...edit, implied: each.entry.id === undefined } : { ...edit, key: likenessOf(each) };
  });
  return { edits, mends: checker.finish() };
}

/** The folder with this id or whole name, or else a new one: "Run" does not mean "Run plan 2026". */
export function destination(
  scope: SchedulingScope,
  name: string,
  folders: readonly Folder[],
  entries: readonly WorkoutEntry[],
): { edit?: PlannedEdit; place: Place } {
  if (/^\d+$/.test(name) || folderCalled(name, folders))
    return { place: placeOf(chooseByName(name, folders, 'folder')) };
  return newFolder(scope, { name, type: entries.some(({ day }) => day !== undefined) ? 'PLAN' : 'FOLDER' });
}

/** An entry goes to `target`, or else stays where its workout is. */
export function placeEntry(entry: WorkoutEntry, folders: readonly Folder[], target: Place | undefined): Placed {
  const workout = entry.id === undefined ? undefined : workoutAmong(folders, entry.id);
  const home = folders.find(({ id }) => String(id) === workout?.folder_id);
  const place = target ?? (home && placeOf(home));
  if (!place) throw new UserError(`Workout ${entry.id} is in no folder that can be read. Give folder.`);
  return { entry, place, workout };
}
