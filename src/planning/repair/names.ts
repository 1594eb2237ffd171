// The name of a workout that was cut, kept true to what it now holds.

import { round } from '../../lib/numbers.ts';
import { metresPerUnit } from '../../training/distance.ts';
import type { Amount } from '../amount.ts';
import { type Style, sizeName } from '../build/style.ts';

const LENGTH = /(?<![\d.:])(\d+(?:\.\d+)?)(?:h(\d\d)|[ -]?(km?|mi|miles?|m|yd|min(?:ute)?s?|h|hours?|hrs?))\b/giu;

/** The whole workout, or one of its efforts, before and after. */
export type Cut = [before: Amount, after: Amount];

/** Each length in a name follows the cut that it stands for. */
export function withLengths(name: string | undefined, cuts: readonly Cut[], style?: Style): string | undefined {
  return name?.replace(LENGTH, (text, number, past, unit = 'h') => {
    const metres = metresPerUnit(unit.toLowerCase());
    const size = metres ? number * metres : 60 * (/^h/i.test(unit) ? 60 * number + Number(past ?? 0) : number);
    const part = metres ? 'metres' : 'seconds';
    const error = ([before]: Cut): number => Math.abs(size / before[part] - 1);
    const [[before, after] = []] = cuts.filter((cut) => error(cut) <= 0.06).sort((a, b) => error(a) - error(b));
    if (!before || !after || after[part] === before[part]) return text;
    if (metres) return text.replace(number, String(round(after.metres / metres, 1)));
    return style?.sport === 'Ride' ? sizeName(style, after.seconds) : `${Math.round(after.seconds / 60)} min`;
  });
}

/** A name whose figures could not be brought in step says that the workout was cut. */
export const marked = (old: string | undefined, name: string | undefined): string | undefined =>
  name && name === old && /\d/.test(name) && !name.endsWith('(shortened)') ? `${name} (shortened)` : name;
