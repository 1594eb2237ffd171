import { sum } from '../../lib/numbers.ts';
import { type Activity, startSecond } from '../../training/records/activity.ts';
import { matchesSport } from '../../training/sports.ts';

export const LONGEST_TRANSITION_MIN = 30;
/** Clocks of two devices differ a little. An activity that starts earlier than this is a second copy, not a leg. */
const LONGEST_OVERLAP_S = 120;

function secondsBetween(before: Activity, after: Activity): number {
  return startSecond(after) - startSecond(before) - clockSeconds(before);
}

/** Groups activities, given in order, into races and bricks. One that stands alone is a group of its own. */
export function legGroups(activities: readonly Activity[]): Activity[][] {
  const groups: Activity[][] = [];
  let open: Activity[] = [];
  for (const activity of activities) {
    const last = open.at(-1);
    const gap = last ? secondsBetween(last, activity) : Number.POSITIVE_INFINITY;
    if (gap < -LONGEST_OVERLAP_S) groups.push([activity]);
    else if (gap <= LONGEST_TRANSITION_MIN * 60) open.push(activity);
    else {
      open = [activity];
      groups.push(open);
    }
  }
  return groups;
}

/** The series that holds an activity or, without an id, the longest one on a date. */
export function legsAround(activities: readonly Activity[], { id, date }: { id?: string; date: string }): Activity[] {
  const [legs = []] = legGroups(activities.filter(({ restricted }) => !restricted))
    .filter((group) => group.some((leg) => (id ? leg.id === id : leg.date === date)))
    .sort((a, b) => b.length - a.length);
  return legs;
}

/** The activities that are a part of some race or brick. */
export const legsAmong = (activities: readonly Activity[]): Activity[] =>
  legGroups(activities).flatMap((group) => (group.length > 1 ? group : []));

interface TimedLegs {
  legs: { leg: Activity; seconds: number; gap_s?: number }[];
  total_s: number;
}

/** A race's clock runs through stops and transitions. */
export function timeLegs(group: readonly Activity[]): TimedLegs {
  const legs = group.map((leg, index) => {
    const before = group[index - 1];
    return { leg, seconds: clockSeconds(leg), gap_s: before && secondsBetween(before, leg) };
  });
  return { legs, total_s: sum(legs.map(({ seconds, gap_s = 0 }) => seconds + gap_s)) };
}

export interface Brick {
  ride: Activity;
  run: Activity;
}

export function brickIn(group: readonly Activity[]): Brick | undefined {
  const legs = group.filter(({ sport }) => sport !== 'Transition');
  const index = legs.findLastIndex(
    (leg, at) => matchesSport(leg.sport, 'Run') && matchesSport(legs[at - 1]?.sport, 'Ride'),
  );
  const [ride, run] = [legs[index - 1], legs[index]];
  return ride && run && { ride, run };
}

/** The ids of the runs that followed a ride. */
export function runsOffTheBike(activities: readonly Activity[]): Set<string> {
  return new Set(legGroups(activities).flatMap((group) => brickIn(group)?.run.id ?? []));
}

/** As a race's clock counts it, stops included. */
export const clockSeconds = ({ elapsed_s, moving_s = 0 }: Activity): number => elapsed_s ?? moving_s;
