import * as z from 'zod';
import { judged } from '../../../analysis/quality/doubts.ts';
import type { Rows } from '../../../history/sql/protocol.ts';
import type { Context } from '../context.ts';
import { creditWellness, noteDoubts, noteRestricted, noteUnevenTime } from '../replies/notes.ts';

export const sqlArgument = z.string().trim().max(20_000).optional();

/** Runs a statement over the athlete's history, and notes what limits the views that it reads. */
export async function askHistory(context: Context, sql: string, mostRows: number): Promise<Rows> {
  const { runQuery } = await import('../../../history/sql/query.ts');
  const { read, ...result } = await runQuery(context, sql, mostRows);
  const restricted = read.activities?.filter((activity) => activity.restricted) ?? [];
  noteRestricted(context, restricted);
  if (restricted.length > 0) {
    context.note(`The restricted activities lie between ${restricted[0]?.date} and ${restricted.at(-1)?.date}.`);
  }
  const activities = judged(read.activities ?? []);
  if (/moving_s|zones_s/i.test(sql)) noteUnevenTime(context, activities);
  noteDoubts(
    context,
    activities,
    'Such a row is in activities, with implausible speeds and heart rates NULL. To leave it out: WHERE duplicate_of IS NULL AND NOT implausible_pace.',
  );
  if (read.wellness?.length) creditWellness(context);
  if (read.wellness?.some(({ date, fitness }) => date >= context.today && fitness !== undefined)) {
    context.note(
      `In wellness, days after today are projected (projected = 1) as in get_fitness, and today counts only completed training. Rows end on ${read.wellness.at(-1)?.date}; get_fitness goes further.`,
    );
  }
  if (result.more) {
    context.note(
      `The statement gives more than ${result.rows.length} rows, and the rest are left out: aggregate, or page with LIMIT and OFFSET.`,
    );
  }
  return result;
}
