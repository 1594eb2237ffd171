// Where API requests are rationed, a change is begun only if it can be finished, read back and undone.
import { groupBy } from '../lib/lists.ts';
import { sum } from '../lib/numbers.ts';
import { type Change, type Edit, isPending, isWritten, kindOf } from './change.ts';
import { chunksOf } from './chunks.ts';
import { NotWritten } from './not-written.ts';
import { hasWritten } from './standing.ts';

/** A user's ration of API requests. */
export interface Allowance {
  /** Lets this call, a commit or an undo, spend what is kept. */
  unlock(): void;
  /** `left` includes what is kept. `renews` is a sentence. */
  balance(): Promise<{ left: number; kept: number; renews: string }>;
  /** Keeps this many requests from all other calls. */
  keep(requests: number): Promise<void>;
}

/** A list, and a second request for what it lacks. */
const PER_READ = 2;
/** The requests for each item, of the resources that have no list to ask for. */
const PER_ITEM: Record<string, number> = {
  activity_intervals: 1,
  activity_message: 1,
  activity_streams: 2,
  wellness: 1,
  zone_rewrite: 1,
};
/** The profile and custom fields. */
const PER_CALL = 2;

const readOf = (edits: readonly Edit[]): number =>
  Math.max(PER_READ, sum(edits.map(({ resource }) => PER_ITEM[resource] ?? 0)));

/** One read of all the edits, with a call's own requests. */
const checkOf = (edits: readonly Edit[]): number => PER_CALL + sum([...groupBy(edits, kindOf).values()].map(readOf));

/** An estimate that errs high: the checks, and for each chunk its writes and the reads before and after. */
function requestsToCommit(edits: readonly Edit[]): number {
  if (edits.length === 0) return 0;
  const chunks = chunksOf(edits).map(({ lane, edits: some }) => {
    const writes = lane === 'update' || lane === 'delete' ? some.length : 1;
    // One list reads a chunk back and checks the next.
    const reads = PER_ITEM[some[0].resource] ? 2 * readOf(some) : PER_READ;
    return writes + reads;
  });
  return checkOf(edits) + PER_READ + sum(chunks);
}

function requestsToUndo(edits: readonly Edit[]): number {
  if (edits.length === 0) return 0;
  const reversed = edits.map((edit) => ({ ...edit, before: edit.after, after: edit.before }));
  // Its preview reads the items twice: to plan, and to check.
  return 2 * checkOf(reversed) - PER_CALL + requestsToCommit(reversed);
}

export class Unaffordable extends NotWritten {}

/** Fails unless a change can be afforded. Returns what it needs, and what was kept before it. */
export async function checkAffordable(
  allowance: Allowance,
  change: Change,
  isCommit = false,
): Promise<{ needed: number; kept: number }> {
  const { left, kept, renews } = await allowance.balance();
  const pending = change.edits.filter(isPending);
  const [commit, undo] = [requestsToCommit(pending), change.undoes ? 0 : Math.max(kept, requestsToUndo(pending))];
  // What has begun is better finished as far as it goes. An undo's commit has paid for its checks by now.
  const paid = isCommit && change.undoes ? checkOf(pending) : 0;
  if (commit === 0 || commit + undo - paid <= left || hasWritten(change)) return { needed: commit + undo, kept };
  throw new Unaffordable(
    `it takes up to ${commit} requests to Intervals.icu${undo ? `, with ${undo} kept for an undo` : ''}, and ${left} are left of your part of this server's quota`,
    change.undoes ? renews : `${renews} A smaller change may fit now.`,
  );
}

/** Does a commit's writing with its requests set aside, and afterwards keeps enough to finish it and to undo it. */
export async function withinAllowance<Result>(
  allowance: Allowance | undefined,
  change: Change,
  write: () => Promise<Result>,
): Promise<Result> {
  if (!allowance) return write();
  const { needed, kept } = await checkAffordable(allowance, change, true);
  await allowance.keep(needed);
  try {
    return await write();
  } finally {
    const sent = change.edits.filter((edit) => isWritten(edit) || edit.result === 'uncertain');
    const undo = change.undoes ? 0 : Math.max(kept, requestsToUndo(sent));
    await allowance.keep(undo + requestsToCommit(change.edits.filter(isPending)));
  }
}
