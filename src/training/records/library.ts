import type { IsoDate } from '../../lib/dates.ts';
import type { CalendarEvent } from './calendar.ts';

type LikeAnEvent =
  | 'id'
  | 'time'
  | 'name'
  | 'sport'
  | 'description'
  | 'moving_s'
  | 'distance_m'
  | 'load'
  | 'workout_doc'
  | 'foreign_doc'
  | 'target'
  | 'sub_type'
  | 'indoor'
  | 'tags'
  | 'color'
  | 'carbs_per_hour'
  | 'hide_from_athlete'
  | 'for_week'
  | 'attachment_count';

/** A plan's notes are kept among its workouts, with `NOTE` for a sport. */
export interface LibraryWorkout extends Pick<CalendarEvent, LikeAnEvent> {
  /** As text, since a folder that is yet to be made has a stand-in. */
  folder_id?: string;
  /** Days from the plan's start. A folder's workouts have none. */
  day?: number;
  /** How many days a note lasts. */
  days?: number;
}

export interface Folder {
  id: number;
  type: 'FOLDER' | 'PLAN';
  name?: string;
  description?: string;
  blurb?: string;
  visibility?: string;
  sports?: string[];
  start_date?: IsoDate;
  rollout_weeks?: number;
  auto_rollout_day?: number;
  read_only_workouts?: boolean;
  starting_fitness?: number;
  starting_fatigue?: number;
  /** A library also lists the folders that others have shared with its athlete. */
  owner_id?: string;
  editable?: boolean;
  shared_with?: number;
  /** By day. */
  workouts: LibraryWorkout[];
}

export const DRAFT_MARKER = '[intervals-mcp:managed]';
export const DRAFT_PREFIX = '[IA]';

export const isNote = ({ sport }: Pick<LibraryWorkout, 'sport'>): boolean => sport === 'NOTE';

/** Why a folder in an athlete's library is not one of their draft plans, if it is not. Its name has no say. */
export function whyNotDraft(folder: Folder, athleteId: string, marker: string): string | undefined {
  if (folder.type !== 'PLAN') return 'it is a folder';
  if (!folder.description?.includes(marker)) return `its description does not hold ${JSON.stringify(marker)}`;
  if ((folder.owner_id ?? athleteId) !== athleteId || folder.editable === false) return "it is someone else's";
  return folder.visibility === 'PUBLIC' || folder.shared_with ? 'it is not private' : undefined;
}

/** A plan's day 0 is its start date, and it lasts whole weeks. */
export const planWeeks = ({ workouts }: Pick<Folder, 'workouts'>): number =>
  workouts.length > 0 ? Math.floor((workouts.at(-1)?.day ?? 0) / 7) + 1 : 0;
