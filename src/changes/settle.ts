// Finds out from the live account what became of edits that were sent.

import { UserError } from '../lib/errors.ts';
import { type Change, type Edit, isCreate, isWritten, nameOf } from './change.ts';
import { unwrittenFields } from './compare.ts';
import { type Engine, type Group, groupsOf } from './engine.ts';
import type { Entry } from './journal.ts';
import { LeaseLost } from './lock.ts';
import { isVisible } from './policy.ts';
import { record } from './recorder.ts';
import { isOpen, secondsInFlight } from './records.ts';
import type { Item } from './resource.ts';
import { isSame } from './sameness.ts';
import { markStanding, statusOf } from './standing.ts';
import { findingOn, halfwayVerdictOn, laterVerdictOn, looksMadeBy, verdictOnPassed } from './verdicts.ts';

/** For this long after a create failed unclearly, an item like it is taken for its doing. */
const WATCH_MS = 3_600_000;
/** An unfinished change that is older is looked at only when it is named. */
const OPEN_FOR_MS = 30 * 24 * 3_600_000;

/** The items that look like the doing of a group's creates, and that no edit has accounted for. */
async function unclaimed({ journal }: Engine, { kind, resource, edits }: Group, items: Item[]): Promise<Set<Item>> {
  const seeking = edits.filter(isCreate).filter((edit) => isOpen(edit) && (!edit.id || edit.strays));
  const alike = items.filter((item) => seeking.some((edit) => looksMadeBy(resource, item, edit)));
  const ids = alike.map(({ id }) => id);
  const claims = [...edits, ...(await journal.editsBy(kind, 'item_id', ids))].filter(isCreate);
  return new Set(alike.filter((item) => !claims.some(({ id }) => id === item.id)));
}

/** A second item from one create, whose earlier request arrived after all. It joins the change as an edit of its own. */
function lateTwin(change: Change, group: Group, edit: Edit, item: Item, earlier: number): { twin: Edit; entry: Entry } {
  const { resource, athlete, after, label } = edit;
  const twin: Edit = {
    resource,
    athlete,
    after,
    label,
    position: change.edits.length + earlier,
    result: 'not_attempted',
  };
  const detail = 'a second copy: an earlier request for it arrived late';
  const { stored } = laterVerdictOn(edit, group, item);
  return {
    twin,
    entry: { edit: twin, record: { kind: 'seen', id: item.id, result: 'differs', detail, stored } },
  };
}

/** `doubled` names the items that now exist twice, and `others` counts whatever else has just been found written. */
function noteLate({ note }: Engine, change: Change, doubled: string[], others: number): void {
  const more = doubled.length > 3 ? `, and ${doubled.length - 3} more` : '';
  if (doubled.length > 0)
    note(
      `A request of ${change.id} arrived late and made a second ${doubled.slice(0, 3).join(', ')}${more}. Tell the user. A copy can be deleted, and undoing that change removes it too.`,
    );
  if (others > 0 && change.edits.some(({ reversed }) => reversed))
    note(
      `${others} of the edits of ${change.id} arrived after its undo. Tell the user. Undoing it again takes them back.`,
    );
}

/** Records what some items say about a group's open edits. */
async function settle(
  engine: Engine,
  change: Change,
  group: Group,
  items: Item[],
  accepted: ReadonlySet<Edit>,
): Promise<void> {
  const { resource } = group;
  const now = engine.clock();
  const byId = new Map(items.map((item) => [item.id, item]));
  const free = await unclaimed(engine, group, items);
  function claim(edit: Edit, fits = (_: Item): boolean => true): Item | undefined {
    if (!isCreate(edit)) return undefined;
    const item = [...free].find(
      (one) => looksMadeBy(resource, one, edit) && !edit.twins?.includes(one.id) && fits(one),
    );
    if (item) free.delete(item);
    return item;
  }

  /** Once a create was found not to have arrived, a namesake may be a person's. Only its very content, soon after, is ours. */
  const mayBeLate = (edit: Edit, { content }: Item): boolean =>
    edit.unread ||
    resource.verification.isRepeatable ||
    (now - (edit.sentAt ?? 0) <= WATCH_MS && unwrittenFields(resource, edit, content).length === 0);

  const findings = group.edits.flatMap((edit): Entry[] => {
    if (isWritten(edit) || !isOpen(edit)) return [];
    const item = edit.id === undefined ? claim(edit, (one) => mayBeLate(edit, one)) : byId.get(edit.id);
    const halfway = item && edit.after && !accepted.has(edit) ? halfwayVerdictOn(edit, group, item) : undefined;
    // The rest of it may be on its way.
    if (halfway && secondsInFlight(edit, now) > 0)
      return isSame(edit.glimpsed, item?.content)
        ? []
        : [{ edit, record: { kind: 'glimpsed', content: item?.content ?? {} } }];
    const finding = halfway ?? findingOn(edit, group, item, accepted.has(edit));
    if (finding) return [{ edit, record: finding }];
    const isUndecided = accepted.has(edit) || secondsInFlight(edit, now) > 0;
    return edit.unread && !isUndecided ? [{ edit, record: { kind: 'absent' } }] : [];
  });
  const found = findings.flatMap(({ edit, record }) => (edit && record.kind === 'seen' ? edit : []));
  const byEdit = new Map(findings.map((entry) => [entry.edit, entry]));
  for (const edit of resource.verification.isRepeatable ? group.edits : []) {
    const isMissing = !accepted.has(edit) && byEdit.get(edit)?.record.kind !== 'seen';
    const verdict = isMissing && verdictOnPassed(edit, found);
    if (verdict) byEdit.set(edit, { edit, record: verdict });
  }
  await record(engine, change, [...byEdit.values()]);

  const [twins, entries, doubled]: [Edit[], Entry[], string[]] = [[], [], []];
  for (const edit of group.edits) {
    if (!edit.strays || edit.unread) continue;
    const item = isWritten(edit) && claim(edit, ({ content }) => unwrittenFields(resource, edit, content).length === 0);
    if (item) {
      const { twin, entry } = lateTwin(change, group, edit, item, twins.length);
      twins.push(twin);
      entries.push(entry, { edit, record: { kind: 'accounted', strays: edit.strays - 1 } });
      if (!edit.reversed) doubled.push(nameOf({ ...edit, id: item.id }));
    } else if (now - (edit.sentAt ?? 0) > WATCH_MS) entries.push({ edit, record: { kind: 'accounted', strays: 0 } });
  }
  await record(engine, change, entries, twins);
  noteLate(engine, change, doubled, found.length + twins.length - doubled.length);
}

/** Reads the items of a group, settles its open edits by them, and tells the mirror. */
export async function look(
  engine: Engine,
  change: Change,
  group: Group,
  accepted: ReadonlySet<Edit> = new Set(),
): Promise<Item[]> {
  const { resource, scope, edits } = group;
  const open = edits.filter(isOpen);
  // A create that may have made a further item is looked for as if it had no id yet.
  const searches = open.filter(({ id, strays }) => id && strays).map((edit) => ({ ...edit, id: undefined }));
  let items: Item[] | undefined;
  try {
    items = await resource.access.read(scope, [...edits, ...searches]);
    if (open.length > 0) await settle(engine, change, group, items, accepted);
    return items;
  } finally {
    if (open.length > 0) resource.access.refresh(scope, open, items);
  }
}

export async function settleChange(engine: Engine, change: Change): Promise<void> {
  for (const group of await groupsOf(engine, change.edits.filter(isOpen))) await look(engine, change, group);
}

/** A change with what has arrived since it was journalled, if the account can be read. */
export async function upToDate(engine: Engine, change: Change): Promise<Change> {
  if (!change.edits.some((edit) => isOpen(edit) || edit.unsettled)) return change;
  const family = await engine.journal.familyOf(change.id);
  for (const member of family) await settleChange(engine, member).catch(unlessUnreadable);
  markStanding(family);
  return family.find(({ id }) => id === change.id) ?? change;
}

function unlessUnreadable(error: unknown): void {
  if (!(error instanceof UserError) || error instanceof LeaseLost) throw error;
}

export const openChanges = (engine: Engine): Promise<string[]> => engine.journal.openChanges(engine.now - OPEN_FOR_MS);

/** Settles other changes before a write or an undo builds on them. One that cannot be read stays as it is. */
export async function settleOthers(engine: Engine, isWanted: (change: Change) => boolean): Promise<void> {
  for (const id of await openChanges(engine)) {
    const change = await engine.journal.change(id);
    if (!change || !isVisible(engine.policy, change) || !isWanted(change)) continue;
    const was = statusOf(change);
    await settleChange(engine, change).catch(unlessUnreadable);
    if (was === 'failed' && statusOf(change) !== was) engine.note(`${id} had failed, but has arrived after all.`);
    if (was === 'partial' && statusOf(change) === 'committed') engine.note(`${id} was partial, but has all arrived.`);
  }
}
