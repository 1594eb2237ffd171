import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { athleteWith, connect, day, rows, simulate } from '../../support/harness.js';
import { REFERENCE } from '../../support/reference.js';

const activities = [
  { id: 'i1', start_date_local: day(-400), type: 'Run', name: 'Zürich 70.3', race: true },
  { id: 'i2', start_date_local: `${day(-3)}T08:00:00`, type: 'Run', name: 'Long run' },
  { id: 'i3', start_date_local: `${day(-3)}T17:00:00`, type: 'Run', name: 'Shakeout' },
  { id: 'i4', start_date_local: day(-1), type: 'Ride', name: 'Long way home' },
];

test('an activity is found by its day or as the latest, with words of its name and its sport', async () => {
  const { call, failure } = await athleteWith({ activities });
  for (const [activity, id] of [
    ["Sunday's long run", 'i2'],
    ['last sunday shakeout', 'i3'],
    ['last run', 'i3'],
    ['latest long', 'i4'],
    ['latest long run', 'i2'],
    ['latest race', 'i1'],
    ['latest zurich 70.3', 'i1'],
    [`${day(-1)} 08:00`, 'i4'],
  ]) {
    expect((await call('get_activity', { activity })).id, activity).toBe(id);
  }
  expect(await failure('get_activity', { activity: 'sunday run' })).toMatch(/several.*i2.*i3/);
  expect(await failure('get_activity', { activity: 'sunday tempo run' })).toContain(
    'no Run activity that fits "tempo"',
  );
  expect(await failure('update_activity', { activity: 'long run', rpe: 5 })).toMatch(/needs a day.*"i2"/);
});

const session = (id, offset, time, type, minutes, fields) => ({
  id,
  name: 'Zürich',
  type,
  start_date_local: `${day(offset)}T${time}:00`,
  moving_time: 60 * minutes,
  distance: 200 * minutes,
  icu_intensity: 70,
  ...fields,
});

test('an activity is found by what it was, and a contradiction lists the day with time and distance', async () => {
  const { call, failure } = await athleteWith({
    activities: [
      ...[20, 18, 16, 13].map((back) => session(`i${back}`, -back, '07:00', 'Run', 45)),
      session('i1', -10, '09:00', 'Run', 100),
      session('i2', -10, '17:30', 'Run', 20),
      session('i3', -6, '08:00', 'Ride', 240),
      session('i4', -4, '18:00', 'VirtualRide', 60),
      session('i5', -1, '06:30', 'Run', 40),
      session('i6', -1, '19:00', 'Run', 40, { icu_intensity: 93 }),
    ],
  });
  for (const [activity, id] of [
    [`${day(-10)} long run`, 'i1'],
    [`${day(-10)}T17:30`, 'i2'],
    ['my last long run', 'i1'],
    ['last long ride', 'i3'],
    ['latest indoor ride', 'i4'],
    ['yesterday morning run', 'i5'],
    ['easy run yesterday', 'i5'],
    ["last night's run", 'i6'],
    ['tuesday tempo', 'i6'],
  ]) {
    expect((await call('get_activity', { activity })).id, activity).toBe(id);
  }
  expect(await failure('get_activity', { activity: 'yesterday long run' })).toMatch(
    /no Run activity.*"i5".*"06:30".*"moving_min":40,"distance_km":8.*"i6"/,
  );
  expect(await failure('get_activity', { activity: 'latest race' })).toContain('No activity');
});

test('a name wins over what a session was', async () => {
  const { call } = await athleteWith({
    activities: [session('i1', -3, '07:00', 'Run', 50, { name: 'Long run' }), session('i2', -3, '15:00', 'Run', 120)],
  });
  expect((await call('get_activity', { activity: 'sunday long run' })).id).toBe('i1');
  expect(await call('get_activity', { activity: 'last long run' })).toMatchObject({
    id: 'i1',
    notes: [expect.stringContaining('i2')],
  });
});

test.skipIf(!REFERENCE)("a real runner's sessions are found among their warm-ups", async () => {
  const sim = await simulate({ account: join(REFERENCE, 'data', 'accounts', 'runner'), now: '2026-07-24T10:00:00Z' });
  const { call } = await connect(sim, sim.keys.account);
  for (const [activity, id] of [
    ['2026-07-18 long run', 'i700016'],
    ['2026-07-21 intervals', 'i700022'],
    ['2026-07-14 intervals', 'i700011'],
    ['last long run', 'i700016'],
  ]) {
    expect((await call('get_activity', { activity })).id, activity).toBe(id);
  }
});

test('a plural edits all that fit, and "workout" is the hard one of a day', async () => {
  const { call, failure } = await athleteWith({
    activities: [
      session('i1', -1, '17:00', 'Run', 15, { icu_intensity: 60 }),
      session('i2', -1, '17:20', 'Run', 40, { icu_intensity: 98 }),
      session('i3', -1, '19:00', 'Ride', 30, { icu_intensity: 50 }),
    ],
  });
  expect((await call('get_activity', { activity: 'tuesday workout' })).id).toBe('i2');
  const tagged = await call('update_activity', { activity: "both tuesday's runs", add_tags: ['club'] });
  expect(tagged.counts).toEqual({ update: 2 });
  expect(await failure('update_activity', { activity: 'tuesday run', rpe: 5 })).toContain('several activities');
});

test('a search finds what is marked as a race or a commute, whatever its name', async () => {
  const { call } = await athleteWith({
    activities: [
      session('i1', -9, '09:00', 'Ride', 90, { race: true }),
      session('i2', -5, '08:00', 'Ride', 20, { commute: true }),
      session('i3', -2, '09:00', 'Ride', 60),
    ],
  });
  const found = async (search) => (await call('list_activities', { search })).activities.rows.map(([id]) => id);
  expect([await found('races'), await found('commute')]).toEqual([['i1'], ['i2']]);
});

test('a name alone is the latest of that name, and a day that cannot be read is refused', async () => {
  const { call, failure } = await athleteWith({
    activities: [
      session('i1', -40, '08:00', 'Run', 170, { name: 'Hilly 20-miler' }),
      session('i2', -20, '08:00', 'Run', 165, { name: 'Hilly 20-miler' }),
      session('i3', -1, '08:00', 'Run', 40),
    ],
  });
  for (const activity of ['20-miler', 'Hilly 20-miler'])
    expect(await call('get_activity', { activity })).toMatchObject({
      id: 'i2',
      notes: [expect.stringContaining('latest')],
    });
  expect(await failure('get_activity', { activity: '3/6 run' })).toContain('not a local date');
});

test('a length finds the activity that is called so, or else the one that was about so long', async () => {
  const { call, failure } = await athleteWith({
    activities: [
      session('i1', -5, '07:00', 'Run', 50, { name: 'Harbour 5 km, with warm-up' }),
      session('i2', -3, '07:00', 'Run', 81),
      session('i3', -1, '07:00', 'Run', 20, { distance: 4120 }),
      session('i4', -1, '18:00', 'Run', 70, { name: 'Steady 14k' }),
    ],
  });
  for (const [activity, id] of [
    ['yesterday 4k', 'i3'],
    ['4 km run', 'i3'],
    ['last 10 mile run', 'i2'],
    ['latest 5k', 'i1'],
  ]) {
    expect((await call('get_activity', { activity })).id, activity).toBe(id);
  }
  expect(await failure('get_activity', { activity: 'yesterday 8k' })).toContain('That day has');
});

test('a search, a reference, a summary and a review take the same activities for races', async () => {
  // 200 m a minute is usual, so the parkrun at 250 was raced and the one at 200 was not.
  const { call, failure } = await athleteWith(
    {
      activities: [
        ...[30, 26, 22, 18].map((back) => session(`i${back}`, -back, '07:00', 'Run', 45)),
        session('i1', -25, '09:00', 'Run', 50, { race: true }),
        session('i2', -11, '09:00', 'Run', 20, { name: 'Lakeside parkrun', distance: 5000 }),
        session('i3', -4, '09:00', 'Run', 25, { name: 'Lakeside parkrun' }),
        session('i4', -2, '09:00', 'Run', 20, { name: 'Pre-race jog' }),
      ],
    },
    { toolset: 'full' },
  );
  const found = async (search) => rows((await call('list_activities', { search })).activities).map(({ id }) => id);
  expect(await found('races')).toEqual(['i2', 'i1']);
  expect(await found('race jog')).toEqual(['i4']);
  expect(await call('get_activity', { activity: 'latest race' })).toMatchObject({ id: 'i2', race: true });
  expect((await call('get_activity', { activity: `${day(-11)} race` })).id).toBe('i2');
  expect((await call('get_activity', { activity: 'latest pre-race' })).id).toBe('i4');
  expect(await failure('get_activity', { activity: `${day(-4)} race` })).toContain('That day has');
  const { races } = await call('review_period', { from: day(-30) });
  expect(
    rows(races)
      .map(({ date }) => date)
      .sort(),
  ).toEqual([day(-25), day(-11)]);
});

test('a period or a rank finds an activity, and a copy is never the one', async () => {
  const run = (id, offset, km, minutes, more) =>
    session(id, offset, '07:00', 'Run', minutes, { distance: 1000 * km, ...more });
  const { call, failure } = await athleteWith({
    activities: [
      run('i1', -400, 30, 180),
      run('i2', -14, 8, 32),
      run('i3', -8, 8, 45),
      run('i4', -4, 22, 125),
      run('i5', -2, 10, 50, { average_heartrate: 150 }),
      run('i6', -2, 10, 49),
    ],
  });
  for (const [activity, id] of [
    ['longest run', 'i1'],
    ['my first run ever', 'i1'],
    ['longest run in 2026', 'i4'],
    ['longest run 2026', 'i4'],
    ['longest run june 2026', 'i4'],
    ['fastest run this month', 'i2'],
    ["last week's long run", 'i4'],
    ['last run of last week', 'i4'],
    ['run on june 3', 'i2'],
    ['latest half marathon', 'i4'],
    ['june long run', 'i4'],
    ['run 8 days ago', 'i3'],
    ['latest run', 'i5'],
  ])
    expect((await call('get_activity', { activity })).id, activity).toBe(id);
  expect(await failure('get_activity', { activity: '2026-06 run' })).toMatch(/period has several.*i2.*i5/);
  expect(await failure('get_activity', { activity: 'longest ride' })).toContain('No Ride activity');
  expect(await failure('update_activity', { activity: 'longest run', rpe: 5 })).toContain('A change needs a day');
});

test('a rank says what it goes by, agrees with a sorted list, and does not guess', async () => {
  const ride = (id, offset, minutes, km) =>
    session(id, offset, '07:00', 'Ride', minutes, { distance: km && 1000 * km });
  const { call, failure } = await athleteWith({
    activities: [
      ride('i1', -40, 180, 90),
      ride('i2', -30, 180, 90),
      ride('i3', -25, 60),
      ride('i4', -3, 15, 4),
      ride('i5', -2, 170),
      session('i6', -1, '07:00', 'Yoga', 30, { distance: undefined }),
    ],
  });
  const longest = await call('get_activity', { activity: 'longest ride' });
  expect(longest.id).toBe('i2');
  expect(String(longest.notes)).toContain('by distance. It is the newest of 2 with the same distance.');
  expect(rows((await call('list_activities', { from: 'all', sort: 'distance' })).activities)[0].id).toBe('i2');

  const lately = `longest ride in ${day(-2).slice(0, 7)}`;
  expect(await failure('get_activity', { activity: lately })).toContain('i4 by distance, but i5');
  expect((await call('get_activity', { activity: `${lately} by time` })).id).toBe('i5');
  expect((await call('get_activity', { activity: `${lately} by distance` })).id).toBe('i4');
  expect(String((await call('get_activity', { activity: 'longest yoga' })).notes)).toContain('by time');
  expect(await failure('get_activity', { activity: 'fastest yoga' })).toMatch(/None of 1 that fit .* has a pace/);
});

describe('the other end of a rank', () => {
  const run = (id, offset, km, minutes, icu_training_load, more) =>
    session(id, offset, '07:00', 'Run', minutes, { distance: 1000 * km, icu_training_load, ...more });
  const runner = () =>
    athleteWith({
      activities: [
        run('i1', -30, 5, 26, 30),
        run('i2', -20, 21, 100, 140, { icu_ignore_time: true }),
        run('i3', -10, 3, 21, 45),
        run('i4', -5, 12, 66, undefined),
      ],
    });

  test.each([
    ['shortest run', 'i3'],
    ['slowest run', 'i3'],
    ['easiest run', 'i1'],
    ['earliest run', 'i1'],
    ['first run of the month', 'i3'],
    ['longest run in the last 14 days', 'i4'],
    ['longest run in the past month', 'i2'],
    ['longest run since -10d', 'i4'],
    [`longest run since ${day(-10)}`, 'i4'],
    [`shortest run after ${day(-10)}`, 'i4'],
    [`last run before ${day(-10)}`, 'i2'],
  ])('%s is %s', async (activity, id) => {
    expect((await (await runner()).call('get_activity', { activity })).id).toBe(id);
  });

  test.each([
    ['load asc', 'i1 i3 i2 i4'],
    ['Load DESC', 'i2 i3 i1 i4'],
    ['pace asc', 'i2 i1 i4 i3'],
    ['slowest', 'i3 i4 i1 i2'],
    ['date asc', 'i1 i2 i3 i4'],
    ['oldest first', 'i1 i2 i3 i4'],
    ['lowest load', 'i1 i3 i2 i4'],
  ])('a list by %s is %s', async (sort, ids) => {
    const { activities } = await (await runner()).call('list_activities', { from: 'all', sort });
    expect(rows(activities).map(({ id }) => id)).toEqual(ids.split(' '));
  });

  test('what is passed over, or cannot be told, is said', async () => {
    const { call, failure } = await runner();
    const byTime = await call('get_activity', { activity: 'longest run by time' });
    expect([byTime.id, String(byTime.notes)]).toEqual([
      'i4',
      expect.stringContaining('no time that counts: 1 activity (i2)'),
    ]);
    expect(await failure('get_activity', { activity: 'fastest 5k' })).toMatch(/get_curves.*"i1"/);
    expect(await failure('get_activity', { activity: 'second longest run' })).toContain('sort list_activities');
    expect(await failure('list_activities', { search: 'fastest run' })).toContain('sort: "fastest"');
  });
});
