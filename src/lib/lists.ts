export type NonEmpty<T> = [T, ...T[]];

export const isNonEmpty = <T>(values: T[]): values is NonEmpty<T> => values.length > 0;

export function present<T>(values: readonly (T | null | undefined)[]): T[] {
  return values.filter((value) => value !== undefined && value !== null);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, NonEmpty<T>> {
  const groups = new Map<Key, NonEmpty<T>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function inBatches<T>(items: readonly T[], size: number): NonEmpty<T>[] {
  const batches: T[][] = [];
  for (let first = 0; first < items.length; first += size) batches.push(items.slice(first, first + size));
  return batches.filter(isNonEmpty);
}

/** The first few by falling rank, ties in their given order. `admits` is asked only of those that would get in. */
export function highest<T>(
  items: readonly T[],
  count: number,
  rankOf: (item: T) => number,
  admits: (item: T) => boolean,
): T[] {
  const best: { item: T; rank: number }[] = [];
  for (const item of items) {
    const [rank, last] = [rankOf(item), best[count - 1]];
    if ((last && rank <= last.rank) || !admits(item)) continue;
    best.splice(best.findLastIndex((other) => other.rank >= rank) + 1, 0, { item, rank });
    best.length = Math.min(best.length, count);
  }
  return best.map(({ item }) => item);
}
