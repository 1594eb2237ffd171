import { SPORTS } from '../../training/sports.ts';
import { chooseLoad } from '../recording/summary.ts';
import { found, invalid } from '../refusal.ts';
import { completeActivity, countOnGear, pair, pairByDay, storeActivity, unpair } from '../state/activities.ts';
import { byId, merge, pick, put, removeWhere } from '../state/rows.ts';
import { dayOf, inUtc, localTime } from '../state/time.ts';
import type { Activity, Row } from '../state/wire.ts';
import { activityReplies } from './activities.ts';
import { type Call, type Handlers, readableActivity } from './call.ts';
import { eventInPath } from './events.ts';
import { fileHash } from './files.ts';
import { effective, inBulk } from './writes.ts';

const READ_ONLY = [
  'id',
  'icu_athlete_id',
  'source',
  'start_date',
  'created',
  'icu_ctl',
  'icu_atl',
  'compliance',
  'session_rpe',
  'icu_chat_id',
  'stream_types',
];
const SCALES = { icu_rpe: 10, feel: 5 };
const IGNORE_FLAGS = ['icu_ignore_power', 'icu_ignore_hr', 'ignore_pace'];

function checked({ account }: Call, activity: Activity, stored?: Activity): Activity {
  if (!SPORTS.includes(activity.type ?? '')) throw invalid(`Invalid type: ${activity.type}`);
  for (const [field, top] of Object.entries(SCALES)) {
    const rating = Number(activity[field] ?? 1);
    if (rating < 1 || rating > top) throw invalid(`Invalid ${field}: ${rating}`);
  }
  const { icu_rpe, moving_time, gear } = activity;
  // A recorded account names gear whose list was not recorded.
  if (gear && gear.id !== stored?.gear?.id && !byId(account.gear, gear.id)) throw invalid(`Invalid gear: ${gear.id}`);
  return merge(activity, {
    gear: gear && { id: gear.id },
    session_rpe: icu_rpe && moving_time ? Math.round((icu_rpe * moving_time) / 60) : -1,
  });
}

function computeMeasures({ quirks }: Call, activity: Activity): void {
  if (!quirks.manualMeasuresComputed || activity.source !== 'MANUAL') return;
  const watts = Math.round(Number(activity.icu_joules) / Number(activity.icu_recording_time));
  merge(activity, { icu_average_watts: watts || -1, distance: activity.icu_distance ?? -1 });
}

function update(call: Call, stored: Activity, body: Row): Activity {
  const { account, quirks } = call;
  const changes = effective(call, body, quirks.pairingByPutIgnored ? [...READ_ONLY, 'paired_event_id'] : READ_ONLY);
  // Neither null nor an empty object takes the gear off.
  if (!(changes.gear as Row | undefined)?.id) delete changes.gear;
  const activity = checked(call, merge({ ...stored }, changes), stored);
  computeMeasures(call, activity);
  if (changes.start_date_local) {
    activity.start_date_local = localTime(changes.start_date_local, 'start date');
    activity.start_date = inUtc(account.timeZone, activity.start_date_local);
  }
  const flagged = IGNORE_FLAGS.some((flag) => Boolean(activity[flag]) !== Boolean(stored[flag]));
  if (changes.icu_training_load === -1 || (flagged && changes.icu_training_load === undefined)) {
    chooseLoad(activity, account.settingsFor(activity.type)?.load_order);
  }
  const event = byId(account.events, activity.paired_event_id);
  if (changes.paired_event_id === -1) unpair(activity);
  else if (changes.paired_event_id !== undefined) {
    pair(activity, found(event, 'Event not found'));
    for (const other of account.knownActivities())
      if (other !== stored && other.paired_event_id === event?.id) unpair(other);
  } else if (event && 'icu_training_load' in changes) pair(activity, event);
  countOnGear(account, stored, -1);
  countOnGear(account, activity, 1);
  return put(account.activities, stored, activity);
}

function createManual(call: Call, body: Row): Activity {
  const { account, caller } = call;
  const given = merge({} as Row, effective(call, body, READ_ONLY));
  const start_date_local = localTime(given.start_date_local, 'start date');
  if (!given.type) throw invalid('Missing type');
  if (dayOf({ start_date_local }) > account.today) throw invalid('Activity date cannot be in the future');
  const own = { source: 'MANUAL', oauth_client_id: caller.appId, compliance: 0 };
  const activity = checked(call, completeActivity(account, { ...given, ...own }));
  computeMeasures(call, activity);
  const event = byId(account.events, activity.paired_event_id);
  if (event) pair(activity, event);
  else pairByDay(account, activity);
  countOnGear(account, activity, 1);
  storeActivity(account, activity);
  return activity;
}

export const activityWriteRoutes: Handlers = {
  'PUT /activity/{id}': (call) => {
    const stored = readableActivity(call, 'Cannot update this activity via the API');
    return activityReplies(call, [update(call, stored, call.body)])[0];
  },

  'POST /athlete/{id}/activities/manual': (call) => activityReplies(call, [createManual(call, call.body)])[0],

  'POST /athlete/{id}/activities/manual/bulk': (call) => {
    const { activities } = call.account;
    const saved = inBulk(call, activities, (item) => {
      const stored = activities.find(
        ({ external_id, oauth_client_id }) =>
          external_id && external_id === item.external_id && oauth_client_id === call.caller.appId,
      );
      return stored ? update(call, stored, item) : createManual(call, item);
    });
    return activityReplies(call, saved);
  },

  'POST /athlete/{id}/events/{eventId}/mark-done': (call) => {
    const event = eventInPath(call);
    const planned = pick(event, ['start_date_local', 'type', 'name', 'moving_time', 'distance', 'icu_training_load']);
    return activityReplies(call, [createManual(call, { ...planned, paired_event_id: event.id })])[0];
  },

  'DELETE /activity/{id}': ({ account, params }) => {
    const activity = found(removeWhere(account.activities, ({ id }) => id === params.id)[0]);
    const { id } = activity;
    const file = account.files[id];
    countOnGear(account, account.hidden.get(id) ?? activity, -1);
    if (activity.source !== 'MANUAL') account.tombstones.set(id, file && fileHash(file));
    for (const byActivity of [account.streams, account.intervals, account.files]) delete byActivity[id];
    return { icu_athlete_id: account.id, id };
  },

  'DELETE /activity/{id}/tombstone': ({ account, params }) => void account.tombstones.delete(params.id ?? ''),
};
