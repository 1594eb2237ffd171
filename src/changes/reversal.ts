import {
  type Change,
  type Content,
  type Edit,
  isDelete,
  isInForce,
  isPending,
  isWritten,
  nameOf,
  type PlannedEdit,
} from './change.ts';
import { sight } from './check.ts';
import { hasExpired } from './commit.ts';
import { withFieldsOf } from './compare.ts';
import { doubledRestores } from './doubles.ts';
import { type Engine, groupsOf } from './engine.ts';
import { described, obstaclesTo } from './obstacles.ts';
import { checkMayWrite } from './policy.ts';
import { changeOf, type Plan } from './preview.ts';
import { secondsInFlight } from './records.ts';
import { hasSameReferences, refersTo } from './references.ts';
import { resourceNamed } from './resources/index.ts';
import { type Basis, basisOf, coveredBy, restoreOf, reverseOf, type Step } from './reverse.ts';
import { isSame } from './sameness.ts';
import { slotOf, statusOf, turnsIn } from './standing.ts';

export interface Reversal {
  change: Change;
  /** The undos of it that have begun. */
  attempts: Change[];
  steps: PlannedEdit[];
  /** By slot, why an edit has to stay for now. */
  blocked: Map<string, string>;
  /** By slot, why an edit has to stay for good. */
  permanent: Map<string, string>;
  /** The unfinished undo that has just these steps left. */
  unfinished?: Change;
}

/** What an edit replaced. If that was an undo's half-finished work, what the undo was to put back. */
function wholeBefore({ before }: Edit, previous: Edit | undefined): Content | undefined {
  const { reverses, halfway, after } = previous ?? {};
  return before && reverses && halfway && after ? withFieldsOf(before, after, halfway) : before;
}

/** For each of a change's edits that is in force, the write that last put it so. Last edit first. */
function basesOf(engine: Engine, change: Change, family: Change[]): Promise<Basis[]> {
  const turns = turnsIn(family);
  const bases = change.edits
    .filter((edit) => isInForce(edit) && !edit.moot)
    .map((edit) => {
      const slot = slotOf(change.id, edit);
      const written = (turns.get(slot) ?? []).map((turn) => turn.edit).filter((one) => isWritten(one) && !one.moot);
      const last = written.findLast(isInForce) ?? edit;
      const before = wholeBefore(last, written[written.indexOf(last) - 1]);
      return basisOf(engine, { ...last, before, position: edit.position }, slot);
    });
  return Promise.all(bases.reverse());
}

async function stepsFor(engine: Engine, bases: Basis[]): Promise<Map<string, Step>> {
  const { journal } = engine;
  const loaded = new Map<string, Promise<Change | undefined>>();
  function load(id: string): Promise<Change | undefined> {
    const change = loaded.get(id) ?? journal.change(id);
    loaded.set(id, change);
    return change;
  }
  const steps = new Map<string, Step>();
  for (const { kind, resource, scope, edits } of await groupsOf(engine, bases)) {
    const items = new Map((await resource.access.read(scope, edits)).map((item) => [item.id, item]));
    const allIds = edits.flatMap(({ ids }) => ids);
    const { part } = resource.verification;
    const histories = await journal.historiesOf(kind, allIds);
    const ofParts = part ? await journal.historiesOf({ ...kind, resource: part }, allIds) : undefined;
    for (const basis of edits) {
      const item = items.get(basis.id ?? '');
      const history = basis.ids.flatMap((id) => histories.get(id) ?? []);
      let step =
        isDelete(basis) && !item ? await restoreOf(engine, resource, basis, history) : reverseOf(resource, basis, item);
      if (typeof step === 'object' && step.formerId)
        step = (await resource.safety.fitted?.(step, scope, [...items.values()])) ?? step;
      const ofPart = basis.before ? undefined : ofParts?.get(basis.id);
      const later = await coveredBy(basis, [...history, ...(ofPart ?? [])], load);
      const reason = typeof step === 'string' ? step : `${nameOf(basis)} has been edited since`;
      steps.set(basis.reverses, later ? `${reason}, by ${later}, which is to be undone first` : step);
    }
  }
  return steps;
}

export const planOf = ({ change, blocked, permanent }: Omit<Reversal, 'steps'>, edits: PlannedEdit[]): Plan => ({
  summary: `undo ${change.summary}`,
  edits,
  managed: change.managed,
  draft: change.draft,
  undoes: change.id,
  family: change.family,
  reversing: !change.reversing,
  skipped: [...blocked.keys(), ...permanent.keys()],
  skippedFor: Object.fromEntries([
    ...blocked,
    ...[...permanent].map(([slot, why]) => [slot, `cannot be undone: ${why}`]),
  ]),
});

/** The unfinished undo whose remaining edits are these steps, if there is one. */
function resumable(engine: Engine, attempts: Change[], steps: PlannedEdit[]): Change | undefined {
  const bySlot = new Map(steps.map((step) => [step.reverses, step]));
  function isStep({ reverses, id, before }: Edit): boolean {
    const step = bySlot.get(reverses);
    // An item that was deleted and restored meanwhile looks the same, but has a new id.
    return step !== undefined && isSame(step.before, before) && (!before || step.id === id);
  }
  return attempts.findLast((attempt) => {
    const left = attempt.edits.filter(isPending);
    const isUnfinished = ['partial', 'failed'].includes(statusOf(attempt)) && !hasExpired(engine, attempt);
    return isUnfinished && left.length === steps.length && left.every(isStep);
  });
}

/** With `skips`, steps that the service has refused, and restores of what has been made again, are left out. */
export async function reversalOf(engine: Engine, named: Change, skips: boolean): Promise<Reversal> {
  const family = await engine.journal.familyOf(named.id);
  const change = family.find(({ id }) => id === named.id) ?? named;
  for (const { athlete, guard } of change.edits) if (!guard) checkMayWrite(engine.policy, athlete, change.managed);
  const attempts = family.filter((other) => other.committedAt !== undefined && !other.reversing !== !change.reversing);
  const reversal = { change, attempts, blocked: new Map<string, string>(), permanent: new Map<string, string>() };
  const { blocked, permanent } = reversal;

  const bases = await basesOf(engine, change, family);
  for (const basis of bases) {
    const reason = resourceNamed(basis.resource).safety.irreversible?.(basis);
    if (reason) permanent.set(basis.reverses, reason);
  }
  const found = await stepsFor(
    engine,
    bases.filter(({ reverses }) => !permanent.has(reverses)),
  );
  for (const [slot, step] of found) if (typeof step === 'string') blocked.set(slot, step);
  for (const edit of skips ? attempts.flatMap(({ edits }) => edits) : []) {
    if (!edit.reverses || !edit.rejected || !isPending(edit)) continue;
    const step = found.get(edit.reverses);
    // A step that was refused for naming an item that was gone may pass now that the item is back.
    if (typeof step === 'object' && !hasSameReferences(edit, step)) continue;
    blocked.set(edit.reverses, `${nameOf(edit)} was refused by Intervals.icu`);
  }
  const candidates = bases.flatMap(({ reverses }) => {
    const step = found.get(reverses);
    return typeof step === 'object' && !blocked.has(reverses) ? [step] : [];
  });

  // The steps meet here what their commit would: the delete policy, completed workouts, and what a folder holds.
  const trial = await changeOf(engine, 'undo_change', planOf(reversal, candidates));
  const despite = new Set(bases.filter((basis) => basis.despiteCompletion).map(({ reverses }) => reverses));
  for (const edit of trial.edits) edit.despiteCompletion = despite.has(edit.reverses ?? '');
  const unfinished = resumable(engine, attempts, candidates);
  const sent = new Set(
    attempts
      .flatMap(({ edits }) => edits)
      .filter(({ result }) => result === 'uncertain')
      .map(({ reverses }) => reverses),
  );
  for (const edit of unfinished ? [] : trial.edits) if (sent.has(edit.reverses)) edit.rival = 'doing';
  const sightings = await sight(engine, trial);
  const doubles = (skips ? await doubledRestores(engine, trial, sightings) : []).filter(
    ({ edit, isNamesake }) => isNamesake && !sent.has(edit.reverses),
  );
  const dependants = doubles.flatMap(({ edit: needed }) =>
    trial.edits.filter((edit) => refersTo(edit, needed)).map((edit) => ({ edit, text: `needs ${nameOf(needed)}` })),
  );
  // A delete that is still on its way would take along whatever is put back into its item.
  const doomed = change.edits
    .filter((edit) => isDelete(edit) && secondsInFlight(edit, engine.clock()) > 0)
    .flatMap((late) =>
      trial.edits
        .filter((edit) => refersTo(edit, { ...late, formerId: late.id }))
        .map((edit) => ({ edit, text: `needs ${nameOf(late)}, whose delete may arrive within two minutes` })),
    );
  for (const obstacle of [...doubles, ...dependants, ...doomed, ...(await obstaclesTo(engine, trial, sightings))])
    blocked.set(obstacle.edit.reverses ?? '', described(obstacle));
  // What stands for a restore that is left out is no double of another.
  const accounted = doubles.map(({ otherId }) => otherId);
  const steps = candidates
    .filter(({ reverses = '' }) => !blocked.has(reverses))
    .map((step) => (step.besides ? { ...step, besides: [...step.besides, ...accounted] } : step));
  return { ...reversal, steps, unfinished: resumable(engine, attempts, steps) };
}
