import { expect, test } from 'vitest';
import { Quota } from '../../src/hosted/sharing/quota.ts';
import { leftOf } from '../../src/hosted/sharing/shares.ts';
import { onSite, ride } from '../support/calendar.js';
import { requestsOfADay } from '../support/day.js';
import { day } from '../support/harness.js';
import { hosted, WRITING } from '../support/hosted.js';

/** Asks until refused, with one request upstream each time. Returns the number of requests. */
async function exhaust(sim, { client }) {
  const before = sim.requests.length;
  for (let round = 0; round < 200; round++) {
    const { content } = await client.callTool({ name: 'check_connection', arguments: {} });
    if (/quota/.test(content[0].text)) break;
  }
  return sim.requests.length - before;
}

const UNUSED = { daily: 5000, users: 10, lent: 0, requests: 0, kept: 0, quarter: { all: 0, own: 0 } };

test.each([
  ['few users may borrow up to a fifth', {}, 1000],
  ['only what is promised to nobody is lent: 4,500 less 42 promises', { users: 42 }, 400],
  ['what another has borrowed is not lent again', { users: 42, lent: 250 }, 150],
  ['from 50 users on, all is promised', { users: 200, daily: 20_000 }, 100],
  ['past the largest quota, a promise is an equal share', { users: 1000, daily: 50_000 }, 50],
  ['what is kept for an undo is not for reading', { users: 50, requests: 60, kept: 25 }, 15],
])('%s', (_, use, left) => {
  expect(leftOf({ ...UNUSED, ...use }, false).today).toBe(left);
});

test('every user gets their promise, however much those before them asked for, until midnight', async () => {
  const site = await hosted({ variables: { LEADOUT_API_QUOTA: '24' } });
  const users = [];
  for (let count = 0; count < 6; count++) users.push(await site.connect(site.sim.addAthlete()));
  const spent = [];
  for (const user of users) spent.push(await exhaust(site.sim, user));
  expect(spent).toEqual([4, 4, 4, 4, 4, 4]);
  expect(await users[0].failure('list_events')).toMatch(/Your part .* is spent. It renews at 00:00 UTC/);
  site.sim.advance(14 * 3_600_000);
  await users[0].call('list_events');
});

test('the last 15 minutes count too, across midnight, and their last tenth is for changes', async () => {
  const { store } = await hosted();
  let now = Date.parse('2026-06-17T23:55:00Z');
  const quota = new Quota(store, () => now, undefined);
  await store
    .insertInto('quota_minutes')
    .values({ minute: now / 60_000, spender: 'others', requests: 2249 })
    .execute();
  const [reader, writer] = [quota.shareOf('one'), quota.shareOf('one')];
  await reader.spend();
  now += 9 * 60_000;
  await expect(reader.spend()).rejects.toThrow('Try again in 7 minutes.');
  now += 6 * 60_000;
  await quota.removeOld();
  await expect(reader.spend()).rejects.toThrow('Try again in 1 minute.');
  writer.unlock();
  await writer.spend();
  expect((await writer.balance()).left).toBe(249);
  now += 60_000;
  await reader.spend();
});

/** A user with 120 events, and this many requests for the day. */
async function planner(requests) {
  const site = await hosted({ variables: { LEADOUT_API_QUOTA: String(requests) } });
  const events = Array.from({ length: 120 }, (_, index) => onSite(index + 1, index + 1));
  const athlete = site.sim.addAthlete({ events });
  return { sim: site.sim, athlete, ...(await site.connect(athlete, WRITING)) };
}
const SHIFT = { from: day(1), to: day(120), days: 1 };
const firstDay = ({ athlete }) => athlete.events.find(({ id }) => id === 1).start_date_local.slice(0, 10);

test('a shift of 120 events is verified whole, and can be undone after reads have spent the day', async () => {
  const user = await planner(70);
  expect((await user.apply('shift_events', SHIFT, { allow_conflicts: true })).counts).toEqual({ verified: 120 });
  await exhaust(user.sim, user);
  expect(await user.failure('check_connection')).toContain('kept to finish or undo');
  user.sim.advance(3_600_000);
  expect((await user.apply('undo_change')).counts).toEqual({ verified: 120 });
  expect(firstDay(user)).toBe(day(1));
});

test.each([
  ['delete', { delete_ids: Array.from({ length: 120 }, (_, index) => index + 1) }, 120],
  ['create', { events: [1, 2, 3, 4, 5].map((days) => ride(120 + days, 'New')) }, 5],
])('what is kept undoes a %s, however often the undo is looked at', async (_, change, verified) => {
  const user = await planner(60);
  await user.apply('plan_events', change, { allow_conflicts: true });
  await exhaust(user.sim, user);
  const ids = new Set();
  for (let look = 0; look < 6; look++) {
    ids.add((await user.call('undo_change')).change_id);
    user.sim.advance(7 * 60_000);
  }
  expect(ids.size).toBe(1);
  expect((await user.call('commit_change', { change_id: [...ids][0] })).counts).toEqual({ verified });
  expect(user.athlete.events).toHaveLength(120);
});

test('a change that cannot be finished and undone is refused at its preview, and at its commit', async () => {
  const user = await planner(60);
  const { change_id } = await user.call('shift_events', SHIFT);
  for (let count = 0; count < 20; count++) await user.call('check_connection');
  const refusal = /^Nothing was written: it takes up to \d+ requests.*for an undo.*00:00 UTC/;
  expect(await user.failure('commit_change', { change_id, allow_conflicts: true })).toMatch(refusal);
  expect(await user.failure('shift_events', SHIFT)).toMatch(refusal);
  expect(firstDay(user)).toBe(day(1));
});

test.each(['hook-secret', undefined])(
  'a day of 17 questions takes at most half of a promise; webhooks: %s',
  async (secret) => {
    const { sim, via, connect } = await hosted({ variables: { INTERVALS_ICU_WEBHOOK_SECRET: secret } });
    const id = sim.ids.triathlete;
    const user = await connect({ id }, WRITING);
    if (secret) sim.oauth.setWebhook({ url: `${via}/intervals/webhook`, secret });
    expect((await requestsOfADay(sim, id, user)).length).toBeLessThanOrEqual(50);
  },
);

test('without webhooks, a shared copy is said to lag, and a repeated call or the latest activity is read afresh', async () => {
  const { sim, connect } = await hosted();
  const activities = [{ id: 'i1', start_date_local: day(-1) }];
  const account = sim.addAthlete({ timezone: 'UTC', activities, events: [onSite(1, 2)] });
  const { call } = await connect(account);
  await call('get_today');
  sim.advance(60_000);
  account.events[0].name = 'Renamed';
  account.activities.push({ ...account.activities[0], id: 'i2', start_date_local: `${day(0)}T06:00:00` });
  expect((await call('get_activity', { activity: 'latest' })).id).toBe('i2');
  const [shared, again] = [await call('list_events'), await call('list_events')].map((reply) => JSON.stringify(reply));
  expect(shared).toContain('repeat this call');
  expect(again).toContain('Renamed');
  expect(again).not.toContain('repeat this call');
});

test('a refusal that rests on an old copy says so, and the library is never read from one', async () => {
  const { sim, connect } = await hosted();
  const account = sim.addAthlete({ timezone: 'UTC' });
  const { call, failure } = await connect(account, WRITING);
  await call('get_today');
  await call('list_workouts');
  sim.advance(60_000);
  account.folders.push({ id: 7, name: 'Quokka', type: 'FOLDER' });
  expect(JSON.stringify(await call('list_workout_folders'))).toContain('Quokka');
  expect(await failure('plan_taper', { race: 'next' })).toMatch(/no race.*repeat this call/);
  sim.advance(20 * 60_000);
  sim.inject({ fault: 503 });
  expect(await failure('get_activity', { activity: 'today' })).toMatch(/no activity.*local mirror.*min old/);
});
