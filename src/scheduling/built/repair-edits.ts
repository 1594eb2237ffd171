import type { EventEdit } from '../../changes/resources/event-content.ts';
import type { IsoDate } from '../../lib/dates.ts';
import { mainRaces } from '../../planning/races.ts';
import type { Mend } from '../../planning/repair/mending.ts';
import { type CalendarEvent, racesAfter, SKIPPED } from '../../training/records/calendar.ts';
import { eventEdit, eventRemoval } from '../event-edits.ts';
import type { SchedulingScope } from '../scope.ts';
import { withNeighbours, workoutFields } from './calendar.ts';
import { stampedId, stampOf } from './stamp.ts';

/** Whether a workout is cleared by deleting it. One that policy protects becomes a note instead. */
export const isDeletable = ({ policy, today }: SchedulingScope, { date }: CalendarEvent): boolean =>
  policy.deletes === 'full' || (policy.deletes === 'safe' && date > today);

export function repairEdits(
  scope: SchedulingScope,
  events: readonly CalendarEvent[],
  mends: readonly Mend[],
): EventEdit[] {
  const races = mainRaces(racesAfter(events, scope.today)).map(({ date }) => date);
  const raceNow = (race?: IsoDate): IsoDate | undefined =>
    race && !events.some(({ date, category }) => date === race && category === 'RACE_A') ? (races[0] ?? race) : race;
  const edits = mends.flatMap(({ before, after }): EventEdit | EventEdit[] => {
    if (!after) {
      if (!before) return [];
      if (isDeletable(scope, before)) return eventRemoval(scope, before);
      return eventEdit(scope, before, {
        category: 'NOTE',
        name: `${SKIPPED}${before.name ?? before.sport}`,
        cleared: ['moving_s', 'distance_m', 'load'],
      });
    }
    const edit = eventEdit(scope, before, workoutFields(after));
    const stamp = stampOf(before ?? after);
    if (!stamp) return edit;
    // A mended workout leads to the race as it now stands, and stays the plan's own unless people had edited it.
    const external_id = stampedId(before && !stamp.isIntact ? {} : edit.after, { ...stamp, race: raceNow(stamp.race) });
    return { ...edit, after: { ...edit.after, external_id } };
  });
  const order = ({ before, after }: EventEdit): number => (after ? Number(Boolean(before)) : 2);
  return withNeighbours(
    scope,
    events,
    edits.sort((a, b) => order(a) - order(b)),
  );
}
