import { rmSync } from 'node:fs';
import { UserError } from '../lib/errors.ts';
import { fileIdentity, IN_MEMORY, isDamaged, Sqlite } from '../storage/sqlite.ts';

/** Raise this when the tables, or the shape of a mirrored record, change. A mirror of another version is emptied. */
const MIRROR_VERSION = 2;

const SCHEMA = `
  DROP TABLE IF EXISTS records;
  DROP TABLE IF EXISTS collections;
  DROP TABLE IF EXISTS documents;
  CREATE TABLE records (scope TEXT, kind TEXT, id TEXT, date TEXT, json TEXT, PRIMARY KEY (scope, kind, id));
  CREATE INDEX records_by_date ON records (scope, kind, date);
  CREATE TABLE collections (
    scope TEXT, kind TEXT, windows TEXT, revision TEXT, last_write TEXT, PRIMARY KEY (scope, kind)
  );
  CREATE TABLE documents (
    scope TEXT, key TEXT, fetched_at REAL, expired INTEGER, size INTEGER, json TEXT, PRIMARY KEY (scope, key)
  );
  PRAGMA user_version = ${MIRROR_VERSION};`;

function removeMirrorFile(path: string): void {
  for (const file of [path, `${path}-journal`]) rmSync(file, { force: true });
}

/** The mirror's database. It holds nothing that cannot be fetched again, so trouble with it never fails a question. */
export class MirrorFile {
  #path: string;
  #database: Sqlite | undefined;
  #identity: bigint | undefined;
  readonly #log: (message: string) => void;

  constructor(path: string, log: (message: string) => void) {
    this.#path = path;
    this.#log = log;
  }

  /**
   * Runs work in a transaction, which a lone statement is by itself. A damaged file is rebuilt; a locked or full one
   * gives way to a mirror in memory.
   */
  run<T>(purpose: 'statement' | 'read' | 'write', work: (database: Sqlite) => T): T {
    for (let attempt = 1; ; attempt++) {
      try {
        const database = this.#open();
        return purpose === 'statement' ? work(database) : database.transaction(purpose, () => work(database));
      } catch (error) {
        if (error instanceof UserError || this.#path === IN_MEMORY) throw error;
        this.close();
        if (attempt > 1 || !this.#mend(error)) {
          this.#log(`The mirror file cannot be used (${String(error)}). Mirroring in memory until the next start.`);
          this.#path = IN_MEMORY;
        }
      }
    }
  }

  close(): void {
    this.#database?.close();
    this.#database = undefined;
  }

  /** Whether another attempt may work. Opening again also helps after another process replaced the file. */
  #mend(error: unknown): boolean {
    if (!isDamaged(error) && !(error instanceof SyntaxError)) return !/locked|busy/i.test(String(error));
    try {
      removeMirrorFile(this.#path);
      return true;
    } catch {
      return false;
    }
  }

  #open(): Sqlite {
    if (this.#database && this.#identity === fileIdentity(this.#path)) return this.#database;
    this.close();
    const database = new Sqlite(this.#path);
    this.#database = database;
    this.#identity = fileIdentity(this.#path);
    // A cache need not wait for the disk: damage from a power cut is found and mended.
    database.exec('PRAGMA synchronous = OFF');
    const isCurrent = (): boolean =>
      database.all<{ user_version: number }>('PRAGMA user_version')[0]?.user_version === MIRROR_VERSION;
    // The version is checked again under the lock, because another process may have been first.
    if (!isCurrent()) database.transaction('write', () => isCurrent() || database.exec(SCHEMA));
    return database;
  }
}
