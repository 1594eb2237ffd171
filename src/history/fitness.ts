import { failedWith } from '../intervals/errors.ts';
import { addDays, type DateRange, dayCount, earlier, type IsoDate, later, within } from '../lib/dates.ts';
import { present } from '../lib/lists.ts';
import { planningHistory } from '../planning/habits.ts';
import { type ProjectedDay, project, shownDays } from '../planning/projection.ts';
import {
  type FitnessInputs,
  loadsByDay,
  recordedDays,
  type SeriesDay,
  stateBeforeToday,
} from '../training/fitness/series.ts';
import type { WellnessMetric } from '../training/metrics/metric.ts';
import { MODEL_METRICS } from '../training/metrics/wellness-metrics.ts';
import { racesAfter } from '../training/records/calendar.ts';
import type { WellnessDay } from '../training/records/wellness.ts';
import type { AthleteHistory } from './history.ts';

const SEED_DAYS = 13;
/** How far ahead the next race is looked for. With the two weeks behind, it is one request. */
export const RACE_HORIZON_DAYS = 350;

/** The service counts planned workouts from its own today on, which a time-zone setting can make our yesterday. */
const firstOpenDay = ({ today, serviceToday = today }: AthleteHistory): IsoDate => earlier(today, serviceToday);

/** What today's fitness is worked out from. With `last`, also what a projection up to that day is. */
export async function loadFitnessInputs(context: AthleteHistory, last?: IsoDate): Promise<FitnessInputs> {
  const { athlete, history, today } = context;
  const behind = { from: last ? planningHistory(today).from : addDays(today, -SEED_DAYS), to: today };
  const [wellness, activities, events, model] = await Promise.all([
    history.wellness(behind),
    history.activities(behind),
    last
      ? history.events({ from: behind.from, to: later(last, addDays(today, RACE_HORIZON_DAYS)) })
      : history.events({ from: today, to: today }, 0),
    history.fitnessModel(),
  ]);
  const open = firstOpenDay(context);
  const settled = wellness.map((day) => (day.date >= open && day.date < today ? { ...day, fitness: undefined } : day));
  return { athlete, today, wellness: settled, activities, events, model };
}

interface FitnessSeries {
  days: SeriesDay[];
  /** The training of past days that have no fitness value. */
  unrecorded: Pick<SeriesDay, 'date' | 'load'>[];
  /** From today, when the range goes beyond it. */
  projected: ProjectedDay[];
  /** When the range reaches today. */
  inputs?: FitnessInputs;
}

/** The days that are over. Where the service gives one no load, it has that of its activities. */
async function pastSeries(
  { history, athlete }: AthleteHistory,
  range: DateRange,
  recorded: SeriesDay[],
): Promise<Pick<FitnessSeries, 'days' | 'unrecorded'>> {
  if (recorded.filter(({ load }) => load !== undefined).length >= dayCount(range))
    return { days: recorded, unrecorded: [] };
  const activities = await history.activities(range).catch((error) => {
    if (!failedWith(error, 'forbidden', 'outage', 'quota')) throw error;
  });
  if (!activities) return { days: recorded, unrecorded: [] };
  const loads = loadsByDay(athlete, activities);
  const dates = new Set(recorded.map(({ date }) => date));
  return {
    days: recorded.map((day) => ({ ...day, load: day.load ?? (loads.has(day.date) ? loads.get(day.date) : 0) })),
    unrecorded: [...loads].flatMap(([date, load]) => (dates.has(date) ? [] : { date, load })),
  };
}

/** A range's days: as recorded up to yesterday, today from completed training, and later ones projected. */
export async function fitnessSeries(context: AthleteHistory, range: DateRange): Promise<FitnessSeries> {
  const { history, today } = context;
  const open = firstOpenDay(context);
  const recorded = recordedDays(await history.wellness(range)).filter(({ date }) => date < open);
  const over = { from: range.from, to: earlier(range.to, addDays(open, -1)) };
  const { days: past, unrecorded } = await pastSeries(context, over, recorded);
  if (range.to < open) return { days: past, unrecorded, projected: [] };
  const isAhead = range.to > today;
  const inputs = await loadFitnessInputs(context, isAhead ? range.to : undefined);
  const projected = isAhead ? project(inputs, range.to) : [];
  const yesterday = open < today ? present([stateBeforeToday(inputs)]) : [];
  const days = [...past, ...yesterday, ...shownDays(inputs, projected)].filter(({ date }) => within(date, range));
  return { days, unrecorded, projected, inputs };
}

/**
 * Wellness days whose fitness, fatigue, form, ramp and loads are those of `fitnessSeries`, up to the last planned
 * workout or race.
 * The service's own count workouts that are only planned. Name the `metrics` wanted, to spare requests if none is such.
 */
export async function modelledWellness(
  context: AthleteHistory,
  range: DateRange,
  metrics: readonly WellnessMetric[] = MODEL_METRICS,
): Promise<readonly WellnessDay[]> {
  const { history, today } = context;
  const recorded = await history.wellness(range);
  const open = firstOpenDay(context);
  if (range.to < open || !metrics.some((metric) => MODEL_METRICS.includes(metric))) return recorded;
  const ahead = { from: later(range.from, open), to: range.to };
  // A connection that may read only wellness goes without these figures.
  const series = await fitnessSeries(context, ahead).catch((error) => {
    if (!failedWith(error, 'forbidden')) throw error;
  });
  const planEnd = series?.projected.findLast(({ sessions }) => sessions.length > 0)?.date ?? today;
  const lastRace = racesAfter(series?.inputs?.events ?? [], today).at(-1)?.date ?? today;
  const days = new Map<IsoDate, WellnessDay>();
  for (const day of recorded.filter(({ date }) => date >= open)) {
    const { fitness, fatigue, ramp, fitness_load, fatigue_load, ...measured } = day;
    days.set(day.date, measured);
  }
  for (const { date, fitness, fatigue, ramp, fitness_load, load } of series?.days ?? []) {
    if (date <= later(planEnd, lastRace) || days.has(date))
      days.set(date, { ...days.get(date), date, fitness, fatigue, ramp, fitness_load, fatigue_load: load });
  }
  const corrected = [...days.values()].sort((a, b) => a.date.localeCompare(b.date));
  return [...recorded.filter(({ date }) => date < open), ...corrected];
}
