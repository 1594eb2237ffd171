import { describe, expect, test } from 'vitest';
import { svgOf } from '../../src/charts/picture.ts';
import { showChart } from '../support/charts.js';
import { athleteWith, day, TODAY, tokens } from '../support/harness.js';

const KINDS = ['fitness', 'volume', 'wellness', 'curve', 'zones', 'activity', 'workout', 'query'];
const IMPERIAL = { measurement_preference: 'feet', weight_pref_lb: true };

const ride = (date, fields) => ({ start_date_local: `${date}T08:00:00`, type: 'Ride', ...fields });
const planned = (date, fields) => ({ ...ride(date, fields), category: 'WORKOUT' });
const seconds = (count, valueAt) => Array.from({ length: count }, (_, second) => valueAt(second));
const heights = ({ points }) => points.map(([, y]) => y);
const textsIn = (chart) => [...svgOf(chart, 'light').matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);

test('a chart is a summary and a PNG for the model, and data in _meta for the app', async () => {
  const session = await athleteWith({ activities: [ride(day(-1), { moving_time: 3600 })] });
  const { result, png, chart } = await showChart(session, { chart: 'volume' });
  expect(result.content).toMatchObject([{ type: 'text' }, { type: 'image', mimeType: 'image/png' }]);
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(result.structuredContent).toBeUndefined();
  expect(await session.failure('show_chart', { chart: 'volume', kind: 'hr' })).toContain('kind cannot apply');
  expect(tokens(result.content[0].text)).toBeLessThan(150);
  expect(chart.credit).toBeUndefined();
  expect((await showChart(session, { chart: 'volume', theme: 'dark' })).png.equals(png)).toBe(false);

  const routed = { name: 'call_routed_tool', arguments: { name: 'show_chart', arguments: { chart: 'volume' } } };
  expect((await session.client.callTool(routed)).content[1]).toEqual(result.content[1]);
});

test('the tool names its app, which is one page that may reach nothing', async () => {
  const { client } = await athleteWith();
  const { resourceUri: uri } = (await client.listTools()).tools.find(({ name }) => name === 'show_chart')._meta.ui;
  expect((await client.listResources()).resources.map((resource) => resource.uri)).toContain(uri);
  const [page] = (await client.readResource({ uri })).contents;
  expect(page).toMatchObject({ mimeType: 'text/html;profile=mcp-app', _meta: { ui: { csp: { connectDomains: [] } } } });
  expect(page.text.slice(0, 400)).toMatch(/content="default-src 'none'; script-src 'sha256-[^']+'; style-src 'sha256-/);
  await expect(client.readResource({ uri: 'ui://leadout/other' })).rejects.toThrow(/not found/i);
});

describe('each kind', () => {
  test('fitness counts only what is done up to today, and marks the rest as projected', async () => {
    const session = await athleteWith({
      wellness: [{ id: day(-1), ctl: 50, atl: 70 }],
      events: [planned(TODAY, { icu_training_load: 100 }), { ...ride(day(2), { name: 'Crit' }), category: 'RACE_A' }],
    });
    const { chart, reply } = await showChart(session, { chart: 'fitness', from: '-1d', to: '+3d' });
    const [fitness, fatigue, races] = chart.panels[0].series;
    // A day of rest leaves e^(-1/42) of fitness and e^(-1/7) of fatigue.
    expect([heights(fitness).slice(0, 2), heights(fatigue).slice(0, 2)]).toEqual([
      [50, 48.8],
      [70, 60.7],
    ]);
    expect(races.points).toEqual([[Date.parse(day(2)) / 86_400_000, expect.any(Number), 'Crit']]);
    expect(reply.summary).toContain(`On ${TODAY}: fitness 49, fatigue 61, form -12 (optimal). Projected for ${day(3)}`);
    expect(chart.projectedFrom).toBe(Date.parse(TODAY) / 86_400_000);
    expect(textsIn(chart)).toEqual(expect.arrayContaining(['Projected', 'Fitness', 'Fatigue', 'Optimal']));
  });

  test("volume stacks sports in the athlete's units, keeps empty weeks and credits Garmin", async () => {
    const session = await athleteWith({
      profile: IMPERIAL,
      activities: [
        ride('2026-06-01', { distance: 16_093.44, moving_time: 3600, device_name: 'Garmin Edge 540' }),
        ride('2026-06-07', { type: 'VirtualRide', distance: 32_186.88, moving_time: 3600 }),
        ride('2026-06-15', { type: 'Run', distance: 8046.72, moving_time: 2400 }),
        ride('2026-06-16', { source: 'STRAVA' }),
      ],
    });
    const { chart, reply } = await showChart(session, {
      chart: 'volume',
      from: '2026-06-01',
      group_by: 'week',
      metrics: ['distance'],
    });
    expect(chart.panels[0].series.map((series) => [series.name, ...heights(series)])).toEqual([
      ['Ride', 30, null, null],
      ['Run', null, null, 5],
    ]);
    expect(reply.summary).toContain('35 mi in all, highest 30 mi (week 2026-06-01)');
    expect(chart.subtitle).toMatch(/last week incomplete.*1 restricted activity left out/);
    expect(textsIn(chart)).toEqual(expect.arrayContaining(['Distance (mi)', '8 Jun', 'Includes data from Garmin.']));
    const old = await athleteWith({ activities: [{ start_date_local: day(-500), type: 'Run', moving_time: 600 }] });
    expect(await old.failure('show_chart', { chart: 'volume', from: '-2y', group_by: 'day' })).toContain('400 fit');
  });

  test('wellness draws readings, their weekly mean and the baseline', async () => {
    const hrv = [50, 60, 70, 50, 60, 70, 60, 40];
    const wellness = hrv.map((hrvSDNN, index) => ({ id: day(index - 7), hrvSDNN, weight: 68.04 }));
    const session = await athleteWith({ profile: IMPERIAL, wellness });
    const { chart, reply } = await showChart(session, { chart: 'wellness', metrics: ['hrv', 'weight', 'sleep'] });
    const [variability, weight] = chart.panels;
    expect(heights(variability.series[0])).toEqual(hrv);
    expect(heights(variability.series[1]).at(-1)).toBe(58.6);
    // The seven earlier readings have a mean of 60 and a standard deviation of 8.2.
    expect(variability.bands).toMatchObject([{ from: 51.8, to: 68.2 }]);
    expect([weight.unit, heights(weight.series[0])[0]]).toEqual(['lb', 150]);
    expect(reply.summary).toContain(`HRV, SDNN: 40 ms on ${TODAY}, below the baseline of 60 ms since ${day(-7)}.`);
    expect(reply.notes).toContain('No sleep readings in this range.');
  });

  test('curve sets two periods against each other', async () => {
    const steady = (watts) => ({ time: seconds(400, Number), watts: seconds(400, () => watts) });
    const session = await athleteWith({
      activities: [ride(day(-3), { id: 'i1' }), ride(day(-368), { id: 'i2' })],
      streams: { i1: steady(300), i2: steady(280) },
    });
    const { chart, reply } = await showChart(session, { chart: 'curve', compare: 'last_year' });
    expect(chart.panels[0].series.map((series) => [...new Set(heights(series))])).toEqual([[300], [280]]);
    expect(reply.summary).toMatch(/2026: 5 s 300 W, 1 min 300 W, 5 min 300 W\. .*2025: 5 s 280 W/);
  });

  test("curve is a runner's pace unless another is asked for", async () => {
    const session = await athleteWith({ activities: [ride(day(-3), { type: 'Run' })] });
    expect((await session.call('show_chart', { chart: 'curve' })).summary).toContain('no pace data for Run');
  });

  test('zones adds up time, in the colours that athletes know', async () => {
    const activities = [
      ride(day(-8), { icu_hr_zone_times: [600, 1200, 0, 0, 0] }),
      ride(day(-1), { icu_hr_zone_times: [0, 1800, 1200, 600, 600] }),
    ];
    const session = await athleteWith({ activities });
    const { chart, reply } = await showChart(session, { chart: 'zones' });
    expect(heights(chart.panels[0].series[0])).toEqual([10, 50, 20, 10, 10]);
    expect(chart.panels[0].series[0].hues).toEqual(['grey', 'blue', 'green', 'orange', 'red']);
    expect(reply.summary).toMatch(/^100 min in heart rate zones .*: Z1 10%, Z2 50%, Z3 20%, Z4 10%, Z5 10%\.$/);
    const weekly = await showChart(session, { chart: 'zones', from: '-9d', group_by: 'week' });
    expect(heights(weekly.chart.panels[0].series[1])).toEqual([20, 30]);
  });

  test('activity thins four hours without losing a peak of one second, and leaves a stop as a gap', async () => {
    const time = seconds(14_400, (second) => (second < 7000 ? second : second + 1200));
    const watts = seconds(14_400, (second) => (second === 9001 ? 911 : 180 + ((second * 7919) % 41)));
    const session = await athleteWith({
      activities: [ride(day(-1), { id: 'i1', device_name: 'Garmin Edge 540' })],
      streams: { i1: { time, watts } },
    });
    const { chart, result } = await showChart(session, { chart: 'activity' });
    const { points } = chart.panels[0].series[1];
    expect(points.length).toBeLessThan(500);
    expect(points).toContainEqual([10_201, 911]);
    expect(points.filter(([, y]) => y === null)).toEqual([[8199, null]]);
    expect(textsIn(chart)).toContain('Data from Garmin Edge 540.');
    expect(JSON.stringify(result).length).toBeLessThan(150_000);
  });

  test('a run reads in minutes and seconds a mile, with faster higher', async () => {
    const velocity_smooth = seconds(600, (second) => 1609.344 / (second < 300 ? 480 : 420));
    const session = await athleteWith({
      profile: IMPERIAL,
      sportSettings: [{ types: ['Run'], pace_units: 'MINS_MILE' }],
      activities: [ride(TODAY, { id: 'i1', type: 'Run' })],
      streams: { i1: { time: seconds(600, Number), velocity_smooth } },
    });
    const { chart } = await showChart(session, { chart: 'activity', activity: 'today' });
    expect(textsIn(chart)).toContain('Pace (/mi)');
    const depthOf = (label) =>
      Number(new RegExp(`translate\\(\\S+ (\\S+)\\)[^>]*>${label}<`).exec(svgOf(chart, 'light'))[1]);
    expect(depthOf('7:00')).toBeLessThan(depthOf('8:00'));
    // The pace scale leaves out the slowest moments, whose line must stop at the panel's edge.
    expect(svgOf(chart, 'light')).toContain('<g clip-path=');
  });

  test('workout draws text, or the next planned one, in watts and zone colours', async () => {
    const workout = '- 10m ramp 40-60%\n\n2x\n- 5m 100%\n- 1m 200w\n\n- 30s Z7';
    const session = await athleteWith({ events: [planned(day(2), { name: 'Twice five', description: workout })] });
    const { chart, reply } = await showChart(session, { chart: 'workout', workout, sport: 'Ride' });
    const blocks = chart.panels[0].series.map(({ name, hue, points }) => [
      name,
      hue,
      points.filter(([, y]) => y !== null).map(([x, y]) => `${x}:${y}`),
    ]);
    expect(blocks).toEqual([
      ['Z1', 'grey', ['0:100', '600:150']],
      ['Z3', 'green', ['900:200', '960:200', '1260:200', '1320:200']],
      ['Z4', 'yellow', ['600:250', '900:250', '960:250', '1260:250']],
      ['Z7', 'purple', ['1320:414', '1350:414']],
    ]);
    expect(reply.summary).toContain('6 steps, 22:30');
    expect((await showChart(session, { chart: 'workout' })).chart).toMatchObject({
      title: 'Twice five',
      panels: chart.panels,
    });
    expect(await session.failure('show_chart', { chart: 'workout', workout: 'tomorrow' })).toContain('No workout');
  });

  test('a workout without a threshold is drawn in percent', async () => {
    const session = await athleteWith({ sportSettings: [{ types: ['Ride'] }] });
    const { chart } = await showChart(session, { chart: 'workout', workout: '- 20m 90%' });
    expect([chart.panels[0].unit, ...heights(chart.panels[0].series[0])]).toEqual(['% of threshold', 90, 90, null]);
  });

  test('query makes lines of dates, bars of text and a scatter of numbers', async () => {
    const session = await athleteWith();
    const drawn = async (values) => {
      const { chart } = await showChart(session, { chart: 'query', sql: `VALUES ${values}` });
      return [chart.x.kind, ...chart.panels[0].series.map((series) => [series.style, ...heights(series)])];
    };
    expect(await drawn("('2026-01-02', 5), ('2026-01-01', 4)")).toEqual(['date', ['line', 4, 5]]);
    expect(await drawn("('a', 'Run', 1), ('a', 'Ride', 2), ('b', 'Run', 3)")).toEqual([
      'category',
      ['bars', 1, 3],
      ['bars', 2],
    ]);
    expect(await drawn('(1.5, 7), (0.5, 8)')).toEqual(['number', ['dots', 8, 7]]);
    const refusal = (sql) => session.failure('show_chart', { chart: 'query', sql });
    expect(await refusal("SELECT 'a', 'b'")).toContain('0 numeric columns');
    expect(await refusal('SELECT 1, 1e300')).toContain('cannot be drawn');
    expect(await refusal('DELETE FROM activities')).toContain('read-only');
  });
});

describe("people's text", () => {
  const titled = (session, name) => showChart(session, { chart: 'query', sql: `SELECT '${name}', 1 AS n` });

  test('is drawn in Greek and Cyrillic, and named in the reply where the font has no glyphs', async () => {
    const session = await athleteWith();
    const [dawn, day] = [await titled(session, 'Łς Утро'), await titled(session, 'Łς День')];
    expect(dawn.reply.placeholders).toBeUndefined();
    expect(dawn.png.equals(day.png)).toBe(false);
    const { reply, chart } = await titled(session, '朝ラン 5k 🏃');
    expect(reply.placeholders).toEqual({ '[1]': '朝ラン', '[2]': '🏃' });
    expect(chart.x.labels).toEqual(['朝ラン 5k 🏃']);
  });

  test('is neither markup nor the name of a property', async () => {
    const session = await athleteWith();
    const markup = await titled(session, '</text><&{a}\u0001');
    expect(textsIn(markup.chart)).toContain('&lt;/text&gt;&lt;&amp;{a}\u0001');
    const sql = `SELECT '__proto__' AS __proto__, '__proto__', 1 AS constructor UNION SELECT 'b', 'toString', 2`;
    expect((await showChart(session, { chart: 'query', sql })).png).toBeDefined();
    expect(Object.keys(Object.prototype)).toEqual([]);
  });
});

test.each([
  ['nothing', []],
  ['only restricted activities', [ride(day(-1), { source: 'STRAVA' })]],
  ['an activity without figures', [ride(day(-1), { name: null, moving_time: null, icu_training_load: null })]],
])('an account with %s gets a reason from every kind, and no empty picture', async (_, activities) => {
  const { client } = await athleteWith({ activities });
  for (const chart of KINDS.filter((kind) => kind !== 'fitness' || activities.length === 0)) {
    const sql = chart === 'query' ? 'SELECT date, distance_m FROM activities' : undefined;
    const { content } = await client.callTool({ name: 'show_chart', arguments: { chart, sql } });
    expect(content, chart).toEqual([
      { type: 'text', text: expect.stringMatching(/Nothing to draw|no activity|restricted|no recording|No workout/i) },
    ]);
  }
});
