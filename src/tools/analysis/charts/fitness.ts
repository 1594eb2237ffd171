import type { Band, Hue, Point, Series } from '../../../charts/chart.ts';
import type { Drawing } from '../../../charts/kinds/measures.ts';
import { joined } from '../../../charts/kinds/measures.ts';
import { dayNumber, rangeLabel } from '../../../charts/labels.ts';
import { thinnedTogether } from '../../../charts/thin.ts';
import { fitnessSeries } from '../../../history/fitness.ts';
import { GARMIN_CREDIT } from '../../../history/history.ts';
import { round } from '../../../lib/numbers.ts';
import { excerpt } from '../../../lib/text.ts';
import { assumptionsOf } from '../../../planning/projection.ts';
import { fitnessByDate, peakOf, type SeriesDay } from '../../../training/fitness/series.ts';
import { FORM_LIMITS, formBand, formOf, formPercent } from '../../../training/fitness/state.ts';
import { isRace } from '../../../training/records/calendar.ts';
import { fitnessRange } from '../../kit/arguments/range.ts';
import type { Context } from '../../kit/context.ts';
import { noteAssumptions, PROJECTION_NOTE } from '../../kit/replies/fitness.ts';
import type { ChartRequest } from './request.ts';

const { highRisk, optimal, fresh, transition } = FORM_LIMITS;
const FORM_BANDS: Band[] = [
  { from: transition, label: 'Transition', hue: 'yellow' },
  { from: fresh, to: transition, label: 'Fresh', hue: 'blue' },
  { from: optimal, to: fresh, label: 'Grey zone', hue: 'grey' },
  { from: highRisk, to: optimal, label: 'Optimal', hue: 'green' },
  { to: highRisk, label: 'High risk', hue: 'red' },
];

async function raceMarkers(days: SeriesDay[], { history }: Context): Promise<Series[]> {
  const fitnessOn = fitnessByDate(days);
  const events = await history.events({ from: days[0]?.date ?? '', to: days.at(-1)?.date ?? '' }, 0);
  const points = events
    .filter((event) => isRace(event) && fitnessOn.has(event.date))
    .map(({ date, name }): Point => [dayNumber(date), round(fitnessOn.get(date), 1) ?? null, excerpt(name, 80)]);
  return points.length > 0 ? [{ name: 'Race', hue: 'orange', style: 'markers', points }] : [];
}

export async function fitnessChart(request: ChartRequest, context: Context): Promise<Drawing> {
  const { athlete, today } = context;
  const asPercent = athlete.form_as_percent;
  const { days, projected } = await fitnessSeries(context, await fitnessRange(context, request, 182));
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return { summary: 'Nothing to draw: Intervals.icu has no fitness values in this range.' };
  if (athlete.garmin_activities) context.note(GARMIN_CREDIT);
  if (last.date > today) context.note(PROJECTION_NOTE);
  noteAssumptions(context, assumptionsOf(projected));

  const form = (day: SeriesDay): number => (asPercent ? (formPercent(day) ?? 0) : formOf(day));
  const line = (name: string, hue: Hue, style: Series['style'], y: (day: SeriesDay) => number): Series => ({
    name,
    hue,
    style,
    points: days.map((day) => [dayNumber(day.date), round(y(day), 1)]),
  });
  const state = (day: SeriesDay): string =>
    `fitness ${round(day.fitness)}, fatigue ${round(day.fatigue)}, form ${round(form(day))}${asPercent ? '%' : ''} (${formBand(day, asPercent)})`;
  const latest = days.findLast(({ date }) => date <= today);
  const peak = peakOf(days) ?? last;
  return {
    summary: [
      latest && `On ${latest.date}: ${state(latest)}.`,
      last.date > today && `Projected for ${last.date}: ${state(last)}.`,
      `Fitness starts at ${round(first.fitness)} on ${first.date} and peaks at ${round(peak.fitness)} on ${peak.date}.`,
    ]
      .filter(Boolean)
      .join(' '),
    chart: {
      title: 'Fitness, fatigue and form',
      subtitle: joined(
        athlete.name,
        rangeLabel({ from: first.date, to: last.date }),
        latest?.date === today && `today ${state(latest)}`,
      ),
      x: { kind: 'date' },
      projectedFrom: last.date > today ? Math.max(dayNumber(today), dayNumber(first.date) - 0.5) : undefined,
      panels: thinnedTogether([
        {
          label: 'Training load a day',
          weight: 3,
          fromZero: true,
          series: [
            line('Fitness', 'blue', 'area', ({ fitness }) => fitness),
            line('Fatigue', 'pink', 'line', ({ fatigue }) => fatigue),
            ...(await raceMarkers(days, context)),
          ],
        },
        {
          label: 'Form',
          unit: asPercent ? '% of fitness' : undefined,
          weight: 2,
          series: [line('Form', 'teal', 'line', form)],
          bands: FORM_BANDS,
        },
      ]),
    },
  };
}
