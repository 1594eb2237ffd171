import { fetchActivities } from '../../intervals/activities/fetch.ts';
import { goesInBulk, updateEvents } from '../../intervals/events/bulk-update.ts';
import { carriedOfEvent, deleteEvents, updateEvent, upsertEvents } from '../../intervals/events/write.ts';
import type { Wires } from '../../intervals/wire/carried.ts';
import { type IsoDate, weekday } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import { type CalendarEvent, isTraining, pairings } from '../../training/records/calendar.ts';
import { measured, minutes } from '../../training/units.ts';
import { type Content, type Edit, isWritten, type PlannedEdit } from '../change.ts';
import { randomTag } from '../random-tag.ts';
import type { Item, Resource, Scope } from '../resource.ts';
import { allOf, implausible } from './conflicts.ts';
import { doubledTargets, eventConflicts } from './event-conflicts.ts';
import { type EventContent, eventContent, freshExternalId, isOurs } from './event-content.ts';
import { liveEvents } from './live-events.ts';
import {
  entryDoubts,
  keptForAttachments,
  lostAttachments,
  plannedVerification,
  reportedTotals,
  shownPlanned,
} from './planned.ts';

const datesOf = (edits: Edit<EventContent>[]): IsoDate[] =>
  present(edits.flatMap(({ before, after }) => [before?.date, after?.date]));

const leavesItsDay = ({ before, after }: PlannedEdit<EventContent>): boolean =>
  before !== undefined && isTraining(before) && after?.date !== before.date;

/** A race's pairing shows on the activity alone, and it decides whether the event may be moved or deleted. */
async function withPairings(
  scope: Scope,
  events: CalendarEvent[],
  edits: Edit<EventContent>[],
): Promise<CalendarEvent[]> {
  const leaving = edits.filter((edit) => leavesItsDay(edit) && !isWritten(edit) && !edit.unread);
  const [from] = present(leaving.map(({ before }) => before?.date)).sort();
  if (!from || from > scope.today) return events;
  const paired = pairings(
    events,
    await fetchActivities(scope.account.api, scope.athlete.id, { from, to: scope.today }),
  );
  return events.map((event) => ({ ...event, paired_activity_id: paired.get(event.id) }));
}

async function read(scope: Scope, edits: Edit<EventContent>[]): Promise<Item<EventContent, CalendarEvent>[]> {
  // An earlier attempt's event may have been moved since, and another app's external id may be in use again.
  const mayExist = edits.filter(
    ({ id, result, formerId }) => id === undefined && (result !== 'not_attempted' || formerId),
  );
  // New events have external ids of their own, so until they are sent there is nothing to find.
  if (mayExist.length === 0 && edits.every(({ id }) => id === undefined)) return [];
  const wires: Wires = new Map();
  const events = await liveEvents(
    scope,
    {
      dates: datesOf(edits),
      ids: present(edits.map(({ id }) => id)).map(Number),
      deleted: edits
        .filter(({ after, unread, unanswered, detail }) => !after && unread && !unanswered && !detail)
        .map(({ id }) => Number(id)),
      gone: edits.filter((edit) => !edit.after && edit.result === 'verified').map(({ id }) => Number(id)),
      externalIds: mayExist.map(({ after }) => String(after?.external_id)),
    },
    wires,
  );
  return (await withPairings(scope, events, edits)).map((event) => ({
    id: String(event.id),
    content: eventContent(event),
    source: event,
    carried: carriedOfEvent(wires.get(String(event.id))),
  }));
}

function refresh(
  { history }: Scope,
  edits: Edit<EventContent>[],
  items: Item<EventContent, CalendarEvent>[] | undefined,
): void {
  const dates = datesOf(edits).sort();
  const written = items ? edits.filter(isWritten) : [];
  history.noteWrite('events', {
    saved: items?.filter((item) => written.some(({ id }) => id === item.id)).map(({ source }) => source),
    removed: present(written.filter(({ after }) => !after).map(({ id }) => id)),
    stale: written.length === edits.length ? [] : dates.map((date) => ({ from: date, to: date })),
  });
  history.expireDocuments('events');
  if (dates[0]) history.expireFitness(dates[0]);
}

function show(content: EventContent, { athlete }: Scope): Content {
  const { date, max_training_s, time_target_s, distance_target_m, ...rest } = content;
  return {
    ...shownPlanned(rest, athlete),
    date: `${weekday(date)} ${date}`,
    max_training_min: minutes(max_training_s),
    target_time_min: minutes(time_target_s),
    ...measured('target_distance', distance_target_m, 'distance', athlete.units),
  };
}

export const eventResource: Resource<EventContent, CalendarEvent> = {
  name: 'event',
  access: {
    read,
    refresh,
    async create({ account, athlete }, edits) {
      const ids = await upsertEvents(account.api, athlete.id, edits);
      return ids.map((id) => id?.toString());
    },
    update: ({ account, athlete }, { id, after }, { names }) =>
      updateEvent(account.api, athlete.id, Number(id), after, names),
    bulkUpdate: {
      takes: ({ after }, { names }) => goesInBulk(after, names),
      write: ({ account, athlete }, updates) =>
        updateEvents(
          account.api,
          athlete.id,
          updates.map(({ edit, names, source }) => ({ event: source, content: edit.after, names })),
        ),
    },
    removeAll: ({ account, athlete }, ids) => deleteEvents(account.api, athlete.id, ids.map(Number)),
    batchSize: 50,
  },
  showing: {
    label({ date, end_date, category, sport, name }) {
      return {
        date,
        weekday: weekday(date),
        end_date,
        category: category === 'WORKOUT' ? undefined : category,
        sport,
        name: name?.slice(0, 80),
      };
    },
    show,
    report: ({ source }) => reportedTotals(source),
  },
  verification: {
    ...plannedVerification<EventContent>((content) => content),
    madeBy: ({ content }, { after }) => content.external_id === after.external_id,
    isRepeatable: true,
    // A plan's workout is the same one whichever day the plan starts on.
    likeness: ({ plan_folder_id, plan_workout_id, date, category, sport, name }) =>
      JSON.stringify(plan_workout_id ? [plan_folder_id, plan_workout_id] : [date, category, sport, name]),
    standsFor: (found, gone) =>
      found.date === gone.date &&
      (isTraining(gone)
        ? isTraining(found)
        : found.category === gone.category &&
          (gone.category === 'NOTE' ? found.name === gone.name : found.sport === gone.sport)),
  },
  safety: {
    conflicts: allOf(
      eventConflicts,
      doubledTargets,
      implausible<EventContent>((after, scope, { before }) => entryDoubts(after, scope, before)),
    ),
    loss: lostAttachments,
    disturbsCompleted: (edit, { source }) => leavesItsDay(edit) && source.paired_activity_id !== undefined,
    deletion({ source }, { today }) {
      if (source.paired_activity_id) return { kept: 'it is paired with a completed activity' };
      return keptForAttachments(source) ?? (source.date > today ? 'free' : undefined);
    },
    lostByRestore: ({ source }, { account }) => [
      source.paired_activity_id && 'its pairing with an activity',
      source.created_by_id && source.created_by_id !== account.owner.id && 'who added it',
    ],
    restored(content) {
      // Another app keeps its own external id, by which it finds the event again.
      const keeps = content.external_id !== undefined && !isOurs(content);
      // Ours keeps all but its random end, since the rest ties a built workout to its plan.
      const external_id = isOurs(content)
        ? content.external_id?.replace(/[^-]+$/, randomTag(16))
        : freshExternalId(false);
      return keeps ? content : { ...content, external_id };
    },
  },
};
