import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import type Provider from 'oidc-provider';
import { isLoopback } from '../../lib/loopback.ts';
import { isRecord } from '../../lib/objects.ts';
import { type Host, MCP_PATHS } from '../host.ts';
import { type Env, type Exchange, formLimit } from '../requests.ts';
import { rateLimit } from '../sharing/rate-limit.ts';
import { plainAuthorization, plainTokenRequest } from './plain-requests.ts';
import { ENDPOINTS, refusalPage, SCOPE } from './provider.ts';

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';
const SERVER_METADATA = '/.well-known/oauth-authorization-server';

/** High, because all of an assistant's users come from its few addresses. */
const REGISTRATIONS_PER_HOUR = { fromOneAddress: 300, inAll: 6000 };
const SIGN_INS_PER_MINUTE = 300;

/** Anyone can register any address, so a faulty request must not bounce a browser there before the user has agreed. */
function keepErrorsHere(provider: Provider): void {
  provider.use(async (context, next) => {
    await next();
    if (context.oidc?.route === 'discovery' && isRecord(context.body)) context.body.scopes_supported = [SCOPE];
    const target = context.oidc?.route === 'authorization' && URL.parse(context.response.get('location'));
    if (!target || (target.protocol === 'http:' && isLoopback(target.hostname))) return;
    context.remove('location');
    context.status = 400;
    context.type = 'html';
    context.body = await refusalPage(target.searchParams.get('error_description') ?? 'it is not valid');
  });
}

/** Discovery, and the authorization server's own endpoints. */
export function oauthEndpoints(host: Host, provider: Provider): Hono<Env> {
  keepErrorsHere(provider);
  const callback = provider.callback();
  const limitAddress = rateLimit(host, {
    name: 'registrations',
    most: REGISTRATIONS_PER_HOUR.fromOneAddress,
    what: 'registrations',
    per: 'hour',
  });
  const limitAll = rateLimit(host, {
    name: 'all-registrations',
    most: REGISTRATIONS_PER_HOUR.inAll,
    what: 'registrations',
    per: 'hour',
    ahead: 10,
  });
  const limitSignIns = rateLimit(host, {
    name: 'sign-ins',
    most: SIGN_INS_PER_MINUTE,
    what: 'sign-ins',
    per: 'minute',
    ahead: 10,
  });

  async function handOver({ env }: Exchange, request = env.incoming): Promise<Response> {
    await callback(request, env.outgoing);
    return RESPONSE_ALREADY_SENT;
  }

  // Strict clients want the resource spelt as the address that they were given.
  const resourceAt = (path: string): object => ({
    resource: host.settings.publicUrl + (path || '/mcp'),
    resource_name: 'Leadout',
    authorization_servers: [host.settings.publicUrl],
    scopes_supported: [SCOPE],
    bearer_methods_supported: ['header'],
  });
  return new Hono<Env>()
    .on(
      'GET',
      ['', ...MCP_PATHS].map((path) => RESOURCE_METADATA + path),
      (c) => c.json(resourceAt(c.req.path.slice(RESOURCE_METADATA.length))),
    )
    .on('GET', [SERVER_METADATA, ENDPOINTS.jwks, `${ENDPOINTS.authorization}/:uid`], (c) => handOver(c))
    .on('POST', [ENDPOINTS.token, ENDPOINTS.revocation], formLimit, async (c) =>
      handOver(c, await plainTokenRequest(host, provider, c)),
    )
    .get(ENDPOINTS.authorization, async (c) => {
      await limitSignIns(c.var.address);
      c.env.incoming.url = plainAuthorization(host, c.req.url);
      return handOver(c);
    })
    .post(ENDPOINTS.registration, async (c) => {
      await limitAddress(c.var.address);
      await limitAll('');
      return handOver(c);
    });
}
