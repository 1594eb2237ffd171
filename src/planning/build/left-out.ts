// The sessions that the athlete named and that a plan does not hold.

import { eachDay, type IsoDate } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { sportFamily } from '../../training/sports.ts';
import type { Planned } from './diary.ts';
import type { Pattern, Slot } from './pattern.ts';

export interface LeftOut extends Slot {
  date: IsoDate;
}

/** A day off that the athlete gave is no surprise to them. */
export function leftOutOf(pattern: Pattern, workouts: readonly Planned[], from: IsoDate, to: IsoDate): LeftOut[] {
  const byDay = groupBy(workouts, ({ date }) => date);
  return eachDay({ from, to }).flatMap((date) => {
    const unclaimed = new Set(byDay.get(date));
    const isHeld = ({ sport, workout }: Slot): boolean => {
      const same = [...unclaimed].find(
        (one) => sportFamily(one.sport) === sportFamily(sport) && Boolean(one.isFixed) === Boolean(workout),
      );
      return same !== undefined && unclaimed.delete(same);
    };
    const named = pattern.slotsOn(date).filter(({ isGiven }) => isGiven && pattern.limitOn(date) > 0);
    return named.filter((slot) => !isHeld(slot)).map((slot) => ({ ...slot, date }));
  });
}
