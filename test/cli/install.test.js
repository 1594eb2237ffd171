import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { contentOfFolder } from '../../scripts/release/archives.js';
import { CLIENTS } from '../../src/cli/install/clients.ts';
import { carriedSettings } from '../../src/cli/install/launch.ts';
import { lastingNode, lastingProgram } from '../../src/cli/install/program-paths.ts';
import { editFile } from '../../src/cli/install/save.ts';
import { loadSettings } from '../../src/cli/settings/load.ts';
import { simulate, temporaryFolder } from '../support/harness.js';
import { connectOverStdio, environmentFor, PROGRAM, run } from '../support/program.js';

const isWindows = process.platform === 'win32';
const textOf = (file) => readFileSync(file, 'utf8');
const adding = (more) => (text) => ({ text: text + more });

function fileIn(folder, path, content = '') {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

async function emptyHome() {
  const [sim, home] = [await simulate(), temporaryFolder()];
  const env = environmentFor(sim, { HOME: home, USERPROFILE: home, APPDATA: home, LOCALAPPDATA: home });
  return { sim, home, env };
}

test.each([
  ['claude-desktop', 'linux', '.config/Claude/claude_desktop_config.json'],
  ['claude-desktop', 'darwin', 'Library/Application Support/Claude/claude_desktop_config.json'],
  ['claude-desktop', 'win32', 'AppData/Roaming/Claude/claude_desktop_config.json'],
  ['claude-code', 'linux', '.claude.json'],
  ['codex', 'win32', '.codex/config.toml'],
  ['cursor', 'darwin', '.cursor/mcp.json'],
  ['vscode', 'linux', '.config/Code/User/mcp.json'],
  ['vscode', 'darwin', 'Library/Application Support/Code/User/mcp.json'],
  ['vscode', 'win32', 'AppData/Roaming/Code/User/mcp.json'],
  ['gemini', 'linux', '.gemini/settings.json'],
  ['zed', 'linux', '.config/zed/settings.json'],
  ['zed', 'darwin', '.config/zed/settings.json'],
  ['zed', 'win32', 'AppData/Roaming/Zed/settings.json'],
])('%s on %s reads ~/%s', (name, platform, path) => {
  const home = temporaryFolder();
  expect(CLIENTS[name].file({ platform, home, environment: {} })).toBe(join(home, path));
});

test.each([
  ['claude-code', 'CLAUDE_CONFIG_DIR', '.claude.json'],
  ['codex', 'CODEX_HOME', 'config.toml'],
  ['gemini', 'GEMINI_CLI_HOME', '.gemini/settings.json'],
  ['zed', 'XDG_CONFIG_HOME', 'zed/settings.json'],
])('%s follows %s', (name, variable, path) => {
  const machine = { platform: 'linux', home: '/home', environment: { [variable]: '/moved' } };
  expect(CLIENTS[name].file(machine)).toBe(join('/moved', path));
});

test('Claude Desktop from a Windows package has a folder of its own', () => {
  const home = temporaryFolder();
  const file = fileIn(home, 'AppData/Local/Packages/Claude_x1/LocalCache/Roaming/Claude/claude_desktop_config.json');
  expect(CLIENTS['claude-desktop'].file({ platform: 'win32', home, environment: {} })).toBe(file);
});

test("the shell's settings are carried under Leadout's names, but not secrets or what files say", async () => {
  const home = temporaryFolder();
  fileIn(home, 'config.json', '{"mirror": "memory", "transport": "http"}');
  const environment = {
    LEADOUT_HOME: home,
    INTERVALS_API_KEY: 'key',
    LEADOUT_HTTP_TOKEN: 'token',
    LEADOUT_PORT: '1',
    ICUVISOR_DELETE_MODE: 'safe',
    LEADOUT_CONFIRM: 'no',
    XDG_CONFIG_HOME: '/config',
    XDG_RUNTIME_DIR: '/run/user/1',
  };
  const settings = await loadSettings({ writes: 'none' }, environment);
  const machine = { platform: 'linux', home, environment };
  expect(carriedSettings(settings, machine)).toEqual({
    flags: { '--writes': 'none' },
    env: {
      LEADOUT_HOME: home,
      LEADOUT_DELETES: 'none',
      LEADOUT_CONFIRM: 'off',
      LEADOUT_TRANSPORT: 'stdio',
      XDG_RUNTIME_DIR: '/run/user/1',
    },
  });
  expect(carriedSettings({ ...settings, home: undefined }, machine).env.XDG_CONFIG_HOME).toBe('/config');
});

test('each change has a backup of its own, and no change has none', async () => {
  const folder = temporaryFolder();
  const file = join(folder, 'new', 'mcp.json');
  for (const more of ['\uFEFFa\r\n', 'b', '', 'c']) await editFile(file, adding(more));
  expect(
    Object.fromEntries(readdirSync(dirname(file)).map((name) => [name, textOf(join(folder, 'new', name))])),
  ).toEqual({
    'mcp.json': '\uFEFFa\r\nbc',
    'mcp.json.bak': '\uFEFFa\r\n',
    'mcp.json.2.bak': '\uFEFFa\r\nb',
  });
});

test.skipIf(isWindows)('a link stays a link, its target keeps its permissions, and the backup is private', async () => {
  const folder = temporaryFolder();
  const [target, link] = [fileIn(folder, 'dotfiles/mcp.json', 'a'), join(folder, 'mcp.json')];
  chmodSync(target, 0o664);
  symlinkSync(target, link);
  const { backup } = await editFile(link, adding('b'));
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(textOf(target)).toBe('ab');
  expect([target, backup].map((file) => statSync(file).mode & 0o777)).toEqual([0o664, 0o600]);
  expect(readdirSync(dirname(target))).toEqual(['mcp.json']);
});

test('a file that is not UTF-8, or cannot be made, is named', async () => {
  const file = fileIn(temporaryFolder(), 'mcp.json', Buffer.from('\uFEFF{}', 'utf16le'));
  await expect(editFile(file, adding('b'))).rejects.toThrow(`${file} is not UTF-8`);
  await expect(editFile(join(file, 'inner.json'), adding('b'))).rejects.toThrow('cannot be written');
});

test("a program in npx's cache is copied with its packages, and outlives the cache", () => {
  const [cache, data] = [join(temporaryFolder(), '_npx', 'a1'), temporaryFolder()];
  const program = join(cache, 'node_modules/leadout/dist/leadout.js');
  fileIn(cache, 'node_modules/libsql/index.js', 'driver');
  cpSync(PROGRAM, program);
  const copy = lastingProgram(program, data);
  expect(lastingProgram(program, data)).toBe(copy);
  rmSync(cache, { recursive: true });
  expect(textOf(copy)).toBe(textOf(PROGRAM));
  expect(textOf(join(copy, '../../../libsql/index.js'))).toBe('driver');
  expect(lastingProgram(PROGRAM, data)).toBe(PROGRAM);
});

test.skipIf(isWindows)("Homebrew's Node is named by the link that survives an upgrade", () => {
  const prefix = temporaryFolder();
  const node = fileIn(prefix, 'Cellar/node@24/24.1.0/bin/node');
  expect(lastingNode(node)).toBe(node);
  const link = fileIn(prefix, 'opt/node@24/bin/node');
  expect(lastingNode(node)).toBe(link);
});

test('the entry starts a server that finds the saved key, and neither file nor output holds it', async () => {
  const { sim, home, env } = await emptyHome();
  const { key, id } = sim.addAthlete();
  const file = join(home, '.cursor', 'mcp.json');
  const first = await run(['install', 'Cursor'], { ...env, INTERVALS_ICU_API_KEY: key });
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining('no API key yet') });
  expect(JSON.stringify(first) + textOf(file)).not.toContain(key);

  expect((await run(['setup'], env, key)).stdout).toContain('leadout install');
  expect((await run(['install', 'cursor'], env)).stdout).toBe(`Nothing to change: Leadout is already in ${file}\n`);
  const entry = JSON.parse(textOf(file)).mcpServers.leadout;
  expect([entry.command, ...entry.args]).toEqual([lastingNode(process.execPath), PROGRAM, 'serve']);
  const { client } = await connectOverStdio(entry.args.slice(1), { HOME: home, USERPROFILE: home, ...entry.env });
  expect((await client.callTool({ name: 'get_athlete_profile', arguments: {} })).content[0].text).toContain(id);
});

test('--print shows the entry alone and writes nothing', async () => {
  const { home, env } = await emptyHome();
  const { stdout } = await run(['install', 'vscode', '--print', '--demo'], env);
  expect(JSON.parse(stdout).servers.leadout).toMatchObject({ type: 'stdio', args: [PROGRAM, 'serve', '--demo'] });
  expect(readdirSync(home)).toEqual([]);
});

test('a broken file is left alone, and an unknown client gets the list', async () => {
  const { home, env } = await emptyHome();
  const file = fileIn(home, '.codex/config.toml', 'key = hunter2');
  const broken = await run(['install', 'codex'], env);
  expect(broken).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(`Line 1 of ${file}`) });
  expect([textOf(file), readdirSync(dirname(file))]).toEqual(['key = hunter2', ['config.toml']]);
  expect(await run(['install', 'claude'], env)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('one of claude-desktop, claude-code, codex'),
  });
});

test('--scope project writes to the working folder only, and only for Claude Code', async () => {
  const [{ home, env }, project] = [await emptyHome(), temporaryFolder()];
  const file = fileIn(project, '.mcp.json', '{"mcpServers": {"other": {"command": "x"}}}');
  const installIn = (client) => run(['install', client, '--scope', 'project'], env, '', project);
  expect((await installIn('claude-code')).stdout).toContain('Approve the server');
  expect(JSON.parse(textOf(file)).mcpServers).toMatchObject({ other: {}, leadout: { args: [PROGRAM, 'serve'] } });
  expect(await installIn('zed')).toMatchObject({ code: 2, stderr: expect.stringContaining('for claude-code') });
  expect(readdirSync(home)).not.toContain('.claude.json');
});

test("a project's entry has the limits of the user's own where it sets none, and not its key", async () => {
  const [{ home, env }, project] = [await emptyHome(), temporaryFolder()];
  const configured = (leadout) => JSON.stringify({ mcpServers: { leadout } });
  const args = ['serve', '--writes', 'managed', '--deletes', 'full'];
  const variables = { ICUVISOR_TOOLSET: 'compact', INTERVALS_ICU_API_KEY: 'not-a-real-key' };
  fileIn(home, '.claude.json', configured({ command: 'leadout', args, env: variables }));
  const file = fileIn(project, '.mcp.json', configured({ command: 'leadout', env: { LEADOUT_DELETES: 'none' } }));
  const install = () => run(['install', 'claude-code', '--scope', 'project'], env, '', project);
  expect((await install()).code).toBe(0);
  expect(JSON.parse(textOf(file)).mcpServers.leadout).toMatchObject({
    args: [PROGRAM, 'serve', '--writes', 'managed'],
    env: { LEADOUT_DELETES: 'none', ICUVISOR_TOOLSET: 'compact' },
  });
  expect(textOf(file)).not.toContain('not-a-real-key');
  fileIn(home, '.claude.json', configured({ command: 'sh', args: ['-c', 'leadout serve --writes none'] }));
  expect((await install()).stderr).toContain('could be lost');
});

test('--skills-only copies the skills as they are, keeps an edited one, and adds no server', async () => {
  const { home, env } = await emptyHome();
  const edited = fileIn(home, '.claude/skills/recovery-check/SKILL.md', 'Mine');
  expect((await run(['install', 'claude-code', '--skills-only'], env)).code).toBe(0);
  expect(contentOfFolder(join(home, '.claude', 'skills'))).toEqual({
    ...contentOfFolder(join(dirname(PROGRAM), '..', 'plugin', 'skills')),
    'recovery-check/SKILL.md.bak': Buffer.from('Mine'),
  });
  expect(textOf(edited)).toMatch(/^---\nname: recovery-check/);
  expect(readdirSync(home)).not.toContain('.claude.json');
});

test('install gemini says that the folder must be trusted', async () => {
  expect((await run(['install', 'gemini'], (await emptyHome()).env)).stdout).toContain('only in a trusted folder');
});
