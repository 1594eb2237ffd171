import type { Activity } from '../../training/records/activity.ts';
import { type Curve, type CurvePoint, pointNear } from '../../training/records/curves.ts';
import { isOnFoot } from '../../training/sports.ts';
import { measures, type RaceResult, roadRaces } from '../prediction/race.ts';
import { implausiblyFast } from '../quality/pace.ts';
import { usualPoints } from './bests.ts';
import { bestOfCurves } from './faulty-bests.ts';

export type EnteredRace = RaceResult & { name?: string };

/** The road races by their summaries, since a curve lacks those that have no recording or were measured a little short. */
export function enteredRaces(activities: readonly Activity[]): EnteredRace[] {
  const races = roadRaces(activities);
  if (races.length === 0) return [];
  const doubted = implausiblyFast(activities);
  return races.flatMap((race) => {
    const entry = activities.find(({ id }) => id === race.activity);
    return entry && !doubted.has(entry) ? { ...race, name: entry.name } : [];
  });
}

/** A best at least twice as long and yet faster, as a race without splits can be. The shorter one is then no record. */
export const outrunBy = (curve: Curve | undefined, { at, value }: CurvePoint): CurvePoint | undefined =>
  curve?.points.find((longer) => longer.at >= 2 * at && longer.at / longer.value > (1.01 * at) / value);

/** What a pace curve needs to know of the activities behind it: the races to add, and the ids to leave out. */
export interface PaceResults {
  races: EnteredRace[];
  indoor: string[];
  tooFast: string[];
  /** How many cannot be read. */
  restricted: number;
}

export const paceResultsOf = (activities: readonly Activity[]): PaceResults => ({
  races: enteredRaces(activities),
  indoor: activities.filter(({ indoor, sport = '' }) => indoor && isOnFoot(sport)).map(({ id }) => id),
  tooFast: [...implausiblyFast(activities).keys()].map(({ id }) => id),
  restricted: activities.filter(({ restricted }) => restricted).length,
});

/** A running pace curve on which those races count. */
export function withEnteredRaces(curve: Curve, races: readonly EnteredRace[]): Curve {
  if (races.length === 0) return curve;
  const places = [
    ...curve.points.map(({ at }) => at),
    ...usualPoints('pace', 'Run').filter((at) => !pointNear(curve, at)),
  ];
  const points = races.flatMap(({ metres, seconds, activity }) =>
    places.filter((at) => measures(metres, at)).map((at) => ({ at, value: seconds, activity_id: activity })),
  );
  const sources = Object.fromEntries(races.map(({ activity, name, date }) => [activity, { name, date, race: true }]));
  return { ...curve, ...bestOfCurves([curve, { points, sources }], 'pace') };
}
