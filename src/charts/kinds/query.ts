import { UserError } from '../../lib/errors.ts';
import { groupBy } from '../../lib/lists.ts';
import { counted } from '../../lib/text.ts';
import type { Panel, Point, Series } from '../chart.ts';
import { SERIES_HUES } from '../colours.ts';
import { numberLabel } from '../labels.ts';
import { thinned, thinnedTogether } from '../thin.ts';
import type { Drawing } from './measures.ts';
import { joined } from './measures.ts';
import type { Cell } from './query-axis.ts';
import { axisOf, textOf } from './query-axis.ts';

const MOST_PANELS = 4;
const LARGEST = 1e15;
export const QUERY_SHAPE =
  'Select the x column first, then up to four numeric columns. A text column after the first splits them into series.';

interface Rows {
  columns: string[];
  rows: Cell[][];
  more: boolean;
}

function columnsOf({ columns, rows }: Rows): { values: number[]; splitter?: number } {
  const later = [...columns.keys()].slice(1);
  const holds = (type: string, column: number): boolean => rows.some((row) => typeof row[column] === type);
  const values = later.filter((column) => holds('number', column) && !holds('string', column));
  if (values.length === 0 || values.length > MOST_PANELS) {
    throw new UserError(`This result has ${counted(values.length, 'numeric column')} after the first. ${QUERY_SHAPE}`);
  }
  if (rows.flat().some((cell) => typeof cell === 'number' && Math.abs(cell) > LARGEST)) {
    throw new UserError(`Numbers beyond ${LARGEST.toExponential()} cannot be drawn. Scale them down.`);
  }
  return { values, splitter: later.find((column) => holds('string', column)) };
}

export function queryChart(result: Rows, athleteName: string): Drawing {
  const notes: string[] = [];
  const rows = result.rows.filter(([x, ...rest]) => x !== null && rest.some((cell) => cell !== null));
  if (result.columns.length < 2) throw new UserError(`This result has one column. ${QUERY_SHAPE}`);
  if (rows.length === 0) return { summary: 'Nothing to draw: the statement returned no rows with values.' };
  if (rows.length < result.rows.length)
    notes.push(`${counted(result.rows.length - rows.length, 'row')} without an x or a value left out.`);
  const names = result.columns.map(textOf);
  const { values, splitter } = columnsOf({ ...result, rows });
  const labelOf = (index: number): string => (splitter === undefined ? '' : textOf(rows[index]?.[splitter]));
  // Text with more values than there are colours, such as names, is shown on pointing instead.
  const splits = new Set([...rows.keys()].map(labelOf)).size <= SERIES_HUES.length;
  const groups = [...groupBy(rows.keys(), (index) => (splits ? labelOf(index) : ''))];
  const cells = rows.map(([x = null]) => x);
  const slots = new Set(cells.map((cell, index) => `${cell} ${splits && labelOf(index)}`)).size;
  const { x, style, places } = axisOf(cells, names[0] ?? '', slots < cells.length);

  const panels = values.map((column, panel): Panel => {
    const label = names[column] ?? '';
    const series = groups.map(([name, indexes], group): Series => {
      const points = indexes.map((index): Point => {
        const y = rows[index]?.[column];
        const point: Point = [places[index] ?? 0, typeof y === 'number' ? Number(y.toPrecision(7)) : null];
        return splits ? point : [point[0], point[1], labelOf(index)];
      });
      const hue = SERIES_HUES[groups.length > 1 ? group : panel] ?? 'grey';
      const most = 2400 / Math.max(2, groups.length * values.length);
      const sorted = points.sort(([a], [b]) => a - b);
      if (style === 'dots' && points.length > most) notes.push('Crowded dots are thinned to the highs and lows.');
      return { name: name || label, hue, style, points: style === 'dots' ? thinned(sorted, most) : sorted };
    });
    return {
      label,
      series,
      fromZero: style === 'bars',
      stacked: style === 'bars' && new Set(places).size === places.length,
    };
  });
  const extremes = values.map((column) => {
    const ranked = rows.filter((row) => row[column] !== null).sort((a, b) => Number(a[column]) - Number(b[column]));
    const [low, high] = [ranked[0], ranked.at(-1)].map(
      (row) =>
        `${numberLabel(Number(row?.[column]))} (${typeof row?.[0] === 'number' ? Number(row[0].toPrecision(12)) : textOf(row?.[0])})`,
    );
    return `${names[column]} from ${low} to ${high}`;
  });
  return {
    notes,
    summary: `${counted(rows.length, 'row')}: ${extremes.join('; ')}.`,
    chart: {
      title: `${values.map((column) => names[column]).join(', ')} by ${names[0]}`,
      subtitle: joined(athleteName, counted(rows.length, 'row'), result.more && 'further rows left out'),
      x,
      panels: style === 'line' ? thinnedTogether(panels) : panels,
    },
  };
}
