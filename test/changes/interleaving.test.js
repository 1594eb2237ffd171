// Writes that overlap with something else: another process, a person, a late request, or the end of the call.
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { agenda, eventNamed, onSite, ride, writesIn } from '../support/calendar.js';
import { furnished } from '../support/furnished.js';
import { athleteWith, connect, day, rows } from '../support/harness.js';

const series = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const notes = (count) => ({
  events: series(count, (index) => ({ date: day(1 + index), category: 'NOTE', name: `Note ${index}` })),
});
const siteNotes = (count) =>
  series(count, (index) => onSite(index + 1, index + 1, { category: 'NOTE', type: null, description: null }));
const userWith = (data, options) => athleteWith(data, { paths: { store: ':memory:' }, ...options });
const commit = async ({ client }, change_id, more) =>
  JSON.parse((await client.callTool({ name: 'commit_change', arguments: { change_id, ...more } })).content[0].text);
const statusOf = async ({ call }, change_id) => (await call('list_changes', { change_id })).status;

/** Runs once, at the next write: before the service applies it, or after. */
function atNextWrite(sim, action, when) {
  const stop = sim.onRequest(({ method }) => {
    if (method === 'GET') return undefined;
    stop();
    return action();
  }, when);
}

/** Holds the next write back until `release`, which resolves once the service has applied it. */
function holdNextWrite(sim, meanwhile = () => {}) {
  let open;
  const gate = new Promise((resolve) => {
    open = resolve;
  });
  atNextWrite(sim, () => Promise.all([meanwhile(), gate]));
  return () => new Promise((applied) => open(atNextWrite(sim, applied, 'after')));
}

/** A change of which the service took the first request and refused the second. */
async function halfCommitted(user, tool, args) {
  const { change_id } = await user.call(tool, args);
  user.sim.inject({ method: 'POST', skip: 1, times: 1, fault: 503 });
  return commit(user, change_id);
}

describe('an undo', () => {
  test('that was cancelled in its first write is resumed, and restores each event once', async () => {
    const { apply, call, client, sim, account } = await userWith({ events: siteNotes(4) });
    await apply('plan_events', { delete_ids: [1, 2, 3, 4] });
    const { change_id } = await call('undo_change');
    const controller = new AbortController();
    const release = holdNextWrite(sim, () => controller.abort());
    await expect(
      client.callTool({ name: 'commit_change', arguments: { change_id } }, { signal: controller.signal }),
    ).rejects.toThrow();
    expect(await apply('undo_change')).toMatchObject({ change_id, status: 'committed' });
    await release();
    expect(account.events).toHaveLength(4);
  });

  test('previewed before its change was finished says what is left, and the next takes that back', async () => {
    const user = await userWith();
    const { change_id } = await halfCommitted(user, 'plan_events', notes(60));
    const undo = await user.call('undo_change');
    await commit(user, change_id);
    expect(String((await commit(user, undo.change_id)).notes)).toMatch(/10 of the edits .* are still in force/);
    expect(await statusOf(user, change_id)).toBe('partly_undone');
    expect((await user.apply('undo_change')).counts).toEqual({ verified: 10 });
    expect(user.account.events).toEqual([]);
  });

  test('that is itself undone leaves a partial change to be finished', async () => {
    const user = await userWith();
    const { change_id } = await halfCommitted(user, 'plan_events', notes(60));
    await user.apply('undo_change', { change_id: (await user.apply('undo_change')).change_id });
    expect(await statusOf(user, change_id)).toBe('partial');
    expect((await commit(user, change_id)).counts).toEqual({ verified: 60 });
    expect(user.account.events).toHaveLength(60);
  });

  test('skips a completed workout, goes on to older changes, and comes back for it', async () => {
    const activities = [{ start_date_local: `${day(0)}T07:00:00`, type: 'Ride' }];
    const { apply, failure, account } = await userWith({ activities });
    await apply('plan_events', { events: [ride(9, 'Older')] });
    await apply('plan_events', { events: series(5, (index) => ride(index)) });
    account.activities[0].paired_event_id = eventNamed(account, 'Ride 0').id;
    expect(await failure('undo_change')).toMatch(/Ride 0.* has been completed/);
    expect((await apply('undo_change', { skip_edited: true })).counts).toEqual({ verified: 4 });
    await apply('undo_change');
    expect(agenda(account)).toEqual([`${day(0)} Ride 0`]);
    delete account.activities[0].paired_event_id;
    await apply('undo_change');
    expect(account.events).toEqual([]);
  });

  test('removes a manual ride that paired itself', async () => {
    const { apply, account } = await userWith({ events: [onSite(1, 0)] });
    await apply('create_activities', { activities: [{ date: `${day(0)}T07:00`, sport: 'Ride', minutes: 60 }] });
    expect(account.activities[0].paired_event_id).toBe(1);
    await apply('undo_change');
    expect([account.activities.length, account.events.length]).toEqual([0, 1]);
  });

  test('may delete its own creates, and nothing else may delete, under the hosted default', async () => {
    const { apply, failure, account } = await userWith({}, { policy: { deletes: 'undo' } });
    await apply('plan_events', { events: [ride(1)] });
    expect(await failure('plan_events', { delete_ids: [account.events[0].id] })).toMatch(/deleting is off/);
    await apply('undo_change');
    expect(account.events).toEqual([]);
  });

  test('gives restored items their keys back', async () => {
    const { apply, call, account } = await furnished({ paths: { store: ':memory:' } });
    const saving = { folder: '200', workouts: [{ name: 'Steady', sport: 'Ride', workout: '- 1h 70%' }] };
    await apply('save_workouts', saving);
    await apply('delete_library_item', { workout_ids: [account.workouts.at(-1).id] });
    await apply('undo_change');
    expect((await call('save_workouts', saving)).counts).toEqual({ unchanged: 1 });

    const expected_hash = (await call('get_draft_plan', { plan_id: 220 })).content_hash;
    await apply('schedule_draft_plan', { plan_id: 220, expected_hash, start_date: day(19) });
    await apply('delete_library_item', { folder: '220' });
    await apply('undo_change');
    expect((await apply('unschedule_draft_plan', { plan_id: account.folders.at(-1).id })).counts).toEqual({
      verified: 2,
    });
  });
});

describe('during a commit', () => {
  test('a process that sleeps past its lease cannot spoil the journal of the one that finishes', async () => {
    const user = await athleteWith();
    const other = await connect(user.sim, user.account.key, { home: user.home });
    const { change_id } = await user.call('plan_events', notes(70));
    atNextWrite(
      user.sim,
      async () => {
        await (await other.session.store()).updateTable('commit_locks').set({ held_until: 0 }).execute();
        await commit(other, change_id);
      },
      'after',
    );
    expect((await commit(user, change_id)).counts).toEqual({ verified: 70 });
    await user.apply('undo_change');
    expect(user.account.events).toEqual([]);
  });

  test('an edit on the website is kept, and the rest is written', async () => {
    const user = await userWith({ events: siteNotes(45) });
    const { change_id } = await user.call('update_event_options', {
      ids: series(45, (index) => index + 1),
      color: 'red',
    });
    atNextWrite(user.sim, () => Object.assign(eventNamed(user.account, 'Site 40'), { color: 'blue' }));
    const reply = await commit(user, change_id);
    expect(reply).toMatchObject({ status: 'partial', counts: { verified: 44, not_attempted: 1 } });
    expect(String(reply.notes)).toMatch(/Written: 44 of 45.*Site 40.* was edited \(color\).*Do not repeat/);
    expect(eventNamed(user.account, 'Site 40').color).toBe('blue');
  });

  test('time runs out between chunks, and the next call goes on', async () => {
    const user = await userWith();
    const { change_id } = await user.call('plan_events', notes(120));
    user.sim.onRequest(({ method }) => void (method === 'POST' && user.sim.advance(15_000)));
    const reply = await commit(user, change_id);
    expect(reply.counts).toEqual({ verified: 100, not_attempted: 20 });
    expect(String(reply.notes)).toMatch(/Written: 100 of 120.*in time.*safe to call again/);
    expect((await commit(user, change_id)).counts).toEqual({ verified: 120 });
  });

  test('a request that hangs is cut off when the call is 45 seconds old', async () => {
    const user = await userWith({}, { policy: { confirm: false } });
    const stop = user.sim.onRequest(
      ({ path }) => void (path.endsWith('/events') && [stop(), user.sim.advance(43_500)]),
    );
    user.sim.inject({ method: 'POST', fault: 'hang' });
    expect(await user.failure('plan_events', notes(1))).toMatch(
      /stopped here to answer in time|time for one call ran out/,
    );
  });
});

describe('a create whose answer never came', () => {
  async function timedOut() {
    const user = await userWith();
    const { change_id } = await user.call('save_gear', { name: 'Racers', type: 'Shoes' });
    const controller = new AbortController();
    const release = holdNextWrite(user.sim, () => controller.abort());
    await user.client
      .callTool({ name: 'commit_change', arguments: { change_id } }, { signal: controller.signal })
      .catch(() => {});
    return { ...user, change_id, release };
  }

  test('is not sent again while it may arrive, by this change or another, and is then found', async () => {
    const user = await timedOut();
    expect(String((await commit(user, user.change_id)).notes)).toMatch(/may still arrive.*Wait 120 s/);
    expect(await user.failure('save_gear', { name: 'Racers', type: 'Shoes' })).toMatch(/may still arrive/);
    await user.release();
    expect((await commit(user, user.change_id)).counts).toEqual({ verified: 1 });
    expect(user.account.gear).toHaveLength(1);
  });

  test('is sent again after two minutes, and a twin that arrives even later is found and undone', async () => {
    const user = await timedOut();
    user.sim.advance(121_000);
    expect((await commit(user, user.change_id)).status).toBe('committed');
    await user.release();
    expect(String((await user.apply('plan_events', notes(1))).notes)).toMatch(/arrived late and made a second gear/);
    await user.apply('undo_change', { change_id: user.change_id });
    expect(user.account.gear).toEqual([]);
  });
});

test('of two previews of one thing, only the first to be committed lands', async () => {
  const { call, failure } = await furnished({ paths: { store: ':memory:' } });
  const draft = { plan_id: 220, expected_hash: (await call('get_draft_plan', { plan_id: 220 })).content_hash };
  for (const [tool, first, second = first] of [
    ['shift_events', { ids: [109], days: 7, copies: 1 }],
    ['schedule_draft_plan', { ...draft, start_date: day(19) }, { ...draft, start_date: day(20) }],
  ]) {
    const [one, other] = [await call(tool, first), await call(tool, second)];
    await call('commit_change', { change_id: one.change_id });
    expect(await failure('commit_change', { change_id: other.change_id })).toMatch(/saved by another change/);
  }
});

test('a workout completed since the preview is not moved', async () => {
  const activities = [{ start_date_local: `${day(0)}T07:00:00`, type: 'Ride' }];
  const { call, failure, account } = await userWith({ events: [onSite(1, 0)], activities });
  const { change_id } = await call('shift_events', { ids: [1], days: 1 });
  account.activities[0].paired_event_id = 1;
  expect(await failure('commit_change', { change_id })).toMatch(/has been completed/);
  expect(agenda(account)).toEqual([`${day(0)} Site 1`]);
});

test('"latest" in a write is the activity that has just arrived', async () => {
  const done = (id, time) => ({ id, start_date_local: `${day(0)}T${time}:00`, type: 'Ride' });
  const { call, account } = await userWith({ activities: [done('i1', '06:00'), done('i2', '08:00')] });
  const arriving = account.activities.pop();
  await call('get_activity', { activity: 'latest' });
  account.activities.push(arriving);
  expect(rows((await call('update_activity', { activity: 'latest', rpe: 5 })).edits)[0].id).toBe('i2');
});

describe('after a partial commit, the reply says what was written', () => {
  test.each([
    [
      'the preview has expired',
      ({ sim }) => sim.advance(25 * 3_600_000),
      /expired.*Preview only the edits that are not written/,
    ],
    ['the quota is spent', ({ sim }) => sim.inject({ fault: 'quota' }), /quota.*safe to call again/],
    [
      'the journal cannot be written',
      async ({ session }) => sql`pragma query_only = on`.execute(await session.store()),
      /disk has room/,
    ],
  ])('when %s', async (_, happen, cause) => {
    const user = await userWith();
    const { change_id } = await halfCommitted(user, 'plan_events', notes(60));
    await happen(user);
    const reply = await commit(user, change_id);
    expect(reply).toMatchObject({ status: 'partial', counts: { verified: 50 } });
    expect(String(reply.notes)).toMatch(/Written: 50 of 60/);
    expect(String(reply.notes)).toMatch(cause);
    expect(String(reply.notes)).not.toMatch(/Nothing was written|Preview the change again/);
  });

  test('and a commit that wrote nothing is listed as failed', async () => {
    const user = await userWith();
    const { change_id } = await user.call('plan_events', notes(2));
    user.sim.inject({ method: 'POST', fault: 503 });
    expect((await commit(user, change_id)).status).toBe('failed');
    expect(rows((await user.call('list_changes')).changes)).toMatchObject([{ change_id, status: 'failed' }]);
  });
});

test('a request that is repeated after a partial commit names the unfinished change', async () => {
  const user = await userWith();
  const { change_id } = await halfCommitted(user, 'plan_events', notes(60));
  const said = async () => String((await user.call('plan_events', notes(60))).notes);
  expect(await said()).toContain(`${change_id} stopped with 10 of its edits not written`);
  await commit(user, change_id);
  expect(await said()).not.toContain(change_id);
});

describe('an undo of several chunks', () => {
  test('that is resumed does not double what a person has added again meanwhile', async () => {
    const user = await userWith({ events: siteNotes(60) });
    const first = structuredClone(eventNamed(user.account, 'Site 1'));
    await user.apply('plan_events', { delete_ids: series(60, (index) => index + 1) });
    const { change_id, status } = await halfCommitted(user, 'undo_change');
    expect([status, eventNamed(user.account, 'Site 1')]).toEqual(['partial', undefined]);
    user.account.events.push({ ...first, id: 900, uid: 'again' });
    expect(String((await commit(user, change_id)).notes)).toMatch(/may be doubled.*allow_conflicts/);
    expect(user.account.events).toHaveLength(51);
    await user.apply('undo_change', { skip_edited: true });
    expect(user.account.events.map(({ name }) => name).sort()).toEqual(series(60, (at) => `Site ${at + 1}`).sort());
  });

  test('is followed by a note when more of its change arrives late', async () => {
    const user = await userWith();
    const { change_id } = await user.call('plan_events', notes(60));
    const controller = new AbortController();
    let release;
    atNextWrite(
      user.sim,
      () => {
        release = holdNextWrite(user.sim, () => controller.abort());
      },
      'after',
    );
    const { signal } = controller;
    await user.client.callTool({ name: 'commit_change', arguments: { change_id } }, { signal }).catch(() => {});
    await user.apply('undo_change');
    expect(user.account.events).toHaveLength(0);
    await release();
    expect(user.account.events).toHaveLength(10);
    const news = `10 of the edits of ${change_id} arrived after its undo`;
    expect(String((await user.call('list_changes')).notes)).toContain(news);
    expect(String((await user.apply('plan_events', { events: [ride(90)] })).notes)).toContain(news);
    await user.apply('undo_change', { change_id });
    expect(user.account.events).toHaveLength(1);
  });
});

describe('a resumed commit whose answer was lost', () => {
  async function unanswered(tool, args) {
    const user = await userWith();
    const { change_id } = await user.call(tool, args);
    user.sim.inject({ method: 'POST', times: 1, fault: 'lost_reply' });
    atNextWrite(user.sim, () => user.sim.inject({ method: 'GET', fault: 503 }), 'after');
    expect((await commit(user, change_id)).status).toBe('partial');
    user.sim.clearFaults();
    return { ...user, change_id };
  }

  test('does not bring back what a person has deleted, and can be undone', async () => {
    const user = await unanswered('plan_events', notes(60));
    user.account.events.splice(user.account.events.indexOf(eventNamed(user.account, 'Note 7')), 1);
    const reply = await commit(user, user.change_id);
    expect(reply.counts).toEqual({ verified: 59, differs: 1 });
    expect(rows(reply.edits)).toMatchObject([{ name: 'Note 7', detail: expect.stringContaining('deleted or moved') }]);
    expect(user.account.events).toHaveLength(59);
    await user.apply('undo_change');
    expect([user.account.events, await statusOf(user, user.change_id)]).toEqual([[], 'undone']);
  });

  test('takes a rating that was added meanwhile for an edit, at which undo stops', async () => {
    const user = await unanswered('create_activities', { activities: [{ date: day(-2), sport: 'Run', minutes: 40 }] });
    user.account.activities[0].icu_rpe = 7;
    await commit(user, user.change_id);
    expect(await user.failure('undo_change')).toMatch(/has been edited since \(.*rpe/);
  });

  test('leaves an activity on the date that a person has given it', async () => {
    const user = await unanswered('create_activities', { activities: [{ date: day(-2), sport: 'Run', minutes: 40 }] });
    user.account.activities[0].start_date_local = `${day(-9)}T07:00:00`;
    expect((await commit(user, user.change_id)).counts).toEqual({ differs: 1 });
    expect(user.account.activities).toMatchObject([{ start_date_local: `${day(-9)}T07:00:00` }]);
  });
});

describe('requests', () => {
  async function requestsOf(user, tool, args) {
    const { change_id } = await user.call(tool, args);
    user.sim.requests.length = 0;
    expect((await commit(user, change_id)).status).toBe('committed');
    return user.sim.requests;
  }

  test('moving 200 events takes a write and a read for each 25', async () => {
    const user = await userWith({
      events: series(200, (index) => onSite(index + 1, index + 1, { description: null })),
    });
    const requests = await requestsOf(user, 'shift_events', { from: day(1), to: day(200), days: 1 });
    expect([writesIn(requests).length, requests.length]).toEqual([8, 18]);
    expect(agenda(user.account)).toEqual(series(200, (index) => `${day(index + 2)} Site ${index + 1}`));
  });

  test.each([
    [5, 'GET POST GET'],
    [200, 'GET POST GET POST GET POST GET'],
  ])('%d new workouts take one check, then a write and a read for each chunk', async (count, methods) => {
    const user = await userWith();
    const events = series(count, (index) => ride(index + 1));
    const requests = await requestsOf(user, 'plan_events', { events });
    expect(requests.map(({ method }) => method).join(' ')).toBe(methods);
    expect(user.account.events).toHaveLength(count);
  });

  test('an undo of 200 goes in thirds, and leaves what is edited before its turn', async () => {
    const user = await userWith();
    await user.apply('plan_events', notes(200));
    const { change_id } = await user.call('undo_change');
    user.sim.requests.length = 0;
    atNextWrite(user.sim, () => Object.assign(eventNamed(user.account, 'Note 100'), { color: 'blue' }));
    expect((await commit(user, change_id)).counts).toEqual({ verified: 199, not_attempted: 1 });
    expect(writesIn(user.sim.requests)).toHaveLength(3);
    expect(user.account.events).toMatchObject([{ name: 'Note 100', color: 'blue' }]);
  });

  test('a plan of 550 workouts takes at most 30', async () => {
    const children = series(550, (index) => ({ name: `Session ${index}`, day: Math.floor(index / 1.6) }));
    const user = await userWith({ folders: [{ id: 1, type: 'PLAN', name: 'Year', children }] });
    expect(
      (await requestsOf(user, 'apply_training_plan', { plan: '1', start_date: day(5) })).length,
    ).toBeLessThanOrEqual(30);
    expect(user.account.events).toHaveLength(550);
  });

  test('if the bulk route does not match on uid, events are moved singly and no copy stays', async () => {
    const holiday = (id) => onSite(id, id * 5, { category: 'HOLIDAY', type: null, description: null });
    const user = await userWith({ events: [holiday(1), holiday(2)] });
    atNextWrite(user.sim, () => {
      for (const event of user.account.events) event.uid += ' unmatched';
    });
    await requestsOf(user, 'shift_events', { ids: [1, 2], days: 1 });
    expect(agenda(user.account)).toEqual([`${day(6)} Site 1`, `${day(11)} Site 2`]);
  });
});

test('an undo that is previewed while another is committed restores nothing twice', async () => {
  const events = [1, 2].map((id) => ({ id, name: `Ride ${id}`, type: 'Ride', start_date_local: day(id + 1) }));
  const one = await athleteWith({ events });
  const other = await connect(one.sim, one.account.key, { home: one.home });
  const deleted = await one.apply('plan_events', { delete_ids: [1, 2] });
  const first = await one.call('undo_change');
  await other.call('get_today');
  let hasCommitted = false;
  one.sim.onRequest(async ({ method, path }) => {
    if (hasCommitted || method !== 'GET' || !path.includes('/events')) return;
    hasCommitted = true;
    await one.call('commit_change', { change_id: first.change_id });
  }, 'after');
  const { change_id } = await other.call('undo_change', { change_id: deleted.change_id });
  expect(await other.failure('commit_change', { change_id, allow_conflicts: true })).toMatch(/undone already/);
  expect(one.account.events.map(({ name }) => name).sort()).toEqual(['Ride 1', 'Ride 2']);
});
