import type { DateRange, IsoDate } from '../../lib/dates.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';

/** How much each kind of concern counts towards an athlete's place in the list. */
const WEIGHTS = {
  ill: 9,
  unanswered: 8,
  recovery: 7,
  overload: 6,
  silent: 6,
  wrote: 5.5,
  unread: 5.5,
  missed: 5,
  overdone: 5,
  calendar: 4,
  race: 3,
  restricted: 3,
  underdone: 2,
  threshold: 2,
};

type Kind = keyof typeof WEIGHTS;
const KINDS = Object.keys(WEIGHTS).filter((key): key is Kind => key in WEIGHTS);

export interface Concern {
  kind: Kind;
  detail: string;
}

/** What one rule makes of an athlete. Having nothing to judge by is not the same as finding nothing. */
export interface Verdict {
  concerns: Concern[];
  /** What there was no data on. */
  lacks?: string;
}

/** Something that an athlete wrote. */
export interface Remark {
  date: IsoDate;
  source: 'comment' | 'description' | 'title' | 'wellness' | 'calendar note';
  text: string;
  activity?: { id: string; name?: string };
  /** Of a comment: it awaits a reply, or has had one. A followed athlete's may be neither. */
  unanswered?: boolean;
  answered?: boolean;
}

/** What the rules look at: one athlete's recent weeks and their calendar ahead. */
export interface Case extends FitnessInputs {
  /** The days whose planned work is judged. */
  reviewed: DateRange;
  /** Absent when comments could not be read. */
  comments?: Remark[];
  /** Recent activities whose comments were not fetched. */
  unreadThreads?: number;
}

const weightOf = (concerns: readonly Concern[]): number[] =>
  concerns.map(({ kind }) => WEIGHTS[kind]).sort((a, b) => b - a);

export const gravestFirst = (concerns: readonly Concern[]): Concern[] =>
  concerns.toSorted((a, b) => WEIGHTS[b.kind] - WEIGHTS[a.kind]);

/** The gravest concern decides, then the next: many small ones never outrank illness. */
export function byGravity(a: readonly Concern[], b: readonly Concern[]): number {
  const [first, second] = [weightOf(a), weightOf(b)];
  return first.map((weight, index) => (second[index] ?? 0) - weight).find(Boolean) ?? second.length - first.length;
}

/** The concerns whose detail is given. */
export function concernsAmong(details: Partial<Record<Kind, string | false | undefined>>): Concern[] {
  return KINDS.flatMap((kind) => {
    const detail = details[kind];
    return detail ? { kind, detail } : [];
  });
}
