// What a calendar is taken to mean for each day ahead. Every projection goes by these rules.

import {
  addDays,
  type DateRange,
  daysUpTo,
  eachDay,
  type IsoDate,
  later,
  startOfWeek,
  weekdayIndex,
  within,
} from '../lib/dates.ts';
import { sum } from '../lib/numbers.ts';
import { rulesOut } from '../training/day-limits.ts';
import { loadOf } from '../training/fitness/model.ts';
import { completedLoad, currentState, type FitnessInputs, pendingByDay } from '../training/fitness/series.ts';
import { type CalendarEvent, covers, isAbsence, isRace, isTraining } from '../training/records/calendar.ts';
import { amountOf } from './amount.ts';
import { habitsOf } from './habits.ts';
import { estimatedLoads } from './race-days.ts';
import { recentTraining } from './recent-training.ts';
import { countingTargets, targetsByWeek } from './targets.ts';

/** A workout, or any other load on a day. Its sport decides how much it counts. */
export interface Session {
  sport?: string;
  load?: number;
  /** Set where no workout plans this load: it is part of the week's target, or of a usual week. */
  standIn?: 'target' | 'usual';
  /** Set on a race whose load follows from its time or distance. */
  isEstimate?: boolean;
  /** Set on the workouts of a week that they leave far under its load target. */
  isUnderTarget?: boolean;
}

/** The training still to come on a day. */
export type Schedule = (date: IsoDate) => readonly Session[];

export const totalLoad = (sessions: readonly Session[]): number => sum(sessions.map(({ load = 0 }) => load));

/** Empty days in a row that are still taken for rest: cleared in a plan that goes on, between any workouts, and just before a race. */
const LONGEST_REST = { cleared: 17, between: 6, beforeRace: 3 };
/** Workouts that hold less of their week's target than this are a week half written. */
const UNDER_TARGET = 0.5;

/** The workouts and races still to come, by date. A race without a load has an estimate. */
export function plannedByDay(inputs: FitnessInputs): Map<IsoDate, (CalendarEvent & Session)[]> {
  const estimates = estimatedLoads(inputs.events, recentTraining(inputs));
  const events = inputs.events.map((event) =>
    estimates.has(event) ? { ...event, load: estimates.get(event), isEstimate: true } : event,
  );
  return pendingByDay({ ...inputs, events });
}

/** The targets that have a load. One of time or distance gets an estimate, unless a load target covers its sport. */
function loadTargets(inputs: FitnessInputs): CalendarEvent[] {
  const own = inputs.events.filter(({ load_target }) => load_target);
  const isCovered = ({ date, sport }: CalendarEvent): boolean =>
    own.some((one) => startOfWeek(one.date) === startOfWeek(date) && (!one.sport || !sport || one.sport === sport));
  const others = inputs.events.filter((event) => (event.time_target_s || event.distance_target_m) && !isCovered(event));
  if (others.length === 0) return own;
  const [habits, recent] = [habitsOf(inputs), recentTraining(inputs)];
  const estimated = others.map((target) => {
    const { seconds } = amountOf(
      target.time_target_s || undefined,
      target.distance_target_m,
      recent.speed(target.sport ?? 'Other'),
    );
    return { ...target, load_target: (habits.loadPerHour(target.sport) * seconds) / 3600 };
  });
  return [...own, ...estimated];
}

/** The load targets of the weeks in which no workout from today on has a load, by Monday. */
function openTargets(inputs: FitnessInputs): Map<IsoDate, CalendarEvent[]> {
  const [{ events, today }, weeks] = [inputs, targetsByWeek(loadTargets(inputs))];
  for (const { category, load, date } of events)
    if (category === 'WORKOUT' && load && date >= today) weeks.delete(startOfWeek(date));
  return weeks;
}

/** The Mondays of the coming weeks whose workouts stand in place of a far bigger load target. */
function underTarget({ events, today }: FitnessInputs): IsoDate[] {
  return [...targetsByWeek(events.filter(({ load_target }) => load_target))].flatMap(([monday, targets]) => {
    const load = totalLoad(events.filter((event) => isTraining(event) && startOfWeek(event.date) === monday));
    const target = sum(countingTargets(targets, 'load_target').map(({ load_target = 0 }) => load_target));
    return monday > today && load < UNDER_TARGET * target ? monday : [];
  });
}

/** The days before `end` that lie in a gap of the calendar too long to be rest. Days of absence are not among them. */
export function unplannedDays(inputs: FitnessInputs, end: IsoDate): IsoDate[] {
  const { events, activities, today } = inputs;
  const targets = openTargets(inputs);
  const away = events.filter((event) => isAbsence(event) || rulesOut(event));
  const taken = new Set([...events.filter(isTraining), ...activities].map(({ date }) => date));
  const raceDays = new Set([end, ...events.filter(isRace).map(({ date }) => date)]);
  const followsPlan = (date: IsoDate): boolean =>
    events.filter((event) => event.category === 'WORKOUT' && within(event.date, daysUpTo(date, 8))).length > 1;
  const unplanned: IsoDate[] = [];
  let gap: IsoDate[] = [];
  for (const date of eachDay({ from: today, to: end })) {
    if (date === end || taken.has(date) || targets.has(startOfWeek(date))) {
      const isCleared = gap.length > LONGEST_REST.between && followsPlan(gap[0] ?? date);
      const kind = raceDays.has(date) ? 'beforeRace' : isCleared ? 'cleared' : 'between';
      if (gap.length > LONGEST_REST[kind]) unplanned.push(...gap);
      gap = [];
    } else if (!away.some((entry) => covers(entry, date))) gap.push(date);
  }
  return unplanned;
}

/**
 * A day holds its workouts and races that are not done yet. A week with only a target has its load, spread as the
 * athlete usually trains, less the days that are ruled out or raced. Where the calendar runs out before a race, or
 * before `goal`, usual weeks hold today's fitness: nobody rests for a month because the plan is not written yet.
 */
export function scheduleOf(inputs: FitnessInputs, goal?: IsoDate): Schedule {
  const { events, today } = inputs;
  const [pending, targets, { weekdayShares }] = [plannedByDay(inputs), openTargets(inputs), habitsOf(inputs)];
  const blockers = events.filter((event) => rulesOut(event) || isRace(event));
  const raceDays = events.filter(isRace).map(({ date }) => date);
  const unplanned = new Set(unplannedDays(inputs, goal ?? raceDays.sort().at(-1) ?? addDays(today, -1)));
  const thin = underTarget(inputs).filter((monday) => !targets.has(monday));
  const usualWeek = 7 * (currentState(inputs)?.fitness ?? 0);
  return (date) => {
    const share = weekdayShares[weekdayIndex(date)] ?? 0;
    if (unplanned.has(date)) return [{ load: usualWeek * share, standIn: 'usual' }];
    const week =
      date > today && !blockers.some((entry) => covers(entry, date)) ? targets.get(startOfWeek(date)) : undefined;
    const shares = countingTargets(week ?? [], 'load_target').map(
      ({ sport, load_target = 0 }): Session => ({ sport, load: load_target * share, standIn: 'target' }),
    );
    const planned = pending.get(date) ?? [];
    if (thin.includes(startOfWeek(date))) return planned.map((session) => ({ ...session, isUnderTarget: true }));
    return [...planned, ...shares];
  };
}

/** What a projection counts in a range beside the activities that can be read: what is to come, and restricted ones. */
export function loadsBeside(inputs: FitnessInputs, range: DateRange): (Session & { date: IsoDate })[] {
  const [{ athlete, activities, today }, schedule] = [inputs, scheduleOf(inputs)];
  const hidden = new Set(
    activities.filter(({ restricted, date }) => restricted && within(date, range)).map(({ date }) => date),
  );
  const unread = [...hidden].map((date) => {
    const visible = loadOf(
      athlete,
      activities.filter((one) => one.date === date),
    );
    return { date, load: completedLoad(inputs, date).fatigue - visible.fatigue };
  });
  const days = eachDay({ from: later(range.from, today), to: range.to });
  return [...unread, ...days.flatMap((date) => schedule(date).map((session) => ({ ...session, date })))];
}
