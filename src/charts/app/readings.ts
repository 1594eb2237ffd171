import type { Chart, Hue, Point, Series } from '../chart.ts';
import { placeLabel, valueLabel } from '../labels.ts';

export interface Reading {
  name: string;
  hue: Hue;
  value: string;
  remark?: string;
}

/** Within so many pixels the pointer goes to a marker, which is too narrow to hit among the days. */
const MARKER_REACH = 3;

function nearest(points: Point[], gap: (point: Point) => number): Point | undefined {
  return points.reduce<Point | undefined>((best, point) => (best && gap(best) <= gap(point) ? best : point), undefined);
}

function blockAt({ points }: Series, x: number): Point | undefined {
  const index = points.findLastIndex(([start]) => start <= x);
  const [[from = 0, start = null, remark] = [], [to = 0, end = null] = []] = [points[index], points[index + 1]];
  if (start === null || end === null) return undefined;
  return [x, Math.round(start + ((end - start) * (x - from)) / (to - from)), remark];
}

/** What a chart shows at the pointer. `pixelOf` places an `x`, so that nearness is as it looks on any scale. */
export function readingsAt(
  chart: Chart,
  pointer: number,
  pixelOf: (x: number) => number,
): { x: number; heading: string; readings: Reading[] } {
  const all = chart.panels.flatMap(({ series }) => series);
  const pixel = pixelOf(pointer);
  const gap = ([at]: Point): number => Math.abs(pixelOf(at) - pixel);
  const markers = all.flatMap(({ style, points }) => (style === 'markers' ? points : []));
  const near = markers.filter((marker) => gap(marker) <= MARKER_REACH);
  const snapping = near.length > 0 ? near : all.flatMap(({ style, points }) => (style === 'blocks' ? [] : points));
  const [x = pointer] = nearest(snapping, gap) ?? [];
  const isRepeated = ({ name }: Series): boolean => all.filter((series) => series.name === name).length > 1;
  const readings = chart.panels.flatMap((panel) =>
    panel.series.flatMap((series): Reading[] => {
      // A series with no point at this very place shows nothing, rather than a neighbour's value.
      const point = series.style === 'blocks' ? blockAt(series, x) : series.points.find(([at]) => at === x);
      if (!point || point[1] === null) return [];
      const value = [valueLabel(point[1], panel), panel.unit].join(' ').trim();
      const name = isRepeated(series) && chart.panels.length > 1 ? `${panel.label}: ${series.name}` : series.name;
      return [{ name, hue: series.hues?.[x] ?? series.hue, value, remark: point[2] }];
    }),
  );
  const isProjected = chart.projectedFrom !== undefined && x > chart.projectedFrom;
  return { x, heading: `${placeLabel(x, chart.x)}${isProjected ? ' (projected)' : ''}`, readings };
}
