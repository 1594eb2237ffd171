import type { Weekday } from '../../lib/dates.ts';
import type { PaceUnit } from '../pace.ts';
import { sportOf } from '../sports.ts';
import type { Units } from '../units.ts';

// Records that are mirrored or shown have snake_case fields, which double as SQL columns and reply keys.

export type Basis = 'power' | 'hr' | 'pace';
export type Access = 'none' | 'read' | 'write';
export type Availability = 'normal' | 'limited' | 'unavailable';

export interface Thresholds {
  ftp?: number;
  indoor_ftp?: number;
  w_prime?: number;
  lthr?: number;
  max_hr?: number;
  /** Metres a second, for every sport. */
  threshold_speed?: number;
  /** Upper bounds in % of FTP; 999 is open. */
  power_zones?: number[];
  /** Inclusive upper bounds in bpm. */
  hr_zones?: number[];
  /** Upper bounds in % of threshold speed; 999 is open. */
  pace_zones?: number[];
}

export interface SportSettings extends Thresholds {
  id?: number;
  sports: string[];
  /** The group that takes every sport that no other group names. */
  is_other: boolean;
  pace_unit?: PaceUnit;
  zone_names: Partial<Record<Basis, string[]>>;
  /** Which measure the service prefers, first to last, for load, time in zones and workout targets. */
  load_order: Basis[];
  zone_order: Basis[];
  workout_order: Basis[];
  /** The two amounts of work after which the service keeps fatigued power curves. */
  after_kj0?: number;
  after_kj1?: number;
}

export interface DayAvailability {
  day: Weekday;
  availability: Availability;
  max_training_s?: number;
  sports?: string[];
}

export interface CustomField {
  /** The key under which records carry the value. */
  code: string;
  name: string;
  on: 'activity' | 'wellness' | 'interval';
  numeric: boolean;
  min?: number;
  max?: number;
  /** The choices, if it takes nothing else. */
  options?: { value: number; text: string }[];
  unit?: string;
  roll_up?: 'sum' | 'mean' | 'min' | 'max';
}

/** What a roster tells of an athlete. */
export interface RosterEntry {
  id: string;
  name: string;
  access: Access;
  tags: string[];
  time_zone?: string;
}

export interface Athlete {
  id: string;
  name: string;
  time_zone?: string;
  units: Units;
  sex?: string;
  born?: string;
  height?: { metres: number; in_feet: boolean };
  weight_kg?: number;
  resting_hr?: number;
  /** A dormant account no longer processes activities. */
  dormant: boolean;
  form_as_percent: boolean;
  /** Sports whose load counts for less, or more, than itself. */
  load_factors: Record<string, { fitness: number; fatigue: number }>;
  sport_settings: SportSettings[];
  availability: DayAvailability[];
  custom_fields: CustomField[];
  /** The codes of the athlete's own streams. */
  custom_streams?: string[];
  /** The profile said nothing of custom items, so there may be some. */
  lacks_custom_items?: boolean;
  /** Per device service, whether planned workouts are sent to it. */
  workout_uploads: Record<string, boolean>;
  /** By service, the fields on which it filters the workouts that it is sent. */
  upload_filters?: Record<string, readonly string[]>;
  garmin_activities: boolean;
  garmin_wellness: boolean;
  assigned_plan?: { id: number; start?: string };
}

/** The settings that the service applies to a sport: its own group, or else the Other group. */
export function settingsFor(athlete: Athlete, sport: string): SportSettings | undefined {
  const groups = athlete.sport_settings;
  return groups.find((group) => group.sports.includes(sport)) ?? groups.find((group) => group.is_other);
}

/** A sport's settings, unless it goes by those of Other. The service keeps curves only for a sport that has some. */
export const ownSettings = (athlete: Athlete, sport: string): SportSettings | undefined =>
  athlete.sport_settings.find((group) => !group.is_other && group.sports.includes(sport));

/** The unit in which this athlete reads pace for a sport, or none for sports that go by speed. */
export function paceUnitFor(athlete: Athlete, sport: string): PaceUnit | undefined {
  const { family, paceUnits } = sportOf(sport);
  const group = athlete.sport_settings.find(({ sports }) => sports.includes(sport) || sports.includes(family));
  return paceUnits && (group?.pace_unit ?? paceUnits[athlete.units.distance]);
}
