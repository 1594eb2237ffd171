// How a thread calls functions of the main thread. Arguments and results are plain data.
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { ApiError } from '../../intervals/errors.ts';
import { QuestionPending, UserError } from '../../lib/errors.ts';

export interface Line {
  port: MessagePort;
  /** Shared, so that the thread can sleep until there is an answer, or will be none. */
  bell: Int32Array;
}

const [ANSWERS, HUNG_UP] = [0, 1];

interface Question {
  id: number;
  name: string;
  args: unknown[];
}

/** An error loses its class between threads. */
type Failure = { message: string; kind?: ApiError['kind']; isQuestion?: boolean } | { fault: unknown };
export type Settled<Value = unknown> = { value: Value } | { failure: Failure };

function failureOf(error: unknown): Failure {
  if (error instanceof QuestionPending) return { message: error.message, isQuestion: true };
  if (!(error instanceof UserError)) return { fault: error };
  return { message: error.message, kind: error instanceof ApiError ? error.kind : undefined };
}

export async function settle<Value>(work: () => Value): Promise<Settled<Awaited<Value>>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

export function unwrap<Value>(settled: Settled<Value>): Value {
  if ('value' in settled) return settled.value;
  const { failure } = settled;
  if ('fault' in failure) throw failure.fault;
  if (failure.isQuestion) throw new QuestionPending(failure.message);
  throw failure.kind ? new ApiError(failure.kind, failure.message) : new UserError(failure.message);
}

/** The main thread's end. `line` is to be sent to the other thread. */
export function openLine(functions: object): { line: Line; hangUp(): void } {
  const { port1: own, port2: port } = new MessageChannel();
  const bell = new Int32Array(new SharedArrayBuffer(8));
  function ring(): void {
    Atomics.add(bell, ANSWERS, 1);
    Atomics.notify(bell, ANSWERS);
  }
  own.on('message', async ({ id, name, args }: Question) => {
    own.postMessage({ id, ...(await settle(() => Reflect.apply(Reflect.get(functions, name), functions, args))) });
    ring();
  });
  function hangUp(): void {
    own.close();
    Atomics.store(bell, HUNG_UP, 1);
    ring();
  }
  return { line: { port, bell }, hangUp };
}

/** An object whose every method is `send`, but for `then`, with which it would pass for a promise. */
export function standIn<Functions>(send: (name: keyof Functions & string, args: unknown[]) => unknown): Functions {
  const get = (_: object, name: keyof Functions & string): unknown =>
    name === 'then' ? undefined : (...args: unknown[]) => send(name, args);
  return new Proxy({}, { get }) as Functions;
}

type Remote<Functions, Waits extends boolean> = {
  [Name in keyof Functions]: Functions[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Waits extends true ? Awaited<Result> : Promise<Awaited<Result>>
    : never;
};

/** The functions at the other end. Through `now`, the whole thread waits for the answer. */
export interface Callers<Functions> {
  later: Remote<Functions, false>;
  now: Remote<Functions, true>;
}

export function callersOn<Functions>({ port, bell }: Line): Callers<Functions> {
  const waiting = new Map<number, (answer: Settled) => void>();
  let lastId = 0;

  function hear(answer: Settled & { id: number }): void {
    waiting.get(answer.id)?.(answer);
    waiting.delete(answer.id);
  }
  port.on('message', hear);

  function ask(name: string, args: unknown[], onAnswer: (answer: Settled) => void): void {
    waiting.set(++lastId, onAnswer);
    port.postMessage({ id: lastId, name, args } satisfies Question);
  }

  function askNow(name: string, args: unknown[]): unknown {
    let answer: Settled | undefined;
    ask(name, args, (given) => {
      answer = given;
    });
    while (!answer) {
      const rung = Atomics.load(bell, ANSWERS);
      if (Atomics.load(bell, HUNG_UP)) throw new UserError('The call has ended.');
      const received = receiveMessageOnPort(port);
      if (received) hear(received.message);
      else Atomics.wait(bell, ANSWERS, rung);
    }
    return unwrap(answer);
  }

  const askLater = (name: string, args: unknown[]): Promise<unknown> =>
    new Promise<Settled>((resolve) => ask(name, args, resolve)).then(unwrap);

  return { later: standIn(askLater), now: standIn(askNow) };
}
