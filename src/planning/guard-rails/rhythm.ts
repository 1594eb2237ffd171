// The rhythm of load and rest, and the limits of each day.

import { addDays, type IsoDate, weekdayIndex } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { round, sum } from '../../lib/numbers.ts';
import { allowsSport, limitsOn, rulesOut } from '../../training/day-limits.ts';
import type { SeriesDay } from '../../training/fitness/series.ts';
import { type FitnessDay, formBand, formOf, STEEPEST_RAMP } from '../../training/fitness/state.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { matchesSport, sportFamily } from '../../training/sports.ts';
import { minutes } from '../../training/units.ts';
import type { Flag } from './flag.ts';

/** For a day that is marked as limited, with no word of how far. */
const LIMITED_DAY_S = 5400;
const MOST_LOADING_WEEKS = 4;
const COMEBACK_SHARE = 0.8;
const LEVEL = 1.1;

/** What makes a run of weeks an unbroken build. */
export interface Rhythm {
  /** A week with at most this share of the heaviest of the 3 before it ends the run. */
  lighter: number;
  /** A week counts from this many times the heaviest of the 3 before the run. */
  raised: number;
}

/** Published plans step back by about a tenth, or stay level at what the athlete is used to. */
const ALARM: Rhythm = { lighter: 0.92, raised: 1.25 };

/** Neighbours in a list that belong together. */
function runsOf<Item>(items: readonly Item[], continues: (previous: Item, item: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    const previous = run?.at(-1);
    if (run && previous !== undefined && continues(previous, item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

const dateRuns = (dates: readonly IsoDate[]): IsoDate[][] =>
  runsOf([...new Set(dates)].sort(), (previous, date) => addDays(previous, 1) === date);

const spanOf = ([from = '', ...rest]: readonly IsoDate[]): Pick<Flag, 'from' | 'to'> => ({ from, to: rest.at(-1) });

export function rampFlags(days: readonly SeriesDay[], from: IsoDate): Flag[] {
  return days.flatMap(({ date, ramp = 0 }) => {
    if (date < from || weekdayIndex(date) !== 6 || round(ramp, 1) <= STEEPEST_RAMP) return [];
    return [{ flag: 'ramp', from: addDays(date, -6), to: date, detail: `fitness +${round(ramp, 1)}`, severity: ramp }];
  });
}

export function formFlags(days: readonly FitnessDay[], asPercent: boolean): Flag[] {
  const risky = days.filter((day) => formBand(day, asPercent) === 'high risk');
  return runsOf(risky, (previous, { date }) => addDays(previous.date, 1) === date).map((run) => {
    const [dates, lowest] = [run.map(({ date }) => date), Math.min(...run.map(formOf))];
    return { flag: 'high_risk_form', ...spanOf(dates), detail: `form down to ${round(lowest, 1)}`, severity: -lowest };
  });
}

/** `hard` holds the hard workouts and races, done or still to come. */
export function hardDayFlags(hard: readonly { date: IsoDate; sport?: string }[], from: IsoDate): Flag[] {
  // A hard swim spares the legs, and most swim sets would count.
  const byDate = groupBy(
    hard.filter(({ sport }) => !matchesSport(sport, 'Swim')),
    ({ date }) => date,
  );
  const sportsOn = (date: IsoDate): string[] => (byDate.get(date) ?? []).map(({ sport = '' }) => sportFamily(sport));
  const repeatsSport = (date: IsoDate): boolean =>
    sportsOn(date).some((sport) => sportsOn(addDays(date, -1)).includes(sport));
  return dateRuns([...byDate.keys()])
    .filter((dates) => (dates.length > 2 || dates.some(repeatsSport)) && dates.some((date) => date >= from))
    .map((dates) => ({ flag: 'stacked_hard_days', ...spanOf(dates), detail: `${dates.length} hard days in a row` }));
}

/** `weeks` are whole and in order, and start well before `from`. `share` is of the usual, on a way back. */
export function recoveryFlags(
  weeks: readonly { monday: IsoDate; load: number; share: number }[],
  from: IsoDate,
  today: IsoDate,
  { lighter, raised } = ALARM,
): Flag[] {
  // A comeback is light beside the training before the break, however it compares with the empty weeks.
  const levelBefore = (date: IsoDate): number =>
    Math.max(
      0,
      ...weeks
        .filter(({ monday, load }) => monday < date && load)
        .slice(-3)
        .map(({ load }) => load),
    );
  const loading = weeks.filter(
    ({ monday, load, share }) => round(share, 2) > COMEBACK_SHARE && load > lighter * levelBefore(monday),
  );
  return runsOf(loading, (previous, { monday }) => addDays(previous.monday, 7) === monday).flatMap((whole) => {
    // Level weeks that the athlete has long kept up are a habit, and no build to recover from.
    const past = whole.filter(({ monday }) => addDays(monday, 6) < today).map(({ load }) => load);
    const isHabit = past.length >= MOST_LOADING_WEEKS && sum(past.slice(-2)) <= LEVEL * sum(past.slice(0, 2));
    const run = isHabit ? whole.slice(past.length) : whole;
    const usual = levelBefore(run[0]?.monday ?? from) || (run[0]?.load ?? 0);
    const built = run.filter(({ load }) => load >= raised * usual);
    const [first, to] = [built[0]?.monday ?? from, addDays(run.at(-1)?.monday ?? from, 6)];
    if (built.length <= MOST_LOADING_WEEKS || to < from) return [];
    const count = run.filter(({ monday }) => monday >= first).length;
    return [{ flag: 'no_recovery_week', from: first, to, detail: `${count} weeks without a lighter one` }];
  });
}

/** Races are left out: one is entered knowing that it does not fit an ordinary day. */
export function limitFlags(
  workouts: readonly CalendarEvent[],
  athlete: Athlete,
  events: readonly CalendarEvent[],
): Flag[] {
  const calendar = events.filter((event) => rulesOut(event) || event.availability === 'limited');
  return [...groupBy(workouts, ({ date }) => date)].flatMap(([date, planned]) => {
    const limits = limitsOn(date, athlete, calendar);
    const { unavailable, max_training_s = Number.POSITIVE_INFINITY } = limits;
    const seconds = sum(planned.map(({ moving_s = 0 }) => moving_s));
    const barred = planned.find(({ sport }) => !allowsSport(limits, sport));

    const detail =
      (unavailable && `unavailable: ${unavailable}`) ||
      (barred && `not available for ${barred.sport}`) ||
      (seconds > max_training_s + 59 && `${minutes(seconds)} min planned, ${minutes(max_training_s)} min available`) ||
      (limits.isVague && seconds > LIMITED_DAY_S && `${minutes(seconds)} min planned on a day marked limited`);
    return detail ? [{ flag: 'over_day_limit', from: date, detail, severity: seconds }] : [];
  });
}
