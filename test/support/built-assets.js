// Global set-up. Code under test runs from source, but takes the workers, the chart app and WebAssembly from dist/.
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const changedAt = (...path) => statSync(join(root, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function setup() {
  const sources = ['src', 'scripts/bundle', 'docs', 'plugin/skills'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => changedAt(folder, file)),
  );
  if (changedAt('dist/sql-worker.js') > Math.max(...sources)) return;
  execFileSync(process.execPath, [join(root, 'scripts/bundle.js')], { stdio: 'inherit' });
}
