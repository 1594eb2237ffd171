import * as z from 'zod';
import type { CleanRecording } from '../../../analysis/recording/clean/clean.ts';
import { basisFor } from '../../../analysis/recording/efforts.ts';
import { type Extent, parsePoint, windowOf } from '../../../analysis/recording/extent.ts';
import { allFaultsInWords } from '../../../analysis/recording/faults.ts';
import { type Recorded, sliceOf, type Timeline, timelineOf } from '../../../analysis/recording/timeline.ts';
import { thresholdsOn } from '../../../analysis/thresholds/in-force.ts';
import { recordingOf } from '../../../history/recordings.ts';
import { ignoredIn } from '../../../intervals/recordings/fetch.ts';
import { UserError } from '../../../lib/errors.ts';
import { round } from '../../../lib/numbers.ts';
import type { Span } from '../../../lib/samples.ts';
import { isOnFoot } from '../../../training/sports.ts';
import { type ActivityContext, refuseRestricted } from './activity.ts';

/** One activity's recording, ready to analyse. All but `note` is plain data. */
export interface OpenRecording extends Pick<ActivityContext, 'activity' | 'note'>, Recorded {
  whole: Timeline;
  /** The part of `whole` that `timeline` holds. */
  window: Span;
}

export interface RecordingContext extends OpenRecording, ActivityContext {
  recording: CleanRecording;
}

const point = z.string().max(40).transform(parsePoint).optional();

export const windowArguments = {
  start: point.describe('From, e.g. 90min, 10km, last 5km'),
  end: point.describe('Default the finish'),
};

export async function openRecording(
  context: ActivityContext,
  { start, end }: { start?: Extent; end?: Extent },
): Promise<RecordingContext> {
  const { activity, athlete, history } = context;
  refuseRestricted(activity);
  const recording = await recordingOf(history, activity);
  if (!recording) {
    throw new UserError(
      `Activity ${activity.id} has no recording, as when one is entered by hand. get_activity has its summary.`,
    );
  }
  for (const { channels, start_index } of ignoredIn(activity)) {
    const where = start_index === undefined ? 'this activity' : 'a part of this activity';
    context.note(`Left out, as Intervals.icu is set to ignore it for ${where}: ${channels.join(', ')}.`);
  }
  if (recording.faults.length > 0) context.note(`Left out as faulty: ${allFaultsInWords(recording.faults)}.`);
  if (recording.calibration)
    context.note(
      `Distance and pace are scaled by ${round(recording.calibration, 3)}, to the treadmill's calibrated total.`,
    );
  const sport = activity.sport ?? '';
  const whole = timelineOf(recording, isOnFoot(sport));
  const window = windowOf(whole, start, end);
  return {
    ...context,
    sport,
    recording,
    whole,
    window,
    timeline: sliceOf(whole, window),
    thresholds: thresholdsOn(athlete, activity),
    basis: basisFor(sport, { power: Boolean(whole.power), pace: Boolean(whole.metres) }),
  };
}
