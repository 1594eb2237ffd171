import type { IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { solveRising } from '../../lib/solve.ts';
import { quoted } from '../../lib/text.ts';
import { HALF_MARATHON_M, MARATHON_M, parseDistance } from '../../training/distance.ts';
import type { Activity } from '../../training/records/activity.ts';
import type { Units } from '../../training/units.ts';
import { METRES_PER_MILE, METRIC } from '../../training/units.ts';
import { holdsMoreThanRace, wasRace } from '../races.ts';
import { parseLength } from '../recording/extent.ts';
import { clockSeconds } from '../recording/legs.ts';

const [SHORTEST_M, LONGEST_M] = [1500, 50_000];
/** A walk, and the world record for the shortest distance. */
const [SLOWEST_MPS, FASTEST_MPS] = [1, 7.3];

const RIEGEL_EXPONENT = 1.06;

export interface Result {
  metres: number;
  seconds: number;
}

/** Whether the models hold for a run of this length and speed. */
export function isRaceLike({ metres, seconds }: Result): boolean {
  const speed = metres / seconds;
  return metres >= SHORTEST_M && metres <= LONGEST_M && speed >= SLOWEST_MPS && speed <= FASTEST_MPS;
}

export interface RaceResult extends Result {
  date: IsoDate;
  activity: string;
}

const USUAL_RACES_M = [5000, 8000, 10_000, 15_000, 10 * METRES_PER_MILE, 20_000, HALF_MARATHON_M, 30_000, MARATHON_M];

/** Whether a watch's distance is that of a course of some length. It mostly reads a little long. */
export const measures = (metres: number, course: number): boolean =>
  metres >= 0.995 * course && metres <= 1.02 * course;

/** The outdoor runs that were races, timed as a race is: stops included. */
export function roadRaces(activities: readonly Activity[]): RaceResult[] {
  return activities
    .filter(({ sport, indoor, speed_mps }) => !indoor && sport === 'Run' && speed_mps)
    .filter((run) => wasRace(run, activities) && !holdsMoreThanRace(run))
    .map((run) => ({
      metres: USUAL_RACES_M.find((course) => measures(run.distance_m ?? 0, course)) ?? run.distance_m ?? 0,
      seconds: clockSeconds(run),
      date: run.date,
      activity: run.id,
    }))
    .filter(isRaceLike);
}

export function parseRaceDistance(text: string, units: Units = METRIC): number {
  const metres = /^\d{4,5}$/.test(text) ? Number(text) : parseDistance(text, units);
  if (metres >= SHORTEST_M && metres <= LONGEST_M) return metres;
  throw new UserError('The models hold for runs from 1500m to 50km. Write it as 5k, 10mi, half or marathon.');
}

export function parseTime(text: string): number {
  const { by, amount } = parseLength(text);
  if (by === 'time') return amount;
  throw new UserError(`${quoted(text)} is not a time. Write it as 41:30 or 3:15:00.`);
}

/** `41:30` and `sub 40` are minutes over 10 km, and `3:15` and `sub 3` hours over a marathon: only one reading is a race's speed. */
export function finishReadings(text: string): number[] {
  const clock = text
    .trim()
    .replace(/^(sub|under)[\s-]*/i, '')
    .replace(/^(\d+)\s*h\s*(\d\d)\s*(m|min)?$/i, '$1:$2:00')
    .replace(/^\d{1,3}$/, '$&:00');
  const read = parseTime(clock);
  return clock.split(':').length === 2 ? [read, read * 60] : [read];
}

export function parseRaceTime(text: string, metres: number): number {
  const seconds = finishReadings(text).find((time) => isRaceLike({ metres, seconds: time }));
  if (seconds) return seconds;
  throw new UserError(`${JSON.stringify(text)} is not a running time for that distance. Write it as h:mm:ss.`);
}

/** Reads `10k 41:30` or `half marathon in 1:32:10`. */
export function parseResult(text: string, units?: Units): Result {
  const [, distance, time] = /^(.+?)(?: in)?,? (\d[\d:]*:\d\d)$/.exec(text.trim()) ?? [];
  if (!distance || !time) throw new UserError('Write a race result as its distance and time: "10k 41:30".');
  const metres = parseRaceDistance(distance, units);
  return { metres, seconds: parseRaceTime(time, metres) };
}

export function riegelTime(known: Result, metres: number): number {
  return known.seconds * (metres / known.metres) ** RIEGEL_EXPONENT;
}

/** The speed that could be held for an hour, by Riegel's rule. */
export function hourSpeed({ metres, seconds }: Result): number {
  return (metres * (3600 / seconds) ** (1 / RIEGEL_EXPONENT)) / 3600;
}

/** Daniels and Gilbert's oxygen cost of a speed, over the share of the maximum that lasts this long. */
export function vdotOf({ metres, seconds }: Result): number {
  const minutes = seconds / 60;
  const speed = metres / minutes;
  const share = 0.8 + 0.1894393 * Math.exp(-0.012778 * minutes) + 0.2989558 * Math.exp(-0.1932605 * minutes);
  return (-4.6 + 0.182258 * speed + 0.000104 * speed ** 2) / share;
}

export function danielsTime(known: Result, metres: number): number {
  return solveRising((seconds) => -vdotOf({ metres, seconds }), -vdotOf(known), metres / 10, metres * 2);
}

interface Volume {
  weekly_m: number;
  longest_m: number;
}

/** Tanda's marathon time, from eight weeks' distance and mean speed. */
export function tandaTime(weekly_m: number, speed: number): number {
  return (17.1 + 140 * Math.exp(-0.0053 * (weekly_m / 1000)) + 0.55 * (1000 / speed)) * (MARATHON_M / 1000);
}

/** The training with which a runner carries their speed to this distance. */
export function volumeFor(metres: number): Volume {
  return { weekly_m: Math.min(80_000, 2.5 * metres), longest_m: Math.min(32_000, 0.85 * metres) };
}
