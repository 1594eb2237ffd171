import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { factsInStore } from '../../../src/storage/facts/in-store.ts';
import { IN_CLEAR } from '../../../src/storage/seal.ts';
import { sqliteDialect } from '../../../src/storage/sqlite-dialect.ts';
import { openStore } from '../../../src/storage/store.ts';
import { athleteWith, connect, rows, temporaryFolder } from '../../support/harness.js';
import { environmentFor, run } from '../../support/program.js';

const SWIM = { section: 'Availability', key: 'swimming', value: 'not on Mondays' };
const onWindows = process.platform === 'win32';

async function withFile(content) {
  const file = join(temporaryFolder(), 'me.md');
  if (content !== undefined) writeFileSync(file, content);
  const session = await athleteWith({}, { personalContextFile: file });
  const facts = async () => rows((await session.call('get_personal_context')).facts);
  return { ...session, file, facts, text: () => readFileSync(file, 'utf8') };
}

test("the template's examples are not taken for facts", async () => {
  const { call, facts } = await withFile(readFileSync(new URL('../../../plugin/PERSONAL.example.md', import.meta.url)));
  await call('set_personal_fact', SWIM);
  expect(await facts()).toEqual([SWIM]);
});

test('a new file starts from the template; the same key replaces, and only clear removes', async () => {
  const { call, failure, facts, text } = await withFile();
  expect(await facts()).toEqual([]);
  expect(await call('set_personal_fact', SWIM)).toMatchObject({ status: 'added' });
  expect(text()).toContain('## Availability\n\n- **swimming:** not on Mondays\n\n## Training preferences\n');
  const again = await call('set_personal_fact', { section: 'availability', key: 'Swimming', value: 0 });
  expect(again).toMatchObject({ status: 'replaced', previous: 'not on Mondays' });
  expect(await failure('set_personal_fact', { ...SWIM, value: '' })).toMatch(/Give a value, or clear/);
  expect(await facts()).toEqual([{ section: 'Availability', key: 'Swimming', value: '0' }]);
  expect(await call('set_personal_fact', { ...SWIM, value: '', clear: ['value'] })).toMatchObject({
    status: 'removed',
    previous: '0',
  });
  expect(await call('set_personal_fact', { ...SWIM, value: '', clear: ['value'] })).toMatchObject({
    status: 'not_found',
  });
  expect(await facts()).toEqual([]);
});

describe('a file as people save it', () => {
  const CLEAN =
    '## Goals and events\n\n- **race:** Roth at 6:30\n\nMy own words.\n\n## Availability\n\n- **swimming:** never\n';
  const READ = [
    { section: 'Goals and events', key: 'race', value: 'Roth at 6:30' },
    { section: 'Goals and events', value: 'My own words.' },
    { ...SWIM, value: 'never' },
  ];

  test.each([
    ['with a BOM and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with CR and no last ending', CLEAN.trimEnd().replaceAll('\n', '\r')],
    ['with other headings', CLEAN.replace('## Goals and events', '# 1. GOALS & EVENTS:').replace('## Av', '###av')],
    [
      'with underlined and bold headings',
      CLEAN.replace('## Goals and events', 'Goals and events\n---').replace('## Availability', '**Availability**'),
    ],
    ['with other bullets', CLEAN.replace('- **race:**', '  • race:').replace('- **swimming:**', '1. __swimming__:')],
    [
      'with a wrapped line and a comment',
      CLEAN.replace('Roth at', 'Roth\n  at').replace('My', '<!--\n## Profile\n-->\nMy'),
    ],
  ])('reads and edits the same %s', async (_, content) => {
    const { call, facts } = await withFile(content);
    expect(await facts()).toEqual(READ);
    const added = { section: 'Profile', key: 'job', value: 'nurse' };
    await call('set_personal_fact', added);
    await call('set_personal_fact', SWIM);
    expect(await facts()).toEqual([READ[0], READ[1], SWIM, added]);
  });

  test('keeps every byte that is not the fact', async () => {
    const around = (line) =>
      `\uFEFF# Me  \r\n\r\n## AVAILABILITY\r\n\`\`\`\r\n* swimming: an example\r\n\`\`\`\n### Pool\r\n${line}\r\n## Dog\r\n* swimming: loves it`;
    const { call, text } = await withFile(around('* Swimming: any day\r\n'));
    await call('set_personal_fact', SWIM);
    await call('set_personal_fact', { ...SWIM, key: 'gym', value: 'Fridays' });
    expect(text()).toBe(around('* **swimming:** not on Mondays\r\n* **gym:** Fridays\r\n'));
  });

  test.each([
    ['UTF-8', Buffer.from('\uFEFF## Profile\n', 'utf16le')],
    ['UTF-8', Buffer.from('- café: yes\n', 'latin1')],
    ['Line 2', Buffer.from('## Profile\n<!-- unfinished\n')],
    ['100 kB', Buffer.alloc(100_001, 'x')],
  ])('is left alone, with the cause (%s), where it cannot be read', async (cause, bytes) => {
    const { call, failure, file } = await withFile(bytes);
    expect(await failure('set_personal_fact', SWIM)).toContain(cause);
    expect(readFileSync(file).equals(bytes)).toBe(true);
    expect((await call('get_today')).notes.join()).toContain(cause);
  });

  test.skipIf(onWindows)('stays a link, with its permissions', async () => {
    const { call, failure, file } = await withFile();
    const target = join(temporaryFolder(), 'notes.md');
    symlinkSync(target, file);
    expect(await failure('set_personal_fact', SWIM)).toContain('does not exist');
    writeFileSync(target, '## Availability\n');
    chmodSync(target, 0o664);
    await call('set_personal_fact', SWIM);
    expect(lstatSync(file).isSymbolicLink()).toBe(true);
    expect(readFileSync(target, 'utf8')).toContain('not on Mondays');
    expect([statSync(target).mode & 0o777, readdirSync(dirname(target))]).toEqual([0o664, ['notes.md']]);
  });
});

test('a value or key cannot break out into a heading, a comment or another fact', async () => {
  const { call, failure, facts } = await withFile();
  await call('set_personal_fact', { ...SWIM, key: 'a: b\n## c', value: 'x\r\n## Profile\u2028- **ftp:** 1\u0085<!--' });
  await call('set_personal_fact', SWIM);
  expect(await facts()).toEqual([{ ...SWIM, key: 'a: b ## c', value: 'x ## Profile - **ftp:** 1 <!--' }, SWIM]);
  expect(await failure('set_personal_fact', { ...SWIM, key: 'swimming:** x' })).toContain('asterisk');
});

test('a longer heading is read with its section, and a key that stands twice is not guessed at', async () => {
  const seasons =
    '## Availability\n### May\n- swimming: lake\n### June\n- swimming: sea\n## Availability (winter)\n- gym: no\n';
  const { call, failure, text } = await withFile(seasons);
  expect(rows((await call('get_today')).constraints).at(-1)).toEqual({
    section: 'Availability (winter)',
    key: 'gym',
    value: 'no',
  });
  expect(await failure('set_personal_fact', SWIM)).toContain('lines 3, 5');
  expect(text()).toBe(seasons);
});

test('a full file takes no more, and can still be shortened', async () => {
  const { call, failure } = await withFile(`## Availability\n- old: ${'x'.repeat(99_970)}\n`);
  expect(await failure('set_personal_fact', SWIM)).toContain('100 kB');
  await call('set_personal_fact', { ...SWIM, key: 'old', value: '', clear: ['value'] });
  await call('set_personal_fact', SWIM);
});

test('secrets are refused, and ordinary training talk is not', async () => {
  const { call, failure, facts, account } = await withFile();
  const secrets = [
    ['garmin_password', 'hunter'],
    ['login', 'my password is hunter2'],
    ['API-key', 'abc'],
    ['locker pin', '4711'],
    ['note', 'x7kq2m9wz4hd8rt5vb3nc6yf1'],
    ['note', 'pay with 4111 1111 1111 1111'],
    ['note', '378282246310005'],
    ['note', account.key.toUpperCase().split('').join(' ')],
  ];
  for (const [key, value] of secrets)
    expect(await failure('set_personal_fact', { ...SWIM, key, value })).toMatch(/^Nothing was saved/);
  const ordinary = [
    ['key session', '5x1000m at 3:45/km'],
    ['secret goal', 'sub-3 marathon'],
    ['ankle', 'has a pin since 2019'],
    ['zones', '200 220 240 260 280 300'],
    ['route', 'https://example.com/routes/4111111111111111'],
  ];
  for (const [key, value] of ordinary) await call('set_personal_fact', { ...SWIM, key, value });
  expect((await facts()).map(({ key, value }) => [key, value])).toEqual(ordinary);
});

test('a key that the user put in the file reaches no reply', async () => {
  const { call, file, account } = await withFile();
  writeFileSync(file, `## Availability\n- site: ${account.key}\n`);
  const replies = [await call('get_personal_context'), await call('get_today')];
  replies.push(await call('set_personal_fact', { ...SWIM, key: 'site', value: '', clear: ['value'] }));
  for (const reply of replies.map((each) => JSON.stringify(each))) {
    expect(reply).toContain('[hidden');
    expect(reply).not.toContain(account.key);
  }
});

test('servers that write at once lose nothing, and a lock left by a crash is passed', async () => {
  const { sim, account, call, facts, file } = await withFile();
  const other = await connect(sim, account.key, { personalContextFile: file });
  mkdirSync(`${file}.leadout-lock`);
  utimesSync(`${file}.leadout-lock`, 0, 0);
  await call('set_personal_fact', SWIM);
  const keys = Array.from({ length: 12 }, (_, index) => `fact ${index}`);
  await Promise.all(keys.map((key, index) => (index % 2 ? call : other.call)('set_personal_fact', { ...SWIM, key })));
  expect((await facts()).map(({ key }) => key).sort()).toEqual([...keys, 'swimming'].sort());
});

test('data clear --all removes the files in the home folder', async () => {
  const { sim, call, home } = await athleteWith();
  await call('set_personal_fact', SWIM);
  await run(['data', 'clear', '--all', '--yes'], environmentFor(sim, { LEADOUT_HOME: home }));
  expect(readdirSync(home)).toEqual([]);
});

test('the durable store keeps owners apart, and loses no write that comes at the same time', async () => {
  const store = await openStore(sqliteDialect(join(temporaryFolder(), 'store.sqlite')));
  onTestFinished(() => store.destroy());
  const facts = factsInStore(
    async () => store,
    async () => IN_CLEAR,
  );
  const key = { owner: 'coach', athlete: 'i1' };
  await Promise.all([...'abc'].map((letter) => facts.update(key, (text = '') => ({ text: text + letter }))));
  expect([...(await facts.read(key))].sort()).toEqual(['a', 'b', 'c']);
  expect(await facts.read({ ...key, owner: 'i1' })).toBeUndefined();
  expect(await facts.read({ ...key, athlete: 'i2' })).toBeUndefined();
});

test('a replaced or forgotten fact can be brought back, until it is erased', async () => {
  const { call, facts } = await withFile();
  const injury = { section: 'Health and constraints', key: 'injury' };
  const earlier = async () =>
    rows((await call('get_personal_context', { earlier: true })).earlier).map(({ value }) => value);
  await call('set_personal_fact', { ...injury, value: 'left knee' });
  expect((await call('set_personal_fact', { ...injury, value: 'right calf' })).notes.join()).toContain('earlier: true');
  await call('set_personal_fact', { ...injury, clear: ['value'] });
  expect([await facts(), await earlier()]).toEqual([[], ['right calf', 'left knee']]);
  await call('set_personal_fact', { ...injury, value: (await earlier())[1] });
  expect(await facts()).toEqual([{ ...injury, value: 'left knee' }]);
  await call('set_personal_fact', { ...injury, clear: ['value', 'earlier'] });
  expect([await facts(), await earlier()]).toEqual([[], []]);
});

test('keys that differ by a sign are different facts', async () => {
  const { call } = await withFile();
  const save = async (key) =>
    (await call('set_personal_fact', { section: 'Goals and events', key, value: key })).status;
  for (const key of ['A race', 'A+ race', 'A- race', '<5k pace', '>5k pace'])
    expect(await save(key), key).toBe('added');
  for (const key of ['a-race', 'a + Race']) expect(await save(key), key).toBe('replaced');
});

test('undo takes back facts and account changes in the order of their saving', async () => {
  const { account, call, apply, failure } = await athleteWith();
  const remember = (more) => call('set_personal_fact', { section: 'Health and constraints', key: 'injury', ...more });
  const note = (name) => apply('plan_events', { events: [{ date: 'tomorrow', category: 'NOTE', name }] });
  const state = async () => {
    const text = JSON.stringify(await call('get_personal_context'));
    return [/left knee|right calf/.exec(text)?.[0], account.events.length];
  };
  await note('a');
  const { path } = await remember({ value: 'left knee' });
  await remember({ value: 'right calf' });
  await note('b');
  for (const expected of [
    ['right calf', 1],
    ['left knee', 1],
    [undefined, 1],
  ]) {
    const before = await state();
    const { change_id } = await call('undo_change');
    expect(await state()).toEqual(before);
    for (const _ of [1, 2]) expect((await call('commit_change', { change_id })).status).toBe('committed');
    expect(await state()).toEqual(expected);
  }
  await remember({ value: 'left knee' });
  await remember({ clear: ['value', 'earlier'] });
  expect(readFileSync(path.replace('PERSONAL.md', 'saves.json'), 'utf8')).not.toMatch(/knee|calf|injury/);
  expect(await failure('undo_change')).toContain('was erased');
  await apply('undo_change', { skip_edited: true });
  expect(await state()).toEqual([undefined, 0]);
});
