import type { Hono } from 'hono';
import { createPacer } from '../intervals/client.ts';
import type { Store } from '../storage/store.ts';
import { createApp } from './app.ts';
import { Connections } from './data/connections.ts';
import { Downloads } from './data/downloads.ts';
import { Keyring } from './data/keyring.ts';
import { Records } from './data/records.ts';
import { checkKeys, reseal } from './data/rotation.ts';
import { Seals } from './data/seals.ts';
import { Users } from './data/users.ts';
import type { Host, HostSettings } from './host.ts';
import { logFault } from './log.ts';
import type { Env } from './requests.ts';
import { FairPacer } from './sharing/fair-pacer.ts';
import { Mirrors } from './sharing/mirrors.ts';
import { Quota } from './sharing/quota.ts';
import { removeEndedWindows } from './sharing/rate-limit.ts';
import { Revisions } from './sharing/revisions.ts';
import { startThreads } from './threads/pool.ts';

type Runtime = Pick<Host, 'log'> & Partial<Pick<Host, 'now' | 'fetchDocument'>>;

const UPKEEP_MS = 60_000;

function assemble(settings: HostSettings, store: Store, { log, now = Date.now, fetchDocument = fetch }: Runtime): Host {
  const keyring = new Keyring(settings.encryptionKeys);
  return {
    settings,
    store,
    keyring,
    log,
    now,
    fetchDocument,
    seals: new Seals(store, keyring),
    records: new Records(store, keyring),
    users: new Users(store, keyring, settings.apiUrl),
    connections: new Connections(store),
    downloads: new Downloads(store, keyring, now),
    revisions: new Revisions(store),
    mirrors: new Mirrors(settings.mirrorMegabytes * 1e6, now),
    quota: new Quota(store, now, settings.apiQuota),
    pacer: new FairPacer(createPacer(settings.apiRate)),
  };
}

/** Every replica does this, and it does no harm for two to do it at once. */
async function upkeep(host: Host): Promise<void> {
  await host.records.removeExpired();
  await host.connections.removeAbandoned(host.now());
  await host.downloads.removeExpired();
  await host.quota.removeOld();
  await removeEndedWindows(host);
  host.mirrors.dropIdle();
  // The account may have been deleted, or disconnected, on another replica.
  for (const owner of host.mirrors.owners)
    if ((await host.connections.of(owner)).length === 0) host.mirrors.drop(owner);
  const { owners, bytes } = host.mirrors;
  host.log('info', 'upkeep', { mirrors: owners.length, mirror_mb: Math.round(bytes / 1e4) / 100 });
}

/** One replica. It keeps nothing that another could not fetch again. */
export async function startHost(
  settings: HostSettings,
  store: Store,
  runtime: Runtime,
): Promise<{ app: Hono<Env>; upkeep(): Promise<void>; stop(): void }> {
  const host = assemble(settings, store, runtime);
  await checkKeys(store, host.keyring);
  if (settings.encryptionKeys.length > 1) host.log('info', 'resealed', { values: await reseal(store, host.keyring) });
  const sealed = await host.seals.sealEarlier();
  if (sealed > 0) host.log('info', 'sealed', { users: sealed });
  startThreads();
  const timer = setInterval(() => upkeep(host).catch((error) => logFault(host.log, error)), UPKEEP_MS);
  return {
    app: createApp(host),
    upkeep: () => upkeep(host),
    stop() {
      clearInterval(timer);
      for (const owner of host.mirrors.owners) host.mirrors.drop(owner);
    },
  };
}
