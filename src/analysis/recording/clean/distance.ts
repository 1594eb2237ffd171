// Distance that was never covered: GPS jumps, a lift home, and a treadmill's uncalibrated guess.

import { sum } from '../../../lib/numbers.ts';
import { at, joined, nth, runsWhere, type Span } from '../../../lib/samples.ts';
import type { RawSamples, Recording } from '../../../training/records/recording.ts';
import { type Sport, sportOf } from '../../../training/sports.ts';
import { secondsIn } from './sensors.ts';

/** Above the fastest sprint or descent, in metres a second. */
const TOP_SPEEDS: Partial<Record<Sport['movement'], number>> = { foot: 12.5, pedal: 36, swim: 5, row: 12.5 };
const OTHER_TOP_SPEED = 70;
/** The samples either side of a jump that tell the true speed, and that a smoothed speed spreads it over. */
const NEARBY = 10;
const FASTER_THAN_NEARBY = 1.5;
const LIFT = { seconds: 60, mps: 6.5 };
const [LEAST_CALIBRATION, MOST_CALIBRATION] = [1.005, 2];

export const topSpeedOf = (sport: string | undefined): number => TOP_SPEEDS[sportOf(sport).movement] ?? OTHER_TOP_SPEED;

export interface Jump extends Span {
  /** What it added. */
  metres: number;
}

/** The speed up to each reading of the odometer from the one before. */
function stepSpeeds(time: readonly number[], odometer: RawSamples): Float64Array {
  const speeds = new Float64Array(odometer.length).fill(Number.NaN);
  let last = -1;
  odometer.forEach((metres, index) => {
    if (metres === null) return;
    if (last >= 0) speeds[index] = (metres - (odometer[last] ?? 0)) / Math.max(1, nth(time, index) - nth(time, last));
    last = index;
  });
  return speeds;
}

/** Crosses each jump at the speed around it. An odometer that stalled and caught up keeps its distance. */
export function withoutJumps(
  { time, channels }: Recording,
  topSpeed: number,
  burstsIn: (speeds: Float64Array) => Span[],
): { mended: Recording['channels']; jumps: Jump[]; stalls: Jump[] } {
  const { distance: raw = [] } = channels;
  const steps = stepSpeeds(time, raw);
  const leaps = joined([
    ...runsWhere(raw.length, (index) => Math.abs(at(steps, index)) > topSpeed),
    ...burstsIn(steps),
  ]);
  if (leaps.length === 0) return { mended: {}, jumps: [], stalls: [] };
  const [distance, speed] = [raw.slice(), channels.speed?.slice()];
  const added = new Float64Array(raw.length);
  const [jumps, stalls]: [Jump[], Jump[]] = [[], []];
  for (const { start, end } of leaps) {
    let last = start - 1;
    while (raw[last] === null) last--;
    let moved = last;
    while (moved > 0 && raw[moved - 1] === raw[last]) moved--;
    const nearby = [...steps.subarray(Math.max(0, moved - NEARBY), moved + 1), ...steps.subarray(end, end + NEARBY)]
      .filter((step) => step > 0 && step <= topSpeed)
      .sort((a, b) => a - b);
    const gained = (raw[end - 1] ?? 0) - (raw[last] ?? 0);
    const sinceMoved = gained / (nth(time, end - 1) - nth(time, moved));
    // An odometer that always moves in leaps has no plain step nearby.
    const usual = nearby[nearby.length >> 1];
    const caughtUp = sinceMoved > 0 && sinceMoved <= Math.min(topSpeed, FASTER_THAN_NEARBY * (usual ?? topSpeed));
    const crossing = caughtUp ? sinceMoved : (usual ?? 0);
    if (caughtUp) {
      distance.fill(null, moved + 1, end - 1);
      speed?.fill(crossing, moved, end);
      stalls.push({ start: moved + 1, end, metres: gained });
    } else {
      for (let index = start; index < end; index++) {
        const before = index === start ? last : index - 1;
        added[index] = (raw[index] ?? 0) - (raw[before] ?? 0) - crossing * (nth(time, index) - nth(time, before));
      }
      jumps.push({ start, end, metres: gained - crossing * (nth(time, end - 1) - nth(time, last)) });
    }
    for (let index = Math.max(0, start - NEARBY); speed && index < end + NEARBY; index++) {
      if ((speed[index] ?? 0) > FASTER_THAN_NEARBY * crossing) speed[index] = crossing;
    }
  }
  let surplus = 0;
  distance.forEach((metres, index) => {
    surplus += at(added, index);
    if (metres !== null) distance[index] = metres - surplus;
  });
  return { mended: { distance, ...(speed && { speed }) }, jumps, stalls };
}

/** Stretches on foot with no steps, faster than a failed foot pod would leave them: the watch ran on in a vehicle. */
export function withoutLifts({ time, channels }: Recording): { mended: Recording['channels']; lifts: Jump[] } {
  const { cadence = [], distance: raw = [] } = channels;
  const lifts = runsWhere(cadence.length, (index) => cadence[index] === 0)
    .map((run) => ({ ...run, metres: (raw[run.end - 1] ?? 0) - (raw[run.start] ?? Number.NaN) }))
    .filter(
      (run) =>
        run.end - run.start < cadence.length &&
        secondsIn(time, run) >= LIFT.seconds &&
        run.metres >= LIFT.mps * secondsIn(time, run),
    );
  if (lifts.length === 0) return { mended: {}, lifts };
  const drivenBy = (index: number): number =>
    sum(
      lifts.map(({ start, end, metres }) =>
        index >= end ? metres : index > start ? (raw[index] ?? 0) - (raw[start] ?? 0) : 0,
      ),
    );
  const speed = channels.speed?.slice();
  for (const { start, end } of lifts) speed?.fill(0, start, end);
  return {
    mended: { distance: raw.map((metres, index) => metres && metres - drivenBy(index)), ...(speed && { speed }) },
    lifts,
  };
}

/** The factor that brings a treadmill's stream to the distance that the athlete entered afterwards, if they did. */
export function calibrationOf(odometer: RawSamples = [], summary_m = 0): number | undefined {
  const factor = summary_m / (odometer.findLast((metres) => metres !== null) ?? Number.NaN);
  const size = Math.max(factor, 1 / factor);
  return size >= LEAST_CALIBRATION && size <= MOST_CALIBRATION ? factor : undefined;
}
