import { type ErrorHandler, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { failedWith } from '../intervals/errors.ts';
import { UserError } from '../lib/errors.ts';
import { refusal } from '../mcp/http/messages.ts';
import { Forged } from './browser.ts';
import { type Host, MCP_PATHS, mcpUrl } from './host.ts';
import { logFault } from './log.ts';
import { Lapsed } from './oauth/consent-requests.ts';
import { oauthEndpoints } from './oauth/endpoints.ts';
import { createProvider } from './oauth/provider.ts';
import { homePage } from './pages/home.ts';
import type { Html } from './pages/layout.ts';
import { lapsedPage, messagePage } from './pages/message.ts';
import { privacyPage } from './pages/privacy.ts';
import { admission, type Env, formLimit } from './requests.ts';
import { connectRoutes } from './routes/connect.ts';
import { fileRoutes } from './routes/files.ts';
import { mcpRoutes } from './routes/mcp.ts';
import { settingsRoutes } from './routes/settings.ts';
import { undoRoutes } from './routes/undo.ts';
import { webhookRoutes } from './routes/webhooks.ts';
import { rateLimit } from './sharing/rate-limit.ts';

/** From one address, on all routes but /mcp, which is limited by user. */
const REQUESTS_PER_MINUTE = 3000;

const isBrowser = (accept = ''): boolean => accept.includes('text/html') && !accept.includes('text/event-stream');

function failureHandler(host: Host): ErrorHandler<Env> {
  return (error, c) => {
    if (error instanceof HTTPException) return error.getResponse();
    const isMcp = MCP_PATHS.includes(c.req.path);
    if (error instanceof Lapsed) return c.html(lapsedPage(error.message), 400);
    if (error instanceof UserError && !isMcp) {
      const status = error instanceof Forged ? 403 : failedWith(error, 'outage') ? 502 : 400;
      if (status === 502) host.log('warn', 'upstream', { reason: error.message });
      return c.html(messagePage('That did not work', error.message), status);
    }
    if (!c.req.raw.signal.aborted) logFault(host.log, error);
    const text = 'Leadout hit a fault of its own. Try again in a minute.';
    return isMcp ? refusal(500, text).getResponse() : c.html(messagePage('That did not work', text), 500);
  };
}

export function createApp(host: Host): Hono<Env> {
  const provider = createProvider(host);
  const limitAddress = rateLimit(host, {
    name: 'address',
    most: REQUESTS_PER_MINUTE,
    what: 'requests',
    per: 'minute',
    ahead: 20,
  });
  const home = (): Html => homePage(mcpUrl(host), host.settings.isDemo);
  const isReady = (): Promise<boolean> =>
    host.users.exists('').then(
      () => true,
      () => false,
    );

  // A request meets these handlers in order, so each `use` holds for the routes below it.
  return new Hono<Env>()
    .get('/health', (c) => c.json({ status: 'ok' }))
    .get('/ready', async (c) => ((await isReady()) ? c.json({ status: 'ok' }) : c.json({ status: 'no database' }, 503)))
    .use(admission(host))
    .on('GET', MCP_PATHS, (c, next) => (isBrowser(c.req.header('accept')) ? c.html(home()) : next()))
    .route('/', mcpRoutes(host, provider))
    .use(async (c, next) => {
      await limitAddress(c.var.address);
      return next();
    })
    .route('/', oauthEndpoints(host, provider))
    .route('/', webhookRoutes(host))
    .use(formLimit)
    .get('/', (c) => c.html(home()))
    .get('/privacy', (c) => c.html(privacyPage(host.settings)))
    .route('/', connectRoutes(host, provider))
    .route('/', settingsRoutes(host))
    .route('/', undoRoutes(host))
    .route('/', fileRoutes(host, provider))
    .notFound((c) => c.html(messagePage('There is no such page', `Assistants connect to ${mcpUrl(host)}.`), 404))
    .onError(failureHandler(host));
}
