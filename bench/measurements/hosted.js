import { fork } from 'node:child_process';
import { once } from 'node:events';
import { hostedVariables, startServer } from '../../test/support/server-process.js';
import { clientWith, signIn } from '../../test/support/visitor.js';
import { LATENCY_MS } from '../support/bench.js';
import { watchMemory } from '../support/family-memory.js';
import { millisecondsOf } from '../support/timing.js';

const [USERS, AT_A_TIME] = [200, 50];

/** What one user asks. Each reply names its owner, and so would show a leak. */
async function conversation({ call }, name, index) {
  const events = [{ date: '+2d', sport: 'Ride', name: `Plan of ${name}`, workout: '- 60m 70%' }];
  const replies = [
    await call('get_today'),
    await call('summarize_training', { from: '-1y', group_by: 'month' }),
    await call('get_wellness', { from: '-1y', metrics: ['hrv'] }),
    await call('list_activities', { from: '-6d' }),
    await call('commit_change', { change_id: (await call('plan_events', { events })).change_id }),
    await call('list_events', { to: '+7d' }),
  ];
  if (index % 10 === 0) replies.push(await call('query_history', { sql: 'select distinct name from activities' }));
  if (index % 10 === 5) replies.push(await call('show_chart', { chart: 'fitness' }));
  return replies;
}

async function inTurns(items, work) {
  const queue = items.entries();
  const worker = async () => {
    for (const [index, item] of queue) await work(item, index);
  };
  await Promise.all(Array.from({ length: AT_A_TIME }, worker));
}

export async function measure() {
  const crowd = fork(new URL('../support/crowd.js', import.meta.url), [USERS, LATENCY_MS]);
  const [sim] = await once(crowd, 'message');
  const origin = 'http://127.0.0.1:1';
  // The usual quota for a quarter of an hour would turn half of these users away.
  const variables = { ...hostedVariables(sim, origin), LEADOUT_API_QUOTA: '100000' };
  const server = await startServer(['host', '--port', '0'], variables);
  const peakMemory = watchMemory(server.pid);
  const site = { origin, via: server.origin };
  const counts = { served: 0, errors: 0, leaks: 0 };
  const failed = (error) => counts.errors++ === 0 && console.error(error);

  async function enrol(athlete) {
    const signedIn = await signIn(site, athlete.id, { choices: { writes: 'all' } });
    if (!signedIn.access_token)
      throw new Error(`A sign-in got no token: ${signedIn.error_description ?? signedIn.text}`);
    athlete.token = signedIn.access_token;
  }
  async function converse({ name, token }, index) {
    const user = await clientWith(site, token);
    const text = JSON.stringify(await conversation(user, name, index));
    counts.leaks += text.match(/user-\d+/g).filter((seen) => seen !== name).length;
    if (text.includes(`Ride of ${name}"`) && text.includes(`Plan of ${name}"`)) counts.served++;
    await user.client.close();
  }
  const timed = (work) => millisecondsOf(() => inTurns(sim.athletes, (...each) => work(...each).catch(failed)));
  const [signInMs, talkMs] = [await timed(enrol), await timed(converse)];
  const peak = peakMemory();
  await server.stop();
  crowd.disconnect();

  return [
    { name: `Hosted, ${AT_A_TIME} at a time: users who saw their own data`, value: counts.served, atLeast: USERS },
    { name: 'Hosted: errors', value: counts.errors + server.output().split('"level":"error"').length - 1, atMost: 0 },
    { name: "Hosted: sightings of another's data", value: counts.leaks, atMost: 0 },
    { name: 'Hosted: peak resident memory with its workers, MB', value: peak.all, atMost: 500 },
    { name: 'Hosted: the same without its worker processes, MB', value: peak.server },
    { name: 'Hosted: all sign-ins, s', value: signInMs / 1000 },
    { name: 'Hosted: all conversations, s', value: talkMs / 1000 },
  ];
}
