// What users, people on the website and the network can do, as fast-check commands.
import fc from 'fast-check';

const down = () => new Response('{}', { status: 503, headers: { 'content-type': 'application/json' } });

async function lost(send) {
  await (await send()).arrayBuffer();
  throw new TypeError('fetch failed');
}

/** What befalls one write of a commit. `after` then stands in for all the call's later requests. */
const MISHAPS = {
  outage: () => ({ at: down, after: down }),
  'refused writes': () => ({ at: down, after: (send, isWrite) => (isWrite ? down() : send()) }),
  'applied, then 5xx': () => ({ at: (send) => send().then((reply) => reply.arrayBuffer().then(down)) }),
  'lost reply': () => ({ at: lost }),
  'lost reply, then outage': () => ({ at: lost, after: down }),
  'late write': ({ world }) => ({
    at(send) {
      world.late.push(send);
      throw new DOMException('timed out', 'TimeoutError');
    },
    after: (send, isWrite) => (isWrite ? Promise.reject(new TypeError('fetch failed')) : send()),
  }),
  'cancelled on the way out': ({ cancel }) => ({ at: () => cancel() ?? down() }),
  'cancelled on the way back': ({ cancel }) => ({ at: (send) => send().finally(cancel) }),
  'pause on the way out': ({ takeOver }) => ({ at: (send) => takeOver().then(send) }),
  'pause on the way back': ({ takeOver }) => ({ at: (send) => send().finally(takeOver) }),
  // Between two chunks, on an item that this commit has not written yet.
  'website edit': ({ world, pick }) => {
    const state = (item) => JSON.stringify([item.name, item.text, item.date]);
    const untouched = new Set(world.items().map(state));
    let done = false;
    return {
      at: (send) => send(),
      after(send, isWrite) {
        // While a request is late, the instant between its check and its write lasts, and no client can guard that.
        if (!isWrite && !done && world.late.length === 0) world.editOnSite(pick, (item) => untouched.has(state(item)));
        done ||= !isWrite;
        return send();
      },
    };
  },
};

async function commit(world, process, change, trouble) {
  const controller = new AbortController();
  const { at, after } =
    MISHAPS[trouble?.mishap]?.({
      world,
      pick: trouble.write,
      cancel: () => controller.abort(),
      takeOver: () => world.rig.lapseLease().then(() => world.commit(1 - process, change)),
    }) ?? {};
  let writes = 0;
  async function hand(isWrite, send) {
    if (after && writes > trouble.write) return after(send, isWrite);
    return at && isWrite && writes++ === trouble.write ? at(send) : send();
  }
  const { status, counts, error = '' } = await world.commit(process, change, { hand, signal: controller.signal });
  world.expectTrue(change, status, counts);
  if (/nothing was written/i.test(error)) world.expectTrue(change, 'failed');
}

async function undo(world, process, back, skip_edited, options) {
  const change_id = back === undefined ? undefined : world.change(back).id;
  const reply = await world.previewUndo(process, { change_id, skip_edited }, options);
  return world.changes.find(({ id }) => id === reply.change_id);
}

const ACTIONS = {
  preview: (world, { process, request, times }) => world.preview(process, request, times),
  commit: (world, { process, back, trouble }) => commit(world, process, world.change(back), trouble),
  async apply(world, { process, request, trouble }) {
    const { length } = world.changes;
    await world.preview(process, request, 1);
    if (world.changes.length > length) await commit(world, process, world.change(0), trouble);
  },
  previewUndo: (world, { process, back, skips }) => undo(world, process, back, skips),
  /** Of an undo, it is a redo. */
  async undo(world, { process, back, skips, trouble }) {
    const change = await undo(world, process, back, skips);
    if (change) await commit(world, process, change, trouble);
  },
  /** Two processes at once, their requests in an order of the scheduler's choosing. */
  async race(world, { backs, undoes, scheduler }) {
    await world.deliverLate();
    const options = { hand: (_, send) => scheduler.schedule(Promise.resolve()).then(send) };
    const [one, other] = backs.map((back) => world.change(back));
    const second = async () => {
      const change = undoes ? await undo(world, 1, undefined, true, options) : other;
      if (change) await world.commit(1, change, options);
    };
    await scheduler.waitFor(Promise.all([world.commit(0, one, options), second()]));
  },
  editOnSite: (world, { pick }) => world.deliverLate().then(() => world.editOnSite(pick)),
  complete: (world, { pick }) => world.deliverLate().then(() => world.complete(pick)),
  wait: (world) => world.deliverLate().then(() => world.sim.advance(121_000)),
};

export const command = (action, given = {}) => ({
  check: (world) => world.changes.length > 0 || action === 'preview' || action === 'apply',
  async run(world) {
    // A late request arrives once the next command is over.
    const late = [...world.late];
    await ACTIONS[action](world, { process: 0, ...given });
    await world.deliverLate(late.filter((send) => world.late.includes(send)));
    await world.expectSound();
  },
  toString: () =>
    `${action}(${JSON.stringify({ ...given, scheduler: given.scheduler?.report().map(({ taskId }) => taskId) })})`,
});

const plain = (arbitrary) => fc.noBias(arbitrary);
const maybe = (arbitrary, freq) => fc.option(arbitrary, { nil: undefined, freq });
const process = fc.nat(1);
const pick = fc.nat(5);
const back = fc.constantFrom(0, 0, 1, 1, 2, 3);
const request = plain(fc.tuple(fc.nat(1), fc.nat(59), pick));
const trouble = maybe(
  plain(fc.record({ mishap: fc.constantFrom(...Object.keys(MISHAPS)), write: fc.constantFrom(0, 0, 1, 1, 2) })),
  2,
);
const undoing = { process, back: maybe(back, 2), skips: fc.boolean() };

const WEIGHTED = [
  [2, 'preview', { process, request, times: fc.constantFrom(1, 2) }],
  [5, 'apply', { process, request, trouble }],
  [5, 'commit', { process, back, trouble }],
  [2, 'previewUndo', undoing],
  [5, 'undo', { ...undoing, trouble }],
  [2, 'race', { backs: fc.tuple(back, back), undoes: fc.boolean(), scheduler: fc.scheduler() }],
  [2, 'editOnSite', { pick }],
  [1, 'complete', { pick }],
  [1, 'wait', {}],
];

export const commands = fc.commands(
  WEIGHTED.flatMap(([weight, action, fields]) =>
    Array(weight).fill(fc.record(fields).map((given) => command(action, given))),
  ),
  { maxCommands: 16, size: 'max' },
);
