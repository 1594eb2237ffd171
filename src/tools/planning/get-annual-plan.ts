import { RACE_HORIZON_DAYS } from '../../history/fitness.ts';
import { isAllTime, resolveRange } from '../../lib/date-words.ts';
import { addDays, dayCount, startOfWeek } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { round } from '../../lib/numbers.ts';
import { excerpt } from '../../lib/text.ts';
import { targetsByWeek } from '../../planning/targets.ts';
import { type CalendarEvent, covers, isAbsence, isRace } from '../../training/records/calendar.ts';
import { rangeArguments } from '../kit/arguments/vocabulary.ts';
import { assignedPlan } from '../kit/replies/assigned-plan.ts';
import { raceEntry } from '../kit/replies/event-rows.ts';
import { limited } from '../kit/replies/notes.ts';
import { tableIfAny } from '../kit/replies/table.ts';
import { phaseName, phaseOn, targetEntries } from '../kit/replies/target-entries.ts';
import { defineTool } from '../kit/tool.ts';

const MOST_TARGETS = 220;
const MOST_OTHERS = 40;

export const getAnnualPlan = defineTool({
  name: 'get_annual_plan',
  title: 'Season phases and weekly targets',
  description:
    "The season's phases, weekly targets, notes and races, and the assigned training plan. Use to read it; plan_season makes one.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'annual training plan, atp',
    'which phase or block am i in, when does build or taper start',
    'weekly load, hours or mileage targets',
    'show my periodization, season overview',
    'when is my next recovery week',
    'which training plan am i assigned to',
    'the rest of the season in outline',
  ],
  input: rangeArguments('this week, for a year'),
  async handler(args, context) {
    const { athlete, history, today } = context;
    const asked = resolveRange(args, today, RACE_HORIZON_DAYS, 'future');
    const events = await history.events({ from: startOfWeek(asked.from), to: asked.to });
    const range = { from: startOfWeek(isAllTime(args.from) ? (events[0]?.date ?? today) : asked.from), to: asked.to };
    const some = (test: (event: CalendarEvent) => boolean): CalendarEvent[] =>
      limited(context, events.filter(test), MOST_OTHERS, 'narrow the range');
    const phases = some(({ category }) => category === 'PLAN');
    const weeks = [...targetsByWeek(events)].flatMap(([week, targets]) =>
      [...groupBy(targets, ({ sport }) => sport)].map(([sport, own]) => ({
        week,
        phase: phaseOn(events, addDays(week, 3)),
        sport,
        ...targetEntries(own, athlete),
        name: excerpt(own[0]?.name, 50),
        description: excerpt(own[0]?.description, 60),
      })),
    );
    if (phases.length + weeks.length === 0)
      context.note('This range has no phases or weekly targets. plan_season proposes them.');
    return {
      ...range,
      phases: tableIfAny(
        phases.map((phase) => ({
          id: phase.id,
          phase: phaseName(phase),
          plan: excerpt(phase.name, 60),
          from: phase.date,
          to: phase.end_date,
          weeks: round(dayCount({ from: phase.date, to: phase.end_date }) / 7),
          current: covers(phase, today),
        })),
      ),
      weeks: tableIfAny(limited(context, weeks, MOST_TARGETS, 'narrow the range')),
      week_notes: tableIfAny(
        some(({ category }) => category === 'NOTE').map(({ id, date, name, description, plan_applied }) => ({
          id,
          date,
          name: excerpt(name, 60),
          text: excerpt(description, 120),
          from_plan: plan_applied !== undefined,
        })),
      ),
      races: tableIfAny(some(isRace).map((race) => raceEntry(race, today))),
      absences: tableIfAny(
        some(isAbsence).map(({ category, name, date, end_date }) => ({
          category,
          name: excerpt(name, 60),
          date,
          end_date,
        })),
      ),
      assigned_plan: await assignedPlan(context, true),
    };
  },
});
