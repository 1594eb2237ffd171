import { type FactsKey, MAX_FACTS_BYTES } from '../../../storage/facts/fact-store.ts';
import { withEarlier, withoutEarlier } from '../../../training/personal/earlier.ts';
import { type Fact, withFact } from '../../../training/personal/edit.ts';
import type { Context } from '../context.ts';
import { factsKey, secretTest } from '../lookups/personal-facts.ts';

export const presentValue = async (context: Context, fact: Fact): Promise<string | undefined> =>
  withFact(await context.session.facts.read(factsKey(context)), fact).previous;

/** Sets a fact, and keeps the value that it replaces among the earlier ones, unless those are to be erased. */
export async function writeFact(
  context: Context,
  fact: Fact,
  erases = false,
): Promise<{ previous?: string; isKept: boolean }> {
  const { facts } = context.session;
  const isSecret = await secretTest(context);
  const earlier: FactsKey = { ...factsKey(context), beside: 'earlier' };
  async function keep(old: string | undefined): Promise<boolean> {
    if (!old || old === fact.value || erases || isSecret(`${fact.key}: ${old}`)) return false;
    await facts.update(earlier, (text) => ({
      text: withEarlier(text, { ...fact, value: old }, context.today, MAX_FACTS_BYTES),
    }));
    return true;
  }
  // The old value is kept before it is replaced, and again if another writer came between.
  const expected = await presentValue(context, fact);
  const isKept = await keep(expected);
  const { previous } = await facts.update(factsKey(context), (text) => withFact(text, fact));
  if (erases) await facts.update(earlier, (text) => ({ text: withoutEarlier(text, fact) }));
  return { previous, isKept: previous === expected ? isKept : await keep(previous) };
}
