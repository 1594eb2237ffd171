import type { CleanRecording } from '../../analysis/recording/clean/clean.ts';
import { judgedActivities } from '../../history/doubts.ts';
import { recordingOf } from '../../history/recordings.ts';
import { unlessMissing } from '../../intervals/errors.ts';
import { mapConcurrently } from '../../lib/concurrency.ts';
import type { DateRange } from '../../lib/dates.ts';
import { addDays, earlier, startOfWeek } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import type { Activity } from '../../training/records/activity.ts';
import { pastRange } from '../kit/arguments/range.ts';
import type { Context } from '../kit/context.ts';
import { noteRestricted, noteUnevenTime } from '../kit/replies/notes.ts';

/** The range asked for. By default it starts on the Monday some weeks before this one's. */
export function weeksRange(
  context: Context,
  { from, to }: { from?: string; to?: string },
  weeksBefore: number,
  days: number,
): Promise<DateRange> {
  const monday = addDays(startOfWeek(context.today), -7 * weeksBefore);
  return pastRange(context, { from: from ?? (to ? undefined : monday), to }, days);
}

/** For totals and their charts: by default this week and the 11 before. */
export async function totalsRange(context: Context, given: { from?: string; to?: string }): Promise<DateRange> {
  const range = await weeksRange(context, given, 11, 84);
  if (range.from > context.today) throw new UserError('This range has not begun. list_events shows what is planned.');
  return range;
}

export const upToToday = (range: DateRange, { today }: Context): DateRange => ({
  ...range,
  to: earlier(range.to, today),
});

/** Every activity in a range, judged, with a note on those that are restricted. For one of two, the note names the range. */
export async function activitiesIn(
  context: Context,
  range: DateRange,
  isOneOfTwo = false,
  isCounted?: (activity: Activity) => boolean,
): Promise<readonly Activity[]> {
  const all = await judgedActivities(context, range);
  noteRestricted(context, all, isOneOfTwo ? range : undefined);
  noteUnevenTime(context, isCounted ? all.filter(isCounted) : all);
  return all;
}

/** The recording of a listed activity. Only its detail tells which parts the athlete has set aside. */
export async function recordingFor(
  { account, history }: Context,
  { id }: Activity,
): Promise<CleanRecording | undefined> {
  const detail = await unlessMissing(account.activity(id));
  return detail && recordingOf(history, detail);
}

/** Works through some activities' recordings side by side, and reports progress. */
export function eachRecording<Result>(
  context: Context,
  activities: readonly Activity[],
  read: (activity: Activity) => Promise<Result>,
): Promise<Result[]> {
  const step = context.progress(activities.length, 'Reading recordings');
  return mapConcurrently(activities, (activity) => read(activity).finally(step));
}
