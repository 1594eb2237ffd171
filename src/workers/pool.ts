import { availableParallelism } from 'node:os';
import type { Tinypool } from 'tinypool';
import { messageOf } from '../lib/errors.ts';
import { assetUrl } from '../storage/assets.ts';
import type { Outcome, Packed, Task } from './jobs.ts';

const HEAP_MEGABYTES = 256;
const IDLE_MS = 60_000;

let pool: Promise<Tinypool> | undefined;
/** The end of each user's last job. */
const lastJobs = new Map<string, Promise<unknown>>();

async function startPool(): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const started = new Tinypool({
    filename: assetUrl('jobs-worker.js').href,
    // With none, the library would not replace a worker that dies while jobs are waiting.
    minThreads: 1,
    maxThreads: Math.min(4, Math.max(2, availableParallelism())),
    idleTimeout: IDLE_MS,
    useAtomics: false,
    env: {},
    // A thread that runs out of memory can take its whole process along.
    runtime: 'child_process',
    serialization: 'advanced',
    execArgv: [
      `--max-old-space-size=${HEAP_MEGABYTES}`,
      // Optimising the rasteriser in the background would triple a worker's memory.
      ...['--optimize-for-size', '--single-threaded', '--no-wasm-tier-up', '--no-wasm-dynamic-tiering'],
    ],
  });
  // Unheard, the failure of an idle worker would end the process.
  return started.on('error', () => {});
}

/** One user's jobs run one after the other, so that the other workers stay free for the other users. */
function inTurn<Value>(user: string, work: () => Promise<Value>): Promise<Value> {
  const result = Promise.resolve(lastJobs.get(user)).then(work);
  const ended: Promise<unknown> = result
    .catch(() => {})
    .then(() => lastJobs.get(user) === ended && lastJobs.delete(user));
  lastJobs.set(user, ended);
  return result;
}

/** Runs a user's job in a worker, which is ended if the signal is. */
export async function runJob(user: string, task: Task | Packed, signal: AbortSignal): Promise<Outcome> {
  pool ??= startPool();
  const workers = await pool;
  return inTurn(user, () => workers.run(task, { signal })).catch((error) => {
    signal.throwIfAborted();
    if (!messageOf(error).includes('exited unexpectedly')) throw error;
    return {
      refusal: `The work was cut off, most likely at the ${HEAP_MEGABYTES} MB of memory that one call may use. Send less.`,
    };
  });
}
