import { expect } from 'vitest';
import { athleteWith, day, rows, TODAY } from '../support/harness.js';
import { job } from '../support/jobs.js';
import { recorded } from '../support/recordings.js';

const MILE = 1609.344;
const FEET = { measurement_preference: 'feet' };

const changesOf = (preview) => rows(preview.edits)[0].changes;

const session = (offset, more) => ({ start_date_local: day(offset), moving_time: 3600, ...more });

job('Weekly mileage and longest run for 16 weeks. Am I building too fast?', async (use) => {
  const run = (offset, miles, type = 'Run') => ({ start_date_local: day(offset), type, distance: miles * 1609.344 });
  const { call } = use(
    await athleteWith({
      profile: { measurement_preference: 'feet' },
      activities: [
        ...[-35, -28, -21, -14].map((offset) => run(offset, 20)),
        ...[run(-9, 6, 'VirtualRun'), run(-5, 50, 'Ride'), run(-3, 19, 'TrailRun'), run(-1, 5)],
        { start_date_local: day(-2), source: 'STRAVA' },
      ],
    }),
  );
  const reply = await call('summarize_training', { sport: 'Run', from: day(-107), group_by: 'week' });
  const weeks = rows(reply.periods);
  expect(weeks.length).toBe(6);
  expect(reply.notes.join()).toContain('The history begins on');
  expect(weeks.at(-2)).toMatchObject({
    week: day(-9),
    distance_mi: 25,
    longest_mi: 19,
    distance_vs_prior_4_weeks_pct: 25,
  });
  expect(weeks.at(-1).distance_vs_prior_4_weeks_pct).toBeUndefined();
  expect(reply.notes.join()).toMatch(/1 restricted activity.*last week is unfinished/);
});

job('Can I break 3:15? What pace should I go out at?', async (use) => {
  const run = (offset, distance, moving_time, race) => session(offset, { type: 'Run', distance, moving_time, race });
  // Eight weeks of 80 km at 5:00/km, after a 41:30 10K.
  const weeks = Array.from({ length: 8 }, (_, week) =>
    [32, 24, 24].map((km, index) => run(-7 * week - index - 1, 1000 * km, 300 * km)),
  );
  const { sim, call } = use(
    await athleteWith({
      profile: FEET,
      sportSettings: [{ types: ['Run'], pace_units: 'MINS_MILE' }],
      activities: [run(-60, 10_000, 2490, true), ...weeks.flat()],
    }),
  );
  const reply = await call('predict_race', { distance: 'marathon', goal: '3:15' });
  // 3:19:52 over 3:10:54 is 11,992 s over 11,454.
  expect(reply.notes.join()).toMatch(/likely is 4.7% slower than riegel.*fitted to real results/);
  expect(reply).toMatchObject({
    models: { riegel: '3:10:54', daniels: '3:11:27', tanda: '3:12:30' },
    likely: { time: '3:19:52' },
    range: ['3:08:10', '3:32:17'],
    slower_for_volume_pct: 0,
    based_on: { kind: 'race', vdot: 49.8, age_days: 60 },
    training: { weekly_mi: 49.7, longest_mi: 19.9 },
    goal: { pace: '7:26/mi', outlook: 'a stretch' },
  });
  const splits = rows(reply.splits);
  expect([splits[0], splits[19], splits.at(-1)]).toMatchObject([
    { mi: 1, goal_time: '7:26' },
    { mi: 20, goal_time: '2:28:45' },
    { mi: 26.22, time: '3:19:52', goal_time: '3:15:00' },
  ]);
  expect(sim.requests.length).toBe(4);
});

job("Mile splits for Sunday's 20. Did I fade, or was it the hills?", async (use) => {
  const flat = { seconds: 2400, every: 2, speed: MILE / 480, grade: 0, hr: 145 };
  // A 4% grade costs 1 + 0.116 + 0.024 = 1.14, so 9:07 a mile there is the effort of 8:00 on the flat.
  const uphill = { seconds: 5472, every: 2, speed: MILE / 547.2, grade: 4, hr: 150 };
  const stretches = [flat, { seconds: 60, every: 2, speed: 0, hr: 145 }, { pause: 120 }, flat, uphill];
  const { call } = use(
    await athleteWith({
      ...recorded({ type: 'Run', start_date_local: day(-3), stretches }),
      profile: { measurement_preference: 'feet' },
      sportSettings: [{ types: ['Run'], pace_units: 'MINS_MILE' }],
    }),
  );
  const { splits } = await call('analyze_activity', { activity: 'sunday', include: ['splits'] });
  const miles = rows(splits);
  expect(miles).toHaveLength(20);
  expect(miles[5]).toMatchObject({ split: 6, distance_mi: 1, time: '8:00', pace: '8:00/mi', stopped_s: 180 });
  expect(miles[14]).toMatchObject({ time: '9:07', pace: '9:07/mi', gap: '8:00/mi', avg_hr_bpm: 150, rise_ft: 211 });
  expect(rows(splits.halves)).toMatchObject([
    { pace: '8:00/mi', stopped_s: 180 },
    { pace: '9:07/mi', gap: '8:00/mi' },
  ]);
  expect(splits.fade_pct).toEqual({ pace: 12.3, gap: 0 });
});

job('I ran a 41:30 10K and swam a 400/200 test. Update my paces.', async (use) => {
  const sportSettings = [
    { types: ['Run'], threshold_pace: MILE / 420, pace_units: 'MINS_MILE' },
    { types: ['Swim'], threshold_pace: 0.9144, pace_units: 'SECS_100Y' },
  ];
  const { account, call } = use(await athleteWith({ profile: FEET, sportSettings }));
  const { sports } = await call('assess_thresholds', { result: '10k 41:30', swim_400: '6:00', swim_200: '2:56' });
  const changes = [];
  for (const { sport, estimate_pace: threshold_pace } of sports) {
    const preview = await call('update_sport_settings', { sport, threshold_pace });
    changes.push(changesOf(preview));
    await call('commit_change', { change_id: preview.change_id });
  }
  // By Riegel's rule an hour covers 14,159 m, or 6:49 a mile. CSS is 184 s for 200 yd. Zone 1 ends at 77.5% of each.
  expect(
    changes.map(({ threshold_pace, pace_zones }) => [...threshold_pace, pace_zones[0][0], pace_zones[1][0]]),
  ).toEqual([
    ['7:00/mi', '6:49/mi', 'to 9:02/mi', 'to 8:48/mi'],
    ['1:40/100y', '1:32/100y', 'to 2:09/100y', 'to 1:59/100y'],
  ]);
  expect(account.sportSettings.map(({ threshold_pace }) => threshold_pace.toFixed(3))).toEqual(['3.935', '0.994']);
});

job('Am I faster at 140 bpm than in January, allowing for the heat?', async (use) => {
  // Each 30 days add 0.03 m/s, and each degree takes 0.015 away.
  const temperatures = [0, 2, 0, 8, 6, 14, 10, 20, 16, 26, 22];
  const runs = temperatures.map((degrees, index) => {
    const gap = 3 + 0.015 * index - 0.015 * degrees;
    return session(-155 + 15 * index, {
      type: 'Run',
      distance: 9000,
      gap,
      average_heartrate: 140,
      average_weather_temp: degrees,
    });
  });
  const { call } = use(
    await athleteWith({
      profile: { measurement_preference: 'feet', fahrenheit: true },
      sportSettings: [{ types: ['Run'], pace_units: 'MINS_MILE' }],
      activities: [
        ...runs,
        session(-2, { type: 'Run', distance: 15_000, average_heartrate: 160 }),
        session(-1, { type: 'VirtualRun', distance: 10_368, average_heartrate: 144 }),
      ],
    }),
  );
  const { outdoor, indoor, left_out } = await call('analyze_efficiency', { hr: 140 });
  expect(left_out).toEqual({ outside_hr_band: 1 });
  // January's two runs average 2.9925 m/s and 1 °C. The mean of all is 2.906 m/s.
  expect(rows(outdoor.months)[0]).toMatchObject({
    month: '2026-01',
    samples: 2,
    at_hr_pace: '8:58/mi',
    temperature_f: 34,
  });
  expect(outdoor.trend.direction).toBe('falling');
  expect(outdoor.trend_at_equal_temperature).toMatchObject({ direction: 'rising', pct_per_month: 1 });
  // 2.88 m/s at 144 is 2.8 at 140.
  expect(rows(indoor.months)[0].at_hr_pace).toBe('9:35/mi');
});

job('Split my fitness by swim, bike and run. What am I neglecting?', async (use) => {
  const { call } = use(
    await athleteWith({
      activities: [
        { start_date_local: day(-21), type: 'Swim', moving_time: 1800, icu_training_load: 100 },
        { start_date_local: TODAY, type: 'VirtualRide', moving_time: 5400, icu_training_load: 200 },
      ],
    }),
  );
  // A load adds 2.353% of itself to fitness and 13.31% to fatigue; 21 days leave exp(-1/2) and exp(-3) of that.
  expect(rows((await call('get_fitness', { by_sport: true })).sports)).toMatchObject([
    { sport: 'Ride', fitness: 4.7, fatigue: 26.6, time_share_pct: 75, days_since: 0 },
    { sport: 'Swim', fitness: 1.4, fatigue: 0.7, time_share_pct: 25, days_since: 21 },
  ]);
});

job('Review my 70.3 as one race. Did the bike cost me the run?', async (use) => {
  const at = (daysAgo, time) => `${day(-daysAgo)}T${time}:00`;
  const run = (start_date_local, first, second) => ({
    type: 'Run',
    start_date_local,
    elapsed_time: 2400 / first + 2400 / second,
    stretches: [first, second].map((speed) => ({ seconds: 2400 / speed, speed })),
  });
  const data = recorded(run(at(3, '10:10'), 4, 3), run(at(20, '11:05'), 4, 4), run(at(12, '18:00'), 4, 4));
  data.activities.push(
    { type: 'OpenWaterSwim', start_date_local: at(3, '07:00'), moving_time: 2100 },
    { type: 'Transition', start_date_local: at(3, '07:35'), moving_time: 180 },
    { type: 'Ride', start_date_local: at(3, '07:38'), moving_time: 9000, race: true, icu_intensity: 86 },
    { type: 'Ride', start_date_local: at(1, '18:00'), moving_time: 3600, race: true },
    { type: 'Walk', start_date_local: at(3, '17:00'), moving_time: 1200 },
    { type: 'Ride', start_date_local: at(20, '09:00'), moving_time: 7200, icu_intensity: 72 },
    { type: 'Ride', start_date_local: at(12, '09:00'), moving_time: 7200, icu_intensity: 70 },
  );
  const { call } = use(await athleteWith(data));
  const reply = await call('compare_activities', { activities: ['latest race'], against: 'legs' });
  expect(rows(reply.legs).map(({ sport, gap_before_s }) => [sport, gap_before_s])).toEqual([
    ['OpenWaterSwim', undefined],
    ['Transition', 0],
    ['Ride', 0],
    ['Run', 120],
  ]);
  expect(reply).toMatchObject({
    total_time: '3:33:20',
    ride_then_run: { ride_intensity_factor: 0.86, run_fade_pct: 25 },
  });
  expect(rows(reply.earlier_bricks)).toMatchObject([{ date: day(-20), ride_intensity_factor: 0.72, run_fade_pct: 0 }]);
});

job('How many miles are on each pair of shoes?', async (use) => {
  const shoes = (name, miles, more) => ({
    name,
    type: 'Shoes',
    distance: miles * MILE,
    reminders: [{ name: 'Replace', distance: 400 * MILE, starting_distance: 0 }],
    ...more,
  });
  const gear = [shoes('Old', 500, { retired: day(-30) }), shoes('Daily', 410), shoes('Racers', 62.5)];
  const reply = await use(await athleteWith({ profile: FEET, gear })).call('list_gear');
  expect(rows(reply.gear).map(({ name, distance_mi, retired }) => [name, distance_mi, retired])).toEqual([
    ['Daily', 410, undefined],
    ['Racers', 62.5, undefined],
    ['Old', 500, day(-30)],
  ]);
  expect(rows(reply.reminders)).toMatchObject([
    { gear: 'Daily', left_distance_mi: -10, due: true },
    { gear: 'Racers', left_distance_mi: 337.5, due: false },
  ]);
});

job("Log RPE 7 and 180 g of carbs on today's long run. How does that compare per hour?", async (use) => {
  const run = (offset, hours, carbs_ingested, name = 'Long run') =>
    session(offset, { type: 'Run', name, moving_time: 3600 * hours, carbs_ingested });
  const activities = [
    run(-21, 2, 120),
    run(-14, 2, 0),
    run(-7, 2),
    run(-3, 1, 90),
    run(0, 0.5, null, 'Shakeout'),
    run(0, 2.5),
  ];
  const { call, account } = use(await athleteWith({ activities }));
  const { carbs, change_id } = await call('update_activity', { activity: "today's long run", rpe: 7, carbs: 180 });
  // 60 and 0 g/h; the blank is no zero, and the hour's run is too short to count.
  expect(carbs).toMatchObject({ g_per_h: 72, earlier: { mean_g_per_h: 30, samples: 2, not_logged: 1 } });
  expect((await call('commit_change', { change_id })).counts).toEqual({ verified: 1 });
  expect(account.activities.filter(({ icu_rpe }) => icu_rpe)).toMatchObject([
    { moving_time: 9000, icu_rpe: 7, carbs_ingested: 180 },
  ]);
});
