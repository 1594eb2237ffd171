import { type PaceResults, paceResultsOf } from '../analysis/thresholds/entered-races.ts';
import { fetchActivities } from '../intervals/activities/fetch.ts';
import type { Api } from '../intervals/client.ts';
import { failedWith } from '../intervals/errors.ts';
import { fetchEvents } from '../intervals/events/fetch.ts';
import { fetchWellness } from '../intervals/wellness/fetch.ts';
import { ALL_TIME, addDays, type DateRange, dayCount, earlier, type IsoDate, later } from '../lib/dates.ts';
import { OutOfTime } from '../lib/errors.ts';
import type { FitnessModel } from '../training/fitness/model.ts';
import { type Activity, isFromGarmin } from '../training/records/activity.ts';
import type { Athlete } from '../training/records/athlete.ts';
import { type CalendarEvent, overlaps } from '../training/records/calendar.ts';
import type { WellnessDay } from '../training/records/wellness.ts';
import { isFresh } from './coverage.ts';
import {
  ANY_BEFORE,
  type CachedDocument,
  FIRST_YEAR,
  FITNESS_MODEL,
  keyOf,
  keysExpiredBy,
  LONG_ENTRIES,
  latestDays,
  PACE_RESULTS,
  SHORT_ENTRY_DAYS,
  type Written,
} from './documents.ts';
import type { Dated } from './mirror.ts';
import type { ReadThrough } from './read-through.ts';

export const GARMIN_CREDIT = 'Includes data from Garmin.';

const KINDS = ['activities', 'wellness', 'events'] as const;
type Kind = (typeof KINDS)[number];

/** Nothing is planned further ahead, and a longer span would be fetched as empty years. */
const FURTHEST_AHEAD_DAYS = 5 * 366;
/** Past this span, finding where the history starts takes fewer requests than fetching every year. */
const LONG_SPAN_DAYS = 12 * 366;

/** For this long, a refresh that ran out of time is taken up where it stopped. */
const RESUMABLE_MS = 5 * 60_000;

/** Most questions are about these days back, and look for calendar entries a year further either way. */
const USUAL_DAYS = 140;

const byDateAnd =
  <Row extends Dated>(detail: (row: Row) => string) =>
  (a: Row, b: Row): number =>
    a.date + detail(a) < b.date + detail(b) ? -1 : 1;

const byStart = ({ start, id }: Activity): string => start + id;

/** An athlete, their day, and their data. */
export interface AthleteHistory {
  athlete: Athlete;
  today: IsoDate;
  /** By the profile's time zone, which a setting can override for `today`. */
  serviceToday?: IsoDate;
  history: History;
}

/** One athlete's data, as one tool call sees it. Lists are in date order, and shared: copy one before changing it. */
export class History {
  readonly #reader: ReadThrough;
  readonly #scope: string;
  readonly #athlete: Pick<Athlete, 'id'>;
  readonly #today: IsoDate;

  constructor(reader: ReadThrough, scope: string, athlete: Pick<Athlete, 'id'>, today: IsoDate) {
    this.#reader = reader;
    this.#scope = scope;
    this.#athlete = athlete;
    this.#today = today;
  }

  async activities(range: DateRange): Promise<readonly Activity[]> {
    // The range runs a day further, for an athlete who trains in a zone ahead of the profile's.
    const past = { from: range.from, to: earlier(range.to, addDays(this.#today, 1)) };
    const activities = await this.#records('activities', past, fetchActivities, byStart);
    if (activities.some(isFromGarmin)) this.#reader.caller.note(GARMIN_CREDIT);
    return activities;
  }

  /** Activities arrive by themselves, so a source that lags looks for new ones before one is named as the latest. */
  async catchUp(): Promise<void> {
    const lately = { from: addDays(this.#today, -1), to: addDays(this.#today, 1) };
    if (this.#reader.source.mayLag) await this.#records('activities', lately, fetchActivities, byStart, true);
  }

  wellness(range: DateRange): Promise<readonly WellnessDay[]> {
    return this.#records('wellness', range, fetchWellness, () => '');
  }

  /** The entries that touch a range, those that began before it too, unless `lookBackDays` is 0. */
  async events(range: DateRange, lookBackDays = SHORT_ENTRY_DAYS): Promise<readonly CalendarEvent[]> {
    // Long entries are kept for an hour, so what begins after today is read with the range, afresh.
    const from = lookBackDays > 0 ? addDays(earlier(range.from, this.#today), -lookBackDays) : range.from;
    const found = await Promise.all([
      lookBackDays > 0 ? this.longEntriesBefore(from) : [],
      this.#startingIn({ from: later(ALL_TIME.from, from), to: range.to }),
    ]);
    return found.flat().filter((event) => overlaps(event, range));
  }

  /** The long entries that began before a date. While the service is out of reach, the mirror's last year stands in. */
  async longEntriesBefore(date: IsoDate): Promise<CalendarEvent[]> {
    if (date <= ALL_TIME.from) return [];
    const entries = await this.document(LONG_ENTRIES).catch((error) => {
      if (!failedWith(error, 'outage', 'quota')) throw error;
      return this.#startingIn({ from: addDays(date, -366), to: addDays(date, -1) });
    });
    return entries.filter((event) => event.date < date).sort(byDateAnd(({ id }) => String(id)));
  }

  #startingIn(range: DateRange): Promise<readonly CalendarEvent[]> {
    const order = ({ time = '00:00', id }: CalendarEvent): string => time + String(id).padStart(16, '0');
    return this.#records('events', range, fetchEvents, order);
  }

  fitnessModel(): Promise<FitnessModel> {
    return this.document(FITNESS_MODEL);
  }

  document<Query extends unknown[], Value>(document: CachedDocument<Query, Value>, ...query: Query): Promise<Value> {
    const life = typeof document.life === 'string' ? document.life : document.life(this.#today, ...query);
    return this.#reader.document(this.#scope, keyOf(document, query), life, (api) =>
      document.fetch(api, this.#athlete.id, ...query),
    );
  }

  /** The first day of the year in which the athlete's activities begin. */
  start(): Promise<IsoDate> {
    return this.document(FIRST_YEAR, Number(this.#today.slice(0, 4)));
  }

  /** That day, where it is known without a request, as after a sync. */
  #heldStart(): IsoDate | undefined {
    const { source, caller } = this.#reader;
    const held = source.mirror.document<IsoDate>(this.#scope, keyOf(FIRST_YEAR, [Number(this.#today.slice(0, 4))]));
    return held && isFresh(held, caller.now, source.freshness.olderMs) ? held.value : undefined;
  }

  /** Whether any activity is older than a date. */
  async hasActivityBefore(date: IsoDate): Promise<boolean> {
    const from = this.#heldStart();
    if (!from) return this.document(ANY_BEFORE, date);
    return (await this.activities({ from, to: earlier(addDays(date, -1), `${from.slice(0, 4)}-12-31`) })).length > 0;
  }

  /** From the mirror's rows where it has every year, and otherwise by one request in place of one for each. */
  async paceResults(): Promise<PaceResults> {
    const from = this.#heldStart();
    const older = from && { from, to: addDays(latestDays(this.#today).from, -1) };
    return older && this.#reader.holds({ scope: this.#scope, kind: 'activities', today: this.#today }, older)
      ? paceResultsOf(await this.activities(ALL_TIME))
      : this.document(PACE_RESULTS);
  }

  /** Tells the mirror of a write of ours. The days it touched are read again when next asked for. */
  noteWrite(kind: Kind, write: { saved?: Dated[]; removed?: (string | number)[]; stale: DateRange[] }): void {
    this.#reader.source.mirror.noteWrite({ scope: this.#scope, kind }, write);
  }

  /** A load or a planned workout changed on this date, and with it every later day's fitness. */
  expireFitness(from: IsoDate): void {
    this.noteWrite('wellness', { stale: [{ from, to: ALL_TIME.to }] });
  }

  /** Expires the documents that a write of ours outdates. */
  expireDocuments(written: Written, activityIds: readonly string[] = []): void {
    for (const key of keysExpiredBy(written, activityIds)) this.#reader.source.mirror.expireDocuments(this.#scope, key);
  }

  expire(range: DateRange): void {
    for (const kind of KINDS) this.noteWrite(kind, { stale: [range] });
    this.#reader.source.mirror.expireDocuments(this.#scope, '');
  }

  /** Fetches a range afresh. Starting over after each deadline, a long one would never end. */
  async refresh(range: DateRange): Promise<[readonly Activity[], readonly WellnessDay[], readonly CalendarEvent[]]> {
    const {
      source: { mirror },
      caller,
    } = this.#reader;
    const key = `unfinished ${range.from} ${range.to}`;
    const unfinished = mirror.document(this.#scope, key);
    if (unfinished && isFresh(unfinished, caller.now, RESUMABLE_MS)) mirror.removeDocument(this.#scope, key);
    else this.expire(range);
    return Promise.all([this.activities(range), this.wellness(range), this.events(range, 0)]).catch((error) => {
      if (error instanceof OutOfTime) mirror.saveDocument(this.#scope, key, true, caller.now);
      throw error;
    });
  }

  async #records<Row extends Dated>(
    kind: Kind,
    range: DateRange,
    fetch: (api: Api, athleteId: string, range: DateRange) => Promise<Row[]>,
    orderInDay: (row: Row) => string,
    isUrgent = false,
  ): Promise<readonly Row[]> {
    const to = earlier(range.to, addDays(this.#today, FURTHEST_AHEAD_DAYS));
    const isLong = kind === 'activities' && dayCount({ from: range.from, to }) > LONG_SPAN_DAYS;
    const from = isLong ? later(range.from, await this.start()) : range.from;
    if (from > to) return [];
    // Few athletes have wellness or a calendar so old, and a request for each of those years would find nothing.
    const sparseUntil = kind === 'activities' ? undefined : addDays(this.#today, -LONG_SPAN_DAYS);
    const beyond = kind === 'events' ? 366 : 1;
    const usual = { from: addDays(this.#today, -USUAL_DAYS - beyond), to: addDays(this.#today, beyond) };
    return this.#reader.records(
      { scope: this.#scope, kind, today: this.#today, sparseUntil, usual, isUrgent },
      { from, to },
      async (api, window) => (await fetch(api, this.#athlete.id, window)).sort(byDateAnd(orderInDay)),
    );
  }
}
