// How far training may grow. These are alarms, set just outside published plans: a sound plan grows far more slowly.

import { sportFamily } from '../../training/sports.ts';

/** In metres for runs and swims, and otherwise in seconds. */
interface Step {
  /** Sound for anyone, whatever came before. */
  starter: number;
  /** Growth up to `share` of the base is allowed, but at least `least`, and at most `most` or 30%. */
  share: number;
  least: number;
  most: number;
}

interface SportLimits {
  session: Step;
  week: Step;
  /** The longest session on the day of a race, on the eve of an A, B and C race, and in the 6 days before an A race. */
  raceDay: number;
  eve: Record<string, number>;
  raceWeek: number;
  /** The longest session in the first days after a long race. */
  afterRace: number;
}

const HOUR = 3600;
const ALWAYS_SHARE = 0.3;
/** Of the largest step that raises no flag. */
const ABSORBED_SHARE = 0.65;

/** How many of the largest weekly steps a month may hold. */
const STEPS_A_MONTH = 1.6;

const BY_TIME: SportLimits = {
  session: { starter: 2 * HOUR, share: 0.6, least: HOUR, most: 2 * HOUR },
  week: { starter: 5 * HOUR, share: 0.6, least: 2.5 * HOUR, most: 5 * HOUR },
  raceDay: HOUR,
  eve: { RACE_A: 2 * HOUR, RACE_B: 2.5 * HOUR, RACE_C: 4 * HOUR },
  raceWeek: 4.5 * HOUR,
  afterRace: 1.5 * HOUR,
};

const LIMITS: Record<string, SportLimits> = {
  Run: {
    session: { starter: 7000, share: 0.52, least: 3500, most: 8500 },
    week: { starter: 16_000, share: 0.7, least: 8000, most: 27_000 },
    raceDay: 7000,
    eve: { RACE_A: 13_500, RACE_B: 18_000, RACE_C: 25_000 },
    raceWeek: 21_500,
    afterRace: 10_000,
  },
  Swim: {
    session: { starter: 2000, share: 0.6, least: 1000, most: 2000 },
    week: { starter: 5000, share: 0.7, least: 3000, most: 6000 },
    raceDay: 1500,
    eve: { RACE_A: 3000, RACE_B: 4000, RACE_C: 6000 },
    raceWeek: 6000,
    afterRace: 3000,
  },
};

export const limitsFor = (sport: string): SportLimits => LIMITS[sportFamily(sport)] ?? BY_TIME;

export type Span = 'session' | 'week';

/** The largest size that raises no flag after one of `base`. */
export function mostAfter(base: number, sport: string, span: Span): number {
  const { starter, share, least, most } = limitsFor(sport)[span];
  return Math.max(starter, base + Math.max(least, Math.min(share * base, most), ALWAYS_SHARE * base));
}

/** The biggest week that raises no flag, a month after one of `level`. */
export const mostInMonth = (level: number, sport: string): number =>
  level + Math.max(level, STEPS_A_MONTH * limitsFor(sport).week.most);

/** The most that one step from `base` counts for, as the base of the next. */
export const mostAbsorbed = (base: number, sport: string, span: Span): number =>
  Math.max(limitsFor(sport)[span].starter, base + ABSORBED_SHARE * (mostAfter(base, sport, span) - base));

/** The largest size on the way back from a layoff, when a share of the base is all that is allowed. */
export const mostOnReturn = (base: number, share: number, sport: string, span: Span): number =>
  Math.max(share * base, limitsFor(sport)[span].starter / 2);
