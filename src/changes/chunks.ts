// Divides a change into chunks, each of which is checked by one read and then written.
import { groupBy, inBatches, type NonEmpty } from '../lib/lists.ts';
import { actionOf, type Edit, isDelete, isUpdate, kindOf } from './change.ts';
import { patchOf } from './compare.ts';
import { resourceNamed } from './resources/index.ts';

/** Few enough that little can be edited unseen between a chunk's check and its write. */
const IN_ONE_REQUEST = 25;
const IN_A_REQUEST_EACH = 5;
/** Each chunk costs two requests of a daily quota, so a large change's creates and deletes go in thirds, up to this. */
const MOST_IN_ONE_REQUEST = 100;

/** The route that an edit takes. */
type Lane = 'create' | 'update' | 'bulk update' | 'delete' | 'bulk delete';

export interface Chunk {
  lane: Lane;
  edits: NonEmpty<Edit>;
}

function laneOf(edit: Edit): Lane {
  const resource = resourceNamed(edit.resource);
  const { bulkUpdate, removeAll } = resource.access;
  if (isUpdate(edit)) return bulkUpdate?.takes(edit, patchOf(resource, edit)) ? 'bulk update' : 'update';
  if (actionOf(edit) === 'create') return 'create';
  return removeAll ? 'bulk delete' : 'delete';
}

function sizeOf({ lane, edits }: Chunk): number {
  const grown = (usual: number): number => Math.max(usual, Math.min(Math.ceil(edits.length / 3), MOST_IN_ONE_REQUEST));
  const { batchSize } = resourceNamed(edits[0].resource).access;
  if (lane === 'create') return batchSize ? grown(batchSize) : 1;
  if (lane === 'bulk delete') return grown(IN_ONE_REQUEST);
  // The service works through a bulk update item by item, so a longer one leaves more time for an edit to be lost.
  return lane === 'bulk update' ? IN_ONE_REQUEST : IN_A_REQUEST_EACH;
}

/** Neighbours of one resource and athlete that have bulk routes are put with their like, and deletes after the rest. */
function regrouped(edits: readonly Edit[]): Edit[] {
  const runs: NonEmpty<Edit>[] = [];
  for (const edit of edits) {
    const run = runs.at(-1);
    if (run && kindOf(run[0]) === kindOf(edit) && resourceNamed(edit.resource).access.bulkUpdate) run.push(edit);
    else runs.push([edit]);
  }
  return runs.flatMap((run) =>
    [...groupBy(run, laneOf).values()].sort(([a], [b]) => Number(isDelete(a)) - Number(isDelete(b))).flat(),
  );
}

export function chunksOf(edits: readonly Edit[]): Chunk[] {
  const runs: Chunk[] = [];
  for (const edit of regrouped(edits)) {
    const [run, lane] = [runs.at(-1), laneOf(edit)];
    if (run?.lane === lane && kindOf(run.edits[0]) === kindOf(edit)) run.edits.push(edit);
    else runs.push({ lane, edits: [edit] });
  }
  return runs.flatMap((run) => inBatches(run.edits, sizeOf(run)).map((edits) => ({ lane: run.lane, edits })));
}
