import { at, nth, type Samples, type Span } from '../../../lib/samples.ts';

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

/** By second. All steps work in the same lists, since a long recording's would come to a hundred megabytes. */
interface Table {
  /** The cheapest way to reach each second with the steps so far. */
  costs: Samples;
  /** That before the step, less the step's misfit up to there. */
  opening: Samples;
  queue: Int32Array;
}

/**
 * Extends the cheapest ways to reach each second by one step, and gives where the step then starts. The cost of its
 * length is linear on either side of the planned one, so a running minimum and a sliding one find each best start in
 * constant time.
 */
function addStep({ costs, opening, queue }: Table, signal: Samples, step: Expected): Int32Array {
  const { seconds, low, high, longer, shorter, pauses } = step;
  const ifLong = (start: number): number => (opening[start] ?? 0) - longer * start;
  const ifShort = (start: number): number => (opening[start] ?? 0) + shorter * start;
  const starts = new Int32Array(costs.length);
  let [head, tail, early, misfit] = [0, 0, 0, 0];
  for (let end = 0; end < costs.length; end++) {
    const reached = at(costs, end);
    const onTime = end - seconds;
    opening[end] = reached - misfit;
    while (tail > head && ifShort(queue[tail - 1] ?? 0) > ifShort(end)) tail--;
    queue[tail++] = end;
    if ((queue[head] ?? 0) < onTime) head++;
    if (onTime >= 0 && ifLong(onTime) < ifLong(early)) early = onTime;
    const late = queue[head] ?? 0;
    const short = ifShort(late) - shorter * onTime;
    const long = onTime >= 0 ? ifLong(early) + longer * onTime : Number.POSITIVE_INFINITY;
    const recorded = Math.min(long, short) + misfit;
    const pause = pauses ? at(pauses, end) : 0;
    const paused = pause ? reached + shorter * Math.max(0, seconds - pause) : Number.POSITIVE_INFINITY;
    const start = long < short ? early : late;
    starts[end] = paused < recorded ? end : start;
    costs[end] = Math.min(paused, recorded);
    misfit += Math.max(0, low - at(signal, end), at(signal, end) - high) || 0;
  }
  return starts;
}

/** Cuts a signal into consecutive spans, one a step and possibly empty, at the least misfit and change of length. */
export function segment(signal: Samples, steps: readonly Expected[]): Span[] {
  const size = signal.length + 1;
  const costs = new Float64Array(size).fill(Number.POSITIVE_INFINITY, 1);
  const table = { costs, opening: new Float64Array(size), queue: new Int32Array(size) };
  const trail = steps.map((step) => addStep(table, signal, step));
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
