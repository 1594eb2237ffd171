// What an athlete does in one sport on each weekday, going by the habit weeks.

import { median } from 'simple-statistics';
import { startOfWeek, WEEKDAYS, weekdayIndex } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { isHardOverall } from '../../training/hard.ts';
import { type Activity, startSecond } from '../../training/records/activity.ts';
import { matchesSport } from '../../training/sports.ts';
import { type Amount, amountOf, NOTHING, total, usualSpeed } from '../amount.ts';
import type { Habits } from '../habits.ts';
import { isLongRace } from '../training-done.ts';

export interface UsualDay {
  /** The share of the weeks in which it is trained on. */
  often: number;
  /** Those of half the weeks or more, the longest first. */
  sessions: Amount[];
  isHard: boolean;
}

export interface UsualWeek {
  /** Monday first. */
  days: UsualDay[];
  /** The weekday of the longest usual session, where that stands out. */
  longDay?: number;
  /** A week's longest session, whatever its day. */
  long: Amount;
}

/** Recordings with less between them, such as a warm-up and its intervals, are one session. */
const APART_S = 2 * 3600;
/** Anything shorter is an errand. */
export const SHORTEST_S = 900;

/** Of a long session over the middle one. */
const STANDS_OUT = 1.2;

const longestFirst = (a: Amount, b: Amount): number => b.seconds - a.seconds;
const middleOf = (amounts: readonly Amount[]): Amount =>
  amounts.length > 0
    ? { seconds: median(amounts.map(({ seconds }) => seconds)), metres: median(amounts.map(({ metres }) => metres)) }
    : NOTHING;

/** Of one day, the longest first. */
function sessionsOf(activities: readonly Activity[], sport: string): Amount[] {
  const sessions: Amount[][] = [];
  let end = Number.NaN;
  for (const one of activities.toSorted((a, b) => startSecond(a) - startSecond(b))) {
    const amount = amountOf(one.moving_s, one.distance_m, usualSpeed(sport));
    if (startSecond(one) - end < APART_S) sessions.at(-1)?.push(amount);
    else sessions.push([amount]);
    end = startSecond(one) + amount.seconds;
  }
  return sessions
    .map(total)
    .filter(({ seconds }) => seconds >= SHORTEST_S)
    .sort(longestFirst);
}

export function usualWeek({ activities, weeks }: Habits, sport: string): UsualWeek {
  const own = activities.filter((one) => matchesSport(one.sport, sport) && !isLongRace(one));
  const done = [...groupBy(own, ({ date }) => date)]
    .map(([date, each]) => ({ date, sessions: sessionsOf(each, sport), isHard: each.some(isHardOverall) }))
    .filter(({ sessions }) => sessions.length > 0);
  const isHabit = (times: readonly unknown[]): boolean => times.length >= weeks / 2;
  const days = WEEKDAYS.map((_, day): UsualDay => {
    const dates = done.filter(({ date }) => weekdayIndex(date) === day);
    return {
      often: dates.length / weeks,
      sessions: [0, 1]
        .map((nth) => dates.flatMap(({ sessions }) => sessions[nth] ?? []))
        .filter(isHabit)
        .map(middleOf),
      isHard: isHabit(dates.filter(({ isHard }) => isHard)),
    };
  });
  const longest = [...groupBy(done, ({ date }) => startOfWeek(date)).values()].flatMap((week) =>
    week
      .flatMap(({ sessions }) => sessions)
      .sort(longestFirst)
      .slice(0, 1),
  );
  const lengths = days.map(({ sessions }) => sessions[0]?.seconds ?? 0);
  const most = Math.max(...lengths);
  const standsOut = most > STANDS_OUT * middleOf(done.flatMap(({ sessions }) => sessions)).seconds;
  return { days, long: middleOf(longest), longDay: standsOut ? lengths.lastIndexOf(most) : undefined };
}
