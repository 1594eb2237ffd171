import { describe, expect, it } from 'vitest';
import { rows } from '../../support/harness.js';
import { athlete } from './athlete.js';

describe('check_workout', () => {
  it('gives time, load and watts for sound text, indoors and out', async () => {
    const { call } = await athlete();
    const reply = await call('check_workout', { workout: '- 1h 80%', sport: 'ride' });
    expect(reply).toMatchObject({ ok: true, workout: '- 1h 80%', seconds: 3600, load: 64, zone_min: { Z3: 60 } });
    expect(reply.as_written).toEqual({ seconds: 3600, load: 64 });
    expect(reply.findings).toBeUndefined();
    expect(rows(reply.targets)).toEqual([{ target: '80%', watts: 200 }]);
    expect(
      rows((await call('check_workout', { workout: '- 1h 80%', sport: 'Ride', indoor: true })).targets)[0].watts,
    ).toBe(160);
  });

  it('times a row by distance as a row, and says that it is an estimate', async () => {
    const { call } = await athlete();
    const row = { workout: '5k steady', sport: 'Rowing' };
    const reply = await call('check_workout', row);
    // Ten times 2:15, where the service assumes 30 km/h.
    expect(reply).toMatchObject({ seconds: 1350, stored_seconds: 600 });
    expect(JSON.stringify(reply.findings)).toContain('the time is an estimate');
    expect((await call('adjust_workout', { ...row, minutes: 18 })).workout).toBe('- Steady 4km');
  });

  it('gives no distance that is of only some steps, from the check to the calendar and the library', async () => {
    const { call, apply } = await athlete();
    const run = (workout) => ({ name: workout, sport: 'Run', workout });
    const distances = (table) => rows(table).map(({ distance_km }) => distance_km ?? undefined);
    const [mixed, paced] = [run('- 2km Z1 HR\n- 40m Z2 HR'), run('- 2km 80% Pace\n- 10m 100% Pace\n- Rest 2m')];
    const reply = await call('check_workout', { sport: 'Run', workout: mixed.workout });
    expect(reply.distance_km).toBeUndefined();
    expect(JSON.stringify(reply.findings)).toContain('the whole distance is unknown');

    const events = [mixed, paced, { ...mixed, distance: '9km' }].map((one, index) => ({
      ...one,
      date: `+${index + 1}d`,
    }));
    // 2 km, and 600 s at 4 m/s.
    expect(distances((await call('plan_events', { events })).edits)).toEqual([undefined, 4.4, 9]);
    await apply('plan_events', { events });
    expect(distances((await call('list_events')).events)).toEqual([undefined, 4.4, 9]);
    await apply('save_workouts', { workouts: [mixed, paced] });
    expect(distances((await call('list_workouts')).workouts).sort()).toEqual([4.4, undefined]);
  });

  it('shows what metres written as minutes would have become', async () => {
    const { call } = await athlete();
    const reply = await call('check_workout', { workout: '4x\n- 400m 100% Pace', sport: 'Run' });
    expect(reply).toMatchObject({ workout: '4x\n- 400mtr 100% Pace', seconds: 400, distance_km: 1.6, load: 11 });
    expect(reply.as_written).toEqual({ seconds: 96_000, load: 2667 });
    expect(rows(reply.findings)).toContainEqual({
      kind: 'mended',
      line: 2,
      written: '- 400m 100% Pace',
      corrected: '- 400mtr 100% Pace',
    });
  });

  it('resolves pace and heart rate', async () => {
    const { call } = await athlete();
    const reply = await call('check_workout', { workout: '- 10m 80-100% Pace\n- 10m 136-153bpm', sport: 'Run' });
    expect(rows(reply.targets)).toEqual([
      { target: '80-100% Pace', pace: '5:13/km to 4:10/km' },
      { target: '80-90% LTHR', bpm: '136-153' },
    ]);
  });

  it('names the threshold that is missing', async () => {
    const { call } = await athlete();
    const reply = await call('check_workout', { workout: '- 400mtr 95% Pace', sport: 'Swim' });
    expect(reply.load).toBeUndefined();
    expect(rows(reply.findings)).toEqual([
      { kind: 'warning', reason: expect.stringMatching(/^Swim has no threshold pace/) },
    ]);
  });

  it('reports prose as a finding, not as a failure', async () => {
    const { call } = await athlete();
    const reply = await call('check_workout', {
      workout: 'Warm up, then three hard blocks of ten minutes',
      sport: 'Ride',
    });
    expect(reply).toMatchObject({ ok: false, as_written: { seconds: 0, load: null } });
    expect(rows(reply.findings)).toEqual([
      { kind: 'refused', reason: expect.stringMatching(/no steps/), corrected: expect.stringMatching(/^- /) },
    ]);
  });
});
