// A plan that is sent again, over what someone else has made of it since.
import { present } from '../lib/lists.ts';
import { type Conflict, changedFields, type Edit, isPending, nameOf } from './change.ts';
import { editedFields } from './compare.ts';
import type { Group } from './engine.ts';
import type { Journal } from './journal.ts';
import type { Resource } from './resource.ts';

/** The fields that an edit would overwrite and whose values Leadout never gave them. An undo only puts values back. */
function othersFields(resource: Resource, { before = {}, after = {} }: Edit, history: readonly Edit[]): string[] {
  const own = history.filter((edit) => edit.after && !edit.reverses);
  if (!own.some((edit) => !edit.before)) return [];
  const gave = (edit: Edit, name: string): boolean =>
    (!edit.before || changedFields(edit.before, edit.after ?? {}).includes(name)) &&
    !editedFields(resource, edit.stored ?? edit.after ?? {}, before).includes(name);
  return editedFields(resource, before, after).filter((name) => !own.some((edit) => gave(edit, name)));
}

export async function overwrites(journal: Journal, { kind, resource, edits }: Group): Promise<Conflict[]> {
  const implied = edits.filter((edit) => edit.implied && edit.before && isPending(edit));
  const histories = await journal.historiesOf(kind, present(implied.map(({ id }) => id)));
  const conflicts: Conflict[] = [];
  for (const edit of implied) {
    const { id = '', position, after } = edit;
    const recent = histories.get(id) ?? [];
    const history = recent[0]?.reverses
      ? await journal.editsBy(kind, 'item_id', await journal.lineage(kind, id, true))
      : recent;
    const fields = othersFields(resource, edit, history);
    if (fields.length === 0) continue;
    conflicts.push({
      id: `${kind.athlete} ${position} overwrites`,
      text: `${nameOf(edit)} was edited outside Leadout (${fields.join(', ')}), and this would ${after ? 'overwrite that' : 'delete it'}`,
    });
  }
  return conflicts;
}
