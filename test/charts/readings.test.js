import { expect, test } from 'vitest';
import { readingsAt } from '../../src/charts/app/readings.ts';

test('a reading names its panel where its series is in several', () => {
  const bars = (name) => ({ name, hue: 'blue', style: 'bars', points: [[0, 2]] });
  const panels = [
    { label: 'Distance', series: [bars('Run'), bars('Swim')] },
    { label: 'Load', series: [bars('Run')] },
  ];
  const { readings } = readingsAt({ x: { kind: 'category', labels: ['May'] }, panels }, 0, (x) => x);
  expect(readings.map(({ name }) => name)).toEqual(['Distance: Run', 'Swim', 'Load: Run']);
});
