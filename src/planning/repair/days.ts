// Workouts on days that rule them out, or that have too little time for them.

import { addDays, daysBetween, eachDay, type IsoDate, startOfWeek, weekday, weekFrom } from '../../lib/dates.ts';
import { clamp } from '../../lib/numbers.ts';
import { allowsSport, limitsOn } from '../../training/day-limits.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import { type CalendarEvent, isIllness, isRace, isTraining, overlaps } from '../../training/records/calendar.ts';
import { minutes } from '../../training/units.ts';
import { predictionOf } from '../../workout/planned.ts';
import { plannableSeconds } from '../build/room.ts';
import { limitFlags } from '../guard-rails/rhythm.ts';
import { amountIn, familyOf } from '../workout-amount.ts';
import type { Mending } from './mending.ts';
import { resized } from './resize.ts';
import { isTaxing } from './taxing.ts';

const LONG_S = 4500;

/** A long session that would keep less of itself than this is moved, if it can be. */
const WORTH_KEEPING = 0.7;
const DAYS_BETWEEN_LONG = 4;

/** Why a workout's day rules it out, if it does, and the day's seconds: by the calendar and by the plan's own week. */
export function dayFor(mending: Mending, event: CalendarEvent): { barred?: string; most: number } {
  const [{ athlete, events }, { date, sport }] = [mending.inputs, event];
  const [limits, ofWeek] = [limitsOn(date, athlete, events), mending.limitFor(event)];
  const most = Math.min(ofWeek, plannableSeconds(limits));
  if (limits.unavailable) return { barred: `ruled out by ${limits.unavailable}`, most };
  if (!allowsSport(limits, sport)) return { barred: `not available for ${sport}`, most };
  return { barred: ofWeek === 0 ? "off in the plan's week" : undefined, most };
}

/** The week's long session goes to a day that can take it, in place of what was there. Nothing else is made up. */
function moveLong(mending: Mending, event: CalendarEvent, why: string): boolean {
  const { athlete, events, today } = mending.inputs;
  const [monday, { seconds }] = [startOfWeek(event.date), amountIn(event, mending.recent)];
  const others = events.filter((other) => isTraining(other) && other.id !== event.id);
  const alike = others.filter((other) => familyOf(other) === familyOf(event));
  const week = weekFrom(monday);
  const isUnwell = events.some((entry) => isIllness(entry) && overlaps(entry, week));
  if (
    isUnwell ||
    seconds < LONG_S ||
    alike.some((other) => overlaps(other, week) && mending.secondsOf(other) > seconds)
  )
    return false;
  const on = (date: IsoDate): CalendarEvent[] => others.filter((other) => other.date === date);
  const isKey = (other: CalendarEvent): boolean =>
    familyOf(other) !== 'Swim' && (isTaxing(other, athlete) || mending.secondsOf(other) > 0.8 * seconds);
  const suits = (date: IsoDate): boolean =>
    date > today &&
    limitFlags([{ ...event, date, moving_s: seconds }], athlete, events).length === 0 &&
    mending.limitFor({ ...event, date }) >= seconds &&
    on(date).every((other) => mending.givesWay(other) && familyOf(other) === familyOf(event)) &&
    ![-1, 1].some((offset) => on(addDays(date, offset)).some(isKey)) &&
    !alike.some(
      (other) =>
        Math.abs(daysBetween(other.date, date)) < DAYS_BETWEEN_LONG &&
        mending.secondsOf(other) >= clamp(LONG_S, 0.5 * seconds, 0.8 * seconds) &&
        other.date !== date,
    ) &&
    !others.some((other) => isRace(other) && Math.abs(daysBetween(other.date, date)) < 6);
  const away = (date: IsoDate): number => Math.abs(daysBetween(date, event.date));
  const [date] = eachDay(week)
    .filter((day) => day !== event.date && suits(day))
    .sort((a, b) => away(a) - away(b));
  if (!date) return false;
  for (const other of on(date))
    mending.replace(other, undefined, `makes room for the long session of ${weekday(event.date)}`);
  mending.move(event, date, `the week's long session; ${weekday(event.date)} is ${why}`);
  return true;
}

/** The service keeps the time that a workout was saved with, which is too short once threshold pace has slowed. */
function retimed(event: CalendarEvent, athlete: Athlete): CalendarEvent {
  const seconds = predictionOf(event, athlete)?.duration ?? 0;
  return event.moving_s && seconds > event.moving_s + 1 ? { ...event, moving_s: seconds } : event;
}

export function clearDays(mending: Mending): void {
  const { athlete, events } = mending.inputs;

  for (const date of new Set(mending.open.map((event) => event.date))) {
    const workouts = mending.inputs.events
      .filter((event) => event.category === 'WORKOUT' && event.date === date)
      .map((event) => retimed(event, athlete));
    const isOverWeek =
      mending.secondsOf(...workouts) > Math.min(...workouts.map((event) => mending.limitFor(event))) + 1;
    if (!isOverWeek && limitFlags(workouts, athlete, events).length === 0) continue;
    // What cannot be changed, and what the plan's week does not bind, has first claim on the day.
    const claim = (event: CalendarEvent): number => Number(mending.limitFor(event) === Number.POSITIVE_INFINITY);
    const open = workouts.filter((event) => mending.isOpen(event));
    let used = mending.secondsOf(...workouts.filter((event) => !mending.isOpen(event)));
    for (const event of open.sort((a, b) => claim(b) - claim(a) || mending.secondsOf(b) - mending.secondsOf(a))) {
      const { barred, most } = dayFor(mending, event);
      const share = barred ? 0 : Math.min(1, Math.max(0, most - used) / mending.secondsOf(event));
      const why = barred ?? `limited to ${minutes(most)} min`;
      if (share < WORTH_KEEPING && moveLong(mending, event, why)) continue;
      const after = share < 1 ? resized(event, share, false, mending.recent) : event;
      if (after !== event) mending.replace(event, after, `the day is ${why}`);
      used += mending.secondsOf(after);
    }
  }
}
