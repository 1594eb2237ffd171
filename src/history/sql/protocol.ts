// What passes between the main thread and a SQL worker.

export type Cell = string | number | null;

/** Every measure is REAL, so that `moving_s / 3600` is not cut to a whole number. */
export type ColumnType = 'TEXT' | 'REAL' | 'INTEGER';

export interface TableCopy {
  name: string;
  columns: { name: string; type: ColumnType }[];
  /** Each a `Cell[]` as JSON, which crosses threads faster than an array does, and takes less memory. */
  rows: string[];
}

export interface Request {
  /** Replace the worker's tables of these names first. */
  tables: TableCopy[];
  sql: string;
  /** What `'now'` means: the athlete's wall clock, as if it were UTC. */
  clockMs: number;
  deadlineMs: number;
  mostRows: number;
}

export interface Rows {
  columns: string[];
  rows: Cell[][];
  /** The statement had more rows than these. */
  more: boolean;
}

export interface Failure {
  failure: 'not_a_read' | 'not_one_statement' | 'time' | 'memory' | 'too_long' | 'invalid';
  /** SQLite's own words. */
  detail?: string;
}

export type Outcome = Rows | Failure;

/** `started` comes once the tables are loaded, which does not count against the deadline. */
export type Message = 'started' | Outcome;

export const LIMITS = {
  deadlineMs: 5000,
  heapMegabytes: 128,
  valueMegabytes: 2,
  resultCharacters: 1_000_000,
};
