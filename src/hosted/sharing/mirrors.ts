import { MirrorTables } from '../../history/mirror-tables.ts';
import { writeScopes } from '../../intervals/oauth/scopes.ts';
import { digestOf } from '../../storage/secrets.ts';
import { IN_MEMORY } from '../../storage/sqlite.ts';
import type { User } from '../data/users.ts';
import { expireTopic, type Topic } from './revisions.ts';

interface Held {
  /** Changes with the token and the scopes, so that nothing is answered from what was read under others. */
  id: string;
  mirror: MirrorTables;
  seen: Map<Topic, number>;
  /** For each request that is using it, what has been expired meanwhile. */
  loans: Set<Set<Topic>>;
  bytes: number;
  usedAt: number;
}

/** A user's mirror, for the length of one request. */
export interface Loan extends Pick<Held, 'mirror'> {
  /** A revision that this request's own write raised, and that its mirror therefore reflects. */
  noteOwn(topic: Topic, revision: number): void;
  giveBack(): void;
}

/** One user's mirror may fill this part of the cap, so that nobody can push all the others out. */
const LARGEST_PART = 1 / 2;
const IDLE_MS = 6 * 3_600_000;

/** Each user's own mirror, in memory. Over the cap, those that were used longest ago go. */
export class Mirrors {
  /** The longest unused first. */
  readonly #held = new Map<string, Held>();
  readonly #capBytes: number;
  readonly #now: () => number;
  #bytes = 0;

  constructor(capBytes: number, now: () => number) {
    this.#capBytes = capBytes;
    this.#now = now;
  }

  get owners(): string[] {
    return [...this.#held.keys()];
  }

  get bytes(): number {
    return this.#bytes;
  }

  lend(user: User, revisions: Map<Topic, number>): Loan {
    const held = this.#take(user, revisions);
    for (const [topic, revision] of revisions) {
      if (revision <= (held.seen.get(topic) ?? 0)) continue;
      held.seen.set(topic, revision);
      expireTopic(held.mirror, topic, this.#now());
      for (const other of held.loans) other.add(topic);
    }
    const expiredMeanwhile = new Set<Topic>();
    held.loans.add(expiredMeanwhile);
    return {
      mirror: held.mirror,
      noteOwn(topic, revision) {
        if (revision === (held.seen.get(topic) ?? 0) + 1) held.seen.set(topic, revision);
      },
      giveBack: () => {
        held.loans.delete(expiredMeanwhile);
        // This request may have stored a reply from before the change.
        for (const topic of expiredMeanwhile) expireTopic(held.mirror, topic, this.#now());
        if (this.#held.get(user.owner) === held) this.#weigh(user.owner, held);
        else if (held.loans.size === 0) held.mirror.close();
      },
    };
  }

  /** Requests that are using the mirror finish with it. */
  drop(owner: string): void {
    const held = this.#held.get(owner);
    if (!held) return;
    this.#held.delete(owner);
    this.#bytes -= held.bytes;
    if (held.loans.size === 0) held.mirror.close();
  }

  dropIdle(): void {
    for (const [owner, { usedAt }] of this.#held) if (this.#now() - usedAt > IDLE_MS) this.drop(owner);
  }

  #take({ owner, token, scopes }: User, seen: Map<Topic, number>): Held {
    const id = digestOf(`${token} ${writeScopes(scopes)}`);
    if (this.#held.get(owner)?.id !== id) this.drop(owner);
    const held = this.#held.get(owner) ?? {
      id,
      // Only a mirror on disk has anything to log.
      mirror: new MirrorTables(IN_MEMORY, () => {}),
      seen,
      loans: new Set(),
      bytes: 0,
      usedAt: 0,
    };
    held.usedAt = this.#now();
    this.#held.delete(owner);
    this.#held.set(owner, held);
    return held;
  }

  #weigh(owner: string, held: Held): void {
    const bytes = held.mirror.bytes();
    this.#bytes += bytes - held.bytes;
    held.bytes = bytes;
    if (bytes > this.#capBytes * LARGEST_PART) this.drop(owner);
    for (const oldest of this.#held.keys()) {
      if (this.#bytes <= this.#capBytes) return;
      this.drop(oldest);
    }
  }
}
