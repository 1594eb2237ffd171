// Reads streams from JSON or CSV.

import * as z from 'zod';
import { decodeText } from '../../lib/decode.ts';
import { UserError } from '../../lib/errors.ts';
import type { Columns } from './stream-columns.ts';
import { type Column, fromCsv, type Namer, noStream } from './stream-csv.ts';
import { inStoredUnits } from './stream-units.ts';

const samples = z.array(z.number().nullable());
const jsonStreams = z.union([
  z.record(z.string(), samples),
  z.array(z.object({ type: z.string(), data: samples, data2: samples.nullish() })),
]);

function fromJson(text: string): Column[] {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's own message would quote the file, whatever that is.
    throw new UserError('The streams are not valid JSON: look for a missing bracket, a stray comma or a cut-off end.');
  }
  const { data: streams } = jsonStreams.safeParse(value);
  if (!streams)
    throw new UserError(
      'Give JSON streams as {"watts": [...]} or [{"type": "watts", "data": [...]}], holding numbers or null.',
    );
  if (!Array.isArray(streams)) return Object.entries(streams);
  return streams.flatMap(({ type, data, data2 }): Column[] =>
    type === 'latlng'
      ? [
          ['lat', data],
          ['lng', data2 ?? []],
        ]
      : [[type, data]],
  );
}

/** The columns by stream, and the headings that name none. `mostRows` is the recording's number of samples. */
export function readStreams(
  bytes: Uint8Array,
  nameOf: Namer,
  mostRows: number,
): { columns: Columns; unknown: string[] } {
  // Text that is pasted from a chat comes in a code fence.
  const text = decodeText(bytes).replace(/^```\w*$/gm, '');
  if (text.includes('\0')) throw new UserError('The file is not plain text. Save it as CSV UTF-8.');
  if (!text.trim()) throw new UserError('The file is empty.');
  const columns: Columns = new Map();
  const unknown: string[] = [];
  for (const [heading, data] of /^\s*[[{]/.test(text) ? fromJson(text) : fromCsv(text, nameOf, mostRows)) {
    const name = nameOf(heading);
    if (!name) unknown.push(heading);
    else if (columns.has(name)) throw new UserError(`The stream ${name} is given twice.`);
    else columns.set(name, inStoredUnits(data, name, heading));
  }
  if (columns.size === 0) throw noStream();
  return { columns, unknown };
}
