import * as z from 'zod';
import type { PlannedEdit } from '../../changes/change.ts';
import { refit } from '../../changes/edits/gear.ts';
import { gearContent, MOST_RELINKED, shownUsage } from '../../changes/resources/gear.ts';
import { reminderContent } from '../../changes/resources/gear-reminder.ts';
import { fetchActivities } from '../../intervals/activities/fetch.ts';
import { fetchGear } from '../../intervals/gear/fetch.ts';
import { ALL_TIME, addDays } from '../../lib/dates.ts';
import { chooseByName } from '../../lib/names.ts';
import type { Reminder } from '../../training/records/gear.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { findGear } from '../kit/lookups/gear.ts';

export const deleteGear = defineChangeTool({
  name: 'delete_gear',
  title: 'Delete gear or a reminder',
  description:
    'Previews deleting gear with its reminders, or one reminder. Use for mistakes; save_gear retires worn gear and keeps its history.',
  toolset: 'full',
  phrases: [
    'delete a bike, shoes or component from my gear',
    'sold it, or added it by mistake',
    'remove a gear reminder',
  ],
  input: {
    gear: z.string().max(200).describe('Id or name'),
    reminder: z.string().max(200).optional().describe('Deletes only this; id or name'),
  },
  async handler(args, context) {
    const athlete = context.athlete.id;
    const all = await fetchGear(context.account.api, athlete);
    const gear = findGear(args.gear, all);
    const { reminders = [] } = gear;
    const deletion = (reminder: Reminder): PlannedEdit => ({
      resource: 'gear_reminder',
      athlete,
      id: reminder.id,
      before: reminderContent(reminder, gear.id),
    });
    if (args.reminder !== undefined) {
      const reminder = chooseByName(args.reminder, reminders, 'reminder');
      return { summary: `delete reminder ${reminder.name ?? ''}`, edits: [deletion(reminder)] };
    }
    const whole = { from: ALL_TIME.from, to: addDays(context.today, 1) };
    const past = gear.component ? [] : await fetchActivities(context.account.api, athlete, whole);
    const used = past.filter(({ gear_id }) => gear_id === gear.id).map(({ id }) => id);
    const namedBy = used.length > 0 && used.length <= MOST_RELINKED ? used : undefined;
    return {
      summary: `delete gear ${gear.name ?? ''}`,
      edits: [
        ...refit(context, all, { off: gear.id }),
        ...reminders.map(deletion),
        {
          resource: 'gear',
          athlete,
          id: gear.id,
          before: gearContent(gear),
          namedBy,
          shown: shownUsage(gear, context),
        },
      ],
    };
  },
});
