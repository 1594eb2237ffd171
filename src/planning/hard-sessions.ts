import { reviewCalendar } from '../analysis/compliance.ts';
import { addDays, type DateRange, later } from '../lib/dates.ts';
import { present } from '../lib/lists.ts';
import { sum } from '../lib/numbers.ts';
import type { FitnessInputs } from '../training/fitness/series.ts';
import { HARD_SESSION_WORK_S, isHardOverall } from '../training/hard.ts';
import type { Athlete, Basis } from '../training/records/athlete.ts';
import { type CalendarEvent, isRace } from '../training/records/calendar.ts';
import { type Planned, perWorkout, stepsOf } from '../workout/planned.ts';
import { isHard, middlePercent } from '../workout/resolve.ts';
import { timed } from '../workout/service/predict.ts';
import { BASES, countedSteps } from '../workout/steps.ts';
import type { Flag } from './guard-rails/flag.ts';
import { hardDayFlags } from './guard-rails/rhythm.ts';

/** A run of hard days is followed this far beyond the range, so that it is counted whole. */
const LONGEST_STACK_DAYS = 14;

const hardParts = perWorkout((steps, setting) =>
  countedSteps(steps)
    .filter(({ step }) => isHard(step, setting))
    .map(({ step, count }) => ({
      seconds: count * (timed(step, setting).duration ?? 0),
      targets: BASES.map((basis) => ({ basis, percent: middlePercent(step, basis, setting) })),
    })),
);

/** The time in steps at tempo or above. */
export const hardSeconds = (event: CalendarEvent, athlete: Athlete): number =>
  sum((hardParts(event, athlete) ?? []).map(({ seconds }) => seconds));

/** The time in hard steps whose target is at least some per cent of threshold. */
export const secondsFrom = (event: Planned, athlete: Athlete, least: Record<Basis, number>): number =>
  sum(
    (hardParts(event, athlete) ?? [])
      .filter(({ targets }) => targets.some(({ basis, percent }) => percent >= least[basis]))
      .map(({ seconds }) => seconds),
  );

export function isHardSession(event: CalendarEvent, athlete: Athlete): boolean {
  if (isRace(event)) return true;
  return stepsOf(event).length > 0 ? hardSeconds(event, athlete) >= HARD_SESSION_WORK_S : isHardOverall(event);
}

/** Stacked hard days that reach into a range, counting what was done lately and what is still to come. */
export function stackedHardDays(inputs: FitnessInputs, events: readonly CalendarEvent[], range: DateRange): Flag[] {
  const around = { from: addDays(range.from, -LONGEST_STACK_DAYS), to: addDays(range.to, LONGEST_STACK_DAYS) };
  const hard = reviewCalendar({ ...inputs, events }, around).flatMap(({ status, event, activity }) => {
    if (status === 'missed' || status === 'excused') return [];
    const isHard = (event && isHardSession(event, inputs.athlete)) || (activity && isHardOverall(activity));
    return isHard ? present([activity ?? event]) : [];
  });
  return hardDayFlags(hard, later(range.from, inputs.today)).filter(({ from }) => from <= range.to);
}
