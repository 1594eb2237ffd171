import { present } from '../../lib/lists.ts';
import type { Gear, Reminder } from '../../training/records/gear.ts';
import type { Api } from '../client.ts';
import { keeping, type Wires } from '../wire/carried.ts';
import {
  asAmount,
  asDate,
  asId,
  asJsonObject,
  asList,
  asNumber,
  asObjects,
  asPositive,
  asText,
  pick,
  recordsOf,
  type Wire,
} from '../wire/read.ts';

function readReminder(wire: Wire<'GearReminder'>): Reminder | undefined {
  const id = asId(wire.id);
  if (!id) return undefined;
  return {
    id,
    ...pick(wire, asText, { name: 'name', last_reset: 'last_reset', snoozed_until: 'snoozed_until' }),
    ...pick(wire, asPositive, { distance_m: 'distance', time_s: 'time', activities: 'activities', days: 'days' }),
    used: pick(wire, asNumber, {
      distance_m: 'distance_used',
      time_s: 'time_used',
      activities: 'activities_used',
      days: 'days_used',
    }),
    used_pct: asNumber(wire.percent_used),
  };
}

export function readGear(wire: Wire<'Gear'>): Gear | undefined {
  const id = asId(wire.id);
  if (!id) return undefined;
  return {
    id,
    ...pick(wire, asText, { name: 'name', type: 'type', notes: 'notes' }),
    ...pick(wire, asDate, { purchased: 'purchased', retired: 'retired' }),
    ...pick(wire, asAmount, { distance_m: 'distance', time_s: 'time', activities: 'activities' }),
    ...pick(wire, (value) => value === true || undefined, {
      component: 'component',
      use_elapsed_time: 'use_elapsed_time',
    }),
    component_ids: asList(wire.component_ids, asId),
    activity_filters: asList(wire.activity_filters, asJsonObject),
    reminders: present(asObjects(wire.reminders).map(readReminder)),
  };
}

export function fetchGear(api: Api, id: string, wires?: Wires): Promise<Gear[]> {
  return recordsOf(api.GET('/athlete/{id}/gear{ext}', { params: { path: { id, ext: '' } } }), keeping(wires, readGear));
}
