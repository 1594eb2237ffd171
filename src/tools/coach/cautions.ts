import { cautionsFor } from '../../analysis/triage/health.ts';
import { recentRemarks, remarksText } from '../../analysis/triage/remarks.ts';
import { loadCase } from '../../history/triage-case.ts';
import { mapConcurrently } from '../../lib/concurrency.ts';
import type { Context } from '../kit/context.ts';
import { optional } from '../kit/lookups/optional.ts';
import { DATA_NOTE } from '../kit/lookups/threads.ts';
import { type Table, tableIfAny } from '../kit/replies/table.ts';
import { withComments } from './comments.ts';

const WRITING_CHARACTERS = 2400;

/** What a coach should know of each athlete before giving them work: illness, recovery, load and what they wrote. */
export async function cautions(contexts: readonly Context[]): Promise<Table | undefined> {
  const cases = await mapConcurrently(contexts, async (context) => {
    const lacking = `The health of ${JSON.stringify(context.athlete.name)} could not be checked.`;
    const record = await optional(context, lacking, loadCase(context, { focus: 'all' }));
    return record ? [{ context, record }] : [];
  });
  const records = await withComments(cases.flat(), 'all');
  const writers = records.filter((record) => recentRemarks(record).length > 0).length;
  if (writers > 0) contexts[0]?.note(DATA_NOTE);
  const rows = records.map((record) => ({
    athlete: record.athlete.name,
    signs:
      cautionsFor(record)
        .map(({ kind, detail }) => `${kind}: ${detail}`)
        .join('; ') || undefined,
    wrote: remarksText(record, WRITING_CHARACTERS / writers),
  }));
  return tableIfAny(rows.filter(({ signs, wrote }) => signs || wrote));
}
