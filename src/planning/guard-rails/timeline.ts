// Training done and training planned as one record, so that a planned session counts for those after it.

import { reviewCalendar } from '../../analysis/compliance.ts';
import { ALL_TIME, addDays, type DateRange, type IsoDate, startOfWeek, within } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import { rulesOut } from '../../training/day-limits.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type CalendarEvent, covers, isRace } from '../../training/records/calendar.ts';
import { sportFamily, sportOf } from '../../training/sports.ts';
import { type Amount, amountOf, largest, NOTHING, ofSize, scaled, sizeOf, total } from '../amount.ts';
import { HABIT_WEEKS, habitsOf } from '../habits.ts';
import { costing, returnShare, weekReturnShare } from '../layoffs.ts';
import { legOf, type RaceDay, raceDaysOf } from '../race-days.ts';
import { LONGEST_OF_DAYS, type RecentTraining, recentTraining, trainingIn } from '../recent-training.ts';
import { longRunOf } from '../targets.ts';
import { amountIn, familyOf } from '../workout-amount.ts';
import { mostAbsorbed, mostAfter, mostInMonth, mostOnReturn, type Span } from './limits.ts';

/** The part of a weekly target that its longest session is taken to be, where the target names none. */
const LONGEST_OF_TARGET = 0.45;

/** A planned session is a base only for those that come this much later. */
const ABSORBED_IN_DAYS = 5;

export interface Session extends Amount {
  date: IsoDate;
  /** A family, such as Run. */
  sport: string;
  /** `target` is a whole week, on its Sunday, in which the sport has a target and no workout. */
  kind: 'done' | 'workout' | 'race' | 'target';
  event?: CalendarEvent;
  /** Of a target. */
  longest?: Amount;
}

export interface Timeline {
  inputs: FitnessInputs;
  recent: RecentTraining;
  /** In date order. */
  sessions: Session[];
  /** Those to come, of every sport. */
  workouts: CalendarEvent[];
  /** Those to come, and those that were run lately. */
  races: RaceDay[];
}

function targetSessions(inputs: FitnessInputs, recent: RecentTraining, planned: readonly Session[]): Session[] {
  const [{ loadPerHour, weekdayShares }, away] = [habitsOf(inputs), inputs.events.filter(rulesOut)];
  const taken = new Set(planned.map(({ date, sport }) => `${startOfWeek(date)} ${sport}`));
  const usual = total(recent.sports.map(({ week }) => week)).seconds;
  const mix = recent.sports.map(({ sport, week }) => ({ sport, share: week.seconds / (usual || 1) }));
  const targets = inputs.events.filter(({ category, date }) => category === 'TARGET' && date >= inputs.today);
  const all = targets.flatMap((event) => {
    const { time_target_s, distance_target_m, load_target = 0 } = event;
    const monday = startOfWeek(event.date);
    // As in a projection, the days that are ruled out lose their part of the target.
    const kept = sum(weekdayShares.filter((_, day) => !away.some((entry) => covers(entry, addDays(monday, day)))));
    const shares = event.sport ? [{ sport: sportFamily(event.sport), share: 1 }] : mix;
    return shares
      .filter(({ sport }) => kept > 0 && !taken.has(`${monday} ${sport}`))
      .map(({ sport, share }): Session => {
        const seconds = time_target_s || (distance_target_m ? 0 : (3600 * load_target) / loadPerHour(event.sport));
        const week = scaled(amountOf(seconds, distance_target_m, recent.speed(sport)), share * kept);
        const named = sport === 'Run' ? longRunOf(event) : undefined;
        const longest = named ? amountOf(undefined, named, recent.speed(sport)) : scaled(week, LONGEST_OF_TARGET);
        return { ...week, date: addDays(monday, 6), sport, kind: 'target', event, longest };
      });
  });
  // Two targets for one sport and week, such as a load and a distance, describe the same training.
  const bySize = all.sort((a, b) => a.seconds - b.seconds);
  return [...new Map(bySize.map((one) => [`${one.date} ${one.sport}`, one])).values()];
}

export function sessionOf(kind: Session['kind'], one: CalendarEvent | Activity, recent: RecentTraining): Session {
  return { ...amountIn(one, recent), date: one.date, sport: familyOf(one), kind };
}

export function timelineOf(inputs: FitnessInputs): Timeline {
  const recent = recentTraining(inputs);

  const reviewed = reviewCalendar(inputs, ALL_TIME);
  const having = (...statuses: string[]): CalendarEvent[] =>
    reviewed.flatMap(({ status, event }) => (event && statuses.includes(status) ? [event] : []));
  const workouts = having('upcoming').filter((event) => !isRace(event));
  const planned = workouts.map((event) => ({ ...sessionOf('workout', event, recent), event }));
  const done = recent.done.map((activity) => sessionOf('done', activity, recent));
  const entered = raceDaysOf(having('upcoming', 'done', 'unconfirmed'), recent);
  const unentered = recent.done
    .filter(({ race, date }) => race && !entered.some((day) => day.date === date))
    .map(({ date, name, sport = 'Other', moving_s, distance_m }) => ({
      ...{ date, name, category: 'RACE_B', events: [] },
      legs: [legOf(sport, moving_s, distance_m, recent)],
    }));
  const legs = raceDaysOf(having('upcoming'), recent).flatMap(({ date, legs }) =>
    legs.map((leg): Session => ({ ...leg, date, kind: 'race' })),
  );
  const sessions = [...done, ...planned, ...legs, ...targetSessions(inputs, recent, planned)]
    .filter(({ sport }) => sportOf(sport).movement !== 'gym')
    .sort((a, b) => a.date.localeCompare(b.date));
  return { inputs, recent, sessions, workouts, races: [...unentered, ...entered] };
}

export const sessionsIn = ({ sessions }: Timeline, sport: string, range: DateRange): Session[] =>
  sessions.filter((session) => session.sport === sport && within(session.date, range));

/** With only the sessions that one sport's growth within a range goes by, since each judgement searches them all. */
export const around = (timeline: Timeline, sport: string, { from, to }: DateRange): Timeline => ({
  ...timeline,
  sessions: sessionsIn(timeline, sportFamily(sport), { from: addDays(from, -2 * LONGEST_OF_DAYS), to }),
});

export const longestOf = (sessions: readonly Session[]): Amount => largest(sessions.map((one) => one.longest ?? one));

export const biggestWeekOf = (sessions: readonly Session[]): Amount =>
  largest([...groupBy(sessions, ({ date }) => startOfWeek(date)).values()].map(total));

/**
 * The longest session before a day, or the biggest week before a Monday. It is never under today's, because a gap in
 * the calendar is a plan that is not written yet.
 */
export function baseBefore(timeline: Timeline, sport: string, span: Span, date: IsoDate): Amount {
  const own = trainingIn(timeline.recent, sport);
  const from = addDays(date, span === 'week' ? -7 * HABIT_WEEKS : -LONGEST_OF_DAYS);
  const before = sessionsIn(timeline, sportFamily(sport), { from, to: addDays(date, -1) });
  if (span === 'session') return largest([own?.longest ?? NOTHING, longestOf(before)]);
  const isAhead = date > timeline.inputs.today;
  return largest([(isAhead ? own?.biggestWeek : own?.week) ?? NOTHING, biggestWeekOf(before)]);
}

/** The same, with planned training counted only as far as it could have been absorbed, so that jumps do not compound. */
export function absorbedBefore(timeline: Timeline, sport: string, span: Span, date: IsoDate): Amount {
  const [own, base] = [trainingIn(timeline.recent, sport), baseBefore(timeline, sport, span, date)];
  if (!own?.isSure) return base;
  const [days, usual] = span === 'week' ? [7 * HABIT_WEEKS, own.biggestWeek] : [LONGEST_OF_DAYS, own.longest];
  if (sizeOf(base, sport) <= sizeOf(usual, sport)) return base;
  const before = sessionsIn(timeline, sportFamily(sport), { from: addDays(date, -2 * days), to: addDays(date, -1) });
  const isWorkout = ({ kind }: Session): boolean => kind === 'workout';
  const steps =
    span === 'week'
      ? [...groupBy(before, (one) => startOfWeek(one.date))].map(([day, week]) => ({
          day,
          size: sizeOf(total(week), sport),
          isPlanned: week.some(isWorkout),
        }))
      : before.map((one) => ({ day: one.date, size: sizeOf(one.longest ?? one, sport), isPlanned: isWorkout(one) }));
  const levelOn = (day: IsoDate, from = ''): number => {
    const last = addDays(day, -ABSORBED_IN_DAYS);
    const counted = steps.filter((step) => step.day >= from && step.day < day && (!step.isPlanned || step.day <= last));
    return Math.max(sizeOf(usual, sport), ...counted.map(({ size }) => size));
  };
  let most = 0;
  for (const step of steps.filter(({ isPlanned }) => isPlanned)) {
    if (step.size > most) most = mostAbsorbed(levelOn(step.day), sport, span);
    step.size = Math.min(step.size, most);
  }
  return scaled(base, Math.min(1, levelOn(date, addDays(date, -days)) / sizeOf(base, sport)));
}

/** The level of a month before a week, and the most that steps may add up to since. None without a sure history. */
export function monthOf(
  timeline: Timeline,
  sport: string,
  monday: IsoDate,
): { level: number; most: number } | undefined {
  const own = trainingIn(timeline.recent, sport);
  if (!own?.isSure) return undefined;
  const level = sizeOf(largest([own.biggestWeek, baseBefore(timeline, sport, 'week', addDays(monday, -21))]), sport);
  return { level, most: mostInMonth(level, sport) };
}

export const shareOn = (breaks: readonly DateRange[], span: Span, date: IsoDate): number =>
  span === 'week' ? weekReturnShare(breaks, date) : returnShare(breaks, date);

/** The longest session on a day, or the biggest week from a Monday, that raises no flag for its growth. */
export function mostOn(timeline: Timeline, sport: string, span: Span, date: IsoDate): Amount {
  const [base, share] = [
    sizeOf(absorbedBefore(timeline, sport, span, date), sport),
    shareOn(costing(timeline.recent.breaks, sport), span, date),
  ];
  const most = share < 1 ? mostOnReturn(base, share, sport, span) : mostAfter(base, sport, span);
  const inMonth = span === 'week' ? monthOf(timeline, sport, date)?.most : undefined;
  return ofSize(Math.min(most, inMonth ?? most), sport, timeline.recent.speed(sport));
}
