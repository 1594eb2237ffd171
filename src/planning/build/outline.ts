// Each week's purpose and each sport's amounts, from the season's own layout and ramp.

import { addDays, type IsoDate, startOfWeek } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { clamp, sum } from '../../lib/numbers.ts';
import { NOTHING, sizeOf } from '../amount.ts';
import { limitsFor } from '../guard-rails/limits.ts';
import { demandsOf } from '../guard-rails/readiness.ts';
import type { Timeline } from '../guard-rails/timeline.ts';
import { trainingIn } from '../recent-training.ts';
import { planSeason } from '../season/amounts.ts';
import { RECOVERY_WEEK_SHARE, rolesOf, type WeekRole } from '../season/layout.ts';
import type { LongGoal } from '../season/long-session.ts';
import { type CalendarWeek, calendarWeeks } from '../season/weeks.ts';
import type { Aim } from './aim.ts';
import type { Discipline } from './efforts.ts';
import type { Pattern } from './pattern.ts';
import { PROGRAMMES, type SportProgramme } from './programmes.ts';
import { SIZES } from './sizes.ts';
import { type Style, styleOf } from './style.ts';

/** Weekly amounts: metres in a running plan, and otherwise seconds of all sports together. */
export interface Volume {
  start?: number;
  peak?: number;
}

export interface OutlineWeek extends WeekRole {
  monday: IsoDate;
  /** The rest of the week in which the plan is made. */
  isLeadIn?: boolean;
  /** The loading weeks that are still to come before the taper. */
  loadsLeft: number;
}

/** Sizes are metres, or seconds on the bike. */
export interface SportOutline {
  style: Style;
  programme: SportProgramme;
  start: number;
  long: LongGoal;
  /** Whether the plan has no other sport. */
  isAlone: boolean;
  /** By week. */
  amounts: number[];
}

export interface Outline {
  weeks: OutlineWeek[];
  sports: SportOutline[];
}

const RAMP_PCT = 10;
const RECOVERY_EVERY = 4;
const TUNE_UP = { fewestWeeks: 11, weeksBeforeTaper: 2 };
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

function peaksOf(
  timeline: Timeline,
  aim: Aim,
  { sport, rate }: Style,
  programme: SportProgramme,
  start: number,
  loads: number,
): { week: number; long: number } {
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
  const long = Math.max(good.long, Math.min(forWeek, useful), needed('longest'));
  const onFoot = sport === 'Run' ? Math.max(LONG_RUN.metres, LONG_RUN.seconds * rate) : long;
  return { week, long: Math.min(long, onFoot, LONGEST[sport]) };
}

function startOf({ recent }: Timeline, sport: Discipline): number {
  const [own, { starter }] = [trainingIn(recent, sport), limitsFor(sport).week];
  return own ? Math.max(sizeOf(own.fullWeek, sport), FIRST_WEEK.least * starter) : FIRST_WEEK.new * starter;
}

/** The weeks up to the aim. A long plan for a run gets a tune-up, unless it has one, or weekly targets shape it. */
function calendarOf({ inputs }: Timeline, aim: Aim, pattern: Pattern, hasTargets: boolean): CalendarWeek[] {
  const { taperWeeks, sports } = PROGRAMMES[aim.focus];
  const weeks = calendarWeeks(
    inputs,
    { date: aim.date, race: aim.race?.events[0] },
    { count: aim.weeks, tuneUps: [], isOff: pattern.isBlackout, sports: aim.sports },
  );
  const index = weeks.length - taperWeeks - TUNE_UP.weeksBeforeTaper - 1;
  const week = weeks[index];
  const isWanted = aim.race && sports.Run?.tuneUps && !hasTargets && weeks.length >= TUNE_UP.fewestWeeks;
  if (
    !isWanted ||
    week?.available !== 1 ||
    week.regained !== 1 ||
    weeks.slice(Math.max(0, index - 4), -1).some(({ race }) => race)
  )
    return weeks;
  return weeks.with(index, { ...week, race: 'tune-up' });
}

/** `light` holds the Mondays of weeks that must be for recovery. */
export function outlineOf(
  timeline: Timeline,
  aim: Aim,
  pattern: Pattern,
  volume: Volume,
  light: ReadonlySet<IsoDate>,
): Outline {
  const { inputs, recent } = timeline;
  if (recent.isHidden && !volume.start)
    throw new UserError(
      'Intervals.icu restricts too many recent activities to show what this athlete is used to. Give `start`.',
    );
  const targets = volume.peak
    ? []
    : timeline.sessions.filter(({ kind, sport }) => kind === 'target' && aim.sports.some((own) => own === sport));
  const targetsIn = (monday: IsoDate): typeof targets => targets.filter(({ date }) => date === addDays(monday, 6));
  const timeIn = (monday: IsoDate): number => sum(targetsIn(monday).map(({ seconds }) => seconds));
  const isLight = (monday: IsoDate): boolean =>
    light.has(monday) || (timeIn(monday) > 0 && timeIn(monday) <= 0.8 * timeIn(addDays(monday, -7)));
  const calendar = calendarOf(timeline, aim, pattern, targets.length > 0).map((week) => ({
    ...week,
    most: Number.POSITIVE_INFINITY,
    regained: isLight(week.monday) ? RECOVERY_WEEK_SHARE : week.regained,
  }));
  const rhythm = {
    recoveryEvery: calendar.slice(0, -1).every(({ monday }) => timeIn(monday) > 0)
      ? calendar.length + 1
      : RECOVERY_EVERY,
    ...(aim.race
      ? { taperWeeks: PROGRAMMES[aim.focus].taperWeeks }
      : { taperWeeks: 1, raceWeekShare: RECOVERY_WEEK_SHARE }),
  };
  const roles = rolesOf(calendar, rhythm);
  const loadsFrom = (index: number): number => roles.slice(index).filter(({ kind }) => kind === 'load').length;
  const weeks = roles.map(
    (role, index): OutlineWeek => ({
      ...role,
      ...(!aim.race && index === roles.length - 1 && { phase: 'Peak', kind: 'recovery' }),
      monday: calendar[index]?.monday ?? '',
      loadsLeft: loadsFrom(index + 1),
    }),
  );
  const monday = startOfWeek(inputs.today);
  const hasLeadIn = weeks[0]?.monday === addDays(monday, 7);
  const leadInShare = light.has(monday) || weeks[0]?.kind !== 'load' ? RECOVERY_WEEK_SHARE : 1;

  const own = aim.sports.flatMap((sport) => {
    const programme = PROGRAMMES[aim.focus].sports[sport];
    return programme
      ? { programme, style: styleOf(inputs.athlete, sport, recent), usual: startOf(timeline, sport) }
      : [];
  });
  const whole = (sizes: number[]): number =>
    sum(sizes.map((size, index) => size / (own.length > 1 ? (own[index]?.style.rate ?? 1) : 1)));
  const scale = (given: number | undefined, sizes: number[]): number[] =>
    sizes.map((size) => (given ? (size * given) / whole(sizes) : size));
  const starts = scale(
    volume.start,
    own.map(({ usual }) => usual),
  );
  const peaks = own.map(({ style, programme }, index) =>
    peaksOf(timeline, aim, style, programme, starts[index] ?? 0, loadsFrom(0)),
  );
  const peakWeeks = scale(
    volume.peak,
    peaks.map(({ week }) => week),
  );
  const sports = own.map(({ style, programme }, index): SportOutline => {
    const [{ sport }, start = 0, peak = 0, peakLong = 0] = [style, starts[index], peakWeeks[index], peaks[index]?.long];
    const amounts = planSeason(calendar, { ...rhythm, start, peak, rampPct: RAMP_PCT, step: 1 }).map(
      ({ monday, amount }) => {
        const target = targetsIn(monday).find((each) => each.sport === sport);
        return target ? sizeOf(target, sport) : amount;
      },
    );
    const { longest, sessionsPerWeek = 3 } = (recent.isHidden ? undefined : trainingIn(recent, sport)) ?? {};
    // One recent big session is no level to start every week from.
    const usualLong = start * clamp(1.35 / sessionsPerWeek, 1.25 * LONG_OF_WEEK[sport], 0.5);
    const firstLong = Math.min(
      longest ? sizeOf(longest, sport) : usualLong,
      usualLong,
      (loadsFrom(0) > 6 ? 0.85 : 1) * peakLong,
    );
    return {
      style,
      programme,
      start,
      long: { start: firstLong, peak: peakLong, loads: loadsFrom(0), taxing: SIZES[sport].taxing },
      isAlone: own.length === 1,
      amounts: hasLeadIn ? [leadInShare * Math.min(start, peak), ...amounts] : amounts,
    };
  });
  const leadIn: OutlineWeek = {
    monday,
    phase: 'Base',
    kind: 'recovery',
    share: leadInShare,
    isLeadIn: true,
    loadsLeft: loadsFrom(0),
  };
  return { weeks: hasLeadIn ? [leadIn, ...weeks] : weeks, sports };
}
