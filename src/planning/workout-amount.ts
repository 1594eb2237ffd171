// How long and how far a planned workout is for one athlete.

import type { Athlete } from '../training/records/athlete.ts';
import type { CalendarEvent } from '../training/records/calendar.ts';
import { sportFamily } from '../training/sports.ts';
import { secondsOffDistance } from '../workout/distance.ts';
import { stepsOf } from '../workout/planned.ts';
import { countedSteps } from '../workout/steps.ts';
import { type Amount, amountOf } from './amount.ts';
import { type RecentTraining, trainingIn } from './recent-training.ts';

export interface Whose {
  athlete: Athlete;
  recent: RecentTraining;
}

export const familyOf = ({ sport = 'Other' }: CalendarEvent): string => sportFamily(sport);

/** What its totals leave open goes by the athlete's speed in training. */
export function amountIn(event: CalendarEvent, { athlete, recent }: Whose): Amount {
  const [{ moving_s, distance_m }, speed] = [event, recent.speed(familyOf(event))];
  return amountOf(moving_s, distance_m && distance_m + speed * secondsOffDistance(event, athlete), speed);
}

/** The service times a distance without a pace at 6:00/km, whoever runs it. */
export function secondsAtOwnPace(event: CalendarEvent, whose: Whose): number {
  const [{ seconds, metres }, steps] = [amountIn(event, whose), countedSteps(stepsOf(event))];
  const isUnpaced = steps.length > 0 && steps.every(({ step }) => step.distance && !step.pace);
  return isUnpaced && familyOf(event) === 'Run' && trainingIn(whose.recent, 'Run')
    ? metres / whose.recent.speed('Run')
    : seconds;
}
