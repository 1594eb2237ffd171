import { finished } from 'node:stream/promises';
import { setFlagsFromString } from 'node:v8';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from '../../mcp/server.ts';
import type { Session } from '../../tools/kit/session.ts';
import { withDemoSession, withSession } from '../open-session.ts';
import { log } from '../output.ts';
import { type Flags, loadSettings } from '../settings/load.ts';
import { exitSoon, stopRequested } from '../stop.ts';
import { warmUpSoon } from '../warm-up.ts';

/** Longer than the gaps within one long fetch. */
const THRIFTY_MS = 10_000;
let thrifty: NodeJS.Timeout | undefined;

/**
 * Each assistant keeps a server of its own open all day, and left alone, V8 holds on to 100 MB of garbage from a long
 * fetch. A small heap makes other calls two or three times slower, so it is asked for only around such work.
 */
function spareMemory(): void {
  clearTimeout(thrifty);
  setFlagsFromString('--optimize-for-size --semi-space-growth-factor=1');
  thrifty = setTimeout(
    () => setFlagsFromString('--no-optimize-for-size --semi-space-growth-factor=2'),
    THRIFTY_MS,
  ).unref();
}

/**
 * A call is one short burst, and V8 spent more CPU on optimising its code than on running it. So code must be ten times
 * as hot to be optimised. V8 renamed the flag after Node 20, and complains of one that it does not know.
 */
function optimiseLater(): void {
  const isOld = process.versions.node.startsWith('20.');
  setFlagsFromString(isOld ? '--interrupt-budget=700000' : '--invocation-count-for-turbofan=30000');
}

async function overStdio(given: Session): Promise<void> {
  // Long recordings and large changes would otherwise leave half as much again.
  setFlagsFromString('--heap-growing-percent=15');
  optimiseLater();
  const session = { ...given, onListed: warmUpSoon, onLongWork: spareMemory };
  const server = serveStdio(() => createServer(session), { onerror: ({ message }) => log(message) });
  if (process.stdin.isTTY)
    log('Waiting for an MCP client on standard input. Ctrl-C stops; `leadout help` has the rest.');
  await Promise.race([finished(process.stdin, { writable: false }).catch(() => {}), stopRequested()]);
  await server.close();
}

export async function serve(flags: Flags): Promise<void> {
  const settings = await loadSettings(flags);
  for (const name of settings.unknownNames) log(`${name} is not a setting, and is ignored.`);
  await (flags.demo ? withDemoSession : withSession)(settings, async (session, { paths }) =>
    settings.transport === 'stdio'
      ? overStdio(session)
      : (await import('../over-http.ts')).overHttp(session, settings, paths.httpToken),
  );
  exitSoon();
}
