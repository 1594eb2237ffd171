import { expect, test } from 'vitest';
import { cleaned } from '../../../src/analysis/recording/clean/clean.ts';
import { athleteWith, day, rows } from '../../support/harness.js';

const each = (count, value) => Array.from({ length: count }, (_, second) => value(second));
const time = (count) => each(count, (second) => second);
const on = (id, offset, type, more) => ({ id, type, start_date_local: `${day(offset)}T08:00:00`, ...more });
const clean = (channels, activity = { sport: 'Ride' }) =>
  cleaned({ time: time(Object.values(channels)[0].length), channels }, activity);

/** 30 minutes at 5:00/km, with 600 m added half way. */
const JUMPED = {
  time: time(1801),
  distance: each(1801, (second) => second / 0.3 + (second >= 900 ? 600 : 0)),
  velocity_smooth: each(1801, () => 1 / 0.3),
};

test('a GPS jump is in no distance, best or curve', async () => {
  const { call } = await athleteWith({ activities: [on('i1', -3, 'Run')], streams: { i1: JUMPED } });
  const reply = await call('analyze_activity', { activity: 'i1', efforts: ['1km'] });
  expect(reply).toMatchObject({ distance_km: 6, pace: '5:00/km' });
  expect(rows(reply.best_efforts)[0].time).toBe('5:00');
  expect(reply.notes.join()).toContain('1 GPS jump, up to 600 m');
  const curve = await call('get_curves', { kind: 'pace', at: [400, 1000, 5000] });
  expect(rows(curve.bests).map((best) => best.time)).toEqual(['2:00', '5:00', '25:00']);
});

test('a heart rate of 255 is in no mean, stream or curve', async () => {
  const { call } = await athleteWith({
    activities: [on('i1', -3, 'Ride')],
    streams: { i1: { time: time(600), heartrate: each(600, (second) => (second < 120 ? 255 : 140)) } },
  });
  expect((await call('analyze_activity', { activity: 'i1' })).avg_hr_bpm).toBe(140);
  expect(rows((await call('get_activity_streams', { activity: 'i1' })).statistics)[0].max).toBe(140);
  expect(rows((await call('get_curves', { kind: 'hr', at: [60] })).bests)[0].hr_bpm).toBe(140);
});

test('behind two spikes, the curve finds the real sprint, and asks only once', async () => {
  const ride = (base, burst) => ({ time: time(400), watts: each(400, (second) => burst[second - 100] ?? base) });
  const { sim, call } = await athleteWith({
    activities: [on('i1', -9, 'Ride'), on('i2', -6, 'Ride'), on('i3', -3, 'Ride')],
    streams: {
      i1: ride(150, [600, 1100, 1200, 1150, 1050, 1000, 500]),
      i2: ride(200, [2400, 2400, 2400]),
      i3: ride(250, [3000, 3000, 3000]),
    },
  });
  const bests = async () => rows((await call('get_curves', { kind: 'power', at: [5, 300] })).bests);
  expect(await bests()).toMatchObject([
    { power_w: 1100, activity: 'i1' },
    { power_w: 250, activity: 'i3' },
  ]);
  const asked = sim.requests.length;
  await bests();
  expect([asked <= 10, sim.requests.length]).toEqual([true, asked]);
});

test('a calibrated treadmill is scaled to its summary, and an outdoor run is not', () => {
  const channels = { distance: [0, 3, 6, 9], speed: [3, 3, 3, 3] };
  expect(clean(channels, { sport: 'Run', indoor: true, distance_m: 12 }).channels).toEqual({
    distance: [0, 4, 8, 12],
    speed: [4, 4, 4, 4],
  });
  expect(clean(channels, { sport: 'Run', distance_m: 12 }).channels).toEqual(channels);
});

test.each([
  ['a track sprint', { power: [200, 900, 1700, 2050, 1950, 1600, 900] }],
  ['a descent at 100 km/h', { distance: each(20, (second) => 28 * second) }],
  ['soft pedalling downhill', { power: each(9, () => 0), cadence: each(9, () => 70), altitude: each(9, (s) => -s) }],
  ['a heart rate that rises fast', { hr: each(20, (second) => 100 + 5 * second) }],
])('%s is left alone', (_, channels) => {
  expect(clean(channels)).toMatchObject({ channels, faults: [] });
});

test.each([
  ['a spike within a sprint', 'power', { power: [1100, 1200, 4000, 1100, 1050] }, [1100, 1200, null, 1100, 1050]],
  ['a spike of two seconds', 'power', { power: [200, 1400, 1400, 200] }, [200, null, null, 200]],
  ['no watts while pedalling', 'power', { power: each(5, () => 0), cadence: each(5, () => 90) }, each(5, () => null)],
  ['a leap of heart rate', 'hr', { hr: [140, 205, 206, 141] }, [140, null, null, 141]],
  ['a jump there and back', 'distance', { distance: [0, 8, 16, 700, 32, 40] }, [0, 8, 16, null, 32, 40]],
  ['a tunnel', 'distance', { distance: [0, 10, 10, 10, 10, 50, 60] }, [0, 10, null, null, null, 50, 60]],
  ['altitude', 'altitude', { altitude: [5, 9], fixed_altitude: [100, 101] }, [100, 101]],
])('%s is mended', (_, name, channels, expected) => {
  expect(clean(channels).channels[name]).toEqual(expected);
});

test("a fault's length leaves out a pause within it", () => {
  const hr = each(600, (second) => (second >= 280 && second < 325 ? 255 : 140));
  const paused = each(600, (second) => second + (second >= 300 ? 171 : 0));
  expect(cleaned({ time: paused, channels: { hr } }, { sport: 'Run' }).faults).toMatchObject([
    { of: 'hr', seconds: 45 },
  ]);
});

test('a GPS jump does not win a comparison', async () => {
  const summary = { distance: 6600, moving_time: 1800 };
  const { call } = await athleteWith({
    activities: [on('i1', -3, 'Run', summary), on('i2', -2, 'Run', { distance: 6200, moving_time: 1800 })],
    streams: { i1: JUMPED },
  });
  const { activities, notes } = await call('compare_activities', { activities: ['i1', 'i2'] });
  expect(rows(activities)).toMatchObject([{ distance_km: 6, pace: '5:00/km' }, { pace: '4:50/km' }]);
  expect(notes.join()).toContain('i1 as faulty: 1 GPS jump');
});

test('a drive home is in no mean, and makes no fastest run', async () => {
  const [ran, drove] = [(value) => each(1200, () => value), (value) => each(200, () => value)];
  const driven = {
    time: time(1400),
    distance: each(1400, (second) => 3 * Math.min(second, 1200) + 10 * Math.max(0, second - 1200)),
    cadence: [...ran(85), ...drove(0)],
    heartrate: [...ran(160), ...drove(100)],
  };
  const { call } = await athleteWith({
    activities: [
      on('i1', -3, 'Run', { distance: 5590, moving_time: 1400 }),
      on('i2', -2, 'Run', { distance: 4900, moving_time: 1400 }),
    ],
    streams: { i1: driven },
  });
  expect(await call('analyze_activity', { activity: 'i1' })).toMatchObject({ distance_km: 3.6, avg_hr_bpm: 160 });
  const { activities } = await call('list_activities', { sort: 'pace' });
  expect(rows(activities)).toMatchObject([{ id: 'i2' }, { id: 'i1', distance_km: 3.6 }]);
  expect((await call('get_activity', { activity: 'fastest run' })).id).toBe('i2');
});

test('a race with a GPS jump predicts from the distance that was run', async () => {
  const race = on('i1', -3, 'Run', { race: true, distance: 6600, moving_time: 1800, elapsed_time: 1800 });
  const { call } = await athleteWith({ activities: [race], streams: { i1: JUMPED } });
  expect((await call('predict_race', { distance: '10k' })).based_on).toMatchObject({ distance_km: 6, time: '30:00' });
  // Riegel's rule takes 6 km in 30 minutes to 11,538 m in an hour.
  expect((await call('assess_thresholds', { sport: 'Run' })).sports[0].estimate_pace).toBe('5:12/km');
  expect((await call('analyze_metric', { metric: 'pace' })).lowest.value).toBe(300);
  expect(await call('analyze_activity', { activity: 'i1', start: 'last 10min' })).toMatchObject({
    recorded_s: 600,
    distance_km: 2,
  });
});
