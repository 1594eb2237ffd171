// What a restore sends back beside the fields that Leadout edits: all else that the service had, under its own names.
import type { JsonObject } from '../../lib/json.ts';
import { asId, asJsonObject, asObject, asObjects } from './read.ts';
import type { FieldWriter } from './write.ts';

type Fields = Record<string, unknown>;

/** Records as they arrived, by id. A fetch that is given one fills it. */
export type Wires = Map<string, Fields>;

export function keeping<T>(wires: Wires | undefined, read: (wire: Fields) => T): (wire: Fields) => T {
  return (wire) => {
    wires?.set(asId(wire.id) ?? '', wire);
    return read(wire);
  };
}

/** Ids, stamps and files, which the service gives a record of any kind. */
const NEVER_SENT = ['id', 'athlete_id', 'created', 'updated', 'oauth_client_id', 'attachments'];
const FROM_STEPS = ['joules', 'joules_above_ftp', 'carbs_used', 'w_prime', 'p_max', 'ss_cp', 'ss_w_prime', 'ss_p_max'];

/** The API's description marks nothing as read-only, so a field is carried unless it is known to be the service's own. */
export function carrier(
  writers: Record<string, FieldWriter<string>>,
  own: string[],
): (wire: Fields | undefined) => JsonObject | undefined {
  const left = new Set([...NEVER_SENT, ...own, ...Object.values(writers).map(({ name }) => name)]);
  return (wire = {}) => {
    const derived = asObjects(asObject(wire.workout_doc)?.steps).length > 0 ? FROM_STEPS : [];
    const carried = Object.entries(wire).filter(
      ([name, value]) => value !== null && value !== 'NaN' && !left.has(name) && !derived.includes(name),
    );
    return carried.length > 0 ? asJsonObject(Object.fromEntries(carried)) : undefined;
  };
}

/** A new record's fields, and on a restore what else the deleted one had. */
export interface Draft<Own> {
  after: Own;
  carried?: JsonObject;
}
