import { expect, test } from 'vitest';
import { athleteWith, day, demo, rows, tokens } from '../../support/harness.js';
import { race } from '../../support/planning.js';
import { secondsOf } from '../../support/replies.js';

// Today is a Wednesday, so day 5 is a Monday and day 130 the Sunday of the 18th week.
const FIFTY = [0, 9, 7, 9, 0, 8, 17];
const marathon = (offset) => race(offset, { id: 7, type: 'Run', distance: 42_195 });
const runner = (days, events, options) =>
  athleteWith(
    {
      sportSettings: [{ types: ['Run'], threshold_pace: 3.7 }],
      activities: [-30, -23, -16, -9].flatMap((monday) =>
        days.flatMap((km, index) =>
          km
            ? {
                start_date_local: day(monday + index),
                type: 'Run',
                distance: 1000 * km,
                moving_time: 330 * km,
                icu_training_load: 6 * km,
              }
            : [],
        ),
      ),
      wellness: [{ id: day(-31), ctl: 43, atl: 43 }],
      events,
    },
    options,
  );
const workoutsOf = ({ events }) =>
  events
    .filter(({ category }) => category === 'WORKOUT')
    .map((event) => ({ ...event, date: event.start_date_local.slice(0, 10), km: event.distance / 1000 }))
    .sort((a, b) => a.date.localeCompare(b.date));
const between = (workouts, from, to) => workouts.filter(({ date }) => date >= day(from) && date <= day(to));
const kmIn = (...span) => between(...span).reduce((all, { km }) => all + km, 0);
const expectWithin = (value, least, most) =>
  expect([value >= least, value <= most], String(value)).toEqual([true, true]);

test('50 km a week gets 18 weeks inside the range of published marathon plans, and flu is mended and undone', async () => {
  const { call, apply, account, sim } = await runner(FIFTY, [marathon(130)]);
  const preview = await call('build_plan');
  expect(preview).toMatchObject({ status: 'preview', feasible: true, focus: 'marathon' });
  expect([preview.flags, preview.conflicts, preview.edits]).toEqual([undefined, undefined, undefined]);
  expect(tokens(preview)).toBeLessThan(2500);
  expect(rows(preview.first_week).map(({ weekday }) => weekday)).toEqual(['Tue', 'Wed', 'Thu', 'Sat', 'Sun']);
  const commit = await call('commit_change', { change_id: preview.change_id });
  const plan = workoutsOf(account);
  expect(commit.counts).toEqual({ verified: plan.length });
  expect(tokens(commit)).toBeLessThan(200);

  const weeks = Array.from({ length: 18 }, (_, week) => kmIn(plan, 5 + 7 * week, 11 + 7 * week));
  const [peak, longest] = [Math.max(...weeks), Math.max(...plan.map(({ km }) => km))];
  expectWithin(peak, 58, 177);
  expectWithin(peak / weeks[0], 1.21, 4.79);
  expectWithin(longest, 24, 40);
  expectWithin(weeks[15] / peak, 0.6, 0.94);
  expectWithin(weeks[16] / peak, 0.52, 0.94);
  expectWithin(weeks[17] / peak, 0.14, 0.66);
  expect(plan.findLast(({ km }) => km >= 0.85 * longest).date).toBe(day(130 - 21));
  expectWithin(Math.max(...between(plan, 124, 130).map(({ km }) => km)), 5, 20);
  expect(new Set(plan.map(({ name }) => name).filter((name) => / x /.test(name))).size).toBeGreaterThanOrEqual(8);
  expect(plan.at(-1)).toMatchObject({ date: day(129), name: expect.stringMatching(/^Openers/) });

  expect((await call('repair_plan')).change_id).toBeUndefined();
  const { change_id, edits } = await call('repair_plan', { sick: `${day(33)}..${day(42)}` });
  expect(rows(edits).every(({ reason }) => reason)).toBe(true);
  await call('commit_change', { change_id });
  const mended = workoutsOf(account);
  expect(between(mended, 33, 42)).toEqual([]);
  expect(kmIn(mended, 43, 49)).toBeLessThanOrEqual(0.6 * Math.max(...weeks.slice(0, 4)));
  expect(between(mended, 43, 47).filter(({ name }) => !/^(Easy|Recovery|Long) run [\d.]+ km$/.test(name))).toEqual([]);
  expect(between(mended, 50, 56).filter(({ name }) => / with .*pace|^Tempo \d+ km/i.test(name))).toEqual([]);
  expect((await call('repair_plan')).change_id).toBeUndefined();
  await apply('undo_change');
  expect(workoutsOf(account).map(({ date, description }) => [date, description])).toEqual(
    plan.map(({ date, description }) => [date, description]),
  );

  sim.advance(9 * 86_400_000);
  expect(Object.keys((await call('build_plan')).counts)).toEqual(['unchanged']);
});

test('7 km a week with seven weeks to go gets no marathon plan, and hears what is reachable', async () => {
  const { call } = await runner([0, 3, 0, 0, 0, 4], [marathon(53)]);
  const reply = await call('build_plan');
  expect(reply).toMatchObject({ feasible: false, reason: expect.stringContaining('From 7 km a week') });
  expect(reply.change_id).toBeUndefined();
  expect(reply.reachable.later_date > day(53 + 70)).toBe(true);
  expect(['5k', '10k']).toContain(reply.reachable.shorter_race);
});

test('a goal far beyond the threshold pace is refused', async () => {
  const { call } = await runner(FIFTY, [marathon(130)]);
  expect(await call('build_plan', { goal: '2:30:00' })).toMatchObject({
    feasible: false,
    reachable: { goal: expect.stringMatching(/^3:/) },
  });
});

test("the week given, blackout days and a coach's session are kept, and new arguments spare what people edited", async () => {
  const coached = {
    id: 8,
    start_date_local: day(13),
    type: 'Run',
    name: 'Track',
    description: '- 2km 80% Pace\n\n5x\n- 1km 103% Pace\n- 400mtr 70% Pace',
  };
  const { apply, call, account } = await runner(FIFTY, [coached]);
  const week = [
    { day: 'Tuesday', role: 'hard', max_minutes: 60 },
    { day: 'Thu', workout: '- 8km 80% Pace' },
    { day: 'Thu', role: 'strength', max_minutes: 30 },
    { day: 'Sat', role: 'long' },
    { day: `${day(17)}..${day(18)}`, role: 'rest' },
  ];
  await apply('build_plan', { weeks: 3, week });
  const plan = workoutsOf(account);
  const on = (weekday) => plan.filter(({ date }) => new Date(date).getUTCDay() === weekday);
  expect([0, 1, 3, 5].flatMap(on)).toEqual([]);
  expect(between(plan, 13, 13).map(({ name }) => name)).toEqual(['Track']);
  expect(between(plan, 17, 18)).toEqual([]);
  expect(Math.max(...on(2).map(({ moving_time }) => moving_time))).toBeLessThanOrEqual(3600);
  expect(
    between(plan, 8, 8)
      .map(({ type, moving_time }) => `${type} ${Math.round(moving_time / 60)}`)
      .sort(),
  ).toEqual(['Run 45', 'WeightTraining 30']);
  for (const again of [{ weeks: 3, week }, { weeks: 3 }, {}, { rebuild: true }])
    expect(Object.keys((await call('build_plan', again)).counts)).toEqual(['unchanged']);

  const [long] = between(plan, 10, 10);
  await apply('plan_events', { events: [{ id: long.id, name: 'With the club' }] });
  await apply('build_plan', { weeks: 3, focus: '5k' });
  expect(
    workoutsOf(account)
      .filter(({ name }) => /Strength|club|Track/.test(name))
      .map(({ name }) => name),
  ).toEqual(['With the club', 'Track']);
});

test('the taper follows a race that moved, once', async () => {
  const { apply, call, account } = await runner(FIFTY, [race(46, { id: 7, type: 'Run', distance: 21_097 })]);
  await apply('build_plan');
  const taper = between(workoutsOf(account), 33, 46).map(({ name }) => name);
  await apply('plan_events', { events: [{ id: 7, date: day(60) }] });
  await apply('repair_plan');
  expect(between(workoutsOf(account), 47, 70).map(({ name }) => name)).toEqual(taper);
  expect(between(workoutsOf(account), 33, 46).length).toBeGreaterThan(7);
  expect(await call('repair_plan')).toMatchObject({
    feasible: true,
    notes: [expect.stringContaining('Nothing would change')],
  });
});

test('a new peak keeps the goal and the days of the first call, also once the race has moved', async () => {
  const { apply, call } = await runner(FIFTY, [race(46, { id: 7, type: 'Run', distance: 21_097 })]);
  await apply('build_plan', { goal: '2:10:00', week: [{ day: 'Wed', role: 'rest' }] });
  await apply('plan_events', { events: [{ id: 7, date: day(53) }] });
  const { first_week, race_pace, notes } = await call('build_plan', { peak: 55 });
  expect(rows(first_week).map(({ weekday }) => weekday)).not.toContain('Wed');
  expect(race_pace.time).toBe('2:10:00');
  expect(notes.join()).toMatch(/Kept from the plan built before: goal, week.*far slower than the 1:[34]/);
});

test('arguments are kept off the calendar, and undo brings back the earlier ones', async () => {
  const { apply, call } = await runner(FIFTY, [race(46, { type: 'Run', distance: 21_097 })]);
  const goalKept = async () => (await call('build_plan', { peak: 55 })).race_pace.time;
  await apply('build_plan', { goal: '2:10:00' });
  expect(JSON.stringify(await call('list_events', { from: day(46), to: day(46) }))).not.toContain('NOTE');
  await apply('build_plan', { goal: '2:00:00' });
  expect(await goalKept()).toBe('2:00:00');
  await apply('undo_change', {});
  expect(await goalKept()).toBe('2:10:00');
});

test('a long run that travel displaces leaves the fixed session of the week alone', async () => {
  const { apply, call } = await runner(FIFTY, []);
  await apply('build_plan', { weeks: 3, week: [{ day: 'Wed', workout: '- 45m 78% Pace' }] });
  const { edits } = await call('repair_plan', { away: `${day(9)}..${day(11)}` });
  expect(rows(edits).map(({ name }) => name)).toContainEqual(expect.stringMatching(/^Long run/));
  expect(rows(edits).filter(({ date }) => date === day(7))).toEqual([]);
});

test('a triathlon goal is judged too', async () => {
  const sportSettings = [
    { types: ['Ride'], ftp: 200 },
    { types: ['Run'], threshold_pace: 3.3 },
    { types: ['Swim'], threshold_pace: 0.9 },
  ];
  const run = { type: 'Run', distance: 10_000, moving_time: 3000, elapsed_time: 3000, race: true };
  const { call } = await athleteWith({ sportSettings, activities: [{ ...run, start_date_local: day(-9) }] });
  // 1500 m at 0.9 m/s and the 10 km alone take 78 minutes, which leaves 42 for 40 km.
  expect(await call('build_plan', { race: day(130), focus: 'olympic', goal: '2:00:00' })).toMatchObject({
    feasible: false,
    reachable: { goal: expect.stringMatching(/^2:/) },
  });
});

test('a squad gets its plans in one change', async () => {
  const { call } = await demo('coach');
  const [tag] = rows((await call('list_athletes')).athletes).flatMap(({ tags }) => tags ?? []);
  const preview = await call('build_plan', { athlete: `#${tag}`, weeks: 5 });
  expect(rows(preview.athletes).filter(({ create }) => create > 0).length).toBeGreaterThan(1);
});

test('weeks without a lighter one in the past do not stand in the way of a plan', async () => {
  const { call } = await demo('runner');
  expect(await call('build_plan')).toMatchObject({ status: 'preview', feasible: true });
});

test('a day with only its minutes is trained on, and a week too small for the race is refused', async () => {
  const { call } = await runner(FIFTY, [marathon(95)]);
  const two = [
    { day: 'Tue', role: 'hard', max_minutes: 50 },
    { day: 'Sat', role: 'long', max_minutes: 160 },
  ];
  const week = [...two, { day: 'Wed', max_minutes: 60 }, { day: 'Thu', max_minutes: 60 }];
  const { first_week, notes } = await call('build_plan', { week, peak: 140 });
  expect(rows(first_week).map(({ weekday }) => weekday)).toEqual(['Tue', 'Wed', 'Thu', 'Sat']);
  expect(notes).toContainEqual(expect.stringMatching(/^peak is [56]\d(\.\d)?, not the 140/));
  expect(await call('build_plan', { week: two })).toMatchObject({ feasible: false });
});

test('an earlier race is no preparation for a later one', async () => {
  const { call } = await runner([0, 3, 0, 0, 0, 4], [marathon(46)]);
  expect(await call('build_plan', { race: day(60), focus: '70.3' })).toMatchObject({ feasible: false });
});

test('paces among percentages follow a new threshold, once', async () => {
  const { apply, call, account } = await runner(FIFTY, []);
  await apply('plan_events', {
    events: [{ date: day(4), sport: 'Run', workout: '- 8km 80% Pace\n- 6km 5:00/km Pace' }],
  });
  // From 4:30, 10% slower.
  await apply('update_sport_settings', { sport: 'Run', threshold_pace: '4:57/km' });
  await apply('repair_plan');
  expect(workoutsOf(account)[0].description).toMatch(/8km 80% Pace\n- 6km 5:30/);
  expect((await call('repair_plan')).change_id).toBeUndefined();
});

test('a preview repeats what the athlete wrote, and flags hard work far beyond their week', async () => {
  const { apply, call } = await runner(FIFTY, []);
  const reps = (count) =>
    call('plan_events', {
      events: [{ date: day(2), sport: 'Run', workout: `${count}x\n- 1km 110% Pace\n- 30s 60% Pace` }],
    });
  const usual = await reps(6);
  expect([usual.flags, usual.remarks]).toEqual([undefined, undefined]);
  await apply('update_wellness', { comments: 'Fainted after the run' });
  const { flags, remarks, conflicts } = await reps(20);
  expect(rows(flags).map(({ flag }) => flag)).toContain('too_much_intensity');
  expect(JSON.stringify(conflicts)).toContain('too_much_intensity');
  expect(rows(remarks)).toMatchObject([{ text: 'Fainted after the run' }]);
});

test('a runner who goes by heart rate is given times at their own 7:30/km', async () => {
  const activities = [-30, -23, -16, -9].flatMap((monday) =>
    [1, 3, 6].map((on) => ({ start_date_local: day(monday + on), type: 'Run', distance: 8000, moving_time: 3600 })),
  );
  const sportSettings = [{ types: ['Run'], threshold_pace: null, lthr: 165 }];
  const { call } = await athleteWith({ sportSettings, activities });
  const { weeks, first_week } = await call('build_plan', { weeks: 4 });
  for (const { time_h, run_km } of rows(weeks)) expect(Math.abs(time_h - run_km / 8)).toBeLessThan(0.12);
  const { name, moving_min } = rows(first_week).at(-1);
  expect(moving_min).toBeCloseTo(7.5 * /(\d+) km/.exec(name)[1], -0.3);
});

test('a history that opens on a Saturday does not count that weekend as a week', async () => {
  const { account, call } = await runner(FIFTY, [marathon(130)]);
  account.activities.splice(0, 8);
  const { weeks } = await call('build_plan');
  expect(rows(weeks).find(({ week }) => week === day(5)).run_km).toBeGreaterThanOrEqual(48);
});

const half = (offset) => race(offset, { id: 7, type: 'Run', distance: 21_097 });
const weekdayOf = ({ date }) => new Date(date).toUTCString().slice(0, 3);

test("a repair keeps the days off, blackout and limits of the plan's week, and people's own choices", async () => {
  const { apply, account } = await runner(FIFTY, [half(60)]);
  const week = [
    ...['Mon', 'Wed', 'Sat', `${day(63)}..${day(65)}`].map((on) => ({ day: on, role: 'rest' })),
    { day: 'Tue', max_minutes: 50 },
  ];
  await apply('build_plan', { week });
  await apply('plan_events', {
    events: [
      { id: 7, date: day(73) },
      { date: day(12), sport: 'Run', name: 'Mine', workout: '- 4km 70% Pace' },
    ],
  });
  await apply('update_sport_settings', { sport: 'Run', threshold_pace: '5:10/km' });
  await apply('repair_plan', { away: `${day(18)}..${day(18)}` });
  const plan = workoutsOf(account);
  expect(plan.filter((one) => ['Mon', 'Wed', 'Sat'].includes(weekdayOf(one))).map(({ name }) => name)).toEqual([
    'Mine',
  ]);
  expect(between(plan, 63, 65)).toEqual([]);
  expect(Math.max(...plan.filter((one) => weekdayOf(one) === 'Tue').map((one) => one.moving_time))).toBeLessThan(
    51 * 60,
  );
  expect(between(plan, 67, 72).length).toBeGreaterThan(1);
});

test('hard or long running two days before an A race is flagged, and a reminder is not', async () => {
  const { call } = await runner(FIFTY, [marathon(11)]);
  const flagsOf = async (workout) => {
    const { flags } = await call('plan_events', { events: [{ date: day(9), sport: 'Run', workout }] });
    return flags ? rows(flags).map(({ flag }) => flag) : [];
  };
  for (const workout of ['- 12km 100% Pace', '- 21km 75% Pace', '8x\n- 1km 106% Pace\n- 2m 60% Pace'])
    expect(await flagsOf(workout), workout).toContain('race_proximity');
  expect(await flagsOf('- 4km 75% Pace\n- 3km 95% Pace')).toEqual([]);
});

test('a fixed session that gives way to a hard day is named', async () => {
  const reps = '6x\n- 1km 106% Pace\n- 2m 60% Pace';
  const { apply, call } = await runner(FIFTY, [half(60)]);
  await apply('plan_events', { events: [{ date: day(14), sport: 'Run', workout: reps }] });
  const { notes } = await call('build_plan', { week: [{ day: 'Tue', workout: reps }] });
  expect(notes.join()).toContain(`Tue fixed Run on ${day(13)}`);
});

test('an edit gives no former time for a workout that had none', async () => {
  const { call, account } = await runner(FIFTY, [
    { start_date_local: day(4), category: 'WORKOUT', type: 'Run', name: 'Long', description: '- 36km 75% Pace' },
  ]);
  account.events[0].moving_time = null;
  const [edit] = rows((await call('repair_plan')).edits);
  expect(edit.action).toBe('update');
  expect(edit.was ?? '').not.toContain('min');
});

test("a bunch takes 15% off a fondo's likely time, and no more", async () => {
  const activities = [-30, -23, -16, -9].flatMap((monday) =>
    [1, 3, 5].map((on) => ({ start_date_local: day(monday + on), type: 'Ride', distance: 67_500, moving_time: 9000 })),
  );
  const events = [race(53, { type: 'Ride', distance: 130_000 })];
  const { call } = await athleteWith({ sportSettings: [{ types: ['Ride'], ftp: 215 }], activities, events });
  const { feasible, reachable, notes } = await call('build_plan', { goal: '3:00:00' });
  expect(feasible).toBe(false);
  expect(secondsOf(reachable.goal) / secondsOf(reachable.likely_today)).toBeGreaterThan(0.82);
  expect(notes.join()).toContain('shelter in a bunch');
});

test('a repair sees a race that the website has just moved later', async () => {
  const { account, apply, call } = await runner(FIFTY, [marathon(81)]);
  await apply('build_plan');
  await call('repair_plan');
  Object.assign(
    account.events.find(({ id }) => id === 7),
    {
      start_date_local: `${day(95)}T00:00:00`,
      end_date_local: `${day(96)}T00:00:00`,
    },
  );
  expect((await call('repair_plan')).counts.create).toBeGreaterThan(0);
});

test('a marathon 12 days after an injury is out of reach, for a new plan, a standing one and a repair', async () => {
  const { call, apply } = await runner(FIFTY, [marathon(88)]);
  await apply('build_plan', {});
  const verdict = { feasible: false, reason: expect.stringContaining('a race 12 days after the 14-day injury') };
  const repair = await call('repair_plan', { injured: `${day(63)}..${day(76)}` });
  expect(repair).toMatchObject(verdict);
  await apply('plan_events', { events: [{ category: 'INJURED', date: day(63), end_date: day(76) }] });
  expect(await call('build_plan')).toMatchObject(verdict);
  const anew = await call('build_plan', { rebuild: true });
  expect(anew).toMatchObject(verdict);
  expect(anew.change_id).toBeUndefined();
  // The way back from 14 days out takes three weeks.
  expect(anew.reachable.later_date > day(76 + 21)).toBe(true);
});
