import * as z from 'zod';
import { actionOf, type Change, PREVIEW_LIFE_MS } from '../../changes/change.ts';
import { changeNamed } from '../../changes/commit.ts';
import { isVisible } from '../../changes/policy.ts';
import { upToDate } from '../../changes/settle.ts';
import { type Status, statusOf } from '../../changes/standing.ts';
import { localTime } from '../../lib/time-zone.ts';
import { limitArgument } from '../kit/arguments/vocabulary.ts';
import { engineFor } from '../kit/changes/engine.ts';
import { resultReply } from '../kit/changes/replies.ts';
import { contextFor, openAccount } from '../kit/context.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { athleteArgument, definePlainTool, type Reply } from '../kit/tool.ts';

export const listChanges = definePlainTool({
  name: 'list_changes',
  title: 'The journal of changes',
  description:
    'What Leadout has written, newest first, and previews that wait. Use to find a change to undo or finish.',
  effect: 'read',
  toolset: 'full',
  phrases: [
    'what did you change, add or do to my calendar',
    'history, journal or audit log of your edits',
    'pending previews',
    'did it save or go through',
    'was it you who moved or deleted it',
    'what have you touched on my account',
    'anything waiting for my approval or ok',
  ],
  input: {
    change_id: z.string().max(200).optional().describe('Shows this one in full'),
    limit: limitArgument(20, 200),
    athlete: athleteArgument,
  },
  async handler({ change_id, limit, athlete }, call) {
    const account = await openAccount(call);
    const engine = await engineFor(account);
    if (change_id) return resultReply(engine, await upToDate(engine, await changeNamed(engine, change_id)));
    const named = athlete ? await contextFor(account, athlete) : undefined;
    const timeZone = call.session.timeZone ?? account.account.owner.time_zone ?? 'UTC';
    const row = ({ id, tool, createdAt, committedAt, edits }: Change, status: Status): Reply => ({
      change_id: id,
      at: localTime(timeZone, committedAt ?? createdAt),
      tool,
      status,
      edits: edits.filter((edit) => actionOf(edit) !== 'unchanged').length,
      athletes: edits.some((edit) => edit.athlete !== account.account.owner.id)
        ? [...new Set(edits.map((edit) => edit.athlete))].slice(0, 5)
        : undefined,
    });
    async function newest(previews: boolean): Promise<Reply[]> {
      const rows: Reply[] = [];
      for await (const change of engine.journal.recent(previews)) {
        if (previews && call.now - change.createdAt > PREVIEW_LIFE_MS) break;
        if (!isVisible(engine.policy, change, named?.athlete.id)) continue;
        if (rows.length === limit) {
          call.note('Older ones are left out: raise limit.');
          break;
        }
        rows.push(row(change, statusOf(await upToDate(engine, change))));
      }
      return rows;
    }
    return { changes: table(await newest(false)), previews: tableIfAny(await newest(true)), time_zone: timeZone };
  },
});
