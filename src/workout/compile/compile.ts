import { UserError } from '../../lib/errors.ts';
import { sum } from '../../lib/numbers.ts';
import { describeMismatch } from '../compare.ts';
import { inertNotes } from '../description.ts';
import { gymText, isExercises } from '../gym.ts';
import { disciplineOf } from '../habits.ts';
import { type Prediction, predictWorkout, timed } from '../service/predict.ts';
import { readWorkout } from '../service/read.ts';
import { countedSteps, isTargeted, type Step } from '../steps.ts';
import { warningsOf } from '../warnings.ts';
import { type LaidOutStep, writeDocument, writeDuration } from '../write.ts';
import { checkClaims } from './claims.ts';
import { type Entries, entriesOf } from './entries.ts';
import { type DraftStep, doneIn, flatten } from './flatten.ts';
import { type Line, linesOf } from './lines.ts';
import { type Mend, mendsOf } from './mends.ts';
import { outlineOf } from './outline.ts';
import { LIMITS, type Refusal } from './refusal.ts';
import type { CompileContext } from './token.ts';
import { termFor } from './vocabulary.ts';

export interface CompiledWorkout {
  ok: true;
  /** Safe to save. Prose found among the steps stands in a first paragraph of its own. */
  text: string;
  /** What the service will make of `text`. */
  steps: Step[];
  /** The same steps with their headings, for writing them out again. */
  layout: LaidOutStep[];
  prediction: Prediction;
  mends: Mend[];
  warnings: string[];
}

export type Compilation = CompiledWorkout | { ok: false; refusals: Refusal[] };

interface Draft extends Entries {
  steps: DraftStep[];
  refusals: Refusal[];
}

const MOST_REFUSALS = 10;
const SAFE_FORMS = {
  bike: '- <cue> <10m, 30s or 5km> <90%, 220w or Z2>',
  track: '- <cue> <10m, 30s, 400mtr, 5km or 1mi> <95% Pace, 4:30/km Pace, Z2 Pace or Z2 HR>',
  pool: '- <cue> <100mtr, 100yrd or 20s> <95% Pace, 1:45/100m Pace or intensity=rest>',
  other: '- <cue> <10m or 30s> <Z2 HR or nothing>',
};

function draftOf(lines: readonly Line[], context: CompileContext): Draft {
  const refusals: Refusal[] = [];
  const entries = entriesOf(lines, context, refusals);
  // With a line missing, the faults of the outline would be false ones.
  const isWhole = refusals.length === 0;
  const nodes = outlineOf(entries.entries, context, isWhole ? refusals : []);
  if (doneIn(nodes) > LIMITS.stepsDone)
    return {
      ...entries,
      steps: [],
      refusals: [{ reason: `A workout holds at most ${LIMITS.stepsDone} steps, with its repeats unrolled.` }],
    };
  const steps = flatten(nodes, context, entries.poolLength, refusals);
  if (refusals.length === 0) checkClaims(entries, nodes, steps, context, refusals);
  return { ...entries, steps, refusals };
}

function pastLimits({ steps }: Draft, context: CompileContext): Refusal | undefined {
  if (countedSteps(steps).length > LIMITS.steps)
    return { reason: `A workout holds at most ${LIMITS.steps} steps, with its outer repeats written out.` };
  const seconds = sum(steps.map((step) => timed(step, context).duration ?? 0));
  if (seconds > LIMITS.hours * 3600)
    return { reason: `The workout would last ${writeDuration(seconds)}. The limit is ${LIMITS.hours} hours.` };
  if (steps.length === 0)
    return {
      reason: 'The text has no steps. Write one a line, each with a time or distance, and put prose in the notes.',
    };
  return undefined;
}

/** Whether the service finds just these steps in a text. */
const holds = (text: string, steps: readonly Step[]): boolean => !describeMismatch(steps, readWorkout(text).steps);

const isKnownWord = (word: string): boolean =>
  word !== 'ramp' && Boolean(termFor(word) || /^(?:warm|cool|up|down|warmup|cooldown)$/.test(word));

/** Whether the steps could read otherwise once rewritten. Those with a target and only known words cannot. */
const couldShift = (steps: readonly DraftStep[]): boolean =>
  steps.some((step) => {
    const { heading = '', text = '' } = step;
    if (/\d/.test(heading)) return true;
    if (step.steps) return /\d/.test(text.replace(`${step.reps}x`, '')) || couldShift(step.steps);
    const isAimed = step.intensity === 'rest' || isTargeted(step);
    return !isAimed || (text !== '' && !text.toLowerCase().split(/[ -]/).every(isKnownWord));
  });

/** The draft in the service's own form, if the service and this compiler both read that as the same steps. */
function rewritten({ notes, poolLength, steps }: Draft, context: CompileContext): string | undefined {
  const prose = notes.map(({ raw, afterBlank }) => `${afterBlank ? '\n' : ''}${raw.trim().replace(/^-(?!-)/, '•')}`);
  const text = writeDocument({ notes: inertNotes(prose.join('\n').trim()), poolLength, steps }, context);
  if (text.length > LIMITS.characters || !holds(text, steps)) return undefined;
  if (notes.length === 0 && !couldShift(steps)) return text;
  const again = draftOf(linesOf(text, []), context);
  return again.refusals.length === 0 && isSound(text, again) ? text : undefined;
}

const isSound = (text: string, { steps, notes, poolLength }: Draft): boolean =>
  steps.every((block) => (block.steps ?? [block]).every(({ verbatim }) => verbatim)) &&
  notes.every(({ raw }) => !/^\s*-/.test(raw) || !/\d/.test(raw)) &&
  poolLength === readWorkout(text).options.pool_length &&
  holds(text, steps);

function compiled(
  text: string,
  context: CompileContext,
  rest: Pick<CompiledWorkout, 'layout' | 'mends' | 'warnings'>,
): CompiledWorkout {
  const { steps } = readWorkout(text);
  return { ok: true, text, steps, prediction: predictWorkout(steps, context), ...rest };
}

function asExercises(lines: readonly Line[], context: CompileContext): CompiledWorkout {
  const text = gymText(lines);
  const layout = readWorkout(text).steps;
  const warning = `Exercises are kept as text, since Intervals.icu has no sets or reps.${layout.length > 0 ? '' : ' Give the session its minutes.'}`;
  return compiled(text, context, { layout, mends: [], warnings: [warning] });
}

/** Turns a workout as people and assistants write it into text that Intervals.icu reads as meant, or says why not. */
export function compileWorkout(source: string, context: CompileContext): Compilation {
  const corrected = SAFE_FORMS[disciplineOf(context.sport)];
  const refuse = (...refusals: Refusal[]): Compilation => ({
    ok: false,
    refusals: refusals
      .sort((a, b) => (a.line ?? 0) - (b.line ?? 0))
      .slice(0, MOST_REFUSALS)
      .map((refusal) => ({ ...refusal, corrected: refusal.corrected ?? corrected })),
  });
  if (source.length > LIMITS.characters)
    return refuse({ reason: `A workout's text holds at most ${LIMITS.characters} characters.` });
  const faults: Refusal[] = [];
  const lines = linesOf(source, faults);
  if (lines.length > 2 * LIMITS.steps) faults.push({ reason: `A workout holds at most ${LIMITS.steps} steps.` });
  if (faults.length > 0) return refuse(...faults);
  const draft = draftOf(lines, context);
  if (isExercises(lines, draft, context.sport)) return asExercises(lines, context);
  if (draft.refusals.length > 0 && /\d/.test(source)) return refuse(...draft.refusals);
  const limit = pastLimits(draft, context);
  if (limit) return refuse(limit);
  const isKept = isSound(source, draft);
  const text = isKept ? source.trimEnd().replace(/^\s*\n/, '') : rewritten(draft, context);
  if (!text)
    return refuse({
      reason: 'The steps cannot be told apart from the words around them. Write one a line, with short cues.',
    });
  const mends = isKept ? [] : mendsOf(draft, context);
  return compiled(text, context, { layout: draft.steps, mends, warnings: warningsOf(draft.steps, context) });
}

function describeRefusal({ line, reason, corrected }: Refusal): string {
  return `${line ? `Line ${line}: ` : ''}${reason}${corrected ? ` Safe form: ${JSON.stringify(corrected)}` : ''}`;
}

/** For callers to whom bad text is a failure. `what` names the workout in the message. */
export function compileOrThrow(source: string, context: CompileContext, what = 'The workout'): CompiledWorkout {
  const result = compileWorkout(source, context);
  if (result.ok) return result;
  throw new UserError(`${what} cannot be used as written. ${result.refusals.map(describeRefusal).join(' ')}`);
}
