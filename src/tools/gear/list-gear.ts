import * as z from 'zod';
import { holdersOf } from '../../changes/edits/gear.ts';
import { shownUsage } from '../../changes/resources/gear.ts';
import { GEAR } from '../../history/documents.ts';
import { round } from '../../lib/numbers.ts';
import { prefixed } from '../../lib/objects.ts';
import { excerpt } from '../../lib/text.ts';
import { type Gear, type Reminder, usageLeft } from '../../training/records/gear.ts';
import type { Context } from '../kit/context.ts';
import { findGear } from '../kit/lookups/gear.ts';
import { limited } from '../kit/replies/notes.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';

function reminderRow(reminder: Reminder, gear: Gear, context: Context): Reply {
  const { id, name, used_pct, snoozed_until } = reminder;
  return {
    gear: gear.name,
    id,
    name,
    ...prefixed('every', shownUsage(reminder, context)),
    ...prefixed('left', shownUsage(usageLeft(reminder), context)),
    used_pct: round(used_pct),
    due: used_pct === undefined ? undefined : used_pct >= 100,
    snoozed_until: Date.parse(snoozed_until ?? '') > context.now ? snoozed_until?.slice(0, 10) : undefined,
  };
}

export const listGear = defineTool({
  name: 'list_gear',
  title: 'Gear and its reminders',
  description:
    'Bikes, shoes and components with distance, hours and what is left on each reminder. Use for mileage or maintenance; save_gear edits.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'how many miles or kilometres on my shoes, chain or bike',
    'my gear, equipment and components',
    'what is due for service or replacement, worn out',
    'which pair should i retire',
    'which trainers are worn out',
  ],
  input: { gear: z.string().max(200).optional().describe('Id or name; default all') },
  async handler(args, context) {
    const { history } = context;
    const all = await history.document(GEAR);
    const one = args.gear ? findGear(args.gear, all) : undefined;
    const chosen = one ? [one, ...all.filter(({ id }) => one.component_ids?.includes(id))] : all;
    const inUseFirst = chosen.toSorted((a, b) => (b.retired ?? '9').localeCompare(a.retired ?? '9'));
    const shown = limited(context, inUseFirst, 100, 'name one as gear');
    if (all.length === 0) context.note('There is no gear yet. save_gear adds some.');
    return {
      gear: table(
        shown.map((gear) => ({
          id: gear.id,
          name: gear.name,
          type: gear.type,
          ...shownUsage(gear, context),
          part_of:
            holdersOf(gear.id, all)
              .map(({ name }) => name)
              .join(', ') || undefined,
          purchased: gear.purchased,
          retired: gear.retired,
          notes: gear === one ? gear.notes : excerpt(gear.notes, 80),
        })),
      ),
      reminders: tableIfAny(
        shown
          .filter((gear) => !gear.retired || gear === one)
          .flatMap((gear) => (gear.reminders ?? []).map((reminder) => reminderRow(reminder, gear, context))),
      ),
    };
  },
});
