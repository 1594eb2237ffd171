import { existingGroup } from '../../changes/edits/sport-groups.ts';
import { shownSettings } from '../../changes/resources/sport-settings.ts';
import { UserError } from '../../lib/errors.ts';
import { sportName } from '../kit/arguments/vocabulary.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';

export const deleteSportSettings = defineChangeTool({
  name: 'delete_sport_settings',
  title: "Delete a sport's settings",
  description:
    "Previews deleting the thresholds and zones of a sport's whole group. Use to fall back on Other's; update_sport_settings clears one value.",
  toolset: 'full',
  phrases: [
    'delete or remove the settings group of a sport',
    'get rid of zones for a sport i no longer do',
    'no separate setup for a sport, use the defaults',
  ],
  input: { sport: sportName.describe('e.g. Rowing') },
  async handler({ sport }, context) {
    const { id, content, source } = await existingGroup(context, sport);
    if (source.is_other)
      throw new UserError('Other cannot be deleted: every sport without settings of its own uses it.');
    context.note(`${source.fields.sports.join(', ')} will go by the Other settings.`);
    const shown = shownSettings(content, context);
    return {
      summary: `delete ${sport} settings`,
      edits: [{ resource: 'sport_settings', athlete: context.athlete.id, id, before: content, shown }],
    };
  },
});
