// Training that is too near a race, on either side.

import { addDays, daysBetween, startOfWeek } from '../../lib/dates.ts';
import { counted } from '../../lib/text.ts';
import { sizeOf, sizeText, total } from '../amount.ts';
import { hardSeconds, isHardSession } from '../hard-sessions.ts';
import { MARATHON_LIKE_M, type RaceDay, runIn } from '../race-days.ts';
import type { Flag } from './flag.ts';
import { limitsFor } from './limits.ts';
import { baseBefore, type Session, sessionsIn, type Timeline } from './timeline.ts';

const GRAVE = 1.25;
/** The longest run in the 13 days before an A race. */
const LAST_LONG_RUN_M = 31_000;
/** The most hard work on each day before an A race, from its eve back. Swims spare the legs, so count only on the eve. */
export const HARD_BEFORE_S = [1200, 1200, 2100, 3000];
const GRAVE_HARD = 1.5;
/** From this many days before an A race, the longest session falls evenly to the eve's. */
const LAST_DAYS = 4;
/** Of the biggest recent week, for the six days before a long A race. */
const RACE_WEEK_SHARE = 0.85;
/** Of the biggest recent week, what is no long session for that athlete. */
const ORDINARY_DAY = 0.18;
const FIRST_DAYS_AFTER = 3;

/** The days after a race that hold nothing long or hard. */
export function easyDaysAfter(race: RaceDay): number {
  const [run, hours] = [runIn(race), total(race.legs).seconds / 3600];
  if (run >= MARATHON_LIKE_M) return 7;
  if (hours >= 4) return run > 0 ? 5 : 3;
  return run >= 18_000 || hours >= 2.5 ? 2 : 0;
}

/** The size of the longest session that raises no flag, some days before a race or, when negative, after it. */
export function mostNearRace(race: RaceDay, sport: string, daysBefore: number): number {
  const limits = limitsFor(sport);
  if (daysBefore < -easyDaysAfter(race)) return Number.POSITIVE_INFINITY;
  if (daysBefore < 0) return limits.afterRace * (daysBefore < -FIRST_DAYS_AFTER ? 1.7 : 1);
  if (daysBefore === 0 && race.category !== 'RACE_C') return limits.raceDay;
  if (daysBefore <= 1) return limits.eve[race.category] ?? limits.raceWeek;
  if (race.category !== 'RACE_A') return Number.POSITIVE_INFINITY;
  if (daysBefore <= 6) {
    const eve = mostNearRace(race, sport, 1);
    return eve + (limits.raceWeek - eve) * Math.min(1, (daysBefore - 1) / (LAST_DAYS - 1));
  }
  return daysBefore <= 13 && sport === 'Run' && runIn(race) > 0 ? LAST_LONG_RUN_M : Number.POSITIVE_INFINITY;
}

export function whenOf(daysBefore: number, { date }: RaceDay): string {
  const days = `${counted(Math.abs(daysBefore), 'day')} ${daysBefore < 0 ? 'after' : 'before'}`;
  return `${daysBefore === 0 ? 'on the day of' : days} the race on ${date}`;
}

function sessionFlags(timeline: Timeline, race: RaceDay, session: Session): Flag[] {
  const { athlete } = timeline.inputs;
  const { date, sport, event } = session;
  const before = daysBetween(date, race.date);
  const size = sizeOf(session, sport);
  const ordinary =
    before > 1 ? ORDINARY_DAY * sizeOf(baseBefore(timeline, sport, 'week', startOfWeek(date)), sport) : 0;
  const length = size / Math.max(mostNearRace(race, sport, before), ordinary);
  if (!event || length === 0) return [];
  const mostHard = race.category === 'RACE_A' && (before === 1 || sport !== 'Swim') && HARD_BEFORE_S[before - 1];
  const hardness = mostHard ? hardSeconds(event, athlete) / mostHard : 0;
  const severity = Math.max(length, hardness);
  const isAfter = before < 0;
  const isHard = isAfter ? isHardSession(event, athlete) : hardness > 1;
  if (severity <= 1 && !isHard) return [];
  const detail = `${isHard ? 'hard ' : ''}${sizeText(size, sport, athlete)}, ${whenOf(before, race)}`;
  const grave = isAfter
    ? -before <= FIRST_DAYS_AFTER && easyDaysAfter(race) > FIRST_DAYS_AFTER && (isHard || severity > GRAVE)
    : (length > GRAVE || hardness > GRAVE_HARD) && race.category !== 'RACE_C';
  return [{ flag: isAfter ? 'after_race' : 'race_proximity', from: date, sport, detail, grave, severity }];
}

/** Other races that are too long for how near they are. None is grave: people enter them knowingly. */
export function raceClashes({ races, inputs }: Timeline, race: RaceDay): Flag[] {
  const others = races.filter(({ date }) => date !== race.date && date >= inputs.today);
  return others.flatMap(({ date, legs }) =>
    legs.flatMap((leg): Flag[] => {
      const [{ sport }, before] = [leg, daysBetween(date, race.date)];
      const severity = sizeOf(leg, sport) / mostNearRace(race, sport, before);
      const detail = `a race of ${sizeText(sizeOf(leg, sport), sport, inputs.athlete)}, ${whenOf(before, race)}`;
      return severity > 1
        ? [{ flag: before < 0 ? 'after_race' : 'race_proximity', from: date, sport, detail, severity }]
        : [];
    }),
  );
}

function raceWeekFlags(timeline: Timeline, race: RaceDay): Flag[] {
  if (race.category !== 'RACE_A' || easyDaysAfter(race) < FIRST_DAYS_AFTER) return [];
  const days = { from: addDays(race.date, -6), to: addDays(race.date, -1) };
  return [...new Set(race.legs.map(({ sport }) => sport))].flatMap((sport): Flag[] => {
    const own = sessionsIn(timeline, sport, days).filter(({ kind }) => kind === 'workout' || kind === 'done');
    const [size, base] = [
      sizeOf(total(own), sport),
      sizeOf(baseBefore(timeline, sport, 'week', startOfWeek(days.from)), sport),
    ];
    const severity = size / Math.max(RACE_WEEK_SHARE * base, limitsFor(sport).week.starter);
    if (severity <= 1 || base === 0 || own.every(({ kind }) => kind === 'done')) return [];
    const text = (value: number): string => sizeText(value, sport, timeline.inputs.athlete);
    const detail = `${text(size)} in the 6 days before the race, beside a biggest week of ${text(base)}`;
    return [{ flag: 'race_proximity', ...days, sport, detail, severity }];
  });
}

export function raceFlags(timeline: Timeline, race: RaceDay): Flag[] {
  const [from, to] = [addDays(race.date, -13), addDays(race.date, easyDaysAfter(race))];
  // A workout of the race's own sport and size on its day is the race, written out for a device.
  const isTheRace = (session: Session): boolean =>
    session.date === race.date &&
    race.legs.some(
      (leg) => leg.sport === session.sport && Math.abs(sizeOf(session, leg.sport) / sizeOf(leg, leg.sport) - 1) < 0.05,
    );
  const near = timeline.sessions.filter(
    (session) => session.kind === 'workout' && session.date >= from && session.date <= to && !isTheRace(session),
  );
  return [...near.flatMap((session) => sessionFlags(timeline, race, session)), ...raceWeekFlags(timeline, race)];
}
