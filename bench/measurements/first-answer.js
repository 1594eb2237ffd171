// A conversation's first question, on an empty mirror, beside one bare request for the same rows.
import { setTimeout } from 'node:timers/promises';
import { inDays } from '../support/own-bench.js';
import { medians, millisecondsOf } from '../support/timing.js';

const ROUNDS = 9;
const ACTIVITIES = 800;
const TYPING_MS = 1500;

async function rowsOf(bench, key, from, to) {
  const url = `${bench.environment().LEADOUT_API_URL}/athlete/0/activities?oldest=${from}&newest=${to}T23:59:59`;
  return (await fetch(url, { headers: { authorization: `Basic ${btoa(`API_KEY:${key}`)}` } })).json();
}

/** The triathlete's own rows, with all their fields, spread over one year. */
async function busyAthlete(bench) {
  const rows = await rowsOf(bench, bench.keys.triathlete, inDays(-1200), inDays(0));
  const activities = rows
    .filter(({ type }) => type)
    .slice(0, ACTIVITIES)
    .map(({ id, icu_athlete_id, paired_event_id, ...row }, index) => ({
      ...row,
      start_date_local: `${inDays(-1 - Math.floor((index * 364) / ACTIVITIES))}T${['05', '12', '19'][index % 3]}:00:00`,
    }));
  return bench.addAthlete({ activities });
}

export async function measure(bench) {
  const key = await busyAthlete(bench);
  const plain = () => millisecondsOf(() => rowsOf(bench, key, inDays(-365), inDays(0)));
  let counted;
  async function first() {
    const start = performance.now();
    const { client, call } = await bench.serve({ INTERVALS_ICU_API_KEY: key });
    await client.listTools();
    await setTimeout(TYPING_MS - (performance.now() - start));
    const ms = await millisecondsOf(async () => {
      counted = (await call('summarize_training', { from: '-1y', group_by: 'month' })).totals.count;
    });
    await client.close();
    return ms;
  }
  await plain();
  const [ours, bare] = await medians(ROUNDS, first, plain);
  return [
    { name: 'First answer, activities summarised', value: counted, atLeast: ACTIVITIES },
    { name: 'First answer, ms', value: ours },
    { name: 'One plain request for its rows, ms', value: bare },
    { name: 'First answer, times a plain request', value: ours / bare, atMost: 3 },
  ];
}
