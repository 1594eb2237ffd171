// Lenient readers. The service can send null for anything, so each takes an unknown value and gives a typed one or none.

import { isIsoDate } from '../../lib/dates.ts';
import type { JsonObject } from '../../lib/json.ts';
import { present } from '../../lib/lists.ts';
import { isRecord } from '../../lib/objects.ts';
import type { CustomValues } from '../../training/records/activity.ts';
import { unreadableReply } from '../errors.ts';
import type { components } from '../generated/api.ts';

export type Schemas = components['schemas'];

/** An object as it arrives: the described names, with values that have yet to be checked. */
export type Wire<Name extends keyof Schemas> = { [Key in keyof Schemas[Name]]?: unknown };

type Fields = Record<string, unknown>;

export const asNumber = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isFinite(value) ? value : undefined;

/** For measures where 0 stands for "no reading" or "not set". */
export const asPositive = (value: unknown): number | undefined =>
  typeof value === 'number' && value > 0 ? asNumber(value) : undefined;

/** For amounts that can be zero but no less, since the -1 that cleared one may come back. */
export const asAmount = (value: unknown): number | undefined => (value === 0 ? 0 : asPositive(value));

export const asText = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

/** For a field that is written back, where the service would refuse any other value. */
export const asOneOf =
  (...values: string[]) =>
  (value: unknown): string | undefined =>
    values.find((known) => known === value);

export const asId = (value: unknown): string | undefined => (typeof value === 'number' ? String(value) : asText(value));

export const asFlag = (value: unknown): boolean | undefined => (typeof value === 'boolean' ? value : undefined);

export const asObject = (value: unknown): Fields | undefined => (isRecord(value) ? value : undefined);

/** An object that is passed on as it came. It was parsed from JSON, so whatever it holds is JSON. */
export const asJsonObject = (value: unknown): JsonObject | undefined =>
  isRecord(value) ? (value as JsonObject) : undefined;

export function asList<T>(value: unknown, read: (item: unknown) => T | undefined): T[] | undefined {
  const items = Array.isArray(value) ? present(value.map(read)) : [];
  return items.length > 0 ? items : undefined;
}

export const asTexts = (value: unknown): string[] | undefined => asList(value, asText);
export const asNumbers = (value: unknown): number[] | undefined => asList(value, asNumber);
export const asObjects = (value: unknown): Fields[] => asList(value, asObject) ?? [];

/** The day of a local date or date-time. */
export function asDate(value: unknown): string | undefined {
  const date = asText(value)?.slice(0, 10);
  return date && isIsoDate(date) ? date : undefined;
}

export function scaled(value: unknown, factor: number): number | undefined {
  const number = asNumber(value);
  return number === undefined ? undefined : number * factor;
}

/** Reads several fields of one type, given as `{ our name: the service's name }`. */
export function pick<Source extends object, Name extends string, Value>(
  source: Source,
  read: (value: unknown) => Value | undefined,
  names: Record<Name, keyof Source>,
): Partial<Record<Name, Value>> {
  const picked: Partial<Record<Name, Value>> = {};
  for (const name in names) {
    const value = read(source[names[name]]);
    if (value !== undefined) picked[name] = value;
  }
  return picked;
}

/** Custom fields are top-level keys that start with a capital. */
export function customValues(source: object): CustomValues | undefined {
  let custom: CustomValues | undefined;
  for (const code in source) {
    if (code.charAt(0) < 'A' || code.charAt(0) > 'Z') continue;
    const raw = asObject(source)?.[code];
    const value = asNumber(raw) ?? asFlag(raw) ?? asText(raw);
    if (value !== undefined && value !== 'NaN') custom = { ...custom, [code]: value };
  }
  return custom;
}

export type Reply = Promise<{ data?: unknown }>;

/** The parsed body of a reply, which may be empty. */
export async function bodyOf(reply: Reply): Promise<unknown> {
  try {
    return (await reply).data;
  } catch (error) {
    throw error instanceof SyntaxError ? unreadableReply() : error;
  }
}

/** A reply that must be one readable record. */
export async function recordOf<T>(reply: Reply, read: (fields: Fields) => T | undefined): Promise<T> {
  const fields = asObject(await bodyOf(reply));
  const record = fields && read(fields);
  if (record === undefined) throw unreadableReply();
  return record;
}

/** A reply that must be a list. Anything else is a failure, because an empty answer would be mirrored as the truth. */
export async function recordsOf<T>(reply: Reply, read: (fields: Fields) => T | undefined): Promise<T[]> {
  const body = await bodyOf(reply);
  if (!Array.isArray(body)) throw unreadableReply();
  return present(asObjects(body).map(read));
}
