import { doneTotals } from '../../../analysis/adherence.ts';
import type { PlannedEdit } from '../../../changes/change.ts';
import { ifOffered } from '../../../intervals/errors.ts';
import { startOfWeek } from '../../../lib/dates.ts';
import { round } from '../../../lib/numbers.ts';
import { targetTotal } from '../../../planning/targets.ts';
import { effectOf } from '../../../scheduling/calendar-effect.ts';
import { formOf } from '../../../training/fitness/state.ts';
import { hours } from '../../../training/units.ts';
import type { Context } from '../context.ts';
import { eventRow } from '../replies/event-rows.ts';
import { noteAssumptions } from '../replies/fitness.ts';
import { limited } from '../replies/notes.ts';
import { tableIfAny } from '../replies/table.ts';
import type { Reply } from '../tool.ts';

const MOST_STRANDED = 30;

/** For a preview: the whole of each week whose training the edits touch, and the morning of the next race. */
export async function calendarEffect(context: Context, edits: readonly PlannedEdit[]): Promise<Reply> {
  const { weeks, race, stranded } = await effectOf(context, edits);
  if (stranded.length > 0)
    context.note(
      'What is in still_planned stays on those days, and counts in projections, until it is deleted or moved.',
    );
  if (race) noteAssumptions(context, race.assumptions);
  // The other columns count what is planned, which in this week is not all of its training.
  const thisWeek = { from: startOfWeek(context.today), to: context.today };
  const isTouched = weeks.some(({ after }) => after.monday === thisWeek.from);
  const done = isTouched ? await ifOffered(context.history.activities(thisWeek)) : undefined;
  return {
    race_morning: race && {
      date: race.date,
      form: round(formOf(race.after), 1),
      form_before: round(formOf(race.before), 1),
      fitness: round(race.after.fitness, 1),
      fitness_before: round(race.before.fitness, 1),
      calendar_runs_out: race.assumptions.usualFrom,
    },
    weeks: tableIfAny(
      weeks.map(({ before, after }) => ({
        week: after.monday,
        time_h: hours(after.moving_s),
        load: round(after.load),
        // An entry without a load adds nothing to `load`, so it adds nothing here.
        load_before: round(before.load ?? (after.load === undefined ? undefined : 0)),
        done_load: done?.length && after.monday === thisWeek.from ? round(doneTotals(done).load) : undefined,
        target_load: targetTotal(after.targets, 'load_target'),
      })),
    ),
    still_planned: tableIfAny(
      limited(context, stranded, MOST_STRANDED, 'list_events has them all').map((one) =>
        eventRow(one, context.athlete),
      ),
    ),
  };
}
