import { expect, test } from 'vitest';
import { onSite, ride } from '../support/calendar.js';
import { hosted } from '../support/hosted.js';
import { signIn } from '../support/visitor.js';

const wordsOn = ({ text }) =>
  text
    .split('<main>')[1]
    .replace(/<select.*?<\/select>|<.*?>/gs, '')
    .replace(/\s+/g, ' ');

/** It is Wednesday 17 June 2026, 10:00 in UTC. */
async function afterPlanning(events, account) {
  const site = await hosted();
  const athlete = site.sim.addAthlete({ timezone: 'Asia/Calcutta', ...account });
  const assistant = await site.connect(athlete, { choices: { writes: 'all' } });
  const { change_id } = await assistant.apply('plan_events', { events });
  const undo = (visitor = assistant.visitor) => visitor.submit(`/settings/changes/${change_id}/undo`);
  const confirm = ({ url, csrf }, visitor = assistant.visitor) => visitor.go(url, { csrf });
  const settings = async () => wordsOn(await assistant.visitor.go('/settings'));
  return { site, athlete, ...assistant, undo, confirm, settings };
}

test("settings tells a change in the athlete's words and time, and undoes it after a preview, once", async () => {
  const { athlete, apply, undo, confirm, settings } = await afterPlanning(
    [ride(5, 'Sweet spot 3x10', { sport: 'GravelRide' }), { id: 1, date: '+3d' }],
    { events: [onSite(1, 2)] },
  );
  const listed = await settings();
  expect(listed).toContain('Added gravel ride Sweet spot 3x10 on Mon 22 Jun');
  expect(listed).toContain('Moved ride Site 1 from Fri 19 Jun to Sat 20 Jun');
  expect(listed).toMatch(/Written · by Test Assistant · Wed 17 Jun, 15:30 Undo.*Kolkata time/);

  const [preview, otherTab] = [await undo(), await undo()];
  expect(wordsOn(preview)).toContain('Remove gravel ride Sweet spot 3x10 on Mon 22 Jun');
  expect(athlete.events).toHaveLength(2);
  const ends = [...(await Promise.all([confirm(preview), confirm(preview)])), await confirm(otherTab), await undo()];
  for (const end of ends) expect(wordsOn(end)).toMatch(/^Undone/);
  expect(athlete.events.map(({ start_date_local }) => start_date_local)).toEqual(['2026-06-19T00:00:00']);
  expect(await settings()).toMatch(/an undo by you.*Undone · by Test Assistant/);
  await apply('update_wellness', { date: 'yesterday', soreness: 'high', resting_hr: 50 });
  expect(await settings()).toMatch(
    /Changed wellness on Tue 16 Jun: (resting heart rate, soreness|soreness, resting heart rate)/,
  );
});

test('what was edited since stays, and nobody else can undo', async () => {
  const { site, athlete, undo, confirm } = await afterPlanning([ride(1, '<i>A'), ride(2, 'B')]);
  const early = await undo();
  athlete.events[0].name = 'Mine now';
  expect(wordsOn(await confirm(early))).toMatch(/has changed: .*A.* was edited \(name\)\. Tap Undo/);
  const preview = await undo();
  expect(wordsOn(preview)).toMatch(/Remove ride B.*This stays.*Added ride &lt;i&gt;A/);

  const { visitor, page } = await signIn(site, site.sim.addAthlete().id);
  const theirs = [
    await undo(visitor),
    await visitor.go(preview.url),
    await confirm({ ...preview, csrf: page.csrf }, visitor),
  ];
  expect(theirs.map(({ status }) => status)).toEqual([400, 400, 400]);
  expect(athlete.events).toHaveLength(2);
  expect(wordsOn(await confirm(preview))).toContain('The rest stays');
  expect(wordsOn(await undo())).toMatch(/^That was not undone.*It has been edited since \(name\)\./);
  expect(athlete.events.map(({ name }) => name)).toEqual(['Mine now']);
});

test('an undo that a later change stands in the way of says so', async () => {
  const { apply, undo } = await afterPlanning([{ id: 1, name: 'First' }], { events: [onSite(1, 2)] });
  await apply('plan_events', { events: [{ id: 1, name: 'Second' }] });
  expect(wordsOn(await undo())).toMatch(/edited since.*, by another change in the list, which is to be undone first/);
});

test('a commit of which nothing was written says so, and has no Undo', async () => {
  const site = await hosted();
  const options = { choices: { writes: 'all' }, withhold: ['CALENDAR:WRITE'] };
  const athlete = site.sim.addAthlete();
  const { call, failure, visitor } = await site.connect(athlete, options);
  site.sim.oauth.grant(athlete.id, 'CALENDAR:READ,SETTINGS:READ,ACTIVITY:READ,WELLNESS:READ');
  await failure('commit_change', { change_id: (await call('plan_events', { events: [ride(1, 'A')] })).change_id });
  expect(wordsOn(await visitor.go('/settings'))).toMatch(/Add ride A on Thu 18 Jun Not written · [^U]* Times are/);
});
