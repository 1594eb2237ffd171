import { existingGroup } from '../../changes/edits/sport-groups.ts';
import { shownSettings } from '../../changes/resources/sport-settings.ts';
import { countOutdated } from '../../changes/resources/zone-rewrite.ts';
import { fetchPastZones } from '../../intervals/sport-settings/past-zones.ts';
import { UserError } from '../../lib/errors.ts';
import { sportName } from '../kit/arguments/vocabulary.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';

export const applySportSettings = defineChangeTool({
  name: 'apply_sport_settings',
  title: 'Rewrite past zones',
  description:
    "Previews rewriting ALL of a sport's past activities with its current zones. Cannot be undone. Use only if asked, after update_sport_settings.",
  toolset: 'full',
  phrases: [
    'apply new zones to past activities',
    'recalculate or rewrite old rides, all history, retroactively',
    'backfill zones',
    'previous activities still use the old zones',
    'backdate new zones across the whole back catalogue',
  ],
  input: { sport: sportName.describe('e.g. Ride') },
  async handler({ sport }, context) {
    const { account, athlete } = context;
    const { id, content } = await existingGroup(context, sport);
    const past = await fetchPastZones(account.api, athlete.id, id);
    if (past.length === 0)
      throw new UserError(`No activity goes by the ${sport} settings, so there is nothing to rewrite.`);
    const { sports, power_zones, hr_zones, pace_zones } = content;
    const shown = {
      activities: past.length,
      with_other_zones: countOutdated(past, content),
      from: past[0]?.date,
      to: past.at(-1)?.date,
    };
    return {
      summary: `rewrite zones of all ${past.length} past ${sport} activities`,
      edits: [
        { resource: 'sport_settings', athlete: athlete.id, id, before: content, after: content, guard: true },
        {
          resource: 'zone_rewrite',
          athlete: athlete.id,
          after: { group_id: id, sports, power_zones, hr_zones, pace_zones },
          shown,
        },
      ],
      details: { settings: shownSettings(content, context) },
    };
  },
});
