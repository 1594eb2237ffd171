import { fitnessWithout } from '../../../analysis/trends/fitness-by-sport.ts';
import { judgedActivities } from '../../../history/doubts.ts';
import { addDays, type DateRange, dayCount, daysUpTo, earlier } from '../../../lib/dates.ts';
import { round } from '../../../lib/numbers.ts';
import { peakOf, pendingByDay, recordedDays, type SeriesDay } from '../../../training/fitness/series.ts';
import type { Context } from '../../kit/context.ts';
import type { Reply } from '../../kit/tool.ts';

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
