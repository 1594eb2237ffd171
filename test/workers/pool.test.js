import { expect, test } from 'vitest';
import { UserError } from '../../src/lib/errors.ts';
import { offload } from '../../src/workers/offload.ts';
import { runJob } from '../../src/workers/pool.ts';
import { athleteWith, day, rows } from '../support/harness.js';
import { recorded } from '../support/recordings.js';

const user = (key, signal = new AbortController().signal) => ({
  session: { runJob: (task) => runJob(key, task, signal) },
});
const STORED = new Map([['time', { data: [0, 1] }]]);
const change = (caller, text) => offload(caller, 'streams', Buffer.from(text), STORED, []);
const SMALL = '{"watts":[100,200]}';

test('a job gives its result, and its refusal as one for the user', async () => {
  expect((await change(user('a'), SMALL)).changed.get('watts').data).toEqual([100, 200]);
  await expect(change(user('a'), ' ')).rejects.toStrictEqual(new UserError('The file is empty.'));
});

test("one user's queue does not hold up another, and ends with its call", async () => {
  const call = new AbortController();
  const large = `{"watts":[${'1,'.repeat(2e6)}1]}`;
  let ended = 0;
  const queue = Array.from({ length: 12 }, () =>
    change(user('busy', call.signal), large)
      .catch((error) => error)
      .finally(() => ended++),
  );
  await change(user('quiet'), SMALL);
  expect(ended).toBeLessThan(8);
  call.abort('cancelled');
  expect((await Promise.all(queue)).at(-1)).toBe('cancelled');
  expect((await change(user('busy'), SMALL)).unknown).toEqual([]);
});

test('a job that runs out of memory ends only itself', { timeout: 240_000 }, async () => {
  const greedy = `{"watts":[${'[],'.repeat(9e6)}1]}`;
  await expect(change(user('a'), greedy)).rejects.toThrow('256 MB');
  expect((await change(user('a'), SMALL)).unknown).toEqual([]);
});

test('a long recording is analysed in a worker, notes and all', async () => {
  const stretches = [
    { seconds: 15_000, every: 5, power: 150 },
    { seconds: 1200, power: 300 },
  ];
  const { call } = await athleteWith(recorded({ type: 'Ride', start_date_local: `${day(-1)}T08:00:00`, stretches }));
  const { best_efforts, notes } = await call('analyze_activity', { activity: 'i1', efforts: ['20min', '9h'] });
  expect(rows(best_efforts)).toMatchObject([{ start: '4:10:00', avg_power_w: 300 }]);
  expect(notes).toContainEqual(expect.stringContaining('stretch with power data'));
});
