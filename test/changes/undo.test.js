import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agenda, contentOf, eventNamed, onSite, ride } from '../support/calendar.js';
import { athleteWith, connect, day, simulate } from '../support/harness.js';

const offset = fc.integer({ min: 1, max: 12 });
const words = fc.constantFrom('Tempo', 'Easy <b>"spin"</b>', 'Långpass 🚴', 'a\nb');
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const workout = fc.constantFrom('- 30m 70%', '4x\n- 4m 110%\n- 4m 50%', '');
const fields = fc.record({
  name: optional(words),
  notes: optional(fc.oneof(words, fc.constant(''))),
  date: optional(offset.map((days) => `${day(days)}T06:30`)),
  tags: optional(fc.subarray(['key', 'group'])),
  indoor: optional(fc.boolean()),
  load: optional(fc.nat(200)),
});

/** Each is a function from the account's events to a call. */
const steps = fc.oneof(
  fc.tuple(offset, words, workout, optional(words)).map(([days, name, text, key]) => () => [
    'plan_events',
    { events: [ride(days, name, { workout: text, key })] },
  ]),
  offset.map((days) => () => [
    'plan_events',
    { events: [{ category: 'HOLIDAY', date: day(days), end_date: day(days + 2) }] },
  ]),
  fc.tuple(fc.nat(), fields, optional(workout)).map(([which, given, text]) => (pick) => {
    const { id, category } = pick(which);
    // A workout's load follows from its steps.
    const own = category === 'WORKOUT' ? { workout: text, load: undefined } : {};
    const clear = ['notes', 'tags'].filter((name) => given[name]?.length === 0);
    return ['plan_events', { events: [{ id, ...given, ...own, clear }] }];
  }),
  fc.nat().map((which) => (pick) => ['plan_events', { events: [ride(20)], delete_ids: [pick(which, 'Ride 20').id] }]),
  fc.tuple(fc.nat(), offset, fc.nat(1)).map(([which, days, copies]) => (pick) => [
    'shift_events',
    { ids: [pick(which).id], days, copies },
  ]),
  fc.tuple(fc.nat(), fc.boolean()).map(([which, on]) => (pick) => [
    'update_event_options',
    { ids: [pick(which).id], hide_from_athlete: on, ...(on ? { color: 'red' } : { clear: ['color'] }) },
  ]),
);

test('any sequence of commits, undone in reverse, restores the calendar at each step', async () => {
  const sim = await simulate();
  const seeded = () =>
    [1, 2, 3, 4, 5, 6].map((id) =>
      onSite(
        id,
        id * 2,
        id % 2 ? { tags: ['old'], color: 'blue', external_id: `app-${id}` } : { category: 'NOTE', description: 'Text' },
      ),
    );
  const property = fc.asyncProperty(fc.array(steps, { minLength: 2, maxLength: 6 }), async (sequence) => {
    const account = sim.addAthlete({ events: seeded() });
    const { apply, failure } = await connect(sim, account.key, { paths: { store: ':memory:' } });
    const pick = (which, except) => {
      const events = account.events.filter(({ name }) => name !== except);
      return events[which % events.length];
    };
    const states = [];
    for (const step of sequence) {
      const before = contentOf(account);
      const { counts } = await apply(...step(pick), { allow_conflicts: true });
      expect(counts.differs).toBeUndefined();
      if (counts.verified) states.push(before);
    }
    for (const state of states.reverse()) {
      await apply('undo_change');
      expect(contentOf(account)).toEqual(state);
    }
    expect(await failure('undo_change')).toMatch(/no change left/);
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.LEADOUT_PROPERTY_RUNS ?? 25) });
});

test('undo stops at an event edited since, or on request goes round it', async () => {
  const { apply, failure, account } = await athleteWith();
  await apply('plan_events', { events: [ride(1), ride(2)] });
  eventNamed(account, 'Ride 1').description = 'My own now';
  expect(await failure('undo_change')).toMatch(/Undo stopped.*Ride 1.*edited since \(description\)/);
  await apply('undo_change', { skip_edited: true });
  expect(agenda(account)).toEqual([`${day(1)} Ride 1`]);
});

test('a change is undone once, however many undos were previewed, and undoing the undo puts it back in force', async () => {
  const { call, apply, failure, account } = await athleteWith({ events: [onSite(1, 1, { external_id: 'their-id' })] });
  await apply('plan_events', { delete_ids: [1] });
  const [first, second] = [await call('undo_change'), await call('undo_change')];
  await call('commit_change', { change_id: first.change_id });
  expect(await failure('commit_change', { change_id: second.change_id })).toMatch(/undone already/);
  expect(account.events).toMatchObject([{ external_id: 'their-id' }]);
  await apply('undo_change', { change_id: first.change_id });
  expect(account.events).toEqual([]);
  await apply('undo_change');
  expect(agenda(account)).toEqual([`${day(1)} Site 1`]);
});

test('an event that its own app has put back is not overwritten by a restore', async () => {
  const { apply, failure, account } = await athleteWith({ events: [onSite(1, 1, { external_id: 'their-id' })] });
  const theirs = { ...account.events[0], id: 99, name: 'Synced again' };
  await apply('plan_events', { delete_ids: [1] });
  account.events.push(theirs);
  expect(await failure('undo_change')).toMatch(/cannot be put back while event .* exists/);
  expect(agenda(account)).toEqual([`${day(1)} Synced again`]);
});

test('a partly written change is undone as far as it got, and cannot then be finished', async () => {
  const { call, apply, failure, account, sim } = await athleteWith({ events: [onSite(1, 1)] });
  const before = contentOf(account);
  const { change_id } = await call('plan_events', { events: [ride(5), { id: 1, name: 'New' }] });
  sim.inject({ method: 'PUT', times: 1, fault: 422 });
  await failure('commit_change', { change_id });
  await apply('undo_change');
  expect((await call('commit_change', { change_id })).status).toBe('undone');
  expect(contentOf(account)).toEqual(before);
});

test('a preview sends no read twice, and its commit reads afresh even in the same call', async () => {
  const events = [{ date: day(2), category: 'NOTE', name: 'Pack' }];
  const { call, sim } = await athleteWith({}, { policy: { confirm: false } });
  await call('plan_events', { events });
  const start = sim.requests.length;
  expect((await call('undo_change')).counts).toEqual({ verified: 1 });
  // One read for the preview, one for the commit's check, and the delete.
  expect(sim.requests.slice(start, start + 3).map(({ method }) => method)).toEqual(['GET', 'GET', 'PUT']);
});
