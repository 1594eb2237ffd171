// The one place that says which activities were races.

import { addDays, within } from '../lib/dates.ts';
import { present } from '../lib/lists.ts';
import { percentile } from '../lib/statistics.ts';
import { folded } from '../lib/text.ts';
import { HALF_MARATHON_M, MARATHON_M } from '../training/distance.ts';
import { HARD, isHardOverall } from '../training/hard.ts';
import type { Activity } from '../training/records/activity.ts';
import { matchesSport } from '../training/sports.ts';
import { looksAllOut } from './thresholds/all-out.ts';

const RACE_WORDS =
  /\b(race|(half[ -]?|ultra)?marathon|parkrun|[a-z]+athlon|ironman|gran ?fondo|crit(erium)?|time trial|championships?)\b/;
const TRAINING_WORDS =
  /\b(pace|prep|training|warm|cool|shake|pre|post|recover|sim|effort|tempo|workout|build|week|plan|easy|opener|recon|practice|interval|long r|after|before|to the|from the)/;
export const RUN_LENGTHS = [
  [/\bhalf([ -]?marathon)?\b/, HALF_MARATHON_M],
  [/\bmarathon\b/, MARATHON_M],
  [/\b10 ?km?\b/, 10_000],
  [/\b5 ?km?\b/, 5000],
] as const;

export const lengthNamed = (name: string): number | undefined => RUN_LENGTHS.find(([words]) => words.test(name))?.[1];

export const isRaceWord = (word: string): boolean => /^races?$/i.test(word);

export function isNamedAsRace({ name = '', sport, distance_m }: Activity): boolean {
  const words = folded(name);
  const metres = matchesSport(sport, 'Run') && !/ultra|ironman/.test(words) ? lengthNamed(words) : undefined;
  return (
    RACE_WORDS.test(words) && !TRAINING_WORDS.test(words) && (!metres || !distance_m || distance_m > 0.94 * metres)
  );
}

/** Times the athlete's median speed or heart rate in the sport. */
const ABOVE_USUAL = 1.08;
/** So long a day is raced at a training pace. */
const LONG_RACE_S = 4 * 3600;
/** As far as a range's margins reach, so that the range asked for does not decide. */
export const USUAL_WITHIN_DAYS = 28;
const EASY_RPE = 4;

function wasRaced(activity: Activity, all: readonly Activity[]): boolean {
  const { sport, date, rpe, avg_hr = 0, moving_s = 0, distance_m = 0, thresholds } = activity;
  if (rpe && rpe <= EASY_RPE) return false;
  const near = { from: addDays(date, -USUAL_WITHIN_DAYS), to: addDays(date, USUAL_WITHIN_DAYS) };
  const others = all.filter((other) => other !== activity && other.sport === sport && within(other.date, near));
  const isAboveUsual = (name: 'speed_mps' | 'avg_hr'): boolean =>
    (activity[name] ?? 0) >= ABOVE_USUAL * (percentile(present(others.map((other) => other[name])), 50) ?? Infinity);
  return (
    looksAllOut(activity) ||
    isHardOverall(activity) ||
    avg_hr >= HARD.hr.tempo * (thresholds?.lthr ?? Infinity) ||
    moving_s >= LONG_RACE_S ||
    (matchesSport(sport, 'Run') && distance_m >= 0.98 * MARATHON_M) ||
    isAboveUsual('speed_mps') ||
    isAboveUsual('avg_hr')
  );
}

/** Marked as a race, or named as one and done like one. `all` shows what is usual. */
export const wasRace = (activity: Activity, all: readonly Activity[]): boolean =>
  activity.race === true || (isNamedAsRace(activity) && wasRaced(activity, all));

const PARKRUN_M = 5000;

/** Whether a run is much longer than the race in its name, so that its time is not the race's. */
export function holdsMoreThanRace({ race, name = '', distance_m = 0 }: Activity): boolean {
  const words = folded(name);
  const metres = words.includes('parkrun') ? PARKRUN_M : lengthNamed(words);
  return !race && distance_m > 1.1 * (metres ?? Infinity);
}
