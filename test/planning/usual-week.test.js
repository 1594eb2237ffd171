import { expect, test } from 'vitest';
import { usualWeek } from '../../src/planning/build/usual-week.ts';
import { athleteOf, built, entryOn, RACES } from '../support/plans.js';
import { day } from '../support/records.js';

// Today is a Wednesday, so day 5 is a Monday.
const racing = (race, offset = 116) => [entryOn(offset, { category: 'RACE_A', ...RACES[race] })];
const sizeOf = ({ sport, moving_s, distance_m }) => Math.round(sport === 'Ride' ? moving_s / 60 : distance_m / 1000);
const weekFrom = (workouts, monday) =>
  [0, 1, 2, 3, 4, 5, 6].map((offset) => workouts.filter(({ date }) => date === day(monday + offset)).map(sizeOf));
const totalOf = (week) => week.flat().reduce((all, size) => all + size, 0);

test('a warm-up recorded apart is no double, and an evening run is', () => {
  const run = (offset, time, km) => ({
    ...{ date: day(offset), start: `${day(offset)}T${time}:00` },
    ...{ sport: 'Run', distance_m: 1000 * km, moving_s: 300 * km },
  });
  const activities = [-8, -15].flatMap((tuesday) => [
    ...[run(tuesday, '07:00', 3), run(tuesday, '07:25', 8)],
    ...[run(tuesday + 2, '07:00', 10), run(tuesday + 2, '18:00', 6)],
  ]);
  const { days } = usualWeek({ activities, weeks: 2 }, 'Run');
  const metres = days.map(({ sessions }) => sessions.map((one) => one.metres));
  expect(metres).toEqual([[], [11_000], [], [10_000, 6000], [], [], []]);
});

test('a rider keeps a long ride of 4.5 hours and a Friday of 35 minutes, also in a block for FTP', () => {
  const inputs = athleteOf({ week: { Ride: [0, 1.4, 2.6, 1.5, 35 / 60, 1.6, 4.5] } });
  const { workouts } = built(inputs, {}, { focus: 'ftp' }).plan;
  for (const monday of [5, 12, 40]) {
    const week = weekFrom(workouts, monday);
    expect(week.map(({ length }) => length)).toEqual([0, 1, 1, 1, 1, 1, 1]);
    expect(week[4][0]).toBeLessThanOrEqual(55);
    expect(week[6][0]).toBeGreaterThanOrEqual(240);
  }
});

test('a beginner on three days keeps all three in every loading week', () => {
  const { plan } = built(athleteOf({ week: { Run: [4, 0, 4, 0, 4, 0, 0] }, events: racing('10k', 81) }));
  for (const { monday } of plan.weeks.filter(({ kind }) => kind === 'load')) {
    const dates = plan.workouts.map(({ date }) => date).filter((date) => date >= monday && date <= day(6, monday));
    expect(dates).toEqual([0, 2, 4].map((offset) => day(offset, monday)));
  }
});

test('a marathon just run is followed by two easy weeks, and raises no week after them', () => {
  const inputs = athleteOf({ week: { Run: [0, 10, 8, 10, 0, 8, 24] }, events: racing('10k', 60) });
  const marathon = { id: 'i0', date: day(-3), sport: 'Run', race: true, distance_m: 42_300, moving_s: 13_200 };
  const activities = [...inputs.activities.filter(({ date }) => date < day(-4)), marathon];
  const { workouts } = built({ ...inputs, activities }).plan;
  const [first, second, third] = [-2, 5, 12].map((monday) => totalOf(weekFrom(workouts, monday)));
  expect(first).toBeLessThanOrEqual(0.4 * 60);
  expect(second).toBeLessThanOrEqual(0.65 * 60);
  expect(third).toBeLessThanOrEqual(1.1 * 60);
  expect(workouts.filter(({ date, role }) => date < day(12) && role === 'hard')).toEqual([]);
});
