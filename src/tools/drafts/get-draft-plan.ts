import * as z from 'zod';
import { contentHash } from '../../changes/resources/library-content.ts';
import { draftsWithId } from '../../scheduling/drafts/find.ts';
import { liveFolders } from '../../scheduling/library/folders.ts';
import { folderRow, workoutRow } from '../kit/replies/library-rows.ts';
import { table } from '../kit/replies/table.ts';
import { draftLabels } from '../kit/session.ts';
import { defineTool } from '../kit/tool.ts';
import { planIdArgument } from './arguments.ts';

/** More workouts than this, with their text, would make a long reply. */
const MOST_WITH_TEXT = 30;

export const getDraftPlan = defineTool({
  name: 'get_draft_plan',
  title: 'One draft plan in full',
  description: "A draft plan's workouts and content_hash. Use before save_draft_plan or schedule_draft_plan.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'show or open the draft plan',
    'review a draft',
    'workouts in the draft',
    'content hash',
    'week 2 of the draft',
    'read the block you roughed out again',
    'sessions of the proposed or unpublished block',
  ],
  input: { plan_id: planIdArgument, week: z.number().int().min(1).optional().describe('Only this week, from 1') },
  async handler({ plan_id, week }, context) {
    const [plan] = draftsWithId(await liveFolders(context), plan_id, draftLabels(context.session));
    const workouts = plan.workouts.filter(({ day = 0 }) => !week || Math.floor(day / 7) + 1 === week);
    const withText = week !== undefined || workouts.length <= MOST_WITH_TEXT;
    if (!withText) context.note('Steps and notes are left out of a long plan. Give a week to see them.');
    return {
      ...folderRow(plan),
      content_hash: contentHash(plan),
      description: plan.description,
      sports: plan.sports,
      workouts: table(workouts.map((workout) => workoutRow(workout, context.athlete, withText))),
    };
  },
});
