import { percentChange, round } from '../../lib/numbers.ts';
import { at, average, equalSpans, known, median, type Samples, type Span, smoothed } from '../../lib/samples.ts';
import type { Withheld } from '../../lib/withheld.ts';
import { normalized } from '../../training/load.ts';
import { fadeOf, movingSpeed } from './figures.ts';
import { sliceOf, type Timeline } from './timeline.ts';

const SHORTEST_MIN = 40;
/** Heart rate takes this long to settle, and its rise until then is not drift. */
const WARM_UP_S = 600;
const LEAST_COVERAGE = 0.8;
/** Speed varies far less than power for the same change of effort. */
export const MOST_VARIABLE = { power: 1.1, pace: 1.02 };
/** Below this share of the usual output, an opening or closing stretch is a warm-up or cool-down. */
const EASY_SHARE = { power: 0.87, pace: 0.92 };
const SHORTEST_EASY_S = 180;
/** Heart rate settles sooner after a warm-up than from rest. */
const SETTLING_S = 300;
/** Per cent between the halves' output, beyond which heart rate follows the work, and beyond which the ratio does too. */
const MOST_UNEVEN = { power: { drift: 5, ratio: 12 }, pace: { drift: 3, ratio: 10 } };

interface Decoupling {
  /** Positive when a heartbeat bought less in the second half. */
  percent: number;
  /** None when the halves' output differs. */
  hr_drift_percent?: number;
  variability: number;
  halves: { output: number; hr: number }[];
  sample_s: number;
  /** Elapsed seconds at each end of the part that was used. */
  used: [from: number, to: number];
}

/** The length of the opening stretch that falls furthest short of a level, if it is long enough to be meant. */
function easyOpening(output: Samples, level: number): number {
  let [shortfall, most, length] = [0, 0, 0];
  for (let index = 0; index < output.length; index++) {
    shortfall += level - at(output, index) || 0;
    if (shortfall > most) [most, length] = [shortfall, index + 1];
  }
  return length >= SHORTEST_EASY_S ? length : 0;
}

/** What follows the first seconds, less an easier opening and close. */
function steadySpan(output: Samples, basis: 'power' | 'pace', first: number): Span {
  const later = output.subarray(first);
  const level = EASY_SHARE[basis] * (median(smoothed(later, SETTLING_S / 2)) ?? 0);
  const opening = easyOpening(later, level);
  return {
    start: first + (opening && opening + SETTLING_S),
    end: output.length - easyOpening(later.toReversed(), level),
  };
}

/**
 * Output per heartbeat, first half against second. It means something only for a long, steady effort. `from` is how
 * many seconds were recorded before this part: what remains of the warm-up is left out.
 */
export function decouplingOf(part: Timeline, basis: 'power' | 'pace', from = 0): Decoupling | Withheld {
  const warmUp = Math.min(part.length, Math.max(0, WARM_UP_S - from));
  if (part.length < SHORTEST_MIN * 60) {
    return { withheld: `Too short: ${Math.floor(part.length / 60)} minutes of data, and it takes ${SHORTEST_MIN}.` };
  }
  const whole = basis === 'power' ? part.power : movingSpeed(part, true);
  if (!whole || !part.hr) return { withheld: `It needs both heart rate and ${basis}.` };
  const steady = steadySpan(whole, basis, warmUp);
  const timeline = sliceOf(part, steady);
  if (timeline.length < SHORTEST_MIN * 60 - WARM_UP_S) {
    return {
      withheld: `Not a steady effort: only ${Math.floor(timeline.length / 60)} minutes lie between its easier start and end.`,
    };
  }
  const [recorded, allHr] = [whole.subarray(steady.start, steady.end), part.hr.subarray(steady.start, steady.end)];
  const hasBoth = (_: number, index: number): boolean => !Number.isNaN(at(recorded, index) + at(allHr, index));
  const [output, hr] = [recorded.filter(hasBoth), allHr.filter(hasBoth)];
  const coverage = output.length / Math.max(known(recorded).length, basis === 'power' ? timeline.length : 1);
  if (coverage < LEAST_COVERAGE) {
    return { withheld: `Heart rate and ${basis} overlap for only ${round(100 * coverage)}% of the time.` };
  }
  if (output.length < LEAST_COVERAGE * (SHORTEST_MIN * 60 - warmUp)) {
    return { withheld: `Too short: only ${Math.floor(output.length / 60)} minutes of it were spent moving.` };
  }
  const halves = equalSpans(output.length, 2).map(({ start, end }) => ({
    output: average(output.subarray(start, end)) ?? 0,
    hr: average(hr.subarray(start, end)) ?? 0,
  }));
  const percent = fadeOf(halves.map((half) => half.output / half.hr));
  if (percent === undefined) return { withheld: `The first half has no ${basis}.` };
  const variability = (normalized(output) ?? 0) / (average(output) ?? 1);
  if (variability > MOST_VARIABLE[basis]) {
    return {
      withheld: `Not a steady effort (variability ${round(variability, 2)}, limit ${MOST_VARIABLE[basis]}), which is no fault in intervals or a race. Choose a steady part with start and end.`,
    };
  }
  const uneven = Math.abs(percentChange(halves[0]?.output, halves[1]?.output) ?? 0);
  if (uneven > MOST_UNEVEN[basis].ratio) {
    return {
      withheld: `Not a steady effort: the halves differ by ${round(uneven)}% in ${basis}. Choose a steady part with start and end.`,
    };
  }
  const hr_drift_percent = uneven > MOST_UNEVEN[basis].drift ? undefined : percentChange(halves[0]?.hr, halves[1]?.hr);
  const used: Decoupling['used'] = [at(timeline.elapsed, 0), at(timeline.elapsed, timeline.length - 1) + 1];
  return { percent, hr_drift_percent, variability, halves, sample_s: output.length, used };
}
