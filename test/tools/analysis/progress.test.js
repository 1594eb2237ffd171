import { describe, expect, test } from 'vitest';
import { athleteWith, day, demo, rows } from '../../support/harness.js';

const session = (offset, more) => ({ start_date_local: day(offset), moving_time: 3600, ...more });
const watts = (...blocks) => {
  const samples = blocks.flatMap(([seconds, power]) => Array(seconds).fill(power));
  return { time: samples.map((_, second) => second), watts: samples };
};
const routed = (call, name, args) => call('call_routed_tool', { name, arguments: args });

describe('am I really training 80/20?', () => {
  test.each([
    [
      [145, 172, 190],
      [600, 300, 100],
    ],
    [
      [130, 150, 160, 170, 190],
      [300, 300, 200, 100, 100],
    ],
  ])('zones of %j fold by where they lie', async (icu_hr_zones, icu_hr_zone_times) => {
    const { call } = await athleteWith({ activities: [session(-1, { icu_hr_zones, icu_hr_zone_times })] });
    expect((await call('analyze_zones')).split).toMatchObject({
      low_pct: 60,
      moderate_pct: 30,
      high_pct: 10,
      pattern: 'pyramidal',
    });
  });

  test('work per zone is estimated to the right total, or added up from the recording', async () => {
    const { sim, call } = await athleteWith({
      activities: [session(-1, { id: 'i1' })],
      streams: { i1: watts([1000, 150], [200, 250]) },
    });
    const work = async (args) => rows((await call('analyze_zones', args)).zones).map(({ work_kj }) => work_kj);
    // 200 kJ, shared as 1000 s × 65% to 200 s × 97.5%.
    expect(await work()).toEqual([0, 154, 0, 46, 0, 0, 0]);
    expect(sim.requests.filter(({ path }) => path.includes('streams'))).toEqual([]);
    expect(await work({ exact_kj: true })).toEqual([0, 150, 0, 50, 0, 0, 0]);
  });

  test('monotony counts rest days, and is withheld when a load is unknown or every day is the same', async () => {
    const week = (loads) =>
      loads.flatMap((load, index) => (load ? session(index - 7, { icu_training_load: load }) : []));
    const variation = async (activities) =>
      (await (await athleteWith({ activities })).call('analyze_zones', { from: '-6d' })).load_variation;
    // The mean is 60, and the squared deviations add up to 11,200, so the deviation is 40.
    const loads = [0, 60, 120, 20, 100, 40, 80];
    expect(await variation(week(loads))).toMatchObject({ from: day(-7), days: 7, monotony: 1.5, strain: 630 });
    expect(
      (await variation([...week(loads), session(-2, { source: 'STRAVA', start_date_local: `${day(-2)}T18:00:00` })]))
        .withheld,
    ).toContain('known load');
    const { call } = await athleteWith({ activities: week(loads.toReversed()) });
    expect((await call('analyze_zones')).load_variation).toMatchObject({ days: 7, unknown_days: 51 });
    expect((await variation(week(Array(7).fill(50)))).withheld).toContain('same load');
  });
});

test('how do my carbs per hour compare with earlier long runs?', async () => {
  const run = (offset, hours, carbs_ingested) =>
    session(offset, { type: 'Run', moving_time: 3600 * hours, carbs_ingested });
  const { call } = await athleteWith({
    activities: [run(-21, 2, 120), run(-14, 2, 0), run(-7, 2, null), run(-3, 1, 90), run(0, 2.5, 180)],
  });
  const reply = await routed(call, 'analyze_metric', { metric: 'carbs_per_hour', sport: 'Run', min_minutes: 90 });
  expect(reply).toMatchObject({ samples: 3, missing: 1, latest: { date: day(0), value: 72 }, mean_before_latest: 30 });
});

describe('my eFTP jumped overnight: which file is bad?', () => {
  test('duplicates, gaps and missing settings are found, and a brick is none of them', async () => {
    const at = (offset, time, more) =>
      session(offset, { start_date_local: `${day(offset)}T${time}:00`, icu_training_load: 50, ...more });
    const { call } = await athleteWith({
      sportSettings: [{ types: ['Ride'], ftp: 250 }, { types: ['Run'] }],
      wellness: [{ id: day(-20), hrv: 60 }],
      activities: [
        at(-20, '08:00', { id: 'i1' }),
        at(-20, '08:10', { id: 'i2' }),
        at(-20, '09:10', { type: 'Run', distance: 10_000 }),
        at(-5, '08:00', { id: 'i4', type: 'Run', distance: 30_000, icu_training_load: null }),
        at(-5, '08:01', { id: '55', source: 'STRAVA' }),
      ],
    });
    const reply = await call('check_data_quality');
    expect(rows(reply.findings).map(({ kind, activity, detail }) => [kind, activity ?? detail])).toEqual([
      ['duplicate', '55'],
      ['duplicate', 'i2'],
      ['missing_threshold', 'Run has no threshold pace'],
      ['implausible', 'i4'],
      ['no_load', 'Run: no load for 1 activity'],
      ['no_distance', 'Ride: no distance for 2 activities outdoors'],
      ['gap', `No activity for 14 days, up to ${day(-6)}`],
      ['stale_wellness', 'The last hrv reading'],
    ]);
    expect(reply).toMatchObject({ activities: 4, restricted: 1 });
  });

  test("the demo athlete's spike, double upload and miscounted swim are found, and nothing else", async () => {
    const reply = await (await demo('triathlete')).call('check_data_quality', { from: '-4m' });
    expect(
      rows(reply.findings)
        .map(({ kind }) => kind)
        .filter((kind) => kind !== 'eftp_jump'),
    ).toEqual(['power_spike', 'duplicate', 'implausible']);
  });
});

const NULLS = { name: null, moving_time: null, icu_ftp: null, icu_power_zones: null, lthr: null, icu_hr_zones: null };

test.each([
  ['nothing', { sportSettings: [] }],
  ['only restricted activities', { activities: [-20, -10, -1].map((offset) => session(offset, { source: 'STRAVA' })) }],
  ['only nulls', { activities: ['Ride', 'Run', 'Swim'].map((type) => session(-1, { ...NULLS, type, race: true })) }],
])('an account with %s gets reasons, not numbers', async (_, data) => {
  const { call } = await athleteWith(data);
  for (const [tool, args] of [
    ['analyze_metric', { metric: 'load' }],
    ['correlate_metrics', { x: 'load', y: 'hrv' }],
    ['analyze_zones', {}],
    ['analyze_zones', { from: '+3d' }],
    ['analyze_efficiency', {}],
    ['assess_thresholds', {}],
    ['predict_race', { distance: '10k' }],
  ]) {
    const text = JSON.stringify(await call(tool, args));
    expect(text, tool).toContain('"withheld"');
    expect(text, tool).not.toMatch(/NaN|Infinity|undefined|:null/);
  }
  expect((await call('check_data_quality')).recordings_read).toBe(0);
});
