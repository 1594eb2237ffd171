import { expect, test } from 'vitest';
import { checkPlan } from '../../src/planning/guard-rails/check.ts';
import { repairPlan } from '../../src/planning/repair/repair.ts';
import { athleteOf, built, entryOn, lived, mended, RACES, WEEKS } from '../support/plans.js';
import { day } from '../support/records.js';

// Today is a Wednesday, so day 5 is a Monday and day 116 the Sunday of the 16th week.
const racing = (race, offset = 116) => entryOn(offset, { category: 'RACE_A', ...RACES[race] });
const runner = (events, more) => athleteOf({ week: WEEKS.runner, events, ...more });
const span = (from, to, more) => entryOn(from, { end_date: day(to), ...more });
const run = (offset, km, more) =>
  entryOn(offset, { category: 'WORKOUT', sport: 'Run', distance_m: 1000 * km, moving_s: 333 * km, ...more });
const adding = (inputs, ...entries) => ({ ...inputs, events: [...inputs.events, ...entries] });
const repair = (inputs) => repairPlan(inputs, [], { builtFor: ({ builtFor }) => builtFor });
const repaired = (inputs) => mended(inputs, repair(inputs).mends).events;
const weekOf = (events, monday, sport = 'Run') =>
  events.filter(
    (one) => one.category === 'WORKOUT' && one.sport === sport && one.date >= day(monday) && one.date < day(monday + 7),
  );
const kmIn = (events, monday) => weekOf(events, monday).reduce((all, { distance_m }) => all + distance_m / 1000, 0);
const flagged = (inputs, name) =>
  checkPlan(inputs, { from: inputs.today, to: day(130) }).flags.filter(({ flag }) => flag === name);

const marathon = built(runner([racing('marathon')])).saved;

test('an injury that allows riding is a layoff for running alone', () => {
  const shin = span(33, 60, { category: 'INJURED', availability: 'limited', can_train_sports: ['Ride'] });
  const events = repaired(adding(marathon, shin));
  expect(kmIn(events, 61)).toBeLessThan(30);
  const ride = entryOn(62, { category: 'WORKOUT', sport: 'Ride', moving_s: 3 * 3600 });
  const triathlete = athleteOf({ week: WEEKS.triathlete, events: [shin, ride, run(61, 13)] });
  expect(flagged(triathlete, 'return_from_illness')).toMatchObject([{ sport: 'Run' }]);
});

test('four weeks off restart at about half, on several days, and climb without a spike', () => {
  const events = repaired(lived(marathon, 61, ({ date }) => date >= day(33)));
  const weeks = [61, 68, 75, 82, 89].map((monday) => kmIn(events, monday));
  expect(weekOf(events, 61).length).toBeGreaterThan(2);
  expect(weeks[0]).toBeGreaterThan(20);
  expect(weeks[0]).toBeLessThan(33);
  for (const index of [2, 3, 4]) expect(weeks[index]).toBeLessThan(1.33 * Math.max(...weeks.slice(0, index)));
});

test('a long ride that a trip cuts is no step towards the next', () => {
  const fondo = built(athleteOf({ week: WEEKS.rider, events: [racing('fondo', 102)] })).saved;
  const events = repaired(
    adding(fondo, span(60, 81, { category: 'HOLIDAY', availability: 'limited', max_training_s: 2700 })),
  );
  const longest = (...mondays) =>
    Math.max(...mondays.flatMap((monday) => weekOf(events, monday, 'Ride')).map((one) => one.moving_s));
  expect(longest(82)).toBeLessThanOrEqual(1.06 * (longest(47, 54) + 2400));
});

test('a race straight after illness is flagged, and one a month later is not', () => {
  const after = (offset) =>
    flagged(runner([span(-12, 1, { category: 'SICK' }), racing('marathon', offset)]), 'return_from_illness');
  expect(after(3)).toMatchObject([{ from: day(3), detail: expect.stringMatching(/^a race 2 days after the 14-day/) }]);
  expect(after(31)).toEqual([]);
});

test('steps that add up in a month, and a block across a Sunday, are grave jumps', () => {
  const jumps = (events) => flagged(runner(events, { scale: 0.72 }), 'volume_jump');
  const weeks = [50, 68, 86, 105].flatMap((km, week) => [1, 2, 3, 5, 6].map((on) => run(5 + 7 * week + on, km / 5)));
  expect(jumps(weeks)).toMatchObject([
    { from: day(19), grave: false },
    { from: day(26), grave: true },
  ]);
  expect(jumps([9, 10, 11, 12, 13, 14].map((offset) => run(offset, 18)))).toMatchObject([{ grave: true }]);
});

test('the second week after a marathon is light, and the race raises no week', () => {
  const inputs = runner([racing('10k', 60)]);
  const activities = inputs.activities.map((one) =>
    one.date === day(-3) ? { ...one, race: true, distance_m: 42_195, moving_s: 13_000 } : one,
  );
  const { workouts } = built({ ...inputs, activities }).plan;
  expect(kmIn(workouts, 5)).toBeLessThan(33);
  expect(kmIn(workouts, 12)).toBeLessThan(56);
});

test('a tempo run in prose is hard, and the repair says what it went by', () => {
  const { mends, unchecked } = repair(
    runner([span(-8, 0, { category: 'SICK' }), run(6, 8, { name: 'Tempo 8k' }), run(30, 8)]),
  );
  expect(mends).toMatchObject([{ after: { name: expect.stringMatching(/^Easy/) } }]);
  expect(unchecked.join()).toMatch(/only by its name and load/);
});

test('a race that moves to an earlier Saturday keeps the last long run, and the days after the tune-up easy', () => {
  const moved = (event) => (event.category === 'RACE_A' ? { ...event, date: day(101), end_date: day(101) } : event);
  const events = repaired({ ...marathon, events: marathon.events.map(moved) });
  expect(events.filter(({ date }) => date === day(94))).toMatchObject([{ name: expect.stringMatching(/^Long run/) }]);
  const { date } = events.find(({ name }) => name?.startsWith('Tune-up'));
  for (const { name } of events.filter((one) => one.date > date && one.date <= day(3, date)))
    expect(name).toMatch(/^(Easy|Recovery)/);
});

const runsFrom = (events, offset) =>
  events
    .filter(({ category, date }) => category === 'WORKOUT' && date >= day(offset))
    .sort((a, b) => a.date.localeCompare(b.date))
    .map(({ distance_m }) => distance_m / 1000);

test('after flu the long run grows on what was run since, not on what is long ago', () => {
  const flu = adding(
    lived(marathon, 57, ({ date }) => date >= day(54)),
    span(54, 63, { category: 'SICK' }),
  );
  const runs = runsFrom(repaired(flu), 64);
  for (const [index, km] of runs.entries())
    if (km > 16) expect(km).toBeLessThanOrEqual(Math.max(...runs.slice(0, index)) + 4.5);
});

test('a marathon 12 days after a 22-day injury has short runs before it, and is queried', () => {
  const injured = adding(
    lived(marathon, 84, ({ date }) => date >= day(83)),
    span(83, 104, { category: 'INJURED' }),
  );
  expect(Math.max(...runsFrom(repaired(injured), 105))).toBeLessThan(11);
  expect(repair(injured).flags.map(({ detail }) => detail)).toContain(
    'a race 12 days after the 22-day injury; ask whether to start',
  );
  expect(flagged(runner([racing('5k'), span(83, 104, { category: 'INJURED' })]), 'return_from_illness')).toEqual([]);
});

test('with two short days, the long run carries a runner to a half marathon', () => {
  const inputs = athleteOf({ week: { Run: [0, 5, 0, 5, 0, 9, 0] }, events: [racing('half', 87)] });
  const { plan } = built(inputs, { week: [1, 3].map((on) => ({ on, max_s: 1700 })) });
  expect(plan.weakest.share).toBeGreaterThanOrEqual(1);
  expect(plan.flags).toEqual([]);
});

test("a short trip costs its own days, and adds no recovery week to someone else's plan", () => {
  const weeks = [56, 63, 66, 68, 70, 72, 74, 76].flatMap((km, week) =>
    [1, 2, 3, 5, 6].map((on) => run(5 + 7 * week + on, km / 5, { load: 1.2 * km })),
  );
  const { mends, flags } = repair(runner([...weeks, span(6, 6, { category: 'HOLIDAY', availability: 'unavailable' })]));
  expect(mends.map(({ before, after }) => [before.date, after])).toEqual([[day(6), undefined]]);
  expect(flags.map(({ flag }) => flag)).toContain('no_recovery_week');
});
