// `leadout host --demo`, a real browser, and the SDK's own OAuth client. SCREENSHOTS names a folder for pictures.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser, PHONE, photograph } from '../support/browser.js';
import { STEPS } from '../support/calendar.js';
import { callerFor } from '../support/replies.js';
import { startServer } from '../support/server-process.js';

const HOSTILE = '<img src=x onerror=alert(1)> Coach';

let browser;
let server;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer(['host', '--demo', '--port', '0'])]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

/** A site of the test's own, on loopback. */
async function siteWith(html) {
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => site.close().closeAllConnections());
  return `http://127.0.0.1:${site.address().port}`;
}

/** A page in a new browser profile. The test fails on any dialog or blocked style. */
async function newPage(device) {
  const page = await (await browser.newContext(device)).newPage();
  const trouble = [];
  page.on('dialog', (dialog) => trouble.push(dialog.message()));
  page.on('console', (message) => /style-src/.test(message.text()) && trouble.push(message.text()));
  onTestFinished(async () => {
    await page.context().close();
    expect(trouble).toEqual([]);
  });
  return page;
}

/** Checks that a page fits a phone and a desktop, in both themes. */
async function look(page, name) {
  for (const width of [360, 1100]) {
    for (const colorScheme of ['light', 'dark']) {
      await page.setViewportSize({ width, height: 500 });
      await page.emulateMedia({ colorScheme });
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBeLessThanOrEqual(width);
      await photograph(page, `${name}-${width}-${colorScheme}`);
    }
  }
}

/** The demo runs on today's date, so the ride may fall on a day that the athlete keeps free. */
async function planRide(call, date, name) {
  const { change_id } = await call('plan_events', { events: [{ date, sport: 'Ride', name, workout: STEPS }] });
  await call('commit_change', { change_id, allow_conflicts: true });
}

const press = (page, name) => page.getByRole('button', { name }).click();

/** An assistant as the SDK makes one. It is told only the connector's address. */
async function assistant(page, client_name) {
  const redirectUrl = `${await siteWith('Back in the assistant')}/callback`;
  const held = {};
  const saving = (name) => (value) => void Object.assign(held, { [name]: value });
  const authProvider = {
    redirectUrl,
    clientMetadata: { client_name, redirect_uris: [redirectUrl], token_endpoint_auth_method: 'none' },
    clientInformation: () => held.client,
    saveClientInformation: saving('client'),
    tokens: () => held.tokens,
    saveTokens: saving('tokens'),
    codeVerifier: () => held.verifier,
    saveCodeVerifier: saving('verifier'),
    discoveryState: () => held.discovery,
    saveDiscoveryState: saving('discovery'),
    invalidateCredentials: () => saving('tokens')(undefined),
    redirectToAuthorization: (url) => page.goto(url.href),
  };
  const transport = () => new StreamableHTTPClientTransport(new URL('/mcp', server.origin), { authProvider });
  const newClient = () => new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  const first = transport();
  await expect(newClient().connect(first)).rejects.toThrow(UnauthorizedError);
  async function finish() {
    await page.waitForURL(`${redirectUrl}?**`);
    await first.finishAuth(new URL(page.url()).searchParams);
    const client = newClient();
    await client.connect(transport());
    onTestFinished(() => client.close());
    return callerFor(client);
  }
  return { held, finish };
}

test('discover, register, consent, approve, call, refresh, revoke, and be refused', async () => {
  const page = await newPage();
  await page.goto(server.origin);
  expect(await page.locator('code').textContent()).toBe(`${server.origin}/mcp`);
  await look(page, 'home');
  await page.getByRole('link', { name: 'Open your settings' }).click();
  await look(page, 'sign-in');

  const { held, finish } = await assistant(page, 'Example Assistant');
  expect(await page.getByLabel('Read only').isChecked()).toBe(true);
  await look(page, 'consent');
  await page.getByLabel('Read and change').check();
  await page.getByLabel('Future and own entries').check();
  await page.getByText('Time zone and toolset').click();
  await page.getByLabel('Time zone').selectOption({ label: 'Madrid (Central European Time)' });
  await look(page, 'consent-writing');
  await press(page, 'Continue');
  await page.getByLabel('CHATS:WRITE').uncheck();
  await press(page, 'Approve');
  const { call } = await finish();
  expect((await call('get_athlete_profile')).time_zone).toBe('Europe/Madrid');
  await planRide(call, '+200d', HOSTILE);

  const spent = held.tokens.refresh_token;
  held.tokens.access_token = 'no-longer-valid';
  const { url } = await call('export_workout', { workout: STEPS, sport: 'Ride', format: 'fit', name: 'Über 3x10' });
  expect(held.tokens.refresh_token).not.toBe(spent);
  // From a link in a chat on another site.
  await page.goto((await siteWith(`<a href="${url}">file</a>`)).replace('127.0.0.1', 'localhost'));
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link').click()]);
  expect(download.suggestedFilename()).toBe('Über-3x10.fit');

  await page.goto(`${server.origin}/settings`);
  expect(await page.locator('main').innerText()).toMatch(/read your comments.*Added ride <img src=x/s);
  await look(page, 'settings');
  await page.getByText('Change what it may do').click();
  await page.getByLabel('Read only').check();
  await look(page, 'settings-open');
  await press(page, 'Save');
  await expect(call('undo_change')).rejects.toThrow('read-only');
  await press(page, 'Revoke access');
  await page.getByText('no longer has access').waitFor();
  await expect(call('get_today')).rejects.toThrow(UnauthorizedError);
  expect(page.url(), 'the assistant has to ask again').toContain('/consent/');

  await page.goto(`${server.origin}/settings`);
  await page.getByLabel('I understand').check();
  await press(page, 'Delete my account');
  await page.getByText('It is disconnected from Intervals.icu').waitFor();
  await look(page, 'deleted');
  await page.goto(`${server.origin}/oauth/authorize?client_id=unknown`);
  await page.getByText('This sign-in cannot go on').waitFor();
  await look(page, 'refused');
});

test("a client's name stays text, and another site can neither frame nor post the consent form", async () => {
  const page = await newPage();
  await assistant(page, `${HOSTILE} ${'W'.repeat(100)}`);
  expect(await page.locator('h1').textContent()).toContain(HOSTILE);
  expect(await page.locator('img').count()).toBe(0);
  await look(page, 'consent-hostile');

  // Another port is the same site to cookies, and here it even knows the form's proof.
  const [consent, proof] = [page.url(), await page.locator('[name=csrf]').inputValue()];
  const form = `<form method="post" action="${consent}"><button name="csrf" value="${proof}">Win</button></form>`;
  await page.goto(await siteWith(`<iframe src="${consent}"></iframe>${form}`));
  expect(await page.frames()[1].content()).not.toContain('Continue to Intervals.icu');
  await press(page, 'Win');
  await page.getByText('This form did not come from a Leadout page').waitFor();
});

const LATENCY_MS = 300;

async function slowPhone() {
  const page = await newPage({ ...PHONE, permissions: ['clipboard-read', 'clipboard-write'] });
  const device = await page.context().newCDPSession(page);
  await device.send('Network.enable');
  const slow = { offline: false, latency: LATENCY_MS, downloadThroughput: -1, uploadThroughput: -1 };
  await device.send('Network.emulateNetworkConditions', slow);
  /** The second tap comes when the server has acted on the first, and before the phone shows its answer. */
  async function doubleTap(name) {
    const button = page.getByRole('button', { name });
    await button.scrollIntoViewIfNeeded();
    const { x, y } = await button.boundingBox();
    const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
    const tap = () => Promise.all([touch('touchStart', { x: x + 20, y: y + 10 }), touch('touchEnd')]);
    await Promise.all([tap(), sleep(LATENCY_MS * 0.7).then(tap)]);
  }
  const tap = (name) => page.getByRole('button', { name }).tap();
  async function sees(text, picture) {
    await page.getByText(text).first().waitFor();
    if (picture) await photograph(page, `phone-${picture}`);
  }
  return { page, tap, doubleTap, sees };
}

test('on a slow phone: copy the address, double-tap everything, go back, and use a second tab', async () => {
  const { page, tap, doubleTap, sees } = await slowPhone();
  await page.goto(`${server.origin}/mcp`);
  await tap('Copy address');
  await sees('Copied', 'home');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(`${server.origin}/mcp`);
  await page.getByRole('link', { name: 'Privacy' }).tap();
  await sees('Who sees your data', 'privacy');

  await assistant(page, 'Unwanted Assistant');
  await doubleTap('Cancel');
  // The second tap may abort the first navigation, at which waitForURL would give up.
  await expect.poll(() => page.url()).toContain('error=access_denied');

  const { finish } = await assistant(page, 'Example Assistant');
  await sees('Read only', 'consent');
  await assistant(await page.context().newPage(), 'Later Assistant');
  await page.bringToFront();
  await doubleTap('Continue');
  await doubleTap('Approve');
  const { call } = await finish();
  await page.goBack();
  await tap('Approve');
  await sees('You are connected', 'connected');
  await call('get_today');

  await page.getByRole('link', { name: 'Open settings' }).tap();
  await sees('Signed in as');
  expect(await page.locator('section strong').allInnerTexts()).toEqual(['Example Assistant']);
  await doubleTap('Revoke access');
  await sees('no longer has access');
  await page.getByLabel('I understand').tap();
  await doubleTap('Delete my account');
  await sees('Your account is deleted');
  await page.reload();
  await sees('It is disconnected from Intervals.icu', 'deleted');
});

test('on a slow phone: a failed sign-in leads on, and a file link ends on a page that says it was downloaded', async () => {
  const { page, tap, sees } = await slowPhone();
  const { finish } = await assistant(page, 'Example Assistant');
  await tap('Continue');
  await sees('Simulated Intervals.icu');
  const state = new URL(page.url()).searchParams.get('state');
  await page.goto(`${server.origin}/intervals/callback?state=${state}&error=temporarily_unavailable`);
  await sees('did not finish the sign-in', 'outage');
  await page.getByRole('link', { name: 'Try again' }).tap();
  await tap('Continue');
  await tap('Approve');
  const { call } = await finish();
  const { url } = await call('export_workout', { workout: STEPS, sport: 'Ride', format: 'zwo', name: 'Tempo' });

  await page.context().clearCookies();
  await page.goto(url);
  await sees('to download your file', 'sign-in');
  await tap('Sign in');
  const [download] = await Promise.all([page.waitForEvent('download'), tap('Approve')]);
  expect(download.suggestedFilename()).toBe('Tempo.zwo');
  await sees('Your file is downloaded', 'downloaded');
});

test('on a slow phone: read what an assistant did under the default choices, and undo it', async () => {
  const { page, tap, doubleTap, sees } = await slowPhone();
  const { finish } = await assistant(page, 'Example Assistant');
  await page.getByLabel('Read and change').tap();
  await tap('Continue');
  await tap('Approve');
  const { call, apply } = await finish();
  await apply('update_wellness', { date: 'today', soreness: 'high' });
  await planRide(call, '+300d', 'Sweet spot 3x10');
  const planned = async () => JSON.stringify(await call('list_events', { from: '+300d', to: '+300d' }));

  await page.goto(`${server.origin}/settings`);
  await sees(/Added ride Sweet spot 3x10 on \w{3} \d+ \w{3}/, 'settings');
  await page.getByRole('button', { name: 'Undo' }).first().tap();
  await sees('Remove ride Sweet spot 3x10', 'undo');
  expect(await planned()).toContain('Sweet spot');
  await doubleTap('Yes, undo it');
  await sees('back as it was', 'undone');
  expect(await planned()).not.toContain('Sweet spot');
});
