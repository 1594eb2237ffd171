// What a race prediction rests on: the runner's recent results, and their training.

import { addDays, dayCount, daysUpTo, type IsoDate, within } from '../../lib/dates.ts';
import { sum } from '../../lib/numbers.ts';
import { percentile } from '../../lib/statistics.ts';
import { isWithheld } from '../../lib/withheld.ts';
import { HALF_MARATHON_M, MARATHON_M } from '../../training/distance.ts';
import { DISTANCE } from '../../training/metrics/activity-metrics.ts';
import { rollUp } from '../../training/metrics/metric.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type Curve, pointNear } from '../../training/records/curves.ts';
import { matchesSport } from '../../training/sports.ts';
import { wasRace } from '../races.ts';
import { runsOffTheBike } from '../recording/legs.ts';
import { type CriticalFit, criticalFit } from '../thresholds/critical.ts';
import { MOST_UNKNOWN } from '../trends/volume.ts';
import { isRaceLike, type Result, roadRaces } from './race.ts';

export const HISTORY_WEEKS = 26;
export const VOLUME_WEEKS = 8;

const BEST_DISTANCES = [3000, 5000, 10_000, HALF_MARATHON_M, MARATHON_M];
/** A run whose heart rate never reached this share of threshold says nothing of racing. */
const EASY_PEAK = 0.85;

/** A triathlon's run is this much slower than an open one, and more for each metre ridden. */
export const slowedByRide = (ridden_m: number): number => 1.03 + (0.0008 * ridden_m) / 1000;
const RIDDEN_PER_RUN = 4;

/** `seconds` is on fresh legs. */
export interface KnownResult extends Result {
  kind: 'given' | 'race' | 'race off the bike' | 'best in training';
  date?: IsoDate;
  activity?: string;
  /** The time as it was run, for a race off the bike. */
  clocked_s?: number;
}

export interface RaceEvidence {
  results: KnownResult[];
  critical?: CriticalFit;
  /** In the last `VOLUME_WEEKS`. A typical week is unknown without training on record. */
  volume: { weekly_m?: number; longest_m?: number };
  runs: number;
  /** Runs of the `HISTORY_WEEKS` that have no distance. */
  unmeasured: number;
  /** Mean speed on roads in the weeks of `volume`. */
  speed?: number;
  /** Of the `HISTORY_WEEKS`, those that the history covers. */
  known_weeks: number;
  /** Over those. None with less than a week, or where too many runs have no distance. */
  history_weekly_m?: number;
}

const isRun = ({ sport }: Activity): boolean => matchesSport(sport, 'Run');
const metresIn = (runs: readonly Activity[]): number => rollUp(DISTANCE, runs) ?? 0;

/**
 * The median week, which a taper or a race hardly moves. A week is unknown before the training on record began, and
 * when it holds a restricted activity or a run without a distance.
 */
function typicalWeek(activities: readonly Activity[], date: IsoDate, firstDay = ''): number | undefined {
  const training = activities.filter((activity) => isRun(activity) && !wasRace(activity, activities));
  const [first, last] = [training[0], training.at(-1)];
  if (!first || !last || last.date <= addDays(date, -7 * VOLUME_WEEKS)) return undefined;
  const weeks = Array.from({ length: VOLUME_WEEKS }, (_, back) => daysUpTo(addDays(date, -7 * back), 7))
    .filter(({ from, to }) => to >= first.date && from >= firstDay)
    .map((week) => activities.filter((activity) => within(activity.date, week)));
  const known = weeks.filter(
    (week) => !week.some((activity) => activity.restricted || (isRun(activity) && !activity.distance_m)),
  );
  const median = percentile(
    known.map((week) => metresIn(week.filter(isRun))),
    50,
  );
  // Where the weeks with runs are the unknown ones, those left say nothing.
  return median === 0 && known.length < weeks.length ? undefined : median;
}

const wasEasy = ({ max_hr, thresholds }: Activity): boolean =>
  max_hr !== undefined && max_hr < EASY_PEAK * (thresholds?.lthr ?? 0);

/**
 * Takes every activity of the `HISTORY_WEEKS` up to a date, in order, the pace curve of the runs, and the history's
 * first day where that is later than their start.
 */
export function raceEvidenceOf(
  activities: readonly Activity[],
  curve: Curve | undefined,
  date: IsoDate,
  firstDay?: IsoDate,
): RaceEvidence {
  const runs = activities.filter(isRun);
  const unmeasured = runs.filter(({ distance_m }) => !distance_m).length;
  const onRoads = runs.filter(({ sport, indoor, speed_mps }) => sport !== 'TrailRun' && !indoor && speed_mps);
  const offTheBike = runsOffTheBike(activities);
  const races = roadRaces(runs).map((race): KnownResult => {
    if (!offTheBike.has(race.activity)) return { ...race, kind: 'race' };
    const seconds = race.seconds / slowedByRide(RIDDEN_PER_RUN * race.metres);
    return { ...race, kind: 'race off the bike', seconds, clocked_s: race.seconds };
  });
  const bests = BEST_DISTANCES.flatMap((metres) => pointNear(curve, metres) ?? []).flatMap(
    ({ at, value, activity_id }): KnownResult | [] => {
      const run = onRoads.find(({ id }) => id === activity_id);
      // A race counts whole.
      if (!run || races.some(({ activity }) => activity === run.id) || wasEasy(run)) return [];
      return { kind: 'best in training', metres: at, seconds: value, date: run.date, activity: run.id };
    },
  );

  const isRecent = (run: Activity): boolean => run.date > addDays(date, -7 * VOLUME_WEEKS);
  const recent = runs.filter(isRecent);
  const timed = onRoads.filter((run) => isRecent(run) && run.moving_s && run.distance_m);
  const fit = criticalFit(curve, 'run');
  const known_weeks = firstDay ? Math.max(0, dayCount({ from: firstDay, to: date })) / 7 : HISTORY_WEEKS;
  return {
    results: [...races, ...bests.filter(isRaceLike)],
    critical: isWithheld(fit) ? undefined : fit,
    volume: {
      weekly_m: typicalWeek(activities, date, firstDay),
      longest_m: recent.length > 0 ? rollUp({ ...DISTANCE, rollUp: 'max' }, recent) || undefined : 0,
    },
    runs: recent.length,
    unmeasured,
    speed: timed.length > 0 ? metresIn(timed) / sum(timed.map(({ moving_s = 0 }) => moving_s)) : undefined,
    known_weeks,
    history_weekly_m:
      known_weeks >= 1 && unmeasured <= MOST_UNKNOWN * runs.length ? metresIn(runs) / known_weeks : undefined,
  };
}
