import type { PlannedEdit } from '../../changes/change.ts';
import { withoutProtected } from '../../changes/preview.ts';
import { resolveDate } from '../../lib/date-words.ts';
import { aboutDraft, currentDraft, draftsWithId } from '../../scheduling/drafts/find.ts';
import { eventRemoval, eventSummary } from '../../scheduling/event-edits.ts';
import { plansFor } from '../../scheduling/library/folders.ts';
import { applicationAt } from '../../scheduling/plans/applications.ts';
import { dateArgument } from '../kit/arguments/vocabulary.ts';
import { calendarEffect } from '../kit/changes/calendar-effect.ts';
import { engineFor } from '../kit/changes/engine.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { draftLabels } from '../kit/session.ts';
import { hashArgument, planIdArgument } from './arguments.ts';

export const unscheduleDraftPlan = defineChangeTool({
  name: 'unschedule_draft_plan',
  title: 'Take a draft plan off the calendar',
  description: "Previews removing a scheduled draft's events, moved ones too. Use to withdraw it; the draft stays.",
  toolset: 'full',
  managed: true,
  phrases: [
    'unschedule the draft',
    'take or pull the plan off my calendar but keep it',
    'withdraw a scheduled plan',
    'cancel the draft plan',
    'remove the workouts that the draft added',
    'unpublish the proposed block',
  ],
  input: {
    plan_id: planIdArgument,
    start_date: dateArgument('Its start, if scheduled twice'),
    expected_hash: hashArgument.optional(),
  },
  async handler({ plan_id, start_date, expected_hash }, context) {
    const drafts = draftsWithId(await plansFor(context), plan_id, draftLabels(context.session));
    const start = start_date === undefined ? undefined : resolveDate(start_date, context.today, 'future');
    const applied = await applicationAt(expected_hash ? [currentDraft(drafts, expected_hash)] : drafts, start, context);
    const removals = applied.events
      .toSorted((a, b) => a.event.date.localeCompare(b.event.date))
      .map(({ event, key }): PlannedEdit => ({ ...eventRemoval(context, event), key }));
    const edits = await withoutProtected(await engineFor(context), removals);
    const details = { start_date: applied.start, ...(await calendarEffect(context, edits)) };
    return aboutDraft(applied.plan, { summary: eventSummary(edits), edits, details });
  },
});
