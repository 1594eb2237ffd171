import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connect, simulate, temporaryFolder } from '../support/harness.js';
import { environmentFor, PROGRAM, run } from '../support/program.js';

const RIDES = ['2024-05-01', '2025-05-01'].map((date) => ({ type: 'Ride', start_date_local: `${date}T09:00:00` }));

test('the demo shows FTP, last week, a year, recovery and a built plan, with no colour codes in a pipe', async () => {
  const sim = await simulate();
  const temporary = temporaryFolder();
  const env = environmentFor(sim, { LEADOUT_TOOLSET: 'broken', TMPDIR: temporary, TEMP: temporary });
  const { code, stdout, stderr } = await run(['demo'], env);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  for (const shown of [/FTP 265 W/, /Threshold 4x8/, /\d{3} activities, [\d.]+ hours/, /HRV, ms +[\d.]+ +[\d.]+/]) {
    expect(stdout).toMatch(shown);
  }
  expect(stdout).toMatch(/\d\d workouts up to Demo Gran Fondo.+Taper/s);
  expect(stdout).not.toMatch(/undefined|NaN|\[\d+m/);
  expect(sim.requests).toEqual([]);
  expect(readFileSync(/The picture is in (.+)/.exec(stdout)[1], 'latin1').slice(1, 4)).toBe('PNG');
});

test('call saves a chart of a SQL result, says where, and ends although a SQL worker is idle', async () => {
  const sim = await simulate();
  const env = environmentFor(sim, { INTERVALS_ICU_API_KEY: sim.addAthlete({ activities: RIDES }).key });
  const args = { chart: 'query', sql: 'SELECT sport, count(*) AS n FROM activities' };
  const { code, stdout, stderr } = await run(['call', 'show_chart', JSON.stringify(args)], env);
  expect([code, JSON.parse(stdout).summary]).toEqual([0, expect.stringContaining('2 (Ride)')]);
  expect(readFileSync(/The image is in (.+)/.exec(stderr)[1], 'latin1').slice(1, 4)).toBe('PNG');
});

test('setup saves only a key that works, doctor finds it, and neither prints it', async () => {
  const sim = await simulate();
  const { key, id } = sim.addAthlete();
  const env = environmentFor(sim, { LEADOUT_HTTP_TOKEN: 'bearer-secret' });
  const file = join(env.LEADOUT_HOME, 'credentials.json');

  expect(await run(['setup'], env, 'wrong\n')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing was saved'),
  });
  expect(existsSync(file)).toBe(false);

  const setup = await run(['setup'], env, `\uFEFF${key}\r\n`);
  expect(setup).toMatchObject({ code: 0, stdout: expect.stringContaining(`Saved in ${file}`) });
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);

  const doctor = await run(['doctor'], env);
  expect(doctor).toMatchObject({ code: 0, stdout: expect.stringContaining(`connected to athlete ${id}`) });
  expect(JSON.stringify([setup, doctor])).not.toMatch(RegExp(`${key}|bearer-secret`));

  expect((await run(['credentials', 'clear'], env)).stdout).toContain(`Removed the API key from ${file}`);
  expect(existsSync(file)).toBe(false);
});

test('doctor names each thing that is wrong, and fails', async () => {
  const env = environmentFor(await simulate(), { INTERVALS_ICU_API_KEY: 'revoked' });
  writeFileSync(join(env.LEADOUT_HOME, 'store.sqlite'), 'not a database, but long enough to be read as one');
  const { code, stdout } = await run(['doctor'], env);
  expect(code).toBe(1);
  expect(stdout.match(/^FAIL.*/gm)).toEqual([
    expect.stringMatching(/Store: .* is damaged/),
    expect.stringContaining('rejected the API key'),
  ]);
});

test('doctor --live only reads, finds a broken assumption, and prints no value of the account', async () => {
  const sim = await simulate({ now: new Date().toISOString() });
  const start_date_local = `${new Date(Date.now() - 5 * 86_400_000).toISOString().slice(0, 10)}T09:00:00`;
  const { key, id } = sim.addAthlete({
    name: 'Private Name',
    timezone: 'Pacific/Fiji',
    events: [{ name: 'Private', description: '- Private 10m 60%', workout_doc: { steps: [{ duration: 60 }] } }],
    folders: [{ type: 'PLAN', name: 'Private', children: [{ day: 0, description: '- 10m 60%' }] }],
    activities: [
      { type: 'Run', name: 'Private run', start_date_local, average_cadence: 171, distance: 12_345, PrivateField: 1 },
    ],
  });
  sim.quirks.missingRoutes = ['GET /athlete/{id}/chats'];
  const { code, stdout } = await run(['doctor', '--live'], environmentFor(sim, { INTERVALS_ICU_API_KEY: key }));
  expect(code).toBe(1);
  expect(stdout.match(/^FAIL.*/gm)).toEqual([
    'FAIL  Running cadence counts one leg: 0 of 1',
    'FAIL  Workout text gives the steps that Leadout expects: 0 of 1',
  ]);
  expect(stdout).toMatch(/not offered: chats\n.*1 of 1 plans have a day 0/s);
  expect(stdout).toMatch(/^Activity\n( {2}.*\n)* {2}number: .*average_cadence/m);
  expect(stdout).not.toMatch(RegExp(`Private|Fiji|171|12345|${key}|${id}|${start_date_local.slice(0, 10)}`));
  expect(new Set(sim.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
});

test('after sync, call answers about past years from the mirror', async () => {
  const sim = await simulate();
  const env = environmentFor(sim, { INTERVALS_ICU_API_KEY: sim.addAthlete({ activities: RIDES }).key });
  expect(await run(['sync'], env)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('2 activities'),
    stderr: '',
  });
  sim.requests.length = 0;
  const { stdout } = await run(['call', 'summarize_training', '-'], env, '{"from": "2024-01-01", "to": "2025-12-31"}');
  expect(JSON.parse(stdout).totals.count).toBe(2);
  expect(sim.requests.filter(({ path }) => path.endsWith('/activities'))).toEqual([]);
});

test('data clear removes the mirror, and the store only with --all and consent', async () => {
  const env = environmentFor(await simulate());
  const left = () => readdirSync(env.LEADOUT_HOME).sort();
  for (const name of ['config.json', 'mirror.sqlite', 'store.sqlite'])
    writeFileSync(join(env.LEADOUT_HOME, name), '{}');
  expect(await run(['data', 'clear', '--all'], env)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--yes'),
  });
  expect(left()).toEqual(['config.json', 'mirror.sqlite', 'store.sqlite']);
  await run(['data', 'clear'], env);
  expect(left()).toEqual(['config.json', 'store.sqlite']);
  await run(['data', 'clear', '--all', '--yes'], env);
  expect(left()).toEqual(['config.json']);
});

test('simulate prints an address and a key that work', async () => {
  const child = spawn(process.execPath, [PROGRAM, 'simulate', '--latency', '1']);
  onTestFinished(() => child.kill());
  const [, url, key] = /^LEADOUT_API_URL=(\S+)\nINTERVALS_ICU_API_KEY=(\S+)/.exec(await once(child.stdout, 'data'));
  const { call } = await connect({ url, now: Date.now }, key);
  expect(await call('check_connection')).toMatchObject({ athlete: 'Demo Triathlete' });
});

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url)));

test.each([
  [['version'], 0, `${version}\n`],
  [['tools', 'get_wellness'], 0, 'list of string'],
  [['call', 'get_today'], 1, 'leadout setup'],
  [['call', 'get_today', '{from: -6d}'], 2, 'one JSON object'],
  [['docter'], 2, 'Did you mean doctor?'],
])('leadout %j ends with %i', async (args, expected, text) => {
  const { code, stdout, stderr } = await run(args, environmentFor(await simulate()));
  expect(code).toBe(expected);
  expect(code === 0 ? stdout : stderr).toContain(text);
  expect(code === 0 ? stderr : stdout).toBe('');
});
