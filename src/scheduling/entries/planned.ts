// Editing a workout is the same on the calendar and in the library.
import { storedSteps } from '../../changes/resources/planned.ts';
import type { EventFields } from '../../intervals/events/write.ts';
import { UserError } from '../../lib/errors.ts';
import type { FieldChanges } from '../../lib/field-changes.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import { workoutContext } from '../../workout/context.ts';
import { editDescription, inertNotes, splitDescription, withAddedNotes } from '../../workout/description.ts';
import { wholeDistance } from '../../workout/distance.ts';
import { stepsOf, type Totals, totalsOfSteps } from '../../workout/planned.ts';
import { writeWorkout } from '../../workout/write.ts';
import type { SchedulingScope } from '../scope.ts';
import { AMOUNT_FIELDS, amountsOf, besideSteps, type GivenAmounts } from './amounts.ts';
import type { WorkoutChecker } from './workout-checker.ts';

/** What an event and a library workout share, as callers write it. */
export interface PlannedEntry extends GivenAmounts {
  id?: number;
  name?: string;
  sport?: string;
  workout?: string;
  notes?: string;
  add_notes?: string;
  indoor?: boolean;
  tags?: string[];
  clear?: readonly ('workout' | 'notes' | 'minutes' | 'distance' | 'load' | 'tags' | 'time' | 'color')[];
}

type Scope = Pick<SchedulingScope, 'athlete' | 'note'>;
type Shared = Totals & Pick<EventFields, 'description' | 'indoor' | 'tags' | 'time' | 'color' | 'foreign_doc'>;

/** Says which entry of a list an error is about. */
export function forEntry<T>(list: string, index: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${list}.${index}: ${error.message}`) : error;
  }
}

/** Saving any text replaces steps that another app stored without text, so those are written out to be kept. */
function textWithSteps(event: EventFields, athlete: Athlete): string {
  const { description = '', category, sport = 'Other', foreign_doc } = event;
  if (category !== 'WORKOUT' || !foreign_doc) return description;
  const steps = storedSteps({ workout_doc: foreign_doc });
  return editDescription(description, { workout: writeWorkout(steps, workoutContext(athlete, sport)) });
}

/** The description with its notes and steps edited apart; nothing if the entry mentions neither, or its steps are refused. */
export function editedDescription(
  entry: PlannedEntry,
  event: EventFields,
  { athlete, note }: Scope,
  checker: WorkoutChecker,
): string | undefined {
  const [workout, notes] = (['workout', 'notes'] as const).map((part) =>
    entry.clear?.includes(part) ? '' : entry[part],
  );
  const added = entry.add_notes?.trim();
  if ([workout, notes, added].every((text) => text === undefined)) return undefined;
  const { category, sport = '', indoor, name = '' } = event;
  const old = textWithSteps(event, athlete);
  if (category !== 'WORKOUT') {
    if (workout) throw new UserError(`Only a WORKOUT has steps. Put the text of a ${category} in notes.`);
    const text = (notes ?? old).trim();
    return added && !text.includes(added) ? `${text}\n\n${added}`.trim() : (notes?.trim() ?? old);
  }
  if ([notes, added].some((text) => text && inertNotes(text) !== text))
    note('Dashes in notes became bullets, or the service would read those lines as steps. Steps go in `workout`.');
  // Steps that are sent back as they are stored are no new text, and are not judged.
  const isStored = workout?.trim() === splitDescription(old).workout.trim();
  const steps = workout && !isStored ? checker.compile(workout, { athlete, sport, indoor, name }) : workout;
  if (workout && steps === undefined) return undefined;
  const edited = editDescription(old, { workout: steps, notes });
  return added ? withAddedNotes(edited, added) : edited;
}

/** What an entry changes of the text, totals and tags of `event`, which has its new sport and category already. */
export function plannedChanges(
  entry: PlannedEntry,
  event: EventFields,
  scope: Scope,
  checker: WorkoutChecker,
): FieldChanges<Shared> {
  const { workout, indoor, tags, clear = [] } = entry;
  const description = editedDescription(entry, event, scope, checker);
  // The checker tells what is wrong with the steps, and the old ones are no measure of the totals.
  if (workout && description === undefined) return {};
  const given = amountsOf(entry, scope.athlete.units);
  const written = { ...event, description: description ?? event.description };
  const steps = stepsOf(written).length > 0 && totalsOfSteps(written, scope.athlete);
  const distance_m = wholeDistance({ ...written, ...steps }, scope.athlete);
  const total = clear.find((name) => name in AMOUNT_FIELDS);
  if (steps && total && !workout)
    throw new UserError(`${total} follows from the steps, so it is emptied only with workout in clear.`);
  const cleared = clear.flatMap((name): (keyof Shared)[] => {
    if (name === 'workout') return ['foreign_doc'];
    if (name === 'notes') return [];
    return [name === 'minutes' || name === 'distance' ? AMOUNT_FIELDS[name] : name];
  });
  return {
    ...(steps ? besideSteps(given, { ...steps, distance_m }, Boolean(workout)) : given),
    description,
    indoor,
    tags,
    cleared,
  };
}
