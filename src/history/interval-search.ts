// Finds activities by their reps. The service's own search knows only its newest 100, and takes automatic laps for reps.

import { mayHoldReps, type Structure, structureIn } from '../analysis/recording/reps/structure.ts';
import { mapConcurrently } from '../lib/concurrency.ts';
import type { Activity, Interval } from '../training/records/activity.ts';
import { isOnFoot } from '../training/sports.ts';
import { INTERVALS } from './documents.ts';
import type { AthleteHistory } from './history.ts';
import { timelineFor } from './recordings.ts';

/** The activities whose laps come in one request. */
const BATCH = 100;
/** Each recording costs a request. */
const MOST_OPENED = 30;
const OPENED_TOGETHER = 4;

type Lapped = Activity & { intervals: readonly Interval[] };

/** An activity's reps with their rests, from its laps and its recording. */
export async function structureOf(context: AthleteHistory, activity: Lapped): Promise<Structure | undefined> {
  return structureIn(activity, context.athlete, await timelineFor(context.history, activity));
}

export async function withLaps({ history }: AthleteHistory, activities: readonly Activity[]): Promise<Lapped[]> {
  const details = await history.document(
    INTERVALS,
    activities.map(({ id }) => id),
  );
  return activities.map((one) => ({ ...one, intervals: details.find(({ id }) => id === one.id)?.intervals ?? [] }));
}

/** What `confirm` makes of the newest candidates that it accepts, newest first. Candidates come in date order. */
export async function findByReps<Match>(
  context: AthleteHistory & { note(text: string): void },
  candidates: readonly Activity[],
  limit: number,
  confirm: (activity: Activity, structure: Structure) => Match | undefined,
): Promise<Match[]> {
  const newestFirst = candidates.filter(({ restricted }) => !restricted).reverse();
  const matches: Match[] = [];
  const unopened: Activity[] = [];
  // Where there are requests enough for all, none is judged by its summary, and the answer is analyze_activity's.
  const opensAll = newestFirst.length <= MOST_OPENED;
  let [searched, opened, blank, passed] = [0, 0, 0, 0];
  let lapped: Lapped[] = [];
  while (matches.length < limit && searched < newestFirst.length) {
    if (lapped.length === 0) lapped = await withLaps(context, newestFirst.slice(searched, searched + BATCH));
    const some = lapped.splice(0, Math.min(OPENED_TOGETHER, limit - matches.length));
    const found = await mapConcurrently(some, async (activity) => {
      let structure = structureIn(activity, context.athlete);
      const needsGrade = structure !== undefined && isOnFoot(activity.sport ?? '');
      if (!structure && activity.source !== 'MANUAL') {
        if (!opensAll && !mayHoldReps(activity)) passed++;
        else if (opened++ < MOST_OPENED) {
          const timeline = await timelineFor(context.history, activity);
          structure = structureIn(activity, context.athlete, timeline);
          if (!timeline && activity.intervals.length === 0) blank++;
        } else unopened.push(activity);
      }
      const match = structure && confirm(activity, structure);
      if (!match || !needsGrade) return match;
      // The service adjusts laps for grade in its own way, so a match is shown as its recording has it.
      const recorded = await structureOf(context, activity);
      return recorded && confirm(activity, recorded);
    });
    for (const match of found) if (match) matches.push(match);
    searched += some.length;
  }
  if (searched < newestFirst.length)
    context.note(`Searched back to ${newestFirst[searched - 1]?.date}; there may be earlier matches.`);
  if (blank > 0)
    context.note(
      `Intervals.icu gave neither laps nor a recording for ${blank} of the activities, so their reps are unknown.`,
    );
  if (passed > 0)
    context.note(
      `${passed} races and easy sessions were judged by their laps alone. A range with up to ${MOST_OPENED} activities reads every recording.`,
    );
  if (unopened[0])
    context.note(
      `${unopened.length} activities up to ${unopened[0].date} were judged by their laps alone, so unmarked reps in them are missed. A range that ends there reads their recordings.`,
    );
  return matches;
}
