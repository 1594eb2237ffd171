// What an athlete has been doing lately, for a briefing.

import { type DateRange, type IsoDate, periodsIn, within } from '../lib/dates.ts';
import { groupBy, present } from '../lib/lists.ts';
import { TIME } from '../training/metrics/activity-metrics.ts';
import { rollUp } from '../training/metrics/metric.ts';
import type { Activity } from '../training/records/activity.ts';
import { type Athlete, ownSettings } from '../training/records/athlete.ts';
import { matchesSport, sportFamily } from '../training/sports.ts';
import { doneTotals } from './adherence.ts';
import { countByStatus, reviewCalendar, type TrainingRecord } from './compliance.ts';

interface RecentWeek {
  monday: IsoDate;
  moving_s?: number;
  load?: number;
  /** None for an athlete who has not run in the range. */
  run_m?: number;
  /** None for an athlete who had no plan in the range. */
  missed?: number;
}

/** A week before the history's `first` day has no totals, and is left out unless something planned was missed. */
export function recentWeeks(record: TrainingRecord, range: DateRange, first = range.from): RecentWeek[] {
  const sessions = reviewCalendar(record, range);
  const runs = record.activities.filter(({ sport }) => matchesSport(sport, 'Run'));
  return periodsIn(range, 'week').flatMap((week): RecentWeek | [] => {
    const isIn = ({ date }: { date: IsoDate }): boolean => within(date, week);
    const missed = sessions.some(({ event }) => event) ? countByStatus(sessions.filter(isIn)).missed : undefined;
    if (week.to < first) return missed ? { monday: week.from, missed } : [];
    const { moving_s, load } = doneTotals(record.activities.filter(isIn));
    return {
      monday: week.from,
      moving_s,
      load,
      run_m: runs.length > 0 ? doneTotals(runs.filter(isIn)).distance_m : undefined,
      missed,
    };
  });
}

/** Each sport's share of the time, largest first. */
export function sportShares(activities: readonly Activity[]): { sport: string; timePct: number; longest_s: number }[] {
  const timed = activities.filter((activity) => activity.sport && TIME.value(activity));
  const shares = [...groupBy(timed, ({ sport = '' }) => sportFamily(sport))].map(([sport, own]) => ({
    sport,
    timePct: (100 * (rollUp(TIME, own) ?? 0)) / (rollUp(TIME, timed) ?? 1),
    longest_s: Math.max(...present(own.map(TIME.value))),
  }));
  return shares.sort((a, b) => b.timePct - a.timePct);
}

/** In seconds for power, and in metres for pace. */
const KEY_EFFORTS = [
  { sport: 'Ride', kind: 'power', points: { '5min': 300, '20min': 1200 } },
  { sport: 'Run', kind: 'pace', points: { '1km': 1000, '5km': 5000 } },
] as const;

/** The efforts that show progress in the sports done. */
export const keyEfforts = (athlete: Athlete, activities: readonly Activity[]): (typeof KEY_EFFORTS)[number][] =>
  KEY_EFFORTS.filter(
    ({ sport }) => activities.some((one) => matchesSport(one.sport, sport)) && ownSettings(athlete, sport),
  );
