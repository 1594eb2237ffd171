// A calendar while it is being mended, with the reason for each difference from what it was.

import { reviewCalendar } from '../../analysis/compliance.ts';
import { ALL_TIME, type IsoDate } from '../../lib/dates.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';

/** Without `before` a workout is added, and without `after` it is removed. */
export interface Mend {
  before?: CalendarEvent;
  after?: CalendarEvent;
  reasons: string[];
}

export class Mending {
  readonly #given: FitnessInputs;
  readonly #open: Set<number>;
  readonly #fixed: Set<number>;
  readonly #mends = new Map<number, Mend>();
  /** Grows with every edit. */
  edits = 0;

  /** Workouts that are done, past, locked or in `keep` are never touched. */
  constructor(inputs: FitnessInputs, keep: readonly number[], fixed: readonly number[]) {
    this.#fixed = new Set(fixed);
    this.#given = inputs;
    const open = reviewCalendar(inputs, ALL_TIME).flatMap(({ status, event }) =>
      status === 'upcoming' && event?.category === 'WORKOUT' && !event.athlete_cannot_edit && !event.structure_read_only
        ? event.id
        : [],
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
    return [...this.#mends.values()].filter(dateOf).sort((a, b) => dateOf(a).localeCompare(dateOf(b)));
  }

  isOpen({ id }: CalendarEvent): boolean {
    return this.#open.has(id);
  }

  /** A fixed session is mended for its own sake, and never to make room for another. */
  givesWay(event: CalendarEvent): boolean {
    return this.isOpen(event) && !this.#fixed.has(event.id);
  }

  replace(event: CalendarEvent, after: CalendarEvent | undefined, reason: string): void {
    const { before, reasons } = this.#mends.get(event.id) ?? { before: event, reasons: [] };
    this.#mends.set(event.id, { before, after, reasons: after ? [...new Set([...reasons, reason])] : [reason] });
    this.edits++;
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
