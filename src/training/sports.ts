import { UserError } from '../lib/errors.ts';
import { quoted } from '../lib/text.ts';
import type { PaceUnit } from './pace.ts';
import type { Basis } from './records/athlete.ts';

/** Every Intervals.icu activity type. */
export const SPORTS: readonly string[] = `Ride Run Swim WeightTraining Hike Walk AlpineSki BackcountrySki Badminton
  Canoeing Crossfit EBikeRide EMountainBikeRide Elliptical Golf GravelRide TrackRide Handcycle
  HighIntensityIntervalTraining Hockey IceSkate InlineSkate Kayaking Kitesurf MountainBikeRide Cyclocross NordicSki
  OpenWaterSwim Padel Pilates Pickleball Racquetball Rugby RockClimbing RollerSki Rowing Sail Skateboard Snowboard
  Snowshoe Soccer Squash StairStepper StandUpPaddling Surfing TableTennis Tennis TrailRun Transition Velomobile
  VirtualRide VirtualRow VirtualRun VirtualSki WaterSport Wheelchair Windsurf Workout Yoga Other`.split(/\s+/);

/** The family of two-parameter models that describes a sport's bests: critical power, or critical speed. */
export type CriticalModel = 'power' | 'run' | 'swim';

export interface Sport {
  /** The type that stands for this one in totals and filters. */
  family: string;
  /** How it is done, which decides how its workouts are written and its cadence is counted. */
  movement: 'pedal' | 'foot' | 'swim' | 'row' | 'gym' | 'other';
  /** What its effort is best read by, where that was recorded. */
  measure: Basis;
  /** For athletes who use kilometres and miles. None for a sport that goes by speed. */
  paceUnits?: { km: PaceUnit; mi: PaceUnit };
  model?: CriticalModel;
  /** Above any real average over a session, in metres a second. */
  fastest_mps?: number;
}

interface Row extends Omit<Sport, 'family'> {
  /** The other types in the family. */
  kinds?: string[];
  /** What people call it, in lower case and without spaces. */
  words?: string[];
}

const ON_FOOT: Row = { movement: 'foot', measure: 'pace', paceUnits: { km: 'km', mi: 'mi' }, fastest_mps: 7.5 };
const PEDALLED: Row = { movement: 'pedal', measure: 'power', fastest_mps: 20 };
const IN_GYM: Row = { movement: 'gym', measure: 'hr' };

const TABLE: Record<string, Row> = {
  Ride: {
    ...PEDALLED,
    model: 'power',
    kinds: ['VirtualRide', 'GravelRide', 'MountainBikeRide', 'TrackRide', 'Cyclocross'],
    words: ['bike', 'biking', 'cycle', 'cycling', 'roadcycling', 'riding'],
  },
  Run: { ...ON_FOOT, model: 'run', kinds: ['VirtualRun', 'TrailRun'], words: ['running', 'jog', 'jogging'] },
  Swim: {
    movement: 'swim',
    measure: 'pace',
    paceUnits: { km: '100m', mi: '100y' },
    model: 'swim',
    fastest_mps: 2.5,
    kinds: ['OpenWaterSwim'],
    words: ['swimming'],
  },
  Rowing: {
    movement: 'row',
    measure: 'pace',
    paceUnits: { km: '500m', mi: '500m' },
    fastest_mps: 7,
    kinds: ['VirtualRow'],
    words: ['row'],
  },
  Walk: { ...ON_FOOT, words: ['walking'] },
  Hike: { ...ON_FOOT, words: ['hiking'] },
  EBikeRide: { ...PEDALLED, words: ['ebike'] },
  EMountainBikeRide: PEDALLED,
  Handcycle: PEDALLED,
  Velomobile: { ...PEDALLED, fastest_mps: 30 },
  WeightTraining: { ...IN_GYM, words: ['strength', 'strengthtraining', 'gym', 'weights'] },
  Crossfit: IN_GYM,
  Pilates: IN_GYM,
  Yoga: IN_GYM,
};

const BY_TYPE = new Map(
  Object.entries(TABLE).flatMap(([family, { kinds = [], words: _, ...traits }]) =>
    [family, ...kinds].map((type): [string, Sport] => [type, { ...traits, family }]),
  ),
);

/** What people call the types that do not head a family. */
const KIND_WORDS = {
  indoorcycling: 'VirtualRide',
  indoorride: 'VirtualRide',
  zwift: 'VirtualRide',
  gravel: 'GravelRide',
  mtb: 'MountainBikeRide',
  mountainbike: 'MountainBikeRide',
  cx: 'Cyclocross',
  trail: 'TrailRun',
  trailrunning: 'TrailRun',
  openwater: 'OpenWaterSwim',
  xcski: 'NordicSki',
  crosscountryski: 'NordicSki',
  hiit: 'HighIntensityIntervalTraining',
};

const BY_SPELLING = new Map([
  ...Object.entries(KIND_WORDS),
  ...SPORTS.map((type) => [type.toLowerCase(), type] as const),
  ...Object.entries(TABLE).flatMap(([family, { words = [] }]) => words.map((word) => [word, family] as const)),
]);

/** What is known of an activity type. One that the table lacks stands alone, and goes by heart rate. */
export const sportOf = (type = ''): Sport => BY_TYPE.get(type) ?? { family: type, movement: 'other', measure: 'hr' };

/** The type that a word names, in any letter case, singular or plural. */
export function sportNamed(text: string): string | undefined {
  const word = text.toLowerCase().replace(/[\s_-]/g, '');
  return BY_SPELLING.get(word) ?? BY_SPELLING.get(word.replace(/s$/, ''));
}

export function parseSport(text: string): string {
  const sport = sportNamed(text);
  if (sport) return sport;
  if (SEPARATOR.test(text)) throw new UserError(`${quoted(text)} names several sports, and this takes one.`);
  throw new UserError(`${quoted(text)} is not a sport. Use one of: ${SPORTS.join(', ')}.`);
}

/** Intervals.icu has no such type, so a race of it is saved as Other, with this tag. */
export const TRIATHLON = 'Triathlon';
export const isTriathlon = (text: string): boolean => /^\s*triathlon\s*$/i.test(text);
export const TRIATHLON_SPORTS: readonly string[] = ['Swim', 'Ride', 'Run'];

const SEPARATOR = /\s*(?:[,+/&|;]|\band\b|\bor\b)\s*/i;

/** Reads `Run` or `Ride,Run`. `all` is no filter. */
export function parseSports(text: string): string[] | undefined {
  if (/^\s*(all|any)( sports?)?\s*$/i.test(text)) return undefined;
  if (isTriathlon(text)) return [...TRIATHLON_SPORTS];
  const names = text.split(SEPARATOR).filter(Boolean);
  return [...new Set((names.length > 0 ? names : [text]).map(parseSport))];
}

const EVERYDAY_NAMES: Record<string, string> = {
  EBikeRide: 'E-bike ride',
  EMountainBikeRide: 'E-mountain bike ride',
  HighIntensityIntervalTraining: 'High-intensity intervals',
  NordicSki: 'Cross-country ski',
  StandUpPaddling: 'Stand-up paddling',
  WeightTraining: 'Strength training',
};

/** A type as people write it, for pages and pictures: `GravelRide` is "Gravel ride". */
export const sportLabel = (type: string): string =>
  EVERYDAY_NAMES[type] ?? type.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export const sportFamily = (sport: string): string => sportOf(sport).family;

/** One sport or several. A family takes in its kinds; none passes everything, an unknown sport too. */
export type SportFilter = string | readonly string[] | undefined;

export function matchesSport(sport: string | undefined, filter: SportFilter): boolean {
  if (filter === undefined) return true;
  if (typeof filter !== 'string') return filter.some((one) => matchesSport(sport, one));
  return sport !== undefined && (sport === filter || sportFamily(sport) === filter);
}

export const isOnFoot = (sport: string): boolean => sportOf(sport).movement === 'foot';

export const isSwim = (sport: string | undefined): boolean => sportOf(sport).movement === 'swim';
