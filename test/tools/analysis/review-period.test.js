import { expect, test } from 'vitest';
import { eddington } from '../../../src/analysis/review/highlights.ts';
import { racesAmong } from '../../../src/analysis/review/occasions.ts';
import { athleteWith, day, demo, rows, tokens } from '../../support/harness.js';
import { recorded } from '../../support/recordings.js';

const run = (offset, km, more) => ({
  ...{ start_date_local: `${day(offset)}T08:00:00`, type: 'Run', name: 'Run', distance: 1000 * km },
  ...{ moving_time: 360 * km, elapsed_time: 360 * km, icu_training_load: 5 * km, ...more },
});
const days = (first, last, make) => Array.from({ length: last - first + 1 }, (_, at) => make(first + at));
const user = (data) => athleteWith(data, { toolset: 'full' });

test('an Eddington number counts days, in the unit given', () => {
  const outings = [
    [1, 2],
    [1, 2],
    [2, 5],
    [3, 4],
    [4, 4],
    [5, 1],
  ].map(([date, km]) => ({ date, distance_m: 1000 * km }));
  expect([eddington(outings, 1000), eddington(outings, 1609.344)]).toEqual([4, 2]);
});

test.each([
  ['City Marathon', 42.4, true],
  ['Riverside parkrun', 5, true],
  ['Marathon pace', 16, false],
  ['Marathon Sunday', 30, false],
  ['Pre-race shakeout', 4, false],
  ['Terrace loop', 8, false],
])('%s of %d km is a race: %s', (name, km, isRace) => {
  expect(racesAmong([{ date: day(0), sport: 'Run', name, distance_m: 1000 * km, rpe: 9 }], []).length).toBe(
    Number(isRace),
  );
});

test('a name makes a race only with the effort of one', () => {
  const run = (name, speed_mps, avg_hr) => ({ date: day(0), sport: 'Run', name, speed_mps, avg_hr });
  const runs = [
    run('Run', 3, 140),
    run('Run', 3.1, 142),
    run('Jog to watch the race', 3.1, 142),
    run('Club race', 4, 170),
  ];
  expect(racesAmong(runs, []).map(({ name }) => name)).toEqual(['Club race']);
});

test('a month has its streak, break, rest days and biggest day and week, with a copy counted once', async () => {
  // May 2026: 10 km a day from the 1st to the 12th, then 25 km on Sunday the 24th, recorded twice.
  const { call } = await user({ activities: [...days(-47, -36, (at) => run(at, 10)), run(-24, 25), run(-24, 25)] });
  const reply = await call('review_period', { from: '2026-05', to: '2026-05' });
  expect(reply).toMatchObject({
    totals: { distance_km: 170, without_duplicates: { distance_km: 145 } },
    active_days: 13,
    rest_days: 18,
    longest_streak: { days: 12, from: '2026-05-01' },
    longest_break: { days: 11, from: '2026-05-13' },
  });
  expect(rows(reply.sports)).toMatchObject([{ sport: 'Run', eddington_km: 10, longest_km: 25 }]);
  expect(rows(reply.biggest).filter(({ by }) => by === 'distance_km')).toMatchObject([
    { period: 'day', when: '2026-05-24', value: 25 },
    { period: 'week', when: '2026-05-04', value: 70 },
  ]);
});

test('two marathon builds stand week by week, however each race was recorded', async () => {
  const { call, failure } = await user({
    activities: [
      ...days(-330, -201, (at) => run(at, 8)),
      run(-200, 42.3, { name: 'Autumn Marathon' }),
      ...days(-130, -11, (at) => run(at, 10)),
      run(-10, 42.4),
      run(-3, 21.1, { name: 'Town Half Marathon', race: true }),
    ],
    events: [{ category: 'RACE_A', type: 'Run', name: 'Springfield', start_date_local: day(-10) }],
  });
  for (const [before, compare] of [
    ['marathon', 'previous'],
    ['springfield', 'autumn'],
    [day(-10), day(-200)],
  ]) {
    const reply = await call('review_period', { before, compare });
    expect(reply).toMatchObject({
      before: { date: day(-10), time: '4:14:24' },
      totals: { distance_km: 1120 },
      compared_with: { before: { date: day(-200) }, distance_km: 896, change_pct: { distance: 25 } },
    });
    const weeks = rows(reply.periods);
    expect(weeks.length).toBe(16);
    expect(weeks.at(-1)).toMatchObject({ weeks_before: 1, from: day(-17), distance_km: 70, other_distance_km: 56 });
  }
  expect(await failure('review_period', { before: 'Boston' })).toContain('Autumn Marathon');
});

test('the lead-up to an illness shows the days on which recovery left its baseline', async () => {
  const { call } = await user({
    activities: days(-80, -11, (at) => run(at, at < -17 ? 5 : 15)),
    wellness: days(-120, -1, (at) => ({ id: day(at), restingHR: at >= -13 && at <= -10 ? 58 : 50 + (at % 2) })),
    events: [-10, -9].map((at) => ({ category: 'SICK', name: 'Cold', start_date_local: day(at) })),
  });
  const reply = await call('review_period', { before: 'illness' });
  expect(reply).toMatchObject({ from: day(-52), to: day(-11), before: { kind: 'illness', date: day(-10) } });
  expect(rows(reply.periods).map((week) => week.distance_km)).toEqual([35, 35, 35, 35, 35, 105]);
  expect(rows(reply.recovery.main_spells)).toMatchObject([
    { metric: 'resting_hr_bpm', from: day(-13), days: 4, worst: 58 },
  ]);
});

test("a year is small, and asks for nothing but the mirror's records and the curves", async () => {
  const { call, sim } = await demo('triathlete', { toolset: 'full' });
  const reply = await call('review_period');
  expect(tokens(reply)).toBeLessThanOrEqual(1500);
  expect(rows(reply.records).length).toBeGreaterThan(4);
  expect(
    sim.requests.filter(({ path }) => !/(athlete\/\w+|activities|wellness|\/events|-curves)(\.json)?$/.test(path)),
  ).toEqual([]);
});

test('on a full mirror, a year asks for the curves alone, and says the same', async () => {
  const { call, sim } = await user({
    activities: [run(-900, 5, { race: true }), ...days(-20, -1, (at) => run(at, 6))],
  });
  const cold = await call('review_period');
  await call('refresh_history', { from: 'all' });
  const synced = sim.requests.length;
  expect(await call('review_period')).toEqual(cold);
  const paths = sim.requests.slice(synced).map(({ path }) => path);
  expect(paths.filter((path) => /activities/.test(path))).toEqual([]);
  expect(paths).toContainEqual(expect.stringContaining('pace-curves'));
});

test('the biggest week before an illness is one of the weeks shown', async () => {
  // The illness is on a Friday, so the last seven days lie across two calendar weeks.
  const { call } = await user({
    activities: days(-80, -6, (at) => run(at, at < -12 ? 5 : 10)),
    events: [{ category: 'SICK', name: 'Cold', start_date_local: day(-5) }],
  });
  const { biggest } = await call('review_period', { before: 'illness' });
  expect(rows(biggest)).toContainEqual({ period: 'week', by: 'distance_km', when: day(-12), value: 70 });
});

test('a spell is held against the baseline that it began with, and the earlier illness has its own', async () => {
  // Against 44 ± 4.2, the 37s are low. Two days of 25 would widen ten days' baseline past them.
  const dip = [25, 25, 37, 37];
  const hrv = (at) => dip[at + 44] ?? 44 - 4 * (-1) ** at;
  const { call } = await user({
    activities: days(-54, -6, (at) => run(at, 5)),
    wellness: days(-54, -1, (at) => ({ id: day(at), hrv: hrv(at) })),
    events: [-41, -5].map((at) => ({ category: 'SICK', name: 'Cold', start_date_local: day(at) })),
  });
  const { compared_with } = await call('review_period', { before: 'illness', compare: 'previous' });
  expect(rows(compared_with.recovery.main_spells)).toEqual([
    { metric: 'hrv_ms', from: day(-44), days: 4, worst: 25, baseline: 44 },
  ]);
});

test('the peak of fitness is also given without a copy that made it', async () => {
  const long = run(-10, 42, { icu_training_load: 210 });
  const history = [...days(-200, -60, (at) => run(at, 4)), long];
  const recent = async (activities) =>
    (await (await user({ activities })).call('review_period', { from: '-20d' })).fitness;
  const { peak, peak_date, without_duplicates } = await recent(history);
  expect(without_duplicates).toBeUndefined();
  expect((await recent([...history, long])).without_duplicates).toEqual({ peak, peak_date });
});

test('a race without a recording is a record, and a slower 10 km beside it is none', async () => {
  const tenK = run(-5, 10, {
    stretches: [{ seconds: 3010, speed: 10 / 3, every: 5 }],
    moving_time: 3010,
    elapsed_time: 3010,
  });
  const data = recorded(tenK);
  data.activities.push({ id: 'i77', ...run(-30, 21.1, { race: true, moving_time: 5790, elapsed_time: 5790 }) });
  const { call } = await user(data);
  const records = rows((await call('review_period')).records);
  expect(records.find(({ effort }) => effort === 'Run half')).toMatchObject({ best: '1:36:30', best_ever: true });
  expect(records.find(({ effort }) => effort === 'Run 10km')).toMatchObject({ best: '50:00', best_ever: false });
  expect(rows((await call('get_curves', { kind: 'pace', at: [10_000] })).bests)[0].faster_within).toBe('i77');
});

test('no record is the best ever beside a restricted race of its length', async () => {
  const { call } = await user({
    activities: [run(-200, 42.2, { race: true }), run(-20, 42.2, { source: 'STRAVA' })],
    events: [{ category: 'RACE_A', type: 'Run', name: 'Spring', start_date_local: day(-20), distance: 42_195 }],
  });
  const { records, races } = await call('review_period');
  expect(rows(records)).toEqual([{ effort: 'Run marathon', best: '4:13:12', date: day(-200) }]);
  expect(rows(races).at(-1)).toMatchObject({ name: 'Spring', restricted: true });
  expect((await call('get_curves', { kind: 'pace', from: 'all' })).notes.join()).toContain('1 restricted');
});

test('a restricted day is no break from one sport, and leaves its streak a floor', async () => {
  const { call } = await user({ activities: days(-10, -1, (at) => run(at, 5, at === -4 && { source: 'STRAVA' })) });
  const reply = await call('review_period', { from: day(-10), sport: 'Run' });
  expect(reply).toMatchObject({ totals: { restricted: 1 }, longest_streak: { days: 6, at_least: true } });
  expect(reply.longest_break).toBeUndefined();
});
