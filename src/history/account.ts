import { fetchActivity } from '../intervals/activities/fetch.ts';
import { fetchAthlete, fetchRoster, unknownAthlete } from '../intervals/athlete/profile.ts';
import type { Api } from '../intervals/client.ts';
import type { IsoDate } from '../lib/dates.ts';
import type { ActivityDetail } from '../training/records/activity.ts';
import type { Athlete, RosterEntry } from '../training/records/athlete.ts';
import { isFresh } from './coverage.ts';
import { History } from './history.ts';
import { type Caller, ReadThrough, type Source } from './read-through.ts';
import { Rehearsal } from './rehearsal.ts';

export const ownerKey = (apiUrl: string, athleteId: string): string => `${apiUrl} ${athleteId}`;

/** Lets a tool's first requests travel beside that for the profile. */
export interface HeadStart {
  /** Whom the call is about. */
  athleteId: string;
  rehearse(account: Account): Promise<unknown>;
}

/** Everything that one credential reaches, as one tool call sees it. */
export class Account {
  /** The live API, for what must not come from the mirror. */
  readonly api: Api;
  /** Names the API address and the credential's owner, and so outlasts a change of key. */
  readonly key: string;
  readonly owner: Athlete;
  readonly #reader: ReadThrough;

  private constructor(reader: ReadThrough, owner: Athlete) {
    this.#reader = reader;
    this.owner = owner;
    this.key = ownerKey(reader.source.apiUrl, owner.id);
    this.api = reader.source.connection(reader.caller.signal);
  }

  static async open(source: Source, caller: Caller, headStart?: HeadStart): Promise<Account> {
    const reader = new ReadThrough(source, caller);
    // A wrong guess costs a request, which is too dear where they are scarce.
    const mayGuess = headStart && !source.readsAhead;
    const held = mayGuess ? source.mirror.document<Athlete>(source.id, 'profile') : undefined;
    if (held && isFresh(held, caller.now, source.freshness.recentMs)) return new Account(reader, held.value);
    const owner = reader.document(source.id, 'profile', 'recentMs', (api) => fetchAthlete(api, '0'));
    if (!mayGuess) return new Account(reader, await owner);
    const guess = new Account(new Rehearsal(source, caller), held?.value ?? unknownAthlete(headStart.athleteId));
    headStart.rehearse(guess).catch(() => {});
    const account = new Account(reader, await owner);
    const scope = account.#scope(guess.owner.id === '0' ? account.owner.id : guess.owner.id);
    reader.sent = guess.#reader.sent.map((sent) => ({ ...sent, scope }));
    return account;
  }

  async athlete(id: string): Promise<Athlete> {
    if (id === '0' || id === this.owner.id) return this.owner;
    return this.#reader.document(this.#scope(id), 'profile', 'recentMs', (api) => fetchAthlete(api, id));
  }

  /** The profile as the service gives it now, or its failure. */
  liveAthlete(id: string): Promise<Athlete> {
    return this.#reader.live(this.#profileScope(id), (api) => fetchAthlete(api, id));
  }

  /** The others whom the owner follows or coaches. */
  async roster(): Promise<RosterEntry[]> {
    const roster = await this.#reader.document(this.#scope('roster'), 'roster', 'recentMs', fetchRoster);
    return roster.filter(({ id }) => id !== this.owner.id);
  }

  /** Whose activity an id names is only known once it has been fetched, so it is kept apart from any athlete's copy. */
  activity(id: string): Promise<ActivityDetail> {
    return this.#reader.document(this.#scope(`activity ${id}`), 'activity', 'recentMs', (api) =>
      fetchActivity(api, id),
    );
  }

  expireActivity(id: string): void {
    this.#reader.source.mirror.expireDocuments(this.#scope(`activity ${id}`), '');
  }

  expireActivities(): void {
    this.#reader.source.mirror.expireDocuments(this.#scope('activity ').slice(0, -1), '');
  }

  expireProfile(athleteId: string): void {
    this.#reader.source.mirror.expireDocuments(this.#profileScope(athleteId), 'profile');
  }

  history(athlete: Pick<Athlete, 'id'>, today: IsoDate): History {
    return new History(this.#reader, this.#scope(athlete.id), athlete, today);
  }

  /** The owner's profile is kept under the credential, since it is what tells who the owner is. */
  #profileScope(athleteId: string): string {
    return athleteId === this.owner.id ? this.#reader.source.id : this.#scope(athleteId);
  }

  /** The closing bracket keeps one scope from being the start of another. */
  #scope(subject: string): string {
    return `${this.key} [${subject}]`;
  }
}
