import * as z from 'zod';
import { UserError } from '../../lib/errors.ts';
import { chooseByName } from '../../lib/names.ts';
import { folderRemoval, workoutRemoval, workoutSummary } from '../../scheduling/library/edits.ts';
import { liveFolders, workoutAmong } from '../../scheduling/library/folders.ts';
import { idArgument } from '../kit/arguments/vocabulary.ts';
import { MOST_WORKOUTS } from '../kit/arguments/workout-entry.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';

export const deleteLibraryItem = defineChangeTool({
  name: 'delete_library_item',
  title: 'Delete library workouts, a folder or a plan',
  description:
    'Previews deleting library workouts, or a folder or plan with all in it. Use to tidy the library; calendar copies stay.',
  toolset: 'full',
  phrases: [
    'delete a saved workout',
    'remove a template from my library',
    'delete a folder',
    'delete an old training plan',
    'throw away a draft plan',
    'get rid of a plan in my collection',
  ],
  input: {
    workout_ids: z.array(idArgument).max(MOST_WORKOUTS).default([]).describe('From list_workouts'),
    folder: z.string().max(200).optional().describe('Id or name'),
  },
  async handler({ workout_ids, folder: reference }, context) {
    if (workout_ids.length === 0 && !reference) throw new UserError('Give workout_ids or a folder.');
    const folders = await liveFolders(context);
    const folder = reference ? chooseByName(reference, folders, 'folder') : undefined;
    const workouts = new Set([...workout_ids.map((id) => workoutAmong(folders, id)), ...(folder?.workouts ?? [])]);
    // One by one and before their folder, so that the journal holds each and an undo restores them all.
    const edits = [...workouts].map((workout) => ({
      ...workoutRemoval(context, workout),
      implied: !workout_ids.includes(workout.id),
    }));
    if (!folder) return { summary: workoutSummary('delete', edits), edits };
    return {
      summary: `${workoutSummary('delete', edits)} and folder ${folder.name ?? ''}`,
      edits: [...edits, folderRemoval(folder)],
    };
  },
});
