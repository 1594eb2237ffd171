// A built workout says so in its external id, so that any copy of Leadout can tell its plan from people's own entries.

import { createHash } from 'node:crypto';
import { randomTag } from '../../changes/random-tag.ts';
import type { EventFields } from '../../intervals/events/write.ts';
import type { IsoDate } from '../../lib/dates.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';

export interface Stamp {
  /** The race day that it was built for; none in a block. */
  race?: IsoDate;
  /** The athlete gave it word for word. */
  isFixed?: boolean;
}

const FORM = /^leadout-plan-(block|\d{4}-\d\d-\d\d)-(\w+)-(fixed-)?/;

const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 8);

const contentDigest = ({ date, sport, name, description = '' }: EventFields): string =>
  digestOf([date, sport, name, description.trim()]);

export const stampedId = (fields: EventFields, { race = 'block', isFixed }: Stamp): string =>
  `leadout-plan-${race}-${contentDigest(fields)}-${isFixed ? 'fixed-' : ''}${randomTag(16)}`;

/** `isIntact` is false once someone has moved or rewritten the workout, which makes it theirs. */
export function stampOf(event: EventFields): (Stamp & { isIntact: boolean }) | undefined {
  const [, race, content, fixed] = FORM.exec(event.external_id ?? '') ?? [];
  if (!content || event.category !== 'WORKOUT') return undefined;
  return {
    race: race === 'block' ? undefined : race,
    isFixed: Boolean(fixed),
    isIntact: content === contentDigest(event),
  };
}

/** The ids of the workouts that people chose themselves, among those of a built plan. */
export function fixedAmong(events: readonly CalendarEvent[]): number[] {
  const stamps = events.map(stampOf);
  if (!stamps.some(Boolean)) return [];
  return events.filter((_, index) => stamps[index]?.isFixed || !stamps[index]?.isIntact).map(({ id }) => id);
}
