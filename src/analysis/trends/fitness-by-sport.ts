import { addDays, type DateRange, daysBetween, daysUpTo, eachDay, type IsoDate } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { loadOf, timeConstantsOn } from '../../training/fitness/model.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { type FitnessDay, type FitnessState, stepFitness } from '../../training/fitness/state.ts';
import { TIME } from '../../training/metrics/activity-metrics.ts';
import { rollUp } from '../../training/metrics/metric.ts';
import type { Activity } from '../../training/records/activity.ts';
import { sportFamily } from '../../training/sports.ts';

export const SHARE_DAYS = 42;

/** After 300 days, under 0.1% of the starting value is left in a 42-day average. */
export const warmUpTo = (last: IsoDate): DateRange => daysUpTo(last, 300);

interface SportFitness extends FitnessState {
  sport: string;
  /** Of the time in the last `SHARE_DAYS`; none when there was no training. */
  timePct?: number;
  daysSince: number;
}

type Loads = Pick<FitnessInputs, 'athlete' | 'model' | 'activities'>;

const NONE: FitnessState = { fitness: 0, fatigue: 0 };

/** What some activities add to each day's state. The model is linear, so their share can be stepped by itself. */
function shareOf({ athlete, model, activities }: Loads, range: DateRange): Map<IsoDate, FitnessState> {
  const byDay = groupBy(activities, ({ date }) => date);
  let state = NONE;
  return new Map(
    eachDay(range).map((date) => {
      state = stepFitness(state, loadOf(athlete, byDay.get(date) ?? []), timeConstantsOn(model, date));
      return [date, state];
    }),
  );
}

/** A range's days as they would be without some of its activities. */
export function fitnessWithout(loads: Loads, days: readonly FitnessDay[], range: DateRange): FitnessDay[] {
  const share = shareOf(loads, range);
  return days.map(({ date, fitness, fatigue }) => {
    const own = share.get(date) ?? NONE;
    return { date, fitness: fitness - own.fitness, fatigue: fatigue - own.fatigue };
  });
}

/** The service keeps one fitness per athlete, so each sport's is modelled from its own activities. Fittest first. */
export function fitnessBySport({ athlete, model, activities }: Loads, last: IsoDate): SportFitness[] {
  const recentTime = (some: readonly Activity[]): number =>
    rollUp(
      TIME,
      some.filter(({ date }) => date > addDays(last, -SHARE_DAYS)),
    ) ?? 0;
  const whole = recentTime(activities);
  const readable = activities.filter(({ restricted, sport }) => !restricted && sport !== 'Transition');
  const sports = [...groupBy(readable, ({ sport = '' }) => sportFamily(sport))].map(([sport, own]) => {
    const state = shareOf({ athlete, model, activities: own }, warmUpTo(last)).get(last) ?? NONE;
    const timePct = whole > 0 ? (100 * recentTime(own)) / whole : undefined;
    return { sport, ...state, timePct, daysSince: daysBetween(own.at(-1)?.date ?? last, last) };
  });
  return sports.sort((a, b) => b.fitness - a.fitness);
}
