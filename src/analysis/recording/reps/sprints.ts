// Efforts too short for the smoothing by which other reps are found.

import { isWithinFactor } from '../../../lib/numbers.ts';
import { at, median, nth, runsWhere, type Span } from '../../../lib/samples.ts';
import type { Basis, Thresholds } from '../../../training/records/athlete.ts';
import type { Timeline } from '../timeline.ts';
import { SHORTEST_REP_S } from './changes.ts';

const SHORTEST_SPRINT_S = 4;
const FEWEST = 3;
const TIMES_FTP = 2;
const TIMES_MEDIAN = { power: 3, pace: 1.4 };
/** The longest over the shortest. Kicks out of corners keep no such rhythm. */
const [EVEN_SPRINTS, EVEN_RESTS] = [1.6, 2];

/** The bursts of a few seconds, where there are enough for a set. */
export function shortBursts(timeline: Timeline, basis: Basis, { ftp }: Thresholds): Span[] {
  const output = basis === 'power' ? timeline.power : timeline.speed;
  if (!output || basis === 'hr') return [];
  const level = basis === 'power' && ftp ? TIMES_FTP * ftp : TIMES_MEDIAN[basis] * (median(output) ?? 0);
  const bursts = runsWhere(output.length, (index) => at(output, index) > level).filter(
    ({ start, end }) => end - start >= SHORTEST_SPRINT_S,
  );
  const short = bursts.filter(({ start, end }) => end - start < SHORTEST_REP_S);
  return short.length >= FEWEST ? bursts.filter(({ start, end }) => end - start < EVEN_SPRINTS * SHORTEST_REP_S) : [];
}

/** An even set of sprints. Only power answers fast enough to time them. */
export function sprintSpans(timeline: Timeline, basis: Basis, thresholds: Thresholds): Span[] {
  const bursts = basis === 'power' ? shortBursts(timeline, basis, thresholds) : [];
  const starts = bursts.map(({ start }) => at(timeline.elapsed, start));
  const gaps = starts.slice(1).map((start, index) => start - nth(starts, index));
  const lengths = bursts.map(({ start, end }) => end - start);
  return isWithinFactor(lengths, EVEN_SPRINTS) && isWithinFactor(gaps, EVEN_RESTS) ? bursts : [];
}
