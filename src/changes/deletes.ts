// What may be deleted: by the policy, and without taking anything else along.
import { actionOf, isWritten, type PlannedEdit } from './change.ts';
import { editedFields } from './compare.ts';
import type { Engine, Group } from './engine.ts';
import type { JournalledEdit } from './journal.ts';
import type { Item, Resource } from './resource.ts';

/** Whether Leadout created an item, and nobody else has edited it between or after its own edits. */
function isOursUnchanged(resource: Resource, item: Item, history: readonly JournalledEdit[]): boolean {
  const written = history.filter((edit) => isWritten(edit) && !edit.moot);
  const next = [...written.slice(1).map(({ before }) => before), item.content];
  return (
    written[0] !== undefined &&
    actionOf(written[0]) === 'create' &&
    written.every(({ stored = {} }, index) => editedFields(resource, stored, next[index] ?? {}).length === 0)
  );
}

/** For each item, why the `safe` policy protects it, if it does. */
export async function protections(
  { journal }: Pick<Engine, 'journal'>,
  { kind, resource, scope, edits }: Group,
  items: readonly Item[],
): Promise<(string | undefined)[]> {
  // An undo deletes only what it has found to be as Leadout made it.
  const undone = new Set(edits.filter(({ reverses }) => reverses).map(({ id }) => id));
  const verdicts = items.map(
    (item) => resource.safety.deletion?.(item, scope, edits) ?? (undone.has(item.id) ? 'free' : undefined),
  );
  const undecided = items.filter((_, index) => !verdicts[index]).map(({ id }) => id);
  const histories = await journal.historiesOf(kind, undecided);
  return items.map((item, index) => {
    const verdict = verdicts[index];
    if (verdict) return verdict === 'free' ? undefined : verdict.kept;
    const isOurs = isOursUnchanged(resource, item, histories.get(item.id) ?? []);
    return isOurs ? undefined : 'Leadout did not create it, or it has been edited since';
  });
}

/** Whether deleting an item would take along something that none of the edits deletes or moves out first. */
export function holdsMore(resource: Resource, item: Item, edits: readonly PlannedEdit[]): boolean {
  const held = resource.safety.holds?.(item) ?? [];
  if (held.length === 0) return false;
  const leaving = new Set(edits.map((edit) => `${edit.resource} ${edit.id}`));
  return held.some((inner) => !leaving.has(`${inner.resource} ${inner.id}`));
}
