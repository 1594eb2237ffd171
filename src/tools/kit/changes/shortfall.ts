// What a commit says when it did not write everything: what is written, why it stopped, and a safe way on.

import { actionOf, isHalfway, isInForce, isPending } from '../../../changes/change.ts';
import type { Outcome } from '../../../changes/commit.ts';
import type { Engine } from '../../../changes/engine.ts';
import { NotWritten } from '../../../changes/not-written.ts';
import { described } from '../../../changes/obstacles.ts';
import { exposures } from '../../../changes/preview.ts';
import { secondsInFlight } from '../../../changes/records.ts';
import { resourceNamed } from '../../../changes/resources/index.ts';
import { hasWritten } from '../../../changes/standing.ts';
import { UserError } from '../../../lib/errors.ts';

const OUT_OF_TIME = 'It stopped here to answer in time.';

/** Why a commit failed, in words that hold whatever was written before. */
export function causeOf(engine: Engine, error: unknown): string {
  if (error instanceof NotWritten) return `It stopped because ${error.reason}.`;
  if (error instanceof UserError) return error.message;
  if (engine.signal.aborted) return OUT_OF_TIME;
  engine.log(error instanceof Error ? (error.stack ?? error.message) : String(error));
  return "Leadout hit a fault of its own; the server's log has the details.";
}

function wayOn(engine: Engine, { change, error, obstacles }: Outcome): string {
  const byHand = change.undoes
    ? 'undo_change plans the rest afresh.'
    : 'Preview only the edits that are not written, or take the written ones back with undo_change.';
  if (error instanceof NotWritten) return error.remedy ?? byHand;
  const pending = change.edits.filter(isPending);
  if (pending.length > 0 && obstacles.filter(({ isDone }) => isDone).length === pending.length)
    return 'That was all the rest, so nothing is left to do.';
  const remedies = new Set(obstacles.map(({ remedy }) => remedy ?? byHand));
  if (obstacles.length > 0 && (!error || obstacles.length === pending.length)) {
    const isAll = obstacles.length === pending.length || obstacles.some(({ edit }) => !edit.before);
    if (isAll) return [...remedies].join(' ');
  }
  const doubled = pending.filter((edit) => !edit.before && !resourceNamed(edit.resource).verification.isRepeatable);
  const seconds = Math.max(0, ...doubled.map((edit) => secondsInFlight(edit, engine.clock())));
  const wait = seconds > 0 ? ` What is uncertain may still arrive, and is not sent again for ${seconds} s.` : '';
  return `commit_change with this change_id is safe to call again, and finishes the rest.${wait}`;
}

export function shortfallNote(engine: Engine, outcome: Outcome): string {
  const { change, error, obstacles, isOutOfTime } = outcome;
  const edits = change.edits.filter((edit) => actionOf(edit) !== 'unchanged');
  const unknown = edits.filter(({ result }) => result === 'uncertain').length;
  const halves = edits.filter(isHalfway).length;
  const inPart =
    halves > 0 ? `, and part of ${halves}${obstacles.length > 0 ? '' : ', which undo_change can take back'}` : '';
  const written = `Written: ${edits.filter(isInForce).length - halves} of ${edits.length} edits${inPart}${unknown > 0 ? `, and perhaps ${unknown} more` : ''}. Nothing was rolled back.`;
  const cause = error ? causeOf(engine, error) : (isOutOfTime || engine.signal.aborted) && OUT_OF_TIME;
  return [
    hasWritten(change) ? written : 'Nothing was written.',
    cause,
    ...exposures(change),
    obstacles.length > 0 && `Held back: ${obstacles.slice(0, 5).map(described).join('; ')}.`,
    wayOn(engine, outcome),
    hasWritten(change) &&
      !change.undoes &&
      'Do not repeat the original request: what is written could be applied twice.',
  ]
    .filter(Boolean)
    .join(' ');
}
