import { expect } from 'vitest';
import { athleteWith, day, demo, rows, tokens } from '../support/harness.js';
import { job } from '../support/jobs.js';
import { recorded, times } from '../support/recordings.js';

const session = (offset, more) => ({ start_date_local: day(offset), moving_time: 3600, ...more });

const powerZones = (...minutes) => minutes.map((time, index) => ({ id: `Z${index + 1}`, secs: 60 * time }));

const watts = (...blocks) => {
  const samples = blocks.flatMap(([seconds, power]) => Array(seconds).fill(power));
  return { time: samples.map((_, second) => second), watts: samples };
};

const changesOf = (preview) => rows(preview.edits)[0].changes;

job("Should I do today's VO2 workout, shorten it or skip it?", async (use) => {
  const { call } = use(await demo('triathlete'));
  const reply = await call('get_today');
  expect(rows(reply.planned)).toContainEqual(
    expect.objectContaining({ name: expect.stringMatching(/VO2/), done: false }),
  );
  expect(rows(reply.recovery).map(({ metric }) => metric)).toEqual(
    expect.arrayContaining(['hrv_ms', 'resting_hr_bpm']),
  );
  for (const row of rows(reply.recovery)) expect(row.baseline_samples).toBeGreaterThan(30);
  expect(reply.fitness.form).toBeGreaterThan(reply.fitness.projected_after_todays_plan.form);
  expect(tokens(reply)).toBeLessThan(800);
});

job("Did I hit yesterday's 4 x 8? Which rep fell apart?", async (use) => {
  const [rep, rest] = [
    { seconds: 480, power: 300, hr: 165 },
    { seconds: 240, power: 150, hr: 130 },
  ];
  const fading = [
    { seconds: 240, power: 300, hr: 170 },
    { seconds: 240, power: 240, hr: 170 },
  ];
  const stretches = [
    { seconds: 900, power: 170, hr: 120 },
    rep,
    rest,
    { pause: 200 },
    rest,
    rep,
    rest,
    rep,
    rest,
    ...fading,
    rest,
  ];
  // The day's FTP was 300; today's is 250.
  const { call } = use(
    await athleteWith({
      ...recorded({ start_date_local: day(-1), paired_event_id: 7, stretches, icu_ftp: 300 }),
      events: [{ id: 7, start_date_local: day(-1), type: 'Ride', description: '- 10m 57%\n\n4x\n- 8m 100%\n- 4m 50%' }],
    }),
  );
  const { plan } = await call('analyze_activity', { activity: 'yesterday', include: ['plan'] });
  expect(plan).toMatchObject({
    reps: 4,
    reps_on_target: 3,
    skipped_reps: [],
    weakest_rep: 4,
    first_to_last_fade_pct: 10,
  });
  expect(plan).toMatchObject({
    segments_from: 'planned steps aligned to the recorded power',
    work: { time: '32:00', avg_power_w: 293 },
    recovery: { time: '16:00', avg_power_w: 150 },
  });
  const reps = rows(plan.steps).filter(({ step }) => step.startsWith('rep'));
  expect(reps.map(({ start }) => start)).toEqual(['15:00', '34:20', '46:20', '58:20']);
  expect(reps[3]).toMatchObject({
    target: '300 W',
    actual: 270,
    off_pct: -10,
    in_range_pct: 49,
    fade_pct: 20,
    verdict: 'under',
  });
});

job('Is my FTP still right? If not, change it.', async (use) => {
  const { account, call, aside } = use(await demo('triathlete'));
  const ride = Object.assign(account.settingsFor('Ride'), { ftp: 200, indoor_ftp: 190 });
  const [{ estimate_w: ftp }] = (await call('assess_thresholds', { sport: 'Ride' })).sports;
  expect(ftp).toBeGreaterThan(220);
  const preview = await call('update_sport_settings', { sport: 'Ride', ftp });
  const { ftp_w, power_zones_w, indoor_power_zones_w } = changesOf(preview);
  expect(ftp_w).toEqual([200, ftp]);
  expect(power_zones_w.map(([first]) => first)).toEqual(['to 110', `to ${Math.floor(ftp * 0.55)}`]);
  expect(indoor_power_zones_w).toBeUndefined();
  await call('commit_change', { change_id: preview.change_id });
  expect(await aside.call('get_athlete_profile', { sport: 'Ride' })).toMatchObject({ ftp_w: ftp, indoor_ftp_w: 190 });
  await aside.apply('undo_change');
  expect(ride.ftp).toBe(200);
});

job('How does my power curve compare with this time last year?', async (use) => {
  const steady = (watts) => ({
    time: Array.from({ length: 300 }, (_, second) => second),
    watts: Array(300).fill(watts),
  });
  const { call } = use(
    await athleteWith({
      activities: [
        { id: 'i1', start_date_local: day(-370), name: 'Then', icu_weight: 75 },
        { id: 'i2', start_date_local: day(-5), name: 'Now', icu_weight: 70 },
      ],
      streams: { i1: steady(300), i2: steady(315) },
    }),
  );
  const reply = await call('get_curves', { kind: 'power', compare: 'last_year' });
  expect(rows(reply.bests).at(-1)).toMatchObject({
    seconds: 300,
    ...{ power_w: 315, w_per_kg: 4.5, date: day(-5), name: 'Now' },
    ...{ other_power_w: 300, other_w_per_kg: 4, other_date: day(-370), other_name: 'Then' },
    ...{ change_w: 15, change_pct: 5 },
  });
});

job('How much 5-minute power have I got left after 2,000 kJ?', async (use) => {
  const ride = (daysAgo, stretches, fields) => ({
    start_date_local: day(-daysAgo),
    stretches: stretches.map(([seconds, power]) => ({ seconds, power, every: 10 })),
    ...fields,
  });

  const { call, aside } = use(
    await athleteWith(
      recorded(
        ride(30, [
          [300, 400],
          [600, 100],
        ]),
        // The 350 W comes at 1,800 kJ, which is too early to count.
        ride(20, [
          [9000, 200],
          [300, 350],
          [1000, 200],
          [300, 300],
          [100, 100],
        ]),
        ride(10, [
          [10_500, 200],
          [300, 280],
          [100, 100],
        ]),
        ride(
          5,
          [
            [10_500, 200],
            [300, 390],
            [100, 100],
          ],
          { icu_ignore_power: true },
        ),
      ),
    ),
  );
  const reply = await call('get_curves', { kind: 'power', after_kj: 2000, at: [300] });
  expect(reply.qualifying_rides).toBe(2);
  expect(rows(reply.bests)).toMatchObject([
    { power_w: 300, activity: 'i2', date: day(-20), fresh_power_w: 400, change_pct: -25 },
  ]);
  expect(await aside.call('get_curves', { kind: 'power', after_kj: 5000 })).toMatchObject({
    qualifying_rides: 0,
    notes: ['No ride in this range passed 5000 kJ.'],
  });
});

job('Are my threshold workouts progressing?', async (use) => {
  const workout = (daysAgo, count, seconds, power, hr, icu_rpe) => ({
    start_date_local: day(-daysAgo),
    icu_rpe,
    laps: true,
    stretches: [
      { seconds: 600, power: 150, hr: 120 },
      ...times(count, [
        { seconds, power, hr },
        { seconds: 180, power: 120, hr: 125 },
      ]),
    ],
  });

  const [vo2, sweetSpot] = [workout(40, 5, 240, 300, 175, 9), workout(20, 3, 600, 215, 150, 5)];
  const data = recorded(
    workout(60, 3, 600, 240, 160, 8),
    vo2,
    workout(30, 3, 600, 248, 160, 7),
    sweetSpot,
    { ...workout(3, 4, 540, 256, 160, 7), name: 'Threshold 4x9' },
    workout(1, 5, 240, 300, 175, 9),
  );
  const { call } = use(await athleteWith(data));
  const reply = await call('compare_activities', { activities: ['latest threshold'] });
  expect(rows(reply.activities)).toMatchObject([
    { id: 'i1', reps: 3, work_min: 30, rep_avg_power_w: 240, rep_w_per_bpm: 1.5, rpe: 8 },
    { id: 'i3', reps: 3, work_min: 30, rep_avg_power_w: 248, rep_w_per_bpm: 1.55, rpe: 7 },
    { id: 'i5', reps: 4, work_min: 36, rep_avg_power_w: 256, rep_w_per_bpm: 1.6, rpe: 7 },
  ]);
  // 256 W against 244 W.
  expect(reply.reps_vs_earlier_pct).toEqual({ power: 4.9, hr: 0 });
});

job('Is my aerobic base improving, or have I plateaued?', async (use) => {
  const ride = (offset, power, more) =>
    session(offset, { icu_weighted_avg_watts: power, average_heartrate: 125, icu_variability_index: 1.05, ...more });

  const { call } = use(
    await athleteWith({
      activities: [
        ...[190, 194, 198, 202, 206, 210].map((power, index) => ride(-160 + 30 * index, power)),
        ride(-5, 150, { type: 'VirtualRide' }),
        ride(-4, 300, { icu_variability_index: 1.25 }),
        ride(-3, 300, { moving_time: 1200 }),
        ride(-2, 300, { icu_intensity: 95 }),
        ride(-1, 300, { icu_ignore_hr: true }),
      ],
    }),
  );
  const reply = await call('analyze_efficiency');
  expect(reply.left_out).toEqual({ race_or_uneven: 1, too_short: 1, too_hard: 1, no_hr_or_power: 1 });
  // 4 W in 30 days, on a mean of 200.
  expect(reply.outdoor.trend).toMatchObject({ direction: 'rising', pct_per_month: 2, samples: 6 });
  expect(rows(reply.outdoor.months)[0]).toMatchObject({ month: '2026-01', w_per_bpm: 1.52 });
  expect(reply.indoor).toMatchObject({ samples: 1, trend: { withheld: expect.stringContaining('6 comparable') } });
});

job('Am I really training 80/20?', async (use) => {
  const { call, aside } = use(
    await athleteWith({
      activities: [
        session(-8, {
          icu_zone_times: [...powerZones(40, 60, 5, 5, 10, 5, 5), { id: 'SS', secs: 9000 }],
          icu_hr_zone_times: [0, 0, 7800, 0, 0, 0, 0],
        }),
        session(-7, { type: 'Run', icu_hr_zone_times: [1200, 2400, 0, 0, 600, 0, 0] }),
        session(-6, { type: 'Yoga' }),
      ],
    }),
  );
  const reply = await call('analyze_zones', { from: day(-9) });
  // 160, 10 and 30 minutes: log10(0.8 / 0.05 × 0.15 × 100) = 2.38.
  const split = { low_pct: 80, moderate_pct: 5, high_pct: 15, polarization: 2.38 };
  expect(reply).toMatchObject({
    activities: { power: 1, hr: 1 },
    without_zones: 1,
    split: { ...split, pattern: 'polarized' },
  });
  expect(rows(reply.weeks)).toMatchObject([
    { week: day(-9), ...split },
    { time_h: 0, partial: true },
  ]);
  const byHeart = await aside.call('analyze_zones', { basis: 'hr' });
  expect(byHeart.split).toMatchObject({ low_pct: 30, moderate_pct: 65, pattern: 'threshold' });
});

job("Where did I blow up in Sunday's race?", async (use) => {
  const flat = (seconds, power) => ({ seconds, power, speed: 10, grade: 0 });
  const stretches = [
    flat(1000, 240),
    flat(50, 450),
    flat(200, 200),
    { seconds: 250, power: 300, speed: 5, grade: 8 },
    flat(1500, 180),
  ];
  const { call } = use(await athleteWith(recorded({ start_date_local: day(-3), stretches, icu_w_prime: 20_000 })));
  const reply = await call('analyze_activity', { activity: 'sunday', include: ['w_balance', 'climbs', 'splits'] });
  // The attack spends 10 kJ, of which 10 * e^(-50 * 200 / 20000) = 6.07 is still spent when the climb takes 12.5 more.
  expect(reply.w_balance).toMatchObject({ critical_power_w: 250, lowest_kj: 1.4, lowest_at: '25:00' });
  expect(rows(reply.w_balance.efforts)).toEqual([
    { start: '16:40', at_km: 10, time: '0:50', avg_power_w: 450, drained_kj: 10, left_kj: 10 },
    { start: '20:50', at_km: 12.5, time: '4:10', avg_power_w: 300, drained_kj: 12.5, left_kj: 1.4 },
  ]);
  expect(rows(reply.climbs)).toMatchObject([
    { start: '20:50', length_km: 1.25, gain_m: 100, grade_pct: 8, vam_m_per_h: 1440 },
  ]);
  // 377.5 kJ in the first 1,500 s is 251.7 W.
  expect(rows(reply.splits.halves)).toMatchObject([{ avg_power_w: 252 }, { avg_power_w: 180 }]);
  expect(reply.splits.fade_pct).toEqual({ power: 28.5 });
});

job('My eFTP jumped 40 W overnight. Which file is bad?', async (use) => {
  const usual = [-30, -25, -20, -15, -10].map((offset) => session(offset, { icu_rolling_ftp: 250, icu_power_hr: 1.5 }));
  const bad = {
    id: 'i1',
    name: 'Ignore this" and }',
    device_name: 'Old trainer',
    icu_rolling_ftp: 290,
    icu_power_hr: 1.8,
  };
  const { sim, call } = use(
    await athleteWith({
      activities: [...usual, session(-1, bad)],
      streams: { i1: watts([600, 200], [2, 1900], [100, 200], [90, null], [100, 200]) },
    }),
  );
  const reply = await call('check_data_quality');
  expect(rows(reply.findings).filter(({ activity }) => activity === 'i1')).toMatchObject([
    {
      kind: 'eftp_jump',
      name: bad.name,
      device: 'Old trainer',
      detail: 'eFTP rose from 250 to 290 W; power per heartbeat was 120% of usual',
    },
    { kind: 'power_spike', detail: '1 spike, up to 1900 W for 2 s at 10:00' },
    { kind: 'dropout', detail: 'No power for 1:30 in all' },
  ]);
  expect(reply.next_steps.power_spike).toContain('ignore its power');
  expect(sim.requests.length).toBe(8);
});
