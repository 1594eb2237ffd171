// What an athlete has been doing and saying lately, in few words.

import { keyEfforts, recentWeeks, sportShares } from '../../../analysis/recent-training.ts';
import { BASELINE_DAYS } from '../../../analysis/trends/baseline.ts';
import { judgedActivities } from '../../../history/doubts.ts';
import { addDays, type DateRange, daysUpTo } from '../../../lib/dates.ts';
import { present } from '../../../lib/lists.ts';
import { round } from '../../../lib/numbers.ts';
import { dateIn } from '../../../lib/time-zone.ts';
import type { WellnessMetric } from '../../../training/metrics/metric.ts';
import { formatPace } from '../../../training/pace.ts';
import { paceUnitFor } from '../../../training/records/athlete.ts';
import { type CurvePoint, pointNear } from '../../../training/records/curves.ts';
import { hours, measured, minutes } from '../../../training/units.ts';
import type { Context } from '../../kit/context.ts';
import { loadRecords } from '../../kit/lookups/curves.ts';
import { believedWithNote } from '../../kit/lookups/doubts.ts';
import { knownDays } from '../../kit/lookups/known-days.ts';
import { loadThreads } from '../../kit/lookups/threads.ts';
import { creditWellness, noteRestricted, noteUnevenTime } from '../../kit/replies/notes.ts';
import { type BaselineRow, baselineRow, withRecordedHrv } from '../../kit/replies/recovery.ts';
import { type Table, table, tableIfAny } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';

/** A reading or a comment older than this says nothing about today. */
export const RECENT_DAYS = 14;
const MOST = { sports: 3, comments: 4 };

/** Each week of a range that ends today, the main sports, and their bests beside those of the 90 days before. */
export async function recentTraining(context: Context, range: DateRange): Promise<Reply> {
  const { athlete, history, today } = context;
  const [all, events] = await Promise.all([judgedActivities(context, range), history.events(range)]);
  const activities = believedWithNote(context, all);
  noteRestricted(context, activities);
  noteUnevenTime(context, activities);
  const { from } = await knownDays(context, range);
  const weeks = recentWeeks({ today, events, activities }, range, from).map(
    ({ monday, moving_s, run_m, load, missed }) => {
      const run = measured('run', run_m, 'distance', athlete.units, 0);
      return { week: monday, time_h: hours(moving_s), ...run, load: round(load), missed };
    },
  );
  const sports = sportShares(activities).map(({ sport, timePct, longest_s }) => ({
    sport,
    time_pct: round(timePct),
    longest_min: minutes(longest_s),
  }));
  const periods = [range, daysUpTo(addDays(range.from, -1), 90)];
  const bests = keyEfforts(athlete, activities).map(async ({ sport, kind, points }) => {
    const curves = await loadRecords(context, { kind, sport, periods });
    const unit = paceUnitFor(athlete, sport) ?? athlete.units.distance;
    const shown = (point?: CurvePoint): string | undefined =>
      point && (kind === 'power' ? `${round(point.value)} W` : formatPace(point.at / point.value, unit));
    return Object.entries(points).flatMap(([effort, at]) => {
      const [best, prior_90d] = curves.map((curve) => shown(pointNear(curve, at)));
      return best ? [{ effort: `${sport} ${effort}`, best, prior_90d }] : [];
    });
  });
  const rows = (await Promise.all(bests)).flat();
  return {
    weeks_to_today: table(weeks),
    sports: tableIfAny(sports.slice(0, MOST.sports)),
    bests_since: rows.length > 0 ? range.from : undefined,
    bests: tableIfAny(rows),
  };
}

/** Those of the metrics that have a recent reading, each against its baseline. */
export async function recentRecovery(context: Context, metrics: WellnessMetric[]): Promise<BaselineRow[]> {
  const days = await context.history.wellness(daysUpTo(context.today, BASELINE_DAYS + RECENT_DAYS + 1));
  const rows = present(withRecordedHrv(context, metrics, days).map((metric) => baselineRow(context, metric, days)));
  const recent = rows.filter(({ latest_date }) => latest_date >= addDays(context.today, -RECENT_DAYS));
  if (recent.length > 0) creditWellness(context);
  return recent;
}

/** Comments on activities and the athlete's own daily notes, newest first. */
export async function recentComments(context: Context): Promise<Table | undefined> {
  const { athlete, history, timeZone, today } = context;
  const range = daysUpTo(today, RECENT_DAYS);
  const [threads, days] = await Promise.all([loadThreads(context, [athlete], range), history.wellness(range)]);
  const comments = [
    ...threads.flatMap(({ activity, messages }) =>
      messages.toReversed().map(({ sent, author, text }) => {
        return { date: sent ? dateIn(timeZone, sent) : activity.date, author, activity: activity.id, text };
      }),
    ),
    ...days.map(({ date, comments: text }) => ({ date, author: athlete.name, in: 'wellness', text })),
  ].filter(({ text }) => text);
  return tableIfAny(comments.sort((a, b) => b.date.localeCompare(a.date)).slice(0, MOST.comments));
}
