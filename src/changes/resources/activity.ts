import { fetchActivity } from '../../intervals/activities/fetch.ts';
import {
  carriedOfActivity,
  deleteActivity,
  deleteTombstone,
  fetchDetails,
  fetchDetailsIn,
  updateActivity,
  uploadFile,
  upsertManual,
} from '../../intervals/activities/write.ts';
import { unlessMissing } from '../../intervals/errors.ts';
import { asObjects } from '../../intervals/wire/read.ts';
import { mapConcurrently } from '../../lib/concurrency.ts';
import { addDays } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import { round } from '../../lib/numbers.ts';
import { type Doubt, doubtIf } from '../../training/doubts/doubt.ts';
import { activityDoubts, SESSION_MEASURES } from '../../training/doubts/sessions.ts';
import { RATING_WORDS, ratingText } from '../../training/ratings.ts';
import { type ActivityDetail, startSecond } from '../../training/records/activity.ts';
import { sportFamily } from '../../training/sports.ts';
import { measured, minutes } from '../../training/units.ts';
import { type Conflict, type Content, type Edit, isPending, isWritten } from '../change.ts';
import type { Item, Resource, Scope } from '../resource.ts';
import {
  type ActivityContent,
  activityContent,
  activityLabel,
  FLAGS,
  freshManualId,
  type Heading,
  MANUAL,
  UPLOADED,
  USUAL_TIME,
} from './activity-content.ts';
import { refreshActivities } from './activity-mirror.ts';
import { allOf, implausible, pastActivities } from './conflicts.ts';

/** An upload's payload: the blob that holds the file, and the name to send it under. A file's further legs have only `is_leg`. */
export type Upload = { blob: string; file_name: string; is_leg?: boolean };

type Payload = Partial<Upload> & { unpins_load?: boolean };

const MOVED_DAYS = 92;
const SAME_START_S = 120;
/** Shorter than a transition, so that neighbouring legs are told apart. */
const SAME_LEG_S = 15;
/** A device's own recording of the same start is no leg of ours. */
const UPLOAD_SOURCES = ['UPLOAD', 'OAUTH_CLIENT'];

const secondsApart = (a: Heading, b: Heading): number => Math.abs(startSecond(a) - startSecond(b));

const hasAttachments = ({ service_fields }: ActivityDetail): boolean =>
  asObjects(service_fields.attachments).length > 0;

/** The live activities on and between the days of some starts. A file's day may be off by one in another time zone. */
export function activitiesAround(
  { account, athlete }: Scope,
  starts: readonly string[],
  days = 1,
): Promise<ActivityDetail[]> {
  const dates = starts.map((start) => start.slice(0, 10)).sort();
  const [first, last] = [dates[0], dates.at(-1)];
  if (!first || !last) return Promise.resolve([]);
  return fetchDetailsIn(account.api, athlete.id, { from: addDays(first, -days), to: addDays(last, days) });
}

const startsOf = (edits: Edit<ActivityContent>[]): string[] => present(edits.map(({ after }) => after?.start));

const isManualDelete = ({ before, after, unread }: Edit<ActivityContent>): boolean =>
  !after && !before?.recorded && !unread;

/** A manual entry whose answer never came may have been given another date since, which a repeat would overwrite. */
const mayHaveMoved = ({ unread, after }: Edit<ActivityContent>): boolean => Boolean(unread && !after?.recorded);

async function read(scope: Scope, edits: Edit<ActivityContent>[]): Promise<Item<ActivityContent, ActivityDetail>[]> {
  const { api } = scope.account;
  const ids = present(edits.map(({ id }) => id));
  const unknown = edits.filter(({ id }) => !id);
  const found = [
    ...(await activitiesAround(scope, startsOf(unknown), unknown.some(mayHaveMoved) ? MOVED_DAYS : 1)),
    // A restore is told from its neighbours by what stood beside it at its delete.
    ...(await activitiesAround(scope, present(edits.filter(isManualDelete).map(({ before }) => before?.start)))),
    ...(ids.length > 1 ? await fetchDetails(api, scope.athlete.id, ids) : []),
  ];
  // Only an activity's own route says for certain that it is gone.
  const missing = ids.filter((id) => !found.some((activity) => activity.id === id));
  const single = await mapConcurrently(missing, (id) => unlessMissing(fetchActivity(api, id)));
  const byId = new Map([...found, ...present(single)].map((activity) => [activity.id, activity]));
  return [...byId.values()].map((source) => {
    const content = activityContent(source);
    return {
      id: source.id,
      content,
      source,
      carried: content.recorded ? undefined : carriedOfActivity(source.service_fields),
    };
  });
}

/** The service knows a file by its bytes, so it would take the same ride again from a second device or format. */
async function doubleUploads(scope: Scope, edits: Edit<ActivityContent>[]): Promise<Conflict[]> {
  const starts = startsOf(edits.filter((edit) => isPending(edit) && !edit.before && edit.after?.recorded));
  return (await activitiesAround(scope, starts))
    .filter((activity) => starts.some((start) => secondsApart({ start }, activity) <= SAME_START_S))
    .map(({ id, name, start }) => ({
      id: `same start ${id}`,
      text: `activity ${JSON.stringify({ id, name, start })} starts at the same time, so this one may count twice`,
    }));
}

type Session = Pick<ActivityContent, 'start' | 'sport' | 'moving_s' | 'elapsed_s'>;

/** A session whose sport is hidden may be of any. */
function overlap(a: Session, b: Session): boolean {
  if (a.sport && b.sport && sportFamily(a.sport) !== sportFamily(b.sport)) return false;
  // Two sessions that were logged without a time only seem to coincide.
  if ([a, b].every(({ start }) => start.endsWith(`T${USUAL_TIME}:00`))) return false;
  const first = a.start <= b.start ? a : b;
  return secondsApart(a, b) < (first.elapsed_s ?? first.moving_s ?? SAME_START_S);
}

const WHEN_AND_WHAT = ['start', 'sport', 'moving_s', 'elapsed_s'] as const;

/** A session that is logged by hand, moved or made longer may be there already, as when a watch has recorded it. */
async function doubleEntries(scope: Scope, edits: Edit<ActivityContent>[]): Promise<Conflict[]> {
  const placed = edits.flatMap((edit) => {
    const { id, before, after } = edit;
    if (!after || !isPending(edit)) return [];
    const isPlaced = before ? WHEN_AND_WHAT.some((field) => before[field] !== after[field]) : !after.recorded;
    return isPlaced ? { id, after } : [];
  });
  const live = await activitiesAround(
    scope,
    placed.map(({ after }) => after.start),
  );
  const isLeaving = (activity: ActivityDetail): boolean =>
    edits.some(({ id, before, after }) =>
      before
        ? id === activity.id && (!after || placed.some((entry) => entry.id === id))
        : id === activity.id || (after?.external_id && after.external_id === activityContent(activity).external_id),
    );
  const meets = (other: ActivityDetail): boolean =>
    placed.some(({ id, after }) => {
      // A recording's length is not part of its content.
      const held = live.find((activity) => activity.id === id);
      return overlap(after.recorded ? { ...held, ...after } : after, other) && !(held && overlap(held, other));
    });
  return live
    .filter((activity) => meets(activity) && !isLeaving(activity))
    .map(({ id, name, start }) => ({
      id: `overlaps ${id}`,
      text: `activity ${JSON.stringify({ id, name, start })} overlaps it, so the session may count twice`,
    }));
}

async function doubtsOf(after: ActivityContent, scope: Scope, { id, before }: Edit<ActivityContent>): Promise<Doubt[]> {
  const isMeasured = SESSION_MEASURES.some((field) => after[field] !== before?.[field]);
  if (!isMeasured) return [];
  // A recording's measures are not part of its content.
  const date = after.start.slice(0, 10);
  const held = after.recorded
    ? (await scope.history.activities({ from: date, to: date })).find((one) => one.id === id)
    : undefined;
  const others = (await pastActivities(scope)).filter((one) => one.id !== id);
  return [
    ...activityDoubts({ ...held, ...after }, others, scope.athlete),
    ...doubtIf(after.load === 0 && before?.load, ['load'], `its load of ${before?.load} would become 0`),
  ];
}

function lostWith(
  { after, reverses }: Edit,
  { content, source }: Item<ActivityContent, ActivityDetail>,
): string | undefined {
  if (after) return undefined;
  // An undo deletes only a recording that came from the user's own file.
  if (content.recorded && !reverses) return 'its recording';
  if (source.chat_id || hasAttachments(source)) return 'its comments and attachments';
  return source.service_fields.icu_intervals_edited === true ? 'any intervals that were drawn on it' : undefined;
}

function show(content: ActivityContent, { athlete }: Scope): Content {
  const { feel, moving_s, elapsed_s, distance_m, climb_m, paired_event_id, ...rest } = content;
  return {
    ...Object.fromEntries(FLAGS.map((flag) => [flag, false])),
    ...rest,
    feel: ratingText(RATING_WORDS.feel, feel),
    paired_event_id: paired_event_id && Number(paired_event_id),
    moving_min: minutes(moving_s),
    elapsed_min: minutes(elapsed_s),
    ...measured('distance', distance_m, 'distance', athlete.units, 2),
    ...measured('climb', climb_m, 'height', athlete.units),
  };
}

export const activityResource: Resource<ActivityContent, ActivityDetail, Payload> = {
  name: 'activity',
  access: {
    read,
    refresh(scope, edits, items = []) {
      const written = items.filter((item) => edits.some((edit) => edit.id === item.id && isWritten(edit)));
      refreshActivities(
        scope,
        edits,
        written.map(({ source: { intervals: _, service_fields: __, ...activity } }) => activity),
      );
    },
    async create({ account, athlete }, edits, blob) {
      const [{ after: first, payload: upload }] = edits;
      if (!upload?.blob || !upload.file_name) return upload?.is_leg ? [] : upsertManual(account.api, athlete.id, edits);
      const file = new File([new Uint8Array(await blob(upload.blob))], upload.file_name);
      const ids = await uploadFile(account.api, athlete.id, file, first);
      // Where the service has split the file in another way, each leg is found by its start.
      return ids.length === edits.length || !upload.is_leg ? ids : [];
    },
    update({ account }, { id, before, after, payload }, { names }) {
      // Writing the service's own load would pin it, where it should follow later changes of threshold.
      const sent = payload?.unpins_load ? { ...after, load: undefined } : after;
      return updateActivity(account.api, id, { before, after: sent, names });
    },
    async remove({ account }, { id, key, before }) {
      await deleteActivity(account.api, id);
      if ([before.external_id, key].some((name) => name?.startsWith(UPLOADED))) await deleteTombstone(account.api, id);
    },
    batchSize: 50,
    references: { paired_event_id: 'event', gear_id: 'gear' },
  },
  showing: {
    label: activityLabel,
    show,
    report: ({ source }) => ({ load: round(source.load), paired_event_id: source.paired_event_id }),
  },
  verification: {
    touchedFieldsOnly: true,
    // Streams that were not listed when the file was read back are the service's reading of it.
    derived: ({ recorded, stream_types }) => (recorded ? ['start', ...(stream_types ? [] : ['stream_types'])] : []),
    madeBy: ({ content, source }, { after, payload }) =>
      payload?.is_leg
        ? UPLOAD_SOURCES.includes(source.source ?? '') && secondsApart(content, after) <= SAME_LEG_S
        : content.external_id === after.external_id,
    standsFor: (found, gone) => found.sport === gone.sport && found.start.slice(0, 10) === gone.start.slice(0, 10),
    isRepeatable: true,
    part: 'activity_streams',
    setLater: ['paired_event_id', 'race', 'external_id'],
  },
  safety: {
    conflicts: allOf(doubleUploads, doubleEntries, implausible(doubtsOf)),
    loss: lostWith,
    deletion({ id, source }, _, edits) {
      // The service pairs a new activity by itself, which must not keep its create from being undone.
      const isUndone = edits.some((edit) => edit.id === id && edit.reverses);
      if (source.paired_event_id && !isUndone) return { kept: 'it is paired with a planned workout' };
      if (hasAttachments(source)) return { kept: 'its attachments could not be restored' };
      return source.chat_id ? { kept: 'it has comments' } : undefined;
    },
    irreversible: ({ before, after }) =>
      !after && before?.recorded
        ? 'a deleted recording is gone for good (download_activity saves a copy first)'
        : undefined,
    undoCaveat({ before, after }) {
      if (!after && !before?.recorded && before?.external_id && !before.external_id.startsWith(MANUAL))
        return 'the app that logged this activity will not recognise a restored one';
      return before && after?.gear_id && !before.gear_id ? 'only the website can take gear off an activity' : undefined;
    },
    restored: (content) => ({ ...content, external_id: freshManualId() }),
  },
};
