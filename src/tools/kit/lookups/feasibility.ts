import { capacityOf } from '../../../analysis/capacity.ts';
import { type Breakdown, breakdownOf, canJudge } from '../../../analysis/feasibility.ts';
import { FIT_DAYS } from '../../../analysis/thresholds/critical.ts';
import type { PlannedEdit } from '../../../changes/change.ts';
import { asEventFields } from '../../../changes/resources/library-content.ts';
import { cleanCurves } from '../../../history/curves/clean.ts';
import type { EventFields } from '../../../intervals/events/write.ts';
import { daysUpTo } from '../../../lib/dates.ts';
import { excerpt } from '../../../lib/text.ts';
import { ownSettings } from '../../../training/records/athlete.ts';
import type { Curve } from '../../../training/records/curves.ts';
import { sportOf } from '../../../training/sports.ts';
import { clockTime } from '../../../training/units.ts';
import { workoutContext } from '../../../workout/context.ts';
import { stepsOf } from '../../../workout/planned.ts';
import type { Step, WorkoutContext } from '../../../workout/steps.ts';
import { writeStep } from '../../../workout/write.ts';
import type { Context } from '../context.ts';
import { limited } from '../replies/notes.ts';
import { table } from '../replies/table.ts';
import type { Reply } from '../tool.ts';
import { optional } from './optional.ts';

const MOST_SHOWN = 10;

type Break = { step: string; text: string; rep?: number; at: string; reason: string };

/** A check or a preview goes on without the bests when they cannot be had. */
async function recentBests(context: Context, sport: string): Promise<Curve | undefined> {
  const { model } = sportOf(sport);
  const group = ownSettings(context.athlete, sport);
  if (!model || !group) return undefined;
  const kind = model === 'power' ? 'power' : 'pace';
  const curves = cleanCurves(context, {
    kind,
    sport: group.sports[0] ?? sport,
    periods: [daysUpTo(context.today, FIT_DAYS)],
  });
  return (
    await optional(context, 'Recent bests could not be loaded, so feasible goes by the thresholds alone.', curves)
  )?.[0];
}

function reasonOf({ cause, basis, into_step_s }: Breakdown): string {
  if (cause === 'peak') return 'The target is beyond an all-out sprint.';
  const spent = cause === 'stamina' ? 'Stamina at this intensity' : basis === 'power' ? "W'" : "D'";
  return `${spent} runs out ${clockTime(into_step_s)} into the step.`;
}

/** Where steps are beyond the athlete. Bests only ever allow more, so they are loaded only after a failure without them. */
async function breakOf(context: Context, steps: readonly Step[], setting: WorkoutContext): Promise<Break | undefined> {
  if (!breakdownOf(steps, setting)) return undefined;
  const found = breakdownOf(steps, setting, capacityOf(setting, await recentBests(context, setting.sport)));
  if (!found) return undefined;
  context.note(
    'feasible is an estimate from the thresholds and recent bests. If a threshold is out of date, update it.',
  );
  const { place, step, rep, at_s } = found;
  return {
    step: place,
    text: writeStep({ ...step, text: excerpt(step.text, 60) }, setting),
    rep,
    at: clockTime(at_s),
    reason: reasonOf(found),
  };
}

/** `feasible` is left out where it cannot be told. */
export async function feasibilityEntries(
  context: Context,
  steps: readonly Step[],
  setting: WorkoutContext,
): Promise<Reply> {
  const breaks = await breakOf(context, steps, setting);
  return breaks ? { feasible: false, breaks } : { feasible: canJudge(steps, setting) || undefined };
}

export const breakOfPlanned = (context: Context, fields: EventFields): Promise<Break | undefined> =>
  breakOf(context, stepsOf(fields), workoutContext(context.athlete, fields.sport ?? 'Other', fields.indoor));

/** For a preview: the calendar and library workouts that it saves and that are beyond the athlete, if any. */
export async function infeasibleEntries(context: Context, edits: readonly PlannedEdit[]): Promise<Reply> {
  const saved = edits.flatMap(({ resource, after, guard }): EventFields[] => {
    if (!after || guard) return [];
    return resource === 'event' ? [after] : resource === 'workout' ? [asEventFields(after)] : [];
  });
  // Asking all at once lets the mirror merge the requests for a sport's curve, even one that fails.
  const rows = await Promise.all(
    saved.map(async (fields) => {
      const found = await breakOfPlanned(context, fields);
      return found ? [{ workout: excerpt(fields.name, 40), date: fields.date, ...found }] : [];
    }),
  );
  const shown = limited(context, rows.flat(), MOST_SHOWN, 'check_workout judges any one workout');
  return shown.length > 0 ? { feasible: false, breaks: table(shown) } : {};
}
