import type { Activity, ActivityDetail } from '../../training/records/activity.ts';
import type { Ignored, RawSamples, Recording } from '../../training/records/recording.ts';
import { cadenceFactor } from '../activities/read.ts';
import type { Api } from '../client.ts';
import { asNumber, asObjects, asPositive, asText, recordsOf, scaled, type Wire } from '../wire/read.ts';

const CHANNELS = new Map([
  ['watts', ['power']],
  ['heartrate', ['hr']],
  ['velocity_smooth', ['speed']],
  ['temp', ['temperature']],
  ['latlng', ['lat', 'lng']],
]);

/** The channels that hold one of the service's streams. A second one comes from `data2`. */
export function channelsOf(streamType: string): string[] {
  return CHANNELS.get(streamType) ?? [streamType, `${streamType}_2`];
}

function readChannels(wire: Wire<'ActivityStream'>, sport: string | undefined): [string, RawSamples][] {
  const type = asText(wire.type) ?? '';
  const factor = type === 'cadence' ? cadenceFactor(sport) : 1;
  // A heart-rate dropout is sent as 0.
  const read = type === 'heartrate' ? asPositive : (value: unknown) => scaled(value, factor);
  return channelsOf(type).flatMap((name, index) => {
    const data = [wire.data, wire.data2][index];
    const samples = Array.isArray(data) ? data.map((value) => read(value) ?? null) : [];
    return samples.some((value) => value !== null) ? [[name, samples]] : [];
  });
}

/** Every stream as recorded, whatever the athlete has since marked to be ignored. */
export async function fetchRecording(api: Api, { id, sport }: Pick<Activity, 'id' | 'sport'>): Promise<Recording> {
  const reply = api.GET('/activity/{id}/streams{ext}', { params: { path: { id, ext: '.json' } } });
  const streams = await recordsOf(reply, (wire) => readChannels(wire, sport));
  const { time = [], ...channels } = Object.fromEntries(streams.flat());
  // Unless streams are named, the recorded power is renamed, and `watts` may be there only if it was corrected.
  if (channels.raw_watts) channels.power ??= channels.raw_watts;
  // A sample without a time takes none up.
  return { time: time.map((second) => second ?? 0), channels };
}

const PACE_CHANNELS = ['speed', 'distance'];

/** What the athlete told the service to disregard. Only an activity's detail names parts of it. */
export function ignoredIn(activity: Activity | ActivityDetail): Ignored[] {
  const wire: Wire<'Activity'> = 'service_fields' in activity ? activity.service_fields : {};
  const channels = (power: unknown, hr: unknown, pace: unknown): string[] => [
    ...(power ? ['power'] : []),
    ...(hr ? ['hr'] : []),
    ...(pace ? PACE_CHANNELS : []),
  ];
  return [
    { channels: channels(activity.ignore_power, activity.ignore_hr, activity.ignore_pace || wire.ignore_velocity) },
    ...asObjects(wire.ignore_parts).map((part) => ({
      channels: channels(part.power, part.hr, part.pace),
      start_index: asNumber(part.start_index),
      end_index: asNumber(part.end_index),
    })),
  ].filter((ignored) => ignored.channels.length > 0);
}
