// A calendar while it is being mended, with the reason for each difference from what it was.

import { reviewCalendar } from '../../analysis/compliance.ts';
import { ALL_TIME, type IsoDate } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { type CalendarEvent, isLocked } from '../../training/records/calendar.ts';
import { type RecentTraining, recentTraining } from '../recent-training.ts';
import { amountIn } from '../workout-amount.ts';
import { resized } from './resize.ts';

/** Without `before` a workout is added, and without `after` it is removed. */
export interface Mend {
  before?: CalendarEvent;
  after?: CalendarEvent;
  reasons: string[];
}

/** What is known of a plan that Leadout built. */
export interface Origin {
  /** The race day that a workout was built for. */
  builtFor(event: CalendarEvent): IsoDate | undefined;
  /** The workouts that people chose: fixed in the plan's week, or put into the plan. */
  fixed?: readonly number[];
  /** The seconds that the plan's week allows a day, and the workouts that keep to that: those that nobody has edited. */
  week?: { limitOn(date: IsoDate): number; binds: readonly number[] };
}

export class Mending {
  readonly recent: RecentTraining;
  readonly #given: FitnessInputs;
  readonly #open: Set<number>;
  readonly #fixed: Set<number>;
  readonly #week: Origin['week'];
  readonly #mends = new Map<number, Mend>();
  /** Grows with every edit. */
  edits = 0;

  /** Workouts that are done, past, locked or in `keep` are never touched. */
  constructor(inputs: FitnessInputs, keep: readonly number[], { fixed, week }: Origin) {
    this.#week = week;
    this.#fixed = new Set(fixed);
    this.#given = inputs;
    this.recent = recentTraining(inputs);
    const open = reviewCalendar(inputs, ALL_TIME).flatMap(({ status, event }) =>
      status === 'upcoming' && event?.category === 'WORKOUT' && !isLocked(event) ? event.id : [],
    );
    this.#open = new Set(open.filter((id) => !keep.includes(id)));
  }

  /** With the calendar as mended so far, in date order. */
  get inputs(): FitnessInputs {
    const kept = this.#given.events.filter(({ id }) => !this.#mends.has(id));
    const events = [...kept, ...[...this.#mends.values()].flatMap(({ after }) => after ?? [])];
    return { ...this.#given, events: events.sort((a, b) => a.date.localeCompare(b.date)) };
  }

  /** The workouts that may be changed. */
  get open(): CalendarEvent[] {
    return this.inputs.events.filter((event) => this.isOpen(event));
  }

  get mends(): Mend[] {
    const dateOf = ({ before, after }: Mend): string => (after ?? before)?.date ?? '';
    const isChange = ({ before, after }: Mend): boolean => JSON.stringify(before) !== JSON.stringify(after);
    return [...this.#mends.values()].filter(isChange).sort((a, b) => dateOf(a).localeCompare(dateOf(b)));
  }

  #original(id: number): CalendarEvent | undefined {
    return this.#given.events.find((event) => event.id === id);
  }

  isOpen({ id }: CalendarEvent): boolean {
    return this.#open.has(id);
  }

  /** A fixed session is mended for its own sake, and never to make room for another. */
  givesWay(event: CalendarEvent): boolean {
    return this.isOpen(event) && !this.#fixed.has(event.id);
  }

  /** The seconds that the plan's week allows a workout's day. People may put their own workouts where they like. */
  limitFor({ id, date }: CalendarEvent): number {
    const isPlaced = this.#original(id)?.date !== date;
    return this.#week && (isPlaced || this.#week.binds.includes(id))
      ? this.#week.limitOn(date)
      : Number.POSITIVE_INFINITY;
  }

  replace(event: CalendarEvent, after: CalendarEvent | undefined, reason: string): void {
    const { before, reasons } = this.#mends.get(event.id) ?? { before: this.#original(event.id), reasons: [] };
    this.#mends.set(event.id, { before, after, reasons: after ? [...new Set([...reasons, reason])] : [reason] });
    this.edits++;
  }

  /** Cuts a workout to a share of itself, or removes it if too little is left. */
  cut(event: CalendarEvent, share: number, mustBeEasy: boolean, reason: string): CalendarEvent | undefined {
    const after = resized(event, share, mustBeEasy, this.recent);
    this.replace(event, after, reason);
    return after;
  }

  /** The time that some workouts take. */
  secondsOf(...events: (CalendarEvent | undefined)[]): number {
    return sum(present(events).map((event) => amountIn(event, this.recent).seconds));
  }

  move(event: CalendarEvent, date: IsoDate, reason: string): void {
    this.replace(event, { ...event, date, end_date: date }, reason);
  }

  copy(event: CalendarEvent, date: IsoDate, reason: string): void {
    const id = -++this.edits;
    this.#open.add(id);
    this.#mends.set(id, {
      after: { ...event, id, date, end_date: date, paired_activity_id: undefined },
      reasons: [reason],
    });
  }
}
