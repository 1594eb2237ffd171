// A taper that leads to a day with no race on it is taken to the race.

import { addDays, daysBetween, daysUpTo, eachDay, type IsoDate, weekFrom, within } from '../../lib/dates.ts';
import { type CalendarEvent, isRace, racesAfter } from '../../training/records/calendar.ts';
import { raceFlags } from '../guard-rails/around-races.ts';
import { timelineOf } from '../guard-rails/timeline.ts';
import { MARATHON_LIKE_M, type RaceDay, runIn } from '../race-days.ts';
import { mainRaces } from '../races.ts';
import { amountIn, familyOf } from '../workout-amount.ts';
import { dayFor } from './days.ts';
import type { Mending, Origin } from './mending.ts';
import { isTaxing } from './taxing.ts';

const FURTHEST_DAYS = 56;
/** Of a plan's biggest week, the most in its last week and in the one before, if it ends in a taper. */
const TAPER_SHARES = [0.6, 0.9];
/** The most in the last week, where its names say that it is a race week. */
const NAMED_TAPER_SHARE = 0.75;
const LONGER_THAN_OPENERS_S = 3600;
const RACE_WEEK_DAYS = 6;
const TUNE_UP = /tune.?up/i;

/** The seconds planned in the 7 days up to a day. */
const weekTo = (mending: Mending, workouts: readonly CalendarEvent[], to: IsoDate): number =>
  mending.secondsOf(...workouts.filter(({ date }) => within(date, daysUpTo(to, 7))));

/** The day that anyone's plan leads to, going by its shape: it ends in a taper, well short of the race or across it. */
function dayTaperedFor(mending: Mending, race: RaceDay, workouts: readonly CalendarEvent[]): IsoDate | undefined {
  const last = workouts.at(-1);
  if (!last) return undefined;
  const isRaceSized = race.legs.some(
    ({ sport, metres, seconds }) =>
      sport === familyOf(last) &&
      seconds > LONGER_THAN_OPENERS_S &&
      Math.abs(amountIn(last, mending.recent).metres / metres - 1) < 0.05,
  );
  const days = isRaceSized ? [last.date] : [1, 2, 3].map((offset) => addDays(last.date, offset));
  const day = days.find((date) => daysBetween(date, race.date) % 7 === 0) ?? days[0] ?? last.date;
  const training = workouts.filter(({ date }) => date < day);
  const weeks = [0, 1, 2, 3, 4, 5].map((back) => weekTo(mending, training, addDays(day, -7 * back)));
  const isNamed =
    isRaceSized ||
    /opener|reminder|shake.?out|pre.?race|taper|race week/i.test(
      training
        .slice(-3)
        .map(({ name }) => name)
        .join(),
    );
  const shares = isNamed ? [NAMED_TAPER_SHARE] : TAPER_SHARES;
  const isTaper =
    shares.every((share, back) => (weeks[back] ?? 0) <= share * Math.max(...weeks)) && weeks.slice(0, 3).every(Boolean);
  const gap = daysBetween(day, race.date);
  const isAmiss = isRaceSized || gap > 3 || (gap < -1 && raceFlags(timelineOf(mending.inputs), race).length > 0);
  return isTaper && isAmiss ? day : undefined;
}

/** The weeks that a later race adds: a light one, then the last loading ones again. Each is the day that it starts on. */
function weeksToRepeat(mending: Mending, workouts: readonly CalendarEvent[], taper: IsoDate, count: number): IsoDate[] {
  const size = (from: IsoDate): number => weekTo(mending, workouts, addDays(from, 6));
  const before = [4, 3, 2, 1].map((back) => addDays(taper, -7 * back)).filter(size);
  const isTuneUp = (from: IsoDate): boolean =>
    workouts.some(({ date, name = '' }) => within(date, weekFrom(from)) && TUNE_UP.test(name));
  const [lightest = taper] = [...before.filter((from) => !isTuneUp(from)), taper].sort((a, b) => size(a) - size(b));
  const loading = before.filter((from) => from !== lightest && !isTuneUp(from)).slice(-3);
  return Array.from({ length: count }, (_, index) => {
    const left = count - index;
    return count > 1 && (index === 0 || left % 4 === 0)
      ? lightest
      : (loading.at(count === 1 ? -2 : -(left % 4)) ?? lightest);
  });
}

/** A taper that has moved may start right after a tune-up that has not. */
function easeAfterTuneUps(mending: Mending): void {
  const tuneUps = mending.inputs.events.filter(
    ({ category, name = '' }) => category === 'WORKOUT' && TUNE_UP.test(name),
  );
  for (const event of mending.open.filter((one) => isTaxing(one, mending.recent.athlete))) {
    const tuneUp = tuneUps.find(({ date }) => within(event.date, { from: addDays(date, 1), to: addDays(date, 3) }));
    if (tuneUp) mending.cut(event, 1, true, `too soon after the tune-up on ${tuneUp.date}`);
  }
}

/** Race week moves by the day. A workout that would land on a day off takes a free one beside it, short of the eve. */
function raceWeekDays(
  mending: Mending,
  workouts: readonly CalendarEvent[],
  days: number,
  race: IsoDate,
): Map<CalendarEvent, IsoDate> {
  const dates = new Map(workouts.map((event) => [event, addDays(event.date, days)]));
  const free = { from: addDays(race, -RACE_WEEK_DAYS), to: addDays(race, -2) };
  for (const [event, date] of dates) {
    const isFree = (day: IsoDate): boolean => within(day, free) && ![...dates.values()].includes(day);
    const day = [date, ...[addDays(date, 1), addDays(date, -1)].filter(isFree)].find(
      (each) => !dayFor(mending, { ...event, date: each }).barred,
    );
    dates.set(event, day ?? date);
  }
  return dates;
}

export function followRace(mending: Mending, builtFor: Origin['builtFor']): void {
  const { inputs } = mending;
  const { events, today } = inputs;
  const [next, following] = [...new Set(mainRaces(racesAfter(events, today)).map(({ date }) => date))];
  const race = timelineOf(inputs).races.find(({ date }) => date === next);
  if (!race) return;
  const hasRace = (day: IsoDate): boolean =>
    events.some((event) => isRace(event) && event.date === day && event.category <= race.category);
  const isNear = (day: IsoDate): boolean => Math.abs(daysBetween(day, race.date)) <= FURTHEST_DAYS;
  const all = events.filter(({ category }) => category === 'WORKOUT');
  const built = all.map(builtFor).findLast((day) => day && isNear(day) && (day === race.date || !hasRace(day)));
  const old =
    built ??
    dayTaperedFor(
      mending,
      race,
      all.filter(({ date }) => !following || date < addDays(following, -RACE_WEEK_DAYS)),
    );
  if (!old || hasRace(old) || !isNear(old) || (following && old >= addDays(following, -RACE_WEEK_DAYS - 1))) return;

  const days = daysBetween(old, race.date);
  const weeks = Math.round(days / 7);
  const taper = addDays(old, runIn(race) >= MARATHON_LIKE_M ? -20 : -13);
  const workouts = all.filter((event) => event.date <= old && (!built || event.date < today || builtFor(event)));
  const moved = `the race is on ${race.date}, not ${old}`;
  const raceWeek = addDays(race.date, -RACE_WEEK_DAYS);
  const weekBefore = { from: addDays(old, -RACE_WEEK_DAYS - 7), to: addDays(old, -RACE_WEEK_DAYS - 1) };
  const [longest] = workouts
    .filter(({ date }) => within(date, weekBefore))
    .sort((a, b) => mending.secondsOf(b) - mending.secondsOf(a));
  // The last long session keeps out of race week, and takes the day before it from what would be there.
  const lastLong = longest && addDays(longest.date, 7 * weeks) >= raceWeek ? addDays(raceWeek, -1) : undefined;
  const lastDays = workouts.filter(({ date }) => daysBetween(date, old) <= RACE_WEEK_DAYS);
  const inRaceWeek = raceWeekDays(mending, lastDays, days, race.date);
  // The weeks before race week keep their weekdays.
  for (const event of workouts.filter(({ date }) => date >= taper || date >= addDays(taper, 7 * weeks))) {
    const isLast = inRaceWeek.has(event);
    const date = (event === longest && lastLong) || inRaceWeek.get(event) || addDays(event.date, 7 * weeks);
    const fits = event.date >= taper && date > today && (isLast || event === longest || date < (lastLong ?? raceWeek));
    if (fits && date === event.date) continue;
    if (!mending.isOpen(event)) {
      if (fits && event.date <= today) mending.copy(event, date, `the taper starts again: ${moved}`);
    } else if (fits) mending.move(event, date, `taper: ${moved}`);
    else
      mending.replace(
        event,
        undefined,
        `${weeks > 0 ? 'race week takes its day' : 'no time is left for it'}: ${moved}`,
      );
  }
  easeAfterTuneUps(mending);
  for (const [index, from] of weeksToRepeat(mending, workouts, taper, Math.max(0, weeks)).entries())
    for (const [offset, day] of eachDay(weekFrom(from)).entries()) {
      const date = addDays(taper, 7 * index + offset);
      const isFree =
        date > today &&
        date < raceWeek &&
        !mending.inputs.events.some((event) => event.date === date && (event.category === 'WORKOUT' || isRace(event)));
      if (isFree)
        for (const event of workouts.filter((one) => one.date === day))
          mending.copy(event, date, `an added week: ${moved}`);
    }
}
