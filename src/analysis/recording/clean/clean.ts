// The one pass that every recording takes before any figure is worked out. Sample indexes stay as they were.

import { joined, nth, runsWhere, type Samples, type Span, samplesOf } from '../../../lib/samples.ts';
import type { Activity } from '../../../training/records/activity.ts';
import type { Basis } from '../../../training/records/athlete.ts';
import { type Recording, sampleSpans } from '../../../training/records/recording.ts';
import { isOnFoot } from '../../../training/sports.ts';
import { falseBursts } from './bursts.ts';
import { calibrationOf, topSpeedOf, withoutJumps, withoutLifts } from './distance.ts';
import {
  altitudeBlips,
  falseHeartRates,
  falseZeros,
  lockedOnCadence,
  peakIn,
  powerSpikes,
  withoutSteps,
} from './sensors.ts';

/** A false reading that was taken out. */
export interface Fault {
  of: Basis;
  /** Elapsed seconds. */
  start_s: number;
  end_s: number;
  /** Without pauses. */
  seconds: number;
  /** The peak in watts or bpm, or the metres that a jump added. */
  size: number;
  /** Its metres were covered in a vehicle. */
  isLift?: boolean;
}

export interface CleanRecording extends Recording {
  faults: Fault[];
  /** Where the odometer stood still and then caught up. They spoil the service's bests, but not its summary. */
  stalls: Fault[];
  /** What a treadmill's distance and speed were multiplied by. */
  calibration?: number;
}

type Summary = Pick<Activity, 'sport' | 'indoor' | 'distance_m' | 'thresholds'>;

export function cleaned({ time, channels: recorded }: Recording, activity: Summary): CleanRecording {
  const { sport = '', indoor, distance_m, thresholds } = activity;
  const { fixed_altitude, ...channels } = recorded;
  if (fixed_altitude) channels.altitude = fixed_altitude;
  const recording = { time, channels };
  let held: Int32Array | undefined;
  function heldIn({ start, end }: Span): number {
    held ??= sampleSpans(time).held;
    return held.subarray(start, end).reduce((all, seconds) => all + seconds, 0);
  }
  const fault = (of: Basis, span: Span, size = peakIn(channels[of] ?? [], span)): Fault => ({
    of,
    start_s: nth(time, span.start),
    end_s: nth(time, span.end - 1),
    seconds: heldIn(span),
    size,
  });
  function mask(name: string, spans: readonly Span[]): void {
    const samples = spans.length > 0 && channels[name]?.slice();
    if (!samples) return;
    for (const { start, end } of spans) samples.fill(null, start, end);
    channels[name] = samples;
  }

  const beats = joined([
    ...falseHeartRates(recording, thresholds?.max_hr),
    ...(isOnFoot(sport) ? lockedOnCadence(recording) : []),
  ]);
  // Heart rate bears witness to a burst, so its own faults go first.
  const beatFaults = beats.map((span) => fault('hr', span));
  mask('hr', beats);
  const watts = samplesOf(channels.power ?? []);
  const spikes = joined([
    ...powerSpikes(recording, thresholds?.ftp),
    ...falseBursts(recording, 'power', watts, thresholds),
  ]);
  const burstsIn = (speeds: Samples): Span[] =>
    isOnFoot(sport) && !indoor ? falseBursts(recording, 'pace', speeds, thresholds) : [];
  const topSpeed = topSpeedOf(sport);
  const { mended: onFoot = {}, lifts = [] } = isOnFoot(sport) && !indoor ? withoutLifts(recording) : {};
  Object.assign(channels, onFoot);
  // In a pool the odometer moves a length at a time.
  const { mended, jumps, stalls } =
    sport === 'Swim' ? { mended: {}, jumps: [], stalls: [] } : withoutJumps(recording, topSpeed, burstsIn);
  const faults = [
    ...spikes.map((span) => fault('power', span)),
    ...beatFaults,
    ...lifts.map((lift) => ({ ...fault('pace', lift, lift.metres), isLift: true })),
    ...jumps.map((jump) => fault('pace', jump, jump.metres)),
  ];
  Object.assign(channels, mended);
  const { speed = [] } = channels;
  mask('altitude', altitudeBlips(recording));
  if (channels.altitude) channels.altitude = withoutSteps(time, channels.altitude);
  mask('power', [...spikes, ...falseZeros(recording)]);
  mask(
    'speed',
    runsWhere(speed.length, (index) => (speed[index] ?? 0) > topSpeed),
  );
  for (const name of ['lat', 'lng']) mask(name, jumps);
  for (const name of ['hr', 'power']) mask(name, lifts);

  const isTreadmill = indoor && isOnFoot(sport) && jumps.length === 0;
  const calibration = isTreadmill ? calibrationOf(recorded.distance, distance_m) : undefined;
  for (const name of ['distance', 'speed']) {
    const samples = channels[name];
    if (samples && calibration) channels[name] = samples.map((value) => value && value * calibration);
  }
  return { time, channels, faults, stalls: stalls.map((stall) => fault('pace', stall, stall.metres)), calibration };
}
