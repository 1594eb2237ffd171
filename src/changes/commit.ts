import { QuestionPending, UserError } from '../lib/errors.ts';
import { quoted } from '../lib/text.ts';
import { withinAllowance } from './allowance.ts';
import { type Change, type Conflict, isPending, isWritten, PREVIEW_LIFE_MS } from './change.ts';
import { checkChange } from './check.ts';
import type { Engine } from './engine.ts';
import { LeaseLost, withCommitLock } from './lock.ts';
import { NotWritten } from './not-written.ts';
import { savedByOthers } from './obstacles.ts';
import { checkMayRead } from './policy.ts';
import { irreversibleParts } from './preview.ts';
import { each, record } from './recorder.ts';
import { isOpen } from './records.ts';
import { holdBack, type Shortfall, sendChange } from './send.ts';
import { settleChange, settleOthers } from './settle.ts';
import { hasWritten, statusOf } from './standing.ts';

export interface Outcome extends Shortfall {
  change: Change;
}

export async function changeNamed({ journal, policy }: Engine, id: string): Promise<Change> {
  const change = await journal.change(id.trim());
  if (!change) throw new UserError(`There is no change ${quoted(id, 80)}. list_changes shows the known ones.`);
  for (const { athlete } of change.edits) checkMayRead(policy, athlete);
  return change;
}

export const hasExpired = ({ now }: Engine, { createdAt }: Change): boolean => now - createdAt > PREVIEW_LIFE_MS;

function checkStillWanted(engine: Engine, change: Change): void {
  if (hasExpired(engine, change)) throw new NotWritten('this preview is over 24 hours old and has expired');
  if (hasWritten(change) || !change.edits.some(({ rival }) => rival === 'done')) return;
  throw change.edits.some(isPending)
    ? new NotWritten(`another undo has got to part of ${change.undoes} since this preview`)
    : new NotWritten(`${change.undoes} has been undone already`, 'list_changes shows how it stands.');
}

const listed = (conflicts: Conflict[]): string =>
  conflicts
    .slice(0, 8)
    .map(({ text }) => text)
    .join('; ');

async function checkConflicts(engine: Engine, change: Change, conflicts: Conflict[], allowed: boolean): Promise<void> {
  const accept = `If the user accepts them, commit ${change.id} with allow_conflicts.`;
  const shown = [...change.conflicts.map(({ id }) => id), ...(change.warnedOf ?? [])];
  const unseen = conflicts.filter(({ id }) => !shown.includes(id));
  if (unseen.length > 0) {
    const reason = `there is a conflict that is new since the preview: ${listed(unseen)}`;
    if (!hasWritten(change)) throw new NotWritten(reason);
    // What has begun cannot be previewed again, so the user is shown them here.
    await record(engine, change, [{ record: { kind: 'warned', conflicts: unseen.map(({ id }) => id) } }]);
    throw new NotWritten(reason, accept);
  }
  // A change that has begun was allowed the conflicts of its preview then.
  const waiting = conflicts.filter(({ id }) => change.committedAt === undefined || change.warnedOf?.includes(id));
  if (waiting.length > 0 && !allowed) throw new NotWritten(`there are conflicts: ${listed(waiting)}`, accept);
}

function checkConfirmed(engine: Engine, change: Change): void {
  const reasons = irreversibleParts(change.edits.filter(isPending));
  if (reasons.length === 0) return;
  if (engine.confirm(`Leadout is about to ${change.summary}. This cannot be undone: ${reasons.join('; ')}.`)) return;
  const terminal = engine.policy.page
    ? ''
    : `, or run in a terminal: leadout call commit_change '{"change_id":"${change.id}"}'`;
  throw new NotWritten(
    'this cannot be undone, and the question about it came back unconfirmed',
    `Some apps answer it without showing it, so ask the user. If they saw it and want to go ahead, commit again. If they saw no question, they can make the change on the Intervals.icu website${terminal}.`,
  );
}

async function commitUnderLease(engine: Engine, outcome: Outcome, allowConflicts: boolean): Promise<void> {
  const { id, edits } = outcome.change;
  await settleOthers(
    engine,
    (other) => other.id !== id && other.edits.some((edit) => edits.some(({ athlete }) => athlete === edit.athlete)),
  );
  outcome.change = await changeNamed(engine, id);
  const wasFinished = !outcome.change.edits.some(isPending);
  if (outcome.change.edits.some(isOpen)) {
    await settleChange(engine, outcome.change);
    outcome.change = await changeNamed(engine, id);
  }
  const { change } = outcome;
  const status = statusOf(change);
  if (status === 'committed' || status === 'undone' || status === 'partly_undone') {
    if (wasFinished || status !== 'committed')
      engine.note(`This change was already ${status.replace('_', ' ')}; nothing was written now.`);
    return;
  }
  checkStillWanted(engine, change);
  outcome.obstacles = await savedByOthers(engine, change);
  await holdBack(engine, change, outcome.obstacles);
  if (hasWritten(change) && outcome.obstacles.length === change.edits.filter(isPending).length) return;
  const { conflicts, sightings } = await checkChange(engine, change, 'commit');
  const risks = change.conflicts.filter(({ isRisk }) => isRisk);
  await checkConflicts(engine, change, [...risks, ...conflicts], allowConflicts);
  checkConfirmed(engine, change);
  if (hasWritten(change)) engine.note('What an earlier call wrote is listed as it was read back then.');
  await withinAllowance(engine.allowance, change, async () => {
    if (status === 'preview') {
      const moot = change.edits.filter((edit) => edit.moot && !isWritten(edit));
      await record(engine, change, [
        { record: { kind: 'begun' } },
        ...each(moot, { kind: 'seen', result: 'verified' }),
      ]);
    }
    Object.assign(outcome, await sendChange(engine, change, sightings.length === 1 ? sightings[0]?.items : undefined));
  });
}

/**
 * Writes a previewed change. Calling it again finds what was written and finishes the rest. It fails only while nothing
 * of the change has been written; after that, whatever stops it is part of the outcome.
 */
export async function commitChange(engine: Engine, id: string, allowConflicts: boolean): Promise<Outcome> {
  const outcome: Outcome = { change: await changeNamed(engine, id), obstacles: [] };
  try {
    await withCommitLock(engine.journal, engine, (lease) =>
      commitUnderLease({ ...engine, lease }, outcome, allowConflicts),
    );
  } catch (error) {
    if (error instanceof QuestionPending) throw error;
    outcome.error = error;
    // Another process may have written it meanwhile.
    outcome.change = await changeNamed(engine, id).catch(() => outcome.change);
    if (!hasWritten(outcome.change)) throw error;
  }
  if (outcome.error instanceof LeaseLost) outcome.change = await changeNamed(engine, id);
  return outcome;
}
