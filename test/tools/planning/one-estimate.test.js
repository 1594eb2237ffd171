import { expect, test } from 'vitest';
import { athleteWith, day, rows } from '../../support/harness.js';

const user = (data) => athleteWith(data, { toolset: 'full' });

test('an open run and a run off the bike rest on the same fresh result', async () => {
  const leg = (type, time, distance, seconds) => ({
    ...{ type, race: true, start_date_local: `${day(-10)}T${time}:00` },
    ...{ distance, moving_time: seconds, elapsed_time: seconds },
  });
  const { call } = await user({ activities: [leg('Ride', '08:00', 40_000, 4200), leg('Run', '09:12', 10_000, 2655)] });
  // 44:15 over 1.03 + 40 x 0.0008.
  expect(await call('predict_race', { distance: '10km' })).toMatchObject({
    likely: { time: '41:40' },
    based_on: { time: '44:15', time_as_fresh: '41:40' },
  });
  expect((await call('plan_race', { sport: 'Run', distance: '10km' })).likely.time).toBe('41:40');
  const { legs } = await call('plan_race', { sport: 'Triathlon', distance: 'olympic' });
  expect(legs.at(-1).likely.time).toBe('44:15');
});

test('a ride takes the latest weight in wellness where the profile has none', async () => {
  const wellness = [
    { id: day(-5), weight: 61 },
    { id: day(-1), weight: 58 },
  ];
  const { call } = await user({ wellness });
  const reply = await call('plan_race', { sport: 'Ride', distance: '40km', power: 200 });
  expect(reply.based_on.mass_with_bike_kg).toBe(58 + 9);
  expect(reply.notes.join()).not.toContain('No weight');
  expect((await call('get_athlete_profile', {})).weight_kg).toBe(58);
});

test('a timed race is listed by its time, and the distance behind its needs is called assumed', async () => {
  const race = { category: 'RACE_A', type: 'Run', name: 'Forest 12 Hour', moving_time: 43_200 };
  const { call } = await user({ events: [{ ...race, start_date_local: `${day(40)}T00:00:00` }] });
  const { readiness, notes } = await call('plan_race', { race: 'Forest' });
  expect(rows(readiness)[0].race).toBe('12 h');
  expect(notes.join()).toContain('assume 118.8 km, at a usual pace');
});

test('a race with its distance only in its name is as long in every tool', async () => {
  const race = { category: 'RACE_A', type: 'Run', name: 'Harbour 10K', start_date_local: `${day(40)}T00:00:00` };
  const { call } = await user({ events: [race] });
  for (const tool of ['predict_race', 'plan_race'])
    expect((await call(tool, { race: 'Harbour' })).distance_km).toBe(10);
});
