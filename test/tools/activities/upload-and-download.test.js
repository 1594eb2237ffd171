import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Encoder } from '@garmin/fitsdk';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { localSession } from '../../../src/cli/local-session.ts';
import { athleteWith, day } from '../../support/harness.js';
import { edits, ride, writes } from './support.js';

const START = Date.parse(`${day(-1)}T22:30:00Z`);
const times = Array.from({ length: 60 }, (_, second) => new Date(START + 1000 * second));
const XML = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Exported -->\n';
const points = times.map(
  (time, at) => `<trkpt lat="${50 + at / 1e4}" lon="8"><time>${time.toISOString()}</time></trkpt>`,
);
const GPX = `${XML}<gpx version="1.1"><metadata><time>2020-01-01T00:00:00Z</time></metadata><trk><trkseg>${points.join('\n')}</trkseg></trk></gpx>\n`;
const track = times
  .map((time) => `<Trackpoint><Time>${time.toISOString()}</Time><Watts>200</Watts></Trackpoint>`)
  .join('');
const TCX = `${XML}<TrainingCenterDatabase><Activities><Activity Sport="Biking"><Id>${times[0].toISOString()}</Id><Lap><Track>${track}</Track></Lap></Activity></Activities></TrainingCenterDatabase>`;

function fitOf(messages) {
  const encoder = new Encoder();
  for (const message of messages) encoder.writeMesg(message);
  return Buffer.from(encoder.close());
}
const SAMPLES = times.map((timestamp) => ({ mesgNum: 20, timestamp, power: 200 }));
const FIT = fitOf([
  { mesgNum: 0, type: 'activity' },
  ...SAMPLES,
  { mesgNum: 18, timestamp: times.at(-1), startTime: times[0], sport: 'cycling' },
]);

function saved(home, name, content) {
  writeFileSync(join(home, name), content);
  return join(home, name);
}
const base64 = (bytes) => ({ content: bytes.toString('base64') });

describe('upload_activity', () => {
  test.each([undefined, 'lost_reply'])('undoing a multisport upload removes every leg (fault: %s)', async (fault) => {
    const { client, call, apply, account, sim } = await athleteWith({ activities: [ride('i1', -1)] });
    const sessions = ['swimming', 'cycling', 'running'].map((sport, leg) => ({
      mesgNum: 18,
      timestamp: times[20 * leg + 19],
      startTime: times[20 * leg],
      sport,
    }));
    const file = base64(fitOf([{ mesgNum: 0, type: 'activity' }, ...SAMPLES, ...sessions]));
    const { change_id } = await call('upload_activity', file);
    if (fault) sim.inject({ method: 'POST', fault, times: 1 });
    await client.callTool({ name: 'commit_change', arguments: { change_id } });
    expect((await call('commit_change', { change_id })).counts).toEqual({ verified: 3 });
    expect(account.activities.map(({ type }) => type).sort()).toEqual(['Ride', 'Ride', 'Run', 'Swim']);
    await apply('undo_change');
    expect(account.activities.map(({ id }) => id)).toEqual(['i1']);
    expect((await apply('upload_activity', file)).counts).toEqual({ verified: 3 });
  });

  test('undoing an upload stops at a stream that another app has added', async () => {
    const { apply, call, failure, account } = await athleteWith();
    await apply('upload_activity', base64(FIT));
    const { change_id } = await call('undo_change');
    account.activities[0].stream_types.push('temp');
    expect(await failure('commit_change', { change_id })).toContain('was edited (stream_types)');
    expect(await failure('undo_change')).toContain('edited since (stream_types)');
    expect(account.activities).toHaveLength(1);
  });

  test.each(['temp', 'watts'])('undoing an upload waits until a later edit of its %s is undone', async (stream) => {
    const { apply, failure, account } = await athleteWith();
    const { change_id } = await apply('upload_activity', base64(FIT));
    const content = JSON.stringify({ time: [5], [stream]: [21] });
    const later = await apply('update_activity_streams', { activity: account.activities[0].id, content });
    expect(await failure('undo_change', { change_id })).toContain(`by ${later.change_id}`);
    await apply('undo_change');
    await apply('undo_change', { change_id });
    expect(account.activities).toEqual([]);
  });

  test.each([
    ['ride.FIT', FIT, 'fit'],
    ['ride.fit.gz', gzipSync(FIT), 'fit'],
    ['no-session.fit', fitOf([{ mesgNum: 0, type: 'activity' }, ...SAMPLES]), 'fit'],
    ['export.zip', zipSync({ 'ride.fit': FIT, '__MACOSX/._ride.fit': FIT.subarray(0, 9) }), 'fit'],
    ['flat-battery.fit', FIT.subarray(0, 200), 'fit'],
    ['ride.tcx', TCX, 'tcx'],
    ['windows.gpx', `\uFEFF${GPX.replaceAll('\n', '\r\n')}`, 'gpx'],
    ['misnamed.fit', gzipSync(GPX), 'gpx'],
  ])('%s is uploaded once, on its local day, and undone', async (name, content, format) => {
    const { call, apply, account, home } = await athleteWith({ timezone: 'Europe/Berlin' });
    const args = { path: saved(home, name, content), name: 'Night & day?' };
    const preview = await call('upload_activity', args);
    expect(edits(preview)).toMatchObject([{ action: 'create', date: day(0), start_time: '00:30', format }]);
    expect((await call('commit_change', { change_id: preview.change_id })).counts).toEqual({ verified: 1 });
    expect((await apply('upload_activity', args)).counts).toEqual({ unchanged: 1 });
    expect(account.activities).toMatchObject([{ name: 'Night & day?', file_type: format }]);
    await apply('undo_change');
    expect(account.activities).toEqual([]);
    expect((await apply('upload_activity', args)).counts).toEqual({ verified: 1 });
  });

  test('takes content as text or base64, and knows a file again when it is gzipped', async () => {
    const { apply, account } = await athleteWith();
    await apply('upload_activity', { content: GPX });
    expect((await apply('upload_activity', base64(gzipSync(GPX)))).counts).toEqual({ unchanged: 1 });
    expect(Buffer.from(Object.values(account.files)[0]).toString()).toBe(GPX);
  });

  test('sends the previewed bytes although the file has changed, once after a lost reply', async () => {
    const { call, account, home, sim } = await athleteWith();
    const { change_id } = await call('upload_activity', { path: saved(home, 'a.fit', FIT) });
    saved(home, 'a.fit', 'something else');
    sim.inject({ method: 'POST', fault: 'lost_reply' });
    expect((await call('commit_change', { change_id })).counts).toEqual({ verified: 1 });
    expect(Object.values(account.files).map((bytes) => FIT.equals(bytes))).toEqual([true]);
    expect(writes(sim)).toHaveLength(1);
  });

  test('leaves the file out of the journal, and drops it after a day', async () => {
    const { apply, call, home, sim } = await athleteWith();
    await apply('upload_activity', { content: GPX });
    const session = localSession({ paths: { store: join(home, 'store.sqlite') } }, {});
    const all = async (name) => (await session.store()).selectFrom(name).selectAll().execute();
    expect(JSON.stringify(await all('edits')).length).toBeLessThan(GPX.length / 2);
    expect(await all('blobs')).toHaveLength(1);
    sim.advance(25 * 3_600_000);
    await call('undo_change');
    expect(await all('blobs')).toEqual([]);
    await session.close();
  });

  test('a recording that is there already is a conflict, and is never adopted as ours', async () => {
    const { call, failure, account } = await athleteWith({
      activities: [ride('i1', -1, { start_date_local: `${day(-1)}T22:30:20` })],
    });
    account.files.i1 = FIT;
    const { change_id, conflicts } = await call('upload_activity', base64(FIT));
    expect(conflicts).toEqual([expect.stringContaining('may count twice')]);
    expect(await failure('commit_change', { change_id, allow_conflicts: true })).toContain('has this file already');
    expect(await failure('undo_change')).toContain('no change left');
    expect(account.activities).toHaveLength(1);
  });

  test.each([
    ['an empty file', '', 'empty'],
    ['a web page', '<html><gpx></gpx></html>', 'not a FIT file'],
    ['a zip archive', 'PK\x03\x04', 'zip'],
    ['a zip of two recordings', Buffer.from(zipSync({ 'a.fit': FIT, 'b.fit': FIT })), 'several recordings'],
    ['a damaged FIT file', Buffer.from(FIT).fill(7, 100, 110), 'damaged'],
    ['half a GPX file', GPX.slice(0, 900), 'cut short'],
    ['half a gzip file', gzipSync(FIT).subarray(0, 60), 'cut short'],
    ['a route', GPX.replace(/<time>2026.*?<\/time>/g, ''), 'no recorded activity'],
    [
      'a workout',
      fitOf([
        { mesgNum: 0, type: 'workout' },
        { mesgNum: 26, wktName: 'A' },
      ]),
      'import_workout',
    ],
    ['a gigabyte packed small', Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(1e6)))), 'at most 50 MB'],
  ])('refuses %s', async (_, content, cause) => {
    const { failure, home } = await athleteWith();
    expect(await failure('upload_activity', { path: saved(home, 'a.fit', content) })).toContain(cause);
  });
});

describe('download_activity', () => {
  test.each([false, true])(
    'saves the original unpacked, in the export folder (gzip as encoding: %s)',
    async (gzipAsEncoding) => {
      const { call, apply, home } = await athleteWith({}, { simulator: { quirks: { gzipAsEncoding } } });
      await apply('upload_activity', { content: GPX, name: '../../evil' });
      const { path, format } = await call('download_activity', { activity: 'latest' });
      expect([path, format]).toEqual([join(home, 'exports', `${day(-1)}-evil.gpx`), 'gpx']);
      expect(readFileSync(path, 'utf8')).toBe(GPX);
      const fit = await call('download_activity', { activity: 'latest', format: 'fit', name: join(home, 'x.fit') });
      expect(dirname(fit.path)).toBe(join(home, 'exports'));
      expect(readFileSync(fit.path).subarray(8, 12).toString()).toBe('.FIT');
    },
  );

  test('says why there is no file', async () => {
    const { failure, sim } = await athleteWith({ activities: [ride('i1'), ride('99', -2, { source: 'STRAVA' })] });
    expect(await failure('download_activity', { activity: 'i1' })).toContain('no original file');
    expect(await failure('download_activity', { activity: 'i1', format: 'gpx' })).toContain('no GPS');
    expect(await failure('download_activity', { activity: '99' })).toContain('restricted');
    sim.inject({ path: /file$/, fault: 'html' });
    expect(await failure('download_activity', { activity: 'i1' })).toContain('could not be read');
  });
});
