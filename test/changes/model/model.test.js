// Previews, commits, undos and redos from two processes, among mishaps and people's edits. world.js has what must hold.
import fc from 'fast-check';
import { afterAll, beforeAll, test } from 'vitest';
import { startSimulator } from '../../../src/simulator/index.ts';
import { NOW } from '../../support/harness.js';
import { REQUESTS } from './account.js';
import { command, commands } from './commands.js';
import { interceptRequests, openJournal } from './rig.js';
import { World } from './world.js';

const RUNS = Number(process.env.LEADOUT_PROPERTY_RUNS ?? 16);
/** A simulator and a journal keep all that they have seen, so each serves only so many sequences. */
const SHARED_BY = 100;

let [time, served, shared] = [0, 0, undefined];
const closeShared = () => Promise.all([shared?.sim.close(), shared?.store.destroy()]);

beforeAll(interceptRequests);
afterAll(closeShared);

async function holds(setting, sequence) {
  time = Date.parse(NOW);
  if (served++ % SHARED_BY === 0) {
    await closeShared();
    const sim = await startSimulator({ now: () => time, logLimit: 0, rosterSize: 0 });
    shared = {
      sim: Object.assign(sim, { now: () => time, advance: (ms) => (time += ms) }),
      store: await openJournal(),
    };
  }
  const world = new World(shared.sim, shared.store, setting);
  try {
    await fc.asyncModelRun(() => ({ model: world, real: world }), sequence);
    await world.expectRestored();
  } finally {
    await world.rig.close();
  }
}

const kind = fc.noBias(fc.constantFrom('events', ...Object.keys(REQUESTS)));
// Few kinds at a time, so that a sequence's changes meet on the same items.
const settings = fc.record({
  kinds: fc.array(kind, { minLength: 1, maxLength: 2 }),
  deletes: fc.constantFrom('safe', 'full'),
});

test('every sequence holds', { timeout: 60_000 + RUNS * 20_000 }, async () => {
  await fc.assert(fc.asyncProperty(settings, commands, holds), {
    seed: Number(process.env.LEADOUT_STRESS_SEED ?? 13),
    numRuns: RUNS,
  });
});

test.each(['gear', 'custom'])('it holds when a person writes on a new %s item before it is found', (kind) =>
  holds({ kinds: [kind], deletes: 'safe' }, [
    command('apply', { request: [0, 0, 0], trouble: { mishap: 'lost reply, then outage', write: 0 } }),
    command('editOnSite', { pick: 0 }),
  ]),
);

const add53 = (mishap, write) => command('apply', { request: [0, 0, 0], trouble: { mishap, write } });

test.each([
  [
    'an undo is cancelled',
    [
      command('apply', { request: [0, 1, 0] }),
      command('undo', { trouble: { mishap: 'cancelled on the way back', write: 0 } }),
      command('undo'),
    ],
  ],
  [
    'a commit is finished under its undo',
    [
      add53('refused writes', 1),
      command('previewUndo'),
      command('commit', { back: 1 }),
      command('commit', { back: 0 }),
    ],
  ],
  [
    'a partial commit is redone',
    [add53('refused writes', 1), command('undo'), command('undo', { back: 0 }), command('commit', { back: 2 })],
  ],
  ['a process sleeps past its lease', [add53('pause on the way back', 0)]],
])('it holds when %s', (_, sequence) => holds({ kinds: ['many events'], deletes: 'safe' }, sequence));

test('it holds when an item is deleted by another change after its undo failed', () =>
  holds({ kinds: ['gear'], deletes: 'safe' }, [
    command('apply', { request: [0, 0, 0] }),
    command('undo', { skips: false, trouble: { mishap: 'outage', write: 0 } }),
    command('apply', { request: [0, 22, 3] }),
    command('commit', { back: 0 }),
  ]));

test('it holds when another ride stays on the day of a deleted one', () =>
  holds({ kinds: ['events'], deletes: 'safe' }, [
    command('apply', { request: [0, 1, 0] }),
    command('apply', { request: [0, 0, 0] }),
    command('editOnSite', { pick: 0 }),
  ]));

test("it holds when a reminder's restore is refused while its gear is gone", () =>
  holds({ kinds: ['gear'], deletes: 'full' }, [
    command('apply', { request: [0, 58, 0] }),
    command('undo', { skips: false, trouble: { mishap: 'lost reply', write: 0 } }),
    command('preview', { request: [0, 0, 0], times: 1 }),
    command('apply', { request: [0, 10, 0] }),
    command('commit', { back: 2 }),
  ]));

test('it holds when a reminder is to be restored while a late delete of its gear is on its way', () =>
  holds({ kinds: ['gear', 'events'], deletes: 'full' }, [
    command('apply', { request: [0, 46, 0], trouble: { mishap: 'late write', write: 1 } }),
    command('undo', { skips: false }),
  ]));
