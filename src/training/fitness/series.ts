import { addDays, eachDay, type IsoDate } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import type { Activity } from '../records/activity.ts';
import type { Athlete } from '../records/athlete.ts';
import { type CalendarEvent, isTraining, pairings } from '../records/calendar.ts';
import type { WellnessDay } from '../records/wellness.ts';
import { type FitnessModel, loadOf, stepDay } from './model.ts';
import type { DayLoad, FitnessDay } from './state.ts';

export interface SeriesDay extends FitnessDay {
  /** As it counts towards fatigue. */
  load?: number;
  fitness_load?: number;
  /** The change in fitness over 7 days. */
  ramp?: number;
}

/** What today's state and a projection are worked out from. The lists start some days before today. */
export interface FitnessInputs {
  athlete: Athlete;
  model: FitnessModel;
  today: IsoDate;
  wellness: readonly WellnessDay[];
  activities: readonly Activity[];
  events: readonly CalendarEvent[];
}

/** The days for which the service gave both values. */
export function recordedDays(wellness: readonly WellnessDay[]): SeriesDay[] {
  return wellness.flatMap(({ date, fitness, fatigue, fatigue_load, fitness_load, ramp }) =>
    fitness === undefined || fatigue === undefined
      ? []
      : [{ date, fitness, fatigue, load: fatigue_load, fitness_load, ramp }],
  );
}

export const fitnessByDate = (days: readonly FitnessDay[]): Map<IsoDate, number> =>
  new Map(days.map(({ date, fitness }) => [date, fitness]));

/** The change in fitness over the 7 days up to a day. */
export function rampOf({ date, fitness }: FitnessDay, known: ReadonlyMap<IsoDate, number>): number | undefined {
  const weekAgo = known.get(addDays(date, -7));
  return weekAgo === undefined ? undefined : fitness - weekAgo;
}

/** Each training day's load from its activities, for days that the service gives none. Unknown where none has one. */
export function loadsByDay(athlete: Athlete, activities: readonly Activity[]): Map<IsoDate, number | undefined> {
  return new Map(
    [...groupBy(activities, ({ date }) => date)].map(([date, done]) => [
      date,
      done.some(({ load }) => load !== undefined) ? loadOf(athlete, done).fatigue : undefined,
    ]),
  );
}

/** Workouts and races from today on that no activity has completed, by date. */
export function pendingByDay({
  events,
  activities,
  today,
}: Pick<FitnessInputs, 'events' | 'activities' | 'today'>): Map<IsoDate, CalendarEvent[]> {
  const paired = pairings(events, activities);
  const pending = events.filter((event) => isTraining(event) && event.date >= today && !paired.has(event.id));
  return groupBy(pending, ({ date }) => date);
}

/** The load of what was done on a day. A restricted activity's load shows only in the service's total for the day. */
export function completedLoad(inputs: FitnessInputs, date: IsoDate): DayLoad {
  const done = inputs.activities.filter((activity) => activity.date === date);
  const visible = loadOf(inputs.athlete, done);
  const total = inputs.wellness.find((day) => day.date === date);
  if (!done.some(({ restricted }) => restricted)) {
    // The service leaves some sports out of fitness without the profile saying so.
    const countsOnlyThese = total?.fatigue_load === visible.fatigue && !pendingByDay(inputs).has(date);
    return countsOnlyThese ? { ...visible, fitness: total.fitness_load ?? visible.fitness } : visible;
  }
  const pending = loadOf(inputs.athlete, pendingByDay(inputs).get(date) ?? []);
  return {
    fitness: Math.max(visible.fitness, (total?.fitness_load ?? 0) - pending.fitness),
    fatigue: Math.max(visible.fatigue, (total?.fatigue_load ?? 0) - pending.fatigue),
  };
}

/** The state at the end of yesterday, from which today and every projection start. */
export function stateBeforeToday(inputs: FitnessInputs): SeriesDay | undefined {
  const seed = recordedDays(inputs.wellness).findLast(({ date }) => date < inputs.today);
  if (!seed) return undefined;
  return eachDay({ from: addDays(seed.date, 1), to: addDays(inputs.today, -1) }).reduce<SeriesDay>(
    (before, date) => ({ date, ...stepDay(inputs.model, before, date, completedLoad(inputs, date)) }),
    seed,
  );
}

/** Today from completed training only. The service's own value for today also counts what is merely planned. */
export function currentState(inputs: FitnessInputs): SeriesDay | undefined {
  const { today, model } = inputs;
  const before = stateBeforeToday(inputs);
  const load = completedLoad(inputs, today);
  if (before) {
    const day = { date: today, ...stepDay(model, before, today, load) };
    const ramp = rampOf(day, fitnessByDate(recordedDays(inputs.wellness)));
    return { ...day, load: load.fatigue, fitness_load: load.fitness, ramp };
  }
  // A new account has no yesterday. Its first value is right as long as nothing is planned.
  return pendingByDay(inputs).has(today) ? undefined : recordedDays(inputs.wellness).find(({ date }) => date === today);
}

/** The day of highest fitness; of equals, the latest. */
export const peakOf = (days: readonly SeriesDay[]): SeriesDay | undefined =>
  days.reduce((best, day) => (best && best.fitness > day.fitness ? best : day), days[0]);
