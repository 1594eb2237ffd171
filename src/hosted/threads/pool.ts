// The threads that run tool calls. A call mostly waits for the API, so a thread runs many at once.
import { type TransferListItem, Worker } from 'node:worker_threads';
import { assetUrl } from '../../storage/assets.ts';

const THREADS = 2;
const HEAP_MEGABYTES = 256;
/** A thread that takes no message for this long is stuck. */
const STUCK_MS = 10_000;

export class Thread {
  readonly #worker = new Worker(assetUrl('calls-worker.js'), {
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES, maxYoungGenerationSizeMb: 6 },
  });
  /** Told when the thread has ended, with the fault if there was one. */
  readonly onEnd = new Set<(fault: unknown) => void>();
  #ping: Promise<Thread> | undefined;

  constructor() {
    let fault: unknown;
    this.#worker.on('error', (error) => {
      fault = error;
    });
    this.#worker.once('exit', () => {
      threads.delete(this);
      for (const [owner, visit] of visits) if (visit.thread === this) visits.delete(owner);
      for (const tell of this.onEnd) tell(fault);
    });
    this.#worker.unref();
  }

  send(message: unknown, transferred: TransferListItem[]): void {
    this.#worker.postMessage(message, transferred);
  }

  /** Resolves once it is between two pieces of work, or has ended. */
  ping(): Promise<Thread> {
    this.#ping ??= new Promise((resolve) => {
      const answered = (): void => {
        this.#ping = undefined;
        this.#worker.off('message', answered).off('exit', answered).unref();
        resolve(this);
      };
      this.#worker.on('message', answered).on('exit', answered).postMessage('ping');
    });
    return this.#ping;
  }

  async endIfStuck(): Promise<void> {
    const timer = setTimeout(() => this.#worker.terminate(), STUCK_MS);
    await this.ping();
    clearTimeout(timer);
  }
}

/** A user's stay on a thread, which lasts while they have a call under way. */
interface Visit {
  thread: Thread;
  calls: Set<Promise<unknown>>;
}

const threads = new Set<Thread>();
const visits = new Map<string, Visit>();

export function startThreads(): void {
  while (threads.size < THREADS) threads.add(new Thread());
}

/** One that nobody is using, or else the first to show that it is not computing. */
function freestThread(): Thread | Promise<Thread> {
  startThreads();
  const taken = new Set([...visits.values()].map(({ thread }) => thread));
  const all = [...threads];
  return all.find((thread) => !taken.has(thread)) ?? Promise.race(all.map((thread) => thread.ping()));
}

/** All of a user's calls under way are on one thread, so that the others stay free for the other users. */
export async function onThread<T>(owner: string, work: (thread: Thread) => Promise<T>): Promise<T> {
  let visit = visits.get(owner);
  while (!visit) {
    const found = freestThread();
    const thread = found instanceof Thread ? found : await found;
    visit = visits.get(owner);
    if (threads.has(thread)) visit ??= { thread, calls: new Set() };
  }
  visits.set(owner, visit);
  const call = work(visit.thread);
  visit.calls.add(call);
  try {
    return await call;
  } finally {
    visit.calls.delete(call);
    if (visit.calls.size === 0 && visits.get(owner) === visit) visits.delete(owner);
  }
}

/** Resolves once the calls that a user has under way now are over. */
export const callsEnded = (owner: string): Promise<unknown> => Promise.allSettled(visits.get(owner)?.calls ?? []);
