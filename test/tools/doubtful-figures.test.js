// What a coach would doubt or miss in a reply.
import { expect, test } from 'vitest';
import { athleteWith, day, demo, rows } from '../support/harness.js';
import { race, ride, steadyAt } from '../support/planning.js';
import { recorded, times } from '../support/recordings.js';

const REPS = 'Warmup\n- 10m 60%\n\n5x\n- 4m 110%\n- 4m 50%\n\nCooldown\n- 5m 55%';

test.each([
  ['VO2 5x4', REPS, 39, 'VO2 3x4'],
  ['5 × 4min, week 5', REPS, 23, '1 × 4min, week 5'],
  ['Like 3x4', REPS, 39, 'Like 3x4'],
  ['2h endurance', '- 2h 65%', 75, '75 min endurance'],
  ['Before the 24h race', '- 2h 65%', 75, 'Before the 24h race'],
])('a shortened "%s" gets the name that fits it', async (name, text, minutes, expected) => {
  const { apply, account } = await athleteWith({ ...steadyAt(60), events: [ride(0, text, { name })] });
  await apply('adjust_workout', { date: 'today', minutes });
  expect(account.events[0].name).toBe(expected);
});

test('marking days as sick lists the workouts that stay on them', async () => {
  const events = [1, 2, 3].map((offset) => ride(offset, '- 1h 65%', { id: 9 + offset }));
  const { call } = await athleteWith({ ...steadyAt(60), events });
  const sick = { category: 'SICK', date: 'today', end_date: '+2d' };
  const left = async (delete_ids) => (await call('plan_events', { events: [sick], delete_ids })).still_planned;
  expect(rows(await left([11]))).toMatchObject([{ id: 10, date: day(1) }]);
  expect(await left([10, 11])).toBeUndefined();
});

test('a plan is not compared with the form that weeks of rest would give', async () => {
  const { call } = await athleteWith({ ...steadyAt(60), events: [race(30)] });
  const { race_morning } = await call('plan_events', { events: [{ date: day(25), sport: 'Ride', load: 80 }] });
  // Usual weeks hold fitness, where a month of rest would leave 29.
  expect(race_morning).toMatchObject({ fitness_before: expect.closeTo(59.3, 1), calendar_runs_out: day(0) });
});

test('a best that comes from a meter spike is left out, and a sprint is not', async () => {
  const notes = async (power) => {
    const stretches = [200, power, 200].map((watts) => ({ seconds: watts === 200 ? 60 : 6, power: watts }));
    const { call } = await athleteWith(recorded({ start_date_local: day(-2), stretches }));
    return ((await call('get_curves', { kind: 'power', at: [15] })).notes ?? []).join();
  };
  expect(await notes(2400)).toContain('leave out the false power readings in i1');
  expect(await notes(1400)).not.toContain('leave out');
});

test('the last recovery of a repeat is not called a cool-down', async () => {
  const set = times(5, [
    { seconds: 240, power: 275 },
    { seconds: 240, power: 125 },
  ]);
  const stretches = [{ seconds: 600, power: 150 }, ...set, { seconds: 300, power: 138 }];
  const { call } = await athleteWith({
    ...recorded({ start_date_local: day(-1), paired_event_id: 7, stretches }),
    events: [ride(-1, REPS, { id: 7 })],
  });
  const { plan } = await call('analyze_activity', { activity: 'yesterday', include: ['plan'] });
  expect(
    rows(plan.steps)
      .slice(-3)
      .map(({ step }) => step),
  ).toEqual(['rep 5', 'recovery', 'cooldown']);
});

test("the demo's rides on one route are about as long as each other, and its phase is named", async () => {
  const { call } = await demo('triathlete');
  const lengths = rows((await call('list_routes', { route: 'River loop' })).activities).map((row) => row.distance_km);
  expect(Math.max(...lengths) / Math.min(...lengths)).toBeLessThan(1.04);
  const [{ phase }] = rows((await call('list_events', { category: 'PLAN', to: 'today' })).events);
  expect([phase, (await call('get_today')).phase]).toEqual(['Base', 'Base']);
});
