import { randomUUID } from 'node:crypto';
import type { DateRange, IsoDate } from '../lib/dates.ts';
import type { Sqlite } from '../storage/sqlite.ts';
import { expire, gapsIn, type Window, withWindow } from './coverage.ts';
import { MirrorFile } from './mirror-file.ts';

/** One athlete's dated records of one kind. The scope names the API address, the credential's owner and the athlete. */
export interface Collection {
  scope: string;
  kind: string;
}

export interface Coverage {
  windows: Window[];
  /** Changes whenever the records do. */
  revision: string;
  /** Changes whenever a write of ours touches the collection. */
  lastWrite: string;
}

export interface StoredRecord {
  id: string;
  date: IsoDate;
  json: string;
}

const CONNECTION_BYTES = 150_000;
const DOCUMENT_CHARACTERS = 200_000_000;

const startsWith = (column: string, value = 1): string => `substr(${column}, 1, length(?${value})) = ?${value}`;

function coverageOf(database: Sqlite, { scope, kind }: Collection): Coverage {
  const [row] = database.all<{ windows: string; revision: string; last_write: string }>(
    'SELECT windows, revision, last_write FROM collections WHERE scope = ? AND kind = ?',
    [scope, kind],
  );
  return { windows: JSON.parse(row?.windows ?? '[]'), revision: row?.revision ?? '', lastWrite: row?.last_write ?? '' };
}

function saveCoverage(database: Sqlite, { scope, kind }: Collection, { windows, revision, lastWrite }: Coverage): void {
  const values = [scope, kind, JSON.stringify(windows), revision, lastWrite];
  database.run('INSERT OR REPLACE INTO collections VALUES (?, ?, ?, ?, ?)', values);
}

function recordsAsJson(database: Sqlite, { scope, kind }: Collection, range: DateRange): string {
  const [row] = database.all<{ list: string | null }>(
    `SELECT group_concat(json) AS list FROM (
      SELECT json FROM records WHERE scope = ? AND kind = ? AND date BETWEEN ? AND ? ORDER BY date, rowid)`,
    [scope, kind, range.from, range.to],
  );
  return `[${row?.list ?? ''}]`;
}

function saveRecords(database: Sqlite, { scope, kind }: Collection, records: readonly StoredRecord[]): void {
  for (const { id, date, json } of records) {
    database.run('INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)', [scope, kind, id, date, json]);
  }
}

/** The mirror as text. Each method is one transaction on plain data, so another thread can ask for it. */
export class MirrorTables {
  readonly id: string = randomUUID();
  readonly #file: MirrorFile;

  constructor(path: string, log: (message: string) => void) {
    this.#file = new MirrorFile(path, log);
  }

  coverage(collection: Collection): Coverage {
    return this.#file.run('statement', (database) => coverageOf(database, collection));
  }

  /** Reads coverage and records at one instant. */
  records(collection: Collection, range: DateRange): Coverage & { json: string } {
    return this.#file.run('read', (database) => ({
      ...coverageOf(database, collection),
      json: recordsAsJson(database, collection, range),
    }));
  }

  /** Stores a fetched window, which drops what was deleted upstream. */
  replace(collection: Collection, window: Window, records: readonly StoredRecord[], lastWriteSeen: string): void {
    this.#file.run('write', (database) => {
      const { windows, revision, lastWrite } = coverageOf(database, collection);
      // A write of ours landed while the request was out, so the reply may be from before it.
      if (lastWrite !== lastWriteSeen) return;
      // Most refetches bring nothing new, and what was decoded or loaded for SQL then stays good.
      const isSame =
        gapsIn(windows, window).length === 0 &&
        recordsAsJson(database, collection, window) === `[${records.map(({ json }) => json).join()}]`;
      if (!isSame) {
        const values = [collection.scope, collection.kind, window.from, window.to];
        database.run('DELETE FROM records WHERE scope = ? AND kind = ? AND date BETWEEN ? AND ?', values);
        saveRecords(database, collection, records);
      }
      saveCoverage(database, collection, {
        windows: withWindow(windows, window),
        revision: isSame ? revision : randomUUID(),
        lastWrite,
      });
    });
  }

  /** Records a write of ours: what it saved and removed, and the days that have to be fetched again. */
  noteWrite(
    collection: Collection,
    write: { saved?: StoredRecord[]; removed?: (string | number)[]; stale: DateRange[] },
  ): void {
    this.#file.run('write', (database) => {
      saveRecords(database, collection, write.saved ?? []);
      for (const id of write.removed ?? []) {
        const values = [collection.scope, collection.kind, String(id)];
        database.run('DELETE FROM records WHERE scope = ? AND kind = ? AND id = ?', values);
      }
      const windows = write.stale.reduce(expire, coverageOf(database, collection).windows);
      saveCoverage(database, collection, { windows, revision: randomUUID(), lastWrite: randomUUID() });
    });
  }

  /** Has these days fetched again, for every athlete. For changes that are known of, but not in detail. */
  expireRecords(kind: string, range: DateRange): void {
    const scopes = this.#file.run('read', (database) =>
      database.all<{ scope: string }>('SELECT scope FROM collections WHERE kind = ?', [kind]),
    );
    for (const { scope } of scopes) this.noteWrite({ scope, kind }, { stale: [range] });
  }

  document(scope: string, key: string): { json: string; fetchedAt: number; expired: boolean } | undefined {
    return this.#file.run('statement', (database) => {
      const [row] = database.all<{ json: string; fetched_at: number; expired: number }>(
        'SELECT json, fetched_at, expired FROM documents WHERE scope = ? AND key = ?',
        [scope, key],
      );
      return row && { json: row.json, fetchedAt: row.fetched_at, expired: row.expired === 1 };
    });
  }

  /** Past the size cap, the documents that were fetched longest ago go. */
  saveDocument(scope: string, key: string, json: string, fetchedAt: number): void {
    this.#file.run('write', (database) => {
      const values = [scope, key, fetchedAt, json.length, json];
      database.run('INSERT OR REPLACE INTO documents VALUES (?, ?, ?, 0, ?, ?)', values);
      if (json.length < 20_000) return;
      database.run(
        `DELETE FROM documents WHERE rowid IN (SELECT rowid FROM (
          SELECT rowid, sum(size) OVER (ORDER BY fetched_at DESC, rowid DESC) AS held FROM documents) WHERE held > ?)`,
        [DOCUMENT_CHARACTERS],
      );
    });
  }

  removeDocument(scope: string, key: string): void {
    this.#file.run('write', (database) =>
      database.run('DELETE FROM documents WHERE scope = ? AND key = ?', [scope, key]),
    );
  }

  expireDocuments(scopePrefix: string, keyPrefix: string): void {
    this.#file.run('write', (database) =>
      database.run(`UPDATE documents SET expired = 1 WHERE ${startsWith('key')} AND ${startsWith('scope', 2)}`, [
        keyPrefix,
        scopePrefix,
      ]),
    );
  }

  /** Removes everything whose scope starts with the prefix. */
  forget(scopePrefix: string): void {
    this.#file.run('write', (database) => {
      for (const table of ['records', 'collections', 'documents']) {
        database.run(`DELETE FROM ${table} WHERE ${startsWith('scope')}`, [scopePrefix]);
      }
    });
  }

  /** About how much memory it takes, if it is kept there. */
  bytes(): number {
    const [size] = this.#file.run('read', (database) =>
      database.all<{ bytes: number }>(
        'SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size',
      ),
    );
    return CONNECTION_BYTES + (size?.bytes ?? 0);
  }

  close(): void {
    this.#file.close();
  }
}
