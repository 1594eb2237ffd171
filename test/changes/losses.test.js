// Nothing is lost or doubled unasked when a delete, an undo or a repeated call meets what came since.
import { expect, test } from 'vitest';
import { athleteWith, day, demo, rows } from '../support/harness.js';

const ride = (name, minutes = 30) => ({ name, sport: 'Ride', workout: `- ${minutes}m 60%` });
const FULL = { policy: { deletes: 'full' } };
const conflictsOf = ({ conflicts = [] }) => conflicts.join();

test('after a half-finished undo is taken back, undoing again restores the original', async () => {
  const { sim, account, call, apply, failure } = await demo('triathlete', FULL);
  const run = () => account.sportSettings.find(({ types }) => types.includes('Run'));
  const { lthr, max_hr, hr_zones } = run();
  const deleted = await apply('delete_sport_settings', { sport: 'Run' });
  const { change_id } = await call('undo_change');
  sim.inject({ method: 'POST', fault: 'applied_500', times: 1 });
  expect(await failure('commit_change', { change_id })).toContain('partial');
  await apply('undo_change', { change_id });
  await apply('undo_change', { change_id: deleted.change_id });
  expect(run()).toMatchObject({ lthr, max_hr, hr_zones });
  expect(rows((await call('list_changes')).changes).map(({ status }) => status)).not.toContain('partial');
  expect(await failure('undo_change', { change_id: deleted.change_id })).toContain('undone already');
});

test("a workout that is assigned again keeps the athlete's note, and their edit is a conflict", async () => {
  const { account, call, apply } = await athleteWith();
  const given = { athletes: ['me'], date: day(3), ...ride('Spin', 35) };
  await apply('assign_workout', given);
  account.events[0].description = 'Knee sore\n\n- 20m 50%';
  expect(conflictsOf(await call('assign_workout', given))).toContain('edited outside Leadout');
  await apply('assign_workout', given, { allow_conflicts: true });
  expect(account.events[0].description).toBe('Knee sore\n\n- 35m 60%');
});

test('a restored plan knows that it is on the calendar, wherever its events have moved', async () => {
  const { account, call, apply } = await athleteWith();
  await apply('save_workouts', {
    folder: 'P',
    workouts: [0, 2].map((offset) => ({ day: offset, ...ride(`w${offset}`) })),
  });
  const start = { plan: 'P', start_date: day(5) };
  await apply('apply_training_plan', start);
  await apply('shift_events', { ids: account.events.map(({ id }) => id), days: 1 });
  await apply('delete_library_item', { folder: 'P' });
  await apply('undo_change');
  expect((await call('apply_training_plan', start)).counts).toEqual({ unchanged: 2 });
});

test.each([-1, -800])('a custom field with a value %i days from today is kept', async (offset) => {
  const { sim, account, call, apply, failure } = await athleteWith();
  await apply('save_custom_item', { name: 'Espresso', type: 'INPUT_FIELD' });
  const { change_id } = offset === -1 ? await call('undo_change') : {};
  const put = await fetch(`${sim.url}/athlete/${account.id}/wellness/${day(offset)}`, {
    method: 'PUT',
    headers: { authorization: `Basic ${btoa(`API_KEY:${account.key}`)}`, 'content-type': 'application/json' },
    body: JSON.stringify({ Espresso: 3 }),
  });
  expect(put.status).toBe(200);
  const refusal = change_id ? failure('commit_change', { change_id }) : failure('undo_change');
  expect(await refusal).toContain('values have been recorded');
});

test('drawn intervals are a conflict for the undo that would delete them', async () => {
  const { account, call, apply } = await athleteWith();
  await apply('create_activities', { activities: [{ date: day(-1), sport: 'Run', minutes: 40 }] });
  account.activities[0].icu_intervals_edited = true;
  expect(conflictsOf(await call('undo_change'))).toContain('intervals that were drawn');
});

test("a restored manual activity has its cadence and the coach's tick", async () => {
  const kept = { average_cadence: 86, coach_tick: 2 };
  const run = { id: 'i8', type: 'Run', source: 'MANUAL', start_date_local: `${day(-1)}T07:00:00`, moving_time: 2400 };
  const { account, call, apply } = await athleteWith({ activities: [{ ...run, ...kept, external_id: 'x1' }] }, FULL);
  const { change_id, notes } = await call('delete_activity', { activity: 'i8' });
  expect(notes.join()).toContain('will not recognise');
  await call('commit_change', { change_id });
  await apply('undo_change');
  expect(account.activities).toMatchObject([kept]);
});

test('a ride made a swim, zones in percent and a swapped blood pressure are conflicts', async () => {
  const activities = [
    { id: 'i8', type: 'Ride', start_date_local: `${day(-1)}T07:00:00`, moving_time: 3600, distance: 30_000 },
  ];
  const { call, apply } = await athleteWith({ activities });
  await apply('update_sport_settings', { sport: 'Ride', lthr: 170, max_hr: 190 }, { allow_conflicts: true });
  const zones = (hr_zones) => call('update_sport_settings', { sport: 'Ride', hr_zones });
  expect(conflictsOf(await call('update_activity', { activity: 'i8', sport: 'Swim' }))).toContain('unlikely distance');
  expect(conflictsOf(await zones([68, 83, 94, 105]))).toContain('not percent');
  expect(conflictsOf(await zones([135]))).toBe('');
  expect(conflictsOf(await call('update_wellness', { fields: { systolic: 80, diastolic: 125 } }))).toContain('swapped');
});

test('deleting a shared folder is a conflict', async () => {
  const { call } = await athleteWith({ folders: [{ id: 4, type: 'FOLDER', name: 'Club', sharedWithCount: 2 }] }, FULL);
  expect(conflictsOf(await call('delete_library_item', { folder: 'Club' }))).toContain('shared with');
});

test('a sub-type that the service would refuse is not sent back', async () => {
  const { account, apply } = await athleteWith();
  await apply('plan_events', { events: [{ date: day(3), ...ride('a') }] });
  Object.assign(account.events[0], { sub_type: 'garbage', target: 'garbage' });
  await apply('plan_events', { delete_ids: [account.events[0].id] });
  expect((await apply('undo_change')).counts).toEqual({ verified: 1 });
});
