import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// The tests of everything that uses the store, unchanged, with PostgreSQL wherever they would open SQLite.
export default defineConfig({
  root: here('../..'),
  resolve: { alias: [{ find: /^.*\/sqlite-dialect\.ts$/, replacement: here('in-place-of-sqlite.js') }] },
  test: {
    ...base({}).test,
    include: ['test/{postgres,changes,hosted}/*.test.js'],
    exclude: [],
    // These are about the SQLite file itself, or share it with the built program. replicas.test.js has their twins.
    testNamePattern: /^(?!.*(damaged|cannot be written|a process killed|two processes))/,
    env: { LEADOUT_PROPERTY_RUNS: '1' },
    globalSetup: [...base({}).test.globalSetup, here('server.js')],
  },
});
