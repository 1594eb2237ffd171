// `npm run bench` runs every measurement; `npm run bench -- start warm` runs those whose name has one of the words.
import { cpus, loadavg } from 'node:os';
import { LATENCY_MS, startBench } from './support/bench.js';

/** Each is a file in measurements/, whose `measure(bench)` gives figures: `{ name, value, atMost?, atLeast? }`. */
const MEASUREMENTS = [
  'tool-lists',
  'reading-jobs',
  'five-workouts',
  'routing',
  'start-up',
  'first-answer',
  'ten-years',
  'warm-read',
  'sql-and-charts',
  'triage',
  'hosted',
  'hosted-day',
  'neighbours',
  'growth',
  'workouts',
  'adjusting',
  'plans',
  'race-day',
  'limits',
];

function report({ name, value, atMost, atLeast }) {
  const target = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : '';
  const passes = value <= (atMost ?? Number.POSITIVE_INFINITY) && value >= (atLeast ?? 0);
  if (!passes) process.exitCode = 1;
  const figure = String(Math.round(value * 10) / 10);
  const verdict = passes ? target && 'pass' : 'FAIL';
  console.log(`${name.padEnd(62)} ${figure.padStart(7)}  ${target.padEnd(14)} ${verdict}`.trimEnd());
}

const words = process.argv.slice(2);
const chosen = MEASUREMENTS.filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
if (chosen.length === 0) throw new Error(`The measurements are ${MEASUREMENTS.join(', ')}.`);

console.log(
  `Node ${process.versions.node}, ${cpus().length} x ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}; simulator at ${LATENCY_MS} ms`,
);
const bench = await startBench();
try {
  for (const name of chosen) {
    const { measure } = await import(`./measurements/${name}.js`);
    console.log();
    for (const figure of await measure(bench)) report(figure);
    await bench.closeServers();
  }
} finally {
  await bench.close();
}
