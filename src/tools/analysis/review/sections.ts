// The parts of a period's story, each as it stands in the reply.

import { biggest, eddington } from '../../../analysis/review/highlights.ts';
import type { Occasion } from '../../../analysis/review/occasions.ts';
import { byWeight, spellsOf } from '../../../analysis/review/recovery.ts';
import { weekBackAround } from '../../../analysis/review/spans.ts';
import { BASELINE_DAYS } from '../../../analysis/trends/baseline.ts';
import { addDays, type DateRange, dayCount, earlier, type IsoDate, later, periodLabel } from '../../../lib/dates.ts';
import { groupBy } from '../../../lib/lists.ts';
import { excerpt } from '../../../lib/text.ts';
import { CLIMB, DISTANCE, LOAD, TIME } from '../../../training/metrics/activity-metrics.ts';
import { rollUp, viewOf } from '../../../training/metrics/metric.ts';
import { HRV, RESTING_HR, SLEEP } from '../../../training/metrics/wellness-metrics.ts';
import type { Activity } from '../../../training/records/activity.ts';
import { isSwim, sportFamily } from '../../../training/sports.ts';
import { clockTime, displayUnit, measured } from '../../../training/units.ts';
import type { Context } from '../../kit/context.ts';
import { totalsOf } from '../../kit/replies/activity-rows.ts';
import { creditWellness, limited } from '../../kit/replies/notes.ts';
import { withRecordedHrv } from '../../kit/replies/recovery.ts';
import { type Table, tableIfAny } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';

const MOST = { sports: 4, spells: 4 };
const SHARE_READ = { whole: 0.8, telling: 0.5 };
/** A range must be this long for its biggest such period to say anything. */
const SHORTEST_RANGE = { day: 2, week: 14, month: 59 };
const THIRD_MEASURE = { day: [CLIMB], week: [LOAD], month: [] };
export const longestEntry = (activities: readonly Activity[], { athlete }: Context): Reply =>
  measured('longest', rollUp({ ...DISTANCE, rollUp: 'max' }, activities), 'distance', athlete.units);

export function sportsTable(context: Context, activities: readonly Activity[]): Table | undefined {
  const { suffix, fromMetric } = displayUnit(context.athlete.units, 'distance');
  const readable = activities.filter(({ restricted, sport }) => !restricted && sport !== 'Transition');
  const sports = [...groupBy(readable, ({ sport = '' }) => sportFamily(sport))].sort(
    ([, a], [, b]) => (rollUp(TIME, b) ?? 0) - (rollUp(TIME, a) ?? 0),
  );
  if (readable.some(({ sport = '' }) => sport !== sportFamily(sport)))
    context.note('A sport includes its kinds, such as VirtualRide.');
  return tableIfAny(
    limited(context, sports, MOST.sports, 'summarize_training has every sport').map(([sport, own]) => ({
      sport,
      ...totalsOf(own, context.athlete),
      ...longestEntry(own, context),
      [`eddington_${suffix}`]: isSwim(sport) ? undefined : eddington(own, 1 / fromMetric(1)) || undefined,
    })),
  );
}

/** With `day`, its weeks are counted back from that, as the rows' are. */
export function biggestTable(
  { athlete }: Context,
  activities: readonly Activity[],
  range: DateRange,
  day?: IsoDate,
): Table | undefined {
  const periods = (['day', 'week', 'month'] as const).filter((period) => dayCount(range) >= SHORTEST_RANGE[period]);
  return tableIfAny(
    periods.flatMap((period) =>
      [TIME, DISTANCE, ...THIRD_MEASURE[period]].flatMap((metric) => {
        const { key, show } = viewOf(metric, athlete.units);
        const top = biggest(metric, activities, (date) =>
          day && period === 'week' ? later(range.from, weekBackAround(date, day)) : periodLabel(date, period),
        );
        return top ? { period, by: key, when: top.label, value: show(top.value) } : [];
      }),
    ),
  );
}

/** A race is timed with its stops. */
export function occasionEntry({ athlete }: Context, { date, name, sport, distance_m, activity }: Occasion): Reply {
  const seconds = activity?.elapsed_s ?? activity?.moving_s;
  return {
    date,
    name: excerpt(name, 40),
    sport,
    ...measured('distance', distance_m, 'distance', athlete.units),
    time: seconds && clockTime(seconds),
    activity: activity?.id,
    restricted: activity?.restricted || undefined,
  };
}

/** With an event, its own morning counts too. */
export async function recoveryEntry(context: Context, range: DateRange, event?: IsoDate): Promise<Reply> {
  const judged = { from: range.from, to: earlier(event ?? range.to, context.today) };
  const days = await context.history.wellness({ ...judged, from: addDays(range.from, -BASELINE_DAYS) });
  const found = withRecordedHrv(context, [HRV, RESTING_HR, SLEEP], days).flatMap((metric) => {
    const own = spellsOf(metric, days, judged);
    return own ? { id: metric.id, ...own } : [];
  });
  if (found.length === 0) return { withheld: 'There are too few readings of HRV, resting heart rate and sleep.' };
  creditWellness(context);
  const spells = byWeight(
    found.flatMap((each) => each.spells),
    event,
  );
  const rows = spells.slice(0, event ? 2 * MOST.spells : MOST.spells).map(({ metric, from, to, worst, baseline }) => {
    const { key, show } = viewOf(metric, context.athlete.units);
    return { metric: key, from, days: dayCount({ from, to }), worst: show(worst), baseline: show(baseline) };
  });
  const late = found.filter(({ from }) => from > range.from);
  const shareRead = ({ from, daysRead }: (typeof found)[number]): number =>
    daysRead / dayCount({ from, to: judged.to });
  const patchy = found.filter((each) => shareRead(each) < SHARE_READ.whole);
  // With most days unread, finding no spell does not show that there was none.
  const telling = found.filter((each) => each.spells.length > 0 || shareRead(each) >= SHARE_READ.telling);
  if (telling.length < found.length) context.note('A measure with most days unread has no count of spells.');
  return {
    days_with_readings:
      patchy.length > 0 ? Object.fromEntries(patchy.map(({ id, daysRead }) => [id, daysRead])) : undefined,
    judged_from: late.length > 0 ? Object.fromEntries(late.map(({ id, from }) => [id, from])) : undefined,
    spells_off_baseline: Object.fromEntries(telling.map(({ id, spells }) => [id, spells.length])),
    main_spells: tableIfAny(rows.sort((a, b) => a.from.localeCompare(b.from))),
  };
}
