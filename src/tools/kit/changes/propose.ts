import type * as z from 'zod';
import type { Change } from '../../../changes/change.ts';
import { commitChange } from '../../../changes/commit.ts';
import { type Plan, previewChange } from '../../../changes/preview.ts';
import { LONGEST_COMMIT_MS } from '../../../changes/send.ts';
import { keepReplies } from '../../../intervals/client.ts';
import { UserError } from '../../../lib/errors.ts';
import { type AccountContext, type Context, openAccount } from '../context.ts';
import type { Call } from '../session.ts';
import { type Definition, defineTool, type Reply, type Tool } from '../tool.ts';
import { engineFor } from './engine.ts';
import { guardRails } from './guard-rails.ts';
import { commitReply, previewReply } from './replies.ts';

export interface Proposal extends Omit<Plan, 'outcome'> {
  /** Further entries for the commit's reply. */
  outcome?: Reply;
  /** Further entries for the reply, such as weekly totals. */
  details?: Reply;
}

/** Commits a change in what is left of the time that a client waits for a call. */
export async function commit(call: Call, id: string, allowConflicts: boolean): Promise<Reply> {
  call.session.allowance?.unlock();
  const timeUp = AbortSignal.timeout(Math.max(0, Math.ceil(LONGEST_COMMIT_MS - (call.session.now() - call.now))));
  try {
    const engine = await engineFor(await openAccount({ ...call, signal: AbortSignal.any([call.signal, timeUp]) }));
    return await commitReply(call, engine, await commitChange(engine, id, allowConflicts));
  } catch (error) {
    if (!timeUp.aborted || error instanceof UserError) throw error;
    throw new UserError(`The time for one call ran out before it wrote anything. Call commit_change with ${id}.`);
  }
}

/** Shows a previewed change, or commits it where the user has switched confirmation off. */
export async function offer(context: AccountContext, change: Change): Promise<Reply> {
  // Conflicts always wait for someone to accept them.
  const waits = context.policy.confirm || change.conflicts.length > 0;
  return waits ? previewReply(await engineFor(context), change) : commit(context, change.id, false);
}

/** The one door to the account: previews a plan, and commits it too where the user has switched confirmation off. */
export async function propose(
  context: AccountContext,
  tool: string,
  { details, outcome, ...plan }: Proposal,
): Promise<Reply> {
  const engine = await engineFor(context);
  // Putting things back as they were is no new plan.
  const { risks, entries } = await guardRails(context, plan.undoes ? [] : plan.edits);
  // The outcome waits in the journal, where its tables are plain JSON.
  const change = await previewChange(engine, tool, {
    ...plan,
    risks: [...(plan.risks ?? []), ...risks],
    outcome: outcome && JSON.parse(JSON.stringify(outcome)),
  });
  return { ...(await offer(context, change)), ...entries, ...details };
}

/** A tool that changes one athlete's account. Its handler only plans. Other tools call `propose` themselves. */
export function defineChangeTool<Shape extends z.ZodRawShape>(
  definition: Omit<Definition<Shape, Context, Proposal>, 'effect'>,
): Tool {
  return defineTool({
    ...definition,
    effect: 'change',
    async handler(args, context) {
      // The preview checks what the plan was made from. A commit opens the account again, and reads afresh.
      keepReplies(context.account.api);
      return propose(context, definition.name, await definition.handler(args, context));
    },
  });
}
