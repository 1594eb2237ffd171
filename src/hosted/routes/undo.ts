// The Undo button: the same preview and commit that an assistant would make.
import { Hono } from 'hono';
import type { Change } from '../../changes/change.ts';
import { Journal } from '../../changes/journal.ts';
import { NotWritten } from '../../changes/not-written.ts';
import { statusOf } from '../../changes/standing.ts';
import { UserError } from '../../lib/errors.ts';
import { undoChange } from '../../tools/changes/undo-change.ts';
import { commit } from '../../tools/kit/changes/propose.ts';
import { formProof, postedByUser, signedInUser } from '../browser.ts';
import type { User } from '../data/users.ts';
import type { Host } from '../host.ts';
import { clockOf, inPerson } from '../in-person.ts';
import { refusedUndoPage, undonePage, undoPage } from '../pages/changes.ts';
import type { Env } from '../requests.ts';
import { rateLimit } from '../sharing/rate-limit.ts';

const UNDOS_PER_MINUTE = 30;

export function undoRoutes(host: Host): Hono<Env> {
  const limit = rateLimit(host, { name: 'undos', most: UNDOS_PER_MINUTE, what: 'undos', per: 'minute' });

  async function ownChange({ owner }: User, id: string | undefined): Promise<Change> {
    const change = id && (await new Journal(host.store, owner, await host.seals.of(owner)).change(id));
    if (!change) throw new UserError('Your account has no such change.');
    return change;
  }

  async function ownUndo(user: User, id: string): Promise<{ undo: Change; original: Change }> {
    const undo = await ownChange(user, id);
    return { undo, original: await ownChange(user, undo.undoes) };
  }

  return new Hono<Env>()
    .post('/settings/changes/:id/undo', async (c) => {
      const { user } = await postedByUser(host, c);
      await limit(user.owner);
      const change = await ownChange(user, c.req.param('id'));
      if (statusOf(change) === 'undone') return c.html(undonePage());
      const args = { change_id: change.id, skip_edited: true };
      const { change_id } = await inPerson(host, user, (call) => undoChange.run(args, call));
      return c.redirect(`/settings/undos/${change_id}`, 303);
    })
    .get('/settings/undos/:id', async (c) => {
      const user = await signedInUser(host, c);
      if (!user) return c.redirect('/settings', 303);
      const { undo, original } = await ownUndo(user, c.req.param('id'));
      return c.html(undoPage(undo, original, await clockOf(host, user), formProof(host, c)));
    })
    .post('/settings/undos/:id', async (c) => {
      const { form, user } = await postedByUser(host, c);
      await limit(user.owner);
      const { undo, original } = await ownUndo(user, c.req.param('id'));
      try {
        if (statusOf(original) !== 'undone')
          await inPerson(host, user, (call) => commit(call, undo.id, Number(form.conflicts) > 0));
      } catch (error) {
        if (!(error instanceof NotWritten)) throw error;
        return c.html(refusedUndoPage(undo, error), 409);
      }
      return c.redirect(c.req.path, 303);
    });
}
