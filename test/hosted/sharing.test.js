import { describe, expect, test } from 'vitest';
import { FairPacer } from '../../src/hosted/sharing/fair-pacer.ts';
import { onSite, ride } from '../support/calendar.js';
import { day, rows } from '../support/harness.js';
import { contentsOf, hosted, WRITING } from '../support/hosted.js';
import { PING, post } from '../support/raw-http.js';
import { clientWith, register, signIn } from '../support/visitor.js';

const WEBHOOKS = { INTERVALS_ICU_WEBHOOK_SECRET: 'hook-secret' };
const names = async ({ call }) => rows((await call('list_events', { to: '+7d' })).events).map(({ name }) => name);

async function requestsDuring(sim, work) {
  const before = sim.requests.length;
  await work();
  return sim.requests.slice(before).map(({ path }) => path.replace(/^\/athlete\/\w+/, ''));
}

async function twoReplicas(data, variables) {
  const site = await hosted({ variables });
  const replica = await hosted({ beside: site, variables });
  const athlete = site.sim.addAthlete(data);
  const here = await site.connect(athlete, WRITING);
  site.sim.oauth.setWebhook(variables && { url: `${site.via}/intervals/webhook`, secret: 'hook-secret' });
  return { site, sim: site.sim, athlete, here, there: await clientWith(replica, here.access_token) };
}

test('a change is previewed on one replica and committed on another, and both then show it', async () => {
  const { here, there } = await twoReplicas({ events: [onSite(1, 1)] });
  expect([await names(here), await names(there)]).toEqual([['Site 1'], ['Site 1']]);
  const { change_id } = await there.call('plan_events', { events: [ride(2)] });
  await here.call('commit_change', { change_id });
  expect([await names(here), await names(there)]).toEqual(Array(2).fill(['Site 1', 'Ride 2']));
});

describe('webhooks', () => {
  test('spare requests, and an edit on the website shows at once on every replica', async () => {
    const { sim, athlete, here, there } = await twoReplicas({ events: [onSite(1, 1)] }, WEBHOOKS);
    await Promise.all([names(here), names(there)]);
    sim.advance(4 * 60_000);
    expect(await requestsDuring(sim, () => names(there))).toEqual([]);
    await sim.oauth.edit(athlete.id, ({ events }) => Object.assign(events[0], { name: 'Renamed' }));
    await sim.oauth.delivered();
    expect([await names(here), await names(there)]).toEqual([['Renamed'], ['Renamed']]);
  });

  test('have only the days and kinds that changed fetched again', async () => {
    const { sim, athlete, there } = await twoReplicas({}, WEBHOOKS);
    const read = async () => {
      await there.call('get_wellness', { from: '-200d', to: '-100d' });
      await there.call('list_activities');
    };
    const afterWellnessOf = async (id) => {
      await sim.oauth.send(athlete.id, [{ type: 'WELLNESS_UPDATED', records: [{ id }] }]);
      return requestsDuring(sim, read);
    };
    await read();
    // The profile, whose path is empty here, holds the latest weight.
    expect(await afterWellnessOf(day(0))).toEqual(['']);
    expect(await afterWellnessOf(day(-150))).toEqual(['', '/wellness']);
  });

  test('are not outrun by a reply from before them', async () => {
    const { sim, athlete, here } = await twoReplicas({ events: [onSite(1, 1)] }, WEBHOOKS);
    const stop = sim.onRequest(async ({ path }) => {
      if (!path.includes('/events')) return;
      stop();
      await sim.oauth.edit(athlete.id, ({ events }) => Object.assign(events[0], { name: 'Renamed' }));
      await sim.oauth.delivered();
      await here.call('list_activities');
    }, 'after');
    await names(here);
    expect(await names(here)).toEqual(['Renamed']);
  });

  test('with a wrong secret, or none, are refused and change nothing', async () => {
    const { site, sim, athlete, here } = await twoReplicas({}, WEBHOOKS);
    sim.advance(1000);
    const events = [{ athlete_id: athlete.id, type: 'APP_SCOPE_CHANGED', deauthorized: true }];
    const send = async (to, secret) =>
      (await post(`${to.via}/intervals/webhook`, {}, JSON.stringify({ secret, events }))).status;
    for (const secret of ['hook-secre', '', undefined, ['hook-secret']]) expect(await send(site, secret)).toBe(401);
    expect(await send(await hosted({ beside: site }), undefined)).toBe(404);
    expect(await site.statusWith(here.access_token)).toBe(200);
    expect(await send(site, 'hook-secret')).toBe(200);
    expect(await site.statusWith(here.access_token)).toBe(401);
  });

  test('of a disconnection end the connections, but a late one spares those made since', async () => {
    const { site, sim, athlete, here } = await twoReplicas({}, WEBHOOKS);
    sim.advance(1000);
    const late = { type: 'APP_SCOPE_CHANGED', deauthorized: true, timestamp: new Date(sim.now() + 500).toISOString() };
    sim.oauth.disconnect(athlete.id);
    await sim.oauth.delivered();
    expect(await site.statusWith(here.access_token)).toBe(401);
    sim.advance(1000);
    const again = await site.connect(athlete);
    expect(await sim.oauth.send(athlete.id, [late])).toBe(200);
    expect(await site.statusWith(again.access_token)).toBe(200);
  });
});

describe('the shared quota', () => {
  test('turns go round the users, however many one of them is waiting for', async () => {
    const turns = [];
    const pacer = new FairPacer(() => new Promise((give) => turns.push(give)));
    const order = [];
    const waits = [...'aaaabbc'].map((user) => pacer.turnOf(user).then(() => order.push(user)));
    for (const give of turns) give();
    await Promise.all(waits);
    expect(order.join('')).toBe('abcabaa');
  });
});

test('over the memory cap, the mirror that was used longest ago goes', async () => {
  const site = await hosted({ variables: { LEADOUT_MIRROR_MB: '1' } });
  const users = [];
  for (let count = 0; count < 7; count++) {
    users.push(await site.connect(site.sim.addAthlete()));
    await names(users.at(-1));
    await names(users[0]);
  }
  await site.upkeep();
  expect(JSON.parse(site.logged.findLast((line) => line.includes('upkeep'))).mirror_mb).toBeLessThanOrEqual(1);
  expect(await requestsDuring(site.sim, () => names(users[0]))).toEqual([]);
  expect(await requestsDuring(site.sim, () => names(users[1]))).toContain('/events');
});

describe('limits', () => {
  test("on registrations go by the address that our own proxy saw, not by a caller's claim", async () => {
    const site = await hosted({ variables: { LEADOUT_PROXY_HOPS: '1' } });
    const from = async (chain) => (await register(site, { redirect_uris: 1 }, { 'x-forwarded-for': chain })).status;
    for (let count = 1; count <= 300; count++)
      expect(await from(`192.0.2.${count % 250}, 2001:db8::${count}`)).toBe(400);
    expect([await from('192.0.2.251, 2001:db8:0:0:1::1'), await from('2001:db8:0:1::1')]).toEqual([429, 400]);
  });

  test("on one user's requests leave the others alone", async () => {
    const site = await hosted();
    const [busy, calm] = [await site.connect(site.sim.addAthlete()), await site.connect(site.sim.addAthlete())];
    const headers = { authorization: `Bearer ${busy.access_token}` };
    expect((await post(`${site.via}/mcp`, { ...headers, 'content-length': 5 * 2 ** 20 })).status).toBe(413);
    const batch = JSON.stringify(Array.from({ length: 15 }, (_, id) => ({ ...JSON.parse(PING), id })));
    const replies = [];
    for (let count = 0; count < 40; count++) replies.push(await post(`${site.via}/mcp`, headers, batch));
    expect(replies.map(({ status }) => status)).toEqual([...Array(39).fill(200), 429]);
    expect(Number(replies.at(-1).headers['retry-after'])).toBeGreaterThan(0);
    expect(await site.statusWith(calm.access_token)).toBe(200);
  });

  test('count across replicas, start afresh after their window, and leave no row behind', async () => {
    const site = await hosted();
    const replica = await hosted({ beside: site });
    const headers = { authorization: `Bearer ${(await signIn(site, site.sim.addAthlete().id)).access_token}` };
    const download = async ({ via }) => (await fetch(`${via}/files/none`, { headers })).status;
    for (let count = 0; count < 60; count++) expect(await download(count % 2 ? site : replica)).toBe(404);
    expect(await download(replica)).toBe(429);

    const counts = async () => (await contentsOf(site.store)).rate_limits;
    expect((await counts()).map(({ key }) => key.split(':')[0])).toContain('address');
    expect(JSON.stringify(await counts())).not.toContain('127.0.0.1');
    await site.store.updateTable('rate_limits').set({ expires_at: 0 }).execute();
    expect(await download(site)).toBe(404);
    await site.upkeep();
    expect((await counts()).map(({ key, points }) => [key.split(':')[0], points])).toEqual([['downloads', 1]]);
  });

  test('on calls at a time refuse the seventeenth', async () => {
    const site = await hosted();
    const { call, access_token } = await site.connect(site.sim.addAthlete());
    let release;
    const held = new Promise((resolve) => (release = resolve));
    site.sim.onRequest(() => held);
    const calls = [];
    for (let count = 1; count <= 16; count++) calls.push(call('list_events'));
    await expect.poll(() => site.statusWith(access_token), { interval: 200, timeout: 10_000 }).toBe(429);
    release();
    await Promise.all(calls);
    expect(await site.statusWith(access_token)).toBe(200);
  });
});
