// The one place that says what an activity's reps were: from its laps, else from its pauses and changes of effort.

import { joined, quantiles, type Span } from '../../../lib/samples.ts';
import type { Activity, Effort, Interval } from '../../../training/records/activity.ts';
import type { Athlete, Basis, Thresholds } from '../../../training/records/athlete.ts';
import { isSwim } from '../../../training/sports.ts';
import { thresholdsOn } from '../../thresholds/in-force.ts';
import { basisFor, basisOf } from '../efforts.ts';
import { type Figures, figuresOf, pooled } from '../figures.ts';
import type { Role } from '../plan/steps.ts';
import { sliceOf, spanOfSamples, type Timeline } from '../timeline.ts';
import { effortSpans } from './changes.ts';
import { repLaps } from './laps.ts';
import { pausedSpans } from './pauses.ts';
import { sprintSpans } from './sprints.ts';

/** Heart rate peaks, and bottoms out, within this long of a rep's end and start. */
const HR_EDGE_S = 10;
/** Reps between pauses that fill this much of a recording are the session, whatever happens within each. */
const WHOLE_SESSION = 0.6;

export interface Rep extends Effort {
  /** Elapsed seconds. */
  start_s?: number;
  /** Up to the next rep, pauses included. */
  rest_s?: number;
  hr_drop?: number;
}

export interface Structure {
  from: 'laps' | 'pauses' | 'changes of effort';
  reps: Rep[];
  work: Effort;
  recovery: Effort;
  /** Of the intervals, where the reps come from them. */
  roles?: Map<Interval, Role>;
}

type Lapped = Activity & { intervals: readonly Interval[] };

/** As the service reckons an interval's: by power, else by heart rate, else by pace. */
function intensityOf({ avg_w, avg_hr, speed_mps }: Effort, basis: Basis, set: Thresholds): number | undefined {
  if (basis === 'power' && avg_w && set.ftp) return avg_w / set.ftp;
  if (avg_hr && set.lthr) return avg_hr / set.lthr;
  return speed_mps && set.threshold_speed && speed_mps / set.threshold_speed;
}

function hrDrop({ hr }: Timeline, rep: Span, next: Span): number | undefined {
  if (!hr) return undefined;
  const [peak] = quantiles(hr.subarray(Math.max(rep.start, rep.end - HR_EDGE_S), rep.end), [1]);
  const [low] = quantiles(hr.subarray(rep.end + 1, next.start + HR_EDGE_S), [0]);
  return peak && low && peak - low;
}

function measured(timeline: Timeline, spans: readonly Span[]): (Rep & Figures)[] {
  return spans.map((span, index) => {
    const next = spans[index + 1];
    const [end = 0, resumed = 0] = [timeline.elapsed[span.end - 1], next && timeline.elapsed[next.start]];
    return {
      ...figuresOf(sliceOf(timeline, span)),
      ...(next && { rest_s: resumed - end - 1, hr_drop: hrDrop(timeline, span, next) }),
    };
  });
}

function fromLaps({ intervals, sport }: Lapped, set: Thresholds, timeline?: Timeline): Structure | undefined {
  const found = repLaps(intervals, basisOf(sport, pooled(intervals)), set);
  if (!found) return undefined;
  const { roles, groups } = found;
  const spans = groups.flatMap((laps) => {
    const [start, end] = [laps[0]?.start_index, laps.at(-1)?.end_index];
    return timeline && start !== undefined && end !== undefined ? spanOfSamples(timeline, start, end) : [];
  });
  const rests = timeline && spans.length === groups.length ? measured(timeline, spans) : [];
  const reps = groups.map((laps, index): Rep => {
    const [lapped, own] = [pooled(laps), rests[index]];
    const { start_s, distance_m, rest_s, hr_drop, avg_w = lapped.avg_w, avg_hr = lapped.avg_hr } = own ?? {};
    // The service adjusts for grade in its own way, and every tool is to show one figure.
    const gap_mps = own ? own.gap_mps : lapped.gap_mps;
    return { ...lapped, start_s, distance_m, rest_s, hr_drop, avg_w, avg_hr, gap_mps };
  });
  const recovery = pooled(intervals.filter((lap) => roles.get(lap) === 'recovery'));
  return { from: 'laps', reps, work: pooled(reps), recovery, roles };
}

function fromRecording(timeline: Timeline, sport: string | undefined, set: Thresholds): Structure | undefined {
  const basis = basisFor(sport, { power: Boolean(timeline.power), pace: Boolean(timeline.metres) });
  const paused = pausedSpans(timeline, basis, set, isSwim(sport));
  const isSession =
    paused.reduce((seconds, { start, end }) => seconds + end - start, 0) >= WHOLE_SESSION * timeline.length;
  const changes = isSession ? [] : joined([...effortSpans(timeline, basis, set), ...sprintSpans(timeline, basis, set)]);
  const spans = paused.length >= changes.length ? paused : changes;
  if (spans.length === 0) return undefined;
  const reps = measured(timeline, spans).map((rep) => ({
    ...rep,
    // A rep is timed by the clock, though its first second or two are too slow to count as moving.
    moving_s: rep.recorded_s,
    intensity_factor: intensityOf(rep, basis, set),
  }));
  const between = spans.slice(1).flatMap(({ start }, index) => {
    const gap = { start: spans[index]?.end ?? start, end: start };
    return gap.end - gap.start > HR_EDGE_S ? figuresOf(sliceOf(timeline, gap)) : [];
  });
  return {
    from: spans === paused ? 'pauses' : 'changes of effort',
    reps,
    work: pooled(reps),
    recovery: pooled(between),
  };
}

/** A steady effort has no structure. Without its recording, only reps that the laps mark are found, and no rests. */
export function structureIn(activity: Lapped, athlete: Athlete, timeline?: Timeline): Structure | undefined {
  const set = thresholdsOn(athlete, activity);
  return fromLaps(activity, set, timeline) ?? (timeline && fromRecording(timeline, activity.sport, set));
}

/** Reps reach this share of threshold heart rate, or lift a session to this intensity or variability. */
const SIGNS_OF_REPS = { peak_hr: 0.95, intensity: 0.8, variability: 1.1 };

/** Whether a summary leaves room for reps, so that its recording is worth a request. */
export function mayHoldReps({ race, max_hr, thresholds, intensity_factor, variability = 0 }: Activity): boolean {
  if (race) return false;
  if (variability >= SIGNS_OF_REPS.variability) return true;
  if (max_hr && thresholds?.lthr) return max_hr >= SIGNS_OF_REPS.peak_hr * thresholds.lthr;
  return (intensity_factor ?? 1) >= SIGNS_OF_REPS.intensity;
}
