import * as z from 'zod';
import { chooseByName } from '../../lib/names.ts';
import { folded } from '../../lib/text.ts';
import { eventSummary } from '../../scheduling/event-edits.ts';
import { plansFor } from '../../scheduling/library/folders.ts';
import { applicationOf } from '../../scheduling/plans/apply.ts';
import { layOut } from '../../scheduling/plans/dates.ts';
import { timingArguments } from '../kit/arguments/plan-dates.ts';
import { defineSquadTool } from '../kit/changes/squad.ts';
import { infeasibleEntries } from '../kit/lookups/feasibility.ts';
import { applicationDetails } from '../kit/replies/plan-application.ts';

export const applyTrainingPlan = defineSquadTool({
  name: 'apply_training_plan',
  title: 'Put a library plan on the calendar',
  description: 'Previews a library plan on the calendar, sparing races and absences. Use to start one; safe to repeat.',
  toolset: 'full',
  phrases: [
    'apply or load a library training plan onto the calendar',
    'start my 12 week plan on monday',
    'line up the plan so that it ends or finishes on race day',
    'give my plan to an athlete',
    'show only two weeks ahead',
    'roll out a standard or stock plan',
  ],
  input: {
    plan: z.string().max(200).describe('Id or name'),
    ...timingArguments,
    existing: z.enum(['keep', 'skip', 'replace']).optional().describe('On a day with a workout; default keep both'),
  },
  async handler({ plan: reference, ...options }, context) {
    const plans = await plansFor(context);
    // A coach who names a plan means their own, also when the athlete has one of that name.
    const own = plans.filter(
      ({ holder, name = '' }) => holder.id === context.account.owner.id && folded(name) === folded(reference),
    );
    const plan = chooseByName(reference, own.length > 0 ? own : plans, 'plan');
    const layout = await layOut(plan, options, context);
    const application = await applicationOf(plan, layout, options, context);
    const { edits } = application;
    return {
      summary: eventSummary(edits),
      edits,
      risks: layout.risks,
      brief: { start_date: layout.start, end_date: layout.end, skipped: application.skipped.length || undefined },
      details: {
        ...(await applicationDetails(plan, layout, application, context)),
        ...(await infeasibleEntries(context, edits)),
      },
    };
  },
});
