// Time lost to illness, injury or a break, and the way back from it.

import {
  addDays,
  type DateRange,
  dayCount,
  daysBetween,
  eachDay,
  earlier,
  type IsoDate,
  later,
  weekFrom,
  within,
} from '../lib/dates.ts';
import { clamp, mean } from '../lib/numbers.ts';
import { rulesOut } from '../training/day-limits.ts';
import type { FitnessInputs } from '../training/fitness/series.ts';
import { type CalendarEvent, isIllness } from '../training/records/calendar.ts';
import { matchesSport } from '../training/sports.ts';

export interface Lost extends DateRange {
  /** The sports that go on, where only the others are ruled out. */
  spares?: readonly string[];
}

export interface Layoff extends Lost {
  cause: 'illness' | 'injury';
}

/** Time without training. A well athlete's counts for its second half: `since` is when it really began. */
export interface Break extends Lost {
  since: IsoDate;
  /** How long and why: `9-day illness`. */
  lost: string;
}

/** The fewest days without training that are a break, whatever was planned. */
const LONG_BREAK_DAYS = 14;
/** The share of usual training in the first week back, by the fewest days out. */
const FIRST_WEEK = [
  { days: 14, share: 0.5 },
  { days: 7, share: 0.6 },
  { days: 4, share: 0.8 },
];
const REGAINED_A_WEEK = 0.2;
/** What each week of a layoff after its first takes from the preparation before it, and what always stays. */
const FADE = { aWeek: 0.1, least: 0.3 };

/** In date order. Entries that touch are one layoff. */
export function layoffsOf(events: readonly CalendarEvent[]): Layoff[] {
  const entries = events.filter((event) => isIllness(event) && (rulesOut(event) || event.can_train_sports));
  const layoffs: Layoff[] = [];
  for (const entry of entries.sort((a, b) => a.date.localeCompare(b.date))) {
    const { date, end_date, category } = entry;
    const spares = rulesOut(entry) ? undefined : entry.can_train_sports;
    const last = layoffs.findLast((layoff) => layoff.spares?.join() === spares?.join());
    if (last && date <= addDays(last.to, 1)) last.to = later(last.to, end_date);
    else layoffs.push({ from: date, to: end_date, cause: category === 'SICK' ? 'illness' : 'injury', spares });
  }
  return layoffs;
}

/** Those that cost one of these sports; with no sport named, those that cost all. */
export const costing = <One extends Lost>(breaks: readonly One[], ...sports: string[]): One[] =>
  breaks.filter(({ spares }) => !spares || sports.some((sport) => !spares.some((one) => matchesSport(sport, one))));

/** Whether a break, from its real start, touches some days. */
export const isInBreak = (breaks: readonly Break[], { from, to }: DateRange): boolean =>
  breaks.some((each) => each.since <= to && each.to >= from);

/** Illness and injury, and long gaps in training, past or ruled out ahead. `isLost` takes in shorter gaps. */
export function breaksOf(
  { activities, events, today }: FitnessInputs,
  isLost: (gap: DateRange) => boolean = () => false,
): Break[] {
  const days = [...new Set([...activities.map(({ date }) => date), today])].sort();
  const past = days.slice(1).map((date, index) => ({ from: addDays(days[index] ?? date, 1), to: addDays(date, -1) }));
  const ahead = events
    .filter(({ availability, end_date }) => availability === 'unavailable' && end_date >= today)
    .map(({ date, end_date }) => ({ from: date, to: end_date }));
  const layoffs = layoffsOf(events);
  const isWell = (date: IsoDate): boolean => !costing(layoffs).some((layoff) => within(date, layoff));
  const idle = [...past, ...ahead].filter(
    (gap) =>
      (dayCount(gap) >= LONG_BREAK_DAYS || isLost(gap)) && eachDay(gap).filter(isWell).length > dayCount(gap) / 2,
  );
  return [
    ...layoffs.map((layoff) => ({ ...layoff, since: layoff.from, lost: `${dayCount(layoff)}-day ${layoff.cause}` })),
    ...idle.map((gap) => ({
      from: addDays(gap.from, Math.floor(dayCount(gap) / 2)),
      to: gap.to,
      since: gap.from,
      lost: `${dayCount(gap)}-day break`,
    })),
  ];
}

/** The share of the usual amounts that a day may hold: 1, unless the athlete is on the way back. */
export function returnShare(layoffs: readonly DateRange[], date: IsoDate): number {
  const shares = layoffs
    .filter(({ from }) => from <= date)
    .map((layoff) => {
      const first = FIRST_WEEK.find(({ days }) => dayCount(layoff) >= days)?.share ?? 1;
      return first + REGAINED_A_WEEK * Math.max(0, Math.floor((daysBetween(layoff.to, date) - 1) / 7));
    });
  return Math.min(1, ...shares);
}

export const weekReturnShare = (layoffs: readonly DateRange[], monday: IsoDate): number =>
  mean(eachDay(weekFrom(monday)).map((date) => returnShare(layoffs, date))) ?? 1;

/** The share of training done on a range's first day that the breaks in it leave by the last. Days count once. */
export function keptThrough(breaks: readonly Break[], { from, to }: DateRange): number {
  const own = breaks.filter((each) => each.to > from && each.since < to).sort((a, b) => a.since.localeCompare(b.since));
  let [kept, free] = [1, ''];
  for (const each of own) {
    const weeks = dayCount({ from: later(each.since, free), to: earlier(each.to, to) }) / 7 - 1;
    kept *= clamp(1 - FADE.aWeek * weeks, FADE.least, 1);
    free = later(free, addDays(each.to, 1));
  }
  return kept;
}

/** The layoff after which this day is still too early for a full hard session, or with `isShort` for any. */
export const earlyAfter = <One extends DateRange>(
  layoffs: readonly One[],
  date: IsoDate,
  isShort = false,
): One | undefined =>
  easyAfter(layoffs, date) ??
  layoffs.find((layoff) => layoff.to < date && returnShare([layoff], date) <= (isShort ? 0.6 : 0.85));

/** The layoff after which this day must still be easy: for half as many days as were lost, from 2 to 7. */
export const easyAfter = <One extends DateRange>(layoffs: readonly One[], date: IsoDate): One | undefined =>
  layoffs.find((layoff) => date > layoff.to && daysBetween(layoff.to, date) <= clamp(dayCount(layoff) / 2, 2, 7));
