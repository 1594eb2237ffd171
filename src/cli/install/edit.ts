import { UserError } from '../../lib/errors.ts';
import { isRecord } from '../../lib/objects.ts';
import type { Client } from './clients.ts';
import { type Entry, entryFor } from './entry.ts';
import type { Format, Table } from './format.ts';
import { jsonc } from './jsonc.ts';
import type { Launch } from './launch.ts';
import { toml } from './toml.ts';

const NAME = 'leadout';
const BYTE_ORDER_MARK = '\uFEFF';

type Difference = [path: string[], value: unknown];

/** The smallest values to set, so that comments beside the others stay. */
function differences(path: string[], now: unknown, wanted: unknown): Difference[] {
  if (isRecord(now) && isRecord(wanted)) {
    return Object.entries(wanted).flatMap(([key, value]) => differences([...path, key], now[key], value));
  }
  return now === wanted || JSON.stringify(now) === JSON.stringify(wanted) ? [] : [[path, wanted]];
}

function tableAt(parent: Table | undefined, key: string, file: string): Table | undefined {
  const value = parent?.[key] ?? undefined;
  if (value === undefined || isRecord(value)) return value;
  throw new UserError(`${key} in ${file} must hold names with values, not a list or a single value.`);
}

const formatOf = (file: string): Format => (file.endsWith('.toml') ? toml : jsonc);

/** Leadout's entry in a client's configuration. */
export function entryIn(text: string, file: string, client: Client): Table | undefined {
  const whole = formatOf(file).read(text.replace(BYTE_ORDER_MARK, ''), file);
  return tableAt(tableAt(whole, client.section, file), NAME, file);
}

/** A client's configuration with Leadout in it. */
export function withLeadout(
  saved: string,
  file: string,
  client: Client,
  launch: Launch,
): { text: string; entry: Entry } {
  const format = formatOf(file);
  const mark = saved.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const before = saved.slice(mark.length);
  const earlier = entryIn(before, file, client);
  const entry = entryFor(launch, { ...client.fields, ...earlier }, file);
  const after = differences([client.section, NAME], earlier, entry).reduce(
    (text, [path, value]) => format.set(text, path, value, file),
    before,
  );
  // The client would not start with a file that an edit had broken.
  if (differences([], entryIn(after, file, client), entry).length > 0)
    throw new UserError(`${file} has a layout that cannot be edited.`);
  return { text: mark + after, entry };
}
