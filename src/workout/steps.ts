import { UserError } from '../lib/errors.ts';
import { sum } from '../lib/numbers.ts';
import type { Basis, SportSettings, Thresholds } from '../training/records/athlete.ts';

// Steps have the shape of the service's `workout_doc`, so stored and predicted workouts go through the same code.

/** A single `value`, or a range from `start` to `end` in the order written. */
export interface Target {
  value?: number;
  start?: number;
  end?: number;
  /** `%ftp`, `w`, `power_zone`, `%lthr`, `%hr`, `hr_zone`, `%pace`, `pace_zone`, `secs/km`, `rpm` and so on. */
  units: string;
  /** How the device averages the reading, such as `3s` or `lap`. */
  target?: string;
  /** For `%mmp`, the seconds of the best effort that the percentage is of. */
  mmp_duration?: number;
}

/** One step, or a repeat when it has `reps` and `steps`. Repeats do not nest. */
export interface Step {
  text?: string;
  /** Seconds. An estimate when the step has a distance. */
  duration?: number;
  /** Metres. */
  distance?: number;
  reps?: number;
  steps?: Step[];
  power?: Target;
  hr?: Target;
  pace?: Target;
  cadence?: Target;
  ramp?: boolean;
  freeride?: boolean;
  maxeffort?: boolean;
  hidepower?: boolean;
  until_lap_press?: boolean;
  intensity?: string;
  warmup?: boolean;
  cooldown?: boolean;
}

/** Whose workout it is, and for which sport. */
export interface WorkoutContext {
  sport: string;
  settings?: Thresholds & Partial<Pick<SportSettings, 'load_order' | 'workout_order' | 'pace_unit'>>;
  /** Uses the indoor FTP, as virtual sports always do. */
  indoor?: boolean;
  restingHr?: number;
  /** Metres a second for a distance without a pace, in place of the service's. */
  unpacedSpeed?: number;
}

export const BASES: readonly Basis[] = ['power', 'hr', 'pace'];
export const PERCENT_UNITS = { power: '%ftp', pace: '%pace', hr: '%lthr' };
export const TARGET_KINDS = ['power', 'hr', 'pace', 'cadence'] as const;
export type TargetKind = (typeof TARGET_KINDS)[number];

export function targetOf(units: string, start: number, end?: number): Target {
  return end === undefined ? { value: start, units } : { start, end, units };
}

/** A range, or a single value when its ends are equal. */
export function rangeOf(units: string, start: number, end: number): Target {
  return targetOf(units, start, end === start ? undefined : end);
}

export function endsOf({ value, start, end }: Target): [number, number] {
  return [start ?? value ?? 0, end ?? value ?? 0];
}

export const isTargeted = (step: Step): boolean => BASES.some((basis) => step[basis]);

export function isZone({ units }: Target): boolean {
  return units.endsWith('_zone');
}

export const isRest = ({ intensity, text = '' }: Step): boolean => intensity === 'rest' || /^rest\b/i.test(text);

/** Each step as it is written, with how often it is done. */
export function countedSteps(steps: readonly Step[]): { step: Step; count: number }[] {
  // Loops are several times quicker than `flatMap`, and nearly every figure starts here.
  const counted = [];
  for (const block of steps) for (const step of block.steps ?? [block]) counted.push({ step, count: block.reps ?? 1 });
  return counted;
}

/** The steps with each one replaced or left out, inside repeats too. */
export const mapSteps = (steps: readonly Step[], change: (step: Step) => Step | Step[]): Step[] =>
  steps.flatMap((block) => (block.steps ? { ...block, steps: block.steps.flatMap(change) } : change(block)));

/** Steps that another app stored have passed none of our limits, and may repeat a billion times. */
export const MOST_STEPS_DONE = 10_000;

export const stepsDone = (steps: readonly Step[]): number => sum(countedSteps(steps).map(({ count }) => count));

/** Every step in the order in which it is done. */
export function unrolled(steps: readonly Step[]): Step[] {
  if (stepsDone(steps) > MOST_STEPS_DONE) {
    throw new UserError(`With its repeats, the workout has more than ${MOST_STEPS_DONE} steps. Check their counts.`);
  }
  return steps.flatMap((block) => Array.from({ length: block.reps ?? 1 }, () => block.steps ?? [block]).flat());
}
