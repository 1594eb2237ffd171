// A file's points as distances, heights and headings along the ground.

import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { at, indexesWhere, known, quantiles, type Samples } from '../../lib/samples.ts';
import type { Track } from '../course/course.ts';
import type { Points } from './course-xml.ts';

const EARTH_M = 6_371_000;
const RADIANS = Math.PI / 180;
/** Parts of a file that lie further apart than this are not one course. */
const WIDEST_GAP_M = 2000;
/** No route has a straight this long: the position is a receiver's blank, 0° by 0°. */
const BLANK_FIX_M = 300_000;
const [LOWEST_M, HIGHEST_M] = [-450, 9000];
/** Points further apart than this, on average, do not follow a road or its hills. */
const WIDEST_SPACING_M = 1000;
/** Stray fixes are a few in a row, reached and left by leaps of many times the track's longer steps. */
const STRAY = { fixes: 5, leap_m: 100, steps: 5, longStep: 0.95 };
const SAME_START_M = 300;

type Positions = Record<'lat' | 'lon', Samples>;

/** By the haversine formula. */
function legBetween({ lat, lon }: Positions, from: number, to: number): { metres: number; heading: number } {
  const north = (at(lat, to) - at(lat, from)) * RADIANS;
  const east = (at(lon, to) - at(lon, from)) * RADIANS;
  const narrowing = Math.cos(at(lat, from) * RADIANS) * Math.cos(at(lat, to) * RADIANS);
  const metres = 2 * EARTH_M * Math.asin(Math.sqrt(Math.sin(north / 2) ** 2 + narrowing * Math.sin(east / 2) ** 2));
  return { metres, heading: Math.atan2(Math.sin(east) * Math.sqrt(narrowing), north) };
}

/** A track carries on past a stray fix. From a real turning point it comes back to the same place, or the same way. */
function withoutStrays(positions: Positions, placed: number[]): number[] {
  // Most long tracks have no leap at all, which their degrees show without the cost of measuring them.
  const { lat, lon } = positions;
  const mayLeap = (point: number, index: number): boolean => {
    const before = placed[index - 1] ?? point;
    const degrees = Math.abs(at(lat, point) - at(lat, before)) + Math.abs(at(lon, point) - at(lon, before));
    return degrees * RADIANS * EARTH_M > STRAY.leap_m;
  };
  if (!placed.some(mayLeap)) return placed;
  const leg = (from: number, to: number): ReturnType<typeof legBetween> =>
    legBetween(positions, placed[from] ?? -1, placed[to] ?? -1);
  const steps = new Float64Array(placed.length).map((_, index) => index && leg(index - 1, index).metres);
  const [longStep = 0] = quantiles(steps, [STRAY.longStep]);
  const leaps = indexesWhere(
    steps.length,
    (index) => at(steps, index) > Math.max(STRAY.leap_m, STRAY.steps * longStep),
  );
  const strays = new Set<number>();
  leaps.forEach((away, index) => {
    const back = leaps[index + 1] ?? Infinity;
    if (back - away > STRAY.fixes) return;
    const gap = leg(away - 1, back).metres;
    const turnsBack = Math.cos(leg(away - 2, away - 1).heading - leg(back, back + 1).heading) < -0.5;
    if (turnsBack || gap === 0 || 2 * gap > Math.min(at(steps, away), at(steps, back))) return;
    for (let fix = away; fix < back; fix++) strays.add(fix);
  });
  return placed.filter((_, index) => !strays.has(index));
}

/** `strays` counts the fixes that would have added to the length. */
export function trackOf({ part, ...read }: Points): Track & { strays: number } {
  const [lat, lon, odometer] = [
    new Float64Array(read.lat),
    new Float64Array(read.lon),
    new Float64Array(read.odometer),
  ];
  const positions = { lat, lon };
  const real = lat.findIndex((north, point) => Math.abs(north) + Math.abs(at(lon, point)) > 0);
  const isBlank = (point: number): boolean =>
    lat[point] === 0 && lon[point] === 0 && legBetween(positions, point, real).metres > BLANK_FIX_M;
  const placed = indexesWhere(
    part.length,
    (point) => !Number.isNaN(at(lat, point) + at(lon, point)) && !isBlank(point),
  );
  const counted = indexesWhere(part.length, (point) => !Number.isNaN(at(odometer, point)));
  const readings = known(odometer);
  // The file's own distances follow the road, where straight lines cut its corners.
  const hasOdometer =
    counted.length >= 0.9 * placed.length &&
    readings.every((metres, index) => metres >= (readings[index - 1] ?? 0)) &&
    readings[0] !== readings.at(-1);
  const kept = hasOdometer ? counted : withoutStrays(positions, placed);
  if (kept.length < 2)
    throw new UserError('The file holds no track or route with positions or distances. Export the course itself.');
  const column = (): Samples => new Float64Array(kept.length);
  const [distance, altitude, heading] = [column(), column(), column()];
  kept.forEach((point, index) => {
    const height = read.altitude[point] ?? Number.NaN;
    altitude[index] = height > LOWEST_M && height < HIGHEST_M ? height : Number.NaN;
    if (index === 0) return;
    const before = kept[index - 1] ?? point;
    const leg = legBetween(positions, before, point);
    if (part[point] !== part[before] && leg.metres > WIDEST_GAP_M)
      throw new UserError(
        `The file holds separate tracks, ${Math.round(leg.metres / 1000)} km apart. Export only the race's.`,
      );
    distance[index] = hasOdometer ? at(readings, index) - at(readings, 0) : at(distance, index - 1) + leg.metres;
    heading[index] = Number.isNaN(leg.heading) ? at(heading, index - 1) : leg.heading;
  });
  const spacingOf = (points: number): number => at(distance, kept.length - 1) / (points - 1);
  if (!hasOdometer && spacingOf(kept.length) > WIDEST_SPACING_M)
    throw new UserError(
      `The file's points are ${round(spacingOf(kept.length) / 1000, 1)} km apart, too far to give a road's length. Export it as a track, or give distance and climb in its place.`,
    );
  return {
    distance,
    altitude: spacingOf(known(altitude).length) > WIDEST_SPACING_M ? undefined : altitude,
    heading: placed.length > 1 ? heading : undefined,
    strays: hasOdometer ? 0 : placed.length - kept.length,
  };
}

/** Whether two tracks set out from one place, as an event's routes do, where a course's parts follow each other. */
export function shareAStart(tracks: readonly Points[]): boolean {
  const first = (field: keyof Positions): Samples =>
    Float64Array.from(tracks, (track) => track[field].find((degrees) => !Number.isNaN(degrees)) ?? Number.NaN);
  const starts = { lat: first('lat'), lon: first('lon') };
  return tracks.some((_, one) =>
    tracks.slice(0, one).some((_, other) => legBetween(starts, one, other).metres < SAME_START_M),
  );
}
