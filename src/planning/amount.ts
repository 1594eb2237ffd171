// An amount of training in one sport, as both time and distance.

import { lookupTable } from '../lib/lookup-table.ts';
import { round, sum } from '../lib/numbers.ts';
import type { Athlete } from '../training/records/athlete.ts';
import { isSwim, matchesSport, sportOf } from '../training/sports.ts';
import { displayUnit } from '../training/units.ts';
import { steadySpeed } from '../workout/usual-speed.ts';

export interface Amount {
  seconds: number;
  metres: number;
}

export const NOTHING: Amount = { seconds: 0, metres: 0 };

const USUAL_SPEEDS = lookupTable<number>({ pedal: 7, foot: 2.75, swim: 0.75 });
const OTHER_SPEED = 2;

/** Metres a second, for an athlete whose own are not known. */
export const usualSpeed = (sport: string): number =>
  steadySpeed(sport) ?? USUAL_SPEEDS[sportOf(sport).movement] ?? OTHER_SPEED;

/** Whichever of the two is missing follows from the speed. */
export function amountOf(seconds: number | undefined, metres: number | undefined, speed: number): Amount {
  return { seconds: seconds || (metres ?? 0) / speed, metres: metres || (seconds ?? 0) * speed };
}

export const scaled = ({ seconds, metres }: Amount, factor: number): Amount => ({
  seconds: seconds * factor,
  metres: metres * factor,
});

export const total = (amounts: readonly Amount[]): Amount => ({
  seconds: sum(amounts.map(({ seconds }) => seconds)),
  metres: sum(amounts.map(({ metres }) => metres)),
});

export const largest = (amounts: readonly Amount[]): Amount => ({
  seconds: Math.max(0, ...amounts.map(({ seconds }) => seconds)),
  metres: Math.max(0, ...amounts.map(({ metres }) => metres)),
});

/** Runs and swims are judged by distance, and everything else by time. */
export const goesByDistance = (sport: string): boolean => matchesSport(sport, ['Run', 'Swim']);

/** Metres or seconds, as the sport is judged. */
export const sizeOf = (amount: Amount, sport: string): number =>
  goesByDistance(sport) ? amount.metres : amount.seconds;

export const ofSize = (size: number, sport: string, speed: number): Amount =>
  goesByDistance(sport) ? amountOf(undefined, size, speed) : amountOf(size, undefined, speed);

/** Such as `21 mi`, `1500 m` or `2.5 h`. */
export function sizeText(size: number, sport: string, { units }: Athlete): string {
  if (isSwim(sport)) return `${round(size, -1)} m`;
  if (!goesByDistance(sport)) return `${round(size / 3600, 1)} h`;
  const { fromMetric, suffix } = displayUnit(units, 'distance');
  return `${round(fromMetric(size), 1)} ${suffix}`;
}
