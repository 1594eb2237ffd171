// The athlete's week: which sport on which day. It comes from their history, unless they give their own.

import { addDays, type IsoDate, startOfWeek, weekdayIndex } from '../../lib/dates.ts';
import { mean, sum } from '../../lib/numbers.ts';
import { allowsSport, limitsOn } from '../../training/day-limits.ts';
import { matchesSport, sportFamily } from '../../training/sports.ts';
import { goesByDistance, sizeOf } from '../amount.ts';
import type { Timeline } from '../guard-rails/timeline.ts';
import { habitsOf } from '../habits.ts';
import type { Aim } from './aim.ts';
import { DISCIPLINES, type Discipline } from './efforts.ts';
import {
  datedOn,
  dayLimits,
  isChoice,
  isGym,
  isSession,
  isWholeWeek,
  limitOf,
  UNLIMITED,
  WEEK,
  type WeekEntry,
  withLimitedDays,
} from './given-week.ts';
import { PROGRAMMES } from './programmes.ts';
import { SHORTEST_S, usualWeek } from './usual-week.ts';

/** A place for a session. Without a role, the plan decides each week whether it is hard or easy. */
export interface Slot extends Omit<WeekEntry, 'on'> {
  sport: string;
  isGiven?: boolean;
  /** The size that it has in the athlete's own week. A long session has none, since the plan sets its size. */
  usual?: number;
  isUsuallyHard?: boolean;
  /** The smaller of a day's two in one sport. */
  isSecond?: boolean;
}

export interface Pattern {
  slotsOn(date: IsoDate): Slot[];
  /** The seconds that the entries allow a day; 0 on a day off. */
  limitOn(date: IsoDate): number;
  /** Whether a day is ruled out by its date. */
  isBlackout(date: IsoDate): boolean;
  /** Whether the athlete gave the whole week, so that no other day is ever used. */
  isWhole: boolean;
}

const STRENGTH = 'WeightTraining';
/** The days that a sport takes where history does not say, the long one first. */
const USUAL_DAYS: Record<Discipline, number[]> = {
  Run: [6, 1, 3, 5, 2, 4, 0],
  Ride: [5, 1, 3, 6, 2, 4, 0],
  Swim: [4, 2, 0, 3, 1, 6, 5],
};
const RUN_DAYS_IN_TRIATHLON = [6, 3, 2, 1, 4, 0, 5];
/** A day with less than this takes one session. */
const ROOM_FOR_TWO_S = 5400;
/** A long session keeps its day while this much of it fits. */
export const ENOUGH_OF_LONG = 0.7;

function slotsFor({ on, ...entry }: WeekEntry, { sports }: Aim): Slot[] {
  const sport =
    entry.sport ?? (entry.role === 'strength' ? STRENGTH : sports.length > 1 ? 'Ride' : (sports[0] ?? 'Run'));
  const slot = { ...entry, sport, isGiven: true };
  if (entry.role !== 'brick' || matchesSport(sport, 'Run')) return [slot];
  return [
    { ...slot, role: undefined },
    { sport: 'Run', role: 'brick', isGiven: true },
  ];
}

function fewestSessions({ focus, sports }: Aim): number {
  return sports.length > 1 ? 2 : focus === 'marathon' ? 4 : 3;
}

/** Each weekday's slots. */
function weekOf({ inputs, recent }: Timeline, aim: Aim, entries: readonly WeekEntry[]): Slot[][] {
  const { sports } = aim;
  const habits = habitsOf(inputs);
  const { activities, weeks } = habits;
  const named = (day: number): WeekEntry[] => entries.filter(({ on }) => on === day);
  const [chosen, isWhole] = [entries.filter(isChoice), isWholeWeek(entries)];
  // A triathlete's days that name no sport are shared out like their usual ones.
  const isUnsorted = isWhole && sports.length > 1 && chosen.every(({ sport }) => !sport);
  const week = WEEK.map((day) =>
    named(day)
      .filter((entry) => isSession(entry) && !(isUnsorted && chosen.includes(entry)))
      .flatMap((entry) => slotsFor(entry, aim)),
  );
  const slots = (day: number): Slot[] => week[day] ?? [];
  const usual = WEEK.map((day) => limitsOn(addDays(startOfWeek(inputs.today), day), inputs.athlete, []));
  const room = (day: number, sport: string): number => {
    const limits = usual[day];
    if (!limits || limits.unavailable || !allowsSport(limits, sport) || (isWhole && !named(day).some(isSession)))
      return 0;
    return Math.min(limits.max_training_s ?? UNLIMITED, limitOf(named(day)));
  };
  const done = (day: number, sport?: string): number[] =>
    activities
      .filter((one) => weekdayIndex(one.date) === day && matchesSport(one.sport, sport))
      .map(({ moving_s = 0 }) => moving_s);
  const open = WEEK.filter((day) => sports.some((sport) => room(day, sport) > 0));
  const leastUsed = [0, 4, 2, 3, 1, 5, 6]
    .filter((day) => slots(day).length === 0)
    .sort((a, b) => sum(done(a)) - sum(done(b)));
  const daily = activities.filter((one) => matchesSport(one.sport, sports) && (one.moving_s ?? 0) >= SHORTEST_S);
  const isDaily = Math.round(new Set(daily.map(({ date }) => date)).size / weeks) === WEEK.length;
  const restDay = open.length === WEEK.length && !isDaily ? leastUsed[0] : undefined;
  const hasLong = (day: number): boolean => slots(day).some(({ role, sport }) => role === 'long' && sport !== 'Swim');

  for (const sport of (['Ride', 'Run', 'Swim'] as const).filter((each) => sports.includes(each))) {
    const order = sport === 'Run' && sports.length > 1 ? RUN_DAYS_IN_TRIATHLON : USUAL_DAYS[sport];
    const { days, longDay } = usualWeek(habits, sport);
    const usualOn = (day: number): number[] => days[day]?.sessions.map((one) => sizeOf(one, sport)) ?? [];
    const often = (day: number): number => days[day]?.often ?? 0;
    const own = (day: number): Slot | undefined =>
      slots(day).find((slot) => sportFamily(slot.sport) === sport && slot.role !== 'brick');
    const training = (day: number): Slot[] => slots(day).filter((slot) => !isGym(slot));
    const isFree = (day: number): boolean =>
      (!isWhole || isUnsorted) &&
      day !== restDay &&
      room(day, sport) > 0 &&
      !own(day) &&
      (training(day).length === 0 ||
        (sports.length > 1 && (training(day).length === 1 || often(day) > 0.5) && room(day, sport) >= ROOM_FOR_TWO_S));
    if (!WEEK.some((day) => own(day)?.role === 'long')) {
      const rate = goesByDistance(sport) ? recent.speed(sport) : 1;
      const enough = (ENOUGH_OF_LONG * (PROGRAMMES[aim.focus].sports[sport]?.long ?? 0)) / rate;
      const time = (day: number): number => Math.min(room(day, sport), own(day)?.max_s ?? UNLIMITED, enough);
      // Squares, so that one long session outweighs two short ones.
      const habit = (day: number): number => sum(done(day, sport).map((seconds) => seconds ** 2));
      const isUndecided = (day: number): boolean => own(day) !== undefined && !own(day)?.role && !own(day)?.workout;
      const [day] = order
        .filter((each) => isFree(each) || isUndecided(each))
        .sort(
          (a, b) =>
            Number(hasLong(a)) - Number(hasLong(b)) ||
            time(b) - time(a) ||
            Number(b === longDay) - Number(a === longDay) ||
            habit(b) - habit(a) ||
            (habit(a) && b - a),
        );
      if (day !== undefined && !own(day)) slots(day).push({ sport });
      Object.assign((day !== undefined && own(day)) || {}, { role: 'long' });
    }
    const wanted = Math.max(Math.round(sum(WEEK.map(often))), fewestSessions(aim));
    while (WEEK.filter(own).length < wanted) {
      const beside = (day: number): number => [1, 6].filter((offset) => own((day + offset) % 7)).length;
      const appeal = (day: number): number =>
        (often(day) > 0.5 ? 12 : 4) * often(day) - training(day).length - 3 * Number(hasLong(day)) - beside(day) / 2;
      const [day] = order.filter(isFree).sort((a, b) => appeal(b) - appeal(a));
      if (day === undefined) break;
      slots(day).push({ sport });
    }
    for (const day of WEEK) {
      const [first, [size, second]] = [own(day), usualOn(day)];
      if (!first || first.workout) continue;
      if (first.role !== 'long' && day !== longDay)
        Object.assign(first, { usual: size, isUsuallyHard: days[day]?.isHard });
      if (second && !isWhole && first.role !== 'long' && room(day, sport) >= ROOM_FOR_TWO_S)
        slots(day).push({ sport, role: 'easy', usual: second, isSecond: true });
    }
  }

  const all = week.flat();
  const longRide = week.find((own) => own.some(({ sport, role }) => role === 'long' && matchesSport(sport, 'Ride')));
  if (
    sports.length > 1 &&
    !all.some(({ role }) => role === 'brick') &&
    !longRide?.some(({ sport }) => matchesSport(sport, 'Run'))
  )
    longRide?.push({ sport: 'Run', role: 'brick' });
  if (isWhole) return week;
  // Strength and the athlete's other sports keep their usual days, twice a week at most.
  for (const sport of [STRENGTH, ...DISCIPLINES].filter(
    (each) => !all.some((slot) => matchesSport(slot.sport, each)),
  )) {
    const fits = (day: number): boolean =>
      day !== restDay &&
      !hasLong(day) &&
      slots(day).length < 2 &&
      room(day, sport) >= (slots(day).length > 0 ? ROOM_FOR_TWO_S : 1);
    for (const day of WEEK.filter((each) => done(each, sport).length > weeks / 2 && fits(each)).slice(0, 2))
      slots(day).push({
        sport,
        role: sport === STRENGTH ? 'strength' : 'easy',
        max_s: Math.min(3600, mean(done(day, sport)) ?? 0),
      });
  }
  return week;
}

/** Sessions on two weekdays or more are the whole week. Fewer, fixed sessions, limits and days off amend the usual one. */
export function patternOf(timeline: Timeline, aim: Aim, given: readonly WeekEntry[]): Pattern {
  const entries = withLimitedDays(given);
  const week = weekOf(timeline, aim, entries);
  return {
    slotsOn(date) {
      const own = datedOn(entries, date).filter(isSession);
      return own.length > 0 ? own.flatMap((entry) => slotsFor(entry, aim)) : (week[weekdayIndex(date)] ?? []);
    },
    limitOn: dayLimits(given),
    isWhole: isWholeWeek(entries),
    isBlackout: (date) => limitOf(datedOn(entries, date)) === 0,
  };
}
