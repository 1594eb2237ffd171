import { describe, expect, test } from 'vitest';
import { athleteWith, day, rows, TODAY } from '../support/harness.js';

const ride = (offset) => ({ start_date_local: `${day(offset)}T00:10:00`, moving_time: 3600 });
const isForRows = ({ path, query }) => path.endsWith('/activities') && !query.limit;
const WEEK = { from: '-6d' };

/** Holds the profile back until the rows have been asked for, so that a call which waits for it never ends. */
function withholdProfile(sim) {
  let release;
  const asked = new Promise((resolve) => {
    release = resolve;
  });
  return sim.onRequest((request) => (isForRows(request) ? release() : asked));
}

describe('rows are fetched beside the profile', () => {
  test('on an empty mirror and on a stale one, each once', async () => {
    const { sim, call } = await athleteWith({ activities: [ride(-6), ride(-1)] }, { timeZone: 'UTC' });
    for (const requests of [1, 2]) {
      const stop = withholdProfile(sim);
      expect((await call('summarize_training', WEEK)).totals.count).toBe(2);
      expect(sim.requests.filter(isForRows)).toHaveLength(requests);
      stop();
      sim.advance(60_000);
    }
  });

  test('calls that start together share the request', async () => {
    const { sim, call } = await athleteWith({ activities: [ride(-6)] }, { timeZone: 'UTC' });
    await Promise.all([call('list_activities', WEEK), call('summarize_training', WEEK)]);
    expect(sim.requests.filter(isForRows)).toHaveLength(1);
  });

  test('a wrong guess at the day changes no answer', async () => {
    const { sim, account, call } = await athleteWith({ activities: [ride(-6), ride(1)] });
    await call('get_athlete_profile');
    sim.advance(60_000);
    account.profile.timezone = 'Pacific/Kiritimati';
    const { activities, today } = await call('list_activities', WEEK);
    expect([TODAY, today]).toEqual(['2026-06-17', '2026-06-18']);
    expect(rows(activities).map(({ date }) => date)).toEqual(['2026-06-18']);
  });
});
