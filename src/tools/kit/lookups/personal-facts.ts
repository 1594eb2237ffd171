import { excerpt } from '../../../lib/text.ts';
import type { FactsKey } from '../../../storage/facts/fact-store.ts';
import { blocksOf, linesOf, plainName } from '../../../training/personal/read.ts';
import { looksSecret } from '../../../training/personal/secrets.ts';
import type { Context } from '../context.ts';
import { limited } from '../replies/notes.ts';
import { type Table, tableIfAny } from '../replies/table.ts';
import { optional } from './optional.ts';

/** The user's own text has no key. */
type Entry = { section?: string; key?: string; value: string };

export const HIDDEN = '[hidden: looks like a secret]';

/** A heading such as "Availability (winter)" is read with its section. */
const isUnder = (section: string, heading = ''): boolean => plainName(heading).startsWith(plainName(section));

export const factsKey = ({ account, athlete, isDefault }: Context): FactsKey => ({
  owner: account.key,
  athlete: athlete.id,
  isDefault,
});

export async function secretTest({ session }: Context): Promise<(text: string) => boolean> {
  const source = await session.source();
  return (text) => source.showsCredential(text) || looksSecret(text);
}

/** What the athlete's document says, in its order, in the sections named or in all. */
export async function readFacts(context: Context, sections?: readonly string[], isEarlier = false): Promise<Entry[]> {
  const text = await context.session.facts.read({ ...factsKey(context), beside: isEarlier ? 'earlier' : undefined });
  const isSecret = await secretTest(context);
  const safe = (name: string | undefined): string | undefined => (name && isSecret(name) ? HIDDEN : name);
  return blocksOf(linesOf(text ?? ''))
    .filter(({ section, value }) => value && (sections?.some((name) => isUnder(name, section)) ?? true))
    .map(({ section, key, value = '' }) =>
      isSecret(key ? `${key}: ${value}` : value)
        ? { section: safe(section), key: safe(key), value: HIDDEN }
        : { section: safe(section), key, value },
    );
}

/** Personal facts as a part of another answer, which a file that cannot be read must not spoil. */
export async function factsInBrief(
  context: Context,
  limit: number,
  sections?: readonly string[],
): Promise<Table | undefined> {
  const entries = (await optional(context, 'Personal facts are left out.', readFacts(context, sections))) ?? [];
  // If some must go, health is the last to.
  const isHealth = ({ section }: Entry): number => Number(isUnder('Health and constraints', section));
  const ordered = entries.toSorted((a, b) => isHealth(b) - isHealth(a));
  const shown = limited(context, ordered, limit, 'get_personal_context has all personal facts');
  return tableIfAny(shown.map((entry) => ({ ...entry, value: excerpt(entry.value, 300) })));
}
