import type { DateRange, IsoDate } from '../../lib/dates.ts';
import type { JsonObject } from '../../lib/json.ts';
import type { Availability } from './athlete.ts';

export const CATEGORIES = [
  'WORKOUT',
  'RACE_A',
  'RACE_B',
  'RACE_C',
  'NOTE',
  'HOLIDAY',
  'SICK',
  'INJURED',
  'PLAN',
  'TARGET',
  'SEASON_START',
  'SET_EFTP',
  'SET_FITNESS',
  'FITNESS_DAYS',
] as const;

export interface CalendarEvent {
  id: number;
  date: IsoDate;
  /** `HH:MM`, when a start time is set. */
  time?: string;
  /** The last day that the entry covers, which the service's exclusive end is translated to. */
  end_date: IsoDate;
  category: string;
  sport?: string;
  name?: string;
  /** Notes and workout steps share this text. */
  description?: string;
  moving_s?: number;
  distance_m?: number;
  load?: number;
  intensity_factor?: number;
  /** What the service made of the description. */
  workout_doc?: Record<string, unknown>;
  /** The same, whole and as stored, where its steps are not in the description: another app saved them without text. */
  foreign_doc?: JsonObject;
  /** Which measure the device should follow: AUTO, POWER, HR or PACE. */
  target?: string;
  sub_type?: string;
  indoor?: boolean;
  tags?: string[];
  color?: string;
  carbs_per_hour?: number;
  hide_from_athlete?: boolean;
  athlete_cannot_edit?: boolean;
  structure_read_only?: boolean;
  /** The athlete has signed up for the race. */
  entered?: boolean;
  show_as_note?: boolean;
  not_on_fitness_chart?: boolean;
  show_on_ctl_line?: boolean;
  for_week?: boolean;
  availability?: Availability;
  max_training_s?: number;
  can_train_sports?: string[];
  load_target?: number;
  time_target_s?: number;
  distance_target_m?: number;
  /** Set by FITNESS_DAYS, SET_FITNESS and SET_EFTP entries. */
  fitness_days?: number;
  fatigue_days?: number;
  fitness?: number;
  fatigue?: number;
  eftp_w?: number;
  /** The service's own name for it, by which the bulk route finds it. */
  uid?: string;
  external_id?: string;
  /** Only list replies carry this, and only for workouts; the activity's side of a pairing is `paired_event_id`. */
  paired_activity_id?: string;
  /** Whose library holds the plan. */
  plan_athlete_id?: string;
  plan_folder_id?: number;
  plan_workout_id?: number;
  plan_applied?: string;
  plan_name?: string;
  created_by_id?: string;
  attachment_count?: number;
  push_errors?: { service?: string; message?: string; date?: string }[];
}

/** Starts the name of a note that stands for a workout which could not be deleted. */
export const SKIPPED = 'Skipped: ';

type Categorised = Pick<CalendarEvent, 'category'>;

export const isRace = (event: Categorised): boolean => event.category.startsWith('RACE_');

/** Workouts and races: the entries that plan load. */
export const isTraining = (event: Categorised): boolean => event.category === 'WORKOUT' || isRace(event);

export const isIllness = ({ category }: Categorised): boolean => category === 'SICK' || category === 'INJURED';

export const isAbsence = (event: Categorised): boolean => isIllness(event) || event.category === 'HOLIDAY';

/** The service keeps these for each sport, and refuses one without. */
export const isPerSport = ({ category }: Categorised): boolean => ['TARGET', 'PLAN', 'SET_EFTP'].includes(category);

/** The service names these after their values, whatever name is sent. */
export const isSelfNamed = ({ category = '' }: Partial<Categorised>): boolean =>
  ['SET_FITNESS', 'FITNESS_DAYS'].includes(category);

export function overlaps(event: Pick<CalendarEvent, 'date' | 'end_date'>, range: DateRange): boolean {
  return event.date <= range.to && event.end_date >= range.from;
}

export const isLocked = (event: CalendarEvent): boolean =>
  Boolean(event.athlete_cannot_edit || event.structure_read_only);

export const covers = (event: CalendarEvent, date: IsoDate): boolean => event.date <= date && event.end_date >= date;

/** The id of the activity that completes each paired event. A pairing can show on either side alone. */
export function pairings(
  events: readonly CalendarEvent[],
  activities: readonly { id: string; paired_event_id?: number }[],
): Map<number, string> {
  const paired = new Map<number, string>();
  for (const { id, paired_activity_id } of events) if (paired_activity_id) paired.set(id, paired_activity_id);
  for (const { id, paired_event_id } of activities) if (paired_event_id) paired.set(paired_event_id, id);
  return paired;
}

export function racesAfter(events: readonly CalendarEvent[], date: IsoDate): CalendarEvent[] {
  return events.filter((event) => isRace(event) && event.date > date).sort((a, b) => a.date.localeCompare(b.date));
}
