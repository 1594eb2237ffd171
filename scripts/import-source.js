import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { FOR_NODE } from './bundle/contents.js';

const PROGRAM = JSON.stringify(new URL('../dist/leadout.js', import.meta.url));

/** Imports a TypeScript module of `src/` into a script, which Node 20 cannot do by itself. */
export async function importSource(path) {
  const folder = mkdtempSync(join(tmpdir(), 'leadout-source-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  await build({
    ...FOR_NODE,
    entryPoints: { module: fileURLToPath(new URL(`../src/${path}`, import.meta.url)) },
    // The module finds the workers and the SQLite driver where the program does.
    define: { ...FOR_NODE.define, 'import.meta.url': PROGRAM },
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    logLevel: 'error',
  });
  return import(pathToFileURL(join(folder, 'module.mjs')));
}
