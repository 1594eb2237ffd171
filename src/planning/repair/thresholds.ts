// Steps in watts or pace that were written for a threshold which has since changed. Percentages follow by themselves.

import { breakdownOf } from '../../analysis/feasibility.ts';
import { round } from '../../lib/numbers.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { adjustWorkout } from '../../workout/adjust/adjust.ts';
import { scaleTargets } from '../../workout/adjust/scale.ts';
import { workoutContext } from '../../workout/context.ts';
import { splitDescription } from '../../workout/description.ts';
import { stepsOf } from '../../workout/planned.ts';
import { thresholdsOf } from '../../workout/resolve.ts';
import { countedSteps, mapSteps, type Step, type WorkoutContext } from '../../workout/steps.ts';
import { storedWorkout } from '../../workout/stored.ts';
import type { Mending } from './mending.ts';
import { withText } from './resize.ts';

const LEAST_CHANGE = 0.02;
const EASINGS = [0.97, 0.94, 0.91, 0.88, 0.85, 0.8, 0.75, 0.7];

/** Today's threshold over the last different one that an activity was recorded with. */
function changeOf(
  { activities }: FitnessInputs,
  event: CalendarEvent,
  name: 'ftp' | 'threshold_speed',
  context: WorkoutContext,
): number | undefined {
  const now = thresholdsOf(context)[name] ?? 0;
  return activities
    .filter(({ sport, indoor }) => sport === event.sport && Boolean(indoor) === Boolean(event.indoor))
    .sort((a, b) => b.date.localeCompare(a.date))
    .map(({ thresholds }) => now / (thresholds?.[name] ?? now))
    .find((ratio) => ratio > 0 && Math.abs(ratio - 1) >= LEAST_CHANGE);
}

const isInWatts = ({ power }: Step): boolean => power?.units === 'w';
const isInPace = ({ pace }: Step): boolean => pace?.units.startsWith('secs') ?? false;

function withThresholdsOver(athlete: Athlete, change: number): Athlete {
  const over = (value: number | undefined): number | undefined => value && value / change;
  const sport_settings = athlete.sport_settings.map((own) => ({
    ...own,
    ftp: over(own.ftp),
    indoor_ftp: over(own.indoor_ftp),
    threshold_speed: over(own.threshold_speed),
  }));
  return { ...athlete, sport_settings };
}

/** The stored load and time still rest on the threshold that the workout was saved with, so none is scaled twice. */
function isSavedBefore(event: CalendarEvent, athlete: Athlete, change: number): boolean {
  const { description = '', sport = 'Other', indoor, load, moving_s } = event;
  const apart = (stored?: number, predicted?: number): number =>
    stored && predicted ? Math.abs(stored / predicted - 1) : 0;
  const misfit = (whose: Athlete): number => {
    const { prediction } = storedWorkout(splitDescription(description).workout, workoutContext(whose, sport, indoor));
    return apart(load, prediction.load) + apart(moving_s, prediction.duration);
  };
  return misfit(withThresholdsOver(athlete, change)) < misfit(athlete);
}

export function followThresholds(mending: Mending): void {
  const { inputs } = mending;
  for (const event of mending.open) {
    const isFixed = [isInWatts, isInPace].find((test) => countedSteps(stepsOf(event)).some(({ step }) => test(step)));
    if (!isFixed) continue;
    const isWatts = isFixed === isInWatts;
    const { description = '', sport = 'Other', indoor } = event;
    const context = workoutContext(inputs.athlete, sport, indoor);
    const before = storedWorkout(splitDescription(description).workout, context);
    const change = changeOf(inputs, event, isWatts ? 'ftp' : 'threshold_speed', context);
    const follows = change && isSavedBefore(event, inputs.athlete, change) ? change : 1;
    const scale = (factor: number): Step[] =>
      mapSteps(before.layout, (step) => (isFixed(step) ? scaleTargets([step], factor, context) : step));
    const scaledBy = (factor: number): typeof before =>
      factor === 1 ? before : adjustWorkout({ ...before, layout: scale(factor) }, {}, context);
    const factor = [1, ...EASINGS]
      .map((easing) => easing * follows)
      .find((each) => !breakdownOf(scaledBy(each).steps, context));
    if (factor === undefined || factor === 1) continue;
    const cause = `${factor === follows ? 'follows the new' : 'beyond the athlete at the present'} ${isWatts ? 'FTP' : 'threshold pace'}`;
    const after = withText(event, { workout: scaledBy(factor).text }, inputs.athlete);
    mending.replace(event, after, `${cause}: ${isWatts ? 'watts' : 'paces'} at ${round(100 * factor)}%`);
  }
}
