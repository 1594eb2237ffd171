import fc from 'fast-check';
import { expect, test } from 'vitest';
import { breakdownOf } from '../../src/analysis/feasibility.ts';
import { dayLimits } from '../../src/planning/build/given-week.ts';
import { isFeasible } from '../../src/planning/build/reach.ts';
import { checkPlan } from '../../src/planning/guard-rails/check.ts';
import { growthFlags } from '../../src/planning/guard-rails/growth.ts';
import { timelineOf } from '../../src/planning/guard-rails/timeline.ts';
import { repairPlan } from '../../src/planning/repair/repair.ts';
import { compileWorkout } from '../../src/workout/compile/compile.ts';
import { workoutContext } from '../../src/workout/context.ts';
import { athleteOf, built, entryOn, lived, mended, RACES, WEEKS } from '../support/plans.js';
import { day } from '../support/records.js';

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;
const between = (min, max) => fc.integer({ min, max });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const weekFor = (race) => WEEKS[{ Run: 'runner', Ride: 'rider', Other: 'triathlete' }[RACES[race].sport]];

const cases = fc.record({
  race: fc.constantFrom(...Object.keys(RACES)),
  days: between(30, 125),
  today: between(0, 6),
  scale: fc.constantFrom(0.4, 0.7, 1, 1, 1.5),
  thresholds: fc.constantFrom('all', 'all', 'hr', 'none'),
  unit: fc.constantFrom('km', 'mi'),
  dayOff: maybe(between(0, 6)),
  weekdayMinutes: maybe(fc.constantFrom(45, 60, 90)),
  ownDays: maybe(fc.constantFrom([1, 3, 5, 6], [0, 2, 4, 5], [1, 2, 4, 5, 6], [2, 5, 6])),
  tuneUp: maybe(between(14, 22)),
  upset: fc.record({
    kind: fc.constantFrom('sick', 'missed', 'travel', 'limited', 'moved', 'moved'),
    at: between(3, 20),
    days: between(2, 14),
    shift: fc.constantFrom(-14, -7, -1, 6, 7, 21),
    isOurs: fc.boolean(),
  }),
});

function setUp({ race, days, dayOff, weekdayMinutes, ownDays, tuneUp, ...athlete }) {
  const availability = DAYS.map((name, index) => ({
    day: name,
    availability: index === dayOff ? 'unavailable' : 'normal',
    max_training_s: index < 5 ? weekdayMinutes && 60 * weekdayMinutes : undefined,
  }));
  const events = [entryOn(days, { category: 'RACE_A', ...RACES[race] })];
  if (tuneUp && days > 50)
    events.push(entryOn(tuneUp, { category: 'RACE_B', ...RACES[RACES[race].sport === 'Ride' ? 'time_trial' : '5k'] }));
  return {
    inputs: athleteOf({ ...athlete, week: weekFor(race), availability, events }),
    week: (ownDays ?? []).map((on) => ({
      on,
      role: on === 5 && RACES[race].sport !== 'Other' ? 'long' : undefined,
    })),
  };
}

function disrupted(saved, { kind, at, days, shift }) {
  const span = { date: day(at, saved.today), end_date: day(at + days - 1, saved.today) };
  const isLost = ({ date }) => date >= span.date && date <= span.end_date;
  const withEntry = (inputs, more) => ({ ...inputs, events: [...inputs.events, entryOn(0, { ...span, ...more })] });
  if (kind === 'sick') return withEntry(lived(saved, at + 1, isLost), { category: 'SICK' });
  if (kind === 'missed') return lived(saved, at + days, isLost);
  if (kind === 'travel') return withEntry(saved, { category: 'HOLIDAY', availability: 'unavailable' });
  if (kind === 'limited')
    return withEntry(saved, { category: 'HOLIDAY', availability: 'limited', max_training_s: 2700 });
  const moved = (event) => ({ ...event, date: day(shift, event.date), end_date: day(shift, event.date) });
  return { ...saved, events: saved.events.map((event) => (event.category === 'RACE_A' ? moved(event) : event)) };
}

const compiled = new Set();

/** No empty week, no flag that a workout can answer for, and every workout compiles as written and is within the athlete. */
function expectSound(inputs, race) {
  const { athlete, today, events } = inputs;
  const workouts = events.filter(({ category, date }) => category === 'WORKOUT' && date >= today);
  const { flags } = checkPlan(inputs, { from: today, to: race });
  const isPlannable = ({ flag, from, to = from }) =>
    flag !== 'beyond_preparation' &&
    (flag === 'calendar_runs_out' ? to >= day(6, from) : workouts.some(({ date }) => date >= from && date <= to));
  expect(flags.filter(isPlannable)).toEqual([]);
  for (const { description, sport } of workouts) {
    const context = workoutContext(athlete, sport);
    if (compiled.has(description)) continue;
    compiled.add(description);
    const result = compileWorkout(description, context);
    expect(result, description).toMatchObject({ ok: true, mends: [] });
    expect(breakdownOf(result.steps, context), description).toBeUndefined();
  }
  return workouts;
}

/** Week after week, with the work done as planned, nothing in the week ahead has become too big a step. */
function expectSoundLater(inputs, race) {
  for (let days = 7; day(days, inputs.today) < race; days += 7) {
    const later = lived(inputs, days);
    const flags = growthFlags(timelineOf(later)).filter(({ sport, from }) => sport && from < day(7, later.today));
    expect(flags, later.today).toEqual([]);
  }
}

test('a built plan and its repair raise no flag and keep every limit, or are said to be out of reach', () => {
  let feasible = 0;
  const numRuns = 16;
  const property = fc.property(cases, (given) => {
    const { inputs, week } = setUp(given);
    const { aim, plan, saved } = built(inputs, { week });
    if (!isFeasible(plan)) return void expect(plan.weakest.share).toBeLessThan(1);
    feasible++;
    for (const { date, name } of expectSound(saved, aim.date)) {
      expect(date < aim.date && weekdayOf(date) !== given.dayOff, name).toBe(true);
      if (week.length > 1) expect(given.ownDays, name).toContain(weekdayOf(date));
    }
    const builtFor = (event) => (given.upset.isOurs ? event.builtFor : undefined);
    const limitOn = dayLimits(week);
    const origin = { builtFor, week: { limitOn, binds: saved.events.map(({ id }) => id) } };
    expectSoundLater(saved, aim.date);
    expect(repairPlan(saved, [], origin).mends).toEqual([]);

    const upset = disrupted(saved, given.upset);
    const race = upset.events.find(({ category }) => category === 'RACE_A').date;
    if (race <= upset.today) return;
    const { mends } = repairPlan(upset, [], origin);
    const repaired = mended(upset, mends);
    for (const { date, name } of expectSound(repaired, race))
      if (week.length > 1) expect(given.ownDays, name).toContain(weekdayOf(date));
    expectSoundLater(repaired, race);
    for (const { before, after, reasons } of mends) {
      expect(reasons[0]).toBeTruthy();
      if (before && after) expect(after.moving_s).toBeLessThanOrEqual(before.moving_s * 1.15);
      if (!before) expect(given.upset.kind).toBe('moved');
    }
    expect(repairPlan(repaired, [], origin).mends).toEqual([]);
  });
  fc.assert(property, { seed: 16, numRuns, endOnFailure: true });
  expect(feasible).toBeGreaterThan(numRuns / 2);
});
