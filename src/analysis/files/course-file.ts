// The points of a GPX, TCX or FIT file, be it a route, a course or a recording.

import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../../lib/errors.ts';
import { at, indexesWhere, known, nth, type Samples } from '../../lib/samples.ts';
import type { Track } from '../course/course.ts';
import { type Points, type ReadPoints, readXml } from './course-xml.ts';

const EARTH_M = 6_371_000;
const RADIANS = Math.PI / 180;
/** Parts of a file that lie further apart than this are not one course. */
const WIDEST_GAP_M = 2000;
/** No route has a straight this long: the position is a receiver's blank, 0° by 0°. */
const BLANK_FIX_M = 300_000;
/** Decoded samples take about a hundred times their size in memory. */
const MOST_FIT_BYTES = 3_000_000;
const FIT = { record: 20, lat: 0, lon: 1, altitude: 2, distance: 5, fineAltitude: 78, time: 253 };
/** The messages that name a sport, with their fields. */
const FIT_SESSION = { message: 18, start: 2, sport: 5, subSport: 6 };
const FIT_COURSE = { message: 31, sport: 4, subSport: 7 };
const FIT_SPORTS: Record<number, string> = { 1: 'running', 2: 'cycling', 5: 'swimming' };
const FIT_SUB_SPORTS: Record<number, string> = { 3: 'trail', 8: 'mountain biking', 46: 'gravel' };

const [LOWEST_M, HIGHEST_M] = [-450, 9000];

/** More than these are pieces of one course, and no choice of courses. */
const MOST_PARTS = 12;
const SPORT_WORDS = { Swim: /swim/i, Ride: /cycl|bik|ride|riding/i, Run: /run/i };

interface Part {
  points: Points;
  sport?: string;
  kind?: string;
}

async function readFit(bytes: Uint8Array): Promise<ReadPoints> {
  if (bytes.length > MOST_FIT_BYTES)
    throw new UserError(`A FIT course holds at most ${MOST_FIT_BYTES / 1e6} MB. Export it as GPX.`);
  const { messagesOf, numberOf } = await import('../../workout/files/fit-read.ts');
  const messages = await messagesOf(bytes, [FIT.record, FIT_SESSION.message, FIT_COURSE.message]);
  const all = (kind: number): typeof messages => messages.filter((one) => one.global_message_number === kind);
  const [records, sessions] = [all(FIT.record), all(FIT_SESSION.message)];
  const column = (field: number): number[] => records.map((record) => numberOf(record, field) ?? Number.NaN);
  // Positions are signed, and the largest means none.
  const degrees = (raw: number): number =>
    Number.isNaN(raw) || raw === 2 ** 31 - 1 ? Number.NaN : ((raw | 0) * 180) / 2 ** 31;
  const coarse = column(FIT.altitude);
  const points = {
    lat: column(FIT.lat).map(degrees),
    lon: column(FIT.lon).map(degrees),
    altitude: column(FIT.fineAltitude).map((fine, index) => (fine || nth(coarse, index)) / 5 - 500),
    odometer: column(FIT.distance).map((centimetres) => centimetres / 100),
    part: records.map(() => 0),
  };
  const fields = sessions.length > 0 ? FIT_SESSION : FIT_COURSE;
  const stretches = all(fields.message).map((message, index) => {
    const began = numberOf(message, FIT_SESSION.start) ?? 0;
    const start = index && records.findIndex((record) => (numberOf(record, FIT.time) ?? 0) >= began);
    const words = [
      FIT_SUB_SPORTS[numberOf(message, fields.subSport) ?? 0],
      FIT_SPORTS[numberOf(message, fields.sport) ?? 0],
    ];
    return { start: start < 0 ? records.length : start, kind: words.join(' ') };
  });
  return { points, stretches };
}

/** By the haversine formula. */
function legBetween(
  { lat, lon }: Record<'lat' | 'lon', Samples>,
  from: number,
  to: number,
): { metres: number; heading: number } {
  const north = (at(lat, to) - at(lat, from)) * RADIANS;
  const east = (at(lon, to) - at(lon, from)) * RADIANS;
  const narrowing = Math.cos(at(lat, from) * RADIANS) * Math.cos(at(lat, to) * RADIANS);
  const metres = 2 * EARTH_M * Math.asin(Math.sqrt(Math.sin(north / 2) ** 2 + narrowing * Math.sin(east / 2) ** 2));
  return { metres, heading: Math.atan2(Math.sin(east) * Math.sqrt(narrowing), north) };
}

export function trackOf({ part, ...read }: Points): Track {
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
  const kept = hasOdometer ? counted : placed;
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
  return { distance, altitude, heading: placed.length > 1 ? heading : undefined };
}

/** The one sport that some words name. */
function sportIn(words = ''): string | undefined {
  const named = Object.entries(SPORT_WORDS).filter(([, pattern]) => pattern.test(words));
  return named.length === 1 ? named[0]?.[0] : undefined;
}

/** The whole file, and each of its tracks or sessions where it has several. */
export async function readCourse(bytes: Uint8Array): Promise<{ whole: Part; parts: Part[] }> {
  if (bytes.length === 0) throw new UserError('The file is empty.');
  const isFit = String.fromCharCode(...bytes.subarray(8, 12)) === '.FIT';
  // No names are shown, so the encoding needs no detecting, which would take longer than all the rest.
  const { points, stretches } = isFit ? await readFit(bytes) : readXml(legacyHookDecode(bytes));
  const isChoice = stretches.length > 1 && stretches.length <= MOST_PARTS;
  const parts = (isChoice ? stretches : []).map(({ start, kind, name }, index): Part => {
    const cut = (field: keyof Points): number[] => points[field].slice(start, stretches[index + 1]?.start);
    return {
      points: {
        lat: cut('lat'),
        lon: cut('lon'),
        altitude: cut('altitude'),
        odometer: cut('odometer'),
        part: cut('part'),
      },
      sport: sportIn(kind) ?? sportIn(name?.match(/\b(swim|bike|ride|cycle|run)\b/gi)?.join()),
      kind,
    };
  });
  const kind = stretches.find((stretch) => stretch.kind)?.kind;
  return { whole: { points, sport: sportIn(kind), kind }, parts };
}
