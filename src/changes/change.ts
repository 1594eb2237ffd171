import type { JsonObject } from '../lib/json.ts';
import { isSame } from './sameness.ts';

/** The editable fields of an item, as JSON. A field that is not set is absent. */
export type Content = JsonObject;

type Action = 'create' | 'update' | 'unchanged' | 'delete';

/** What a tool proposes for one item. These shapes are stored in the journal, so they only ever grow. */
export interface PlannedEdit<Fields extends Content = Content, Payload extends Content = Content> {
  resource: string;
  athlete: string;
  /** Absent from a create until it has been written. */
  id?: string;
  /** Absent from a create. */
  before?: Fields;
  /** The whole content afterwards; absent from a delete. */
  after?: Fields;
  /** The caller's own name for the item, under which the journal finds it again. */
  key?: string;
  /** On a create, what references to the item say until it has an id: its id before it was deleted, or a stand-in. */
  formerId?: string;
  /** What the resource needs for the write that is not content, such as a file to upload. */
  payload?: Payload;
  /** Further columns for its row in the preview. */
  shown?: Content;
  /** Not shown and not written: the commit only checks that the item is still as `before` says. */
  guard?: boolean;
  /** The caller did not name the item, which was only matched: to write over someone else's edit of it is a conflict. */
  implied?: boolean;
  /** On a restore, the items like it that were there at its delete, and so are no stand-ins for it. */
  besides?: string[];
  /** On a delete that has been sent, and on its restore: the item's `carried` fields. */
  carried?: Content;
  /** On a delete and its restore, the activities that named the item, and that the service unlinks from it. */
  namedBy?: string[];
  /** On an edit of an undo, the slot of the edit that it takes back or puts in force again. */
  reverses?: string;
  /** A step of an undo that needs no write, because someone has put the item back already. */
  moot?: boolean;
}

/** What has happened to an edit. It is worked out from the journal's records, and never stored. */
export interface Progress<Fields extends Content = Content> {
  result: 'not_attempted' | 'uncertain' | 'failed' | 'verified' | 'differs';
  /** Items that looked like this create's before it was sent, and so are not its doing; or like this delete's. */
  twins?: string[];
  /** It takes several requests and stopped between them. These fields are still to be written. */
  halfway?: string[];
  /** The content that a read found while its last request could still arrive. */
  glimpsed?: Fields;
  /** The content as read back. */
  stored?: Fields;
  /** The service's own figures for what it stored. */
  reported?: Content;
  /** Why it failed or was held back, or how it differs. */
  detail?: string;
  sentAt?: number;
  /** Its places in the order of the journal: when it was last sent, and when it was found written. */
  sequence?: number;
  seenIn?: number;
  /** It has been sent, and no read has said yet what became of it. */
  unread?: boolean;
  /** Its last request got no answer, so the service may still be working on it. */
  unanswered?: boolean;
  /** When the last of its requests that timed out was sent. */
  timedOutFrom?: number;
  /** It was sent again after that, so the service may have both. */
  isResent?: boolean;
  /** The service found fault with the edit itself. */
  rejected?: boolean;
  /** How many of its requests may have made an item that has not been found. */
  strays?: number;
  /** An undo has taken it back. */
  reversed?: boolean;
  /** An undo or redo of it was sent, and may or may not have arrived. */
  unsettled?: boolean;
  /** Another undo has done this step, or may be doing it. */
  rival?: 'done' | 'doing';
}

export interface Edit<Fields extends Content = Content, Payload extends Content = Content>
  extends PlannedEdit<Fields, Payload>,
    Progress<Fields> {
  position: number;
  /** The columns that tell a person which item this is. */
  label: Content;
  /** On an update that changes its label, the one that the item has until then. */
  formerLabel?: Content;
  /** On a create, a digest that it shares with any other of the same thing. */
  likeness?: string;
  /** The item was completed at the preview already, so the edit is meant regardless. */
  despiteCompletion?: boolean;
  /** On a create, the items with its content that were there at the preview, and so are not its doing. */
  lookalikes?: string[];
}

/** An edit that creates its item, one that updates it, and one that deletes it. */
export type Create<Fields extends Content = Content, Payload extends Content = Content> = Edit<Fields, Payload> & {
  after: Fields;
};
export type Update<Fields extends Content = Content, Payload extends Content = Content> = Edit<Fields, Payload> & {
  id: string;
  before: Fields;
  after: Fields;
};
export type Delete<Fields extends Content = Content> = Edit<Fields> & { id: string; before: Fields };

export interface Conflict {
  /** The same for the same conflict at preview and at commit. */
  id: string;
  text: string;
  /** It lies in the plan itself, so it holds from the preview on, whatever the account shows later. */
  isRisk?: boolean;
}

export interface Change {
  id: string;
  tool: string;
  summary: string;
  /** Who previewed it, where an account has several assistants. */
  by?: string;
  createdAt: number;
  /** When its first commit began. */
  committedAt?: number;
  /** Touches only draft plans and their calendar copies. */
  managed?: boolean;
  /** Which draft plan that is, by its id or stand-in. */
  draft?: { athlete: string; id: string };
  /** Further entries for the commit's reply. */
  outcome?: Content;
  /** By athlete, the arguments of the plan that it builds. */
  wishes?: Record<string, Content>;
  /** The change that this one reverses. */
  undoes?: string;
  /** The id of the change that it undoes or redoes in the end, or else its own. */
  family: string;
  /** It takes back what the first of its family did. A redo does not. */
  reversing?: boolean;
  /** The slots that an undo leaves for later. */
  skipped?: string[];
  /** By slot, why. */
  skippedFor?: Record<string, string>;
  conflicts: Conflict[];
  /** The ids of the conflicts that appeared after it had begun, and that a commit has shown. */
  warnedOf?: string[];
  /** How far the journal had got at the preview. */
  seen: number;
  edits: Edit[];
}

export const PREVIEW_LIFE_MS = 24 * 3_600_000;

export function changedFields(a: Content, b: Content): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].filter((name) => !isSame(a[name], b[name], name));
}

export function actionOf({ before, after }: PlannedEdit): Action {
  if (!before || !after) return after ? 'create' : 'delete';
  return changedFields(before, after).length > 0 ? 'update' : 'unchanged';
}

export const isCreate = <Fields extends Content>(edit: Edit<Fields>): edit is Create<Fields> =>
  actionOf(edit) === 'create';
export const isUpdate = (edit: Edit): edit is Update => actionOf(edit) === 'update';
export const isDelete = <Fields extends Content>(edit: Edit<Fields>): edit is Delete<Fields> =>
  actionOf(edit) === 'delete';

export const isWritten = ({ result }: Edit): boolean => result === 'verified' || result === 'differs';

/** Part of it is written, which an undo takes back and a commit finishes. */
export const isHalfway = (edit: Edit): boolean =>
  edit.halfway !== undefined && isInForce(edit) && edit.rival !== 'done';

export const isPending = (edit: Edit): boolean =>
  (!isWritten(edit) || isHalfway(edit)) && actionOf(edit) !== 'unchanged' && edit.rival !== 'done';

export const isInForce = (edit: Edit): boolean => isWritten(edit) && !edit.reversed;

export const kindOf = ({ athlete, resource }: Pick<Edit, 'athlete' | 'resource'>): string => `${athlete} ${resource}`;

/** Names an item in a message. People's text stays inside JSON quotes. */
export const nameOf = ({ resource, id, label }: Pick<Edit, 'resource' | 'id' | 'label'>): string =>
  `${resource.replaceAll('_', ' ')} ${JSON.stringify({ id, ...label })}`;
