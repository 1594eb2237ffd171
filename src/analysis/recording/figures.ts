import { isWithinFactor, percentChange, sum } from '../../lib/numbers.ts';
import { at, average, known, median, quantiles, type Samples, total } from '../../lib/samples.ts';
import { normalized } from '../../training/load.ts';
import type { Activity, Effort } from '../../training/records/activity.ts';
import type { Basis } from '../../training/records/athlete.ts';
import type { Fault } from './clean/clean.ts';
import { dropoutSeconds } from './faults.ts';
import { elapsedSeconds, onTheFlat, type Timeline } from './timeline.ts';

export const SLOWEST_MOVING_SPEED = 0.3;

/** What any stretch of a recording comes to. Speeds are over the moving seconds, and means leave out what is missing. */
export interface Figures extends Effort {
  /** Elapsed seconds at its beginning. */
  start_s: number;
  recorded_s: number;
  /** Recorded seconds less those spent standing. */
  moving_s: number;
  /** Pauses and standing. */
  stopped_s: number;
  rise_m?: number;
}

/** Speed while moving, grade-adjusted on request where the ground is known. Standing is missing. */
export function movingSpeed({ speed, effort }: Timeline, gradeAdjusted = false): Samples | undefined {
  return speed?.map((value, index) =>
    value >= SLOWEST_MOVING_SPEED ? value * (gradeAdjusted && effort ? at(effort, index) : 1) : Number.NaN,
  );
}

export function figuresOf(timeline: Timeline): Figures {
  const { length, metres, speed, effort, altitude } = timeline;
  const isStanding = (index: number): boolean => (speed?.[index] ?? Number.NaN) < SLOWEST_MOVING_SPEED;
  const moving_s = timeline.elapsed.reduce((count, _, index) => (isStanding(index) ? count : count + 1), 0);
  const timed = metres ? known(metres.filter((_, index) => !isStanding(index))).length : 0;
  const pace = (covered: Samples | undefined): number | undefined =>
    covered && timed ? total(covered) / timed : undefined;
  // A sensor that was silent for most of a stretch says little about it.
  const meanOf = (channel: 'power' | 'hr'): number | undefined =>
    dropoutSeconds(timeline, channel) > length / 2 ? undefined : average(timeline[channel]);
  return {
    start_s: at(timeline.elapsed, 0),
    recorded_s: length,
    moving_s,
    stopped_s: elapsedSeconds(timeline) - moving_s,
    distance_m: metres && total(metres),
    speed_mps: pace(metres),
    gap_mps: effort && pace(onTheFlat(timeline, metres)),
    avg_w: meanOf('power'),
    avg_hr: meanOf('hr'),
    cadence: average(timeline.cadence?.filter((value) => value > 0)),
    rise_m: altitude && length > 0 ? at(altitude, length - 1) - at(altitude, 0) : undefined,
  };
}

const SUMMARISED = [
  'distance_m',
  'speed_mps',
  'gap_mps',
  'avg_w',
  'normalized_w',
  'avg_hr',
  'cadence',
  'work_kj',
] as const;
/** The service counts the first and last seconds, and those spent standing, a little differently. */
const SAME_FIGURE = 1.01;

export type Whole = Effort & Pick<Activity, 'work_kj' | 'hr_load'>;

/** A whole recording's figures, with the service's own wherever the two all but agree, so that every tool shows one. */
export function asSummarised(measured: Whole, summary: Whole): Whole {
  const agreed = { ...measured };
  for (const name of SUMMARISED)
    if (isWithinFactor([measured[name], summary[name]], SAME_FIGURE)) agreed[name] = summary[name];
  return agreed;
}

/** An activity's summary, with the figures that its recording's faults spoil measured without them. */
export function withoutFaults<One extends Activity>(activity: One, timeline: Timeline, faults: readonly Fault[]): One {
  const { distance_m, speed_mps, gap_mps, avg_w, avg_hr } = figuresOf(timeline);
  const highest = (series?: Samples): number | undefined => series && quantiles(series, [1])[0];
  const mended: Record<Basis, Partial<Activity>> = {
    pace: { distance_m, speed_mps, gap_mps, max_speed_mps: highest(timeline.speed) },
    power: { avg_w, normalized_w: normalized(timeline.power) },
    hr: { avg_hr, max_hr: highest(timeline.hr) },
  };
  return Object.assign(
    {},
    activity,
    ...faults.flatMap(({ of, isLift }) => (isLift ? Object.values(mended) : mended[of])),
  );
}

/** Several stretches as one, each weighted by its moving time. */
export function pooled(parts: readonly Effort[]): Effort {
  const weighted = (
    name: 'avg_w' | 'avg_hr' | 'speed_mps' | 'gap_mps' | 'cadence' | 'intensity_factor',
  ): number | undefined => {
    const having = parts.filter((part) => part[name] !== undefined);
    const seconds = sum(having.map(({ moving_s = 0 }) => moving_s));
    return seconds > 0 ? sum(having.map((part) => (part[name] ?? 0) * (part.moving_s ?? 0))) / seconds : undefined;
  };
  return {
    moving_s: sum(parts.map(({ moving_s = 0 }) => moving_s)),
    avg_w: weighted('avg_w'),
    avg_hr: weighted('avg_hr'),
    speed_mps: weighted('speed_mps'),
    gap_mps: weighted('gap_mps'),
    cadence: weighted('cadence'),
    intensity_factor: weighted('intensity_factor'),
  };
}

export function medianSeconds(parts: readonly Effort[]): number | undefined {
  return median(Float64Array.from(parts, ({ moving_s }) => moving_s ?? Number.NaN));
}

/** Watts, bpm, or metres a second, grade-adjusted where that is known. */
export function outputOf(effort: Effort, basis: Basis): number | undefined {
  return { power: effort.avg_w, hr: effort.avg_hr, pace: effort.gap_mps ?? effort.speed_mps }[basis];
}

/** By how many percent the second of two values is lower than the first. */
export function fadeOf([first, second]: readonly (number | undefined)[]): number | undefined {
  const change = percentChange(first, second);
  return change === undefined ? undefined : -change;
}
