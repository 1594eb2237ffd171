import type { Gear, Reminder } from '../../training/records/gear.ts';
import type { Api } from '../client.ts';
import { unlessMissing } from '../errors.ts';
import { carrier, type Draft } from '../wire/carried.ts';
import { recordOf } from '../wire/read.ts';
import { type FieldWriters, flag, list, number, text, wireBody } from '../wire/write.ts';
import { readGear } from './fetch.ts';

const GEAR = {
  name: text('name'),
  type: { name: 'type' },
  notes: text('notes'),
  purchased: text('purchased'),
  retired: text('retired'),
  distance_m: number('distance'),
  time_s: number('time'),
  activities: number('activities'),
  component: flag('component'),
  component_ids: list('component_ids'),
  use_elapsed_time: flag('use_elapsed_time'),
  activity_filters: list('activity_filters'),
} satisfies FieldWriters<Gear, 'Gear'>;

export const carriedOfGear = carrier(GEAR, ['reminders']);

/** A limit that a reminder does not have is 0. */
const REMINDER = {
  name: text('name'),
  distance_m: { name: 'distance', cleared: 0 },
  time_s: { name: 'time', cleared: 0 },
  activities: { name: 'activities', cleared: 0 },
  days: { name: 'days', cleared: 0 },
} satisfies FieldWriters<Reminder, 'GearReminder'>;

type GearPath = { id: string; gearId: string };
type ReminderPath = GearPath & { reminderId: number };

export function createGear(api: Api, id: string, { after, carried }: Draft<object>): Promise<Gear> {
  const body = { ...wireBody(GEAR, after), ...carried };
  return recordOf(api.POST('/athlete/{id}/gear', { params: { path: { id } }, body }), readGear);
}

export async function updateGear(api: Api, path: GearPath, fields: object, names: string[]): Promise<void> {
  const body = wireBody(GEAR, fields, names);
  await api.PUT('/athlete/{id}/gear/{gearId}', { params: { path }, body, parseAs: 'text' });
}

export async function deleteGear(api: Api, path: GearPath): Promise<void> {
  await unlessMissing(api.DELETE('/athlete/{id}/gear/{gearId}', { params: { path }, parseAs: 'text' }));
}

/** The reply is the whole gear, and does not say which reminder is the new one. */
export async function createReminder(api: Api, path: GearPath, fields: object): Promise<void> {
  const body = wireBody(REMINDER, fields);
  await api.POST('/athlete/{id}/gear/{gearId}/reminder', { params: { path }, body, parseAs: 'text' });
}

export async function updateReminder(
  api: Api,
  path: ReminderPath,
  { fields, names, ...query }: { fields: object; names: string[]; reset: boolean; snoozeDays: number },
): Promise<void> {
  const body = wireBody(REMINDER, fields, names);
  await api.PUT('/athlete/{id}/gear/{gearId}/reminder/{reminderId}', {
    params: { path, query },
    body,
    parseAs: 'text',
  });
}

export async function deleteReminder(api: Api, path: ReminderPath): Promise<void> {
  await unlessMissing(
    api.DELETE('/athlete/{id}/gear/{gearId}/reminder/{reminderId}', { params: { path }, parseAs: 'text' }),
  );
}
