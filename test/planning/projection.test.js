import { expect, test } from 'vitest';
import { checkPlan } from '../../src/planning/guard-rails/check.ts';
import { habitsOf } from '../../src/planning/habits.ts';
import { assumptionsOf, project, raceMorning } from '../../src/planning/projection.ts';
import { raceEffect } from '../../src/planning/race-effect.ts';
import { chooseRace } from '../../src/planning/races.ts';
import { scheduleOf, totalLoad, unplannedDays } from '../../src/planning/schedule.ts';
import { parseShares } from '../../src/planning/season/measure.ts';
import { seasonFor } from '../../src/planning/season/plan.ts';
import { taperFor } from '../../src/planning/taper/plan.ts';
import { projectWhatIf } from '../../src/planning/what-if.ts';
import { formBand, formPercent } from '../../src/training/fitness/state.ts';
import { activity, day, entry, inputsWith, TODAY } from '../support/records.js';

const offsets = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const workouts = (from, to, load = 70) => offsets(from, to).map((offset) => entry(offset, { load }));
const race = (offset, more) => entry(offset, { category: 'RACE_A', ...more });
const target = (offset, load_target) => entry(offset, { category: 'TARGET', load_target });
const away = (from, to) => entry(from, { category: 'HOLIDAY', availability: 'unavailable', end_date: day(to) });
const loads = (inputs, from, to) =>
  offsets(from, to).map((each) => Math.round(totalLoad(scheduleOf(inputs)(day(each)))));

/** Four weeks of 100 on Tuesday and Thursday and 200 on Saturday. Today is a Wednesday, so day 5 is a Monday. */
const habitual = [-30, -23, -16, -9].flatMap((monday) =>
  [
    [1, 100],
    [3, 100],
    [5, 200],
  ].map(([weekday, fatigue_load]) => ({ date: day(monday + weekday), fatigue_load })),
);

test('a target is spread as the athlete trains, and loses the days that are ruled out', () => {
  const week = (events, wellness) => loads(inputsWith({ events, wellness }), 5, 11);
  expect(week([target(5, 350)])).toEqual([50, 50, 50, 50, 50, 50, 50]);
  expect(week([target(5, 600)], habitual)).toEqual([0, 150, 0, 150, 0, 300, 0]);
  expect(week([target(5, 600), away(7, 9)], habitual)).toEqual([0, 150, 0, 0, 0, 300, 0]);
  expect(week([target(5, 350), entry(6, { load: 80 })])).toEqual([0, 80, 0, 0, 0, 0, 0]);
  expect(week([target(5, 350), race(11, { load: 200 })])).toEqual([50, 50, 50, 50, 50, 50, 200]);
});

test.each([
  ['three empty days before a race are rest', [...workouts(0, 6), race(10)], []],
  ['four are not', [...workouts(0, 5), race(10)], [6, 7, 8, 9]],
  ['six between workouts are rest', [entry(0), entry(7), race(10)], []],
  ['seven are not', [entry(0), entry(8), race(10)], offsets(1, 7)],
  ['a week cleared in a plan is rest', [...workouts(-1, 0), entry(8), race(10)], []],
  ['a holiday is no gap', [entry(0), away(1, 8), race(10)], []],
  ['nor is it trained through', [entry(0), away(3, 7), race(10)], [1, 2, 8, 9]],
])('%s', (_, events, expected) => {
  expect(unplannedDays(inputsWith({ events }), day(10))).toEqual(expected.map((offset) => day(offset)));
});

test('a cleared week counts as rest, and the calendar runs out after the workouts that follow it', () => {
  const inputs = inputsWith({ events: [...workouts(0, 4), ...workouts(12, 13), race(40)] });
  expect(loads(inputs, 4, 12)).toEqual([70, 0, 0, 0, 0, 0, 0, 0, 70]);
  expect(assumptionsOf(project(inputs, day(39)))).toMatchObject({ gapFrom: day(5), usualFrom: day(14) });
  expect(unplannedDays(inputsWith({ events: [...workouts(0, 4), entry(38)] }), day(40))[0]).toBe(day(5));
});

test('a week whose workouts hold under half its target is named', () => {
  const thinWeek = (load) =>
    assumptionsOf(project(inputsWith({ events: [target(5, 520), ...workouts(6, 7, load)] }), day(11))).thinWeek;
  expect([thinWeek(64), thinWeek(140)]).toEqual([day(5), undefined]);
});

test('an empty calendar is usual training up to a race, and rest without one', () => {
  // A day of rest leaves 60 × e^(-1/42) = 58.59.
  const racing = inputsWith({ events: [race(10)] });
  expect(loads(racing, 8, 11)).toEqual([59, 59, 0, 0]);
  expect(assumptionsOf(project(racing, day(9))).usualFrom).toBe(TODAY);
  // 58.59 + 1.41 × e^(-10/42)
  expect(raceMorning(racing, day(10)).fitness).toBeCloseTo(59.7, 1);
  const resting = project(inputsWith(), day(41));
  expect(resting.at(-1).fitness).toBeCloseTo(60 / Math.E, 6);
  expect(resting.at(-1).ramp).toBeCloseTo(22.07 - 26.08, 1);
  expect(assumptionsOf(resting)).toEqual({
    restFrom: TODAY,
    estimatesRaces: false,
    usesTargets: false,
    withoutLoad: 0,
  });
});

test('assumed weeks raise no flag but their own', () => {
  const { flags } = checkPlan(inputsWith({ events: [race(70)] }), { from: TODAY, to: day(69) });
  expect(flags).toEqual([
    { flag: 'calendar_runs_out', from: TODAY, to: day(69), detail: `before the race on ${day(70)}` },
  ]);
});

test('dropping the eve of a race frees 60 × (0.1331 - 0.0235) of form', () => {
  const events = [...workouts(0, 4, 60), race(5)];
  const { before, after } = raceEffect(inputsWith({ events }), events.toSpliced(4, 1), day(4));
  expect(before.fitness - before.fatigue).toBeCloseTo(0, 6);
  expect(after.fitness - after.fatigue).toBeCloseTo(6.58, 2);
});

test('a taper changes only the days that it may, and caps the last two', () => {
  const inputs = inputsWith({ events: [...workouts(0, 9, 60), race(10)] });
  const taper = taperFor(inputs, { date: day(10) }, { form: 0, days: 3 });
  expect(taper.days.map(({ date, normal }) => [date, normal])).toEqual([
    [day(7), 60],
    [day(8), 58],
    [day(9), 29],
  ]);
  expect(taper.missed).toBe('too low');
});

test('days off outrank given loads, which outrank the plan', () => {
  const whatIf = { isOff: (date) => date === day(2), loads: [{ from: day(1), days: 2, load: 100 }] };
  const { days } = projectWhatIf(inputsWith({ events: workouts(0, 3) }), day(3), whatIf);
  expect(days.map(({ load }) => load)).toEqual([70, 50, 0, 70]);
});

test('a race is found by date, name or next', () => {
  const events = [race(4, { category: 'RACE_C', name: 'Park run' }), race(30, { name: 'City Marathon' })];
  const found = (reference) => chooseRace(reference, events, TODAY);
  const dates = ['next', 'Next race', 'marathon', 'park', 'sunday', '+1w'].map((reference) => found(reference).date);
  expect(dates).toEqual([30, 4, 30, 4, 4, 7].map((offset) => day(offset)));
  expect([found('sunday').race.name, found('+1w').race]).toEqual(['Park run', undefined]);
  expect(() => found('Boston')).toThrow(/No race matches.*City Marathon/);
  expect(() => found('2026-02-30')).toThrow(/not a local date/);
});

test('habits and a season leave ignored time out', () => {
  const activities = [
    ...[-24, -17, -10, -3].map((offset) => activity(offset, { moving_s: 5 * 3600, load: 300 })),
    activity(-4, { moving_s: 20 * 3600, load: 10, ignore_time: true }),
  ];
  const inputs = inputsWith({ activities });
  expect(habitsOf(inputs).loadPerHour('Ride')).toBe(60);
  const wishes = { unit: 'hours', peak: 9, rampPct: 10, recoveryEvery: 4, tuneUps: [], isOff: () => false };
  const season = seasonFor(inputs, { date: day(32) }, { ...wishes, shares: parseShares('Ride') });
  // 10% twice, then 70% and 40% of 6.
  expect(season.weeks.map(({ amount }) => amount)).toEqual([5.5, 6, 4.2, 2.4]);
  expect(season).toMatchObject({ start: 5, peak: 6, peakHeldBy: 'ramp' });
  expect(season.weeks[1].parts[0].target).toEqual({ time_target_s: 6 * 3600, load_target: 360 });
});

test('form in per cent and its band come from the same whole numbers', () => {
  const state = { fitness: 20.4, fatigue: 25.6 };
  expect([formPercent(state), formBand(state, true), formBand(state)]).toEqual([-30, 'high risk', 'grey zone']);
  expect(formPercent({ fitness: 0.2, fatigue: 3 })).toBeUndefined();
});
