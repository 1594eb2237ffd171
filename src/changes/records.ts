// What can happen to an edit, and what follows from it. These shapes are stored, so they only ever grow.
import type { Content, Edit, Progress } from './change.ts';

export type EditRecord =
  /** Journalled before the request leaves. `after` is given if its references have changed since the preview. */
  | { kind: 'sent'; twins?: string[]; after?: Content; carried?: Content }
  | { kind: 'accepted'; id?: string }
  /** The service did not take the request. */
  | { kind: 'refused'; detail: string; rejected?: boolean }
  /** The request failed in a way that leaves its effect unknown. With `isOver`, it can have none from now on. */
  | { kind: 'doubted'; detail: string; isOver?: boolean; rejected?: boolean }
  | ({ kind: 'seen'; id?: string } & Pick<Progress, 'result' | 'detail' | 'stored' | 'reported' | 'halfway'>)
  /** A read found it partly written, and the rest may be on its way. */
  | { kind: 'glimpsed'; content: Content }
  /** A read found that it was not written. */
  | { kind: 'absent'; detail?: string }
  /** It was not sent, because of what a read found. */
  | { kind: 'held'; detail: string }
  /** One fewer of a create's requests is unaccounted for, or none is looked for any more. */
  | { kind: 'accounted'; strays: number };

export type ChangeRecord = { kind: 'begun' } | { kind: 'warned'; conflicts: string[] };

export interface Stamp {
  sequence: number;
  at: number;
}

/** The longest that the service is taken to work on a request. Its proxy gives up after 100 seconds. */
const IN_FLIGHT_MS = 120_000;

/** Brings an edit up to date with a record. It sets field by field, which allocates a tenth of what merging objects does. */
export function applyRecord(edit: Edit, record: EditRecord, { sequence, at }: Stamp): Edit {
  const { strays = 0, before } = edit;
  const fewer = Math.max(0, strays - 1);
  switch (record.kind) {
    case 'sent':
      if (!before && !edit.halfway) [edit.id, edit.strays] = [undefined, strays + 1];
      edit.result = 'uncertain';
      edit.sequence = sequence;
      edit.sentAt = at;
      edit.unread = edit.unanswered = true;
      edit.rejected = false;
      edit.isResent = edit.timedOutFrom !== undefined;
      edit.glimpsed = edit.detail = undefined;
      edit.twins = record.twins;
      edit.after = record.after ?? edit.after;
      edit.carried = record.carried ?? edit.carried;
      break;
    case 'accepted':
      // A create whose reply names no id is still to be found.
      if (!before && !record.id) break;
      edit.id = record.id ?? edit.id;
      edit.unanswered = false;
      edit.strays = fewer;
      break;
    case 'refused':
      edit.result = 'failed';
      edit.detail = record.detail;
      edit.rejected = record.rejected;
      edit.unanswered = false;
      edit.strays = fewer;
      break;
    case 'doubted':
      edit.detail = record.detail;
      edit.rejected = record.rejected;
      edit.unanswered &&= !record.isOver;
      if (record.isOver === false) edit.timedOutFrom = edit.sentAt;
      break;
    case 'seen':
      edit.strays = edit.id ? strays : fewer;
      edit.id = record.id ?? edit.id;
      edit.sequence ??= sequence;
      edit.seenIn = sequence;
      edit.unread = false;
      edit.result = record.result;
      edit.detail = record.detail;
      edit.stored = record.stored;
      edit.reported = record.reported;
      edit.halfway = record.halfway;
      break;
    case 'absent':
      // A request that was answered and left nothing can make nothing later.
      edit.strays = edit.unanswered ? strays : fewer;
      edit.result = 'failed';
      edit.detail = record.detail ?? edit.detail;
      edit.unread = edit.unanswered = false;
      edit.halfway = undefined;
      break;
    case 'glimpsed':
      edit.glimpsed = record.content;
      break;
    case 'held':
      edit.detail = record.detail;
      break;
    case 'accounted':
      edit.strays = record.strays;
  }
  return edit;
}

/** Whether a read could still tell something new about an edit. */
export const isOpen = ({ unread, strays }: Edit): boolean => Boolean(unread || strays);

const secondsLeft = (sentAt: number, now: number): number =>
  Math.max(0, Math.ceil((sentAt + IN_FLIGHT_MS - now) / 1000));

/** For how many more seconds an update's timed-out request may arrive behind its repeat, and overwrite what came since. */
export function secondsLingering({ before, after, isResent, timedOutFrom = 0 }: Edit, now: number): number {
  return before && after && isResent ? secondsLeft(timedOutFrom, now) : 0;
}

/** For how many more seconds an edit that has not been seen may yet arrive. */
export function secondsInFlight({ result, unanswered, sentAt = 0 }: Edit, now: number): number {
  return result === 'uncertain' && unanswered ? secondsLeft(sentAt, now) : 0;
}
