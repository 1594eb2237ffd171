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
  /** What is done plus what is upcoming; none for a week that is over. */
  forecastLoad?: number;
}

interface Ahead {
  /** What a projection takes to be still to come. */
  coming: readonly { date: IsoDate; load?: number }[];
  /** The Mondays that have a target. */
  targeted: readonly IsoDate[];
}

/** An activity counts in the week of its own date, as in every other total, whichever workout it is paired with. */
export function weeksAgainstPlan(
  sessions: readonly ReviewedSession[],
  activities: readonly Activity[],
  today: IsoDate,
  { coming, targeted }: Ahead,
): WeekAgainstPlan[] {
  const used = [...[...sessions, ...activities].map(({ date }) => startOfWeek(date)), ...targeted].sort();
  // An empty week ahead is a hole in the plan, so it is listed.
  const [from, to] = [later(used[0] ?? today, startOfWeek(today)), used.at(-1)];
  const ahead = to && from <= to ? periodsIn({ from, to }, 'week').map((week) => week.from) : [];
  const mondays = [...new Set([...used, ...ahead])].sort();
  return mondays.map((monday) => {
    const sunday = addDays(monday, 6);
    const isInWeek = ({ date }: { date: IsoDate }): boolean => date >= monday && date <= sunday;
    const [own, done] = [sessions.filter(isInWeek), activities.filter(isInWeek)];
    const planned = present(own.map(({ event }) => event));
    const expected = [...done, ...coming.filter(isInWeek)];
    return {
      monday,
      planned: plannedTotals(planned),
      done: doneTotals(done),
      forecastLoad: sunday < today ? undefined : knownSum(expected.map(({ load }) => load)),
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
