import type { Conflict } from '../../changes/change.ts';
import { addDays, type IsoDate } from '../../lib/dates.ts';
import { type Folder, type LibraryWorkout, planWeeks } from '../../training/records/library.ts';

export interface Layout {
  start: IsoDate;
  end: IsoDate;
  race?: string;
  /** What the user must accept about these dates. */
  risks?: Conflict[];
  dateOf(workout: LibraryWorkout): IsoDate;
}

export function layoutFrom(plan: Folder, start: IsoDate): Layout {
  return { start, end: addDays(start, planWeeks(plan) * 7 - 1), dateOf: ({ day = 0 }) => addDays(start, day) };
}
