// Where a sport's week and its long session start and peak, going by the athlete's own and by what the race asks.

import { clamp } from '../../lib/numbers.ts';
import { NOTHING, sizeOf } from '../amount.ts';
import { limitsFor } from '../guard-rails/limits.ts';
import { demandsOf } from '../guard-rails/readiness.ts';
import type { Timeline } from '../guard-rails/timeline.ts';
import { habitsOf } from '../habits.ts';
import { trainingIn } from '../recent-training.ts';
import type { Aim } from './aim.ts';
import type { Discipline } from './efforts.ts';
import type { SportProgramme } from './programmes.ts';
import type { Style } from './style.ts';
import { usualWeek } from './usual-week.ts';

/** Over the start: for any plan, and towards what a good preparation holds. A short plan gains at most `aWeek`, and a long one more than `most`. */
const GROWTH = { usual: 0.25, most: 0.6, mostAWeek: 0.025, aWeek: 1.06 };
const MOST_ADDED = { Run: 16_000, Ride: 2.5 * 3600, Swim: 1500 };
/** Over the least that a race needs. */
const MARGIN = 1.15;
/** Of a beginner's largest week. */
const FIRST_WEEK = { new: 0.6, least: 0.4 };
/** The part of a week that its long session usually is. */
const LONG_OF_WEEK = { Run: 0.27, Ride: 0.35, Swim: 0.35 };
const OVER_GOOD_LONG = 1.3;
const LONGEST = { Run: 35_000, Ride: 6 * 3600, Swim: 4500 };
/** A long run ends after this time, unless that leaves it under the distance. */
const LONG_RUN = { seconds: 3.25 * 3600, metres: 26_000 };
const OF_FONDO = 0.8;
/** The least that the long session peaks at, of the athlete's usual one. Only runners give some up for a short race. */
const OF_USUAL_LONG = { Run: 0.8, Ride: 1.1, Swim: 1 };

export function peaksOf(
  timeline: Timeline,
  aim: Aim,
  { sport, rate }: Style,
  programme: SportProgramme,
  start: number,
  loads: number,
): { week: number; long: number; firstLong: number } {
  const legs = aim.race?.legs.filter((leg) => leg.sport === sport) ?? [];
  const needs = legs.map((leg) => demandsOf(leg, aim.sports.length > 1));
  const needed = (part: 'week' | 'longest'): number =>
    MARGIN * Math.max(0, ...needs.map((need) => sizeOf(need[part], sport)));
  const fondo = aim.focus === 'fondo' && legs[0] ? clamp(OF_FONDO * legs[0].seconds, 7200, LONGEST.Ride) : undefined;
  const good = { week: fondo ? 2 * fondo : programme.week, long: fondo ?? programme.long };
  const usual = start + Math.min(GROWTH.usual * start, MOST_ADDED[sport]);
  const wanted = Math.max(
    usual,
    aim.race ? Math.min(good.week, (1 + Math.max(GROWTH.most, GROWTH.mostAWeek * loads)) * start) : 0,
  );
  const week = Math.max(Math.min(wanted, start * GROWTH.aWeek ** loads), needed('week'), needed('longest') / 0.55);
  const { longest = NOTHING, sessionsPerWeek = 0 } = trainingIn(timeline.recent, sport) ?? {};
  const forWeek = Math.max(LONG_OF_WEEK[sport] * week, Math.min(sizeOf(longest, sport), 0.4 * week));
  // A big week lengthens the long session only as far as the race has use for it, or its few days need.
  const useful = Math.max(OVER_GOOD_LONG * good.long, (1.25 * week) / Math.max(3, sessionsPerWeek));
  const usualLong =
    sizeOf(usualWeek(habitsOf(timeline.inputs), sport).long, sport) * Math.min(1, start / startOf(timeline, sport));
  const long = Math.max(good.long, Math.min(forWeek, useful), needed('longest'), OF_USUAL_LONG[sport] * usualLong);
  const onFoot = sport === 'Run' ? Math.max(LONG_RUN.metres, LONG_RUN.seconds * rate) : long;
  const peak = Math.min(long, onFoot, LONGEST[sport]);
  const first = Math.min(firstLongOf(timeline, sport, start), (loads > 6 ? 0.85 : 1) * peak);
  return { week, long: peak, firstLong: Math.max(first, Math.min(usualLong, peak)) };
}

/** One recent big session is no level to start every week from. */
function firstLongOf({ recent }: Timeline, sport: Discipline, start: number): number {
  const { longest, sessionsPerWeek = 3 } = (recent.isHidden ? undefined : trainingIn(recent, sport)) ?? {};
  const forWeek = start * clamp(1.35 / sessionsPerWeek, 1.25 * LONG_OF_WEEK[sport], 0.5);
  return longest ? Math.min(sizeOf(longest, sport), forWeek) : forWeek;
}

export function startOf({ recent }: Timeline, sport: Discipline): number {
  const [own, { starter }] = [trainingIn(recent, sport), limitsFor(sport).week];
  return own ? Math.max(sizeOf(own.fullWeek, sport), FIRST_WEEK.least * starter) : FIRST_WEEK.new * starter;
}
