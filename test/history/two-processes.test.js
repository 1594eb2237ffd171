import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { Mirror } from '../../src/history/mirror.ts';
import { MirrorTables } from '../../src/history/mirror-tables.ts';
import { day, temporaryFolder } from '../support/harness.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const DAYS = 150;

// Each process stores every other day, in a window of its own, and reads the whole range in between.
const WRITER = `
  import { Mirror } from './src/history/mirror.ts';
  import { MirrorTables } from './src/history/mirror-tables.ts';
  const [path, ...dates] = process.argv.slice(2);
  const tables = new MirrorTables(path, (message) => console.log(message));
  const mirror = new Mirror(tables);
  const collection = { scope: 'athlete', kind: 'wellness' };
  for (const date of dates) {
    mirror.replace(collection, { from: date, to: date, fetchedAt: 1 }, [{ date }], '');
    const { windows, records } = mirror.read(collection, { from: '2000-01-01', to: '2099-01-01' }, () => true);
    if (windows.length !== records.length) console.log('records and windows disagree');
  }
  tables.close();`;

test('two processes create and fill one mirror at once, and neither loses a row', async () => {
  const folder = temporaryFolder();
  const [script, path] = [join(folder, 'writer.mjs'), join(folder, 'mirror.sqlite')];
  const stdin = { contents: WRITER, resolveDir: ROOT };
  // Node 20 loads its SQLite driver from the project's packages.
  const define = { 'import.meta.url': JSON.stringify(import.meta.url) };
  await build({ stdin, define, bundle: true, platform: 'node', format: 'esm', outfile: script });
  const dates = Array.from({ length: DAYS }, (_, index) => day(index));
  const run = (half) =>
    promisify(execFile)(process.execPath, [script, path, ...dates.filter((_, index) => index % 2 === half)]);
  expect((await Promise.all([run(0), run(1)])).map(({ stdout }) => stdout)).toEqual(['', '']);

  const tables = new MirrorTables(path, () => {});
  const mirror = new Mirror(tables);
  const { records } = mirror.read({ scope: 'athlete', kind: 'wellness' }, { from: day(0), to: day(DAYS) }, () => true);
  tables.close();
  expect(records.map(({ date }) => date)).toEqual(dates);
});
