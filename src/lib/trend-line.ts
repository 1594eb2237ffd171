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

/**
 * Least squares, for points in time order. A short series cannot tell how much carries over, so the slope's variance
 * is averaged over every carry-over by how well it fits. `fitted` counts the parameters already paid for.
 */
export function fitTrend(points: readonly Point[], fitted = 0, mostCarried = 1): Line | undefined {
  const line = fitLine(points, fitted);
  if (!line || !Number.isFinite(line.margin) || line.margin <= 1e-6 * Math.abs(line.slope)) return line;
  const centre = mean(points.map(({ x }) => x)) ?? 0;
  const [xs, ys] = [points.map(({ x }) => x - centre), points.map(({ y }) => y)];
  const freedom = points.length - 2 - fitted;
  const cases = CARRY_OVERS.filter((carry) => carry <= mostCarried).map((carry) => supposing(carry, xs, ys, freedom));
  const best = Math.max(...cases.map(({ fit }) => fit));
  const weights = cases.map(({ fit }) => Math.exp(fit - best));
  const variances = cases.map(({ variance }) => variance);
  return { ...line, margin: t95(freedom) * Math.sqrt(dot(weights, variances) / sum(weights)) };
}

/**
 * The mean of a period hides a third of a wandering level's variance from one period to the next, and a few values
 * taken days apart understate it by as much.
 */
const SPARSE_WIDENING = Math.sqrt(3 / 2);

/** As `fitTrend`, for points that are periods or sessions, not days. */
export function fitSparseTrend(...given: Parameters<typeof fitTrend>): Line | undefined {
  const line = fitTrend(...given);
  return line && { ...line, margin: line.margin * SPARSE_WIDENING };
}

/** The trend with a third quantity held still, which is the line through what that quantity leaves of x and y. */
export function fitTrendAllowingFor(points: readonly Point[], third: readonly number[]): Line | undefined {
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
