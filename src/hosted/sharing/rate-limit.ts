import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import RateLimiterStoreAbstract from 'rate-limiter-flexible/lib/RateLimiterStoreAbstract.js';
import { refusal } from '../../mcp/http/messages.ts';
import { digestOf } from '../../storage/secrets.ts';
import type { Tables } from '../../storage/store.ts';
import type { Host } from '../host.ts';

type Shared = Pick<Host, 'store' | 'now'>;

interface Limit {
  /** Tells this limit's counts from the others'. */
  name: string;
  most: number;
  what: string;
  per: 'minute' | 'hour';
  /** How many to count at once, ahead of their use. Each count is a write, for which SQLite holds everyone up. */
  ahead?: number;
}

const MOST_CALLERS = 10_000;
const SECONDS = { minute: 60, hour: 3600 };

/** The library's own SQL stores each want their driver's client, and this one serves both through the query builder. */
class StoreLimiter extends RateLimiterStoreAbstract {
  readonly #shared: Shared;

  constructor(shared: Shared, { name, most, per }: Limit) {
    const window = { keyPrefix: name, points: most, duration: SECONDS[per] };
    super({
      ...window,
      storeClient: shared.store,
      // A caller past the limit costs the database nothing more.
      inMemoryBlockOnConsumed: most + 1,
      // While the database is down, each replica counts for itself.
      insuranceLimiter: new RateLimiterMemory(window),
    });
    this.#shared = shared;
  }

  _upsert(key: string, points: number, windowMs: number): Promise<Tables['rate_limits']> {
    const now = this.#shared.now();
    const isOver = sql`rate_limits.expires_at <= ${now}`;
    return this.#shared.store
      .insertInto('rate_limits')
      .values({ key, points, expires_at: now + windowMs })
      .onConflict((conflict) =>
        conflict.column('key').doUpdateSet({
          points: sql`excluded.points + case when ${isOver} then 0 else rate_limits.points end`,
          expires_at: sql`case when ${isOver} then excluded.expires_at else rate_limits.expires_at end`,
        }),
      )
      .returningAll()
      .executeTakeFirstOrThrow();
  }

  _getRateLimiterRes(_key: string, _added: number, { points, expires_at }: Tables['rate_limits']): RateLimiterRes {
    return new RateLimiterRes(Math.max(0, this.points - points), expires_at - this.#shared.now(), points);
  }
}

/** Counts across replicas, in fixed windows. The function that it returns fails with a 429 for a caller past the limit. */
export function rateLimit(shared: Shared, limit: Limit): (caller: string, count?: number) => Promise<void> {
  const limiter = new StoreLimiter(shared, limit);
  const paid = new LRUCache<string, { left: number; until: number }>({ max: MOST_CALLERS });
  return async (caller, count = 1) => {
    const credit = paid.get(caller);
    if (credit && credit.left >= count && credit.until > shared.now()) {
      credit.left -= count;
      return;
    }
    const counted = Math.max(count, limit.ahead ?? 1);
    const { msBeforeNext } = await limiter.consume(digestOf(caller), counted).catch((outcome) => {
      if (!(outcome instanceof RateLimiterRes)) throw outcome;
      const seconds = String(Math.ceil(outcome.msBeforeNext / 1000));
      throw refusal(429, `The limit is ${limit.most} ${limit.what} per ${limit.per}. Try again in ${seconds} s.`, {
        'retry-after': seconds,
      });
    });
    // Requests that came together have each counted ahead.
    const other = paid.get(caller);
    const kept = other && other.until > shared.now() ? other.left : 0;
    paid.set(caller, { left: kept + counted - count, until: shared.now() + msBeforeNext });
  };
}

export async function removeEndedWindows({ store, now }: Shared): Promise<void> {
  await store.deleteFrom('rate_limits').where('expires_at', '<=', now()).execute();
}
