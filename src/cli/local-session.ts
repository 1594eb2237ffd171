import type { Source } from '../history/read-through.ts';
import { UserError } from '../lib/errors.ts';
import { factsInFiles } from '../storage/facts/in-files.ts';
import { localFiles } from '../storage/files.ts';
import { fileIdentity, IN_MEMORY } from '../storage/sqlite.ts';
import type { Store } from '../storage/store.ts';
import type { Session } from '../tools/kit/session.ts';

/** Everything a local session depends on, already read and checked. */
interface LocalSettings
  extends Pick<
    Session,
    | 'toolset'
    | 'policy'
    | 'defaultAthlete'
    | 'timeZone'
    | 'fallbackTimeZone'
    | 'managedMarker'
    | 'draftPrefix'
    | 'embeddings'
  > {
  apiUrl: string;
  /** Asked again on each call until there is one, so that `leadout setup` needs no restart. */
  apiKey(): Promise<string | undefined>;
  timeoutSeconds: number;
  mirror: 'disk' | 'memory';
  paths: { mirror: string; store: string; exports: string; facts: string };
  personalContextFile?: string;
}

/** What tests and the demo replace. */
export interface Runtime {
  now?(): number;
  log?(message: string): void;
  requestsPerSecond?: number;
  backoffMs?: number;
  leaseMs?: number;
}

const NO_KEY =
  'Leadout has no Intervals.icu API key yet. Copy yours from Intervals.icu (Settings > Developer Settings), then run `leadout setup` in a terminal or set INTERVALS_ICU_API_KEY. Do not paste the key into the chat.';

interface OnDemand<T> {
  get(): Promise<T>;
  opened(): Promise<T | undefined>;
}

/** Opens something on first use. A failure is not kept, so the next call tries again. */
function onDemand<T>(open: () => Promise<T>): OnDemand<T> {
  let held: Promise<T> | undefined;
  return {
    get() {
      held ??= open().catch((error) => {
        held = undefined;
        throw error;
      });
      return held;
    },
    opened: async () => held?.catch(() => undefined),
  };
}

async function openLocalStore(path: string): Promise<Store> {
  const [{ openStore }, { sqliteDialect }] = await Promise.all([
    import('../storage/store.ts'),
    import('../storage/sqlite-dialect.ts'),
  ]);
  return openStore(sqliteDialect(path));
}

/** The store at a path. Once `leadout data clear --all` has removed its file, a new one takes over. */
function storeAt(path: string): OnDemand<Store> {
  let opened: { store: Store; identity: bigint | undefined } | undefined;
  async function open(): Promise<Store> {
    const store = await openLocalStore(path);
    opened = { store, identity: fileIdentity(path) };
    return store;
  }
  let current = onDemand(open);
  return {
    async get() {
      if (opened && opened.identity !== fileIdentity(path)) {
        const { store } = opened;
        [opened, current] = [undefined, onDemand(open)];
        await store.destroy();
      }
      return current.get();
    },
    opened: () => current.opened(),
  };
}

/** The session of the one person at this machine. Nothing is opened, or even loaded, until a call needs it. */
export function localSession(settings: LocalSettings, runtime: Runtime = {}): Session & { close(): Promise<void> } {
  const { now = Date.now, log = (message) => process.stderr.write(`leadout: ${message}\n`) } = runtime;

  async function openSource(): Promise<Source> {
    const secret = await settings.apiKey();
    if (!secret) throw new UserError(NO_KEY);
    const [{ createPacer }, { Mirror }, { MirrorTables }, { createSource }] = await Promise.all([
      import('../intervals/client.ts'),
      import('../history/mirror.ts'),
      import('../history/mirror-tables.ts'),
      import('../history/source.ts'),
    ]);
    const { apiUrl, timeoutSeconds } = settings;
    const pacer = createPacer(runtime.requestsPerSecond);
    return createSource(
      { apiUrl, credential: { kind: 'key', secret }, timeoutSeconds, pacer, backoffMs: runtime.backoffMs },
      new Mirror(new MirrorTables(settings.mirror === 'disk' ? settings.paths.mirror : IN_MEMORY, log)),
    );
  }

  const source = onDemand(openSource);
  const store = storeAt(settings.paths.store);
  return {
    toolset: settings.toolset,
    policy: settings.policy,
    defaultAthlete: settings.defaultAthlete,
    timeZone: settings.timeZone,
    fallbackTimeZone: settings.fallbackTimeZone,
    managedMarker: settings.managedMarker,
    draftPrefix: settings.draftPrefix,
    embeddings: settings.embeddings,
    files: localFiles(settings.paths.exports),
    facts: factsInFiles(settings.paths.facts, settings.personalContextFile),
    now,
    log,
    leaseMs: runtime.leaseMs,
    source: source.get,
    store: store.get,
    async close() {
      (await source.opened())?.mirror.close();
      await (await store.opened())?.destroy();
    },
  };
}
