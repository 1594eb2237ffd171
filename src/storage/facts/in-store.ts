import type { Seal } from '../seal.ts';
import type { Store } from '../store.ts';
import { checkRoomFor, type FactStore, type FactsKey } from './fact-store.ts';

const rowOf = ({ owner, athlete, beside }: FactsKey): { owner: string; athlete: string } => ({
  owner,
  athlete: beside ? `${athlete} ${beside}` : athlete,
});

/** Personal facts in the durable store, for users who have no folder on this machine. */
export function factsInStore(open: () => Promise<Store>, sealOf: () => Promise<Seal>): FactStore {
  async function stored(key: FactsKey): Promise<string | undefined> {
    const { owner, athlete } = rowOf(key);
    const rows = (await open()).selectFrom('facts').select('document');
    return (await rows.where('owner', '=', owner).where('athlete', '=', athlete).executeTakeFirst())?.document;
  }

  const opened = async (document: string | undefined): Promise<string | undefined> =>
    document && (await sealOf()).open(document);

  async function replaced(key: FactsKey, before: string, document: string): Promise<boolean> {
    const { numInsertedOrUpdatedRows } = await (await open())
      .insertInto('facts')
      .values({ ...rowOf(key), document })
      .onConflict((row) =>
        row.columns(['owner', 'athlete']).doUpdateSet({ document }).where('facts.document', '=', before),
      )
      .executeTakeFirstOrThrow();
    return Boolean(numInsertedOrUpdatedRows);
  }

  return {
    pathOf: () => undefined,
    read: async (key) => opened(await stored(key)),
    async update(key, edit) {
      // A round is lost only when another writer has won it.
      for (;;) {
        const before = await stored(key);
        const edited = edit(await opened(before));
        checkRoomFor(edited.text);
        if (await replaced(key, before ?? '', (await sealOf()).hide(edited.text))) return edited;
      }
    },
  };
}
