// Everything that the mirror keeps beside its dated rows: how each is fetched, how long it lasts, and what outdates it.
import { paceResultsOf } from '../analysis/thresholds/entered-races.ts';
import { type CurveRequest, fetchCurves } from '../intervals/activities/curves.ts';
import { fetchActivities, fetchActivityDetails, fetchResults } from '../intervals/activities/fetch.ts';
import { fetchChats, fetchMessages } from '../intervals/activities/messages.ts';
import { fetchOnRoute, fetchRoutes } from '../intervals/activities/routes.ts';
import { fetchCustomItems } from '../intervals/athlete/custom-items.ts';
import { fetchCustomFields } from '../intervals/athlete/profile.ts';
import { fetchForecasts } from '../intervals/athlete/weather.ts';
import type { Api } from '../intervals/client.ts';
import { ifOffered } from '../intervals/errors.ts';
import { fetchEvent, fetchEvents, fetchFitnessModel } from '../intervals/events/fetch.ts';
import { fetchGear } from '../intervals/gear/fetch.ts';
import { fetchAssignedPlan } from '../intervals/library/assigned-plan.ts';
import { fetchFolders } from '../intervals/library/fetch.ts';
import { fetchRecording } from '../intervals/recordings/fetch.ts';
import { ALL_TIME, addDays, type DateRange, daysUpTo, type IsoDate } from '../lib/dates.ts';
import type { Activity } from '../training/records/activity.ts';
import type { Freshness } from './coverage.ts';

/** What a commit of ours can change. */
export type Written = 'activities' | 'events' | 'messages' | 'library' | 'gear' | 'custom_items';

type Life = keyof Freshness;

export interface CachedDocument<Query extends unknown[], Value> {
  name: string;
  life: Life | ((today: IsoDate, ...query: Query) => Life);
  expiredBy: readonly Written[];
  fetch(api: Api, athleteId: string, ...query: Query): Promise<Value>;
  /** For a document about one activity: its id, then its version. Writes to other activities then leave it alone. */
  activityKey?(...query: Query): [id: string, ...version: unknown[]];
}

/** Filled as the documents are declared, so that none can be left out of expiry. */
const declared: CachedDocument<never, unknown>[] = [];

function cached<Query extends unknown[], Value>(document: CachedDocument<Query, Value>): CachedDocument<Query, Value> {
  declared.push(document);
  return document;
}

export const keyOf = <Query extends unknown[]>(document: CachedDocument<Query, unknown>, query: Query): string =>
  `${document.name} ${document.activityKey?.(...query).join(' ') ?? JSON.stringify(query)} `;

/** The beginnings of the keys that a write outdates. */
export function keysExpiredBy(written: Written, activityIds: readonly string[]): string[] {
  return declared
    .filter(({ expiredBy }) => expiredBy.includes(written))
    .flatMap(({ name, activityKey }) => (activityKey ? activityIds.map((id) => `${name} ${id} `) : `${name} `));
}

/** The first day of the year in which the activities begin, found by bisection. */
async function fetchFirstYear(api: Api, athleteId: string, thisYear: number): Promise<IsoDate> {
  let [empty, first] = [1969, thisYear];
  while (first - empty > 1) {
    const year = Math.floor((empty + first) / 2);
    const [last] = await fetchActivities(api, athleteId, { from: ALL_TIME.from, to: `${year}-12-31` }, 1);
    if (last) first = Math.min(year, Number(last.date.slice(0, 4)));
    else empty = year;
  }
  return `${first}-01-01`;
}

export const FIRST_YEAR = cached({ name: 'start', life: 'olderMs', expiredBy: ['activities'], fetch: fetchFirstYear });

export const ANY_BEFORE = cached({
  name: 'any-before',
  life: 'olderMs',
  expiredBy: ['activities'],
  fetch: async (api, athleteId, date: IsoDate) =>
    date > ALL_TIME.from &&
    (await fetchActivities(api, athleteId, { from: ALL_TIME.from, to: addDays(date, -1) }, 1)).length > 0,
});

export const CURVES = cached({
  name: 'curves',
  life: (today, { periods }: CurveRequest) =>
    periods.every((period) => period !== 'all' && period.to <= addDays(today, -14)) ? 'olderMs' : 'recentMs',
  expiredBy: ['activities'],
  fetch: fetchCurves,
});

/** For a mirror that lacks the years of activities behind a pace curve of all time. */
export const PACE_RESULTS = cached({
  name: 'pace-results',
  life: 'olderMs',
  expiredBy: ['activities'],
  fetch: async (api, athleteId) => paceResultsOf(await fetchResults(api, athleteId, ALL_TIME)),
});

/** The latest days, of which `PACE_RESULTS` may be out of date. */
export const latestDays = (today: IsoDate): DateRange => daysUpTo(today, 14);

/** Kept by when the service last analysed the activity, so that an edit on the website shows with the activity. */
export const RECORDING = cached({
  name: 'streams',
  life: 'olderMs',
  expiredBy: ['activities'],
  fetch: (api, _athleteId, activity: Activity) => fetchRecording(api, activity),
  activityKey: ({ id, sport, analyzed }: Activity) => [id, sport, analyzed],
});

export const INTERVALS = cached({
  name: 'intervals',
  life: 'recentMs',
  expiredBy: ['activities'],
  fetch: async (api, athleteId, ids: string[]) =>
    (await fetchActivityDetails(api, athleteId, ids)).map(({ id, intervals }) => ({ id, intervals })),
});

export const ROUTES = cached({ name: 'routes', life: 'recentMs', expiredBy: ['activities'], fetch: fetchRoutes });

export const ON_ROUTE = cached({
  name: 'route-activities',
  life: 'recentMs',
  expiredBy: ['activities'],
  fetch: fetchOnRoute,
});

/** With the time of its last comment known, a thread is kept until that changes. */
export const MESSAGES = cached({
  name: 'messages',
  life: (_today, _activityId: string, updated?: number) => (updated ? 'olderMs' : 'recentMs'),
  expiredBy: ['messages'],
  fetch: (api, _athleteId, activityId: string, _updated?: number) => fetchMessages(api, activityId),
  activityKey: (activityId: string, updated?: number) => [activityId, updated],
});

export const CHATS = cached({ name: 'chats', life: 'recentMs', expiredBy: ['messages'], fetch: fetchChats });

export const EVENT = cached({ name: 'event', life: 'recentMs', expiredBy: ['events'], fetch: fetchEvent });

/** An entry that lasts longer is among `LONG_ENTRIES`. */
export const SHORT_ENTRY_DAYS = 13;
const MAY_LAST = ['INJURED', 'SICK', 'HOLIDAY', 'NOTE', 'PLAN', 'TARGET', 'RACE_A', 'RACE_B', 'RACE_C'];

/** The service finds entries by their start alone, so the few that last long are asked for apart, from all time. */
export const LONG_ENTRIES = cached({
  name: 'long-entries',
  life: 'olderMs',
  expiredBy: ['events'],
  fetch: async (api, athleteId) =>
    (await fetchEvents(api, athleteId, ALL_TIME, MAY_LAST)).filter(
      ({ date, end_date }) => end_date > addDays(date, SHORT_ENTRY_DAYS),
    ),
});

export const FITNESS_MODEL = cached({
  name: 'fitness-model',
  life: 'olderMs',
  expiredBy: ['events'],
  fetch: async (api, athleteId) => (await ifOffered(fetchFitnessModel(api, athleteId))) ?? [],
});

export const LIBRARY = cached({ name: 'library', life: 'untoldMs', expiredBy: ['library'], fetch: fetchFolders });

export const ASSIGNED_PLAN = cached({
  name: 'assigned-plan',
  life: 'untoldMs',
  expiredBy: ['library'],
  fetch: async (api, athleteId) => (await ifOffered(fetchAssignedPlan(api, athleteId))) ?? {},
});

export const GEAR = cached({ name: 'gear', life: 'untoldMs', expiredBy: ['gear', 'activities'], fetch: fetchGear });

/** The same copy, for a reader that wants only the names, which change less often than the totals. */
export const GEAR_NAMES: typeof GEAR = { ...GEAR, life: 'olderMs' };

export const CUSTOM_ITEMS = cached({
  name: 'custom-items',
  life: 'untoldMs',
  expiredBy: ['custom_items'],
  fetch: fetchCustomItems,
});

export const CUSTOM_FIELDS = cached({
  name: 'custom-fields',
  life: 'olderMs',
  expiredBy: ['custom_items'],
  fetch: fetchCustomFields,
});

export const FORECAST = cached({ name: 'forecast', life: 'recentMs', expiredBy: [], fetch: fetchForecasts });
