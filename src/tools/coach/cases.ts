import type { Case } from '../../analysis/triage/concern.ts';
import { illness } from '../../analysis/triage/health.ts';
import type { Focus } from '../../analysis/triage/triage.ts';
import { CALENDAR_DAYS, withOldAbsences } from '../../history/triage-case.ts';
import { mapConcurrently } from '../../lib/concurrency.ts';
import { OutOfTime, UserError } from '../../lib/errors.ts';
import { counted } from '../../lib/text.ts';
import { type Loaded, withComments } from './comments.ts';

/** Spends each athlete's fifth request: on comments, and what those leave on old absences, for who trains least first. */
export async function completeCases(loaded: Loaded[], focus: Focus): Promise<Case[]> {
  const { cases, requests } = await withComments(loaded, focus);
  if (focus === 'comments' || focus === 'races') return cases.map(({ record }) => record);
  const open = cases
    .filter(({ record }) => illness(record).concerns.length === 0)
    .sort((a, b) => a.record.activities.length - b.record.activities.length);
  const checked = new Map<Case, Case>();
  await mapConcurrently(open.slice(0, Math.max(0, cases.length - requests)), async ({ context, record }) => {
    try {
      if (!context.isShortOfTime()) checked.set(record, await withOldAbsences(context, record));
    } catch (error) {
      if (!(error instanceof UserError || error instanceof OutOfTime)) throw error;
    }
  });
  if (checked.size < open.length)
    cases[0]?.context.note(
      `For ${counted(open.length - checked.size, 'athlete')}, an injury that began over ${CALENDAR_DAYS} days ago was not looked for; get_today shows one.`,
    );
  return cases.map(({ record }) => checked.get(record) ?? record);
}
