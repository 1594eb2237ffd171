// What stands out in a stretch of training. Takes activities in order of their start, each session once.

import { type DateRange, dayCount, eachDay, type IsoDate } from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import { DISTANCE } from '../../training/metrics/activity-metrics.ts';
import { type ActivityMetric, rollUp } from '../../training/metrics/metric.ts';
import type { Activity } from '../../training/records/activity.ts';

/** The period with the highest total; the earliest, of equals. */
export function biggest(
  metric: ActivityMetric,
  activities: readonly Activity[],
  periodOf: (date: IsoDate) => string,
): { label: string; value: number } | undefined {
  return [...groupBy(activities, ({ date }) => periodOf(date))]
    .map(([label, own]) => ({ label, value: rollUp(metric, own) ?? 0 }))
    .filter(({ value }) => value > 0)
    .sort((a, b) => b.value - a.value)[0];
}

/** The largest E such that E days each covered E units or more. */
export function eddington(activities: readonly Activity[], unit_m: number): number {
  const days = [...groupBy(activities, ({ date }) => date).values()].map((day) => rollUp(DISTANCE, day));
  return present(days)
    .sort((a, b) => b - a)
    .filter((metres, place) => Math.round(metres) >= Math.floor((place + 1) * unit_m)).length;
}

/** The unbroken runs of a range's days that pass a test. */
function runsOf(range: DateRange, passes: (date: IsoDate) => boolean): DateRange[] {
  const runs: DateRange[] = [];
  let open: DateRange | undefined;
  for (const date of eachDay(range)) {
    if (!passes(date)) open = undefined;
    else if (open) open.to = date;
    else {
      open = { from: date, to: date };
      runs.push(open);
    }
  }
  return runs;
}

type Run = DateRange & { days: number; at_least?: true };

const longestOf = (runs: DateRange[]): Run | undefined =>
  runs.map((run) => ({ days: dayCount(run), ...run })).sort((a, b) => b.days - a.days)[0];

/** Streaks and breaks are of the `chosen` activities, and rest is from `all`. Today is not yet a day off, and a restricted activity may be of any sport. */
export function consistencyOf(
  chosen: readonly Activity[],
  all: readonly Activity[],
  range: DateRange,
  today: IsoDate,
): { active_days: number; rest_days: number; longest_streak?: Run; longest_break?: Run } {
  const [active, busy] = [new Set(chosen.map(({ date }) => date)), new Set(all.map(({ date }) => date))];
  const unknown = new Set(
    all.filter(({ restricted, date }) => restricted && !active.has(date)).map(({ date }) => date),
  );
  const streak = longestOf(runsOf(range, (date) => active.has(date)));
  const atMost = longestOf(runsOf(range, (date) => active.has(date) || unknown.has(date)));
  return {
    active_days: active.size,
    rest_days: eachDay(range).filter((date) => date < today && !busy.has(date)).length,
    longest_streak: streak && atMost && atMost.days > streak.days ? { ...streak, at_least: true } : streak,
    longest_break: longestOf(runsOf(range, (date) => date < today && !active.has(date) && !unknown.has(date))),
  };
}
