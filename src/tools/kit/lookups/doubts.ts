import { believed, withoutDuplicates } from '../../../analysis/quality/doubts.ts';
import { judgedActivities } from '../../../history/doubts.ts';
import { ifReachable } from '../../../intervals/errors.ts';
import { daysUpTo } from '../../../lib/dates.ts';
import type { Activity } from '../../../training/records/activity.ts';
import type { Context } from '../context.ts';
import { AS_RECORDED, LEFT_OUT, noteDoubts } from '../replies/notes.ts';

/** What is believed of judged activities, with a note on the rest. */
export function believedWithNote(context: Pick<Context, 'note'>, activities: readonly Activity[]): Activity[] {
  noteDoubts(context, activities, LEFT_OUT);
  return believed(activities);
}

/** For figures of time alone, which only a copy can spoil. */
export function eachOnce(context: Pick<Context, 'note'>, activities: readonly Activity[]): Activity[] {
  noteDoubts(
    context,
    activities.filter(({ doubts }) => doubts?.duplicate_of),
    LEFT_OUT,
  );
  return withoutDuplicates(activities);
}

/** One activity with its `doubts`, and a note on them. It can be shown although its neighbours are out of reach. */
export async function withDoubts<One extends Activity>(
  context: Context,
  activity: One,
  effect = AS_RECORDED,
): Promise<One> {
  const onDay = await ifReachable(judgedActivities(context, daysUpTo(activity.date, 1)));
  const one = { ...activity, doubts: onDay?.find(({ id }) => id === activity.id)?.doubts };
  noteDoubts(context, [one], effect);
  return one;
}
