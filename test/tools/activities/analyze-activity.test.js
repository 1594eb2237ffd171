import { describe, expect, test } from 'vitest';
import { athleteWith, connect, demo, rows, simulate, TODAY, tokens } from '../../support/harness.js';
import { recorded, times } from '../../support/recordings.js';
import { REFERENCE, referenceJson } from '../../support/reference.js';

/** An athlete with FTP 250, LTHR 170 and maximum 190, and one activity. */
async function withActivity(activity, more = {}) {
  const session = await athleteWith({ ...recorded(activity), ...more });
  return { ...session, analyze: (args) => session.call('analyze_activity', { activity: 'i1', ...args }) };
}
const column = (table, name) => rows(table).map((row) => row[name]);

describe('the summary', () => {
  test('leaves pauses, heart-rate dropouts and null power out of its means', async () => {
    const stretches = [
      { seconds: 1800, power: 200, hr: 170 },
      { pause: 900 },
      { seconds: 600, power: null, hr: 0 },
      { seconds: 1800, power: 200, hr: 170 },
    ];
    const { analyze } = await withActivity({ stretches, icu_resting_hr: 50 });
    const reply = await analyze();
    // An hour at threshold heart rate is 100 by definition.
    expect(reply).toMatchObject({
      recorded_s: 4200,
      stopped_s: 900,
      avg_power_w: 200,
      normalized_power_w: 200,
      avg_hr_bpm: 170,
      work_kj: 720,
      hr_load: 100,
    });
    expect(reply.notes).toEqual([
      'No usable power reading for 10:00 of this time.',
      'No usable hr reading for 10:00 of this time, so any hr_load is a floor.',
      expect.stringContaining("Intervals.icu's summary"),
    ]);
  });

  test('weighs hard riding more, against the FTP of the day', async () => {
    const { analyze } = await withActivity({
      icu_ftp: 200,
      stretches: [
        { seconds: 3600, every: 5, power: 100 },
        { seconds: 3600, every: 5, power: 300 },
      ],
    });
    // ((100^4 + 300^4) / 2)^(1/4) is 253.0, and the 30 s between the levels takes off 0.3.
    expect(await analyze()).toMatchObject({
      avg_power_w: 200,
      normalized_power_w: 253,
      ftp_w: 200,
      intensity_factor: 1.26,
    });
  });

  test('takes resting heart rate from wellness, and says when there is none', async () => {
    const activity = { stretches: [{ seconds: 1800, hr: 120 }], icu_resting_hr: null };
    // 50 * 0.5e^0.96 / ((6/7)e^(1.92 * 6/7))
    expect((await (await withActivity(activity, { wellness: [{ id: TODAY, restingHR: 50 }] })).analyze()).hr_load).toBe(
      14.7,
    );
    const without = await (await withActivity(activity, { profile: { icu_resting_hr: null } })).analyze();
    expect([without.hr_load, without.notes]).toEqual([undefined, [expect.stringMatching(/No hr_load.*resting/)]]);
  });

  test('tells reps from jogs by intensity when every lap is typed as work', async () => {
    const jog = (seconds) => ({ seconds, speed: 2.5, cadence: 78, hr: 140 });
    const stretches = [jog(900), ...times(4, [{ seconds: 240, speed: 4.5, cadence: 88.5, hr: 172 }, jog(180)])];
    const reply = await (await withActivity({ type: 'Run', stretches, laps: true })).analyze();
    expect(column(reply.intervals, 'role')).toEqual(['warmup', ...times(3, ['work', 'recovery']), 'work', 'cooldown']);
    expect(reply).toMatchObject({
      reps: 4,
      work: { time: '16:00', cadence: 177, pace: '3:42/km' },
      recovery: { time: '9:00', cadence: 156 },
    });
    expect(reply.segments_from).toMatch(/roles by intensity/);
  });

  test('finds no reps in the automatic laps of a steady run', async () => {
    const stretches = [3.3, 3.4, 3.2, 3.45, 3.3].map((speed) => ({ seconds: 300, speed }));
    const reply = await (await withActivity({ type: 'Run', stretches, laps: true })).analyze();
    expect([reply.reps, reply.intervals.rows.length]).toEqual([0, 5]);
  });

  test('leaves out what the athlete marked to be ignored, in whole or in part', async () => {
    const stretches = [
      { seconds: 100, power: 200, hr: 150 },
      { seconds: 10, power: 3000, hr: 150 },
    ];
    const plain = await (await withActivity({ stretches })).analyze();
    expect(plain.notes).toContainEqual(expect.stringContaining('Left out as faulty: 1 spike'));
    const { analyze } = await withActivity({
      stretches,
      icu_ignore_hr: true,
      ignore_parts: [{ start_index: 100, end_index: 110, power: true }],
    });
    const reply = await analyze({ efforts: ['5s'] });
    expect([reply.avg_power_w, reply.avg_hr_bpm, column(reply.best_efforts, 'avg_power_w')]).toEqual([
      200,
      undefined,
      [200],
    ]);
    expect(reply.notes.join()).toMatch(/ignore it for this activity: hr.*a part of this activity: power/);
  });

  test.skipIf(!REFERENCE)(
    "reproduces the service's heart-rate load and interval means on real runs",
    async () => {
      const sim = await simulate({ account: `${REFERENCE}/data/accounts/runner`, now: '2026-07-30T10:00:00Z' });
      const { call } = await connect(sim, sim.keys.account);
      const runs = referenceJson('data/accounts/runner/activities.json').filter(({ type }) => type === 'Run');
      expect(runs).toHaveLength(24);
      for (const { id, icu_training_load } of runs) {
        const reply = await call('analyze_activity', { activity: id });
        const { icu_intervals } = referenceJson(`data/accounts/runner/intervals/${id}.json`);
        expect(Math.abs(reply.hr_load - icu_training_load), id).toBeLessThanOrEqual(0.5);
        expect(column(reply.intervals, 'avg_hr_bpm'), id).toEqual(icu_intervals.map((one) => one.average_heartrate));
      }
    },
    30_000,
  );
});

describe('a window', () => {
  const stretches = [
    { seconds: 600, power: 100, speed: 5 },
    { pause: 1200 },
    { seconds: 600, power: 300, speed: 10 },
    { seconds: 600, power: 200, speed: 10 },
  ];

  test('goes by elapsed time or distance across a stop, never by index', async () => {
    const { analyze, sim } = await withActivity({ stretches });
    expect(await analyze({ start: '30:00', end: '40 min' })).toMatchObject({
      start: '30:00',
      recorded_s: 600,
      avg_power_w: 300,
    });
    expect(await analyze({ start: '9km' })).toMatchObject({ start: '40:00', distance_km: 6, avg_power_w: 200 });
    expect(sim.requests.filter(({ path }) => path.includes('/streams'))).toHaveLength(1);
  });

  test('that cannot be used is refused with the cause', async () => {
    const { failure } = await withActivity({ stretches });
    const refusal = (args) => failure('analyze_activity', { activity: 'i1', ...args });
    expect(await refusal({ start: '12min', end: '20min' })).toMatch(/Nothing was recorded.*lasts 50:00/);
    expect(await refusal({ start: 'soon' })).toMatch(/not a time or a distance/);
    expect(await refusal({ efforts: ['20m'] })).toMatch(/minutes or metres/);
    expect(await refusal({ split: '0km' })).toMatch(/too short/);
    expect(await refusal({ split: '1s' })).toMatch(/over 250 rows/);
  });
});

describe('best efforts', () => {
  test('do not join two efforts across a stop, and list the next best apart', async () => {
    const stretches = [
      { seconds: 600, power: 150 },
      { seconds: 600, power: 320 },
      { pause: 1800 },
      { seconds: 600, power: 300 },
      { seconds: 600, power: 100 },
    ];
    const { analyze } = await withActivity({ stretches, icu_weight: 80 });
    const reply = await analyze({ efforts: ['10min', '20min', '2h'], count: 2 });
    expect(reply.best_efforts.rows).toEqual([
      ['10min', '10:00', 320, 4],
      ['10min', '50:00', 300, 3.75],
      ['20min', '0:00', 235, 2.94],
      ['20min', '50:00', 200, 2.5],
    ]);
    expect(reply.notes).toContain('No 2h stretch with power data.');
  });

  test('of a run go by distance', async () => {
    const { analyze } = await withActivity({
      type: 'Run',
      stretches: [
        { seconds: 500, speed: 3 },
        { seconds: 160, speed: 5 },
        { seconds: 500, speed: 4 },
      ],
    });
    // 800 m at 5 m/s, and the rest at 4 m/s.
    expect(column((await analyze({ include: ['best_efforts'] })).best_efforts, 'time')).toEqual([
      '1:20',
      '3:30',
      '6:02',
    ]);
  });

  test('and decoupling of a four-hour ride fit in 400 tokens', async () => {
    const reply = await (await demo('triathlete')).call('analyze_activity', {
      activity: 'saturday ride',
      include: ['best_efforts', 'decoupling'],
    });
    expect(reply.recorded_s).toBeGreaterThanOrEqual(14_400);
    expect(column(reply.best_efforts, 'effort')).toContain('20min');
    expect(reply.decoupling.decoupling_pct).toBeTypeOf('number');
    expect(tokens(reply)).toBeLessThanOrEqual(400);
  });
});

describe('decoupling', () => {
  const decoupling = async (stretches) =>
    (await (await withActivity({ stretches })).analyze({ include: ['decoupling'] })).decoupling;

  test('compares output per beat between the halves', async () => {
    // 1 - (190/147) / (200/140)
    expect(
      await decoupling([
        { seconds: 1800, power: 200, hr: 140 },
        { seconds: 1800, power: 190, hr: 147 },
      ]),
      // After the warm-up, the first half is 198 W at 141.4 bpm.
    ).toMatchObject({ decoupling_pct: 7.7, hr_drift_pct: 4, sample_s: 3000, part_used: '10:00 to 1:00:00' });
  });

  test.each([
    [
      /Not a steady effort/,
      times(10, [
        { seconds: 120, power: 330, hr: 165 },
        { seconds: 180, power: 110, hr: 140 },
      ]),
    ],
    [/Too short: 25 minutes/, [{ seconds: 1500, power: 200, hr: 140 }]],
    [
      /only 44% of the time/,
      [
        { seconds: 3000, every: 5, power: 200, hr: 140 },
        { seconds: 3000, every: 5, power: 200, hr: 0 },
      ],
    ],
    [/needs both heart rate and power/, [{ seconds: 3000, speed: 8, hr: 140 }]],
  ])('is withheld: %s', async (reason, stretches) => {
    expect(await decoupling(stretches)).toEqual({ withheld: expect.stringMatching(reason) });
  });
});

test('zones have inclusive upper bounds, and histograms round bins', async () => {
  const stretches = [
    { seconds: 100, power: 137, hr: 140 },
    { seconds: 200, power: 138, hr: 141 },
    { seconds: 700, power: 230, hr: 200 },
  ];
  const { analyze } = await withActivity({ stretches, icu_hr_zones: [140, 160, 190] });
  const { zones, histogram } = await analyze({ include: ['zones', 'histogram'] });
  expect(column(zones.power, 'seconds')).toEqual([100, 200, 0, 700, 0, 0, 0]);
  expect(column(zones.hr, 'seconds')).toEqual([100, 200, 700]);
  expect(histogram.power).toMatchObject({ unit: 'W', median: 230, sample_s: 1000 });
  expect(histogram.power.rows.filter(([, , seconds]) => seconds > 0)).toEqual([
    [130, 140, 300, 30],
    [230, 240, 700, 70],
  ]);
});

test('pace histograms leave standing out, and grade-adjusted pace allows for the hill', async () => {
  const stretches = [
    { seconds: 500, speed: 2.5, grade: 10 },
    { seconds: 60, speed: 0 },
    { seconds: 500, speed: 2.5, grade: 10 },
  ];
  const { histogram } = await (await withActivity({ type: 'Run', stretches })).analyze({ include: ['histogram'] });
  // 400 s a kilometre, over a factor of 1.44.
  expect(histogram).toMatchObject({ pace: { median: '6:40', sample_s: 1000 }, gap: { median: '4:38', unit: '/km' } });
});

test('a swim is split by the 100 yards of its pool', async () => {
  const sportSettings = [{ types: ['Swim'], pace_units: 'SECS_100Y', threshold_pace: 1 }];
  const stretches = [
    { seconds: 100, speed: 0.9144 },
    { seconds: 20, speed: 0 },
    { seconds: 80, speed: 1.143 },
  ];
  const { splits } = await (await withActivity({ type: 'Swim', stretches }, { sportSettings })).analyze({
    include: ['splits'],
  });
  expect(rows(splits)).toMatchObject([
    { distance_yd: 100, pace: '1:40/100y' },
    { distance_yd: 100, pace: '1:20/100y', stopped_s: 20 },
  ]);
});

test('what was not recorded is withheld section by section', async () => {
  const { analyze } = await withActivity({ type: 'Yoga', stretches: [{ seconds: 1, hr: 90 }] });
  const reply = await analyze({
    include: ['best_efforts', 'decoupling', 'zones', 'histogram', 'splits', 'climbs', 'w_balance', 'plan'],
  });
  expect(Object.keys(reply).filter((key) => reply[key].withheld)).toEqual([
    'best_efforts',
    'decoupling',
    'climbs',
    'w_balance',
    'plan',
  ]);
});

test('an activity without a recording is refused with the cause', async () => {
  const { failure } = await athleteWith({
    activities: [
      { id: 'i1', moving_time: 600 },
      { id: '77', source: 'STRAVA' },
    ],
  });
  expect(await failure('analyze_activity', { activity: 'i1' })).toMatch(/no recording/);
  expect(await failure('analyze_activity', { activity: '77' })).toMatch(/Strava/);
});

test('a 40-hour recording is analysed whole', async () => {
  const hour = [
    { seconds: 1200, every: 4, power: 220, hr: 140, speed: 4, grade: 5 },
    { seconds: 2400, every: 4, power: 130, hr: 120, speed: 8, grade: -1.25 },
  ];
  const reply = await (await withActivity({ stretches: times(40, hour) })).analyze({
    include: ['best_efforts', 'splits', 'climbs', 'w_balance', 'histogram'],
  });
  expect(reply).toMatchObject({ recorded_s: 144_000, distance_km: expect.closeTo(960, 1), avg_power_w: 160 });
  expect(column(reply.climbs, 'gain_m')).toEqual(times(40, [240]));
}, 20_000);

test("an FTP and a W' that are given take the place of the activity's", async () => {
  const { analyze } = await withActivity({ stretches: [{ seconds: 600, power: 220 }] });
  // Ten minutes at 20 W over spend 12 kJ.
  expect(await analyze({ ftp: 200, w_prime: 15_000 })).toMatchObject({
    intensity_factor: 1.1,
    w_balance: { critical_power_w: 200, w_prime_kj: 15, lowest_kj: 3 },
  });
  expect((await analyze()).intensity_factor).toBe(0.88);
});
