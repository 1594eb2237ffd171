// What calendar events and library workouts have in common.

import { farBeyond } from '../../analysis/feasibility.ts';
import { movedFields, replacedByText } from '../../intervals/events/text-change.ts';
import { readWorkoutDoc } from '../../intervals/events/workout-doc.ts';
import type { EventFields } from '../../intervals/events/write.ts';
import { round } from '../../lib/numbers.ts';
import { excerpt } from '../../lib/text.ts';
import { type Doubt, doubtIf } from '../../training/doubts/doubt.ts';
import { plannedDoubts } from '../../training/doubts/sessions.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import { isSelfNamed, isTraining } from '../../training/records/calendar.ts';
import type { LibraryWorkout } from '../../training/records/library.ts';
import { measured, minutes } from '../../training/units.ts';
import { describeMismatch } from '../../workout/compare.ts';
import { workoutContext } from '../../workout/context.ts';
import { splitDescription } from '../../workout/description.ts';
import { FROM_STEPS, stepsOf } from '../../workout/planned.ts';
import type { Step } from '../../workout/steps.ts';
import { writeStep } from '../../workout/write.ts';
import { type Content, changedFields, type PlannedEdit } from '../change.ts';
import type { Resource, Scope } from '../resource.ts';
import { isSame } from '../sameness.ts';
import { pastActivities } from './conflicts.ts';
import { BOOKKEEPING } from './event-content.ts';

type Stored = Pick<LibraryWorkout, 'workout_doc' | 'attachment_count' | 'moving_s' | 'load'>;

/** What the service made of the description, or what another app saved in place of one. */
export const storedSteps = ({ workout_doc }: Stored): Step[] => readWorkoutDoc(workout_doc)?.steps ?? [];

export function shownPlanned(content: EventFields, athlete: Athlete): Content {
  const { time, description = '', moving_s, distance_m, foreign_doc, ...rest } = content;
  return {
    ...rest,
    start_time: time,
    ...splitDescription(description),
    steps_without_text: readWorkoutDoc(foreign_doc)?.steps.length,
    moving_min: minutes(moving_s),
    ...measured('distance', distance_m, 'distance', athlete.units, 2),
  };
}

export const reportedTotals = ({ moving_s, load }: Stored): Content => ({
  moving_min: minutes(moving_s),
  load: round(load),
});

/** What the service may guess afresh from a new name or description. */
const GUESSED_FROM_TEXT = ['sport', 'foreign_doc', ...FROM_STEPS];

/** The fields that the service fills in by itself. */
function derivedFields(content: EventFields): string[] {
  if (isSelfNamed(content)) return ['name'];
  return stepsOf(content).length > 0 ? [...FROM_STEPS, 'foreign_doc'] : [];
}

/** The service may add figures of its own to a document. */
const isStoredForm = (field: string, meant: EventFields, found: EventFields): boolean =>
  field === 'foreign_doc' && isSame(readWorkoutDoc(meant.foreign_doc), readWorkoutDoc(found.foreign_doc));

/** What a write changed besides its own fields, or else how the steps made of new text differ from those meant. */
function plannedMismatch(
  stored: Stored,
  found: Content & EventFields,
  { before, after }: Pick<PlannedEdit<EventFields>, 'before' | 'after'>,
): string | undefined {
  if (!after) return undefined;
  const lost = FROM_STEPS.filter((name) => after[name] !== undefined && !isSame(after[name], found[name]));
  const derived = derivedFields(after);
  const moved = (before ? changedFields(after, found) : []).filter(
    (name) => !derived.includes(name) && !BOOKKEEPING.includes(name) && !isStoredForm(name, after, found),
  );
  if (moved.length + lost.length > 0) {
    const values = Object.fromEntries([...moved, ...lost].map((name) => [name, found[name] ?? null]));
    return `changed besides: ${JSON.stringify(values).slice(0, 400)}`;
  }
  const meant = before?.description === after.description ? [] : stepsOf(after);
  return meant.length > 0 ? describeMismatch(meant, storedSteps(stored)) : undefined;
}

/** What a text that has arrived has moved, and the request after it was to put right. */
function movedByText({ before, after = {} }: PlannedEdit<EventFields>, found: EventFields): string[] {
  if (found.category && !isTraining({ category: found.category })) return [];
  if (!isSame(after.description, found.description) || !isSame(after.name, found.name)) return [];
  return before ? movedFields(after, changedFields(before, after), found) : replacedByText(after, found);
}

/** How to tell whether the service stored a text as meant. `asEntry` gives content as the calendar would hold it. */
export function plannedVerification<Fields extends EventFields>(
  asEntry: (content: Partial<Fields>) => EventFields,
): Resource<Fields, Stored>['verification'] {
  return {
    derived: (content) => [...BOOKKEEPING, ...derivedFields(asEntry(content))],
    isStoredForm,
    sideEffects: GUESSED_FROM_TEXT,
    leftHalfway: movedByText,
    mismatch: ({ source, content }, { before, after }) =>
      plannedMismatch(source, asEntry(content), { before: before && asEntry(before), after: after && asEntry(after) }),
  };
}

export const keptForAttachments = ({ attachment_count }: Stored): { kept: string } | undefined =>
  attachment_count ? { kept: 'its attachments could not be restored' } : undefined;

export const lostAttachments = ({ after }: PlannedEdit, { source }: { source: Stored }): string | undefined =>
  !after && source.attachment_count ? 'its attachments' : undefined;

function stepDoubts(entry: EventFields, { athlete }: Scope): Doubt[] {
  const context = workoutContext(athlete, entry.sport ?? 'Other', entry.indoor);
  const step = farBeyond(stepsOf(entry), context)?.step;
  const text = step && JSON.stringify(writeStep({ ...step, text: excerpt(step.text, 60) }, context));
  return doubtIf(step, ['description'], `the step ${text} asks for over twice what the thresholds allow`);
}

/** History can only excuse a planned amount, so it is fetched only when there is a doubt. */
export async function entryDoubts(entry: EventFields, scope: Scope, before: EventFields = {}): Promise<Doubt[]> {
  if (stepsOf(entry).length > 0) return isSame(stepsOf(entry), stepsOf(before)) ? [] : stepDoubts(entry, scope);
  if (plannedDoubts(entry, [], scope.athlete).length === 0) return [];
  return plannedDoubts(entry, await pastActivities(scope), scope.athlete);
}
