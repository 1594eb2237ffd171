import { present } from '../../lib/lists.ts';
import { RATING_WORDS } from '../ratings.ts';
import type { Activity } from '../records/activity.ts';
import type { WellnessDay } from '../records/wellness.ts';
import { matchesSport, sportFamily } from '../sports.ts';
import { scaledUnit } from '../units.ts';
import { metricsFrom, type WellnessMetric } from './metric.ts';

const daily = metricsFrom<WellnessDay, 'wellness'>('wellness', 'mean');

const [MS, BPM, GRAMS, PERCENT, MMHG, MMOL] = ['ms', 'bpm', 'g', 'pct', 'mmhg', 'mmol_l'].map((suffix) =>
  scaledUnit(suffix),
);

function rating(id: Exclude<keyof typeof RATING_WORDS, 'feel'>, label: string): WellnessMetric {
  const words = RATING_WORDS[id];
  return daily(id, id, `${label}, 1 ${words[0]} to 4 ${words[3]}`, { words });
}

export const HRV = daily('hrv', 'hrv_ms', 'HRV (rMSSD)', { unit: MS, aliases: ['rmssd'] });
export const HRV_SDNN = daily('hrv_sdnn', 'hrv_sdnn_ms', 'HRV (SDNN)', { unit: MS, aliases: ['sdnn'] });
export const RESTING_HR = daily('resting_hr', 'resting_hr', 'Resting heart rate', { unit: BPM, aliases: ['rhr'] });
export const SLEEP = daily('sleep', 'sleep_s', 'Sleep', { unit: scaledUnit('h', 3600), digits: 1 });
export const WEIGHT = daily('weight', 'weight_kg', 'Weight', { unit: 'weight', digits: 1 });
export const READINESS = daily('readiness', 'readiness', "Readiness, on the device's own scale");

export const RATINGS: WellnessMetric[] = [
  rating('sleep_quality', 'Sleep quality'),
  rating('soreness', 'Soreness'),
  rating('fatigue_rating', 'Felt fatigue'),
  rating('stress', 'Stress'),
  rating('mood', 'Mood'),
  rating('motivation', 'Motivation'),
  rating('injury', 'Injury'),
  rating('hydration', 'Hydration'),
];

/** What the service models from training load, as opposed to what was measured or felt. */
export const MODEL_METRICS: WellnessMetric[] = [
  daily('fitness', 'fitness', 'Fitness (CTL)', { digits: 1, aliases: ['ctl'] }),
  daily('fatigue', 'fatigue', 'Fatigue (ATL)', { digits: 1, aliases: ['atl'] }),
  daily('form', 'fitness', 'Form: fitness minus fatigue', {
    column: 'form',
    noTrueZero: true,
    digits: 1,
    aliases: ['tsb'],
    value: ({ fitness, fatigue }) => (fitness === undefined || fatigue === undefined ? undefined : fitness - fatigue),
  }),
  daily('ramp', 'ramp', 'Change in fitness over 7 days', { digits: 1, noTrueZero: true, aliases: ['ramp_rate'] }),
  daily('fitness_load', 'fitness_load', 'Load that counts for fitness', { rollUp: 'sum', aliases: ['ctl_load'] }),
  daily('fatigue_load', 'fatigue_load', 'Load that counts for fatigue', { rollUp: 'sum', aliases: ['atl_load'] }),
];

/** The service also keeps a sport's estimate by day, which some accounts' activities lack. */
export const dailyEftp = (sport: string): WellnessMetric =>
  daily('eftp', 'fitness', `Estimated FTP for ${sport}, by day`, {
    column: 'eftp_w',
    unit: scaledUnit('w'),
    value: ({ eftp_w }) => eftp_w?.[sportFamily(sport)],
  });

export const EFTP = dailyEftp('Ride');

/** A sport's estimates in date order: those of the days, or in an account that has none, of its activities. */
export function eftpsOf(
  { wellness, activities }: { wellness: readonly WellnessDay[]; activities: readonly Activity[] },
  sport: string,
): number[] {
  const daily = present(wellness.map(dailyEftp(sport).value));
  const own = activities.filter((one) => matchesSport(one.sport, sportFamily(sport)));
  return daily.length > 0 ? daily : present(own.map(({ rolling_eftp_w }) => rolling_eftp_w));
}

/** `eftp` is that of rides. Each other sport that has an estimate gets one such as `eftp_run`. */
export function eftpMetricsIn(days: readonly WellnessDay[]): WellnessMetric[] {
  const sports = [...new Set(days.flatMap(({ eftp_w = {} }) => Object.keys(eftp_w).map(sportFamily)))];
  if (sports.length === 0) return [EFTP];
  return sports.map((sport) => (sport === 'Ride' ? EFTP : { ...dailyEftp(sport), id: `eftp_${sport.toLowerCase()}` }));
}

export const WELLNESS_METRICS: WellnessMetric[] = [
  HRV,
  HRV_SDNN,
  RESTING_HR,
  SLEEP,
  WEIGHT,
  READINESS,
  ...RATINGS,
  daily('sleep_score', 'sleep_score', "Sleep score, on the device's own scale"),
  daily('sleeping_hr', 'sleeping_hr', 'Heart rate asleep', { unit: BPM, aliases: ['avg_sleeping_hr'] }),
  daily('body_fat', 'body_fat_pct', 'Body fat', { unit: PERCENT, digits: 1 }),
  daily('abdomen', 'abdomen_cm', 'Abdomen', { unit: scaledUnit('cm'), digits: 1 }),
  daily('spo2', 'spo2_pct', 'Blood oxygen', { unit: PERCENT }),
  daily('respiration', 'respiration', 'Breaths a minute', { digits: 1 }),
  daily('systolic', 'systolic', 'Systolic blood pressure', { unit: MMHG }),
  daily('diastolic', 'diastolic', 'Diastolic blood pressure', { unit: MMHG }),
  daily('baevsky_si', 'baevsky_si', 'Baevsky stress index', { digits: 1 }),
  daily('blood_glucose', 'blood_glucose', 'Blood glucose', { unit: MMOL, digits: 1 }),
  daily('lactate', 'lactate', 'Lactate', { unit: MMOL, digits: 1 }),
  daily('vo2max', 'vo2max', 'VO2 max', { digits: 1 }),
  daily('steps', 'steps', 'Steps'),
  daily('kcal_eaten', 'kcal_eaten', 'Energy eaten', { aliases: ['kcal_consumed', 'calories_consumed'] }),
  daily('carbs_eaten', 'carbs_eaten_g', 'Carbohydrate eaten', { unit: GRAMS, aliases: ['carbohydrates'] }),
  daily('protein_eaten', 'protein_eaten_g', 'Protein eaten', { unit: GRAMS, aliases: ['protein'] }),
  daily('fat_eaten', 'fat_eaten_g', 'Fat eaten', { unit: GRAMS, aliases: ['fat_total'] }),
  daily('water', 'water_l', 'Water drunk', { unit: scaledUnit('l'), digits: 1, aliases: ['hydration_volume'] }),
  ...MODEL_METRICS,
];
