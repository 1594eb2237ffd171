import * as z from 'zod';
import { currentDraft, draftsWithId } from '../../scheduling/drafts/find.ts';
import { editedDraft, newDraft } from '../../scheduling/drafts/save.ts';
import { liveFolders } from '../../scheduling/library/folders.ts';
import {
  clearArgument,
  idArgument,
  refuseInapplicable,
  refuseSetAndCleared,
  sportName,
} from '../kit/arguments/vocabulary.ts';
import { draftWorkoutEntry, libraryName, MOST_WORKOUTS } from '../kit/arguments/workout-entry.ts';
import { checkClears, notesText } from '../kit/arguments/workout-fields.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { infeasibleEntries } from '../kit/lookups/feasibility.ts';
import { mendTable } from '../kit/replies/workout-entries.ts';
import { draftLabels } from '../kit/session.ts';
import { hashArgument } from './arguments.ts';

export const saveDraftPlan = defineChangeTool({
  name: 'save_draft_plan',
  title: 'Create, clone or edit a draft plan',
  description: 'Previews a new or edited private plan. Use before scheduling.',
  toolset: 'full',
  managed: true,
  phrases: [
    'draft or sketch a training block, but do not put it on the calendar yet',
    'clone or copy the draft as a new version',
    'rename a draft',
    'add a workout to the draft',
    'change or tweak a workout in the draft plan',
    'rough out an idea to think over',
    'swap a session in the draft',
  ],
  input: {
    plan_id: idArgument.optional().describe('To edit or clone a draft'),
    expected_hash: hashArgument.optional(),
    clone: z.boolean().optional().describe('Edit a copy'),
    name: libraryName.optional().describe("The plan's title"),
    description: notesText.optional().describe('Its aim'),
    sports: z.array(sportName).max(20).optional().describe("Besides its workouts'"),
    workouts: z.array(draftWorkoutEntry).max(MOST_WORKOUTS).default([]).describe('To add or edit'),
    delete_ids: z.array(idArgument).max(MOST_WORKOUTS).default([]).describe('Workouts to delete'),
    clear: clearArgument(['description']),
  },
  async handler(given, context) {
    const { plan_id, expected_hash, clone } = given;
    if (!plan_id) refuseInapplicable(given, ['clone', 'expected_hash'], 'needs the plan_id of a draft');
    refuseSetAndCleared(given, given.clear);
    checkClears('workouts', given.workouts);
    const [folders, labels] = [await liveFolders(context), draftLabels(context.session)];
    const source = plan_id ? currentDraft(draftsWithId(folders, plan_id, labels), expected_hash) : undefined;
    const { mends, ...change } =
      source && !clone
        ? await editedDraft(context, given, source, labels)
        : await newDraft(context, given, { source, folders, labels });
    return {
      ...change,
      details: { ...(await infeasibleEntries(context, change.edits)), mended: mendTable(context, mends) },
    };
  },
});
