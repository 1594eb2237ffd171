import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { athleteWith, day, rows, TODAY } from '../support/harness.js';
import { REFERENCE } from '../support/reference.js';

const session = (offset, more) => ({ start_date_local: day(offset), moving_time: 3600, ...more });
const days = (last, values, field) =>
  values.map((value, index) => ({ id: day(last - values.length + 1 + index), [field]: value }));
const customField = (type, code) => ({ type, name: code, content: { code, type: 'numeric', aggregate: 'AVERAGE' } });

describe('analyze_metric', () => {
  // On Mondays, so that the history begins with a whole week.
  const weekly = (loads) =>
    loads.map((load, index) => session(-2 - 7 * (loads.length - index), { icu_training_load: load }));

  test('weekly loads of 100, 110, 120 and 130 rise by 8.7% a week, whatever this week holds so far', async () => {
    const { call } = await athleteWith({
      activities: [...weekly([100, 110, 120, 130]), session(0, { icu_training_load: 5 })],
    });
    const reply = await call('analyze_metric', { metric: 'weekly_tss' });
    expect(reply).toMatchObject({ by: 'week', samples: 4, mean: 115, sd: 12.9 });
    expect(reply.trend).toMatchObject({ direction: 'rising', change_per_week: 10, pct_of_mean_per_week: 8.7 });
    expect(reply.baseline.withheld).toBe('The history begins on 2026-05-18.');
  });

  test('a week in which the history begins is no whole week', async () => {
    const { call } = await athleteWith({
      activities: [session(-22, { icu_training_load: 40 }), ...weekly([100, 120])],
    });
    expect(await call('analyze_metric', { metric: 'load' })).toMatchObject({ samples: 2, mean: 110 });
  });

  test('a week of rest is zero, and one with a restricted activity is a floor', async () => {
    const activities = [
      session(-28, { icu_training_load: 90 }),
      ...weekly([30, 60]),
      session(-13, { source: 'STRAVA' }),
    ];
    const reply = await (await athleteWith({ activities })).call('analyze_metric', { metric: 'load', from: day(-30) });
    expect(rows(reply.points).map(({ value }) => value)).toEqual([90, 0, 30, 60]);
    expect(rows(reply.points)[2].at_least).toBe(true);
    expect(reply).toMatchObject({ missing: 0, trend: { withheld: expect.stringContaining('4 samples') } });
  });

  test('noise is no trend', async () => {
    const { call } = await athleteWith({ activities: weekly([100, 140, 90, 150, 110, 130]) });
    // The slope is 60/17.5.
    const { trend } = await call('analyze_metric', { metric: 'load' });
    expect(trend).toMatchObject({ direction: 'no clear change', change_per_week: 3.43 });
    expect(trend.interval_95[0]).toBeLessThan(0);
  });

  test('percentiles, bins, the rolling mean and the baseline', async () => {
    const wellness = days(0, [57, 57, 57, 60, 63, 63, 63, 40, 50, 60, 70, 50], 'hrv');
    const { call } = await athleteWith({ wellness });
    const reply = await call('analyze_metric', {
      metric: 'hrv',
      from: '-4d',
      percentiles: [50, 90],
      bins: [60, 50],
      rolling_days: 3,
    });
    expect(reply.distribution).toMatchObject({ p50: 50, p90: 66 });
    expect(rows(reply.distribution.bins)).toEqual([
      { below: 50, count: 1 },
      { from: 50, below: 60, count: 2 },
      { from: 60, count: 2 },
    ]);
    expect(rows(reply.points).at(-1)).toEqual({ date: TODAY, value: 50, mean_3d: 60 });
    expect(reply.baseline).toMatchObject({
      samples: 7,
      mean: 60,
      sd: 3,
      change: -6,
      change_pct: -10,
      z: -2,
      latest_z: -3.33,
    });
    const chosen = await call('analyze_metric', {
      metric: 'hrv',
      from: '-4d',
      baseline_from: '-6d',
      baseline_to: 'today',
    });
    expect(chosen.baseline).toMatchObject({ from: day(-6), mean: 56.6 });
  });

  test("pace is time over distance in the athlete's unit, and lists show and sort it as pace", async () => {
    const run = (miles, moving_time) => session(-1, { type: 'Run', distance: miles * 1609.344, moving_time });
    const { call } = await athleteWith({
      profile: { measurement_preference: 'feet' },
      sportSettings: [{ types: ['Run'], pace_units: 'MINS_MILE' }],
      activities: [run(2, 720), run(10, 5400)],
    });
    expect(await call('analyze_metric', { metric: 'pace', by: 'day' })).toMatchObject({
      metric: 'pace_s_per_mi',
      mean: 510,
    });
    expect(rows((await call('list_activities', { sort: 'pace' })).activities).map(({ pace }) => pace)).toEqual([
      '6:00/mi',
      '9:00/mi',
    ]);
  });

  test('custom fields of days, activities and intervals are metrics, as are figures kept only for intervals', async () => {
    const { sim, call } = await athleteWith({
      customItems: [
        customField('INPUT_FIELD', 'Coffee'),
        customField('ACTIVITY_FIELD', 'Wind'),
        customField('INTERVAL_FIELD', 'Grip'),
      ],
      wellness: days(0, [1, 0, 5], 'Coffee'),
      activities: [session(-1, { id: 'i1', Wind: 7 }), session(-2, { Wind: 'NaN' })],
      intervals: {
        i1: [
          { moving_time: 300, average_dfa_a1: 1.1, wbal_start: 20_000, wbal_end: 15_000, Grip: 2 },
          { moving_time: 100, average_dfa_a1: 0.5, wbal_start: 15_000, wbal_end: 4000, Grip: 4 },
        ],
      },
    });
    const means = {
      coffee: 2,
      Wind: 7,
      Grip: 3,
      dfa_alpha1: 0.95,
      w_prime_balance_start_kj: 20,
      w_prime_balance_end_kj: 4,
    };
    for (const [metric, mean] of Object.entries(means))
      expect((await call('analyze_metric', { metric })).mean, metric).toBe(mean);
    expect(sim.requests.filter(({ path }) => path.startsWith('/activity/'))).toEqual([]);
  });

  test("today's form leaves out what is only planned", async () => {
    const { call } = await athleteWith({
      wellness: [{ id: day(-1), ctl: 60, atl: 50 }],
      events: [{ start_date_local: TODAY, icu_training_load: 300 }],
    });
    // 60 × e^(−1/42) − 50 × e^(−1/7)
    expect((await call('analyze_metric', { metric: 'tsb' })).latest).toEqual({ date: TODAY, value: 15.2 });
  });

  test('energy eaten is never energy burned, and readiness is judged on its own scale', async () => {
    const wellness = days(0, [2, 2, 2, 3, 4, 4, 4, 5], 'readiness').map((row) => ({
      ...row,
      kcalConsumed: 2800,
      carbohydrates: 400,
    }));
    const activities = [session(-1, { calories: 900, carbs_used: 150, carbs_ingested: 60 })];
    const { call } = await athleteWith({ wellness, activities });
    const meanOf = async (metric) => (await call('analyze_metric', { metric, from: 'yesterday' })).mean;
    const names = ['kcal_eaten', 'kcal_burned', 'carbs_eaten', 'carbs_used', 'carbs_ingested'];
    expect(await Promise.all(names.map(meanOf))).toEqual([2800, 900, 400, 150, 60]);
    const calories = await call('analyze_metric', { metric: 'calories' });
    expect(calories.metric).toBe('kcal_burned');
    expect(calories.notes.join()).toContain('Ask for kcal_eaten');
    expect(rows((await call('get_wellness', { from: 'yesterday' })).days)[0]).toMatchObject({ kcal_eaten: 2800 });
    expect(await call('get_activity', { activity: 'yesterday' })).toMatchObject({
      kcal_burned: 900,
      carbs_ingested_g: 60,
    });
    expect(rows((await call('get_today')).recovery)).toMatchObject([
      { metric: 'readiness', latest: 5, baseline_60d: 3, status: 'above' },
    ]);
  });

  test('SDNN stands in where there is no other HRV', async () => {
    const { call } = await athleteWith({ wellness: days(0, [44, 46], 'hrvSDNN') });
    expect(await call('analyze_metric', { metric: 'hrv' })).toMatchObject({ metric: 'hrv_sdnn_ms', mean: 45 });
  });

  test.skipIf(!REFERENCE)("every metric name of icuvisor's is understood", async () => {
    const [list] = /^Analysis metrics.*/m.exec(readFileSync(join(REFERENCE, 'peers.md'), 'utf8'));
    const names = list.split('`')[1].split(', ');
    const { call } = await athleteWith();
    expect(names.length).toBe(82);
    for (const metric of names) expect((await call('analyze_metric', { metric })).samples, metric).toBe(0);
  });
});

describe('correlate_metrics', () => {
  // Anscombe's quartet (1973): r is 0.816 and the slope 0.5 in each set.
  const X = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5];
  const Y = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
  const TIED_X = [8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8];
  const TIED_Y = [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89];

  test('a lag pairs a day with a later one, whichever side the activity is on', async () => {
    const activities = X.map((load, index) => session(index - 12, { icu_training_load: load }));
    const { call } = await athleteWith({ activities, wellness: days(0, Y, 'hrv') });
    const reply = await call('correlate_metrics', { x: 'load', y: 'hrv', lag_days: 2 });
    expect(reply).toMatchObject({ by: 'day', pairs: 11, r: 0.82, y_per_x: 0.5, interval_95: [0.42, 0.95] });
    expect(reply.finding).toBe('strong: y is higher when x is higher');
    expect((await call('correlate_metrics', { x: 'hrv', y: 'load', lag_days: -2, by: 'activity' })).r).toBe(0.82);
    expect((await call('correlate_metrics', { x: 'load', y: 'hrv', lag_days: 1 })).finding).toBe('could be chance');
  });

  test('activities of one day stay apart, and tied ranks are shared', async () => {
    const activities = TIED_X.map((x, index) =>
      session(-1, { start_date_local: `${day(-1)}T${10 + index}:00:00`, average_temp: x, decoupling: TIED_Y[index] }),
    );
    const { call, failure } = await athleteWith({ activities });
    const both = { x: 'temperature', y: 'decoupling' };
    expect(await call('correlate_metrics', both)).toMatchObject({ by: 'activity', pairs: 11, r: 0.82 });
    expect((await call('correlate_metrics', { ...both, method: 'spearman' })).r).toBe(0.5);
    expect((await call('correlate_metrics', { ...both, by: 'day' })).withheld).toContain('10 pairs');
    expect(await failure('correlate_metrics', { ...both, by: 'activity', lag_days: 1 })).toContain('no lag');
  });

  test('two slow drifts are not taken for a link, and a constant has none', async () => {
    const wellness = Array.from({ length: 60 }, (_, index) => ({
      id: day(-index),
      weight: 70 + index / 50,
      hrv: 80 - index / 5,
      restingHR: 50.1,
    }));
    const { call } = await athleteWith({ wellness });
    expect(await call('correlate_metrics', { x: 'weight', y: 'hrv' })).toMatchObject({
      r: -1,
      finding: 'could be chance',
    });
    expect((await call('correlate_metrics', { x: 'weight', y: 'rhr' })).withheld).toContain('never changes');
  });
});
