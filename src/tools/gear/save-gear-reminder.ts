import * as z from 'zod';
import { shownUsage } from '../../changes/resources/gear.ts';
import { reminderContent } from '../../changes/resources/gear-reminder.ts';
import { fetchGear } from '../../intervals/gear/fetch.ts';
import { addDays } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { withChanges } from '../../lib/field-changes.ts';
import { chooseByName } from '../../lib/names.ts';
import { folded } from '../../lib/text.ts';
import { parseGearDistance, type Usage } from '../../training/records/gear.ts';
import { measured } from '../../training/units.ts';
import { clearArgument, refuseSetAndCleared } from '../kit/arguments/vocabulary.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { findGear } from '../kit/lookups/gear.ts';
import { gearDistance } from './arguments.ts';

const limit = z.number().positive().max(100_000);
const LIMITS = { distance: 'distance_m', hours: 'time_s', days: 'days', activities: 'activities' } as const;

export const saveGearReminder = defineChangeTool({
  name: 'save_gear_reminder',
  title: 'Add, edit or reset a gear reminder',
  description: 'Previews a reminder, due at the first of its limits. Use for maintenance; delete_gear deletes one.',
  toolset: 'full',
  phrases: [
    'remind me to wax or lube the chain every 300 km',
    'alert or warn me when shoes reach a distance',
    'maintenance or service interval',
    'reset, snooze or change a reminder',
    'tell me every so many days to top up sealant or lube',
  ],
  input: {
    gear: z.string().max(200).describe('Id or name'),
    reminder: z.string().max(200).optional().describe('Id or name, to edit'),
    name: z.string().trim().min(1).max(200).optional().describe('What to do'),
    distance: gearDistance.optional().describe("Km or mi from now or the last reset, not the gear's total"),
    hours: limit.optional().describe('Limit in hours of use'),
    days: limit.int().optional().describe('Limit in days'),
    activities: limit.int().optional().describe('Limit in uses'),
    reset: z.boolean().optional().describe('Done; counts from zero'),
    snooze_days: z.number().int().min(1).max(365).optional().describe('Days to put it off'),
    clear: clearArgument(['distance', 'hours', 'days', 'activities']),
  },
  async handler(args, context) {
    const { name, distance, hours, days, activities, reset, snooze_days, clear } = args;
    refuseSetAndCleared(args, clear);
    const { account, athlete, today } = context;
    const gear = findGear(args.gear, await fetchGear(account.api, athlete.id));
    const { reminders = [] } = gear;
    const held = args.reminder
      ? chooseByName(args.reminder, reminders, 'reminder')
      : reminders.find((reminder) => name && folded(reminder.name ?? '') === folded(name));
    if (!held && (!name || reset || snooze_days))
      throw new UserError(
        'Give a name to add a reminder, or reminder to edit, reset or snooze one that list_gear shows.',
      );

    const before = held && reminderContent(held, gear.id);
    const limits = withChanges<Usage>(before ?? {}, {
      distance_m: distance ? parseGearDistance(distance, athlete.units) : undefined,
      time_s: hours && Math.round(hours * 3600),
      days,
      activities,
      cleared: clear?.map((each) => LIMITS[each]),
    });
    if (!Object.values(LIMITS).some((field) => limits[field]))
      throw new UserError('A reminder needs a limit: distance, hours, days or activities. delete_gear deletes one.');
    // The service counts from the reminder's start, and people tend to name the gear's total.
    const atStart = (gear.distance_m ?? 0) - (reset ? 0 : (held?.used?.distance_m ?? 0));
    const dueAt = distance && atStart > 0 ? atStart + (limits.distance_m ?? 0) : undefined;
    const after = {
      ...limits,
      gear_id: gear.id,
      name: name ?? held?.name,
      ...(reset && { last_reset: today }),
      ...(snooze_days && { snoozed_until: addDays(today, snooze_days) }),
    };
    return {
      summary: `${reset ? 'reset' : 'save'} reminder ${after.name ?? ''}`,
      details: measured('due_at_gear_total', dueAt, 'distance', athlete.units),
      edits: [
        {
          resource: 'gear_reminder',
          athlete: athlete.id,
          id: held?.id,
          key: held ? undefined : `${gear.id} ${name}`,
          before,
          after,
          payload: { reset, snooze_days },
          shown: { gear: gear.name, reset: reset || undefined, ...(!held && shownUsage(limits, context)) },
        },
      ],
    };
  },
});
