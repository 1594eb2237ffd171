// A season against each sport's own history, and against the race.

import { round, sum } from '../../lib/numbers.ts';
import { sportFamily } from '../../training/sports.ts';
import { type Amount, largest, NOTHING, ofSize } from '../amount.ts';
import { limitsFor } from '../guard-rails/limits.ts';
import { demandsOf } from '../guard-rails/readiness.ts';
import type { Habits } from '../habits.ts';
import type { Leg } from '../race-days.ts';
import { type RecentTraining, trainingIn } from '../recent-training.ts';
import type { PlannedWeek } from './amounts.ts';
import { type Part, partOf, type SeasonMeasure, type SportShare } from './measure.ts';

export const TRIATHLON_SHARES: SportShare[] = [
  { sport: 'Swim', share: 0.2 },
  { sport: 'Ride', share: 0.5 },
  { sport: 'Run', share: 0.3 },
];
/** Of a beginner's largest week, where a sport that is new starts. */
const FIRST_WEEK = 0.75;
/** Over the least that a race needs. */
const MARGIN = 1.15;

export interface Rates {
  measure: SeasonMeasure;
  habits: Habits;
  recent: RecentTraining;
}

function inUnit({ seconds, metres }: Amount, sport: string, { measure, habits }: Rates): number {
  if (measure.metres) return metres / measure.metres;
  return (seconds / 3600) * (measure.unit === 'load' ? habits.loadPerHour(sport) : 1);
}

/** The weekly amount that prepares for the legs which the season trains. */
export function weekForRace(legs: readonly Leg[], shares: readonly SportShare[], rates: Rates): number {
  const trained = legs.filter((leg) => shares.some(({ sport }) => !sport || sportFamily(sport) === leg.sport));
  return MARGIN * sum(trained.map((leg) => inUnit(demandsOf(leg, legs.length > 1).week, leg.sport, rates)));
}

/** Each week split by sport. A sport grows from its own recent amount, so a week can come to less than was meant. */
export function weeksBySport<Week extends PlannedWeek>(
  weeks: readonly Week[],
  shares: readonly SportShare[],
  rampPct: number,
  rates: Rates,
): (Week & { parts: Part[] })[] {
  const { measure, recent } = rates;
  const [split, digits] = [shares.map(({ share }) => share), measure.unit === 'load' ? 0 : 1];
  const isKnown = shares.length > 1 && recent.sports.some(({ isSure }) => isSure);
  const levels = shares.map(({ sport }) => {
    if (!sport || !isKnown) return Number.POSITIVE_INFINITY;
    const first = ofSize(FIRST_WEEK * limitsFor(sport).week.starter, sport, recent.speed(sport));
    return inUnit(largest([first, trainingIn(recent, sport)?.week ?? NOTHING]), sport, rates);
  });
  return weeks.map((week) => {
    const parts = shares.map(({ sport }, index) => {
      const level = levels[index] ?? 0;
      const most = level * (week.kind === 'load' ? 1 + rampPct / 100 : week.share);
      const wanted = partOf(week.amount, split, index, digits);
      const amount = wanted > most ? round(most, digits) : wanted;
      levels[index] = Math.max(level, amount);
      return { sport, amount, target: measure.targetOf(amount, sport) };
    });
    return { ...week, parts, amount: round(sum(parts.map(({ amount }) => amount)), 2) };
  });
}
