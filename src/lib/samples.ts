// These run over every second of a recording, where a typed array's own methods are several times slower than a loop.

/** One value for each recorded second. NaN is missing. */
export type Samples = Float64Array;

/** Recorded seconds, by position on a timeline; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Only for samples, and never out of bounds: once V8 has seen anything else here, every caller is slow. */
export function at(series: Samples, index: number): number {
  return index >= 0 && index < series.length ? (series[index] ?? Number.NaN) : Number.NaN;
}

/** As `at`, for any other list of numbers. */
export const nth = (values: ArrayLike<number>, index: number): number => values[index] ?? Number.NaN;

/** Null becomes missing. */
export function samplesOf(values: readonly (number | null)[]): Samples {
  const series = new Float64Array(values.length);
  for (let index = 0; index < values.length; index++) series[index] = values[index] ?? Number.NaN;
  return series;
}

export function known(series: Samples): Samples {
  const kept = new Float64Array(series.length);
  let count = 0;
  for (let index = 0; index < series.length; index++) {
    const value = at(series, index);
    if (!Number.isNaN(value)) kept[count++] = value;
  }
  return kept.subarray(0, count);
}

export function total(series: Samples): number {
  let sum = 0;
  for (let index = 0; index < series.length; index++) sum += series[index] || 0;
  return sum;
}

export function average(series: Samples | undefined): number | undefined {
  let count = 0;
  for (let index = 0; series && index < series.length; index++) if (!Number.isNaN(series[index])) count++;
  return series && count > 0 ? total(series) / count : undefined;
}

/** The values at these shares (0 to 1) of the known seconds, in rising order; none when nothing is known. */
export function quantiles(series: Samples, shares: readonly number[]): number[] {
  const sorted = known(series).sort();
  return sorted.length === 0
    ? []
    : shares.map((share) => at(sorted, Math.max(0, Math.ceil(share * sorted.length) - 1)));
}

export const median = (series: Samples): number | undefined => quantiles(series, [0.5])[0];

/** Running totals, one longer than the series: entry `i` is the sum before second `i`. Missing adds nothing. */
export function runningTotals(series: Samples): Samples {
  const totals = new Float64Array(series.length + 1);
  for (let index = 0; index < series.length; index++) totals[index + 1] = at(totals, index) + (series[index] || 0);
  return totals;
}

export function runningKnown(series: Samples): Samples {
  const counts = new Float64Array(series.length + 1);
  for (let index = 0; index < series.length; index++)
    counts[index + 1] = at(counts, index) + (Number.isNaN(series[index]) ? 0 : 1);
  return counts;
}

/** The mean of the known values from `before` seconds earlier to `after` seconds later. Missing stays missing. */
export function smoothed(series: Samples, before: number, after = before): Samples {
  const sums = runningTotals(series);
  const counts = runningKnown(series);
  const means = series.slice();
  for (let index = 0; index < series.length; index++) {
    if (Number.isNaN(series[index])) continue;
    const from = Math.max(0, index - before);
    const to = Math.min(series.length, index + after + 1);
    means[index] = (at(sums, to) - at(sums, from)) / (at(counts, to) - at(counts, from));
  }
  return means;
}

/** The first index of a rising list whose value is at least `value`, or its length. */
export function firstReaching(rising: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = rising.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    // Running totals carry rounding error, which must not push a boundary into the next second.
    if (nth(rising, middle) < value - 1e-6) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function indexesWhere(length: number, passes: (index: number) => boolean): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < length; index++) if (passes(index)) indexes.push(index);
  return indexes;
}

/** Every unbroken run of seconds that pass a test. */
export function runsWhere(length: number, passes: (index: number) => boolean): Span[] {
  const runs: Span[] = [];
  for (const index of indexesWhere(length, passes)) {
    const last = runs.at(-1);
    if (last?.end === index) last.end++;
    else runs.push({ start: index, end: index + 1 });
  }
  return runs;
}

/** Spans in order, with those that touch or overlap made one. */
export function joined(spans: readonly Span[]): Span[] {
  const all: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = all.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else all.push({ start, end });
  }
  return all;
}

/** Cuts a number of seconds into equal parts, or into single seconds when there are too few. */
export function equalSpans(length: number, parts: number): Span[] {
  const count = Math.min(parts, length);
  const edge = (part: number): number => Math.floor((part * length) / count);
  return Array.from({ length: count }, (_, part) => ({ start: edge(part), end: edge(part + 1) }));
}
