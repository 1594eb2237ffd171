// The shape of one week: which days train, which are long and which are hard.

import { addDays, type IsoDate, weekdayIndex } from '../../lib/dates.ts';
import { mean, sum } from '../../lib/numbers.ts';
import { sportFamily } from '../../training/sports.ts';
import type { Aim } from './aim.ts';
import type { Diary } from './diary.ts';
import type { Discipline } from './efforts.ts';
import type { OutlineWeek } from './outline.ts';
import { ENOUGH_OF_LONG, type Pattern, type Slot } from './pattern.ts';

export interface Opening extends Slot {
  date: IsoDate;
  family: string;
  /** The most that it may last. */
  seconds: number;
  /** On the day before an A race. */
  isEve?: boolean;
}

const SHORTEST_S = { brick: 720, other: 1200 };
/** How a day's time is shared between its sessions. */
const CLAIMS: Record<string, number> = { long: 5, brick: 0.6, strength: 0.7 };
const CLAIM_OF_SECOND = 0.5;
/** The weekdays in the order in which they are tried for a hard session. */
const HARD_DAYS = [1, 3, 2, 4, 0, 5, 6];
/** Of the mean session beside the long one. */
const SHORT_DAY = 0.6;
/** Before an A race, the days without strength, other sports or doubles. */
const NO_EXTRA_DAYS = 9;

const isLong =
  (sport: string) =>
  (slot: Slot): boolean =>
    slot.role === 'long' && sportFamily(slot.sport) === sport;

function openingsOn(diary: Diary, date: IsoDate, slots: readonly Slot[]): Opening[] {
  const usable = slots.filter(({ sport }) => diary.secondsOn(date, sport) > 0);
  const claim = ({ role = 'easy', sport, isSecond }: Slot): number =>
    isSecond ? CLAIM_OF_SECOND : sport === 'Swim' ? 1 : (CLAIMS[role] ?? 1);
  const openings = usable.map((slot) => {
    const day = diary.secondsOn(date, slot.sport);
    // Sessions whose own limits fit the day together need not share it.
    const isShared = !(sum(usable.map(({ max_s = day }) => max_s)) <= day);
    const seconds = Math.min(slot.max_s ?? day, isShared ? (day * claim(slot)) / sum(usable.map(claim)) : day);
    return { ...slot, date, family: sportFamily(slot.sport), seconds };
  });
  const isCramped = ({ seconds, role }: Opening): boolean => seconds < SHORTEST_S[role === 'brick' ? role : 'other'];
  if (!openings.some(isCramped)) return openings;
  const least = usable.toSorted((a, b) => claim(b) - claim(a)).at(-1);
  return openingsOn(
    diary,
    date,
    usable.filter((slot) => slot !== least),
  );
}

/**
 * A long run never follows a long ride that rehearses the race. Where the two stand side by side they take turns: one
 * week the ride is easy and has no brick, and the next it is the rehearsal, and the long run takes an earlier day.
 */
function takingTurns(openings: Opening[], { phase, kind, loadsLeft }: OutlineWeek): Opening[] {
  const [ride, run] = [openings.find(isLong('Ride')), openings.find(isLong('Run'))];
  if (!ride || run?.date !== addDays(ride.date, 1) || phase === 'Base' || (kind !== 'load' && kind !== 'taper'))
    return openings;
  if (loadsLeft % 2 === 1) return openings.filter(({ role, isGiven }) => role !== 'brick' || isGiven);
  if (run.isGiven) return openings;
  const instead = openings
    .filter(({ family, role, workout, date }) => family === 'Run' && !role && !workout && date < addDays(ride.date, -1))
    .sort((a, b) => Number(a.seconds > b.seconds) - Number(a.seconds < b.seconds))
    .at(-1);
  return openings.map((one) =>
    one === run ? { ...one, role: 'easy' } : one === instead ? { ...one, role: 'long' } : one,
  );
}

/** Before an A race, the eve has openers and the day before it rests the legs. */
export function openingsIn(
  diary: Diary,
  pattern: Pattern,
  aim: Aim,
  week: OutlineWeek,
  dates: readonly IsoDate[],
): Opening[] {
  const opener = aim.sports.includes('Ride') ? 'Ride' : 'Run';
  const mayOpen = (eve: IsoDate): boolean =>
    diary.secondsOn(eve, opener) >= SHORTEST_S.other &&
    (!pattern.isWhole || pattern.slotsOn(eve).some(({ sport }) => sportFamily(sport) === opener));
  const hasBrick =
    week.kind === 'taper' || (week.kind === 'load' && (week.phase !== 'Base' || week.loadsLeft % 2 === 0));
  const openings = dates.flatMap((date): Opening[] => {
    const toRace = diary.daysToRace(date);
    if (toRace === 1 && mayOpen(date))
      return openingsOn(diary, date, [{ sport: opener }]).map((opening) => ({ ...opening, isEve: true }));
    if (toRace === 1) return [];
    const isRestDay = toRace === 2 && mayOpen(addDays(date, 1));
    const slots = pattern.slotsOn(date).filter(({ role, sport, isGiven, isSecond }) => {
      if (isSecond) return toRace > NO_EXTRA_DAYS && week.phase !== 'Transition' && !diary.mustBeEasy(date);
      if (isRestDay) return sport === 'Swim' && aim.sports.includes(sport);
      if (role === 'brick') return (hasBrick || (isGiven && toRace > 6)) && !diary.mustBeEasy(date);
      return aim.sports.some((own) => own === sportFamily(sport)) || toRace > NO_EXTRA_DAYS;
    });
    const own = openingsOn(diary, date, slots);
    return own.filter(
      ({ role, isGiven }) => role !== 'brick' || isGiven || own.some(({ family }) => family === 'Ride'),
    );
  });
  return takingTurns(openings, week);
}

/** The long session's day. Where its own cannot take it, the roomiest of the others does, the later the better. */
export function longOpening(
  diary: Diary,
  own: readonly Opening[],
  all: readonly Opening[],
  wanted_s: number,
): Opening | undefined {
  const suits = ({ date, role, isGiven, isSecond, family }: Opening): boolean =>
    !isSecond &&
    role !== 'brick' &&
    !(isGiven && role === 'hard') &&
    !diary.mustBeEasy(date) &&
    diary.daysToRace(date) >= 6 &&
    (family === 'Swim' ||
      (diary.hardOn(date).length === 0 && (family !== 'Run' || diary.hardOn(date, -1).length === 0)));
  const usual = own.find(({ role }) => role === 'long');
  if (usual && suits(usual) && (usual.isGiven || usual.seconds >= ENOUGH_OF_LONG * wanted_s)) return usual;
  const room = ({ seconds }: Opening): number => Math.min(seconds, wanted_s);
  const isBesideLong = (opening: Opening): boolean =>
    all.some(
      ({ date, role, family }) =>
        date === opening.date && role === 'long' && family !== opening.family && family !== 'Swim',
    );
  return own
    .filter(
      (opening) => suits(opening) && !isBesideLong(opening) && (opening === usual || weekdayIndex(opening.date) > 1),
    )
    .sort((a, b) => room(b) - room(a) || Number(b === usual) - Number(a === usual) || b.date.localeCompare(a.date))[0];
}

/** The days of the long rides and runs around a week. */
export type LongDays = (date: IsoDate) => string[];

/** Hard days stand apart, and never before a long run. If nothing else fits, two in different sports may touch. */
export function mayBeHard(diary: Diary, longOn: LongDays, { date, family, role }: Opening, mayTouch = false): boolean {
  if (diary.mustBeEasy(date)) return false;
  if (family === 'Swim') return true;
  const [before, after] = [diary.hardOn(date, -1), diary.hardOn(date, 1)];
  if (diary.hardOn(date).length > 0 || longOn(addDays(date, 1)).includes('Run')) return false;
  const isByLong = [-1, 1].some((offset) => longOn(addDays(date, offset)).includes(family));
  if (role !== 'long' && (longOn(date).length > 0 || (isByLong && role !== 'hard'))) return false;
  if (before.length + after.length === 0) return true;
  const isThird =
    (before.length > 0 && after.length + diary.hardOn(date, -2).length > 0) ||
    (after.length > 0 && diary.hardOn(date, 2).length > 0);
  return mayTouch && !isThird && ![...before, ...after].includes(family);
}

/** The days that could take a sport's next hard session, the best first. */
export function hardOpenings(diary: Diary, longOn: LongDays, free: readonly Opening[], sport: Discipline): Opening[] {
  const given = free.filter(({ role }) => role === 'hard');
  const middle = mean(free.flatMap(({ usual }) => usual ?? [])) ?? 0;
  // Their own hard days come first, and their short days last.
  const rank = ({ date, isUsuallyHard, usual = middle }: Opening): number =>
    HARD_DAYS.indexOf(weekdayIndex(date)) + 7 * (usual < SHORT_DAY * middle ? 1 : isUsuallyHard ? -1 : 0);
  const candidates = (given.length > 0 ? given : free.filter(({ role, isEve }) => !role && !isEve))
    .filter(({ date }) => sport === 'Swim' || diary.daysToRace(date, ['RACE_A', 'RACE_B']) >= 3)
    .sort((a, b) => rank(a) - rank(b));
  return [false, true].flatMap((mayTouch) =>
    candidates.filter((opening) => mayBeHard(diary, longOn, opening, mayTouch)),
  );
}
