// What the settings page does at Intervals.icu. The user acts there themselves, so no assistant's choices apply.
import { UserError } from '../lib/errors.ts';
import { plainCall } from '../mcp/pipeline.ts';
import { openAccount, profileContextFor } from '../tools/kit/context.ts';
import type { Call } from '../tools/kit/session.ts';
import { DEFAULT_CHOICES } from './choices.ts';
import type { User } from './data/users.ts';
import { openDesk, termsOf } from './desk.ts';
import type { Host } from './host.ts';
import type { Clock } from './pages/changes.ts';
import { hostedSession } from './session.ts';

/** Revoking must stay within reach during an outage, so the page does not wait long for a time zone. */
const PROFILE_MS = 3000;
const WORK_MS = 55_000;

async function chosenZone(host: Host, { owner }: User): Promise<string | undefined> {
  return (await host.connections.inUse(owner)).find(({ choices }) => choices.time_zone)?.choices.time_zone;
}

/** The work goes on if the browser hangs up, as it does at a second tap. */
export async function inPerson<T>(host: Host, user: User, work: (call: Call) => Promise<T>, ms = WORK_MS): Promise<T> {
  const choices = { ...DEFAULT_CHOICES, writes: 'all', time_zone: (await chosenZone(host, user)) ?? '' } as const;
  const desk = openDesk(host, user);
  const session = hostedSession(termsOf(host, user, choices, 'you'), desk, desk);
  const signal = AbortSignal.timeout(ms);
  try {
    return await work(plainCall(session, signal));
  } catch (error) {
    if (!signal.aborted || error instanceof UserError) throw error;
    throw new UserError('Intervals.icu took too long to answer. Try again in a minute.');
  } finally {
    await desk.close();
  }
}

export async function clockOf(host: Host, user: User): Promise<Clock> {
  const inProfile = async (call: Call): Promise<string> => (await profileContextFor(await openAccount(call))).timeZone;
  const zone =
    (await chosenZone(host, user)) ??
    (await inPerson(host, user, inProfile, PROFILE_MS).catch((error) => {
      if (!(error instanceof UserError)) throw error;
      return 'UTC';
    }));
  return { zone, now: host.now() };
}
