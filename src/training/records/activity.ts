import type { IsoDate } from '../../lib/dates.ts';
import type { JsonObject } from '../../lib/json.ts';
import type { Basis, Thresholds } from './athlete.ts';

export type CustomValues = Record<string, number | string | boolean>;

/** What a stretch of a recording comes to, whether a whole activity or one interval. */
export interface Effort {
  moving_s?: number;
  elapsed_s?: number;
  distance_m?: number;
  climb_m?: number;
  /** A fraction of threshold: 0.77, where the service says 77. */
  intensity_factor?: number;
  avg_w?: number;
  normalized_w?: number;
  avg_hr?: number;
  max_hr?: number;
  speed_mps?: number;
  max_speed_mps?: number;
  /** Grade-adjusted speed. */
  gap_mps?: number;
  /** Steps a minute with both legs on foot, otherwise revolutions or strokes a minute. */
  cadence?: number;
  decoupling_pct?: number;
  custom?: CustomValues;
}

/** Figures that the athlete told the service to ignore are absent, and the matching flag says why. */
export interface Activity extends Effort {
  id: string;
  athlete_id?: string;
  date: IsoDate;
  /** Local wall-clock time, `YYYY-MM-DDTHH:MM:SS`. */
  start: string;
  /** How far that local time is ahead of UTC. */
  utc_offset_s?: number;
  /** The API withholds everything else about the activity, as it does for those from Strava. */
  restricted: boolean;
  source?: string;
  sport?: string;
  name?: string;
  description?: string;
  descent_m?: number;
  load?: number;
  power_load?: number;
  hr_load?: number;
  pace_load?: number;
  trimp?: number;
  strain_score?: number;
  stride_m?: number;
  work_kj?: number;
  work_above_ftp_kj?: number;
  w_prime_used_kj?: number;
  kcal_burned?: number;
  carbs_used_g?: number;
  carbs_ingested_g?: number;
  efficiency?: number;
  power_per_beat?: number;
  variability?: number;
  polarization?: number;
  left_right_pct?: number;
  rpe?: number;
  session_rpe?: number;
  feel?: number;
  temp_c?: number;
  weather_temp_c?: number;
  compliance_pct?: number;
  /** FTP as estimated from this activity alone, and from the recent ones. */
  eftp_w?: number;
  rolling_eftp_w?: number;
  weight_kg?: number;
  resting_hr?: number;
  pool_length_m?: number;
  indoor?: boolean;
  race?: boolean;
  commute?: boolean;
  ignore_power?: boolean;
  ignore_hr?: boolean;
  ignore_pace?: boolean;
  /** The activity's time stays out of totals. */
  ignore_time?: boolean;
  tags?: string[];
  gear_id?: string;
  paired_event_id?: number;
  route_id?: number;
  chat_id?: number;
  device?: string;
  file_type?: string;
  external_id?: string;
  /** When the service last analysed the recording; it changes when the streams do. */
  analyzed?: string;
  stream_types?: string[];
  interval_summary?: string[];
  /** The thresholds and zones that were in force on the day. */
  thresholds?: Thresholds;
  zone_s?: Partial<Record<Basis, number[]>>;
  /** It overlaps the power zones. */
  sweet_spot_s?: number;
  /** Ours, and only on an activity that has been judged beside its neighbours. */
  doubts?: Doubts;
}

/** Replies and SQL show these under the same names. */
export interface Doubts {
  /** The better record of the same session. */
  duplicate_of?: string;
  /** Another activity that claims some of the same time, and may be another session. */
  overlaps?: string;
  implausible_pace?: true;
  implausible_hr?: true;
  implausible_time?: true;
}

/** Detected by the service or drawn by the athlete; not the device's laps. `end_index` is exclusive. */
export interface Interval extends Effort {
  work: boolean;
  label?: string;
  start_index?: number;
  end_index?: number;
  start_s?: number;
  zone?: number;
  dfa_alpha1?: number;
  w_balance_start_kj?: number;
  w_balance_end_kj?: number;
}

export interface ActivityDetail extends Activity {
  intervals: Interval[];
  /** Every field that the service sent, under its own name. */
  service_fields: JsonObject;
}

/** A work interval as it is written. */
export type DrawnInterval = {
  start_index: number;
  /** Exclusive. */
  end_index: number;
  label?: string;
};

/** A comment on an activity. Its text is another person's. */
export interface Message {
  id: number;
  author_id?: string;
  author?: string;
  /** Epoch milliseconds. */
  sent?: number;
  text: string;
  has_attachment?: boolean;
}

export function isFromGarmin(activity: Activity): boolean {
  return (
    !activity.restricted &&
    (activity.source === 'GARMIN_CONNECT' || (activity.device !== undefined && /garmin/i.test(activity.device)))
  );
}

/** The time of day of a local start, as `HH:MM`. */
export const startTime = (start: string): string => start.slice(11, 16);

/** Its start in seconds on the athlete's wall clock, for the time between two activities. */
export const startSecond = ({ start }: Pick<Activity, 'start'>): number => Date.parse(`${start}Z`) / 1000;
