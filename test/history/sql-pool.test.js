import { expect, test, vi } from 'vitest';
import { SandboxPool } from '../../src/history/sql/pool.ts';

const ENDLESS = 'WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT count(*) FROM n';

const job = (sql, more) => ({
  sql,
  tables: [],
  clockMs: 0,
  deadlineMs: 30_000,
  mostRows: 10,
  signal: new AbortController().signal,
  ...more,
});

function tableWith(date, version = [date]) {
  const copy = () => ({ name: 'days', columns: [{ name: 'date', type: 'TEXT' }], rows: [JSON.stringify([date])] });
  return { name: 'days', version, copy: vi.fn(copy) };
}

test('a table is copied again only when its version changes', async () => {
  const pool = new SandboxPool();
  const read = async (table) => (await pool.run('a', '1', job('SELECT * FROM days', { tables: [table] }))).rows;
  const table = tableWith('first');
  expect([await read(table), await read(table), await read(tableWith('second'))].flat(2)).toEqual([
    'first',
    'first',
    'second',
  ]);
  expect(table.copy).toHaveBeenCalledTimes(1);
});

test('a step that never looks at the deadline ends with its worker', async () => {
  const pool = new SandboxPool();
  const search = "SELECT instr(printf('%.*c', 1900000, 'a'), printf('%.*c', 950000, 'a') || 'b')";
  expect(await pool.run('a', '1', job(search, { deadlineMs: 100 }))).toEqual({ failure: 'time' });
  expect(await pool.run('a', '1', job('SELECT 1'))).toMatchObject({ rows: [[1]] });
});

test("one user's slow statements take one worker, and another user is answered meanwhile", async () => {
  const pool = new SandboxPool(2);
  const caller = new AbortController();
  const slow = ['1', '2', '3'].map((athlete) =>
    pool.run('coach', athlete, job(ENDLESS, { signal: caller.signal })).catch(({ name }) => name),
  );
  expect(await pool.run('other', '4', job('SELECT 1'))).toMatchObject({ rows: [[1]] });
  caller.abort();
  expect(await Promise.all(slow)).toEqual(['AbortError', 'AbortError', 'AbortError']);
});

test("in a full pool users take turns, and the oldest copy makes way without showing in the newcomer's", async () => {
  const pool = new SandboxPool(1);
  const table = tableWith('private');
  const order = [];
  const run = (user, tables) =>
    pool.run(user, '1', job('SELECT * FROM days', { tables })).finally(() => order.push(user));
  const outcomes = await Promise.all([run('a', [table]), run('a', [table]), run('b', [])]);
  expect(order).toEqual(['a', 'b', 'a']);
  expect(outcomes[2]).toEqual({ failure: 'invalid', detail: 'no such table: days' });
  expect(table.copy).toHaveBeenCalledTimes(2);
});

test('a user with too many statements waiting is refused at once', async () => {
  const pool = new SandboxPool();
  const outcomes = await Promise.allSettled(Array.from({ length: 18 }, () => pool.run('a', '1', job('SELECT 1'))));
  expect(outcomes.filter(({ reason }) => reason).map(({ reason }) => reason.message)).toEqual([
    expect.stringContaining('Too many SQL statements'),
  ]);
});
