import type { CallToolResult } from '@modelcontextprotocol/server';
import { ApiError } from '../intervals/errors.ts';
import { QuestionPending, UserError } from '../lib/errors.ts';
import type { Attachment, Call, Session } from '../tools/kit/session.ts';
import { parseArguments } from './arguments.ts';
import { CATALOGUE } from './catalogue.ts';
import { LONGEST_CALL_MS, startDeadline } from './deadline.ts';
import { render } from './render.ts';
import { toolNamed } from './toolsets.ts';

/** What the transport offers a call. */
export interface Channel {
  signal: AbortSignal;
  /** A person at a terminal waits for as long as it takes. */
  isPatient?: boolean;
  report?(progress: { progress: number; total: number; message: string }): void;
  /** May throw `QuestionPending`. */
  confirm?(question: string): boolean;
}

/** A host runs its users' calls away from the thread that serves them all. */
export interface ServedSession extends Session {
  runElsewhere?(name: string, args: unknown, channel: Channel): Promise<CallToolResult>;
}

const LONG_WORK_STEPS = 4;
const MAX_ERROR_CHARACTERS = 6000;
const CALL_ENDED = new Error('The call has ended.');

/** What a call gathers beside its reply. */
interface Gathered {
  notes: Set<string>;
  ages: Set<string>;
  failed: boolean;
  attachment?: Attachment;
  /** The steps that are done, and those that are planned. */
  progress: number;
  total: number;
}

const nothingGathered = (): Gathered => ({ notes: new Set(), ages: new Set(), failed: false, progress: 0, total: 0 });

function startCall(session: Session, channel: Channel, gathered: Gathered, isShortOfTime: () => boolean): Call {
  return {
    session,
    signal: channel.signal,
    now: session.now(),
    note: (text) => gathered.notes.add(text),
    noteAge(text) {
      gathered.notes.add(text);
      gathered.ages.add(text);
    },
    isShortOfTime,
    hasNote: (text) => gathered.notes.has(text),
    attach(attachment) {
      gathered.attachment = attachment;
    },
    markFailed() {
      gathered.failed = true;
    },
    confirm: (question) => channel.confirm?.(question) ?? true,
    progress(steps, message) {
      if (steps < 2) return () => {};
      if (steps >= LONG_WORK_STEPS) session.onLongWork?.();
      gathered.total += steps;
      return () => {
        gathered.progress++;
        channel.report?.({ progress: gathered.progress, total: gathered.total, message });
      };
    },
  };
}

/** A call for work that is no tool's, and so has no reply to add notes to. */
export const plainCall = (session: Session, signal: AbortSignal): Call =>
  startCall(session, { signal }, nothingGathered(), () => false);

function resultOf(text: string, { failed, attachment }: Gathered): CallToolResult {
  const result: CallToolResult = { content: [{ type: 'text', text }], ...(failed && { isError: true }) };
  if (!attachment) return result;
  result.content.push({ type: 'image', mimeType: 'image/png', data: Buffer.from(attachment.png).toString('base64') });
  return { ...result, _meta: attachment.meta };
}

function lateText({ progress, total }: Gathered, mayWrite: boolean): string {
  const stopped = `The call was stopped to answer within ${LONGEST_CALL_MS / 1000} seconds`;
  if (mayWrite) return `${stopped}. list_changes shows whether anything was written, and commit_change finishes it.`;
  const done = progress > 0 && progress < total ? `, with ${progress} of ${total} steps done` : '';
  return `${stopped}${done}. What was fetched stays in the mirror: call again to go on, or ask for less.`;
}

function failureText(error: unknown, session: Session, channel: Channel, { ages }: Gathered): string {
  if (error instanceof UserError) {
    const caveats = error instanceof ApiError ? [] : ages;
    return [error.message.slice(0, MAX_ERROR_CHARACTERS), ...caveats].join(' ').toWellFormed();
  }
  if (channel.signal.aborted) return 'The call was cancelled.';
  session.log(error instanceof Error ? (error.stack ?? error.message) : String(error));
  return "Leadout hit a fault of its own; the server's log has the details. Please report it.";
}

/** The one path that every call takes: validate, apply policy, run, render, and turn failures into messages. */
export async function runTool(
  session: ServedSession,
  name: string,
  args: unknown,
  channel: Channel,
): Promise<CallToolResult> {
  if (session.runElsewhere) return session.runElsewhere(name, args, channel);
  const gathered = nothingGathered();
  const deadline = startDeadline(
    channel.isPatient ? Number.POSITIVE_INFINITY : (session.deadlineMs ?? LONGEST_CALL_MS),
  );
  const ended = new AbortController();
  const signal = AbortSignal.any([channel.signal, ended.signal, deadline.signal]);
  let mayWrite = false;
  try {
    const tool = toolNamed(CATALOGUE, name, session.policy);
    mayWrite = tool.effect === 'commit' || (tool.effect === 'change' && !session.policy.confirm);
    const call = startCall(session, { ...channel, signal }, gathered, deadline.isShort);
    const reply = await Promise.race([tool.run(parseArguments(tool, args), call), deadline.passed]);
    const text = render(reply, [...gathered.notes]);
    return resultOf(text, gathered);
  } catch (error) {
    if (error instanceof QuestionPending) throw error;
    const isLate = deadline.signal.aborted && !(error instanceof UserError);
    const text = isLate ? lateText(gathered, mayWrite) : failureText(error, session, channel, gathered);
    return { isError: true, content: [{ type: 'text', text }] };
  } finally {
    deadline.clear();
    // Requests left behind by a failure would go on retrying, and the next call would share their fate.
    ended.abort(CALL_ENDED);
  }
}
