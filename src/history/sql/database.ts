import type { Database, PreparedStatement, Sqlite3Static, SqlValue } from '@sqlite.org/sqlite-wasm';
import { messageOf } from '../../lib/errors.ts';
import { isRecord } from '../../lib/objects.ts';
import { type Cell, type Failure, LIMITS, type Outcome, type Request, type Rows, type TableCopy } from './protocol.ts';

const STEPS_BETWEEN_CHECKS = 20_000;

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

function cellOf(value: SqlValue): Cell {
  if (value === null || typeof value === 'string') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  return typeof value === 'bigint' ? String(value) : `(${value.byteLength} bytes)`;
}

function rowsOf(statement: PreparedStatement, mostRows: number): Rows {
  const columns = statement.getColumnNames([]);
  const rows: Cell[][] = [];
  let characters = 0;
  while (statement.step()) {
    if (rows.length === mostRows || characters > LIMITS.resultCharacters) return { columns, rows, more: true };
    const row = columns.map((_, index) => {
      // One row can hold many large values, so the limit applies within a row too.
      if (characters > LIMITS.resultCharacters + LIMITS.valueMegabytes * 1e6) throw new RangeError('too long');
      const cell = cellOf(statement.get(index));
      characters += typeof cell === 'string' ? cell.length : 8;
      return cell;
    });
    rows.push(row);
  }
  return { columns, rows, more: false };
}

/**
 * One athlete's copy, in WebAssembly memory. The engine has no way to the host's files or network. A native read-only
 * connection would still allow `ATTACH` and `VACUUM INTO`, and could not be ended in the middle of a statement.
 */
export class GuardedDatabase {
  readonly #sqlite: Sqlite3Static;
  readonly #database: Database;
  #guarding = false;
  #refused = false;
  #deadline = 0;

  constructor(sqlite: Sqlite3Static) {
    const { capi, oo1 } = sqlite;
    const database = new oo1.DB(':memory:');
    this.#sqlite = sqlite;
    this.#database = database;
    database.exec(`PRAGMA hard_heap_limit = ${LIMITS.heapMegabytes * 1e6}; PRAGMA temp_store = MEMORY`);
    capi.sqlite3_limit(database, capi.SQLITE_LIMIT_ATTACHED, 0);
    capi.sqlite3_limit(database, capi.SQLITE_LIMIT_LENGTH, LIMITS.valueMegabytes * 1e6);
    const reads: number[] = [capi.SQLITE_SELECT, capi.SQLITE_READ, capi.SQLITE_FUNCTION, capi.SQLITE_RECURSIVE];
    const authorize = (_: unknown, action: number): number => {
      if (!this.#guarding || reads.includes(action)) return capi.SQLITE_OK;
      this.#refused = true;
      return capi.SQLITE_DENY;
    };
    capi.sqlite3_set_authorizer(database, authorize, 0);
    const isOverdue = (): number => Number(this.#guarding && performance.now() > this.#deadline);
    capi.sqlite3_progress_handler(database, STEPS_BETWEEN_CHECKS, isOverdue, 0);
  }

  load({ name, columns, rows }: TableCopy): void {
    this.#guarding = false;
    const definitions = columns.map((column) => `${quoted(column.name)} ${column.type}`);
    this.#database.transaction((database) => {
      database.exec(`DROP TABLE IF EXISTS ${name}; CREATE TABLE ${name} (${definitions.join()})`);
      const insert = database.prepare(`INSERT INTO ${name} VALUES (${columns.map(() => '?').join()})`);
      const bindNumber = this.#sqlite.wasm.exports.sqlite3_bind_double;
      for (const row of rows) {
        (JSON.parse(row) as Cell[]).forEach((cell, index) => {
          // Most cells are numbers, and the library's own binding takes several times as long.
          if (typeof cell === 'number') bindNumber(insert.pointer, index + 1, cell);
          else if (cell !== null) insert.bind(index + 1, cell);
        });
        insert.stepReset().clearBindings();
      }
      insert.finalize();
      database.exec(`CREATE INDEX ${name}_by_date ON ${name} (date)`);
    });
  }

  query({ sql, deadlineMs, mostRows }: Request): Outcome {
    this.#guarding = true;
    this.#refused = false;
    this.#deadline = performance.now() + deadlineMs;
    const statement = this.#database.prepare(sql);
    try {
      // SQLite compiles the first statement only, and would drop any other without a word.
      const compiled = this.#sqlite.capi.sqlite3_sql(statement);
      const rest = sql.slice(compiled.length).replace(/--.*|\/\*[\s\S]*?(\*\/|$)|[\s;]/g, '');
      if (rest !== '') return { failure: 'not_one_statement' };
      // VACUUM is compiled without asking the authorizer.
      if (!this.#sqlite.capi.sqlite3_stmt_readonly(statement) || statement.columnCount === 0)
        return { failure: 'not_a_read' };
      if (statement.parameterCount > 0) return { failure: 'invalid', detail: 'write values out, not as ? or :name' };
      return rowsOf(statement, mostRows);
    } finally {
      statement.finalize();
    }
  }

  failureOf(error: unknown): Failure {
    const { capi } = this.#sqlite;
    const [message, resultCode] = [messageOf(error), isRecord(error) && error.resultCode];
    if (this.#refused || /may not be modified/.test(message)) return { failure: 'not_a_read' };
    if (/empty SQL/.test(message)) return { failure: 'not_one_statement' };
    if (resultCode === capi.SQLITE_INTERRUPT) return { failure: 'time' };
    if (resultCode === capi.SQLITE_TOOBIG || message === 'too long') return { failure: 'too_long' };
    // Anything that is not SQLite's own error has left the engine in an unknown state.
    if (resultCode === capi.SQLITE_NOMEM || resultCode === undefined) return { failure: 'memory' };
    return { failure: 'invalid', detail: message.replace(/^.*?result code \d+: /, '') };
  }
}
