// What a race demands of each sport, beside what the athlete will have done by then.

import { ALL_TIME, addDays, type IsoDate, periodsIn, startOfWeek } from '../../lib/dates.ts';
import { type Amount, largest, NOTHING, ofSize, sizeOf, sizeText, total } from '../amount.ts';
import { costing, weekReturnShare } from '../layoffs.ts';
import type { Leg, RaceDay } from '../race-days.ts';
import { trainingIn } from '../recent-training.ts';
import type { Flag } from './flag.ts';
import { limitsFor } from './limits.ts';
import { standingOn } from './standing.ts';
import { biggestWeekOf, longestOf, type Session, sessionsIn, type Timeline } from './timeline.ts';

export interface Preparation {
  longest: Amount;
  week: Amount;
}

/** `most` holds for legs of up to `ultra`, and grows with the square root of a longer one. */
type Need = Record<keyof Preparation, { share: number; most: number }> & { ultra: number };

/** The least that gets an athlete round, as a share of the leg. For a marathon it is under every published plan. */
const NEEDS: Record<string, Need> = {
  Run: { longest: { share: 0.65, most: 23_000 }, week: { share: 1.2, most: 50_000 }, ultra: 50_000 },
  Swim: { longest: { share: 0.7, most: 5000 }, week: { share: 1.4, most: 12_000 }, ultra: 10_000 },
};
const NEED_BY_TIME: Need = {
  longest: { share: 0.5, most: 5 * 3600 },
  week: { share: 0.8, most: 8 * 3600 },
  ultra: 12 * 3600,
};
/** A triathlete's other sports carry part of the run. */
const RUN_IN_TRIATHLON = 0.8;
/** What a sound build adds a week, with its recovery weeks. */
const WEEKLY_GROWTH = { longest: 1.1, week: 1.075 };
const TAPER_DAYS = 14;
const PREPARATION_DAYS = 70;
const GRAVE_SHARE = 0.5;

export interface LegReadiness {
  leg: Leg;
  /** The least that the leg needs. A good preparation has a third more. */
  needed: Preparation;
  /** Done lately, or planned for the ten weeks before the race. */
  prepared: Preparation;
  /** The same, if the weeks that have no plan yet were used to build up. */
  reachable: Preparation;
  /** Of `needed`, for the lesser of the two in `reachable`. Under 1, the race is beyond the preparation. */
  share: number;
  /** Whether the calendar plans every week up to the taper. */
  isPlanned: boolean;
}

export function demandsOf(leg: Leg, isMultisport: boolean): Preparation {
  const { sport } = leg;
  const needs = NEEDS[sport] ?? NEED_BY_TIME;
  const stretch = Math.sqrt(Math.max(1, sizeOf(leg, sport) / needs.ultra));
  const need = (part: keyof Preparation): Amount => {
    const { share, most } = needs[part];
    const size =
      Math.min(share * sizeOf(leg, sport), most * stretch) * (isMultisport && sport === 'Run' ? RUN_IN_TRIATHLON : 1);
    return ofSize(size, sport, leg.metres / leg.seconds);
  };
  return { longest: need('longest'), week: need('week') };
}

/** Of what is needed, for the lesser of the longest session and the biggest week. */
export const shareOfNeed = (prepared: Preparation, needed: Preparation, sport: string): number =>
  Math.min(
    ...(['longest', 'week'] as const).map((part) => sizeOf(prepared[part], sport) / sizeOf(needed[part], sport)),
  );

const hasSeveralSports = (legs: readonly Leg[] = []): boolean => new Set(legs.map(({ sport }) => sport)).size > 1;

/** A race on the way counts only if the athlete is prepared for it in its turn. */
function preparedBy(timeline: Timeline, sport: string, raceDate: IsoDate): Preparation {
  const own = trainingIn(timeline.recent, sport);
  const counted: Session[] = [];
  function by(date: IsoDate): Preparation {
    const from = addDays(date, -PREPARATION_DAYS);
    const before = counted.filter((session) => session.date >= from && session.date < date);
    return {
      longest: largest([own?.longest ?? NOTHING, longestOf(before)]),
      week: largest([own?.biggestWeek ?? NOTHING, biggestWeekOf(before)]),
    };
  }
  const needsOf = (race: Session): Preparation =>
    demandsOf(race, hasSeveralSports(timeline.races.find(({ date }) => date === race.date)?.legs));
  for (const session of sessionsIn(timeline, sport, { from: ALL_TIME.from, to: raceDate }))
    if (session.kind !== 'race' || shareOfNeed(by(session.date), needsOf(session), sport) >= 1) counted.push(session);
  return by(raceDate);
}

export function raceReadiness(timeline: Timeline, { date, legs }: Pick<RaceDay, 'date' | 'legs'>): LegReadiness[] {
  const { recent, inputs } = timeline;
  const [from, to] = [addDays(startOfWeek(inputs.today), 7), addDays(date, -TAPER_DAYS)];
  const weeks = from <= to ? periodsIn({ from, to }, 'week') : [];
  const standing = standingOn(timeline, date);
  return legs.map((leg) => {
    const { sport } = leg;
    const [own, limits] = [trainingIn(recent, sport), limitsFor(sport)];
    const prepared = preparedBy(standing, sport, date);
    const usual = sizeOf(own?.week ?? NOTHING, sport);
    const open = weeks.filter(
      (week) =>
        sizeOf(total(sessionsIn(timeline, sport, week)), sport) <= usual / 3 &&
        weekReturnShare(costing(recent.breaks, sport), week.from) === 1,
    ).length;
    const grown = (amount: Amount, starter: number, rate: number): Amount =>
      open > 0
        ? ofSize(Math.max(sizeOf(amount, sport), starter / 2) * rate ** open, sport, recent.speed(sport))
        : amount;
    const reachable = {
      longest: grown(prepared.longest, limits.session.starter, WEEKLY_GROWTH.longest),
      week: grown(prepared.week, limits.week.starter, WEEKLY_GROWTH.week),
    };
    const needed = demandsOf(leg, hasSeveralSports(legs));
    const share = shareOfNeed(reachable, needed, sport);
    return { leg, needed, prepared, reachable, share, isPlanned: weeks.length > 0 && open === 0 };
  });
}

export function readinessFlags(timeline: Timeline, race: RaceDay): Flag[] {
  const { recent, inputs } = timeline;
  if (recent.isHidden || recent.sports.length === 0) return [];
  return raceReadiness(timeline, race).flatMap(({ leg, needed, prepared, reachable, share, isPlanned }): Flag[] => {
    const { sport } = leg;
    if (share >= 1 || sport === 'Other') return [];
    const text = (amount: Amount): string => sizeText(sizeOf(amount, sport), sport, inputs.athlete);
    const both = ({ longest, week }: Preparation): string => `${text(longest)} and ${text(week)}`;
    const built = both(reachable) === both(prepared) ? '' : `, or ${both(reachable)} if the unplanned weeks build up`;
    const detail = `${text(leg)} needs a longest session and a week of ${both(needed)}; training reaches ${both(prepared)}${built}`;
    const grave = isPlanned && share < GRAVE_SHARE && recent.sports.some(({ isSure }) => isSure);
    return [{ flag: 'beyond_preparation', from: race.date, sport, detail, grave, barsRace: true, severity: 2 - share }];
  });
}
