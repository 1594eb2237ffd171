import { expect, test } from 'vitest';
import { cleaned } from '../../../src/analysis/recording/clean/clean.ts';
import { athleteWith, day, rows } from '../../support/harness.js';
import { record, recorded, times } from '../../support/recordings.js';

const run = (offset, stretches, more) => ({
  type: 'Run',
  start_date_local: `${day(offset)}T08:00:00`,
  stretches,
  ...more,
});
const steady = (seconds, speed) => [{ seconds, speed, every: 5 }];
const summary = (distance, moving_time) => ({ distance, moving_time, elapsed_time: moving_time });

test('treadmill bests give way to the outdoor ones beneath them, and are shown apart, scaled', async () => {
  const indoors = (offset) => run(offset, steady(1300, 5), { trainer: true, race: true, ...summary(5827.5, 1300) });
  const { call } = await athleteWith(
    recorded(run(-20, steady(1300, 4), summary(5200, 1300)), ...[-20, -15, -12, -10, -8, -6, -4, -2].map(indoors)),
  );
  const curve = await call('get_curves', { kind: 'pace', at: [1000, 5000] });
  expect(rows(curve.bests)).toMatchObject([{ time: '4:10' }, { time: '20:50', activity: 'i1' }]);
  // 5 m/s, scaled by 5,827.5 m over the stream's 6,475.
  expect(rows(curve.indoor_not_records)[0].time).toBe('3:42');
  expect((await call('predict_race', { distance: '5k' })).based_on).toMatchObject({ activity: 'i1', time: '20:50' });
  // The outdoor run shares its day with an indoor one, and only their recordings tell them apart.
  expect((await call('review_period', { from: '-4w' })).records).toBeUndefined();
});

test('bursts that the body did not feel are no bests, and are named', async () => {
  const pedal = (seconds, power, hr = 135, cadence = 90) => ({ seconds, power, hr, cadence });
  const ride = (offset, stretches) => ({
    start_date_local: day(offset),
    icu_ftp: 250,
    icu_average_watts: 180,
    stretches,
  });
  const { call } = await athleteWith(
    recorded(
      ride(-5, [pedal(200, 180), pedal(5, 1700), pedal(200, 180)]),
      ride(-4, [pedal(200, 180), pedal(12, 1150, 150, 115), pedal(200, 130)]),
      run(
        -3,
        [3, 11, 3].map((speed) => ({ seconds: speed > 3 ? 40 : 300, speed, hr: 140 })),
      ),
    ),
  );
  expect(rows((await call('get_curves', { kind: 'power', at: [5] })).bests)).toMatchObject([{ power_w: 1150 }]);
  expect(rows((await call('get_curves', { kind: 'pace', at: [400] })).bests)[0].time).toBe('2:13');
  const found = rows((await call('check_data_quality', {})).findings).filter(({ kind }) => /spike|jump/.test(kind));
  expect(found).toMatchObject([
    { kind: 'power_spike', activity: 'i1' },
    { kind: 'gps_jump', activity: 'i3' },
  ]);
});

test.each([
  ['a minute at 700 W with a flat heart rate', { power: 180 }, { seconds: 60, power: 700 }, 1],
  ['the same with a rising one', { power: 180 }, { seconds: 60, power: 700, hr: (s) => 130 + s / 2 }, 0],
  ['a finishing sprint near the highest heart rate', { power: 300, hr: 180 }, { seconds: 12, power: 1100 }, 0],
  ['30 s at 7 m/s with a flat heart rate', { speed: 3 }, { seconds: 30, speed: 7 }, 1],
  ['the same with quicker steps', { speed: 3, cadence: 82 }, { seconds: 30, speed: 7, cadence: 100 }, 0],
  ['a fast descent', { speed: 3 }, { seconds: 30, speed: 6.2, grade: -10 }, 0],
  ['a minute faster than anyone runs', { speed: 3 }, { seconds: 60, speed: 10, hr: (s) => 130 + s / 2 }, 1],
])('faults in %s', (_, level, burst, count) => {
  const around = { seconds: 120, hr: 130, ...level };
  const activity = { sport: level.speed ? 'Run' : 'Ride', thresholds: { ftp: 250, threshold_speed: 4, lthr: 170 } };
  expect(cleaned(record([around, { ...around, ...burst }, around]), activity).faults).toHaveLength(count);
});

test('drift leaves out a long warm-up, and is withheld where the halves differ', async () => {
  const ride = (...parts) => ({
    start_date_local: day(-2),
    stretches: parts.map(([minutes, power, hr]) => ({ seconds: 60 * minutes, power, hr, every: 5 })),
  });
  const { call } = await athleteWith(
    recorded(ride([25, 120, 105], [60, 180, 138]), ride([40, 180, 130], [30, 195, 140])),
  );
  const drift = async (activity) => (await call('analyze_activity', { activity, include: ['decoupling'] })).decoupling;
  expect(await drift('i1')).toMatchObject({ hr_drift_pct: 0, decoupling_pct: 0, part_used: '30:00 to 1:25:00' });
  const uneven = await drift('i2');
  expect([uneven.decoupling_pct, uneven.hr_drift_pct]).toEqual([-0.6, undefined]);
});

test('days before the history are in no weekly mean or comparison', async () => {
  const activities = times(21, [summary(5000, 1500)]).map((each, back) => ({
    id: `i${back + 1}`,
    type: 'Run',
    start_date_local: day(-back),
    ...each,
  }));
  const { call } = await athleteWith({ activities });
  const { training } = await call('predict_race', { distance: '10k' });
  expect(training).toMatchObject({ weeks: 3, weekly_km: 35, weekly_over_26_weeks_km: 35 });
  const compared = async (from) =>
    (await call('get_curves', { kind: 'pace', from, compare: 'previous' })).compared_with;
  expect(await compared('-13d')).toEqual({ from: day(-20), to: day(-14) });
  expect((await compared('-29d')).withheld).toContain(day(-20));
});

test('swims have their pace per 100 m, and a total that is not shown is no floor', async () => {
  const on = (offset, more) => ({
    id: `i${-offset}`,
    start_date_local: day(offset),
    moving_time: 1200,
    icu_training_load: 20,
    ...more,
  });
  const { call } = await athleteWith({ activities: [on(-60, { type: 'Swim', distance: 1000 }), on(-10), on(-3)] });
  expect(await call('analyze_metric', { metric: 'pace', sport: 'Swim' })).toMatchObject({
    metric: 'pace_s_per_100m',
    mean: 120,
  });
  expect(JSON.stringify(await call('summarize_training', { from: '-6d', compare: 'previous' }))).not.toContain('floor');
});

test('a tunnel makes no best, and the data check names it and the jump that it hides', async () => {
  const leg = (seconds, speed) => ({ seconds, speed });
  const { call } = await athleteWith(
    recorded(
      run(-9, [leg(600, 4), leg(99, 0), leg(1, 400), leg(600, 4)], summary(5200, 1300)),
      run(-5, [leg(600, 3.5), leg(1, 153.5), leg(600, 3.5)], summary(4353.5, 1201)),
    ),
  );
  const curve = await call('get_curves', { kind: 'pace', at: [400, 1000] });
  expect(rows(curve.bests)).toMatchObject([{ time: '1:40' }, { time: '4:10' }]);
  const { findings } = await call('check_data_quality');
  expect(JSON.stringify(findings)).toMatch(/No GPS for 100 s at 10:0\d, then 400 m at once/);
  expect(JSON.stringify(findings)).toMatch(/1 GPS jump, up to 150 m/);
});

test('an altimeter that resets is joined at the level of the longer part', () => {
  const altitude = [0, 1, ...times(6, [500, 501]).flat()];
  const { channels } = cleaned({ time: altitude.map((_, second) => second), channels: { altitude } }, { sport: 'Run' });
  expect(channels.altitude.slice(0, 4)).toEqual([499, 500, 500, 501]);
});

test('a stretch that mostly lacks heart rate has no mean of it', async () => {
  const leg = (seconds, hr) => ({ seconds, speed: 4, hr });
  const { call } = await athleteWith(recorded(run(-2, [leg(250, 150), leg(20, 140), leg(230, null), leg(250, 160)])));
  const { splits } = await call('analyze_activity', { activity: 'i1', include: ['splits'] });
  expect(rows(splits).map(({ avg_hr_bpm }) => avg_hr_bpm)).toEqual([150, undefined, 160]);
});

test('a mean heart rate above the maximum is in no mean, but that of a ride with a false peak is', async () => {
  const ride = (id, average_heartrate, max_heartrate) => ({
    id: `i${id}`,
    type: 'Ride',
    start_date_local: `${day(-id)}T08:00:00`,
    moving_time: 3600,
    average_heartrate,
    max_heartrate,
  });
  const { call } = await athleteWith({ activities: [ride(1, 120, 160), ride(2, 140, 255), ride(3, 238, 255)] });
  const { result } = await call('query_history', { sql: 'select avg(avg_hr) from activities' });
  expect(result.rows).toEqual([[130]]);
});
