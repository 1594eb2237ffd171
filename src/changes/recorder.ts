import type { Change, Edit } from './change.ts';
import type { Engine } from './engine.ts';
import { applyToChange, type Entry } from './journal.ts';
import { applyRecord, type EditRecord } from './records.ts';

/** The same record for several edits. */
export const each = (edits: readonly Edit[], record: EditRecord): Entry[] => edits.map((edit) => ({ edit, record }));

/**
 * Journals records, and applies them to the change. What has happened is applied even if the journal fails, so that
 * the reply can tell of it. What was only about to happen is not.
 */
export async function record(engine: Engine, change: Change, entries: readonly Entry[], added?: Edit[]): Promise<void> {
  if (entries.length === 0) return;
  const { journal, lease } = engine;
  const at = engine.clock();
  function apply(first: number): void {
    change.edits.push(...(added ?? []));
    for (const [index, entry] of entries.entries()) {
      if (entry.edit) applyRecord(entry.edit, entry.record, { sequence: first + index, at });
      else applyToChange(change, entry.record, at);
    }
  }
  try {
    apply(lease ? await journal.append(lease, change.id, at, entries, added) : 0);
  } catch (error) {
    if (entries.every(({ record: { kind } }) => kind !== 'sent' && kind !== 'begun')) apply(0);
    throw error;
  }
}
