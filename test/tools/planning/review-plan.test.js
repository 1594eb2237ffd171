import { expect, test } from 'vitest';
import { athleteWith, day, rows } from '../../support/harness.js';
import { loaded, race, ride, steadyAt } from '../../support/planning.js';

const done = (offset, load, more) => ({
  start_date_local: day(offset),
  icu_training_load: load,
  moving_time: 3600,
  ...more,
});

test('midweek, a skipped Monday, a note, an unplanned ride and a Friday ahead are each counted as what they are', async () => {
  const { call } = await athleteWith({
    events: [loaded(-2, 80), { category: 'NOTE', name: 'Travel', start_date_local: day(-1) }, loaded(2, 100)],
    activities: [done(0, 45)],
  });
  const reply = await call('review_plan', { from: day(-2), to: day(4) });
  expect(reply.counts).toEqual({ done: 0, missed: 1, unconfirmed: 0, excused: 0, unplanned: 1, upcoming: 1 });
  expect(rows(reply.sessions).map(({ weekday, status }) => `${weekday} ${status}`)).toEqual([
    'Mon missed',
    'Wed unplanned',
    'Fri upcoming',
  ]);
  expect(rows(reply.weeks)).toEqual([
    expect.objectContaining({ planned_load: 180, done_load: 45, forecast_load: 145 }),
  ]);
});

test('compliance leaves out what illness excuses and what is unconfirmed, and goes by the measure asked for', async () => {
  const { call } = await athleteWith({
    events: [
      { category: 'SICK', start_date_local: day(-20), end_date_local: day(-6) },
      ...[loaded(-7, 50), loaded(-6, 50), loaded(-4, 50, { id: 1 }), loaded(-3, 50, { id: 2 }), loaded(-2, 50)],
    ],
    activities: [done(-4, 70, { paired_event_id: 1 }), done(-3, 55, { paired_event_id: 2 }), done(-2, 50)],
  });
  const range = { from: day(-7), to: day(-1) };
  const reply = await call('review_plan', range);
  expect(reply).toMatchObject({
    counts: { done: 2, missed: 1, unconfirmed: 1, excused: 1, unplanned: 0 },
    done_pct: 67,
    against_plan: { within: 1, over: 1, under: 0 },
  });
  expect((await call('review_plan', { ...range, measure: 'time' })).against_plan.within).toBe(2);
  expect((await call('review_plan', { ...range, tolerance_pct: 5 })).against_plan.over).toBe(2);
  expect((await call('review_plan', { ...range, sport: 'Run' })).counts.done).toBe(0);
});

test('a steep, unbroken plan is flagged, each flag with its rule', async () => {
  const events = Array.from({ length: 40 }, (_, offset) => loaded(offset, 120));
  const holiday = { category: 'HOLIDAY', training_availability: 'UNAVAILABLE', start_date_local: day(3), name: 'Away' };
  const { call } = await athleteWith({ ...steadyAt(40), events: [...events, holiday, race(60)] });
  const reply = await call('review_plan', { to: day(46) });
  const flags = rows(reply.flags);
  // 80 × (e^(-5/42) - e^(-12/42)) is 10.9, and two weeks later the gain is 7.8.
  expect(flags.filter(({ flag }) => flag === 'ramp').map(({ detail }) => detail)).toEqual([
    'fitness +10.9',
    'fitness +9.2',
  ]);
  expect(flags).toContainEqual({
    flag: 'no_recovery_week',
    from: day(5),
    to: day(39),
    detail: '5 weeks without a lighter one',
  });
  expect(flags).toContainEqual({ flag: 'over_day_limit', from: day(3), detail: 'unavailable: HOLIDAY "Away"' });
  expect(flags).toContainEqual(expect.objectContaining({ flag: 'calendar_runs_out', from: day(40) }));
  expect(flags).toContainEqual(expect.objectContaining({ flag: 'high_risk_form', from: day(4) }));
  expect(Object.keys(reply.rules).sort()).toEqual([...new Set(flags.map(({ flag }) => flag))].sort());
});

test('a preview can be reviewed before it is saved', async () => {
  const intervals = '- 15m 55%\n\n5x\n- 3m 115%\n- 3m 50%';
  const { call } = await athleteWith({ ...steadyAt(50), events: [ride(1, intervals), ride(3, '- 2h 65%')] });
  expect((await call('review_plan')).flags.rows).toEqual([]);
  const { change_id } = await call('plan_events', { events: [{ date: day(2), sport: 'Ride', workout: intervals }] });
  expect(rows((await call('review_plan', { change_id })).flags)).toEqual([
    { flag: 'stacked_hard_days', from: day(1), to: day(2), detail: '2 hard days in a row' },
  ]);
});
