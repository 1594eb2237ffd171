import * as z from 'zod';
import { hasChangeSince, planUndo, settleBeforeUndo } from '../../changes/undo.ts';
import { keepReplies } from '../../intervals/client.ts';
import { UserError } from '../../lib/errors.ts';
import { engineFor } from '../kit/changes/engine.ts';
import { offer, propose } from '../kit/changes/propose.ts';
import { contextFor, openAccount } from '../kit/context.ts';
import { isSaveId } from '../kit/facts/saves.ts';
import { lastSave, offerFactUndo } from '../kit/facts/undo.ts';
import { athleteArgument, definePlainTool } from '../kit/tool.ts';
import { offerWaitingUndo } from './waiting-undo.ts';

export const undoChange = definePlainTool({
  name: 'undo_change',
  title: 'Undo a change',
  description:
    'Previews the reverse of a committed change; repeat to go further back. Use to put things back. Stops at anything edited since.',
  effect: 'change',
  toolset: 'core',
  managed: true,
  phrases: [
    'revert, roll back, reverse or take back the last change',
    'put my calendar back the way it was',
    'restore or bring back what you deleted',
    'that was a mistake, wrong, never mind, i did not mean to',
  ],
  input: {
    change_id: z.string().max(200).optional().describe('Default the last'),
    skip_edited: z.boolean().optional().describe('Undo the rest anyway'),
    athlete: athleteArgument,
  },
  async handler({ change_id, skip_edited, athlete }, call) {
    if (change_id && isSaveId(change_id))
      throw new UserError('To redo that, save the fact again with set_personal_fact.');
    const waiting = athlete ? undefined : await offerWaitingUndo(call, change_id, Boolean(skip_edited));
    if (waiting) return waiting;
    call.session.allowance?.unlock();
    await settleBeforeUndo(await engineFor(await openAccount(call)), change_id);
    // Settling adds to the journal, so planning begins after it.
    const context = await openAccount(call);
    keepReplies(context.account.api);
    const athleteId = athlete ? (await contextFor(context, athlete)).athlete.id : undefined;
    const engine = await engineFor(context);
    while (!change_id) {
      const save = await lastSave(context, athleteId);
      if (!save || (await hasChangeSince(engine, athleteId, save))) break;
      const reply = await offerFactUndo(context, save, Boolean(skip_edited));
      if (reply) return reply;
    }
    const undo = await planUndo(engine, { id: change_id, athleteId, skipEdited: skip_edited });
    if (undo.unfinished) return { ...(await offer(context, undo.unfinished)), undoes: undo.unfinished.undoes };
    return propose(context, 'undo_change', { ...undo.plan, details: { undoes: undo.plan.undoes } });
  },
});
