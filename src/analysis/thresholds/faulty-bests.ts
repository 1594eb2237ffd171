// Finding the bests on a curve that come from a faulty recording, and the pieces to build it again without them.

import { addDays, type DateRange, type IsoDate } from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import type { Basis, Thresholds } from '../../training/records/athlete.ts';
import { type Curve, type CurvePoint, pointNear } from '../../training/records/curves.ts';
import { isOnFoot, sportOf } from '../../training/sports.ts';
import { bestOver } from '../recording/best-efforts.ts';
import { notableOutput, SHORTEST_BURST_S, SLOWEST_THRESHOLD_MPS } from '../recording/clean/bursts.ts';
import { HIGHEST_HR, suspectBpm, suspectWatts, USUAL_FTP, unlikelyWatts } from '../recording/clean/sensors.ts';
import type { Timeline } from '../recording/timeline.ts';

/** A real sprint holds more than this share of its peak for five seconds. */
const SPRINT_HOLD = 0.75;
/** Up to this distance, a sprint may be faster than a sport's fastest session. */
const SPRINT_M = 1000;

const holdersOf = (points: readonly CurvePoint[]): string[] => [
  ...new Set(present(points.map(({ activity_id }) => activity_id))),
];

/** The activities whose bests may well be real, but are strong enough for this athlete to be checked. */
export function notableIn(
  curve: Curve,
  kind: Basis,
  sport: string,
  { ftp = USUAL_FTP, threshold_speed, max_hr }: Thresholds = {},
): string[] {
  if (kind === 'hr') return holdersOf(curve.points.filter(({ value }) => value > suspectBpm(max_hr)));
  if (kind === 'pace' && !isOnFoot(sport)) return [];
  const long = pointNear(curve, 5000);
  const speed = Math.max(SLOWEST_THRESHOLD_MPS, threshold_speed ?? (long ? long.at / long.value : 0));
  return holdersOf(
    curve.points.filter(({ at, value }) =>
      kind === 'power'
        ? at >= SHORTEST_BURST_S && value >= notableOutput(kind, ftp, at)
        : at / value >= notableOutput(kind, speed, value),
    ),
  );
}

/** The activities whose bests are too doubtful to show unchecked. */
export function doubtedIn(curve: Curve, kind: Basis, sport: string, ftp?: number): string[] {
  const held = pointNear(curve, 5)?.value ?? Number.POSITIVE_INFINITY;
  const { fastest_mps = Number.POSITIVE_INFINITY } = sportOf(sport);
  const isDoubtful: Record<Basis, (point: CurvePoint) => boolean> = {
    power: ({ value }) => value >= unlikelyWatts(ftp) || (value >= suspectWatts(ftp) && held < SPRINT_HOLD * value),
    hr: ({ value }) => value > HIGHEST_HR,
    pace: ({ at, value }) => at / value > fastest_mps * Math.max(1, SPRINT_M / at) ** 0.1,
  };
  return holdersOf(curve.points.filter(isDoubtful[kind]));
}

/** What is left of a range without some of its days. */
export function rangesWithout({ from, to }: DateRange, days: readonly IsoDate[]): DateRange[] {
  const sorted = days.toSorted();
  return [from, ...sorted.map((day) => addDays(day, 1))]
    .map((start, index) => ({ from: start, to: sorted[index] ? addDays(sorted[index], -1) : to }))
    .filter((range) => range.from <= range.to);
}

/** The best of several curves at each duration or distance. */
export function bestOfCurves(curves: readonly Curve[], kind: Basis): Curve {
  const sign = kind === 'pace' ? -1 : 1;
  const byPlace = groupBy(
    curves.flatMap(({ points }) => points),
    ({ at }) => at,
  );
  return {
    points: [...byPlace.values()]
      .map((points) => points.reduce((best, point) => (sign * point.value > sign * best.value ? point : best)))
      .sort((a, b) => a.at - b.at),
    sources: Object.assign({}, ...curves.map(({ sources }) => sources)),
  };
}

/** One recording's bests at some durations, or for pace at some distances. */
export function bestsAt(timeline: Timeline, kind: Basis, places: readonly number[]): CurvePoint[] {
  const by = kind === 'pace' ? 'distance' : 'time';
  return places.flatMap((at) =>
    bestOver(timeline, { by, amount: at, label: '' }, kind).map(({ value }) => ({
      at,
      value: kind === 'pace' ? at / value : value,
    })),
  );
}
