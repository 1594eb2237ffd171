import type { CustomItem } from '../../training/records/custom-items.ts';
import type { Api } from '../client.ts';
import { unlessMissing } from '../errors.ts';
import { carrier, type Draft, keeping, type Wires } from '../wire/carried.ts';
import { asId, asJsonObject, asNumber, asText, pick, recordOf, recordsOf, type Wire } from '../wire/read.ts';
import { type FieldWriters, flag, text, wireBody } from '../wire/write.ts';

const WRITERS = {
  name: text('name'),
  type: { name: 'type' },
  description: text('description'),
  visibility: { name: 'visibility', cleared: 'PRIVATE' },
  image: text('image'),
  index: { name: 'index' },
  hide_script: flag('hide_script'),
  content: { name: 'content' },
} satisfies FieldWriters<CustomItem, 'CustomItem'>;

export const carriedOfCustomItem = carrier(WRITERS, ['usage_count', 'from_athlete']);

function readCustomItem(wire: Wire<'CustomItem'>): CustomItem | undefined {
  const id = asId(wire.id);
  if (!id) return undefined;
  const content = Object.entries(asJsonObject(wire.content) ?? {}).filter(([, value]) => value !== null);
  return {
    id,
    ...pick(wire, asText, {
      name: 'name',
      type: 'type',
      description: 'description',
      visibility: 'visibility',
      image: 'image',
    }),
    index: asNumber(wire.index),
    hide_script: wire.hide_script === true || undefined,
    content: content.length > 0 ? Object.fromEntries(content) : undefined,
  };
}

export function fetchCustomItems(api: Api, id: string, wires?: Wires): Promise<CustomItem[]> {
  return recordsOf(api.GET('/athlete/{id}/custom-item', { params: { path: { id } } }), keeping(wires, readCustomItem));
}

export function createCustomItem(api: Api, id: string, { after, carried }: Draft<object>): Promise<CustomItem> {
  const body = { ...wireBody(WRITERS, after), ...carried };
  return recordOf(api.POST('/athlete/{id}/custom-item', { params: { path: { id } }, body }), readCustomItem);
}

export async function updateCustomItem(
  api: Api,
  path: { id: string; itemId: number },
  { before, after, names }: Record<'before' | 'after', Partial<CustomItem>> & { names: string[] },
): Promise<void> {
  // Content that is sent whole, with null for the keys that go, ends up the same whether the service merges or replaces it.
  const content = {
    ...Object.fromEntries(Object.keys(before.content ?? {}).map((key) => [key, null])),
    ...after.content,
  };
  const body = wireBody(WRITERS, { ...after, content }, names);
  await api.PUT('/athlete/{id}/custom-item/{itemId}', { params: { path }, body, parseAs: 'text' });
}

export async function deleteCustomItem(api: Api, path: { id: string; itemId: number }): Promise<void> {
  await unlessMissing(api.DELETE('/athlete/{id}/custom-item/{itemId}', { params: { path }, parseAs: 'text' }));
}
