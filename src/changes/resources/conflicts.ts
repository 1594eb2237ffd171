// The conflicts that every kind of item can have: a value that is hard to believe, and data that would be gone for good.
import { ifOffered } from '../../intervals/errors.ts';
import { daysUpTo } from '../../lib/dates.ts';
import type { Doubt } from '../../training/doubts/doubt.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type Conflict, type Content, changedFields, type Edit, isPending, nameOf } from '../change.ts';
import type { Scope } from '../resource.ts';

type Check<Fields extends Content> = (scope: Scope, edits: Edit<Fields>[]) => Promise<Conflict[]>;

/** How far back the athlete's own history is asked. */
export const HISTORY_DAYS = 180;

export const pastActivities = async ({ history, today }: Scope): Promise<readonly Activity[]> =>
  (await ifOffered(history.activities(daysUpTo(today, HISTORY_DAYS)))) ?? [];

export const conflictOf = (edit: Edit, kind: string, text: string): Conflict => ({
  id: `${edit.athlete} ${edit.resource} ${edit.position} ${kind}`,
  text: `${nameOf(edit)}: ${text}`,
});

export function allOf<Fields extends Content>(...checks: Check<Fields>[]): Check<Fields> {
  return async (scope, edits) => (await Promise.all(checks.map((check) => check(scope, edits)))).flat();
}

/** Raises the doubts about what an edit sets. Values that it leaves alone are not its doing. */
export function implausible<Fields extends Content>(
  doubtsOf: (after: Fields, scope: Scope, edit: Edit<Fields>) => Doubt[] | Promise<Doubt[]>,
): Check<Fields> {
  return async (scope, edits) => {
    const conflicts: Conflict[] = [];
    for (const edit of edits.filter(isPending)) {
      if (!edit.after) continue;
      const touched = changedFields(edit.before ?? {}, edit.after);
      for (const { fields, text } of await doubtsOf(edit.after, scope, edit))
        if (fields.some((field) => touched.includes(field))) conflicts.push(conflictOf(edit, fields.join(), text));
    }
    return conflicts;
  };
}

export const lossOf = (edit: Edit, what: string): Conflict =>
  conflictOf(edit, 'loss', `${what} would be lost for good`);
