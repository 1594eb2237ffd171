// What goes into dist/. The folder is flat, so any bundled module finds a file as `new URL('./NAME', import.meta.url)`.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { keepingNames } from './keep-names.js';
import { flatPoolEntries } from './pool-entries.js';

/** Programs for Node, as `dist/NAME.js`. They share their chunks. */
export const PROGRAMS = {
  leadout: 'src/cli/main.ts',
  'sql-worker': 'src/history/sql/worker.ts',
  'jobs-worker': 'src/workers/worker.ts',
  'calls-worker': 'src/hosted/threads/worker.ts',
  'pool-worker': 'node_modules/tinypool/dist/entry/worker.js',
  'pool-process': 'node_modules/tinypool/dist/entry/process.js',
};

/** Scripts for a browser, each whole in `dist/NAME.js`. */
export const BROWSER_SCRIPTS = { 'chart-app': 'src/charts/app/main.ts' };

const SUBSETS = ['latin', 'latin-ext', 'vietnamese', 'greek', 'greek-ext', 'cyrillic', 'cyrillic-ext'];
const FONTS = ['latin-600', ...SUBSETS.map((subset) => `${subset}-400`)].map((font) => `inter-${font}-normal.woff2`);

const namesIn = (folder) =>
  readdirSync(new URL(`../../${folder}`, import.meta.url)).filter((name) => !name.startsWith('.'));
const REFERENCES = 'plugin/skills/plan-training/references';

/** What prompts and resources serve, so that they say the same as the manual and the skills. */
const PAGES = [
  ...['changes.md', 'formulas.md', 'what-to-ask.md', 'workouts.md'].map((name) => [name, `docs/${name}`]),
  ...namesIn('plugin/skills').map((skill) => [`${skill}.md`, `plugin/skills/${skill}/SKILL.md`]),
  ...namesIn(REFERENCES).map((name) => [name, `${REFERENCES}/${name}`]),
];

/** Files copied as they are, to `dist/NAME`, from a path in the project such as `node_modules/PACKAGE/FILE`. */
export const ASSETS = {
  ...Object.fromEntries(PAGES),
  'sqlite3.wasm': 'node_modules/@sqlite.org/sqlite-wasm/dist/sqlite3.wasm',
  'resvg.wasm': 'node_modules/@resvg/resvg-wasm/index_bg.wasm',
  ...Object.fromEntries(FONTS.map((name) => [name, `node_modules/@fontsource/inter/files/${name}`])),
};

/** How esbuild turns the source into modules that Node runs. */
export const FOR_NODE = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Native code, which is installed beside the bundle.
  external: ['libsql', '@napi-rs/keyring'],
  alias: {
    // Its default build hides its imports from a bundler.
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    '@modelcontextprotocol/server/_shims': fileURLToPath(new URL('./sdk-shims.js', import.meta.url)),
  },
  // The first tells its kinds of token apart by their classes' names.
  plugins: [keepingNames(/node_modules[\\/]oidc-provider[\\/].*\.js$/), flatPoolEntries],
  // For the CommonJS packages inside.
  define: { __filename: 'import.meta.filename' },
  banner: { js: "const require=process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
};
