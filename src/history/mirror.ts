import { LRUCache } from 'lru-cache';
import type { DateRange, IsoDate } from '../lib/dates.ts';
import type { Window } from './coverage.ts';
import type { Collection, Coverage, MirrorTables, StoredRecord } from './mirror-tables.ts';

export interface Dated {
  id?: string | number;
  date: IsoDate;
}

/** The tables, or a stand-in for those of another thread. */
export type Tables = Omit<MirrorTables, 'id' | 'bytes'>;

const DECODED_CHARACTERS = 24_000_000;

const stored = (record: Dated): StoredRecord => ({
  id: String(record.id ?? record.date),
  date: record.date,
  json: JSON.stringify(record),
});

/** What has been fetched: dated records with the windows they cover, and whole documents by key. */
export class Mirror {
  readonly #tables: Tables;
  /** Decoding ten years of JSON is most of a warm read. Callers share these lists and must not change them. */
  readonly #decoded = new LRUCache<string, readonly Dated[]>({ maxSize: DECODED_CHARACTERS });

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  /** Gives coverage and records of one instant. The records are only loaded if `wanted` accepts the coverage. */
  read<Row extends Dated>(
    collection: Collection,
    range: DateRange,
    wanted: (coverage: Coverage) => boolean,
  ): Coverage & { records?: readonly Row[] } {
    const keyOf = ({ revision }: Coverage): string => `${revision} ${range.from} ${range.to}`;
    const seen = this.#tables.coverage(collection);
    if (!wanted(seen)) return seen;
    const decoded = this.#decoded.get(keyOf(seen));
    if (decoded) return { ...seen, records: decoded as readonly Row[] };
    const { json, ...coverage } = this.#tables.records(collection, range);
    const records = wanted(coverage) ? this.#parse<Row[]>(json) : undefined;
    if (records) this.#decoded.set(keyOf(coverage), records, { size: json.length + 500 });
    return { ...coverage, records };
  }

  replace(collection: Collection, window: Window, records: readonly Dated[], lastWriteSeen: string): void {
    this.#tables.replace(collection, window, records.map(stored), lastWriteSeen);
  }

  noteWrite(
    collection: Collection,
    write: { saved?: Dated[]; removed?: (string | number)[]; stale: DateRange[] },
  ): void {
    this.#tables.noteWrite(collection, { ...write, saved: write.saved?.map(stored) });
  }

  document<T>(scope: string, key: string): { value: T; fetchedAt: number; expired: boolean } | undefined {
    const held = this.#tables.document(scope, key);
    const value = held && this.#parse<T>(held.json);
    return held && value !== undefined ? { value, fetchedAt: held.fetchedAt, expired: held.expired } : undefined;
  }

  saveDocument(scope: string, key: string, value: unknown, fetchedAt: number): void {
    this.#tables.saveDocument(scope, key, JSON.stringify(value), fetchedAt);
  }

  removeDocument(scope: string, key: string): void {
    this.#tables.removeDocument(scope, key);
  }

  expireDocuments(scopePrefix: string, keyPrefix: string): void {
    this.#tables.expireDocuments(scopePrefix, keyPrefix);
  }

  forget(scopePrefix: string): void {
    this.#tables.forget(scopePrefix);
  }

  close(): void {
    this.#tables.close();
  }

  /** Text that does not parse shows a damaged file, so all is fetched again. */
  #parse<T>(json: string): T | undefined {
    try {
      return JSON.parse(json);
    } catch {
      this.forget('');
      return undefined;
    }
  }
}
