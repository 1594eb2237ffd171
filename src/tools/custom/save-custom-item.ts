import * as z from 'zod';
import { customItemContent, customItemResource } from '../../changes/resources/custom-item.ts';
import { fetchCustomItems } from '../../intervals/athlete/custom-items.ts';
import { asJsonObject } from '../../intervals/wire/read.ts';
import { chooseByName } from '../../lib/names.ts';
import { folded } from '../../lib/text.ts';
import { editedItem } from '../../training/custom-item-entry.ts';
import { parseItemType } from '../../training/records/custom-items.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';

export const saveCustomItem = defineChangeTool({
  name: 'save_custom_item',
  title: 'Add or edit a custom item',
  description: 'Previews a custom field, chart or stream. Use to define one; update_wellness logs values.',
  toolset: 'full',
  phrases: [
    'create a custom wellness, activity or interval field',
    'start tracking something new, such as caffeine, alcohol or pain',
    'edit or rename a custom chart or field, its units or options',
    'an extra box or column on the daily log',
    'set up a computed stream',
  ],
  input: {
    item: z.string().max(200).optional().describe('Id or name; omit to add'),
    name: z.string().trim().min(1).max(200).optional().describe('Its title'),
    type: z.string().transform(parseItemType).optional().describe('e.g. INPUT_FIELD (wellness)'),
    content: z
      .record(z.string(), z.unknown())
      .transform(asJsonObject)
      .optional()
      .describe('Keys to set: code, type, units…'),
    description: z.string().max(10_000).optional().describe('What it is for'),
    visibility: z
      .string()
      .toUpperCase()
      .pipe(z.enum(['PRIVATE', 'FOLLOWERS', 'PUBLIC']))
      .optional()
      .describe('Default private'),
    image: z.string().max(2000).optional().describe('Picture URL'),
    index: z.number().int().min(1).max(100_000).optional().describe('Place in lists'),
    hide_script: z.boolean().optional().describe('Hides it from others'),
    clear: z.array(z.string().max(200)).max(100).optional().describe('description, image, index or content.KEY'),
  },
  async handler({ item, ...entry }, context) {
    const athlete = context.athlete.id;
    const all = await fetchCustomItems(context.account.api, athlete);
    const held = item === undefined ? undefined : chooseByName(item, all, 'custom item');
    const after = editedItem(entry, held);
    const { name, type } = after;
    if (held?.content?.code && held.content.code !== after.content?.code)
      context.note('Values are stored under the code, so those recorded so far will not show under the new one.');
    const edit = held
      ? { id: held.id, before: customItemContent(held) }
      : { key: folded(`${type} ${name}`), shown: customItemResource.showing.show?.(after, context) };
    return {
      summary: `${held ? 'edit' : 'add'} custom item ${name ?? ''}`,
      edits: [{ resource: 'custom_item', athlete, after, ...edit }],
    };
  },
});
