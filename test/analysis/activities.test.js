import { describe, expect, test } from 'vitest';
import { fitsByName, parseReference } from '../../src/analysis/activity-reference.ts';
import { readStreams } from '../../src/analysis/files/read-streams.ts';
import { columnNamer } from '../../src/analysis/files/stream-columns.ts';
import { fuellingOf } from '../../src/analysis/fuelling.ts';
import { perBeat, summarizeReps } from '../../src/analysis/recording/efforts.ts';
import { parseExtent } from '../../src/analysis/recording/extent.ts';
import { drawIntervals } from '../../src/analysis/recording/intervals.ts';
import { brickIn, timeLegs } from '../../src/analysis/recording/legs.ts';
import { outcomeOf } from '../../src/analysis/recording/plan/outcome.ts';
import { structureIn } from '../../src/analysis/recording/reps/structure.ts';
import { sampled } from '../../src/analysis/recording/sampling.ts';
import { timelineOf } from '../../src/analysis/recording/timeline.ts';
import { kindCalled } from '../../src/analysis/session-kinds.ts';
import { changeInReps } from '../../src/analysis/similar.ts';
import { awaitingReply } from '../../src/analysis/threads.ts';

const lasting = (minutes, sport = 'Run', fields = {}) => ({ sport, moving_s: 60 * minutes, ...fields });
const piece = (minutes, watts) => ({ moving_s: 60 * minutes, avg_w: watts, intensity_factor: watts / 250 });

/** Reps with five easy minutes around each, for a rider whose FTP is 250 W. */
function repsOf(count, minutes, watts) {
  const pieces = Array.from({ length: count }, () => [piece(minutes, watts), piece(5, 125)]).flat();
  return structureIn(
    { sport: 'Ride', thresholds: { ftp: 250 }, intervals: [piece(5, 125), ...pieces] },
    { sport_settings: [] },
  );
}

describe('a reference', () => {
  test.each([
    ["last sunday's long run", { when: 'last sunday', sport: 'Run', words: ['long'] }],
    ["this morning's bike", { when: 'today', sport: 'Ride', words: ['morning'] }],
    ['the tempo session on 2026-07-21 at 7:30', { when: '2026-07-21', time: '07:30', words: ['tempo'] }],
    ['my most recent race', { words: ['race'] }],
    ['-3d swim', { when: '-3d', sport: 'Swim', words: [] }],
  ])('%s is read', (text, expected) => {
    expect(parseReference(text)).toEqual({ isPlural: false, isWorkout: false, ...expected });
  });

  test('finds a kind at the start of a word only', () => {
    expect(fitsByName({ name: 'Terrace loop' }, parseReference('latest race'))).toBe(false);
    expect(fitsByName({ name: 'Interval night' }, parseReference('latest intervals'))).toBe(true);
  });
});

describe('a session', () => {
  const longOnes = (minutes, sport) => {
    const others = minutes.map((each) => lasting(each, sport));
    return minutes.filter((_, index) => kindCalled('long').fits({ activity: others[index], others }));
  };

  test("is long against the athlete's others, whose warm-ups do not count", () => {
    // Without the 8-minute ones the median is 45, and 1.3 times that is 58.5.
    expect(longOnes([8, 8, 8, 8, 8, 40, 40, 45, 55, 65])).toEqual([65]);
    expect(longOnes([90, 90, 95, 100, 240])).toEqual([240]);
    expect(longOnes([180, 180], 'Ride')).toEqual([180, 180]);
    expect(longOnes([10, 10, 20])).toEqual([]);
  });

  test.each([
    ['5 x 3 min at 115%', 45, 0.84, repsOf(5, 3, 288), 'intervals vo2 hard'],
    ['2 x 20 min at 90%', 55, 0.82, repsOf(2, 20, 225), 'intervals tempo hard'],
    ['two hills in four hours', 240, 0.65, repsOf(2, 3, 288), 'easy'],
    ['a steady hour at 80%', 60, 0.8, undefined, 'tempo'],
  ])('of %s is told by its reps and intensity', (_, minutes, intensity_factor, structure, words) => {
    const activity = lasting(minutes, 'Ride', { avg_w: 200, intensity_factor });
    const all = ['intervals', 'vo2', 'tempo', 'hard', 'easy'];
    expect(all.filter((word) => kindCalled(word).fits({ activity, structure })).join(' ')).toBe(words);
  });
});

test('reps are pooled by time, and set against earlier ones', () => {
  // (4 × 300 + 6 × 270) / 10
  const summary = summarizeReps('Ride', [piece(4, 300), piece(6, 270)]);
  expect(summary).toMatchObject({ basis: 'power', work: { avg_w: 282 }, fade_percent: 10 });
  expect(perBeat({ speed_mps: 4, avg_hr: 160 }, 'pace')).toBe(1.5);
  expect(changeInReps([repsOf(4, 5, 240), repsOf(4, 5, 260)], repsOf(4, 5, 275), 'power')).toBe(10);
});

test("a race's clock runs through its transitions", () => {
  const legs = [
    lasting(30, 'Swim', { start: '2026-06-14T08:00:00' }),
    lasting(60, 'Ride', { start: '2026-06-14T08:33:00', elapsed_s: 3660 }),
    lasting(40, 'TrailRun', { start: '2026-06-14T09:36:00' }),
  ];
  const timed = timeLegs(legs);
  expect(timed.legs.map(({ gap_s }) => gap_s)).toEqual([undefined, 180, 120]);
  expect(timed.total_s).toBe(136 * 60);
  expect(brickIn(legs)).toEqual({ ride: legs[1], run: legs[2] });
});

test('fuelling is set beside sessions of that sport and at least 60% as long', () => {
  const earlier = [
    lasting(120, 'GravelRide', { carbs_ingested_g: 100 }),
    lasting(180, 'Ride', { carbs_ingested_g: 210 }),
    lasting(150, 'Ride'),
    lasting(60, 'Ride', { carbs_ingested_g: 10 }),
    lasting(180, 'Run', { carbs_ingested_g: 10 }),
  ];
  expect(fuellingOf(lasting(180, 'Ride'), 240, earlier)).toEqual({
    g_per_h: 80,
    least_s: 6480,
    mean_g_per_h: 60,
    samples: 2,
    not_logged: 1,
  });
});

test('the weakest rep is the one with the least of its work done', () => {
  const target = { basis: 'power', from: 300, to: 300 };
  const rep = (number, actual, share_done, verdict) => {
    return {
      rep: number,
      role: 'work',
      seconds: 240,
      target,
      actual,
      off_percent: actual / 3 - 100,
      share_done,
      verdict,
    };
  };
  const outcome = outcomeOf([rep(1, 300, 1, 'on target'), rep(2, 300, 0.5, 'cut short'), rep(3, 270, 1, 'under')]);
  expect(outcome).toMatchObject({ on_target: [1], skipped: [], weakest: 2, fade_percent: 10 });
});

describe('a recording', () => {
  const recording = { time: [0, 1, 2, 3], channels: { power: [100, 200, 300, null], lat: [1, 2, 3, 4] } };
  const timeline = timelineOf(recording);

  test('is reduced to means, and to positions that were visited', () => {
    const { elapsed, channels } = sampled(recording, timeline, ['power', 'lat'], 2);
    expect(elapsed).toEqual([0, 2]);
    expect(channels).toMatchObject([{ points: [150, 300], statistics: { seconds: 3 } }, { points: [1, 3] }]);
  });

  test('keeps the intervals that a new one does not overlap', () => {
    const kept = [0, 2].map((start_index) => ({ start_index, end_index: start_index + 1 }));
    expect(drawIntervals([{ start: parseExtent('1s'), end: parseExtent('3s') }], kept, timeline, 4)).toEqual([
      kept[0],
      { start_index: 1, end_index: 3 },
    ]);
  });
});

test("a coach owes a reply to the athlete's comments since anyone last answered", () => {
  const messages = ['i1', 'i9', 'i1', 'i1'].map((author_id, id) => ({ id, author_id }));
  expect(awaitingReply({ athlete: { id: 'i1' }, messages }, 'i9')).toEqual(messages.slice(2));
  expect(awaitingReply({ athlete: { id: 'i1' }, messages }, 'i1')).toEqual([]);
});

const CSV = 'Zürich\r\ntime\twatts\r\n61\t250\r\n';

test.each([
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${CSV}`)],
  ['UTF-16', Buffer.from(`\uFEFF${CSV}`, 'utf16le')],
  ['Windows-1252', Buffer.from(CSV, 'latin1')],
])('a CSV in %s is read', (_, bytes) => {
  expect(Object.fromEntries(readStreams(bytes, columnNamer([]), 1).columns)).toEqual({ time: [61], watts: [250] });
});
