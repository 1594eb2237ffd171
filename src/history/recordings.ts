import { type CleanRecording, cleaned } from '../analysis/recording/clean/clean.ts';
import { type Timeline, timelineOf } from '../analysis/recording/timeline.ts';
import { unlessMissing } from '../intervals/errors.ts';
import { ignoredIn } from '../intervals/recordings/fetch.ts';
import type { Activity } from '../training/records/activity.ts';
import { withoutIgnored } from '../training/records/recording.ts';
import { isOnFoot } from '../training/sports.ts';
import { RECORDING } from './documents.ts';
import type { History } from './history.ts';

/** An activity's streams, cleaned and less what the athlete marked to be ignored; none for one entered by hand. */
export async function recordingOf(history: History, activity: Activity): Promise<CleanRecording | undefined> {
  const recording = await unlessMissing(history.document(RECORDING, activity));
  return recording?.time.length ? cleaned(withoutIgnored(recording, ignoredIn(activity)), activity) : undefined;
}

export async function timelineFor(history: History, activity: Activity): Promise<Timeline | undefined> {
  const recording = await recordingOf(history, activity);
  return recording && timelineOf(recording, isOnFoot(activity.sport ?? ''));
}
