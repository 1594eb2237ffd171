import * as z from 'zod';
import { fitnessBySport, SHARE_DAYS, warmUpTo } from '../../analysis/trends/fitness-by-sport.ts';
import { usualPeriod } from '../../analysis/trends/periods.ts';
import { fitnessSeries } from '../../history/fitness.ts';
import {
  addDays,
  type DateRange,
  dayCount,
  earlier,
  type IsoDate,
  periodLabel,
  periodsIn,
  within,
} from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import { round, sum } from '../../lib/numbers.ts';
import { assumptionsOf, raceMorning } from '../../planning/projection.ts';
import { type FitnessInputs, fitnessByDate, peakOf, rampOf, type SeriesDay } from '../../training/fitness/series.ts';
import { racesAfter } from '../../training/records/calendar.ts';
import { fitnessRange } from '../kit/arguments/range.ts';
import { rangeArguments } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { bandedFitness, fitnessEntries, fitnessNow, noteAssumptions, PROJECTION_NOTE } from '../kit/replies/fitness.ts';
import { noteRestricted } from '../kit/replies/notes.ts';
import { type Table, table, tableIfAny } from '../kit/replies/table.ts';
import { defineTool } from '../kit/tool.ts';

const MOST_RACES = 5;

async function sportTable(context: Context, last: IsoDate): Promise<Table> {
  const { athlete, history } = context;
  const [activities, model] = await Promise.all([history.activities(warmUpTo(last)), history.fitnessModel()]);
  noteRestricted(
    context,
    activities.filter(({ date }) => date > addDays(last, -SHARE_DAYS)),
  );
  context.note(
    `Fitness by sport is an estimate from each sport's own loads up to ${last}; shares cover ${SHARE_DAYS} days.`,
  );
  return table(
    fitnessBySport({ athlete, model, activities }, last).map((one) => ({
      sport: one.sport,
      ...fitnessEntries(one),
      time_share_pct: round(one.timePct),
      days_since: one.daysSince,
    })),
  );
}

/** A race day's row is of its evening, with the race's load in it. */
function raceMornings(inputs: FitnessInputs, range: DateRange): Table | undefined {
  const races = racesAfter(inputs.events, inputs.today).filter(({ date }) => within(date, range));
  return tableIfAny(
    [...new Set(races.map(({ date }) => date))].slice(0, MOST_RACES).flatMap((date) => {
      const morning = raceMorning(inputs, date);
      return morning ? { date, ...fitnessEntries(morning) } : [];
    }),
  );
}

export const getFitness = defineTool({
  name: 'get_fitness',
  title: 'Fitness, fatigue and form',
  description:
    'Fitness (CTL), fatigue (ATL), form (TSB) and ramp over time; future days are projected from the calendar. Use for load trends; for what-ifs, project_fitness.',
  effect: 'read',
  toolset: 'core',
  startsWithRows: true,
  phrases: [
    'fitness, fatigue and form now',
    'performance management chart',
    'am i getting fitter, how fit was i, peak or highest fitness',
    'am i fresh, overreaching or in the red',
    'ramp rate',
    'fitness split by swim, bike and run, what am i neglecting',
    'the blue line, up or down since spring',
  ],
  input: {
    ...rangeArguments('-27d'),
    every: z.enum(['day', 'week', 'month']).optional().describe('One row each; default fits the range'),
    by_sport: z.boolean().optional().describe('Also estimate each sport'),
  },
  async handler(args, context) {
    const { today, athlete } = context;
    const range = await fitnessRange(context, args, 28);
    const {
      days: series,
      unrecorded,
      projected,
      inputs,
    } = await fitnessSeries(context, { ...range, from: addDays(range.from, -7) });
    const fitnessOn = fitnessByDate(series);
    const shownRamp = (day: SeriesDay): number | undefined => round(day.ramp ?? rampOf(day, fitnessOn), 1);
    const days = series.filter(({ date }) => date >= range.from);
    const span = dayCount(range);
    const every = args.every ?? usualPeriod(range, 'levels');
    const periods = periodsIn(range, every);
    const isCut = ({ from, to }: DateRange): boolean => from < range.from || to > range.to;
    if (every !== 'day')
      context.note(
        `A row shows the last day of each ${every}, with the ${every}'s load${periods.some(isCut) ? ', or that of load_days only' : ''}. That is the load behind fatigue, copies and restricted activities included.`,
      );
    if (days.length < span)
      context.note(`Intervals.icu has no fitness value for ${span - days.length} of these ${span} days.`);
    if (range.to > today) context.note(PROJECTION_NOTE);
    noteAssumptions(context, assumptionsOf(projected));
    const periodOf = ({ date }: { date: IsoDate }): string => periodLabel(date, every);
    const beside = groupBy(
      unrecorded.filter(({ date }) => date >= range.from),
      periodOf,
    );
    const rows = [...groupBy(days, periodOf)].map(([period, group]) => {
      const day = group.reduce((_, next) => next);
      // A later day's state rests on all of today's plan, where today's own row has only what is done.
      const counted = group.map((one) => (one.date === today && day.date > today ? (projected[0] ?? one) : one));
      const loads = present([...counted, ...(beside.get(period) ?? [])].map(({ load }) => load));
      const load = loads.length > 0 ? round(sum(loads)) : undefined;
      return {
        date: day.date,
        load,
        load_days: periods.some((one) => isCut(one) && within(day.date, one))
          ? group.length + (beside.get(period)?.length ?? 0)
          : undefined,
        ...fitnessEntries(day),
        ramp: shownRamp(day),
        projected: range.to > today ? day.date > today : undefined,
      };
    });
    const last = days.at(-1);
    const peak = peakOf(days);
    return {
      ...range,
      now: inputs && fitnessNow(inputs),
      end:
        last && last.date !== today
          ? { date: last.date, ...bandedFitness(last, athlete), ramp: shownRamp(last) }
          : undefined,
      peak: peak && { date: peak.date, fitness: round(peak.fitness, 1) },
      race_mornings: inputs && raceMornings(inputs, range),
      sports: args.by_sport ? await sportTable(context, earlier(range.to, today)) : undefined,
      days: table(rows),
    };
  },
});
