import type { EventFields } from '../../intervals/events/write.ts';
import { fetchFolders } from '../../intervals/library/fetch.ts';
import {
  carriedOfWorkout,
  createWorkouts,
  deleteWorkout,
  updateWorkout,
  type WorkoutFields,
} from '../../intervals/library/write.ts';
import type { Wires } from '../../intervals/wire/carried.ts';
import { asObjects } from '../../intervals/wire/read.ts';
import type { LibraryWorkout } from '../../training/records/library.ts';
import { stepsOf } from '../../workout/planned.ts';
import type { Item, Resource, Scope } from '../resource.ts';
import { isSame } from '../sameness.ts';
import { implausible } from './conflicts.ts';
import { asEventFields, expireLibrary, workoutContent } from './library-content.ts';
import {
  entryDoubts,
  keptForAttachments,
  lostAttachments,
  plannedVerification,
  reportedTotals,
  shownPlanned,
} from './planned.ts';

/** What tells the workouts of a library apart, short of their ids. */
export const workoutLikeness = ({ folder_id, day, sport, name }: WorkoutFields): string =>
  JSON.stringify([folder_id, day, sport, name]);

const hasSameContent = (a: EventFields, b: EventFields): boolean =>
  isSame(a.description, b.description) || (stepsOf(a).length > 0 && isSame(stepsOf(a), stepsOf(b)));

async function read({ account, athlete }: Scope): Promise<Item<WorkoutFields, LibraryWorkout>[]> {
  const folders: Wires = new Map();
  const workouts = (await fetchFolders(account.api, athlete.id, folders)).flatMap((folder) => folder.workouts);
  const wires = new Map(
    [...folders.values()].flatMap(({ children }) => asObjects(children)).map((wire) => [wire.id, wire]),
  );
  return workouts.map((workout) => ({
    id: String(workout.id),
    content: workoutContent(workout),
    source: workout,
    carried: carriedOfWorkout(wires.get(workout.id)),
  }));
}

/** A workout in a folder or plan of the library. */
export const workoutResource: Resource<WorkoutFields, LibraryWorkout> = {
  name: 'workout',
  access: {
    read,
    refresh: expireLibrary,
    create: ({ account, athlete }, edits) => createWorkouts(account.api, athlete.id, edits),
    update: ({ account, athlete }, { id, after }, { names }) =>
      updateWorkout(account.api, athlete.id, Number(id), after, names),
    remove: ({ account, athlete }, { id }) => deleteWorkout(account.api, athlete.id, Number(id)),
    batchSize: 50,
    references: { folder_id: 'folder' },
  },
  showing: {
    label: ({ sport, name }) => ({ sport, name }),
    show: (content, { athlete }) => shownPlanned(content, athlete),
    report: ({ source }) => reportedTotals(source),
  },
  verification: {
    ...plannedVerification<WorkoutFields>(asEventFields),
    madeBy: ({ content }, { after }) => workoutLikeness(content) === workoutLikeness(after),
    mayBeEdited: ({ content }, { after }) =>
      content.folder_id === after.folder_id && hasSameContent(asEventFields(content), asEventFields(after)),
    hasNamesakes: true,
  },
  safety: {
    deletion: ({ source }) => keptForAttachments(source),
    conflicts: implausible<WorkoutFields>((after, scope, { before }) =>
      entryDoubts(asEventFields(after), scope, before && asEventFields(before)),
    ),
    loss: lostAttachments,
  },
};
