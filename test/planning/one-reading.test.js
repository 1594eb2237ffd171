import { expect, test } from 'vitest';
import { checkPlan } from '../../src/planning/guard-rails/check.ts';
import { timelineOf } from '../../src/planning/guard-rails/timeline.ts';
import { habitsOf } from '../../src/planning/habits.ts';
import { recentTraining } from '../../src/planning/recent-training.ts';
import { seasonFor } from '../../src/planning/season/plan.ts';
import { athleteOf, entryOn, WEEKS } from '../support/plans.js';
import { day } from '../support/records.js';

// The runner covers 50 km a week at 3 m/s, with 8 km on Saturday and 17 km on Sunday. Day -3 is last Sunday.
const runner = (...events) => athleteOf({ week: WEEKS.runner, events });
const workout = (offset, more) => entryOn(offset, { category: 'WORKOUT', sport: 'Run', ...more });
const changing = (inputs, offsets, change) => ({
  ...inputs,
  activities: inputs.activities.flatMap((one) => (offsets.some((each) => day(each) === one.date) ? change(one) : one)),
});
const flagsOf = (inputs) => checkPlan(inputs, { from: inputs.today, to: day(30) }).flags.map(({ flag }) => flag);

test('a distance beyond belief is no base for the next long run', () => {
  const inputs = runner(workout(11, { distance_m: 34_000 }));
  const glitched = changing(inputs, [-4], (one) => ({ ...one, distance_m: 60_000, speed_mps: 22.5 }));
  expect(flagsOf(glitched)).toContain('long_session_jump');
});

test('a run that two devices recorded counts once in the usual week and in this one', () => {
  const twice = changing(runner(), [-3, -1], (one) => {
    const own = { ...one, start: `${one.date}T08:00:00`, elapsed_s: one.moving_s };
    return [own, { ...own, id: `${one.id}b` }];
  });
  expect(habitsOf(twice).activities).toHaveLength(4 * 5);
  expect(timelineOf(twice).sessions.filter(({ date }) => date >= day(-3))).toHaveLength(2);
});

test('a marathon known by its name is recovered from, and a weekly parkrun stays part of the week', () => {
  const inputs = runner(workout(0, { distance_m: 15_000 }));
  const raced = changing(inputs, [-3], (one) => ({
    ...one,
    name: 'City Marathon',
    distance_m: 42_300,
    moving_s: 13_000,
  }));
  expect(flagsOf(inputs)).not.toContain('after_race');
  expect(flagsOf(raced)).toContain('after_race');
  const parkruns = changing(runner(), [-4, -11, -18, -25], (one) => ({ ...one, race: true }));
  expect(recentTraining(parkruns).sports[0].fullWeek.metres).toBeCloseTo(50_000, -2);
});

test.each([
  [{ name: 'City Marathon' }, 3, 25],
  [{ distance_m: 35_000 }, 3, 25],
  [{ name: 'City Half' }, 2, 21],
])('a season for %j tapers for %i weeks, after a long run of %i km', (size, weeks, km) => {
  const race = entryOn(130, { category: 'RACE_A', sport: 'Run', ...size });
  const wishes = { unit: 'km', peak: 64, rampPct: 10, recoveryEvery: 4, tuneUps: [], isOff: () => false };
  const season = seasonFor(runner(race), { date: race.date, race }, wishes);
  expect(season.weeks.filter(({ phase }) => phase === 'Taper')).toHaveLength(weeks);
  // 40% of the peak week, or the race's own length.
  expect(Math.max(...season.weeks.map(({ longRun = 0 }) => longRun))).toBe(km);
});

test('a planned hike is timed at 4 km/h, as the workout tools time it', () => {
  const { sessions } = timelineOf(runner(workout(3, { sport: 'Hike', distance_m: 20_000 })));
  expect(sessions.at(-1).seconds).toBeCloseTo(5 * 3600);
});

test('timed steps without a pace count towards the distance that is judged', () => {
  const long = workout(11, { description: '- 2km Z1 HR\n- 3h Z2 HR', distance_m: 2000, moving_s: 11_520 });
  expect(timelineOf(runner(long)).sessions.at(-1).metres).toBeCloseTo(2000 + 3 * 10_800);
  expect(flagsOf(runner(long))).toContain('long_session_jump');
});
