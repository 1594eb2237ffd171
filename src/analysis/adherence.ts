// How a stretch of the plan went, in totals.

import { addDays, type IsoDate, later, periodsIn, startOfWeek } from '../lib/dates.ts';
import { present } from '../lib/lists.ts';
import { round, sum } from '../lib/numbers.ts';
import { DISTANCE, LOAD, TIME } from '../training/metrics/activity-metrics.ts';
import { rollUp } from '../training/metrics/metric.ts';
import type { Activity } from '../training/records/activity.ts';
import type { CalendarEvent } from '../training/records/calendar.ts';
import { type Amount, percentOfPlan, type ReviewedSession } from './compliance.ts';

export const USUAL_TOLERANCE_PCT = 20;

type Totals = Partial<Record<Amount, number>>;

/** No training is a true zero, unlike training that was not measured. */
export function doneTotals(activities: readonly Activity[]): Totals {
  if (activities.length === 0) return { moving_s: 0, distance_m: 0, load: 0 };
  return {
    moving_s: rollUp(TIME, activities),
    distance_m: rollUp(DISTANCE, activities),
    load: rollUp(LOAD, activities),
  };
}

const knownSum = (values: readonly (number | undefined)[]): number | undefined =>
  values.length > 0 && present(values).length === 0 ? undefined : sum(present(values));

/** Of workouts and races. A total is unknown where none of them has the figure. */
export const plannedTotals = (events: readonly CalendarEvent[]): Totals => ({
  moving_s: knownSum(events.map(({ moving_s }) => moving_s)),
  load: knownSum(events.map(({ load }) => load)),
});

export interface WeekAgainstPlan {
  monday: IsoDate;
  planned: Totals;
  done: Totals;
  /** What is done plus what is upcoming; none for a week that is over, or for whose rest a projection goes by its target. */
  forecastLoad?: number;
}

/**
 * An activity counts in the week of its own date, as in every other total, whichever workout it is paired with.
 * `targeted` are the Mondays that have a target.
 */
export function weeksAgainstPlan(
  sessions: readonly ReviewedSession[],
  activities: readonly Activity[],
  today: IsoDate,
  targeted: readonly IsoDate[] = [],
): WeekAgainstPlan[] {
  const used = [...[...sessions, ...activities].map(({ date }) => startOfWeek(date)), ...targeted].sort();
  // An empty week ahead is a hole in the plan, so it is listed.
  const [from, to] = [later(used[0] ?? today, startOfWeek(today)), used.at(-1)];
  const ahead = to && from <= to ? periodsIn({ from, to }, 'week').map((week) => week.from) : [];
  const mondays = [...new Set([...used, ...ahead])].sort();
  return mondays.map((monday) => {
    const sunday = addDays(monday, 6);
    const isInWeek = ({ date }: { date: IsoDate }): boolean => date >= monday && date <= sunday;
    const eventsOf = (some: readonly ReviewedSession[]): CalendarEvent[] => present(some.map(({ event }) => event));
    const [own, done] = [sessions.filter(isInWeek), activities.filter(isInWeek)];
    const planned = eventsOf(own);
    const expected = [...done, ...eventsOf(own.filter(({ status }) => status === 'upcoming'))];
    return {
      monday,
      planned: plannedTotals(planned),
      done: doneTotals(done),
      forecastLoad:
        sunday < today || (targeted.includes(monday) && expected.length === done.length)
          ? undefined
          : knownSum(expected.map(({ load }) => load)),
    };
  });
}

/** How a done workout compares with its plan; none where the two share no amount. */
export function againstPlan(
  session: ReviewedSession,
  tolerancePct = USUAL_TOLERANCE_PCT,
  amounts?: readonly Amount[],
): 'within' | 'over' | 'under' | undefined {
  const percent = round(percentOfPlan(session, amounts));
  if (percent === undefined) return undefined;
  if (Math.abs(percent - 100) <= tolerancePct) return 'within';
  return percent > 100 ? 'over' : 'under';
}
