import * as z from 'zod';
import { customItemContent } from '../../changes/resources/custom-item.ts';
import { fetchCustomItems } from '../../intervals/athlete/custom-items.ts';
import { chooseByName } from '../../lib/names.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';

export const deleteCustomItem = defineChangeTool({
  name: 'delete_custom_item',
  title: 'Delete a custom item',
  description:
    'Previews deleting a custom field, chart or stream; its values may be lost. Use only if asked; update_wellness clears one value.',
  toolset: 'full',
  phrases: [
    'delete a custom field or chart that i no longer use',
    'stop tracking it',
    'get rid of a field or computed stream that i made',
    'drop a box from the wellness form',
  ],
  input: { item: z.string().max(200).describe('Id or name') },
  async handler(args, { account, athlete }) {
    const item = chooseByName(args.item, await fetchCustomItems(account.api, athlete.id), 'custom item');
    return {
      summary: `delete custom item ${item.name ?? ''}`,
      edits: [{ resource: 'custom_item', athlete: athlete.id, id: item.id, before: customItemContent(item) }],
    };
  },
});
