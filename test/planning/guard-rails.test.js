import { expect, test } from 'vitest';
import { checkPlan } from '../../src/planning/guard-rails/check.ts';
import { flagsBrought } from '../../src/planning/guard-rails/flag.ts';
import { raceReadiness } from '../../src/planning/guard-rails/readiness.ts';
import { recoveryFlags } from '../../src/planning/guard-rails/rhythm.ts';
import { mostOn, timelineOf } from '../../src/planning/guard-rails/timeline.ts';
import { recentTraining } from '../../src/planning/recent-training.ts';
import { scheduleOf, totalLoad } from '../../src/planning/schedule.ts';
import { activity, day, entry, inputsWith, TODAY } from '../support/records.js';

// Today is a Wednesday, so day 5 is a Monday.
const size = (km) => ({ sport: 'Run', distance_m: 1000 * km, moving_s: 360 * km });
const run = (offset, km) => entry(offset, { sport: 'Run', distance_m: 1000 * km });
const week = (monday, days, make = run) => days.flatMap((km, index) => (km ? [make(monday + index, km)] : []));
const ran = (days, mondays = [-30, -23, -16, -9]) =>
  mondays.flatMap((monday) => week(monday, days, (offset, km) => activity(offset, size(km))));
const USUAL = [0, 8, 8, 8, 0, 10, 16];
const marathon = (offset) => entry(offset, { category: 'RACE_A', sport: 'Run', distance_m: 42_195 });
const flu = (from, to) => entry(from, { category: 'SICK', end_date: day(to) });
const verdict = (events, activities = ran(USUAL)) =>
  checkPlan(inputsWith({ events, activities }), { from: TODAY, to: day(200) });
const flagged = (...args) =>
  verdict(...args)
    .flags.filter(({ flag }) => flag !== 'calendar_runs_out')
    .map(({ flag, from, grave }) => [flag, from, Boolean(grave)]);

test('the steepest steps and the heaviest taper of published plans raise nothing', () => {
  const weeks = [
    [0, 7, 0, 7, 8, 6.6, 10],
    [6, 14, 0, 11, 7, 13, 13.4],
    [6, 13, 0, 11, 7, 11, 16],
    [8, 13, 0, 16, 9, 8, 24],
    [10, 16, 0, 16, 10, 14, 34],
    [10, 16, 0, 16, 10, 14, 28],
    [10, 16, 0, 16, 14, 18, 20],
    [10, 20, 8, 10, 10, 8],
  ];
  const events = [...weeks.flatMap((days, index) => week(5 + 7 * index, days)), marathon(60)];
  // The fifth long run is 10 km over the one before, and its week 61 km over the first, which no published plan does.
  expect(flagged(events, ran(weeks[0]))).toEqual([
    ['volume_jump', day(33), false],
    ['long_session_jump', day(39), false],
  ]);
});

test('34 km after 16 is grave, 26 is a flag, and 24 is neither', () => {
  expect(verdict([run(4, 34)]).flags).toMatchObject([
    { flag: 'long_session_jump', sport: 'Run', detail: '34 km; the longest before is 16 km', grave: true },
  ]);
  expect(flagged([run(4, 26)])).toEqual([['long_session_jump', day(4), false]]);
  expect(flagged([run(4, 24)])).toEqual([]);
});

test('a week is judged in its own sport', () => {
  const rides = [-28, -21, -14, -7].map((offset) => activity(offset, { moving_s: 36_000 }));
  expect(flagged(week(5, [16, 16, 16, 16, 16, 16]), [...ran(USUAL), ...rides])).toEqual([
    ['volume_jump', day(5), true],
  ]);
});

test('the largest next session and week are just inside the flags', () => {
  const timeline = timelineOf(inputsWith({ activities: ran(USUAL) }));
  expect(mostOn(timeline, 'Run', 'session', day(5)).metres).toBeCloseTo(24_320);
  expect(mostOn(timeline, 'Run', 'week', day(5)).metres).toBeCloseTo(77_000);
  expect(flagged([run(5, 24.32)])).toEqual([]);
  expect(flagged([run(5, 24.4)])).toHaveLength(1);
});

test('recent training passes over illness, and starts with the account', () => {
  const ill = inputsWith({ activities: ran(USUAL, [-44, -37, -30, -23]), events: [flu(-16, -3)] });
  const short = inputsWith({ activities: ran(USUAL, [-16, -9]) });
  for (const inputs of [ill, short])
    expect(recentTraining(inputs).sports).toMatchObject([{ week: { metres: 50_000 }, longest: { metres: 16_000 } }]);
});

test('after 14 days of flu, the first week back holds half, and nothing hard', () => {
  const back = (...events) => flagged([flu(-9, 4), ...events], ran(USUAL, [-37, -30, -23, -16]));
  expect(back(...week(5, [0, 5, 0, 6, 0, 6, 8]))).toEqual([]);
  expect(back(run(11, 16))).toEqual([['return_from_illness', day(11), true]]);
  expect(back(entry(5, { moving_s: 3000, load: 80 }))).toEqual([['return_from_illness', day(5), true]]);
});

test('restricted activities are no proof of rest', () => {
  const hidden = [-9, -7, -5].map((offset) => activity(offset, { sport: undefined, restricted: true }));
  expect(verdict([run(4, 30)], hidden)).toEqual({ flags: [], unchecked: [expect.stringMatching(/restricts/)] });
});

test('three legs on a day are one race, with a demand and a load for each', () => {
  const leg = (sport, moving_s, distance_m) => entry(3, { category: 'RACE_A', sport, moving_s, distance_m });
  const inputs = inputsWith({ events: [leg('Swim', 1800, 1500), leg('Ride', 3600), leg('Run', 1800, 6000)] });
  const timeline = timelineOf(inputs);
  expect(timeline.races).toHaveLength(1);
  const [swim, ride, onFoot] = raceReadiness(timeline, timeline.races[0]).map(({ needed }) => needed.longest);
  expect([swim.metres, ride.seconds, onFoot.metres]).toEqual([1050, 1800, 3120]);
  // Two hours: 50 and 100 at 2^-0.34, and 50 at 2^-0.2.
  expect(totalLoad(scheduleOf(inputs)(day(3)))).toBe(40 + 79 + 44);
});

test('a marathon in seven weeks is beyond 7 km a week, and not beyond 50', () => {
  expect(flagged([marathon(53)], ran([0, 3, 0, 0, 0, 4]))).toEqual([['beyond_preparation', day(53), false]]);
  expect(flagged([marathon(53)])).toEqual([]);
});

test('a change brings the flags that are new or worse', () => {
  const flagsWith = (km) => verdict([run(4, km)]).flags;
  expect(flagsBrought(flagsWith(30), flagsWith(28))).toEqual([]);
  expect(flagsBrought(flagsWith(30), flagsWith(34))).toHaveLength(1);
});

test('jumps do not compound: a planned run is a base only as far as it could be absorbed', () => {
  const jumps = (...events) => flagged(events).filter(([flag]) => flag === 'long_session_jump');
  expect(jumps(run(4, 24), run(7, 32), run(11, 40)).map(([, , grave]) => grave)).toEqual([true, true]);
  expect(jumps(run(4, 24), run(11, 32))).toEqual([['long_session_jump', day(11), false]]);
  expect(jumps(run(4, 24), run(11, 24), run(18, 32))).toEqual([]);
});

test('five weeks injured leave 60% of the preparation before them', () => {
  const trained = ran([0, 10, 10, 10, 0, 0, 30], [-58, -51, -44]);
  expect(verdict([flu(-35, -1), marathon(6)], trained).flags).toMatchObject([
    { flag: 'calendar_runs_out' },
    { flag: 'return_from_illness' },
    { flag: 'beyond_preparation', detail: expect.stringContaining('18 km and 36 km') },
  ]);
});

test('the weeks of a comeback are not loading weeks', () => {
  const loads = [400, 400, 0, 0, 0, 200, 280, 360, 400, 420, 440];
  const weeks = loads.map((load, index) => ({ monday: day(5 + 7 * index), load, share: 1 }));
  expect(recoveryFlags(weeks, TODAY)).toEqual([]);
  expect(recoveryFlags(weeks.slice(2), TODAY)).toHaveLength(1);
});

test.each([
  ['level weeks', [400, 400, 420, 410, 430, 420, 430, 420, 430], 0],
  ['a build that steps back by a tenth', [400, 440, 480, 520, 470, 540, 580, 620, 555, 640], 0],
  ['an unbroken build', [400, 440, 480, 520, 560, 600, 640, 680], 1],
  ['a big step that is held', [400, 520, 520, 520, 520, 520], 1],
])('a lack of recovery weeks in %s', (_, loads, count) => {
  const weeks = loads.map((load, index) => ({ monday: day(5 + 7 * index), load, share: 1 }));
  expect(recoveryFlags(weeks, TODAY)).toHaveLength(count);
});
