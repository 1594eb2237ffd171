// A count or a length in a heading or a note is no step, so it must agree with the steps.

import { groupBy } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import { isHard } from '../resolve.ts';
import { timed } from '../service/predict.ts';
import { countedSteps, isTargeted, type Step } from '../steps.ts';
import type { Entries } from './entries.ts';
import type { DraftStep } from './flatten.ts';
import type { Line } from './lines.ts';
import { plain } from './parse.ts';
import { attempt, REPEAT_FORM, type Refusal, Unreadable } from './refusal.ts';
import type { CompileContext } from './token.ts';
import { allNodes, isRepeat, type Node, roleNamed } from './tree.ts';
import { type Mention, mentionsIn, TARGET } from './wording.ts';

const TOLERANCE = 0.03;

/** What a heading may say of the steps under it. */
interface Facts {
  total: Step;
  /** Each length, with how often it is done. */
  leaves: { step: Step; count: number }[];
  reps: number[];
  isAimed: boolean;
  isAllHard: boolean;
}

const isNear = (said: number | undefined, actual = 0): boolean =>
  said !== undefined && Math.abs(said - actual) <= TOLERANCE * actual;

const names = ({ seconds, metres }: Mention, { duration, distance }: Step): boolean =>
  isNear(seconds, duration) || isNear(metres, distance);

function factsOf(steps: readonly Step[], nodes: readonly Node[], context: CompileContext): Facts {
  const counted = countedSteps(steps.map((step) => timed(step, context)));
  const total = (key: 'duration' | 'distance'): number =>
    sum(counted.map(({ step, count }) => (step[key] ?? 0) * count));
  const alike = groupBy(counted, ({ step }) => `${step.duration} ${step.text}`);
  return {
    total: { duration: total('duration'), distance: total('distance') },
    leaves: [...alike.values()].map((group) => ({ step: group[0].step, count: sum(group.map(({ count }) => count)) })),
    reps: nodes.filter(isRepeat).map(({ reps }) => reps),
    isAimed: counted.every(({ step }) => step.intensity || isTargeted(step)),
    isAllHard: counted.every(({ step }) => isHard(step, context)),
  };
}

function check(line: Line, text: string, factsFor: () => Facts, fault?: Unreadable, ownReps?: number): void {
  const { counts, lengths } = mentionsIn(text);
  const hasTarget = TARGET.test(plain(text));
  if (counts.length === 0 && lengths.length === 0 && !hasTarget) return;
  const { total, leaves, reps, isAimed, isAllHard } = factsFor();
  const named = leaves.filter(({ step }) => lengths.some((length) => names(length, step)));
  const done = [...(ownReps ? [ownReps] : reps), ...named.map(({ count }) => count)];
  const wrong = counts.find((count) => !done.includes(count));
  if (wrong !== undefined)
    throw fault ?? new Unreadable(line, `says ${wrong} times, and the steps do not.`, REPEAT_FORM);
  const candidates = [total, ...(counts.length > 0 || ownReps ? named.map(({ step }) => step) : [])];
  const odd = lengths.find(
    (length) => (isAllHard && roleNamed(text)) || !candidates.some((step) => names(length, step)),
  );
  if (odd)
    throw (
      fault ??
      new Unreadable(
        odd,
        'stands in a heading or a note, and the steps do not add up to it. Make it a step, or leave it out.',
      )
    );
  if (hasTarget && !isAimed) throw new Unreadable(line, 'holds a target that its steps lack. Give each step its own.');
}

export function checkClaims(
  { entries, notes, faults }: Entries,
  tree: readonly Node[],
  steps: readonly DraftStep[],
  context: CompileContext,
  refusals: Refusal[],
): void {
  const nodes = allNodes(tree);
  let known: Facts | undefined;
  const whole = (): Facts => (known ??= factsOf(steps, nodes, context));
  const titles = entries.filter((entry) => entry.kind !== 'steps');
  for (const [index, entry] of titles.entries()) {
    const { line } = entry;
    const next = titles
      .slice(index + 1)
      .find((other) => other.kind === 'heading' || (other.line.afterBlank && other.line.number > line.number + 2));
    const covers = ({ line: { number } }: { line: Line }): boolean =>
      number >= line.number && (!next || number < next.line.number);
    const isTitle = entry === entries[0] && entry.kind === 'heading' && !roleNamed(line.text);
    const section = (): Facts => (isTitle ? whole() : factsOf(steps.filter(covers), nodes.filter(covers), context));
    const [text, reps] = entry.kind === 'count' ? [entry.title, entry.reps] : [line.text];
    attempt(line, refusals, () => check(line, text, section, faults.get(line), reps));
  }
  for (const line of notes) attempt(line, refusals, () => check(line, line.text, whole, faults.get(line)));
}
