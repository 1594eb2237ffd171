// What someone else has done meanwhile is neither doubled nor deleted unasked.
import { expect, test } from 'vitest';
import { athleteWith, day } from '../support/harness.js';

const ride = (name, minutes = 30) => ({ name, sport: 'Ride', workout: `- ${minutes}m 60%` });

test('a logged run that overlaps a recorded one is a conflict, also at the commit', async () => {
  const { call, failure, account } = await athleteWith();
  const log = (time, sport = 'Run') =>
    call('create_activities', { activities: [{ date: `${day(-1)}T${time}`, sport, minutes: 40 }] });
  const { change_id } = await log('07:00');
  account.activities.push({
    id: 'i8',
    type: 'Run',
    start_date_local: `${day(-1)}T07:01:00`,
    moving_time: 2400,
    elapsed_time: 2400,
    source: 'GARMIN_CONNECT',
  });
  expect(await failure('commit_change', { change_id })).toMatch(/i8.*overlaps/);
  expect(account.activities).toHaveLength(1);
  expect(String((await log('07:30')).conflicts)).toMatch(/i8.*overlaps/);
  for (const apart of [await log('07:41'), await log('07:00', 'Ride')]) expect(apart.conflicts ?? []).toEqual([]);
});

test('the second preview of a shift names the first', async () => {
  const { call, apply, failure, account } = await athleteWith();
  await apply('plan_events', { events: [{ date: day(3), ...ride('a') }] });
  const args = { ids: [account.events[0].id], days: 2 };
  const [first, second] = [await call('shift_events', args), await call('shift_events', args)];
  await call('commit_change', { change_id: first.change_id });
  const refusal = await failure('commit_change', { change_id: second.change_id });
  expect(refusal).toContain(`by another change, ${first.change_id}`);
  expect(refusal).not.toMatch(/Preview/);
});

test("deleting a coach's note is a conflict, unless the event is named", async () => {
  const { call, apply, account } = await athleteWith();
  await apply('save_draft_plan', { name: 'D', workouts: [{ day: 0, ...ride('a') }] });
  const plan_id = account.folders[0].id;
  await apply('apply_training_plan', { plan: plan_id, start_date: day(5) });
  expect((await call('unschedule_draft_plan', { plan_id })).conflicts ?? []).toEqual([]);
  account.events[0].description = 'Go easy\n\n- 30m 60%';
  expect(String((await call('unschedule_draft_plan', { plan_id })).conflicts)).toMatch(/outside Leadout \(description/);
  expect((await call('plan_events', { delete_ids: [account.events[0].id] })).conflicts ?? []).toEqual([]);
});

test('a workout that is renamed after a lost reply is not created again', async () => {
  const { call, apply, client, sim, account } = await athleteWith();
  await apply('save_workout_folder', { name: 'F' });
  const { change_id } = await call('save_workouts', { folder: 'F', workouts: [ride('a'), ride('b', 40)] });
  const commit = () => client.callTool({ name: 'commit_change', arguments: { change_id } });
  const stop = sim.onRequest(({ method }) => {
    if (method === 'POST') sim.inject({ method: 'GET', fault: 500 });
  }, 'after');
  sim.inject({ method: 'POST', fault: 'applied_500', times: 1 });
  await commit();
  stop();
  sim.clearFaults();
  account.workouts[0].name = 'renamed';
  expect(JSON.stringify(await commit())).toMatch(/may have arrived and been edited since.*renamed/);
  expect(account.workouts.map(({ name }) => name)).toEqual(['renamed', 'b']);
});

test('where only an undo may delete, a refusal points to it', async () => {
  const { apply, failure, account } = await athleteWith({}, { policy: { deletes: 'undo' } });
  await apply('plan_events', { events: [{ date: day(3), ...ride('a') }] });
  expect(await failure('plan_events', { delete_ids: [account.events[0].id] })).toContain('undo_change');
});

test('an activity that is moved onto another, or made to reach it, is a conflict', async () => {
  const run = { id: 'i8', type: 'Run', start_date_local: `${day(-1)}T07:00:00`, moving_time: 2400, elapsed_time: 2400 };
  const { call, apply } = await athleteWith({ activities: [run] });
  const entry = (time, more) => ({
    activities: [{ key: 'k', date: `${day(-1)}T${time}`, sport: 'Run', minutes: 40, ...more }],
  });
  const conflicts = async (...given) => String((await call('create_activities', entry(...given))).conflicts ?? '');
  await apply('create_activities', entry('06:00'));
  expect(await conflicts('07:10')).toMatch(/i8.*overlaps/);
  expect(await conflicts('06:00', { minutes: 70 })).toMatch(/i8.*overlaps/);
  expect(await conflicts('06:10')).toBe('');
  await apply('create_activities', entry('07:10'), { allow_conflicts: true });
  expect(await conflicts('07:15')).toBe('');
});
