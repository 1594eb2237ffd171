// Tools agree with each other, and a reply with itself.
import { expect, test } from 'vitest';
import { roadRaces } from '../../../src/analysis/prediction/race.ts';
import { criticalFit, criticalOf } from '../../../src/analysis/thresholds/critical.ts';
import { trendOf } from '../../../src/analysis/trends/sections.ts';
import { LOAD } from '../../../src/training/metrics/activity-metrics.ts';
import { eftpsOf } from '../../../src/training/metrics/wellness-metrics.ts';
import { athleteWith, day, rows } from '../../support/harness.js';
import { recorded, times } from '../../support/recordings.js';

const run = (date, distance, seconds, more) => ({
  type: 'Run',
  start_date_local: `${date}T08:00:00`,
  distance,
  moving_time: seconds,
  elapsed_time: seconds,
  ...more,
});
const steady = (offset, metres, seconds) =>
  run(day(offset), metres, seconds, { stretches: [{ seconds: seconds + 5, speed: metres / seconds, every: 5 }] });
const parkrun = (offset, seconds) => ({
  id: `i9${-offset}`,
  ...run(day(offset), 5000, seconds, { name: 'Riverside parkrun', source: 'MANUAL' }),
});

test('a parkrun that is only named so is a race in every tool, and they show one fit', async () => {
  const easy = [-20, -18, -16, -14, -12].map((offset) => steady(offset, 6000, 2000));
  const data = recorded(...easy, steady(-10, 1000, 210), steady(-9, 1500, 330), steady(-8, 3000, 700));
  data.activities.push(parkrun(-4, 1195));
  const { call } = await athleteWith(data);
  const review = await call('review_period', { from: '-2w' });
  expect(rows(review.races)).toHaveLength(1);
  expect(rows(review.records).find(({ effort }) => effort === 'Run 5km')).toMatchObject({ best: '19:55' });
  expect((await call('predict_race', { distance: 'half' })).based_on).toMatchObject({ activity: 'i94' });
  const [{ race, model }] = (await call('assess_thresholds', { sport: 'Run' })).sports;
  expect(race.time).toBe('19:55');
  // Least squares through the four results gives 4.056 m/s.
  expect(model.critical_pace).toBe('4:07/km');
  expect(model).toMatchObject((await call('get_curves', { kind: 'pace' })).estimates);
});

test.each([
  ['run hard', { rpe: 9 }, 1],
  ['jogged', { rpe: 3 }, 0],
  ['within a longer run', { rpe: 9, distance_m: 9000 }, 0],
])('a parkrun %s', (_, more, count) => {
  const named = {
    id: 'i1',
    date: day(0),
    sport: 'Run',
    name: 'parkrun',
    distance_m: 5000,
    moving_s: 1500,
    speed_mps: 4,
  };
  expect(
    roadRaces([
      { ...named, ...more },
      { date: day(-1), sport: 'Run', speed_mps: 3 },
    ]),
  ).toHaveLength(count);
});

test('an old race entered by hand is found without reading the years between', async () => {
  const data = recorded(steady(-3, 5200, 1300), steady(-2900, 10_500, 3000));
  data.activities.push({ ...parkrun(-3000, 1100), race: true });
  const { call, sim } = await athleteWith(data);
  const { records } = await call('review_period', { from: '-1w' });
  expect(rows(records).find(({ effort }) => effort === 'Run 5km')).toMatchObject({ best: '20:50', best_ever: false });
  const lists = () => sim.requests.filter(({ path }) => path.endsWith('/activities')).length;
  const first = lists();
  expect(first).toBeLessThanOrEqual(4);
  await call('review_period', { from: '-1w' });
  expect(lists()).toBe(first);
});

test("a fit that a longer best beats is withheld, the service's too", () => {
  // 3.125 m/s and 370 m, which allow 10 km in 3,082 s.
  const short = [1000, 1500, 3000, 5000].map((at) => ({ at, value: (at - 370) / 3.125 }));
  const curve = (value) => ({
    points: [...short, { at: 10_000, value }],
    pace_model: { critical_speed_mps: 3.1, d_prime_m: 370 },
  });
  expect(criticalFit(curve(3100), 'run').rate).toBeCloseTo(3.125);
  for (const fit of [criticalFit, criticalOf]) expect(fit(curve(3022), 'run').withheld).toMatch(/best 10000 m beats/);
});

test('a plain step in weekly load is called, and weeks that overlap are not', () => {
  const trend = (values) =>
    trendOf(
      LOAD,
      values.map((value, at) => ({ date: day(7 * at), value })),
      'week',
    );
  const weeks = [61, 76, 0, 104, 80, 31, 96, 300, 305, 216, 484, 257];
  expect(trend(weeks)).toMatchObject({ direction: 'rising', so_far: expect.stringMatching(/of 64 to 312/) });
  expect(trend(weeks.slice(1)).direction).toBe('rising');
  expect(trend(weeks.toReversed()).direction).toBe('falling');
  expect(trend(weeks.with(9, 90)).direction).toBe('no clear change');
});

test('a row of fitness says when its load is of part of a week', async () => {
  const wellness = Array.from({ length: 30 }, (_, at) => ({
    id: day(at, '2025-01-01'),
    ctl: 50,
    atl: 50,
    ctlLoad: 50,
  }));
  const { call } = await athleteWith({ wellness });
  const { days } = await call('get_fitness', { from: '2025-01-12', to: '2025-01-22', every: 'week' });
  expect(rows(days).map(({ load_days }) => load_days ?? 7)).toEqual([1, 7, 3]);
});

test('false heart rate is no dropout, and unlisted streams are not counted as none', async () => {
  const pedal = (seconds, hr) => ({ seconds, power: 200, hr });
  const stretches = [pedal(300, 140), pedal(89, 255), pedal(300, 140)];
  const ride = { type: 'Ride', start_date_local: day(-2), icu_average_watts: 200, max_heartrate: 255, stretches };
  const data = recorded({ ...ride, stream_types: ['watts'] });
  data.activities.push({ id: 'i2', type: 'Ride', start_date_local: day(-1), source: 'UPLOAD', stream_types: null });
  const reply = await (await athleteWith(data)).call('check_data_quality', {});
  expect(reply.recordings_read).toBe(1);
  const kinds = rows(reply.findings).map(({ kind }) => kind);
  expect(kinds.filter((kind) => ['implausible', 'dropout'].includes(kind))).toEqual(['implausible']);
  expect(rows(reply.activities_with)).toMatchObject([{ recording: 1, power_or_recording_unknown: 1 }]);
});

test('a comparison keeps the last day of a longer month, and names an overlap', async () => {
  const on = (date, at) => ({ id: `i${at + 1}`, ...run(date, 5000, 1800, { icu_training_load: 30 }) });
  const { call } = await athleteWith({ activities: ['2025-02-20', '2025-03-31', '2025-04-10'].map(on) });
  const { periods } = await call('review_period', { from: '2025-04-01', to: '2025-04-30', compare: 'previous' });
  expect(rows(periods).at(-1).other_load).toBe(30);
  const { notes } = await call('summarize_training', { from: '2025-03-16', to: '2025-03-31', compare: '2025-03-02' });
  expect(notes).toContain('The periods overlap: both count 2025-03-16 to 2025-03-17.');
});

test("reps take grade and power from the recording, where the service's laps differ", async () => {
  const rep = { seconds: 240, speed: 4.5, hr: 170, power: 350, grade: 0 };
  const stretches = times(3, [{ seconds: 200, speed: 2.5, hr: 120, power: 200, grade: 0 }, rep]);
  const data = recorded(...[-2, -1].map((offset) => run(day(offset), 4740, 1320, { stretches, laps: true })));
  for (const [at, lap] of data.intervals.i1.entries())
    Object.assign(lap, { average_watts: undefined, intensity: undefined, gap: lap.average_speed + at / 20 });
  for (const [at, lap] of data.intervals.i2.entries()) lap.gap = lap.average_speed + at / 20;
  const { call } = await athleteWith(data, { toolset: 'full' });
  const figures = { rep_avg_power_w: 350, first_to_last_fade_pct: 0, fade_by: 'gap' };
  expect(rows((await call('search_intervals', { min_reps: 3 })).activities)[0]).toMatchObject(figures);
  expect(rows((await call('compare_activities', { activities: ['i1', 'i2'] })).activities)[0]).toMatchObject(figures);
});

test("a week's load in get_fitness counts today's plan once the row goes beyond today", async () => {
  const planned = (offset, icu_training_load) => ({ type: 'Run', start_date_local: day(offset), icu_training_load });
  const { call } = await athleteWith({
    activities: [run(day(-1), 8000, 2700, { icu_training_load: 45 })],
    events: [planned(0, 63), planned(2, 101)],
  });
  const loadUpTo = async (to) =>
    rows((await call('get_fitness', { from: 'this week', to, every: 'week' })).days)[0].load;
  expect([await loadUpTo('today'), await loadUpTo('this week')]).toEqual([45, 209]);
});

test("a chart's total is rounded once, as the summary's is", async () => {
  const { call } = await athleteWith({ activities: [run(day(-2), 82_045, 46_253)] });
  const { summary } = await call('show_chart', { chart: 'volume', from: '-6d', metrics: ['time', 'distance'] });
  expect(summary).toMatch(/12\.8 h in all.* 82 km in all/);
});

test('a floor that has no change in the totals has none against a baseline', async () => {
  const activities = Array.from({ length: 90 }, (_, back) => run(day(-1 - back), 10_000, 3600));
  activities[4].source = 'STRAVA';
  const { call } = await athleteWith({ activities });
  const week = { from: 'last week', to: 'last week' };
  expect(
    (await call('summarize_training', { ...week, compare: 'previous' })).compared_with.change_pct?.time,
  ).toBeUndefined();
  const { baseline } = await call('analyze_metric', { ...week, metric: 'weekly hours' });
  expect(baseline).toMatchObject({ mean: 7, withheld: expect.stringContaining('floor') });
  expect(baseline.change_pct).toBeUndefined();
});

test('a race is named by its priority or length, and has one distance and one time', async () => {
  const race = (offset, category, name, distance) => ({
    start_date_local: day(offset),
    type: 'Run',
    category,
    name,
    distance,
  });
  const { call, failure } = await athleteWith({
    activities: [-30, -25, -20, -15, -10].map((offset) => run(day(offset), 10_000, 3000, { race: offset === -10 })),
    events: [race(10, 'RACE_B', 'Park', 5000), race(25, 'RACE_A', 'Lakeside Half Marathon', 21_097.5)],
  });
  for (const [reference, offset] of [
    ['A race', 25],
    ['half marathon', 25],
    ['my 5k', 10],
    ['next B race', 10],
    ['my next race', 10],
  ])
    expect((await call('predict_race', { race: reference })).race.date, reference).toBe(day(offset));
  expect((await call('plan_race', { race: 'next' })).notes.join()).toContain(`"Park" comes sooner, on ${day(10)}`);
  expect(await failure('predict_race', { race: 'marathon' })).toMatch(/fits 0 races.*Park/);
  for (const tool of ['predict_race', 'plan_race'])
    expect(await failure(tool, { race: 'lakeside', distance: 'marathon' })).toContain('21098 m on the calendar');
  expect(await failure('plan_race', { race: day(3) })).toMatch(/No race is on the calendar for.*Park/);
  const { likely, goal } = await call('predict_race', { race: 'lakeside', goal: 'sub 2' });
  expect(goal.time).toBe('2:00:00');
  expect((await call('plan_race', { race: 'lakeside' })).likely.time).toBe(likely.time);
});

test('a copy is no unplanned or hard session of its own', async () => {
  const track = run(day(-2), 11_000, 3000, { icu_intensity: 98, icu_training_load: 80 });
  const { call } = await athleteWith({ activities: [track, track] });
  const review = await call('review_plan');
  expect(review.counts.unplanned).toBe(1);
  expect(review.notes).toContainEqual(expect.stringContaining('Recorded twice'));
  expect(rows((await call('assess_thresholds', { sport: 'Run' })).sports[0].hard_sessions)).toHaveLength(1);
});

test("the latest eFTP is the day's in every tool, or the last ride's where no day has one", async () => {
  const { call } = await athleteWith({
    activities: [run(day(-3), 30_000, 3600, { type: 'Ride', icu_rolling_ftp: 264 })],
    wellness: [{ id: day(0), ctl: 40, atl: 40, sportInfo: [{ type: 'Ride', eftp: 271 }] }],
  });
  expect((await call('get_athlete_profile', { sport: 'Ride' })).eftp_w).toBe(271);
  expect((await call('assess_thresholds', { sport: 'Ride' })).sports[0].eftp_w.latest).toBe(271);
  expect(eftpsOf({ wellness: [], activities: [{ sport: 'VirtualRide', rolling_eftp_w: 264 }] }, 'Ride')).toEqual([264]);
});

test('a target in hours is projected at the load of those hours, in the forecast too', async () => {
  const ride = (offset) => run(day(offset), 30_000, 3600, { type: 'Ride', icu_training_load: 60 });
  const { call } = await athleteWith({
    activities: Array.from({ length: 35 }, (_, back) => ride(-1 - back)),
    events: [{ category: 'TARGET', type: 'Ride', start_date_local: day(5), time_target: 36_000 }],
  });
  const week = { from: day(5), to: day(11) };
  expect(rows((await call('get_fitness', { ...week, every: 'week' })).days)[0].load).toBe(600);
  const [row] = rows((await call('review_plan', week)).weeks);
  expect([row.week, row.forecast_load]).toEqual([day(5), 600]);
});

test('a search lists sessions by what they were, and a run mostly at tempo is not easy', async () => {
  const zoned = (offset, metres, seconds, icu_hr_zone_times) =>
    run(day(offset), metres, seconds, { name: 'Run', icu_training_load: 50, icu_intensity: 78, icu_hr_zone_times });
  const { call } = await athleteWith({
    activities: [
      zoned(-6, 22_000, 7500, [7500, 0, 0]),
      zoned(-4, 8000, 2800, [2800, 0, 0]),
      zoned(-2, 10_000, 2900, [500, 2400, 0]),
    ],
  });
  expect(rows((await call('list_activities', { search: 'long run' })).activities)).toMatchObject([{ date: day(-6) }]);
  expect((await call('get_activity', { activity: 'last easy run' })).date).toBe(day(-4));
});

test("a copy's week is given both ways, and the second is the review's", async () => {
  const twice = run(day(-8), 12_000, 3600, { icu_training_load: 70 });
  const { call } = await athleteWith({
    activities: [run(day(-15), 8000, 2400), run(day(-9), 5000, 1500), twice, twice],
  });
  const [summary, review] = await Promise.all(
    ['summarize_training', 'review_period'].map((tool) => call(tool, { from: day(-16) })),
  );
  expect(rows(summary.periods)[1].distance_km).toBe(29);
  expect(rows(summary.periods_without_duplicates)).toMatchObject([{ week: day(-9), distance_km: 17 }]);
  expect(rows(review.periods)[1].distance_km).toBe(17);
});

test('a run of hard days is counted from its first, and days off outside a projection are refused', async () => {
  const hard = { type: 'Ride', icu_intensity: 95, icu_training_load: 90, icu_average_watts: 240 };
  const { call, failure } = await athleteWith({
    activities: [-5, -4, -3, -2, -1].map((offset) => run(day(offset), 35_000, 3600, hard)),
    events: [{ type: 'Ride', start_date_local: day(0), description: '4x\n- 8m 105%\n- 4m 50%' }],
  });
  expect(rows((await call('review_plan')).flags)).toContainEqual(
    expect.objectContaining({ flag: 'stacked_hard_days', from: day(-5), detail: '6 hard days in a row' }),
  );
  expect(await failure('project_fitness', { to: '+2w', days_off: ['+3w'] })).toContain('outside');
  expect((await call('get_activity', { activity: 'day before yesterday ride' })).date).toBe(day(-2));
});

test('a half marathon is a run of that length, timed to the second, and races are listed far ahead', async () => {
  const { call } = await athleteWith({
    activities: [
      run(day(-9), 21_200, 2400, { type: 'Ride', name: 'Half distance recon' }),
      run(day(-5), 21_200, 5993, { name: 'Sunday' }),
    ],
    events: [{ category: 'RACE_A', type: 'Run', name: 'Autumn', start_date_local: day(120) }],
  });
  const { activities } = await call('list_activities', { search: 'half marathon', metrics: ['elapsed'] });
  expect(rows(activities)).toMatchObject([{ date: day(-5), elapsed: '1:39:53' }]);
  expect(rows((await call('list_events', { category: 'races' })).events)).toMatchObject([{ name: 'Autumn' }]);
});

test("targets in an injury prepare for no race, and a week's forecast is get_fitness's", async () => {
  const target = (monday) => ({
    category: 'TARGET',
    type: 'Run',
    start_date_local: day(monday),
    distance_target: 40_000,
  });
  const { call } = await athleteWith({
    activities: [
      ...Array.from({ length: 20 }, (_, back) => run(day(-3 - 2 * back), 6000, 2100, { icu_training_load: 35 })),
      run(day(-1), 6000, 2100, { icu_training_load: 50, source: 'STRAVA' }),
    ],
    events: [
      ...[5, 12].map(target),
      { category: 'INJURED', name: 'Calf', start_date_local: day(5), end_date_local: day(19) },
      { category: 'RACE_A', type: 'Run', name: 'Half', start_date_local: day(32), distance: 21_097 },
    ],
  });
  expect(rows((await call('plan_race')).readiness)[0]).toMatchObject({ longest_recent: '6 km', verdict: 'short' });
  const range = { from: 'this week', to: day(32) };
  const forecasts = rows((await call('review_plan', range)).weeks).map(({ forecast_load }) => forecast_load);
  expect(forecasts).toEqual(
    rows((await call('get_fitness', { ...range, every: 'week' })).days).map(({ load }) => load),
  );
  expect(forecasts.slice(1, 3)).toEqual([0, 0]);
  const ofRuns = await call('summarize_training', { from: 'last week', sport: 'Run' });
  expect(rows(ofRuns.periods).map(({ restricted }) => restricted ?? 0)).toEqual([0, 1]);
  expect((await call('get_fitness', { to: day(60) })).from).toBe(day(-27));
});

test("a review's peak counts today's training where nothing more is planned", async () => {
  const { call } = await athleteWith({
    activities: [-2, -1, 0].map((offset) => run(day(offset), 9000, 3000, { icu_training_load: 60 })),
  });
  const { peak } = await call('get_fitness');
  expect((await call('review_period', { from: '-6d' })).fitness).toMatchObject({
    peak: peak.fitness,
    peak_date: day(0),
  });
});

test("a sport's change is also given without its copy", async () => {
  const twice = run(day(-8), 8000, 2700);
  const { call } = await athleteWith({ activities: [run(day(-16), 10_000, 3600), twice, twice] });
  const { compared_with } = await call('summarize_training', {
    from: 'last week',
    to: 'last week',
    compare: 'previous',
    by_sport: true,
  });
  expect(
    [compared_with.sports, compared_with.sports_without_doubtful].map((table) => rows(table)[0].time_change_pct),
  ).toEqual([50, -25]);
});
