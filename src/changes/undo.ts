// Chooses the change to undo, and says why not where it cannot be.
import { UserError } from '../lib/errors.ts';
import { type Change, isHalfway } from './change.ts';
import { changeNamed, hasExpired } from './commit.ts';
import type { Engine } from './engine.ts';
import { withCommitLock } from './lock.ts';
import { isVisible } from './policy.ts';
import { exposures, type Plan } from './preview.ts';
import { isOpen, secondsInFlight } from './records.ts';
import { planOf, type Reversal, reversalOf } from './reversal.ts';
import { openChanges, settleChange, settleOthers } from './settle.ts';
import { mayStand, slotOf, statusOf } from './standing.ts';

const EARLIER = 'To undo an earlier change, give its id from list_changes.';

/** An undo to preview, or one to finish. */
export type Undo = { plan: Plan; unfinished?: undefined } | { unfinished: Change };

/** Whether all that is left of a change is what an undo of it has already had to leave. */
function isPassedOver({ change, attempts, steps }: Reversal): boolean {
  const skipped = new Set(attempts.flatMap((attempt) => attempt.skipped ?? []));
  const left = change.edits.filter(mayStand);
  return steps.every(({ moot }) => moot) && left.every((edit) => skipped.has(slotOf(change.id, edit)));
}

/** The newest change that still stands. Undos are passed over, so that repeating one walks further back. */
async function lastReversal(engine: Engine, athleteId: string | undefined, skips: boolean): Promise<Reversal> {
  const stuck: string[] = [];
  for await (const change of engine.journal.recent()) {
    if (!isVisible(engine.policy, change, athleteId)) continue;
    if (change.undoes && change.reversing && change.edits.some(isHalfway) && !hasExpired(engine, change))
      return reversalOf(engine, await changeNamed(engine, change.undoes), skips);
    if (change.undoes || !change.edits.some(mayStand)) continue;
    const reversal = await reversalOf(engine, change, true);
    if (!isPassedOver(reversal))
      return skips || reversal.blocked.size === 0 ? reversal : reversalOf(engine, change, false);
    if (reversal.blocked.size > 0) stuck.push(change.id);
  }
  const rest = stuck.length > 0 ? ` What was skipped of ${stuck.slice(0, 3).join(', ')} is still in place.` : '';
  throw new UserError(`There is no change left to undo.${rest}`);
}

/** Whether a change that an undo would take has been sent since some moment, and position of the journal. */
export async function hasChangeSince(
  engine: Engine,
  athleteId: string | undefined,
  { at, seen = Number.POSITIVE_INFINITY }: { at: number; seen?: number },
): Promise<boolean> {
  for await (const change of engine.journal.recent()) {
    if (!change.edits.some(({ sentAt = 0, sequence = 0 }) => sentAt > at || sequence > seen)) break;
    if (!isVisible(engine.policy, change, athleteId) || (change.reversing && !change.edits.some(isHalfway))) continue;
    if (!change.edits.some(mayStand)) continue;
    if (change.undoes || !isPassedOver(await reversalOf(engine, change, true))) return true;
  }
  return false;
}

/** A commit that was cut short may have written more than the journal knows. */
export async function settleBeforeUndo(engine: Engine, id: string | undefined): Promise<void> {
  const named = id ? await changeNamed(engine, id) : undefined;
  if (!named?.edits.some(isOpen) && (await openChanges(engine)).length === 0) return;
  await withCommitLock(engine.journal, engine, async (lease) => {
    await settleOthers({ ...engine, lease }, (other) => other.id !== named?.id);
    if (named) await settleChange({ ...engine, lease }, await changeNamed(engine, named.id));
  });
}

function checkAnythingToUndo(engine: Engine, { change, steps, blocked, permanent }: Reversal): void {
  const unknown = change.edits.filter(({ result }) => result === 'uncertain');
  const seconds = Math.max(0, ...unknown.map((edit) => secondsInFlight(edit, engine.clock())));
  const why =
    seconds > 0
      ? `may still arrive. Call undo_change again in ${seconds} s`
      : 'could not be read back. Try again later';
  const doubt = [`${unknown.length} of the edits of ${change.id} were sent and ${why}.`, ...exposures(change)].join(
    ' ',
  );
  if (steps.length + blocked.size + permanent.size > 0) return void (unknown.length > 0 && engine.note(doubt));
  if (unknown.length > 0) throw new UserError(`There is nothing to undo yet: ${doubt} ${EARLIER}`);
  const status = statusOf(change);
  if (status === 'undone') throw new UserError(`${change.id} has been undone already.`);
  throw new UserError(
    `${change.id} ${status === 'preview' ? 'was never committed' : 'wrote nothing'}, so there is nothing to undo.`,
  );
}

/** Plans the reverse of a change: by default of the last one, or of the last one for an athlete. */
export async function planUndo(
  engine: Engine,
  which: { id?: string; athleteId?: string; skipEdited?: boolean },
): Promise<Undo> {
  const { id, athleteId, skipEdited = false } = which;
  const reversal = id
    ? await reversalOf(engine, await changeNamed(engine, id), skipEdited)
    : await lastReversal(engine, athleteId, skipEdited);
  const halfway = reversal.attempts.find((attempt) => attempt.edits.some(isHalfway) && !hasExpired(engine, attempt));
  if (halfway) return { unfinished: halfway };
  checkAnythingToUndo(engine, reversal);
  const { change, steps, unfinished } = reversal;
  if (athleteId && steps.some(({ athlete }) => athlete !== athleteId))
    engine.note('That change was for other athletes too, and this undoes it for all of them.');
  const blocked = [...reversal.blocked.values()];
  const permanent = [...new Set(reversal.permanent.values())].join('; ');
  if (blocked.length > 0 && !skipEdited) {
    throw new UserError(
      `Undo stopped, and nothing was written now: ${blocked.slice(0, 5).join('; ')}. With skip_edited, the rest of ${change.id} is undone and these stay. ${EARLIER}`,
    );
  }
  if (steps.length === 0 && !skipEdited)
    throw new UserError(`${change.id} cannot be undone: ${permanent}. skip_edited passes over it. ${EARLIER}`);
  if (permanent) engine.note(`Part of the change stays, because it cannot be undone: ${permanent}.`);
  if (blocked.length > 0)
    engine.note(`Left as they are: ${blocked.slice(0, 20).join('; ')}. undo_change can come back for them.`);
  return unfinished ? { unfinished } : { plan: planOf(reversal, steps) };
}
