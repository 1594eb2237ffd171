import { sql } from 'kysely';
import type { Allowance } from '../../changes/allowance.ts';
import { ApiError } from '../../intervals/errors.ts';
import { DAY_MS } from '../../lib/dates.ts';
import { counted } from '../../lib/text.ts';
import { digestOf } from '../../storage/secrets.ts';
import type { Store } from '../../storage/store.ts';
import { leftOf, promiseOf, type Use, usualQuota } from './shares.ts';

const MINUTE_MS = 60_000;
/** Whole minutes before the present one, which together cover the service's rolling window. */
const WINDOW_MINUTES = 15;
const PART = "Your part of this server's Intervals.icu request quota";
const TOMORROW = 'It renews at 00:00 UTC.';

/** One user's part of the quota, for the length of one request. */
export interface Share extends Allowance {
  /** Counts one request, or refuses it as the service would, so that the mirror answers where it can. */
  spend(): Promise<void>;
}

/** The app's API quota, which all users share. `shares.ts` has the rules. */
export class Quota {
  readonly #store: Store;
  readonly #now: () => number;
  readonly #daily: number | undefined;

  constructor(store: Store, now: () => number, daily: number | undefined) {
    this.#store = store;
    this.#now = now;
    this.#daily = daily;
  }

  shareOf(owner: string): Share {
    let isChanging = false;
    return {
      spend: () => this.#spend(owner, isChanging),
      unlock() {
        isChanging = true;
      },
      balance: async () => {
        const use = await this.#use(this.#store, owner);
        const { today, quarter } = leftOf(use, true);
        return {
          left: Math.min(today, quarter),
          kept: use.kept,
          renews: today <= quarter ? TOMORROW : 'More comes free within 15 minutes.',
        };
      },
      keep: (requests) => this.#keep(owner, requests),
    };
  }

  async removeOld(): Promise<void> {
    const { day, minute } = this.#time();
    await this.#store.deleteFrom('quota_use').where('day', '<', day).execute();
    await this.#store
      .deleteFrom('quota_minutes')
      .where('minute', '<', minute - WINDOW_MINUTES)
      .execute();
  }

  #time(): { day: number; minute: number } {
    return { day: Math.floor(this.#now() / DAY_MS), minute: Math.floor(this.#now() / MINUTE_MS) };
  }

  #rowOf(owner: string): { day: number; spender: string } {
    const { day } = this.#time();
    return { day, spender: digestOf(`${day} ${owner}`) };
  }

  #spend(owner: string, isChanging: boolean): Promise<void> {
    return this.#store.transaction().execute(async (store) => {
      const row = this.#rowOf(owner);
      // This locks the user's row, so that their requests on other replicas wait for this count.
      await store
        .insertInto('quota_use')
        .values({ ...row, requests: 0, kept: 0 })
        .onConflict((conflict) => conflict.columns(['day', 'spender']).doUpdateSet({ day: row.day }))
        .execute();
      const use = await this.#use(store, owner);
      const { today, quarter } = leftOf(use, isChanging);
      const undo = use.kept > 0 && !isChanging ? `, but for ${use.kept} that are kept to finish or undo a change` : '';
      if (today < 1)
        throw new ApiError(
          'quota',
          `${PART} (${use.requests + (undo ? use.kept : 0)} today) is spent${undo}. ${TOMORROW}`,
        );
      if (quarter < 1) {
        const wait = counted(await this.#minutesUntilFree(store, use, row.spender, isChanging), 'minute');
        throw new ApiError('quota', `${PART} for this quarter of an hour is spent. Try again in ${wait}.`);
      }
      await store
        .updateTable('quota_use')
        .set({ requests: use.requests + 1, kept: Math.min(use.kept, isChanging ? today - 1 : use.kept) })
        .where('day', '=', row.day)
        .where('spender', '=', row.spender)
        .execute();
      await store
        .insertInto('quota_minutes')
        .values({ minute: this.#time().minute, spender: row.spender, requests: 1 })
        .onConflict((conflict) =>
          conflict
            .columns(['minute', 'spender'])
            .doUpdateSet((old) => ({ requests: old('quota_minutes.requests', '+', 1) })),
        )
        .execute();
    });
  }

  /** Requests leave the window a minute at a time, the oldest first. */
  async #minutesUntilFree(store: Store, use: Use, spender: string, isChanging: boolean): Promise<number> {
    const oldest = this.#time().minute - WINDOW_MINUTES;
    const rows = store.selectFrom('quota_minutes').selectAll().where('minute', '>=', oldest).orderBy('minute');
    const quarter = { ...use.quarter };
    for (const row of await rows.execute()) {
      quarter.all -= row.requests;
      if (row.spender === spender) quarter.own -= row.requests;
      if (leftOf({ ...use, quarter }, isChanging).quarter >= 1) return row.minute - oldest + 1;
    }
    return WINDOW_MINUTES + 1;
  }

  async #keep(owner: string, wanted: number): Promise<void> {
    const kept = Math.min(wanted, leftOf(await this.#use(this.#store, owner), true).today);
    await this.#store
      .insertInto('quota_use')
      .values({ ...this.#rowOf(owner), requests: 0, kept })
      .onConflict((conflict) => conflict.columns(['day', 'spender']).doUpdateSet({ kept }))
      .execute();
  }

  async #use(store: Store, owner: string): Promise<Use> {
    const { day, spender } = this.#rowOf(owner);
    const sumOf = (value: string, where = sql`1 = 1`) =>
      sql<number>`coalesce(sum(case when ${where} then ${sql.raw(value)} end), 0)`;
    const isOwn = sql`spender = ${spender}`;
    const today = store.selectFrom('quota_use').where('day', '=', day);
    const count = sql<number>`count(*)`.as('count');
    const { members, spenders } = await store
      .selectNoFrom([store.selectFrom('users').select(count).as('members'), today.select(count).as('spenders')])
      .executeTakeFirstOrThrow();
    const daily = this.#daily ?? usualQuota(members ?? 0);
    // Those who have left since midnight have used their promises.
    const users = Math.max(members ?? 0, spenders ?? 0);
    const beyond = `requests + kept - ${promiseOf(daily, users)}`;
    const totals = await today
      .select([
        sumOf(beyond, sql`${sql.raw(beyond)} > 0`).as('lent'),
        sumOf('requests', isOwn).as('requests'),
        sumOf('kept', isOwn).as('kept'),
      ])
      .executeTakeFirstOrThrow();
    const quarter = await store
      .selectFrom('quota_minutes')
      .select([sumOf('requests').as('all'), sumOf('requests', isOwn).as('own')])
      .where('minute', '>=', this.#time().minute - WINDOW_MINUTES)
      .executeTakeFirstOrThrow();
    return { daily, users, ...totals, quarter };
  }
}
