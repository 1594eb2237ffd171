// Which days of a collection the mirror holds, and since when.

import { addDays, DAY_MS, type DateRange, dayCount, earlier, type IsoDate, later } from '../lib/dates.ts';

export interface Window extends DateRange {
  /** When the request began. */
  fetchedAt: number;
  /** A write of ours may have outdated it. */
  expired?: boolean;
}

export interface Freshness {
  /** For the last 14 days and the future. */
  recentMs: number;
  olderMs: number;
  /** For the library, gear and custom items, of which no webhook tells. */
  untoldMs: number;
}

export const DEFAULT_FRESHNESS: Freshness = { recentMs: 30_000, olderMs: 3_600_000, untoldMs: 30_000 };

const RECENT_DAYS = 14;
const LONGEST_WINDOW_DAYS = 366;

export const overlap = (a: DateRange, b: DateRange): boolean => a.from <= b.to && a.to >= b.from;

function without<Span extends DateRange>(spans: readonly Span[], cut: DateRange): Span[] {
  return spans.flatMap((span) => {
    if (!overlap(span, cut)) return [span];
    return [
      ...(span.from < cut.from ? [{ ...span, to: addDays(cut.from, -1) }] : []),
      ...(span.to > cut.to ? [{ ...span, from: addDays(cut.to, 1) }] : []),
    ];
  });
}

export function withWindow(windows: readonly Window[], added: Window): Window[] {
  return [...without(windows, added), added];
}

/** Expired windows stay on record, because an old answer is better than none when the API is down. */
export function expire(windows: readonly Window[], range: DateRange): Window[] {
  const touched = windows.filter((window) => overlap(window, range));
  const expired = touched.map((window) => ({
    ...window,
    from: later(window.from, range.from),
    to: earlier(window.to, range.to),
    expired: true,
  }));
  return [...without(windows, range), ...expired];
}

/** The parts of a range that no window covers. */
export function gapsIn(windows: readonly DateRange[], range: DateRange): DateRange[] {
  return windows.reduce<DateRange[]>(without, [range]);
}

/**
 * Whether old windows can answer for a range while the API is down. A range that is counted from today moves on
 * with the calendar, so its end may have passed the last day held by as many days as the copy is old.
 */
export function canStandIn(windows: readonly Window[], range: DateRange, now: number): boolean {
  const [gap, ...others] = gapsIn(windows, range);
  if (!gap) return true;
  const before = windows.find(({ to }) => to === addDays(gap.from, -1));
  if (!before || others.length > 0 || gap.from === range.from || gap.to !== range.to) return false;
  return dayCount(gap) <= Math.ceil((now - before.fetchedAt) / DAY_MS);
}

export function isFresh(entry: { fetchedAt: number; expired?: boolean }, now: number, lifeMs: number): boolean {
  // A clock that was set back must not keep a copy fresh for longer.
  return !entry.expired && Math.abs(now - entry.fetchedAt) < lifeMs;
}

/** What has to be fetched for a range to be fresh, in requests of at most a year. All up to `sparseUntil` is one. */
export function requestsFor(
  windows: readonly Window[],
  range: DateRange,
  clock: { now: number; today: IsoDate; sparseUntil?: IsoDate },
  freshness: Freshness,
): DateRange[] {
  const lastOlderDay = addDays(clock.today, -RECENT_DAYS);
  const fresh = windows.flatMap((window) => {
    if (isFresh(window, clock.now, freshness.recentMs)) return [window];
    const olderPartIsFresh = window.from <= lastOlderDay && isFresh(window, clock.now, freshness.olderMs);
    return olderPartIsFresh ? [{ from: window.from, to: earlier(window.to, lastOlderDay) }] : [];
  });
  // Fetching a few fresh days again is cheaper than one request for each gap between them.
  const requests: DateRange[] = [];
  for (const gap of gapsIn(fresh, range)) {
    const last = requests.at(-1);
    if (last && dayCount({ from: last.from, to: gap.to }) <= LONGEST_WINDOW_DAYS) last.to = gap.to;
    else {
      for (let from = gap.from; from <= gap.to; ) {
        const to = earlier(gap.to, later(clock.sparseUntil ?? from, addDays(from, LONGEST_WINDOW_DAYS - 1)));
        requests.push({ from, to });
        from = addDays(to, 1);
      }
    }
  }
  return requests;
}
