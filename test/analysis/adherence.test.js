import { expect, test } from 'vitest';
import { againstPlan, weeksAgainstPlan } from '../../src/analysis/adherence.ts';
import { reviewCalendar } from '../../src/analysis/compliance.ts';
import { recentWeeks, sportShares } from '../../src/analysis/recent-training.ts';
import { fitnessBySport } from '../../src/analysis/trends/fitness-by-sport.ts';
import { reviewedRange } from '../../src/analysis/triage/question.ts';
import { activity, day, entry, inputsWith, TODAY } from '../support/records.js';

const sunday = entry(-3, { load: 100, moving_s: 7200 });
const record = inputsWith({
  events: [sunday, entry(-1, { load: 40 }), entry(2, { load: 50 })],
  activities: [
    activity(-5, { moving_s: 14_400, load: 30, ignore_time: true }),
    activity(-4, { sport: 'Run', moving_s: 1800, distance_m: 5000, load: 42 }),
    activity(-2, { moving_s: 5400, load: 70, paired_event_id: sunday.id }),
  ],
});
const range = { from: day(-9), to: day(4) };

test("Sunday's ride done on Monday counts in Monday's week, and ignored time in none", () => {
  const sessions = reviewCalendar(record, range);
  expect(
    weeksAgainstPlan(sessions, record.activities, TODAY, { coming: record.events.slice(-1), targeted: [] }),
  ).toMatchObject([
    { monday: day(-9), planned: { load: 100 }, done: { moving_s: 1800, load: 72 }, forecastLoad: undefined },
    { monday: day(-2), planned: { load: 90, moving_s: undefined }, done: { moving_s: 5400 }, forecastLoad: 120 },
  ]);
  const done = sessions.find(({ status }) => status === 'done');
  expect([againstPlan(done), againstPlan(done, 30), againstPlan(done, 25, ['moving_s'])]).toEqual([
    'under',
    'within',
    'within',
  ]);
});

test('a briefing has the same weeks, and shares of the time that counts', () => {
  expect(recentWeeks(record, range)).toEqual([
    { monday: day(-9), moving_s: 1800, load: 72, run_m: 5000, missed: 0 },
    { monday: day(-2), moving_s: 5400, load: 70, run_m: 0, missed: 1 },
  ]);
  expect(sportShares(record.activities)).toEqual([
    { sport: 'Ride', timePct: 75, longest_s: 5400 },
    { sport: 'Run', timePct: 25, longest_s: 1800 },
  ]);
});

test('a run of 42 four days ago leaves 42 × 0.02353 × e^(-4/42) of running fitness', () => {
  const [, run] = fitnessBySport(record, TODAY);
  expect(run).toMatchObject({ sport: 'Run', fitness: expect.closeTo(0.898, 3), timePct: 25, daysSince: 4 });
});

test.each([
  [{ focus: 'all' }, -7, -1],
  [{ focus: 'plan' }, -9, -3],
  [{ focus: 'all', from: 'all' }, -60, -1],
  [{ focus: 'plan', from: '2026-06', to: '2026-06' }, -16, 0],
])('a triage of %j judges days %i to %i', (question, from, to) => {
  expect(reviewedRange(question, TODAY)).toEqual({ from: day(from), to: day(to) });
});
