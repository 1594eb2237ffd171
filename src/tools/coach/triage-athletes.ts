import * as z from 'zod';
import { reviewedRange } from '../../analysis/triage/question.ts';
import { hasPainWord, recentRemarks, remarksText } from '../../analysis/triage/remarks.ts';
import { FOCUSES, type Focus, rankedTriage, type Triage } from '../../analysis/triage/triage.ts';
import { OUTLOOK_WEEKS } from '../../analysis/triage/work.ts';
import { loadCase } from '../../history/triage-case.ts';
import type { DateRange } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { excerpt } from '../../lib/text.ts';
import { focusFigures } from '../../planning/triage-figures.ts';
import { dateArgument, refuseInapplicable } from '../kit/arguments/vocabulary.ts';
import { clockOf, openAccount, profileContextFor } from '../kit/context.ts';
import { forEachMember, groupArguments, membersOf } from '../kit/lookups/group.ts';
import { DATA_NOTE } from '../kit/lookups/threads.ts';
import { limited } from '../kit/replies/notes.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { definePlainTool, type Reply } from '../kit/tool.ts';
import { withComments } from './comments.ts';

/** Further reasons are only named, so that a roster full of trouble still fits a short reply. */
const MOST_DETAILS = 2;
const MOST_REMARKS = 60;
/** For the rows of 20 athletes. What the reasons leave goes to what they wrote. */
const ROW_CHARACTERS = 4900;

const FOCUS_NOTES: Record<Focus, string> = {
  all: 'The ranking cannot read `wrote`: judge it yourself, and put pain, illness or distress first; focus comments has more. recovery is the 7-day mean against the 60-day baseline.',
  plan: "Counted by the service's pairing. Sick days and holidays are excused; over is 20% above the planned load.",
  comments:
    'Read the texts for pain, illness or distress: mentions_pain only finds English words. add_activity_message replies.',
  data: 'eftp_w is the estimate of Intervals.icu. Run and swim paces are not estimated here: assess_thresholds does that.',
  races: `race_form is projected for the morning, if all that is planned is done, with usual training from calendar_runs_out. empty_weeks counts the next ${OUTLOOK_WEEKS} from Monday.`,
};

function athleteRow({ record, status, concerns, lacks }: Triage, focus: Focus, range: DateRange): Reply {
  // A focus has the figures in its columns.
  const detailed = focus === 'all' || focus === 'data' ? MOST_DETAILS : 0;
  const reasons = concerns.map(({ kind, detail }, index) => (index < detailed ? `${kind}: ${detail}` : kind));
  return {
    id: record.athlete.id,
    name: excerpt(record.athlete.name, 40),
    status,
    reasons: reasons.length > 0 ? reasons : undefined,
    no_data_on: lacks.length > 0 ? lacks : undefined,
    // In another time zone, another week may have begun.
    own_from: focus === 'plan' && record.reviewed.from !== range.from ? record.reviewed.from : undefined,
    ...focusFigures(record, focus),
  };
}

function remarkRows({ record }: Triage): Reply[] {
  return recentRemarks(record).map(({ date, source, activity, unanswered, text }) => ({
    athlete: excerpt(record.athlete.name, 40),
    date,
    in: source,
    activity: activity?.id,
    workout: excerpt(activity?.name, 40),
    awaiting_reply: unanswered,
    mentions_pain: hasPainWord(text) || undefined,
    text: excerpt(text, 240),
  }));
}

/** Everyone's first before anyone's second, so that a talkative athlete crowds out nobody. */
function inTurn(lists: readonly Reply[][]): Reply[] {
  const placed = lists.flatMap((list) => list.map((row, place) => ({ row, place })));
  return placed.sort((a, b) => a.place - b.place).map(({ row }) => row);
}

function withWriting(rows: readonly Reply[], judged: readonly Triage[]): Reply[] {
  const writers = judged.filter(({ record }) => recentRemarks(record).length > 0).length;
  const room = ROW_CHARACTERS - JSON.stringify(rows.map(Object.values)).length;
  return judged.map(({ record }, index) => ({ ...rows[index], wrote: remarksText(record, room / writers) }));
}

export const triageAthletes = definePlainTool({
  name: 'triage_athletes',
  title: 'Who needs attention',
  description:
    'Your whole roster ranked by who needs attention, with reasons. Use for any question across athletes; get_planning_context briefs on one.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'who needs my attention this week, who should i check on or worry about',
    'which of my athletes missed or overdid workouts, trained the most hours',
    'is anyone sick, injured, overtrained, struggling or gone quiet',
    'whose thresholds are stale or data is not syncing',
    'who races soon, whose calendar runs out',
    'monday review across the whole roster',
  ],
  input: {
    focus: z
      .enum(FOCUSES)
      .default('all')
      .describe('plan: hours, missed, overdone; data: thresholds, sync; races: also calendars; default all'),
    ...groupArguments,
    from: dateArgument('First day of work judged; default -7d, for plan last week'),
    to: dateArgument('Last day; default yesterday'),
  },
  async handler(args, call) {
    const { focus } = args;
    const judgesWork = focus === 'all' || focus === 'plan';
    if (!judgesWork) refuseInapplicable(args, ['from', 'to'], 'applies only to focus all or plan');
    const context = await openAccount(call);
    // A date that is wrong for everyone is said once, and before any request is spent.
    const { today } = clockOf(context, context.account.owner, true);
    const range = reviewedRange(args, today);
    const { results, failures } = await forEachMember(await membersOf(args, context), context, async (id, own) => {
      const theirs = await profileContextFor(own, id);
      return { context: theirs, record: await loadCase(theirs, args) };
    });
    const judged = rankedTriage(await withComments(results, focus), focus);
    if (judged.length === 0) call.markFailed();
    call.note(FOCUS_NOTES[focus]);
    const remarks = focus === 'all' || focus === 'comments' ? inTurn(judged.map(remarkRows)) : [];
    if (remarks.length > 0) call.note(DATA_NOTE);
    const counts = [...groupBy(judged, ({ status }) => status)].map(([status, { length }]) => [status, length]);
    // Those with nothing to read are only counted.
    const listed = focus === 'comments' ? judged.filter(({ status }) => status !== 'ok') : judged;
    const rows = listed.map((each) => athleteRow(each, focus, range));
    return {
      today,
      work_judged: judgesWork ? range : undefined,
      counts: {
        ...Object.fromEntries(counts),
        not_read: failures.flatMap(({ athletes }) => athletes).length || undefined,
      },
      athletes: table(focus === 'all' ? withWriting(rows, listed) : rows),
      comments:
        focus === 'comments'
          ? table(limited(call, remarks, MOST_REMARKS, 'give a tag, or use list_messages'))
          : undefined,
      not_read: tableIfAny(failures),
    };
  },
});
