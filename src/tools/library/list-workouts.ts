import * as z from 'zod';
import { chooseByName } from '../../lib/names.ts';
import { excerpt, folded } from '../../lib/text.ts';
import { mirroredFolders } from '../../scheduling/library/folders.ts';
import { matchesSport } from '../../training/sports.ts';
import { limitArgument, sportsArgument } from '../kit/arguments/vocabulary.ts';
import { workoutRow } from '../kit/replies/library-rows.ts';
import { limited } from '../kit/replies/notes.ts';
import { table } from '../kit/replies/table.ts';
import { defineTool } from '../kit/tool.ts';

/** So few are shown with their text unasked. */
const FEW = 3;

export const listWorkouts = defineTool({
  name: 'list_workouts',
  title: 'Workouts in the library',
  description:
    'Library workouts with time and load. Use to find a saved one or read a plan; list_events has the calendar.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'my saved workouts',
    'find a workout template in my library',
    'workouts in a folder',
    'what is in this training plan',
    'favourite sessions, do i have one stored',
    'sessions inside a stored plan, pick one of those i have stored',
  ],
  input: {
    folder: z.string().max(200).optional().describe('Id or name'),
    search: z.string().max(200).optional().describe('Name, tag or id'),
    sport: sportsArgument,
    steps: z.boolean().optional().describe('Adds their text; default for up to 3'),
    limit: limitArgument(60, 500),
  },
  async handler({ folder, search = '', sport, steps, limit }, context) {
    const all = await mirroredFolders(context);
    const folders = folder ? [chooseByName(folder, all, 'folder')] : all;
    const words = folded(search).split(' ');
    const found = folders.flatMap(({ name: folderName, workouts }) =>
      workouts
        .filter((workout) => matchesSport(workout.sport, sport))
        .filter(({ id, name = '', tags = [] }) => {
          const text = folded([name, ...tags].join(' '));
          return String(id) === search.trim() || words.every((word) => text.includes(word));
        })
        .map((workout) => ({ workout, folderName: folder ? undefined : excerpt(folderName, 40) })),
    );
    const rows = limited(context, found, limit, 'name a folder, search, or raise limit').map((each) => ({
      ...workoutRow(each.workout, context.athlete, steps ?? found.length <= FEW),
      folder: each.folderName,
    }));
    return { folder: folder && folders[0]?.name, count: found.length, workouts: table(rows) };
  },
});
