import { parseArgs } from 'node:util';
import { UserError } from '../../lib/errors.ts';
import { isRecord } from '../../lib/objects.ts';
import type { Setting } from '../settings/table.ts';
import type { Table } from './format.ts';
import { CARRIED, FOLDERS, type Launch, namesOf } from './launch.ts';

export interface Entry extends Table {
  command: string;
  args: string[];
  env?: Table;
}

/** A limit such as `--writes none` must outlive a new path to the program. */
function flagsIn(args: unknown): Launch['flags'] {
  const names = CARRIED.flatMap(({ flag }) => flag?.slice(2) ?? []);
  const { values } = parseArgs({
    args: Array.isArray(args) ? args.map(String) : [],
    options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])),
    strict: false,
  });
  const ours = Object.entries(values).filter(([name]) => names.includes(name));
  return Object.fromEntries(ours.map(([name, value]) => [`--${name}`, String(value)]));
}

const RUNNERS = /^(node(js)?|npx|npm|pnpm|pnpx|yarn|bunx?)(\.(exe|cmd))?$/i;
const PROGRAM = /^leadout(@.*|\.(js|cmd|exe))?$/i;

const fileName = (path: string): string => path.split(/[/\\]/).at(-1) ?? '';

/** Whether the entry's arguments and `env` say all. A shell, `env` or a script can set limits where they cannot be read. */
function startsDirectly(command: string, args: unknown, launch: Launch): boolean {
  const given = [command, ...(Array.isArray(args) ? args.map(String) : [])];
  // Windows clients need `cmd /c` to find npx.
  const isBehindCmd = /^cmd(\.exe)?$/i.test(fileName(command)) && given[1]?.toLowerCase() === '/c';
  const [first = '', ...rest] = given.slice(isBehindCmd ? 2 : 0);
  if (rest.some((word) => /\s--?\w+[\s=]|^\w+=|&&/.test(word))) return false;
  if (first === '' || PROGRAM.test(fileName(first))) return true;
  const isRunner = first === launch.command || RUNNERS.test(fileName(first));
  return isRunner && rest.some((word) => word === launch.program || PROGRAM.test(fileName(word)));
}

const settingCalled = (name: string): Setting | undefined =>
  CARRIED.find((setting) => setting.flag === name || namesOf(setting).includes(name.toUpperCase()));

function isSetIn(settings: Table, name: string): boolean {
  const setting = settingCalled(name);
  return Object.keys(settings).some((key) => (setting ? settingCalled(key) === setting : key.toUpperCase() === name));
}

const without = <Value>(settings: Record<string, Value>, set: Table): Record<string, Value> =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => !isSetIn(set, name)));

/** What an entry sets. It fails where the entry could set more than can be read. */
function settingsIn(entry: Table, launch: Launch, file: string): { flags: Launch['flags']; env: Table } {
  const { command = '', args, env = {} } = entry;
  const isRemote = Object.keys(entry).some((key) => /url$/i.test(key));
  if (isRemote || typeof command !== 'string' || /(^|[/\\])(docker|podman|wsl|ssh)(\.exe)?$/i.test(command)) {
    throw new UserError(`${file} has a leadout entry that connects in another way. Remove or rename that entry first.`);
  }
  if (!startsDirectly(command, args, launch)) {
    throw new UserError(
      `${file} has a leadout entry that starts through a shell or script, whose limits, such as --deletes, could be lost. Remove that entry, and give its limits to \`leadout install\` as flags.`,
    );
  }
  if (env !== null && !isRecord(env)) throw new UserError(`The env of leadout in ${file} must hold names with values.`);
  return { flags: flagsIn(args), env: env ?? {} };
}

/** The launch for an entry that hides another, as a project's hides the user's own. It takes no secret along. */
export function inPlaceOf(launch: Launch, hidden: Table, file: string): Launch {
  const { flags, env } = settingsIn(hidden, launch, file);
  const carried = Object.entries(env).filter(([name]) => settingCalled(name) || FOLDERS.includes(name));
  return { ...launch, inherited: { flags, env: Object.fromEntries(carried) } };
}

/** The entry that starts this launch, with all else that the earlier one says. */
export function entryFor(launch: Launch, earlier: Table, file: string): Entry {
  const { flags, env } = settingsIn(earlier, launch, file);
  const { inherited = { flags: {}, env: {} } } = launch;
  const kept = { ...without(inherited.env, env), ...env };
  const all = { ...kept, ...without(launch.env, kept) };
  const given = Object.entries({ ...without(inherited.flags, env), ...flags, ...launch.flags }).flat();
  return {
    ...earlier,
    command: launch.command,
    args: [launch.program, 'serve', ...(launch.demo ? ['--demo'] : []), ...given],
    ...(Object.keys(all).length > 0 && { env: all }),
  };
}
