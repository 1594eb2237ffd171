import * as z from 'zod';
import { awaitingReply, messagesMatching, notesMentioning, type Person, type Thread } from '../../analysis/threads.ts';
import { limitOn } from '../../changes/policy.ts';
import { MESSAGES } from '../../history/documents.ts';
import { mapConcurrently } from '../../lib/concurrency.ts';
import { resolveRange } from '../../lib/date-words.ts';
import type { DateRange } from '../../lib/dates.ts';
import { excerpt } from '../../lib/text.ts';
import { localTime } from '../../lib/time-zone.ts';
import type { Message } from '../../training/records/activity.ts';
import { pastRange } from '../kit/arguments/range.ts';
import { dateArgument, idArgument, limitArgument, refuseInapplicable } from '../kit/arguments/vocabulary.ts';
import { type AccountContext, type Context, contextFor, openAccount } from '../kit/context.ts';
import { findActivity } from '../kit/lookups/activity.ts';
import { optional } from '../kit/lookups/optional.ts';
import { loadRoster, rosterIfAny } from '../kit/lookups/roster.ts';
import { DATA_NOTE, loadThreads } from '../kit/lookups/threads.ts';
import { limited } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import { type Args, definePlainTool, type Reply, withAthleteAndDay } from '../kit/tool.ts';

const LISTED_CHARACTERS = 500;

const input = {
  activity: z.string().max(80).optional().describe('Id, date or latest, for its whole thread'),
  from: dateArgument('First day; default -13d'),
  search: z.string().max(200).optional().describe('Any of these words, also in notes'),
  since_id: idArgument.optional().describe('Only comments after this id'),
  limit: limitArgument(50, 500),
  athlete: z.string().max(200).optional().describe('Id, name or #tag; default you and your roster'),
};
type Given = Args<typeof input>;

function messageRow({ id, author, sent, text, has_attachment }: Message, { timeZone }: Context): Reply {
  return { id, at: sent && localTime(timeZone, sent), author, text, has_attachment };
}

async function oneThread(reference: string, args: Given, given: AccountContext): Promise<Reply> {
  refuseInapplicable(args, ['from'], 'cannot go with activity, whose whole thread is shown');
  const context = await findActivity(given, reference, args.athlete);
  const { activity, athlete, history, account } = context;
  const messages = await history.document(MESSAGES, activity.id);
  const newest = messagesMatching(messages, args).reverse();
  const shown = limited(context, newest, args.limit, 'raise limit for earlier ones').reverse();
  const reply = {
    activity: activity.id,
    date: activity.date,
    name: excerpt(activity.name, 80),
    awaiting_reply: awaitingReply({ athlete, activity, messages }, account.owner.id).length,
    messages: table(shown.map((message) => messageRow(message, context))),
  };
  return withAthleteAndDay(reply, context);
}

/** People whom the owner only follows expect no answer. */
async function withCoached(context: Context): Promise<Person[]> {
  const { athlete, account, session } = context;
  if (athlete.id !== account.owner.id) return [athlete];
  const roster = await rosterIfAny(context);
  return [athlete, ...roster.filter(({ id, access }) => access === 'write' && limitOn(session.policy, id) !== 'none')];
}

async function writtenNotes(search: string, context: Context, athletes: Person[], range: DateRange): Promise<Reply[]> {
  const rows = await mapConcurrently(athletes, async (athlete) => {
    const history = context.account.history(athlete, context.today);
    const lacking = `The notes of ${JSON.stringify(athlete.name)} could not be read.`;
    const both = Promise.all([history.activities(range), history.wellness(range)]);
    const [activities, days] = (await optional(context, lacking, both, 'forbidden')) ?? [[], []];
    return notesMentioning(search, activities, days).map((row) => ({
      athlete: athlete.name,
      ...row,
      text: excerpt(row.text, LISTED_CHARACTERS),
    }));
  });
  return rows.flat().sort((a, b) => b.date.localeCompare(a.date));
}

async function inbox(args: Given, given: AccountContext): Promise<Reply> {
  const { athlete: named, search, limit } = args;
  const tag = named?.startsWith('#') ? named : undefined;
  const context = await contextFor(given, tag ? undefined : named);
  const group = tag && (await loadRoster(context, tag)).filter(({ access }) => access !== 'none');
  const athletes = group || (named ? [context.athlete] : await withCoached(context));
  // In a group, one athlete's first day is not another's.
  const range =
    group || athletes.length > 1 ? resolveRange(args, context.today, 14) : await pastRange(context, args, 14);
  const threads = await loadThreads(context, athletes, range);
  const waiting = (thread: Thread): Message[] => awaitingReply(thread, context.account.owner.id);
  const rows = threads.flatMap((thread) =>
    messagesMatching(search ? thread.messages : waiting(thread), args).map((message) => ({
      athlete: athletes.length > 1 ? thread.athlete.name : undefined,
      activity: thread.activity.id,
      date: thread.activity.date,
      name: excerpt(thread.activity.name, 80),
      ...messageRow(message, context),
      text: excerpt(message.text, LISTED_CHARACTERS),
      awaiting_reply: search ? waiting(thread).includes(message) : undefined,
    })),
  );
  const notes = search ? await writtenNotes(search, context, athletes, range) : undefined;
  const how = 'raise limit or name an athlete';
  const reply = {
    from: range.from,
    athletes: athletes.length > 1 ? athletes.length : undefined,
    threads: threads.length,
    awaiting_reply: threads.flatMap(waiting).length,
    messages: table(limited(context, rows, limit, how)),
    written_notes: notes && table(limited(context, notes, limit, how)),
  };
  return withAthleteAndDay({ ...reply, athlete: athletes.length === 1 ? athletes[0]?.name : undefined }, context);
}

export const listMessages = definePlainTool({
  name: 'list_messages',
  title: 'Comments on activities',
  description: "Comments awaiting a reply, or one activity's. Use before add_activity_message.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'which comments have i not answered',
    'unread or unanswered messages, inbox, waiting for a reply',
    'what did my coach say or write about my ride',
    'has anyone mentioned pain or asked a question',
    'read the chat, feedback or comments on an activity',
    'the thread or conversation under a race',
    'has my coach said anything',
  ],
  input,
  async handler(args, call) {
    const context = await openAccount(call);
    call.note(DATA_NOTE);
    return args.activity ? oneThread(args.activity, args, context) : inbox(args, context);
  },
});
