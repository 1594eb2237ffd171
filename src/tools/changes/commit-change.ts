import * as z from 'zod';
import { commit } from '../kit/changes/propose.ts';
import { openAccount } from '../kit/context.ts';
import { isSaveId } from '../kit/facts/saves.ts';
import { commitFactUndo } from '../kit/facts/undo.ts';
import { definePlainTool } from '../kit/tool.ts';

export const commitChange = definePlainTool({
  name: 'commit_change',
  title: 'Save a previewed change',
  description:
    'Writes a previewed change to Intervals.icu and verifies it. Use only after the user agrees. Safe to repeat.',
  effect: 'commit',
  toolset: 'routed',
  managed: true,
  phrases: [
    'yes, save it',
    'confirm, apply or approve the preview',
    'go ahead, do it, looks good, ok, perfect',
    'accept the conflicts and write it anyway',
  ],
  input: {
    change_id: z.string().max(200).describe('From the preview'),
    allow_conflicts: z.boolean().optional().describe('The user accepts its conflicts'),
  },
  handler: async ({ change_id, allow_conflicts = false }, call) =>
    isSaveId(change_id) ? commitFactUndo(await openAccount(call), change_id) : commit(call, change_id, allow_conflicts),
});
