import { groupBy } from '../lib/lists.ts';
import { sum } from '../lib/numbers.ts';
import type { Activity } from '../training/records/activity.ts';
import { sportFamily } from '../training/sports.ts';
import { trainingDone } from './training-done.ts';

/** A sport with less of the training than this gets no targets of its own. */
const LEAST_SHARE = 0.1;
const MOST_SPORTS = 4;

export interface SportPart {
  sport: string;
  /** Shares of the whole, which each add up to 1. */
  load: number;
  time: number;
}

/** The sports that make up some training, the biggest first. */
export function sportMix(activities: readonly Activity[]): SportPart[] {
  const families = [...groupBy(trainingDone(activities), ({ sport }) => sport && sportFamily(sport))].flatMap(
    ([sport, own]) =>
      sport
        ? { sport, load: sum(own.map(({ load = 0 }) => load)), time: sum(own.map(({ moving_s = 0 }) => moving_s)) }
        : [],
  );
  // Where nothing has a load, time stands in for it, and the reverse.
  const shares = (parts: SportPart[]): SportPart[] => {
    const [loads, times] = [sum(parts.map(({ load }) => load)), sum(parts.map(({ time }) => time))];
    return parts.map(({ sport, load, time }) => ({
      sport,
      load: loads ? load / loads : time / times,
      time: times ? time / times : load / loads,
    }));
  };
  const main = shares(families).filter(({ load }) => load >= LEAST_SHARE);
  return shares(main.sort((a, b) => b.load - a.load).slice(0, MOST_SPORTS));
}

export const mixText = (mix: readonly SportPart[]): string =>
  mix.map(({ sport, load }) => `${sport} ${Math.round(100 * load)}%`).join(', ');
