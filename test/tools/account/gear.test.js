import { expect, test } from 'vitest';
import { athleteWith, day, rows, TODAY } from '../../support/harness.js';
import { commitThroughLostReply, firstEdit, writesTo } from './support.js';

const WAX = { name: 'Wax', distance: 300_000, time: 36_000, starting_distance: 1_800_000 };
const GEAR = [
  { id: 'b1', name: 'Road bike', distance: 9_000_000, notes: 'blue', purchased: '2024-03-01', component_ids: ['c1'] },
  { id: 'b2', name: 'Gravel bike' },
  { id: 'c1', name: 'Chain', type: 'Chain', component: true, distance: 2_000_000, activities: 40, reminders: [WAX] },
];

async function athlete({ profile, ...options } = {}) {
  const session = await athleteWith({ gear: GEAR, profile }, options);
  const named = (name) => session.account.gear.filter((gear) => gear.name === name);
  return { ...session, named };
}

test('new gear is previewed, stored in metres, listed at once, and undone', async () => {
  const { sim, call, apply, failure, named } = await athlete({ profile: { measurement_preference: 'feet' } });
  const shoes = { name: '"Fast" <shoes>\n# 2', type: 'shoe', distance: 10, purchased: 'yesterday' };
  await call('list_gear');
  const { change_id } = await call('save_gear', shoes);
  expect(writesTo(sim)).toEqual([]);
  expect((await call('commit_change', { change_id })).counts).toEqual({ verified: 1 });
  expect(named(shoes.name)).toMatchObject([{ type: 'Shoes', distance: 16_093, purchased: day(-1), component: false }]);
  expect(rows((await call('list_gear')).gear).at(-1)).toMatchObject({ name: shoes.name, distance_mi: 10 });
  expect(await failure('save_gear', shoes)).toContain('such gear already');
  await apply('undo_change');
  expect(named(shoes.name)).toEqual([]);
});

test('clear empties notes and the odometer, and a ride in between does not stop an edit', async () => {
  const { call, apply, named } = await athlete();
  const [bike] = named('Road bike');
  const before = structuredClone(bike);
  await apply('save_gear', { gear: 'road', clear: ['notes', 'distance'] });
  expect(bike).toEqual({ ...before, notes: undefined, distance: 0 });
  await apply('undo_change');
  expect(bike).toEqual(before);
  const { change_id } = await call('save_gear', { gear: 'b1', name: 'Racer' });
  bike.distance += 50_000;
  await call('commit_change', { change_id });
  expect(bike).toMatchObject({ name: 'Racer', distance: 9_050_000 });
});

test.each([
  [false, 'verified', undefined],
  [true, 'differs', TODAY],
])(
  'retiring is undone, or said not to be where the service ignores that (%s)',
  async (unretireIgnored, result, retired) => {
    const { apply, named } = await athlete({ simulator: { quirks: { unretireIgnored } } });
    await apply('save_gear', { gear: 'gravel', retired: true });
    expect(named('Gravel bike')[0].retired).toBe(TODAY);
    expect([firstEdit(await apply('undo_change')).result, named('Gravel bike')[0].retired]).toEqual([result, retired]);
  },
);

test.each([
  ['no reply', { times: 0 }],
  ["the gear's reply", { path: /gear$/ }],
  ["the reminder's reply", { path: /reminder$/ }],
])('a component is replaced once, on its bike and with its reminders, when %s is lost', async (_, injection) => {
  const session = await athlete();
  const { account, call, apply, named } = session;
  const before = structuredClone(account.gear);
  const done = await commitThroughLostReply(
    session,
    await call('save_gear', { gear: 'chain', replace: true }),
    injection,
  );
  expect(done.counts).toEqual({ verified: 4 });
  expect(named('Chain')).toMatchObject([
    { id: 'c1', retired: TODAY, distance: 2_000_000 },
    { purchased: TODAY, distance: 0, component: true, reminders: [{ name: 'Wax', distance: 300_000, time: 36_000 }] },
  ]);
  expect(named('Road bike')[0].component_ids).toEqual([named('Chain')[1].id]);
  expect(rows((await call('list_gear', { gear: 'chain' })).gear)).toMatchObject([
    { distance_km: 0, part_of: 'Road bike' },
  ]);
  await apply('undo_change');
  expect(account.gear).toEqual(before);
});

test('a component moves to another bike, and comes off', async () => {
  const { account, apply } = await athlete();
  const fitted = () => account.gear.slice(0, 2).map(({ component_ids }) => component_ids);
  await apply('save_gear', { gear: 'chain', part_of: 'gravel' });
  expect(fitted()).toEqual([undefined, ['c1']]);
  await apply('save_gear', { gear: 'chain', clear: ['part_of'] });
  expect(fitted()).toEqual([undefined, undefined]);
});

test('a reminder is added once, edited by its name, and undone', async () => {
  const { call, apply, failure, named } = await athlete();
  const service = { gear: 'gravel', name: 'Service', hours: 50, days: 180 };
  await apply('save_gear_reminder', service);
  expect((await call('save_gear_reminder', service)).counts).toEqual({ unchanged: 1 });
  await apply('save_gear_reminder', { gear: 'gravel', name: 'Service', clear: ['days'], distance: '1000 km' });
  const [bike] = named('Gravel bike');
  expect(bike.reminders).toMatchObject([{ time: 180_000, days: 0, distance: 1_000_000 }]);
  expect(await failure('save_gear_reminder', { gear: 'gravel', name: 'Other' })).toContain('needs a limit');
  await apply('undo_change');
  expect(bike.reminders).toMatchObject([{ time: 180_000, days: 180, distance: 0 }]);
  await apply('undo_change');
  expect(bike.reminders).toEqual([]);
});

test('a reminder is snoozed and reset, which cannot be undone', async () => {
  const { call, apply, failure } = await athlete();
  const wax = async () => rows((await call('list_gear')).reminders)[0];
  await apply('save_gear_reminder', { gear: 'chain', reminder: 'wax', snooze_days: 7 });
  expect(await wax()).toMatchObject({ left_distance_km: 100, snoozed_until: day(7) });
  expect(
    (await apply('save_gear_reminder', { gear: 'chain', reminder: 'wax', reset: true }, { allow_conflicts: true }))
      .counts,
  ).toEqual({
    verified: 1,
  });
  expect(await wax()).toMatchObject({ left_distance_km: 300, used_pct: 0, due: false });
  expect(await failure('undo_change')).toContain('cannot be undone');
});

test('deleted gear comes back on its bike with its totals and reminders, and the preview says what will not', async () => {
  const { call, apply, named } = await athlete({ policy: { deletes: 'full' } });
  const { change_id, conflicts } = await call('delete_gear', { gear: 'chain' });
  expect(conflicts.join()).toContain('its count so far');
  await call('commit_change', { change_id, allow_conflicts: true });
  expect([named('Chain'), named('Road bike')[0].component_ids]).toEqual([[], undefined]);
  expect((await apply('undo_change')).counts).toEqual({ verified: 3 });
  expect(named('Chain')).toMatchObject([{ distance: 2_000_000, activities: 40, reminders: [{ name: 'Wax' }] }]);
  expect(named('Road bike')[0].component_ids).toEqual([named('Chain')[0].id]);
});

test('an account without gear, or with gear that is all null, is listed', async () => {
  const { sim, account, call } = await athleteWith();
  expect((await call('list_gear')).notes.join()).toContain('no gear');
  account.gear.push({ id: 'g1', reminders: [{ id: 5 }] });
  sim.advance(60_000);
  expect(rows((await call('list_gear')).gear)).toEqual([{ id: 'g1' }]);
});

test.each([undefined, 400])(
  'restored gear is on its activities again, and counts none twice (fault %s)',
  async (fault) => {
    const ride = (id, gear) => ({
      id,
      type: 'Ride',
      start_date_local: `2025-03-0${id[1]}T09:00:00`,
      distance: 10_000,
      gear,
    });
    const { sim, account, call, apply, failure } = await athleteWith(
      { activities: ['i1', 'i2', 'i3'].map((id) => ride(id, { id: '1' })) },
      { policy: { deletes: 'full' } },
    );
    const used = { distance: 530_000, time: 9000, activities: 3 };
    account.gear.push(
      { id: '1', name: 'Tourer', type: 'Bike', component_ids: ['2'], ...used },
      { id: '2', name: 'Belt', type: 'Chain', component: true, ...used },
      { id: '3', name: 'Racer', type: 'Bike', distance: 0, time: 0, activities: 0 },
    );
    const activity = (id) => account.activities.find((one) => one.id === id);
    await apply('delete_gear', { gear: 'tourer' });
    activity('i3').gear = { id: '3' };
    const { change_id } = await call('undo_change');
    if (fault) {
      sim.inject({ method: 'PUT', fault, times: 1 });
      expect(await failure('commit_change', { change_id })).toContain('partial');
    }
    expect((await call('commit_change', { change_id })).counts).toEqual({ verified: 1 });
    const [belt, , tourer, twin] = account.gear;
    const withoutMoved = { ...used, distance: 520_000, activities: 2 };
    expect([belt, tourer, twin]).toMatchObject([used, { ...withoutMoved, component_ids: ['2'] }, undefined]);
    expect(['i1', 'i2', 'i3'].map((id) => activity(id).gear?.id)).toEqual([tourer.id, tourer.id, '3']);
  },
);

test("a reminder's preview says at which total of the gear it falls due", async () => {
  const { call } = await athlete();
  const dueAt = async (args) => (await call('save_gear_reminder', args)).due_at_gear_total_km;
  expect(await dueAt({ gear: 'Road bike', name: 'Cables', distance: 500 })).toBe(9500);
  expect(await dueAt({ gear: 'chain', reminder: 'wax', distance: 400 })).toBe(2200);
});
