import { Temporal } from 'temporal-polyfill';
import { believedOf, judged } from '../../analysis/quality/doubts.ts';
import type { IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import type { Account } from '../account.ts';
import type { History } from '../history.ts';
import { adviceFor } from './advice.ts';
import { withMendedDates } from './dates.ts';
import { SandboxPool } from './pool.ts';
import { LIMITS, type Rows } from './protocol.ts';
import type { TableSource } from './sandbox.ts';
import { type Column, type Records, VIEW_NAMES, type ViewName, viewsOf } from './views.ts';
import { wholeHistory } from './whole-history.ts';

/** Whose history is asked about, by whom and when. */
interface Asker {
  account: Account;
  athlete: Athlete;
  history: History;
  today: IsoDate;
  timeZone: string;
  now: number;
  signal: AbortSignal;
}

interface Answer extends Rows {
  /** The records of each view that the statement names. */
  read: { [Name in ViewName]?: readonly Records[Name][] };
}

const pool = new SandboxPool();

function cellOf(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
}

/** What is withheld from a view's records. It depends on them alone, so it is worked out only when they change. */
const BELIEVED: { [Name in ViewName]?: (records: readonly Records[Name][]) => readonly Records[Name][] } = {
  // Distance and time stay, so that sums are the service's own.
  activities: (all) =>
    judged(all).map((one) =>
      one.doubts
        ? { ...believedOf(one), distance_m: one.distance_m, moving_s: one.moving_s, elapsed_s: one.elapsed_s }
        : one,
    ),
};

function tableOf<Name extends ViewName>(
  name: Name,
  columns: Column<Records[Name]>[],
  records: readonly Records[Name][],
  { today, athlete }: Asker,
): TableSource {
  const header = columns.map((column) => ({ name: column.name, type: column.type }));
  return {
    name,
    // The mirror hands out the same records, and list of activities, until they change. Wellness from today on is made anew for each call.
    version: [
      today,
      JSON.stringify([header, athlete.sport_settings]),
      ...(name === 'activities'
        ? [records]
        : records.map((row) => (name === 'wellness' && row.date >= today ? JSON.stringify(row) : row))),
    ],
    copy: () => ({
      name,
      columns: header,
      rows: (BELIEVED[name]?.(records) ?? records).map((record) =>
        JSON.stringify(columns.map(({ value }) => cellOf(value(record)))),
      ),
    }),
  };
}

/** Runs one read-only statement over an athlete's whole history. */
export async function runQuery(asker: Asker, sql: string, mostRows: number): Promise<Answer> {
  const { account, athlete, today, timeZone, now, signal } = asker;
  const views = viewsOf(athlete, today);
  // A statement cannot read a view without spelling out its name.
  const named = VIEW_NAMES.filter((view) => new RegExp(`\\b${view}\\b`, 'i').test(sql));
  const lists = await Promise.all(named.map(async (view) => [view, await wholeHistory(asker, view)] as const));
  const local = Temporal.Instant.fromEpochMilliseconds(Math.floor(now)).toZonedDateTimeISO(timeZone);
  const outcome = await pool.run(account.key, athlete.id, {
    tables: lists.map(([view, list]) => tableOf(view, views[view] as Column<Records[ViewName]>[], list, asker)),
    sql: withMendedDates(sql.toWellFormed()),
    clockMs: now + local.offsetNanoseconds / 1e6,
    deadlineMs: LIMITS.deadlineMs,
    mostRows,
    signal,
  });
  if ('failure' in outcome) throw new UserError(adviceFor(outcome, views, named));
  return { ...outcome, read: Object.fromEntries(lists) };
}
