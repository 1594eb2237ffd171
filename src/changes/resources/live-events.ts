import { unlessMissing } from '../../intervals/errors.ts';
import { fetchEvent, fetchEvents } from '../../intervals/events/fetch.ts';
import type { Wires } from '../../intervals/wire/carried.ts';
import { mapConcurrently } from '../../lib/concurrency.ts';
import { addDays, type DateRange, type IsoDate } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import type { Scope } from '../resource.ts';

interface EventSearch {
  /** Where the events are expected. All that start between the first and the last of these days are returned. */
  dates: IsoDate[];
  /** Found wherever they have moved, and also when the list is late in showing them. */
  ids?: number[];
  /** Those of `ids` whose delete went without an error. When they are many, the list is proof enough. */
  deleted?: number[];
  /** Those of `ids` that were seen to be deleted. Only a list is asked whether they are back. */
  gone?: number[];
  /** Looked for a year either way. */
  externalIds?: string[];
}

const WIDE_DAYS = 366;
/** For more missing events than this, one wide list is quicker than asking for each. */
const FEW = 5;

/** Reads events from the live API, in one request when they are where they were expected. */
export async function liveEvents(
  { account, athlete, today }: Scope,
  search: EventSearch,
  wires?: Wires,
): Promise<CalendarEvent[]> {
  const { ids = [], deleted = [], gone = [], externalIds = [] } = search;
  const dates = search.dates.toSorted();
  const range: DateRange = { from: dates[0] ?? today, to: dates.at(-1) ?? today };
  let events = dates.length > 0 ? await fetchEvents(account.api, athlete.id, range, undefined, wires) : [];
  const sought = [...new Set(ids)].filter((id) => deleted.length <= FEW || !deleted.includes(id));
  const missingIds = (): number[] => sought.filter((id) => !events.some((event) => event.id === id));
  const isWide = missingIds().length > FEW || missingIds().some((id) => gone.includes(id));
  if (isWide || externalIds.some((id) => !events.some((event) => event.external_id === id))) {
    events = await fetchEvents(
      account.api,
      athlete.id,
      {
        from: addDays(range.from, -WIDE_DAYS),
        to: addDays(range.to, WIDE_DAYS),
      },
      undefined,
      wires,
    );
  }
  const singly = async (some: number[]): Promise<CalendarEvent[]> =>
    present(await mapConcurrently(some, (id) => unlessMissing(fetchEvent(account.api, athlete.id, id, wires))));
  const missing = missingIds().filter((id) => !gone.includes(id));
  const sample = await singly(missing.slice(0, FEW));
  // Where the list is right about these, it is not late, and a request for each of the others could spend a day's quota.
  return [...events, ...sample, ...(sample.length > 0 ? await singly(missing.slice(FEW)) : [])];
}

/** The entries of a range, with the earlier ones, such as an illness or a holiday, that may still cover its days. */
export async function liveCalendar({ account, athlete, history }: Scope, range: DateRange): Promise<CalendarEvent[]> {
  const from = addDays(range.from, -WIDE_DAYS);
  const found = await Promise.all([
    history.longEntriesBefore(from),
    fetchEvents(account.api, athlete.id, { from, to: range.to }),
  ]);
  return found.flat();
}
