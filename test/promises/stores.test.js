// Each file in stores/ is a store as a release wrote it. Every later version must open it whole, and work with what it holds.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Journal } from '../../src/changes/journal.ts';
import { statusOf } from '../../src/changes/standing.ts';
import { Keyring } from '../../src/hosted/data/keyring.ts';
import { Seals } from '../../src/hosted/data/seals.ts';
import { VERSION } from '../../src/lib/version.ts';
import { Sqlite } from '../../src/storage/sqlite.ts';
import { agenda, ride, writesIn } from '../support/calendar.js';
import { EXAMPLES } from '../support/examples.js';
import { furnished } from '../support/furnished.js';
import { athleteWith, day, temporaryFolder } from '../support/harness.js';
import { contentsOf, hosted, WRITING } from '../support/hosted.js';
import { RECORDING } from '../support/promises.js';

const FOLDER = new URL('./stores/', import.meta.url);
const ownerOf = ({ sim, account }) => `${sim.url} ${account.id}`;

/** The stores name items by id, and the ids follow from what the account holds. So what was added to it since stays out. */
const storesAccount = () =>
  furnished({
    alter: ({ activities, streams: { i5, ...streams } = {}, ...rest }) => ({
      ...rest,
      activities: activities.filter(({ id }) => id !== 'i5'),
      streams,
    }),
  });

/** The tables as the release made them, and these rows in them. */
function restore(schema, tables, file, owner) {
  const database = new Sqlite(file);
  database.transaction('write', () => {
    for (const statement of schema) database.exec(statement);
    for (const [table, rows] of Object.entries(tables)) {
      for (const row of rows) {
        const values = Object.values(owner && row.owner ? { ...row, owner } : row);
        database.run(
          `insert into ${table} ("${Object.keys(row).join('", "')}") values (${values.map(() => '?')})`,
          values,
        );
      }
    }
  });
  database.close();
}

/** A client whose store is an old one, on an account to which that store's writes have been made. */
async function reopened({ schema, common }, { tables, writes }) {
  const user = await storesAccount();
  restore(schema, { ...common, ...tables }, join(user.home, 'store.sqlite'), ownerOf(user));
  const headers = {
    authorization: `Basic ${btoa(`API_KEY:${user.account.key}`)}`,
    'content-type': 'application/json',
    'user-agent': 'an earlier release',
  };
  // The release journalled phases and targets without a sport. The simulator now takes those only with one.
  const lacksSport = ({ category, type }) => ['PLAN', 'TARGET'].includes(category) && !type;
  const accepted = (body) =>
    Array.isArray(body) ? body.map((item) => (lacksSport(item) ? { ...item, type: 'Sail' } : item)) : body;
  for (const { method, path, query, body } of writes) {
    await fetch(`${user.sim.url}${path}?${new URLSearchParams(query)}`, {
      method,
      headers,
      body: JSON.stringify(accepted(body)),
    });
  }
  for (const event of user.account.events) if (event.type === 'Sail') delete event.type;
  return user;
}

describe.each(readdirSync(FOLDER).filter((name) => name.endsWith('.json')))('the store of %s', (name) => {
  const saved = JSON.parse(readFileSync(new URL(name, FOLDER), 'utf8'));

  test.each(saved.committed)('lists and undoes what $title wrote', async (change) => {
    const { call, apply } = await reopened(saved, change);
    expect((await call('list_changes', { change_id: change.id })).counts).toEqual(change.counts);
    expect((await apply('undo_change', { change_id: change.id })).counts).toEqual(change.undone);
  });

  test('commits a waiting preview, and still knows its keys', async () => {
    const { call, apply } = await reopened(saved, saved.waiting);
    expect((await call('commit_change', { change_id: saved.waiting.id })).counts).toEqual({ verified: 1 });
    expect((await call('plan_events', { plan: 'Kept', events: [{ key: 'first', name: 'Renamed' }] })).counts).toEqual({
      update: 1,
    });
    expect((await apply('undo_change')).status).toBe('committed');
  });

  test("keeps every row of a connector's database, and can decrypt its tokens", async () => {
    const path = join(temporaryFolder(), 'hosted.sqlite');
    restore(saved.schema, { ...saved.common, ...saved.hosted.tables }, path);
    // A connector refuses to start on tokens that it cannot decrypt.
    const { store } = await hosted({ path, variables: { LEADOUT_ENCRYPTION_KEYS: saved.hosted.keys } });
    const { users, connections, facts, changes } = saved.hosted.tables;
    const [{ owner }] = changes;
    const seal = await new Seals(store, new Keyring([saved.hosted.keys])).of(owner);
    const now = await contentsOf(store);
    expect(now).toMatchObject({ users, connections });
    const opened = now.facts.map(({ document }) => seal.open(document));
    // Release 0.1.0 kept facts in clear.
    expect(opened).toEqual(facts.map(({ markdown, document }) => markdown ?? seal.open(document)));
    expect(opened[0]).toContain('Saturdays');
    const { value: change } = await new Journal(store, owner, seal).recent().next();
    expect(statusOf(change)).toBe('committed');
    for (const words of [change.id, 'Saturdays']) expect(readFileSync(path).includes(words)).toBe(false);
  });
});

// Release 0.1.0 wrote these: one change that adds a note, renames one and deletes one, and what then became of it.
describe('a journal of 0.1.0', () => {
  const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));
  const [{ schema, common }, journals] = [read('./stores/0.1.0.json'), read('./unfinished-0.1.0.json')];
  const FIRST = [`${day(1)} Site 1`, `${day(2)} Site 2`];

  async function opened(name) {
    const { id, athlete, events, tables } = journals[name];
    const user = await athleteWith({ id: athlete });
    // The ids that the service has given out are not given again.
    for (const _ of tables.edits) user.account.nextId();
    user.account.events.push(...structuredClone(events));
    restore(schema, { ...common, ...tables }, join(user.home, 'store.sqlite'), ownerOf(user));
    return { ...user, change_id: id };
  }

  test.each([
    ['partial', 'partial', 1],
    ['uncertain', 'partial', 1],
    ['undone', 'undone', 0],
    ['half undone', 'partly_undone', 2],
    ['skipped', 'partly_undone', 1],
    ['redone', 'committed', 3],
    ['undone in part, and marked undone', 'partly_undone', 2],
  ])('with a change that is %s calls it %s, and undoes the %i edits in force', async (name, status, inForce) => {
    const { call, apply, failure, account, change_id } = await opened(name);
    expect((await call('list_changes', { change_id })).status).toBe(status);
    if (inForce > 0) expect((await call('undo_change')).edits.rows).toHaveLength(inForce);
    if (inForce > 0) await apply('undo_change');
    expect(agenda(account)).toEqual(FIRST);
    expect(await failure('undo_change')).toMatch(/no change left/);
  });

  test.each(['partial', 'uncertain'])('finishes a change that is %s', async (name) => {
    const { call, account, change_id } = await opened(name);
    expect((await call('commit_change', { change_id })).counts).toEqual({ verified: 3 });
    expect(agenda(account)).toEqual([`${day(1)} Renamed`, `${day(5)} New`]);
  });
});

describe.runIf(RECORDING && !existsSync(new URL(`${VERSION}.json`, FOLDER)))('a new version', () => {
  const filled = async (store) =>
    Object.fromEntries(Object.entries(await contentsOf(store)).filter(([, rows]) => rows.length > 0));
  const snapshot = async (user) => ({
    tables: await filled(await user.session.store()),
    writes: writesIn(user.sim.requests).map(({ method, path, query, body }) => ({ method, path, query, body })),
  });

  async function committedExamples() {
    const committed = [];
    // An upload's file is not in the request log, so it cannot be made again.
    for (const { tool, title, argumentsFor } of EXAMPLES.filter((example) => example.tool !== 'upload_activity')) {
      const user = await storesAccount();
      const preview = await user.call(tool, await argumentsFor(user));
      if (preview.status !== 'preview' || /cannot be undone/.test(preview.notes)) continue;
      const { change_id: id, counts } = await user.call('commit_change', {
        change_id: preview.change_id,
        allow_conflicts: true,
      });
      const state = await snapshot(user);
      committed.push({
        title,
        id,
        counts,
        undone: (await user.apply('undo_change', { change_id: id })).counts,
        ...state,
      });
    }
    return committed;
  }

  test('records its store', { timeout: 300_000 }, async () => {
    const user = await storesAccount();
    await user.apply('plan_events', { plan: 'Kept', events: [ride(5, 'First', { key: 'first' })] });
    const { change_id } = await user.call('plan_events', { events: [ride(7)] });
    const database = new Sqlite(join(user.home, 'store.sqlite'));
    const schema = database.all('select sql from sqlite_master where sql is not null').map(({ sql }) => sql);
    const common = Object.fromEntries(
      ['kysely_migration', 'kysely_migration_lock'].map((table) => [table, database.all(`select * from ${table}`)]),
    );
    database.close();

    const keys = btoa('a key for this test and no other');
    const site = await hosted({ variables: { LEADOUT_ENCRYPTION_KEYS: keys } });
    const visitor = await site.connect(site.sim.addAthlete(), WRITING);
    await visitor.apply('plan_events', { events: [ride(5)] });
    await visitor.call('set_personal_fact', { section: 'Availability', key: 'Long ride', value: 'Saturdays' });

    const saved = {
      schema,
      common,
      committed: await committedExamples(),
      waiting: { id: change_id, ...(await snapshot(user)) },
      hosted: { keys, tables: await filled(site.store) },
    };
    expect(saved.committed.length).toBeGreaterThan(20);
    writeFileSync(
      new URL(`${VERSION}.json`, FOLDER),
      `${JSON.stringify(saved).replaceAll('{"title"', '\n{"title"')}\n`,
    );
  });
});
