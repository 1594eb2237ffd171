import * as z from 'zod';
import { recordedChannels, STATISTICS, sampled } from '../../analysis/recording/sampling.ts';
import { showChannel } from '../../analysis/recording/shown.ts';
import { channelsOf } from '../../intervals/recordings/fetch.ts';
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { defineActivityTool } from '../kit/lookups/activity.ts';
import { openRecording, windowArguments } from '../kit/lookups/recording.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { named } from './rows.ts';

const USUAL = ['distance', 'power', 'hr', 'speed', 'cadence', 'altitude'];

/** The streams that the activity has, of those named. It fails only if it has none of them. */
function channelsNamed(names: string[], available: string[], note: (text: string) => void): string[] {
  const matching = (name: string): string[] =>
    available.filter((channel) => (name === 'pace' ? ['speed'] : channelsOf(name)).includes(channel));
  const found = [...new Set(names.flatMap(matching))];
  const missing = [...new Set(names)].filter((name) => name !== 'time' && matching(name).length === 0);
  if (missing.length === 0) return found;
  const lack = `This activity has no stream ${missing.map((name) => JSON.stringify(name)).join(', ')}.`;
  if (found.length === 0) throw new UserError(`${lack} Choose from: ${JSON.stringify(available)}`);
  note(lack);
  return found;
}

export const getActivityStreams = defineActivityTool({
  name: 'get_activity_streams',
  title: 'Get activity streams',
  description:
    "A recording's samples, averaged down to points, with exact statistics. Use for raw data; else analyze_activity.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'raw second-by-second data, time series, samples, points',
    'power, heart rate, cadence, altitude or temperature trace of a ride',
    'gps track, latitude and longitude coordinates',
    'dump the values for my spreadsheet or script',
    'median, maximum or percentile over part of an activity',
    'what the sensor recorded at one moment',
  ],
  input: {
    streams: z.array(z.string().max(80)).max(20).optional().describe('E.g. power, hr, latlng; default the usual ones'),
    ...windowArguments,
    points: z.number().int().min(1).max(1000).default(60).describe('Most rows; default 60'),
  },
  async handler(args, context) {
    const opened = await openRecording(context, args);
    const { recording, timeline } = opened;
    const available = recordedChannels(recording);
    const chosen = args.streams
      ? channelsNamed(args.streams, available, context.note)
      : USUAL.filter((name) => available.includes(name));
    const { samples, elapsed, channels } = sampled(recording, timeline, chosen, args.points);
    const rows = elapsed.map((elapsed_s, row) =>
      Object.assign({ elapsed_s }, ...channels.map(({ name, points }) => showChannel(name, points[row], opened))),
    );
    const statistics = channels.flatMap(({ name, statistics: found }) => {
      if (!found) return [];
      const [stream = name] = Object.keys(showChannel(name, 0, opened));
      const cells = STATISTICS.map((label, at) => [label, showChannel(name, found.values[at], opened)[stream]]);
      return { stream, sample_s: found.seconds, ...Object.fromEntries(cells) };
    });
    const sampling =
      samples <= args.points
        ? 'every sample'
        : `${samples} samples reduced to means over ${round(timeline.length / args.points, 1)} recorded seconds from elapsed_s; positions are at that second`;
    const others = available.filter((name) => !chosen.includes(name));
    return {
      ...named(context.activity),
      sampling,
      statistics: tableIfAny(statistics),
      samples: table(rows),
      other_streams: others.length > 0 ? others : undefined,
    };
  },
});
