// The time, distance and load that a caller gives for a workout, beside what its steps come to.
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { parseDistance } from '../../training/distance.ts';
import type { Units } from '../../training/units.ts';
import type { Totals } from '../../workout/planned.ts';

export interface GivenAmounts {
  minutes?: number;
  distance?: string;
  load?: number;
}

export const AMOUNT_FIELDS = { minutes: 'moving_s', distance: 'distance_m', load: 'load' } as const;

/** How far a total that is written with new steps may be from theirs, and still only describe them. */
const ESTIMATE_SHARE = { minutes: 0.1, distance: 0.15, load: 0.25 };
/** Without new steps, a total that differs by more than its rounding asks for another workout. */
const ROUNDING = { minutes: 30, distance: 80, load: 1 };

export function amountsOf({ minutes, distance, load }: GivenAmounts, units: Units): Totals {
  return {
    moving_s: minutes && round(minutes * 60),
    // A distance is text, so its schema lets a placeholder's zero through.
    distance_m: (distance && round(parseDistance(distance, units), 1)) || undefined,
    load: round(load),
  };
}

/** The amounts that the steps leave open. One that they settle is dropped if it agrees with them, or else refused. */
export function besideSteps(given: Totals, steps: Totals, areNew: boolean): Totals {
  const open = { ...given };
  for (const name of ['minutes', 'distance', 'load'] as const) {
    const [said, theirs] = [given[AMOUNT_FIELDS[name]], steps[AMOUNT_FIELDS[name]]];
    if (said === undefined || theirs === undefined) continue;
    if (Math.abs(said - theirs) > Math.max(ROUNDING[name], areNew ? theirs * ESTIMATE_SHARE[name] : 0)) {
      const total = {
        minutes: `${round(theirs / 60)} minutes`,
        distance: `${round(theirs)} m`,
        load: `a load of ${round(theirs)}`,
      };
      throw new UserError(
        `${name} cannot be set beside steps, which come to ${total[name]}. Leave it out, or change the steps: adjust_workout shortens or scales them.`,
      );
    }
    delete open[AMOUNT_FIELDS[name]];
  }
  return open;
}
