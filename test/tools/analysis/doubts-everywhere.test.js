import { expect, test } from 'vitest';
import { athleteWith, day, rows } from '../../support/harness.js';

const run = (id, offset, more) => ({
  ...{ id, start_date_local: `${day(offset)}T06:00:00`, type: 'Run', name: 'Run', distance: 10_000 },
  ...{ moving_time: 3000, elapsed_time: 3000, average_heartrate: 150, icu_training_load: 50 },
  ...{ icu_hr_zone_times: [600, 600, 600, 600, 600], ...more },
});
const ATHLETE = {
  sportSettings: [{ types: ['Run'], threshold_pace: 4, lthr: 170, hr_zones: [120, 135, 148, 165, 200] }],
  activities: [
    ...[-20, -15, -10, -6].map((offset, at) => run(`i${at + 1}`, offset)),
    run('i70', -3, { distance: 12_000, moving_time: 3600, elapsed_time: 3600 }),
    run('i71', -3, { distance: 13_000, moving_time: 3600, elapsed_time: 3600, source: 'MANUAL' }),
    // 8 km, with a zero too many.
    run('i80', 0, { distance: 80_000, moving_time: 2700, elapsed_time: 2700, source: 'MANUAL' }),
  ],
};
const [COPY, TYPO] = [/Recorded twice: i71\./, /Implausibly fast: i80\./];

test('every tool that shows or ranks activities names a copy and a mistyped distance', async () => {
  const { call } = await athleteWith(ATHLETE, { toolset: 'full' });
  const from = day(-21);
  const said = async (doubts, tool, args) => {
    const reply = await call(tool, args);
    for (const doubt of doubts) expect.soft(JSON.stringify(reply), tool).toMatch(doubt);
    return reply;
  };
  const both = (tool, args) => said([COPY, TYPO], tool, args);

  expect(await said([TYPO], 'get_activity', { activity: 'i80' })).toMatchObject({ implausible_pace: true });
  expect(await said([COPY], 'get_activity', { activity: 'i71' })).toMatchObject({ duplicate_of: 'i70' });
  const compared = await both('compare_activities', { activities: ['i71', 'i80'] });
  expect(rows(compared.activities)).toMatchObject([{ duplicate_of: 'i70' }, { implausible_pace: true }]);
  const listed = await both('list_activities', { from, sort: 'distance' });
  expect(rows(listed.activities)[0].id).toBe('i70');
  const totals = {
    distance_km: 145,
    without_duplicates: { distance_km: 132 },
    without_implausible: { distance_km: 52 },
  };
  expect(listed.totals).toMatchObject(totals);
  const summary = await both('summarize_training', { from, sport: 'Run', metrics: ['pace'] });
  expect(summary.totals).toMatchObject({ ...totals, longest_km: 12, pace: '5:00/km' });
  const week = await both('summarize_training', { from: day(-6), compare: 'previous' });
  expect(week.compared_with.without_implausible.change_pct.distance).toBe(120);
  const distances = await both('analyze_metric', { metric: 'distance', by: 'activity', from });
  expect(distances).toMatchObject({ mean: 10.4, highest: { value: 12 } });
  await both('correlate_metrics', { x: 'distance', y: 'load', from });
  const zones = await said([COPY], 'analyze_zones', { from, basis: 'hr' });
  expect(zones.notes.join()).toContain('Low, moderate and high are Z1-3, Z4, Z5 of 5 hr zones.');
  await both('analyze_efficiency', { from, sport: 'Run' });
  const review = await both('review_period', { from });
  expect([review.totals, rows(review.sports)[0]]).toMatchObject([totals, { longest_km: 12 }]);
  const leadUp = await both('review_period', { before: day(1) });
  expect(Math.max(...rows(leadUp.periods).map(({ longest_km = 0 }) => longest_km))).toBe(12);
  const predicted = await both('predict_race', { distance: 'half', result: '10k 45:00' });
  expect(predicted.training.longest_km).toBe(12);
  expect(rows((await call('plan_race', { sport: 'Run', distance: 'half' })).readiness)[0].longest_recent).toBe('12 km');
  expect(rows((await call('get_today')).done)).toMatchObject([{ id: 'i80', implausible_pace: true }]);
  await both('get_planning_context');
  await both('show_chart', { chart: 'volume', metrics: ['distance'], from });
  await said([COPY], 'show_chart', { chart: 'zones', from });
  const sql = 'SELECT max(distance_m) m FROM activities WHERE duplicate_of IS NULL AND NOT implausible_pace';
  expect(rows((await both('query_history', { sql })).result)).toEqual([{ m: 12_000 }]);
  const { findings } = await call('check_data_quality', { from });
  expect(rows(findings).flatMap(({ kind, activity }) => (/dupl|implaus/.test(kind) ? activity : []))).toEqual([
    'i71',
    'i80',
  ]);
});

test('notes and assumptions are those of the figures beside them', async () => {
  const activities = [run('i1', -2), run('i2', -1, { type: 'Swim', distance: 2000 })];
  const mixed = await athleteWith({ activities }, { toolset: 'full' });
  const summary = await mixed.call('summarize_training', { by_sport: true, metrics: ['pace'] });
  expect(JSON.stringify(summary)).not.toContain("No activity's summary");

  const wellness = [-9, -5, -2].map((ago) => ({ id: day(ago), sportInfo: [{ type: 'Ride', eftp: 200 + ago }] }));
  const ride = run('i1', -90, { type: 'Ride', distance: undefined });
  const { call } = await athleteWith({ activities: [ride], wellness }, { toolset: 'full' });
  expect(await call('analyze_metric', { metric: 'eftp' })).toMatchObject({ latest: { value: 198 } });
  const blind = await athleteWith(
    { activities: [-30, -20, -12, -5].map((ago) => run(`i${-ago}`, ago, { distance: undefined })) },
    { toolset: 'full' },
  );
  const predicted = await blind.call('predict_race', { distance: 'marathon', result: 'half 1:55:00' });
  expect([predicted.training.weekly_assumed_km, predicted.slower_for_volume_pct]).toEqual([50, undefined]);
});
