// Faults that real devices and athletes make, each with the figure that the session really had.
import { expect, test } from 'vitest';
import { roadRaces } from '../../src/analysis/prediction/race.ts';
import { judged } from '../../src/analysis/quality/doubts.ts';
import { cleaned } from '../../src/analysis/recording/clean/clean.ts';
import { parseLength } from '../../src/analysis/recording/extent.ts';
import { effortSpans } from '../../src/analysis/recording/reps/changes.ts';
import { pausedSpans } from '../../src/analysis/recording/reps/pauses.ts';
import { timelineOf } from '../../src/analysis/recording/timeline.ts';
import { isLike, racesAmong } from '../../src/analysis/review/occasions.ts';

/** Stretches of `[seconds, values, seconds paused before]`, where a value may be a function of the second. */
function recording(...stretches) {
  const [time, channels] = [[], { distance: [] }];
  for (const [seconds, values, pause = 0] of stretches) {
    const start = (time.at(-1) ?? -1) + 1 + pause;
    for (let second = 0; second < seconds; second++) {
      time.push(start + second);
      for (const [name, value] of Object.entries(values))
        channels[name] = [...(channels[name] ?? []), value.call ? value(second) : value];
      channels.distance.push((channels.distance.at(-1) ?? 0) + (channels.speed?.at(-1) ?? 0));
    }
  }
  return { time, channels };
}
const wobbling = (bpm) => (second) => bpm + (second % 4);
const faultsOf = (record) => cleaned(record, { sport: 'Run', thresholds: { max_hr: 190 } }).faults;
const repSeconds = (record) =>
  effortSpans(timelineOf(record), 'pace', { lthr: 172 }).map(({ start, end }) => 10 * Math.round((end - start) / 10));
const [jog, hard] = [{ speed: 3, hr: 150 }, (hr) => ({ speed: 4.1, hr })];

test('a strap that reads above the maximum or freezes is false, and a real peak is not', () => {
  const easy = [400, { hr: wobbling(145) }];
  expect(faultsOf(recording([200, { hr: wobbling(210) }], easy))).toMatchObject([{ of: 'hr', seconds: 200 }]);
  expect(faultsOf(recording(easy, [700, { hr: 140 }]))).toMatchObject([{ of: 'hr', seconds: 699 }]);
  expect(faultsOf(recording(easy, [120, { hr: (second) => 205 - Math.abs(second - 60) }], easy))).toEqual([]);
});

test('a drive with the watch running adds no distance, and a run without a foot pod keeps its own', () => {
  const metresWith = (speed) =>
    cleaned(recording([600, { speed: 3, cadence: 170 }], [200, { speed, cadence: 0 }]), {
      sport: 'Run',
    }).channels.distance.at(-1);
  expect([metresWith(11), metresWith(3)]).toEqual([1811, 2400]);
});

test('a wait at a crossing splits no rep', () => {
  const rep = [
    [600, hard(173)],
    [180, jog],
  ];
  const stopped = [
    [290, hard(173)],
    [310, hard(173), 30],
    [180, jog],
  ];
  expect(repSeconds(recording([600, jog], ...rep, ...stopped, ...rep))).toEqual([600, 600, 600]);
});

test('the short reps of a ladder count, although heart rate had no time to rise', () => {
  const ladder = [
    [240, 172],
    [180, 168],
    [120, 163],
    [60, 158],
  ];
  const stretches = ladder.flatMap(([seconds, hr]) => [
    [seconds, hard(hr)],
    [120, jog],
  ]);
  expect(repSeconds(recording([600, jog], ...stretches))).toEqual([240, 180, 120, 60]);
});

const run = (id, time, minutes, km, more) => ({
  ...{ id, sport: 'Run', date: '2026-07-21', start: `2026-07-21T${time}:00` },
  ...{ moving_s: 60 * minutes, elapsed_s: 60 * minutes, distance_m: 1000 * km, ...more },
});
const doubtsOf = (...activities) =>
  judged(activities).map(({ doubts }) => doubts?.duplicate_of ?? doubts?.overlaps?.concat('?'));

test('a copy under a wrong clock, or of several files, is a copy, and any other overlap is named', () => {
  expect(doubtsOf(run('a', '17:00', 78, 14), run('b', '18:00', 78, 14))).toEqual([undefined, 'a']);
  expect(doubtsOf(run('a', '17:00', 78, 14), run('b', '18:00', 40, 8))).toEqual([undefined, 'a?']);
  const parts = [run('up', '18:00', 12, 2.4), run('reps', '18:20', 24, 6.2), run('down', '19:00', 9, 1.7)];
  expect(doubtsOf(run('phone', '18:00', 47, 10.6, { elapsed_s: 4300 }), ...parts)).toEqual([
    'reps',
    undefined,
    undefined,
    undefined,
  ]);
});

test('a marathon is 42,195 m on a watch that reads long, and is one although it was given up', () => {
  expect(roadRaces([run('a', '09:00', 202, 42.48, { race: true, speed_mps: 3.5 })])[0].metres).toBe(42_195);
  const entry = { id: 1, date: '2026-07-21', category: 'RACE_A', sport: 'Run', distance_m: 42_195 };
  const [abandoned] = racesAmong([run('a', '09:00', 140, 28, { race: true })], [entry]);
  expect(isLike(abandoned, { kind: 'race', sport: 'Run', distance_m: 42_300 })).toBe(true);
});

test('a length is read without its 1', () => {
  expect(['mile', 'km', 'half marathon'].map((text) => parseLength(text).amount)).toEqual([1609.344, 1000, 21_097.5]);
});

test('heart rate that leaps to the step rate is false, unless the pace leapt too', () => {
  const at = (speed, hr) => [400, { speed, hr: wobbling(hr), cadence: 173 }];
  expect(faultsOf(recording(at(3, 152), at(3, 172)))).toMatchObject([{ of: 'hr' }]);
  expect(faultsOf(recording(at(3, 152), at(4, 172)))).toEqual([]);
});

test('a copy from a source in another time zone is found, and a second run an hour later is none', () => {
  const first = run('a', '09:00', 35, 6.6, { utc_offset_s: 3600 });
  expect(doubtsOf(first, run('b', '10:00', 35, 6.6, { utc_offset_s: 7200 }))).toEqual([undefined, 'a']);
  expect(doubtsOf(first, run('b', '10:00', 35, 6.6, { utc_offset_s: 3600 }))).toEqual([undefined, undefined]);
});

test('a stop within a rep between pauses loses no rep, and short reps with short rests stay apart', () => {
  const secondsOf = (...bouts) =>
    pausedSpans(
      timelineOf(recording(...bouts.map(([seconds, pause]) => [seconds, hard(175), pause]))),
      'pace',
      { lthr: 172 },
      false,
    ).map(({ start, end }) => 10 * Math.round((end - start) / 10));
  expect(secondsOf([350, 0], [170, 200], [180, 30], [350, 200], [350, 200])).toEqual([350, 350, 350, 350]);
  expect(secondsOf([80, 0], [80, 150], [80, 150], [40, 150], [40, 30], [40, 30], [40, 30])).toEqual([
    80, 80, 80, 40, 40, 40, 40,
  ]);
});

test('twice the speed at the same cadence is false, although heart rate rose just then', () => {
  const at = (seconds, speed, hr) => [seconds, { speed, hr, cadence: 172 }];
  expect(faultsOf(recording(at(600, 3.8, 150), at(30, 8.8, 155), at(600, 3.8, 162)))).toMatchObject([
    { of: 'pace', size: expect.closeTo(150, 0) },
  ]);
});
