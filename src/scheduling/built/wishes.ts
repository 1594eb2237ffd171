// What a plan was asked to be. It is journalled with the change that built it, so building again need not be told twice.

import type { Content } from '../../changes/change.ts';
import { present } from '../../lib/lists.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import type { SchedulingScope } from '../scope.ts';

/** Those of the latest build that made any of these workouts. None where another machine built them. */
export async function wishesBehind(
  scope: SchedulingScope,
  workouts: readonly CalendarEvent[],
): Promise<Content | undefined> {
  const [journal, athlete] = [await scope.journal(), scope.athlete.id];
  const made = [];
  // A workout that an undo restored has a new id, and was built under its former one.
  for (let ids = workouts.map(({ id }) => String(id)); ids.length > 0; ) {
    const creates = (await journal.editsBy({ resource: 'event', athlete }, 'item_id', ids)).filter(
      ({ before }) => !before,
    );
    made.push(...creates.filter(({ formerId }) => !formerId));
    ids = present(creates.map(({ id, formerId }) => (formerId === id ? undefined : formerId)));
  }
  for (const id of new Set(made.sort((a, b) => b.sequence - a.sequence).map(({ changeId }) => changeId))) {
    const wishes = (await journal.change(id))?.wishes?.[athlete];
    if (wishes) return wishes;
  }
  return undefined;
}
