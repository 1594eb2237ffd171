import type { Json } from '../lib/json.ts';
import type { Content, Edit, PlannedEdit } from './change.ts';
import type { Engine } from './engine.ts';
import { resourceNamed } from './resources/index.ts';
import { isSame } from './sameness.ts';

/** Content in which each reference names its item by the id that it has now. `created` gives ids for stand-ins. */
export async function withCurrentIds(
  { journal }: Engine,
  { resource, athlete }: Edit,
  content: Content | undefined,
  created: readonly Edit[] = [],
): Promise<Content | undefined> {
  const copy = content && { ...content };
  for (const [field, kind] of Object.entries(resourceNamed(resource).access.references ?? {})) {
    const current = async (wanted: Json): Promise<Json> => {
      const maker = created.find((other) => other.resource === kind && other.formerId === wanted);
      const id = maker ? maker.id : wanted;
      return typeof id === 'string' ? journal.currentId({ athlete, resource: kind }, id) : wanted;
    };
    const held = copy?.[field];
    if (copy && held !== undefined)
      copy[field] = Array.isArray(held) ? await Promise.all(held.map(current)) : await current(held);
  }
  return copy;
}

/** Whether an edit's content names the item that a create is to make. */
export function refersTo({ resource, after = {} }: Edit, create: Edit): boolean {
  return Object.entries(resourceNamed(resource).access.references ?? {}).some(
    ([field, kind]) => kind === create.resource && [after[field]].flat().includes(create.formerId),
  );
}

export function hasSameReferences(a: PlannedEdit, b: PlannedEdit): boolean {
  const fields = Object.keys(resourceNamed(a.resource).access.references ?? {});
  return fields.every((name) => isSame(a.after?.[name], b.after?.[name]));
}
