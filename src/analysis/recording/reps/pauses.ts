// Reps with the watch stopped, or the athlete standing, between them. Traffic lights keep no such rhythm.

import { isWithinFactor } from '../../../lib/numbers.ts';
import { at, runsWhere, type Span } from '../../../lib/samples.ts';
import type { Basis, Thresholds } from '../../../training/records/athlete.ts';
import { figuresOf, outputOf, SLOWEST_MOVING_SPEED } from '../figures.ts';
import { LEAST_CONTRAST } from '../plan/steps.ts';
import { pauseBefore, sliceOf, type Timeline } from '../timeline.ts';
import { levelOf } from './effort-level.ts';
import { acrossStops } from './stops.ts';

const SHORTEST_REST_S = { land: 25, water: 8 };
const [SHORTEST_REP_S, LONGEST_REP_S] = [10, 1800];
/** The longest over the shortest. */
const [EVEN_REPS, EVEN_RESTS] = [1.15, 2.5];
const FEWEST_EVEN = 3;
/** What chance seldom gives: reps or rests this alike, or every rest longer than a red light. */
const PLANNED = { reps: 1.04, rests: 1.2, rest_s: 75 };
const SHORTEST_WARM_UP_S = 120;
const LADDER = { shortest_rest_s: 45, longest_rep_s: 900 };

interface Bout extends Span {
  /** Seconds, up to the next one. */
  rest: number;
}

/** The stretches between stops that are long enough to be rests. */
function boutsOf(timeline: Timeline, swims: boolean): Bout[] {
  const { length, elapsed, speed } = timeline;
  // The sample at which the watch is stopped ends the rep, and is no part of it.
  const isStop = (index: number): boolean => index === length - 1 || pauseBefore(timeline, index + 1) > 0;
  const moving = runsWhere(length, (index) => !(isStop(index) || (speed?.[index] ?? 1) < SLOWEST_MOVING_SPEED));
  const spans: Span[] = [];
  for (const { start, end } of moving) {
    const last = spans.at(-1);
    if (last && at(elapsed, start) - at(elapsed, last.end) < SHORTEST_REST_S[swims ? 'water' : 'land']) last.end = end;
    else spans.push({ start, end });
  }
  const bouts = (swims ? spans : acrossStops(timeline, spans)).map(({ start, end }, index, all) => {
    const next = all[index + 1];
    // Speed takes a moment to rise after the watch is started.
    const started = [0, 1, 2, 3].find((back) => start - back === 0 || pauseBefore(timeline, start - back) > 0) ?? 0;
    return { start: start - started, end, rest: next ? at(elapsed, next.start) - at(elapsed, end) : 0 };
  });
  return bouts.filter(({ start, end }) => end - start >= SHORTEST_REP_S);
}

/** Every longest run of neighbours that is a set. */
function setsAmong<Item>(items: readonly Item[], isSet: (some: Item[]) => boolean): Item[][] {
  const sets: Item[][] = [];
  for (const item of items) {
    const last = sets.at(-1);
    if (last && isSet([...last, item])) last.push(item);
    else sets.push([item]);
  }
  return sets;
}

export function pausedSpans(timeline: Timeline, basis: Basis, thresholds: Thresholds, swims: boolean): Span[] {
  const bouts = boutsOf(timeline, swims).map((bout) => {
    const figures = figuresOf(sliceOf(timeline, bout));
    const [metres, output = Number.NaN] = [figures.distance_m, outputOf(figures, basis)];
    return {
      ...bout,
      seconds: bout.end - bout.start,
      metres,
      output,
      level: levelOf(timeline, bout, basis, thresholds),
    };
  });
  type Judged = (typeof bouts)[number];
  const restsIn = (set: Judged[]): number[] => set.slice(0, -1).map(({ rest }) => rest);
  const areAlike = (set: Judged[], factor: number): boolean =>
    [set.map(({ seconds }) => seconds), set.map(({ metres }) => metres)].some((sizes) => isWithinFactor(sizes, factor));
  const isEven = (set: Judged[]): boolean => isWithinFactor(restsIn(set), EVEN_RESTS) && areAlike(set, EVEN_REPS);
  const easierThan = (set: Judged[]): number =>
    (1 - LEAST_CONTRAST[basis]) * Math.min(...set.map(({ output }) => output));
  // Stops in a steady run can fall evenly by chance, so it takes two signs of a session.
  const isMeant = (set: Judged[]): boolean => {
    const signs = [
      set.some(({ level }) => level === 'threshold'),
      areAlike(set, PLANNED.reps),
      Math.min(...restsIn(set)) >= PLANNED.rest_s ||
        (set.length >= FEWEST_EVEN && isWithinFactor(restsIn(set), PLANNED.rests)),
      bouts.some(({ seconds, output }) => seconds >= SHORTEST_WARM_UP_S && output <= easierThan(set)),
    ];
    return swims || signs.filter(Boolean).length >= 2;
  };
  // Heart rate has no time to rise in a first or short rep, so one hard rep speaks for an even set.
  const even = setsAmong(bouts, isEven).filter((set) =>
    set.length >= FEWEST_EVEN
      ? swims || set.some(({ level }) => level !== 'easy')
      : set.length > 1 && set.every(({ level }) => level === 'threshold'),
  );
  const isLadder = (set: Judged[]): boolean =>
    set.every(({ level, seconds }) => level === 'threshold' && seconds <= LADDER.longest_rep_s) &&
    restsIn(set).every((rest) => rest >= LADDER.shortest_rest_s);
  const ladders = setsAmong(bouts, isLadder).filter((set) => set.length >= FEWEST_EVEN);
  const sets = [...even, ...ladders].filter(isMeant);
  // A pair that carries on from a longer stretch as hard is one effort that was stopped, as a fast finish may be.
  const carriesOn = (set: Judged[]): boolean =>
    set.length < FEWEST_EVEN &&
    set.some((bout) => {
      const before = bouts[bouts.indexOf(bout) - 1];
      const isRep = before && sets.some((other) => other.includes(before));
      return before && !isRep && before.seconds > bout.seconds && before.output > easierThan(set);
    });
  const reps = new Set(sets.filter((set) => !carriesOn(set)).flat());
  return bouts
    .filter((bout) => reps.has(bout) && bout.seconds <= LONGEST_REP_S)
    .map(({ start, end }) => ({ start, end }));
}
