// The checks that a whole change passes at its preview, and again when a commit starts.
import { mapConcurrently } from '../lib/concurrency.ts';
import { UserError } from '../lib/errors.ts';
import { present } from '../lib/lists.ts';
import { type Change, type Conflict, type Edit, isCreate, isPending, isWritten } from './change.ts';
import { conflictOfDouble, doubledRestores } from './doubles.ts';
import { checkStillDraft } from './draft.ts';
import { type Engine, groupsOf } from './engine.ts';
import { NotWritten } from './not-written.ts';
import { described, itemOf, lookalikesOf, obstaclesTo, type Sighting, savedByOthers } from './obstacles.ts';
import { overwrites } from './overwrites.ts';
import { checkMayRead, checkMayWrite } from './policy.ts';
import { conflictOf, lossOf } from './resources/conflicts.ts';
import { resourceNamed } from './resources/index.ts';
import { look } from './settle.ts';
import { hasWritten } from './standing.ts';

interface Findings {
  conflicts: Conflict[];
  /** Why undoing the change may be partial. */
  caveats: string[];
  sightings: Sighting[];
}

/** Reads the items of all the edits that are still to be written or checked. */
export async function sight(engine: Engine, change: Change): Promise<Sighting[]> {
  const groups = await groupsOf(
    engine,
    change.edits.filter((edit) => !isWritten(edit) && !edit.moot),
  );
  const step = engine.progress(groups.length, 'Checking the account');
  return mapConcurrently(groups, async (group) => ({
    ...group,
    items: await look(engine, change, group).finally(step),
  }));
}

async function checkNothingInTheWay(engine: Engine, change: Change, sightings: Sighting[]): Promise<void> {
  const obstacles = await obstaclesTo(engine, change, sightings);
  const stale = obstacles.filter(({ remedy, isOvertaken }) => !remedy || isOvertaken);
  if (stale.length > 0) {
    for (const { resource, scope, edits } of sightings) resource.access.refresh(scope, edits, undefined);
    throw new NotWritten(
      `the account has changed: ${stale.slice(0, 5).map(described).join('; ')}`,
      stale.find(({ remedy }) => remedy)?.remedy,
    );
  }
  if (obstacles[0]) throw new NotWritten(`the ${described(obstacles[0])}`, obstacles[0].remedy);
}

/** The edits that are asked for conflicts. */
async function judgedOf(engine: Engine, change: Change): Promise<Edit[]> {
  // Putting things back as they were is not a new clash, so an undo is asked only what it destroys.
  const asked = change.edits.filter((edit) => !change.undoes || (edit.before && !edit.moot));
  // What another change has saved will be held back, and would only clash with itself.
  const saved = new Set((await savedByOthers(engine, change)).map(({ edit }) => edit));
  return asked.filter((edit) => !saved.has(edit));
}

/** The conflicts that take reads of their own. */
async function conflictsOf(engine: Engine, change: Change, judged: Edit[]): Promise<Conflict[]> {
  const groups = (await groupsOf(engine, judged)).filter(({ edits }) => edits.some(isPending));
  const found = await mapConcurrently(groups, async (group) => {
    const own = change.undoes ? [] : await group.resource.safety.conflicts?.(group.scope, group.edits);
    return [...(own ?? []), ...(await overwrites(engine.journal, group))];
  });
  return found.flat();
}

/** Of a change that has begun, only the items whose state may be a conflict are read beforehand. */
async function sightRest(engine: Engine, edits: Edit[]): Promise<Sighting[]> {
  const asked = edits.filter((edit) => {
    const { loss, contradiction } = resourceNamed(edit.resource).safety;
    return contradiction || (loss && edit.before) || edit.besides;
  });
  return mapConcurrently(await groupsOf(engine, asked), async (group) => ({
    ...group,
    items: await group.resource.access.read(group.scope, group.edits),
  }));
}

/** The conflicts that show in the items themselves. */
function conflictsIn(sighting: Sighting, pending: Set<Edit>, isNewPlan: boolean): Conflict[] {
  const { loss, contradiction } = sighting.resource.safety;
  return sighting.edits
    .filter((edit) => pending.has(edit))
    .flatMap((edit) => {
      const item = itemOf(sighting, edit);
      const [lost, fault] = [item && loss?.(edit, item), contradiction?.(edit, sighting.items)];
      if (fault && isNewPlan) throw new UserError(fault);
      return [...(lost ? [lossOf(edit, lost)] : []), ...(fault ? [conflictOf(edit, 'contradiction', fault)] : [])];
    });
}

function checkPolicy({ policy }: Engine, change: Change): void {
  for (const { athlete, guard, moot } of change.edits) {
    if (guard && !moot) checkMayRead(policy, athlete);
    else checkMayWrite(policy, athlete, change.managed);
  }
}

/**
 * Applies policy and compares the change with the live account. Until it has written something, any obstacle stops all
 * of it. After that, the rest is better finished than left, so each edit is judged when its turn comes.
 */
export async function checkChange(engine: Engine, change: Change, stage: 'preview' | 'commit'): Promise<Findings> {
  checkPolicy(engine, change);
  await checkStillDraft(engine, change);
  // The items are read last, so that the first chunk can be written on that read.
  const judged = await judgedOf(engine, change);
  const conflicts = await conflictsOf(engine, change, judged);
  const [pending, hasBegun] = [judged.filter(isPending), hasWritten(change)];
  const restores = change.undoes ? change.edits.filter(isCreate).filter(isPending) : [];
  const sightings = hasBegun ? [] : await sight(engine, change);
  const read = hasBegun ? await sightRest(engine, [...pending, ...restores]) : sightings;
  for (const sighting of read)
    conflicts.push(...conflictsIn(sighting, new Set(pending), stage === 'preview' && !change.undoes));
  const caveats = sightings.flatMap((sighting) =>
    sighting.edits.filter(isPending).flatMap((edit) => {
      const [{ safety }, item] = [sighting.resource, itemOf(sighting, edit)];
      if (stage === 'preview' && item && safety.disturbsCompleted?.(edit, item)) edit.despiteCompletion = true;
      const alike = stage === 'preview' ? lookalikesOf(sighting, edit) : [];
      if (alike.length > 0) edit.lookalikes = alike.map(({ id }) => id);
      const lost = item && !edit.after && !edit.reverses ? (safety.lostByRestore?.(item, sighting.scope) ?? []) : [];
      const name = edit.resource.replaceAll('_', ' ');
      return [
        safety.undoCaveat?.(edit, item),
        ...lost.filter(Boolean).map((what) => `a restored ${name} comes back without ${what}`),
      ];
    }),
  );
  await checkNothingInTheWay(engine, change, sightings);
  conflicts.push(...(await doubledRestores(engine, change, read)).map(conflictOfDouble));
  return { conflicts, sightings, caveats: [...new Set(present(caveats))] };
}
