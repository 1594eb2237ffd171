// The points of a GPX, TCX or FIT file, be it a route, a course or a recording.

import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UserError } from '../../lib/errors.ts';
import { nth } from '../../lib/samples.ts';
import { type Points, type ReadPoints, readXml } from './course-xml.ts';

/** Decoded samples take about a hundred times their size in memory. */
const MOST_FIT_BYTES = 3_000_000;
const FIT = { record: 20, lat: 0, lon: 1, altitude: 2, distance: 5, fineAltitude: 78, time: 253 };
/** The messages that name a sport, with their fields. */
const FIT_SESSION = { message: 18, start: 2, sport: 5, subSport: 6 };
const FIT_COURSE = { message: 31, sport: 4, subSport: 7 };
const FIT_SPORTS: Record<number, string> = { 1: 'running', 2: 'cycling', 5: 'swimming' };
const FIT_SUB_SPORTS: Record<number, string> = { 3: 'trail', 8: 'mountain biking', 46: 'gravel' };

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
