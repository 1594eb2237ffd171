import { addDays, daysBetween, type IsoDate, startOfWeek, within } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import { round, sum } from '../../lib/numbers.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { racesAfter } from '../../training/records/calendar.ts';
import { hours } from '../../training/units.ts';
import { againstPlan, doneTotals, USUAL_TOLERANCE_PCT } from '../adherence.ts';
import { countByStatus, reviewCalendar, type Status } from '../compliance.ts';
import { eachSessionOnce } from '../quality/doubts.ts';
import { type Case, concernsAmong, type Verdict } from './concern.ts';

const RACE_SOON_DAYS = 21;
const RUNS_OUT_DAYS = 7;
export const OUTLOOK_WEEKS = 6;

export interface Work extends Record<Exclude<Status, 'upcoming'>, number> {
  /** Workouts whose day has come, without the excused ones. */
  due: number;
  over: number;
  planned_load: number;
  /** Like the load, unknown where an activity is restricted. */
  time_h?: number;
  load?: number;
  load_pct?: number;
}

export function workOf(record: Case): Work {
  const sessions = reviewCalendar({ ...record, activities: eachSessionOnce(record.activities) }, record.reviewed);
  const due = sessions.filter(({ status }) => ['done', 'missed', 'unconfirmed'].includes(status));
  const planned_load = sum(due.map(({ event }) => event?.load ?? 0));
  const done = record.activities.filter(({ date }) => within(date, record.reviewed));
  const totals = done.some(({ restricted }) => restricted) ? undefined : doneTotals(done);
  const load = totals && (totals.load ?? 0);
  // Against the plan, a workout done a day late still counts for its planned day.
  const forPlan = doneTotals(present(sessions.map(({ activity }) => activity))).load ?? 0;
  const { upcoming: _, ...counts } = countByStatus(sessions);
  return {
    due: due.length,
    ...counts,
    over: sessions.filter((session) => againstPlan(session) === 'over').length,
    planned_load: round(planned_load),
    time_h: hours(totals?.moving_s),
    load: round(load),
    // A total says nothing against a plan in which some workouts have no load.
    load_pct:
      load !== undefined && due.every(({ event }) => event?.load) ? round((100 * forPlan) / planned_load) : undefined,
  };
}

export function compliance(record: Case): Verdict {
  const { due, missed, excused, over, load_pct } = workOf(record);
  const isMissing = missed >= 2 || (missed > 0 && 2 * missed >= due);
  const share = load_pct ?? 100;
  const ofPlan = `load ${share}% of plan`;
  return {
    concerns: concernsAmong({
      missed: isMissing && `${missed} of ${due} workouts`,
      overdone: share > 100 + USUAL_TOLERANCE_PCT ? ofPlan : over >= 2 && `${over} workouts over plan`,
      underdone: !isMissing && share < 100 - USUAL_TOLERANCE_PCT && ofPlan,
    }),
    lacks: due + excused === 0 ? 'plan' : undefined,
  };
}

interface Outlook {
  /** From today on. */
  races: CalendarEvent[];
  lastPlanned?: IsoDate;
  /** Of the coming whole weeks, those without a workout. */
  emptyWeeks: number;
}

export function outlookOf({ events, today }: Case): Outlook {
  const days = events.filter(({ category }) => category === 'WORKOUT').map(({ date }) => date);
  const filled = new Set(days.map(startOfWeek));
  const mondays = Array.from({ length: OUTLOOK_WEEKS }, (_, week) => addDays(startOfWeek(today), 7 * (week + 1)));
  return {
    races: racesAfter(events, addDays(today, -1)),
    lastPlanned: days.sort().at(-1),
    emptyWeeks: mondays.filter((monday) => !filled.has(monday)).length,
  };
}

export function racesSoon({ events, today }: Pick<Case, 'events' | 'today'>): CalendarEvent[] {
  return racesAfter(events, addDays(today, -1)).filter(({ date }) => date <= addDays(today, 7 * OUTLOOK_WEEKS));
}

export function calendar(record: Case, raceDays = RACE_SOON_DAYS): Verdict {
  const { today } = record;
  const {
    races: [race],
    lastPlanned,
  } = outlookOf(record);
  const away = race ? daysBetween(today, race.date) : Number.POSITIVE_INFINITY;
  const isRunningOut = lastPlanned !== undefined && daysBetween(today, lastPlanned) < RUNS_OUT_DAYS;
  return {
    concerns: concernsAmong({
      race: away <= raceDays && `${race?.category.slice(-1)} race on ${race?.date}`,
      calendar: isRunningOut && `nothing planned after ${lastPlanned}`,
    }),
    lacks: lastPlanned ? undefined : 'plan',
  };
}
