import { decodeText } from '../../lib/decode.ts';
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { excerpt, oneLine } from '../../lib/text.ts';
import { PACE_METRES } from '../../training/pace.ts';
import { type CompiledWorkout, compileOrThrow, compileWorkout } from '../compile/compile.ts';
import { LIMITS } from '../compile/refusal.ts';
import type { CompileContext } from '../compile/token.ts';
import { thresholdsOf } from '../resolve.ts';
import { MILE } from '../service/words.ts';
import { countedSteps, endsOf, mapSteps, rangeOf, type Step } from '../steps.ts';
import { writeDocument, writeStep } from '../write.ts';
import { readCourse } from './course-read.ts';
import { AT_START, type Losses, MAX_FILE_BYTES, type WorkoutFile } from './file.ts';
import { readFit } from './fit-read.ts';
import { readZwo } from './zwo-read.ts';

const MOST_CUE_CHARACTERS = 200;
const MOST_LOST_CHARACTERS = 1000;
const LONGEST_PATTERN = 6;

/** Reads a FIT, ZWO, MRC or ERG file, told apart by content. */
export async function readWorkoutFile(bytes: Uint8Array, lost: Losses): Promise<WorkoutFile> {
  if (bytes.length === 0) throw new UserError('The file is empty.');
  if (bytes.length > MAX_FILE_BYTES) throw new UserError(`A workout file holds at most ${MAX_FILE_BYTES / 1e6} MB.`);
  if (String.fromCharCode(...bytes.subarray(8, 12)) === '.FIT') return readFit(bytes, lost);
  const text = decodeText(bytes);
  if (text.includes('\0') || text.includes('\uFFFD'))
    throw new UserError('The file is neither FIT nor text that can be read. Save a ZWO, MRC or ERG file as UTF-8.');
  if (text.trimStart().startsWith('<') && /workout_file/i.test(text)) return readZwo(text, lost);
  if (/\[COURSE\s/i.test(text)) return readCourse(text, lost);
  throw new UserError('This is not a FIT workout, nor a ZWO, MRC or ERG file.');
}

/** The message as a cue that leaves its step alone: as it is, in brackets, or as a timed prompt. Never a part of it. */
function safeCue(message: string, context: CompileContext, lost: Losses): string | undefined {
  const whole = oneLine(message);
  // One step shows whether a word would add a target, and the other whether it would make a ramp of a range.
  const probes: Step[] = [
    { duration: 61, cadence: rangeOf('rpm', 90, 90) },
    { duration: 61, power: rangeOf('w', 100, 110) },
  ];
  const isInert = (text: string): boolean =>
    probes.every((probe) => {
      const result = compileWorkout(writeStep({ ...probe, text }, context), context);
      const meant = [{ text: text.replaceAll('<', '&lt;'), ...probe }];
      return result.ok && JSON.stringify(result.steps) === JSON.stringify(meant);
    });
  const kept = whole.length > MOST_CUE_CHARACTERS ? undefined : [whole, `(${whole})`, AT_START + whole].find(isInert);
  if (whole && !kept)
    lost.add(`This message cannot be a cue, and is left out: ${excerpt(whole, MOST_LOST_CHARACTERS)}`);
  return kept;
}

/** Programs disagree on whether watts scale by the FTP in a file's header, so they are kept, and the reader is told. */
function noteOtherFtp({ ftp: theirs, steps }: WorkoutFile, context: CompileContext, lost: Losses): void {
  const { ftp } = thresholdsOf(context);
  const most = steps.reduce((top, { power }) => (power?.units === 'w' ? Math.max(top, ...endsOf(power)) : top), 0);
  if (!theirs || !most || theirs === ftp) return;
  const share = (whole: number): string => `${round((100 * most) / whole)}%`;
  const own = ftp ? `, and ${share(ftp)} of the athlete's ${ftp} W` : '';
  lost.add(
    `The file was written for an FTP of ${theirs} W. Its watts are kept unscaled: the highest, ${most} W, is ${share(theirs)} of that FTP${own}. adjust_workout scales them.`,
  );
}

/** Files round a distance to the centimetre and give speeds, where people write miles and paces. */
function inWrittenUnits(step: Step, context: CompileContext): Step {
  const miles = round((step.distance ?? 0) / MILE, 2);
  const distance =
    step.distance && Math.abs(miles * MILE - step.distance) < 0.02 ? round(miles * MILE, 4) : step.distance;
  if (step.pace?.units !== 'm/s') return { ...step, distance };
  const unit = context.paceUnit ?? context.units.distance;
  const [slow = 0, fast = 0] = endsOf(step.pace).map((speed) => Math.round(PACE_METRES[unit] / speed));
  return { ...step, distance, pace: rangeOf(`secs/${unit}`, slow, fast) };
}

/** Finds the repeats that a format made its writer spell out. */
function foldRepeats(steps: readonly Step[]): Step[] {
  const keys = steps.map((step, index) => (step.reps || step.warmup || step.cooldown ? index : JSON.stringify(step)));
  const folded: Step[] = [];
  for (let start = 0; start < steps.length; ) {
    let [size, reps] = [1, 1];
    for (let candidate = 2; candidate <= LONGEST_PATTERN && reps === 1; candidate++) {
      let end = start + candidate;
      while (end < keys.length && end < start + candidate * LIMITS.reps && keys[end] === keys[end - candidate]) end++;
      if (end - start >= 2 * candidate) [size, reps] = [candidate, Math.floor((end - start) / candidate)];
    }
    const pattern = steps.slice(start, start + size);
    folded.push(...(reps > 1 ? [{ reps, steps: pattern }] : pattern));
    start += size * reps;
  }
  return folded;
}

/** A file's steps as safe workout text. */
export function textOfFile(file: WorkoutFile, context: CompileContext, lost: Losses): CompiledWorkout {
  const folded = foldRepeats(file.steps);
  const count = countedSteps(folded).length;
  if (count === 0) throw new UserError('The file holds no steps.');
  if (count > LIMITS.steps) throw new UserError(`The file holds ${count} steps, and the limit is ${LIMITS.steps}.`);
  noteOtherFtp(file, context, lost);
  const written = (step: Step): Step => ({
    ...inWrittenUnits(step, context),
    text: step.text && safeCue(step.text, context, lost),
  });
  return compileOrThrow(
    writeDocument({ poolLength: file.poolLength, steps: mapSteps(folded, written) }, context),
    context,
    "The file's workout",
  );
}
