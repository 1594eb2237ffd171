import { expect, test } from 'vitest';
import { athleteWith, day, demo, rows } from '../../support/harness.js';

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
