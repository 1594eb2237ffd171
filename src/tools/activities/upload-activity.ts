import * as z from 'zod';
import { activitiesAround, type Upload } from '../../changes/resources/activity.ts';
import { activityContent, asActivityContent, UPLOADED } from '../../changes/resources/activity-content.ts';
import { DAY_MS } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { localTime } from '../../lib/time-zone.ts';
import { isGzipped, MOST_FILE_BYTES } from '../../storage/activity-file.ts';
import { startTime } from '../../training/records/activity.ts';
import { offload } from '../../workers/offload.ts';
import { givenFile } from '../kit/arguments/given-file.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { entryFields } from './edits/activity-entry.ts';
import { activitySummary } from './edits/live-activities.ts';

const ACTIVITY_FILES = {
  endings: ['.fit', '.tcx', '.gpx', '.fit.gz', '.tcx.gz', '.gpx.gz', '.zip'],
  maxBytes: MOST_FILE_BYTES,
};

export const uploadActivity = defineChangeTool({
  name: 'upload_activity',
  title: 'Upload a recorded file',
  description:
    'Previews uploading a FIT, TCX or GPX recording, zipped or not. Use when a device did not sync. Safe to repeat.',
  toolset: 'full',
  phrases: [
    'upload a fit, tcx or gpx file of a ride or run',
    'import a recording from my downloads folder or old device',
    'the activity never synced, here is the file',
    'a file off a borrowed head unit, onto my account',
  ],
  input: {
    path: z.string().max(4000).optional().describe('Full path of a local file'),
    content: z.string().optional().describe('Or its text; base64 if binary'),
    name: entryFields.name,
    description: z.string().max(1000).optional().describe('Its notes'),
  },
  async handler({ path, content, ...given }, context) {
    const { athlete } = context;
    const {
      bytes,
      blob,
      plain,
      wasCut,
      format,
      start: instant,
      legs,
    } = await offload(context, 'upload', await givenFile(context, { path, content }, ACTIVITY_FILES));
    if (wasCut)
      context.note(
        'The FIT file is cut short. Its whole records are uploaded, so the end of the activity may be missing.',
      );
    if (instant > context.now + DAY_MS)
      throw new UserError('The file is dated in the future, so it is not a completed activity.');
    const wallClock = (at: number): string =>
      `${localTime(context.timeZone, at).replace(' ', 'T')}:${new Date(at).toISOString().slice(17, 19)}`;
    const start = wallClock(instant);
    const external_id = `${UPLOADED}${plain.digest}`;
    const earlier = (await activitiesAround(context, [start])).find((activity) => activity.external_id === external_id);
    if (earlier) context.note('This file has been uploaded already.');
    const before = earlier && activityContent(earlier);
    const upload: Upload = {
      blob,
      file_name: `activity.${format}${isGzipped(bytes) ? '.gz' : ''}`,
      is_leg: legs.length > 0 || undefined,
    };
    const edit = {
      resource: 'activity',
      athlete: athlete.id,
      id: earlier?.id,
      key: external_id,
      before,
      after: asActivityContent({ ...(before ?? { start, external_id, recorded: true }), ...given }),
      payload: earlier ? undefined : upload,
      shown: {
        start_time: startTime(start),
        format,
        size_kb: Math.ceil(plain.length / 1000),
        activities: legs.length > 0 ? legs.length + 1 : undefined,
      },
    };
    // The one upload makes them all. Each has its own edit, so that it is verified and undone like the first.
    const further = (earlier ? [] : legs).map(wallClock).map((legStart, index) => ({
      resource: 'activity',
      athlete: athlete.id,
      key: `${external_id} ${index + 2}`,
      after: { start: legStart, recorded: true },
      payload: { is_leg: true },
      shown: { start_time: startTime(legStart) },
    }));
    return {
      summary: activitySummary('upload', [{ start }]),
      edits: [edit, ...further],
      blobs: earlier ? [] : [{ key: upload.blob, bytes }],
    };
  },
});
