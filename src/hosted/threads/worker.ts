// What each of a host's threads runs. It is built into an asset of its own, and keeps nothing of a user who has left.
import { deserialize, serialize } from 'node:v8';
import { parentPort } from 'node:worker_threads';
import { InFlight } from '../../history/in-flight.ts';
import type { Tables } from '../../history/mirror.ts';
import type { Source } from '../../history/read-through.ts';
import { runTool } from '../../mcp/pipeline.ts';
import type { Session } from '../../tools/kit/session.ts';
import type { Desk } from '../desk.ts';
import { hostedSession } from '../session.ts';
import type { Main, Order } from './calls.ts';
import { callersOn, type Line, settle, standIn } from './line.ts';
import { storeThrough } from './shared-store.ts';

/** The API requests under way for each mirror, for as long as a call here uses it. */
const flights = new Map<string, { inFlight: InFlight; calls: number }>();

function flightsFor(mirrorId: string, { port }: Line): InFlight {
  const shared = flights.get(mirrorId) ?? { inFlight: new InFlight(), calls: 0 };
  flights.set(mirrorId, shared);
  shared.calls++;
  port.once('close', () => --shared.calls === 0 && flights.delete(mirrorId));
  return shared.inFlight;
}

async function run({ terms, name, args, line }: Order): Promise<void> {
  const { now, later } = callersOn<Main>(line);
  const { log, unlock, balance, keep, save, turn, announce, secret } = later;
  const desk: Desk = { now: now.now, log, unlock, balance, keep, save, turn, announce, secret };
  const store = storeThrough(now);
  const tables = standIn<Tables>((method, given) => now.inMirror(method, given));
  const own = hostedSession(terms, desk, { store: async () => store, mirror: async () => tables });
  let source: Promise<Source> | undefined;
  const openSource = async (): Promise<Source> => ({
    ...(await own.source()),
    inFlight: flightsFor(await later.openMirror(), line),
  });
  const runJob: Session['runJob'] = async (task) => {
    const outcome = await later.runJob(serialize(task));
    return 'value' in outcome && outcome.value instanceof Uint8Array ? deserialize(outcome.value) : outcome;
  };
  const session: Session = { ...own, source: () => (source ??= openSource()), runJob };

  const client = new AbortController();
  void later.cancelled().then(() => client.abort());
  const channel = { signal: client.signal, report: later.report, confirm: now.confirm };
  await later.finish(await settle(() => runTool(session, name, args, channel)));
}

parentPort?.on('message', (message: Order | 'ping') =>
  message === 'ping' ? parentPort?.postMessage('') : run(message),
);
