// One plan for everyone with a tag, as one change.

import type * as z from 'zod';
import { actionOf } from '../../../changes/change.ts';
import { checkMayWrite } from '../../../changes/policy.ts';
import { UserError } from '../../../lib/errors.ts';
import { groupBy } from '../../../lib/lists.ts';
import { counted } from '../../../lib/text.ts';
import { eventSummary } from '../../../scheduling/event-edits.ts';
import { type AccountContext, type Context, contextFor, openAccount } from '../context.ts';
import { forEachMember, membersOf } from '../lookups/group.ts';
import { table, tableIfAny } from '../replies/table.ts';
import {
  type Args,
  athleteArgument,
  type Definition,
  definePlainTool,
  type Reply,
  type Tool,
  withAthleteAndDay,
} from '../tool.ts';
import { writableContext } from './engine.ts';
import { type Proposal, propose } from './propose.ts';

/** One with no edits is a refusal: its `details` are the whole reply, and nothing is previewed. */
export interface MemberProposal extends Proposal {
  /** The few entries that stand for `details` in the athlete's row, when a squad is planned. */
  brief?: Reply;
}

async function proposeForSquad(
  context: AccountContext,
  tool: string,
  tag: string,
  plan: (context: Context) => MemberProposal | Promise<MemberProposal>,
): Promise<Reply> {
  const members = await membersOf({ athletes: [], tag }, context);
  const notes: { name: string; text: string }[] = [];
  const { results, failures } = await forEachMember(members, context, async (id, own) => {
    checkMayWrite(context.policy, id);
    const theirs = await writableContext(own, id);
    const { name } = theirs.athlete;
    return { id, name, ...(await plan({ ...theirs, note: (text) => notes.push({ name, text }) })) };
  });
  if (results.length === 0) throw new UserError(`Nobody with this tag can be planned for: ${JSON.stringify(failures)}`);
  for (const [text, whose] of groupBy(notes, (note) => note.text)) {
    const names = [...new Set(whose.map(({ name }) => name))];
    context.note(names.length === results.length ? text : `${JSON.stringify(names)}: ${text}`);
  }
  context.note('With one athlete, this tool shows their plan in full.');
  const edits = results.flatMap((result) => result.edits);
  const outcome = { not_planned: tableIfAny(failures) };
  const rows = results.map(({ id, name, edits: own, brief }) => ({
    athlete_id: id,
    athlete: name,
    ...Object.fromEntries([...groupBy(own, actionOf)].map(([action, { length }]) => [action, length])),
    ...brief,
  }));
  if (edits.length === 0) return { ...outcome, athletes: table(rows) };
  const summary = `${counted(results.length, 'athlete')} ${eventSummary(edits)}`;
  return propose(context, tool, {
    summary,
    edits,
    risks: results.flatMap(({ id, name, risks = [] }) =>
      risks.map((risk) => ({ ...risk, id: `${id} ${risk.id}`, text: `${JSON.stringify(name)}: ${risk.text}` })),
    ),
    outcome,
    wishes: Object.assign({}, ...results.map(({ wishes }) => wishes)),
    details: { ...outcome, edits: undefined, athletes: table(rows) },
  });
}

/** A calendar change tool whose `athlete` may be a `#tag`. Its handler plans for one athlete at a time. */
export function defineSquadTool<Shape extends z.ZodRawShape>(
  definition: Omit<Definition<Shape, Context, MemberProposal>, 'effect'>,
): Tool {
  return definePlainTool<z.ZodRawShape>({
    ...definition,
    effect: 'change',
    input: { ...definition.input, athlete: athleteArgument.describe('Id, name or #tag') },
    async handler({ athlete, ...args }, call) {
      const [account, reference] = [await openAccount(call), athleteArgument.parse(athlete)?.trim()];
      const plan = (context: Context): MemberProposal | Promise<MemberProposal> =>
        definition.handler(args as Args<Shape>, context);
      if (reference?.startsWith('#')) return proposeForSquad(account, definition.name, reference, plan);
      const context = await contextFor(account, reference);
      const proposal = await plan(context);
      const reply = proposal.edits.length > 0 ? await propose(context, definition.name, proposal) : proposal.details;
      return withAthleteAndDay(reply ?? {}, context);
    },
  });
}
