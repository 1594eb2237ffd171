// What a read says about one edit that was sent.

import { actionOf, type Create, changedFields, type Edit, isCreate } from './change.ts';
import { staleFields, unwrittenFields, withFieldsOf } from './compare.ts';
import type { Group } from './engine.ts';
import type { EditRecord } from './records.ts';
import type { Item, Resource } from './resource.ts';
import { isSame } from './sameness.ts';

/** Fields that the service never fills in, so that a value which was not sent is a person's. */
const PEOPLES_FIELDS = ['description', 'notes', 'comments', 'rpe', 'feel'];

export function looksMadeBy(resource: Resource, item: Item, edit: Create): boolean {
  return resource.verification.madeBy?.(item, edit) ?? unwrittenFields(resource, edit, item.content).length === 0;
}

function verdictOn(edit: Edit, { resource, scope }: Group, item: Item): EditRecord & { kind: 'seen' } {
  const dropped = Object.entries(edit.carried ?? {}).filter(
    ([name, sent]) => !isSame(sent || null, item.carried?.[name] || null),
  );
  const fields = [
    ...unwrittenFields(resource, edit, item.content).map((name) => [name, item.content[name] ?? null]),
    ...dropped.map(([name]) => [name, item.carried?.[name] ?? null]),
  ];
  const detail =
    fields.length > 0
      ? `stored instead: ${JSON.stringify(Object.fromEntries(fields)).slice(0, 400)}`
      : resource.verification.mismatch?.(item, edit, scope);
  const reported = resource.showing.report?.(item, scope);
  return { kind: 'seen', id: item.id, result: detail ? 'differs' : 'verified', detail, stored: item.content, reported };
}

/**
 * The verdict on an item that is found only later. A person may have edited it meanwhile, which an undo must respect,
 * so only what was sent counts as stored, with what the service fills in.
 */
export function laterVerdictOn(edit: Edit, group: Group, item: Item): EditRecord & { kind: 'seen' } {
  const { after = {} } = edit;
  const { derived, isStoredForm, mismatch } = group.resource.verification;
  const unwritten = unwrittenFields(group.resource, edit, item.content);
  const verdict = verdictOn(edit, group, item);
  const isAsSent = (name: string): boolean => name in after && !unwritten.includes(name);
  const isServices = (name: string): boolean =>
    Boolean(derived?.(after).includes(name) || (isAsSent(name) && isStoredForm?.(name, after, item.content)));
  const filled = changedFields(after, item.content).filter(isServices);
  const stored = { ...after, ...Object.fromEntries(filled.map((name) => [name, item.content[name]])) };
  const unsent = changedFields(stored, item.content);
  const isEdited = unwritten.length > 0 || unsent.some((name) => mismatch || PEOPLES_FIELDS.includes(name));
  return isEdited ? { ...verdict, stored } : verdict;
}

/** The verdict on an edit that stopped between its requests, if it did. */
export function halfwayVerdictOn(edit: Edit, group: Group, item: Item): EditRecord | undefined {
  const { before, after = {} } = edit;
  const halfway = group.resource.verification.leftHalfway?.(edit, item.content) ?? [];
  const ours = [...changedFields(before ?? {}, after), ...halfway];
  const hasBegun = !before || changedFields(before, item.content).some((name) => ours.includes(name));
  if (halfway.length === 0 || !hasBegun) return undefined;
  const finished = { ...item, content: withFieldsOf(item.content, after, halfway) };
  const stored = withFieldsOf(laterVerdictOn(edit, group, finished).stored ?? {}, item.content, halfway);
  const values = JSON.stringify(Object.fromEntries(halfway.map((name) => [name, stored[name] ?? null])));
  const detail = `stopped halfway: ${before ? 'it' : 'it is created, and'} still has ${values.slice(0, 400)}`;
  return { kind: 'seen', id: item.id, result: 'differs', detail, stored, halfway };
}

/** `isAccepted`: the service has just answered with success, so if the item is as it was, it ignored the write. */
export function findingOn(
  edit: Edit,
  group: Group,
  item: Item | undefined,
  isAccepted: boolean,
): EditRecord | undefined {
  const action = actionOf(edit);
  if (action === 'delete') {
    if (!item) return { kind: 'seen', result: 'verified' };
    return isAccepted ? { kind: 'absent', detail: 'it is still there' } : undefined;
  }
  if (!item) {
    const isGone = action === 'create' && edit.id !== undefined && !isAccepted;
    return isGone
      ? { kind: 'seen', result: 'differs', detail: 'it was created, and has been deleted since', stored: edit.after }
      : undefined;
  }
  if (isAccepted) return verdictOn(edit, group, item);
  if (action === 'create') return laterVerdictOn(edit, group, item);
  // An update of only what the service fills in has no field to verify, so something must have moved.
  const hasMoved = staleFields(group.resource, edit, item.content).length > 0;
  const [missing, all] = [item.content, edit.before ?? {}].map(
    (content) => unwrittenFields(group.resource, edit, content).length,
  );
  return hasMoved && (!missing || missing < (all ?? 0)) ? laterVerdictOn(edit, group, item) : undefined;
}

/** The service works through a request in order, so a create was made if a later one of its request was. */
export function verdictOnPassed(edit: Edit, found: readonly Edit[]): EditRecord | undefined {
  const { sentAt, sequence = 0, position } = edit;
  // A request's records are journalled in one run.
  const isLater = (other: Edit): boolean =>
    other.sentAt === sentAt &&
    (other.sequence ?? 0) > sequence &&
    (other.sequence ?? 0) - sequence <= other.position - position;
  if (!isCreate(edit) || edit.id || !edit.unread || edit.rejected || !found.some(isLater)) return undefined;
  const detail = 'its request arrived, but it is not there: it seems to have been deleted or moved since';
  return { kind: 'seen', result: 'differs', detail, stored: edit.after };
}
