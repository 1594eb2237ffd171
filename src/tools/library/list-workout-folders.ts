import { excerpt } from '../../lib/text.ts';
import { mirroredFolders } from '../../scheduling/library/folders.ts';
import { whyNotDraft } from '../../training/records/library.ts';
import { assignedPlan } from '../kit/replies/assigned-plan.ts';
import { folderRow } from '../kit/replies/library-rows.ts';
import { table } from '../kit/replies/table.ts';
import { draftLabels } from '../kit/session.ts';
import { defineTool } from '../kit/tool.ts';

export const listWorkoutFolders = defineTool({
  name: 'list_workout_folders',
  title: 'Library folders and plans',
  description:
    "The library's folders and training plans, and the plan assigned to the athlete. Use to find a plan; list_workouts shows what is inside.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'my workout library',
    'which training plans do i have saved',
    'workout folders',
    'the plan i am following',
    'plan assigned by my coach',
    'stored or ready-made programmes',
    'my collections',
  ],
  input: {},
  async handler(_, context) {
    const { athlete, session } = context;
    const { marker } = draftLabels(session);
    const folders = (await mirroredFolders(context)).map((folder) => ({
      ...folderRow(folder),
      type: folder.type,
      draft: whyNotDraft(folder, athlete.id, marker) ? undefined : true,
      description: excerpt(folder.description, 120),
    }));
    return { folders: table(folders), assigned_plan: await assignedPlan(context, false) };
  },
});
