import { addDays } from '../../lib/dates.ts';
import { clamp, round } from '../../lib/numbers.ts';
import { timeConstantsOn } from '../../training/fitness/model.ts';
import { currentState, type FitnessInputs } from '../../training/fitness/series.ts';
import { type FitnessState, formOf } from '../../training/fitness/state.ts';
import { type ProjectedDay, project } from '../projection.ts';
import { type Goal, isMarathon } from '../races.ts';
import { scheduleOf } from '../schedule.ts';
import { type RunInDay, runInDays, sessionsAt, type TaperLimits } from './days.ts';
import { solveTaper, type Taper } from './solve.ts';

/** As a share of fitness, which is a day's mean load. */
const SMALLEST_WORKOUT = 0.25;
const USUAL_FORM = { share: 0.2, marathonShare: 0.33, least: 5, most: 25 };

interface TaperWishes extends TaperLimits {
  form?: number;
  /** The most days that may change. */
  days: number;
}

export interface TaperPlan extends Taper {
  goal: Goal;
  target: number;
  /** The days that may change. `loads` and `states` go with them. */
  days: RunInDay[];
  states: FitnessState[];
  /** From today to the eve, with the calendar as it is. */
  untapered: ProjectedDay[];
  /** Form on race morning with other loads on those days. */
  formWith(loads: readonly number[]): number;
}

/** The daily loads that reach a form on race morning, for an athlete who has a fitness value. */
export function taperFor(inputs: FitnessInputs, goal: Goal, wishes: TaperWishes): TaperPlan {
  const eve = addDays(goal.date, -1);
  const calendar = scheduleOf(inputs, goal.date);
  const days = runInDays(inputs, goal, wishes).slice(-wishes.days);
  const statesWith = (loads: readonly number[]): FitnessState[] => {
    const tapered = new Map(days.map((day, index) => [day.date, sessionsAt(day, loads[index] ?? 0)]));
    return project(inputs, eve, (date) => tapered.get(date) ?? calendar(date)).slice(-days.length);
  };
  const formWith = (loads: readonly number[]): number => formOf(statesWith(loads).at(-1) ?? { fitness: 0, fatigue: 0 });
  const fitness = currentState(inputs)?.fitness ?? 0;
  const share = isMarathon(goal.race) ? USUAL_FORM.marathonShare : USUAL_FORM.share;
  const target = wishes.form ?? round(clamp(share * fitness, USUAL_FORM.least, USUAL_FORM.most));
  const constants = timeConstantsOn(inputs.model, eve);
  const normal = days.map((day) => day.normal);
  const taper = solveTaper({ normal, target, formWith, constants, smallestLoad: SMALLEST_WORKOUT * fitness });
  const untapered = project(inputs, eve, calendar);
  return { ...taper, goal, target, days, states: statesWith(taper.loads), untapered, formWith };
}
