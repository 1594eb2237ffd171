// The step that takes one edit back, given its item as it is now.
import {
  actionOf,
  type Change,
  type Content,
  changedFields,
  type Edit,
  isInForce,
  nameOf,
  type PlannedEdit,
} from './change.ts';
import { editedFields, withFieldsOf } from './compare.ts';
import type { Engine } from './engine.ts';
import type { JournalledEdit } from './journal.ts';
import { withCurrentIds } from './references.ts';
import type { Item, Resource } from './resource.ts';
import { slotOf } from './standing.ts';

/** An edit to take back, with the ids that its item, and the items that it refers to, have now. */
export interface Basis extends Edit {
  reverses: string;
  /** Every id that its item has had from then on. */
  ids: string[];
}

/** A step, or why there can be none for now. */
export type Step = PlannedEdit | string;

export async function basisOf(engine: Engine, edit: Edit, slot: string): Promise<Basis> {
  const ids = edit.id ? await engine.journal.lineage(edit, edit.id) : [];
  const [before, after, stored] = await Promise.all(
    [edit.before, edit.after, edit.stored].map((content) => withCurrentIds(engine, edit, content)),
  );
  return { ...edit, reverses: slot, ids, id: ids.at(-1), before, after, stored };
}

function overlaps(a: Edit, b: Edit): boolean {
  if (!a.before || !a.after || !b.before || !b.after) return true;
  const fields = changedFields(a.before, a.after);
  return changedFields(b.before, b.after).some((name) => fields.includes(name));
}

/**
 * The later change whose edit of the same thing is in force, if there is one. The item may look as it did all the same,
 * but taking the earlier edit back first would leave the later one with nothing true to return to.
 */
export async function coveredBy(
  basis: Basis,
  history: JournalledEdit[],
  changeOf: (id: string) => Promise<Change | undefined>,
): Promise<string | undefined> {
  const met = new Set([basis.reverses]);
  for (const later of history) {
    const slot = slotOf(later.changeId, later);
    if (later.sequence <= (basis.sequence ?? 0) || later.moot || met.has(slot)) continue;
    met.add(slot);
    const edit = (await changeOf(later.changeId))?.edits[later.position];
    if (edit && isInForce(edit) && overlaps(basis, edit)) return later.changeId;
  }
  return undefined;
}

/** A restore goes under the key that its item last had, unless another item has taken that. */
export async function restoreOf(
  { journal }: Engine,
  resource: Resource,
  basis: Basis,
  history: JournalledEdit[],
): Promise<Step> {
  const { athlete, id, before = {}, reverses } = basis;
  const key = basis.key ?? history.findLast((edit) => edit.key)?.key;
  const holder = (await journal.editsBy(basis, 'item_key', key ? [key] : [])).at(-1);
  const isAnothers =
    holder?.after && !(holder.id && basis.ids.includes(holder.id)) && holder.changeId !== history.at(-1)?.changeId;
  if (isAnothers && holder.sequence > (basis.sequence ?? 0) && !holder.reverses)
    return `${nameOf(basis)} has been saved again by ${holder.changeId}`;
  const activities = { athlete, resource: 'activity' };
  const after = resource.safety.restored?.(before) ?? before;
  return {
    resource: resource.name,
    athlete,
    reverses,
    key: isAnothers && !holder.reverses ? undefined : key,
    formerId: id,
    besides: basis.twins,
    carried: basis.carried,
    namedBy: basis.namedBy && (await Promise.all(basis.namedBy.map((old) => journal.currentId(activities, old)))),
    after,
  };
}

/** For any edit but a delete whose item is still gone. */
export function reverseOf(resource: Resource, basis: Basis, item: Item | undefined): Step {
  const { athlete, id, key, reverses, after = {} } = basis;
  const target = { resource: resource.name, athlete, id, reverses };
  const unchanged = basis.before ?? after;
  const moot = { ...target, moot: true, guard: true, before: unchanged, after: unchanged };
  const action = actionOf(basis);
  if (action === 'delete') return moot;
  if (!item) return action === 'create' ? moot : `${nameOf(basis)} has been deleted since`;

  const { touchedFieldsOnly, derived, sideEffects = [], setLater = [], keptElsewhere = [] } = resource.verification;
  const added = Object.entries(resource.verification.accrued?.(basis.stored ?? {}, item.content) ?? {});
  const afterUse = (content: Content = {}): Content => ({
    ...content,
    ...Object.fromEntries(added.map(([name, amount]) => [name, Number(content[name] ?? 0) + amount])),
  });
  const [before, stored] = [afterUse(basis.before), afterUse(basis.stored)];
  const ours = [
    ...changedFields(basis.before ?? {}, after),
    ...(derived?.(stored) ?? []),
    ...sideEffects,
    ...(basis.halfway ?? []),
  ];
  const left = changedFields(stored, item.content).filter((name) => keptElsewhere.includes(name));
  const moved = changedFields(before, stored).filter((name) => ours.includes(name) && !left.includes(name));
  if (action === 'update' && !changedFields(before, item.content).some((name) => moved.includes(name))) return moot;
  const counts = (name: string): boolean =>
    action === 'create' ? !setLater.includes(name) : !touchedFieldsOnly || moved.includes(name);
  const edited = editedFields(resource, stored, item.content).filter(counts);
  if (edited.length > 0) return `${nameOf(basis)} has been edited since (${edited.join(', ')})`;
  if (action === 'create') return { ...target, key, namedBy: basis.namedBy, before: item.content };
  const restored = withFieldsOf(item.content, before, moved);
  return {
    ...target,
    key,
    before: item.content,
    after: restored,
    shown: left.length > 0 ? { left_as_edited: left } : undefined,
  };
}
