import fc from 'fast-check';
import { expect, test } from 'vitest';
import { highest, inBatches } from '../../src/lib/lists.ts';

test('batches keep every item in order, and none is empty', () => {
  expect(inBatches([1, 2, 3, 4, 5], 2)).toEqual([[1, 2], [3, 4], [5]]);
  expect(inBatches([1, 2], 2)).toEqual([[1, 2]]);
  expect(inBatches([], 0)).toEqual([]);
});

test('the highest few are those that a stable sort puts first', () => {
  const row = fc.record({ rank: fc.integer({ min: -3, max: 3 }), isAdmitted: fc.boolean() });
  const agrees = (rows, count) => {
    const items = rows.map((one, place) => ({ ...one, place }));
    const sorted = items.filter(({ isAdmitted }) => isAdmitted).sort((a, b) => b.rank - a.rank);
    expect(
      highest(
        items,
        count,
        ({ rank }) => rank,
        ({ isAdmitted }) => isAdmitted,
      ),
    ).toEqual(sorted.slice(0, count));
  };
  fc.assert(fc.property(fc.array(row, { maxLength: 40, size: 'max' }), fc.nat(12), agrees), { seed: 1 });
});
