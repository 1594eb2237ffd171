import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import type { HostSettings } from '../../hosted/host.ts';
import { jsonLog } from '../../hosted/log.ts';
import { startHost } from '../../hosted/start.ts';
import { UserError } from '../../lib/errors.ts';
import { isLoopback } from '../../lib/loopback.ts';
import { inUrl, type Listener, listen } from '../../mcp/http/listen.ts';
import { randomSecret } from '../../storage/secrets.ts';
import { sqliteDialect } from '../../storage/sqlite-dialect.ts';
import { openStore, type Store } from '../../storage/store.ts';
import { log, print } from '../output.ts';
import { HOSTED_SETTINGS, loadHostedSettings } from '../settings/hosted.ts';
import { type Flags, loadSettings, type Settings } from '../settings/load.ts';
import { exitSoon, stopRequested } from '../stop.ts';
import { UsageError } from '../usage-error.ts';
import { spareMemory, tuneForBursts } from '../v8-flags.ts';

/** Within the 30 seconds that orchestrators usually allow. */
const GRACE_MS = 25_000;

const events = jsonLog(print);

async function openHostedStore({ paths }: Settings, databaseUrl: string | undefined): Promise<Store> {
  if (!databaseUrl) {
    // The hosted store is a file of its own, so that hosting never touches the journal of whoever runs it.
    const store = await openStore(sqliteDialect(join(dirname(paths.store), 'hosted.sqlite')));
    // Deleted rows would otherwise stay readable in the file's free pages.
    await sql`pragma secure_delete = on`.execute(store);
    return store;
  }
  const { postgresDialect } = await import('../../storage/postgres-dialect.ts');
  return openStore(postgresDialect(databaseUrl, (reason) => events('warn', 'database', { reason }))).catch((error) => {
    if (error instanceof UserError) throw error;
    throw new UserError(`The database at DATABASE_URL cannot be used (${error.message || error.code}).`);
  });
}

async function serveUntilStopped(listener: Listener, settings: HostSettings, store: Store): Promise<void> {
  const stopped = stopRequested();
  try {
    const { app, stop } = await startHost(settings, store, { log: events });
    listener.serve(app);
    events('info', 'listening', { address: listener.origin, connector: `${settings.publicUrl}/mcp` });
    await stopped;
    events('info', 'stopping');
    await listener.close(GRACE_MS);
    stop();
  } finally {
    await store.destroy();
  }
}

async function hostDemo(listener: Listener): Promise<void> {
  const { withDemoAccount } = await import('../demo/account.ts');
  await withDemoAccount(undefined, async (demo, { oauth }) => {
    const secret = randomSecret();
    const hosted = loadHostedSettings({
      LEADOUT_PUBLIC_URL: listener.origin,
      INTERVALS_ICU_CLIENT_ID: oauth.clientId,
      INTERVALS_ICU_CLIENT_SECRET: oauth.clientSecret,
      INTERVALS_ICU_WEBHOOK_SECRET: secret,
      LEADOUT_ENCRYPTION_KEYS: randomSecret(),
      // The simulator has no rate limit to keep under.
      LEADOUT_API_RATE: '1000',
    });
    oauth.setWebhook({ url: `${listener.origin}/intervals/webhook`, secret });
    log(`Open ${listener.origin} in a browser, or connect an MCP client to ${listener.origin}/mcp. Ctrl-C stops.`);
    await serveUntilStopped(listener, { ...demo, ...hosted, isDemo: true }, await openHostedStore(demo, undefined));
  });
}

export async function host(flags: Flags): Promise<void> {
  const settings = await loadSettings(flags);
  if (flags.demo && !isLoopback(inUrl(settings.host))) throw new UsageError('The demo listens on this machine only.');
  const hosted = flags.demo ? undefined : loadHostedSettings(process.env, settings.envFile);
  for (const name of settings.unknownNames) {
    if (Object.values(HOSTED_SETTINGS).every((own) => own.name !== name)) events('warn', 'unknown setting', { name });
  }
  tuneForBursts();
  spareMemory();
  const listener = await listen(settings.host, settings.port);
  try {
    if (!hosted) await hostDemo(listener);
    else
      await serveUntilStopped(
        listener,
        { ...settings, ...hosted },
        await openHostedStore(settings, hosted.databaseUrl),
      );
  } finally {
    await listener.close(0);
  }
  exitSoon();
}
