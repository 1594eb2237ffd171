import {
  addDays,
  type DateRange,
  daysBetween,
  eachDay,
  type IsoDate,
  periodsIn,
  startOfWeek,
} from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { mean, sum } from '../../lib/numbers.ts';
import { allowsSport, limitsOn } from '../../training/day-limits.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { type CalendarEvent, covers, isAbsence, racesAfter } from '../../training/records/calendar.ts';
import { breaksOf, costing, weekReturnShare } from '../layoffs.ts';
import type { Goal } from '../races.ts';
import type { SeasonWeek } from './layout.ts';

export const LONGEST_SEASON_WEEKS = 52;
/** What is left of a day on holiday, or with an illness or injury, that still allows training. */
const LIMITED_DAY = 0.5;

export interface CalendarWeek extends Omit<SeasonWeek, 'most'> {
  monday: IsoDate;
  /** Infinite unless every day has a limit. */
  hoursAvailable: number;
  event?: CalendarEvent;
}

interface WeekChoices {
  count?: number;
  /** Counted from 1. */
  tuneUps: readonly number[];
  isOff(date: IsoDate): boolean;
  /** Those that the season is for; none for all. */
  sports: readonly string[];
}

/** A race on a Monday or Tuesday is tapered for in the week before. */
const raceWeek = (date: IsoDate): IsoDate => startOfWeek(addDays(date, -2));

/** The Monday of the first whole week from today on. */
export const firstMonday = (today: IsoDate): IsoDate => startOfWeek(addDays(today, 6));

/** The whole weeks that are left, with the race's own. */
export const weeksUntil = (race: IsoDate, today: IsoDate): number =>
  daysBetween(firstMonday(today), raceWeek(race)) / 7 + 1;

function spanOf(date: IsoDate, today: IsoDate, count: number | undefined): DateRange {
  const [soonest, last, left] = [firstMonday(today), raceWeek(date), weeksUntil(date, today)];
  if (left < 1) throw new UserError('No whole week is left before the race. Use plan_taper.');
  if (count && count > left)
    throw new UserError(
      `Only ${left} weeks are left from Monday ${soonest} to the race. Give \`weeks\` up to ${left}.`,
    );
  return { from: addDays(last, 7 - 7 * (count ?? Math.min(left, LONGEST_SEASON_WEEKS))), to: last };
}

/** The weeks up to a goal, with what the calendar and the athlete's usual week leave of each. */
export function calendarWeeks(
  inputs: FitnessInputs,
  goal: Goal,
  { count, tuneUps, isOff, sports }: WeekChoices,
): CalendarWeek[] {
  const { athlete, events, today } = inputs;
  const weeks = periodsIn(spanOf(goal.date, today, count), 'week');
  if (tuneUps.some((week) => week >= weeks.length))
    throw new UserError(`A tune-up race must come before the goal race, which is in week ${weeks.length}.`);
  const races = racesAfter(events, today).filter(({ date }) => date < goal.date);
  const breaks = costing(breaksOf(inputs), ...(sports.length === 1 ? sports : []));
  const absences = events.filter(isAbsence);
  const isOpen = (date: IsoDate, entries: readonly CalendarEvent[]): boolean => {
    const limits = limitsOn(date, athlete, entries);
    return !limits.unavailable && (sports.length === 0 || sports.some((sport) => allowsSport(limits, sport)));
  };
  const shareOf = (date: IsoDate): number => {
    if (isOff(date) || !isOpen(date, events)) return 0;
    return absences.some((absence) => covers(absence, date)) ? LIMITED_DAY : 1;
  };
  const hoursOn = (date: IsoDate): number =>
    shareOf(date) && (limitsOn(date, athlete, events).max_training_s ?? Number.POSITIVE_INFINITY) / 3600;

  return weeks.map((week, index) => {
    const isLast = index === weeks.length - 1;
    const main = races.find(({ category, date }) => category === 'RACE_A' && raceWeek(date) === week.from);
    // A C race is trained through.
    const minor = races.find(({ category, date }) => category === 'RACE_B' && startOfWeek(date) === week.from);
    const raceDay = isLast ? goal.date : main?.date;
    const usualDays = eachDay(week).filter((date) => isOpen(date, []));
    // A Sunday race leaves the whole of its week's share to the days before it.
    const days = usualDays.filter((date) => date !== raceDay);
    const isTuneUp = minor !== undefined || tuneUps.includes(index + 1);
    return {
      monday: week.from,
      available: mean(days.map((date) => (raceDay && date > raceDay ? 0 : shareOf(date)))) ?? 0,
      regained: weekReturnShare(breaks, week.from),
      hoursAvailable: sum(days.map(hoursOn)),
      race: raceDay ? 'goal' : isTuneUp ? 'tune-up' : undefined,
      event: isLast ? goal.race : (main ?? minor),
    };
  });
}
