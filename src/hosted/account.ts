import { withCommitLock } from '../changes/lock.ts';
import { connect } from '../intervals/client.ts';
import { failedWith } from '../intervals/errors.ts';
import { disconnectApp } from '../intervals/oauth/app.ts';
import type { User } from './data/users.ts';
import type { Host } from './host.ts';

const DISCONNECT_TIMEOUT_MS = 10_000;

/** Ends every assistant's access. The journal and facts stay, for when the user comes back. */
export async function revokeAll(host: Host, owner: string): Promise<void> {
  for (const { id } of await host.connections.of(owner)) await host.connections.revoke(id);
  host.mirrors.drop(owner);
}

/** Removes all that is held of a user. Says whether Intervals.icu confirmed that the token is dead too. */
export async function deleteAccount(host: Host, { owner, token }: User): Promise<boolean> {
  // A commit that is under way ends first, or it would stop halfway with no journal left to tell of it.
  const signal = new AbortController().signal;
  await withCommitLock({ store: host.store, owner }, { signal }, async () => {
    await revokeAll(host, owner);
    await host.users.erase(owner);
  });
  // Disconnecting goes outside the user's budget: a spent quota must not keep anyone from leaving.
  const pacer = (): Promise<void> => host.pacer.turnOf(owner);
  const connection = connect({ ...host.settings, credential: { kind: 'token', secret: token }, pacer });
  return disconnectApp(connection(AbortSignal.timeout(DISCONNECT_TIMEOUT_MS))).then(
    () => true,
    (error) => failedWith(error, 'bad_credential'),
  );
}
