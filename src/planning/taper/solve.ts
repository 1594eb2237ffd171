import { clamp } from '../../lib/numbers.ts';
import { solveRising } from '../../lib/solve.ts';
import { dailyWeight, type TimeConstants } from '../../training/fitness/state.ts';

interface TaperProblem {
  /** Each day's load without a taper, up to the eve: within the day's limits, and less what is fixed. */
  normal: readonly number[];
  /** Form on race morning, given each day's load. */
  formWith(loads: readonly number[]): number;
  target: number;
  constants: TimeConstants;
  /** The load under which a workout is not worth starting. */
  smallestLoad: number;
}

export interface Taper {
  loads: number[];
  /** Set when the loads only come as near to the target as they can. */
  missed?: 'too high' | 'too low';
}

/** Each day of the descent covers at most this share of the way from normal to the floor. */
const DAILY_STEP = 0.2;
const FLOOR_SHARE = 0.3;
/** Days before the race that may become rest days, in the order of taking them. The opener on the eve goes last. */
const REST_DAYS = [2, 3, 1];
const NEAR_ENOUGH = 0.5;

/** Load too long before the race adds more fitness than fatigue by then, so cutting it only costs. */
function restHelps(daysBefore: number, { fitness_days, fatigue_days }: TimeConstants): boolean {
  const left = (days: number): number => dailyWeight(days) * (1 - dailyWeight(days)) ** (daysBefore - 1);
  return left(fatigue_days) > left(fitness_days);
}

/**
 * The loads that reach a form on race morning. A day's load costs the less fitness for the form it frees the nearer it
 * is to the race, so the cuts start on the eve and spread backwards only as far as the target needs.
 */
export function solveTaper({ normal, formWith, target, constants, smallestLoad }: TaperProblem): Taper {
  const daysBefore = (index: number): number => normal.length - index;
  const floor = normal.map((load, index) =>
    restHelps(daysBefore(index), constants) ? Math.min(load, Math.max(FLOOR_SHARE * load, smallestLoad)) : load,
  );
  const rested = REST_DAYS.map((_, count) =>
    floor.map((load, index) => (REST_DAYS.slice(0, count + 1).includes(daysBefore(index)) ? 0 : load)),
  );
  const whole = (loads: readonly number[]): number[] => loads.map(Math.round);
  if (Math.abs(formWith(normal) - target) <= NEAR_ENOUGH) return { loads: whole(normal) };
  if (formWith(normal) > target) return { loads: whole(normal), missed: 'too low' };

  let heavier = normal;
  for (const lighter of [floor, ...rested]) {
    if (formWith(lighter) >= target) {
      const between = (reach: number): number[] =>
        heavier.map((load, index) => {
          const progress = clamp((reach - daysBefore(index) + 1) * DAILY_STEP, 0, 1);
          return load + progress * ((lighter[index] ?? 0) - load);
        });
      const reach = solveRising((x) => formWith(between(x)), target, 0, normal.length + 1 / DAILY_STEP);
      return { loads: whole(between(reach)) };
    }
    heavier = lighter;
  }
  return { loads: whole(heavier), missed: formWith(heavier) < target - NEAR_ENOUGH ? 'too high' : undefined };
}
