// The last saves of personal facts, oldest first. They stay out of the journal, from which nothing can be erased.
import * as z from 'zod';
import { randomTag } from '../../../changes/random-tag.ts';
import { type FactsKey, MAX_FACTS_BYTES } from '../../../storage/facts/fact-store.ts';
import type { Fact } from '../../../training/personal/edit.ts';
import { keyName } from '../../../training/personal/read.ts';
import type { AccountContext, Context } from '../context.ts';

const MOST_SAVES = 20;

const SAVE = z.object({
  id: z.string(),
  athlete: z.string(),
  at: z.number(),
  /** The journal's position, which orders it among the account's changes. */
  seen: z.number().optional(),
  /** Absent if the value that it replaced was not kept. An empty value is none. */
  fact: z.object({ section: z.string(), key: z.string(), value: z.string(), previous: z.string() }).optional(),
  /** It has been undone, or passed over. */
  isClosed: z.boolean().optional(),
});

export type Save = z.output<typeof SAVE>;

/** No account change's id starts so, since those have only letters, digits and hyphens. */
const PREFIX = 'undo_fact_';

export const isSaveId = (id: string): boolean => id.startsWith(PREFIX);

const keyOf = ({ account }: AccountContext): FactsKey => ({
  owner: account.key,
  athlete: account.owner.id,
  isDefault: false,
  beside: 'saves',
});

/** A damaged list costs only the undo of what it held. */
function parsed(text = '[]'): Save[] {
  try {
    return z.array(SAVE).parse(JSON.parse(text));
  } catch {
    return [];
  }
}

export const readSaves = async (context: AccountContext): Promise<Save[]> =>
  parsed(await context.session.facts.read(keyOf(context)));

async function updateSaves(context: AccountContext, edit: (saves: Save[]) => Save[]): Promise<void> {
  await context.session.facts.update(keyOf(context), (text) => {
    const saves = edit(parsed(text)).slice(-MOST_SAVES);
    while (Buffer.byteLength(JSON.stringify(saves)) > MAX_FACTS_BYTES) saves.shift();
    return { text: JSON.stringify(saves) };
  });
}

export const closeSave = (context: AccountContext, id: string): Promise<void> =>
  updateSaves(context, (saves) => saves.map((save) => (save.id === id ? { ...save, isClosed: true } : save)));

/** Without `previous`, the save cannot be undone, and nothing more of that fact stays in the list. */
export async function addSave(context: Context, fact: Fact, previous: string | undefined): Promise<void> {
  // A fact is saved even when the journal cannot be used.
  const seen = await context
    .journal()
    .then((journal) => journal.position())
    .catch(() => undefined);
  const save = { id: `${PREFIX}${randomTag(8)}`, athlete: context.athlete.id, at: context.now, seen };
  const isOfFact = ({ athlete, fact: other }: Save): boolean =>
    athlete === save.athlete && other?.section === fact.section && keyName(other.key) === keyName(fact.key);
  await updateSaves(context, (saves) =>
    previous === undefined
      ? [...saves.filter((other) => !isOfFact(other)), save]
      : [...saves, { ...save, fact: { ...fact, previous } }],
  );
}
