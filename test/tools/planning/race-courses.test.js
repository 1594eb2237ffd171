import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Encoder, Profile } from '@garmin/fitsdk';
import { expect, test } from 'vitest';
import { gpxOf, gpxPoints, pointsAlong } from '../../support/courses.js';
import { athleteWith, day, rows, temporaryFolder } from '../../support/harness.js';

const secondsOf = (clock) => clock.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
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
  events: [race('City Marathon', 'Run', 42_195, 20), race('Alpen', 'Ride', 104_000, 30)],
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
