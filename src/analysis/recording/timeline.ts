import { UserError } from '../../lib/errors.ts';
import { at, firstReaching, nth, runningTotals, runsWhere, type Samples, type Span, total } from '../../lib/samples.ts';
import type { Athlete, Basis, Thresholds } from '../../training/records/athlete.ts';
import { type RawSamples, type Recording, sampleSpans } from '../../training/records/recording.ts';
import { effortFactors } from './grade.ts';

const LONGEST_RECORDING_H = 240;
const LONGEST_PAUSED_MOVE_M = 50;

/**
 * A recording laid out with one entry for each recorded second and none for pauses, so that a plain mean is weighted
 * by time. A channel with no values at all is left out.
 */
export interface Timeline {
  length: number;
  /** Seconds since the start, pauses included. */
  elapsed: Samples;
  /** The index of the sample that each second came from. */
  sample: Samples;
  power?: Samples;
  hr?: Samples;
  cadence?: Samples;
  speed?: Samples;
  altitude?: Samples;
  /** Metres covered in each second. */
  metres?: Samples;
  /** Metres since the start, at the beginning of each second. */
  distance?: Samples;
  /** On foot, the flat metres that a metre of this second's ground is worth. */
  effort?: Samples;
}

/** A timeline with what it takes to read it. */
export interface Recorded {
  athlete: Athlete;
  sport: string;
  timeline: Timeline;
  thresholds: Thresholds;
  /** The measure that this activity's effort is best read by. */
  basis: Basis;
}

/** Any channel of a recording, second by second. */
export function seriesOf(samples: RawSamples | undefined, { sample }: Pick<Timeline, 'sample'>): Samples | undefined {
  const series = samples && sample.map((index) => samples[index] ?? Number.NaN);
  return series?.some((value) => !Number.isNaN(value)) ? series : undefined;
}

/** Altitude changes steadily between its readings, where power or heart rate is held. */
function interpolated(held: Samples, sample: Samples): Samples {
  const isReading = (index: number): boolean => sample[index] !== sample[index - 1] && !Number.isNaN(held[index]);
  const series = held.slice();
  for (const { start, end } of runsWhere(held.length, (index) => !isReading(index))) {
    const [from, to] = [held[start - 1] ?? at(held, end), held[end] ?? at(held, start - 1)];
    for (let index = start; index < end; index++) {
      series[index] = from + ((to - from) * (index - start + 1)) / (end - start + 1);
    }
  }
  return series;
}

/** Shares each rise of the odometer among the seconds since the last, by speed: a pool swim reports once a length. */
function metresEachSecond(odometer: Samples, { elapsed, sample, speed }: Timeline): Samples {
  const metres = new Float64Array(odometer.length);
  let since = odometer.findIndex((value) => !Number.isNaN(value));
  metres.fill(Number.NaN, 0, since);
  let lastReading = since;
  for (let index = since + 1; index < odometer.length; index++) {
    if (sample[index] === sample[index - 1] || Number.isNaN(odometer[index])) continue;
    const gained = at(odometer, index) - at(odometer, since);
    const wasPaused = pauseBefore({ elapsed }, index) > 0;
    if (gained > 0 && !(wasPaused && gained > LONGEST_PAUSED_MOVE_M)) {
      let weight = 0;
      for (let second = since; speed && second < index; second++) weight += speed[second] || 0;
      if (speed && weight > 0) {
        for (let second = since; second < index; second++) metres[second] = (gained * (speed[second] || 0)) / weight;
      } else metres.fill(gained / (index - lastReading), lastReading, index);
    }
    if (gained > 0 || (gained < 0 && at(odometer, index) < at(odometer, since) / 2)) since = index;
    lastReading = index;
  }
  // No reading follows the last sample, so it keeps the speed that it had.
  const closing = sample[lastReading] === sample.at(-1) ? (speed?.[lastReading] ?? metres[lastReading - 1]) : undefined;
  return metres.fill(closing ?? Number.NaN, lastReading);
}

export function timelineOf({ time, channels }: Recording, onFoot = false): Timeline {
  const { held, paused } = sampleSpans(time);
  const length = held.reduce((sum, seconds) => sum + seconds, 0);
  if (length > LONGEST_RECORDING_H * 3600) {
    throw new UserError(`This recording is longer than the ${LONGEST_RECORDING_H} hours that can be analysed.`);
  }
  const timeline: Timeline = { length, elapsed: new Float64Array(length), sample: new Float64Array(length) };
  let [position, clock] = [0, Math.round(time[0] ?? 0)];
  held.forEach((seconds, index) => {
    for (let second = 0; second < seconds; second++) {
      timeline.sample[position] = index;
      timeline.elapsed[position++] = clock++;
    }
    clock += nth(paused, index);
  });
  for (const name of ['power', 'hr', 'cadence', 'speed'] as const) timeline[name] = seriesOf(channels[name], timeline);
  const [altitude, odometer] = [seriesOf(channels.altitude, timeline), seriesOf(channels.distance, timeline)];
  timeline.altitude = altitude && interpolated(altitude, timeline.sample);
  const metres = odometer ? metresEachSecond(odometer, timeline) : timeline.speed;
  if (!metres || total(metres) === 0) return { ...timeline, speed: undefined };
  const distance = runningTotals(metres).subarray(0, length);
  const effort = onFoot && timeline.altitude ? effortFactors(timeline.altitude, distance) : undefined;
  return { ...timeline, speed: timeline.speed ?? metres, metres, distance, effort };
}

/** A part of a timeline, sharing its memory. Elapsed time and distance still count from the activity's start. */
export function sliceOf(timeline: Timeline, { start, end }: Span): Timeline {
  const { length: _, ...all } = timeline;
  const parts = Object.entries(all).map(([name, series]) => [name, series?.subarray(start, end)]);
  return { ...Object.fromEntries(parts), length: timeline.elapsed.subarray(start, end).length };
}

/** The seconds that came from a range of sample indexes, which is how the service marks an interval. */
export function spanOfSamples({ sample }: Timeline, startIndex: number, endIndex: number): Span {
  return { start: firstReaching(sample, startIndex), end: firstReaching(sample, endIndex) };
}

/** From the first recorded second to the end of the last, pauses included. */
export function elapsedSeconds({ elapsed, length }: Timeline): number {
  return length === 0 ? 0 : at(elapsed, length - 1) + 1 - at(elapsed, 0);
}

/** For how many seconds the recording was paused just before a position. */
export function pauseBefore({ elapsed }: Pick<Timeline, 'elapsed'>, position: number): number {
  return at(elapsed, position) - at(elapsed, position - 1) - 1 || 0;
}

/** What a timeline's speeds or metres would be worth on the flat, where the ground is known. */
export function onTheFlat({ effort }: Timeline, series: Samples | undefined): Samples | undefined {
  return effort ? series?.map((value, index) => value * at(effort, index)) : series;
}
