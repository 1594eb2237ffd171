// Reps that show only as changes of power or pace. Hills and surges are too ragged and too unlike each other to count.

import { isWithinFactor, sum } from '../../../lib/numbers.ts';
import { at, average, joined, quantiles, runsWhere, type Samples, type Span, smoothed } from '../../../lib/samples.ts';
import type { Basis, Thresholds } from '../../../training/records/athlete.ts';
import { LEAST_CONTRAST } from '../plan/steps.ts';
import { onTheFlat, pauseBefore, type Timeline } from '../timeline.ts';
import { levelOf } from './effort-level.ts';
import { toHillEnds } from './hills.ts';
import { acrossStops } from './stops.ts';

const SMOOTHING_S = 7;
/** Below this share of the hardest efforts all is rest alike, so that walking does not make the warm-up look hard. */
const REST_BELOW = { power: 0.45, pace: 0.65 };
/** Without laps to go by, work must stand out more. */
const CONTRAST_TIMES = 1.5;
export const SHORTEST_REP_S = 15;
const [LONGEST_LULL_S, SHORTEST_REST_S] = [10, 25];
/** A dip of this share of the efforts either side is a corner or a crossing. */
const LULL_SHARE = 0.08;
/** Of a rep at threshold, the output that makes another as hard. */
const AS_HARD = 0.96;
const ALIKE = { ratio: 1.2, fewest: 3 };
/** Reps hold most of a session's hard time; what is left over is a stride or a hill. */
const LEAST_SHARE = 0.75;
const SUSTAINED_S = 180;
const BESIDE_S = 60;

const secondsIn = ({ start, end }: Span): number => end - start;

/** The level midway between the hard seconds and the easy ones, where these differ enough. */
function divideOf(signal: Samples, basis: 'power' | 'pace'): number | undefined {
  const [low = 0, top = 0] = quantiles(signal, [0.25, 0.98]);
  const floor = REST_BELOW[basis] * top;
  let [easy, hard] = [Math.max(low, floor), top];
  for (let round = 0; round < 5; round++) {
    const divide = (easy + hard) / 2;
    let [hardSum, hardCount, easySum, easyCount] = [0, 0, 0, 0];
    for (const value of signal) {
      if (value > divide) [hardSum, hardCount] = [hardSum + value, hardCount + 1];
      else if (value <= divide) [easySum, easyCount] = [easySum + Math.max(value, floor), easyCount + 1];
    }
    [easy, hard] = [easySum / easyCount, hardSum / hardCount];
  }
  return hard - easy >= CONTRAST_TIMES * LEAST_CONTRAST[basis] * hard ? (easy + hard) / 2 : undefined;
}

/** Smoothing blurs a rep's edges, so they are moved to where the samples themselves cross the divide. */
function sharpened(raw: Samples, divide: number, { start, end }: Span): Span {
  const moved = (edge: number, outward: number): number => {
    let index = edge;
    while (Math.abs(index - edge) < SMOOTHING_S && at(raw, index + outward) > divide) index += outward;
    while (Math.abs(index - edge) < SMOOTHING_S && at(raw, index) <= divide) index -= outward;
    return index;
  };
  return { start: moved(start, -1), end: moved(end - 1, 1) + 1 };
}

function hardSpans(timeline: Timeline, raw: Samples, basis: 'power' | 'pace'): Span[] {
  const signal = smoothed(raw, SMOOTHING_S);
  const divide = divideOf(signal, basis);
  if (divide === undefined) return [];
  const isRest = (index: number): boolean => pauseBefore(timeline, index + 1) >= SHORTEST_REST_S;
  const clipped = raw.map((value, index) => (isRest(index) ? 0 : value));
  const spans: Span[] = [];
  for (const run of runsWhere(raw.length, (index) => at(signal, index) > divide && !isRest(index))) {
    const [span, last] = [sharpened(clipped, divide, run), spans.at(-1)];
    const lull = last ? at(timeline.elapsed, span.start) - at(timeline.elapsed, last.end - 1) : Number.NaN;
    if (last && lull <= Math.max(LONGEST_LULL_S, LULL_SHARE * Math.min(secondsIn(last), secondsIn(span))))
      last.end = span.end;
    else spans.push(span);
  }
  return spans.filter((span) => secondsIn(span) >= SHORTEST_REP_S);
}

export function effortSpans(timeline: Timeline, basis: Basis, thresholds: Thresholds): Span[] {
  const raw = basis === 'power' ? timeline.power : onTheFlat(timeline, timeline.speed);
  // Heart rate lags too much to mark a rep.
  if (!raw || basis === 'hr') return [];
  const spans = acrossStops(timeline, hardSpans(timeline, raw, basis)).map((span) => ({
    ...span,
    level: levelOf(timeline, span, basis, thresholds),
    output: average(raw.subarray(span.start, span.end)) ?? 0,
  }));
  const standsOver = (span: Span, start: number): boolean => {
    const [own = 0, other] = [
      raw.subarray(span.start, span.end),
      raw.subarray(Math.max(0, start), start + BESIDE_S),
    ].map(average);
    return other !== undefined && own - other >= CONTRAST_TIMES * LEAST_CONTRAST[basis] * own;
  };
  const endsClearly = (span: Span): boolean => standsOver(span, span.end);
  const standsOut = (span: Span): boolean => endsClearly(span) || standsOver(span, span.start - BESIDE_S);
  const alikeTo = (span: Span): typeof spans =>
    spans.filter((other) => isWithinFactor([span, other].map(secondsIn), ALIKE.ratio));
  // Heart rate has no time to rise in a short rep, so one that got there speaks for those that were as fast.
  const hard = AS_HARD * Math.min(...spans.flatMap(({ level, output }) => (level === 'threshold' ? output : [])));
  const isLadder = spans.length >= ALIKE.fewest && spans.every((span) => span.output >= hard && standsOut(span));
  const reps = spans.filter((span) => {
    const alike = alikeTo(span);
    if (alike.length >= ALIKE.fewest) return alike.some(({ level }) => level !== 'easy');
    // A lone effort with no easing after it is a fast finish.
    const isDistinct = alike.length > 1 ? standsOut(span) : endsClearly(span);
    return isLadder || (secondsIn(span) >= SUSTAINED_S && span.level !== 'easy' && isDistinct);
  });
  const isMost = sum(reps.map(secondsIn)) >= LEAST_SHARE * sum(spans.map(secondsIn));
  const found = isMost ? reps : [];
  // Short, fast efforts set a divide that a long one at threshold lies under, so the rest is searched without them.
  const rest = raw.slice();
  for (const { start, end } of spans) rest.fill(0, start, end);
  const sustained = (found.length > 0 ? hardSpans(timeline, rest, basis) : []).filter((span) => {
    const level = levelOf(timeline, span, basis, thresholds);
    const isHard = level ? level !== 'easy' : standsOver(span, BESIDE_S);
    const isApart = found.every(({ start, end }) => end < span.start || start > span.end);
    return (
      secondsIn(span) >= SUSTAINED_S &&
      isHard &&
      isApart &&
      endsClearly(span) &&
      standsOver(span, span.start - BESIDE_S)
    );
  });
  const all = joined([...found, ...sustained]);
  return basis === 'pace' ? toHillEnds(timeline, all) : all;
}
