// Unknown is not zero, and like is compared with like.
import { expect, test } from 'vitest';
import { twinsIn } from '../../../src/analysis/quality/duplicates.ts';
import { comparedRange } from '../../../src/tools/kit/arguments/compare-range.ts';
import { athleteWith, day, demo, rows, TODAY } from '../../support/harness.js';

const run = (offset, more, time = '08:00') => ({
  ...{ start_date_local: `${day(offset)}T${time}:00`, type: 'Run', moving_time: 3600, elapsed_time: 3600 },
  ...{ distance: 10_000, icu_training_load: 50, ...more },
});
const daily = (first, last, more) => Array.from({ length: last - first + 1 }, (_, at) => run(first + at, more));
const user = (activities) => athleteWith({ activities }, { toolset: 'full' });

test.each([
  ['a part week', '2026-06-15', '2026-06-17', 'this week', '2026-06-08', '2026-06-10'],
  ['a part month', '2026-06-01', '2026-06-17', undefined, '2026-05-01', '2026-05-17'],
  ['a month that is two weeks old', '2026-06-01', '2026-06-14', 'this month', '2026-05-01', '2026-05-14'],
  ['two weeks from a first', '2026-06-01', '2026-06-14', undefined, '2026-05-18', '2026-05-31'],
  ['a whole month', '2026-02-01', '2026-02-28', undefined, '2026-01-01', '2026-01-31'],
  ['a quarter', '2026-01-01', '2026-03-31', undefined, '2025-10-01', '2025-12-31'],
  ['a part year', '2026-01-01', '2026-06-17', '2026', '2025-01-01', '2025-06-17'],
  ['ten days that happen to start on a first', '2026-05-01', '2026-05-10', '-9d', '2026-04-21', '2026-04-30'],
])('%s has its like before it', (_, from, to, said, ...other) => {
  expect(Object.values(comparedRange('previous', { from, to }, TODAY, said))).toEqual(other);
});

test('days before the history give no rows, rates, changes or baseline, and the first day is named', async () => {
  // 70 km a week from Thursday 2026-05-07.
  const { call } = await user(daily(-41, -1));
  const weekly = await call('summarize_training', { sport: 'Run', compare: 'previous' });
  const weeks = rows(weekly.periods);
  expect(weeks[0]).toMatchObject({ week: '2026-05-04', distance_km: 40 });
  expect(weeks.map((week) => week.distance_vs_prior_4_weeks_pct)).toEqual([...Array(5), 0, undefined]);
  const month = await call('summarize_training', { from: 'this month', compare: 'previous' });
  for (const { compared_with } of [weekly, month]) {
    expect(compared_with).toMatchObject({ withheld: expect.stringContaining('2026-05-07') });
    expect(compared_with.change_pct).toBeUndefined();
  }
  const { baseline } = await call('analyze_metric', { metric: 'load', from: '-10d', to: '-1d' });
  expect(baseline).toMatchObject({ from: '2026-05-07', samples: 31, mean: 50, change_pct: 0 });
  expect(rows((await call('get_planning_context')).weeks_to_today)[0].week).toBe('2026-05-04');
});

test('a break in a longer history is rest, and a week without distance is unknown', async () => {
  const { call } = await user([run(-400), ...daily(-16, -10), ...daily(-9, -3, { distance: undefined })]);
  const weeks = rows((await call('summarize_training', { sport: 'Run' })).periods);
  expect([weeks.length, weeks[0].distance_km]).toEqual([12, 0]);
  const last = await call('summarize_training', { from: 'last week', to: 'last week', compare: 'previous' });
  expect(last.compared_with.change_pct).toEqual({ time: 0, load: 0 });
});

test('compare goes by sport, and power is never averaged across sports', async () => {
  const ride = (offset, distance) => run(offset, { type: 'Ride', distance, icu_average_watts: 200 }, '15:00');
  const { call } = await user([...daily(-16, -3, { icu_average_watts: 300 }), ride(-12, 40_000), ride(-5, 30_000)]);
  const week = { from: 'last week', to: 'last week', metrics: ['avg_power'] };
  const bySport = await call('summarize_training', { ...week, by_sport: true, compare: 'previous' });
  expect(rows(bySport.compared_with.sports)).toMatchObject([
    { sport: 'Ride', distance_km: 40, distance_change_pct: -25 },
    { sport: 'Run', distance_km: 70, distance_change_pct: 0 },
  ]);
  expect(rows(bySport.sports).map((row) => row.avg_power_w)).toEqual([200, 300]);
  expect((await call('summarize_training', week)).totals.avg_power_w).toBeUndefined();
  expect(await call('analyze_metric', { metric: 'power' })).toMatchObject({ sport: 'Run', mean: 300 });
  const { summary } = await call('show_chart', { chart: 'volume', metrics: ['avg_power'] });
  expect(summary).toMatch(/Run: 300 W overall.*Ride: 200 W overall/);
});

test('a restricted activity leaves its month as a floor', async () => {
  const { call } = await user([...daily(-77, -17), run(-30, { source: 'STRAVA' }, '18:00')]);
  const reply = await call('analyze_metric', { metric: 'distance', by: 'month', from: '2026-04' });
  expect(reply).toMatchObject({ samples: 2, highest: { date: '2026-05-01', value: 310, at_least: true } });
});

test('each period of a comparison is told its own restricted activities', async () => {
  const hidden = [-30, -60].map((offset) => run(offset, { source: 'STRAVA' }, '18:00'));
  const { call } = await user([...daily(-77, -17), ...hidden]);
  const { notes } = await call('summarize_training', { from: '2026-05', to: '2026-05', compare: 'previous' });
  expect(notes.join().match(/\d restricted [^.]*/g)).toEqual([
    '1 restricted activity from 2026-05-01 to 2026-05-31',
    '1 restricted activity from 2026-04-01 to 2026-04-30',
  ]);
});

test('pace comes from time and distance, and a sort by what no row has is refused', async () => {
  const { call, failure } = await user([run(-3, { distance: 12_000 }), run(-2)]);
  expect(rows((await call('list_activities', { sort: 'pace' })).activities).map(({ pace }) => pace)).toEqual([
    '5:00/km',
    '6:00/km',
  ]);
  expect(await failure('list_activities', { sort: 'avg_power' })).toContain('None of these activities has avg_power');
});

test('around keeps the anchor and both sides within the limit', async () => {
  const { call } = await user(daily(-15, -1));
  const { activities } = await call('list_activities', { around: day(-8), limit: 3 });
  expect(rows(activities).map(({ date }) => date)).toEqual([day(-7), day(-8), day(-9)]);
});

test('a copy is named, described and left out of without_duplicates; so is a pace beyond the athlete', async () => {
  const swims = [120, 118, 122, 64].map((pace, at) =>
    run(at - 9, { type: 'Swim', distance: 1000, moving_time: 10 * pace }),
  );
  const { call } = await user([
    ...swims,
    run(-2, { id: 'i8' }),
    run(-2, { id: 'i9', average_heartrate: 140 }, '08:01'),
  ]);
  for (const tool of ['list_activities', 'summarize_training']) {
    const { totals } = await call(tool, { sport: 'Run' });
    expect(totals).toMatchObject({ distance_km: 20, without_duplicates: { count: 1, distance_km: 10 } });
  }
  const found = rows((await call('check_data_quality')).findings);
  expect(found.find(({ kind }) => kind === 'duplicate')).toMatchObject({
    activity: 'i8',
    detail: 'The poorer copy of i9 (08:01, 60 min, 10 km, HR); this one: 08:00, 60 min, 10 km',
  });
  expect(found.filter(({ kind }) => kind === 'implausible')).toMatchObject([
    { date: day(-6), detail: expect.stringContaining('1:04/100m') },
  ]);
});

test.each([
  ['a part of a ride', { start: '08:30', moving_s: 1200, elapsed_s: 1200 }, 'overlap'],
  ['another sport at the same time', { start: '08:00', sport: 'Run' }, 'overlap'],
  ['a run during a long stop', { start: '09:00', sport: 'Run', moving_s: 1200, elapsed_s: 1200 }, undefined, 10_800],
  ['the next ride', { start: '09:00' }, undefined],
  ['a workout marked done', { start: '00:00', source: 'MANUAL', paired_event_id: 1, moving_s: 3000 }, 'marked_done'],
  ['a commute entered by hand', { start: '00:00', source: 'MANUAL', moving_s: 900 }, undefined],
])('%s beside an hour of riding', (_, other, kind, elapsed_s = 3600) => {
  const pair = [{ start: '08:00', elapsed_s }, other]
    .map((own) => ({
      date: TODAY,
      sport: 'Ride',
      moving_s: 3600,
      elapsed_s: 3600,
      ...own,
      start: `${TODAY}T${own.start}:00`,
    }))
    .sort((a, b) => a.start.localeCompare(b.start));
  expect(twinsIn(pair).map((twins) => twins.kind)).toEqual(kind ? [kind] : []);
});

test('sweet spot stands apart from the zones that it overlaps', async () => {
  const icu_zone_times = [1800, 600, 900, 300, 0, 0, 0]
    .map((secs, at) => ({ id: `Z${at + 1}`, secs }))
    .concat({ id: 'SS', secs: 900 });
  const { call } = await user([run(-2, { type: 'Ride', icu_zone_times })]);
  expect(await call('analyze_zones')).toMatchObject({
    split: { time_h: 1 },
    sweet_spot: { time_min: 15, pct_of_power_time: 25 },
  });
});

test('the demo is untidy in these ways too', async () => {
  const { call } = await demo('triathlete', { toolset: 'full' });
  const details = rows((await call('check_data_quality', { from: '-1y' })).findings).map(({ detail }) => detail);
  expect(details.filter((detail) => /^Entered by hand|beyond belief for a Swim/.test(detail)).length).toBe(2);
  const swims = rows((await call('list_activities', { from: '-40d', sport: 'Swim', metrics: ['pace'] })).activities);
  expect(swims.filter(({ pace }) => !pace)).toEqual([]);
});

test('a false mean heart rate without a maximum is in doubt in the list and in the audit alike', async () => {
  const { call } = await user([run(-2, { id: 'i1', average_heartrate: 251 }), run(-3, { average_heartrate: 151 })]);
  expect(rows((await call('list_activities')).activities).filter((row) => row.implausible_hr)).toMatchObject([
    { id: 'i1' },
  ]);
  const details = rows((await call('check_data_quality')).findings).map(({ detail }) => detail);
  expect(details.filter((detail) => detail.includes('heart rate is beyond belief'))).toHaveLength(1);
});

test('SQL over time says which activity has its time ignored', async () => {
  const { call } = await user([run(-2, { id: 'i1', icu_ignore_time: true }), run(-3)]);
  const reply = await call('query_history', { sql: 'select sum(moving_s) from activities' });
  expect(reply.result.rows).toEqual([[3600]]);
  expect(String(reply.notes)).toContain('Time totals leave out 1 activity (i1)');
});

test("a target for one sport is labelled where the week's load is of several", async () => {
  const target = { category: 'TARGET', type: 'Run', start_date_local: '2026-06-01T00:00:00', load_target: 200 };
  const on = (date, type) => ({ ...run(0, { type }), start_date_local: `${date}T08:00:00` });
  const activities = [on('2026-06-02', 'Run'), on('2026-06-03', 'Ride')];
  const { call } = await athleteWith({ activities, events: [target] }, { toolset: 'full' });
  const week = async (sport) =>
    rows((await call('review_plan', { from: '2026-06-01', to: '2026-06-07', sport })).weeks)[0];
  expect(await week()).toMatchObject({ done_load: 100, target_load: 200, target_only_for: 'Run' });
  const runs = await week('Run');
  expect([runs.done_load, runs.target_only_for]).toEqual([50, undefined]);
});
