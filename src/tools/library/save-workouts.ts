import * as z from 'zod';
import { workoutSummary } from '../../scheduling/library/edits.ts';
import { liveFolders } from '../../scheduling/library/folders.ts';
import { destination, placeEntry, workoutSaves } from '../../scheduling/library/saves.ts';
import { libraryName, MOST_WORKOUTS, workoutEntry } from '../kit/arguments/workout-entry.ts';
import { checkClears } from '../kit/arguments/workout-fields.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { infeasibleEntries } from '../kit/lookups/feasibility.ts';
import { mendTable } from '../kit/replies/workout-entries.ts';

const USUAL_FOLDER = 'Workouts';

export const saveWorkouts = defineChangeTool({
  name: 'save_workouts',
  title: 'Add or edit library workouts',
  description: 'Previews adding, editing or moving library workouts. Use for templates; plan_events schedules.',
  toolset: 'full',
  phrases: [
    'save or store a workout to my library, keep it for later',
    'create a reusable workout template',
    'edit or rename a saved workout',
    'move a workout to another folder',
    'add workouts to a training plan',
    'change the library version',
  ],
  input: {
    folder: libraryName.optional().describe(`Id, name or new name; default ${USUAL_FOLDER}`),
    workouts: z.array(workoutEntry).min(1).max(MOST_WORKOUTS).describe('To add or edit'),
  },
  async handler({ folder, workouts }, context) {
    checkClears('workouts', workouts);
    const folders = await liveFolders(context);
    const goes = ({ id }: { id?: number }): boolean => folder !== undefined || id === undefined;
    const target = workouts.some(goes) ? destination(context, folder ?? USUAL_FOLDER, folders, workouts) : undefined;
    const placed = workouts.map((entry) => placeEntry(entry, folders, goes(entry) ? target?.place : undefined));
    const { edits, mends } = await workoutSaves(context, placed);
    return {
      summary: workoutSummary('save', edits),
      edits: target?.edit ? [target.edit, ...edits] : edits,
      details: {
        folder: target?.place.name,
        ...(await infeasibleEntries(context, edits)),
        mended: mendTable(context, mends),
      },
    };
  },
});
