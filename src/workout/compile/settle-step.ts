import { sportOf } from '../../training/sports.ts';
import { disciplineOf } from '../habits.ts';
import { isHard } from '../resolve.ts';
import { readWord } from '../service/words.ts';
import { BASES, isTargeted, type Step } from '../steps.ts';
import { effortTarget, LOW } from './efforts.ts';
import { plain } from './parse.ts';
import { Unreadable } from './refusal.ts';
import { poolUnits, type Surroundings, settleLength } from './settle-length.ts';
import { explicitTargets } from './settle-target.ts';
import { isSendOff, settlePace, withSendOff } from './settle-time.ts';
import { hasEffort, hasRole, ofType, type Term } from './token.ts';
import { type Leaf, roleOf, termsOf } from './tree.ts';
import { mentionsIn } from './wording.ts';

const LONGEST_PAUSE_S = 120;
const LEAST_PERCENT = 30;
const OTHER_SPORTS: Partial<Record<string, RegExp>> = {
  pedal: /^(?:run|swim|row)\b/i,
  foot: /^(?:bike|ride|swim|row)\b/i,
  swim: /^(?:bike|ride|run)\b/i,
};

/** Brackets hide a word from the service, which would take it for a length or a target. */
function hidden(cue: string): string {
  if (!/\d/.test(cue)) return cue;
  const words = cue.split(' ');
  const lower = words.map((word) => word.toLowerCase().replace(/,$/, ''));
  return words.map((word, index) => (readWord(lower, index) ? `(${word})` : word)).join(' ');
}

function cueOf(terms: readonly Term[]): string {
  const words = terms.flatMap((term) => {
    const text = term.text.replace(/^(?:@|at |in ) ?/i, '');
    if (term.type === 'remark') return `(${text})`;
    if (term.type === 'word')
      return term.role === 'filler' || term.role === 'mark' || /^ramp$/i.test(text)
        ? []
        : text.replace(/^ri?$/i, 'Rest');
    return term.type === 'effort' || term.type === 'free' || term.type === 'quote' ? text : [];
  });
  const unique = new Map(words.filter(Boolean).map((word) => [word.toLowerCase(), word]));
  return [...unique.values()].join(' ').replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

/** The target that a step's words give it. Those after the length count before those of its label. */
function aimByWords(leaf: Leaf, step: Step, { context }: Surroundings): Step {
  const terms = termsOf(leaf);
  const [before, after] = [ofType(leaf.label, 'effort'), ofType(leaf.terms, 'effort')];
  const isEdge = hasEffort(terms, 'warmup', 'cooldown');
  const [free] = ofType(terms, 'free');
  if (free && after.length === 0 && !isEdge && !hasRole(leaf.terms, 'work', 'rest', 'stroke'))
    throw new Unreadable(free, 'is not a known effort, and the step has no target. Give it one.');
  const isPause =
    (hasRole(terms, 'rest') || (terms.every(({ type }) => type === 'between') && terms.length > 0)) &&
    (!hasEffort(terms, 'easy') || disciplineOf(context.sport) === 'pool') &&
    !terms.some(({ text }) => /jog/i.test(text));
  const isPoolPause =
    disciplineOf(context.sport) === 'pool' && !hasEffort(terms, 'easy') && roleOf(leaf, context) === 'recovery';
  if (step.duration && (isPause || isPoolPause)) return { intensity: step.intensity ?? 'rest' };
  if (terms.some(({ text }) => /^walk/i.test(text))) return {};
  // `Warm-up: 4x20s fast` is not easy.
  const efforts = after.length > 0 || hasRole(leaf.terms, 'work') ? after : before;
  return effortTarget(efforts, context);
}

/** Refuses words that contradict each other, since one of them then belongs to some other step. */
function checkSense(leaf: Leaf, step: Step, { context }: Surroundings): void {
  const terms = termsOf(leaf);
  const role = roleOf(leaf, context);
  const isLow =
    (role === 'recovery' && !terms.some(({ text }) => /float/i.test(text))) ||
    (leaf.isShared && hasEffort(terms, 'easy'));
  const saysWork = leaf.terms.some(({ text }) => /^(?:on|hard|fast|strong|max|sprints?|strides|all.out)$/i.test(text));
  const saysEasy = hasEffort(leaf.terms, 'easy', 'recovery') || hasRole(leaf.terms, 'rest', 'pause');
  if (
    (isLow && isHard(step, context)) ||
    (saysWork && saysEasy) ||
    (hasRole(terms, 'rest') && hasRole(terms, 'stroke'))
  )
    throw new Unreadable(leaf, 'is both work and recovery. Give each a step of its own.');
  if (
    leaf.isShared &&
    !leaf.isPaired &&
    terms.length === 0 &&
    !(step.distance && disciplineOf(context.sport) === 'pool')
  )
    throw new Unreadable(leaf, 'has no target, and could be a total or a rest. Write one step a line.');
  if (hasRole(terms, 'rest') && step.distance && disciplineOf(context.sport) === 'pool')
    throw new Unreadable(leaf, 'is a rest with a distance.');
  if (terms.some(({ text }) => /^ramp/i.test(text)) && !step.ramp)
    throw new Unreadable(leaf, 'is a ramp without two ends.', '- <length> ramp <from>-<to>%');
  const isHardWord = ofType(leaf.terms, 'effort').some(({ name }) => !LOW.includes(name));
  const [figure] = ofType(terms, 'target').filter(({ target }) => target.units !== 'rpm');
  // As in `threshold -20W` and `140 bpm max`.
  if (figure && ((isHardWord && !isHard(step, context)) || terms.some(({ text }) => /^max$/i.test(text))))
    throw new Unreadable(figure, 'could be a target, a limit or a difference. Give one value or range.');
  const slight = ofType(terms, 'target').find(
    ({ target }) => target.units === '%' && Math.max(target.start, target.end ?? 0) < LEAST_PERCENT,
  );
  if (slight)
    throw new Unreadable(
      slight,
      'could be a target or a gradient.',
      '- <length> <target>% FTP, or - <length> <gradient>% grade',
    );
  if (!step.duration && !step.distance) throw new Unreadable(leaf.length, 'is no length.');
}

/** A cue may end by naming its step's own length. Any other length is that of some other step. */
function checkCueLengths(cue: string, { duration = -1, distance = -1 }: Step): void {
  // Timed prompts are shown as they are.
  if (cue.includes('^') || !/\d/.test(cue)) return;
  const ending = plain(cue).replace(/\)$/, '');
  const other = mentionsIn(cue.replace(/\d[x×]\d+(?![\d ]*[msk])/g, '')).lengths.find(
    ({ text, seconds, metres }) => (seconds !== duration && metres !== distance) || !ending.endsWith(text),
  );
  if (other)
    throw new Unreadable(other, 'is a second length, in a cue. Give it a step of its own, or put it in quotes.');
}

/** The step that a leaf stands for, with its rest if it has a send-off. */
export function settleLeaf(leaf: Leaf, around: Surroundings): Step[] {
  const inPool = disciplineOf(around.context.sport) === 'pool';
  const context = inPool
    ? { ...around.context, paceUnit: poolUnits(around).includes('y') ? ('100y' as const) : ('100m' as const) }
    : around.context;
  const terms = termsOf(leaf);
  const text = hidden(leaf.cue ?? cueOf(terms));
  if (leaf.cue === undefined && OTHER_SPORTS[sportOf(context.sport).movement]?.test(text))
    throw new Unreadable(leaf, 'is another sport. Give each sport an event of its own.');
  const step: Step = { ...(text && { text }), ...explicitTargets(terms, context, leaf.length) };
  Object.assign(step, settleLength(leaf, step, around));
  const [time, extra] = ofType(terms, 'time');
  if (extra || (time && step.pace && !isSendOff(time, around)))
    throw new Unreadable(extra ?? time ?? leaf, 'is a second pace, for one step.');
  if (time && !isSendOff(time, around)) step.pace = settlePace(time, step, around);
  for (const { set, averaging } of ofType(terms, 'flag')) {
    Object.assign(step, set);
    const target = averaging && step[averaging[0]];
    if (target) target.target = averaging[1];
  }
  const isRanged = BASES.some((basis) => step[basis]?.start !== undefined);
  if (isRanged && (hasRole(terms, 'ramp') || ofType(terms, 'target').some(({ ramp }) => ramp))) step.ramp = true;
  const isUnaimed = !isTargeted(step) && !step.freeride && !step.maxeffort;
  if (leaf.cue !== undefined) {
    checkCueLengths(leaf.cue, step);
    const isPause =
      inPool && isUnaimed && step.duration && (/^rest\b/i.test(text) || (!text && step.duration <= LONGEST_PAUSE_S));
    return [isPause ? { intensity: 'rest', ...step } : step];
  }
  if (isUnaimed) Object.assign(step, aimByWords(leaf, step, around));
  checkSense(leaf, step, around);
  return time && isSendOff(time, around) ? withSendOff(time, step, terms, around) : [step];
}
