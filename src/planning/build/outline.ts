// Each week's purpose and each sport's amounts, from the season's own layout and ramp.

import { addDays, type IsoDate, startOfWeek } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { sum } from '../../lib/numbers.ts';
import { sizeOf } from '../amount.ts';
import type { Timeline } from '../guard-rails/timeline.ts';
import { planSeason } from '../season/amounts.ts';
import { RECOVERY_WEEK_SHARE, rolesOf, type WeekRole } from '../season/layout.ts';
import type { LongGoal } from '../season/long-session.ts';
import { type CalendarWeek, calendarWeeks } from '../season/weeks.ts';
import type { Aim } from './aim.ts';
import type { Pattern } from './pattern.ts';
import { peaksOf, startOf } from './peaks.ts';
import { PROGRAMMES, type SportProgramme } from './programmes.ts';
import { shareAfterRaces } from './room.ts';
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

/** A week that recovers from a race holds nothing hard. */
function afterRaces(timeline: Timeline, week: OutlineWeek): OutlineWeek {
  const share = shareAfterRaces(timeline, week.monday);
  return share < 1 && week.kind !== 'race'
    ? {
        ...week,
        phase: 'Transition',
        kind: week.kind === 'taper' ? 'recovery' : week.kind,
        share: Math.min(share, week.share),
      }
    : week;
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
    light.has(monday) ||
    shareAfterRaces(timeline, monday) < 1 ||
    (timeIn(monday) > 0 && timeIn(monday) <= 0.8 * timeIn(addDays(monday, -7)));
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
    return programme ? { programme, style: styleOf(sport, recent), usual: startOf(timeline, sport) } : [];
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
    const [{ sport }, start = 0, peak = 0, { firstLong = 0, long = 0 } = {}] = [
      style,
      starts[index],
      peakWeeks[index],
      peaks[index],
    ];
    const amounts = planSeason(calendar, { ...rhythm, start, peak, rampPct: RAMP_PCT, step: 1 }).map(
      ({ monday, amount }) => {
        const target = targetsIn(monday).find((each) => each.sport === sport);
        return target ? sizeOf(target, sport) : amount;
      },
    );
    return {
      style,
      programme,
      start,
      long: { start: firstLong, peak: long, loads: loadsFrom(0), taxing: SIZES[sport].taxing },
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
  return { weeks: (hasLeadIn ? [leadIn, ...weeks] : weeks).map((week) => afterRaces(timeline, week)), sports };
}
