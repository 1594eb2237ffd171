import type { Caller } from '../history/read-through.ts';
import { groupBy, type NonEmpty } from '../lib/lists.ts';
import type { Allowance } from './allowance.ts';
import { type Edit, kindOf } from './change.ts';
import type { Journal, Kind } from './journal.ts';
import type { Lease } from './lock.ts';
import type { Policy } from './policy.ts';
import type { Resource, Scope } from './resource.ts';
import { resourceNamed } from './resources/index.ts';

/** What previewing, committing and undoing need from the call that they serve. */
export interface Engine extends Caller {
  journal: Journal;
  policy: Policy;
  /** The journal's position when planning began. What was written after it is news to the plan. */
  seen?: number;
  draftMarker: string;
  author?: string;
  allowance?: Allowance;
  leaseMs?: number;
  /** Held while committing. Without it, what is found out about edits stays out of the journal. */
  lease?: Lease;
  /** The time now, where `now` is when the call began. */
  clock(): number;
  log(message: string): void;
  /** Fails for an athlete who may not be written to. */
  scopeOf(athleteId: string): Promise<Scope>;
  /** Asks the user, where the client can. */
  confirm(question: string): boolean;
}

/** The edits of one resource for one athlete, which are read together. */
export interface Group<Member extends Edit = Edit> {
  kind: Kind;
  resource: Resource;
  scope: Scope;
  edits: Member[];
}

export async function groupOf<Member extends Edit>(engine: Engine, edits: NonEmpty<Member>): Promise<Group<Member>> {
  const [{ athlete, resource }] = edits;
  return {
    kind: { athlete, resource },
    resource: resourceNamed(resource),
    scope: await engine.scopeOf(athlete),
    edits,
  };
}

export const groupsOf = <Member extends Edit>(engine: Engine, edits: readonly Member[]): Promise<Group<Member>[]> =>
  Promise.all([...groupBy(edits, kindOf).values()].map((group) => groupOf(engine, group)));
