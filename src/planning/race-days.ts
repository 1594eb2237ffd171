// What a race comes to: its legs, with their time, distance and load, given or estimated.

import type { IsoDate } from '../lib/dates.ts';
import { groupBy } from '../lib/lists.ts';
import { round, sum } from '../lib/numbers.ts';
import { distanceInName, HALF_MARATHON_M, MARATHON_M } from '../training/distance.ts';
import { type CalendarEvent, isRace } from '../training/records/calendar.ts';
import { matchesSport, sportFamily, TRIATHLON_SPORTS } from '../training/sports.ts';
import { type Amount, amountOf, total } from './amount.ts';
import type { RecentTraining } from './recent-training.ts';

export interface Leg extends Amount {
  /** A family, such as Run. */
  sport: string;
}

/** One race, or the legs of a triathlon that were entered on one day. */
export interface RaceDay {
  date: IsoDate;
  /** The highest among its entries. */
  category: string;
  name?: string;
  events: CalendarEvent[];
  /** None where neither a time, a distance nor the name tells its size. */
  legs: Leg[];
}

type Speeds = Pick<RecentTraining, 'speed'>;

/** Swim, ride and run. The first whose name fits is taken. */
const TRIATHLONS = [
  { name: /70[.,]3|half|middle/i, metres: [1900, 90_000, HALF_MARATHON_M] },
  { name: /sprint/i, metres: [750, 20_000, 5000] },
  { name: /olympic|standard|5150/i, metres: [1500, 40_000, 10_000] },
  { name: /ironman|140[.,]6|full|long/i, metres: [3800, 180_000, MARATHON_M] },
];
const TRIATHLON_WORD = /triathlon|ironman|70[.,]3|140[.,]6/i;
const RUNS = [
  { name: /half|halb|semi|\b21\s?km?\b/i, metres: HALF_MARATHON_M },
  { name: /(?<!ultra.?)marathon/i, metres: MARATHON_M },
  { name: /parkrun/i, metres: 5000 },
];
/** From here a race on foot is prepared for, tapered for and recovered from as a marathon is. */
export const MARATHON_LIKE_M = 30_000;
/** Of speed in a race over speed in training. */
const RACE_SPEED = 1.08;

export const triathlonNamed = (name: string): number[] | undefined =>
  TRIATHLONS.find((kind) => kind.name.test(name))?.metres;

/** The distances of the legs, where one entry stands for a whole triathlon. */
function triathlonOf({ name = '', tags = [], distance_m, sport }: CalendarEvent): number[] | undefined {
  if (!TRIATHLON_WORD.test([name, ...tags].join(' '))) return undefined;
  if (!distance_m) return triathlonNamed(name);
  const off = (metres: number[]): number => Math.abs(Math.log(sum(metres) / distance_m));
  const [nearest = []] = TRIATHLONS.map(({ metres }) => metres).sort((a, b) => off(a) - off(b));
  // An entry in one of the three sports is a single leg, unless it has the whole distance.
  if (matchesSport(sport, TRIATHLON_SPORTS) && off(nearest) > 0.03) return undefined;
  return off(nearest) > 0.03 ? nearest.map((metres) => (metres * distance_m) / sum(nearest)) : nearest;
}

export function legOf(sport: string, seconds: number | undefined, metres: number | undefined, { speed }: Speeds): Leg {
  return { sport: sportFamily(sport), ...amountOf(seconds, metres, RACE_SPEED * speed(sport)) };
}

/** The distance entered, or else the name's. There a stated length comes first, unless it only rounds a named one, as in `Marathon 42K`. */
export function raceMetres({ name = '', sport = 'Other', distance_m }: CalendarEvent): number | undefined {
  if (distance_m) return distance_m;
  const stated = matchesSport(sport, TRIATHLON_SPORTS) ? distanceInName(name) : undefined;
  const named = matchesSport(sport, 'Run') ? RUNS.find((run) => run.name.test(name))?.metres : undefined;
  return stated && named && Math.abs(stated / named - 1) < 0.01 ? named : stated || named;
}

export const runIn = ({ legs }: RaceDay): number => total(legs.filter(({ sport }) => sport === 'Run')).metres;

function legsOf(event: CalendarEvent, isAlone: boolean, speeds: Speeds): Leg[] {
  const { sport = 'Other', moving_s } = event;
  const triathlon = isAlone ? triathlonOf(event) : undefined;
  if (triathlon) {
    const legs = TRIATHLON_SPORTS.map((each, index) => legOf(each, undefined, triathlon[index], speeds));
    const stretch = moving_s ? moving_s / total(legs).seconds : 1;
    return legs.map((leg) => ({ ...leg, seconds: leg.seconds * stretch }));
  }
  const metres = raceMetres(event);
  return moving_s || metres ? [legOf(sport, moving_s, metres, speeds)] : [];
}

/** In date order. */
export function raceDaysOf(events: readonly CalendarEvent[], speeds: Speeds): RaceDay[] {
  const races = events
    .filter(isRace)
    .sort((a, b) => a.date.localeCompare(b.date) || a.category.localeCompare(b.category));
  return [...groupBy(races, ({ date }) => date)].map(([date, own]) => ({
    date,
    category: own[0].category,
    name: own[0].name,
    events: own,
    legs: own.flatMap((event) => legsOf(event, own.length === 1, speeds)),
  }));
}

/** Intensity is threshold for an hour, and falls with the length of the whole race, more slowly on foot. */
export const raceIntensity = (sport: string, raceSeconds: number): number =>
  Math.min(1.05, (raceSeconds / 3600) ** (sport === 'Run' ? -0.1 : -0.17));

const loadOfLeg = ({ sport, seconds }: Leg, raceSeconds: number): number =>
  (seconds / 36) * raceIntensity(sport, raceSeconds) ** 2;

/** An estimate for each race entry that has no load and whose size is known. */
export function estimatedLoads(events: readonly CalendarEvent[], speeds: Speeds): Map<CalendarEvent, number> {
  const loads = new Map<CalendarEvent, number>();
  for (const race of raceDaysOf(events, speeds)) {
    for (const event of race.events.filter(({ load }) => !load)) {
      const legs = legsOf(event, race.events.length === 1, speeds);
      if (legs.length > 0) loads.set(event, round(sum(legs.map((leg) => loadOfLeg(leg, total(race.legs).seconds)))));
    }
  }
  return loads;
}
