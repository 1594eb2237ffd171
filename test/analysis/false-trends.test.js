// How often a direction is named, on seeded series with and without one. TREND_RUNS=500 prints the rates in the docs.
import { expect, test } from 'vitest';
import { findingOf } from '../../src/analysis/trends/correlation.ts';
import { efficiencyOf } from '../../src/analysis/trends/efficiency-trend.ts';
import { trendOf } from '../../src/analysis/trends/sections.ts';
import { correlationOf } from '../../src/lib/statistics.ts';
import { seeded } from '../../src/simulator/seed/random.ts';
import { LOAD } from '../../src/training/metrics/activity-metrics.ts';
import { RESTING_HR } from '../../src/training/metrics/wellness-metrics.ts';
import { day } from '../support/harness.js';

const RUNS = Number(process.env.TREND_RUNS ?? 40);
const DATES = Array.from({ length: 365 }, (_, offset) => day(offset, '2025-01-06'));
const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** The last `days` of a process that has had 200 to settle. `step` is told the day, which is negative until then. */
const settled = (days, step) => Array.from({ length: 200 + days }, (_, at) => step(at - 200)).slice(200);

const carrying = (share) => (random, days) => {
  let value = 0;
  return settled(days, () => {
    value = share * value + normal(random);
    return value;
  });
};

const modelled = (read, loadOn) => (random, days) => {
  let [fitness, fatigue] = [55, 55];
  return settled(days, (at) => {
    const load = loadOn(random, at, days);
    fitness += (load - fitness) / 42;
    fatigue += (load - fatigue) / 7;
    return read(fitness, fatigue);
  });
};

const anyLoad = (random) => (random() < 0.25 ? 0 : 20 + 110 * random());
const LEVEL = {
  'white noise': carrying(0),
  'AR(1) 0.5': carrying(0.5),
  'AR(1) 0.8': carrying(0.8),
  'AR(1) 0.95': carrying(0.95),
  fitness: modelled((fitness) => fitness, anyLoad),
  form: modelled((fitness, fatigue) => fitness - fatigue, anyLoad),
};

function samplesOf(values, by) {
  const size = by === 'week' ? 7 : 1;
  return Array.from({ length: Math.floor(values.length / size) }, (_, at) => ({
    date: DATES[at * size],
    value: values.slice(at * size, (at + 1) * size).reduce((a, b) => a + b) / size,
  }));
}

function rateOf(name, lengths, isNamed) {
  const random = seeded(7);
  const rates = lengths.map((days) => Array.from({ length: RUNS }).filter(() => isNamed(random, days)).length / RUNS);
  if (process.env.TREND_RUNS)
    process.stdout.write(`${name}, ${lengths} days: ${rates.map((rate) => Math.round(100 * rate)).join('% ')}%\n`);
  return { mean: rates.reduce((a, b) => a + b) / rates.length, highest: Math.max(...rates) };
}

const LENGTHS = [28, 56, 90, 180, 365];
const direction = (values, by, metric = RESTING_HR) => trendOf(metric, samplesOf(values, by), by).direction;

test.each(Object.entries(LEVEL))('%s is given a direction at most 1 time in 10', { timeout: 600_000 }, (name, make) => {
  const ways = {
    day: (random, days) => direction(make(random, days), 'day') !== 'no clear change',
    week: (random, days) => direction(make(random, days), 'week') !== 'no clear change',
    total: (random, days) => name !== 'fitness' && direction(make(random, days), 'week', LOAD) !== 'no clear change',
    efficiency(random, days) {
      const efforts = make(random, days + 3)
        .map((value, at) => ({ date: DATES[at], normalized_w: 200 + value, avg_hr: 140 }))
        .filter(({ date }, at) => date && at % 3 === 0);
      return efficiencyOf(efforts, { basis: 'power' }).trend.direction !== 'no clear change';
    },
    correlation(random, days) {
      const [xs, ys] = [make(random, days), make(random, days)];
      const pairs = xs.map((x, at) => ({ x, y: ys[at] }));
      return findingOf(correlationOf(pairs, 'pearson')) !== 'could be chance';
    },
  };
  for (const [way, isNamed] of Object.entries(ways)) {
    const { mean, highest } = rateOf(`${name} by ${way}`, LENGTHS, isNamed);
    // One length's rate is too uncertain from few runs.
    expect.soft(RUNS >= 500 ? highest : mean, way).toBeLessThan(0.1);
  }
});

const WEEK = [0, 80, 50, 70, 0, 60, 130];
const building = (random, at, days) =>
  WEEK[(at + 203) % 7] * (0.8 + 0.4 * random()) * (1 + (0.6 * Math.max(0, at)) / days);
const loads = (random, days) => settled(days, (at) => building(random, at, days));
const restingHr = (random, days) => carrying(0.3)(random, days).map((noise, at) => 52 + 1.5 * noise - (5 * at) / days);

test.each([
  ['fitness as load builds by 60%', modelled((fitness) => fitness, building), 'day', 'rising'],
  ['the same by week', modelled((fitness) => fitness, building), 'week', 'rising'],
  ['its weekly load', loads, 'week', 'rising', LOAD],
  ['resting heart rate that drops 5 bpm', restingHr, 'day', 'falling'],
])('%s is found', (name, make, by, expected, metric) => {
  const rate = rateOf(name, [56, 84, 180], (random, days) => direction(make(random, days), by, metric) === expected);
  expect(rate.mean).toBeGreaterThan(0.8);
});
