// Loads the records behind a metric's series.

import { believed, believedOf } from '../../../analysis/quality/doubts.ts';
import { lateStart, readingsOf } from '../../../analysis/trends/baseline.ts';
import type { MetricSeries, Sampling, Slot } from '../../../analysis/trends/series.ts';
import { activitySlots, selectedOf, seriesIn, wellnessSlots } from '../../../analysis/trends/series.ts';
import { readableOf } from '../../../analysis/trends/volume.ts';
import { INTERVALS } from '../../../history/documents.ts';
import { modelledWellness } from '../../../history/fitness.ts';
import { type DateRange, earlier } from '../../../lib/dates.ts';
import { inBatches } from '../../../lib/lists.ts';
import { squeezed } from '../../../lib/nearest.ts';
import { counted, quoted } from '../../../lib/text.ts';
import {
  type ActivityMetric,
  type IntervalMetric,
  type MetricOf,
  rollUp,
  sportsWith,
  viewOf,
  type WellnessMetric,
} from '../../../training/metrics/metric.ts';
import type { AnyMetric } from '../../../training/metrics/registry.ts';
import { findMetric, intervalMetricsOf, metricCalled, metricsOf } from '../../../training/metrics/registry.ts';
import { dailyEftp, MODEL_METRICS } from '../../../training/metrics/wellness-metrics.ts';
import { PACE_METRES } from '../../../training/pace.ts';
import type { Activity } from '../../../training/records/activity.ts';
import { type Athlete, paceUnitFor } from '../../../training/records/athlete.ts';
import type { SportFilter } from '../../../training/sports.ts';
import { scaledUnit } from '../../../training/units.ts';
import type { Context } from '../../kit/context.ts';
import { knownDays } from '../../kit/lookups/known-days.ts';
import { withSoundLeaders } from '../../kit/lookups/mended-summary.ts';
import { creditWellness, LEFT_OUT, noteDoubts } from '../../kit/replies/notes.ts';
import { FATIGUE_NOTE, hasReadings, wellnessMetricsOf, withRecordedHrv } from '../../kit/replies/recovery.ts';
import { activitiesIn } from '../training.ts';

type Slots = Pick<MetricSeries, 'first'> & { slots: Slot[] };

const IDS_PER_REQUEST = 40;
const MOST_WITH_INTERVALS = 120;

export const recordsBehind = ({ source }: AnyMetric): 'wellness' | 'activities' =>
  source === 'wellness' ? source : 'activities';

export function metricNamed(name: string, { athlete, note }: Context): AnyMetric {
  const metric = findMetric<AnyMetric>(name, [...metricsOf(athlete), ...intervalMetricsOf(athlete)]);
  const daily = metricCalled(name, wellnessMetricsOf(athlete));
  if (daily && daily.id !== metric.id)
    note(`${quoted(name)} is read as ${metric.id}. Ask for ${daily.id} if that was meant.`);
  if (squeezed(name) === 'fatigue') note(FATIGUE_NOTE);
  return metric;
}

/** The metric itself, or what the account has in its place: SDNN for HRV, and a day's eFTP for an activity's. */
export async function asRecorded(
  context: Context,
  metric: AnyMetric,
  range: DateRange,
  sport?: SportFilter,
): Promise<AnyMetric> {
  if (metric.source === 'activity' && metric.id === 'eftp') {
    const isOnActivities = readableOf(await context.history.activities(range), sport).some(metric.value);
    return isOnActivities ? metric : dailyEftp([sport ?? []].flat()[0] ?? 'Ride');
  }
  if (metric.source !== 'wellness') return metric;
  const days = await context.history.wellness({ ...range, to: earlier(range.to, context.today) });
  return hasReadings(metric, days) ? metric : (withRecordedHrv(context, [metric], days)[0] ?? metric);
}

async function fromIntervals(
  context: Context,
  metric: IntervalMetric,
  activities: Activity[],
): Promise<MetricOf<Activity>> {
  const { history, note } = context;
  const ids = activities.slice(-MOST_WITH_INTERVALS).map(({ id }) => id);
  if (ids.length < activities.length)
    note(`${metric.id} is read for the latest ${MOST_WITH_INTERVALS} activities of a range.`);
  const values: Record<string, number | undefined> = {};
  for (const some of inBatches(ids, IDS_PER_REQUEST)) {
    for (const { id, intervals } of await history.document(INTERVALS, some)) values[id] = rollUp(metric, intervals);
  }
  return { ...metric, value: ({ id }) => values[id] };
}

async function wellnessSeries(context: Context, metric: WellnessMetric, sampling: Sampling): Promise<Slots> {
  const { today } = context;
  const range = { ...sampling.range, to: earlier(sampling.range.to, today) };
  const isModelled = MODEL_METRICS.includes(metric);
  if (!isModelled) creditWellness(context);
  const all = await modelledWellness(context, range, [metric]);
  // The model stands at zero until the first activity, which is no measure of the athlete.
  const start = isModelled ? all.find(({ fitness }) => fitness !== 0)?.date : undefined;
  const days = all.filter(({ date }) => date >= (start ?? date));
  const first = lateStart(readingsOf(days, metric.value), range);
  return { slots: wellnessSlots(metric, days, { ...sampling, range }, today), first };
}

async function activitySeries(
  context: Context,
  metric: ActivityMetric | IntervalMetric,
  sampling: Sampling,
): Promise<Slots> {
  const range = await knownDays(context, sampling.range);
  const loaded = await activitiesIn(context, sampling.range);
  const isAffected = (one: Activity): boolean =>
    Boolean(one.doubts?.duplicate_of) ||
    (metric.source === 'activity' && metric.value(believedOf(one)) !== metric.value(one));
  noteDoubts(context, selectedOf(loaded, sampling).filter(isAffected), LEFT_OUT);
  const mended =
    metric.source === 'activity' ? await withSoundLeaders(context, { metric }, selectedOf(loaded, sampling)) : [];
  const byId = new Map(mended.map((one) => [one.id, one]));
  const all = believed(loaded.map((one) => byId.get(one.id) ?? one));
  const chosen = selectedOf(all, sampling);
  const measure = metric.source === 'interval' ? await fromIntervals(context, metric, chosen) : metric;
  const sports = sportsWith(measure, chosen);
  if (sports.length > 1 && metric.rollUp !== 'sum') {
    context.note(`${metric.id} mixes ${counted(sports.length, 'sport')} here. Name a sport to compare like with like.`);
  }
  const slots = activitySlots(measure, all, { ...sampling, range }, context.today);
  return { slots, first: range.from > sampling.range.from ? range.from : undefined };
}

/** The sports asked for. Where a metric cannot be averaged across them, the commonest, or for pace running. */
export async function sportFor(
  context: Context,
  metrics: readonly AnyMetric[],
  { range, sport }: Pick<Sampling, 'range' | 'sport'>,
): Promise<SportFilter> {
  const metric = metrics.find((each) => each.source === 'activity' && each.perSport);
  if (metric?.source !== 'activity') return sport;
  const sports = sportsWith(metric, readableOf(await context.history.activities(range), sport));
  const main = metric.unit === 'pace' && sports.includes('Run') ? 'Run' : sports[0];
  const others = sports.filter((each) => each !== main);
  if (others.length === 0) return sport && [sport].flat().length === 1 ? sport : (main ?? sport);
  context.note(
    `${metric.id} is for ${main} only, as sports cannot be averaged. Name a sport for ${others.join(', ')}.`,
  );
  return main;
}

/** A metric's key and unit. A swim's pace goes by 100 m or yards, and a row's by 500 m. */
export function viewFor(metric: AnyMetric, athlete: Athlete, sport: SportFilter): ReturnType<typeof viewOf> {
  const [first] = [sport ?? []].flat();
  const per = metric.unit === 'pace' && first ? paceUnitFor(athlete, first) : undefined;
  if (!per || per === 'km' || per === 'mi') return viewOf(metric, athlete.units);
  return viewOf({ ...metric, unit: scaledUnit(`s_per_${per}`, 1000 / PACE_METRES[per]) }, athlete.units);
}

/** In the athlete's unit. */
export async function seriesOf(context: Context, metric: AnyMetric, sampling: Sampling): Promise<MetricSeries> {
  const { slots, first } = await (metric.source === 'wellness'
    ? wellnessSeries(context, metric, sampling)
    : activitySeries(context, metric, sampling));
  const series = seriesIn(viewFor(metric, context.athlete, sampling.sport).unit, slots);
  if (series.samples.some(({ unknown }) => unknown)) {
    context.note(
      'A total that misses some training is a floor (at_least). Trends, baselines and correlations skip one that misses over a third.',
    );
  }
  return { ...series, first };
}
