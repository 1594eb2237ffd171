import { expect, test } from 'vitest';
import { predictionOf } from '../../src/analysis/prediction/predict.ts';
import { racePaceOf } from '../../src/planning/build/race-pace.ts';
import { isFeasible } from '../../src/planning/build/reach.ts';
import { checkPlan } from '../../src/planning/guard-rails/check.ts';
import { repairPlan } from '../../src/planning/repair/repair.ts';
import { athleteOf, built, entryOn, lived, mended, RACES, WEEKS } from '../support/plans.js';
import { day } from '../support/records.js';

// Today is a Wednesday, so day 5 is a Monday and day 116 the Sunday of the 16th week.
const racing = (race, offset = 116, category = 'RACE_A') => entryOn(offset, { category, ...RACES[race] });
const runner = (events, more) => athleteOf({ week: WEEKS.runner, events, ...more });
const run = (offset, km, more) =>
  entryOn(offset, { category: 'WORKOUT', sport: 'Run', distance_m: 1000 * km, ...more });
const flagsOf = (inputs) => checkPlan(inputs, { from: inputs.today, to: day(130) }).flags;
const flagged = (inputs, name) => flagsOf(inputs).filter(({ flag }) => flag === name);
const between = (events, from, to) =>
  events.filter(({ category, date }) => category === 'WORKOUT' && date >= day(from) && date <= day(to));
const kmOf = (events) => events.reduce((all, { distance_m }) => all + distance_m / 1000, 0);
const repaired = (inputs, entry) => {
  const upset = { ...inputs, events: [...inputs.events, entry] };
  return mended(upset, repairPlan(upset, [], { builtFor: ({ builtFor }) => builtFor }).mends).events;
};
const span = (from, to, more) => entryOn(from, { end_date: day(to), ...more });
const idleSince = (inputs, offset) => ({
  ...inputs,
  activities: inputs.activities.filter(({ date }) => date < day(offset)),
});

const marathon = built(runner([racing('marathon')]));
const triathlon = built(athleteOf({ week: WEEKS.triathlete, events: [racing('70.3')] }));

test('a runner who goes by heart rate gets a marathon plan with a tune-up', () => {
  const { plan } = built(runner([racing('marathon')], { thresholds: 'hr' }));
  expect(isFeasible(plan)).toBe(true);
  expect(plan.workouts.filter(({ name }) => name.startsWith('Tune-up'))).toHaveLength(1);
});

test("without a race or threshold pace, a goal is judged by predict_race's estimate", () => {
  const evidence = {
    results: [{ kind: 'best in training', metres: 5000, seconds: 1278 }],
    volume: { weekly_m: 40_000 },
  };
  const { likely, fastest } = predictionOf(evidence, 10_000);
  const judged = (goal) => racePaceOf({ sport_settings: [] }, evidence, 10_000, 8, goal);
  expect(judged(39 * 60)).toMatchObject({ likely, bestReachable: expect.closeTo(0.984 * fastest) });
  expect(judged(44 * 60)).toMatchObject({ likely, bestReachable: undefined });
  expect(judged()).toBeUndefined();
});

test('a plan opens at the usual 50 km, also on a Sunday and after a week of holiday', () => {
  const onSunday = runner([racing('half', 60)], { today: 4 });
  const activities = onSunday.activities.filter(({ date }) => date < day(-23) || date > day(-17));
  for (const inputs of [onSunday, { ...onSunday, activities }])
    expect(kmOf(between(built(inputs).plan.workouts, 5, 11))).toBeGreaterThan(47);
});

test('a 5 km plan has more speed and a shorter long run than a 10 km plan', () => {
  const [five, ten] = ['5k', '10k'].map((race) => built(runner([racing(race, 74)])).plan.workouts);
  const count = (workouts, name) => workouts.filter((one) => name.test(one.name)).length;
  expect(count(five, /VO2|Repetitions|5K/)).toBeGreaterThan(2 * count(ten, /VO2|Repetitions|5K/));
  expect(count(five, /Tempo|steady/i)).toBe(0);
  expect(kmOf(between(five, 0, 11).slice(-1))).toBeLessThan(kmOf(between(ten, 0, 11).slice(-1)));
});

test("a triathlete's long run comes every week, and never beside a ride that rehearses the race", () => {
  const week = { Swim: [0, 2, 0, 0, 2.2, 0, 0], Ride: [0, 0, 1.2, 0, 0, 2.5, 0], Run: [0, 8, 0, 8, 0, 0, 14] };
  const { workouts } = built(athleteOf({ week, events: [racing('70.3')] })).plan;
  expect(between(workouts, 5, 109).filter(({ name }) => name.startsWith('Long run'))).toHaveLength(15);
  const rehearsals = workouts.filter(({ name }) => /^Long ride.*race effort/.test(name));
  expect(rehearsals.length).toBeGreaterThan(2);
  const near = rehearsals.flatMap(({ date }) => [day(-1, date), day(1, date)]);
  expect(workouts.filter(({ name, date }) => name.startsWith('Long run') && near.includes(date))).toEqual([]);
});

test('a long run that travel displaces is not put within 3 days of another, and efforts keep a warm-up', () => {
  const away = span(92, 97, { category: 'HOLIDAY', availability: 'limited', max_training_s: 2400 });
  const week = between(repaired(marathon.saved, away), 88, 97);
  expect(week.filter(({ date, distance_m }) => distance_m > 18_000 && date > day(88) && date < day(92))).toEqual([]);
  for (const { description } of week) expect(/^- (\w+)/m.exec(description)[1]).toMatch(/Easy|Recovery/);
});

test('a repaired name gives only lengths that its steps have', () => {
  const names = [56, 63, 77].flatMap((from) =>
    between(repaired(marathon.saved, span(from, from + 9, { category: 'SICK' })), from, 116).map((event) => {
      const [, whole, set] = /^(?:Long|Easy|Recovery|Openers:) run ([\d.]+) km(?: with (.*))?/.exec(event.name) ?? [];
      if (whole) expect(Math.abs(whole - event.distance_m / 1000), event.name).toBeLessThan(0.5);
      const [, each] = /([\d.]+) km/.exec(whole ? (set ?? '') : event.name) ?? [];
      if (each) expect(event.description, event.name).toMatch(new RegExp(`- (?!Easy|Jog)[A-Za-z ]+ ${each}km`));
      return event.name;
    }),
  );
  expect(names.length).toBeGreaterThan(50);
});

test('the first week back from an injury holds no race effort', () => {
  const back = between(repaired(triathlon.saved, span(68, 88, { category: 'INJURED' })), 89, 95);
  expect(back.length).toBeGreaterThan(3);
  expect(back.filter(({ sport, description }) => sport !== 'Swim' && /Race effort/.test(description))).toEqual([]);
});

test('three weeks without training are a break, for the way back and for the race', () => {
  expect(flagged(runner([run(1, 17)]), 'return_from_illness')).toEqual([]);
  expect(flagged(idleSince(runner([run(1, 17)]), -20), 'return_from_illness')).toMatchObject([
    { from: day(1), detail: expect.stringMatching(/-day break/) },
  ]);
  // A tenth goes in each week after the first: after 26 days, 55 km count for 40, and the race needs 50.
  const trained = runner([racing('marathon', 4)], { week: { Run: [0, 10, 0, 10, 0, 10, 25] } });
  expect(flagged(trained, 'beyond_preparation')).toEqual([]);
  expect(flagged(idleSince(trained, -26), 'beyond_preparation')).toHaveLength(1);
});

test('a marathon a week before the marathon is flagged, and a half is not', () => {
  const before = (race) => flagged(runner([racing('marathon'), racing(race, 109, 'RACE_B')]), 'race_proximity');
  expect(before('marathon')).toMatchObject([{ from: day(109), detail: expect.stringContaining('42.2 km, 7 days') }]);
  expect(before('half')).toEqual([]);
});

test("a day's runs are judged together, and mended together", () => {
  const three = runner([run(3, 17), run(3, 17), run(3, 17)]);
  expect(flagged(three, 'long_session_jump')).toMatchObject([
    { grave: true, detail: expect.stringMatching(/^51 km in one day/) },
  ]);
  expect(
    flagged(mended(three, repairPlan(three, [], { builtFor: () => undefined }).mends), 'long_session_jump'),
  ).toEqual([]);
  expect(flagged(runner([run(3, 12), run(3, 8)]), 'long_session_jump')).toEqual([]);
});

test('level weeks in the past are a habit, and do not count towards weeks without a lighter one', () => {
  const weeks = (count) =>
    runner(
      Array.from({ length: 7 * count - 2 }, (_, offset) => [offset, WEEKS.runner.Run[(offset + 2) % 7]])
        .filter(([, km]) => km)
        .map(([offset, km]) => run(offset, km, { load: 10 * km })),
    );
  expect(flagged(weeks(4), 'no_recovery_week')).toEqual([]);
  expect(flagged(weeks(5), 'no_recovery_week')).toMatchObject([{ from: day(-2) }]);
});

test('fatigue weeks after a break trims the heaviest sessions, and removes none', () => {
  const back = lived(triathlon.saved, 60, ({ date }) => date >= day(50));
  const { mends, flags } = repairPlan(back, [], { builtFor: ({ builtFor }) => builtFor });
  const tiring = mends.filter(({ reasons }) => /fatigue|steeply/.test(reasons.join()));
  expect(tiring.length).toBeGreaterThan(0);
  expect(tiring.filter(({ after }) => !after)).toEqual([]);
  expect(flags.map(({ flag }) => flag)).not.toContain('high_risk_form');
});

test('22.5 km five days before a marathon is too much on 50 km a week, and ordinary on 150', () => {
  const near = (scale) => flagged(runner([racing('marathon', 11), run(6, 22.5)], { scale }), 'race_proximity');
  expect([near(1).length, near(3).length]).toEqual([1, 0]);
});

test('a daily runner keeps the days and the doubles, so easy runs stay easy', () => {
  const inputs = runner([racing('marathon', 109)], { week: { Run: [13, 18, 16, 18, 11, 14, 32] } });
  const seconds = inputs.activities.filter(({ distance_m }) => distance_m === 18_000);
  const activities = [
    ...inputs.activities,
    ...seconds.map((one) => ({ ...one, id: `${one.id}b`, distance_m: 8000, moving_s: 2667 })),
  ];
  const { plan } = built({ ...inputs, activities: activities.sort((a, b) => a.date.localeCompare(b.date)) });
  expect(isFeasible(plan)).toBe(true);
  expect(between(plan.workouts, 12, 18)).toHaveLength(9);
  expect(Math.max(...plan.workouts.filter(({ role }) => role === 'easy').map((one) => one.distance_m))).toBeLessThan(
    24_000,
  );
});

test('a roomy limit leaves the long run on its day, and a tight one is kept at recovery pace too', () => {
  const limits = [{ on: 6, max_s: 130 * 60 }, ...[0, 2].map((on) => ({ on, max_s: 45 * 60 }))];
  const { workouts } = built(runner([racing('half')], { week: { Run: [8, 10, 8, 10, 0, 0, 17] } }), {
    week: limits,
  }).plan;
  const weekday = ({ date }) => new Date(date).getUTCDay();
  expect([...new Set(workouts.filter(({ role }) => role === 'long').map(weekday))]).toEqual([0]);
  for (const one of workouts.filter((each) => [1, 3].includes(weekday(each))))
    expect(one.moving_s).toBeLessThanOrEqual(2700);
});

test("a rider's short day stays shorter than the roomy one", () => {
  const { workouts } = built(athleteOf({ week: { Ride: [0, 1.25, 0, 1.25, 0.6, 3.5, 3] } }), {}, { focus: 'ftp' }).plan;
  const [friday, sunday] = [9, 11].map((offset) => between(workouts, offset, offset)[0].moving_s);
  expect(sunday).toBeGreaterThan(2 * friday - 1);
});

test('race week is never cut to make a recovery week', () => {
  const inputs = triathlon.saved;
  const upset = { ...inputs, events: [...inputs.events, span(42, 62, { category: 'INJURED' })] };
  const { mends } = repairPlan(upset, [], { builtFor: ({ builtFor }) => builtFor });
  const last = mends.filter(({ before }) => before.date >= day(-6, triathlon.aim.date));
  expect(last.flatMap(({ reasons }) => reasons).join()).not.toContain('recovery week');
  expect(repairPlan(mended(upset, mends), [], { builtFor: ({ builtFor }) => builtFor }).mends).toEqual([]);
});
