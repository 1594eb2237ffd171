import { percentChange, sum } from '../../../lib/numbers.ts';
import { average, equalSpans, known, type Samples, type Span, smoothed } from '../../../lib/samples.ts';
import type { Withheld } from '../../../lib/withheld.ts';
import type { Basis, Thresholds } from '../../../training/records/athlete.ts';
import { type Figures, fadeOf, figuresOf, movingSpeed } from '../figures.ts';
import { pauseBefore, sliceOf, type Timeline } from '../timeline.ts';
import { alignSteps, signalOf } from './align.ts';
import { bandOf, type CastStep, castSteps, midpoint, type PlannedStep, type StepTarget } from './steps.ts';

const MOST_STEPS = 500;
const HR_STEP_S = { shortest: 180, settling: 60 };
/** Below this, grade adjustment is as likely to be altimeter noise. */
const HILLY_PERCENT = 3;
const SMOOTHING_S = 5;
/** Shares of a step that were done. */
const BELOW = { skipped: 0.1, cutShort: 0.9 };

export type Verdict =
  'on target' | 'under' | 'over' | 'cut short' | 'skipped' | 'paused' | 'no data' | 'too short for hr' | 'done';

interface Execution {
  /** The mean, in the target's measure. */
  actual?: number;
  grade_adjusted?: boolean;
  /** Against the middle of the target. */
  off_percent?: number;
  in_range_percent?: number;
  /** How much lower the second half was than the first. */
  fade_percent?: number;
  verdict: Verdict;
}

export interface ReviewedStep extends CastStep, Execution {
  /** Counts the work steps from 1. */
  rep?: number;
  /** Of the planned time or distance. */
  share_done: number;
  figures?: Figures;
}

interface PlanReview {
  aligned_by?: Basis;
  steps: ReviewedStep[];
  /** Recorded seconds outside the plan. */
  before_s: number;
  after_s: number;
}

function halfMeans(series: Samples): (number | undefined)[] {
  return equalSpans(series.length, 2).map(({ start, end }) => average(series.subarray(start, end)));
}

function execution(part: Timeline, figures: Figures, target: StepTarget): Execution {
  const signal = signalOf(part, target.basis);
  if (!signal || known(signal).length < part.length / 2) return { verdict: 'no data' };
  const isHr = target.basis === 'hr';
  if (isHr && part.length < HR_STEP_S.shortest) return { verdict: 'too short for hr' };
  const settling = isHr ? HR_STEP_S.settling : 0;
  const isPace = target.basis === 'pace';
  const hilly = isPace && Math.abs(percentChange(figures.speed_mps, figures.gap_mps) ?? 0) > HILLY_PERCENT;
  const judged = (hilly && movingSpeed(part, true)) || signal.subarray(settling);
  const actual = isPace ? figures[hilly ? 'gap_mps' : 'speed_mps'] : average(judged);
  if (actual === undefined) return { verdict: 'no data' };
  const inRange = smoothed(judged, SMOOTHING_S).filter((value, index) => {
    const [low, high] = bandOf(target, (index + settling) / part.length);
    return value >= low - 1e-6 && value <= high + 1e-6;
  });
  const [low, high] = bandOf(target);
  // A miss too small to show in the rounded figures is none.
  const verdict = actual < low * 0.998 ? 'under' : actual > high * 1.002 ? 'over' : 'on target';
  return {
    actual,
    grade_adjusted: hilly,
    off_percent: percentChange(midpoint(target), actual),
    in_range_percent: (100 * inRange.length) / known(judged).length,
    fade_percent: isHr || target.ramp ? undefined : fadeOf(halfMeans(judged)),
    verdict,
  };
}

function reviewStep(step: CastStep, timeline: Timeline, span: Span): ReviewedStep {
  const part = sliceOf(timeline, span);
  const figures = figuresOf(part);
  const share = step.metres && figures.distance_m ? figures.distance_m / step.metres : part.length / step.seconds;
  const pausedAround = sum([...new Set([span.start, span.end])].map((edge) => pauseBefore(timeline, edge)));
  // Many athletes stop the watch for a rest.
  if (step.role !== 'work' && share < BELOW.cutShort && pausedAround >= step.seconds / 2) {
    return { ...step, share_done: share, verdict: 'paused' };
  }
  if (!(share >= BELOW.skipped)) return { ...step, share_done: 0, verdict: 'skipped' };
  const result: Execution = step.target ? execution(part, figures, step.target) : { verdict: 'done' };
  return { ...step, ...result, figures, share_done: share, ...(share < BELOW.cutShort && { verdict: 'cut short' }) };
}

/** Finds each planned step in a recording and says how it went. Laps and detected intervals play no part. */
export function reviewSteps(
  timeline: Timeline,
  planned: readonly PlannedStep[],
  thresholds: Thresholds,
  onFoot: boolean,
): PlanReview | Withheld {
  if (planned.length === 0) return { withheld: 'The planned workout has no steps.' };
  if (planned.length > MOST_STEPS) return { withheld: `The planned workout has more than ${MOST_STEPS} steps.` };
  const steps = castSteps(planned, thresholds);
  const { spans, by } = alignSteps(timeline, steps, onFoot);
  let reps = 0;
  return {
    aligned_by: by,
    steps: steps.map((step, index) => ({
      ...reviewStep(step, timeline, spans[index] ?? { start: 0, end: 0 }),
      rep: step.role === 'work' ? ++reps : undefined,
    })),
    before_s: spans[0]?.start ?? 0,
    after_s: timeline.length - (spans.at(-1)?.end ?? 0),
  };
}
