import { at, firstReaching, nth, runningKnown, runningTotals, type Samples, type Span } from '../../lib/samples.ts';
import { type Basis, paceUnitFor } from '../../training/records/athlete.ts';
import { isSwim } from '../../training/sports.ts';
import { type Extent, parseLength } from './extent.ts';
import type { Recorded, Timeline } from './timeline.ts';

const MOST_MISSING_SHARE = 0.05;

/** `value` is mean watts, bpm or metres a second, over elapsed time. */
interface BestEffort extends Span {
  value: number;
}

/** Per starting second, the value of the effort that starts there (NaN for none) and where it ends. */
interface Candidates {
  values: Samples;
  ends: Int32Array;
}

function candidatesFor({ length }: Timeline): Candidates {
  return { values: new Float64Array(length).fill(Number.NaN), ends: new Int32Array(length) };
}

/** The earliest wins a tie. -1 if none is above zero. */
function highestIn(values: Samples): number {
  let best = -1;
  for (let index = 0; index < values.length; index++)
    if (at(values, index) > (at(values, best) || 0) + 1e-7) best = index;
  return best;
}

/** The best, then the best that does not overlap it, and so on. */
function bestApart({ values, ends }: Candidates, count: number): BestEffort[] {
  const efforts: BestEffort[] = [];
  while (efforts.length < count) {
    const start = highestIn(values);
    if (start < 0) break;
    const end = nth(ends, start);
    efforts.push({ start, end, value: at(values, start) });
    values.fill(Number.NaN, start, end);
    for (let index = start - 1; index >= 0; index--) if (nth(ends, index) > start) values[index] = Number.NaN;
  }
  return efforts;
}

/**
 * The highest means over a length of elapsed time. A pause counts as no watts and no metres, so that two efforts either
 * side of a stop never add up to one; for heart rate it counts as missing.
 */
export function bestByTime(
  timeline: Timeline,
  channel: 'power' | 'hr' | 'metres',
  seconds: number,
  count = 1,
): BestEffort[] {
  const { elapsed, length, [channel]: series } = timeline;
  if (!series || length < seconds) return [];
  const sums = runningTotals(series);
  const counts = runningKnown(series);
  const candidates = candidatesFor(timeline);
  const finish = at(elapsed, length - 1) + 1;
  for (let start = 0, end = 0; at(elapsed, start) + seconds <= finish; start++) {
    while (at(elapsed, end) < at(elapsed, start) + seconds) end++;
    const missing = (channel === 'hr' ? seconds : end - start) - (at(counts, end) - at(counts, start));
    if (missing > MOST_MISSING_SHARE * seconds) continue;
    // An effort that began or ended in a dropout would be a shorter one under a longer name.
    if (Number.isNaN(at(series, start) + at(series, end - 1))) continue;
    candidates.values[start] = (at(sums, end) - at(sums, start)) / (seconds - missing);
    candidates.ends[start] = end;
  }
  return bestApart(candidates, count);
}

/** The fastest stretches of a distance, by elapsed time. */
export function bestByDistance(timeline: Timeline, metres: number, count = 1): BestEffort[] {
  const { elapsed, length } = timeline;
  if (!timeline.metres) return [];
  const covered = runningTotals(timeline.metres);
  const candidates = candidatesFor(timeline);
  for (let start = 0, end = 0; start < length; start++) {
    const goal = at(covered, start) + metres;
    while (at(covered, end) < goal - 1e-6) end++;
    if (end > length) break;
    const overshoot = (at(covered, end) - goal) / at(timeline.metres, end - 1);
    candidates.values[start] = metres / (at(elapsed, end - 1) + 1 - overshoot - at(elapsed, start));
    candidates.ends[start] = end;
  }
  return bestApart(candidates, count);
}

/** What is left of a recording once an amount of work is done; nothing if it never was. */
export function afterWork({ power, length }: Timeline, kilojoules: number): Span | undefined {
  const start = power ? firstReaching(runningTotals(power), kilojoules * 1000) : length;
  return start < length ? { start, end: length } : undefined;
}

/** The lengths that a sport's bests are usually given for. */
export function usualEfforts({ athlete, sport, basis }: Recorded): Extent[] {
  const swimUnit = paceUnitFor(athlete, sport) === '100y' ? 'yd' : 'm';
  const byPace = isSwim(sport)
    ? [100, 200, 400, 1000].map((length) => `${length}${swimUnit}`)
    : ['400m', '1km', '1mi', '5km', '10km', '21.0975km', '42.195km'];
  const byTime = ['1min', '5min', '20min', '60min'];
  return { pace: byPace, power: ['5s', ...byTime], hr: byTime }[basis].map(parseLength);
}

/** The best stretches of a length: the fastest over a distance, or the highest in `basis` over a time. */
export function bestOver(timeline: Timeline, { by, amount }: Extent, basis: Basis, count?: number): BestEffort[] {
  if (by === 'distance') return bestByDistance(timeline, amount, count);
  return bestByTime(timeline, basis === 'pace' ? 'metres' : basis, amount, count);
}
