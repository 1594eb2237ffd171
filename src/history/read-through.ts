import type { Api, Connection } from '../intervals/client.ts';
import { failedWith } from '../intervals/errors.ts';
import { mapConcurrently } from '../lib/concurrency.ts';
import { type DateRange, earlier, type IsoDate, later, within } from '../lib/dates.ts';
import { UserError } from '../lib/errors.ts';
import {
  canStandIn,
  DEFAULT_FRESHNESS,
  type Freshness,
  gapsIn,
  isFresh,
  overlap,
  requestsFor,
  type Window,
} from './coverage.ts';
import type { InFlight } from './in-flight.ts';
import type { Dated, Mirror } from './mirror.ts';
import type { Coverage } from './mirror-tables.ts';

/** What one credential reads through, for as long as it is in use. */
export interface Source {
  /** Tells this API address and credential from every other, without holding the secret. */
  id: string;
  apiUrl: string;
  /** Whether a text holds the credential, even in another letter case or broken up. */
  showsCredential(text: string): boolean;
  connection: Connection;
  mirror: Mirror;
  inFlight: InFlight;
  freshness: Freshness;
  /** Where requests are scarcer than bytes, each also fetches the days that the next questions will be about. */
  readsAhead?: boolean;
  /** Its freshness may be longer than the usual one, with nothing to tell it of changes. Replies then say so. */
  mayLag?: boolean;
}

/** The tool call on whose behalf something is read. */
export interface Caller {
  signal: AbortSignal;
  /** When the call began. Freshness is judged at this one instant, so a slow call does not outrun its own copies. */
  now: number;
  /** Adds a sentence to the reply's notes. */
  note(text: string): void;
  /** A note on the age of what was read. A refusal carries it too, since "there is none" may be out of date. */
  noteAge(text: string): void;
  /** Reports that some more steps are planned, and returns the function to call after each. */
  progress(steps: number, what: string): () => void;
}

export interface Collection {
  scope: string;
  kind: string;
  today: IsoDate;
  sparseUntil?: IsoDate;
  /** The days that most questions are about. */
  usual: DateRange;
  /** A copy that lags will not do. */
  isUrgent?: boolean;
}

/** A request for rows that went out before they were asked for. */
interface Sent {
  scope: string;
  kind: string;
  window: DateRange;
  lastWrite: string;
  rows: Promise<readonly Dated[]>;
}

const LAG_NOTE = 'Recent days are as read a few minutes ago. If they have just changed, repeat this call.';

const ROUNDS = 5;
/** When reads fail for this many athletes in a row, the fault is the service's and not one account's. */
const FAILURES_IN_AN_OUTAGE = 3;

function ageInWords(ms: number): string {
  const minutes = Math.max(1, Math.round(ms / 60_000));
  if (minutes < 120) return `${minutes} min`;
  return minutes < 2880 ? `${Math.round(minutes / 60)} hours` : `${Math.round(minutes / 1440)} days`;
}

/** Answers from the mirror where it is fresh, and fetches the rest. Failures are never stored. */
export class ReadThrough {
  readonly source: Source;
  readonly caller: Caller;
  /** What a `Rehearsal` has sent. */
  sent: Sent[] = [];
  /** Once the API has failed in this call, what the mirror holds is served without waiting for it to fail again. */
  #outage: Error | undefined;
  /** The scopes whose reads have failed since one last worked. */
  readonly #failing = new Set<string>();

  constructor(source: Source, caller: Caller) {
    this.source = source;
    this.caller = caller;
  }

  async records<Row extends Dated>(
    collection: Collection,
    range: DateRange,
    fetch: (api: Api, range: DateRange) => Promise<Row[]>,
  ): Promise<readonly Row[]> {
    const { mirror, mayLag } = this.source;
    const { now } = this.caller;
    const allowed = mayLag && collection.isUrgent ? DEFAULT_FRESHNESS : this.source.freshness;
    const needed = ({ windows }: Coverage, days = range, freshness = allowed): DateRange[] =>
      requestsFor(windows, days, { ...collection, now }, freshness);
    const usable = (coverage: Coverage): boolean =>
      this.#outage ? canStandIn(coverage.windows, range, now) : needed(coverage).length === 0;

    const widened = (held: Coverage): DateRange[] => {
      const [asked, { usual }] = [needed(held), collection];
      if (!this.source.readsAhead || !asked.some((days) => overlap(days, usual))) return asked;
      const [first, ...rest] = needed(held, usual);
      if (first && asked.every(({ from, to }) => within(from, usual) && within(to, usual)))
        return [{ from: first.from, to: (rest.at(-1) ?? first).to }];
      const wider = needed(held, { from: earlier(range.from, usual.from), to: later(range.to, usual.to) });
      return wider.length <= asked.length ? wider : asked;
    };

    let failure: unknown;
    for (let round = 0; round < ROUNDS; round++) {
      const held = mirror.read<Row>(collection, range, usable);
      if (held.records) {
        if (this.#outage) this.#noteStandIn(collection.kind, held.windows, range, needed(held));
        else if (mayLag && needed(held, range, DEFAULT_FRESHNESS).length > 0) this.caller.noteAge(LAG_NOTE);
        return held.records;
      }
      if (failure || this.#isHopeless()) throw failure ?? this.#outage;
      const early = this.#takeSent(collection, needed(held), held);
      const requests = early.size > 0 ? [...early.keys()] : widened(held);
      const step = this.caller.progress(requests.length, `Fetching ${collection.kind}`);
      await mapConcurrently(requests, async (window) => {
        const key = [collection.scope, collection.kind, window.from, window.to, held.lastWrite].join(' ');
        await this.#fetch(key, async (api) => {
          const rows = (await (early.get(window) ?? fetch(api, window))).filter(({ date }) => within(date, window));
          mirror.replace(collection, { ...window, fetchedAt: now }, rows, held.lastWrite);
        });
        step();
      }).catch((error) => {
        this.#survive(error, collection.scope);
        failure = error;
      });
    }
    throw new UserError('The account kept changing while it was being read. Ask again in a moment.');
  }

  /** Whether the mirror can answer for a range without a request. */
  holds(collection: Pick<Collection, 'scope' | 'kind' | 'today'>, range: DateRange): boolean {
    const { mirror, freshness } = this.source;
    const { windows } = mirror.read(collection, range, () => false);
    return requestsFor(windows, range, { ...collection, now: this.caller.now }, freshness).length === 0;
  }

  async document<T>(scope: string, key: string, life: keyof Freshness, fetch: (api: Api) => Promise<T>): Promise<T> {
    const { mirror, freshness, mayLag } = this.source;
    const held = mirror.document<T>(scope, key);
    if (held && isFresh(held, this.caller.now, freshness[life])) {
      if (mayLag && !isFresh(held, this.caller.now, DEFAULT_FRESHNESS[life])) this.caller.noteAge(LAG_NOTE);
      return held.value;
    }
    if (!this.#outage || !held) {
      try {
        return await this.#fetch(`${scope} ${key}`, async (api) => {
          const value = await fetch(api);
          mirror.saveDocument(scope, key, value, this.caller.now);
          return value;
        });
      } catch (error) {
        // One withheld permission, such as that for comments, says nothing about the rest of the athlete's copy.
        if (key !== 'profile' && failedWith(error, 'forbidden')) {
          mirror.removeDocument(scope, key);
          throw error;
        }
        this.#survive(error, scope);
        if (!held) throw error;
      }
    }
    this.#noteAge(key.split(' ')[0] ?? key, held.fetchedAt);
    return held.value;
  }

  /** A read that the mirror must not answer, and from which it still learns that access is gone. */
  live<T>(scope: string, fetch: (api: Api) => Promise<T>): Promise<T> {
    return fetch(this.source.connection(this.caller.signal)).catch((error) => {
      this.#survive(error, scope);
      throw error;
    });
  }

  /** The requests under way that bring some of these days. One from before a write of ours may miss that write. */
  #takeSent({ scope, kind }: Collection, days: DateRange[], { lastWrite }: Coverage): Map<DateRange, Sent['rows']> {
    const taken = this.sent.filter(
      (sent) =>
        sent.scope === scope &&
        sent.kind === kind &&
        sent.lastWrite === lastWrite &&
        days.some((needed) => overlap(needed, sent.window)),
    );
    this.sent = this.sent.filter((sent) => !taken.includes(sent));
    return new Map(taken.map(({ window, rows }) => [window, rows]));
  }

  async #fetch<T>(key: string, work: (api: Api) => Promise<T>): Promise<T> {
    const { inFlight, connection } = this.source;
    const value = await inFlight.share(key, this.caller.signal, (signal) => work(connection(signal)));
    this.#failing.clear();
    return value;
  }

  /** Whether even what the mirror lacks is not worth asking for. */
  #isHopeless(): boolean {
    return failedWith(this.#outage, 'quota') || this.#failing.size >= FAILURES_IN_AN_OUTAGE;
  }

  /** Only an outage or a spent quota lets the mirror stand in. Where access is gone, so is the copy. */
  #survive(error: unknown, scope: string): void {
    if (failedWith(error, 'bad_credential')) this.source.mirror.forget(this.source.id);
    if (failedWith(error, 'bad_credential', 'forbidden')) this.source.mirror.forget(scope);
    if (!failedWith(error, 'outage', 'quota')) throw error;
    this.#outage = error;
    this.#failing.add(scope);
  }

  #noteStandIn(kind: string, windows: Window[], range: DateRange, outdated: DateRange[]): void {
    const [missing] = gapsIn(windows, range);
    const stale = windows.filter((window) => (missing ? [range] : outdated).some((days) => overlap(window, days)));
    if (stale.length > 0) this.#noteAge(kind, Math.min(...stale.map(({ fetchedAt }) => fetchedAt)));
    if (missing) this.caller.noteAge(`Nothing is known of ${kind} from ${missing.from} on.`);
  }

  #noteAge(what: string, fetchedAt: number): void {
    this.caller.noteAge(`${this.#outage?.message} Answered from the local mirror, so recent changes may be missing.`);
    this.caller.noteAge(`Mirrored ${what}: ${ageInWords(this.caller.now - fetchedAt)} old.`);
  }
}
