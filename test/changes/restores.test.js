// An undo brings back all that the service had, fits it to what has happened since, and says what it cannot do.
import { expect, test } from 'vitest';
import { athleteWith, day, demo, rows } from '../support/harness.js';

const FULL = { policy: { deletes: 'full' } };
const ride = (name, offset) => ({ date: day(offset), name, sport: 'Ride', workout: '- 30m 60%' });
const done = (id, offset) => ({ id, start_date_local: `${day(offset)}T07:00:00`, moving_time: 3600, distance: 30_000 });

async function website({ sim, account }, method, path, body) {
  const reply = await fetch(`${sim.url}${path.startsWith('/') ? '' : `/athlete/${account.id}/`}${path}`, {
    method,
    headers: { authorization: `Basic ${btoa(`API_KEY:${account.key}`)}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  expect(reply.status).toBe(200);
  return reply.json();
}

test.each([
  [
    'activities',
    { sub_type: 'COOLDOWN', icu_color: '#f00', icu_ftp: 280, icu_weight: 66, carbs_used: 90 },
    'delete_activity',
    { activity: 'i8' },
  ],
  ['events', { shared_event_id: 12, joules: 900_000 }, 'plan_events', { delete_ids: [5] }],
  ['folders', { hours_per_week_min: 6, workout_targets: ['HR'] }, 'delete_library_item', { folder: 'P' }],
  ['workouts', { targets: ['POWER'] }, 'delete_library_item', { folder: 'P' }],
  ['customItems', { from_id: 77 }, 'delete_custom_item', { item: 'Chart' }],
])('restored %s have fields that no tool edits, even if set after the preview', async (kind, fields, tool, args) => {
  const { account, call, apply } = await athleteWith(
    {
      activities: [{ ...done('i8', -1), source: 'MANUAL' }],
      events: [{ id: 5, category: 'RACE_B', start_date_local: day(9) }],
      folders: [{ name: 'P', type: 'PLAN', children: [{ name: 'w', description: '- 30m 60%' }] }],
      customItems: [{ name: 'Chart', type: 'FITNESS_CHART' }],
    },
    FULL,
  );
  const { change_id } = await call(tool, args);
  const { id } = Object.assign(account[kind][0], fields);
  await call('commit_change', { change_id });
  expect(Object.keys((await apply('undo_change')).counts)).toEqual(['verified']);
  expect(account[kind]).toMatchObject([fields]);
  expect(account[kind][0].id).not.toBe(id);
});

test('a field that the service drops from a restore is reported', async () => {
  const activities = [{ ...done('i8', -1), source: 'MANUAL', icu_color: '#f00' }];
  const { sim, account, apply } = await athleteWith({ activities }, FULL);
  await apply('delete_activity', { activity: 'i8' });
  sim.onRequest(({ method }) => method === 'POST' && delete account.activities[0].icu_color, 'after');
  expect(rows((await apply('undo_change')).edits)).toMatchObject([{ detail: 'stored instead: {"icu_color":null}' }]);
});

test("a delete's preview names what a restore cannot bring back", async () => {
  const { call } = await athleteWith({ events: [{ id: 5, start_date_local: day(9), created_by_id: 'i77' }] });
  expect((await call('plan_events', { delete_ids: [5] })).notes.join()).toContain('without who added it');
});

test.each([
  ['INPUT_FIELD', `wellness/${day(-400)}`],
  ['ACTIVITY_FIELD', '/activity/i1'],
])('an old value that an %s gets after the preview keeps it', async (type, path) => {
  const user = await athleteWith({ activities: [done('i1', -500)] });
  await user.apply('save_custom_item', { name: 'Beers', type });
  const { change_id } = await user.call('undo_change');
  await website(user, 'PUT', path, { Beers: 2 });
  expect(await user.failure('commit_change', { change_id })).toContain('values have been recorded');
  expect(user.account.customItems).toHaveLength(1);
});

test('a day that a failure leaves unlocked is named by the commit and by the undo', async () => {
  const user = await athleteWith();
  await website(user, 'PUT', `wellness/${day(-1)}`, { restingHR: 50, locked: true });
  const { change_id } = await user.call('update_wellness', { date: day(-1), resting_hr: 53 });
  user.sim.inject({ method: 'PUT', skip: 1, fault: 502 });
  expect(await user.failure('commit_change', { change_id })).toContain('is still unlocked');
  expect(await user.failure('undo_change')).toContain('is still unlocked');
});

test('a change whose rest another has saved says that nothing is left to do', async () => {
  const { sim, call, apply, failure } = await demo('coach');
  const workout = ride('Squad', 3);
  const { change_id } = await call('assign_workout', { tag: 'gravel', ...workout });
  sim.inject({ method: 'POST', path: /i300003/, fault: 403 });
  await failure('commit_change', { change_id, allow_conflicts: true });
  sim.clearFaults();
  await apply('assign_workout', { athletes: ['i300003'], ...workout }, { allow_conflicts: true });
  const reply = await failure('commit_change', { change_id });
  expect(reply).toMatch(/saved by another change.*nothing is left to do/);
  expect(reply).not.toMatch(/allow_conflicts|denied/);
});

test('restored sport settings leave out a sport that has a new group', async () => {
  const user = await demo('triathlete', FULL);
  const groupOf = (sport) => user.account.sportSettings.find(({ types }) => types.includes(sport));
  const { threshold_pace } = groupOf('Run');
  await user.apply('delete_sport_settings', { sport: 'Run' });
  const { id } = await website(user, 'POST', 'sport-settings', { types: ['TrailRun'] });
  const { change_id, edits } = await user.call('undo_change');
  expect(rows(edits)).toMatchObject([{ left_in_their_new_group: ['TrailRun'] }]);
  await user.call('commit_change', { change_id });
  expect(groupOf('Run')).toMatchObject({ types: ['Run', 'VirtualRun'], threshold_pace });
  expect(groupOf('TrailRun').id).toBe(id);
});

test('skip_edited leaves out only the event that was added again', async () => {
  const events = [
    ['A', 1],
    ['B', 1],
    ['C', 2],
  ].map(([name, offset]) => ({ name, start_date_local: day(offset) }));
  const user = await athleteWith({ events });
  await user.apply('plan_events', { delete_ids: user.account.events.map(({ id }) => id) });
  await website(user, 'POST', 'events?upsertOnUid=false', {
    category: 'WORKOUT',
    type: 'Ride',
    name: 'A',
    start_date_local: `${day(1)}T00:00:00`,
  });
  expect((await user.call('undo_change')).conflicts).toHaveLength(1);
  await user.apply('undo_change', { skip_edited: true });
  expect(user.account.events.map(({ name }) => name).sort()).toEqual(['A', 'B', 'C']);
});

test("a new profile weight stays, and the day's undo goes ahead", async () => {
  const user = await athleteWith();
  await website(user, 'PUT', `wellness/${day(0)}?localDate=${day(0)}`, { weight: 70, comments: 'mine' });
  await user.apply('update_wellness', { weight: 71, comments: 'new' });
  user.account.profile.icu_weight = 69;
  await user.apply('undo_change');
  expect(await website(user, 'GET', `wellness/${day(0)}`)).toMatchObject({ weight: 70, comments: 'mine' });
  expect(user.account.profile.icu_weight).toBe(69);
});

test('a refusal names an event by the date that it is on', async () => {
  const { account, call, failure } = await athleteWith({ events: [{ id: 5, start_date_local: day(2) }] });
  const { change_id } = await call('shift_events', { ids: [5], days: 3 });
  account.events[0].name = 'Edited';
  expect(await failure('commit_change', { change_id })).toContain(`"date":"${day(2)}"`);
});

test('restored gear does not count a ride that has moved to other gear', async () => {
  const user = await athleteWith({ activities: [done('i1', -1), done('i2', -2)] }, FULL);
  const add = (name) => website(user, 'POST', 'gear', { name, type: 'Bike' });
  const [old, other] = [await add('Old'), await add('Other')];
  const put = (activity, { id }) => website(user, 'PUT', `/activity/${activity}`, { gear: { id } });
  for (const activity of ['i1', 'i2']) await put(activity, old);
  await user.apply('delete_gear', { gear: 'Old' });
  await put('i2', other);
  await user.apply('undo_change');
  const each = { distance: 30_000, time: 3600, activities: 1 };
  expect(user.account.gear).toMatchObject([each, each]);
});

test("after a create that the service refused, a person's namesake is not taken for it", async () => {
  const user = await athleteWith();
  const shoes = { name: 'Pegasus', type: 'Shoes' };
  const { change_id } = await user.call('save_gear', shoes);
  user.sim.inject({ method: 'POST', fault: 503 });
  await user.failure('commit_change', { change_id });
  user.sim.clearFaults();
  await website(user, 'POST', 'gear', shoes);
  expect(rows((await user.call('list_changes')).changes)).toMatchObject([{ status: 'failed' }]);
  expect(await user.failure('undo_change')).toContain('no change left');
  expect(await user.failure('commit_change', { change_id })).toContain('new since the preview');
  expect(user.account.gear).toHaveLength(1);
});

test('gear that a person adds between preview and commit is not doubled', async () => {
  const user = await athleteWith();
  const { change_id } = await user.call('save_gear', { name: 'Pegasus', type: 'Shoes' });
  await website(user, 'POST', 'gear', { name: 'Pegasus', type: 'Shoes', notes: 'Mine' });
  expect(await user.failure('commit_change', { change_id })).toContain('new since the preview');
  expect(user.account.gear).toHaveLength(1);
});

test('an update that was sent again after a time-out keeps its item from other writes until the first cannot arrive', async () => {
  const user = await athleteWith({ wellness: [{ id: day(-1), restingHR: 50 }] }, { timeoutSeconds: 0.5 });
  const { change_id } = await user.call('update_wellness', { date: day(-1), resting_hr: 56 });
  user.sim.inject({ method: 'PUT', fault: 'hang', times: 1 });
  expect(await user.failure('commit_change', { change_id })).toContain('uncertain');
  expect((await user.call('commit_change', { change_id })).counts).toEqual({ verified: 1 });
  expect(await user.failure('undo_change')).toMatch(/could be overwritten in the next \d+ s/);
  expect(await user.failure('update_wellness', { date: day(-1), resting_hr: 52 })).toContain('could be overwritten');
  user.sim.advance(121_000);
  await user.apply('undo_change');
  expect((await user.call('get_wellness', { metrics: ['resting_hr'] })).days.rows[0]).toContain(50);
});

test('two previews, or an undo and a later edit, do not leave LTHR above the maximum unasked', async () => {
  const { call, apply, failure, account } = await athleteWith();
  const first = await call('update_sport_settings', { sport: 'Run', lthr: 184 });
  const second = await call('update_sport_settings', { sport: 'Run', max_hr: 180 });
  await call('commit_change', { change_id: first.change_id, allow_conflicts: true });
  expect(await failure('commit_change', { change_id: second.change_id })).toContain('LTHR (184) must be below');
  await apply('update_sport_settings', { sport: 'Run', max_hr: 204 }, { allow_conflicts: true });
  account.sportSettings.find(({ types }) => types.includes('Run')).lthr = 192;
  expect((await call('undo_change')).conflicts.join()).toContain('LTHR (192) must be below');
});

test('two previews of fields with one code do not both land unasked', async () => {
  const { call, failure } = await athleteWith();
  const field = (name) =>
    call('save_custom_item', { name, type: 'INPUT_FIELD', content: { code: 'Salt', type: 'numeric' } });
  const [salt, sodium] = [await field('Salt'), await field('Sodium')];
  await call('commit_change', { change_id: salt.change_id });
  expect(await failure('commit_change', { change_id: sodium.change_id })).toContain('has this name or code already');
});

test('an update that is told to wait long is not sent again unchecked', async () => {
  const user = await athleteWith({ wellness: [{ id: day(-1), comments: 'Old' }] });
  const { change_id } = await user.call('update_wellness', { date: day(-1), comments: 'Mine' });
  user.sim.inject({ method: 'PUT', fault: 429, retryAfter: 8, times: 1 });
  await user.failure('commit_change', { change_id });
  await website(user, 'PUT', `wellness/${day(-1)}`, { comments: 'Theirs' });
  expect(await user.failure('commit_change', { change_id })).toContain('was edited');
});
