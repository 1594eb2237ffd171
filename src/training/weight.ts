import type { IsoDate } from '../lib/dates.ts';
import type { Athlete } from './records/athlete.ts';

interface Weighing {
  weight_kg?: number;
  /** None for the profile's. */
  date?: IsoDate;
}

/** The profile's weight, else the latest in wellness, else in an activity. Both lists are in date order. */
export function currentWeight(
  { weight_kg }: Athlete,
  wellness: readonly Weighing[] = [],
  activities: readonly Weighing[] = [],
): Weighing {
  if (weight_kg) return { weight_kg };
  const isWeighed = (record: Weighing): boolean => record.weight_kg !== undefined;
  return wellness.findLast(isWeighed) ?? activities.findLast(isWeighed) ?? {};
}
