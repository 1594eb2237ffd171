// A wait at a crossing, or for a shoelace, is no rest.

import { isWithinFactor } from '../../../lib/numbers.ts';
import { at, nth, type Span } from '../../../lib/samples.ts';
import { percentile } from '../../../lib/statistics.ts';
import type { Timeline } from '../timeline.ts';

const LONGEST_STOP_S = 75;
const ALIKE = 1.2;

const secondsIn = ({ start, end }: Span): number => end - start;

/** Joins two efforts that a short stop parts, where the rests are longer and the other reps are like the whole. */
export function acrossStops({ elapsed }: Timeline, spans: readonly Span[]): Span[] {
  const lulls = spans.map(({ start }, index) => at(elapsed, start) - at(elapsed, (spans[index - 1]?.end ?? 0) - 1));
  const longest = Math.min(LONGEST_STOP_S, (percentile(lulls.slice(1), 75) ?? 0) / 2);
  const whole: Span[] = [];
  for (const [index, span] of spans.entries()) {
    const last = whole.at(-1);
    const others = spans.filter(({ start, end }) => start > span.start || end <= (last?.start ?? 0));
    const hasLike = (seconds: number): boolean =>
      others.some((other) => isWithinFactor([secondsIn(other), seconds], ALIKE));
    const [first, second] = [last ? secondsIn(last) : 0, secondsIn(span)];
    // Short reps with short rests add up to a longer rep too, but have their like.
    const isOne = nth(lulls, index) <= longest && hasLike(first + second) && !(hasLike(first) && hasLike(second));
    if (last && isOne) last.end = span.end;
    else whole.push({ start: span.start, end: span.end });
  }
  return whole;
}
