import { round } from '../../../lib/numbers.ts';
import { counted } from '../../../lib/text.ts';
import { type Assumptions, project } from '../../../planning/projection.ts';
import { currentState, type FitnessInputs, pendingByDay } from '../../../training/fitness/series.ts';
import { type FitnessState, type FormBand, formBand, formOf, formPercent } from '../../../training/fitness/state.ts';
import type { Athlete } from '../../../training/records/athlete.ts';
import type { Call } from '../session.ts';

type FitnessEntries = Record<'fitness' | 'fatigue' | 'form', number>;
type Banded = FitnessEntries & { form_pct?: number; band: FormBand };
type FitnessNow = Banded & { ramp?: number; basis: string; projected_after_todays_plan?: FitnessEntries };

export function fitnessEntries(state: FitnessState): FitnessEntries {
  return { fitness: round(state.fitness, 1), fatigue: round(state.fatigue, 1), form: round(formOf(state), 1) };
}

export function bandedFitness(state: FitnessState, { form_as_percent }: Athlete): Banded {
  const form_pct = form_as_percent ? round(formPercent(state)) : undefined;
  return { ...fitnessEntries(state), form_pct, band: formBand(state, form_as_percent) };
}

/** Fitness now, from completed training; and apart from it, where today's planned workouts would leave it. */
export function fitnessNow(inputs: FitnessInputs): FitnessNow | undefined {
  const now = currentState(inputs);
  if (!now) return undefined;
  const planned = pendingByDay(inputs).get(inputs.today) ?? [];
  const [endOfDay] = planned.some(({ load }) => load) ? project(inputs, inputs.today, () => planned) : [];
  return {
    ...bandedFitness(now, inputs.athlete),
    ramp: round(now.ramp, 1),
    basis: 'completed training',
    projected_after_todays_plan: endOfDay && fitnessEntries(endOfDay),
  };
}

export const PROJECTION_NOTE = 'Projected days assume that the calendar is followed.';

export function noteAssumptions({ note }: Call, assumptions: Assumptions): void {
  const { usualFrom, usesTargets, withoutLoad, estimatesRaces, restFrom, gapFrom, thinWeek } = assumptions;
  if (usualFrom)
    note(`The calendar runs out on ${usualFrom}: from there it is taken as usual weeks that hold today's fitness.`);
  if (usesTargets)
    note(
      'A week with only a target counts its load, or an estimate from its time or distance, on the usual training days, less those of illness, injury or an entry marked unavailable. Other holidays count as training.',
    );
  if (withoutLoad > 0)
    note(
      `No load is set on ${counted(withoutLoad, 'planned workout or race', 'planned workouts or races')}: counted as 0.`,
    );
  if (estimatesRaces) note('A race without a load counts an estimate from its time or distance.');
  if (thinWeek) note(`The week of ${thinWeek} counts only its workouts, which hold under half its load target.`);
  if (gapFrom) note(`A week or more from ${gapFrom} is empty, and counts as rest.`);
  if (restFrom)
    note(`Nothing is planned from ${restFrom}. Those days count as rest, which lowers fitness and lifts form.`);
}
