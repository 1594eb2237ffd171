import { describe, expect, test } from 'vitest';
import { athleteWith, rows } from '../../support/harness.js';
import { favourites, hour, names, shelves, withLibrary } from './library.js';

const easy = { name: 'Easy', sport: 'Ride', workout: '- 30m 60%' };
const stored = (account, name) => account.workouts.find((workout) => workout.name === name);

describe('reading the library', () => {
  test('lists folders with the totals of plans, and the assigned plan', async () => {
    const { call } = await withLibrary({ profile: { training_plan_id: 200, training_plan_start_date: '2026-06-01' } });
    const reply = await call('list_workout_folders');
    expect(rows(reply.folders)).toEqual([
      { id: 100, name: 'Favourites', type: 'FOLDER', workouts: 2, description: 'The good ones' },
      { id: 200, name: 'Base', type: 'PLAN', workouts: 4, weeks: 2, time_h: 4, load: 36 + 49 + 64 + 81 },
    ]);
    expect(reply.assigned_plan).toEqual({
      id: 200,
      name: 'Base',
      start: '2026-06-01',
      end: '2026-06-14',
      weeks: 2,
      workouts: 4,
    });
  });

  test('finds workouts by folder, sport, tag and id, and shows the text of a few', async () => {
    const { call } = await withLibrary();
    const found = async (args) => rows((await call('list_workouts', args)).workouts);
    expect((await found({ folder: 'base' })).map(({ day }) => day)).toEqual([0, 2, 7, 13]);
    expect(await found({ sport: 'WeightTraining' })).toMatchObject([{ id: 102, moving_min: 45, folder: 'Favourites' }]);
    expect(await found({ search: 'KEY' })).toMatchObject([{ id: 101, workout: '- 60m 80%', notes: 'Stay seated.' }]);
    expect(await found({ search: 203 })).toMatchObject([{ name: 'Three', load: 64 }]);
    expect(await call('list_workouts', { limit: 2 })).toMatchObject({
      count: 6,
      notes: [expect.stringMatching(/^4 of 6/)],
    });
  });

  test('copes with an empty library and with one where nothing is filled in', async () => {
    for (const folders of [[], [{ type: 'PLAN', name: null, children: [{ name: null, type: null }] }]]) {
      const { call } = await athleteWith({ folders });
      expect((await call('list_workout_folders')).folders.rows).toHaveLength(folders.length);
      expect((await call('list_workouts')).count).toBe(folders.length);
      expect((await call('list_draft_plans')).plans.rows).toEqual([]);
    }
  });
});

describe('save_workouts', () => {
  test('previews mended text and its load, saves on commit, shows it at once, and is undone', async () => {
    const { account, call, apply } = await withLibrary();
    const before = shelves(account);
    await call('list_workouts');
    const name = '<b>"Sweet"</b> ../spot';
    const entry = { name, sport: 'ride', workout: '- 60min 90%', notes: 'Eat.', target: 'power', tags: ['ss'] };
    const preview = await call('save_workouts', { folder: 'favourites', workouts: [entry] });
    expect(rows(preview.edits)).toEqual([{ action: 'create', sport: 'Ride', name, moving_min: 60, load: 81 }]);
    expect(rows(preview.mended)).toHaveLength(1);
    expect(shelves(account)).toEqual(before);
    expect((await call('commit_change', { change_id: preview.change_id })).counts).toEqual({ verified: 1 });
    expect(stored(account, name)).toMatchObject({ folder_id: 100, moving_time: 3600, target: 'POWER', tags: ['ss'] });
    expect((await call('list_workouts')).count).toBe(7);
    await apply('undo_change');
    expect(shelves(account)).toEqual(before);
  });

  test('edits steps and notes apart, moves into a plan, and is undone', async () => {
    const { account, apply } = await withLibrary();
    const before = shelves(account);
    await apply('save_workouts', { workouts: [{ id: 101, workout: '- 30m 100%' }] });
    expect(stored(account, 'Tempo')).toMatchObject({
      description: 'Stay seated.\n\n- 30m 100%',
      icu_training_load: 50,
    });
    await apply('save_workouts', { folder: 200, workouts: [{ id: 101, notes: 'Stand up.', day: 4 }] });
    expect(stored(account, 'Tempo')).toMatchObject({ description: 'Stand up.\n\n- 30m 100%', folder_id: 200, day: 4 });
    expect((await apply('undo_change')).counts).toEqual({ verified: 1 });
    await apply('undo_change');
    expect(shelves(account)).toMatchObject(before);
  });

  test('makes the folder that it names, and changes nothing when sent again', async () => {
    const { account, call, apply } = await withLibrary();
    const args = { folder: 'Fav', workouts: [easy, easy, { name: 'Jog', sport: 'Run', minutes: 20, distance: '2mi' }] };
    expect((await apply('save_workouts', args)).counts).toEqual({ verified: 4 });
    expect(names(account).Fav).toEqual(['Easy', 'Easy', 'Jog']);
    expect(stored(account, 'Jog')).toMatchObject({ moving_time: 1200, distance: 3218.7 });
    expect((await call('save_workouts', args)).counts).toEqual({ unchanged: 3 });
    await apply('undo_change');
    expect(Object.keys(names(account))).toEqual(['Base', 'Favourites']);
  });

  test("never overwrites the athlete's workout of the same name, nor commits two previews of one", async () => {
    const { account, call, failure } = await withLibrary();
    const args = { folder: 100, workouts: [{ ...easy, name: 'Tempo' }] };
    const [first, second] = [await call('save_workouts', args), await call('save_workouts', args)];
    await call('commit_change', { change_id: first.change_id });
    expect(await failure('commit_change', { change_id: second.change_id })).toContain('saved by another change');
    expect(account.workouts.filter(({ name }) => name === 'Tempo').map(({ moving_time }) => moving_time)).toEqual([
      3600, 1800,
    ]);
  });

  test('without a folder, new workouts go to one called Workouts, and edited ones stay', async () => {
    const { account, apply } = await withLibrary();
    await apply('save_workouts', { workouts: [easy, { id: 102, name: 'Gym' }] });
    await apply('save_workouts', { workouts: [{ ...easy, name: 'Spin' }] });
    const folderOf = (name) => account.folders.find(({ id }) => id === stored(account, name).folder_id);
    expect(['Easy', 'Spin', 'Gym'].map((name) => folderOf(name).name)).toEqual(['Workouts', 'Workouts', 'Favourites']);
    expect(folderOf('Easy')).toBe(folderOf('Spin'));
  });

  test('names what is wrong with an entry', async () => {
    const { failure } = await withLibrary();
    for (const [folder, entry, message] of [
      [100, { name: 'X' }, 'workouts.0: It needs a sport'],
      [100, { ...easy, type: 'Run' }, 'unknown argument "type"'],
      [100, { ...easy, name: 'x'.repeat(81) }, '80'],
      [100, { ...easy, day: 1 }, 'only a plan has days'],
      [100, { ...easy, workout: '- 10m 9000%' }, 'Correct this workout text'],
      [200, easy, 'needs a day'],
      [999, easy, 'No folder matches'],
      [undefined, { id: 7 }, 'Workout 7 is not in'],
    ]) {
      expect(await failure('save_workouts', { folder, workouts: [entry] })).toContain(message);
    }
  });
});

test('save_workout_folder creates once, renames, and is undone', async () => {
  const { account, call, apply, failure } = await withLibrary();
  const before = shelves(account);
  const args = { name: 'Winter', type: 'plan', description: 'Long and slow', sports: ['run'] };
  await apply('save_workout_folder', args);
  expect(account.folders.at(-1)).toMatchObject({ type: 'PLAN', visibility: 'PRIVATE', activity_types: ['Run'] });
  expect((await call('save_workout_folder', args)).counts).toEqual({ unchanged: 1 });
  await apply('save_workout_folder', { folder: 'Favourites', name: 'Best' });
  expect(account.folders[0]).toMatchObject({ name: 'Best', description: 'The good ones' });
  expect(await failure('save_workout_folder', { folder: 'Best', type: 'PLAN' })).toContain('cannot change');
  await apply('undo_change');
  await apply('undo_change');
  expect(shelves(account)).toEqual(before);
});

describe('delete_library_item', () => {
  const full = { policy: { deletes: 'full' } };

  test.each([
    ['none', 'LEADOUT_DELETES=none', 'LEADOUT_DELETES=none'],
    ['safe', 'committed', 'LEADOUT_DELETES=full'],
    ['full', 'committed', 'committed'],
  ])('under the %s policy', async (deletes, ours, theirs) => {
    const { account, apply } = await withLibrary({}, { policy: { deletes } });
    await apply('save_workouts', { folder: 'Mine', workouts: [easy, { ...easy, name: 'Other' }] });
    const outcome = (args) => apply('delete_library_item', args).then(({ status }) => status, String);
    expect(await outcome({ workout_ids: [stored(account, 'Easy').id] })).toContain(ours);
    expect(await outcome({ folder: 'Mine' })).toContain(ours);
    expect(await outcome({ workout_ids: [201] })).toContain(theirs);
    expect(await outcome({ folder: 'Favourites' })).toContain(theirs);
    expect(account.workouts).toHaveLength({ none: 8, safe: 6, full: 3 }[deletes]);
  });

  test('a folder comes back whole, and earlier changes to it can still be undone', async () => {
    const { account, apply } = await withLibrary({}, full);
    const before = shelves(account);
    await apply('save_workouts', { workouts: [{ id: 101, name: 'Renamed' }] });
    await apply('delete_library_item', { folder: 100 });
    await apply('delete_library_item', { folder: 200 });
    expect(shelves(account)).toEqual([]);
    for (const verified of [5, 3, 1]) expect((await apply('undo_change')).counts).toEqual({ verified });
    expect(shelves(account)).toEqual(before);
  });

  test('one of two identical workouts comes back', async () => {
    const children = [hour(101, 'Same', 60), hour(102, 'Same', 60)];
    const { account, apply } = await withLibrary({ folders: [{ ...favourites, children }] }, full);
    await apply('delete_library_item', { workout_ids: [101] });
    await apply('undo_change');
    expect(names(account)).toEqual({ Favourites: ['Same', 'Same'] });
  });

  test('never takes along a workout that was added since, by a commit or by an undo', async () => {
    const { account, call, apply, failure } = await withLibrary({}, full);
    await apply('save_workouts', { folder: 'Mine', workouts: [easy] });
    const { change_id } = await call('delete_library_item', { folder: 'Mine' });
    account.workouts.push(hour(900, 'Added', 50, { folder_id: account.folders.at(-1).id }));
    expect(await failure('commit_change', { change_id })).toContain('holds something else');
    expect(await failure('undo_change')).toContain('holds something else');
    expect(names(account).Mine).toEqual(['Added', 'Easy']);
    await apply('undo_change', { skip_edited: true });
    expect(names(account).Mine).toEqual(['Added']);
  });
});
