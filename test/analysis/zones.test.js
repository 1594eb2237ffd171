import { expect, test } from 'vitest';
import { measuredWork, splitOf } from '../../src/analysis/zones/distribution.ts';
import { bandsOf } from '../../src/analysis/zones/intensity.ts';
import { monotonyOf } from '../../src/analysis/zones/monotony.ts';
import { intensityBand, isHardOverall } from '../../src/training/hard.ts';
import { isHard } from '../../src/workout/resolve.ts';

test('a step is hard where the split stops being low', () => {
  const step = (value) => isHard({ power: { units: '%ftp', value } }, { sport: 'Ride', settings: { ftp: 263 } });
  expect([75, 76].map(step)).toEqual([false, true]);
  expect([0.75, 0.76, 1.05, 1.06].map((share) => intensityBand(share, 'power'))).toEqual([0, 1, 1, 2]);
  const power_zones = [55, 75, 90, 105, 120, 150, 999];
  expect(bandsOf([1, 2, 4, 8, 16, 32, 64], { power_zones }, 'power')).toEqual([0, 0, 1, 1, 2, 2, 2]);
});

test.each([
  [{ sport: 'Ride', load: 72 }, false],
  [{ sport: 'Ride', load: 75 }, true],
  [{ sport: 'Run', load: 75, pace_load: 75 }, false],
  [{ sport: 'Run', load: 75, hr_load: 75 }, true],
  [{ sport: 'Run', load: 85, pace_load: 85 }, true],
  [{ sport: 'Run', load: 40, race: true }, true],
])('an hour of %j is hard: %s', (session, hard) => expect(isHardOverall({ ...session, moving_s: 3600 })).toBe(hard));

test('80, 5 and 15 per cent is polarized', () => {
  // log10(80 / 5 × 15)
  expect(splitOf([{ three: [2880, 0, 0] }, { three: [0, 180, 540] }])).toEqual({
    time_h: 1,
    low_pct: 80,
    moderate_pct: 5,
    high_pct: 15,
    polarization: 2.38,
    pattern: 'polarized',
  });
});

test('work falls in the zone of each second', () => {
  expect(measuredWork(Float64Array.of(125, 125, Number.NaN, 500), [{ high: 200 }, {}])).toEqual([0.25, 0.5]);
});

test('monotony is the mean load over its deviation, and needs a week', () => {
  const days = [100, 0, 100, 0, 100, 0, 100, 0, undefined];
  expect(monotonyOf(days)).toEqual({ days: 8, unknown_days: 1, mean_daily_load: 50, monotony: 1, strain: 350 });
  expect(monotonyOf(days.slice(2)).withheld).toContain('there are 6');
});
