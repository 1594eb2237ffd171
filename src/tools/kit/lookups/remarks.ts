import { awaitingReply } from '../../../analysis/threads.ts';
import type { Remark } from '../../../analysis/triage/concern.ts';
import { notesIn, remarksIn } from '../../../analysis/triage/remarks.ts';
import { addDays, daysUpTo, type IsoDate, within } from '../../../lib/dates.ts';
import { excerpt } from '../../../lib/text.ts';
import type { FitnessInputs } from '../../../training/fitness/series.ts';
import type { Context } from '../context.ts';
import { limited } from '../replies/notes.ts';
import { type Table, tableIfAny } from '../replies/table.ts';
import { optional } from './optional.ts';
import { DATA_NOTE, loadThreads } from './threads.ts';

/** `by` is set where the athlete is not the writer. */
type Signed = Remark & { by?: string };

const COMMENT_DAYS = 7;
const NOTE_DAYS = 3;
const MOST_REMARKS = 4;

/** Under last week's activities, the athlete's comments that nobody answered, and those that await the asker. */
async function unanswered(context: Context, { activities }: FitnessInputs): Promise<Signed[]> {
  const { athlete, account, timeZone, today } = context;
  const week = daysUpTo(today, COMMENT_DAYS);
  if (!activities.some(({ chat_id, date }) => chat_id && within(date, week))) return [];
  const threads =
    (await optional(context, 'Comments could not be read:', loadThreads(context, [athlete], week, MOST_REMARKS))) ?? [];
  return threads.flatMap((thread) => [
    ...remarksIn(thread, timeZone, true).filter((remark) => remark.unanswered),
    ...awaitingReply(thread, account.owner.id)
      .filter(({ author_id }) => author_id !== athlete.id)
      .map(({ text, author }) => ({
        date: thread.activity.date,
        source: 'comment' as const,
        text,
        by: author,
        activity: thread.activity,
      })),
  ]);
}

/** What was written lately that bears on today. `shownOn` is a day whose notes and titles the reply has already. */
export async function recentWriting(
  context: Context,
  inputs: FitnessInputs,
  shownOn?: IsoDate,
): Promise<Table | undefined> {
  const { today } = context;
  const notes = notesIn(inputs, addDays(today, 1 - NOTE_DAYS)).filter(
    ({ source, date }) => source === 'description' || date !== shownOn,
  );
  const rows = [...(await unanswered(context, inputs)), ...notes].map((remark: Signed) => ({
    date: remark.date,
    in: remark.source === 'comment' ? 'unanswered comment' : remark.source,
    by: remark.by,
    activity: remark.activity?.id,
    text: excerpt(remark.text, 240),
  }));
  if (rows.length > 0) context.note(DATA_NOTE);
  return tableIfAny(limited(context, rows, MOST_REMARKS, 'list_messages has the rest'));
}
