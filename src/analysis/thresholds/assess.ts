import { daysBetween, type IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { present } from '../../lib/lists.ts';
import type { Withheld } from '../../lib/withheld.ts';
import { isWithheld } from '../../lib/withheld.ts';
import { isHardOverall } from '../../training/hard.ts';
import type { Activity } from '../../training/records/activity.ts';
import type { Curve } from '../../training/records/curves.ts';
import { type CriticalModel, sportOf } from '../../training/sports.ts';
import { METRES_PER_YARD } from '../../training/units.ts';
import { hourSpeed, type RaceResult, roadRaces } from '../prediction/race.ts';
import { withoutDuplicates } from '../quality/doubts.ts';
import { runsOffTheBike } from '../recording/legs.ts';
import type { Timeline } from '../recording/timeline.ts';
import { heldThroughout, looksAllOut } from './all-out.ts';
import type { CriticalFit } from './critical.ts';
import { type Best, bestsToFit, criticalFit } from './critical.ts';
import { type Judgement, judged, RECENT_DAYS } from './verdict.ts';

/** An hour's effort as a share of critical power or speed. CSS is critical speed by definition. */
const HOUR_SHARE: Record<CriticalModel, number> = { power: 0.97, run: 0.97, swim: 1 };
const TOLERANCE = 0.03;
/** A longer race is held back by endurance, not by threshold. */
const LONGEST_RACE_M = 25_000;
const SHORTEST_PROOF_S = 900;
const SHORTEST_HARD_S = 1200;
const FASTEST_SWIM_MPS = 2;

/** What the longest best alone shows can be held for an hour, however the other efforts were paced. */
function provenBy(longest: Best | undefined, discipline: CriticalModel): number | undefined {
  if (!longest || longest.seconds < SHORTEST_PROOF_S || discipline === 'swim') return undefined;
  const { seconds, rate } = longest;
  return discipline === 'power' ? 0.95 * rate : hourSpeed({ seconds, metres: rate * seconds });
}

/** The strongest recent race or, without one, the strongest. */
function bestRace(activities: readonly Activity[], isRecent: (race: RaceResult) => boolean): RaceResult | undefined {
  return roadRaces(activities)
    .filter(({ seconds, metres }) => seconds >= SHORTEST_PROOF_S && metres <= LONGEST_RACE_M)
    .sort((a, b) => Number(isRecent(b)) - Number(isRecent(a)) || hourSpeed(b) - hourSpeed(a))[0];
}

/** The model that a sport's threshold is estimated by. Any sport that goes by power has a critical power. */
export function criticalModelOf(sport: string): CriticalModel | undefined {
  const { model, measure } = sportOf(sport);
  return model ?? (measure === 'power' ? 'power' : undefined);
}

export interface Assessment extends Judgement {
  /** The activities whose all-out effort the estimate rests on. */
  tests: string[];
  fit: CriticalFit | Withheld;
  /** Shortest first, each with the activity that holds it. */
  bests: (Best & { source?: Activity })[];
  race?: RaceResult;
  /** The latest three. */
  hard: Activity[];
}

interface Training {
  curve?: Curve;
  /** The sport's own. */
  activities: readonly Activity[];
  /** Of every sport, to tell which runs followed a ride. */
  all?: readonly Activity[];
  today: IsoDate;
  /** The recording of `likelyTest`. */
  timeline?: Timeline;
}

function bestsIn({ curve, activities }: Training, discipline: CriticalModel): Assessment['bests'] {
  return bestsToFit(curve, discipline).map((best) => ({
    ...best,
    source: activities.find(({ id }) => id === best.activity_id),
  }));
}

/** The activity with the longest best, if it is recent and looks all-out. Only its recording can confirm that. */
export function likelyTest(training: Training, discipline: CriticalModel): Activity | undefined {
  const source = bestsIn(training, discipline).at(-1)?.source;
  return source && looksAllOut(source) && daysBetween(source.date, training.today) <= RECENT_DAYS ? source : undefined;
}

/** Judges a threshold, in watts or metres a second, by a sport's activities and their curve. */
export function assessThreshold(set: number | undefined, discipline: CriticalModel, training: Training): Assessment {
  const { activities, all = activities, today, timeline } = training;
  const offTheBike = runsOffTheBike(all);
  // A run off the bike is no measure of fresh legs.
  const counts = ({ id }: Activity): boolean => !(discipline === 'run' && offTheBike.has(id));
  const isRecent = ({ date }: { date: IsoDate }): boolean => daysBetween(date, today) <= RECENT_DAYS;
  const bests = bestsIn(training, discipline);
  const fit = criticalFit(training.curve, discipline);
  const race = discipline === 'run' ? bestRace(activities.filter(counts), isRecent) : undefined;
  const longest = bests.at(-1);
  const source = longest?.source;
  const [proven = 0, raced = 0] = [provenBy(longest, discipline), race && hourSpeed(race)];
  const modelled = isWithheld(fit) ? 0 : Math.max(proven, fit.rate * HOUR_SHARE[discipline]);
  const isHeld =
    longest &&
    source &&
    timeline &&
    counts(source) &&
    heldThroughout(timeline, longest.seconds, discipline, source.thresholds?.lthr);
  // Reps, and efforts that the athlete or their heart rate called submaximal, give a floor and no more.
  const mayBeAllOut = !source || (counts(source) && looksAllOut(source) === undefined);
  // An RPE alone may be that of a long day, so the other bests or the heart rate must agree.
  const isBorneOut = modelled > 0 || (proven > 0 && timeline?.hr !== undefined);
  const tests = present([
    race && isRecent(race) ? race.activity : undefined,
    isHeld && isBorneOut ? source.id : undefined,
  ]);
  const strongest = Math.max(proven, raced, isHeld ? modelled : 0);
  const evidence = {
    tested: tests.length > 0 ? strongest : undefined,
    untested: Math.max(raced, mayBeAllOut ? modelled || proven : 0) || undefined,
    floor: Math.max(proven, raced) || undefined,
  };
  const hard = withoutDuplicates(activities).filter(
    (activity) => isHardOverall(activity) && (activity.moving_s ?? 0) >= SHORTEST_HARD_S,
  );
  return { ...judged(set, evidence, TOLERANCE), tests, fit, bests, race, hard: hard.slice(-3) };
}

/** Critical swim speed from the seconds of an all-out 400 and 200. */
export function swimTestSpeed(long: number, short: number, pool: 'm' | 'yd'): number {
  const speed = (200 * (pool === 'yd' ? METRES_PER_YARD : 1)) / (long - short);
  if (long >= 2 * short && speed <= FASTEST_SWIM_MPS) return speed;
  throw new UserError('An all-out 400 takes at least twice as long as an all-out 200. Give both total times as m:ss.');
}
