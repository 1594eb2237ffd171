import * as z from 'zod';
import { type Context, contextFor, openAccount } from './context.ts';
import type { ReplyValue } from './replies/table.ts';
import type { Call, Toolset } from './session.ts';

/**
 * `read` changes nothing. `local` saves something on Leadout's side only. `change` previews a write to the
 * account, and `commit` performs one.
 */
export type Effect = 'read' | 'local' | 'change' | 'commit';

/** What a handler returns. Undefined values are left out; the pipeline adds `notes`. */
export type Reply = { [key: string]: ReplyValue };

export interface ToolInfo {
  name: string;
  title: string;
  /** What it returns, when to use it ("Use for …"), and which neighbour to use otherwise. */
  description: string;
  effect: Effect;
  /** The smallest toolset that lists it. */
  toolset: Toolset;
  /** Stays available when only draft plans may be changed. */
  managed?: boolean;
  /** Some of its calls only read, so it stays available for those where its write is forbidden. */
  alsoReads?: boolean;
  /** Replaces or removes what Leadout keeps, with no preview. */
  overwrites?: boolean;
  /** The `ui://` resource that shows its result, in hosts that support MCP Apps. */
  app?: string;
  /** How people ask for it, for `route_tools`. */
  phrases: string[];
}

export interface Tool extends ToolInfo {
  input: z.ZodObject;
  /** Takes arguments that `input` has parsed. */
  run(args: unknown, call: Call): Promise<Reply>;
}

export type Args<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export interface Definition<Shape extends z.ZodRawShape, Given, Result = Reply> extends ToolInfo {
  input: Shape;
  handler(args: Args<Shape>, context: Given): Result | Promise<Result>;
}

/** A tool that is about no single athlete. It opens the account itself, if it needs one. */
export function definePlainTool<Shape extends z.ZodRawShape>(definition: Definition<Shape, Call>): Tool {
  const { input, handler, ...info } = definition;
  return {
    ...info,
    input: z.strictObject(input),
    run: async (args, call) => handler(args as Args<Shape>, { ...call, plansWrite: info.effect === 'change' }),
  };
}

export const athleteArgument = z.string().max(200).optional().describe('Id or name');

/** Every answer says whose it is and what day it is for them. */
export function withAthleteAndDay(reply: Reply, { today, athlete }: Context): Reply {
  return { today, ...reply, athlete: reply.athlete ?? athlete.name };
}

/** A tool about one athlete. It gains the `athlete` argument, and its handler starts with that athlete resolved. */
export function defineTool<Shape extends z.ZodRawShape>({
  startsWithRows,
  ...definition
}: Definition<Shape, Context> & {
  /** Its handler first loads activities, wellness or events, which can then be fetched beside the profile. */
  startsWithRows?: boolean;
}): Tool {
  return definePlainTool<z.ZodRawShape>({
    ...definition,
    input: { ...definition.input, athlete: athleteArgument },
    async handler({ athlete, ...args }, call) {
      const handle = (context: Context): Reply | Promise<Reply> => definition.handler(args as Args<Shape>, context);
      const account = await openAccount(call, startsWithRows && !athlete ? handle : undefined);
      const context = await contextFor(account, athleteArgument.parse(athlete));
      return withAthleteAndDay(await handle(context), context);
    },
  });
}
