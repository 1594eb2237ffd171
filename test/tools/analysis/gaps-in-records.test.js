import { expect, test } from 'vitest';
import { auditOf } from '../../../src/analysis/quality/audit.ts';
import { fitnessSeries } from '../../../src/history/fitness.ts';
import { fitnessEntry } from '../../../src/tools/analysis/review/fitness.ts';
import { athleteWith, day, rows } from '../../support/harness.js';

const run = (offset, more) => ({
  ...{ start_date_local: `${day(offset)}T08:00:00`, type: 'Run', name: 'Run', distance: 10_000 },
  ...{ moving_time: 3000, elapsed_time: 3000, average_heartrate: 155, icu_training_load: 50, ...more },
});
const user = (data) => athleteWith(data, { toolset: 'full' });

test('a run too fast for its heart rate is in no mean or ranking, and is reported', async () => {
  const belt = { name: 'Belt', trainer: true, moving_time: 1900, elapsed_time: 1900, average_heartrate: 135 };
  const { call } = await user({ activities: [run(-9), run(-7), run(-5), run(-3), run(-2, belt)] });
  const listed = rows((await call('list_activities', { sort: 'pace' })).activities);
  expect(listed.at(-1)).toMatchObject({ name: 'Belt', implausible_pace: true });
  const { totals } = await call('summarize_training', { from: day(-3), metrics: ['pace'] });
  expect(totals).toMatchObject({ distance_km: 20, pace: '5:00/km' });
  const { findings } = await call('check_data_quality', {});
  expect(rows(findings)).toContainEqual(expect.objectContaining({ kind: 'implausible', name: 'Belt' }));
  expect(await call('analyze_metric', { metric: 'weekly load' })).toMatchObject({ metric: 'load', by: 'week' });
  const chart = await call('show_chart', { chart: 'curve', kind: 'pace', from: day(-4), compare: 'last_year' });
  expect(JSON.stringify(chart)).toContain(`The history begins on ${day(-9)}`);
});

test('runs without a distance are unknown, a race gives its distance, and SQL projects up to it', async () => {
  const race = { category: 'RACE_A', type: 'Run', name: 'Town 10k', distance: 10_000 };
  const { call } = await user({
    activities: [-50, -20, -3].map((offset) => run(offset, { distance: undefined })),
    events: [{ ...race, start_date_local: `${day(3)}T00:00:00` }],
  });
  const reply = await call('predict_race', { race: 'next' });
  expect(reply).toMatchObject({ distance_km: 10, withheld: expect.stringContaining('recorded for 3 runs') });
  expect(Object.keys(reply.training).filter((key) => !key.includes('assumed'))).toEqual(['weeks', 'runs']);
  const { findings } = await call('check_data_quality', {});
  expect(rows(findings)).toContainEqual(expect.objectContaining({ detail: 'Run: no distance for 3 activities' }));

  const cell = async (sql) => (await call('query_history', { sql })).result.rows[0][0];
  const { end } = await call('get_fitness', { from: 'today', to: day(3) });
  expect(await cell(`select fitness from wellness where date = '${day(3)}'`)).toBeCloseTo(end.fitness, 1);
  expect(await cell('select max(date) from wellness')).toBe(day(3));
});

test('a recording that is not listed is unknown', () => {
  const chosen = [{ id: 'i1', date: day(0), start: `${day(0)}T08:00:00`, sport: 'Run', source: 'GARMIN_CONNECT' }];
  const empty = { all: [], around: [], days: [], jumps: [], faults: [] };
  const { coverage } = auditOf({ ...empty, athlete: { sport_settings: [] }, range: {}, chosen });
  expect(coverage).toMatchObject([{ count: 1, recording: undefined, power: undefined }]);
});

test('wellness that starts late and has no loads is dated, and takes them from activities', async () => {
  const wellness = [-8, -7].map((offset) => ({ date: day(offset), fitness: 40, fatigue: 30 }));
  const activities = [-9, -8].map((offset) => ({ date: day(offset), sport: 'Ride', load: -10 * offset }));
  const history = { wellness: async () => wellness, activities: async () => activities };
  const [context, range] = [
    { history, athlete: { load_factors: {} }, today: day(0), note() {} },
    { from: day(-10), to: day(-5) },
  ];
  expect(await fitnessEntry(context, range, range)).toMatchObject({ start_date: day(-8), end_date: day(-7) });
  expect(await fitnessSeries(context, range)).toMatchObject({
    days: [{ load: 80 }, { load: 0 }],
    unrecorded: [{ load: 90 }],
  });
});

test('a rolling mean takes in the days before its range', async () => {
  const wellness = [40, 40, 40, 40, 40, 40, 75, 40].map((hrv, index) => ({ id: day(index - 7), hrv }));
  const { call } = await athleteWith({ wellness });
  const { points } = await call('analyze_metric', { metric: 'hrv', from: 'yesterday', by: 'day' });
  expect(rows(points).map(({ mean_7d }) => mean_7d)).toEqual([45, 45]);
});

test('a search for reps says which activities it could not look into', async () => {
  const ride = { type: 'Ride', start_date_local: `${day(-2)}T08:00:00`, moving_time: 5400, icu_average_watts: 220 };
  const { call } = await athleteWith({ activities: [{ ...ride, source: 'GARMIN_CONNECT' }] });
  expect((await call('search_intervals')).notes.join()).toContain('neither laps nor a recording for 1 of');
});

test('a total of distance counts the sessions that it misses, but not those in the gym', async () => {
  const gym = run(-1, { type: 'WeightTraining', distance: null });
  const { call } = await user({ activities: [run(-3), run(-2, { distance: null }), gym] });
  for (const tool of ['summarize_training', 'list_activities', 'review_period']) {
    const { totals } = await call(tool, { from: day(-3) });
    expect(totals, tool).toMatchObject({ count: 3, distance_km: 10, count_without_distance: 1 });
  }
});

test('a period has no peak fitness where training days lack a value', async () => {
  const history = {
    wellness: async () => [-4, -3].map((offset) => ({ date: day(offset), fitness: 50 + offset, fatigue: 40 })),
  };
  const range = { from: day(-10), to: day(-3) };
  const notes = [];
  const entryWith = (offset) => {
    const activities = async () => [{ date: day(offset), load: 50 }];
    return fitnessEntry(
      { today: day(0), history: { ...history, activities }, note: (text) => notes.push(text) },
      range,
      range,
    );
  };
  expect(await entryWith(-3)).toMatchObject({ peak: 47, peak_date: day(-3) });
  expect(await entryWith(-8)).not.toHaveProperty('peak');
  expect(notes).toEqual([expect.stringContaining('peak is unknown')]);
});

test('a ride too variable for decoupling is left out of its mean', async () => {
  const ride = (offset, icu_variability_index, decoupling) =>
    run(offset, {
      type: 'Ride',
      moving_time: 4000,
      average_heartrate: 130,
      icu_weighted_avg_watts: 180,
      icu_variability_index,
      decoupling,
    });
  const { call } = await user({
    activities: [...[-12, -10, -8, -6, -4].map((offset) => ride(offset, 1.05, 3)), ride(-2, 1.14, 11)],
  });
  expect(rows((await call('analyze_efficiency', {})).outdoor.months)).toMatchObject([
    { samples: 6, decoupling_pct: 3 },
  ]);
});

test('a baseline that starts a few days before the first reading names that day', async () => {
  const wellness = Array.from({ length: 58 }, (_, back) => ({ id: day(-back), restingHR: 50 + (back % 3) }));
  const { call } = await user({ wellness });
  const { baseline, notes } = await call('analyze_metric', { metric: 'resting_hr', from: day(-1) });
  expect(baseline).toMatchObject({ from: day(-57), to: day(-2) });
  expect(notes).toContainEqual(expect.stringContaining(day(-57)));
  expect(JSON.stringify(await call('get_wellness', { metrics: ['resting_hr'] }))).toContain(day(-57));
});
