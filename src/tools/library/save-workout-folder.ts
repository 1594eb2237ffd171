import * as z from 'zod';
import { UserError } from '../../lib/errors.ts';
import { chooseByName } from '../../lib/names.ts';
import { folderEdit, newFolder } from '../../scheduling/library/edits.ts';
import { folderCalled, liveFolders } from '../../scheduling/library/folders.ts';
import { clearArgument, refuseSetAndCleared, sportName } from '../kit/arguments/vocabulary.ts';
import { libraryName } from '../kit/arguments/workout-entry.ts';
import { notesText } from '../kit/arguments/workout-fields.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';

export const saveWorkoutFolder = defineChangeTool({
  name: 'save_workout_folder',
  title: 'Add or edit a library folder or plan',
  description: 'Previews a new or edited library folder or plan. Use to organise; save_workouts fills it.',
  toolset: 'full',
  phrases: [
    'create a workout folder',
    'rename a folder',
    'new empty training plan in my library',
    'describe a plan',
    'organise my library',
    'somewhere to keep templates, a collection and its blurb',
  ],
  input: {
    folder: z.string().max(200).optional().describe('Id or name, to edit'),
    name: libraryName.optional().describe('Its title'),
    type: z.enum(['FOLDER', 'PLAN']).optional().describe('A plan has days; default FOLDER'),
    description: notesText.optional().describe('What it is for'),
    sports: z.array(sportName).max(20).optional().describe('Sports it covers'),
    clear: clearArgument(['description', 'sports']),
  },
  async handler(args, context) {
    const { folder: reference, name, type, description, sports, clear } = args;
    refuseSetAndCleared(args, clear);
    if (!reference && !name) throw new UserError('Give a name for a new folder, or the folder to edit.');
    const folders = await liveFolders(context);
    const folder = reference ? chooseByName(reference, folders, 'folder') : folderCalled(name ?? '', folders);
    const fields = { name, description: description?.trim(), sports };
    if (folder && type && type !== folder.type) {
      throw new UserError(
        `${JSON.stringify(folder.name)} exists as a ${folder.type}, and its type cannot change. Make a new one under another name.`,
      );
    }
    const edit = folder
      ? folderEdit(folder, { ...fields, cleared: clear })
      : newFolder(context, { ...fields, type: type ?? 'FOLDER' }).edit;
    return { summary: `${folder ? 'edit' : 'add'} library folder ${name ?? folder?.name ?? ''}`, edits: [edit] };
  },
});
