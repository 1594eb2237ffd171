import { defineConfig } from 'vitest/config';

/** Slow tests that go through many seeded cases or faults, or fill a heap. `--mode quick` leaves them out, `--mode sweeps` the rest. */
const SWEEPS = [
  'test/stress/*.test.js',
  'test/changes/model/*.test.js',
  'test/workers/pool.test.js',
  'test/changes/{recovery,undo,interleaving}.test.js',
  'test/**/{false-trends,lost-replies,placeholders,either-reading,built-plans,properties}.test.js',
];

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === 'sweeps' ? SWEEPS : ['test/**/*.test.js'],
    // The first two need a browser or a database server, and have scripts of their own.
    exclude: ['test/browser/**', 'test/postgres/**', ...(mode === 'quick' ? SWEEPS : [])],
    globalSetup: ['test/support/built-assets.js'],
    // Tests share no module state, and loading the catalogue once per worker is most of the speed.
    isolate: false,
    // One more than a small machine's cores, since many tests wait for a lease, a retry or a child process.
    maxWorkers: 3,
    // Most code here runs too briefly to repay its optimising. Later versions of Node know no such flag.
    execArgv: process.versions.node.startsWith('20.') ? ['--interrupt-budget=700000'] : [],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}));
