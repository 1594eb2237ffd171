import { availableParallelism } from 'node:os';
import type { Options, Tinypool } from 'tinypool';
import { messageOf, UserError } from '../lib/errors.ts';
import { assetUrl } from '../storage/assets.ts';
import type { Job, JobName, Outcome, Packed, Task } from './jobs.ts';

const HEAP_MEGABYTES = 256;
const IDLE_MS = 60_000;

/** A thread that runs out of memory can take its whole process along, so a shared server's jobs get their own. */
const IN_PROCESSES: Options = {
  runtime: 'child_process',
  serialization: 'advanced',
  execArgv: [
    `--max-old-space-size=${HEAP_MEGABYTES}`,
    // Optimising the rasteriser in the background would triple a worker's memory.
    ...['--optimize-for-size', '--single-threaded', '--no-wasm-tier-up', '--no-wasm-dynamic-tiering'],
  ],
};

/** By whether they serve a shared server. */
const pools = new Map<boolean, Promise<Tinypool>>();
/** The end of each user's last job. */
const lastJobs = new Map<string, Promise<unknown>>();

async function startPool(isShared: boolean): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const started = new Tinypool({
    filename: assetUrl('jobs-worker.js').href,
    // With none, the library would not replace a worker that dies while jobs are waiting.
    minThreads: 1,
    maxThreads: Math.min(4, Math.max(2, availableParallelism())),
    idleTimeout: IDLE_MS,
    useAtomics: false,
    env: {},
    execArgv: [],
    ...(isShared && IN_PROCESSES),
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
export async function runJob(
  user: string,
  task: Task | Packed,
  signal: AbortSignal,
  isShared = false,
): Promise<Outcome> {
  const pool = pools.get(isShared) ?? startPool(isShared);
  pools.set(isShared, pool);
  const workers = await pool;
  return inTurn(user, () => workers.run(task, { signal })).catch((error) => {
    signal.throwIfAborted();
    if (!messageOf(error).includes('exited unexpectedly')) throw error;
    return {
      refusal: `The work was cut off, most likely at the ${HEAP_MEGABYTES} MB of memory that one call may use. Send less.`,
    };
  });
}

interface Caller {
  account: { key: string };
  session: { runJob?(task: Task): Promise<Outcome> };
  signal: AbortSignal;
}

export async function offload<Name extends JobName>(
  { account, session, signal }: Caller,
  name: Name,
  ...args: Parameters<Job<Name>>
): Promise<Awaited<ReturnType<Job<Name>>>> {
  const outcome = await (session.runJob?.({ name, args }) ?? runJob(account.key, { name, args }, signal));
  if ('refusal' in outcome) throw new UserError(outcome.refusal);
  return outcome.value as Awaited<ReturnType<Job<Name>>>;
}
