import type { Allowance } from '../../changes/allowance.ts';
import type { Policy } from '../../changes/policy.ts';
import type { Caller, Source } from '../../history/read-through.ts';
import type { FactStore } from '../../storage/facts/fact-store.ts';
import type { FileStore } from '../../storage/files.ts';
import type { Seal } from '../../storage/seal.ts';
import type { Store } from '../../storage/store.ts';
import { DRAFT_MARKER, DRAFT_PREFIX } from '../../training/records/library.ts';
import type { Outcome, Task } from '../../workers/jobs.ts';

export const TOOLSETS = ['routed', 'compact', 'core', 'full'] as const;
export type Toolset = (typeof TOOLSETS)[number];

/** An OpenAI-compatible embeddings route, and the file in which the tools' vectors are kept. */
export interface Embeddings {
  url: string;
  model: string;
  cache: string;
}

/** What tools are handed by whoever runs them: the command line for its one user, or the host for each of its own. */
export interface Session {
  /** Fails with advice when no credential is set up. */
  source(): Promise<Source>;
  /** The journal and whatever else must last. */
  store(): Promise<Store>;
  /** Where other users share the workers. */
  runJob?(task: Task): Promise<Outcome>;
  /** Where the store is not the user's own. */
  seal?(): Promise<Seal>;
  /** Where API requests are shared with other users. */
  allowance?: Allowance;
  /** Shortens the wait for a killed commit's lock, in tests. */
  leaseMs?: number;
  /** Shortens the time that a call may take, in tests. */
  deadlineMs?: number;
  now(): number;
  toolset: Toolset;
  policy: Policy;
  /** Who makes its changes, for the journal. */
  author?: string;
  /** The athlete meant when a call names none; `0` is the credential's owner. */
  defaultAthlete: string;
  /** Replaces the default athlete's own zone. */
  timeZone?: string;
  /** For athletes whose profile has no zone. */
  fallbackTimeZone?: string;
  /** Replace the usual marker and name prefix of draft plans. */
  managedMarker?: string;
  draftPrefix?: string;
  embeddings?: Embeddings;
  files: FileStore;
  facts: FactStore;
  /** Told as the tools are listed, which a client does some time before its first call. */
  onListed?(): void;
  /** Told as work of many steps starts, such as fetching years of history. */
  onLongWork?(): void;
  log(message: string): void;
}

/** A picture to send beside a reply. */
export interface Attachment {
  png: Uint8Array;
  /** The result's `_meta`, which hosts hand to the tool's app and keep from the model. */
  meta: Record<string, unknown>;
}

/** One call of one tool. */
export interface Call extends Caller {
  session: Session;
  /** Its tool plans a write, so what it looks up must not be older than the call. */
  plansWrite?: boolean;
  /**
   * Puts a question to the user, where the client can. Asking ends the call, which the client then repeats
   * with the answer, so ask before doing anything. Without such a client, the answer is yes.
   */
  confirm(question: string): boolean;
  /** Makes the call a failure although it has a whole reply to give, as a partly written change has. */
  markFailed(): void;
  /** Whether the deadline is so near that no further long piece of work should be begun. */
  isShortOfTime(): boolean;
  hasNote(text: string): boolean;
  attach(attachment: Attachment): void;
}

export function draftLabels({ managedMarker, draftPrefix }: Session): { marker: string; prefix: string } {
  return { marker: managedMarker ?? DRAFT_MARKER, prefix: draftPrefix ?? DRAFT_PREFIX };
}
