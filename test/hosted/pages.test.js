import { describe, expect, test } from 'vitest';
import { ride } from '../support/calendar.js';
import { day } from '../support/harness.js';
import { connectionsOf, contentsOf, hosted, WRITING } from '../support/hosted.js';
import { authorization, register, signIn, Visitor } from '../support/visitor.js';

const READS = 'ACTIVITY:READ,WELLNESS:READ,CALENDAR:READ,LIBRARY:READ,SETTINGS:READ,CHATS:READ';
const WRITES = READS.replaceAll('READ', 'WRITE');

async function atConsent(site, metadata) {
  const visitor = new Visitor(site);
  const page = await visitor.go(authorization(site, (await register(site, metadata)).client_id).url);
  return { visitor, page };
}

describe('consent', () => {
  test("a client's name stays text, beside where the access really goes, on a page that cannot be framed", async () => {
    const { page } = await atConsent(await hosted(), { client_name: '<img src=x onerror=alert(1)>\u202e"Claude"' });
    expect(page.text).toContain('<bdi>&lt;img src=x onerror=alert(1)&gt; &quot;Claude&quot;</bdi>');
    expect(page.text).not.toContain('<img');
    expect(page.text).toContain('Access goes to <strong>assistant.test</strong>');
    expect(page.text.match(/(?<=value=")\w+(?=" checked)/g)).toEqual(['none', 'undo']);
    expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'.*frame-ancestors 'none'/);
  });

  test('a forged post is refused before anything goes upstream', async () => {
    const site = await hosted();
    const [{ visitor, page }, stranger] = [await atConsent(site), await atConsent(site)];
    const status = async (who, form, headers) => (await who.go(page.url, form, headers)).status;
    expect(await status(visitor, {})).toBe(403);
    expect(await status(visitor, { csrf: stranger.page.csrf })).toBe(403);
    expect(await status(visitor, { csrf: page.csrf }, { origin: 'https://other.test' })).toBe(403);
    expect(await status(new Visitor(site), { csrf: page.csrf })).toBe(403);
    expect(await status(stranger.visitor, { csrf: stranger.page.csrf })).toBe(400);
    expect(await status(visitor, { csrf: page.csrf, writes: 'root' })).toBe(400);
    expect(await status(visitor, { csrf: page.csrf, time_zone: 'Mars/Olympus' })).toBe(400);
    expect(await status(visitor, { csrf: page.csrf, more: 'x'.repeat(20_000) })).toBe(413);
    expect(site.sim.requests).toEqual([]);
  });

  test('an approval link that is passed to someone else gives its maker nothing', async () => {
    const site = await hosted();
    const [maker, other] = [await atConsent(site), await atConsent(site)];
    const upstream = await maker.visitor.go(maker.page.url, { csrf: maker.page.csrf });
    expect((await other.visitor.approve(upstream, site.sim.addAthlete().id)).status).toBe(403);
    expect(await contentsOf(site.store)).toMatchObject({ users: [], connections: [] });
  });

  test('a signed-in browser is still asked for each client', async () => {
    const site = await hosted();
    const { id } = site.sim.addAthlete();
    const { visitor, page } = await atConsent(site);
    const upstream = await visitor.go(page.url, { csrf: page.csrf });
    const { url } = await visitor.approve(upstream, id);
    expect(url.searchParams.has('code')).toBe(true);
    const { client_id } = await register(site);
    expect((await visitor.go(authorization(site, client_id).url)).url.pathname).toMatch(/^\/consent\//);
    expect((await visitor.go(authorization(site, client_id, { prompt: 'none' }).url)).status).toBe(400);
  });

  test('saying no, here or upstream, tells the client', async () => {
    const site = await hosted();
    const here = await atConsent(site);
    const cancelled = await here.visitor.go(here.page.url, { csrf: here.page.csrf, decision: 'deny' });
    const { visitor, page } = await atConsent(site);
    const denied = await visitor.go((await visitor.go(page.url, { csrf: page.csrf })).url, { decision: 'deny' });
    expect([cancelled, denied].map(({ url }) => url.searchParams.get('error'))).toEqual([
      'access_denied',
      'access_denied',
    ]);
  });

  test('the toolset and time zone that were chosen hold', async () => {
    const site = await hosted();
    const choices = { toolset: 'routed', time_zone: 'Pacific/Kiritimati' };
    const { client, call } = await site.connect(site.sim.addAthlete(), { choices });
    expect((await client.listTools()).tools).toHaveLength(3);
    // 10:00 in UTC is midnight there.
    expect((await call('get_athlete_profile')).today).toBe('2026-06-18');
  });
});

describe('an impatient or unlucky person', () => {
  async function atApproval(form) {
    const site = await hosted();
    const { id } = site.sim.addAthlete();
    const visitor = new Visitor(site);
    const { url, redeem } = authorization(site, (await register(site)).client_id);
    const page = await visitor.go(url);
    const upstream = await visitor.go(page.url, { csrf: page.csrf, ...form });
    const tokenFrom = async ({ url: back }) => (await redeem(back.searchParams.get('code'))).access_token;
    return { site, id, visitor, page, upstream, tokenFrom };
  }

  test('who approves twice has one connection, listed once it has tokens, and is then told so at every step', async () => {
    const { site, id, visitor, page, upstream, tokenFrom } = await atApproval();
    const [first, second] = [await visitor.approve(upstream, id), await visitor.approve(upstream, id)];
    expect(await connectionsOf(visitor)).toEqual([]);
    const tokens = [await tokenFrom(second), await tokenFrom(first)];
    for (const again of [await visitor.approve(upstream, id), await visitor.go(page.url)])
      expect(again.text).toContain('You are connected');
    for (const cancelled of [
      await visitor.go(upstream.url, { decision: 'deny' }),
      await visitor.go(page.url, { csrf: page.csrf, decision: 'deny' }),
    ]) {
      expect(cancelled.text).toMatch(/connected before you cancelled.*Revoke access/);
    }
    expect(await Promise.all(tokens.map((token) => site.statusWith(token)))).toEqual([200, 200]);
    expect((await contentsOf(site.store)).connections).toHaveLength(1);
  });

  test("who reloads the way back spends the service's code once", async () => {
    const { site, id, visitor, upstream, tokenFrom } = await atApproval();
    const body = new URLSearchParams({ athlete: id, scope: 'SETTINGS:READ' });
    const back = (await fetch(upstream.url, { method: 'POST', body, redirect: 'manual' })).headers.get('location');
    const tab = () => Object.assign(new Visitor(site), { cookies: new Map(visitor.cookies) });
    const ends = await Promise.all([tab().go(back), tab().go(back)]);
    for (const end of ends) expect(await site.statusWith(await tokenFrom(end))).toBe(200);
  });

  test('who cancels twice is sent back twice, and can still change their mind in an older tab', async () => {
    const { site, id, visitor, page, upstream, tokenFrom } = await atApproval();
    for (const _ of [1, 2]) {
      const { url } = await visitor.go(page.url, { csrf: page.csrf, decision: 'deny' });
      expect(url.searchParams.get('error')).toBe('access_denied');
    }
    await visitor.go(authorization(site, (await register(site)).client_id).url);
    expect(await site.statusWith(await tokenFrom(await visitor.approve(upstream, id)))).toBe(200);
  });

  test('who meets an outage is told so, and tries again with the same choices', async () => {
    const { site, id, visitor, page, upstream, tokenFrom } = await atApproval({ writes: 'managed' });
    const back = `/intervals/callback?state=${upstream.url.searchParams.get('state')}`;
    for (const failure of ['error=server_error', 'code=unknown']) {
      const { status, text } = await visitor.go(`${back}&${failure}`);
      expect([status, text]).toEqual([502, expect.stringContaining(`href="${page.url.pathname}">Try again`)]);
    }
    expect((await visitor.go(page.url)).text).toContain('value="managed" checked');
    const again = await visitor.approve(await visitor.go(page.url, { csrf: page.csrf }), id);
    expect(await site.statusWith(await tokenFrom(again))).toBe(200);
  });

  test('who revokes or deletes twice is told that it is done, and can delete a new account too', async () => {
    const site = await hosted();
    const { id } = site.sim.addAthlete();
    const { visitor } = await signIn(site, id);
    const revoke = `/settings/connections/${await connectionsOf(visitor)}/revoke`;
    for (const _ of [1, 2]) expect((await visitor.submit(revoke)).text).toContain('no longer has access');
    for (const _ of [1, 2]) {
      const { csrf } = await visitor.go('/settings');
      const remove = () => visitor.go('/settings/delete', { csrf, confirm: 'on' });
      for (const { text } of [...(await Promise.all([remove(), remove()])), await remove()]) {
        expect(text).toContain('It is disconnected from Intervals.icu');
      }
      expect((await contentsOf(site.store)).users).toEqual([]);
      await signIn(site, id, { visitor });
    }
  });
});

test('a browser gets instructions at the connector address, and the privacy page names the contact', async () => {
  const site = await hosted({ variables: { LEADOUT_CONTACT: 'Example Club <club@leadout.test>' } });
  const visitor = new Visitor(site);
  for (const path of ['/mcp', '/mcp/']) {
    expect((await visitor.go(path, undefined, { accept: 'text/html,*/*' })).text).toContain('Add custom connector');
    expect((await visitor.go(path, undefined, { accept: 'text/event-stream' })).status).toBe(401);
  }
  expect((await visitor.go('/privacy')).text).toContain('Example Club &lt;club@leadout.test&gt;');
});

describe('scopes', () => {
  test('a new browser is asked once, and neither yes nor no takes anything from another assistant', async () => {
    const site = await hosted();
    const athlete = site.sim.addAthlete();
    const writer = await site.connect(athlete, WRITING);
    const { visitor, page } = await atConsent(site);
    await visitor.go((await visitor.go(page.url, { csrf: page.csrf })).url, { decision: 'deny' });
    const other = new Visitor(site);
    expect((await other.approve(await other.submit('/sign-in'), athlete.id)).asked).toEqual([WRITES]);
    expect((await writer.apply('plan_events', { events: [ride(1)] })).counts).toEqual({ verified: 1 });
  });

  test("in another user's browser it takes two approvals, and refusing the second is not silent", async () => {
    const site = await hosted();
    const athlete = site.sim.addAthlete();
    const { visitor } = await signIn(site, site.sim.addAthlete().id);
    await signIn(site, athlete.id, WRITING);
    const page = await visitor.go(authorization(site, (await register(site)).client_id).url);
    const first = await visitor.go(page.url, { csrf: page.csrf });
    const second = await visitor.go(first.url, [
      ['athlete', athlete.id],
      ['scope', 'SETTINGS:READ'],
    ]);
    expect((await visitor.go(second.url, { decision: 'deny' })).text).toMatch(/said no.*Update permissions/s);
  });

  test.each([
    ['none', READS],
    ['managed', 'ACTIVITY:READ,WELLNESS:READ,CALENDAR:WRITE,LIBRARY:WRITE,SETTINGS:READ,CHATS:READ'],
    ['all', WRITES],
  ])('writes %s asks for no more than it needs', async (writes, scopes) => {
    const site = await hosted();
    expect((await signIn(site, site.sim.addAthlete().id, { choices: { writes } })).asked).toEqual([scopes]);
  });

  test('a read-only assistant neither takes nor gains the permissions of another', async () => {
    const site = await hosted();
    const athlete = site.sim.addAthlete();
    const writer = await site.connect(athlete, WRITING);
    const reader = await site.connect(athlete);
    expect(reader.asked).toEqual([WRITES]);
    expect((await signIn(site, athlete.id, { visitor: writer.visitor })).asked).toEqual([WRITES]);

    const { change_id } = await writer.call('plan_events', { events: [ride(1)] });
    expect(await reader.failure('commit_change', { change_id })).toContain(
      `"Read only" under "What it may do" at ${site.origin}/settings`,
    );
    expect(await reader.failure('call_routed_write', { name: 'plan_events', arguments: {} })).toContain('read-only');
    expect(athlete.events).toEqual([]);
    expect((await writer.call('commit_change', { change_id })).counts).toEqual({ verified: 1 });
  });

  test('one that was withheld is named, by the tool and in settings, where it can be granted', async () => {
    const site = await hosted();
    const athlete = site.sim.addAthlete();
    const { call, failure, visitor } = await site.connect(athlete, { withhold: ['WELLNESS:READ'] });
    expect(await failure('get_wellness')).toMatch(
      /permission to read your wellness \(the WELLNESS:READ scope\).*\/settings/,
    );
    await call('list_events');
    expect((await visitor.go('/settings')).text).toContain('does not let Leadout read your wellness');
    expect((await visitor.approve(await visitor.submit('/sign-in'), athlete.id)).text).not.toContain('does not let');
    await call('get_wellness');
  });

  test.each([
    ['WELLNESS', ['planned', 'done']],
    ['CALENDAR', ['done', 'recovery']],
    ['ACTIVITY', ['planned', 'recovery']],
  ])('without %s, today has the other parts, and names the permission', async (area, parts) => {
    const site = await hosted();
    const athlete = site.sim.addAthlete({
      timezone: 'UTC',
      activities: [{ start_date_local: day(0), type: 'Run', moving_time: 1800 }],
      events: [{ start_date_local: day(0), category: 'WORKOUT', type: 'Swim', name: 'Drills' }],
      wellness: [{ id: day(0), hrv: 60 }],
    });
    const { call } = await site.connect(athlete, { withhold: [`${area}:READ`, `${area}:WRITE`] });
    const reply = await call('get_today');
    expect(['planned', 'done', 'recovery', 'fitness'].filter((part) => reply[part])).toEqual(parts);
    for (const part of parts) expect(reply[part].rows).toHaveLength(1);
    expect(reply.notes.join()).toMatch(new RegExp(`left out.*${area}:READ`));
  });

  test('a roster is said to need an API key', async () => {
    const site = await hosted();
    const { failure } = await site.connect(site.sim.addAthlete());
    expect(await failure('list_athletes')).toContain('only for an API key');
  });
});

describe('settings', () => {
  test('widening an assistant goes through Intervals.icu, narrowing holds at once, and changes are listed', async () => {
    const site = await hosted();
    const athlete = site.sim.addAthlete();
    const { visitor, apply, failure } = await site.connect(athlete);
    const action = `/settings/connections/${await connectionsOf(visitor)}`;
    const saved = await visitor.approve(await visitor.submit(action, WRITING.choices), athlete.id);
    expect([saved.asked, saved.text]).toEqual([[WRITES], expect.stringContaining('Saved.')]);
    await apply('plan_events', { events: [ride(1)] });

    const narrowed = await visitor.submit(action, { writes: 'none' });
    expect(narrowed.text).toContain('Added ride');
    expect(narrowed.text).toContain('more than your assistants now need');
    expect(await failure('plan_events', { events: [ride(2)] })).toContain('read-only');
  });

  test("revoking ends one assistant's access, and nobody else can do it", async () => {
    const site = await hosted();
    const athlete = site.sim.addAthlete();
    const first = await signIn(site, athlete.id);
    const [id] = await connectionsOf(first.visitor);
    const [second, stranger] = [await signIn(site, athlete.id), await signIn(site, site.sim.addAthlete().id)];
    const action = `/settings/connections/${id}`;
    expect((await stranger.visitor.submit(`${action}/revoke`)).status).toBe(400);
    expect((await stranger.visitor.submit(action, WRITING.choices)).status).toBe(400);
    for (const forged of [action, `${action}/revoke`, '/settings/delete', '/sign-in', '/sign-out']) {
      expect((await first.visitor.go(forged, { confirm: 'on', csrf: stranger.page.csrf })).status, forged).toBe(403);
    }
    expect(await site.statusWith(first.access_token)).toBe(200);
    await first.visitor.submit(`${action}/revoke`);
    expect([await site.statusWith(first.access_token), await site.statusWith(second.access_token)]).toEqual([401, 200]);
  });

  test('signing in leads back only to our own pages, and signing out ends the session itself', async () => {
    const site = await hosted();
    const visitor = new Visitor(site);
    const upstream = await visitor.submit('/sign-in', { return_to: '//other.test/settings' });
    const { url, text } = await visitor.approve(upstream, site.sim.addAthlete({ name: '<b>Kim</b>' }).id);
    expect([url.href, text]).toEqual([`${site.origin}/settings`, expect.stringContaining('&lt;b&gt;Kim')]);
    const copy = Object.assign(new Visitor(site), { cookies: new Map(visitor.cookies) });
    await visitor.submit('/sign-out');
    expect((await copy.go('/settings')).text).toContain('Sign in with Intervals.icu');
  });
});
