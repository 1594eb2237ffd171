import {
  addDays,
  type DateRange,
  earlier,
  type IsoDate,
  later,
  periodsIn,
  startOfWeek,
  WEEKDAYS,
  weekdayIndex,
  within,
} from '../lib/dates.ts';
import { sum } from '../lib/numbers.ts';
import type { FitnessInputs } from '../training/fitness/series.ts';
import { LOAD, TIME } from '../training/metrics/activity-metrics.ts';
import { rollUp } from '../training/metrics/metric.ts';
import type { Activity } from '../training/records/activity.ts';
import { matchesSport } from '../training/sports.ts';
import { breaksOf, isInBreak } from './layoffs.ts';
import { trainingDone } from './training-done.ts';

export const HABIT_WEEKS = 4;
const LAST_OPENING_DAY = WEEKDAYS.indexOf('Wed');
/** A weekday with less of the load than this is a rest day with some stretching in it. */
const LEAST_DAY_SHARE = 0.04;
/** Steady endurance training, for an athlete with no history to tell. */
const USUAL_LOAD_PER_HOUR = 50;

/** How the athlete trained in the last whole weeks. */
export interface Habits {
  weeks: number;
  activities: readonly Activity[];
  /** The service's own total, which counts restricted activities too. */
  weeklyLoad: number;
  /** Of a week's load, Monday first. A weekday that is mostly a rest day has none. */
  weekdayShares: number[];
  loadPerHour(sport?: string): number;
}

export function habitRange(today: IsoDate): DateRange {
  const monday = startOfWeek(today);
  return { from: addDays(monday, -7 * HABIT_WEEKS), to: addDays(monday, -1) };
}

/** The past that planning looks at: the habit weeks, and as many again to see past an illness. */
export const planningHistory = (today: IsoDate): DateRange => ({
  from: addDays(startOfWeek(today), -14 * HABIT_WEEKS),
  to: today,
});

/** The last whole weeks that no illness or break touched, from the first training on. A new account has only this week. */
export function habitWeeks(inputs: FitnessInputs): DateRange[] {
  const { activities, wellness, today } = inputs;
  const trained = [...activities, ...wellness.filter(({ fatigue_load }) => fatigue_load)];
  const first = later(planningHistory(today).from, trained.map(({ date }) => date).reduce(earlier, today));
  const over = periodsIn({ from: startOfWeek(first), to: addDays(startOfWeek(today), 6) }, 'week').slice(0, -1);
  // A history that opens late in a week shows only a part of that week.
  const whole = over.length > 1 && weekdayIndex(first) > LAST_OPENING_DAY ? over.slice(1) : over;
  const breaks = breaksOf(inputs);
  const healthy = whole.filter((week) => !isInBreak(breaks, week));
  const weeks = (healthy.length > 0 ? healthy : whole).slice(-HABIT_WEEKS);
  return weeks.length > 0 ? weeks : [{ from: startOfWeek(today), to: today }];
}

function hourlyLoad(activities: readonly Activity[], sport?: string): number | undefined {
  const measured = activities.filter((one) => one.load && one.moving_s && matchesSport(one.sport, sport));
  const seconds = rollUp(TIME, measured);
  return seconds && (3600 * (rollUp(LOAD, measured) ?? 0)) / seconds;
}

export function habitsOf(inputs: FitnessInputs): Habits {
  const weeks = habitWeeks(inputs);
  const isCounted = (date: IsoDate): boolean => weeks.some((week) => within(date, week));
  const activities = trainingDone(inputs.activities).filter(({ date }) => isCounted(date));
  const trained = inputs.wellness.filter(({ date, fatigue_load }) => fatigue_load && isCounted(date));
  const loadOn = (days: typeof trained): number => sum(days.map(({ fatigue_load = 0 }) => fatigue_load));
  const isOpen = WEEKDAYS.map(
    (name) => inputs.athlete.availability.find(({ day }) => day === name)?.availability !== 'unavailable',
  );
  const habitual = isOpen.map((open, index) => {
    const days = trained.filter(({ date }) => weekdayIndex(date) === index);
    const isHabit = days.length >= HABIT_WEEKS / 2 && loadOn(days) >= LEAST_DAY_SHARE * loadOn(trained);
    return open && isHabit ? loadOn(days) : 0;
  });
  // Where most of the load falls on no regular weekday, the few regular ones would have to carry the whole week.
  const weights = sum(habitual) > loadOn(trained) / 2 ? habitual : isOpen.map(Number);
  return {
    weeks: weeks.length,
    activities,
    weeklyLoad: loadOn(trained) / weeks.length,
    weekdayShares: weights.map((weight) => weight / (sum(weights) || 1)),
    loadPerHour: (sport) => hourlyLoad(activities, sport) ?? hourlyLoad(activities) ?? USUAL_LOAD_PER_HOUR,
  };
}
