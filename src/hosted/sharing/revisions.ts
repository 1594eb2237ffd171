// How replicas tell each other what to fetch again: a write or a webhook raises a count, which each request reads.

import type { MirrorTables } from '../../history/mirror-tables.ts';
import { AREAS, type Area } from '../../intervals/oauth/scopes.ts';
import { ALL_TIME, addDays, type IsoDate } from '../../lib/dates.ts';
import { dateIn } from '../../lib/time-zone.ts';
import type { Store } from '../../storage/store.ts';

/** A part of an account, for the last days and the future, or for all time. */
export type Topic = `${Area} ${'recent' | 'all'}`;

const RECENT_DAYS = 14;

/** What of the mirror depends on each area. Fitness is kept with wellness, and follows loads, planned ones too. */
const DEPENDENT: Record<Area, string[]> = {
  ACTIVITY: ['activities', 'wellness', 'events', 'documents'],
  WELLNESS: ['wellness', 'profile'],
  CALENDAR: ['events', 'wellness', 'documents'],
  LIBRARY: ['documents'],
  SETTINGS: ['events', 'documents'],
  CHATS: ['documents'],
};

const recentFrom = (now: number): IsoDate => addDays(dateIn('UTC', now), -RECENT_DAYS);

export function topicOf(area: Area, from: IsoDate | undefined, now: number): Topic {
  // A recent change starts strictly later than the recent days do, because the news may only be acted on after midnight.
  return `${area} ${from && from > recentFrom(now) ? 'recent' : 'all'}`;
}

export function expireTopic(mirror: MirrorTables, topic: Topic, now: number): void {
  const areas = AREAS.filter((area) => topic.startsWith(`${area} `));
  const range = topic.endsWith(' all') ? ALL_TIME : { ...ALL_TIME, from: recentFrom(now) };
  for (const kind of areas.flatMap((area) => DEPENDENT[area])) {
    if (kind === 'documents') mirror.expireDocuments('', '');
    // The profile holds the latest weight and resting heart rate.
    else if (kind === 'profile') mirror.expireDocuments('', 'profile');
    else mirror.expireRecords(kind, range);
  }
}

export class Revisions {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async of(owner: string): Promise<Map<Topic, number>> {
    const rows = await this.#store
      .selectFrom('revisions')
      .selectAll()
      .where('owner', '=', owner)
      .$narrowType<{ topic: Topic }>()
      .execute();
    return new Map(rows.map(({ topic, revision }) => [topic, revision]));
  }

  /** Returns the new revision. */
  async raise(owner: string, topic: Topic): Promise<number> {
    const { revision } = await this.#store
      .insertInto('revisions')
      .values({ owner, topic, revision: 1 })
      .onConflict((conflict) =>
        conflict.columns(['owner', 'topic']).doUpdateSet((row) => ({ revision: row('revisions.revision', '+', 1) })),
      )
      .returning('revision')
      .executeTakeFirstOrThrow();
    return revision;
  }
}
