import { expect, test } from 'vitest';
import { evenSplits, predictionOf } from '../../src/analysis/prediction/predict.ts';
import { auditOf } from '../../src/analysis/quality/audit.ts';
import { assessThreshold, criticalModelOf, swimTestSpeed } from '../../src/analysis/thresholds/assess.ts';
import { gainOver } from '../../src/analysis/thresholds/bests.ts';
import { criticalOf, powerModelOf } from '../../src/analysis/thresholds/critical.ts';
import { scaledUnit } from '../../src/training/units.ts';

const curveOf = (critical, reserve) => ({
  points: [180, 300, 480, 720, 1200].map((at) => ({ at, value: critical + reserve / at })),
  power_model: { critical_power_w: 280, w_prime_j: 900 },
});
const [ALL_OUT, STEADY] = [curveOf(300, 16_000), curveOf(200, 0)];
const near = (value, digits) => expect.closeTo(value, digits);

test("our fit is in force where it stands, and else the service's", () => {
  expect(criticalOf(ALL_OUT, 'power')).toMatchObject({
    rate: near(300),
    reserve: near(16_000),
    source: expect.stringMatching(/^Leadout/),
  });
  expect(criticalOf(STEADY, 'power')).toMatchObject({ rate: 280, source: expect.stringMatching(/^Intervals/) });
});

test.each([
  [{ ftp: 250, w_prime: 12_000 }, ALL_OUT, 250, 12_000],
  [{ ftp: 250 }, ALL_OUT, 250, 16_000],
  [{}, ALL_OUT, 300, 16_000],
  [{ ftp: 250 }, STEADY, 250, 20_000],
])('W′ balance with %j takes settings, then our fit, then a usual W′', (set, curve, cp, w_prime) => {
  expect(powerModelOf(set, curve)).toMatchObject({ cp: near(cp), w_prime: near(w_prime) });
});

test('bests raise a threshold, and cannot lower it unless one was all-out', () => {
  const assessed = (set) => assessThreshold(set, 'power', { curve: ALL_OUT, activities: [], today: '2026-06-17' });
  // 95% of 313.3 W.
  expect(assessed(250)).toMatchObject({ estimate: near(297.67), verdict: 'set too low' });
  expect(assessed(330).verdict).toMatch(/^unproven/);
});

test('each sport has its own model, or none', () => {
  expect(['Handcycle', 'TrailRun', 'Rowing', 'Walk'].map(criticalModelOf)).toEqual([
    'power',
    'run',
    undefined,
    undefined,
  ]);
  expect(swimTestSpeed(380, 180, 'm')).toBe(1);
});

test('a shorter time is a gain in speed', () => {
  expect(gainOver({ at: 1000, value: 250 }, { at: 1000, value: 200 }, 'pace')).toBe(25);
});

test('a prediction carries a result to the distance, and slows it for want of volume', () => {
  const evidence = { results: [{ metres: 5000, seconds: 1200 }], volume: { weekly_m: 0, longest_m: 0 } };
  // 2^1.06, and 2^(0.0186 × ln(25 / 15)): no week counts as less than 15 km.
  expect(predictionOf(evidence, 10_000)).toMatchObject({ models: { riegel: near(2502, 0) }, factor: near(1.0066, 4) });
  expect(evenSplits({ metres: 2500, seconds: 600 }, scaledUnit('km', 1000)).map(({ seconds }) => seconds)).toEqual([
    240, 480, 600,
  ]);
});

test('an audit puts the most serious finding first', () => {
  const ride = (id, time) => ({
    id,
    sport: 'Ride',
    date: '2026-06-01',
    start: `2026-06-01T${time}:00`,
    moving_s: 3600,
  });
  const all = [ride('i1', '08:00'), { ...ride('i2', '08:10'), load: 50 }];
  const range = { from: '2026-06-01', to: '2026-06-12' };
  const { findings } = auditOf({
    athlete: { sport_settings: [], units: { distance: 'km' } },
    range,
    all,
    chosen: all,
    around: [],
    days: [],
    jumps: [],
    faults: [],
  });
  expect(findings.map(({ detail }) => detail)).toEqual([
    'The poorer copy of i2 (08:10, 60 min); this one: 08:00, 60 min',
    'Ride: no load for 1 activity',
    'Ride: no distance for 2 activities outdoors',
    'No activity for 11 days, up to 2026-06-12',
  ]);
});
