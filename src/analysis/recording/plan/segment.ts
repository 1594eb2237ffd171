import { at, nth, runningTotals, type Samples, type Span } from '../../../lib/samples.ts';

/** What a step should look like in the signal, and what each second more or less than planned costs. */
export interface Expected {
  seconds: number;
  low: number;
  high: number;
  longer: number;
  shorter: number;
  /** For a step that the watch may be stopped for: how long the pause before each second was. */
  pauses?: Samples;
}

/**
 * Extends the cheapest ways to reach each second by one step. The cost of a step's length is linear on either side of
 * the planned one, so a running minimum and a sliding one find each best start in constant time.
 */
function addStep(reached: Samples, signal: Samples, step: Expected): { costs: Samples; starts: Int32Array } {
  const misfit = runningTotals(signal.map((value) => Math.max(0, step.low - value, value - step.high)));
  const opening = (start: number): number => at(reached, start) - at(misfit, start);
  const ifLong = (start: number): number => opening(start) - step.longer * start;
  const ifShort = (start: number): number => opening(start) + step.shorter * start;
  const costs = new Float64Array(reached.length);
  const starts = new Int32Array(reached.length);
  const queue = new Int32Array(reached.length);
  let [head, tail, early] = [0, 0, 0];
  for (let end = 0; end < reached.length; end++) {
    const onTime = end - step.seconds;
    while (tail > head && ifShort(nth(queue, tail - 1)) > ifShort(end)) tail--;
    queue[tail++] = end;
    if (nth(queue, head) < onTime) head++;
    if (onTime >= 0 && ifLong(onTime) < ifLong(early)) early = onTime;
    const short = ifShort(nth(queue, head)) - step.shorter * onTime;
    const long = onTime >= 0 ? ifLong(early) + step.longer * onTime : Number.POSITIVE_INFINITY;
    starts[end] = long < short ? early : nth(queue, head);
    costs[end] = Math.min(long, short) + at(misfit, end);
    const pause = step.pauses?.[end];
    const ifPaused = pause ? at(reached, end) + step.shorter * Math.max(0, step.seconds - pause) : Number.NaN;
    if (ifPaused < at(costs, end)) [starts[end], costs[end]] = [end, ifPaused];
  }
  return { costs, starts };
}

/** Cuts a signal into consecutive spans, one a step and possibly empty, at the least misfit and change of length. */
export function segment(signal: Samples, steps: readonly Expected[]): Span[] {
  let reached: Samples = new Float64Array(signal.length + 1).fill(Number.POSITIVE_INFINITY).fill(0, 0, 1);
  const trail = steps.map((step) => {
    const { costs, starts } = addStep(reached, signal, step);
    reached = costs;
    return starts;
  });
  let end = signal.length;
  return trail
    .reverse()
    .map((starts) => {
      const span = { start: nth(starts, end), end };
      end = span.start;
      return span;
    })
    .reverse();
}
