import { IN_MEMORY, Sqlite } from '../storage/sqlite.ts';

/** Lets the lists that a client asks for after the tools go first. */
const AFTER_LISTING_MS = 50;

/** Loads what every first call needs. It touches neither the network, nor the keychain, nor any file of the user's. */
async function warmUp(): Promise<void> {
  await Promise.all([import('../mcp/call.ts'), import('../history/mirror.ts'), import('../history/source.ts')]);
  new Intl.DateTimeFormat('en').format();
  new Sqlite(IN_MEMORY).close();
  await (await fetch('data:,0')).json();
}

export function warmUpSoon(): void {
  // Whatever fails here fails again in the first call, which reports it.
  setTimeout(() => warmUp().catch(() => {}), AFTER_LISTING_MS).unref();
}
