// Requests are rationed, so the questions of one sitting share what the first of them read.
import { LRUCache } from 'lru-cache';
import { digestOf } from '../../storage/secrets.ts';

/** Not longer even with webhooks, because Strava activities send none. */
export const SITTING_MS = 5 * 60_000;
const MOST_REMEMBERED = 20_000;

/** Tells whether a user made this very call earlier in the sitting. Whoever asks again expects something new. */
export function repeatTest(now: () => number): (owner: string, name: string, args: unknown) => boolean {
  const asked = new LRUCache<string, number>({ max: MOST_REMEMBERED });
  return (owner, name, args) => {
    const key = digestOf(JSON.stringify([owner, name, args ?? {}]));
    const last = asked.get(key);
    asked.set(key, now());
    return last !== undefined && now() - last < SITTING_MS;
  };
}
