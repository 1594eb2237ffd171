import * as z from 'zod';
import { parseExtent } from '../../analysis/recording/extent.ts';
import { drawIntervals } from '../../analysis/recording/intervals.ts';
import { intervalsContent, workIntervals } from '../../changes/resources/activity-intervals.ts';
import { UserError } from '../../lib/errors.ts';
import { clockTime } from '../../training/units.ts';
import { clearArgument } from '../kit/arguments/vocabulary.ts';
import { openRecording } from '../kit/lookups/recording.ts';
import { limited } from '../kit/replies/notes.ts';
import { tableIfAny } from '../kit/replies/table.ts';
import { activitySummary, defineActivityChangeTool, live } from './edits/live-activities.ts';

const SHOWN = 30;

const point = z.string().max(40).transform(parseExtent);
const interval = z.strictObject({
  start: point.describe('Elapsed time or distance: 12:30, 5km'),
  end: point.describe('Where it ends, as start'),
  label: z.string().trim().max(100).optional().describe('Its name'),
});

export const updateActivityIntervals = defineActivityChangeTool({
  name: 'update_activity_intervals',
  title: "Redraw an activity's intervals",
  description: "Previews replacing an activity's work intervals. Use when detection got them wrong.",
  toolset: 'full',
  phrases: [
    'edit, relabel, split or merge the intervals of an activity',
    'detected intervals are wrong, i forgot to press lap',
    'mark reps from one time to another',
    'redraw or set laps',
    'join two laps, a rep was cut in two',
    'mark a stretch as one effort',
  ],
  input: {
    intervals: z.array(interval).max(500).describe('Work intervals; gaps are recovery'),
    keep: z.boolean().optional().describe('Keep those not overlapped; default false'),
    clear: clearArgument(['intervals']).describe('With intervals [], removes them all'),
  },
  async handler({ intervals, keep, clear }, given) {
    if (clear && (keep || intervals.length > 0))
      throw new UserError('clear removes every work interval, so it goes with intervals [] and without keep.');
    if (!clear && intervals.length === 0)
      throw new UserError('No interval was given. To remove them all, add clear ["intervals"].');
    const opened = await openRecording(await live(given), {});
    const { activity, athlete, whole, recording } = opened;
    const all = drawIntervals(intervals, keep ? workIntervals(activity) : [], whole, recording.time.length);
    const edit = {
      resource: 'activity_intervals',
      athlete: athlete.id,
      id: activity.id,
      before: intervalsContent(activity),
      after: intervalsContent(activity, all),
    };
    const timeAt = (index: number): string => clockTime(recording.time[index] ?? (recording.time.at(-1) ?? 0) + 1);
    const rows = limited(opened, all, SHOWN, 'they are saved too').map(({ start_index, end_index, label }) => ({
      start: timeAt(start_index),
      end: timeAt(end_index),
      label,
    }));
    return {
      summary: activitySummary('redraw intervals of', [activity]),
      edits: [edit],
      details: { intervals: tableIfAny(rows) },
    };
  },
});
