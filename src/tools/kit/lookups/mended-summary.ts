// A summary is the service's, and counts a GPS jump or a drive. Only the recording shows them.

import { type Order, topBy } from '../../../analysis/activity-search.ts';
import { believedOf } from '../../../analysis/quality/doubts.ts';
import { allFaultsInWords } from '../../../analysis/recording/faults.ts';
import { withoutFaults } from '../../../analysis/recording/figures.ts';
import { type Timeline, timelineOf } from '../../../analysis/recording/timeline.ts';
import { recordingOf } from '../../../history/recordings.ts';
import type { Activity } from '../../../training/records/activity.ts';
import type { Curve } from '../../../training/records/curves.ts';
import { isOnFoot } from '../../../training/sports.ts';
import type { Context } from '../context.ts';
import { optional } from './optional.ts';

/** Each costs a request. */
const MOST_CHECKED = 3;

/** An activity with the figures that its recording's faults spoil measured without them. */
export async function mendedSummary<One extends Activity>(
  { history, note }: Context,
  activity: One,
): Promise<{ activity: One; timeline?: Timeline }> {
  const recording = await recordingOf(history, activity);
  const timeline = recording && timelineOf(recording, isOnFoot(activity.sport ?? ''));
  if (!timeline || recording.faults.length === 0) return { activity, timeline };
  note(
    `Left out of ${activity.id} as faulty: ${allFaultsInWords(recording.faults)}. Its load, and totals, still count that.`,
  );
  return { activity: withoutFaults(activity, timeline, recording.faults), timeline };
}

/** Activities to be ranked by a metric. For pace, the leaders on foot are mended, since a fault is what would make one. */
export async function withSoundLeaders(
  context: Context,
  order: Order,
  activities: readonly Activity[],
): Promise<readonly Activity[]> {
  const checked = new Set<string>();
  let all = activities;
  while (['pace', 'speed', 'gap'].includes(order.metric.id) && checked.size < MOST_CHECKED) {
    const [leader] = topBy(order, all, 1);
    if (
      !leader ||
      checked.has(leader.id) ||
      leader.indoor ||
      leader.source === 'MANUAL' ||
      !isOnFoot(leader.sport ?? '')
    )
      break;
    checked.add(leader.id);
    const mended = await optional(
      context,
      `${leader.id} was not checked for GPS faults.`,
      mendedSummary(context, leader),
      'outage',
      'quota',
    );
    all = all.map((one) => (one === leader ? (mended?.activity ?? one) : one));
  }
  return all;
}

/** Activities as an estimate may rest on them: mended where a curve's check found a fault, and without a distance where it only suspects one. */
export function asChecked(
  context: Context,
  activities: readonly Activity[],
  { faulty = [], doubted = [] }: Partial<Curve> = {},
): Promise<Activity[]> {
  return Promise.all(
    activities.map(async (one) => {
      // The curve's own note has named it, and its recording is in the mirror.
      if (faulty.includes(one.id)) return (await mendedSummary({ ...context, note() {} }, one)).activity;
      return doubted.includes(one.id) ? believedOf({ ...one, doubts: { implausible_pace: true } }) : one;
    }),
  );
}
