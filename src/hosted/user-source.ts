// The API as one user reaches it: within their part of the quota, in turn with the others, and with 403s explained.
import type { Middleware } from 'openapi-fetch';
import { DEFAULT_FRESHNESS, type Freshness } from '../history/coverage.ts';
import type { Mirror } from '../history/mirror.ts';
import type { Source } from '../history/read-through.ts';
import { createSource } from '../history/source.ts';
import { ApiError, failedWith } from '../intervals/errors.ts';
import { AREA_NAMES, type Area, areaOfRoute, lacking } from '../intervals/oauth/scopes.ts';
import type { Desk, Terms } from './desk.ts';
import { SITTING_MS } from './sharing/sittings.ts';

const IN_A_SITTING: Freshness = { ...DEFAULT_FRESHNESS, recentMs: SITTING_MS };

function withheld({ user, settingsUrl }: Terms, area: Area, level: 'READ' | 'WRITE'): ApiError | undefined {
  if (lacking(user.scopes, { [area]: level }).length === 0) return undefined;
  const access = `${level === 'READ' ? 'read' : 'change'} your ${AREA_NAMES[area]}`;
  return new ApiError(
    'forbidden',
    `Leadout was not given permission to ${access} (the ${area}:${level} scope) at Intervals.icu. To grant it, tap "Update permissions" at ${settingsUrl}.`,
  );
}

function watcher(terms: Terms, { announce }: Pick<Desk, 'announce'>): Middleware {
  return {
    async onResponse({ request, schemaPath }) {
      const area = areaOfRoute(schemaPath);
      if (area && request.method !== 'GET') await announce(area);
    },
    async onError({ request, schemaPath, error }) {
      const [area, isRead] = [areaOfRoute(schemaPath), request.method === 'GET'];
      if (!area) return;
      if (failedWith(error, 'forbidden')) return withheld(terms, area, isRead ? 'READ' : 'WRITE');
      // A write whose reply was lost may have been applied.
      if (!isRead) await announce(area);
    },
  };
}

export function userSource(terms: Terms, desk: Pick<Desk, 'turn' | 'announce'>, mirror: Mirror): Source {
  const source = createSource(
    { ...terms.api, credential: { kind: 'token', secret: terms.user.token }, pacer: desk.turn },
    mirror,
    terms.isRepeat && !terms.hasWebhooks ? DEFAULT_FRESHNESS : IN_A_SITTING,
  );
  return {
    ...source,
    readsAhead: true,
    mayLag: !terms.hasWebhooks,
    connection(signal) {
      const api = source.connection(signal);
      api.use(watcher(terms, desk));
      return api;
    },
  };
}
