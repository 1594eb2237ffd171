// A custom item as a caller's edit leaves it.
import { UserError } from '../lib/errors.ts';
import { withChanges } from '../lib/field-changes.ts';
import { quoted } from '../lib/text.ts';
import { type CustomItem, checkContent, isField, usualFieldContent } from './records/custom-items.ts';

type Fields = Omit<CustomItem, 'id'>;

/** `clear` names fields, and keys of the content as `content.units`. */
type ItemEntry = Fields & { clear?: readonly string[] };

const CLEARABLE = ['description', 'image', 'index'] as const;

function clearedBy(
  { clear = [], content = {}, ...given }: ItemEntry,
  held: Fields,
): { fields: (keyof Fields)[]; keys: string[] } {
  const fields = CLEARABLE.filter((field) => clear.includes(field));
  const others = clear.filter((name) => !fields.some((field) => field === name));
  const keys = others.map((name) => name.replace(/^content\./, ''));
  const unknown = others.find((name) => !name.startsWith('content.') && !Object.hasOwn(held.content ?? {}, name));
  if (unknown) throw new UserError(`clear takes ${CLEARABLE.join(', ')} or content.KEY, and not ${quoted(unknown)}.`);
  const both = fields.find((field) => given[field] !== undefined) ?? keys.find((key) => Object.hasOwn(content, key));
  if (both) throw new UserError(`${quoted(both)} is both given and in clear. Keep one of the two.`);
  return { fields, keys };
}

/** The content's keys go over those that the item has. Without `held`, the item is a new one. */
export function editedItem(entry: ItemEntry, held: CustomItem | undefined): Fields {
  const { clear: _, content: given = {}, ...set } = entry;
  const { id: __, ...before } = held ?? { id: '', visibility: 'PRIVATE' };
  const { fields, keys } = clearedBy(entry, before);
  const item = withChanges<Fields>(before, { ...set, cleared: fields });
  const { name, type } = item;
  if (!name || !type) throw new UserError('A new item needs a name and a type. To edit one, give item.');
  const isNewKind = held?.type !== type;
  const merged = { ...(isNewKind && isField(type) && usualFieldContent(name)), ...held?.content, ...given };
  const content = Object.fromEntries(Object.entries(merged).filter(([key]) => !keys.includes(key)));
  const touched = [...Object.keys(given), ...keys];
  if (isNewKind || touched.length > 0) checkContent(type, content, isNewKind ? 'all' : touched);
  return {
    ...item,
    content: Object.keys(content).length > 0 ? content : undefined,
    hide_script: item.hide_script || undefined,
  };
}
