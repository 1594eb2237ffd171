/** Rounds to a number of decimals. A missing or non-finite value stays missing. */
export function round(value: number, digits?: number): number;
export function round(value: number | undefined, digits?: number): number | undefined;
export function round(value: number | undefined, digits = 0): number | undefined {
  if (value === undefined || !Number.isFinite(value)) return undefined;
  const scale = 10 ** digits;
  // Adding zero turns -0 into 0.
  return Math.round(value * scale) / scale + 0;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Adds lists up place by place. They may differ in length. */
export function addedUp(lists: readonly (readonly number[])[]): number[] {
  const length = lists.reduce((most, list) => Math.max(most, list.length), 0);
  return Array.from({ length }, (_, index) => sum(lists.map((list) => list[index] ?? 0)));
}

export function mean(values: readonly number[]): number | undefined {
  return values.length === 0 ? undefined : sum(values) / values.length;
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(highest, Math.max(lowest, value));
}

/** None from zero, or where either value is below it: a share of such a quantity means nothing. */
export function percentChange(before: number | undefined, after: number | undefined): number | undefined {
  return before && before > 0 && after !== undefined && after >= 0 ? (100 * (after - before)) / before : undefined;
}

/** Whether the largest value is at most `factor` times the smallest. With one missing, it is not. */
export function isWithinFactor(values: readonly (number | undefined)[], factor: number): boolean {
  const numbers = values.map(Number);
  return Math.max(...numbers) <= factor * Math.min(...numbers);
}
