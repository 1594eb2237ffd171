import * as z from 'zod';
import { streamsCsv } from '../../analysis/files/stream-columns.ts';
import { fetchActivityFile } from '../../intervals/activities/downloads.ts';
import { unreadableReply } from '../../intervals/errors.ts';
import { fetchStoredStreams } from '../../intervals/recordings/write.ts';
import { UserError } from '../../lib/errors.ts';
import { unpacked } from '../../storage/activity-file.ts';
import { defineActivityTool, refuseRestricted } from '../kit/lookups/activity.ts';
import type { Reply } from '../kit/tool.ts';

export const downloadActivity = defineActivityTool({
  name: 'download_activity',
  title: 'Save an activity as a file',
  description: 'Saves an activity as a new file in the export folder. Use for a backup or another app.',
  effect: 'local',
  toolset: 'full',
  phrases: [
    'download the original fit file of a ride',
    'export a run as gpx',
    'save a copy of the recording to send or back up',
    'the track file of a race',
    'a csv of a recording for excel',
  ],
  input: {
    format: z.enum(['original', 'fit', 'gpx', 'csv']).default('original').describe('File type; default original'),
    name: z.string().max(200).optional().describe('File name; default its date and name'),
  },
  async handler({ format, name }, { activity, account, session }) {
    refuseRestricted(activity);
    const stem = name?.replace(/\.(fit|tcx|gpx|csv)$/i, '') || `${activity.date} ${activity.name ?? activity.id}`;
    const save = async (kind: string, bytes: Uint8Array): Promise<Reply> => ({
      id: activity.id,
      ...(await session.files.save(stem, `.${kind}`, bytes)),
      format: kind,
      size_kb: Math.ceil(bytes.length / 1000),
    });
    if (format === 'csv') {
      const streams = await fetchStoredStreams(account.api, activity.id);
      if (streams.size === 0) throw new UserError(`Activity ${activity.id} has no recording to save.`);
      return save('csv', Buffer.from(streamsCsv(streams)));
    }
    const bytes = unpacked(await fetchActivityFile(account.api, activity.id, format));
    const { formatOf } = await import('../../analysis/files/recorded-file.ts');
    const kind = formatOf(bytes);
    if (!kind) throw unreadableReply();
    return save(kind, bytes);
  },
});
