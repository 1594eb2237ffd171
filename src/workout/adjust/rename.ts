// The name of a workout that was cut, kept true to what it now holds.

import { round } from '../../lib/numbers.ts';
import { metresPerUnit } from '../../training/distance.ts';
import type { CompiledWorkout } from '../compile/compile.ts';

const REPS = /(?<![\d.])(\d+)(\s?[x×]\s?)(?=\d)/giu;
const LENGTH =
  /(?<![\d.:])(\d+(?:\.\d+)?)(?:h(\d\d)|[ -]?(km?|mi|miles?|m|yd|min(?:ute)?s?|h|hours?|hrs?))\b(?![ -](?:pace|effort|power))/giu;

/** The whole workout, or one of its efforts, before and after. */
export type Cut = [before: Size, after: Size];
type Size = Record<'seconds' | 'metres', number>;

/** Each length in a name follows the cut that it stands for. */
export function withLengths(
  name: string | undefined,
  cuts: readonly Cut[],
  timeName = (seconds: number): string => `${Math.round(seconds / 60)} min`,
): string | undefined {
  return name?.replace(LENGTH, (text, number, past, unit = 'h') => {
    const metres = metresPerUnit(unit.toLowerCase());
    const size = metres ? number * metres : 60 * (/^h/i.test(unit) ? 60 * number + Number(past ?? 0) : number);
    const part = metres ? 'metres' : 'seconds';
    const error = ([before]: Cut): number => Math.abs(size / before[part] - 1);
    const [[before, after] = []] = cuts.filter((cut) => error(cut) <= 0.06).sort((a, b) => error(a) - error(b));
    if (!before || !after || after[part] === before[part]) return text;
    if (metres) return text.replace(number, String(round(after.metres / metres, 1)));
    return timeName(after.seconds);
  });
}

/** A name whose figures could not be brought in step says that the workout was cut. */
export const marked = (old: string | undefined, name: string | undefined): string | undefined =>
  name && name === old && /\d/.test(name) && !name.endsWith('(shortened)') ? `${name} (shortened)` : name;

export function withReps(
  name: string | undefined,
  before: CompiledWorkout,
  after: CompiledWorkout,
): string | undefined {
  const repsOf = ({ layout }: CompiledWorkout): number[] => layout.flatMap(({ reps }) => reps ?? []);
  const [was, is] = [repsOf(before), repsOf(after)];
  // A single rep is written without its repeat.
  const repsNow = (index: number): number | undefined =>
    is.length === was.length ? is[index] : is.length === 0 ? 1 : undefined;
  return name?.replace(REPS, (text, count, times) => {
    const reps = was.includes(Number(count)) ? repsNow(was.indexOf(Number(count))) : undefined;
    return reps ? `${reps}${times}` : text;
  });
}

const sizeOf = ({ prediction }: CompiledWorkout): Size => ({
  seconds: prediction.duration,
  metres: prediction.distance ?? 0,
});

/** A name that gives the reps or the whole length, as "VO2 5x4", "2h ride" and "20km run" do. */
export const renamed = (
  name: string | undefined,
  before: CompiledWorkout,
  after: CompiledWorkout,
): string | undefined => withReps(withLengths(name, [[sizeOf(before), sizeOf(after)]]), before, after);
