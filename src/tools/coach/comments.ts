import type { Case } from '../../analysis/triage/concern.ts';
import { REMARK_DAYS, remarksIn } from '../../analysis/triage/remarks.ts';
import type { Focus } from '../../analysis/triage/triage.ts';
import { addDays, earlier } from '../../lib/dates.ts';
import { OutOfTime, UserError } from '../../lib/errors.ts';
import { type Context, openAccount } from '../kit/context.ts';
import { followedOnly } from '../kit/lookups/roster.ts';
import { loadThreads } from '../kit/lookups/threads.ts';

interface Loaded {
  record: Case;
  context: Context;
}

/** Adds what the athletes wrote under their activities. Unless that is the focus, it costs a request an athlete at most. */
export async function withComments(cases: Loaded[], focus: Focus): Promise<Case[]> {
  const [[first], records] = [cases, cases.map(({ record }) => record)];
  if (!first || (focus !== 'all' && focus !== 'comments')) return records;
  const { context } = first;
  const today = records.map((record) => record.today).reduce(earlier);
  const range = { from: addDays(today, 1 - REMARK_DAYS), to: addDays(today, 1) };
  const athletes = records.map(({ athlete }) => athlete);
  const read = await openAccount(context)
    .then((opened) => {
      const own = { ...context, ...opened };
      return Promise.all([
        loadThreads(own, athletes, range, focus === 'all' ? cases.length : undefined),
        followedOnly(own),
      ]);
    })
    .catch((error) => {
      if (!(error instanceof UserError || error instanceof OutOfTime)) throw error;
      context.note(`Comments could not be read: ${error.message}`);
    });
  const [threads = [], followed] = read ?? [];
  return cases.map((each) => {
    const { id } = each.record.athlete;
    const own = threads.filter(({ athlete }) => athlete.id === id);
    const comments = own.flatMap((thread) => remarksIn(thread, each.context.timeZone, !followed?.has(id)));
    const unread = each.record.activities.filter(
      (activity) =>
        activity.chat_id && activity.date >= range.from && !own.some((thread) => thread.activity.id === activity.id),
    );
    return { ...each.record, comments: read ? comments : undefined, unreadThreads: unread.length };
  });
}
