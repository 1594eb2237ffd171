// What one request's calls get from their replica, whichever thread they run on.
import type { Allowance } from '../changes/allowance.ts';
import type { Tables } from '../history/mirror.ts';
import type { MirrorTables } from '../history/mirror-tables.ts';
import type { Area } from '../intervals/oauth/scopes.ts';
import { UserError } from '../lib/errors.ts';
import { type FileStore, fileStem } from '../storage/files.ts';
import type { Store } from '../storage/store.ts';
import type { Choices } from './choices.ts';
import type { User } from './data/users.ts';
import { type Host, settingsUrl } from './host.ts';
import { logFault } from './log.ts';
import type { Loan } from './sharing/mirrors.ts';
import { topicOf } from './sharing/revisions.ts';

/** Whose request it is, and what it may do. */
export interface Terms {
  user: User;
  choices: Choices;
  author: string;
  api: { apiUrl: string; timeoutSeconds: number };
  settingsUrl: string;
  hasWebhooks: boolean;
  /** The same call was made minutes ago. */
  isRepeat?: boolean;
}

/** These take and give plain data. */
export interface Desk extends Allowance, Pick<FileStore, 'save'> {
  now(): number;
  log(message: string): void;
  /** Counts an API request, and waits for its turn. */
  turn(): Promise<void>;
  /** Other replicas are told at each write, so that they also learn of a commit that is cut short. */
  announce(area: Area): Promise<void>;
  /** The user's own key. */
  secret(): Promise<string>;
}

export interface Databases {
  mirror(): Promise<Tables>;
  store(): Promise<Store>;
}

export function termsOf(host: Host, user: User, choices: Choices, author: string): Terms {
  const { apiUrl, timeoutSeconds, webhookSecret } = host.settings;
  const api = { apiUrl, timeoutSeconds };
  return { user, choices, author, api, settingsUrl: settingsUrl(host), hasWebhooks: Boolean(webhookSecret) };
}

/** The main thread's own. */
export interface OpenDesk extends Desk, Databases {
  mirror(): Promise<MirrorTables>;
  close(): Promise<void>;
}

export function openDesk(host: Host, user: User): OpenDesk {
  const { owner } = user;
  const { spend, ...allowance } = host.quota.shareOf(owner);
  let loan: Promise<Loan> | undefined;
  let mayHaveStored = false;
  let isClosed = false;

  return {
    ...allowance,
    now: host.now,
    log: (message) => logFault(host.log, message),
    async turn() {
      await spend();
      await host.pacer.turnOf(owner);
    },
    async announce(area) {
      const topic = topicOf(area, undefined, host.now());
      const revision = await host.revisions.raise(owner, topic);
      (await loan)?.noteOwn(topic, revision);
    },
    async save(name, ending, content) {
      const { id, expiresAt } = await host.downloads.save(owner, fileStem(name) + ending, content);
      return { url: `${host.settings.publicUrl}/files/${id}`, expires: new Date(expiresAt).toISOString() };
    },
    secret() {
      mayHaveStored = true;
      return host.seals.secretOf(owner);
    },
    async store() {
      mayHaveStored = true;
      return host.store;
    },
    async mirror() {
      // A desk that has closed takes no mirror, since nothing would release it.
      if (isClosed) throw new UserError('The call was cancelled.');
      loan ??= host.revisions.of(owner).then((known) => host.mirrors.lend(user, known));
      return (await loan).mirror;
    },
    async close() {
      isClosed = true;
      (await loan)?.giveBack();
      // The account may have been deleted while this request was adding to it.
      if (mayHaveStored && !(await host.users.exists(owner))) await host.users.erase(owner);
    },
  };
}
