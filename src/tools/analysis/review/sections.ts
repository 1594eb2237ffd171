// The parts of a period's story, each as it stands in the reply.

import { keyEfforts } from '../../../analysis/recent-training.ts';
import { biggest, eddington } from '../../../analysis/review/highlights.ts';
import type { Occasion } from '../../../analysis/review/occasions.ts';
import { byWeight, spellsOf } from '../../../analysis/review/recovery.ts';
import { weekBackAround } from '../../../analysis/review/spans.ts';
import { outrunBy } from '../../../analysis/thresholds/entered-races.ts';
import { BASELINE_DAYS } from '../../../analysis/trends/baseline.ts';
import { fitnessWithout } from '../../../analysis/trends/fitness-by-sport.ts';
import { judgedActivities } from '../../../history/doubts.ts';
import { failedWith } from '../../../intervals/errors.ts';
import {
  addDays,
  type DateRange,
  dayCount,
  daysUpTo,
  earlier,
  type IsoDate,
  later,
  periodLabel,
} from '../../../lib/dates.ts';
import { groupBy } from '../../../lib/lists.ts';
import { round } from '../../../lib/numbers.ts';
import { excerpt } from '../../../lib/text.ts';
import { HALF_MARATHON_M, MARATHON_M } from '../../../training/distance.ts';
import { peakOf, pendingByDay, recordedDays, type SeriesDay } from '../../../training/fitness/series.ts';
import { CLIMB, DISTANCE, LOAD, TIME } from '../../../training/metrics/activity-metrics.ts';
import { rollUp, viewOf } from '../../../training/metrics/metric.ts';
import { HRV, RESTING_HR, SLEEP } from '../../../training/metrics/wellness-metrics.ts';
import type { Activity } from '../../../training/records/activity.ts';
import { type CurvePoint, pointNear } from '../../../training/records/curves.ts';
import { isSwim, matchesSport, sportFamily } from '../../../training/sports.ts';
import { clockTime, displayUnit, measured } from '../../../training/units.ts';
import type { Context } from '../../kit/context.ts';
import { loadRecords } from '../../kit/lookups/curves.ts';
import { totalsOf } from '../../kit/replies/activity-rows.ts';
import { creditWellness, limited } from '../../kit/replies/notes.ts';
import { withRecordedHrv } from '../../kit/replies/recovery.ts';
import { type Table, tableIfAny } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';

const MOST = { sports: 4, spells: 4 };
/** A range must be this long for its biggest such period to say anything. */
const SHORTEST_RANGE = { day: 2, week: 14, month: 59 };
const THIRD_MEASURE = { day: [CLIMB], week: [LOAD], month: [] };
const RECORDS = {
  power: { '1min': 60, '5min': 300, '20min': 1200, '60min': 3600 },
  pace: { '1km': 1000, '5km': 5000, '10km': 10_000, half: HALF_MARATHON_M, marathon: MARATHON_M },
};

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

/** Whether every day with a load is among the days. Fitness rises on no other. */
async function coversTraining({ history }: Context, days: readonly SeriesDay[], range: DateRange): Promise<boolean> {
  if (days.length >= dayCount(range)) return true;
  const dates = new Set(days.map(({ date }) => date));
  return (await history.activities(range)).every(({ date, load }) => !load || dates.has(date));
}

/** The service's fitness counts both records of a session. None where that leaves the peak as it is. */
async function peakWithoutCopies(
  context: Context,
  days: SeriesDay[],
  range: DateRange,
): Promise<SeriesDay | undefined> {
  const activities = (await judgedActivities(context, range)).filter(({ doubts }) => doubts?.duplicate_of);
  // By the usual time constants, since the athlete's own would cost a request.
  const peak = peakOf(fitnessWithout({ athlete: context.athlete, model: [], activities }, days, range));
  return round(peak?.fitness, 1) === round(peakOf(days)?.fitness, 1) ? undefined : peak;
}

const peakEntries = ({ date, fitness }: SeriesDay): Reply => ({ peak: round(fitness, 1), peak_date: date });

/** Today's own figure, unless it counts a workout that is only planned. */
async function settledToday({ history, today, note }: Context, days: readonly SeriesDay[]): Promise<SeriesDay[]> {
  const own = days.filter(({ date }) => date === today);
  if (own.length === 0) return [];
  const range = daysUpTo(today, 1);
  const [events, activities] = await Promise.all([history.events(range, 0), history.activities(range)]);
  if (!pendingByDay({ events, activities, today }).has(today)) return own;
  if (activities.length > 0) note('Peak fitness is up to yesterday. get_fitness has today.');
  return [];
}

/** It ends with yesterday. A figure of another day than its key says is dated. */
export async function fitnessEntry(context: Context, range: DateRange, known: DateRange): Promise<Reply | undefined> {
  const recorded = recordedDays(await context.history.wellness(known));
  const days = recorded.filter(({ date }) => date < context.today);
  const settled = [...days, ...(await settledToday(context, recorded))];
  const peak = peakOf(settled);
  if (!peak?.fitness) return undefined;
  const [first = peak, last = peak] = [days[0], days.at(-1)];
  const yesterday = addDays(context.today, -1);
  const isToDate = last.date === earlier(range.to, yesterday);
  const hasPeak = await coversTraining(context, days, { from: known.from, to: earlier(known.to, yesterday) });
  if (!hasPeak)
    context.note(`Some training days from ${known.from} to ${known.to} have no fitness value, so its peak is unknown.`);
  const truePeak = hasPeak ? await peakWithoutCopies(context, settled, known) : undefined;
  return {
    start: round(first.fitness, 1),
    start_date: first.date === range.from ? undefined : first.date,
    [isToDate && range.to >= context.today ? 'yesterday' : 'end']: round(last.fitness, 1),
    end_date: isToDate ? undefined : last.date,
    ...(hasPeak && peakEntries(peak)),
    without_duplicates: truePeak && peakEntries(truePeak),
  };
}

export async function recordsTable(
  context: Context,
  activities: readonly Activity[],
  races: readonly Occasion[],
  range: DateRange,
  other?: DateRange,
): Promise<Table | undefined> {
  const rows = keyEfforts(context.athlete, activities).map(async ({ sport, kind }) => {
    const periods = [range, 'all' as const, ...(other ? [other] : [])];
    const curves = await loadRecords(context, { kind, sport, periods }, { mostOpened: 0 }).catch((error) => {
      if (!failedWith(error, 'outage', 'quota')) throw error;
      context.note('Records are left out: Intervals.icu did not answer.');
      return [];
    });
    const shown = (point?: CurvePoint): string | undefined =>
      point && (kind === 'power' ? `${round(point.value)} W` : clockTime(point.value));
    return Object.entries(RECORDS[kind]).flatMap(([effort, at]) => {
      const [best, ever, theirs] = curves.map((curve) => pointNear(curve, at));
      if (!best) return [];
      const date = curves[0]?.sources[best.activity_id ?? '']?.date;
      const mayBeBeaten = races.some(
        (race) =>
          race.activity?.restricted &&
          matchesSport(race.sport ?? sport, sport) &&
          (kind === 'power' || (race.distance_m ?? at) >= 0.99 * at),
      );
      if (mayBeBeaten) context.note('A restricted race may hold better records, so some have no best_ever.');
      return {
        effort: `${sport} ${effort}`,
        best: shown(best),
        date,
        unchecked: best.unchecked,
        best_ever:
          mayBeBeaten || best.unchecked || ever?.unchecked
            ? undefined
            : ever && best.value === ever.value && !(kind === 'pace' && outrunBy(curves[1], ever)),
        other: shown(theirs),
      };
    });
  });
  return tableIfAny((await Promise.all(rows)).flat());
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
  return {
    judged_from: late.length > 0 ? Object.fromEntries(late.map(({ id, from }) => [id, from])) : undefined,
    spells_off_baseline: Object.fromEntries(found.map(({ id, spells }) => [id, spells.length])),
    main_spells: tableIfAny(rows.sort((a, b) => a.from.localeCompare(b.from))),
  };
}
