import { describe, expect, test } from 'vitest';
import { withChanges } from '../../src/lib/field-changes.ts';
import { amountsOf, besideSteps } from '../../src/scheduling/entries/amounts.ts';
import { eventChanges } from '../../src/scheduling/entries/event.ts';
import { WorkoutChecker } from '../../src/scheduling/entries/workout-checker.ts';
import { journalKey } from '../../src/scheduling/match-events.ts';
import { METRIC } from '../../src/training/units.ts';

test('a field is set, kept or emptied', () => {
  expect(withChanges({ a: 1, b: 2, c: 3 }, { a: 0, b: undefined, cleared: ['c'] })).toStrictEqual({ a: 0, b: 2 });
});

test('amounts become seconds and metres, and a zero distance is none', () => {
  expect(amountsOf({ minutes: 42.5, distance: '10mi', load: 49.6 }, METRIC)).toEqual({
    moving_s: 2550,
    distance_m: 16_093.4,
    load: 50,
  });
  expect(amountsOf({ distance: '0' }, METRIC)).toEqual({});
});

describe('beside steps of an hour with a load of 60', () => {
  const steps = { moving_s: 3600, load: 60 };

  test('a fair estimate gives way to them, and what they leave open is kept', () => {
    expect(besideSteps({ moving_s: 3960, load: 45, distance_m: 30_000 }, steps, true)).toEqual({ distance_m: 30_000 });
    expect(besideSteps({ load: 80 }, { moving_s: 3600 }, true)).toEqual({ load: 80 });
  });

  test('a total that is further off is refused with theirs', () => {
    expect(() => besideSteps({ moving_s: 4020 }, steps, true)).toThrow(/^minutes .* 60 minutes/);
    expect(() => besideSteps({ load: 44 }, steps, true)).toThrow(/^load .* a load of 60/);
  });

  test('saved steps take only their own total back', () => {
    expect(besideSteps({ moving_s: 3600, load: 61 }, steps, false)).toEqual({});
    expect(() => besideSteps({ moving_s: 3300 }, steps, false)).toThrow(/adjust_workout/);
  });
});

describe('an entry written on Wednesday 17 June', () => {
  const scope = { athlete: { units: METRIC }, today: '2026-06-17', note() {} };
  const changes = (entry, event) => eventChanges(entry, event, scope, new WorkoutChecker(scope));

  test('a holiday from Monday to Friday is next week, and makes its days unavailable', () => {
    expect(changes({ category: 'HOLIDAY', date: 'monday', end_date: 'friday' })).toMatchObject({
      date: '2026-06-22',
      end_date: '2026-06-26',
      name: 'Holiday',
      availability: 'unavailable',
    });
  });

  test('a target sets and empties fields of its own', () => {
    const target = changes({ id: 1, minutes: 300, clear: ['load'] }, { category: 'TARGET', date: '2026-06-22' });
    expect(target).toMatchObject({ time_target_s: 18_000, cleared: ['load_target'] });
    expect(target).not.toHaveProperty('moving_s');
  });

  test('zero is a value of fitness, and a placeholder for the other model values', () => {
    const values = { eftp_w: 0, fitness: 40.5, fatigue: 0, fitness_days: 0 };
    const set = changes({ category: 'SET_FITNESS', date: 'today', values });
    expect([set.eftp_w, set.fitness, set.fatigue, set.fitness_days]).toEqual([undefined, 40.5, 0, undefined]);
    expect(() => changes({ category: 'SET_EFTP', date: 'today', values: { eftp_w: 0 } })).toThrow(/with eftp_w/);
  });
});

test('a key is journalled in the form that stores hold', () => {
  expect(journalKey('My "base"', 'w1 tue')).toBe('["My \\"base\\"","w1 tue"]');
});
