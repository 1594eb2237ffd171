import { type Amount, amountOf, goesByDistance, NOTHING, sizeOf, sizeText } from '../../../planning/amount.ts';
import { type LegReadiness, raceReadiness, shareOfNeed } from '../../../planning/guard-rails/readiness.ts';
import { timelineOf } from '../../../planning/guard-rails/timeline.ts';
import { assumptionsOf, raceMorning } from '../../../planning/projection.ts';
import { trainingIn } from '../../../planning/recent-training.ts';
import { stateBeforeToday } from '../../../training/fitness/series.ts';
import { sportFamily } from '../../../training/sports.ts';
import { hours } from '../../../training/units.ts';
import type { Context } from '../../kit/context.ts';
import type { RaceDayPlan } from '../../kit/lookups/race-day.ts';
import { bandedFitness } from '../../kit/replies/fitness.ts';
import { table } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';

function verdictOf({ leg: { sport }, needed, prepared, share }: LegReadiness): string {
  if (shareOfNeed(prepared, needed, sport) >= 1) return 'enough';
  return share >= 1 ? 'short, with time to build' : 'short';
}

/** A course without a race is judged as if it were today. */
export function readinessEntries({ legs, day, inputs }: RaceDayPlan, { athlete, today, note }: Context): Reply {
  const timeline = timelineOf(inputs);
  const { recent } = timeline;
  const demands = legs.map(({ sport, seconds, course }) => ({
    sport: sportFamily(sport),
    ...amountOf(seconds, course?.metres, recent.speed(sport)),
  }));
  const rows = raceReadiness(timeline, { date: day?.date ?? today, legs: demands }).map((readiness) => {
    const { leg, needed, prepared } = readiness;
    const { longest = NOTHING, week = NOTHING } = trainingIn(recent, leg.sport) ?? {};
    const text = (amount: Amount): string => sizeText(sizeOf(amount, leg.sport), leg.sport, athlete);
    const isTimed =
      goesByDistance(leg.sport) && legs.some((one) => sportFamily(one.sport) === leg.sport && !one.course);
    if (isTimed) {
      const pace = trainingIn(recent, leg.sport) ? 'the pace of training' : 'a usual pace';
      note(
        `${leg.sport}: the race has only a time. Its needs assume ${text(leg)}, at ${pace}; give distance to change that.`,
      );
    }
    return {
      sport: leg.sport,
      race: isTimed ? `${hours(leg.seconds)} h` : text(leg),
      longest_recent: text(longest),
      weekly_h: hours(week.seconds),
      longest_by_race: text(prepared.longest),
      longest_needed: text(needed.longest),
      biggest_week_by_race: text(prepared.week),
      week_needed: text(needed.week),
      verdict: verdictOf(readiness),
    };
  });
  const projected = day && day.date > today ? raceMorning(inputs, day.date) : undefined;
  const morning = day?.date === today ? stateBeforeToday(inputs) : projected;
  if (projected) {
    const isUnplanned = assumptionsOf([projected]).usualFrom;
    note(
      `race_morning and the by_race figures assume that the calendar is followed, weekly targets too${isUnplanned ? ', and form that usual training fills the unplanned days: plan_taper plans them' : ''}.`,
    );
  }
  return {
    readiness: recent.isHidden
      ? { withheld: 'Too many recent activities are restricted to judge by the rest.' }
      : table(rows),
    race_morning: morning && bandedFitness(morning, athlete),
  };
}
