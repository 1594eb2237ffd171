import type { Account } from '../history/account.ts';
import type { History } from '../history/history.ts';
import type { IsoDate } from '../lib/dates.ts';
import type { NonEmpty } from '../lib/lists.ts';
import type { Athlete } from '../training/records/athlete.ts';
import type { Conflict, Content, Create, Delete, Edit, PlannedEdit, Update } from './change.ts';

/** The athlete whose items are being changed. */
export interface Scope {
  account: Account;
  athlete: Athlete;
  timeZone: string;
  today: IsoDate;
  history: History;
}

export interface Item<Fields extends Content = Content, Source = unknown> {
  id: string;
  content: Fields;
  /** The whole record, for what the resource needs beyond content. */
  source: Source;
  /** Its writable fields beyond content, under the service's names. A delete journals them, and its restore sends them. */
  carried?: Content;
}

/** What an update has to send. */
export interface Patch<Fields extends Content = Content> {
  set: Partial<Fields>;
  cleared: string[];
  /** The fields that are set and those that are cleared. */
  names: string[];
}

type BlobReader = (key: string) => Promise<Buffer>;

/** Reading and writing the live account. A write that is left out is one that the service does not offer. */
interface Access<Fields extends Content, Source, Payload extends Content> {
  /** Each edit's item if it exists, and for a create, whatever it may have made. A whole list will do. */
  read(scope: Scope, edits: Edit<Fields>[]): Promise<Item<Fields, Source>[]>;
  /** Brings the mirror up to date after edits were sent. `items` is what was read back, unless that failed. */
  refresh(scope: Scope, edits: Edit<Fields>[], items: Item<Fields, Source>[] | undefined): void;
  /** Returns the new ids in order, where the reply gives them. */
  create?(scope: Scope, edits: NonEmpty<Create<Fields, Payload>>, blob: BlobReader): Promise<(string | undefined)[]>;
  update?(scope: Scope, edit: Update<Fields, Payload>, patch: Patch<Fields>, blob: BlobReader): Promise<unknown>;
  /** Beside `update`, where the service changes several items in one request. */
  bulkUpdate?: {
    takes(edit: Update<Fields, Payload>, patch: Patch<Fields>): boolean;
    write(
      scope: Scope,
      updates: { edit: Update<Fields, Payload>; names: string[]; source: Source }[],
    ): Promise<unknown>;
  };
  remove?(scope: Scope, edit: Delete<Fields>): Promise<unknown>;
  /** Instead of `remove`, where the service deletes several items in one request. */
  removeAll?(scope: Scope, ids: string[]): Promise<unknown>;
  /** How many edits `create` usually takes at once; by default one. */
  batchSize?: number;
  /** The keys of the blobs that writing an edit reads. A preview fails if one has expired. */
  blobsNeeded?(edit: PlannedEdit<Fields>): string[];
  /** Fields that hold another item's id as text, or a list of them, with that item's resource. */
  references?: Record<string, string>;
}

/** What previews and results say of an item. */
interface Showing<Fields extends Content, Source> {
  /** The few columns that tell a person which item this is. */
  label(content: Fields, scope: Scope, id: string | undefined): Content;
  /** Content in the athlete's units and words, for showing differences. */
  show?(content: Fields, scope: Scope): Content;
  /** The service's own figures, for the commit's reply. */
  report?(item: Item<Fields, Source>, scope: Scope): Content;
}

/** Where telling whether an item is as meant takes more than comparing all its fields. */
interface Verification<Fields extends Content, Source, Payload extends Content> {
  /** Other fields change by themselves, as when a watch syncs, so only those that an edit touches must hold still. */
  touchedFieldsOnly?: boolean;
  /** Fields of this content that the service fills in: sent if given, but never cleared, verified or taken for an edit. */
  derived?(content: Partial<Fields>): string[];
  /** Whether a field that differs from what was meant is what the service makes of it. */
  isStoredForm?(field: string, meant: Fields, found: Fields): boolean;
  /** Fields that the service may move when others are written. An undo puts them back too. */
  sideEffects?: string[];
  /** Fields that belong to another record. If one has been edited since, an undo leaves it and restores the others. */
  keptElsewhere?: string[];
  /** Fields that the service, or a restore, may set on an item after its create. They are no bar to undoing that. */
  setLater?: string[];
  /** The resource that holds the rest of an item, under the same id. An edit there is a bar to undoing its create. */
  part?: string;
  /** What use has added to some totals between two readings. That is no edit, and an undo keeps it. */
  accrued?(stored: Fields, found: Fields): Record<string, number>;
  /** Whether a create made this item. By default, whether it has the create's content. */
  madeBy?(item: Item<Fields, Source>, edit: Create<Fields>): boolean;
  /** Whether an item that `madeBy` rejects may be a sent create's all the same, edited since. */
  mayBeEdited?(item: Item<Fields, Source>, edit: Create<Fields>): boolean;
  /** The service recognises a create that it has had before, so one that may still arrive can be sent again. */
  isRepeatable?: boolean;
  /** What two creates share if they stand for one thing, whatever their keys. */
  likeness?(content: Fields): string;
  /** Items that `madeBy` cannot tell apart may stand side by side, so one of them is no bar to restoring another. */
  hasNamesakes?: boolean;
  /** Whether an item may have been made in place of a deleted one. By default, whether a restore could have made it. */
  standsFor?(found: Fields, gone: Fields): boolean;
  /** Where a write takes several requests: the fields that are not as meant if it stopped between them. */
  leftHalfway?(edit: PlannedEdit<Fields, Payload>, found: Fields): string[];
  /** What is wrong with a stored item although its fields are as sent. */
  mismatch?(item: Item<Fields, Source>, edit: Edit<Fields, Payload>, scope: Scope): string | undefined;
}

/** What stands in the way of a write, a delete or an undo. */
interface Safety<Fields extends Content, Source, Payload extends Content> {
  conflicts?(scope: Scope, edits: Edit<Fields>[]): Promise<Conflict[]>;
  /** What a pending edit would destroy for good, beyond the content that an undo puts back. An undo meets it too. */
  loss?(edit: Edit<Fields, Payload>, item: Item<Fields, Source>): string | false | undefined;
  /** Why a pending edit would leave the items in a state that cannot be. A new plan is refused; later it is a conflict. */
  contradiction?(edit: Edit<Fields>, items: Item<Fields, Source>[]): string | undefined;
  /** For the `safe` policy: `free` if it may go whoever made it, or else why it may not go even if Leadout did. */
  deletion?(item: Item<Fields, Source>, scope: Scope, edits: Edit[]): 'free' | { kept: string } | undefined;
  /** Whether an edit would move or delete something that has been done. Its `read` has had that edit. */
  disturbsCompleted?(edit: PlannedEdit<Fields, Payload>, item: Item<Fields, Source>): boolean;
  /** The items that deleting this one takes along. Under every policy, the change must name each of them too. */
  holds?(item: Item<Fields, Source>): { resource: string; id: string }[];
  /** Why an edit cannot be undone. The user is asked before it is written. */
  irreversible?(edit: PlannedEdit<Fields, Payload>): string | undefined;
  /** Why undoing an edit may be partial. */
  undoCaveat?(edit: PlannedEdit<Fields, Payload>, item: Item<Fields, Source> | undefined): string | undefined;
  /** The content with which to create a deleted item again. */
  restored?(content: Fields): Fields;
  /** A restore without what other items have taken over since the delete. */
  fitted?(
    restore: PlannedEdit<Fields>,
    scope: Scope,
    items: Item<Fields, Source>[],
  ): PlannedEdit<Fields> | Promise<PlannedEdit<Fields>>;
  /** The lesser things that a restore cannot bring back. The delete's preview names them, without a conflict. */
  lostByRestore?(item: Item<Fields, Source>, scope: Scope): (string | false | undefined)[];
  /** The harm that an edit leaves its item open to until it is finished. `found` is absent if it could not be read. */
  exposure?(edit: PlannedEdit<Fields, Payload>, found: Fields | undefined): string | undefined;
}

/**
 * One kind of thing in an account. With `read`, `refresh` and `label`, the engine does preview, staleness, verification
 * and undo for it. `Fields` and `Payload` are stored in the journal, so their names never change.
 */
export interface Resource<Fields extends Content = Content, Source = unknown, Payload extends Content = Content> {
  name: string;
  access: Access<Fields, Source, Payload>;
  showing: Showing<Fields, Source>;
  verification: Verification<Fields, Source, Payload>;
  safety: Safety<Fields, Source, Payload>;
}
