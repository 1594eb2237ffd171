// A line through time whose interval allows for each value resembling the one before.

import { mean, sum } from './numbers.ts';
import { fitLine, type Line, type Point, t95 } from './statistics.ts';

/** The shares of one value's deviation that may carry into the next. Hard and easy alternate below 0, and fitness lies near 1. */
const CARRY_OVERS = [-0.6, -0.3, 0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.87, 0.92, 0.95, 0.97, 0.98, 0.99, 0.995];

const dot = (a: readonly number[], b: readonly number[]): number => sum(a.map((value, at) => value * (b[at] ?? 0)));

/** What is new in each value of an AR(1) series. */
const innovations = (values: readonly number[], carry: number): number[] =>
  values.map((value, at) => (at === 0 ? value * Math.sqrt(1 - carry ** 2) : value - carry * (values[at - 1] ?? 0)));

/** How well one carry-over explains the points (restricted log-likelihood), and the slope's variance under it. */
function supposing(carry: number, xs: number[], ys: number[], freedom: number): { fit: number; variance: number } {
  const level = innovations(
    xs.map(() => 1),
    carry,
  );
  const without = (values: number[], part: number[]): number[] => {
    const share = dot(values, part) / dot(part, part);
    return values.map((value, at) => value - share * (part[at] ?? 0));
  };
  const time = without(innovations(xs, carry), level);
  const left = without(without(innovations(ys, carry), level), time);
  const noise = dot(left, left) / freedom;
  let [carried, spread] = [0, 0];
  for (const x of xs) {
    spread += x * (x + 2 * carried);
    carried = carry * (carried + x);
  }
  return {
    fit: (Math.log((1 - carry ** 2) / (dot(level, level) * dot(time, time))) - freedom * Math.log(noise)) / 2,
    variance: (noise * spread) / (1 - carry ** 2) / dot(xs, xs) ** 2,
  };
}

export interface TrendLine extends Line {
  /** The margin if no value resembled the one before. */
  plainMargin: number;
}

/**
 * Least squares, for points in time order. A short series cannot tell how much carries over, so the slope's error is
 * averaged over every carry-over by how well it fits, as a mean of its `power`. `fitted` counts the parameters paid for.
 */
export function fitTrend(points: readonly Point[], fitted = 0, mostCarried = 1, power = 2): TrendLine | undefined {
  const plain = fitLine(points, fitted);
  const line = plain && { ...plain, plainMargin: plain.margin };
  if (!line || !Number.isFinite(line.margin) || line.margin <= 1e-6 * Math.abs(line.slope)) return line;
  const centre = mean(points.map(({ x }) => x)) ?? 0;
  const [xs, ys] = [points.map(({ x }) => x - centre), points.map(({ y }) => y)];
  const freedom = points.length - 2 - fitted;
  const cases = CARRY_OVERS.filter((carry) => carry <= mostCarried).map((carry) => supposing(carry, xs, ys, freedom));
  const best = Math.max(...cases.map(({ fit }) => fit));
  const weights = cases.map(({ fit }) => Math.exp(fit - best));
  const errors = cases.map(({ variance }) => variance ** (power / 2));
  return { ...line, margin: t95(freedom) * (dot(weights, errors) / sum(weights)) ** (1 / power) };
}

/** A few periods or sessions understate how a level wanders. Set so that under 1 level series in 10 gets a direction. */
const SPARSE_WIDENING = { least: 0.95, perInverse: 3.3, most: 1.36 };

/** As `fitTrend`, for points that are periods or sessions, not days. */
export function fitSparseTrend(points: readonly Point[], fitted = 0, mostCarried = 1): TrendLine | undefined {
  const { least, perInverse, most } = SPARSE_WIDENING;
  const line = fitTrend(points, fitted, mostCarried, 1);
  return line && { ...line, margin: line.margin * Math.min(most, least + perInverse / points.length) };
}

/** The trend with a third quantity held still, which is the line through what that quantity leaves of x and y. */
export function fitTrendAllowingFor(points: readonly Point[], third: readonly number[]): TrendLine | undefined {
  const [xs, ys] = (['x', 'y'] as const).map((axis) => {
    const against = points.map((point, at) => ({ x: third[at] ?? 0, y: point[axis] }));
    const line = fitLine(against);
    return line && against.map(({ x, y }) => y - line.intercept - line.slope * x);
  });
  const left = xs && ys?.map((y, at) => ({ x: xs[at] ?? 0, y }));
  return left && fitSparseTrend(left, 1);
}

export function directionOf({ slope, margin }: Line): 'rising' | 'falling' | 'no clear change' {
  if (Math.abs(slope) <= margin) return 'no clear change';
  return slope > 0 ? 'rising' : 'falling';
}

/** For values that plainly moved, where the interval still allows for a level that only wanders. */
export function movementOf(line: TrendLine): string | undefined {
  if (Math.abs(line.slope) <= line.plainMargin || Math.abs(line.slope) > line.margin) return undefined;
  return `These samples did ${line.slope > 0 ? 'rise' : 'fall'}, but cannot tell a lasting trend from a passing swing.`;
}
