import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Encoder, Profile } from '@garmin/fitsdk';
import { expect, test } from 'vitest';
import { gpxOf, gpxPoints, pointsAlong } from '../../support/courses.js';
import { athleteWith, day, rows, temporaryFolder } from '../../support/harness.js';
import { secondsOf } from '../../support/replies.js';

const race = (name, type, distance, offset) => ({
  category: 'RACE_A',
  name,
  type,
  distance,
  start_date_local: `${day(offset)}T00:00:00`,
});
const ATHLETE = {
  sportSettings: [
    { types: ['Ride'], ftp: 250 },
    { types: ['Run'], threshold_pace: 4 },
    { types: ['Swim'], threshold_pace: 1 },
  ],
  activities: [
    {
      id: 'i1',
      type: 'Run',
      start_date_local: `${day(-12)}T09:00:00`,
      race: true,
      distance: 10_000,
      moving_time: 2400,
      elapsed_time: 2400,
    },
  ],
  events: [
    race('City Marathon', 'Run', 42_195, 20),
    race('Alpen', 'Ride', 104_000, 30),
    race('Berg 10 Mile', 'Run', undefined, 40),
    race('Marathon Weekend 10K', 'Run', undefined, 50),
    race('Lake Marathon 42K', 'Run', undefined, 60),
  ],
};
const flat = (metres) => pointsAlong([[metres, 0]], 100);
const LAP = pointsAlong([
  [4000, 0],
  [1500, 6],
  [1500, -6],
  [3000, 0],
]);
const track = (points, tags = '') => `<trk>${tags}<trkseg>${gpxPoints(points)}</trkseg></trk>`;
const OLYMPIC = { sport: 'Triathlon', distance: 'olympic' };

test('a course is held against the race that it is given for', async () => {
  const { call, failure } = await athleteWith(ATHLETE);
  expect(await failure('plan_race', { race: 'City Marathon', content: gpxOf(track(flat(19_000))) })).toMatch(
    /19000 m long.*no number of laps makes 42195/,
  );
  const short = await call('plan_race', { race: 'Alpen', content: gpxOf(track(flat(100_000))) });
  expect([short.distance_km, short.notes.join()]).toEqual([100, expect.stringContaining('the race 104000 m')]);
  const content = gpxOf(track(flat(60_000)) + track(flat(100_000)));
  const chosen = await call('plan_race', { sport: 'Ride', distance: '100km', content });
  expect([chosen.distance_km, chosen.notes.join()]).toEqual([100, expect.stringContaining('part 2 of')]);
});

test("a file's own sport names its leg, and laps are paced alike", async () => {
  const { call } = await athleteWith(ATHLETE);
  const [, ride, run] = (await call('plan_race', { ...OLYMPIC, content: gpxOf(track(LAP, '<type>cycling</type>')) }))
    .legs;
  expect([ride.laps, run.climb_m]).toEqual([4, undefined]);
  const long = await call('plan_race', { sport: 'Ride', power: 170, distance: '120km', content: gpxOf(track(LAP)) });
  expect(rows(long.sections).map(({ terrain }) => terrain)).toEqual(['flat', 'climb', 'descent', 'flat']);
  const checked = await call('check_workout', { sport: 'Ride', workout: long.workout });
  expect([checked.workout, long.workout]).toEqual([long.workout, expect.stringContaining('12x')]);
  const lap_s = secondsOf(rows(long.sections).at(-1).elapsed);
  expect(Math.abs(12 * lap_s - secondsOf(long.likely.time))).toBeLessThan(12);
});

test('a whole triathlon in one file gives each leg its own ground', async () => {
  const legs = [
    ['swimming', 1500],
    ['cycling', 40_000],
    ['running', 10_000],
  ];
  const encoder = new Encoder();
  encoder.onMesg(Profile.MesgNum.FILE_ID, { type: 'activity' });
  let distance = 0;
  const timeAt = (metres) => new Date(Date.UTC(2025, 5, 1) + 200 * metres);
  for (const [sport, metres] of legs) {
    const startTime = timeAt(distance);
    for (const end = distance + metres; distance < end; distance += 20)
      encoder.onMesg(Profile.MesgNum.RECORD, { timestamp: timeAt(distance), distance });
    encoder.onMesg(Profile.MesgNum.SESSION, { sport, startTime });
  }
  const path = join(temporaryFolder(), 'race.fit');
  writeFileSync(path, encoder.close());
  const { call } = await athleteWith(ATHLETE);
  const content = gpxOf(
    legs.map(([, metres], at) => track(flat(metres), `<name>${['Swim', 'Bike', 'Run'][at]}</name>`)).join(''),
  );
  for (const file of [{ path }, { content }]) {
    expect((await call('plan_race', file)).legs).toMatchObject([
      {},
      { distance_km: expect.closeTo(40, 1) },
      { distance_km: expect.closeTo(10, 1) },
    ]);
    expect((await call('plan_race', { ...file, sport: 'Ride' })).distance_km).toBeCloseTo(40, 1);
  }
});

test("a triathlon's goal is shared among its legs, and a steep run's range is one that people run", async () => {
  const { call } = await athleteWith(ATHLETE);
  const { likely, legs } = await call('plan_race', OLYMPIC);
  const faster = (share) => new Date(1000 * share * secondsOf(likely.time)).toISOString().slice(12, 19);
  const { goal } = await call('plan_race', { ...OLYMPIC, goal: faster(0.97) });
  expect(goal).toMatchObject({ demand: 'a stretch', feasible: true });
  expect(secondsOf(goal.ride_time) / secondsOf(legs[1].likely.time)).toBeCloseTo(0.97, 2);
  expect((await call('plan_race', { ...OLYMPIC, goal: faster(0.8) })).goal.feasible).toBe(false);
  // The fastest vertical kilometres take about 29 minutes.
  const { range } = await call('plan_race', { sport: 'Run', distance: '5km', climb: '1000m' });
  expect(secondsOf(range[0])).toBeGreaterThan(29 * 60);
});

test("a race's name gives its length, and routes from one start are not added up", async () => {
  const { call, failure } = await athleteWith(ATHLETE);
  for (const [race, km] of Object.entries({ Berg: 16.09, Weekend: 10, Lake: 42.2 }))
    expect((await call('plan_race', { race })).distance_km).toBeCloseTo(km, 1);
  const outAndBack = (metres) => track([...flat(metres / 2), ...flat(metres / 2).toReversed()]);
  const ride = { sport: 'Ride', content: gpxOf(outAndBack(2000) + outAndBack(60_000)) };
  expect(await failure('plan_race', ride)).toMatch(/2 routes from one start, of 2000, 60000 m. Give distance/);
  expect((await call('plan_race', { ...ride, distance: '60km' })).distance_km).toBe(60);
});

test("a step's name and target are true of its ground and wind", async () => {
  const { call } = await athleteWith(ATHLETE);
  const plan = (points, more) => call('plan_race', { sport: 'Run', content: gpxOf(track(points)), ...more });
  const terrains = ({ sections }) => rows(sections).map(({ terrain }) => terrain);
  const hill = (level, length, grade) => [
    [level, 0],
    [length, grade],
    [length, -grade],
  ];
  const three = await plan(pointsAlong([...hill(2000, 700, 12), ...hill(2000, 700, 12), ...hill(2000, 700, 12)]));
  expect(terrains(three)).toEqual(Array(3).fill(['flat', 'climb', 'descent']).flat());
  const fondo = await plan(pointsAlong([...hill(80_000, 2000, 10), [60_000, 0]], 100), { sport: 'Ride' });
  expect(terrains(fondo)).toEqual(['flat', 'climb', 'descent', 'flat']);

  // At even effort, 8% up takes 1.328 times the flat's time and 8% down 0.864, so the goal makes the flat 300 s a km.
  const seven = await plan(
    pointsAlong(
      Array(7)
        .fill(hill(2000, 500, 8))
        .flat(),
    ),
    { goal: '1:48:22' },
  );
  const paces = { Flat: [300], Climb: [398], Descent: [259], Rolling: [398, 259] };
  const steps = [...seven.workout.matchAll(/(\w+) \S+ (\d:\d\d)-(\d:\d\d)/g)];
  expect(steps).toHaveLength(rows(seven.sections).length);
  for (const [, cue, slow, fast] of steps) {
    expect(Math.abs(secondsOf(slow) - paces[cue][0])).toBeLessThan(20);
    expect(Math.abs(secondsOf(fast) - paces[cue].at(-1))).toBeLessThan(20);
  }
  expect(seven.notes.join()).toContain('go by effort');

  // Normalised power is never below the mean, so the steps' middles must not be either.
  const hills = await plan(
    pointsAlong(
      Array(10)
        .fill(hill(3000, 1000, 8))
        .flat(),
      50,
    ),
    { sport: 'Ride', power: 180 },
  );
  const rolling = [...hills.workout.matchAll(/Rolling \S+ (\d+)-(\d+)w/g)];
  expect(rolling.length).toBeGreaterThan(0);
  for (const [, low, high] of rolling) expect((Number(low) + Number(high)) / 2).toBeGreaterThan(170);

  const windy = await plan([...flat(5000), ...flat(5000).toReversed()], { wind: '30km/h N' });
  const [out, back] = rows(windy.sections);
  expect([out, back]).toMatchObject([
    { to_km: 5, wind: 'head' },
    { to_km: 10, wind: 'tail' },
  ]);
  expect(secondsOf(out.elapsed) / secondsOf(back.elapsed)).toBeGreaterThan(0.53);
  expect((await call('check_workout', { sport: 'Run', workout: windy.workout })).workout).toBe(windy.workout);
});
