import { fetchGear } from '../../intervals/gear/fetch.ts';
import { createReminder, deleteReminder, updateReminder } from '../../intervals/gear/write.ts';
import { round } from '../../lib/numbers.ts';
import { dateIn } from '../../lib/time-zone.ts';
import type { Reminder } from '../../training/records/gear.ts';
import { contentOf } from '../compare.ts';
import type { Item, Resource, Scope } from '../resource.ts';
import { expireGear, shownUsage } from './gear.ts';

type ReminderContent = Omit<Reminder, 'id' | 'used' | 'used_pct'> & { gear_id: string };

/** A reset or a snooze is asked for here, and the service sets the times. */
type Payload = { reset?: boolean; snooze_days?: number };

export const reminderContent = ({ id, used, used_pct, ...fields }: Reminder, gear_id: string): ReminderContent => ({
  ...contentOf(fields),
  gear_id,
});

const gearPath = ({ athlete }: Scope, { gear_id }: ReminderContent): { id: string; gearId: string } => ({
  id: athlete.id,
  gearId: gear_id,
});

/** The service stores an instant, and a preview names a day. */
function dayOf(time: string | undefined, { timeZone }: Scope): string | undefined {
  const instant = time?.includes('T') ? Date.parse(time) : undefined;
  return instant ? dateIn(timeZone, instant) : time;
}

async function read({ account, athlete }: Scope): Promise<Item<ReminderContent, Reminder>[]> {
  return (await fetchGear(account.api, athlete.id)).flatMap(({ id, reminders = [] }) =>
    reminders.map((reminder) => ({ id: reminder.id, content: reminderContent(reminder, id), source: reminder })),
  );
}

export const gearReminderResource: Resource<ReminderContent, Reminder, Payload> = {
  name: 'gear_reminder',
  access: {
    read,
    refresh: expireGear,
    async create(scope, [{ after }]) {
      await createReminder(scope.account.api, gearPath(scope, after), after);
      return [undefined];
    },
    update: (scope, { id, after, payload }, { set, names }) =>
      updateReminder(
        scope.account.api,
        { ...gearPath(scope, after), reminderId: Number(id) },
        {
          fields: set,
          names,
          reset: payload?.reset === true,
          snoozeDays: payload?.snooze_days ?? 0,
        },
      ),
    remove: (scope, { id, before }) =>
      deleteReminder(scope.account.api, { ...gearPath(scope, before), reminderId: Number(id) }),
    references: { gear_id: 'gear' },
  },
  showing: {
    label: ({ name }) => ({ name: name?.slice(0, 80) }),
    show(content, scope) {
      const { name, last_reset, snoozed_until } = content;
      const dates = { last_reset: dayOf(last_reset, scope), snoozed_until: dayOf(snoozed_until, scope) };
      return { name, ...shownUsage(content, scope), ...dates };
    },
    report: ({ source }) => ({ used_pct: round(source.used_pct) }),
  },
  verification: {
    derived: () => ['last_reset', 'snoozed_until'],
    madeBy: ({ content }, { after }) => content.gear_id === after.gear_id && content.name === after.name,
    hasNamesakes: true,
    mismatch({ source }, { payload, before }) {
      const isAsBefore = source.last_reset === before?.last_reset && Boolean(source.used_pct);
      if (payload?.reset && isAsBefore) return 'its count was not reset';
      return payload?.snooze_days && !source.snoozed_until ? 'it was not snoozed' : undefined;
    },
  },
  safety: {
    // An undo takes away a count that was not there before.
    loss: ({ after, payload, reverses }, { source }) =>
      Boolean(after ? payload?.reset : source.used_pct && !reverses) && 'its count so far',
    lostByRestore: ({ source }) => [source.snoozed_until && 'its snooze'],
    irreversible({ payload }) {
      if (payload?.reset) return "a reminder's earlier count cannot be put back";
      return payload?.snooze_days ? 'a snooze lasts until it runs out' : undefined;
    },
  },
};
