import { UserError } from '../../lib/errors.ts';

/** Whose personal facts are meant. */
export interface FactsKey {
  /** Names the API address and the credential's owner. */
  owner: string;
  athlete: string;
  /** Whether this is the athlete meant when a call names none. */
  isDefault: boolean;
  /** Means a document that is kept beside the facts: their replaced and forgotten values, or the last saves, for undo. */
  beside?: 'earlier' | 'saves';
}

/** Keeps one Markdown document of personal facts for each athlete. */
export interface FactStore {
  /** Where the user can edit it, if anywhere. */
  pathOf(key: FactsKey): string | undefined;
  read(key: FactsKey): Promise<string | undefined>;
  /** No other writer comes between the read and the write. `edit` may run more than once. */
  update<Edited extends { text: string }>(key: FactsKey, edit: (text: string | undefined) => Edited): Promise<Edited>;
}

export const MAX_FACTS_BYTES = 100_000;

export function checkRoomFor(text: string): void {
  if (Buffer.byteLength(text) <= MAX_FACTS_BYTES) return;
  throw new UserError(
    `Nothing was saved: the personal facts would pass the limit of ${MAX_FACTS_BYTES / 1000} kB. Remove some first.`,
  );
}
