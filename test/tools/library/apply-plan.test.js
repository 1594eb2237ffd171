import { expect, test } from 'vitest';
import { agenda } from '../../support/calendar.js';
import { connect, rows, simulate } from '../../support/harness.js';
import { hour, plan, withLibrary } from './library.js';

const MONDAY = { plan: 'base', start_date: '2026-06-22' };
const APPLIED = ['2026-06-22 One', '2026-06-24 Two', '2026-06-29 Three', '2026-07-05 Four'];
const entry = (date, category, name, more) => ({ start_date_local: date, category, name, type: 'Ride', ...more });

test('a plan lands on its dates with its sport and load, once, and is undone', async () => {
  const { account, call, apply } = await withLibrary();
  const preview = await call('apply_training_plan', MONDAY);
  expect(rows(preview.edits).map(({ weekday }) => weekday)).toEqual(['Mon', 'Wed', 'Mon', 'Sun']);
  expect(rows(preview.weeks).map(({ load }) => load)).toEqual([36 + 49, 64 + 81]);
  expect(account.events).toEqual([]);
  await call('commit_change', { change_id: preview.change_id });
  expect(agenda(account)).toEqual(APPLIED);
  expect(account.events[0]).toMatchObject({ type: 'Ride', icu_training_load: 36, plan_folder_id: 200 });
  expect((await call('apply_training_plan', MONDAY)).counts).toEqual({ unchanged: 4 });
  await apply('undo_change');
  expect(account.events).toEqual([]);
});

test('applying again leaves alone what was moved, and what the website applied', async () => {
  const events = [entry('2026-06-24', 'WORKOUT', 'Two', { plan_folder_id: 200, plan_workout_id: 202 })];
  const { account, call, apply } = await withLibrary({ events });
  expect((await apply('apply_training_plan', MONDAY)).counts).toEqual({ verified: 3, unchanged: 1 });
  Object.assign(account.events.at(-1), {
    start_date_local: '2026-08-01T00:00:00',
    end_date_local: '2026-08-02T00:00:00',
  });
  expect((await call('apply_training_plan', MONDAY)).counts).toEqual({ unchanged: 4 });
});

test.each([
  ['keep', ['2026-06-22 Club', '2026-06-22 One'], 1],
  ['skip', ['2026-06-22 Club'], 0],
  ['replace', ['2026-06-22 One'], 0],
])(
  'races, illness and notes are spared, and another workout is dealt with by %s',
  async (existing, monday, clashes) => {
    const events = [
      entry('2026-06-22', 'WORKOUT', 'Club'),
      entry('2026-06-10', 'INJURED', 'Knee', { start_date_local: '2026-06-23', end_date_local: '2026-06-26' }),
      entry('2026-06-29', 'NOTE', 'Dentist'),
      entry('2026-07-05', 'RACE_B', 'Crit'),
    ];
    const { account, call } = await withLibrary({ events });
    const { change_id, skipped, conflicts = [] } = await call('apply_training_plan', { ...MONDAY, existing });
    expect(rows(skipped).slice(-2)).toMatchObject([{ reason: 'INJURED "Knee"' }, { name: 'Four', reason: 'race day' }]);
    expect(conflicts).toHaveLength(clashes);
    await call('commit_change', { change_id, allow_conflicts: true });
    const rest = ['2026-06-23 Knee', '2026-06-29 Dentist', '2026-06-29 Three', '2026-07-05 Crit'];
    expect(agenda(account)).toEqual([...monday, ...rest]);
  },
);

test('replacing obeys the delete policy', async () => {
  const events = [entry('2026-06-22', 'WORKOUT', 'Club')];
  const { failure } = await withLibrary({ events }, { policy: { deletes: 'none' } });
  expect(await failure('apply_training_plan', { ...MONDAY, existing: 'replace' })).toContain('LEADOUT_DELETES=none');
});

test('a plan ends on a date whether its days count from 0 or 1, and asks when it had to assume', async () => {
  const fromOne = plan({ id: 300, name: 'Other' });
  fromOne.children = fromOne.children.map(({ id, day, ...rest }) => ({ ...rest, id: id + 100, day: day + 1 }));
  const { call } = await withLibrary({ folders: [plan(), fromOne] });
  for (const id of [200, 300]) {
    const preview = await call('apply_training_plan', { plan: id, race: '2026-07-05' });
    expect(rows(preview.edits).map(({ date, name }) => `${date} ${name}`)).toEqual(APPLIED);
    expect(String(preview.conflicts).includes('start_date 2026-06-15')).toBe(id === 300);
  }
});

test('a plan that began earlier is joined today, and its notes become notes', async () => {
  const children = [hour(201, 'Gone', 60, { day: 0 }), { id: 202, type: 'NOTE', name: 'Rest', day: 2, days: 3 }];
  const { account, apply } = await withLibrary({ folders: [plan({ children })] });
  await apply('apply_training_plan', { plan: 200, start_date: '2026-06-15' });
  expect(account.events).toMatchObject([
    { category: 'NOTE', start_date_local: '2026-06-17T00:00:00', end_date_local: '2026-06-20T00:00:00' },
  ]);
});

test('says why a plan cannot be applied', async () => {
  const { failure } = await withLibrary({ folders: [plan(), { id: 300, type: 'PLAN', name: 'Blank' }] });
  for (const [args, message] of [
    [{ plan: 200 }, 'either start_date or race'],
    [{ plan: 200, race: 'next' }, 'no race ahead'],
    [{ plan: 200, start_date: '-1y' }, 'which is past'],
    [{ plan: 300, start_date: 'today' }, 'is empty'],
    [{ plan: 'peak', start_date: 'today' }, 'No plan matches'],
  ]) {
    expect(await failure('apply_training_plan', args)).toContain(message);
  }
});

test("a coach's plan and their athlete's are never mistaken for each other", async () => {
  const sim = await simulate();
  const coach = sim.addAthlete({ name: 'Coach', folders: [plan()] });
  const theirs = plan({ name: 'Own', children: [hour(201, 'Theirs', 60, { day: 0 })] });
  const { id } = sim.addAthlete({ folders: [theirs], coachedBy: { id: coach.id } });
  const { call, failure } = await connect(sim, coach.key, { policy: { athletes: { [coach.id]: 'read' } } });
  const args = { athlete: id, start_date: 'monday' };
  expect(await failure('apply_training_plan', { ...args, plan: 200 })).toContain('more than one plan');
  expect(await call('apply_training_plan', { ...args, plan: 'Own' })).toMatchObject({ counts: { create: 1 } });
  expect(await call('apply_training_plan', { ...args, plan: 'Base' })).toMatchObject({ plan: { library: 'Coach' } });
});

test('day 0 is the start date, whatever the service counts as its weeks', async () => {
  const children = [hour(201, 'First', 60, { day: 1 }), hour(202, 'Last', 60, { day: 7 })];
  const { account, apply } = await withLibrary({ folders: [plan({ children, duration_weeks: 1 })] });
  await apply('apply_training_plan', MONDAY);
  expect(agenda(account)).toEqual(['2026-06-23 First', '2026-06-29 Last']);
});

test('a load that was set by hand goes to the calendar', async () => {
  const { account, apply } = await withLibrary();
  account.workouts.find(({ name }) => name === 'One').icu_training_load = 90;
  expect((await apply('apply_training_plan', MONDAY)).counts).toEqual({ verified: 4 });
  expect(account.events.map((event) => event.icu_training_load)).toEqual([90, 49, 64, 81]);
});

test('an injury that began years ago is listed, spared by a plan, and a conflict', async () => {
  const events = [entry('2023-01-10', 'INJURED', 'Hip', { end_date_local: '2026-06-24' })];
  const { call } = await withLibrary({ events });
  expect(rows((await call('list_events', { from: 'today' })).events)).toMatchObject([{ name: 'Hip' }]);
  expect(rows((await call('apply_training_plan', MONDAY)).skipped)).toMatchObject([{ name: 'One' }]);
  const planned = await call('plan_events', { events: [{ date: '2026-06-20', sport: 'Ride', name: 'Spin' }] });
  expect(String(planned.conflicts)).toContain('INJURED "Hip"');
});
