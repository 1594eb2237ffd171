import { ReadableStream } from 'node:stream/web';
import ky, { HTTPError } from 'ky';
import createClient, { type Client, defaultPathSerializer } from 'openapi-fetch';
import pThrottle from 'p-throttle';
import { UserError } from '../lib/errors.ts';
import { VERSION } from '../lib/version.ts';
import { failureOf, outage, secondsToWait } from './errors.ts';
import type { paths } from './generated/api.ts';

/** Requests reject with an `ApiError`, or with the signal's reason once it is aborted. */
export type Api = Client<paths>;

/** Gives the client for one piece of work, which the signal cancels. */
export type Connection = (signal?: AbortSignal) => Api;

/** Waits for the next request's turn. One pacer serves a whole process, because the service counts per address. */
export type Pacer = () => Promise<void>;

export interface ConnectionOptions {
  apiUrl: string;
  credential: { kind: 'key' | 'token'; secret: string };
  timeoutSeconds: number;
  pacer: Pacer;
  /** The first pause between attempts, which then doubles. */
  backoffMs?: number;
}

export const USER_AGENT = `Leadout/${VERSION} (MCP server)`;

const RETRIES = 3;
const LONGEST_WAIT_SECONDS = 10;
/** An update or a delete rests on a read just before it. After a longer wait, its commit has to read again. */
const LONGEST_WAIT_TO_OVERWRITE_SECONDS = 2;

export function createPacer(requestsPerSecond = 9): Pacer {
  // The margin covers requests that leave a second apart and arrive closer together.
  return pThrottle({ limit: requestsPerSecond, interval: 1050, strict: true })(async () => {});
}

/** URLs drop `.` and `..` segments, so such an id would reach another route. */
function checkedPath(path: string, values: Record<string, unknown>): string {
  for (const [name, value] of Object.entries(values)) {
    const isFileEnding = name === 'ext' || name === 'format';
    if (!isFileEnding && /^\.*$/.test(String(value))) throw new UserError(`${JSON.stringify(value)} is not an id.`);
  }
  return defaultPathSerializer(path, values);
}

/** `undefined` leaves the choice to ky, which then follows Retry-After. */
function worthRetrying({ method }: Request, error: Error, retryCount: number): boolean | undefined {
  // Only a 429 says for certain that a POST was not applied.
  if (method === 'POST' && !(error instanceof HTTPError && error.response.status === 429)) return false;
  const longest = method === 'PUT' || method === 'DELETE' ? LONGEST_WAIT_TO_OVERWRITE_SECONDS : LONGEST_WAIT_SECONDS;
  if (error instanceof HTTPError) return (secondsToWait(error.response) ?? 0) > longest ? false : undefined;
  if (error instanceof UserError) return false;
  // Each timeout has already cost the caller a long wait. A write's may yet arrive, which its journal has to know.
  return error.name === 'TimeoutError' ? method === 'GET' && retryCount === 1 : undefined;
}

/** From now on this client sends each read once, and repeats its reply. It suits planning, and never a commit. */
export function keepReplies(api: Api): void {
  const replies = new Map<string, Promise<unknown>>();
  api.GET = new Proxy(api.GET, {
    apply(get, _, args) {
      const key = JSON.stringify(args);
      const reply: Promise<unknown> = replies.get(key) ?? Reflect.apply(get, api, args);
      replies.set(key, reply);
      reply.catch(() => replies.delete(key));
      return reply;
    },
  });
}

export function connect({ apiUrl, credential, timeoutSeconds, pacer, backoffMs = 300 }: ConnectionOptions): Connection {
  const authorization =
    credential.kind === 'key'
      ? `Basic ${Buffer.from(`API_KEY:${credential.secret}`).toString('base64')}`
      : `Bearer ${credential.secret}`;

  // The clock starts after the wait for a turn, and runs until the body has arrived.
  async function attempt(request: Request, signal?: AbortSignal): Promise<Response> {
    await pacer();
    const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    const response = await fetch(request, { signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
    // The body is kept in its chunks: a year of activities is megabytes, and every copy of it stays resident for a while.
    const chunks: Uint8Array[] = [];
    await response.body?.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
    timeout.throwIfAborted();
    return new Response(chunks.length > 0 ? (ReadableStream.from(chunks) as BodyInit) : null, response);
  }

  async function send(request: Request, signal?: AbortSignal): Promise<Response> {
    let hasTimedOut = false;
    try {
      return await ky(request, {
        signal,
        timeout: false,
        fetch: (input) =>
          attempt(input instanceof Request ? input : new Request(input), signal).catch((error) => {
            hasTimedOut ||= error.name === 'TimeoutError';
            throw error;
          }),
        retry: {
          limit: RETRIES,
          methods: ['get', 'put', 'delete', 'post'],
          statusCodes: [408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524],
          afterStatusCodes: [429, 503],
          delay: (count) => backoffMs * 2 ** (count - 1),
          shouldRetry: ({ error, retryCount }) => (signal?.aborted ? false : worthRetrying(request, error, retryCount)),
        },
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof UserError) throw error;
      // A write that timed out may yet be applied, whatever became of its retries.
      const isLate = hasTimedOut && (request.method !== 'GET' || !(error instanceof HTTPError));
      if (isLate) throw outage(`timed out after ${timeoutSeconds} s`);
      if (error instanceof HTTPError) throw await failureOf(error.response, credential);
      throw outage('could not be reached (network error)', true);
    }
  }

  return (signal) =>
    createClient<paths>({
      baseUrl: apiUrl,
      headers: { authorization, 'user-agent': USER_AGENT },
      querySerializer: { array: { style: 'form', explode: false } },
      pathSerializer: checkedPath,
      fetch: (request) => send(request, signal),
    });
}
