// What the service makes of a calendar entry's text.

import type { Athlete } from '../training/records/athlete.ts';
import type { CalendarEvent } from '../training/records/calendar.ts';
import { workoutContext } from './context.ts';
import { type Prediction, predictWorkout } from './service/predict.ts';
import { readWorkout } from './service/read.ts';
import type { Step, WorkoutContext } from './steps.ts';

export type Planned = Partial<Pick<CalendarEvent, 'category' | 'description' | 'sport' | 'indoor'>>;

/** What the service works out from a workout's steps. */
export const FROM_STEPS = ['moving_s', 'distance_m', 'load'] as const;

export function stepsOf({ category, description }: Planned): Step[] {
  return category === 'WORKOUT' && description ? readWorkout(description).steps : [];
}

/** A figure of a workout's steps, worked out once for each athlete, sport and text. */
export function perWorkout<Figure>(
  work: (steps: Step[], context: WorkoutContext) => Figure,
): (event: Planned, athlete: Athlete) => Figure | undefined {
  const known = new WeakMap<Step[], WeakMap<Athlete, Map<string, Figure>>>();
  return (event, athlete) => {
    const [steps, sport = 'Other'] = [stepsOf(event), event.sport];
    if (steps.length === 0) return undefined;
    const byAthlete = known.get(steps) ?? new WeakMap<Athlete, Map<string, Figure>>();
    const [bySetting, setting] = [
      byAthlete.get(athlete) ?? new Map<string, Figure>(),
      `${sport} ${Boolean(event.indoor)}`,
    ];
    const figure = bySetting.get(setting) ?? work(steps, workoutContext(athlete, sport, event.indoor));
    known.set(steps, byAthlete.set(athlete, bySetting.set(setting, figure)));
    return figure;
  };
}

export const derivedFromSteps = (event: Planned): string[] => (stepsOf(event).length > 0 ? [...FROM_STEPS] : []);

export const predictionOf = perWorkout<Prediction>(predictWorkout);

export type Totals = Pick<CalendarEvent, (typeof FROM_STEPS)[number]>;

/** What the service will store for a workout's steps. */
export function totalsOfSteps(event: Planned, athlete: Athlete): Totals {
  const { duration, distance, load } = predictionOf(event, athlete) ?? {};
  return { moving_s: duration, distance_m: distance || undefined, load };
}

/** A prediction may miss the service's own figure by this share. */
const PREDICTION_ERROR = 0.05;

/** The totals that are what the steps come to for this athlete. Any other was set by hand. */
export function followingSteps(event: Planned & Totals, athlete: Athlete): (typeof FROM_STEPS)[number][] {
  if (stepsOf(event).length === 0) return [];
  const predicted = totalsOfSteps(event, athlete);
  return FROM_STEPS.filter((name) => {
    const [stored, theirs = 0] = [event[name], predicted[name]];
    return !stored || Math.abs(stored - theirs) <= Math.max(1, theirs * PREDICTION_ERROR);
  });
}
