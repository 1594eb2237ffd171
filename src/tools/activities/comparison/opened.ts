import { allFaultsInWords } from '../../../analysis/recording/faults.ts';
import { withoutFaults } from '../../../analysis/recording/figures.ts';
import { type Structure, structureIn } from '../../../analysis/recording/reps/structure.ts';
import { timelineOf } from '../../../analysis/recording/timeline.ts';
import { recordingOf } from '../../../history/recordings.ts';
import type { Activity } from '../../../training/records/activity.ts';
import type { Athlete } from '../../../training/records/athlete.ts';
import { isOnFoot } from '../../../training/sports.ts';
import type { ActivityContext } from '../../kit/lookups/activity.ts';

interface Opened {
  activity: Activity;
  owner: Athlete;
  structure?: Structure;
}

/** The recording is read for its reps, so its faults are kept out of the whole activity's figures too. */
export async function openCompared({ activity, athlete: owner, history, note }: ActivityContext): Promise<Opened> {
  const recording = await recordingOf(history, activity);
  const timeline = recording && timelineOf(recording, isOnFoot(activity.sport ?? ''));
  const structure = structureIn(activity, owner, timeline);
  if (!timeline || recording.faults.length === 0) return { activity, owner, structure };
  note(`Left out of ${activity.id} as faulty: ${allFaultsInWords(recording.faults)}. Its load still counts that.`);
  return { activity: withoutFaults(activity, timeline, recording.faults), owner, structure };
}
