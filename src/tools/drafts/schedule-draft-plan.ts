import { actionOf } from '../../changes/change.ts';
import { UserError } from '../../lib/errors.ts';
import { aboutDraft, currentDraft, draftsWithId } from '../../scheduling/drafts/find.ts';
import { eventSummary } from '../../scheduling/event-edits.ts';
import { plansFor } from '../../scheduling/library/folders.ts';
import { applicationOf } from '../../scheduling/plans/apply.ts';
import { layOut } from '../../scheduling/plans/dates.ts';
import { timingArguments } from '../kit/arguments/plan-dates.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { applicationDetails } from '../kit/replies/plan-application.ts';
import { draftLabels } from '../kit/session.ts';
import { hashArgument, planIdArgument } from './arguments.ts';

export const scheduleDraftPlan = defineChangeTool({
  name: 'schedule_draft_plan',
  title: 'Put a draft plan on the calendar',
  description: 'Previews a draft plan on the calendar. Use once approved; unschedule_draft_plan withdraws it.',
  toolset: 'full',
  managed: true,
  phrases: [
    'schedule the draft',
    'put the draft plan on my calendar',
    'i approve the draft, it looks good',
    'start the draft on monday',
    'publish the draft, go live',
    'publish the rough plan or block that we sketched',
  ],
  input: { plan_id: planIdArgument, expected_hash: hashArgument, ...timingArguments },
  async handler({ plan_id, expected_hash, ...timing }, context) {
    const plan = currentDraft(
      draftsWithId(await plansFor(context), plan_id, draftLabels(context.session)),
      expected_hash,
    );
    const layout = await layOut(plan, timing, context);
    const application = await applicationOf(plan, layout, timing, context);
    const { edits, copies } = application;
    // Only `visible_weeks` edits what is there: asking again shows the next weeks, and adds nothing.
    const shown = edits.filter((edit) => actionOf(edit) === 'update');
    if (shown.length > 0) return aboutDraft(plan, { summary: eventSummary(shown), edits: shown });
    if (timing.start_date && layout.start < context.today) {
      throw new UserError(`${layout.start} is in the past. Start the plan today, ${context.today}, or later.`);
    }
    if (copies[0]) {
      throw new UserError(
        `This plan is already scheduled in these weeks, as with event ${copies[0].id} on ${copies[0].date}. Use unschedule_draft_plan first, or start after it ends.`,
      );
    }
    const details = await applicationDetails(plan, layout, application, context);
    context.note('Intervals.icu sends workouts to a watch about 7 days ahead. check_device_sync shows whether it can.');
    return aboutDraft(plan, {
      summary: eventSummary(edits),
      edits,
      risks: layout.risks,
      details,
      outcome: { watch_delivery: 'pending' },
    });
  },
});
