import { groupBy, inBatches, present } from '../lib/lists.ts';
import type { Seal } from '../storage/seal.ts';
import type { Store, Tables } from '../storage/store.ts';
import { type Change, type Edit, isWritten, PREVIEW_LIFE_MS } from './change.ts';
import { decode, encode } from './codec.ts';
import type { Lease } from './lock.ts';
import { applyRecord, type ChangeRecord, type EditRecord, isOpen } from './records.ts';
import { markStanding } from './standing.ts';

/** Which items a question to the journal is about. */
export interface Kind {
  resource: string;
  athlete: string;
}

/** An edit that was, or may have been, written. Whether it has been reversed shows only in its whole change. */
export type JournalledEdit = Edit & { changeId: string; sequence: number };

export type Entry = { edit: Edit; record: EditRecord } | { edit?: undefined; record: ChangeRecord };

type RecordRow = Pick<Tables['edit_records'], 'change_id' | 'position' | 'sequence' | 'at' | 'json'>;

/** Long enough that a late commit is told that its preview expired, rather than that it never existed. */
const FORGET_PREVIEWS_MS = 7 * PREVIEW_LIFE_MS;
const ROWS_PER_STATEMENT = 1000;
const WHOLE_CHANGE = -1;

const placeOf = ({ change_id, position }: { change_id: string; position: number }): string =>
  `${change_id} ${position}`;

function editFrom({ open }: Seal, json: string, records: readonly RecordRow[] = []): Edit {
  const edit = decode<Edit>(open(json));
  edit.result = 'not_attempted';
  for (const row of records) applyRecord(edit, decode(open(row.json)), row);
  return edit;
}

export function applyToChange(change: Change, record: ChangeRecord, at: number): void {
  if (record.kind === 'begun') change.committedAt ??= at;
  else change.warnedOf = [...(change.warnedOf ?? []), ...record.conflicts];
}

/** One owner's previews, and the record of what happened to them. Nothing in it is ever updated. */
export class Journal {
  readonly store: Store;
  readonly owner: string;
  /** Covers ids of changes too, which begin with their summaries. */
  readonly seal: Seal;

  constructor(store: Store, owner: string, seal: Seal) {
    this.seal = seal;
    this.store = store;
    this.owner = owner;
  }

  async add(change: Change): Promise<void> {
    const { store, owner, seal } = this;
    const { id, family, createdAt, edits, ...rest } = change;
    const old = this.#previews().where('created_at', '<', createdAt - FORGET_PREVIEWS_MS);
    await store.deleteFrom('edits').where('owner', '=', owner).where('change_id', 'in', old).execute();
    await store.deleteFrom('changes').where('owner', '=', owner).where('id', 'in', old).execute();
    // The edits go first: without their change they are never read.
    await this.#addEdits(store, id, edits);
    const row = {
      owner,
      id: seal.name(id),
      family: seal.name(family),
      created_at: createdAt,
      json: seal.hide(encode(rest)),
    };
    await store.insertInto('changes').values(row).execute();
  }

  /** Adds records, and any edits that are new to the change, if the lease still holds. Returns the first's place. */
  append(lease: Lease, changeId: string, at: number, entries: readonly Entry[], added: Edit[] = []): Promise<number> {
    return this.store.transaction().execute(async (store) => {
      await lease.renew(store);
      const first = (await this.position(store)) + 1;
      const change_id = this.seal.name(changeId);
      const rows = entries.map(({ edit, record }, index) => {
        const sequence = first + index;
        const next = edit && applyRecord({ ...edit }, record, { sequence, at });
        return {
          owner: this.owner,
          change_id,
          position: edit?.position ?? WHOLE_CHANGE,
          sequence,
          at,
          kind: record.kind,
          item_id: next?.id ?? null,
          is_open: Number(next ? isOpen(next) : false),
          json: this.seal.hide(encode(record)),
        };
      });
      await this.#addEdits(store, changeId, added);
      for (const some of inBatches(rows, ROWS_PER_STATEMENT))
        await store.insertInto('edit_records').values(some).execute();
      return first;
    });
  }

  /** The place of the last record. */
  async position(store = this.store): Promise<number> {
    const row = await store
      .selectFrom('edit_records')
      .select(({ fn }) => fn.max('sequence').as('last'))
      .where('owner', '=', this.owner)
      .executeTakeFirst();
    return row?.last ?? 0;
  }

  /** A change with all its undos and redos. */
  async familyOf(id: string): Promise<Change[]> {
    const { store, owner, seal } = this;
    const own = store.selectFrom('changes').where('owner', '=', owner);
    const members = own.where('family', 'in', own.select('family').where('id', '=', seal.name(id)));
    const rows = await members.selectAll().orderBy('created_at').execute();
    const edits = await store
      .selectFrom('edits')
      .select(['change_id', 'position', 'json'])
      .where('owner', '=', owner)
      .where('change_id', 'in', members.select('id'))
      .orderBy('position')
      .execute();
    const records = await this.#records(rows.map((row) => row.id));
    const family = rows.map((row): Change => {
      const change = {
        ...decode<Change>(seal.open(row.json)),
        ...{ id: seal.open(row.id), family: seal.open(row.family), createdAt: row.created_at },
        edits: edits.flatMap((edit) =>
          edit.change_id === row.id ? editFrom(seal, edit.json, records.get(placeOf(edit))) : [],
        ),
      };
      for (const { json, at } of records.get(placeOf({ change_id: row.id, position: WHOLE_CHANGE })) ?? [])
        applyToChange(change, decode(seal.open(json)), at);
      return change;
    });
    markStanding(family);
    return family;
  }

  async change(id: string): Promise<Change | undefined> {
    return (await this.familyOf(id)).find((change) => change.id === id);
  }

  /** The changes that were sent, or with `previews` those that wait for a commit. Newest first. */
  async *recent(previews = false): AsyncGenerator<Change> {
    const sent = this.store
      .selectFrom('edit_records')
      .select('change_id as id')
      .where('owner', '=', this.owner)
      .where('kind', '=', 'sent')
      .groupBy('change_id')
      .orderBy(({ fn }) => fn.max('sequence'), 'desc');
    for (const { id } of await (previews ? this.#previews().orderBy('created_at', 'desc') : sent).execute()) {
      const change = await this.change(this.seal.open(id));
      if (change) yield change;
    }
  }

  /** The ids of the changes with edits of which a read could still tell something new. Newest first. */
  async openChanges(since: number): Promise<string[]> {
    const rows = await this.store
      .selectFrom('edit_records as last')
      .select('change_id')
      .where('owner', '=', this.owner)
      .where('at', '>=', since)
      .where('is_open', '=', 1)
      .where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom('edit_records as later')
              .select('later.kind')
              .whereRef('later.owner', '=', 'last.owner')
              .whereRef('later.change_id', '=', 'last.change_id')
              .whereRef('later.position', '=', 'last.position')
              .whereRef('later.sequence', '>', 'last.sequence'),
          ),
        ),
      )
      .groupBy('change_id')
      .orderBy(({ fn }) => fn.max('sequence'), 'desc')
      .execute();
    return rows.map(({ change_id }) => this.seal.open(change_id));
  }

  /** The edits that were sent for some items, oldest first: by id, by the id before a restore, by key or by likeness. */
  async editsBy(
    { athlete, resource }: Kind,
    column: 'item_id' | 'former_id' | 'item_key' | 'likeness',
    values: readonly string[],
  ): Promise<JournalledEdit[]> {
    if (values.length === 0) return [];
    const { store, owner, seal } = this;
    const all = store.selectFrom('edits').where('edits.owner', '=', owner);
    const matching =
      column === 'item_id'
        ? all
            .innerJoin('edit_records as named', (join) =>
              join
                .onRef('named.owner', '=', 'edits.owner')
                .onRef('named.change_id', '=', 'edits.change_id')
                .onRef('named.position', '=', 'edits.position'),
            )
            .where('named.item_id', 'in', values)
        : all.where(column, 'in', column === 'former_id' ? values : values.map(seal.name));
    const rows = await matching
      .select(['edits.change_id', 'edits.position', 'edits.json'])
      .distinct()
      .where('athlete', '=', athlete)
      .where('resource', '=', resource)
      .execute();
    const records = await this.#records(
      rows.map(({ change_id }) => change_id),
      rows.map(({ position }) => position),
    );
    return rows
      .map((row) => {
        const edit = editFrom(seal, row.json, records.get(placeOf(row)));
        return Object.assign(edit, { sequence: edit.sequence ?? 0, changeId: seal.open(row.change_id) });
      })
      .filter((edit) => isWritten(edit) || edit.result === 'uncertain')
      .sort((a, b) => a.sequence - b.sequence || a.position - b.position);
  }

  /** The same by id, for each item apart. */
  async historiesOf(kind: Kind, ids: readonly string[]): Promise<Map<string | undefined, JournalledEdit[]>> {
    return groupBy(await this.editsBy(kind, 'item_id', ids), ({ id }) => id);
  }

  /** The keys under which edits were sent, of those that start with some text. */
  async keysStarting(kind: Kind, start: string): Promise<string[]> {
    const rows = await this.store
      .selectFrom('edits')
      .select('item_key')
      .distinct()
      .where('owner', '=', this.owner)
      .where('athlete', '=', kind.athlete)
      .where('resource', '=', kind.resource)
      .execute();
    const keys = present(rows.map(({ item_key }) => item_key)).map(this.seal.open);
    const sent = await this.editsBy(
      kind,
      'item_key',
      keys.filter((key) => key.startsWith(start)),
    );
    return [...new Set(present(sent.map(({ key }) => key)))];
  }

  /** An id, and those that its item has had since through deletions and restores; or with `back`, had before. */
  async lineage(kind: Kind, id: string, back = false): Promise<string[]> {
    const ids = [id];
    while (true) {
      const edits = await this.editsBy(kind, back ? 'item_id' : 'former_id', ids.slice(-1));
      const next = present(edits.map((edit) => (back ? edit.formerId : edit.id))).at(-1);
      if (next === undefined || ids.includes(next)) return ids;
      ids.push(next);
    }
  }

  /** The id that an item has now. */
  async currentId(kind: Kind, id: string): Promise<string> {
    return (await this.lineage(kind, id)).at(-1) ?? id;
  }

  #previews() {
    const { store, owner } = this;
    const begun = store.selectFrom('edit_records').select('change_id').where('owner', '=', owner);
    return store
      .selectFrom('changes')
      .select('id')
      .where('owner', '=', owner)
      .where('id', 'not in', begun.where('position', '=', WHOLE_CHANGE));
  }

  async #records(changeIds: string[], positions?: number[]): Promise<Map<string, RecordRow[]>> {
    if (changeIds.length === 0) return new Map();
    const all = this.store
      .selectFrom('edit_records')
      .select(['change_id', 'position', 'sequence', 'at', 'json'])
      .where('owner', '=', this.owner)
      .where('change_id', 'in', [...new Set(changeIds)]);
    const rows = await (positions ? all.where('position', 'in', [...new Set(positions)]) : all).execute();
    return groupBy(
      rows.sort((a, b) => a.sequence - b.sequence),
      placeOf,
    );
  }

  async #addEdits(store: Store, changeId: string, edits: readonly Edit[]): Promise<void> {
    const { name, hide } = this.seal;
    const change_id = name(changeId);
    const rows = edits.map(({ result: _, ...edit }): Tables['edits'] => ({
      owner: this.owner,
      change_id,
      position: edit.position,
      athlete: edit.athlete,
      resource: edit.resource,
      former_id: edit.formerId ?? null,
      item_key: edit.key === undefined ? null : name(edit.key),
      likeness: edit.likeness === undefined ? null : name(edit.likeness),
      json: hide(encode(edit)),
    }));
    for (const some of inBatches(rows, ROWS_PER_STATEMENT)) await store.insertInto('edits').values(some).execute();
  }
}
