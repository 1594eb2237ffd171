import * as z from 'zod';
import type { Blob } from '../../changes/blobs.ts';
import { streamsContent, summaryOf } from '../../changes/resources/activity-streams.ts';
import { fetchStoredStreams } from '../../intervals/recordings/write.ts';
import { UserError } from '../../lib/errors.ts';
import { present } from '../../lib/lists.ts';
import { excerpt } from '../../lib/text.ts';
import type { StoredStream } from '../../training/records/recording.ts';
import { isOnFoot } from '../../training/sports.ts';
import { offload } from '../../workers/offload.ts';
import { givenFile } from '../kit/arguments/given-file.ts';
import { activitySummary, defineActivityChangeTool, live } from './edits/live-activities.ts';

const STREAM_FILES = { endings: ['.csv', '.tsv', '.json'], maxBytes: 20_000_000, textOnly: true };

function blobOf({ data, data2 }: StoredStream): Blob {
  return { key: summaryOf({ data, data2 }).digest, bytes: Buffer.from(JSON.stringify({ data, data2 })), forUndo: true };
}

export const updateActivityStreams = defineActivityChangeTool({
  name: 'update_activity_streams',
  title: 'Correct recorded samples',
  description:
    'Previews overwriting samples, in metric: all, or some by a time column. Use to mend spikes or add a stream.',
  toolset: 'full',
  phrases: [
    'replace, overwrite or correct the power or heart rate stream',
    'fix spikes or dropouts in the samples',
    'merge in data from a csv or second sensor',
    'write corrected altitude or a custom stream',
    'patch, flatten or smooth a bogus blip in the recording',
    'add readings from another sensor',
  ],
  input: {
    path: z.string().max(4000).optional().describe('CSV or JSON file'),
    content: z.string().optional().describe('Or e.g. {"time":[61],"watts":[250]}'),
  },
  async handler(args, given) {
    const { activity, athlete, account, note } = await live(given);
    const bytes = await givenFile(given, args, STREAM_FILES);
    const stored = await fetchStoredStreams(account.api, activity.id);
    if (!stored.has('time'))
      throw new UserError(`Activity ${activity.id} has no recording to change. upload_activity adds a file.`);
    const { changed, unknown } = await offload(given, 'streams', bytes, stored, athlete.custom_streams ?? []);
    if (unknown.length > 0) {
      const headings = JSON.stringify(unknown.slice(0, 20).map((heading) => excerpt(heading, 40)));
      note(
        `Left out, as they name no stream (a unit goes in brackets, and a custom stream must exist first): ${headings}.`,
      );
    }
    const streams = new Map([...stored, ...changed]);
    for (const [type, { data }] of changed) if (data.length === 0) streams.delete(type);
    note('Samples are as Intervals.icu stores them: metres, m/s and °C.');
    if (changed.has('cadence') && isOnFoot(activity.sport ?? ''))
      note('Cadence on foot counts one leg: 85 is 170 steps a minute.');
    const edit = {
      resource: 'activity_streams',
      athlete: athlete.id,
      id: activity.id,
      before: streamsContent(activity, stored),
      after: streamsContent(activity, streams),
      shown: { samples_changed: Object.fromEntries([...changed].map(([type, stream]) => [type, stream.changed])) },
    };
    const blobs = present([...changed.keys()].flatMap((type) => [stored.get(type), streams.get(type)])).map(blobOf);
    return { summary: activitySummary('overwrite streams of', [activity]), edits: [edit], blobs };
  },
});
