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

/** What a record changes about its edit. */
export function effectOf(edit: Edit, record: EditRecord, { sequence, at }: Stamp): Partial<Edit> {
  const { strays = 0, before } = edit;
  const fewer = Math.max(0, strays - 1);
  switch (record.kind) {
    case 'sent': {
      const { twins, after = edit.after, carried = edit.carried } = record;
      const create = !before && !edit.halfway && { id: undefined, strays: strays + 1 };
      const attempt = { sequence, sentAt: at, unread: true, unanswered: true, rejected: false };
      return {
        ...attempt,
        ...create,
        twins,
        after,
        carried,
        isResent: edit.timedOutFrom !== undefined,
        glimpsed: undefined,
        result: 'uncertain',
        detail: undefined,
      };
    }
    case 'accepted':
      // A create whose reply names no id is still to be found.
      return before || record.id ? { id: record.id ?? edit.id, unanswered: false, strays: fewer } : {};
    case 'refused':
      return { result: 'failed', detail: record.detail, rejected: record.rejected, unanswered: false, strays: fewer };
    case 'doubted':
      return {
        detail: record.detail,
        rejected: record.rejected,
        unanswered: edit.unanswered && !record.isOver,
        timedOutFrom: record.isOver === false ? edit.sentAt : edit.timedOutFrom,
      };
    case 'seen': {
      const { id = edit.id, result, detail, stored, reported, halfway } = record;
      const places = { sequence: edit.sequence ?? sequence, seenIn: sequence };
      return {
        ...places,
        id,
        result,
        detail,
        stored,
        reported,
        halfway,
        unread: false,
        strays: edit.id ? strays : fewer,
      };
    }
    case 'absent':
      return {
        result: 'failed',
        detail: record.detail ?? edit.detail,
        unread: false,
        unanswered: false,
        halfway: undefined,
        // A request that was answered and left nothing can make nothing later.
        strays: edit.unanswered ? strays : fewer,
      };
    case 'glimpsed':
      return { glimpsed: record.content };
    case 'held':
      return { detail: record.detail };
    case 'accounted':
      return { strays: record.strays };
  }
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
