// What a day of questions costs of the 100 requests that each hosted user is promised.
import { importSource } from '../../scripts/import-source.js';
import { requestsOfADay } from '../../test/support/day.js';
import { hostedVariables } from '../../test/support/server-process.js';
import { clientWith, signIn } from '../../test/support/visitor.js';

async function cost(parts, secret) {
  let time = Date.parse('2026-06-17T05:00:00Z');
  const now = () => time;
  const sim = Object.assign(await parts.startSimulator({ now }), { now, advance: (ms) => (time += ms) });
  const [listener, store] = [
    await parts.listen('127.0.0.1', 0),
    await parts.openStore(parts.sqliteDialect(':memory:')),
  ];
  const { origin } = listener;
  const values = parts.loadHostedSettings({ ...hostedVariables(sim, origin), INTERVALS_ICU_WEBHOOK_SECRET: secret });
  const host = await parts.startHost({ ...values, apiUrl: sim.url, timeoutSeconds: 20 }, store, { now, log() {} });
  listener.serve(host.app);
  sim.oauth.redirectUris.push(`${origin}/intervals/callback`);
  const [site, id] = [{ origin, via: origin }, sim.ids.triathlete];
  const user = await clientWith(site, (await signIn(site, id, { choices: { writes: 'all' } })).access_token);
  sim.oauth.setWebhook({ url: `${origin}/intervals/webhook`, secret: secret ?? 'refused' });
  const { length } = await requestsOfADay(sim, id, user);
  await user.client.close();
  host.stop();
  await Promise.all([listener.close(1000), sim.close(), store.destroy()]);
  return length;
}

export async function measure() {
  const parts = await importSource('../bench/support/host-parts.js');
  return [
    { name: 'Hosted day of 17 questions: requests', value: await cost(parts, 'hook-secret'), atMost: 50 },
    { name: 'Hosted day of 17 questions, without webhooks: requests', value: await cost(parts), atMost: 50 },
  ];
}
