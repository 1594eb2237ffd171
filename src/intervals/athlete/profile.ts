// The athlete object carries the API key and an e-mail address: only the fields named here ever leave this file.

import { WEEKDAYS } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import { lookupTable } from '../../lib/lookup-table.ts';
import { isTimeZone } from '../../lib/time-zone.ts';
import type { Access, Athlete, CustomField, DayAvailability, RosterEntry } from '../../training/records/athlete.ts';
import type { Api } from '../client.ts';
import { ifOffered } from '../errors.ts';
import { readAvailability } from '../events/fetch.ts';
import { readSportSettings } from '../sport-settings/read.ts';
import {
  asDate,
  asId,
  asList,
  asNumber,
  asObject,
  asObjects,
  asPositive,
  asText,
  asTexts,
  recordOf,
  recordsOf,
  type Wire,
} from '../wire/read.ts';

const FIELD_HOMES = lookupTable<CustomField['on']>({
  INPUT_FIELD: 'wellness',
  ACTIVITY_FIELD: 'activity',
  INTERVAL_FIELD: 'interval',
});
const ROLL_UPS = lookupTable<CustomField['roll_up']>({ SUM: 'sum', AVERAGE: 'mean', MIN: 'min', MAX: 'max' });
const ACCESS = lookupTable<Access>({ NONE: 'none', READ: 'read', WRITE: 'write' });

function readOption(wire: unknown): { value: number; text: string } | undefined {
  const value = asNumber(asObject(wire)?.value);
  return value === undefined ? undefined : { value, text: asText(asObject(wire)?.text) ?? String(value) };
}

function readCustomField(item: Wire<'CustomItem'>): CustomField | undefined {
  const content = asObject(item.content) ?? {};
  const [code, on] = [asText(content.code), FIELD_HOMES[String(item.type)]];
  if (!code || !on) return undefined;
  const roll_up = ROLL_UPS[String(content.aggregate)];
  return {
    code,
    on,
    name: asText(item.name) ?? code,
    numeric: content.type !== 'text',
    min: asNumber(content.min),
    max: asNumber(content.max),
    options: content.type === 'select' ? asList(content.options, readOption) : undefined,
    unit: asText(content.units),
    roll_up,
  };
}

type CustomFields = Pick<Athlete, 'custom_fields' | 'custom_streams'>;

const readCustomFields = (items: Wire<'CustomItem'>[]): CustomFields => ({
  custom_fields: present(items.map(readCustomField)),
  custom_streams: asTexts(items.map(({ type, content }) => type === 'ACTIVITY_STREAM' && asObject(content)?.code)),
});

function readDayAvailability(wire: Wire<'AthleteTrainingAvailability'>): DayAvailability | undefined {
  // The numbering is undocumented. Monday is 1 both in ISO's and in the one that starts with Sunday as 0.
  const day = WEEKDAYS[((asNumber(wire.day_of_week) ?? Number.NaN) + 6) % 7];
  const availability = readAvailability(wire.training_availability) ?? 'normal';
  return (
    day && {
      day,
      availability,
      max_training_s: asPositive(wire.max_training_time),
      sports: asTexts(wire.can_train_sports),
    }
  );
}

function readIdentity(wire: Wire<'Athlete'>): Pick<Athlete, 'id' | 'name' | 'time_zone'> | undefined {
  const [id, zone] = [asId(wire.id), asText(wire.timezone)];
  const name = asText(wire.name) ?? asTexts([wire.firstname, wire.lastname])?.join(' ');
  return id ? { id, name: name ?? id, time_zone: zone && isTimeZone(zone) ? zone : undefined } : undefined;
}

/** The API's description gives no unit. Other clients read metres, so a value that cannot be metres is left out. */
function readHeight({ height, height_units }: Wire<'WithSportSettings'>): Athlete['height'] {
  const metres = asPositive(height);
  return metres && metres < 2.8 ? { metres, in_feet: height_units === 'FEET' } : undefined;
}

function readProfile(wire: Wire<'WithSportSettings'>): Omit<Athlete, 'id' | 'name' | 'time_zone'> {
  const planId = asPositive(wire.training_plan_id);
  const uploads = Object.entries(wire).flatMap(([key, on]) => {
    const [, service] = /^(?:icu_)?(\w+)_upload_workouts$/.exec(key) ?? [];
    return service ? [[service, on === true] as const] : [];
  });
  const filters = Object.entries(wire).flatMap(([key, set]) => {
    const [, service] = /^(?:icu_)?(\w+)_upload_filters$/.exec(key) ?? [];
    const fields = service ? asObjects(set).map(({ field_id }) => asText(field_id) ?? 'another field') : [];
    return service && fields.length > 0 ? [[service, [...new Set(fields)]] as const] : [];
  });
  const factors = asObjects(wire.icu_type_settings).map(({ type, ctlFactor, atlFactor }) => [
    String(type),
    { fitness: asNumber(ctlFactor) ?? 1, fatigue: asNumber(atlFactor) ?? 1 },
  ]);
  return {
    units: {
      distance: /feet|imperial|mile/i.test(String(wire.measurement_preference)) ? 'mi' : 'km',
      weight: wire.weight_pref_lb === true ? 'lb' : 'kg',
      temperature: wire.fahrenheit === true ? 'f' : 'c',
    },
    sex: asText(wire.sex),
    born: asDate(wire.icu_date_of_birth),
    height: readHeight(wire),
    weight_kg: asPositive(wire.icu_weight) ?? asPositive(wire.weight),
    resting_hr: asPositive(wire.icu_resting_hr),
    dormant: wire.status === 'DORMANT',
    form_as_percent: wire.icu_form_as_percent === true,
    load_factors: Object.fromEntries(factors),
    sport_settings: asObjects(wire.sportSettings).map(readSportSettings),
    availability: present(asObjects(wire.training_availability).map(readDayAvailability)),
    ...readCustomFields(asObjects(wire.custom_items)),
    lacks_custom_items: wire.custom_items === undefined || undefined,
    workout_uploads: Object.fromEntries(uploads),
    upload_filters: filters.length > 0 ? Object.fromEntries(filters) : undefined,
    garmin_activities: wire.icu_garmin_sync_activities === true,
    garmin_wellness: wire.icu_garmin_download_wellness === true,
    assigned_plan: planId ? { id: planId, start: asDate(wire.training_plan_start_date) } : undefined,
  };
}

function readAthlete(wire: Wire<'WithSportSettings'>): Athlete | undefined {
  const identity = readIdentity(wire);
  return identity && { ...identity, ...readProfile(wire) };
}

/** Stands in for a profile that has yet to arrive. The machine's time zone is the best guess at the athlete's. */
export function unknownAthlete(id: string): Athlete {
  return { id, name: id, time_zone: new Intl.DateTimeFormat().resolvedOptions().timeZone, ...readProfile({}) };
}

/** The id `0` stands for the credential's owner. */
export function fetchAthlete(api: Api, id: string): Promise<Athlete> {
  return recordOf(api.GET('/athlete/{id}', { params: { path: { id } } }), readAthlete);
}

export async function fetchCustomFields(api: Api, id: string): Promise<CustomFields> {
  const reply = api.GET('/athlete/{id}/custom-item', { params: { path: { id } } });
  return readCustomFields((await ifOffered(recordsOf(reply, (item) => item))) ?? []);
}

/** The athletes whom the key's owner follows or coaches. The service refuses this to OAuth tokens. */
export function fetchRoster(api: Api): Promise<RosterEntry[]> {
  return recordsOf(api.GET('/athletes'), (wire: Wire<'AthleteWithTags'>) => {
    const identity = readIdentity(wire);
    const access = ACCESS[String(wire.icu_permission)] ?? 'read';
    return identity && { ...identity, access, tags: asTexts(wire.icu_tags) ?? [] };
  });
}
