// What docs/settings.md promises: past a limit comes a quick refusal, in a server with little memory, which lives on.
import { gzipSync } from 'node:zlib';
import { inDays, plannedRides, withOwnBench } from '../support/own-bench.js';
import { millisecondsOf } from '../support/timing.js';

const HEAP_MEGABYTES = 256;
const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);
const plan = (count, workout) => ['plan_events', { events: plannedRides(count, workout) }];
const query = (sql) => ['query_history', { sql }];
const COUNTING = 'with recursive n(i) as (select 1 union all select i + 1 from n)';
const SLOWEST_TEXT = `- 5m ${'('.repeat(1980)}\n`.repeat(10);

/** A call, the words of its refusal, and the seconds that it may take. */
const CASES = {
  '201 events': [plan(201), /200/],
  'a workout of 20,001 characters': [plan(1, '- 1m\n'.repeat(4001)), /20000/],
  'a workout of 501 steps': [plan(1, '- 1m\n'.repeat(501)), /500/],
  'repeats 500 deep': [plan(1, `${'2x('.repeat(490)}1m${')'.repeat(490)}`), /3 deep/],
  '20 workouts of 200 x 100 steps': [plan(20, `200x\n${'- 1s\n'.repeat(100)}`), /1000 steps/],
  '200 workouts of 24 hours': [plan(200, '- 24h 50%'), /400 hours/],
  '200 workouts of 25 hours': [plan(200, '- 25h 50%'), /24 hours/],
  '200 workouts of the slowest text': [plan(200, SLOWEST_TEXT), /200000/],
  'a workout file of 2 MB': [['import_workout', { content: `<${'a'.repeat(2e6)}` }], /1 MB/],
  'a workout file 100,000 deep': [
    ['import_workout', { content: `<workout_file>${'<a>'.repeat(1e5)}` }],
    /not valid XML/,
  ],
  'an upload that unpacks to 400 MB': [
    ['upload_activity', { content: gzipSync(Buffer.alloc(4e8)).toString('base64') }],
    /50 MB/,
  ],
  'custom content 2,000 deep': [
    ['save_custom_item', { name: 'A', type: 'FITNESS_CHART', content: nested(2000) }],
    /20/,
  ],
  'a recording of 300 hours': [['analyze_activity', { activity: 'i1' }], /240 hours/],
  'a date in 2100': [['list_events', { to: '2100-01-01' }], /1970 to 2099/],
  'SQL without end': [query(`${COUNTING} select count(*) from n`), /5 s/, 8],
  'SQL that fills memory': [query(`${COUNTING} select zeroblob(1e6) || i from n order by 1`), /memory/i, 8],
};

const SPARSE = Array.from({ length: 18_000 }, (_, minute) => minute * 60);
const ATHLETE = {
  activities: [{ id: 'i1', type: 'Ride', start_date_local: inDays(-20) }],
  streams: { i1: { time: SPARSE, heartrate: SPARSE.map(() => 120) } },
};

export const measure = () =>
  withOwnBench(async (bench) => {
    const { call, failure } = await bench.serve({
      INTERVALS_ICU_API_KEY: await bench.addAthlete(ATHLETE),
      NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES}`,
    });
    const figures = [];
    for (const [name, [request, words, atMost = 2]] of Object.entries(CASES)) {
      await call('list_activities');
      const ms = await millisecondsOf(async () => {
        const message = await failure(...request);
        if (!words.test(message)) throw new Error(`The refusal of ${name} does not name its limit: ${message}`);
      });
      figures.push({ name: `Refusal of ${name}, s`, value: ms / 1000, atMost });
    }
    return figures;
  });
