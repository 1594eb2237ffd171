import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { demo } from './support/harness.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const read = (page) => readFileSync(join(root, page), 'utf8');
const manual = readdirSync(join(root, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

// A block that opens with ```json TOOL ARGUMENTS holds that call's reply.
test.each(['README.md', 'docs/tools-and-sql.md'])(
  "the replies in %s are the demo's own (vitest -u rewrites them)",
  async (page) => {
    const { call } = await demo('triathlete');
    let text = read(page);
    const blocks = [...text.matchAll(/(```json (\w+) (.*)\n)[^`]*```/g)];
    expect(blocks.length).toBeGreaterThan(0);
    for (const [block, opening, tool, args] of blocks) {
      const reply = await call(tool, JSON.parse(args));
      reply.change_id &&= reply.change_id.replace(/\w+$/, 'k3x9tq2m');
      const lines = Object.entries(reply).flatMap(([key, value]) =>
        value === undefined ? [] : `"${key}":${JSON.stringify(value)}`,
      );
      // Short entries share a line, so that the page stays short.
      const wrapped = lines.reduce((all, line) =>
        `${all.split('\n').at(-1)}${line}`.length < 110 ? `${all},${line}` : `${all},\n ${line}`,
      );
      text = text.replace(block, () => `${opening}{${wrapped}}\n\`\`\``);
    }
    await expect(text).toMatchFileSnapshot(join(root, page));
  },
);

test('no page holds the marks of a merge', () => {
  expect(['README.md', 'CHANGELOG.md', ...manual].filter((page) => /^[<>]{7} /m.test(read(page)))).toEqual([]);
});

test('every link leads to a page and a heading that exist, and the README lists every page', () => {
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  const broken = ['README.md', 'CONTRIBUTING.md', 'SECURITY.md', ...manual].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(root, target)) && (!anchor || anchorsOf(read(target)).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(manual.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
