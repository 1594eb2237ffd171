import { readableOf } from '../../analysis/trends/volume.ts';
import type { Period } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { lookupTable } from '../../lib/lookup-table.ts';
import { TIME } from '../../training/metrics/activity-metrics.ts';
import { type ActivityMetric, rollUp, sportsWith, viewOf } from '../../training/metrics/metric.ts';
import type { Activity } from '../../training/records/activity.ts';
import { sportFamily, sportLabel } from '../../training/sports.ts';
import type { Hue, Series } from '../chart.ts';
import { rangeLabel, valueLabel } from '../labels.ts';
import type { Drawing } from './measures.ts';
import { type AxisScale, basisMeasure, joined, metricMeasure, panelOf } from './measures.ts';
import type { Training } from './periods.ts';
import { periodAxis } from './periods.ts';

const SPORT_HUES = lookupTable<Hue>({ Ride: 'blue', Run: 'orange', Swim: 'teal', Other: 'grey' });
const SPARE_HUES: Hue[] = ['purple', 'green', 'pink', 'yellow', 'red'];
const MOST_SPORTS = 5;

/** The sports with most time, each with its colour, and the rest as Other. */
function sportsOf(activities: Activity[]): { name: string; hue: Hue; has(activity: Activity): boolean }[] {
  const familyOf = ({ sport = 'Other' }: Activity): string => sportFamily(sport);
  const main = [...groupBy(activities, familyOf)]
    .sort(([, a], [, b]) => (rollUp(TIME, b) ?? 0) - (rollUp(TIME, a) ?? 0))
    .map(([name]) => name)
    .filter((name) => name !== 'Other')
    .slice(0, MOST_SPORTS);
  const spare = [...SPARE_HUES];
  return [...main, 'Other'].map((name) => ({
    name: sportLabel(name),
    hue: SPORT_HUES[name] ?? spare.shift() ?? 'grey',
    has: (activity) => (main.includes(familyOf(activity)) ? familyOf(activity) : 'Other') === name,
  }));
}

function measureOf(metric: ActivityMetric, { sports = [], athlete }: Training): AxisScale {
  const sport = sports.length === 1 ? sports[0] : undefined;
  const usual = metricMeasure(metric, athlete.units);
  if (metric.unit !== 'speed' || !sport) return usual;
  const measure = basisMeasure('pace', athlete, sport);
  return { ...measure, label: measure.pace ? usual.label.replace('speed', 'pace') : usual.label };
}

export function volumeChart(training: Training, metrics: ActivityMetric[], period: Period): Drawing {
  const { athlete, range, activities } = training;
  const { x, periods, caveat } = periodAxis(activities, range, period);
  const groups = periods.map(({ rows }) => rows);
  const notes: string[] = [];
  const drawn = [...new Set(metrics)].flatMap((metric) => {
    const measure = measureOf(metric, training);
    const sports = sportsWith(metric, activities);
    if (sports.length === 0) notes.push(`No activity in this range has ${metric.id}.`);
    if (sports.length === 0) return [];
    // Only totals can stand on one another.
    const stacked = metric.rollUp === 'sum';
    const series = sportsOf(activities)
      .map(
        ({ name, hue, has }): Series => ({
          name,
          hue,
          style: stacked ? 'bars' : 'line',
          points: groups.map((group, place) => [place, measure.y(rollUp(metric, group.filter(has)))]),
        }),
      )
      .filter(({ points }) => points.some(([, y]) => y !== null));
    const rounded = stacked ? viewOf(metric, athlete.units).show : measure.y;
    const show = (value: number | undefined): string =>
      [valueLabel(rounded(value) ?? 0, measure), measure.unit].join(' ').trim();
    const summaries = (metric.perSport && sports.length > 1 ? sports : [undefined]).map((sport) => {
      const figure = (some: Activity[]): number | undefined => rollUp(metric, readableOf(some, sport));
      const totals = groups.map((group) => figure(group) ?? -Infinity);
      const top = totals.indexOf(Math.max(...totals));
      const subject = sport ? `${measure.label}, ${sport}` : measure.label;
      return `${subject}: ${show(figure(activities))} ${stacked ? 'in all' : 'overall'}, highest ${show(totals[top])} (${period} ${periods[top]?.label}).`;
    });
    const summary = summaries.join(' ');
    return { summary, panel: panelOf(measure, { series, stacked, fromZero: stacked }) };
  });
  if (drawn.length === 0) return { notes, summary: `Nothing to draw from ${range.from} to ${range.to}.` };
  return {
    notes,
    summary: `${range.from} to ${range.to}, by ${period}. ${drawn.map(({ summary }) => summary).join(' ')}`,
    chart: {
      title: `${training.sports?.map(sportLabel).join(', ') ?? 'Training'} volume by ${period}`,
      subtitle: joined(athlete.name, rangeLabel(range), caveat, training.caveat),
      x,
      panels: drawn.map(({ panel }) => panel),
    },
  };
}
