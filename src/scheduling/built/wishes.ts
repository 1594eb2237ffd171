// What a plan was asked to be, kept in a note on its last day so that building again need not be told twice.

import { type EventEdit, isOurs } from '../../changes/resources/event-content.ts';
import type { Aim } from '../../planning/build/aim.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { type CalendarEvent, isRace } from '../../training/records/calendar.ts';
import { eventEdit } from '../event-edits.ts';
import type { SchedulingScope } from '../scope.ts';

const NAMES = { race: 'Race plan settings', block: 'Training block settings' };

const nameFor = ({ race }: Aim): string => NAMES[race ? 'race' : 'block'];

/** The note on the aim's day, or else one that a moved race or an earlier block left on a day without a race. */
export function wishesNote({ events, today }: FitnessInputs, aim: Aim): CalendarEvent | undefined {
  const notes = events.filter(
    (event) => event.category === 'NOTE' && isOurs(event) && event.name === nameFor(aim) && event.date > today,
  );
  const isLeft = ({ date }: CalendarEvent): boolean =>
    !aim.race || !events.some((event) => isRace(event) && event.date === date);
  return notes.find(({ date }) => date === aim.date) ?? notes.find(isLeft);
}

export const wishesEdit = (
  scope: SchedulingScope,
  note: CalendarEvent | undefined,
  aim: Aim,
  wishes: object,
): EventEdit =>
  eventEdit(scope, note, {
    category: 'NOTE',
    date: aim.date,
    name: nameFor(aim),
    description: JSON.stringify(Object.fromEntries(Object.entries(wishes).sort())),
  });
