import { daysBetween } from '../../lib/dates.ts';
import { lookupTable } from '../../lib/lookup-table.ts';
import { viewOf, type WellnessMetric } from '../metrics/metric.ts';
import { WEIGHT, WELLNESS_METRICS } from '../metrics/wellness-metrics.ts';
import type { Athlete } from '../records/athlete.ts';
import type { WellnessDay } from '../records/wellness.ts';
import { type Doubt, doubtIf, isFarFrom } from './doubt.ts';

/** By metric, in stored units: the range of nearly everyone, and the factor by which one person's readings stray. */
const USUAL = lookupTable<[least: number, most: number, factor?: number]>({
  hrv: [8, 250, 3],
  hrv_sdnn: [8, 300, 3],
  resting_hr: [28, 110, 1.6],
  sleeping_hr: [28, 110, 1.6],
  sleep: [3600, 16 * 3600],
  body_fat: [3, 60, 1.6],
  abdomen: [50, 180, 1.3],
  vo2max: [15, 92, 1.35],
  spo2: [75, 100],
  respiration: [6, 40],
  systolic: [75, 220],
  diastolic: [35, 130],
  steps: [0, 120_000],
  kcal_eaten: [0, 15_000],
  water: [0, 20],
});
const NEAREST_READINGS = 15;
/** Weight swings with water from one day to the next, and drifts further with each day between two readings. */
const WEIGHT_FACTOR = { overnight: 1.07, perDay: 0.002, most: 1.3 };

type Reading = { value: number; days: number };

function median(readings: readonly Reading[]): number | undefined {
  return readings.map(({ value }) => value).sort((a, b) => a - b)[readings.length >> 1];
}

function shown(metric: WellnessMetric, value: number | undefined, { units }: Athlete): string {
  const view = viewOf(metric, units);
  return `${view.show(value, 1)} ${view.unit.suffix}`.trim();
}

function weightDoubts(kg: number, readings: readonly Reading[], athlete: Athlete): Doubt[] {
  const { value: known = athlete.weight_kg, days = Number.POSITIVE_INFINITY } = readings[0] ?? {};
  const factor = Math.min(WEIGHT_FACTOR.overnight + WEIGHT_FACTOR.perDay * days, WEIGHT_FACTOR.most);
  // The nearest reading may itself be the slip.
  const isOff = isFarFrom(kg, known, factor) && isFarFrom(kg, median(readings) ?? known, factor);
  const hint = isFarFrom(kg, known, 1.9) && !isFarFrom(kg, known, 2.5) ? ': are pounds and kilograms mixed up?' : '';
  return doubtIf(
    isOff,
    [WEIGHT.column],
    `a weight of ${shown(WEIGHT, kg, athlete)} is far from the last known ${shown(WEIGHT, known, athlete)}${hint}`,
  );
}

/** Judges a day's values by the athlete's readings on the other days. */
export function wellnessDoubts(day: WellnessDay, history: readonly WellnessDay[], athlete: Athlete): Doubt[] {
  const doubts = WELLNESS_METRICS.flatMap((metric) => {
    const value = metric.value(day);
    if (value === undefined) return [];
    const readings = history
      .map((other) => ({ value: metric.value(other) ?? 0, days: Math.abs(daysBetween(other.date, day.date)) }))
      .filter((reading) => reading.value > 0 && reading.days > 0)
      .sort((a, b) => a.days - b.days)
      .slice(0, NEAREST_READINGS);
    if (metric === WEIGHT) return weightDoubts(value, readings, athlete);
    const [least, most, factor = Number.POSITIVE_INFINITY] = USUAL[metric.id] ?? [0, Number.POSITIVE_INFINITY];
    const usual = median(readings);
    const hasHappened = readings.some((reading) => !isFarFrom(value, reading.value, 1.15));
    const isOff = value < least || value > most || isFarFrom(value, usual, factor);
    const against = usual ? `is far from the athlete's usual ${shown(metric, usual, athlete)}` : 'is very rare';
    return doubtIf(
      isOff && !hasHappened,
      [metric.column],
      `${metric.id} of ${shown(metric, value, athlete)} ${against}`,
    );
  });
  const { systolic, diastolic } = day;
  const isSwapped = systolic && diastolic && diastolic >= systolic;
  return [
    ...doubts,
    ...doubtIf(isSwapped, ['systolic', 'diastolic'], `a blood pressure of ${systolic}/${diastolic} looks swapped`),
  ];
}
