// The built program as an HTTP server. It imports no test runner, because scripts and the benchmark use it too.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';

const PROGRAM = fileURLToPath(new URL('../../dist/leadout.js', import.meta.url));

export const KEY = 'a'.repeat(43);

/** What `leadout host` needs to run in front of a simulator. */
export const hostedVariables = (sim, origin) => ({
  LEADOUT_API_URL: sim.url,
  LEADOUT_PUBLIC_URL: origin,
  INTERVALS_ICU_CLIENT_ID: sim.oauth.clientId,
  INTERVALS_ICU_CLIENT_SECRET: sim.oauth.clientSecret,
  LEADOUT_ENCRYPTION_KEYS: KEY,
  LEADOUT_API_RATE: '10000',
});

/** Resolves once it listens. `stop` resolves to the exit code, and `output` gives all that it has written. */
export async function startServer(args, variables = {}, nodeArgs = []) {
  const home = mkdtempSync(join(tmpdir(), 'leadout-server-'));
  const ours = { LEADOUT_API_URL: 'http://127.0.0.1:1/api/v1', LEADOUT_HOME: home, LEADOUT_KEYCHAIN: 'off' };
  const env = { ...getDefaultEnvironment(), ...ours, ...variables };
  const child = spawn(process.execPath, [...nodeArgs, PROGRAM, ...args], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = once(child, 'close').finally(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));
  let output = '';
  const origin = await new Promise((resolve, reject) => {
    let address;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output += text;
        address ??= /listening.*?(http:\/\/[\d.]+:\d+)\D/i.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    closed.then(() => reject(new Error(`The server did not start: ${output}`)));
  });
  async function stop(signal = 'SIGTERM') {
    child.kill(signal);
    return (await closed)[0];
  }
  return { origin, pid: child.pid, stop, output: () => output };
}
