import * as z from 'zod';
import { CUSTOM_ITEMS } from '../../history/documents.ts';
import { chooseByName } from '../../lib/names.ts';
import { excerpt } from '../../lib/text.ts';
import { type CustomItem, isField, parseItemType } from '../../training/records/custom-items.ts';
import { limited } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';

function itemRow({ id, name, type, visibility, description, content }: CustomItem): Reply {
  const field = isField(type) ? content : undefined;
  return {
    id: Number(id),
    name,
    type,
    code: content?.code,
    value_type: field?.type,
    units: field?.units,
    visibility,
    description: excerpt(description, 80),
  };
}

export const listCustomItems = defineTool({
  name: 'list_custom_items',
  title: 'Custom fields, charts and zones',
  description:
    "Custom fields, charts, streams and zones, or one with its content. Use to find a field's code, or before save_custom_item.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'my custom fields, charts, streams and zones',
    'which custom wellness or activity fields are defined',
    'script or code of a custom item',
    'do i already have a field or somewhere to record it',
  ],
  input: {
    item: z.string().max(200).optional().describe('Id or name'),
    type: z.string().transform(parseItemType).optional().describe('e.g. ACTIVITY_FIELD'),
  },
  async handler({ item, type }, context) {
    const all = await context.history.document(CUSTOM_ITEMS);
    const items = all.filter((each) => !type || each.type === type);
    if (!item) return { items: table(limited(context, items, 100, 'give a type').map(itemRow)) };
    const found = chooseByName(item, items, 'custom item');
    return { ...found, id: Number(found.id) };
  },
});
