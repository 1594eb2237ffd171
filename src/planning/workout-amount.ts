// How long and how far a planned workout is for one athlete.

import type { CalendarEvent } from '../training/records/calendar.ts';
import { sportFamily } from '../training/sports.ts';
import { secondsOffDistance } from '../workout/distance.ts';
import { type Planned, stepsOf, type Totals } from '../workout/planned.ts';
import { countedSteps } from '../workout/steps.ts';
import { type Amount, amountOf } from './amount.ts';
import { type RecentTraining, trainingIn } from './recent-training.ts';

export const familyOf = ({ sport = 'Other' }: Planned): string => sportFamily(sport);

/** What its totals leave open goes by the athlete's speed in training. */
export function amountIn(event: Planned & Totals, recent: RecentTraining): Amount {
  const [{ moving_s, distance_m }, speed] = [event, recent.speed(familyOf(event))];
  return amountOf(moving_s, distance_m && distance_m + speed * secondsOffDistance(event, recent.athlete), speed);
}

/** The service times a distance without a pace at 6:00/km, whoever runs it. */
export function secondsAtOwnPace(event: CalendarEvent, recent: RecentTraining): number {
  const [{ seconds, metres }, steps] = [amountIn(event, recent), countedSteps(stepsOf(event))];
  const isUnpaced = steps.length > 0 && steps.every(({ step }) => step.distance && !step.pace);
  return isUnpaced && trainingIn(recent, familyOf(event))?.sport === 'Run' ? metres / recent.speed('Run') : seconds;
}
