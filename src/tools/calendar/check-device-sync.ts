import { fetchConnections } from '../../intervals/athlete/connections.ts';
import { resolveDate } from '../../lib/date-words.ts';
import { addDays } from '../../lib/dates.ts';
import { excerpt } from '../../lib/text.ts';
import { accountProblems, WINDOW_DAYS, workoutProblems } from '../../scheduling/device-sync.ts';
import { eventsById } from '../../scheduling/event-edits.ts';
import { liveWorkouts } from '../../scheduling/find-workouts.ts';
import { dated } from '../../training/shown.ts';
import { dateArgument, idArgument, refuseInapplicable } from '../kit/arguments/vocabulary.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool } from '../kit/tool.ts';

export const checkDeviceSync = defineTool({
  name: 'check_device_sync',
  title: 'Why a workout is not on the watch',
  description:
    'Checks each link from planned workout to device, and names the broken one. Use when a workout or its targets are missing on a watch.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'workout is not on my watch',
    'the head unit or zwift does not show the planned session',
    'no paces or targets on my watch',
    'push or upload errors',
    'not syncing, never arrived, did not appear, why',
    'will it reach or make it to my device',
  ],
  input: { date: dateArgument('One day; default the next 7'), id: idArgument.optional().describe('Or one event') },
  async handler({ date, id }, context) {
    const { account, athlete, today } = context;
    if (id) refuseInapplicable({ date }, ['date'], 'cannot narrow one event');
    const from = date ? resolveDate(date, today, 'future') : today;
    const range = { from, to: date ? from : addDays(today, WINDOW_DAYS) };
    const [connections, workouts] = await Promise.all([
      fetchConnections(account.api, athlete.id),
      id === undefined ? liveWorkouts(context, range) : eventsById(context, [id]),
    ]);
    const devices = Object.entries(athlete.workout_uploads)
      .map(([service, upload_workouts]) => ({ service, connected: connections?.[service], upload_workouts }))
      .filter(({ connected, upload_workouts }) => connected || upload_workouts);
    const rows = workouts.map((event) => ({
      id: event.id,
      ...dated(event.date),
      name: excerpt(event.name, 80),
      problems: workoutProblems(event, context),
    }));
    if (rows.length === 0)
      context.note(`No workout is planned ${date ? `on ${from}` : `in the next ${WINDOW_DAYS} days`}.`);
    if (rows.some(({ problems }) => problems.length === 0))
      context.note(
        "Intervals.icu does not report delivery. With no problem named, sync the device with its maker's app.",
      );
    return {
      devices: table(devices),
      account_problems: accountProblems(devices, athlete.upload_filters),
      workouts: table(rows),
    };
  },
});
