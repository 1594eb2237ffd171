import { expect, test } from 'vitest';
import { athleteWith } from '../../support/harness.js';

const THEIRS = {
  gear: [{ name: 'Old bike' }, { name: 'Tourer', reminders: [{ name: 'Oil', days: 30 }] }],
  customItems: [{ name: 'Old chart', type: 'FITNESS_CHART' }],
};

/** How Leadout makes an item of each kind, and the delete calls for that item and for the athlete's own. */
const KINDS = [
  [['save_gear', { name: 'New bike', type: 'Bike' }], 'delete_gear', { gear: 'new bike' }, { gear: 'old bike' }],
  [
    ['save_gear_reminder', { gear: 'tourer', name: 'Wash', days: 7 }],
    'delete_gear',
    { gear: 'tourer', reminder: 'wash' },
    { gear: 'tourer', reminder: 'oil' },
  ],
  [
    ['save_custom_item', { name: 'New chart', type: 'FITNESS_CHART' }],
    'delete_custom_item',
    { item: 'new' },
    { item: 'old' },
  ],
  [
    ['update_sport_settings', { sport: 'Rowing', ftp: 200 }],
    'delete_sport_settings',
    { sport: 'Rowing' },
    { sport: 'Swim' },
  ],
];

test.each([
  ['none', 0],
  ['safe', 1],
  ['full', 2],
])("under the %s policy, %i of Leadout's own item and the athlete's can be deleted", async (deletes, allowed) => {
  const { account, apply, failure } = await athleteWith(THEIRS, { policy: { deletes } });
  const { gear, customItems, sportSettings } = account;
  const count = () => [gear, gear.flatMap(({ reminders = [] }) => reminders), customItems, sportSettings].flat().length;
  for (const [making, tool, ...targets] of KINDS) {
    await apply(...making);
    const before = count();
    for (const args of targets.slice(0, allowed)) await apply(tool, args);
    for (const args of targets.slice(allowed)) expect(await failure(tool, args)).toContain('LEADOUT_DELETES');
    expect(before - count(), tool).toBe(allowed);
  }
});

test('gear that Leadout made is kept by the safe policy once it has been used', async () => {
  const { account, apply, failure } = await athleteWith();
  await apply('save_gear', { name: 'New bike', type: 'Bike' });
  Object.assign(account.gear[0], { distance: 30_000, activities: 1 });
  expect(await failure('delete_gear', { gear: 'new bike' })).toContain('LEADOUT_DELETES=full');
  expect(await failure('undo_change')).toContain('activities have used it');
});

test('undoing the addition of used gear is a loss to accept where deletes are allowed', async () => {
  const { account, apply, call } = await athleteWith({}, { policy: { deletes: 'full' } });
  await apply('save_gear', { name: 'New bike', type: 'Bike' });
  Object.assign(account.gear[0], { distance: 30_000, activities: 1 });
  const { change_id, conflicts } = await call('undo_change');
  expect(conflicts.join()).toContain('which activities used it would be lost');
  await call('commit_change', { change_id, allow_conflicts: true });
  expect(account.gear).toEqual([]);
});

test("undoing an edit of gear's distance keeps what was ridden since, and stops at a distance typed since", async () => {
  const { account, apply, failure } = await athleteWith({ gear: [{ name: 'Bike', distance: 100_000, activities: 2 }] });
  const [bike] = account.gear;
  await apply('save_gear', { gear: 'bike', distance: '500km' });
  bike.distance = 530_000;
  expect(await failure('undo_change')).toContain('edited since (distance_m)');
  Object.assign(bike, { time: 3600, activities: 3 });
  expect((await apply('undo_change')).counts).toEqual({ verified: 1 });
  expect(bike).toMatchObject({ distance: 130_000, time: 3600, activities: 3 });
});
