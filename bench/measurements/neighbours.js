// One hosted user's read, while another sends the heaviest calls that are allowed, in a server with little memory.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { hostedVariables, startServer } from '../../test/support/server-process.js';
import { clientWith, signIn } from '../../test/support/visitor.js';
import { plannedRides } from '../support/own-bench.js';
import { millisecondsOf } from '../support/timing.js';

/** Fewer reads would make the 95th percentile the slowest one. */
const LEAST_READS = 60;
const POINT = '<trkpt lat="47.1" lon="8.1"><time>2024-05-01T08:00:00Z</time></trkpt>';
const GPX = `<gpx><trk><trkseg>${POINT.repeat(700_000)}</trkseg></trk></gpx>`;
const rowsOf = (count, row) => Array.from({ length: count }, (_, index) => row(index)).join('\n');
const longWorkout = (index) => rowsOf(100, (step) => `- 30s ${50 + ((step + index) % 40)}% 90rpm`);
const SECTIONS = ['best_efforts', 'decoupling', 'zones', 'histogram', 'splits', 'climbs', 'w_balance'];

/** A call, and the words of its refusal if it is to have one. */
const HEAVY = {
  'a chart of 1,000 steps': [
    'show_chart',
    { chart: 'workout', workout: '200x\n- 20s 120%\n- 20s 50%\n'.concat('- 20s 70%\n'.repeat(3)) },
  ],
  'an upload of 49 MB': ['upload_activity', { content: gzipSync(GPX).toString('base64') }],
  'a CSV of 1.2 million rows': [
    'update_activity_streams',
    { activity: 'i1', content: `watts\n${'1\n'.repeat(1.2e6)}` },
    /rows|samples/,
  ],
  'a CSV of 24 hours': [
    'update_activity_streams',
    { activity: 'i1', content: `watts,hr\n${rowsOf(86_400, (row) => `${150 + (row % 90)},${120 + (row % 9)}`)}` },
  ],
  'the analysis of 24 hours': ['analyze_activity', { activity: 'i1', include: SECTIONS }],
  'a chart of 24 hours': ['show_chart', { chart: 'activity', activity: 'i1' }],
  '20 workouts of 100 steps': [
    'plan_events',
    { events: plannedRides(20).map((event, index) => ({ ...event, workout: longWorkout(index) })) },
  ],
};

const quantile = (times, part) => times.toSorted((a, b) => a - b)[Math.ceil(part * times.length) - 1];

export async function measure() {
  const simulator = fork(new URL('../support/neighbours.js', import.meta.url));
  const [sim] = await once(simulator, 'message');
  const origin = 'http://127.0.0.1:1';
  const server = await startServer(['host', '--port', '0'], hostedVariables(sim, origin), ['--max-old-space-size=256']);
  const site = { origin, via: server.origin };
  const tokenOf = async (id) => (await signIn(site, id, { choices: { writes: 'all', toolset: 'full' } })).access_token;
  const quiet = await clientWith(site, await tokenOf(sim.quiet));
  const headers = {
    authorization: `Bearer ${await tokenOf(sim.busy)}`,
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
  };
  /** The body is made beforehand, or making it would hold up this process's reads and count against the server. */
  const post = async (body) => (await fetch(`${server.origin}/mcp`, { method: 'POST', headers, body })).text();

  /** The quiet user's reads, as often as the limit on a user's rate allows, until some work is over. */
  async function readsDuring(work) {
    const times = [];
    let isOver = false;
    const reading = async () => {
      for (; !isOver; await sleep(110)) times.push(await millisecondsOf(() => quiet.call('list_events')));
    };
    await Promise.all([work(times).finally(() => (isOver = true)), reading()]);
    return times;
  }

  try {
    const idle = quantile(await readsDuring(() => sleep(3000)), 0.5);
    const figures = [{ name: "A neighbour's read when idle: median, ms", value: idle }];
    for (const [name, [tool, args, refusal]] of Object.entries(HEAVY)) {
      const params = { name: tool, arguments: args };
      const body = Buffer.from(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }));
      const times = await readsDuring(async (reads) => {
        while (reads.length < LEAST_READS) {
          const reply = await post(body);
          const isRefused = reply.includes('"isError":true');
          const isRight = reply.includes('"result"') && (refusal ? isRefused && refusal.test(reply) : !isRefused);
          if (!isRight) throw new Error(`${name} got another answer: ${reply.slice(0, 400)}`);
        }
      });
      figures.push({
        name: `Beside ${name}: 95th percentile, ms`,
        value: quantile(times, 0.95),
        atMost: Math.max(100, Math.round(5 * idle)),
      });
    }
    return figures;
  } finally {
    await quiet.client.close();
    await server.stop();
    simulator.disconnect();
  }
}
