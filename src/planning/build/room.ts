// How much a day or a week may hold in a sound plan. The guard rails are alarms, and lie well outside this.

import { reviewCalendar } from '../../analysis/compliance.ts';
import { addDays, dayCount, daysBetween, eachDay, type IsoDate, weekFrom, within } from '../../lib/dates.ts';
import { clamp, sum } from '../../lib/numbers.ts';
import type { DayLimits } from '../../training/day-limits.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { sizeOf } from '../amount.ts';
import { easyDaysAfter } from '../guard-rails/around-races.ts';
import { limitsFor, mostOnReturn, type Span } from '../guard-rails/limits.ts';
import { asUsedToOn } from '../guard-rails/standing.ts';
import { baseBefore, biggestWeekOf, longestOf, mostOn, sessionsIn, type Timeline } from '../guard-rails/timeline.ts';
import { planningHistory } from '../habits.ts';
import { type Break, breaksOf, costing, easyAfter, returnShare } from '../layoffs.ts';
import type { RaceDay } from '../race-days.ts';
import { LONGEST_OF_DAYS, trainingIn } from '../recent-training.ts';

const SHORTEST_IDLE_DAYS = 7;
/** The most that the longest session grows by, and the least that a week may. Metres, or else seconds. */
const STEPS: Record<string, number> = { Run: 3300, Swim: 600 };
const STEP_S = 2400;
const WEEKLY_GROWTH = 0.15;
/** Of a beginner's largest amounts, what anyone may start with. */
const FIRST = 0.75;
/** The longest session in the first two days back. */
const FIRST_BACK: Record<string, number> = { Run: 6500, Swim: 1500 };
const FIRST_BACK_S = 3600;
/** After those, a share of the longest before the break, or some growth on the longest since that is some days old. */
const REGAIN = { share: 0.55, growth: 1.35, steps: 1.25, days: 4 };
/** After this many days out, the share is smaller. */
const LONG_OUT = { days: 14, share: 0.35 };
/** The same for a week, so that the way back goes by what is on the calendar and ends in no spike. */
const REGAIN_WEEK = { share: 0.6, growth: 1.25 };
/** The shares of the usual training in the weeks after a race, by the fewest easy days that it asks for. */
const AFTER_RACE = [
  { days: 7, shares: [0.4, 0.65] },
  { days: 5, shares: [0.5, 0.7] },
  { days: 2, shares: [0.7] },
];

const VAGUE_DAY_S = 3600;

/** The seconds that a plan may fill on a day. */
export const plannableSeconds = ({ max_training_s = Number.POSITIVE_INFINITY, isVague }: DayLimits): number =>
  isVague ? Math.min(max_training_s, VAGUE_DAY_S) : max_training_s;

/** The breaks that the guard rails know, and any week that was missed or is ruled out. */
export function breaksToMind(inputs: FitnessInputs): Break[] {
  const undone = reviewCalendar(inputs, planningHistory(inputs.today)).filter(
    ({ status }) => status === 'missed' || status === 'excused',
  );
  return breaksOf(
    inputs,
    (gap) =>
      dayCount(gap) >= SHORTEST_IDLE_DAYS &&
      (gap.to >= inputs.today || undone.filter(({ date }) => within(date, gap)).length > 1),
  );
}

/** The days that a week starts with in a break hold nothing, and the others do not make up for them. */
function weekShare(breaks: readonly Break[], monday: IsoDate): number {
  const running = breaks.filter(({ from }) => from <= monday && returnShare(breaks, monday) < 1);
  const days = eachDay(weekFrom(monday)).filter((date) => running.every(({ to }) => date > to));
  return sum(days.map((date) => returnShare(breaks, date))) / 7;
}

function shareAfter(race: RaceDay, monday: IsoDate): number {
  const weeksOn = Math.max(0, Math.round(daysBetween(race.date, monday) / 7));
  return AFTER_RACE.find(({ days }) => easyDaysAfter(race) >= days)?.shares[weeksOn] ?? 1;
}

/** The share of a week that recovery from races leaves. A shorter race ahead is a tune-up, whose own week is light. */
export function shareAfterRaces({ races, inputs: { today } }: Timeline, monday: IsoDate): number {
  const before = races.filter((race) => race.date <= today || (race.date < monday && easyDaysAfter(race) >= 5));
  return Math.min(1, ...before.map((race) => shareAfter(race, monday)));
}

function mostAfterMarathon({ races, recent }: Timeline, sport: string, monday: IsoDate): number {
  const race = races.findLast((each) => each.date < monday && easyDaysAfter(each) >= 7);
  const share = race && sport === 'Run' ? shareAfter(race, monday) : 1;
  const usual = trainingIn(recent, sport)?.fullWeek;
  return share < 1 && usual ? share * usual.metres : Number.POSITIVE_INFINITY;
}

/** The size of the longest session on a day, or of the biggest week from a Monday, that grows gently on what came before. */
export function mostGently(given: Timeline, all: readonly Break[], sport: string, span: Span, date: IsoDate): number {
  const timeline = asUsedToOn(given, sport, date);
  const before = (day: IsoDate): number => sizeOf(baseBefore(timeline, sport, span, day), sport);
  const [{ recent }, breaks] = [timeline, costing(all, sport)];
  // Restricted activities are no proof of rest.
  if (recent.isHidden && !trainingIn(recent, sport) && before(addDays(date, -6)) === 0) return Number.POSITIVE_INFINITY;
  const [base, step] = [before(date), STEPS[sport] ?? STEP_S];
  const share = span === 'week' ? weekShare(breaks, date) : returnShare(breaks, date);
  const growth = span === 'week' ? Math.max(WEEKLY_GROWTH * base, step) : clamp(base / 4, step / 2, step);
  const grown =
    share < 1
      ? mostOnReturn(base, share, sport, span)
      : Math.max(FIRST * limitsFor(sport)[span].starter, base + growth);
  const most = Math.min(grown, sizeOf(mostOn(timeline, sport, span, date), sport));
  const isLong = (each: Break): boolean =>
    dayCount(each) >= SHORTEST_IDLE_DAYS && date > each.to && daysBetween(each.to, date) <= LONGEST_OF_DAYS;
  if (span === 'week') {
    const back = breaks.findLast(isLong);
    const since =
      back && sizeOf(biggestWeekOf(sessionsIn(timeline, sport, { from: back.to, to: addDays(date, -1) })), sport);
    const rate = share < 1 ? REGAIN_WEEK.growth : 1 + WEEKLY_GROWTH;
    const regained = since === undefined ? most : Math.max(REGAIN_WEEK.share * base, rate * since, since + step);
    return Math.min(most, regained, mostAfterMarathon(timeline, sport, date));
  }
  const back = easyAfter(breaks, date) ?? breaks.findLast(isLong);
  if (!back) return most;
  const first = FIRST_BACK[sport] ?? FIRST_BACK_S;
  const since = sizeOf(
    longestOf(sessionsIn(timeline, sport, { from: back.to, to: addDays(date, -REGAIN.days) })),
    sport,
  );
  const kept = dayCount(back) >= LONG_OUT.days ? LONG_OUT.share : REGAIN.share;
  const steps = share < 1 ? REGAIN.steps : 1;
  return Math.min(
    most,
    daysBetween(back.to, date) <= 2
      ? first
      : Math.max(first, kept * base, Math.min(REGAIN.growth * since, since + steps * step)),
  );
}

/** The long race after which this day is still one of rest. */
export const restingAfter = (races: readonly RaceDay[], date: IsoDate): RaceDay | undefined =>
  races.find((race) => date > race.date && daysBetween(race.date, date) <= Math.floor(easyDaysAfter(race) / 2));
