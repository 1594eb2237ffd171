import { UserError } from '../lib/errors.ts';
import { groupBy, present } from '../lib/lists.ts';
import { checkAffordable } from './allowance.ts';
import { type Blob, contentDigest, keepBlobs } from './blobs.ts';
import { actionOf, type Change, type Edit, isHalfway, isPending, kindOf, nameOf, type PlannedEdit } from './change.ts';
import { checkChange } from './check.ts';
import { contentOf } from './compare.ts';
import { protections } from './deletes.ts';
import { type Engine, groupsOf } from './engine.ts';
import { isVisible, settingOf } from './policy.ts';
import { randomTag } from './random-tag.ts';
import { resourceNamed } from './resources/index.ts';
import { isSame } from './sameness.ts';
import { statusOf } from './standing.ts';

export interface Plan extends Partial<Pick<Change, 'undoes' | 'family' | 'reversing' | 'skipped' | 'skippedFor'>> {
  /** A few words that a person can approve, such as "add 5 workouts jan 05". The change's id starts with them. */
  summary: string;
  /** In the order of writing. Deletes go last, so that a failure never leaves less than there was. */
  edits: PlannedEdit[];
  /** Large data that the edits name by key. */
  blobs?: Blob[];
  managed?: boolean;
  draft?: Change['draft'];
  outcome?: Change['outcome'];
  wishes?: Change['wishes'];
  risks?: Change['conflicts'];
}

function changeId(summary: string): string {
  const words = summary.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return `${words.join('-').slice(0, 48).replace(/-$/, '')}-${randomTag(8)}`;
}

async function labelled(engine: Engine, planned: PlannedEdit, position: number): Promise<Edit> {
  const [before, after] = [planned.before, planned.after].map((content) => content && contentOf(content));
  const scope = await engine.scopeOf(planned.athlete);
  const { showing, verification } = resourceNamed(planned.resource);
  const label = showing.label(after ?? before ?? {}, scope, planned.id);
  const former = before && showing.label(before, scope, planned.id);
  const formerLabel = isSame(former, label) ? undefined : former;
  const like = after && !before ? verification.likeness?.(after) : undefined;
  return {
    ...planned,
    before,
    after,
    position,
    label,
    formerLabel,
    likeness: like && contentDigest(like),
    result: 'not_attempted',
  };
}

/** The deletes that the `safe` policy lets through, for a tool that would rather leave the others than fail. */
export async function withoutProtected(engine: Engine, deletes: readonly PlannedEdit[]): Promise<PlannedEdit[]> {
  if (engine.policy.deletes !== 'safe') return [...deletes];
  const edits = await Promise.all(deletes.map((planned, position) => labelled(engine, planned, position)));
  const kept = new Map<number, string>();
  for (const group of await groupsOf(engine, edits)) {
    const items = await group.resource.access.read(group.scope, group.edits);
    const reasons = await protections(engine, group, items);
    for (const edit of group.edits) {
      const reason = reasons[items.findIndex(({ id }) => id === edit.id)];
      if (reason) kept.set(edit.position, `${nameOf(edit)}: ${reason}`);
    }
  }
  if (kept.size > 0) {
    engine.note(
      `${settingOf(engine.policy, 'deletes')} keeps ${kept.size}, such as ${[...kept.values()].slice(0, 3).join('; ')}.`,
    );
  }
  return deletes.filter((_, position) => !kept.has(position));
}

/** What the user must be asked before a change is written. */
export function irreversibleParts(edits: readonly Edit[]): string[] {
  const active = edits.filter((edit) => actionOf(edit) !== 'unchanged');
  return [...new Set(present(active.map((edit) => resourceNamed(edit.resource).safety.irreversible?.(edit))))];
}

/** The harm that a change's unfinished edits leave their items open to. */
export function exposures({ edits }: Change): string[] {
  const unfinished = edits.filter((edit) => edit.unread || isHalfway(edit));
  return present(
    unfinished.map((edit) =>
      resourceNamed(edit.resource).safety.exposure?.(edit, edit.unread ? edit.glimpsed : edit.stored),
    ),
  ).slice(0, 5);
}

/** A plan as a change that is neither checked nor journalled. */
export async function changeOf(engine: Engine, tool: string, plan: Plan): Promise<Change> {
  const { summary, managed, draft, outcome, wishes, undoes, reversing, skipped, skippedFor } = plan;
  const id = changeId(summary);
  return {
    ...{ id, tool, summary, managed, draft, outcome, wishes, undoes, reversing, skipped, skippedFor },
    family: plan.family ?? id,
    by: engine.author,
    createdAt: engine.now,
    conflicts: [],
    seen: engine.seen ?? 0,
    edits: await Promise.all(plan.edits.map((planned, position) => labelled(engine, planned, position))),
  };
}

/** A request that is repeated after a partial commit takes what was left halfway for the account as it is meant to be. */
async function noteUnfinished(engine: Engine, { edits, undoes }: Change): Promise<void> {
  const last: Change | undefined = undoes ? undefined : (await engine.journal.recent().next()).value;
  if (!last || statusOf(last) !== 'partial' || !isVisible(engine.policy, last)) return;
  const kinds = new Set(edits.map(kindOf));
  const left = last.edits.filter((edit) => isPending(edit) && kinds.has(kindOf(edit)));
  if (left.length > 0)
    engine.note(
      `${last.id} stopped with ${left.length} of its edits not written, and this preview starts from what it left. Tell the user. If this repeats it, finish that one with commit_change instead, or undo it.`,
    );
}

/** Checks a plan and journals it as a preview. Nothing is written to the account. */
export async function previewChange(engine: Engine, tool: string, plan: Plan): Promise<Change> {
  const change = await changeOf(engine, tool, plan);
  const { edits } = change;
  const targets = groupBy(
    edits.filter(({ id, guard }) => id && !guard),
    ({ athlete, resource, id }) => `${athlete} ${resource} ${id}`,
  );
  const [twice] = [...targets.values()].find(({ length }) => length > 1) ?? [];
  if (twice) throw new UserError(`The ${nameOf(twice)} is named more than once. Give each item one entry.`);

  const { conflicts, caveats } = await checkChange(engine, change, 'preview');
  if (engine.allowance) await checkAffordable(engine.allowance, change);
  change.conflicts = [...(plan.risks ?? []), ...conflicts];
  const needed = edits.flatMap((edit) => resourceNamed(edit.resource).access.blobsNeeded?.(edit) ?? []);
  await keepBlobs(engine.journal, engine.now, plan.blobs ?? [], needed);
  await noteUnfinished(engine, change);
  await engine.journal.add(change);
  for (const reason of irreversibleParts(edits)) engine.note(`This cannot be undone: ${reason}.`);
  for (const caveat of caveats) engine.note(`Undo may be partial: ${caveat}.`);
  return change;
}
