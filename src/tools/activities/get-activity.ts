import * as z from 'zod';
import { structureIn } from '../../analysis/recording/reps/structure.ts';
import { GEAR_NAMES } from '../../history/documents.ts';
import { withRaces } from '../../history/races.ts';
import { ifOffered, ifReachable } from '../../intervals/errors.ts';
import { round } from '../../lib/numbers.ts';
import { quoted } from '../../lib/text.ts';
import { findMetric, metricCalled, metricsOf } from '../../training/metrics/registry.ts';
import { RATING_WORDS, ratingText } from '../../training/ratings.ts';
import { type ActivityDetail, type Effort, startTime } from '../../training/records/activity.ts';
import { dated, paceOrSpeed, sportDistance } from '../../training/shown.ts';
import { clockTime, measured, minutes } from '../../training/units.ts';
import { type ActivityContext, defineActivityTool } from '../kit/lookups/activity.ts';
import { withDoubts } from '../kit/lookups/doubts.ts';
import { activityMetrics, metricEntries } from '../kit/replies/activity-rows.ts';
import { limited, noteRestricted } from '../kit/replies/notes.ts';
import { tableIfAny } from '../kit/replies/table.ts';
import type { Reply } from '../kit/tool.ts';

const MOST_INTERVALS = 40;

function effortEntries(effort: Effort, { activity, athlete }: ActivityContext): Reply {
  return {
    ...sportDistance(effort.distance_m, activity.sport, athlete),
    ...paceOrSpeed(effort.speed_mps, activity.sport, athlete),
    avg_power_w: round(effort.avg_w),
    avg_hr_bpm: round(effort.avg_hr),
    cadence: round(effort.cadence),
    intensity_factor: round(effort.intensity_factor, 2),
  };
}

async function gearName({ activity, history }: ActivityContext): Promise<string | undefined> {
  if (!activity.gear_id) return undefined;
  const gear = await ifReachable(ifOffered(history.document(GEAR_NAMES)));
  return gear?.find(({ id }) => id === activity.gear_id)?.name ?? activity.gear_id;
}

function ignored({ ignore_power, ignore_hr, ignore_pace, ignore_time }: ActivityDetail): string[] | undefined {
  const flags = Object.entries({ power: ignore_power, heart_rate: ignore_hr, pace: ignore_pace, time: ignore_time });
  const names = flags.filter(([, on]) => on).map(([name]) => name);
  return names.length > 0 ? names : undefined;
}

/** Metrics come in the athlete's units; any other field comes as the service sent it. `shown` is in the reply anyway. */
function furtherFields(names: readonly string[], shown: readonly string[], context: ActivityContext): Reply {
  const { activity, athlete, note } = context;
  const metrics = metricsOf(athlete).filter((metric) => metric.source === 'activity');
  const sent = Object.entries(activity.service_fields);
  const others = [...shown, ...sent.map(([key]) => key), ...athlete.custom_fields.map(({ code }) => code), 'all'];
  const entries = names.flatMap((name) => {
    const isName = (key: string): boolean => key.toLowerCase() === name.toLowerCase();
    const metric = others.some(isName) ? metricCalled(name, metrics) : findMetric(name, metrics);
    const ours = Object.entries(metricEntries(metric ? [metric] : [], [activity], athlete));
    const theirs = sent.filter(
      ([key, value]) => value !== null && metric?.id !== name && (isName('all') || isName(key)),
    );
    if (theirs.length > 0)
      note("Service fields are metric and as Intervals.icu stores them (icu_intensity in %, one leg's cadence).");
    else if (ours.every(([, value]) => value === undefined) && !shown.some(isName))
      note(`${quoted(name)} has no value here. fields ["all"] shows every one that has.`);
    return [...theirs, ...ours.filter(([, value]) => value !== undefined)];
  });
  return Object.fromEntries(entries);
}

export const getActivity = defineActivityTool({
  name: 'get_activity',
  title: "One activity's summary and intervals",
  description:
    "One activity's summary and intervals. Use for a single session; for splits, bests or plan against actual, analyze_activity.",
  effect: 'read',
  toolset: 'compact',
  phrases: [
    'details, stats or summary of my last ride, run or swim',
    'laps and intervals',
    "how did yesterday's or this morning's session go",
    'average power, heart rate, cadence, calories, load or intensity of one ride',
    'pull up, open or look at an activity',
    'custom fields of an activity',
    "tss, IF, elevation gain, temperature, left-right balance or recording device of sunday's ride",
    "what was my pace in last night's race",
    'how windy or hot was it when i rode',
  ],
  input: { fields: z.array(z.string()).max(50).optional().describe('More metrics, e.g. calories, or all') },
  async handler({ fields }, context) {
    const { activity, athlete } = context;
    const known = { id: activity.id, ...dated(activity.date), start_time: startTime(activity.start) };
    noteRestricted(context, [activity]);
    if (activity.restricted) return { ...known, restricted: true, source: activity.source };
    const zones = Object.entries(activity.zone_s ?? {}).flatMap(([basis, times]) =>
      times ? [[basis, times.map(minutes)]] : [],
    );
    const intervals = limited(
      context,
      activity.intervals,
      fields?.includes('all') ? 400 : MOST_INTERVALS,
      'fields ["all"] shows more intervals',
    );
    // Where the device's laps stand in for intervals, the service types them all as work.
    const structure = activity.intervals.every(({ work }) => work) ? structureIn(activity, athlete) : undefined;
    if (structure) context.note('Intervals.icu types every interval here as work, so type is judged from intensity.');
    const [{ race } = activity] = await withRaces(context, [activity]);
    if (race && !activity.race)
      context.note('It is not marked as a race, and is taken for one by its name and effort.');
    if (activity.decoupling_pct !== undefined)
      context.note("decoupling_pct is Intervals.icu's; analyze_activity measures the steady part alone.");
    const usual = 'climb normalized_power max_hr work kcal_burned carbs_ingested temperature compliance rpe';
    const summary = {
      ...known,
      sport: activity.sport,
      name: activity.name,
      ...(await withDoubts(context, activity)).doubts,
      description: activity.description,
      moving_min: round(activity.moving_s && activity.moving_s / 60, 1),
      elapsed_min: minutes(activity.elapsed_s),
      load: round(activity.load),
      ...effortEntries(activity, context),
      ...metricEntries(activityMetrics(usual.split(' '), athlete), [activity], athlete),
      ftp_w: activity.avg_w === undefined ? undefined : activity.thresholds?.ftp,
      decoupling_pct: round(activity.decoupling_pct, 1),
      feel: ratingText(RATING_WORDS.feel, activity.feel),
      ...measured('weather_temperature', activity.weather_temp_c, 'temperature', athlete.units, 0),
      zone_min: zones.length > 0 ? Object.fromEntries(zones) : undefined,
      indoor: activity.indoor,
      race,
      commute: activity.commute,
      ignored: ignored(activity),
      tags: activity.tags,
      gear: await gearName(context),
      device: activity.device,
      paired_event_id: activity.paired_event_id,
      custom: activity.custom,
    };
    return {
      ...summary,
      fields: fields && furtherFields(fields, [...Object.keys(summary), 'intervals'], context),
      intervals: tableIfAny(
        intervals.map((interval) => ({
          type: (structure ? structure.roles?.get(interval) === 'work' : interval.work) ? 'work' : 'recovery',
          label: interval.label,
          start: interval.start_s === undefined ? undefined : clockTime(interval.start_s),
          seconds: interval.moving_s ?? interval.elapsed_s,
          ...effortEntries(interval, context),
          ...interval.custom,
        })),
      ),
    };
  },
});
