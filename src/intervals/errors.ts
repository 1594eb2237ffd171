import { UserError } from '../lib/errors.ts';

type FailureKind = 'bad_credential' | 'forbidden' | 'blocked' | 'quota' | 'not_found' | 'invalid' | 'outage';

/** After an `outage` a write may have been applied; after any other kind it was not. */
export class ApiError extends UserError {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export function failedWith(error: unknown, ...kinds: FailureKind[]): error is ApiError {
  return error instanceof ApiError && kinds.includes(error.kind);
}

/** The route itself is not served, so the request had no effect. */
class MissingRoute extends ApiError {
  constructor(status: number) {
    super(
      status === 404 ? 'not_found' : 'invalid',
      `Intervals.icu does not offer this at the API address in use (HTTP ${status}). \`leadout doctor --live\` shows what it offers.`,
    );
  }
}

const unless =
  (isAnswer: (error: unknown) => boolean) =>
  <T>(request: Promise<T>): Promise<T | undefined> =>
    request.catch((error) => {
      if (isAnswer(error)) return undefined;
      throw error;
    });

/** For reads by id, where a missing object is an answer, and for deletes, whose retry finds the object gone. */
export const unlessMissing = unless((error) => failedWith(error, 'not_found'));

/** For a request that has another route to fall back on. */
export const unlessNoRoute = unless((error) => error instanceof MissingRoute);

/** For what a tool can do without: the service may lack the route, or keep it from this credential. */
export const ifOffered = unless(
  (error) => error instanceof MissingRoute || failedWith(error, 'not_found', 'forbidden'),
);

/** For what an answer from the mirror can do without while the service is out of reach. */
export const ifReachable = unless((error) => failedWith(error, 'outage', 'quota'));

/** The request is over. After a time-out, ours or a proxy's, the service may still be at work on it. */
class EndedOutage extends ApiError {}

export const hasEnded = (error: unknown): boolean => error instanceof EndedOutage;

export function outage(cause: string, ended = false): ApiError {
  return new (ended ? EndedOutage : ApiError)(
    'outage',
    `Intervals.icu ${cause}. This is not a problem with the key; try again in a minute.`,
  );
}

export const unreadableReply = (): ApiError => outage('sent a reply that could not be read', true);

export function secondsToWait(response: Response): number | undefined {
  const header = response.headers.get('retry-after');
  if (header === null) return undefined;
  const seconds = /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isFinite(seconds) ? seconds : undefined;
}

function waitInWords(seconds = 60): string {
  if (seconds > 5400) return `about ${Math.round(seconds / 3600)} hours`;
  return seconds > 90 ? `about ${Math.round(seconds / 60)} minutes` : 'a minute';
}

function reasonGiven(reason: unknown, secret: string): string {
  return typeof reason === 'string' ? `: ${JSON.stringify(reason.replaceAll(secret, '[hidden]').slice(0, 240))}` : '';
}

export async function failureOf(
  response: Response,
  credential: { kind: 'key' | 'token'; secret: string },
): Promise<ApiError> {
  const { status } = response;
  const byKey = credential.kind === 'key';
  if (status === 401) {
    const message = byKey
      ? 'Intervals.icu rejected the API key. Copy the current one from Settings > Developer Settings, and run `leadout setup` or set INTERVALS_ICU_API_KEY.'
      : 'Intervals.icu no longer accepts this connection. Reconnect Leadout in the assistant to sign in again.';
    return new ApiError('bad_credential', message);
  }
  if (status === 403 && !response.headers.get('content-type')?.includes('json')) {
    const message =
      'Cloudflare blocked the request before it reached Intervals.icu, so the key is not at fault. Try later, or from another network or without a VPN.';
    return new ApiError('blocked', message);
  }
  const body: { error?: unknown; path?: unknown } = Object(await response.json().catch(() => undefined));
  const [scope] = /\b[A-Z]{4,12}:(READ|WRITE)\b/.exec(String(body.error)) ?? [];
  if (status === 403 && scope) {
    const message = `Intervals.icu denied access: the permission ${scope} was withheld at sign-in. Reconnect Leadout and grant it.`;
    return new ApiError('forbidden', message);
  }
  if (status === 403) {
    const message = byKey
      ? 'Intervals.icu denied access. Check the athlete id (a leading i matters) and that they share their account with you; changes need coach access. For your own data, check the API key.'
      : 'Intervals.icu denied access. A permission may have been withheld at sign-in (reconnect and grant it), or this athlete does not share their account with you.';
    return new ApiError('forbidden', message);
  }
  if (status === 429) {
    const wait = waitInWords(secondsToWait(response));
    return new ApiError('quota', `The Intervals.icu request quota (rate limit) is spent. Try again in ${wait}.`);
  }
  // The reply about an unknown route names the path, and that about a missing item does not.
  if (status === 405 || status === 501 || (status === 404 && body.path)) return new MissingRoute(status);
  if (status === 404) {
    return new ApiError(
      'not_found',
      'Intervals.icu has no such item: it was not found. Check the id against a fresh list.',
    );
  }
  if (status >= 500 || status === 408)
    return outage(`is unavailable (HTTP ${status})`, status === 500 || status === 503);
  const reason = reasonGiven(body.error, credential.secret);
  return new ApiError(
    'invalid',
    `Intervals.icu refused the input (HTTP ${status})${reason}. Correct it and try again.`,
  );
}
