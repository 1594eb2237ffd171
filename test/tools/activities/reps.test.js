import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { summarizeReps } from '../../../src/analysis/recording/efforts.ts';
import { structureIn } from '../../../src/analysis/recording/reps/structure.ts';
import { timelineOf } from '../../../src/analysis/recording/timeline.ts';
import { athleteWith, connect, day, demo, rows, simulate } from '../../support/harness.js';
import { noisy, record, recorded, times } from '../../support/recordings.js';
import { REFERENCE } from '../../support/reference.js';

const run = (seconds, speed, hr = 150) => ({ seconds, speed: noisy(speed, 0.25), hr });
const ride = (seconds, power) => ({ seconds, power: noisy(power, 30) });
const [JOG, STAND] = [run(600, 3), { seconds: 90, speed: 0, hr: 120 }];
const thresholds = { threshold_speed: 4, ftp: 250, lthr: 170 };
const structure = (sport, stretches, intervals = []) =>
  structureIn(
    { sport, thresholds, intervals },
    { sport_settings: [] },
    stretches && timelineOf(record(stretches), sport === 'Run'),
  );

test.each([
  ['jogged recoveries', 'Run', [JOG, ...times(4, [run(180, 4.4), run(90, 2.8)]), JOG], [180, 180, 180, 180]],
  ['walked recoveries', 'Run', [JOG, ...times(3, [run(60, 4.6), run(120, 1.3)]), JOG], [60, 60, 60]],
  ['standing rests', 'Run', [JOG, ...times(3, [run(200, 4.3), STAND]), JOG], [200, 200, 200]],
  ['a paused ladder', 'Run', [90, 180, 270, 90].flatMap((s) => [run(s, 4.4), { pause: 100 }]), [90, 180, 270, 90]],
  ['one long effort', 'Ride', [ride(900, 150), ride(1200, 255), ride(600, 130)], [1200]],
  ['sprints', 'Ride', [ride(900, 150), ...times(5, [ride(30, 500), ride(270, 120)])], [30, 30, 30, 30, 30]],
  [
    'a swim set',
    'Swim',
    times(4, [
      { seconds: 100, speed: 1 },
      { seconds: 15, speed: 0 },
    ]),
    [100, 100, 100, 100],
  ],
  ['traffic lights', 'Run', [400, 900, 150, 1100].flatMap((s) => [run(s, 3.6), { pause: 50 }]), []],
  [
    'lights that fall evenly',
    'Run',
    [
      [410, 40],
      [440, 55],
      [395, 35],
      [425, 50],
      [900, 45],
      [200, 0],
    ].flatMap(([s, pause]) => [run(s, 3.55), { pause }]),
    [],
  ],
  [
    'a tempo before short reps',
    'Run',
    [JOG, run(1200, 3.9), run(180, 2.6), ...times(4, [run(45, 5), run(75, 2.4)]), JOG],
    [1200, 45, 45, 45, 45],
  ],
  [
    'hill reps',
    'Run',
    [
      JOG,
      ...times(4, [
        { ...run(75, 3.1), grade: 9 },
        { ...run(110, 2.11), grade: -9 },
      ]),
      JOG,
    ],
    [75, 75, 75, 75],
  ],
  ['short sprints', 'Ride', [ride(900, 150), ...times(4, [ride(12, 1150), ride(288, 130)])], [12, 12, 12, 12]],
  ['kicks out of corners', 'Ride', [60, 400, 130, 700].flatMap((s) => [ride(s, 170), ride(7, 600)]), []],
  ['even stops in an easy run', 'Run', times(4, [run(500, 3), { pause: 60 }]), []],
  ['a fast finish', 'Run', [run(2400, 3), run(600, 3.9)], []],
  ['surges on the road', 'Ride', [20, 95, 45, 140, 30].flatMap((s) => [ride(400, 160), ride(s, 215)]), []],
])('the reps in %s', (_, sport, stretches, seconds) => {
  const found = structure(sport, stretches)?.reps.map(({ moving_s }) => moving_s) ?? [];
  expect(found).toEqual(seconds.map((length) => expect.toSatisfy((value) => Math.abs(value - length) <= 2)));
});

test('strides too short to count are named', async () => {
  const stretches = [run(200, 3), ...times(4, [run(9, 5.5), run(200, 3)])];
  const { call } = await athleteWith(recorded({ type: 'Run', start_date_local: day(-1), stretches }));
  const { reps, notes } = await call('analyze_activity', { activity: 'i1' });
  expect([reps, notes.join()]).toEqual([0, expect.stringContaining('4 bursts are too short')]);
});

test('a long rep and a short one show no fade', () => {
  const rep = (moving_s, avg_w) => ({ moving_s, avg_w });
  const fades = [1200, 60].map((first) => summarizeReps('Ride', [rep(first, 400), rep(60, 300)]).fade_percent);
  expect(fades).toEqual([undefined, 25]);
});

test('kilometre laps are reps only where they alternate', () => {
  const laps = (seconds) => seconds.map((s) => ({ work: true, distance_m: 1000, moving_s: s, speed_mps: 1000 / s }));
  expect(structure('Run', undefined, laps([340, 270, 265, 340, 335, 260, 330]))).toBeUndefined();
  expect(structure('Run', undefined, laps([340, 240, 330, 240, 330, 240, 340])).reps).toHaveLength(3);
});

test('two sessions are set side by side, with each rest and the drop in it', async () => {
  const session = (offset, speed, rested) => ({
    type: 'Run',
    start_date_local: day(offset),
    stretches: times(3, [{ seconds: 241, speed, hr: (second) => (second < 20 ? rested : 175) }, { pause: 119 }]),
  });
  const { call } = await athleteWith(recorded(session(-9, 4, 130), session(-2, 4.2, 120)));
  const { rep_by_rep } = await call('compare_activities', { activities: ['i1', 'i2'] });
  expect(rows(rep_by_rep.reps)[0]).toMatchObject({
    a_time: '4:00',
    a_pace: '4:10/km',
    a_rest: '2:00',
    a_hr_drop_bpm: 45,
    b_hr_drop_bpm: 55,
    b_vs_a_speed_pct: 5,
  });
});

test('a search reaches past 100 newer sessions of reps', async () => {
  const session = (offset, seconds) => ({
    start_date_local: day(offset),
    icu_ftp: 250,
    laps: true,
    stretches: times(2, [
      { seconds: 12, power: 100 },
      { seconds, power: 300 },
    ]),
  });
  const newer = Array.from({ length: 110 }, (_, index) => session(-1 - index, 20));
  const { call } = await athleteWith(recorded(session(-400, 20), ...newer));
  const { activities } = await call('search_intervals', { min_s: 15, max_s: 25, to: day(-105) });
  expect(rows(activities).map(({ date }) => date)).toEqual(
    [-105, -106, -107, -108, -109, -110, -400].map((ago) => day(ago)),
  );
});

test("the demo runner's untidy week is read as it was run", async () => {
  const { call } = await demo('runner');
  const on = (date, sport = 'run') => call('analyze_activity', { activity: `${date} ${sport}` });
  const track = await on('2026-04-28', 'track');
  expect(rows(track.rep_by_rep).map(({ time }) => time)).toEqual([...times(5, ['2:59']), '3:00']);
  expect(track.reps_from).toContain('pauses');
  expect((await on('2026-04-29')).notes.join()).toContain('scaled by 1.04');
  const jumped = await on('2026-05-02');
  expect([jumped.reps, jumped.notes.join()]).toEqual([0, expect.stringContaining('GPS jump')]);
  expect((await on('2026-05-03')).notes.join()).toContain('255 bpm');
});

describe.skipIf(!REFERENCE)('the recorded runner', () => {
  test('ran reps three times, and drifted 2.6% after the warm-up', async () => {
    const sim = await simulate({ account: join(REFERENCE, 'data', 'accounts', 'runner'), now: '2026-07-25T18:00:00Z' });
    const { call } = await connect(sim, sim.keys.account);
    const found = rows((await call('search_intervals', { min_pct: 0 })).activities);
    expect(found.map(({ id, reps }) => `${id} ${reps}`)).toEqual(['i700022 4', 'i700011 4', 'i700006 5']);
    const runs = rows((await call('list_activities', { from: 'all' })).activities);
    const analysed = await Promise.all(runs.map(({ id }) => call('analyze_activity', { activity: id })));
    expect(analysed).toHaveLength(25);
    expect(analysed.filter(({ reps }) => reps)).toMatchObject(found.map(({ id, reps }) => ({ id, reps })));
    // The service's best, 177, spans the rests of i700022.
    const { bests } = await call('get_curves', { kind: 'hr', sport: 'Run', at: [1200] });
    expect([JSON.stringify(bests).includes('i700006'), Math.round(rows(bests)[0].hr_bpm)]).toEqual([true, 176]);
    const reps = rows((await call('analyze_activity', { activity: 'i700022' })).rep_by_rep);
    // The clock jumps from 366 to 577, from 940 to 1112 and from 1474 to 1674, and ends at 2030.
    expect(reps.map(({ time }) => time)).toEqual(['6:06', '6:03', '6:02', '5:56']);
    expect(reps.map(({ rest }) => rest).slice(0, 3)).toEqual(['3:31', '2:52', '3:20']);
    const { decoupling } = await call('analyze_activity', { activity: '2026-07-10', include: ['decoupling'] });
    expect(decoupling.hr_drift_pct).toBe(2.6);
    const [running] = (await call('assess_thresholds')).sports;
    expect([running.estimate_pace, running.update_sport_settings]).toEqual([undefined, undefined]);
  });
});
