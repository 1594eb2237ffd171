import type { Change } from '../../changes/change.ts';
import { hasExpired } from '../../changes/commit.ts';
import { failedWith } from '../../intervals/errors.ts';
import { engineFor } from '../kit/changes/engine.ts';
import { offer } from '../kit/changes/propose.ts';
import { openAccount } from '../kit/context.ts';
import { lastSave } from '../kit/facts/undo.ts';
import type { Call } from '../kit/session.ts';
import type { Reply } from '../kit/tool.ts';

async function firstOf(changes: AsyncIterable<Change>, fits: (change: Change) => boolean): Promise<Change | undefined> {
  for await (const change of changes) if (fits(change)) return change;
  return undefined;
}

/**
 * The requests that are kept for an undo pay for one preview. Once only they are left, a second look shows that
 * preview again, and spends none. Its commit checks the account anyway.
 */
export async function offerWaitingUndo(call: Call, id: string | undefined, skips: boolean): Promise<Reply | undefined> {
  const balance = await call.session.allowance?.balance();
  if (!balance || balance.left > balance.kept) return undefined;
  const context = await openAccount({ ...call, noteAge() {} }).catch((error) => {
    if (!failedWith(error, 'quota')) throw error;
  });
  if (!context) return undefined;
  const engine = await engineFor(context);
  const last = await firstOf(engine.journal.recent(), () => true);
  if (!id && (last?.undoes || ((await lastSave(context, undefined))?.at ?? 0) >= (last?.createdAt ?? 0)))
    return undefined;
  const target = id ?? last?.id;
  const position = await engine.journal.position();
  const waiting = await firstOf(engine.journal.recent(true), ({ undoes }) => Boolean(target) && undoes === target);
  if (!waiting || waiting.seen < position || hasExpired(engine, waiting)) return undefined;
  if (waiting.skipped?.length && !skips) return undefined;
  call.note('This is the earlier preview, since only the requests for its commit are left.');
  return { ...(await offer(context, waiting)), undoes: waiting.undoes };
}
