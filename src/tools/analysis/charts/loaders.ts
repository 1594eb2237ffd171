// What each kind of chart is drawn from.

import { BASELINE_DAYS } from '../../../analysis/trends/baseline.ts';
import { usualPeriod } from '../../../analysis/trends/periods.ts';
import { readableOf } from '../../../analysis/trends/volume.ts';
import { activityChart, channelNamed } from '../../../charts/kinds/activity.ts';
import { curveChart } from '../../../charts/kinds/curve.ts';
import type { Drawing } from '../../../charts/kinds/measures.ts';
import type { Training } from '../../../charts/kinds/periods.ts';
import { QUERY_SHAPE, queryChart } from '../../../charts/kinds/query.ts';
import { volumeChart } from '../../../charts/kinds/volume.ts';
import { wellnessChart } from '../../../charts/kinds/wellness.ts';
import { workoutChart } from '../../../charts/kinds/workout.ts';
import { zonesChart } from '../../../charts/kinds/zones.ts';
import { modelledWellness } from '../../../history/fitness.ts';
import { GARMIN_CREDIT } from '../../../history/history.ts';
import type { CurveRequest } from '../../../intervals/activities/curves.ts';
import { addDays, daysUpTo, periodsIn } from '../../../lib/dates.ts';
import { UserError } from '../../../lib/errors.ts';
import { squeezed } from '../../../lib/nearest.ts';
import { counted, excerpt } from '../../../lib/text.ts';
import { TIME } from '../../../training/metrics/activity-metrics.ts';
import { EFTP, HRV, RESTING_HR, SLEEP } from '../../../training/metrics/wellness-metrics.ts';
import type { Activity } from '../../../training/records/activity.ts';
import { isFromGarmin } from '../../../training/records/activity.ts';
import { matchesSport, sportOf } from '../../../training/sports.ts';
import { pastRange } from '../../kit/arguments/range.ts';
import { refuseInapplicable } from '../../kit/arguments/vocabulary.ts';
import type { Context } from '../../kit/context.ts';
import type { ActivityContext } from '../../kit/lookups/activity.ts';
import { findActivity, refuseRestricted } from '../../kit/lookups/activity.ts';
import { curvePeriods, loadRecords } from '../../kit/lookups/curves.ts';
import { believedWithNote, eachOnce, withDoubts } from '../../kit/lookups/doubts.ts';
import { knownDays } from '../../kit/lookups/known-days.ts';
import { openRecording } from '../../kit/lookups/recording.ts';
import { askHistory } from '../../kit/lookups/sql.ts';
import { activityMetrics } from '../../kit/replies/activity-rows.ts';
import { creditWellness, IN_TOTALS_ONLY, noteDoubts, notePartPeriods } from '../../kit/replies/notes.ts';
import { EFTP_NOTE, hasReadings, wellnessMetricsNamed, withRecordedHrv } from '../../kit/replies/recovery.ts';
import { activitiesIn, totalsRange, upToToday } from '../training.ts';
import { plannedWorkout } from './planned-workout.ts';
import type { ChartRequest } from './request.ts';

const MOST_QUERY_ROWS = 20_000;

type Loader = (request: ChartRequest, context: Context) => Promise<Drawing>;

function onlySport({ chart, sport = [] }: ChartRequest): string | undefined {
  if (sport.length > 1) throw new UserError(`The ${chart} chart takes one sport.`);
  return sport[0];
}

async function trainingIn(request: ChartRequest, context: Context): Promise<Training> {
  const range = upToToday(await totalsRange(context, request), context);
  const all = await activitiesIn(context, range, false, ({ sport }) => matchesSport(sport, request.sport));
  const restricted = all.filter((activity) => activity.restricted).length;
  const activities = readableOf(all, request.sport);
  const known = await knownDays(context, range);
  const caveat =
    restricted > 0 ? `${counted(restricted, 'restricted activity', 'restricted activities')} left out` : undefined;
  return {
    athlete: context.athlete,
    range: known.from > known.to ? range : known,
    sports: request.sport,
    activities,
    caveat,
  };
}

export const drawVolume: Loader = async (request, context) => {
  const metrics = request.metrics ? activityMetrics(request.metrics, context.athlete) : [TIME];
  const training = await trainingIn(request, context);
  const period = request.group_by ?? usualPeriod(training.range, 'totals');
  notePartPeriods(periodsIn(training.range, period), training.range, period, context);
  if (metrics.some(({ rollUp }) => rollUp !== 'sum'))
    return volumeChart({ ...training, activities: believedWithNote(context, training.activities) }, metrics, period);
  noteDoubts(context, training.activities, IN_TOTALS_ONLY);
  const doubted = training.activities.filter(({ doubts }) => doubts?.duplicate_of || doubts?.implausible_pace).length;
  const caveats = [
    training.caveat,
    doubted && `includes ${counted(doubted, 'doubtful activity', 'doubtful activities')}`,
  ];
  return volumeChart({ ...training, caveat: caveats.filter(Boolean).join(', ') || undefined }, metrics, period);
};

export const drawZones: Loader = async (request, context) => {
  const { kind, group_by: period } = request;
  if (!request.activity) {
    const training = await trainingIn(request, context);
    if (period) notePartPeriods(periodsIn(training.range, period), training.range, period, context);
    return zonesChart({ ...training, activities: eachOnce(context, training.activities) }, kind, period);
  }
  refuseInapplicable(request, ['from', 'to', 'group_by'], "cannot apply to one activity's zones");
  const { activity, athlete } = await activityOf(request, context);
  refuseRestricted(activity);
  // Time that stays out of totals still shows in the activity's own chart.
  const activities = [{ ...activity, ignore_time: false }];
  return zonesChart(
    { athlete, range: daysUpTo(activity.date, 1), activities, caveat: excerpt(activity.name, 60) },
    kind,
  );
};

/** The activity named, which must be of the sport named, or else that sport's latest. */
async function activityOf(request: ChartRequest, context: Context): Promise<ActivityContext> {
  const sport = onlySport(request);
  const isLatest = squeezed(request.activity ?? 'latest') === 'latest';
  const found = await findActivity(
    context,
    isLatest ? `latest ${sport ?? ''}` : (request.activity ?? ''),
    context.athlete.id,
  );
  if (found.activity.restricted || matchesSport(found.activity.sport, sport)) return found;
  throw new UserError(`Activity ${found.activity.id} is a ${found.activity.sport}, not a ${sport}. Leave out sport.`);
}

/** Empty for another maker's recording, although finding it may have read activities from Garmin. */
function creditFor(activity: Activity): string {
  if (!isFromGarmin(activity)) return '';
  return /garmin/i.test(activity.device ?? '') ? `Data from ${excerpt(activity.device, 40)}.` : GARMIN_CREDIT;
}

export const drawActivity: Loader = async (request, context) => {
  const asked = [...new Set(request.metrics?.map(channelNamed))];
  const found = await activityOf(request, context);
  const opened = await openRecording({ ...found, activity: await withDoubts(found, found.activity) }, {});
  return activityChart(opened, asked, creditFor(opened.activity));
};

export const drawWellness: Loader = async (request, context) => {
  const named = wellnessMetricsNamed(context, request.metrics ?? []);
  const range = upToToday(await pastRange(context, request, 90, 'wellness'), context);
  const history = await modelledWellness(context, { from: addDays(range.from, -BASELINE_DAYS), to: range.to }, named);
  const days = history.filter(({ date }) => date >= range.from);
  const wanted = withRecordedHrv(context, named.length > 0 ? named : [HRV, RESTING_HR, SLEEP], days);
  const metrics = wanted.filter((metric) => hasReadings(metric, days));
  const missing = wanted.filter((metric) => !metrics.includes(metric));
  if (missing.includes(EFTP)) context.note(EFTP_NOTE);
  // The athlete sees this sentence in place of the chart.
  const labels = missing.map(({ label }) => label).join('; ');
  if (metrics.length === 0) return { summary: `Nothing to draw: this range has no readings of ${labels}.` };
  if (missing.length > 0) context.note(`No ${missing.map(({ id }) => id).join(', ')} readings in this range.`);
  creditWellness(context);
  return wellnessChart(metrics, history, range, context.athlete);
};

/** Rides, unless the athlete has lately been doing none, but runs or swims. */
async function curveSport({ history, today }: Context): Promise<string | undefined> {
  const recent = await history.activities(daysUpTo(today, 90));
  return ['Ride', 'Run', 'Swim'].find((sport) => recent.some((activity) => matchesSport(activity.sport, sport)));
}

export const drawCurve: Loader = async (request, context) => {
  const named = onlySport(request) ?? (request.kind ? undefined : await curveSport(context));
  const kind = request.kind ?? (sportOf(named).measure === 'pace' ? 'pace' : 'power');
  const sport = named ?? (kind === 'pace' ? 'Run' : 'Ride');
  const { range, other: compared } = curvePeriods(request, sport, context);
  const other = compared && (await knownDays(context, compared));
  const asked: CurveRequest = {
    kind,
    sport,
    periods: [range ?? 'all', ...(other && other.from <= other.to ? [other] : [])],
    gradeAdjusted: false,
  };
  const drawing = curveChart(await loadRecords(context, asked), asked, context.athlete);
  if (drawing.chart && kind === 'pace') context.note('Times include stops.');
  if (drawing.chart && kind === 'hr') context.note('These bests may span stops. get_curves checks that.');
  if (drawing.chart && context.athlete.garmin_activities) context.note(GARMIN_CREDIT);
  return drawing;
};

export const drawWorkout: Loader = async (request, context) =>
  workoutChart(await plannedWorkout({ workout: request.workout, sport: onlySport(request) }, context), context.athlete);

export const drawQuery: Loader = async ({ sql }, context) => {
  if (!sql) throw new UserError(`This chart needs sql. ${QUERY_SHAPE} query_history gives the schema.`);
  return queryChart(await askHistory(context, sql, MOST_QUERY_ROWS), context.athlete.name);
};
