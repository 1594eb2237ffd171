import * as z from 'zod';
import { addDays, type DateRange, later, weekday } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { excerpt } from '../../lib/text.ts';
import { reasonAgainst } from '../../planning/guard-rails/flag.ts';
import { mainRaces } from '../../planning/races.ts';
import type { Mend } from '../../planning/repair/mending.ts';
import { repairPlan } from '../../planning/repair/repair.ts';
import { planHorizon, withLiveCalendar } from '../../scheduling/built/calendar.ts';
import { isDeletable, repairEdits } from '../../scheduling/built/repair-edits.ts';
import { eventAmong, eventEdit, eventSummary, withEdits } from '../../scheduling/event-edits.ts';
import { loadOutlook } from '../../scheduling/outlook.ts';
import { type CalendarEvent, racesAfter } from '../../training/records/calendar.ts';
import { minutes } from '../../training/units.ts';
import { idArgument } from '../kit/arguments/vocabulary.ts';
import { propose } from '../kit/changes/propose.ts';
import type { Context } from '../kit/context.ts';
import { flagRow } from '../kit/replies/flags.ts';
import { limited } from '../kit/replies/notes.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { daysIn } from './arguments.ts';
import { originOf } from './plan-wishes.ts';

const MOST_ROWS = 120;
const MOST_FLAGS = 12;
const ABSENCES = { sick: ['SICK', 'Sick'], injured: ['INJURED', 'Injured'], away: ['HOLIDAY', 'Away'] } as const;

const days = z.string().max(90).optional();

function mendRow(context: Context, { before, after, reasons }: Mend): Reply {
  const { date = context.today } = after ?? before ?? {};
  const isMoved = before && after && before.date !== after.date;
  const removal = before && isDeletable(context, before) ? 'delete' : 'skip';
  return {
    action: after ? (before ? 'update' : 'create') : removal,
    id: before?.id,
    date,
    weekday: weekday(date),
    name: excerpt((after ?? before)?.name, 60),
    moving_min: minutes(after?.moving_s),
    was:
      before && after
        ? [
            isMoved && before.date,
            before.name !== after.name && excerpt(before.name, 50),
            before.moving_s && before.moving_s !== after.moving_s && `${minutes(before.moving_s)} min`,
          ]
            .filter(Boolean)
            .join(', ') || undefined
        : undefined,
    reason: reasons.join('; '),
  };
}

export const repairPlanTool = defineTool({
  name: 'repair_plan',
  title: 'Mend a plan after life intervenes',
  description:
    'Previews the fewest edits, with reasons, that mend any planned calendar. Use after illness, injury, missed work, travel, a new threshold or a moved race; with no arguments it finds what changed.',
  effect: 'change',
  toolset: 'core',
  phrases: [
    'i was ill with flu or covid, fix, adapt or adjust my training plan',
    'i missed a week or skipped my long run, get me back on track',
    'the race was moved or postponed, replan the taper',
    'i am travelling next week and only have 45 minutes a day, rework my plan',
    'ease me back in after injury or time off',
    'my ftp changed, update the planned workouts',
    'life got in the way, i fell behind my plan',
    'work trip, rearrange or rejig the schedule around it',
    'out for ten days, what happens to the plan now',
  ],
  input: {
    sick: days.describe('Days to mark: date..date'),
    injured: days.describe('Likewise'),
    away: days.describe('Likewise'),
    max_minutes: z.number().min(1).max(1440).optional().describe('A day while away; default none'),
    keep_ids: z.array(idArgument).max(100).default([]).describe('Workouts to leave'),
  },
  async handler(args, context) {
    const { today, note } = context;
    if (args.max_minutes && !args.away) throw new UserError('max_minutes needs away: the days that it limits.');
    const inputs = await withLiveCalendar(context, await loadOutlook(context, planHorizon(today)));
    for (const id of args.keep_ids) eventAmong(inputs.events, id);
    const absences = (['sick', 'injured', 'away'] as const).flatMap((cause) => {
      const [text, [category, name]] = [args[cause], ABSENCES[cause]];
      if (!text) return [];
      const { from, to }: DateRange = daysIn(text, today, cause === 'away' ? 'future' : 'past');
      const max_training_s = cause === 'away' && args.max_minutes ? 60 * args.max_minutes : undefined;
      const isSame = (event: CalendarEvent): boolean => event.category === category && event.date === from;
      const availability = max_training_s ? 'limited' : 'unavailable';
      const known = inputs.events.find(isSame);
      return eventEdit(context, known, {
        category,
        name: known?.name ?? name,
        date: from,
        end_date: later(from, to),
        availability,
        max_training_s,
      });
    });
    const events = withEdits(context, inputs.events, absences);
    const origin = await originOf(context, { ...inputs, events });
    const { mends, flags, unchecked } = repairPlan({ ...inputs, events }, args.keep_ids, origin);
    if (!origin.isKnown && mends.some(({ before, after }) => after && after.date !== before?.date))
      note(
        'The plan was built elsewhere, so any days off and limits given then are unknown. Ask whether the new days suit.',
      );
    const races = mainRaces(racesAfter(events, addDays(today, -1))).map(({ date }) => date);
    const reason = reasonAgainst(flags, races);
    for (const sentence of unchecked) note(sentence);
    if (reason)
      note('The race is beyond what can now be prepared safely. build_plan with rebuild says what is reachable.');
    if (flags.some(({ flag }) => flag === 'calendar_runs_out'))
      note('Some weeks before the race are empty: build_plan fills them.');
    const verdict = {
      feasible: !reason,
      reason,
      flags: tableIfAny(limited(context, flags, MOST_FLAGS, 'review_plan has every flag').map(flagRow)),
    };
    const edits = [...absences, ...repairEdits(context, events, mends)];
    if (edits.length === 0) {
      note(
        events.some(({ category, date }) => category === 'WORKOUT' && date >= today)
          ? 'Nothing would change: no planned workout needs mending.'
          : 'Nothing would change: no workouts are planned. build_plan makes a plan.',
      );
      return verdict;
    }
    note('Missed sessions are not made up.');
    if (mends.some(({ before, after }) => before && !after && !isDeletable(context, before)))
      note('A skipped workout becomes a note, since policy does not allow deleting it.');
    const marked = absences.map(({ before, after: { date, end_date = date, name } }) => ({
      action: before ? 'update' : 'create',
      date,
      weekday: weekday(date),
      name,
      reason: `as given, until ${end_date}`,
    }));
    const rows = limited(context, mends, MOST_ROWS, 'review_plan with this change_id shows the result').map((mend) =>
      mendRow(context, mend),
    );
    return propose(context, 'repair_plan', {
      summary: `repair ${eventSummary(edits)}`,
      edits,
      details: { ...verdict, edits: table<Reply>([...rows, ...marked]) },
    });
  },
});
