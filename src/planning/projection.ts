import { addDays, eachDay, type IsoDate, startOfWeek } from '../lib/dates.ts';
import { present } from '../lib/lists.ts';
import { loadOf, stepDay } from '../training/fitness/model.ts';
import {
  completedLoad,
  currentState,
  type FitnessInputs,
  fitnessByDate,
  rampOf,
  recordedDays,
  type SeriesDay,
  stateBeforeToday,
} from '../training/fitness/series.ts';
import type { FitnessState } from '../training/fitness/state.ts';
import { type Schedule, type Session, scheduleOf } from './schedule.ts';

export interface ProjectedDay extends SeriesDay {
  load: number;
  /** What is taken to be done on the day, beside what has been. */
  sessions: readonly Session[];
}

/** The end of each day from today to `last`: what is done today, plus the schedule. Empty for an account without fitness. */
export function project(inputs: FitnessInputs, last: IsoDate, schedule: Schedule = scheduleOf(inputs)): ProjectedDay[] {
  const { athlete, model, today } = inputs;
  const recorded = recordedDays(inputs.wellness).filter(({ date }) => date <= today);
  const fitnessOn = fitnessByDate(recorded);
  const days: ProjectedDay[] = [];
  let state: FitnessState | undefined = stateBeforeToday(inputs);
  for (const date of eachDay({ from: today, to: last })) {
    const sessions = schedule(date);
    const planned = loadOf(athlete, sessions);
    const done = date === today ? completedLoad(inputs, date) : { fitness: 0, fatigue: 0 };
    const load = { fitness: planned.fitness + done.fitness, fatigue: planned.fatigue + done.fatigue };
    // A new account has no yesterday, and starts from the service's value for today.
    state = state ? stepDay(model, state, date, load) : recorded.at(-1);
    if (!state) break;
    const { fitness, fatigue } = state;
    const ramp = rampOf({ date, fitness, fatigue }, fitnessOn.set(date, fitness));
    days.push({ date, fitness, fatigue, ramp, load: load.fatigue, fitness_load: load.fitness, sessions });
  }
  return days;
}

/** A morning's state is that at the end of the day before. `date` is after today, and need not have a race on the calendar. */
export const raceMorning = (inputs: FitnessInputs, date: IsoDate): ProjectedDay | undefined =>
  project(inputs, addDays(date, -1), scheduleOf(inputs, date)).at(-1);

/** The days from today as every tool shows them: today from completed training, and later ones projected. */
export const shownDays = (inputs: FitnessInputs, projected: readonly ProjectedDay[]): SeriesDay[] =>
  present([currentState(inputs), ...projected.slice(1)]);

/** The most that fitness gains in a week of these days. What was gained before them is left out. */
export function steepestRamp(days: readonly ProjectedDay[]): number {
  const known = fitnessByDate(days);
  return Math.max(...days.map((day) => rampOf(day, known) ?? day.fitness - (days[0]?.fitness ?? 0)));
}

/** What a projection rests on, beside the loads of planned workouts. */
export interface Assumptions {
  /** The first day on which usual training stands in for the calendar. */
  usualFrom?: IsoDate;
  usesTargets: boolean;
  /** Planned workouts and races that count as 0. */
  withoutLoad: number;
  estimatesRaces: boolean;
  /** The first of the days at the end on which nothing is planned, where they are a week or more. */
  restFrom?: IsoDate;
  /** The first day of an empty week or more that training follows. */
  gapFrom?: IsoDate;
  /** The Monday of the first week whose workouts leave it far under its target. */
  thinWeek?: IsoDate;
}

export function assumptionsOf(days: readonly ProjectedDay[]): Assumptions {
  const all = days.flatMap(({ sessions }) => sessions);
  const trains = ({ sessions, load }: ProjectedDay): boolean => sessions.length > 0 || load > 0;
  const last = days.findLastIndex(trains);
  const rest = days.slice(last + 1);
  const thin = days.find(({ sessions }) => sessions.some(({ isUnderTarget }) => isUnderTarget));
  return {
    usualFrom: days.find(({ sessions }) => sessions.some(({ standIn }) => standIn === 'usual'))?.date,
    usesTargets: all.some(({ standIn }) => standIn === 'target'),
    withoutLoad: all.filter(({ load }) => load === undefined).length,
    estimatesRaces: all.some(({ isEstimate }) => isEstimate),
    restFrom: rest.length >= 7 ? rest[0]?.date : undefined,
    gapFrom: days.find((_, index) => index < last && !days.slice(index, index + 7).some(trains))?.date,
    thinWeek: thin && startOfWeek(thin.date),
  };
}
