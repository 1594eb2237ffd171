import { expect, test } from 'vitest';
import { onThread } from '../../src/hosted/threads/pool.ts';
import { hosted } from '../support/hosted.js';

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
