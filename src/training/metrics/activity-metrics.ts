import { sum } from '../../lib/numbers.ts';
import { zoneTimesOf } from '../basis.ts';
import { RATING_WORDS } from '../ratings.ts';
import type { Activity } from '../records/activity.ts';
import type { Athlete } from '../records/athlete.ts';
import { scaledUnit } from '../units.ts';
import { type ActivityMetric, metricsFrom } from './metric.ts';

const total = metricsFrom<Activity, 'activity'>('activity', 'sum');
const level = metricsFrom<Activity, 'activity'>('activity', 'time_mean');
const bySport: typeof level = (id, column, label, options) => level(id, column, label, { ...options, perSport: true });

const HOURS = scaledUnit('h', 3600);
const [WATTS, BPM, KJ, GRAMS, PERCENT] = ['w', 'bpm', 'kj', 'g', 'pct'].map((suffix) => scaledUnit(suffix));

export function carbsPerHour({ carbs_ingested_g, moving_s }: Partial<Activity>): number | undefined {
  return carbs_ingested_g !== undefined && moving_s ? (3600 * carbs_ingested_g) / moving_s : undefined;
}

export const TIME = total('time', 'moving_s', 'Moving time', {
  unit: HOURS,
  digits: 1,
  aliases: ['moving_time', 'duration', 'hours', 'weekly_hours'],
  value: (activity) => (activity.ignore_time ? undefined : activity.moving_s),
});
// Totals run over whole histories, where the shared reader of a named field is slower than these.
export const DISTANCE = total('distance', 'distance_m', 'Distance', {
  unit: 'distance',
  digits: 1,
  value: ({ distance_m }) => distance_m,
});
export const CLIMB = total('climb', 'climb_m', 'Elevation gain', {
  unit: 'height',
  aliases: ['elevation_gain'],
  value: ({ climb_m }) => climb_m,
});
export const LOAD = total('load', 'load', 'Training load', {
  aliases: ['training_load', 'tss', 'weekly_tss'],
  value: ({ load }) => load,
});
export const PACE = bySport('pace', 'speed_mps', 'Pace; lower is faster', {
  column: 'pace_s_per_km',
  unit: 'pace',
  rollUp: 'distance_mean',
  aliases: ['pace_s_per_mi', 'pace_seconds_per_km', 'pace_seconds_per_mile'],
  value: ({ speed_mps }) => speed_mps && 1000 / speed_mps,
});
export const SWEET_SPOT = total('sweet_spot', 'sweet_spot_s', 'Time at sweet spot, which overlaps the power zones', {
  unit: HOURS,
  digits: 2,
  aliases: ['sweet_spot_time'],
  value: (activity) => (activity.ignore_time ? undefined : activity.sweet_spot_s),
});

function timeInZones(athlete?: Athlete): ActivityMetric {
  return total('time_in_zones', 'moving_s', "Time in zones, by each sport's preferred measure", {
    column: 'time_in_zones_s',
    unit: HOURS,
    digits: 1,
    aliases: ['time_in_zones_total'],
    value(activity) {
      const counted = zoneTimesOf(activity, athlete);
      return counted && sum(counted.times);
    },
  });
}

/** The activity metrics, with those that depend on settings going by this athlete's. */
export const activityMetricsOf = (athlete: Athlete): ActivityMetric[] =>
  ACTIVITY_METRICS.map((metric) => (metric.id === 'time_in_zones' ? timeInZones(athlete) : metric));

export const ACTIVITY_METRICS: ActivityMetric[] = [
  TIME,
  DISTANCE,
  CLIMB,
  LOAD,
  total('elapsed', 'elapsed_s', 'Elapsed time', { unit: HOURS, digits: 1, aliases: ['elapsed_time'] }),
  timeInZones(),
  SWEET_SPOT,
  total('descent', 'descent_m', 'Elevation loss', { unit: 'height', aliases: ['elevation_loss'] }),
  total('power_load', 'power_load', 'Load from power'),
  total('hr_load', 'hr_load', 'Load from heart rate'),
  total('pace_load', 'pace_load', 'Load from pace'),
  total('trimp', 'trimp', 'Training impulse'),
  total('strain_score', 'strain_score', 'Strain score'),
  total('session_rpe', 'session_rpe', 'RPE times minutes'),
  total('work', 'work_kj', 'Work', { unit: KJ }),
  total('work_above_ftp', 'work_above_ftp_kj', 'Work above FTP', { unit: KJ, aliases: ['joules_above_ftp'] }),
  total('kcal_burned', 'kcal_burned', 'Energy burned', { aliases: ['calories_burned'] }),
  total('carbs_used', 'carbs_used_g', 'Carbohydrate burned', { unit: GRAMS }),
  total('carbs_ingested', 'carbs_ingested_g', 'Carbohydrate taken in while training', { unit: GRAMS }),
  level('carbs_ingested_rate', 'carbs_ingested_g', 'Carbohydrate taken in per hour', {
    column: 'carbs_ingested_g_per_h',
    unit: scaledUnit('g_per_h'),
    aliases: ['carbs_per_hour'],
    value: carbsPerHour,
  }),
  level('intensity_factor', 'intensity_factor', 'Intensity factor', { digits: 2, aliases: ['if', 'intensity'] }),
  bySport('avg_power', 'avg_w', 'Average power', { unit: WATTS, aliases: ['power', 'average_power'] }),
  bySport('watts_per_kg', 'avg_w', 'Average power for the weight of that day', {
    column: 'watts_per_kg',
    digits: 2,
    aliases: ['w_per_kg', 'wkg'],
    value: ({ avg_w, weight_kg }) => avg_w && weight_kg && avg_w / weight_kg,
  }),
  bySport('normalized_power', 'normalized_w', 'Normalized power', { unit: WATTS, aliases: ['np'] }),
  level('avg_hr', 'avg_hr', 'Average heart rate', { unit: BPM, aliases: ['hr', 'heart_rate', 'average_heart_rate'] }),
  level('max_hr', 'max_hr', 'Highest heart rate', { unit: BPM, rollUp: 'max', aliases: ['max_heart_rate'] }),
  bySport('speed', 'speed_mps', 'Average speed', { unit: 'speed', digits: 1, aliases: ['average_speed'] }),
  PACE,
  level('max_speed', 'max_speed_mps', 'Highest speed', { unit: 'speed', digits: 1, rollUp: 'max' }),
  bySport('gap', 'gap_mps', 'Grade-adjusted speed', { unit: 'speed', digits: 1 }),
  bySport('cadence', 'cadence', 'Cadence; steps with both legs on foot', { aliases: ['average_cadence'] }),
  bySport('stride', 'stride_m', 'Step length', { unit: scaledUnit('m'), digits: 2, aliases: ['stride_length'] }),
  level('decoupling', 'decoupling_pct', 'Decoupling', {
    unit: PERCENT,
    digits: 1,
    noTrueZero: true,
    aliases: ['aerobic_decoupling', 'cardiac_decoupling', 'pw_hr'],
  }),
  bySport('efficiency', 'efficiency', 'Normalized power per heartbeat', { digits: 2, aliases: ['efficiency_factor'] }),
  bySport('power_per_beat', 'power_per_beat', 'Average power per heartbeat', { digits: 2 }),
  level('variability', 'variability', 'Variability index', { digits: 2, aliases: ['vi'] }),
  level('polarization', 'polarization', 'Polarization index', {
    digits: 2,
    noTrueZero: true,
    aliases: ['polarization_index'],
  }),
  level('left_right', 'left_right_pct', 'Left-right balance', {
    unit: PERCENT,
    digits: 1,
    aliases: ['left_right_balance'],
  }),
  level('w_prime_used', 'w_prime_used_kj', "Deepest use of W'", { unit: KJ, digits: 1, rollUp: 'max' }),
  bySport('ftp', 'avg_w', 'FTP as set on that day', {
    column: 'ftp_w',
    unit: WATTS,
    rollUp: 'last',
    value: ({ thresholds }) => thresholds?.ftp,
  }),
  bySport('eftp', 'rolling_eftp_w', 'Estimated FTP', { unit: WATTS, rollUp: 'max' }),
  level('temperature', 'temp_c', 'Temperature at the device', { unit: 'temperature', noTrueZero: true }),
  level('compliance', 'compliance_pct', 'Share of the planned workout done', { unit: PERCENT, rollUp: 'mean' }),
  level('rpe', 'rpe', 'Perceived exertion, 1 to 10', { rollUp: 'mean' }),
  level('feel', 'feel', 'Feel, 1 strong to 5 weak', { rollUp: 'mean', words: RATING_WORDS.feel }),
];
