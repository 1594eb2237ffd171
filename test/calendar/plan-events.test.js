import { describe, expect, test } from 'vitest';
import { agenda, eventNamed, moveOnSite, onSite, ride, STEPS, writesIn } from '../support/calendar.js';
import { athleteWith, day, rows, tokens } from '../support/harness.js';

test('five workouts cost at most 800 tokens, write nothing before the commit, and stay five when sent twice', async () => {
  const { call, apply, account, sim } = await athleteWith({
    events: [onSite(9, 40, { category: 'RACE_A', description: null })],
  });
  const events = [1, 2, 3, 4, 5].map((offset) => ride(offset, `Sweet spot ${offset}`));
  const preview = await call('plan_events', { events });
  expect(preview.change_id).toMatch(/^add-5-workouts-jun-18-\w{8}$/);
  expect(rows(preview.edits).map(({ weekday }) => weekday)).toEqual(['Thu', 'Fri', 'Sat', 'Sun', 'Mon']);
  expect(rows(preview.weeks)).toMatchObject([
    { week: '2026-06-15', time_h: 4.3 },
    { week: '2026-06-22', time_h: 1.1 },
  ]);
  expect(writesIn(sim.requests)).toEqual([]);
  const commit = await call('commit_change', { change_id: preview.change_id });
  expect(tokens(preview) + tokens(commit)).toBeLessThanOrEqual(800);
  expect((await apply('plan_events', { events })).counts).toEqual({ unchanged: 5 });
  expect(account.events).toHaveLength(6);
  expect(writesIn(sim.requests)).toHaveLength(1);
  expect((await call('list_events')).planned.count).toBe(5);
});

test('200 events come and go in a few requests, and one more is refused', async () => {
  const { apply, failure, account, sim } = await athleteWith();
  const events = Array.from({ length: 201 }, (_, index) => ride(index + 1));
  expect(await failure('plan_events', { events })).toMatch(/200/);
  expect((await apply('plan_events', { events: events.slice(1) })).counts).toEqual({ verified: 200 });
  expect(account.events).toHaveLength(200);
  expect((await apply('undo_change')).counts).toEqual({ verified: 200 });
  expect(account.events).toEqual([]);
  expect(sim.requests.length).toBeLessThan(45);
});

describe('notes and steps are edited apart', () => {
  const coached = () =>
    athleteWith({
      events: [
        onSite(1, 3, {
          description: `Keep it smooth.\n\n${STEPS}`,
          start_date_local: `${day(3)}T07:30:00`,
          color: 'red',
          tags: ['key'],
        }),
      ],
    });

  test('a note is added, once, and everything else stays', async () => {
    const { apply, account } = await coached();
    const before = structuredClone(account.events[0]);
    await apply('plan_events', { events: [{ id: 1, add_notes: 'Take two gels' }] });
    expect((await apply('plan_events', { events: [{ id: 1, add_notes: 'Take two gels' }] })).counts).toEqual({
      unchanged: 1,
    });
    const { description, updated, workout_doc, ...rest } = account.events[0];
    expect(description).toBe(`Keep it smooth.\n\nTake two gels\n\n${STEPS}`);
    expect(workout_doc.steps).toEqual(before.workout_doc.steps);
    expect(before).toMatchObject(rest);
  });

  test('new steps keep the prose, and new prose keeps the steps and cannot become steps', async () => {
    const { apply, account } = await coached();
    await apply('plan_events', { events: [{ id: 1, workout: '- 1h 60%' }] });
    expect(account.events[0]).toMatchObject({
      description: 'Keep it smooth.\n\n- 1h 60%',
      moving_time: 3600,
      icu_training_load: 36,
    });
    await apply('plan_events', { events: [{ id: 1, notes: '- 20m before: coffee' }] });
    expect(account.events[0]).toMatchObject({ description: '• 20m before: coffee\n\n- 1h 60%', moving_time: 3600 });
  });

  test('steps that another app stored without text outlive a note', async () => {
    const { apply, account } = await athleteWith({ events: [onSite(1, 3, { description: null })] });
    account.events[0].workout_doc = { steps: [{ duration: 1200, power: { value: 90, units: '%ftp' } }] };
    await apply('plan_events', { events: [{ id: 1, add_notes: 'Two gels' }] });
    expect(account.events[0].workout_doc.steps).toMatchObject([{ duration: 1200, power: { value: 90 } }]);
  });

  test('placeholders keep a field, and clear empties it', async () => {
    const { apply, call, failure, account } = await athleteWith({
      events: [onSite(1, 3, { description: 'Gym', tags: ['a'], icu_training_load: 30, moving_time: 1800 })],
    });
    const blank = { id: 1, date: day(3), workout: '', notes: '', tags: [], minutes: 0, distance: 0, load: 0 };
    expect((await call('plan_events', { events: [blank] })).counts).toEqual({ unchanged: 1 });
    expect(await failure('plan_events', { events: [{ id: 1, load: 9, clear: ['load'] }] })).toMatch(/0: load is both/);
    await apply('plan_events', { events: [{ ...blank, clear: ['tags', 'load', 'notes'] }] });
    const { tags, icu_training_load, description, moving_time } = account.events[0];
    expect([tags?.length ?? 0, icu_training_load ?? null, description || '', moving_time]).toEqual([0, null, '', 1800]);
  });

  test('clearing the steps takes their totals along and leaves the notes', async () => {
    const { apply, failure, account } = await athleteWith({
      events: [onSite(1, 3, { description: 'Stay seated.\n\n- 1h 70%', start_date_local: `${day(3)}T07:00:00` })],
    });
    expect(await failure('plan_events', { events: [{ id: 1, clear: ['load'] }] })).toMatch(/follows from the steps/);
    const { counts } = await apply('plan_events', { events: [{ id: 1, clear: ['workout', 'time'] }] });
    const { description, start_date_local, moving_time } = account.events[0];
    expect(counts).toEqual({ verified: 1 });
    expect([description, start_date_local, moving_time ?? null]).toEqual(['Stay seated.', `${day(3)}T00:00:00`, null]);
  });
});

test('the sport is never lost, guessed or taken under another name', async () => {
  const { failure, apply, sim, account } = await athleteWith();
  expect(await failure('plan_events', { events: [{ date: 'tomorrow', name: 'A', event_type: 'Ride' }] })).toMatch(
    /unknown argument "event_type".*sport/,
  );
  expect(await failure('plan_events', { events: [ride(1), { date: 'tomorrow', name: 'A' }] })).toMatch(
    /events\.1: It needs a sport/,
  );
  sim.onRequest(
    ({ method }) => void (method === 'POST' && Object.assign(account.events[0], { type: 'Other' })),
    'after',
  );
  const commit = await apply('plan_events', { events: [ride(1)] });
  expect(rows(commit.edits)[0]).toMatchObject({ result: 'differs', detail: 'stored instead: {"sport":"Other"}' });
});

describe('which event an entry stands for', () => {
  test('a key finds its event wherever it has moved, within its own plan', async () => {
    const { apply, account } = await athleteWith();
    await apply('plan_events', { plan: 'base', events: [ride(1, 'Long', { key: 'w1' })] });
    moveOnSite(account.events[0], day(90));
    await apply('plan_events', { plan: 'base', events: [{ key: 'w1', name: 'Easy spin', workout: '- 45m 55%' }] });
    await apply('plan_events', { plan: 'build', events: [ride(1, 'Long', { key: 'w1' })] });
    expect(agenda(account)).toEqual([`${day(1)} Long`, `${day(90)} Easy spin`]);
  });

  test('a key still finds its event after a delete has been undone', async () => {
    const { apply, account } = await athleteWith();
    await apply('plan_events', { events: [ride(1, 'Long', { key: 'k' })] });
    await apply('plan_events', { delete_ids: [account.events[0].id] });
    await apply('undo_change');
    await apply('plan_events', { events: [{ key: 'k', date: day(2) }] });
    expect(agenda(account)).toEqual([`${day(2)} Long`]);
  });

  test('an event moved off a date is not overwritten by a new one of the same name', async () => {
    const { apply, account } = await athleteWith();
    await apply('plan_events', { events: [ride(1, 'Tempo')] });
    moveOnSite(account.events[0], day(3));
    await apply('plan_events', { events: [ride(1, 'Tempo', { workout: '- 30m 80%' })] });
    expect(agenda(account)).toEqual([`${day(1)} Tempo`, `${day(3)} Tempo`]);
    expect(account.events[0].description).toBe(STEPS);
  });

  test("the athlete's own event of that name is a conflict, not a match", async () => {
    const { call } = await athleteWith({ events: [onSite(7, 1, { name: 'Tempo' })] });
    const preview = await call('plan_events', { events: [ride(1, 'Tempo')] });
    expect(preview).toMatchObject({
      counts: { create: 1 },
      conflicts: [`Thu ${day(1)} already has workout 7 "Tempo"`],
    });
  });

  test.each([false, true])(
    'two identical entries stay two (the list shows new events late: %s)',
    async (lateEvents) => {
      const { apply, account } = await athleteWith({}, { simulator: { quirks: { lateEvents } } });
      const events = [ride(1, 'Commute'), ride(1, 'Commute')];
      expect((await apply('plan_events', { events })).counts).toEqual({ verified: 2 });
      expect((await apply('plan_events', { events })).counts).toEqual({ unchanged: 2 });
      expect(account.events).toHaveLength(2);
    },
  );

  test('of two previews of one plan, only the first commit writes', async () => {
    const { call, failure, account } = await athleteWith();
    const events = [{ date: day(1), category: 'NOTE', name: 'Bike fit' }];
    const [first, second] = [await call('plan_events', { events }), await call('plan_events', { events })];
    await call('commit_change', { change_id: first.change_id });
    expect(await failure('commit_change', { change_id: second.change_id })).toMatch(/saved by another change/);
    expect(account.events).toHaveLength(1);
  });
});

test('replacing a week removes only the events named, and undo brings them back', async () => {
  const kept = [
    onSite(2, 6, { category: 'RACE_B' }),
    onSite(3, 7, { category: 'NOTE' }),
    onSite(4, 8, { type: 'Run', name: 'Site 1' }),
  ];
  const { apply, account } = await athleteWith({ events: [onSite(1, 8), ...kept] });
  const before = agenda(account);
  await apply('plan_events', { events: [ride(9)], delete_ids: [1] });
  expect(account.events.map(({ id }) => id).slice(0, 3)).toEqual([2, 3, 4]);
  await apply('undo_change');
  expect(agenda(account)).toEqual(before);
});

test('an illness covers its days, with the end exclusive on the wire, and blocks training on them', async () => {
  const { apply, call, account } = await athleteWith();
  await apply('plan_events', { events: [{ category: 'sick', date: 'today', end_date: 'friday' }] });
  expect(account.events[0]).toMatchObject({
    category: 'SICK',
    start_date_local: '2026-06-17T00:00:00',
    end_date_local: '2026-06-20T00:00:00',
    training_availability: 'UNAVAILABLE',
  });
  expect((await call('plan_events', { events: [ride(2), ride(3)] })).conflicts).toEqual([
    'Fri 2026-06-19 is unavailable: SICK "Sick"',
  ]);
});

test('races, weekly targets and model settings are saved in the fields that the service reads', async () => {
  const { apply, account } = await athleteWith({ profile: { measurement_preference: 'feet' } });
  await apply('plan_events', {
    events: [
      { category: 'RACE_A', date: '2026-10-11T09:00', sport: 'run', name: 'Marathon', distance: '26.2' },
      { category: 'TARGET', sport: 'Ride', date: '2026-06-22', name: 'Week', load: 400, minutes: 480 },
      { category: 'FITNESS_DAYS', date: '2026-07-01', values: { fitness_days: 35, fatigue_days: 5 } },
    ],
  });
  expect(eventNamed(account, 'Marathon')).toMatchObject({
    start_date_local: '2026-10-11T09:00:00',
    distance: 42_164.8,
  });
  expect(eventNamed(account, 'Week')).toMatchObject({ load_target: 400, time_target: 28_800 });
  expect(eventNamed(account, 'Fitness 35d, fatigue 5d')).toMatchObject({ ctl_days: 35, atl_days: 5 });
});

test("weekdays are resolved on the athlete's calendar, not the machine's", async () => {
  // 10:00 on Wednesday in UTC is midnight on Thursday here.
  const { call } = await athleteWith({ timezone: 'Pacific/Kiritimati' });
  const preview = await call('plan_events', {
    events: ['tomorrow', 'wednesday'].map((date) => ride(0, date, { date })),
  });
  expect(rows(preview.edits)).toMatchObject([
    { date: '2026-06-19', weekday: 'Fri' },
    { date: '2026-06-24', weekday: 'Wed' },
  ]);
  const { dates } = await call('resolve_dates', { base: '2026-10-10', dates: ['-3w, this sunday'] });
  expect(rows(dates)).toMatchObject([{ date: '2026-09-20', weekday: 'Sun' }]);
});

test.each([
  [{ id: 404 }, /Event 404 was not found/],
  [{ sport: 'Ride', name: 'A' }, /needs a date/],
  [{ category: 'NOTE', date: 'today' }, /needs a name/],
  [{ category: 'HOLIDAY', date: '+3d', end_date: '+1d' }, /before it starts/],
  [{ category: 'NOTE', date: 'today', name: 'A', workout: STEPS }, /Only a WORKOUT/],
  [ride(1, 'A', { end_date: '+3d' }), /lasts one day/],
  [ride(1, 'A', { date: '2026-06-20T25:00' }), /time of day/],
  [ride(1, 'A', { workout: undefined, distance: '5000' }), /not a distance/],
])('a faulty entry is refused with its cause: %j', async (entry, message) => {
  expect(await (await athleteWith()).failure('plan_events', { events: [entry] })).toMatch(message);
});

test('plan applies no library plan, and a call that expects it to is refused', async () => {
  const { call, failure } = await athleteWith({ folders: [{ id: 7, type: 'PLAN', name: 'Spring base' }] });
  expect(await failure('plan_events', { plan: 'spring base' })).toMatch(/apply_training_plan/);
  expect(await failure('plan_events', { plan: '7', events: [{ date: 'monday' }] })).toMatch(/apply_training_plan/);
  const keyed = { plan: 'Spring base', events: [ride(1, 'Tempo', { key: 'a' })] };
  expect((await call('plan_events', keyed)).counts).toEqual({ create: 1 });
});

test('the calendar is listed by year or whole, for several sports and categories', async () => {
  const events = [
    onSite(1, -400),
    onSite(2, 3, { type: 'Run' }),
    onSite(3, 4, { type: 'Swim' }),
    onSite(4, 90, { category: 'RACE_A' }),
  ];
  const { call } = await athleteWith({
    events,
    activities: [{ id: 'i1', type: 'Ride', start_date_local: '2025-02-01T08:00:00' }],
  });
  const ids = async (args) => rows((await call('list_events', args)).events).map(({ id }) => id);
  expect(await ids({ from: 'all', sport: 'Ride,Run' })).toEqual([1, 2, 4]);
  expect(await ids({ from: '2025', to: '2025' })).toEqual([1]);
  expect(await ids({ to: '2026', category: 'races, sick' })).toEqual([4]);
});

test('an unknown id among those to delete is named, and the others are deleted', async () => {
  const { call, failure, account } = await athleteWith({ events: [onSite(1, 1), onSite(2, 2), onSite(3, 3)] });
  const { change_id, notes } = await call('plan_events', { delete_ids: [1, 77, 3] });
  expect(notes).toContain('Not on this calendar, so not deleted: 77.');
  await call('commit_change', { change_id });
  expect(account.events.map(({ id }) => id)).toEqual([2]);
  expect(await failure('plan_events', { delete_ids: [77] })).toContain('77');
});

test.each(['RACE_B', 'TARGET', 'INJURED'])('a %s that began weeks ago and still runs is listed', async (category) => {
  const { call } = await athleteWith({ events: [onSite(1, -18, { category, end_date_local: day(3) })] });
  expect(rows((await call('list_events')).events).map(({ id }) => id)).toEqual([1]);
});

test('"monday to yesterday" looks back, and says that a past workout has no activity', async () => {
  const { call } = await athleteWith({ events: [onSite(1, -1)] });
  const reply = await call('list_events', { from: 'monday', to: 'yesterday' });
  expect(reply).toMatchObject({ from: day(-2), to: day(-1) });
  expect(reply.notes.join()).toContain('No activity is paired with 1 of the past workouts');
});

test('the calendar names a workout that did not reach the device', async () => {
  const push_errors = [{ service: 'GARMIN', message: 'No permission' }];
  const { call } = await athleteWith({ events: [onSite(1, 1, { push_errors }), onSite(2, 2)] });
  expect((await call('list_events')).notes.join()).toContain('Not sent to a device: 1.');
});

test("a preview shows this week's done load, and get_fitness a race's morning beside its day", async () => {
  const { call } = await athleteWith({
    activities: [{ start_date_local: day(-1), moving_time: 7200, icu_training_load: 155 }],
    events: [onSite(1, 9, { category: 'RACE_A', icu_training_load: 200 })],
  });
  const { weeks } = await call('plan_events', {
    events: [{ date: day(1), sport: 'Ride', name: 'Spin', workout: '- 1h 70%' }],
  });
  expect(rows(weeks)).toMatchObject([{ load: 49, done_load: 155 }]);
  const { race_mornings, days } = await call('get_fitness', { from: day(8), to: day(9) });
  const [eve, evening] = rows(days);
  expect(rows(race_mornings)).toMatchObject([{ date: day(9), form: eve.form }]);
  expect(evening.form).toBeLessThan(eve.form - 15);
});
