import { plannedTotals } from '../analysis/adherence.ts';
import { type DateRange, type IsoDate, startOfWeek, within } from '../lib/dates.ts';
import { groupBy, present } from '../lib/lists.ts';
import { sum } from '../lib/numbers.ts';
import { type CalendarEvent, isTraining } from '../training/records/calendar.ts';
import { matchesSport } from '../training/sports.ts';
import { METRES_PER_MILE } from '../training/units.ts';

export const TARGET_FIELDS = ['load_target', 'time_target_s', 'distance_target_m'] as const;
export type TargetField = (typeof TARGET_FIELDS)[number];

/** Weekly targets by their Monday. */
export function targetsByWeek(events: readonly CalendarEvent[]): Map<IsoDate, CalendarEvent[]> {
  return groupBy(
    events.filter(({ category }) => category === 'TARGET'),
    ({ date }) => startOfWeek(date),
  );
}

/** The targets that make up a week's total. One for all sports already holds those for single sports. */
export function countingTargets(targets: readonly CalendarEvent[], field: TargetField): CalendarEvent[] {
  const set = targets.filter((target) => target[field]);
  const overall = set.filter(({ sport }) => !sport);
  return overall.length > 0 ? overall : set;
}

export function targetTotal(targets: readonly CalendarEvent[] | undefined, field: TargetField): number | undefined {
  return sum(countingTargets(targets ?? [], field).map((target) => target[field] ?? 0)) || undefined;
}

export interface PlannedWeekTotals {
  monday: IsoDate;
  moving_s?: number;
  load?: number;
  targets: CalendarEvent[];
}

/** What a whole week's workouts and races add up to, beside its targets. */
export function plannedWeek(events: readonly CalendarEvent[], week: DateRange): PlannedWeekTotals {
  const own = events.filter(({ date }) => within(date, week));
  return {
    monday: week.from,
    ...plannedTotals(own.filter(isTraining)),
    targets: targetsByWeek(own).get(week.from) ?? [],
  };
}

/** The long run that a season wrote into a week's target, in metres. */
export function longRunOf({ description = '' }: CalendarEvent): number | undefined {
  const [, amount, unit] = /^Long run ([\d.]+) (km|mi)/.exec(description) ?? [];
  return amount ? Number(amount) * (unit === 'mi' ? METRES_PER_MILE : 1000) : undefined;
}

/** The sports that a week's targets are for, where the week's training includes another that they say nothing of. */
export function sportsTargetedAlone(
  targets: readonly CalendarEvent[] = [],
  training: readonly { sport?: string }[],
): string[] {
  const sports = targets.map(({ sport }) => sport);
  const isBeside = training.some(({ sport }) => sport && !sports.some((one) => matchesSport(sport, one)));
  return isBeside ? [...new Set(present(sports))] : [];
}
