import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '../../src/lib/numbers.ts';
import { planSeason } from '../../src/planning/season/amounts.ts';
import { longRuns } from '../../src/planning/season/long-session.ts';
import { solveTaper } from '../../src/planning/taper/solve.ts';
import { modelled } from '../support/planning.js';
import { athleteOf, built, entryOn, RACES } from '../support/plans.js';
import { day } from '../support/records.js';

const SEEDED = { seed: 6, numRuns: 300 };
const whole = (min, max) => fc.integer({ min, max });
const mostly = (usual, other) => fc.oneof({ weight: 6, arbitrary: fc.constant(usual) }, other);

const seasons = fc.record({
  weeks: fc.array(
    fc.record({
      available: mostly(
        1,
        whole(0, 7).map((days) => days / 7),
      ),
      most: mostly(Number.POSITIVE_INFINITY, whole(0, 120)),
      race: mostly(undefined, fc.constantFrom('goal', 'tune-up')),
    }),
    { minLength: 1, maxLength: 52, size: 'max' },
  ),
  goal: fc.record({
    ...{ start: whole(5, 100), peak: whole(5, 150), rampPct: whole(0, 30) },
    ...{ recoveryEvery: whole(2, 8), taperWeeks: whole(1, 4), step: fc.constantFrom(1, 0.5, 0.1) },
  }),
});

test('a season never breaks its peak, ramp, hours, rhythm or long-run limits', () => {
  fc.assert(
    fc.property(seasons, whole(3, 20), whole(5, 32), ({ weeks, goal }, start, peak) => {
      const planned = planSeason(weeks, goal);
      const runs = longRuns(planned, { start, peak, longestStep: 2, taxing: 17 });
      let [heaviest, longest, loading] = [goal.start, start, 0];
      const broken = planned.flatMap(({ amount, kind }, index) => {
        const [{ most, available }, run = 0] = [weeks[index], runs[index]];
        loading = kind === 'load' ? loading + 1 : 0;
        const ceiling = heaviest * (1 + goal.rampPct / 100);
        const holds = {
          amount: amount >= 0 && amount <= Math.min(goal.peak, most) + 1e-6,
          ramp: amount <= ceiling * available + 1e-6,
          rhythm: loading < goal.recoveryEvery,
          lighter: kind === 'load' || amount <= 0.85 * heaviest + 1e-6,
          longRun: run <= Math.min(peak, longest + 2, amount / 2),
        };
        [heaviest, longest] = [Math.max(heaviest, amount), Math.max(longest, run)];
        return Object.keys(holds).flatMap((limit) => (holds[limit] ? [] : [`${limit} in week ${index + 1}`]));
      });
      expect(broken).toEqual([]);
      expect(planned).toHaveLength(weeks.length);
      expect(planned.at(-1).kind).toBe('race');
    }),
    SEEDED,
  );
});

test('a season with time enough reaches its peak', () => {
  const open = Array(24).fill({ available: 1, most: Number.POSITIVE_INFINITY });
  fc.assert(
    fc.property(whole(20, 100), whole(100, 200), (start, percent) => {
      const peak = Math.round((start * percent) / 100);
      const planned = planSeason(open, { start, peak, rampPct: 10, recoveryEvery: 4, taperWeeks: 2, step: 0.5 });
      expect(Math.max(...planned.map(({ amount }) => amount))).toBe(peak);
    }),
    SEEDED,
  );
});

const tapers = fc.record({
  ...{ fitness: whole(20, 120), tiredness: whole(-10, 30), fitnessDays: whole(30, 50), fatigueDays: whole(4, 10) },
  plan: fc.array(fc.record({ load: whole(0, 200), fixed: mostly(0, whole(10, 150)) }), {
    minLength: 1,
    maxLength: 21,
    size: 'max',
  }),
});

function problemOf({ fitness, tiredness, fitnessDays, fatigueDays, plan }) {
  const settings = { fitnessDays, fatigueDays, fatigue: fitness + tiredness };
  const stateWith = (loads) =>
    modelled(
      fitness,
      plan.map(({ fixed }, index) => fixed + loads[index]),
      settings,
    );
  return {
    normal: plan.map(({ load }) => load),
    constants: { fitness_days: fitnessDays, fatigue_days: fatigueDays },
    smallestLoad: fitness / 4,
    formWith: (loads) => stateWith(loads).form,
    stateWith,
  };
}

test('a feasible taper lands within 1 of its target, and keeps as much fitness as an even cut that gets there', () => {
  fc.assert(
    fc.property(tapers, whole(50, 100), (given, percent) => {
      const problem = problemOf(given);
      // Cutting the last week evenly shows that the target is feasible.
      const witness = given.plan.map(({ load }, index) =>
        index < given.plan.length - 7 ? load : Math.min(load, Math.max(problem.smallestLoad, (load * percent) / 100)),
      );
      const even = problem.stateWith(witness);
      const { loads, missed } = solveTaper({ ...problem, target: even.form });
      const { form, fitness } = problem.stateWith(loads);
      expect(missed).toBeUndefined();
      expect(Math.abs(form - even.form)).toBeLessThan(1);
      expect(loads.every((load, index) => load >= 0 && load <= given.plan[index].load)).toBe(true);
      expect(fitness).toBeGreaterThan(even.fitness - 0.3);
    }),
    SEEDED,
  );
});

test('a target that cannot be reached gets the freshest taper there is, which still trains', () => {
  fc.assert(
    fc.property(tapers, whole(0, 40), (given, other) => {
      const problem = problemOf(given);
      const { loads, missed } = solveTaper({ ...problem, target: 500 });
      expect(missed).toBe('too high');
      const another = solveTaper({ ...problem, target: other }).loads;
      expect(problem.formWith(loads)).toBeGreaterThan(problem.formWith(another) - 0.5);
      expect(loads.slice(0, -3).every((load, index) => load >= 0.3 * given.plan[index].load - 0.5)).toBe(true);
    }),
    SEEDED,
  );
});

const usualWeeks = fc.record({
  // Minutes from Monday to Sunday, of which one day becomes the long one.
  minutes: fc.array(fc.constantFrom(0, 0, 35, 50, 60, 75), { minLength: 7, maxLength: 7 }),
  longDay: fc.constantFrom(2, 5, 6),
  doubleDay: fc.constantFrom(-1, 1, 3),
  limit: fc.record({ on: whole(0, 4), max_s: fc.constantFrom(2700, 3000, 7800) }),
  race: fc.constantFrom('10k', 'half', 'fondo'),
});

test("a built week is the athlete's own, grown, and a limit binds only its day", () => {
  const property = fc.property(usualWeeks, ({ minutes, longDay, doubleDay, limit, race }) => {
    const usual = minutes.with(longDay, race === 'fondo' ? 200 : 110);
    fc.pre(usual.filter(Boolean).length >= 3 && ![longDay, doubleDay].includes(limit.on));
    const seconds = usual.map((first, on) => (first && on === doubleDay ? 30 : 0));
    const { sport } = RACES[race];
    // A run covers 0.18 km a minute.
    const trained = (days) =>
      athleteOf({
        week: { [sport]: days.map((each) => each * (sport === 'Run' ? 0.18 : 1 / 60)) },
        events: [entryOn(67, { category: 'RACE_A', ...RACES[race] })],
      });
    const inputs = trained(usual);
    const activities = [...inputs.activities, ...trained(seconds).activities].sort((a, b) =>
      a.date.localeCompare(b.date),
    );
    const { plan } = built({ ...inputs, activities }, { week: [limit, { on: longDay, max_s: 90 * usual[longDay] }] });
    for (const { monday, kind } of plan.weeks) {
      const week = usual.map((_, on) => plan.workouts.filter(({ date }) => date === day(on, monday)));
      for (const { moving_s } of week[limit.on]) expect(moving_s).toBeLessThanOrEqual(limit.max_s);
      if (kind !== 'load') continue;
      expect(week.map(({ length }) => length)).toEqual(
        usual.map((first, on) => Math.sign(first) + Math.sign(seconds[on])),
      );
      expect(week.findIndex(([first]) => first?.role === 'long')).toBe(longDay);
      const growth = sum(week.flat().map(({ moving_s }) => moving_s / 60)) / sum([...usual, ...seconds]);
      for (const [on, [first]] of week.entries())
        if (first?.role === 'easy')
          expect(first.moving_s / 60).toBeLessThanOrEqual(1.65 * Math.max(1, growth) * usual[on]);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 20, endOnFailure: true });
});
