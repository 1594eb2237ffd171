import { Hono } from 'hono';
import type Provider from 'oidc-provider';
import { isRecord } from '../../lib/objects.ts';
import { DEFINITIONS } from '../../mcp/definitions.ts';
import { checkOrigin } from '../../mcp/http/guards.ts';
import { postedMessage, refusal } from '../../mcp/http/messages.ts';
import { answerStreamable } from '../../mcp/http/streamable.ts';
import type { ServedSession } from '../../mcp/pipeline.ts';
import { digestOf } from '../../storage/secrets.ts';
import { openDesk, termsOf } from '../desk.ts';
import { type Host, MCP_PATHS } from '../host.ts';
import { logFault } from '../log.ts';
import { authenticate } from '../oauth/bearer.ts';
import type { Env } from '../requests.ts';
import { hostedSession } from '../session.ts';
import { rateLimit } from '../sharing/rate-limit.ts';
import { repeatTest } from '../sharing/sittings.ts';
import { runInThread } from '../threads/calls.ts';

const PER_USER = { inAMinute: 600, atOnce: 16 };
const LONGEST_QUESTION_BYTES = 100_000;

function toolIn(message: unknown): string | undefined {
  const asked = isRecord(message) && isRecord(message.params) && message.params.name;
  return DEFINITIONS.find(({ name }) => name === asked)?.name;
}

export function mcpRoutes(host: Host, provider: Provider): Hono<Env> {
  const limit = rateLimit(host, { name: 'mcp', most: PER_USER.inAMinute, what: 'requests', per: 'minute', ahead: 10 });
  const underWay = new Map<string, number>();
  const isRepeat = repeatTest(host.now);
  const sites = [new URL(host.settings.publicUrl).hostname, ...(host.settings.allowedHosts ?? [])];

  function count(owner: string, step: number): void {
    const total = (underWay.get(owner) ?? 0) + step;
    if (total > 0) underWay.set(owner, total);
    else underWay.delete(owner);
  }

  return new Hono<Env>().on('ALL', MCP_PATHS, async (c) => {
    const request = c.req.raw;
    // The reply's end is listened for before anything is awaited, since the caller can hang up at any time.
    const ended = new Promise((end) => c.env.outgoing.once('close', end));
    const { user, connection } = await authenticate(host, provider, request);
    const { owner } = user;
    checkOrigin(request, (name) => sites.includes(name) || name === new URL(connection.assistant.redirectUri).hostname);
    await limit(owner);
    if ((underWay.get(owner) ?? 0) >= PER_USER.atOnce) {
      throw refusal(429, `The limit is ${PER_USER.atOnce} requests at a time.`, { 'retry-after': '1' });
    }
    count(owner, 1);
    const [desk, terms] = [openDesk(host, user), termsOf(host, user, connection.choices, connection.assistant.name)];
    // A long call carries a file, which would take this thread a while to digest.
    const isShort = Number(request.headers.get('content-length')) < LONGEST_QUESTION_BYTES;
    const session: ServedSession = {
      ...hostedSession(terms, desk, desk),
      runElsewhere: (name, args, channel) =>
        runInThread(
          { terms: { ...terms, isRepeat: isShort && isRepeat(owner, name, args) }, name, args },
          desk,
          channel,
        ),
    };
    ended
      .then(() => count(owner, -1))
      .then(desk.close)
      .catch((error) => logFault(host.log, error));

    const message = await postedMessage(request);
    if (Array.isArray(message) && message.length > 1) await limit(owner, message.length - 1);
    c.set('logged', { connection: digestOf(connection.id).slice(0, 10), tool: toolIn(message) });
    return answerStreamable(session, request, message);
  });
}
