import { UserError } from '../../lib/errors.ts';
import { round, sum } from '../../lib/numbers.ts';
import { DISTANCE, LOAD, TIME } from '../../training/metrics/activity-metrics.ts';
import { type ActivityMetric, rollUp } from '../../training/metrics/metric.ts';
import { PACE_METRES } from '../../training/pace.ts';
import { matchesSport, parseSport } from '../../training/sports.ts';
import type { Habits } from '../habits.ts';
import { type RecentTraining, trainingIn } from '../recent-training.ts';
import type { TargetField } from '../targets.ts';

export const UNITS = ['load', 'hours', 'km', 'mi'] as const;
export type Unit = (typeof UNITS)[number];

export interface SportShare {
  /** None for all sports together. */
  sport?: string;
  share: number;
}

type Target = Partial<Record<TargetField, number>>;

/** What a season is counted in, with the athlete's own rates of exchange. */
export interface SeasonMeasure {
  unit: Unit;
  field: TargetField;
  /** Coarsest first. */
  steps: number[];
  /** The mean of the recent weeks. */
  recent: number;
  /** None where no recent activity gives a pace. */
  hoursPerUnit?: number;
  /** For a distance. */
  metres?: number;
  targetOf(amount: number, sport: string | undefined): Target;
}

const MOST_SPORTS = 4;

/** Reads `Ride 50, Run 30%, Swim 20`, or one sport's name. */
export function parseShares(text: string): SportShare[] {
  const parts = text.split(/[,;]/).filter((part) => part.trim());
  const shares = parts.map((part) => ({
    sport: parseSport(part.replace(/[\d.%:=]/g, '')),
    share: Number(/[\d.]+/.exec(part)?.[0] ?? (parts.length === 1 ? 100 : Number.NaN)),
  }));
  const total = sum(shares.map(({ share }) => share));
  const isDistinct = new Set(shares.map(({ sport }) => sport)).size === shares.length;
  if (!(Math.abs(total - 100) <= 1) || !isDistinct || shares.length > MOST_SPORTS) {
    throw new UserError(
      `Give one sport, or up to ${MOST_SPORTS} with percentages that add up to 100, as in "Ride 50, Run 30, Swim 20".`,
    );
  }
  return shares.map(({ sport, share }) => ({ sport, share: share / total }));
}

export function measureOf(
  unit: Unit,
  shares: readonly SportShare[],
  habits: Habits,
  recent: RecentTraining,
): SeasonMeasure {
  const own = habits.activities.filter((activity) => shares.some(({ sport }) => matchesSport(activity.sport, sport)));
  const weekly = (metric: ActivityMetric): number => (rollUp(metric, own) ?? 0) / habits.weeks;
  const [{ sport: only } = {}, ...others] = shares;
  if (unit === 'hours') {
    return {
      unit,
      field: 'time_target_s',
      steps: [0.1, 0.02],
      recent: weekly(TIME) / 3600,
      hoursPerUnit: 1,
      targetOf: (hours, sport) => ({
        time_target_s: 60 * round(60 * hours),
        load_target: round(hours * habits.loadPerHour(sport)),
      }),
    };
  }
  if (unit === 'load') {
    return {
      unit,
      field: 'load_target',
      steps: [5, 1],
      recent: only ? weekly(LOAD) : habits.weeklyLoad,
      hoursPerUnit: sum(shares.map(({ sport, share }) => share / habits.loadPerHour(sport))),
      targetOf: (load, sport) => ({
        load_target: round(load),
        time_target_s: 60 * Math.floor((60 * load) / habits.loadPerHour(sport)),
      }),
    };
  }
  if (!only || others.length > 0)
    throw new UserError('Distances of different sports do not add up. Give one sport in `sports`, or plan in hours.');
  const [metres, speed] = [PACE_METRES[unit], trainingIn(recent, only) && 3600 * recent.speed(only)];
  return {
    unit,
    field: 'distance_target_m',
    steps: [1, 0.5, 0.1],
    metres,
    recent: weekly(DISTANCE) / metres,
    hoursPerUnit: speed && metres / speed,
    targetOf: (amount) => ({
      distance_target_m: round(amount * metres),
      load_target: round(speed && ((amount * metres) / speed) * habits.loadPerHour(only)),
    }),
  };
}

/** One sport's part of a week. */
export interface Part {
  sport?: string;
  amount: number;
  target: Target;
}

/** One of a whole's parts, rounded so that they add up to it. */
export function partOf(whole: number, shares: readonly number[], index: number, digits = 0): number {
  const upTo = (count: number): number =>
    count === shares.length ? whole : round(whole * sum(shares.slice(0, count)), digits);
  return round(upTo(index + 1) - upTo(index), 2);
}
