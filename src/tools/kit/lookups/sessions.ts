import { withoutDuplicates } from '../../../analysis/quality/duplicates.ts';
import type { Activity } from '../../../training/records/activity.ts';
import type { Context } from '../context.ts';

/** Each session by its better record, with a note where one was recorded twice. */
export function eachOnce({ note }: Pick<Context, 'note'>, activities: readonly Activity[]): Activity[] {
  const sessions = withoutDuplicates(activities);
  if (sessions.length < activities.length)
    note('A session recorded twice counts once here. check_data_quality names the copies.');
  return sessions;
}
