import { expect, test } from 'vitest';
import { athleteWith, day, demo, rows } from '../../support/harness.js';
import { recorded } from '../../support/recordings.js';

test('digits that are a part of a name find that athlete', async () => {
  const { call, failure } = await demo('coach', { toolset: 'full' });
  expect((await call('check_connection', { athlete: '06' })).id).toBe('i300006');
  expect((await call('check_connection', { athlete: '12' })).id).toBe('i300012');
  expect(await failure('check_connection', { athlete: '099' })).toContain('No athlete matches "099"');
});

test("eFTP is given by day for each sport, and a kind of ride has its family's", async () => {
  const estimates = (ride, run) => [
    { type: 'Ride', eftp: ride },
    { type: 'Run', eftp: run },
  ];
  const { call } = await athleteWith({
    wellness: [
      { id: day(-2), sportInfo: estimates(250.4, 300) },
      { id: day(-1), sportInfo: estimates(254, 302) },
    ],
  });
  expect(rows((await call('get_wellness', { metrics: ['eFTP'], to: day(-1) })).days)).toEqual([
    { date: day(-2), eftp_w: 250, eftp_run_w: 300 },
    { date: day(-1), eftp_w: 254, eftp_run_w: 302 },
  ]);
  expect((await call('get_athlete_profile', { sport: 'GravelRide' })).eftp_w).toBe(254);
});

test('a rating is worse or better than usual, and a measure above or below', async () => {
  const usual = [8, 7, 6, 5, 4, 3, 2, 1].map((back) => ({ id: day(-back), mood: 2, soreness: 2, hrv: 60 }));
  const { call } = await athleteWith({ wellness: [...usual, { id: day(0), mood: 4, soreness: 1, hrv: 70 }] });
  const { summary } = await call('get_wellness', { metrics: ['mood', 'soreness', 'hrv'] });
  expect(rows(summary).map(({ status }) => status)).toEqual(['worse', 'better', 'above']);
});

test("where a recording and the service's summary differ, each says whose figure it gives", async () => {
  // Flat at 4 m/s is 4:10/km, adjusted or not. The service's 3.9 m/s is 4:16; its 3.98, or 4:11, is within 1%.
  const run = (back) => ({
    ...{ type: 'Run', start_date_local: day(-back), moving_time: 3000, distance: 11_940 },
    ...{ pace: 3.98, gap: 3.9, average_heartrate: 150, decoupling: 5.1 },
    stretches: [{ seconds: 3000, speed: 4, hr: 150, grade: 0 }],
  });
  const { call } = await athleteWith(recorded(run(2), run(1)), { toolset: 'full' });
  const analysis = await call('analyze_activity', { activity: 'i1', include: ['decoupling'] });
  expect(analysis).toMatchObject({ gap: '4:10/km', decoupling: { decoupling_pct: 0, intervals_icu_pct: 5.1 } });
  expect(analysis.pace).toBe('4:11/km');
  expect(analysis.intervals_icu).toEqual({ gap: '4:16/km' });
  expect((await call('analyze_activity', { activity: 'i1', end: '5km' })).intervals_icu).toBeUndefined();
  const compared = await call('compare_activities', { activities: ['i1', 'i2'] });
  expect(rows(compared.activities)[0]).toMatchObject({ pace: '4:11/km', gap: '4:16/km' });
  expect(compared.notes.filter((note) => note.startsWith("gap is Intervals.icu's"))).toHaveLength(1);
});
