import { addDays, daysBetween, eachDay, type IsoDate } from '../../lib/dates.ts';
import { clamp, sum } from '../../lib/numbers.ts';
import { limitsOn } from '../../training/day-limits.ts';
import { completedLoad, currentState, type FitnessInputs } from '../../training/fitness/series.ts';
import { type CalendarEvent, isLocked, isRace } from '../../training/records/calendar.ts';
import { matchesSport } from '../../training/sports.ts';
import { baseBefore, type Timeline, timelineOf } from '../guard-rails/timeline.ts';
import { habitsOf } from '../habits.ts';
import { type Goal, isMarathon } from '../races.ts';
import { plannedByDay, type Session, scheduleOf, totalLoad } from '../schedule.ts';
import { amountIn } from '../workout-amount.ts';

/** The most load on the eve and on the day before it, as shares of fitness: no long ride, whatever the form says. */
const LAST_DAYS = [0.5, 1];
const OPENER_LOAD = 20;
/** Before a marathon, of the longest run: in the last 6 days, and in each of the two weeks before them. */
const LONG_RUN_SHARES = [0.45, 0.65, 0.85];
/** Workouts are cut in steps of five minutes, so one that is this near its limit is at it. */
const ROUNDING = 1.03;
const UNLIMITED = Number.POSITIVE_INFINITY;

export interface RunInDay {
  date: IsoDate;
  /** The load of `open`, as far as the day's limits allow. */
  normal: number;
  /** Races, locked workouts and those that the caller keeps. */
  fixed: CalendarEvent[];
  /** The planned workouts that may be shortened. */
  workouts: CalendarEvent[];
  /** What the day would hold without a taper, beside what is fixed: the workouts, and the schedule's stand-ins. */
  open: readonly Session[];
  /** What holds the day below its plan. */
  limit?: string;
}

export interface TaperLimits {
  /** Ids of workouts to leave as they are. */
  keep?: readonly number[];
  maxDailyLoad?: number;
}

const seconds = (events: readonly CalendarEvent[]): number => sum(events.map(({ moving_s = 0 }) => moving_s));

/** The longest run before a marathon's last three weeks, taken as 26 to 34 km. */
function longestRunBefore(timeline: Timeline, race: IsoDate): number {
  return clamp(baseBefore(timeline, 'Run', 'session', addDays(race, -20)).metres, 26_000, 34_000);
}

/** The days from today to the eve of a race, each with the room that it has. */
export function runInDays(inputs: FitnessInputs, goal: Goal, limits: TaperLimits): RunInDay[] {
  const race = goal.date;
  const timeline = timelineOf(inputs);
  const longestRun = isMarathon(goal.race) ? longestRunBefore(timeline, race) : UNLIMITED;
  const { athlete, events, today } = inputs;
  const { keep = [], maxDailyLoad = UNLIMITED } = limits;
  const [pending, schedule, habits] = [plannedByDay(inputs), scheduleOf(inputs, race), habitsOf(inputs)];
  const fitness = currentState(inputs)?.fitness ?? 0;

  const metresOf = (event: CalendarEvent): number => amountIn(event, timeline.recent).metres;
  const isFixed = (event: CalendarEvent): boolean => isRace(event) || keep.includes(event.id) || isLocked(event);

  return eachDay({ from: today, to: addDays(race, -1) }).map((date) => {
    const planned = pending.get(date) ?? [];
    const [fixed, workouts] = [planned.filter(isFixed), planned.filter((event) => !isFixed(event))];
    const open = [...workouts, ...schedule(date).filter(({ standIn }) => standIn)];
    const spent = totalLoad(fixed) + (date === today ? completedLoad(inputs, date).fatigue : 0);
    const wanted = totalLoad(open);
    const perSecond = seconds(workouts) > 0 ? wanted / seconds(workouts) : habits.loadPerHour() / 3600;
    const { unavailable, max_training_s } = limitsOn(date, athlete, events);
    const nearRace = LAST_DAYS[daysBetween(date, race) - 1];
    const run = Math.max(0, ...workouts.filter(({ sport }) => matchesSport(sport, 'Run')).map(metresOf));
    const mostRun = longestRun * (LONG_RUN_SHARES[Math.floor(daysBetween(date, race) / 7)] ?? UNLIMITED);
    const caps: [string, number][] = [
      [unavailable ?? '', unavailable ? 0 : UNLIMITED],
      ['time available', max_training_s ? (max_training_s - seconds(fixed)) * perSecond : UNLIMITED],
      ['race is near', nearRace ? Math.max(OPENER_LOAD, nearRace * fitness) - spent : UNLIMITED],
      ['long run', run > mostRun * ROUNDING ? (wanted * mostRun) / run : UNLIMITED],
      ['max_daily_load', maxDailyLoad - spent],
    ];
    const [limit, room] = caps.reduce((tightest, next) => (next[1] < tightest[1] ? next : tightest));
    const cap = Math.max(0, Math.floor(room + 1e-6));
    const normal = Math.min(wanted, cap);
    return { date, fixed, workouts, open, normal, limit: cap < Math.round(wanted) ? limit : undefined };
  });
}

/** A day's training with this much load beside what is fixed. */
export function sessionsAt({ fixed, open }: RunInDay, load: number): Session[] {
  const share = load / (totalLoad(open) || 1);
  return [...fixed, ...open.map(({ sport, load: own = 0 }) => ({ sport, load: own * share }))];
}
