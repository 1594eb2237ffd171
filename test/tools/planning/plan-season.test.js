import { expect, test } from 'vitest';
import { athleteWith, day, rows } from '../../support/harness.js';
import { race } from '../../support/planning.js';

/** The Monday that starts a week of the season. Today is a Wednesday. */
const monday = (week) => day(7 * week - 2);
const sundayRace = (week, more) => race(7 * week + 4, more);
const of = (account, category) => account.events.filter((event) => event.category === category);
const history = Array.from({ length: 12 }, (_, index) => ({
  start_date_local: day(-3 - 2 * index),
  type: index % 2 ? 'Run' : 'Ride',
  ...{ moving_time: 7200, icu_training_load: index % 2 ? 120 : 80, distance: 20_000 },
}));

test('hours start from the recent weeks, split by sport, and stop at the hours available', async () => {
  const { call, account } = await athleteWith({ activities: history, events: [sundayRace(12)] });
  const preview = await call('plan_season', { unit: 'hours', peak: 12, max_hours: 8, sports: 'bike 75%, run 25%' });
  // The history opens on a Saturday, which leaves 22 hours in three whole weeks.
  expect(preview).toMatchObject({ start_time_h: 7.3, peak_time_h: 8 });
  expect(preview.notes).toContain('The peak is 8, not 12: the hours available allow no more.');
  await call('commit_change', { change_id: preview.change_id });
  const peakWeek = of(account, 'TARGET').filter(({ start_date_local }) => start_date_local.startsWith(monday(10)));
  expect(peakWeek.map(({ type, time_target, load_target }) => [type, time_target / 3600, load_target])).toEqual([
    ['Ride', 6, 240],
    ['Run', 2, 120],
  ]);
});

test('holidays, B races and an earlier A race each shape their week', async () => {
  const holiday = {
    category: 'HOLIDAY',
    training_availability: 'UNAVAILABLE',
    start_date_local: monday(3),
    end_date_local: monday(4),
  };
  const events = [holiday, sundayRace(6, { category: 'RACE_B' }), sundayRace(10), sundayRace(16)];
  const { call } = await athleteWith({ events });
  const weeks = rows(
    (await call('plan_season', { start: 400, peak: 500, days_off: [`${monday(13)}..${day(3, monday(13))}`] })).weeks,
  );
  expect(weeks.map(({ kind }) => kind).join(' ')).toBe(
    'load load away load load tune-up load load taper race recovery load away load taper race',
  );
  expect(weeks[2].load).toBe(0);
  expect(weeks[3].load).toBeLessThanOrEqual(weeks[1].load);
  expect(weeks[10].phase).toBe('Transition');
  expect(weeks[12].available_pct).toBe(43);
});

test('an injury that allows only swimming empties a week of running, and the next holds 60%', async () => {
  const injury = {
    category: 'INJURED',
    training_availability: 'LIMITED',
    can_train_sports: ['Swim'],
    start_date_local: monday(1),
    end_date_local: monday(2),
  };
  const { call } = await athleteWith({ events: [injury, sundayRace(8, { type: 'Run' })] });
  const [first, second] = rows((await call('plan_season', { unit: 'km', start: 40 })).weeks);
  expect([first.distance_km, second.distance_km]).toEqual([0, 24]);
});

test("planning again edits in place, and leaves the athlete's own entries alone", async () => {
  const own = { category: 'TARGET', start_date_local: monday(2), load_target: 123, name: 'Mine' };
  const { call, apply, account, sim } = await athleteWith({ activities: history, events: [own, sundayRace(10)] });
  await apply('plan_events', { events: [{ category: 'TARGET', sport: 'Run', date: monday(3), load: 234 }] });
  const theirs = structuredClone(of(account, 'TARGET'));
  await apply('plan_season', { start: 300, peak: 400 });
  const ids = account.events.map(({ id }) => id);
  // Eight weeks have a target for each sport, and the third one for riding beside their own for running.
  expect(of(account, 'TARGET')).toHaveLength(19);
  expect((await call('plan_season', { start: 300, peak: 400 })).counts).toEqual({ unchanged: 21 });

  await apply('plan_season', { start: 300, peak: 450 });
  expect(account.events.map(({ id }) => id)).toEqual(ids);
  expect(of(account, 'TARGET').slice(0, 2)).toEqual(theirs);
  expect(Math.max(...of(account, 'TARGET').map(({ load_target }) => load_target))).toBe(0.6 * 450);

  sim.advance(14 * 86_400_000);
  await apply('plan_season', { start: 30, unit: 'km', sports: 'Run' });
  const { phases, weeks } = await call('get_annual_plan', { from: monday(1) });
  expect(rows(phases).map(({ phase, from }) => [phase, from])[0]).toEqual(['Base', monday(1)]);
  expect(
    rows(phases)
      .slice(1)
      .map(({ from }) => from),
  ).toEqual(
    rows(phases)
      .slice(0, -1)
      .map(({ to }) => day(1, to)),
  );
  expect(
    rows(weeks)
      .filter(({ week }) => week > monday(3))
      .map(({ sport }) => sport),
  ).toEqual(Array(7).fill('Run'));
});

test('the annual plan shows phases, targets in miles, notes and the assigned plan', async () => {
  const { call } = await athleteWith({
    profile: { measurement_preference: 'feet', training_plan_id: 5, training_plan_start_date: day(-9) },
    folders: [{ id: 5, type: 'PLAN', name: 'Spring', children: [{ day: 0 }, { day: 27 }] }],
    events: [
      { category: 'PLAN', name: 'Year', tags: ['Base'], start_date_local: monday(-3), end_date_local: monday(1) },
      { category: 'PLAN', name: 'Year', tags: ['Build'], start_date_local: monday(1), end_date_local: monday(3) },
      ...[0, 1].map((week) => ({
        category: 'TARGET',
        type: 'Run',
        start_date_local: monday(week),
        distance_target: 64_374,
      })),
      { category: 'NOTE', name: 'Camp', start_date_local: monday(1) },
    ],
  });
  const reply = await call('get_annual_plan');
  expect(rows(reply.phases)).toMatchObject([
    { phase: 'Base', weeks: 4, current: true },
    { phase: 'Build', weeks: 2, current: false },
  ]);
  expect(rows(reply.weeks)).toMatchObject([{ phase: 'Base', target_distance_mi: 40 }, { phase: 'Build' }]);
  expect(rows(reply.week_notes)).toMatchObject([{ name: 'Camp', from_plan: false }]);
  expect(reply.assigned_plan).toMatchObject({ id: 5, name: 'Spring', workouts: 2, current_week: 2 });
});

test.each([
  [{ race: undefined }, /no race ahead/],
  [{ race: '+2d' }, /plan_taper/],
  [{ weeks: 30 }, /Only 10 weeks/],
  [{ start: undefined }, /Give `start`/],
  [{ sports: 'Ride 60, Run 60' }, /add up to 100/],
  [{ sports: 'Ride 60, Run 40', unit: 'km' }, /do not add up/],
  [{ long_run: 20 }, /running season/],
  [{ tune_up_weeks: [10] }, /before the goal race/],
])('%j is refused with its cause', async (args, message) => {
  const { failure } = await athleteWith();
  expect(await failure('plan_season', { race: day(74), start: 300, ...args })).toMatch(message);
});

test('a taper falls evenly to the share given for race week', async () => {
  const { apply, account } = await athleteWith({ events: [sundayRace(6)] });
  await apply('plan_season', { start: 400, peak: 400, taper_weeks: 2, taper_pct: 60 });
  expect(
    of(account, 'TARGET')
      .map(({ load_target }) => load_target)
      .slice(-3),
  ).toEqual([400, 320, 240]);
});
