import { isMainThread } from 'node:worker_threads';
import { UserError } from '../../lib/errors.ts';
import type { Outcome } from './protocol.ts';
import { type Job, Sandbox } from './sandbox.ts';

/** A host's two threads each have a pool, whose workers seldom see the same user again. */
const [MOST_WORKERS, IDLE_MS] = isMainThread ? [4, 5 * 60_000] : [2, 5000];
const MOST_WAITING = 200;
const MOST_WAITING_PER_USER = 16;

interface Waiter {
  user: string;
  start(): void;
}

/**
 * Shares a few workers among all users. A user has one statement running at most, and goes to the back of the queue
 * after it, so nobody's slow statements hold up the others'. A worker never passes from one copy to another.
 */
export class SandboxPool {
  readonly #size: number;
  readonly #running = new Set<string>();
  #waiting: Waiter[] = [];
  /** By user and athlete, the longest unused first. */
  readonly #idle = new Map<string, { sandbox: Sandbox; expiry: NodeJS.Timeout }>();

  constructor(size = MOST_WORKERS) {
    this.#size = size;
  }

  async run(user: string, athlete: string, job: Job): Promise<Outcome> {
    await this.#turnOf(user);
    try {
      job.signal.throwIfAborted();
      const key = JSON.stringify([user, athlete]);
      const sandbox = this.#take(key) ?? this.#open();
      return await sandbox.run(job).finally(() => this.#keep(key, sandbox));
    } finally {
      this.#running.delete(user);
      const isOwn = (waiter: Waiter): boolean => waiter.user === user;
      this.#waiting = [...this.#waiting.filter((waiter) => !isOwn(waiter)), ...this.#waiting.filter(isOwn)];
      this.#startNext();
    }
  }

  #turnOf(user: string): Promise<void> {
    const own = this.#waiting.filter((waiter) => waiter.user === user);
    if (own.length >= MOST_WAITING_PER_USER || this.#waiting.length >= MOST_WAITING) {
      throw new UserError('Too many SQL statements are waiting to run. Ask again in a few seconds.');
    }
    return new Promise((start) => {
      this.#waiting.push({ user, start });
      this.#startNext();
    });
  }

  #startNext(): void {
    const next = this.#waiting.find(({ user }) => !this.#running.has(user));
    if (!next || this.#running.size >= this.#size) return;
    this.#waiting.splice(this.#waiting.indexOf(next), 1);
    this.#running.add(next.user);
    next.start();
  }

  #take(key: string): Sandbox | undefined {
    const { sandbox, expiry } = this.#idle.get(key) ?? {};
    clearTimeout(expiry);
    this.#idle.delete(key);
    return sandbox?.stopped ? undefined : sandbox;
  }

  #open(): Sandbox {
    const [oldest] = this.#idle.keys();
    if (oldest && this.#idle.size + this.#running.size > this.#size) this.#take(oldest)?.stop();
    return new Sandbox();
  }

  #keep(key: string, sandbox: Sandbox): void {
    if (sandbox.stopped) return;
    this.#idle.set(key, { sandbox, expiry: setTimeout(() => this.#take(key)?.stop(), IDLE_MS).unref() });
  }
}
