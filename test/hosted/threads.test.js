import { expect, test } from 'vitest';
import { onThread } from '../../src/hosted/threads/pool.ts';
import { hosted, WRITING } from '../support/hosted.js';

const threadOf = (owner) => onThread(owner, async (thread) => thread);

test("a user's calls share one thread, and another user gets the other", async () => {
  await onThread('busy', async (taken) => {
    expect(await threadOf('busy')).toBe(taken);
    expect(await threadOf('quiet')).not.toBe(taken);
  });
});

test('a call whose thread ends says so, and the next one is answered', async () => {
  const site = await hosted();
  const user = await site.connect(site.sim.addAthlete());
  const thread = await threadOf('anyone');
  // No thread survives an order that is none.
  thread.send = Object.getPrototypeOf(thread).send.bind(thread, null, []);
  expect(await user.failure('list_events')).toMatch(/^The call was cut off.*restart/);
  expect(site.logged.splice(0).join()).toContain('TypeError');
  expect((await user.call('list_events')).today).toBe('2026-06-17');
});

test("a job's result and its refusal come back through the thread", async () => {
  const site = await hosted();
  const activities = [{ id: 'i1', type: 'Ride', start_date_local: '2026-06-16T08:00:00' }];
  const athlete = site.sim.addAthlete({ activities, streams: { i1: { time: [0, 1], watts: [1, 2] } } });
  const { apply, failure } = await site.connect(athlete, WRITING);
  const { counts } = await apply('update_activity_streams', { activity: 'i1', content: '{"watts":[100,200]}' });
  expect(counts).toEqual({ verified: 1 });
  expect(await failure('update_activity_streams', { activity: 'i1', content: 'watts\n1\n2\n3\n' })).toMatch(
    /rows|samples/,
  );
});
