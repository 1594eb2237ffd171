// Building blocks for every tool that changes the calendar.

import { actionOf, type PlannedEdit } from '../changes/change.ts';
import {
  asSaved,
  type EventContent,
  type EventEdit,
  eventContent,
  freshExternalId,
  isEventEdit,
} from '../changes/resources/event-content.ts';
import { liveEvents } from '../changes/resources/live-events.ts';
import type { EventFields } from '../intervals/events/write.ts';
import { addDays, daysBetween, MONTHS } from '../lib/dates.ts';
import { UserError } from '../lib/errors.ts';
import { type FieldChanges, withChanges } from '../lib/field-changes.ts';
import { groupBy } from '../lib/lists.ts';
import { round } from '../lib/numbers.ts';
import { counted } from '../lib/text.ts';
import type { CalendarEvent } from '../training/records/calendar.ts';
import { minutes } from '../training/units.ts';
import type { SchedulingScope } from './scope.ts';
import { storable } from './storable.ts';
import { outdatedTotals, savedTotals } from './totals.ts';

export const MOST_EVENTS = 200;

/** The edit that turns an event, or nothing, into one with these fields. */
export function eventEdit(
  scope: SchedulingScope,
  event: CalendarEvent | undefined,
  fields: FieldChanges<EventFields>,
  key?: string,
): EventEdit & { after: EventContent } {
  const { athlete } = scope;
  const before = event && eventContent(event);
  // A moved entry keeps its length.
  const end_date =
    before?.end_date && fields.date
      ? addDays(before.end_date, daysBetween(before.date, fields.date))
      : before?.end_date;
  const { date = before?.date, category = before?.category ?? 'WORKOUT' } = fields;
  if (!date) throw new UserError('A new event needs a date.');
  const wanted = eventContent({
    ...withChanges<EventFields>({ ...before, end_date }, fields),
    date,
    category,
    external_id: before ? before.external_id : freshExternalId(),
  });
  const after = storable(wanted, before, scope);
  for (const field of outdatedTotals(before ?? {}, after, fields, athlete)) delete after[field];
  const shown = { start_time: after.time, ...savedTotals(after, athlete) };
  return { resource: 'event', athlete: athlete.id, id: event && String(event.id), key, before, after, shown };
}

/** The delete of an event that the caller did not name by id. */
export function eventRemoval({ athlete }: SchedulingScope, event: CalendarEvent): EventEdit {
  const shown = { moving_min: minutes(event.moving_s), load: round(event.load) };
  return {
    resource: 'event',
    athlete: athlete.id,
    id: String(event.id),
    before: eventContent(event),
    shown,
    implied: true,
  };
}

export function eventAmong(events: readonly CalendarEvent[], id: number): CalendarEvent {
  const event = events.find((candidate) => candidate.id === id);
  if (event) return event;
  throw eventNotFound(id);
}

/** Events as they are now. An edit is never planned against the mirror, which may be an hour old. */
export async function eventsById(scope: SchedulingScope, ids: readonly number[]): Promise<CalendarEvent[]> {
  const events = await liveEvents(scope, { dates: [], ids: [...ids] });
  return [...new Set(ids)].map((id) => eventAmong(events, id));
}

const VERBS = { create: 'add', update: 'edit', delete: 'delete', unchanged: 'keep' };

/** Such as "add 5 workouts jan 05". */
export function eventSummary(edits: readonly PlannedEdit[]): string {
  const active = edits.filter((edit) => actionOf(edit) !== 'unchanged');
  const named = active.length > 0 ? active : edits;
  const contents = named.filter(isEventEdit).flatMap(({ before, after }) => after ?? before ?? []);
  const noun = contents.every(({ category }) => category === 'WORKOUT') ? 'workout' : 'event';
  const parts = [...groupBy(named, actionOf)].map(
    ([action, { length }], index, all) =>
      `${VERBS[action]} ${index === all.length - 1 ? counted(length, noun) : length}`,
  );
  const [first] = contents.map(({ date }) => date).sort();
  return first
    ? `${parts.join(' ')} ${MONTHS[Number(first.slice(5, 7)) - 1]?.toLowerCase()} ${first.slice(8)}`
    : 'change no events';
}

/** Some of the calendar's events, as edits would leave them. */
export function withEdits(
  { athlete }: SchedulingScope,
  events: readonly CalendarEvent[],
  edits: readonly PlannedEdit[],
): CalendarEvent[] {
  const own = edits.filter(isEventEdit).filter((edit) => edit.athlete === athlete.id);
  const touched = new Set(own.map(({ id }) => id));
  const saved = own.flatMap(({ id, after }) => (after ? [asSaved(after, athlete, Number(id ?? 0))] : []));
  return [...events.filter(({ id }) => !touched.has(String(id))), ...saved];
}

/** The events that edits save, and those together with what they replace. */
export function sidesOf(
  scope: SchedulingScope,
  edits: readonly PlannedEdit[],
): Record<'saved' | 'touched', CalendarEvent[]> {
  const active = edits.filter((edit) => actionOf(edit) !== 'unchanged');
  const undone = active.map((edit) => ({ ...edit, after: edit.before }));
  return { saved: withEdits(scope, [], active), touched: withEdits(scope, [], [...active, ...undone]) };
}

export const eventNotFound = (id: number): UserError =>
  new UserError(
    `Event ${id} was not found on this athlete's calendar. list_events gives ids; completed activities are not events.`,
  );
