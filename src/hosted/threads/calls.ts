// The main thread's side of a tool call. It only passes data on, so no tool can keep it from the other users.
import { once } from 'node:events';
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Tables } from '../../history/mirror.ts';
import type { MirrorTables } from '../../history/mirror-tables.ts';
import { codeOf } from '../../lib/errors.ts';
import { LONGEST_CALL_MS } from '../../mcp/deadline.ts';
import type { Channel } from '../../mcp/pipeline.ts';
import type { Outcome, Packed } from '../../workers/jobs.ts';
import { runJob } from '../../workers/pool.ts';
import type { Desk, OpenDesk, Terms } from '../desk.ts';
import { type Line, openLine, type Settled, unwrap } from './line.ts';
import { callsEnded, onThread } from './pool.ts';
import { type Queries, queriesOn } from './shared-store.ts';

interface ToolCall {
  terms: Terms;
  name: string;
  args: unknown;
}

/** What a thread is sent. */
export interface Order extends ToolCall {
  line: Line;
}

/** What a thread can ask for. */
export interface Main extends Desk, Queries, Required<Pick<Channel, 'report' | 'confirm'>> {
  /** Gives the mirror's id. */
  openMirror(): Promise<string>;
  /** Calls a method of the open mirror. */
  inMirror(method: keyof Tables, args: unknown[]): unknown;
  runJob(task: Packed): Promise<Outcome>;
  /** Resolves if the client gives up. */
  cancelled(): Promise<void>;
  finish(result: Settled<CallToolResult>): void;
}

function cutOff(cause: string): Settled<CallToolResult> {
  const text = `The call was cut off, as ${cause}. Try again, or ask for less. After a commit, list_changes shows whether anything was written, and commit_change finishes it.`;
  return { value: { isError: true, content: [{ type: 'text', text }] } };
}

export function runInThread(call: ToolCall, desk: OpenDesk, channel: Channel): Promise<CallToolResult> {
  const { owner } = call.terms.user;
  return onThread(owner, async (thread) => {
    const ended = new AbortController();
    const signal = AbortSignal.any([channel.signal, ended.signal]);
    const queries = queriesOn(desk.store);
    let mirror: MirrorTables | undefined;
    let finish: Main['finish'] = () => {};
    const finished = new Promise<Settled<CallToolResult>>((resolve) => {
      finish = resolve;
    });
    const { line, hangUp } = openLine({
      ...desk,
      ...queries,
      finish,
      report: (progress) => channel.report?.(progress),
      confirm: (question) => channel.confirm?.(question) ?? true,
      async openMirror() {
        mirror = await desk.mirror();
        return mirror.id;
      },
      inMirror: (method, args) => mirror && Reflect.apply(mirror[method], mirror, args),
      runJob: (task) => runJob(owner, task, signal),
      cancelled: async () => void (signal.aborted || (await once(signal, 'abort'))),
    } satisfies Main);

    function onEnd(fault: unknown): void {
      const isFull = codeOf(fault) === 'ERR_WORKER_OUT_OF_MEMORY';
      if (fault instanceof Error && !isFull) desk.log(String(fault.stack));
      finish(cutOff(isFull ? 'the server ran short of memory' : 'the part of the server that ran it had to restart'));
    }
    // A thread that is computing cannot keep the call's deadline itself.
    const overdue = setTimeout(() => {
      finish(cutOff(`it took ${LONGEST_CALL_MS / 1000} seconds`));
      void thread.endIfStuck();
    }, LONGEST_CALL_MS);
    thread.onEnd.add(onEnd);
    try {
      thread.send({ ...call, line } satisfies Order, [line.port]);
      return unwrap(await finished);
    } finally {
      thread.onEnd.delete(onEnd);
      clearTimeout(overdue);
      ended.abort();
      // Other calls may be waiting for an API request that this one began.
      callsEnded(owner)
        .then(hangUp)
        .then(() => queries.end('rollback'))
        .catch(desk.log);
    }
  });
}
