import { Mirror } from '../history/mirror.ts';
import { UserError } from '../lib/errors.ts';
import { factsInStore } from '../storage/facts/in-store.ts';
import type { Seal } from '../storage/seal.ts';
import type { Session } from '../tools/kit/session.ts';
import { sealWith } from './data/seals.ts';
import type { Databases, Desk, Terms } from './desk.ts';
import { CHOICE_LABELS } from './pages/choice-fields.ts';
import { userSource } from './user-source.ts';

/** One request's session. Its policy is that of its own connection, whatever the user's token could do. */
export function hostedSession(terms: Terms, desk: Desk, { mirror, store }: Databases): Session {
  const { user, choices } = terms;
  let ownSeal: Promise<Seal> | undefined;

  function seal(): Promise<Seal> {
    ownSeal ??= desk.secret().then((secret) => sealWith(secret, user.owner));
    return ownSeal;
  }

  return {
    toolset: choices.toolset,
    policy: {
      writes: choices.writes,
      deletes: choices.deletes,
      confirm: true,
      athletes: {},
      page: { url: terms.settingsUrl, labels: CHOICE_LABELS },
    },
    author: terms.author,
    defaultAthlete: '0',
    timeZone: choices.time_zone || undefined,
    files: {
      save: desk.save,
      read: () =>
        Promise.reject(new UserError("A hosted Leadout reads no paths. Pass the file's content instead of its path.")),
    },
    now: desk.now,
    log: desk.log,
    source: async () => userSource(terms, desk, new Mirror(await mirror())),
    store,
    seal,
    allowance: desk,
    facts: factsInStore(store, seal),
  };
}
