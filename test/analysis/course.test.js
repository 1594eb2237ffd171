import { Encoder, Profile } from '@garmin/fitsdk';
import { describe, expect, test } from 'vitest';
import {
  climbOf,
  courseAlong,
  courseWithClimb,
  flatCourse,
  lappedTo,
  wholeOf,
} from '../../src/analysis/course/course.ts';
import { riderOf } from '../../src/analysis/course/rider-fit.ts';
import { rideWithMean } from '../../src/analysis/course/riding.ts';
import { sectionsOf, terrainOf } from '../../src/analysis/course/sections.ts';
import { parseTemperature, parseWind } from '../../src/analysis/course/weather.ts';
import { readCourse } from '../../src/analysis/files/course-file.ts';
import { trackOf } from '../../src/analysis/files/course-track.ts';
import { timelineOf } from '../../src/analysis/recording/timeline.ts';
import { METRIC } from '../../src/training/units.ts';
import { gpxOf, gpxPoints, gpxTrack, pointsAlong, tcxCourse } from '../support/courses.js';
import { record } from '../support/recordings.js';

const HILL = pointsAlong([
  [2000, 0],
  [2000, 5],
  [2000, -5],
]);
const read = async (file) => courseAlong(trackOf((await readCourse(Buffer.from(file))).whole.points));
const climb = (course) => climbOf(course, wholeOf(course));

function fitCourse(points) {
  const encoder = new Encoder();
  encoder.onMesg(Profile.MesgNum.FILE_ID, { type: 'course' });
  const semicircles = (degrees) => Math.round((degrees * 2 ** 31) / 180);
  for (const { lat, lon, altitude } of points)
    encoder.onMesg(Profile.MesgNum.RECORD, { positionLat: semicircles(lat), positionLong: semicircles(lon), altitude });
  return encoder.close();
}

describe('a course file', () => {
  test.each([
    ['a track', gpxTrack(HILL)],
    ['segments', gpxTrack(HILL.slice(0, 50), HILL.slice(50))],
    ['a route', gpxOf(`<rte>${gpxPoints(HILL, 'rtept')}</rte>`)],
    [
      'a track beside its turns',
      gpxOf(`<rte>${gpxPoints(HILL.slice(0, 3), 'rtept')}</rte><trk><trkseg>${gpxPoints(HILL)}</trkseg></trk>`),
    ],
    ['a hole in the heights', gpxTrack(HILL.with(20, { ...HILL[20], altitude: -300 }))],
    ['a blank fix', gpxTrack(HILL.with(20, { lat: 0, lon: 0 }))],
    ['a stray fix', gpxTrack(HILL.with(20, { ...HILL[20], lon: -7.01 }))],
    ['three stray fixes', gpxTrack(HILL.map((point, at) => (at > 20 && at < 24 ? { ...point, lon: -7.02 } : point)))],
    ['TCX', tcxCourse(HILL)],
    ['FIT', fitCourse(HILL)],
  ])('with %s gives the same hill', async (_, file) => {
    const course = await read(file);
    expect(course.metres).toBeCloseTo(6000, 0);
    // Smoothing over 75 m either side takes 5% of half that off the top.
    expect(climb(course)).toBeCloseTo(98.1, 0);
    const cuts = sectionsOf(course, 8).map(({ end }) => Math.round((end * course.cell_m) / 200) * 200);
    expect(cuts).toEqual([2000, 4000, 6000]);
  });

  test.each([
    ['', /empty/],
    ['lat,lon\n45,7', /not a GPX/],
    [gpxTrack(HILL).slice(0, 3000), /cut short/],
    [gpxOf('<wpt lat="45" lon="7"/>'), /no track or route/],
    [gpxTrack(HILL).replace('45.0000000', '45,0'), /"45,0" as a point's lat/],
    [gpxTrack(HILL.slice(0, 10), HILL.slice(90)), /separate tracks, 4 km apart/],
    [gpxOf(`<rte>${gpxPoints([HILL[0], HILL[60], HILL[120]], 'rtept')}</rte>`), /points are 3 km apart/],
  ])('that is bad (%#) is refused with the cause', (file, cause) => expect(read(file)).rejects.toThrow(cause));

  test('keeps a real turning point at the end of a long straight', async () => {
    const out = HILL.slice(0, 41);
    expect((await read(gpxTrack([...out, HILL[60], ...out.toReversed()]))).metres).toBeCloseTo(6000, 0);
  });

  test("follows the road between a Garmin route's points, whose own heights are too few", async () => {
    const road = gpxPoints(
      [...HILL.slice(1), ...HILL.toReversed()].map(({ lat, lon }) => ({ lat, lon })),
      'gpxx:rpt',
    );
    const first = gpxPoints([HILL[0]], 'rtept').replace('</rtept>', `<extensions>${road}</extensions></rtept>`);
    const course = await read(gpxOf(`<rte>${first}${gpxPoints([{ ...HILL[0], altitude: 5 }], 'rtept')}</rte>`));
    expect([Math.round(course.metres), course.surveyed]).toEqual([12_000, 0]);
  });

  test('is lapped only if it is a loop', async () => {
    expect(climb(lappedTo(await read(gpxTrack(HILL)), 18_000))).toBeCloseTo(294.4, 0);
    expect(lappedTo(courseWithClimb(6000, 400), 18_000).withheld).toMatch(/no loop.*400 m above/);
    expect(lappedTo(flatCourse(6000), 15_000).withheld).toMatch(/no number of laps/);
  });

  test('with 5 m of noise keeps its hills and gains none', async () => {
    let seed = 1;
    function noise() {
      seed = (seed * 16_807) % 2_147_483_647;
      return 10 * (seed / 2_147_483_647 - 0.5);
    }
    const noisy = (stretches) =>
      read(gpxTrack(pointsAlong(stretches, 20).map((point) => ({ ...point, altitude: point.altitude + noise() }))));
    expect(climb(await noisy([[40_000, 0]]))).toBeLessThan(15);
    expect(
      Math.abs(
        climb(
          await noisy([
            [5000, 0],
            [4000, 5],
            [4000, -5],
          ]),
        ) - 200,
      ),
    ).toBeLessThan(12);
  });

  test('never joins a descent and a flat as one slope', async () => {
    const passes = (count) =>
      read(
        gpxTrack(
          pointsAlong(
            Array(count)
              .fill([
                [15_000, 8],
                [15_000, -8],
                [10_000, 0],
              ])
              .flat(),
            250,
          ),
        ),
      );
    const three = await passes(3);
    expect(sectionsOf(three, 8).map((span) => terrainOf(three, span))).toEqual(
      Array(3).fill(['climb', 'descent', 'flat']).flat(),
    );
    expect(terrainOf(three, { start: 300, end: 800 })).toBe('rolling');
    const six = await passes(6);
    expect(sectionsOf(six, 8).map((span) => terrainOf(six, span))).toEqual(
      Array(6).fill(['climb', 'descent', 'flat']).flat(),
    );
  });

  test('keeps each main climb and descent out of the rolling ground around it', async () => {
    // Five times: four bumps of 30 m, a climb of 180 m in three pitches, and its descent.
    const bumps = Array(4)
      .fill([
        [1000, 3],
        [1000, -3],
      ])
      .flat();
    const part = [...bumps, [2000, 0], [1000, 4], [1000, 9], [1000, 5], [2000, -9], [10_000, 0]];
    const course = await read(gpxTrack(pointsAlong(Array(5).fill(part).flat(), 100)));
    const sections = sectionsOf(course, 8);
    const terrainAt = (metres) =>
      terrainOf(
        course,
        sections.find(({ end }) => end * course.cell_m > metres),
      );
    for (const start of [0, 25_000, 50_000, 75_000, 100_000])
      expect([10_500, 12_500, 14_000].map((metres) => terrainAt(start + metres))).toEqual([
        'climb',
        'climb',
        'descent',
      ]);
    expect(sections).toHaveLength(2 * 5 + 6);
  });
});

describe('riding', () => {
  const rider = { mass_kg: 80, cda_m2: 0.3, crr: 0.005, top_mps: 15 };
  const seconds = (course, watts, more) => rideWithMean({ course, rider, ...more }, watts).seconds;

  test('on the flat, and into a wind, matches the closed formula', () => {
    // At 10 m/s: (0.005 × 80 × 9.81 + 0.6125 × 0.3 × 10²) × 10 / 0.975 = 228.7 W; into 60% of 5 m/s, with 13², 358.7 W.
    expect(seconds(flatCourse(10_000), 228.7)).toBeCloseTo(1000, 0);
    expect(seconds(flatCourse(10_000), 358.7, { wind: { mps: 5, from: 'head' } })).toBeCloseTo(1000, 0);
    const north = { ...flatCourse(10_000), headings: new Float64Array(200) };
    expect(seconds(north, 358.7, { wind: { mps: 5, from: 0 } })).toBeCloseTo(1000, 0);
  });

  test('up a steady 8% matches it too', () => {
    // At 4 m/s, in the air of 200 m: (784.8 × (0.08 + 0.004984) + 0.6008 × 0.3 × 4²) × 4 / 0.975 = 285.5 W.
    expect(seconds(courseWithClimb(5000, 400), 285.5)).toBeCloseTo(1250, 0);
  });

  test('has no cliff in time where the shape is assumed, and no ascent longer than a mountain', () => {
    expect(courseWithClimb(138_000, 5600).heights.at(-1)).toBeCloseTo(0);
    for (const metres of [15_000, 30_000, 60_000]) {
      const times = Array.from({ length: 15 }, (_, step) =>
        seconds(courseWithClimb(metres, metres * (0.026 + 0.002 * step)), 180),
      );
      for (const [step, time] of times.slice(1).entries()) {
        expect(time / times[step]).toBeGreaterThan(1);
        expect(time / times[step]).toBeLessThan(1.08);
      }
    }
  });

  test('is never slower with more power or less mass', () => {
    const [course, limits] = [courseWithClimb(12_000, 300), { cp: 250, w_prime: 20_000 }];
    const byPower = [100, 150, 200, 220, 240, 260, 300, 400].map((watts) => seconds(course, watts, { limits }));
    const byMass = [110, 90, 80, 70, 55].map((mass_kg) => seconds(course, 200, { rider: { ...rider, mass_kg } }));
    for (const times of [byPower, byMass]) expect(times).toEqual(times.toSorted((a, b) => b - a));
  });

  test('gives back the drag and mass of a ride, and notices one that fits no physics', () => {
    const stretches = [
      { seconds: 1200, speed: 10, power: 226.9, grade: 0 },
      { seconds: 1200, speed: 4, power: 285.3, grade: 8 },
    ];
    const fit = riderOf(timelineOf(record(stretches)), 'Ride');
    expect(Math.abs(fit.mass_kg - 80)).toBeLessThan(2);
    expect(Math.abs(fit.cda_m2 - 0.3)).toBeLessThan(0.02);
    const driven = [stretches[0], { ...stretches[1], speed: 12 }];
    expect(riderOf(timelineOf(record(driven)), 'Ride').withheld).toMatch(/fits no physics/);
    // Of those 80 kg, a rider of 78 would leave 2 for the bike.
    expect(riderOf(timelineOf(record(stretches)), 'Ride', 78).mass_kg).toBe(85);
  });
});

test('weather is read as people write it', () => {
  expect(['30C', '86 °F', '30'].map((text) => parseTemperature(text, METRIC))).toEqual([30, 30, 30]);
  expect(() => parseTemperature('86', METRIC)).toThrow(/28C or 82F/);
  expect(parseWind('18 km/h from the north-west', METRIC)).toEqual({ mps: 5, from: 315 });
  expect(parseWind('5m/s headwind', METRIC)).toEqual({ mps: 5, from: 'head' });
  expect(() => parseWind('strong', METRIC)).toThrow(/20km\/h/);
});
