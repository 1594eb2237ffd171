// What building and repairing a plan share on the calendar.

import { actionOf } from '../../changes/change.ts';
import type { EventEdit } from '../../changes/resources/event-content.ts';
import { liveEvents } from '../../changes/resources/live-events.ts';
import { RACE_HORIZON_DAYS } from '../../history/fitness.ts';
import type { EventFields } from '../../intervals/events/write.ts';
import { addDays, type IsoDate, later } from '../../lib/dates.ts';
import { LONGEST_SEASON_WEEKS } from '../../planning/season/weeks.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { type CalendarEvent, isTraining } from '../../training/records/calendar.ts';
import { stepsOf } from '../../workout/planned.ts';
import { eventEdit } from '../event-edits.ts';
import type { SchedulingScope } from '../scope.ts';

/** The last day that the longest plan can lead to. */
export const planHorizon = (today: IsoDate): IsoDate => addDays(today, 7 * LONGEST_SEASON_WEEKS + 8);

/** With the days ahead as they are now. An edit is never planned against the mirror. */
export async function withLiveCalendar(scope: SchedulingScope, inputs: FitnessInputs): Promise<FitnessInputs> {
  const { today, events } = inputs;
  // A race may just have been moved past everything that the mirror holds.
  const last = events.map(({ date }) => date).reduce(later, addDays(today, RACE_HORIZON_DAYS));
  const live = await liveEvents(scope, { dates: [today, last] });
  const ids = new Set(live.map(({ id }) => id));
  return { ...inputs, events: [...events.filter(({ id, date }) => date < today && !ids.has(id)), ...live] };
}

/** What is saved of a planned workout. Where it has steps, the service works out its totals. */
export function workoutFields(event: CalendarEvent): EventFields {
  const { date, sport, name, description, indoor, time, moving_s, distance_m, load } = event;
  return {
    date,
    sport,
    name,
    description,
    indoor,
    time,
    ...(stepsOf(event).length === 0 && { moving_s, distance_m, load }),
  };
}

/** The edits, and the entries that they were planned beside as unchanged ones: sharing their day is then no conflict. */
export function withNeighbours(
  scope: SchedulingScope,
  events: readonly CalendarEvent[],
  edits: readonly EventEdit[],
): EventEdit[] {
  const days = new Set(
    edits
      .filter((edit) => actionOf(edit) !== 'unchanged' && edit.after?.date !== edit.before?.date)
      .map(({ after }) => after?.date),
  );
  const touched = new Set(edits.map(({ id }) => id));
  const beside = events.filter(
    (event) => event.id > 0 && isTraining(event) && days.has(event.date) && !touched.has(String(event.id)),
  );
  return [...beside.map((event) => eventEdit(scope, event, {})), ...edits];
}
