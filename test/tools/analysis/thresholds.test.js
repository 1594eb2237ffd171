import { describe, expect, test } from 'vitest';
import { athleteWith, day, rows } from '../../support/harness.js';
import { recorded, times } from '../../support/recordings.js';

const routed = (call, name, args) => call('call_routed_tool', { name, arguments: args });
const clock = (seconds) => Array.from({ length: seconds }, (_, second) => second);
const IN_MILES = {
  profile: { measurement_preference: 'feet' },
  sportSettings: [
    { types: ['Run', 'TrailRun'], threshold_pace: 3.8318, pace_units: 'MINS_MILE' },
    { types: ['Swim'], threshold_pace: 0.9144, pace_units: 'SECS_100Y' },
  ],
};
const run = (offset, distance, moving_time, more) => ({
  start_date_local: day(offset),
  type: 'Run',
  distance,
  moving_time,
  ...more,
});

describe('is my FTP still right?', () => {
  /** One ride for each best of a rider with this critical power and W′, and FTP set to 250. */
  async function assessed(critical, reserve, { offset = -10, ...more } = {}) {
    const lengths = [180, 300, 480, 720, 1200];
    const { sim, call } = await athleteWith({
      activities: lengths.map((seconds) => ({ id: `i${seconds}`, start_date_local: day(offset), ...more })),
      streams: Object.fromEntries(
        lengths.map((seconds) => [
          `i${seconds}`,
          { time: clock(seconds), watts: Array(seconds).fill(critical + reserve / seconds) },
        ]),
      ),
    });
    const { sports } = await routed(call, 'assess_thresholds');
    expect(sim.requests.length).toBeLessThanOrEqual(5);
    return sports[0];
  }

  test('bests above it raise it, with their age and the new zones', async () => {
    const ride = await assessed(300, 14_400);
    expect(ride).toMatchObject({
      set_w: 250,
      verdict: 'set too low',
      model: { critical_power_w: 300, w_prime_j: 14_400, samples: 5 },
    });
    // 95% of the 312 W for 20 minutes is more than 97% of critical power.
    expect(ride.update_sport_settings).toEqual({ sport: 'Ride', ftp: 296 });
    expect(rows(ride.evidence).at(-1)).toMatchObject({ time: '20:00', best_w: 312, age_days: 10, activity: 'i1200' });
    expect(rows(ride.zones_up_to)[1]).toEqual({ zone: 'Z2', now_w: 187, new_w: 222 });
  });

  test.each([
    [255, {}, 'about right', undefined],
    [220, { icu_rpe: 9 }, 'set too high', 220],
    [220, { icu_rpe: 5 }, 'unproven', undefined],
    [220, { icu_rpe: 9, offset: -60 }, 'unproven', undefined],
  ])('a critical power of %i from %j is "%s"', async (critical, rides, verdict, ftp) => {
    const ride = await assessed(critical, 14_400, rides);
    expect(ride.verdict).toContain(verdict);
    expect(ride.update_sport_settings?.ftp).toBe(ftp);
    expect('estimate_w' in ride).toBe(verdict !== 'unproven');
  });

  test('steady riding supports no model', async () => {
    const ride = await assessed(180, 0, { icu_rpe: 9 });
    expect(ride.model.withheld).toContain('not all-out');
    expect(ride.verdict).toContain('unproven');
  });

  test('critical speed comes from the best times, and predicts a short race', async () => {
    // 4 m/s and 200 m.
    const efforts = [
      [1000, 200],
      [1500, 325],
      [3000, 700],
      [5000, 1200],
    ];
    const stream = (metres, seconds) => ({
      time: clock(seconds + 2),
      velocity_smooth: Array(seconds + 2).fill(metres / seconds),
      distance: clock(seconds + 2).map((second) => (second * metres) / seconds),
    });
    const { call } = await athleteWith({
      activities: efforts.map(([metres]) => ({ id: `i${metres}`, type: 'Run', start_date_local: day(-3) })),
      streams: Object.fromEntries(efforts.map(([metres, seconds]) => [`i${metres}`, stream(metres, seconds)])),
    });
    const [running] = (await call('assess_thresholds')).sports;
    const fit = { critical_pace: '4:10/km', d_prime_m: 200, source: "Leadout's fit to the bests" };
    expect(running.model).toEqual({ ...fit, samples: 4 });
    const curve = await call('get_curves', { kind: 'pace', at: ['3km', 1000] });
    expect(curve.estimates).toEqual(fit);
    expect(rows(curve.bests).map(({ time }) => time)).toEqual(['11:40', '3:20']);
    const race = await call('predict_race', { distance: '4k' });
    expect(race.models.critical_speed).toBe('15:50');
    expect(race.notes.join()).toContain('may not have been all-out');
  });

  test('a race off the bike, or a marathon, lowers nothing', async () => {
    const at = (time, more) => ({ start_date_local: `${day(-7)}T${time}:00`, race: true, moving_time: 3600, ...more });
    const { call } = await athleteWith({
      activities: [
        at('08:00', { type: 'Ride' }),
        at('09:02', { type: 'Run', distance: 12_000 }),
        run(-20, 42_195, 14_400, { race: true }),
      ],
    });
    const [running] = (await call('assess_thresholds', { sport: 'Run' })).sports;
    expect([running.estimate_pace, running.update_sport_settings]).toEqual([undefined, undefined]);
  });

  test.each([
    // 95% of 220 W, and 97% of 176 bpm.
    ['a test', [{ seconds: 1200, power: 220, hr: 176 }], 209, 171],
    [
      'reps',
      times(4, [
        { seconds: 240, power: 250, hr: 180 },
        { seconds: 90, power: 100, hr: 160 },
      ]),
      undefined,
      undefined,
    ],
  ])('20 minutes of %s at an RPE of 9 propose only what was measured', async (_, stretches, ftp, lthr) => {
    const { call } = await athleteWith({
      sportSettings: [{ types: ['Ride'], ftp: 250, lthr: 160 }],
      ...recorded({ start_date_local: day(-3), icu_rpe: 9, stretches }),
    });
    const [ride] = (await call('assess_thresholds')).sports;
    expect([ride.update_sport_settings?.ftp, ride.threshold_hr.update_sport_settings?.lthr]).toEqual([ftp, lthr]);
    expect(ride.threshold_hr.verdict).toContain('set too low');
  });

  test('a recent race speaks for threshold pace', async () => {
    const { call } = await athleteWith({ activities: [run(-7, 12_000, 3600, { race: true })] });
    const [running] = (await call('assess_thresholds')).sports;
    expect(running).toMatchObject({ estimate_pace: '5:00/km', verdict: 'set too high', race: { age_days: 7 } });
  });
});

describe('I ran a 41:30 10K and swam a 400/200 test', () => {
  test('both paces are derived, with old and new zones in miles and yards', async () => {
    const { call } = await athleteWith(IN_MILES);
    const { sports } = await routed(call, 'assess_thresholds', {
      result: '10K in 41:30',
      swim_400: '6:10',
      swim_200: '3:00',
    });
    // 10 km × (3600/2490)^(1/1.06) is 14,159 m in an hour; 200 yd take 190 s.
    expect(sports).toMatchObject([
      { set_pace: '7:00/mi', update_sport_settings: { sport: 'Run', threshold_pace: '6:49/mi' } },
      { set_pace: '1:40/100y', update_sport_settings: { sport: 'Swim', threshold_pace: '1:35/100y' } },
    ]);
    expect(rows(sports[1].zones_up_to)[0]).toEqual({ zone: 'Z1', now_pace: '2:09/100y', new_pace: '2:03/100y' });
    const metric = await call('assess_thresholds', { swim_400: '6:10', swim_200: '3:00', pool: 'm' });
    expect(metric.sports[0].estimate_pace).toBe('1:27/100y');
  });

  test.each([
    [{ swim_400: '6:10' }, 'needs both'],
    [{ swim_400: '1:32', swim_200: '1:30' }, 'twice as long'],
    [{ result: '41:30' }, 'distance and time'],
    [{ result: '10k 10:30' }, 'not a running time'],
    [{ result: '400m 1:10' }, '1500m to 50km'],
  ])('%j is refused', async (args, message) => {
    expect(await (await athleteWith()).failure('assess_thresholds', args)).toContain(message);
  });
});

describe('can I break 3:15?', () => {
  /** Eight weeks at 5:00/km, each with a long run and two others, and a 41:30 10K before them. */
  function trained(long, other) {
    const weeks = clock(8).flatMap((week) =>
      [long, other, other].map((km, index) => run(-7 * week - index - 1, 1000 * km, 300 * km)),
    );
    return athleteWith({ ...IN_MILES, activities: [run(-60, 10_000, 2490, { race: true }), ...weeks] });
  }

  test('on half the volume it is unlikely, and the pace to go out at is the slower one', async () => {
    const { call } = await trained(16, 12);
    // 41:30 × 4.2195^(1.0817 + 0.0186 × 0.223) × 2^(0.0664 + 0.0578 × 0.223), where 0.223 is ln(50 / 40).
    expect(await call('predict_race', { distance: 'marathon', goal: '3:15:00' })).toMatchObject({
      slower_for_volume_pct: 4.7,
      goal: { outlook: expect.stringContaining('unlikely') },
      go_out_at: { time: '3:29:21' },
    });
    expect((await call('predict_race', { distance: '5k' })).slower_for_volume_pct).toBe(0);
  });

  test('a short history, a taper and a restricted week do not lower the typical week', async () => {
    const weeks = [run(-1, 10_000, 3000), run(-8, 40_000, 12_000), run(-15, 40_000, 12_000), run(-22, 5000, 1500)];
    const { call } = await athleteWith({ activities: [...weeks, { start_date_local: day(-23), source: 'STRAVA' }] });
    const reply = await call('predict_race', { distance: 'marathon', result: '10k 41:30' });
    expect(reply).toMatchObject({ training: { weekly_km: 40 }, likely: { time: '3:29:21' } });
  });

  test('as of a past day, later races are not known', async () => {
    const { call } = await athleteWith({
      activities: [run(-40, 10_000, 3000, { race: true }), run(-5, 10_000, 2700, { race: true })],
    });
    expect((await call('predict_race', { distance: '10k' })).likely.time).toBe('45:00');
    const then = await call('predict_race', { distance: '10k', as_of: '-30d' });
    expect(then).toMatchObject({ as_of: day(-30), likely: { time: '50:00' }, based_on: { age_days: 10 } });
    expect(then.training.weekly_km).toBeUndefined();
  });

  test('a mile says too little about a marathon', async () => {
    const { call } = await athleteWith();
    expect((await call('predict_race', { distance: 'marathon', result: 'mile 5:30' })).withheld).toContain('a tenth');
  });
});
