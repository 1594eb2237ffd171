// A reply claims no more than its records show: no false record, no session twice, no verdict on days not judged.
import { expect, test } from 'vitest';
import { athleteWith, connect, day, rows } from '../../support/harness.js';
import { recorded, times } from '../../support/recordings.js';

const on = (offset, fields) => ({ start_date_local: `${day(offset)}T08:00:00`, ...fields });
const run = (offset, distance, moving_time, more) =>
  on(offset, { type: 'Run', distance, moving_time, elapsed_time: moving_time, ...more });
const numbered = (...activities) => ({ activities: activities.map((each, at) => ({ id: `i${at + 1}`, ...each })) });
const pedal = (seconds, power) => ({ seconds, power, hr: 135, cadence: 90 });
const ride = (offset, stretches) =>
  on(offset, { type: 'Ride', icu_ftp: 250, icu_average_watts: 180, moving_time: 400, stretches });
const spiked = (offset, watts) => ride(offset, [pedal(200, 180), pedal(2, watts), pedal(200, 180)]);

test('a race entered by hand is a record', async () => {
  const data = recorded(run(-9, 5200, 1300, { stretches: [{ seconds: 1300, speed: 4, every: 5 }] }));
  data.activities.push({ id: 'i2', ...run(-4, 5000, 1175, { race: true, source: 'MANUAL' }) });
  const { call } = await athleteWith(data);
  const record = async (to) =>
    rows((await call('review_period', { from: '-2w', to })).records).find(({ effort }) => effort === 'Run 5km');
  expect(await record('today')).toMatchObject({ best: '19:35', date: day(-4), best_ever: true });
  expect(await record('-6d')).toMatchObject({ best: '20:50', best_ever: false });
  expect(rows((await call('get_curves', { kind: 'pace', at: [5000] })).bests)).toMatchObject([{ time: '19:35' }]);
});

test('a review withholds the records of a burst that it did not check, and opens no recording', async () => {
  const burst = ride(-4, [pedal(100, 180), pedal(60, 700), pedal(100, 180)]);
  const { call, sim } = await athleteWith(recorded(ride(-6, [pedal(1300, 200)]), burst));
  const { records, notes } = await call('review_period', { from: '-2w' });
  expect(rows(records).map(({ best }) => best)).toEqual(['200 W', '200 W']);
  expect(rows(records).map(({ effort }) => effort)).toEqual(['Ride 5min', 'Ride 20min']);
  expect(notes.join()).toMatch(/from i2 are withheld. get_curves/);
  expect(sim.requests.filter(({ path }) => path.includes('streams'))).toEqual([]);
});

test("a review gives only a floor where a faulty run's day may hold the record", async () => {
  const leg = (seconds, speed) => ({ seconds, speed, every: 5 });
  const jumped = run(-4, 6160, 1205, { stretches: [leg(600, 4.5), leg(5, 152), leg(600, 4.5)] });
  const { call } = await athleteWith(recorded(run(-9, 5200, 1300, { stretches: [leg(1300, 4)] }), jumped));
  const { records } = await call('review_period', { from: '-2w' });
  expect(rows(records)).toEqual([
    { effort: 'Run 1km', best: '4:10 or better', unchecked: 'i2' },
    { effort: 'Run 5km', best: '20:50 or better', unchecked: 'i2' },
  ]);
  expect(rows((await call('get_curves', { kind: 'pace', at: [1000] })).bests)).toMatchObject([{ time: '3:42' }]);
});

test('race day stays within 12 requests, however many bests are faulty', async () => {
  const treadmill = (offset) =>
    run(offset, 6500, 1300, { trainer: true, stretches: [{ seconds: 1300, speed: 5, every: 5 }] });
  const spikes = [2600, 2700, 2800, 2900, 3000].map((watts, at) => spiked(-20 + at, watts));
  const { sim, account } = await athleteWith({
    ...recorded(
      ...spikes,
      treadmill(-9),
      treadmill(-7),
      run(-5, 10_000, 2400, { race: true, stretches: [pedal(9, 9)] }),
    ),
    sportSettings: [{ types: ['Ride'] }, { types: ['Run'] }],
  });
  for (const args of [
    { sport: 'Ride', distance: '40km', power: 200 },
    { sport: 'Triathlon', distance: 'olympic', race: day(3) },
  ]) {
    const { call } = await connect(sim, account.key);
    const before = sim.requests.length;
    expect((await call('plan_race', args)).notes.join()).toContain('are withheld');
    expect(sim.requests.length - before).toBeLessThanOrEqual(12);
  }
});

test('recovery is judged before the first activity too, and says from which day', async () => {
  const wellness = Array.from({ length: 30 }, (_, at) => ({
    id: day(at - 29),
    sleepSecs: at === 15 ? 16_200 : 27_000 + 1800 * (at % 2),
  }));
  const { call } = await athleteWith({ ...numbered(run(-5, 5000, 1500)), wellness });
  expect((await call('review_period', { from: '-5w' })).recovery).toMatchObject({
    judged_from: { sleep: day(-22) },
    spells_off_baseline: { sleep: 1 },
  });
});

test('a session recorded twice counts once in a series and in monotony', async () => {
  const session = (offset, icu_training_load) => on(offset, { type: 'Ride', moving_time: 3600, icu_training_load });
  const { call } = await athleteWith(numbered(session(-8, 70), session(-3, 140), session(-3, 140)));
  const range = { from: '-8d', to: '-2d' };
  const { highest, notes } = await call('analyze_metric', { metric: 'load', by: 'day', ...range });
  expect([highest.value, notes.join()]).toEqual([140, expect.stringContaining('Recorded twice: i3')]);
  // A mean of 30 over a deviation of √2600.
  expect((await call('analyze_zones', range)).load_variation.monotony).toBe(0.59);
});

test('a ride logged as a run is no longest run, and has no pace in SQL', async () => {
  const runs = [-9, -7, -5].map((offset) => run(offset, 10_000, 3300));
  const { call } = await athleteWith(numbered(...runs, run(-3, 19_000, 2700)));
  const { training, notes } = await call('predict_race', { distance: '10k' });
  expect([training.longest_km, notes.join()]).toEqual([10, expect.stringContaining('Implausibly fast: i4')]);
  const { sports, biggest } = await call('review_period', { from: '-2w' });
  expect(rows(sports)).toMatchObject([{ distance_km: 30, longest_km: 10 }]);
  expect(rows(biggest)).toContainEqual(expect.objectContaining({ period: 'day', by: 'distance_km', value: 10 }));
  expect(rows((await call('list_activities', { sort: 'distance' })).activities).at(-1).implausible_pace).toBe(true);
  const sql = 'select min(pace_s_per_km), max(distance_m) from activities';
  expect((await call('query_history', { sql })).result.rows).toEqual([[330, 19_000]]);
});

test('a comparison has the metrics asked for, and names one that no summary has', async () => {
  const session = (offset, icu_average_watts) => on(offset, { type: 'Ride', moving_time: 3600, icu_average_watts });
  const { call } = await athleteWith(numbered(session(-20, 150), session(-10, 180), session(-3, 200)));
  const reply = await call('summarize_training', {
    from: '-6d',
    compare: 'previous',
    metrics: ['avg_power', 'calories'],
  });
  const key = Object.keys(reply.totals).find((name) => reply.totals[name] === 200);
  expect(reply.compared_with[key]).toBe(180);
  expect(reply.notes.join()).toContain('range has kcal_burned');
});

test('efficiency is read from its factor, and a listed recording that is not there is not counted', async () => {
  const fields = { type: 'Ride', moving_time: 4000, average_heartrate: 140, icu_efficiency_factor: 1.25 };
  const { call } = await athleteWith(numbered(on(-3, { ...fields, stream_types: ['time'] })));
  expect(rows((await call('analyze_efficiency')).outdoor.months)).toMatchObject([{ w_per_bpm: 1.25, power_w: 175 }]);
  expect((await call('check_data_quality')).activities_with.columns).not.toContain('recording');
});

test('a recording without reps is not called missing', async () => {
  const { call } = await athleteWith(recorded(ride(-3, times(2, [pedal(300, 230)]))));
  expect(JSON.stringify(await call('search_intervals'))).not.toContain('unknown');
});

test('a timer left running is named, and makes no biggest day; a long hard day does', async () => {
  const long = (offset, distance, hours, load) =>
    on(offset, { type: 'Ride', distance, moving_time: hours * 3600, icu_training_load: load });
  const { call } = await athleteWith(numbered(long(-9, 17_000, 14, 42), long(-5, 12_000, 5, 200)));
  const { biggest, totals, notes } = await call('review_period', { from: '-2w' });
  expect(rows(biggest)).toContainEqual({ period: 'day', by: 'time_h', when: day(-5), value: 5 });
  expect(totals.time_h).toBe(19);
  expect(notes.join()).toMatch(/timer ran on: i1\./);
  const { findings } = await call('check_data_quality');
  expect(rows(findings).filter(({ kind }) => kind === 'implausible')).toMatchObject([{ activity: 'i1' }]);
  const sql = 'select sum(moving_s), sum(implausible_time) from activities';
  expect((await call('query_history', { sql })).result.rows).toEqual([[19 * 3600, 1]]);
});

test('days without readings are not days without dips', async () => {
  const wellness = Array.from({ length: 60 }, (_, ago) => ({
    id: day(-ago),
    restingHR: 50,
    hrv: ago < 2 || ago > 13 ? 60 : null,
  }));
  const { call } = await athleteWith({ ...numbered(run(-40, 5000, 1500)), wellness });
  const { recovery } = await call('review_period', { from: day(-14) });
  expect(recovery).toEqual({ days_with_readings: { hrv: 3 }, spells_off_baseline: { resting_hr: 0 } });
});
