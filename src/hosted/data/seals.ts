// Each user's journal and facts are encrypted with a key of their own, and that key with the keyring. A rotation
// therefore leaves the values by which rows are looked up as they are. A user's rows are sealed once the key exists.
import { sql } from 'kysely';
import type { Seal } from '../../storage/seal.ts';
import { randomSecret } from '../../storage/secrets.ts';
import type { Store } from '../../storage/store.ts';
import { Keyring } from './keyring.ts';

/** Each table's primary key within an owner, the columns that are looked up, and the one with the content. */
const SEALED = [
  { table: 'changes', key: ['id'], names: ['id', 'family'], content: 'json' },
  { table: 'edits', key: ['change_id', 'position'], names: ['change_id', 'item_key', 'likeness'], content: 'json' },
  { table: 'edit_records', key: ['change_id', 'position', 'sequence'], names: ['change_id'], content: 'json' },
  { table: 'blobs', key: ['key'], names: [], content: 'data' },
  { table: 'facts', key: ['athlete'], names: [], content: 'document' },
] as const;

export function sealWith(secret: string, owner: string): Seal {
  const keyring = new Keyring([secret]);
  return {
    hide: (text) => keyring.seal(text, owner),
    name: (text) => keyring.sealAlike(text, owner),
    open(stored) {
      const content = keyring.open(stored, owner);
      if (!content) throw new Error("A value is not under its owner's key.");
      return content.toString();
    },
  };
}

/** A row at a time, since one may hold megabytes. */
async function sealRows(store: Store, owner: string, seal: Seal): Promise<void> {
  for (const { table, key, names, content } of SEALED) {
    const from = sql`from ${sql.table(table)} where owner = ${owner}`;
    const places = await sql<object>`select ${sql.join(key.map((column) => sql.ref(column)))} ${from}`.execute(store);
    for (const place of places.rows) {
      const isRow = sql.join(
        Object.entries(place).map(([column, value]) => sql`${sql.ref(column)} = ${value}`),
        sql` and `,
      );
      const { rows } = await sql<Record<string, string | null>>`select * ${from} and ${isRow}`.execute(store);
      const values = [content, ...names].flatMap((column) => {
        const text = rows[0]?.[column];
        if (typeof text !== 'string') return [];
        return sql`${sql.ref(column)} = ${column === content ? seal.hide(text) : seal.name(text)}`;
      });
      if (values.length === 0) continue;
      await sql`update ${sql.table(table)} set ${sql.join(values)} where owner = ${owner} and ${isRow}`.execute(store);
    }
  }
}

export class Seals {
  readonly #store: Store;
  readonly #keyring: Keyring;

  constructor(store: Store, keyring: Keyring) {
    this.#store = store;
    this.#keyring = keyring;
  }

  async of(owner: string): Promise<Seal> {
    return sealWith(await this.secretOf(owner), owner);
  }

  /** A user's own key, for `sealWith`. */
  async secretOf(owner: string): Promise<string> {
    const row = await this.#store
      .selectFrom('data_keys')
      .select('sealed')
      .where('owner', '=', owner)
      .executeTakeFirst();
    if (!row) return this.#makeKey(owner).then(() => this.secretOf(owner));
    const secret = this.#keyring.open(row.sealed, owner);
    if (!secret) throw new Error("No listed key opens a user's own key.");
    return secret.toString();
  }

  /** Seals what an earlier release stored in clear, and returns for how many users. */
  async sealEarlier(): Promise<number> {
    const store = this.#store;
    let count = 0;
    for (const { table } of SEALED) {
      const owners = await store
        .selectFrom(table)
        .select('owner')
        .distinct()
        .where('owner', 'not in', store.selectFrom('data_keys').select('owner'))
        .execute();
      for (const { owner } of owners) await this.#makeKey(owner);
      count += owners.length;
    }
    // The clear text would stay in the database's free pages.
    if (count > 0) await sql`vacuum`.execute(store);
    return count;
  }

  async #makeKey(owner: string): Promise<void> {
    const secret = randomSecret();
    await this.#store.transaction().execute(async (store) => {
      const { numInsertedOrUpdatedRows } = await store
        .insertInto('data_keys')
        .values({ owner, sealed: this.#keyring.seal(secret, owner) })
        .onConflict((conflict) => conflict.doNothing())
        .executeTakeFirstOrThrow();
      if (numInsertedOrUpdatedRows) await sealRows(store, owner, sealWith(secret, owner));
    });
  }
}
