// What a client is told to start.
import { keysOf } from '../../lib/objects.ts';
import type { Settings } from '../settings/load.ts';
import { SETTINGS, type Setting } from '../settings/table.ts';
import type { Machine } from './clients.ts';

export interface Launch {
  command: string;
  program: string;
  demo: boolean;
  /** Settings that were given as flags. They replace the same flags of an earlier entry. */
  flags: Record<string, string>;
  /** Settings that were found in the environment. An earlier entry's own come first. */
  env: Record<string, string>;
  /** The settings of an entry that this one hides. They hold where its own say nothing. */
  inherited?: { flags: Record<string, string>; env: Record<string, unknown> };
}

/** A client starts the server on standard input and output, where these mean nothing. */
const FOR_LISTENING: Setting[] = [
  SETTINGS.transport,
  SETTINGS.host,
  SETTINGS.port,
  SETTINGS.allowedHosts,
  SETTINGS.allowUnauthenticated,
];
/** On Linux these lead to Leadout's files, and clients do not pass them on. */
export const FOLDERS = ['XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_CACHE_HOME'];
const KEYCHAIN_SOCKET_FOLDER = 'XDG_RUNTIME_DIR';

export const CARRIED: Setting[] = Object.values<Setting>(SETTINGS).filter(
  (setting) => !setting.secret && !FOR_LISTENING.includes(setting),
);

export const namesOf = (setting: Setting): string[] => [setting.name, ...Object.keys(setting.otherNames ?? {})];

/** A client has none of this shell's settings, so they go with the entry. Those in files are read from there. */
export function carriedSettings(settings: Settings, { platform, environment }: Machine): Pick<Launch, 'flags' | 'env'> {
  const flags: Launch['flags'] = {};
  const env: Launch['env'] = {};
  for (const id of keysOf(SETTINGS)) {
    const origin = settings.origins[id];
    if (!origin) continue;
    const [setting, value]: [Setting, unknown] = [SETTINGS[id], settings[id]];
    if (!CARRIED.includes(setting)) continue;
    const text = typeof value === 'boolean' ? (value ? 'on' : 'off') : String(value);
    if (origin === setting.flag) flags[origin] = text;
    else if (namesOf(setting).includes(origin)) env[setting.name] = text;
  }
  if (settings.transport !== 'stdio') env[SETTINGS.transport.name] = 'stdio';
  const places = [settings.home ? [] : FOLDERS, settings.keychain ? KEYCHAIN_SOCKET_FOLDER : []].flat();
  for (const name of platform === 'linux' ? places : []) {
    if (environment[name]) env[name] = environment[name];
  }
  return { flags, env };
}
