import type { Api } from '../intervals/client.ts';
import type { DateRange } from '../lib/dates.ts';
import { requestsFor } from './coverage.ts';
import type { Dated } from './mirror.ts';
import { type Collection, ReadThrough } from './read-through.ts';

const OVER = new Error('The rehearsal is over.');

/**
 * Finds out which rows a tool asks for first, by running it before the profile has arrived. It sends those requests
 * and ends the run there. The real run takes over the replies, failures too, and fetches what a wrong guess missed.
 */
export class Rehearsal extends ReadThrough {
  override async records<Row extends Dated>(
    collection: Collection,
    range: DateRange,
    fetch: (api: Api, range: DateRange) => Promise<Row[]>,
  ): Promise<never> {
    const { mirror, freshness, inFlight, connection } = this.source;
    const { scope, kind } = collection;
    const { windows, lastWrite } = mirror.read(collection, range, () => false);
    const [window, more] = requestsFor(windows, range, { ...collection, now: this.caller.now }, freshness);
    // Years of rows go through the real run, which fetches a few at a time and reports its progress.
    if (window && !more && !this.sent.some((sent) => sent.kind === kind)) {
      const key = ['early', scope, kind, window.from, window.to, lastWrite].join(' ');
      const rows = inFlight.share(key, this.caller.signal, (signal) => fetch(connection(signal), window));
      rows.catch(() => {});
      this.sent.push({ scope, kind, window, lastWrite, rows });
    }
    throw OVER;
  }

  override document(): Promise<never> {
    return Promise.reject(OVER);
  }
}
