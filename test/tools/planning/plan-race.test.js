import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { courseOfRecording } from '../../../src/analysis/course/course.ts';
import { cleaned } from '../../../src/analysis/recording/clean/clean.ts';
import { timelineOf } from '../../../src/analysis/recording/timeline.ts';
import { firstReaching, total } from '../../../src/lib/samples.ts';
import { percentile } from '../../../src/lib/statistics.ts';
import { flatMetres } from '../../../src/planning/race/run.ts';
import { gpxTrack, pointsAlong } from '../../support/courses.js';
import { athleteWith, connect, day, rows, simulate, temporaryFolder } from '../../support/harness.js';
import { REFERENCE, referenceJson } from '../../support/reference.js';
import { secondsOf } from '../../support/replies.js';

const on = (offset) => ({ start_date_local: `${day(offset)}T09:00:00` });
const race = (fields) => ({ category: 'RACE_A', start_date_local: `${day(10)}T00:00:00`, ...fields });
const ATHLETE = {
  sportSettings: [
    { types: ['Ride'], ftp: 250 },
    { types: ['Run'], threshold_pace: 4 },
    { types: ['Swim'], threshold_pace: 1 },
  ],
  activities: [
    {
      id: 'i1',
      type: 'Run',
      ...on(-12),
      race: true,
      distance: 10_000,
      moving_time: 2400,
      elapsed_time: 2400,
      average_speed: 4.167,
    },
    { id: 'i2', type: 'Run', ...on(-5), distance: 20_000, moving_time: 7200, average_speed: 2.778, carbs_ingested: 40 },
  ],
};

describe('plan_race', () => {
  test('paces a run by grade and heat, from the estimate of predict_race', async () => {
    const { call } = await athleteWith(ATHLETE);
    const flat = await call('plan_race', { sport: 'Run', distance: 'half' });
    const { likely, range } = await call('predict_race', { distance: 'half' });
    expect(flat).toMatchObject({ likely, range });
    // 10 degrees over 17.5 cost 4% of 40:00.
    expect((await call('plan_race', { sport: 'Run', distance: '10k', temperature: '81.5F' })).likely.time).toBe(
      '41:36',
    );
    const content = gpxTrack(
      pointsAlong([
        [5000, 0],
        [5000, 4],
      ]),
    );
    const hilly = await call('plan_race', { sport: 'Run', content });
    const [level, up] = rows(hilly.sections).map(({ pace }) => secondsOf(pace.slice(0, -3)));
    expect(up / level).toBeCloseTo(1 + 0.029 * 4 + 0.0015 * 16, 1.7);
    const checked = await call('check_workout', { sport: 'Run', workout: hilly.workout });
    expect(checked).toMatchObject({ workout: hilly.workout, distance_km: 10 });
  });

  test('answers from the calendar alone, and keeps fuel near what was practised', async () => {
    const { call } = await athleteWith({ ...ATHLETE, events: [race({ type: 'Run', name: 'City Marathon' })] });
    const reply = await call('plan_race');
    expect(reply).toMatchObject({ distance_km: 42.2, fuel: { practised_g_per_h: 20, carbs_g_per_h: [20, 35] } });
    expect(rows(reply.readiness)).toMatchObject([
      { longest_recent: '20 km', longest_needed: '23 km', verdict: 'short' },
    ]);
  });

  test('rides within the athlete, judges a goal, and writes a workout that needs no mending', async () => {
    const { call } = await athleteWith(ATHLETE);
    const content = gpxTrack(
      pointsAlong(
        [
          [10_000, 0],
          [6000, 7],
          [6000, -7],
        ],
        200,
      ),
    );
    const reply = await call('plan_race', { sport: 'Ride', content, goal: '40:00' });
    expect(reply.goal).toMatchObject({ demand: 'beyond', feasible: false });
    const atGoal = await call('plan_race', { sport: 'Ride', content, power: reply.goal.power_w });
    expect(Math.abs(secondsOf(atGoal.likely.time) - 2400)).toBeLessThan(5);
    const { workout } = reply;
    const checked = await call('check_workout', { sport: 'Ride', workout });
    expect(checked).toMatchObject({ workout, feasible: true });
    expect(checked.findings).toBeUndefined();
    expect(Math.abs(checked.seconds - secondsOf(reply.likely.time))).toBeLessThan(20);
    expect(
      await call('plan_events', { events: [{ date: day(3), sport: 'Ride', name: 'Race', workout }] }),
    ).toHaveProperty('change_id');
    await call('export_workout', { sport: 'Ride', workout, format: 'fit' });
  });

  test("holds a triathlon's ride back, and adds up its legs", async () => {
    const { call, failure } = await athleteWith({
      ...ATHLETE,
      events: [race({ type: 'Other', name: 'Lakeside 70.3' })],
    });
    const { likely, legs, transitions } = await call('plan_race');
    const parts = [...legs.map((leg) => leg.likely.time), transitions].reduce((sum, time) => sum + secondsOf(time), 0);
    expect(Math.abs(parts - secondsOf(likely.time))).toBeLessThan(3);
    expect(Math.abs(legs[1].power.mean_w - 250 * (parts / 3600) ** -0.17)).toBeLessThan(1);
    expect(await failure('plan_race', { race: 'next', sport: 'Ride' })).toMatch(/triathlon/);
  });

  test('eases every leg by the same share for an easy goal', async () => {
    const { call } = await athleteWith(ATHLETE);
    const { legs, transitions, goal } = await call('plan_race', {
      sport: 'Triathlon',
      distance: 'olympic',
      goal: '2:50:00',
    });
    const paced = legs.map((leg) => secondsOf(leg.paced_for));
    expect(Math.abs(paced[0] + paced[1] + paced[2] + secondsOf(transitions) - 10_200)).toBeLessThan(10);
    const { power, sections } = legs[1];
    expect([power.mean_w, goal.power_w]).toEqual(Array(2).fill(rows(sections)[0].power_w));
    const likely = legs.map((leg) => secondsOf(leg.likely.time));
    const slower = (10_200 - secondsOf(transitions)) / (likely[0] + likely[1] + likely[2]);
    for (const leg of [0, 1, 2]) expect(paced[leg] / likely[leg]).toBeCloseTo(slower, 2);
  });

  test('times a power that cannot be held, and builds nothing on it', async () => {
    const { call } = await athleteWith(ATHLETE);
    const triathlon = await call('plan_race', { sport: 'Triathlon', distance: '70.3', power: 240 });
    const alone = await call('plan_race', { sport: 'Ride', distance: '180km', power: 300 });
    const [, ride, run] = triathlon.legs;
    for (const reply of [triathlon, ride, alone]) expect(reply.feasible).toBe(false);
    for (const reply of [ride, alone]) expect(reply).toHaveProperty('likely.time');
    expect([triathlon.likely, run.likely, run.workout, ride.workout, alone.workout].filter(Boolean)).toEqual([]);
    expect(run.withheld).toMatch(/ride is beyond/);
  });

  test('gives assumed mountains a wider range, and a workout as hard as their time', async () => {
    const { call } = await athleteWith(ATHLETE);
    const ride = (climb) => call('plan_race', { sport: 'Ride', distance: '138km', climb });
    const [flat, alps] = [await ride('0m'), await ride('5600m')];
    const width = ({ range }) => secondsOf(range[1]) / secondsOf(range[0]);
    expect(width(alps)).toBeGreaterThan(width(flat) + 0.1);
    const [low, high] = /(\d+)-(\d+)w/.exec(alps.workout).slice(1).map(Number);
    expect(Math.abs((low + high) / 2 - alps.power.normalized_w)).toBeLessThan(1.5);
  });

  test('counts a race on the way only if the athlete is ready for it, and asks more for an ultra', async () => {
    const before = (offset, distance) => race({ category: 'RACE_B', type: 'Run', distance, ...on(offset) });
    const events = [before(3, 13_000), before(6, 42_195), race({ type: 'Run', distance: 100_000 })];
    const { call } = await athleteWith({
      ...ATHLETE,
      activities: ATHLETE.activities.map((run) => ({ ...run, distance: 9000 })),
      events,
    });
    const reply = await call('plan_race', { goal: '12:00:00' });
    // 23 and 50 km, by the root of 100 km over 50.
    expect(rows(reply.readiness)).toMatchObject([
      { longest_by_race: '9 km', longest_needed: '32.5 km', week_needed: '70.7 km', verdict: 'short' },
    ]);
    expect(reply.withheld).toMatch(/paced for the goal/);
    const ready = await athleteWith({
      ...ATHLETE,
      events: [before(3, 15_000), race({ type: 'Run', distance: 42_195 })],
      activities: [
        { ...ATHLETE.activities[1], distance: 10_000 },
        { ...ATHLETE.activities[1], id: 'i3', distance: 10_000, ...on(-6) },
      ],
    });
    expect(rows((await ready.call('plan_race')).readiness)[0].longest_by_race).toBe('15 km');
  });

  test('makes at most 12 requests cold, with a forecast or an activity as the course', async () => {
    const sim = await simulate();
    const triathlon = { race: day(3), sport: 'Triathlon', distance: 'olympic' };
    for (const [name, args] of [
      ['triathlete', triathlon],
      ['triathlete', { ...triathlon, activity: 'latest ride' }],
      ['triathlete', { activity: 'latest ride' }],
      ['runner', { race: day(3), activity: 'latest run' }],
    ]) {
      const { call } = await connect(sim, sim.keys[name]);
      const before = sim.requests.length;
      expect(await call('plan_race', args)).toHaveProperty('likely');
      const paths = sim.requests.slice(before).map(({ path }) => path);
      expect(paths.length, paths.join(' ')).toBeLessThanOrEqual(12);
      expect(paths.some((path) => path.endsWith('weather-forecast'))).toBe('race' in args);
    }
  }, 60_000);

  test('withholds a time that would be a guess, and still gives fuel and readiness', async () => {
    const { call } = await athleteWith({ sportSettings: [{ types: ['Ride'] }] });
    for (const [args, cause] of [
      [{ sport: 'Ride', distance: '90km' }, /No FTP/],
      [{ sport: 'Run', distance: '10k' }, /no road race/],
      [{ sport: 'Run', distance: '100km' }, /to 50km/],
      [{ sport: 'gravel', distance: '90km', power: 200 }, /gravel/],
      [{ sport: 'mtb', distance: '40km', power: 200 }, /no model for MountainBikeRide/],
    ]) {
      const reply = await call('plan_race', args);
      expect(reply.withheld).toMatch(cause);
      expect(Object.keys(reply)).toEqual(expect.arrayContaining(['fuel', 'readiness']));
      expect(reply.likely).toBeUndefined();
    }
  });

  test('is found by questions of fuel, pacing and readiness', async () => {
    const { call } = await athleteWith();
    for (const query of [
      'what should I eat during my marathon',
      'fuelling',
      'how do I pace this hilly course',
      "am I ready for Sunday's race?",
    ])
      expect(
        (await call('route_tools', { query })).tools.slice(0, 3).map(({ name }) => name),
        query,
      ).toContain('plan_race');
    const first = async (query) => (await call('route_tools', { query })).tools[0].name;
    for (const query of ['what do I eat on race day', 'am I ready', 'how should I ride this course'])
      expect(await first(query), query).toBe('plan_race');
    expect(await first("am I ready for today's session")).toBe('get_today');
  });
});

describe.skipIf(!REFERENCE)('back-tests', () => {
  test("a ride's second half follows from its first", async () => {
    const results = [];
    for (const { time, distance, altitude, watts } of referenceJson('data', 'rides.json')) {
      const half = time.length >> 1;
      const streams = Object.entries({ time, distance, altitude, watts }).map(([type, data]) => ({
        type,
        data: data.slice(0, half),
      }));
      const { call } = await athleteWith({
        activities: [{ id: 'i1', type: 'Ride', ...on(-7) }],
        streams: { i1: streams },
      });
      const path = join(temporaryFolder(), 'course.gpx');
      const points = distance.map((metres, index) => ({
        lat: 45 + metres / 111_195,
        lon: 7,
        altitude: altitude[index],
      }));
      writeFileSync(path, gpxTrack(points.slice(half)));
      const took = time.at(-1) - time[half];
      const power =
        total(Float64Array.from(watts, (each, index) => (index > half ? each * (time[index] - time[index - 1]) : 0))) /
        took;
      const { likely, range, notes } = await call('plan_race', { sport: 'Ride', path, power });
      results.push({
        miss: Math.abs(secondsOf(likely.time) / took - 1),
        isHeld: secondsOf(range[0]) <= took && took <= secondsOf(range[1]),
        isLeftOut: notes.some((note) => note.includes('fits no physics')),
      });
    }
    expect(results.map(({ isLeftOut }) => isLeftOut)).toEqual([false, false, true, false, false]);
    const real = results.filter(({ isLeftOut }) => !isLeftOut);
    expect(
      percentile(
        real.map(({ miss }) => miss),
        50,
      ),
    ).toBeLessThan(0.045);
    expect(real.every(({ isHeld }) => isHeld)).toBe(true);
  }, 60_000);

  test("a run's second half follows from its first by grade, and its flat distance is near the service's", () => {
    const runs = referenceJson('data/accounts/runner/activities.json').filter(({ type }) => type === 'Run');
    const misses = runs.flatMap(({ id, gap, average_speed }) => {
      const streams = referenceJson(`data/accounts/runner/streams/${id}.json`);
      const { time, distance, altitude } = Object.fromEntries(streams.map(({ type, data }) => [type, data]));
      if (!distance || !altitude) return [];
      const timeline = timelineOf(cleaned({ time, channels: { distance, altitude } }, { sport: 'Run' }));
      const course = courseOfRecording(timeline);
      const efforts = flatMetres(course);
      const half = efforts.length >> 1;
      const [first, all] = [half, efforts.length].map((cell) => firstReaching(timeline.distance, cell * course.cell_m));
      const second = (first * total(efforts.subarray(half))) / total(efforts.subarray(0, half));
      return { time: second / (all - first) - 1, flat: total(efforts) / course.metres - gap / average_speed };
    });
    const median = (name) =>
      percentile(
        misses.map((miss) => Math.abs(miss[name])),
        50,
      );
    expect(misses).toHaveLength(23);
    expect(median('time')).toBeLessThan(0.04);
    expect(median('flat')).toBeLessThan(0.007);
  }, 30_000);
});
