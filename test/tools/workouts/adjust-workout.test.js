import { describe, expect, it } from 'vitest';
import { athleteWith, day, rows, TODAY } from '../../support/harness.js';
import { athlete } from './athlete.js';

const steps = (warmup, reps, cooldown) => `- ${warmup} 60%\n\n${reps}x\n- 8m 105%\n- 2m 50%\n\n- ${cooldown} 55%`;
const described = (workout) => `From your coach:\n- stay  seated\n\n${workout}\n\nTell me how it went.`;
const event = (id, fields) => ({
  id,
  category: 'WORKOUT',
  type: 'Ride',
  name: 'Threshold',
  start_date_local: `${TODAY}T17:30:00`,
  description: described(steps('20m', 4, '15m')),
  ...fields,
});

describe('adjust_workout', () => {
  it('turns text into text, with time and load before and after', async () => {
    const { call } = await athlete();
    const reply = await call('adjust_workout', {
      workout: '- 2h 100%',
      sport: 'Ride',
      minutes: 60,
      intensity_percent: 80,
    });
    expect(reply).toMatchObject({
      workout: '- 1h 80%',
      before: { seconds: 7200, load: 200 },
      after: { seconds: 3600, load: 64 },
    });
    expect(rows(reply.targets)).toEqual([{ target: '80%', watts: 200 }]);
    expect(reply.change_id).toBeUndefined();
  });

  it("cuts today's workout in place once committed, keeps its notes, and can be undone", async () => {
    const { call, apply, account } = await athlete({ events: [event(7)] });
    const preview = await call('adjust_workout', { date: 'today', minutes: 51 });
    expect(preview).toMatchObject({ status: 'preview', before: { seconds: 4500 }, after: { seconds: 3060 } });
    expect(account.events[0].moving_time).toBe(4500);

    const result = await call('commit_change', { change_id: preview.change_id });
    expect(rows(result.edits)).toMatchObject([{ id: 7, result: 'verified', load: preview.after.load }]);
    expect(account.events).toMatchObject([
      event(7, { description: described(steps('13m', 3, '8m')), moving_time: 3060 }),
    ]);
    await apply('undo_change');
    expect(account.events).toMatchObject([event(7, { moving_time: 4500 })]);
  });

  it('keeps a note that stood between the steps, once', async () => {
    const { apply, account } = await athlete({
      events: [event(7, { description: '- 10m 60%\n\nEat now.\n- a gel\n\n- 20m 100%' })],
    });
    await apply('adjust_workout', { event_id: 7, intensity_percent: 90 });
    expect(account.events[0].description).toBe('Eat now.\n- a gel\n\n- 10m 54%\n\n- 20m 90%');
  });

  it("keeps a name's length true, and a pace named by a distance as it is", async () => {
    const run = (id, name) => event(id, { type: 'Run', name, description: '- 20km 5:00/km Pace' });
    const { apply, account } = await athlete({ events: [run(7, '20km easy'), run(8, '20k pace')] });
    for (const event_id of [7, 8]) await apply('adjust_workout', { event_id, minutes: 50 });
    expect(account.events.map(({ name }) => name)).toEqual(['10km easy', '20k pace']);
  });

  it('leaves a workout that fits as it is', async () => {
    const { call } = await athlete({ events: [event(7)] });
    expect((await call('adjust_workout', { event_id: 7, minutes: 90 })).counts).toEqual({ unchanged: 1 });
  });

  it('asks which of two workouts, unless the sport tells', async () => {
    const { call, failure } = await athlete({
      events: [event(7), event(8, { type: 'Run', description: '- 1h Z2 Pace' })],
    });
    expect(await failure('adjust_workout', { date: 'today', minutes: 30 })).toMatch(/"id":7.*"id":8/);
    expect(rows((await call('adjust_workout', { date: 'today', sport: 'Run', minutes: 30 })).edits)).toMatchObject([
      { id: 8, moving_min: 30 },
    ]);
  });

  it('names what is wrong with a request', async () => {
    const { failure } = await athlete({ events: [event(7, { description: 'Just ride' })] });
    expect(await failure('adjust_workout', { minutes: 30 })).toMatch(/exactly one/);
    expect(await failure('adjust_workout', { event_id: 7 })).toMatch(/minutes, intensity_percent/);
    expect(await failure('adjust_workout', { event_id: 7, minutes: 30 })).toMatch(/no steps/);
    expect(await failure('adjust_workout', { date: day(1), minutes: 30 })).toMatch(/No workout is planned/);
    expect(await failure('adjust_workout', { workout: '- 1h 60%', minutes: 30 })).toMatch(/Give the sport/);
  });
});

it.each(['none', 'managed'])('works on text, and only reads, where writes are %s', async (writes) => {
  const options = { toolset: 'full', policy: { writes, confirm: false } };
  const { call, failure, client } = await athleteWith({ events: [event(7)] }, options);
  const reply = await call('adjust_workout', { workout: '- 1h 80%', sport: 'Ride', intensity_percent: 90 });
  expect(reply.workout).toBe('- 1h 72%');
  expect(await failure('adjust_workout', { event_id: 7, minutes: 50 })).toContain(`LEADOUT_WRITES=${writes}`);
  const { annotations } = (await client.listTools()).tools.find(({ name }) => name === 'adjust_workout');
  expect(annotations).toMatchObject({ readOnlyHint: true, destructiveHint: false });
});
