import { finished } from 'node:stream/promises';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createServer } from '../../mcp/server.ts';
import type { Session } from '../../tools/kit/session.ts';
import { withDemoSession, withSession } from '../open-session.ts';
import { log } from '../output.ts';
import { type Flags, loadSettings } from '../settings/load.ts';
import { exitSoon, stopRequested } from '../stop.ts';
import { spareMemoryAWhile, tuneForBursts } from '../v8-flags.ts';
import { warmUpSoon } from '../warm-up.ts';

async function overStdio(given: Session): Promise<void> {
  tuneForBursts();
  const session = { ...given, onListed: warmUpSoon, onLongWork: spareMemoryAWhile };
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
