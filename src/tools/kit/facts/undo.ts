// Undoes the save of a personal fact, by the same preview and commit as a change to the account.
import { limitOn } from '../../../changes/policy.ts';
import { UserError } from '../../../lib/errors.ts';
import { excerpt } from '../../../lib/text.ts';
import { tidyFact } from '../../../training/personal/edit.ts';
import { type AccountContext, type Context, contextFor } from '../context.ts';
import { table } from '../replies/table.ts';
import type { Reply } from '../tool.ts';
import { closeSave, readSaves, type Save } from './saves.ts';
import { presentValue, writeFact } from './write.ts';

type SavedFact = NonNullable<Save['fact']>;

const OTHER = 'To undo a change to the account, give its id from list_changes.';

/** The newest save that still stands, for one athlete or for any. */
export async function lastSave(context: AccountContext, athleteId: string | undefined): Promise<Save | undefined> {
  return (await readSaves(context)).findLast(
    ({ athlete, isClosed }) =>
      !isClosed && athlete === (athleteId ?? athlete) && limitOn(context.policy, athlete) !== 'none',
  );
}

/** The fact as it was saved, or why it cannot be put back. */
async function undoable(context: Context, { fact }: Save): Promise<SavedFact | string> {
  if (!fact) return 'a personal fact was erased, or replaced one that is not kept';
  const isAsSaved = ((await presentValue(context, fact)) ?? '') === fact.value;
  return isAsSaved ? fact : `the personal fact ${JSON.stringify(fact.key)} has been edited since it was saved`;
}

function reply({ athlete }: Context, id: string, fact: SavedFact, result?: 'verified'): Reply {
  const { section, key, value, previous } = fact;
  const action = value ? (previous ? 'update' : 'delete') : 'create';
  const changes = { value: [value, previous].map((text) => excerpt(text, 400) || null) };
  return {
    status: result ? 'committed' : 'preview',
    change_id: id,
    counts: { [result ?? action]: 1 },
    edits: table([{ action, kind: 'personal_fact', section, key, changes, result }]),
    athlete: athlete.name,
  };
}

export async function commitFactUndo(account: AccountContext, id: string): Promise<Reply> {
  const save = (await readSaves(account)).find((each) => each.id === id);
  if (!save?.fact) throw new UserError('There is no such preview any more. Call undo_change again.');
  const context = await contextFor(account, save.athlete);
  const before = tidyFact({ ...save.fact, value: save.fact.previous });
  if (!save.isClosed) {
    const fact = await undoable(context, save);
    if (typeof fact === 'string') throw new UserError(`Nothing was written, because ${fact}.`);
    await writeFact(context, before);
    await closeSave(account, id);
  }
  if (((await presentValue(context, before)) ?? '') !== before.value)
    throw new UserError('That fact has been edited since. get_personal_context shows it.');
  return reply(context, id, save.fact, 'verified');
}

/** With `skips`, a save that cannot be undone is passed over for good, and there is no reply. */
export async function offerFactUndo(account: AccountContext, save: Save, skips: boolean): Promise<Reply | undefined> {
  const context = await contextFor(account, save.athlete);
  const fact = await undoable(context, save);
  if (typeof fact === 'string') {
    if (!skips) throw new UserError(`The last save cannot be undone: ${fact}. skip_edited passes over it. ${OTHER}`);
    context.note(`Passed over: ${fact}.`);
    return void (await closeSave(account, save.id));
  }
  if (!context.policy.confirm) return commitFactUndo(account, save.id);
  context.note(`The last thing saved was this personal fact. Once the user agrees, call commit_change. ${OTHER}`);
  return reply(context, save.id, fact);
}
