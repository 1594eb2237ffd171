import type { Activity } from '../../training/records/activity.ts';
import { type Curve, pointNear } from '../../training/records/curves.ts';
import { roadRaces } from '../prediction/race.ts';
import { implausiblyFast } from '../quality/pace.ts';
import { usualPoints } from './bests.ts';
import { bestOfCurves } from './faulty-bests.ts';

/** A race's distance over the one that it stands for. */
const [SHORTEST, LONGEST] = [0.995, 1.02];

/** A running pace curve with the road races that were entered by hand, which no recording shows. */
export function withEnteredRaces(curve: Curve, activities: readonly Activity[]): Curve {
  const entered = activities.filter(({ race, source }) => race && source === 'MANUAL');
  if (entered.length === 0) return curve;
  const doubted = implausiblyFast(activities);
  const places = [
    ...curve.points.map(({ at }) => at),
    ...usualPoints('pace', 'Run').filter((at) => !pointNear(curve, at)),
  ];
  const points = roadRaces(entered.filter((race) => !doubted.has(race))).flatMap(({ metres, seconds, activity }) =>
    places
      .filter((at) => metres >= SHORTEST * at && metres <= LONGEST * at)
      .map((at) => ({ at, value: seconds, activity_id: activity })),
  );
  const sources = Object.fromEntries(entered.map(({ id, name, date, race }) => [id, { name, date, race }]));
  return { ...curve, ...bestOfCurves([curve, { points, sources }], 'pace') };
}
