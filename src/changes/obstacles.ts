// What keeps single edits from being written, given the live items.
import { present } from '../lib/lists.ts';
import {
  type Change,
  changedFields,
  type Edit,
  isCreate,
  isDelete,
  isHalfway,
  isInForce,
  isPending,
  isWritten,
  nameOf,
} from './change.ts';
import { restOf, staleFields } from './compare.ts';
import { holdsMore, protections } from './deletes.ts';
import { type Engine, type Group, groupsOf } from './engine.ts';
import { ruleAgainstDelete } from './policy.ts';
import { secondsInFlight, secondsLingering } from './records.ts';
import type { Item } from './resource.ts';
import { hasWritten, slotOf } from './standing.ts';

export interface Obstacle {
  edit: Edit;
  /** Follows the item's name. */
  text: string;
  /** Given unless the account has changed, for which a new preview is the remedy. */
  remedy?: string;
  /** The account has changed by Leadout's own doing, so a new preview might do the same thing twice. */
  isOvertaken?: boolean;
  /** Another change has made the item, and has not been undone. */
  isDone?: boolean;
}

/** A group with what a read has just found of it. */
export interface Sighting extends Group {
  items: Item[];
}

type Finding = Omit<Obstacle, 'edit'> | undefined;

export const nameOfItem = ({ resource, scope }: Pick<Group, 'resource' | 'scope'>, { id, content }: Item): string =>
  nameOf({ resource: resource.name, id, label: resource.showing.label(content, scope, id) });

export const described = ({ edit, text }: Obstacle): string =>
  `${nameOf({ ...edit, label: edit.formerLabel ?? edit.label })} ${text}`;

const mayArrive = (changeId: string, seconds: number): Finding => ({
  text: 'was sent without an answer and may still arrive',
  remedy: `Wait ${seconds} s, then call commit_change with ${changeId}.`,
});

const mayBeOverwritten = (seconds: number): Finding => ({
  text: `could be overwritten in the next ${seconds} s, by an earlier request that timed out`,
  remedy: 'Wait that long, then try again.',
});

/** The edits whose item another change may still be writing, and the creates whose item one has made since the preview. */
async function overtaken(engine: Engine, change: Change, { kind, edits }: Group): Promise<Map<Edit, Finding>> {
  const pending = edits.filter(isPending);
  const creates = pending.filter(isCreate);
  const found = new Map<Edit, Finding>();
  const rivals = new Map<string, Change | undefined>();
  for (const [own, field, column] of [
    [pending, 'id', 'item_id'],
    [creates, 'key', 'item_key'],
    [creates, 'likeness', 'likeness'],
  ] as const) {
    for (const rival of await engine.journal.editsBy(kind, column, present(own.map((edit) => edit[field])))) {
      if (rival.changeId === change.id) continue;
      const lingers = field === 'id' ? secondsLingering(rival, engine.clock()) : 0;
      if (lingers) for (const edit of own) if (edit.id === rival.id) found.set(edit, mayBeOverwritten(lingers));
      // Within a family, the slots keep order.
      if (slotOf(rival.changeId, rival).startsWith(`${change.family} `)) continue;
      const seconds = secondsInFlight(rival, engine.clock());
      const hasSaved = field !== 'id' && rival.after && (rival.seenIn ?? rival.sequence) > change.seen;
      if (!seconds && !hasSaved) continue;
      if (!rivals.has(rival.changeId)) rivals.set(rival.changeId, await engine.journal.change(rival.changeId));
      const saved = rivals.get(rival.changeId)?.edits[rival.position];
      const finding = seconds
        ? mayArrive(rival.changeId, seconds)
        : { text: `was saved by another change, ${rival.changeId}`, isDone: saved && isInForce(saved) };
      for (const edit of own) if (edit[field] === rival[field]) found.set(edit, finding);
    }
  }
  return found;
}

/** The unwritten creates of a change that has begun, whose items another change has saved since. */
export async function savedByOthers(engine: Engine, change: Change): Promise<Obstacle[]> {
  const groups = hasWritten(change) ? await groupsOf(engine, change.edits.filter(isPending).filter(isCreate)) : [];
  const found = await Promise.all(groups.map((group) => overtaken(engine, change, group)));
  return found.flatMap((findings) =>
    [...findings].flatMap(([edit, finding]) => (finding && !finding.remedy ? { edit, ...finding } : [])),
  );
}

function againstCreate(engine: Engine, change: Change, edit: Edit, { resource, scope, items }: Sighting): Finding {
  const { isRepeatable, hasNamesakes, madeBy } = resource.verification;
  const seconds = isRepeatable ? 0 : secondsInFlight(edit, engine.clock());
  if (seconds > 0) return mayArrive(change.id, seconds);
  if (edit.rival === 'doing')
    return { text: 'is being put back by another undo, and may still arrive', remedy: 'Undo again in two minutes.' };
  const isRestore = edit.reverses && edit.result === 'not_attempted' && !hasNamesakes;
  const other = isRestore && isCreate(edit) ? items.find((item) => madeBy?.(item, edit)) : undefined;
  return other && { text: `cannot be put back while ${nameOfItem({ resource, scope }, other)} exists` };
}

/** Whether an item is the thing that a create is for, where the service would store both. Restores are judged apart. */
function isNamesake({ resource }: Sighting, edit: Edit, item: Item): boolean {
  const { isRepeatable, madeBy } = resource.verification;
  return isCreate(edit) && !edit.reverses && !isRepeatable && Boolean(madeBy?.(item, edit));
}

export function lookalikesOf(sighting: Sighting, edit: Edit): Item[] {
  const { mayBeEdited } = sighting.resource.verification;
  return isCreate(edit)
    ? sighting.items.filter((item) => mayBeEdited?.(item, edit) || isNamesake(sighting, edit, item))
    : [];
}

/** What a person has added in a create's place, or what an unanswered one made and has been edited out of recognition. */
async function disguised({ journal }: Engine, change: Change, edit: Edit, sighting: Sighting): Promise<Finding> {
  const { kind, resource } = sighting;
  const wasSent = edit.sentAt !== undefined && !edit.rejected;
  const alike = lookalikesOf(sighting, edit)
    .filter(({ id }) => !edit.twins?.includes(id) && !edit.lookalikes?.includes(id))
    .filter((item) => wasSent || isNamesake(sighting, edit, item));
  if (alike.length === 0) return undefined;
  const ids = alike.map(({ id }) => id);
  const claims = [...change.edits, ...(await journal.editsBy(kind, 'item_id', ids))];
  const item = alike.find(({ id }) => !claims.some((claim) => claim.id === id && claim.resource === resource.name));
  if (!item) return undefined;
  return {
    text: isNamesake(sighting, edit, item)
      ? `may be there already: ${nameOfItem(sighting, item)} is new since the preview`
      : `may have arrived and been edited since: the new ${nameOfItem(sighting, item)} has the same content`,
    remedy: 'Ask the user whether that is the same one, and preview only what is still missing.',
  };
}

/** The other change that has given some fields their present values since the preview, if one has. */
async function editorOf(
  { journal }: Engine,
  change: Change,
  { resource, athlete }: Edit,
  item: Item,
  fields: string[],
): Promise<string | undefined> {
  const history = await journal.editsBy({ resource, athlete }, 'item_id', [item.id]);
  return history.findLast(({ changeId, seenIn = 0, before = {}, stored }) => {
    if (changeId === change.id || seenIn <= change.seen || !stored) return false;
    const since = changedFields(stored, item.content);
    return changedFields(before, stored).some((name) => fields.includes(name) && !since.includes(name));
  })?.changeId;
}

async function againstTarget(
  engine: Engine,
  change: Change,
  edit: Edit,
  item: Item | undefined,
  { resource }: Group,
): Promise<Finding> {
  if (!item) return { text: 'no longer exists' };
  const fields = staleFields(resource, edit, item.content);
  if (fields.length > 0) {
    const text = `was edited (${fields.join(', ')})`;
    const editor = await editorOf(engine, change, edit, item, fields);
    if (!editor) return { text };
    const remedy = `${editor} may have done what was meant, and repeating it could apply it twice. Check what is there now.`;
    return { text: `${text} by another change, ${editor}`, remedy, isOvertaken: true };
  }
  const isCompleted = !edit.despiteCompletion && resource.safety.disturbsCompleted?.(edit, item);
  return isCompleted ? { text: 'has been completed' } : undefined;
}

export const itemOf = ({ items }: Sighting, { id }: Edit): Item | undefined => items.find((item) => item.id === id);

/**
 * The obstacles to the unwritten edits of some groups, in the order of writing. The change's other edits count only
 * if they are written: a folder may go once all that it holds has left, or is about to.
 */
export async function obstaclesTo(engine: Engine, change: Change, sightings: readonly Sighting[]): Promise<Obstacle[]> {
  const found = new Map<Edit, Finding>();
  for (const sighting of sightings) {
    const edits = sighting.edits.filter((edit) => (!isWritten(edit) || isHalfway(edit)) && !edit.moot);
    const rivals = await overtaken(engine, change, sighting);
    const doomed = present(edits.filter(isDelete).map((edit) => itemOf(sighting, edit)));
    const reasons = await protections(engine, { ...sighting, edits: change.edits }, doomed);
    for (const edit of edits) {
      const item = itemOf(sighting, edit);
      const unsafe = item && reasons[doomed.indexOf(item)];
      const rule = isDelete(edit) && ruleAgainstDelete(engine.policy, unsafe, Boolean(change.reversing));
      const isUndoable = item && !unsafe && engine.policy.deletes === 'undo';
      const hint = isUndoable ? ' If Leadout made it, undo_change of the change that did can remove it.' : '';
      const ruled = rule
        ? { text: `may not be deleted: ${rule}`, remedy: `Only the user can change that setting.${hint}` }
        : undefined;
      const target = restOf(edit) ?? edit;
      const finding = target.before
        ? ((await againstTarget(engine, change, target, item, sighting)) ?? ruled ?? rivals.get(edit))
        : (againstCreate(engine, change, edit, sighting) ??
          rivals.get(edit) ??
          (await disguised(engine, change, edit, sighting)));
      found.set(edit, finding);
    }
  }
  const leaving = change.edits.filter((edit) => isWritten(edit) || (found.has(edit) && !found.get(edit)));
  for (const sighting of sightings) {
    for (const edit of sighting.edits.filter((one) => isDelete(one) && !isWritten(one) && !found.get(one))) {
      const item = itemOf(sighting, edit);
      if (item && holdsMore(sighting.resource, item, leaving)) found.set(edit, { text: 'holds something else now' });
    }
  }
  return change.edits.flatMap((edit) => {
    const finding = found.get(edit);
    return finding ? [{ edit, ...finding }] : [];
  });
}
