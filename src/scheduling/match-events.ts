import { tracesOfKeys } from '../changes/keys.ts';
import { isOurs } from '../changes/resources/event-content.ts';
import { liveEvents } from '../changes/resources/live-events.ts';
import type { EventFields } from '../intervals/events/write.ts';
import { UserError } from '../lib/errors.ts';
import { groupBy, present } from '../lib/lists.ts';
import { quoted } from '../lib/text.ts';
import { type CalendarEvent, isSelfNamed } from '../training/records/calendar.ts';
import { eventAmong } from './event-edits.ts';
import type { SchedulingScope } from './scope.ts';

interface WantedEvent {
  id?: number;
  /** The caller's name for it within a plan. */
  key?: string;
  fields: EventFields;
}

interface Match {
  /** The event on the calendar that the entry stands for, if there is one. */
  event?: CalendarEvent;
  /** What to journal the edit under. */
  key?: string;
}

/** The journal holds a key as the JSON list of its plan and itself. That form is stored, so it stays. */
export const planPrefix = (plan: string): string => `[${JSON.stringify(plan)},`;

export const journalKey = (plan: string, key: string): string => `${planPrefix(plan)}${JSON.stringify(key)}]`;

/** The keys under which events of a plan have been written. */
export async function keysOfPlan(scope: SchedulingScope, plan: string): Promise<string[]> {
  const kind = { resource: 'event', athlete: scope.athlete.id };
  const stored = await (await scope.journal()).keysStarting(kind, planPrefix(plan));
  const pairs = stored.map((text): [plan: string, key: string] => JSON.parse(text));
  return pairs.map(([, key]) => key);
}

const likeness = ({ date, category = 'WORKOUT', sport, name }: EventFields): string =>
  JSON.stringify([date, category, sport, isSelfNamed({ category }) ? undefined : name]);

/** Entries without id or key go by what they look like, and identical ones are numbered. */
function keysOf(wanted: readonly WantedEvent[], plan: string): (string | undefined)[] {
  const seen = new Map<string, number>();
  return wanted.map(({ id, key, fields }) => {
    if (id !== undefined && !key) return undefined;
    const name = key ? journalKey(plan, key) : likeness(fields);
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    if (key && count > 1) throw new UserError(`The key ${quoted(key, 60)} is used twice. Give each event its own.`);
    return key ? name : `${name} ${count}`;
  });
}

/**
 * Finds the live event that each entry stands for, so that sending a plan again changes nothing. An id or a key
 * finds its event wherever it has moved. Any other entry matches only a like event of ours still on that date.
 */
export async function matchEvents(
  scope: SchedulingScope,
  wanted: readonly WantedEvent[],
  plan = '',
  spared: readonly number[] = [],
): Promise<Match[]> {
  const keys = keysOf(wanted, plan);
  const known = await tracesOfKeys(
    await scope.journal(),
    { resource: 'event', athlete: scope.athlete.id },
    present(keys),
  );
  const events = await liveEvents(scope, {
    dates: present(wanted.map(({ fields }) => fields.date)),
    ids: present([...wanted, ...known.values()].map(({ id }) => id)).map(Number),
    externalIds: present([...known.values()].map(({ externalId }) => externalId)),
  });
  const named = wanted.map(({ id, key }, index) => {
    if (id !== undefined) return eventAmong(events, id);
    const last = key ? known.get(keys[index]) : undefined;
    return (
      last && events.find((event) => (last.id ? event.id === Number(last.id) : event.external_id === last.externalId))
    );
  });
  const free = events.filter((event) => isOurs(event) && !named.includes(event) && !spared.includes(event.id));
  const alike = groupBy(
    free.toSorted((a, b) => a.id - b.id),
    likeness,
  );
  return wanted.map(({ id, key, fields }, index) => ({
    event: id !== undefined || key ? named[index] : alike.get(likeness(fields))?.shift(),
    key: keys[index],
  }));
}
