// What an athlete is used to in each sport. Plans are built from this and judged against it.

import { addDays, type DateRange, eachDay, type IsoDate, startOfWeek, within } from '../lib/dates.ts';
import { groupBy } from '../lib/lists.ts';
import { mean, sum } from '../lib/numbers.ts';
import type { FitnessInputs } from '../training/fitness/series.ts';
import type { Activity } from '../training/records/activity.ts';
import type { Athlete } from '../training/records/athlete.ts';
import { isRace } from '../training/records/calendar.ts';
import { sportFamily } from '../training/sports.ts';
import { type Amount, amountOf, largest, scaled, total, usualSpeed } from './amount.ts';
import { HABIT_WEEKS, habitWeeks, planningHistory } from './habits.ts';
import { type Break, breaksOf, isInBreak } from './layoffs.ts';
import { isLongRace, trainingDone } from './training-done.ts';

export const LONGEST_OF_DAYS = 30;
/** With more of the activities restricted than this, the rest do not show what the athlete is used to. */
const MOST_RESTRICTED = 0.25;
const FEWEST_SESSIONS = 4;

export interface SportTraining {
  /** A family, such as Run. */
  sport: string;
  /** The mean of the last 4 whole weeks that no illness or break touched, from the account's first activity on. */
  week: Amount;
  /** The same without long races, and without the lightest, which may have been for recovery or a holiday. */
  fullWeek: Amount;
  biggestWeek: Amount;
  /** Of the last 30 days that were free of illness and breaks. */
  longest: Amount;
  sessionsPerWeek: number;
  /** False with few sessions or many restricted activities: the figures are then only a floor. */
  isSure: boolean;
}

export interface RecentTraining {
  athlete: Athlete;
  /** Most hours first. A sport that was not done lately is not here. */
  sports: SportTraining[];
  /** Every activity, as `trainingDone` reads it. */
  done: Activity[];
  /** Too many activities hide their sport and size to judge by the rest. */
  isHidden: boolean;
  /** Past and planned. */
  breaks: Break[];
  /** Metres a second in training: the athlete's own, or else a common one. */
  speed(sport: string): number;
}

export const trainingIn = ({ sports }: RecentTraining, sport: string): SportTraining | undefined =>
  sports.find((one) => one.sport === sportFamily(sport));

/** The first day whose session can count as the longest on a later one. Days of illness and breaks are passed over. */
export function longestSince(breaks: readonly Break[], day: IsoDate): IsoDate {
  if (breaks.length === 0) return addDays(day, -LONGEST_OF_DAYS);
  const history = planningHistory(day);
  const trainable = eachDay(history).filter((date) => !isInBreak(breaks, { from: date, to: date }));
  return trainable.at(-LONGEST_OF_DAYS - 1) ?? history.from;
}

export function recentTraining(inputs: FitnessInputs): RecentTraining {
  const { athlete, activities, events, today } = inputs;
  const breaks = breaksOf(inputs);
  const done = trainingDone(activities);
  const [weeks, thisWeek] = [habitWeeks(inputs), { from: startOfWeek(today), to: today }];
  const since = longestSince(breaks, today);
  const raceDays = new Set(events.filter(isRace).map(({ date }) => date));
  const lately = done.filter(({ date }) => date >= since || weeks.some((week) => within(date, week)));
  const isHidden = lately.filter(({ restricted }) => restricted).length > MOST_RESTRICTED * lately.length;
  const bySport = groupBy(
    lately.filter((activity) => activity.sport && (activity.moving_s || activity.distance_m)),
    ({ sport = '' }) => sportFamily(sport),
  );
  const speeds = new Map([...bySport].map(([sport, own]) => [sport, speedOf(own)]));
  const speed = (sport: string): number => speeds.get(sportFamily(sport)) ?? usualSpeed(sport);

  const sports = [...bySport].map(([sport, own]): SportTraining => {
    const amounts = (range: DateRange, among: readonly Activity[] = own): Amount[] =>
      among
        .filter(({ date }) => within(date, range))
        .map((one) => amountOf(one.moving_s, one.distance_m, speed(sport)));
    const totals = weeks.map((week) => total(amounts(week)));
    const training = own.filter((one) => !isLongRace(one, raceDays.has(one.date)));
    const full = weeks
      .map((week) => total(amounts(week, training)))
      .sort((a, b) => b.seconds - a.seconds)
      .slice(0, HABIT_WEEKS - 1);
    return {
      sport,
      fullWeek: scaled(total(full), 1 / full.length),
      week: scaled(total(totals), 1 / weeks.length),
      biggestWeek: largest([...totals, total(amounts(thisWeek))]),
      longest: largest(amounts({ from: since, to: today })),
      sessionsPerWeek: mean(weeks.map((week) => amounts(week).length)) ?? 0,
      isSure: !isHidden && own.length >= FEWEST_SESSIONS && weeks.length > 1,
    };
  });
  sports.sort((a, b) => b.week.seconds - a.week.seconds);
  return { athlete, sports, done, isHidden, breaks, speed };
}

function speedOf(activities: readonly Activity[]): number | undefined {
  const both = activities.filter(({ distance_m, moving_s }) => distance_m && moving_s);
  return sum(both.map(({ distance_m = 0 }) => distance_m)) / sum(both.map(({ moving_s = 0 }) => moving_s)) || undefined;
}
