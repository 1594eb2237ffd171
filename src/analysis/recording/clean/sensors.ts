// Readings that no body made. Each rule gives the sample indexes to mask.

import { clamp } from '../../../lib/numbers.ts';
import {
  at,
  average,
  indexesWhere,
  joined,
  median,
  nth,
  runsWhere,
  type Span,
  samplesOf,
  smoothed,
} from '../../../lib/samples.ts';
import type { RawSamples, Recording } from '../../../training/records/recording.ts';

const BEYOND_HUMAN_W = 2500;
export const USUAL_FTP = 250;
const LONGEST_SPIKE_S = 3;
const LONGEST_BLIP_S = 10;
export const SHORTEST_DROPOUT_S = 5;
const PEDALLING_RPM = 50;
const DESCENT_MPS = 0.1;
export const [LOWEST_HR, HIGHEST_HR] = [25, 225];
const HR_BLIP_BPM = 40;
export const USUAL_MAX_HR = 195;
const EDGE_SAMPLES = 3;
/** `turns` are falls from one reading to the next, in as many readings before as `seconds`. */
const FROZEN = { seconds: 600, samples: 100, turns: 40 };
const LOCK = { apart: 3, lapse: 30, seconds: 180, leap: 10, faster: 1.05 };
const ALTITUDE_BLIP_M = 40;

export const secondsIn = (time: readonly number[], { start, end }: Span): number =>
  nth(time, end - 1) - nth(time, start) + 1;

/** The power from which a short burst is examined. */
export const suspectWatts = (ftp = USUAL_FTP): number => clamp(4 * ftp, 1000, BEYOND_HUMAN_W);

/** The power that a rider with this FTP is most unlikely to make. */
export const unlikelyWatts = (ftp = USUAL_FTP): number => clamp(8 * ftp, 1800, BEYOND_HUMAN_W);

export const peakIn = (samples: RawSamples, { start, end }: Span): number =>
  samples.slice(start, end).reduce((peak: number, value) => Math.max(peak, value ?? 0), 0);

/** Power that nobody makes, or a burst with none of the rise and fall that a sprint has. */
export function powerSpikes({ time, channels: { power = [] } }: Recording, ftp?: number): Span[] {
  const from = (watts: number): Span[] => runsWhere(power.length, (index) => (power[index] ?? 0) >= watts);
  const standsOut = (run: Span, times: number): boolean =>
    peakIn(power, run) > times * Math.max(power[run.start - 1] ?? 0, power[run.end] ?? 0);
  return [
    ...from(suspectWatts(ftp)).filter((run) => secondsIn(time, run) <= LONGEST_SPIKE_S && standsOut(run, 3)),
    ...from(unlikelyWatts(ftp)).filter((run) => standsOut(run, 1.5)),
    ...from(BEYOND_HUMAN_W),
  ];
}

/** No watts while the pedals turn. Downhill, that is soft pedalling. */
export function falseZeros({ time, channels: { power = [], cadence = [], altitude = [] } }: Recording): Span[] {
  return runsWhere(power.length, (index) => power[index] === 0 && (cadence[index] ?? 0) >= PEDALLING_RPM).filter(
    (run) => {
      const [seconds, fall] = [secondsIn(time, run), (altitude[run.start] ?? 0) - (altitude[run.end - 1] ?? 0)];
      return seconds >= SHORTEST_DROPOUT_S && fall < DESCENT_MPS * seconds;
    },
  );
}

/** A leap from one sample to the next that is undone as abruptly within seconds. */
function blips(time: readonly number[], samples: RawSamples, leap: number): Span[] {
  const found: Span[] = [];
  const values = samplesOf(samples);
  const stepTo = (index: number): number => at(values, index) - at(values, index - 1);
  for (const start of indexesWhere(values.length, (index) => Math.abs(stepTo(index)) >= leap)) {
    if (start <= (found.at(-1)?.end ?? 0)) continue;
    const isSoon = (index: number): boolean => nth(time, index) - nth(time, start - 1) <= LONGEST_BLIP_S + 1;
    let end = start + 1;
    while (isSoon(end) && !(-Math.sign(stepTo(start)) * stepTo(end) >= leap / 2)) end++;
    if (isSoon(end)) found.push({ start, end });
  }
  return found;
}

/** The heart rate from which a reading is examined. A maximum is often set a little low. */
export const suspectBpm = (max_hr = USUAL_MAX_HR): number => max_hr + 10;

/** One value for minutes on end, from a sensor whose readings had been moving. */
function frozen(time: readonly number[], hr: RawSamples): Span[] {
  const isSame = (index: number): boolean => typeof hr[index] === 'number' && hr[index] === hr[index - 1];
  return runsWhere(hr.length, isSame).filter(({ start, end }) => {
    if (end - start < FROZEN.samples || secondsIn(time, { start, end }) < FROZEN.seconds) return false;
    const before = hr.slice(Math.max(0, start - FROZEN.seconds), start);
    const turns = before.filter((bpm, index) => bpm !== null && bpm < (before[index - 1] ?? 0)).length;
    return turns >= FROZEN.turns;
  });
}

/** A strap without contact sends 255, leaps and comes back, holds a level above the athlete's maximum, or freezes. */
export function falseHeartRates({ time, channels: { hr = [] } }: Recording, max_hr?: number): Span[] {
  const isBeyond = (bpm: number): boolean => bpm > HIGHEST_HR || bpm < LOWEST_HR;
  const beyond = runsWhere(hr.length, (index) => isBeyond(hr[index] ?? Number.NaN));
  const leaps = blips(time, hr, HR_BLIP_BPM).filter(({ start }) => !isBeyond(hr[start] ?? Number.NaN));
  // A heart climbs to its maximum and falls from it gradually, unless the watch was stopped meanwhile.
  const isAbrupt = (inside: number, outside: number): boolean =>
    (hr[inside] ?? 0) - (hr[outside] ?? Number.NaN) >= HR_BLIP_BPM &&
    Math.abs(nth(time, inside) - nth(time, outside)) <= LONGEST_BLIP_S;
  const plateaus = runsWhere(hr.length, (index) => (hr[index] ?? 0) > suspectBpm(max_hr)).filter(
    ({ start, end }) => isAbrupt(start, start - EDGE_SAMPLES) || isAbrupt(end - 1, end - 1 + EDGE_SAMPLES),
  );
  return joined([...beyond, ...leaps, ...plateaus, ...frozen(time, hr)]);
}

/** A wrist sensor that leaps to the step rate and follows it, while the pace stays as it was. */
export function lockedOnCadence({ time, channels: { hr = [], cadence = [], speed = [] } }: Recording): Span[] {
  if (hr.length === 0 || cadence.length === 0) return [];
  const [beats, speeds] = [samplesOf(hr), samplesOf(speed)];
  const apart = smoothed(
    beats.map((bpm, index) => Math.abs(bpm - (cadence[index] ?? Number.NaN))),
    EDGE_SAMPLES,
  );
  const paceIn = (start: number): number => average(speeds.subarray(Math.max(0, start), start + 60)) ?? Number.NaN;
  const near = runsWhere(hr.length, (index) => at(apart, index) <= LOCK.apart);
  // The steps falter at a kerb or a crossing, and the sensor does not follow at once.
  const held = joined(near.map(({ start, end }) => ({ start, end: Math.min(hr.length, end + LOCK.lapse) })));
  function leapsAt({ start }: Span): boolean {
    const [before, after] = [start - 2 * EDGE_SAMPLES, start + 1];
    const isSudden =
      at(beats, after) - at(beats, before) >= LOCK.leap && nth(time, after) - nth(time, before) <= LONGEST_BLIP_S;
    return isSudden && paceIn(start) < LOCK.faster * paceIn(start - 60);
  }
  const leaps = near.filter(leapsAt);
  return held.filter(
    (run) => secondsIn(time, run) >= LOCK.seconds && leaps.some(({ start }) => start >= run.start && start < run.end),
  );
}

export const altitudeBlips = ({ time, channels: { altitude = [] } }: Recording): Span[] =>
  blips(time, altitude, ALTITUDE_BLIP_M);

/** An altimeter that resets itself leaps and stays there. The parts are joined at the level that most of them has. */
export function withoutSteps(time: readonly number[], altitude: RawSamples): RawSamples {
  let offset = 0;
  const offsets = samplesOf(altitude).map((metres, index, all) => {
    const step = metres - at(all, index - 1);
    // Between sparse samples, a fast descent can lose as much.
    if (Math.abs(step) >= ALTITUDE_BLIP_M && nth(time, index) - nth(time, index - 1) <= LONGEST_SPIKE_S) offset += step;
    return offset;
  });
  if (offsets.every((metres) => metres === 0)) return altitude;
  const usual = median(offsets) ?? 0;
  return altitude.map((metres, index) => (metres === null ? null : metres - at(offsets, index) + usual));
}
