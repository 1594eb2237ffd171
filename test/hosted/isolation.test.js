import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { Keyring } from '../../src/hosted/data/keyring.ts';
import { logFault } from '../../src/hosted/log.ts';
import { ride, STEPS } from '../support/calendar.js';
import { day } from '../support/harness.js';
import { contentsOf, hosted, WRITING } from '../support/hosted.js';
import { KEY } from '../support/server-process.js';
import { clientWith, postForm, Visitor } from '../support/visitor.js';

const OTHER_KEY = 'b'.repeat(43);
const FACT = { section: 'Goals and events', key: 'spring', value: 'Finish the secret marathon' };
const EXPORT = { workout: STEPS, sport: 'Ride', format: 'zwo', name: 'Sweet "spot"' };

async function twoUsers() {
  const site = await hosted();
  const user = async (name) => {
    const activities = [{ name: `Ride of ${name}`, type: 'Ride', start_date_local: `${day(-1)}T08:00:00` }];
    const athlete = site.sim.addAthlete({ name, activities });
    return { athlete, ...(await site.connect(athlete, WRITING)) };
  };
  return { site, one: await user('Athlete One'), two: await user('Athlete Two') };
}

/** Leaves something of the user's in every table. */
async function useEverything({ call, apply }) {
  await call('list_activities');
  await apply('plan_events', { events: [ride(1)] });
  await call('set_personal_fact', FACT);
  return call('export_workout', EXPORT);
}

test("nobody reaches another's history, previews, journal or facts", async () => {
  const { one, two } = await twoUsers();
  await useEverything(one);
  const { change_id } = await one.call('plan_events', { events: [ride(2)] });
  for (const tool of ['commit_change', 'undo_change', 'list_changes']) {
    expect(await two.failure(tool, { change_id })).toContain('There is no change');
  }
  expect(await two.failure('list_activities', { athlete: one.athlete.id })).toContain('denied access');
  expect(await two.failure('get_activity', { activity: one.athlete.activities[0].id })).toContain('denied access');
  const seen = async ({ call }) =>
    JSON.stringify([
      await call('query_history', { sql: 'select name from activities' }),
      await call('get_personal_context'),
      await call('list_changes'),
    ]).match(/Ride of Athlete \w+|secret marathon|plan_events/g);
  expect(await seen(one)).toEqual(['Ride of Athlete One', 'secret marathon', 'plan_events', 'plan_events']);
  expect(await seen(two)).toEqual(['Ride of Athlete Two']);
});

test('a download link works for its own user, on any replica, for 15 minutes', async () => {
  const { site, one, two } = await twoUsers();
  const { url, expires, path } = await one.call('export_workout', EXPORT);
  expect([expires, path]).toEqual(['2026-06-17T10:15:00.000Z', undefined]);
  const replica = await hosted({ beside: site });
  const withToken = ({ access_token }) =>
    new Visitor(replica).go(url, undefined, { authorization: `Bearer ${access_token}` });

  const file = await withToken(one);
  expect(file.text).toContain('<workout_file>');
  expect(file.headers.get('content-disposition')).toBe("attachment; filename*=UTF-8''Sweet-spot.zwo");
  expect((await one.visitor.go(url)).text).toBe(file.text);
  expect([(await withToken(two)).status, (await two.visitor.go(url)).status]).toEqual([404, 404]);

  const onPhone = new Visitor(site);
  const { status, csrf } = await onPhone.go(url);
  expect(status).toBe(401);
  const upstream = await onPhone.go('/sign-in', { csrf, return_to: new URL(url).pathname });
  expect((await onPhone.approve(upstream, one.athlete.id)).text).toMatch(/is downloaded.*Sweet-spot\.zwo/s);
  expect((await onPhone.go(url)).text).toBe(file.text);

  site.sim.advance(15 * 60_000);
  expect((await withToken(one)).status).toBe(404);
  await site.upkeep();
  expect((await contentsOf(site.store)).downloads).toEqual([]);
});

test('text that a database cannot hold is no fault', async () => {
  const { one } = await twoUsers();
  const plan = { events: [ride(1, 'Ride', { key: 'a\0b' })] };
  await one.apply('plan_events', plan);
  await one.apply('plan_events', { events: [{ ...plan.events[0], date: day(2) }] });
  expect(one.athlete.events).toHaveLength(1);
  expect(await one.failure('commit_change', { change_id: '\0' })).toContain('There is no change');
});

test('a tool is given no path on the server', async () => {
  const { one } = await twoUsers();
  expect(await one.failure('import_workout', { path: 'workout.zwo' })).toContain("Pass the file's content");
});

test('neither the database nor the log holds a token, and the log holds nothing of an account', async () => {
  const site = await hosted();
  const granted = vi.spyOn(site.sim.oauth, 'grant');
  const athlete = site.sim.addAthlete({ name: 'Athlete One' });
  const user = await site.connect(athlete, WRITING);
  const { url } = await useEverything(user);
  await user.visitor.go(url);
  const cookies = [...user.visitor.cookies.values()].filter(Boolean);
  const { access_token, refresh_token, code } = user;
  const secrets = [granted.mock.results[0].value, access_token, refresh_token, code, url.split('/').at(-1), ...cookies];
  const [stored, logged] = [JSON.stringify(await contentsOf(site.store)), site.logged.join('\n')];
  for (const secret of secrets) expect(stored + logged).not.toContain(secret);
  expect(stored).not.toContain('workout_file');
  expect(logged).not.toMatch(new RegExp(`Athlete One|${athlete.id}|marathon|Ride 1`));
  expect(site.logged.map((line) => JSON.parse(line))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ event: 'request', route: '/mcp', tool: 'plan_events', status: 200 }),
      expect.objectContaining({ route: '/consent/:uid', method: 'POST', status: 303 }),
    ]),
  );
});

test("a fault's message, which may quote data, stays out of the log", () => {
  const log = vi.fn();
  logFault(log, new TypeError('HRV 41\n    at home with flu'));
  expect(log.mock.calls[0][2]).toMatchObject({
    type: 'TypeError',
    stack: expect.stringContaining('isolation.test.js'),
  });
  expect(JSON.stringify(log.mock.calls)).not.toMatch(/HRV|flu/);
});

test('deleting the account leaves no row of it, ends its tokens here and upstream, and spares the others', async () => {
  const { site, one, two } = await twoUsers();
  await useEverything(one);
  await useEverything(two);
  const tablesWith = async ({ id }) =>
    Object.entries(await contentsOf(site.store)).flatMap(([name, rows]) =>
      JSON.stringify(rows).includes(`${id}"`) ? name : [],
    );
  const all = [
    'auth_records',
    'changes',
    'connections',
    'data_keys',
    'downloads',
    'edit_records',
    'edits',
    'facts',
    'revisions',
    'users',
  ];
  expect((await tablesWith(one.athlete)).sort()).toEqual(all);
  expect((await one.visitor.submit('/settings/delete')).status).toBe(400);

  expect((await one.visitor.submit('/settings/delete', { confirm: 'on' })).text).toContain('It is disconnected');
  expect(await tablesWith(one.athlete)).toEqual([]);
  expect((await tablesWith(two.athlete)).sort()).toEqual(all);
  expect([await site.statusWith(one.access_token), await site.statusWith(two.access_token)]).toEqual([401, 200]);
  expect(site.sim.oauth.users).toBe(1);
  await site.upkeep();
  expect(JSON.parse(site.logged.at(-1))).toMatchObject({ event: 'upkeep', mirrors: 1 });
});

test('a preview that is under way when the account is deleted leaves nothing behind', async () => {
  const { site, one } = await twoUsers();
  const stop = site.sim.onRequest(async ({ path }) => {
    if (!path.includes('/events')) return;
    stop();
    site.sim.inject({ path: '/disconnect-app', fault: 403 });
    expect((await one.visitor.submit('/settings/delete', { confirm: 'on' })).text).toContain('could not be told');
  });
  await one.call('plan_events', { events: [ride(1)] });
  await expect.poll(async () => JSON.stringify(await contentsOf(site.store))).not.toContain(`${one.athlete.id}"`);
});

test('deleting the account waits for a commit that is under way', async () => {
  const { site, one } = await twoUsers();
  const events = Array.from({ length: 55 }, (_, index) => ({ date: `+${index + 1}d`, category: 'NOTE', name: 'Note' }));
  const { change_id } = await one.call('plan_events', { events });
  let deleting;
  const stop = site.sim.onRequest(async ({ method }) => {
    if (method !== 'POST') return;
    stop();
    deleting = one.visitor.submit('/settings/delete', { confirm: 'on' });
    await setTimeout(300);
  }, 'after');
  expect((await one.call('commit_change', { change_id })).counts).toEqual({ verified: 55 });
  await deleting;
  await expect.poll(async () => JSON.stringify(await contentsOf(site.store))).not.toContain(`${one.athlete.id}"`);
});

test('the key can be rotated without signing anyone out, and a wrong one stops the start', async () => {
  const { site, one } = await twoUsers();
  const withKeys = (keys) => hosted({ beside: site, variables: { LEADOUT_ENCRYPTION_KEYS: keys } });
  await expect(withKeys(OTHER_KEY)).rejects.toThrow('List the old key too');
  await withKeys(`${OTHER_KEY},${KEY}`);
  const rotated = await withKeys(OTHER_KEY);
  const { client_id, refresh_token } = one;
  const { access_token } = await postForm(rotated, '/oauth/token', {
    grant_type: 'refresh_token',
    client_id,
    refresh_token,
  });
  expect((await (await clientWith(rotated, access_token)).call('get_athlete_profile')).athlete).toBe('Athlete One');
  await expect(withKeys(KEY)).rejects.toThrow('List the old key too');
});

test("a sealed value does not open in another user's row", () => {
  const keyring = new Keyring([KEY]);
  const sealed = keyring.seal('token', 'one');
  expect(keyring.open(sealed, 'one').toString()).toBe('token');
  expect(() => keyring.open(sealed, 'two')).toThrow('authenticate');
});
