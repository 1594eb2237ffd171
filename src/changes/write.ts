// One request to the service: journalled before it leaves, and again by how it ended.
import { failedWith, hasEnded } from '../intervals/errors.ts';
import { messageOf, UserError } from '../lib/errors.ts';
import { isNonEmpty, type NonEmpty } from '../lib/lists.ts';
import { readBlob } from './blobs.ts';
import { actionOf, type Change, type Edit, isCreate, isDelete, isUpdate } from './change.ts';
import { patchOf, restOf } from './compare.ts';
import { standIns } from './doubles.ts';
import type { Engine } from './engine.ts';
import type { Entry } from './journal.ts';
import { itemOf, type Sighting } from './obstacles.ts';
import { each, record } from './recorder.ts';
import type { EditRecord } from './records.ts';
import { withCurrentIds } from './references.ts';
import { isSame } from './sameness.ts';
import { looksMadeBy } from './verdicts.ts';

/** Returns the ids of what was created, where the reply gives them. */
async function request(engine: Engine, sighting: Sighting, edits: NonEmpty<Edit>): Promise<(string | undefined)[]> {
  const [{ resource, scope }, [first]] = [sighting, edits];
  const { create, update, bulkUpdate, remove, removeAll } = resource.access;
  const blob = (key: string): Promise<Buffer> => readBlob(engine.journal, key);
  const [creates, updates] = [edits.filter(isCreate), edits.filter(isUpdate)];
  const rest = restOf(first);
  if (update && rest) return update(scope, rest, patchOf(resource, rest), blob).then(() => []);
  if (create && isNonEmpty(creates)) return create(scope, creates, blob);
  if (bulkUpdate && updates.length > 1) {
    const named = updates.map((edit) => ({
      edit,
      names: patchOf(resource, edit).names,
      source: itemOf(sighting, edit)?.source,
    }));
    await bulkUpdate.write(scope, named);
  } else if (update && isUpdate(first)) await update(scope, first, patchOf(resource, first), blob);
  else if (removeAll && isDelete(first))
    await removeAll(
      scope,
      edits.filter(isDelete).map(({ id }) => id),
    );
  else if (remove && isDelete(first)) await remove(scope, first);
  else throw new UserError(`Intervals.icu offers no way to ${actionOf(first)} this.`);
  return [];
}

function recordOf(error: unknown, { signal }: Engine, isBulk: boolean): EditRecord {
  if (!(error instanceof UserError))
    return {
      kind: 'doubted',
      detail: signal.aborted ? 'the call ended before the answer came' : 'it ended in a fault',
    };
  const detail = messageOf(error);
  if (failedWith(error, 'outage')) return { kind: 'doubted', detail, isOver: hasEnded(error) };
  // A bad item may leave those before it written.
  if (isBulk && failedWith(error, 'invalid', 'not_found'))
    return { kind: 'doubted', detail, isOver: true, rejected: true };
  return { kind: 'refused', detail, rejected: failedWith(error, 'invalid', 'not_found') };
}

function twinsOf(edit: Edit, sighting: Sighting): string[] | undefined {
  const { resource, items } = sighting;
  if (isDelete(edit)) return standIns(sighting, { ...edit, after: edit.before }).map(({ id }) => id);
  if (!isCreate(edit)) return undefined;
  // What an earlier request has begun is no twin.
  if (edit.result === 'uncertain' && resource.verification.isRepeatable) return edit.twins;
  return items.filter((item) => looksMadeBy(resource, item, edit)).map(({ id }) => id);
}

/** Writes edits that travel together. Returns why the request failed, if it did, and throws if the journal fails. */
export async function write(
  engine: Engine,
  change: Change,
  sighting: Sighting,
  edits: NonEmpty<Edit>,
  accepted: Set<Edit>,
): Promise<unknown> {
  const sending = edits.map(async (edit): Promise<Entry> => {
    const after = await withCurrentIds(engine, edit, edit.after, change.edits);
    const twins = twinsOf({ ...edit, after }, sighting);
    const carried = isDelete(edit) ? itemOf(sighting, edit)?.carried : undefined;
    return {
      edit,
      record: { kind: 'sent', twins, carried, after: isSame(after, edit.after) ? undefined : after },
    };
  });
  await record(engine, change, await Promise.all(sending));
  let ids: (string | undefined)[];
  try {
    ids = await request(engine, sighting, edits);
  } catch (error) {
    await record(engine, change, each(edits, recordOf(error, engine, edits.length > 1)));
    return error;
  }
  for (const edit of edits) accepted.add(edit);
  await record(
    engine,
    change,
    edits.map((edit, index) => ({ edit, record: { kind: 'accepted', id: ids[index] } })),
  );
  return undefined;
}
