// Which edits are in force. A change, its undos and their undos are a family, and take turns at each of its slots.
import { groupBy } from '../lib/lists.ts';
import { type Change, type Edit, isPending, isWritten } from './change.ts';

export type Status = 'preview' | 'failed' | 'partial' | 'committed' | 'partly_undone' | 'undone';

/** An edit with the change that it is part of. */
export interface Turn {
  change: Change;
  edit: Edit;
}

/** Names an edit of a first change, together with all that undo and redo it. */
export const slotOf = (changeId: string, { reverses, position }: Edit): string => reverses ?? `${changeId} ${position}`;

/** Each slot's turns in the order of their sending. */
export function turnsIn(family: readonly Change[]): Map<string, Turn[]> {
  const turns = family.flatMap((change) => change.edits.map((edit) => ({ change, edit })));
  turns.sort((a, b) => (a.edit.sequence ?? 0) - (b.edit.sequence ?? 0));
  return groupBy(turns, ({ change, edit }) => slotOf(change.id, edit));
}

/** Marks the edits that have been taken back, and the steps that another undo has got to first. */
export function markStanding(family: readonly Change[]): void {
  if (family.length === 1) return;
  for (const turns of turnsIn(family).values()) {
    const last = turns.findLast(({ edit }) => isWritten(edit));
    for (const { change, edit } of turns) {
      const isDoubted = turns.some((other) => other.edit !== edit && other.edit.result === 'uncertain');
      if (isWritten(edit)) {
        edit.reversed = !change.reversing !== !last?.change.reversing;
        if (edit.reverses && edit.halfway) edit.rival = edit !== last?.edit && !edit.reversed ? 'done' : undefined;
        edit.unsettled = turns.some(
          (other) => other.edit.result === 'uncertain' && !other.change.reversing !== !last?.change.reversing,
        );
      } else if (edit.reverses) {
        const isDone = (last?.edit.seenIn ?? 0) > change.seen;
        edit.rival = isDone ? 'done' : isDoubted ? 'doing' : undefined;
      }
    }
  }
}

/** Whether the account holds, or may hold, something of a change, or did so once. */
export const hasWritten = ({ edits }: Change): boolean =>
  edits.some((edit) => (isWritten(edit) && !edit.moot) || edit.result === 'uncertain');

export const mayStand = (edit: Edit): boolean => (isWritten(edit) ? !edit.reversed : edit.result === 'uncertain');

export function statusOf(change: Change): Status {
  if (change.committedAt === undefined) return 'preview';
  const edits = change.edits.filter(({ moot }) => !moot);
  if (edits.some(({ unsettled }) => unsettled)) return 'partly_undone';
  if (edits.some(({ reversed }) => reversed)) return edits.some(mayStand) ? 'partly_undone' : 'undone';
  if (!edits.some(isPending)) return 'committed';
  return hasWritten(change) ? 'partial' : 'failed';
}
