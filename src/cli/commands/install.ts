import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../lib/errors.ts';
import { assetUrl } from '../../storage/assets.ts';
import { unlessAbsent } from '../../storage/replace-file.ts';
import { Credentials } from '../credentials.ts';
import { CLIENT_NAMES, CLIENTS, type Client, type Machine } from '../install/clients.ts';
import { entryIn, withLeadout } from '../install/edit.ts';
import { type Entry, inPlaceOf } from '../install/entry.ts';
import { carriedSettings, type Launch, namesOf } from '../install/launch.ts';
import { isTemporary, lastingNode, lastingProgram } from '../install/program-paths.ts';
import { editFile } from '../install/save.ts';
import { installSkills } from '../install/skills.ts';
import { log, print } from '../output.ts';
import { type Flags, loadSettings, type Settings } from '../settings/load.ts';
import { oneOf } from '../settings/parsers.ts';
import { checked } from '../settings/sources.ts';
import { SETTINGS } from '../settings/table.ts';
import { UsageError } from '../usage-error.ts';

/** A key in this shell's environment does not count, because the client will not have it. */
async function willFindKey(settings: Settings, { env = {} }: Entry): Promise<boolean> {
  const variables = namesOf(SETTINGS.apiKey);
  if (variables.some((name) => env[name])) return true;
  const apiKey = variables.includes(settings.origins.apiKey ?? '') ? undefined : settings.apiKey;
  return (await new Credentials({ ...settings, apiKey }).find()) !== undefined;
}

/** Where the client's entry and its skills go. */
function placesFor(client: Client, machine: Machine, isProject: boolean): { file: string; skills?: string } {
  if (!isProject) return { file: client.file(machine), skills: client.skills?.(machine) };
  if (!client.project) throw new UsageError(`--scope project is for claude-code, not ${client.title}.`);
  return { file: resolve(client.project.file), skills: resolve(client.project.skills) };
}

/** A project's entry hides the user's own, and must not widen what that allows. */
async function withUsersLimits(launch: Launch, client: Client, machine: Machine): Promise<Launch> {
  const file = client.file(machine);
  const entry = entryIn((await unlessAbsent(readFile(file, 'utf8'))) ?? '', file, client);
  return entry ? inPlaceOf(launch, entry, file) : launch;
}

export async function install(flags: Flags, given = ''): Promise<void> {
  const name = checked('The client', () => oneOf(CLIENT_NAMES)(given));
  const client: Client = CLIENTS[name];
  const isProject = checked('--scope', () => oneOf(['user', 'project'])(String(flags.scope ?? 'user'))) === 'project';
  const command = `leadout install ${name}${isProject ? ' --scope project' : ''}`;
  const machine: Machine = { platform: process.platform, home: homedir(), environment: process.env };
  const { file, skills } = placesFor(client, machine, isProject);
  if (flags.skillsOnly) {
    if (!skills)
      throw new UsageError(`Leadout knows no skills folder for ${client.title}. Its prompts hold the same guidance.`);
    return installSkills(skills, flags.print === true);
  }
  const settings = await loadSettings(flags);
  const running = fileURLToPath(assetUrl('leadout.js'));
  const own: Launch = {
    command: lastingNode(process.execPath),
    program: flags.print ? running : lastingProgram(running, join(dirname(settings.paths.store), 'program')),
    demo: flags.demo === true,
    ...carriedSettings(settings, machine),
  };
  const launch = isProject ? await withUsersLimits(own, client, machine) : own;

  if (flags.print) {
    log(`This goes in ${file}`);
    if (isTemporary(running))
      log("This path is in npx's cache, which npm may empty. Without --print, Leadout uses a lasting copy.");
    return print(withLeadout('', file, client, launch).text.trimEnd());
  }

  const { entry, isChanged, backup } = await editFile(file, (text) => withLeadout(text, file, client, launch)).catch(
    (error) => {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(`${error.message}\nThe file is unchanged. \`${command} --print\` shows what to add by hand.`);
    },
  );
  print(isChanged ? `Wrote Leadout's entry to ${file}` : `Nothing to change: Leadout is already in ${file}`);
  if (backup) print(`The file as it was is in ${backup}`);
  if (launch.program !== running)
    print(`npx keeps Leadout only for a while, so the entry starts a copy: ${launch.program}`);
  for (const [variable, value] of Object.entries(launch.env)) {
    if (entry.env?.[variable] !== value) print(`The entry keeps its own value for ${variable}, not this shell's.`);
  }
  if (launch.demo) print(`It serves the built-in athlete. For your own account, run \`${command}\`.`);
  else if (!(await willFindKey(settings, entry)))
    print(`${client.title} will find no API key yet: run \`leadout setup\`.`);
  if (isProject)
    print(`Approve the server when ${client.title} asks. The entry has this machine's paths, so do not share it.`);
  if (client.reminder) print(client.reminder);
  if (isChanged) print(`Quit and reopen ${client.title}, then ask in a new chat: "How was my training last week?"`);
}
