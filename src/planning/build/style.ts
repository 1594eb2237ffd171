// How one athlete's sessions in one sport are written: their measure, their units and their round numbers.

import { round } from '../../lib/numbers.ts';
import type { Basis } from '../../training/records/athlete.ts';
import { METRES_PER_YARD } from '../../training/units.ts';
import { workoutContext } from '../../workout/context.ts';
import { defaultBasis } from '../../workout/habits.ts';
import { thresholdsOf } from '../../workout/resolve.ts';
import { timed } from '../../workout/service/predict.ts';
import { MILE } from '../../workout/service/words.ts';
import { PERCENT_UNITS, rangeOf, type Step, type WorkoutContext } from '../../workout/steps.ts';
import { type RecentTraining, trainingIn } from '../recent-training.ts';
import { type Discipline, EFFORTS, type Effort } from './efforts.ts';

/** A size is metres, or seconds on the bike. */
export interface Style {
  sport: Discipline;
  context: WorkoutContext;
  /** None without a threshold. */
  basis?: Basis;
  /** The size of a kilometre or mile, a pool's metre or yard, or a minute. */
  unit: number;
  suffix: string;
  /** The size covered in a second of easy going: the slower of the athlete's own and the service's estimate. */
  rate: number;
}

/** The smallest session that is worth changing for. */
export const SMALLEST: Record<Discipline, number> = { Run: 2400, Ride: 1500, Swim: 600 };
/** Of the time in a pool. The rest is spent at the wall. */
const SWIMMING = 0.88;

export function stepAt({ sport, basis }: Pick<Style, 'sport' | 'basis'>, effort: Effort, size: number): Step {
  const band = basis && effort[basis];
  const length = sport === 'Ride' ? { duration: Math.round(size) } : { distance: round(size, 4) };
  if (!basis || !band) return { text: effort.feel, ...length };
  return { text: effort.cue, ...length, [basis]: rangeOf(PERCENT_UNITS[basis], ...band) };
}

export function styleOf(sport: Discipline, recent: RecentTraining): Style {
  const { athlete } = recent;
  const context = workoutContext(athlete, sport);
  const { ftp, lthr, threshold_speed } = thresholdsOf(context);
  const preferred = sport === 'Swim' ? 'pace' : defaultBasis(context, 'word');
  const basis = { power: ftp, hr: lthr, pace: threshold_speed }[preferred] ? preferred : undefined;
  if (sport === 'Ride') return { sport, context, basis, unit: 60, suffix: 'min', rate: 1 };
  const { duration = 1 } = timed(stepAt({ sport, basis }, EFFORTS[sport].easy, 1000), context);
  const rate = Math.min(1000 / duration, trainingIn(recent, sport) ? recent.speed(sport) : Number.POSITIVE_INFINITY);
  if (sport === 'Run') {
    const suffix = athlete.units.distance;
    return { sport, context, basis, unit: suffix === 'mi' ? MILE : 1000, suffix, rate };
  }
  const inYards = context.paceUnit === '100y';
  return {
    sport,
    context,
    basis,
    unit: inYards ? METRES_PER_YARD : 1,
    suffix: inYards ? 'yd' : 'm',
    rate: rate * SWIMMING,
  };
}

export const downTo = (size: number, grain: number): number => grain * Math.floor(size / grain + 1e-6);

/** The step between the sizes that a coach would write for a session of about this one. */
export function grainOf({ sport, unit }: Style, size: number): number {
  if (sport === 'Ride') return unit * (size >= 5400 ? 15 : 5);
  return sport === 'Swim' ? 100 * unit : size < 4 * unit ? unit / 2 : unit;
}

export const roundedDown = (style: Style, size: number): number => downTo(size, grainOf(style, size));

/** Such as `12 km`, `800 m`, `45 min` or `3h15`. */
export function sizeName({ sport, unit, suffix }: Style, size: number): string {
  const amount = round(size / unit, 1);
  if (sport === 'Ride' && amount >= 120)
    return `${Math.floor(amount / 60)}h${String(amount % 60 || '').padStart(amount % 60 && 2, '0')}`;
  return sport === 'Run' && size < 1601 && size !== unit && size % 100 === 0 ? `${size} m` : `${amount} ${suffix}`;
}
