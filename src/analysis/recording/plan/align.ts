import { sum } from '../../../lib/numbers.ts';
import {
  average,
  equalSpans,
  firstReaching,
  quantiles,
  runningTotals,
  type Samples,
  type Span,
} from '../../../lib/samples.ts';
import type { Basis } from '../../../training/records/athlete.ts';
import { pauseBefore, type Timeline } from '../timeline.ts';
import { type Expected, segment } from './segment.ts';
import { type CastStep, LEAST_CONTRAST, midpoint } from './steps.ts';

/** Per second, where 1 is the misfit of riding a typical rep at its recovery's level. */
const COST = { change: 0.3, longerEasy: 0.05, unplanned: 0.04, laterDiscount: 0.05 };
const SNAP_S = 4;
/** Steps times seconds; beyond it the signal is averaged over a few seconds, to bound time and memory. */
const MOST_CELLS = 2_000_000;

type Band = [low: number, high: number];

interface Guide {
  basis: Basis;
  signal: Samples;
  bands: Band[];
}

export function signalOf(timeline: Timeline, basis: Basis): Samples | undefined {
  return basis === 'pace' ? timeline.speed : timeline[basis];
}

/** Follows the targets themselves, when all the work is set in this measure. */
function guideByTargets(timeline: Timeline, steps: readonly CastStep[], basis: Basis): Guide | undefined {
  const signal = signalOf(timeline, basis);
  const work = steps.filter(({ role }) => role === 'work');
  const levels = work.flatMap(({ target }) => (target?.basis === basis ? midpoint(target) : []));
  if (!signal || levels.length < work.length) return undefined;
  const untargeted: Band = [0, Math.min(...levels) * (1 - 2.5 * LEAST_CONTRAST[basis])];
  const bands = steps.map(({ target }): Band => {
    return target?.basis === basis ? [Math.min(target.from, target.to), Math.max(target.from, target.to)] : untargeted;
  });
  return { basis, signal, bands };
}

/** Follows the rise and fall of a measure that the targets are not in: the hardest part of it is taken as the work. */
function guideByShape(timeline: Timeline, steps: readonly CastStep[], basis: Basis): Guide | undefined {
  const signal = signalOf(timeline, basis);
  if (!signal) return undefined;
  const workSeconds = sum(steps.map(({ role, seconds }) => (role === 'work' ? seconds : 0)));
  const share = workSeconds / Math.max(timeline.length, sum(steps.map(({ seconds }) => seconds)));
  const [easy = 0, hard = 0] = quantiles(signal, [(1 - share) / 2, 1 - share / 2]);
  return { basis, signal, bands: steps.map(({ role }): Band => (role === 'work' ? [hard, Infinity] : [0, easy])) };
}

function spansByGuide(
  timeline: Timeline,
  { basis, signal, bands }: Guide,
  steps: readonly CastStep[],
): Span[] | undefined {
  const easy = bands.filter((_, index) => steps[index]?.role !== 'work');
  const work = Math.min(
    ...bands.flatMap(([low, high], index) => {
      return steps[index]?.role === 'work' ? (Number.isFinite(high) ? (low + high) / 2 : low) : [];
    }),
  );
  const easiest = easy.length ? Math.min(...easy.map(([, high]) => high)) : work * (1 - 2.5 * LEAST_CONTRAST[basis]);
  const contrast = work - easiest;
  if (!(contrast > LEAST_CONTRAST[basis] * work)) return undefined;
  const blocks = equalSpans(signal.length, Math.floor(MOST_CELLS / (steps.length + 2)));
  const perBlock = signal.length / blocks.length;
  const coarse =
    perBlock === 1
      ? signal
      : Float64Array.from(blocks, ({ start, end }) => average(signal.subarray(start, end)) ?? NaN);
  const pauses = Float64Array.from(blocks, ({ start }) => pauseBefore(timeline, start) / perBlock);
  const expected = steps.map(({ seconds, role }, index): Expected => {
    const [low, high] = bands[index] ?? [0, 0];
    return {
      seconds: Math.round(seconds / perBlock),
      low: role === 'work' ? low : 0,
      high,
      pauses: role === 'recovery' ? pauses : undefined,
      longer: contrast * (role === 'work' ? COST.change : COST.longerEasy),
      // Of like reps, the one left out is taken to be the last, unless the timing says otherwise.
      shorter: contrast * COST.change * (1 - (COST.laterDiscount * index) / steps.length),
    };
  });
  const high = Math.max(easiest, ...easy.map(([low, top]) => Math.min(top, (low + work) / 2)));
  const unplanned: Expected = { seconds: 0, low: 0, high, longer: contrast * COST.unplanned, shorter: 0 };
  const second = (block: number): number => blocks[block]?.start ?? signal.length;
  // Where the signal cannot tell, the plan is taken to begin with the recording.
  const spans = segment(coarse, [{ ...unplanned, longer: unplanned.longer * 1.01 }, ...expected, unplanned])
    .slice(1, -1)
    .map(({ start, end }) => ({ start: second(start), end: second(end) }));
  const done = sum(spans.map(({ start, end }, index) => (steps[index]?.role === 'work' ? end - start : 0)));
  const planned = steps.filter(({ role }) => role === 'work').map(({ seconds }) => seconds);
  return done >= Math.min(...planned) / 4 ? spans : undefined;
}

/** A pause within moments of where a step seems to begin or end is that edge. */
function snappedToPauses(spans: Span[], timeline: Timeline): Span[] {
  const snap = (edge: number): number => {
    const nearby = Array.from({ length: 2 * SNAP_S + 1 }, (_, offset) => edge - SNAP_S + offset);
    return nearby.find((position) => pauseBefore(timeline, position) > SNAP_S) ?? edge;
  };
  return spans.map(({ start, end }) => ({ start: snap(start), end: snap(end) }));
}

function spansByClock({ length, metres }: Timeline, steps: readonly CastStep[]): Span[] {
  const covered = metres && runningTotals(metres);
  let end = 0;
  return steps.map((step) => {
    const start = end;
    const planned =
      covered && step.metres ? firstReaching(covered, (covered[start] ?? 0) + step.metres) : start + step.seconds;
    end = Math.min(length, Math.round(planned));
    return { start, end };
  });
}

/** Where each step was done, and the measure that showed it; without one, the steps are laid end to end. */
export function alignSteps(
  timeline: Timeline,
  steps: readonly CastStep[],
  onFoot: boolean,
): { spans: Span[]; by?: Basis } {
  // Heart rate lags behind effort, so it marks the edges of a step only when nothing else does.
  const guides = [
    () => guideByTargets(timeline, steps, 'power'),
    () => guideByTargets(timeline, steps, 'pace'),
    () => guideByShape(timeline, steps, onFoot ? 'pace' : 'power'),
    () => guideByTargets(timeline, steps, 'hr'),
    () => guideByShape(timeline, steps, 'hr'),
  ];
  for (const makeGuide of steps.length > 1 && steps.some(({ role }) => role === 'work') ? guides : []) {
    const guide = makeGuide();
    const spans = guide && spansByGuide(timeline, guide, steps);
    if (spans) return { spans: snappedToPauses(spans, timeline), by: guide.basis };
  }
  return { spans: spansByClock(timeline, steps) };
}
