import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Sqlite } from '../../src/storage/sqlite.ts';
import { athleteWith, connect, day, rows, simulate, TODAY, temporaryFolder } from '../support/harness.js';

const [SECOND, HOUR] = [1000, 3_600_000];
const ride = (offset, more) => ({ start_date_local: day(offset), moving_time: 3600, icu_training_load: 50, ...more });
const TWO_RIDES = { activities: [ride(-40, { id: 'i1' }), ride(-2, { id: 'i2' })] };
const SPAN = { from: day(-60) };

const windows = (sim) =>
  sim.requests
    .filter(({ path }) => path.endsWith('/activities'))
    .map(({ query }) => [query.oldest, query.newest.slice(0, 10)]);
const ids = async (call, args = SPAN) => rows((await call('list_activities', args)).activities).map(({ id }) => id);

describe('freshness', () => {
  test('the last 14 days are fresh for 30 seconds, and older ones for an hour', async () => {
    const { sim, call } = await athleteWith(TWO_RIDES);
    await ids(call);
    sim.advance(29 * SECOND);
    await ids(call);
    expect(sim.requests.length).toBe(2);
    sim.advance(2 * SECOND);
    await ids(call);
    sim.advance(HOUR);
    await ids(call);
    expect(windows(sim)).toEqual([
      [day(-88), TODAY],
      [day(-13), TODAY],
      [day(-88), TODAY],
    ]);
  });

  test('what was deleted or moved upstream is dropped', async () => {
    const { sim, account, call } = await athleteWith(TWO_RIDES);
    expect(await ids(call)).toEqual(['i2', 'i1']);
    account.activities.pop();
    account.activities[0].start_date_local = `${day(-1)}T08:00:00`;
    sim.advance(31 * SECOND);
    expect(await ids(call)).toEqual(['i1']);
  });

  test('refresh_history shows an edit at once, in lists, single activities and the profile', async () => {
    const { account, call } = await athleteWith(TWO_RIDES);
    const seen = async () => [
      (await call('list_activities', SPAN)).totals.load,
      (await call('get_activity', { activity: 'i1' })).load,
      (await call('get_athlete_profile', { sport: 'Ride' })).ftp_w,
    ];
    await seen();
    account.activities[0].icu_training_load = 70;
    account.sportSettings[0].ftp = 260;
    expect(await seen()).toEqual([100, 50, 250]);
    await call('refresh_history');
    expect(await seen()).toEqual([120, 70, 260]);
  });

  test('identical calls at one time share their requests', async () => {
    const { sim, call } = await athleteWith(TWO_RIDES, { simulator: { latencyMs: 20 } });
    expect(await Promise.all([ids(call), ids(call), ids(call)])).toEqual(Array(3).fill(['i2', 'i1']));
    expect(sim.requests.length).toBe(2);
  });

  test.each([500, 'html', 'bad_json', 404])('a failure is not kept as an empty answer: %s', async (fault) => {
    const { sim, call, failure } = await athleteWith(TWO_RIDES);
    sim.inject({ path: /activities/, fault });
    await failure('list_activities', SPAN);
    sim.clearFaults();
    expect(await ids(call)).toEqual(['i2', 'i1']);
  });

  test('ten years take at most 15 requests with progress, and none the second time', async () => {
    const activities = Array.from({ length: 365 }, (_, index) => ride(-10 * index));
    const { sim, client, call } = await athleteWith({ activities });
    const progress = [];
    const asked = { name: 'summarize_training', arguments: { from: '-10y' } };
    await client.callTool(asked, { onprogress: (step) => progress.push(step) });
    const cold = sim.requests.length;
    expect(cold).toBeLessThanOrEqual(15);
    expect(progress.map((step) => [step.progress, step.total])).toEqual(
      Array.from({ length: 10 }, (_, done) => [done + 1, 10]),
    );
    expect((await call(asked.name, asked.arguments)).totals).toMatchObject({ count: 365, load: 18_250 });
    expect(sim.requests.length).toBe(cold);
  });
});

describe('when the API is down', () => {
  test.each([503, 'quota', 'reset'])('the mirror answers and gives its age: %s', async (fault) => {
    const { sim, call, failure } = await athleteWith(TWO_RIDES);
    await ids(call);
    sim.advance(3 * HOUR);
    sim.inject({ fault });
    const reply = await call('list_activities', SPAN);
    expect(reply.totals.count).toBe(2);
    expect(reply.notes).toContain('Mirrored activities: 3 hours old.');
    expect(await failure('list_activities', { from: day(-90) })).toContain('Intervals.icu');
    expect(await failure('check_connection')).toContain('Intervals.icu');
  });

  test("yesterday's copy answers today's questions, and says which days it lacks", async () => {
    const { sim, call } = await athleteWith({ ...TWO_RIDES, events: [{ start_date_local: day(1), name: 'Tempo' }] });
    await call('get_today');
    sim.advance(24 * HOUR);
    sim.inject({ fault: 503 });
    const reply = await call('get_today');
    expect(reply.today).toBe(day(1));
    expect(rows(reply.planned)).toMatchObject([{ name: 'Tempo' }]);
    expect(reply.notes).toEqual(
      expect.arrayContaining([
        'Mirrored activities: 24 hours old.',
        `Nothing is known of activities from ${day(1)} on.`,
      ]),
    );
  });

  test.each([
    [401, 'list_activities', 2 * HOUR],
    [403, 'list_activities', 2 * HOUR],
    [401, 'check_connection', 0],
  ])('it never answers after a %i in %s', async (fault, tool, wait) => {
    const { sim, call, failure } = await athleteWith(TWO_RIDES);
    await ids(call);
    sim.advance(wait);
    sim.inject({ fault });
    expect(await failure(tool)).toMatch(/rejected|denied/);
    sim.clearFaults();
    sim.inject({ fault: 503 });
    expect(await failure('list_activities', SPAN)).toContain('unavailable');
  });
});

describe('a coach and an athlete on one machine', () => {
  async function both() {
    const [sim, home] = [await simulate(), temporaryFolder()];
    const coach = sim.addAthlete({});
    const athlete = sim.addAthlete({ ...TWO_RIDES, coachedBy: { id: coach.id } });
    const [asCoach, asAthlete] = await Promise.all(
      [coach, athlete].map(({ key }) => connect(sim, key, { home, mirror: 'disk' })),
    );
    return { sim, athlete, asCoach, asAthlete, theirs: { ...SPAN, athlete: athlete.id } };
  }

  test('never share a copy', async () => {
    const { athlete, asCoach, asAthlete, theirs } = await both();
    await ids(asAthlete.call);
    await asAthlete.call('get_activity', { activity: 'i1' });
    expect(await ids(asCoach.call)).toEqual([]);
    athlete.coachedBy = [];
    expect(await asCoach.failure('list_activities', theirs)).toContain('denied');
    expect(await asCoach.failure('get_activity', { activity: 'i1' })).toContain('denied');
  });

  test("the coach's copy goes when access does", async () => {
    const { sim, athlete, asCoach, theirs } = await both();
    await ids(asCoach.call, theirs);
    await asCoach.call('get_activity', { activity: 'i1' });
    athlete.coachedBy = [];
    sim.advance(31 * SECOND);
    expect(await asCoach.failure('list_activities', theirs)).toContain('denied');
    sim.inject({ fault: 503 });
    await asCoach.failure('list_activities', theirs);
    await asCoach.failure('get_activity', { activity: 'i1' });
  });
});

describe('the file', () => {
  async function onDisk() {
    const first = await athleteWith(TWO_RIDES, { mirror: 'disk' });
    const { sim, account, home } = first;
    await ids(first.call);
    return {
      ...first,
      path: join(home, 'mirror.sqlite'),
      another: () => connect(sim, account.key, { home, mirror: 'disk' }),
    };
  }

  test('serves a second server without a request, is private, and holds no key', async () => {
    const { sim, account, path, another } = await onDisk();
    expect(await ids((await another()).call)).toEqual(['i2', 'i1']);
    expect(sim.requests.length).toBe(2);
    expect(readFileSync(path, 'latin1')).not.toContain(account.key);
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o077).toBe(0);
  });

  test('shows one server what another has fetched', async () => {
    const { account, call, another } = await onDisk();
    account.activities.pop();
    await (await another()).call('refresh_history');
    expect(await ids(call)).toEqual(['i1']);
  });

  const withSql = (sql) => (path) => {
    const database = new Sqlite(path);
    database.exec(sql);
    database.close();
  };

  test.each([
    ['not a database', (path) => writeFileSync(path, 'x'.repeat(9000))],
    ['cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 6000))],
    ['without a table', withSql('DROP TABLE records')],
    ['with a broken record', withSql("UPDATE records SET json = '{'")],
    ['of another version', withSql(`UPDATE records SET json = '{"other":"shape"}'; PRAGMA user_version = 9999`)],
  ])('is rebuilt when it is %s', async (_, spoil) => {
    const { path, another } = await onDisk();
    spoil(path);
    expect(await ids((await another()).call)).toEqual(['i2', 'i1']);
  });

  test('gives way to memory while something else holds its lock', async () => {
    const { path, another } = await onDisk();
    const holder = new Sqlite(path);
    holder.exec('BEGIN EXCLUSIVE');
    const { call, logged } = await another();
    expect(await ids(call)).toEqual(['i2', 'i1']);
    expect(logged).toEqual([expect.stringContaining('Mirroring in memory')]);
    holder.close();
  });
});

test('a refusal of one side route leaves the history in the mirror', async () => {
  const ride = { id: 'i1', start_date_local: `${day(-40)}T08:00:00`, type: 'Ride', gear: { id: 'b1' } };
  const { call, sim } = await athleteWith({ activities: [ride] });
  await call('summarize_training');
  sim.inject({ path: /gear/, fault: 403 });
  await call('get_activity', { activity: day(-40) });
  const before = sim.requests.length;
  expect((await call('summarize_training')).totals.count).toBe(1);
  expect(sim.requests).toHaveLength(before);
});
