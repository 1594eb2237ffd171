import { describe, expect, test } from 'vitest';
import { CATALOGUE, ROUTING_TOOLS } from '../../src/mcp/catalogue.ts';
import { athleteWith, connect, day, rows, simulate } from '../support/harness.js';

const ride = (offset, more) => ({ start_date_local: day(offset), moving_time: 3600, ...more });
const namesListed = async (client) => (await client.listTools()).tools.map(({ name }) => name);

describe('arguments', () => {
  test('null is absent, and loose types are read as meant', async () => {
    const { call } = await athleteWith({ activities: [ride(-1, { icu_rpe: 6 }), ride(-2)] });
    const nulls = { from: null, to: null, sport: null, limit: null, athlete: null };
    expect((await call('list_activities', nulls)).activities.rows.length).toBe(2);
    for (const metrics of ['rpe', '["rpe"]', ['RPE']]) {
      const reply = await call('list_activities', { limit: '1', metrics, sport: 'rIDE', athlete: 0 });
      expect(rows(reply.activities)).toMatchObject([{ rpe: 6 }]);
    }
    const summary = await call('summarize_training', { from: '-3d', group_by: 'Month', by_sport: 'true' });
    expect(rows(summary.periods)).toMatchObject([{ month: '2026-06', sport: 'Ride', count: 2 }]);
  });

  test('every tool refuses an unknown one before any request, and lists the valid ones', async () => {
    const { sim, failure } = await athleteWith();
    for (const { name, input } of CATALOGUE) {
      const message = await failure(name, { athlete_id: 'i5' });
      if (Object.keys(input.shape).length > 0) expect(message, name).toContain(Object.keys(input.shape).join(', '));
      expect(message, name).toContain('unknown argument "athlete_id"');
    }
    expect(sim.requests).toEqual([]);
  });

  test.each([
    ['list_activities', { limit: -1 }, /limit: .*>=1/],
    ['list_activities', { limit: 'many' }, /limit: .*expected number/],
    ['list_activities', { sport: 'Juggling' }, /"Juggling" is not a sport.*Run/],
    ['list_activities', { from: '2026-02-30' }, /not a local date.*YYYY-MM-DD/],
    ['list_activities', { from: 'today', to: '-3d' }, /starts on 2026-06-17, after its end/],
    ['get_wellness', { metrics: ['chi'] }, /"chi" is not a metric.*hrv, /],
    ['get_activity', {}, /activity: required/],
    ['get_curves', { kind: 'watts' }, /kind: .*power.*pace.*hr/],
    ['get_weekly_report', {}, /no tool "get_weekly_report".*route_tools/],
  ])('%s with %j says how to mend the call', async (tool, args, message) => {
    expect(await (await athleteWith()).failure(tool, args)).toMatch(message);
  });
});

describe('a reply too long for a client', () => {
  test('loses rows and says so, but keeps its totals', async () => {
    const activities = Array.from({ length: 500 }, (_, index) => ride(-index, { name: '"\\'.repeat(40) }));
    const { call } = await athleteWith({ activities });
    const reply = await call('list_activities', { from: '-2y', limit: 500 });
    expect(JSON.stringify(reply).length).toBeLessThanOrEqual(30_000);
    expect(reply.totals).toMatchObject({ count: 500, time_h: 500 });
    expect(reply.notes.at(-1)).toContain(
      `${500 - reply.activities.rows.length} of 500 rows of activities are left out`,
    );
  });

  test('has its long texts cut, with a warning not to save them back', async () => {
    const { call } = await athleteWith({ activities: [ride(-1, { description: '🚴'.repeat(50_000) })] });
    const reply = await call('get_activity', { activity: 'latest' });
    expect(JSON.stringify(reply).length).toBeLessThanOrEqual(30_000);
    expect(reply.description).toMatch(/^(🚴)+…$/u);
    expect(reply.notes.at(-1)).toContain('do not save them back');
  });
});

describe('toolsets', () => {
  test('each holds the smaller ones, and full holds all but routing', async () => {
    const sim = await simulate();
    const [routed, compact, core, full] = await Promise.all(
      ['routed', 'compact', 'core', 'full'].map(async (toolset) =>
        namesListed((await connect(sim, undefined, { toolset })).client),
      ),
    );
    const routing = ['route_tools', 'call_routed_tool', 'call_routed_write'];
    expect(routed.filter((name) => name !== 'commit_change')).toEqual(routing);
    expect(compact).toEqual(expect.arrayContaining([...routed, 'get_today', 'summarize_training']));
    expect(compact).not.toContain('get_fitness');
    expect(core).toEqual(expect.arrayContaining([...compact, 'get_fitness']));
    expect([...full, ...routing].sort()).toEqual(CATALOGUE.map(({ name }) => name).sort());
  });

  test.each(['all', 'none'])('routing leads to every allowed tool by a listed door, with writes %s', async (writes) => {
    const { client, call } = await athleteWith({}, { toolset: 'routed', policy: { writes } });
    const allowed = CATALOGUE.filter(
      (tool) =>
        !ROUTING_TOOLS.includes(tool) &&
        (writes === 'all' || ['read', 'local'].includes(tool.effect) || tool.name === 'adjust_workout'),
    );
    const doors = await namesListed(client);
    expect(doors).toContain('call_routed_write');
    expect(rows((await call('route_tools')).index).map(({ name }) => name)).toEqual(allowed.map(({ name }) => name));
    for (const { name } of allowed) {
      const { tools } = await call('route_tools', { query: name });
      expect(tools.length).toBeLessThanOrEqual(5);
      expect(doors, name).toContain(tools.find((tool) => tool.name === name)?.call_with);
    }
  });

  test('each door refuses the tools of another', async () => {
    const { sim, failure } = await athleteWith({}, { toolset: 'routed' });
    for (const { name, effect } of CATALOGUE.filter((tool) => !ROUTING_TOOLS.includes(tool))) {
      if (effect !== 'read') expect(await failure('call_routed_tool', { name })).toContain('cannot run');
      if (effect === 'read' || effect === 'commit')
        expect(await failure('call_routed_write', { name })).toContain('cannot run');
    }
    expect(await failure('call_routed_tool', { name: 'call_routed_write' })).toContain('no tool');
    expect(sim.requests).toEqual([]);
  });

  test('a routed call gives what a direct one does, and is checked as strictly', async () => {
    const { call, failure } = await athleteWith({ activities: [ride(-1, { source: 'STRAVA' })] });
    const direct = await call('list_activities', { from: '-3d' });
    for (const args of [{ from: '-3d', to: null }, '{"from":"-3d"}']) {
      expect(await call('call_routed_tool', { name: 'list_activities', arguments: args })).toEqual(direct);
    }
    const misspelt = { name: 'list_activities', arguments: { oldest: '-3d' } };
    expect(await failure('call_routed_tool', misspelt)).toContain('unknown argument "oldest"');
  });
});
