import { tokens } from '../../test/support/replies.js';
import { startBench } from '../support/bench.js';
import { millisecondsOf } from '../support/timing.js';

/** On an empty mirror, under the service's rate limit. Those whom a call had no time for are asked for by name. */
async function triage(rosterSize) {
  const bench = await startBench({ rosterSize, rateLimit: true });
  try {
    const { client } = await bench.serve({ INTERVALS_ICU_API_KEY: bench.keys.coach });
    const run = { reports: 0, judged: 0, tokens: 0, calls: 0 };
    const patiently = { onprogress: () => run.reports++, resetTimeoutOnProgress: true };
    run.requests = await bench.requestsDuring(async () => {
      run.ms = await millisecondsOf(async () => {
        for (let athletes = []; athletes; run.calls++) {
          const [{ text }] = (await client.callTool({ name: 'triage_athletes', arguments: { athletes } }, patiently))
            .content;
          const reply = JSON.parse(text);
          run.judged += reply.athletes.rows.length;
          run.tokens += tokens(text);
          athletes = reply.not_read?.rows.find(([, reason]) => /time/.test(reason))?.[0];
        }
      });
    });
    return { ...run, throttled: await bench.throttled() };
  } finally {
    await bench.close();
  }
}

export async function measure() {
  // Both mostly wait for their turn under the rate limit, and each has its own.
  const [few, many] = await Promise.all([triage(20), triage(200)]);
  // One athlete in twenty gives the coach no access.
  return [
    { name: 'Triage of 20, athletes judged', value: few.judged, atLeast: 19 },
    { name: 'Triage of 20, tokens', value: few.tokens, atMost: 2000 },
    { name: 'Triage of 20, requests an athlete judged', value: few.requests / few.judged, atMost: 5 },
    { name: 'Triage of 20, progress reports', value: few.reports, atLeast: 20 },
    { name: 'Triage of 20, s', value: few.ms / 1000 },
    { name: 'Triage of 200, athletes judged', value: many.judged, atLeast: 190 },
    { name: 'Triage of 200, times the tokens of 20', value: many.tokens / few.tokens, atMost: 10 },
    { name: 'Triage of 200, times the requests of 20', value: many.requests / few.requests, atMost: 10 },
    { name: 'Triage of 200, calls', value: many.calls },
    { name: 'Triage of 200, s', value: many.ms / 1000 },
    { name: 'Triage, requests over the rate limit', value: few.throttled + many.throttled, atMost: 0 },
  ];
}
