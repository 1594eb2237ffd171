// The service times a distance without a pace as a swim, a run, or else a ride, whatever the sport.

import { lookupTable } from '../lib/lookup-table.ts';
import { sportFamily } from '../training/sports.ts';
import { resolveTarget } from './resolve.ts';
import type { Step, WorkoutContext } from './steps.ts';

/** Leadout's own round figures for steady going. 13.3 km/h is 2:15/500m. */
const KM_PER_HOUR = lookupTable<number>({
  Rowing: 40 / 3,
  Walk: 5,
  Hike: 4,
  Snowshoe: 4,
  BackcountrySki: 4,
  NordicSki: 12,
  VirtualSki: 12,
  RollerSki: 15,
  InlineSkate: 18,
  IceSkate: 18,
  Kayaking: 8,
  Canoeing: 6,
  StandUpPaddling: 6,
  Elliptical: 9,
  Wheelchair: 10,
});

/** Metres a second, for a sport that the service's speed does not suit. */
export function steadySpeed(sport: string): number | undefined {
  const speed = KM_PER_HOUR[sportFamily(sport)];
  return speed && speed / 3.6;
}

export const isUnpaced = (step: Step, context: WorkoutContext): boolean =>
  Boolean(step.distance) && !resolveTarget(step, 'pace', context);
