// The one place that says which activities are in doubt, and what of them still counts.

import { keysOf } from '../../lib/objects.ts';
import type { Activity, Doubts } from '../../training/records/activity.ts';
import { HIGHEST_HR, USUAL_MAX_HR } from '../recording/clean/sensors.ts';
import { twinsIn } from './duplicates.ts';
import { implausiblyFast, wasLeftRunning } from './pace.ts';

export const hasImplausibleHr = ({ max_hr, avg_hr }: Activity): boolean => (max_hr ?? avg_hr ?? 0) > HIGHEST_HR;

function marked(activities: readonly Activity[]): readonly Activity[] {
  const twins = new Map(twinsIn(activities).map((pair) => [pair.poorer, pair]));
  const tooFast = implausiblyFast(activities);
  return activities.map((activity) => {
    const twin = twins.get(activity);
    const doubts: Doubts = {
      duplicate_of: twin?.kind === 'overlap' ? undefined : twin?.better.id,
      overlaps: twin?.kind === 'overlap' ? twin.better.id : undefined,
      implausible_pace: tooFast.has(activity) || undefined,
      implausible_hr: hasImplausibleHr(activity) || undefined,
      implausible_time: wasLeftRunning(activity) || undefined,
    };
    const isInDoubt = twin || doubts.implausible_pace || doubts.implausible_hr || doubts.implausible_time;
    // A spread would give each copy a shape of its own in V8, which slows every later pass over the list.
    return isInDoubt ? Object.assign({}, activity, { doubts }) : activity;
  });
}

/** By a list's first record. The mirror hands out the same records until they change. */
const lastJudged = new WeakMap<Activity, Record<'given' | 'result', readonly Activity[]>>();

/** Activities in order of their start, with `doubts` on those that the others put in doubt. */
export function judged(given: readonly Activity[]): readonly Activity[] {
  const [first] = given;
  if (!first) return given;
  const last = lastJudged.get(first);
  if (last?.given === given) return last.result;
  if (last?.given.length === given.length && last.given.every((one, at) => one === given[at])) return last.result;
  const result = marked(given);
  lastJudged.set(first, { given, result });
  return result;
}

type ByDoubt = Record<keyof Doubts, Activity[]>;

/** A reply asks this of one list several times, and the list may be a whole history. */
const sortedLists = new WeakMap<readonly Activity[], ByDoubt>();

/** The judged activities that have each doubt. The list must not change afterwards. */
export function byDoubt(activities: readonly Activity[]): ByDoubt {
  const known = sortedLists.get(activities);
  if (known) return known;
  const found: ByDoubt = {
    duplicate_of: [],
    overlaps: [],
    implausible_pace: [],
    implausible_hr: [],
    implausible_time: [],
  };
  const kinds = keysOf(found);
  for (const one of activities) if (one.doubts) for (const kind of kinds) if (one.doubts[kind]) found[kind].push(one);
  sortedLists.set(activities, found);
  return found;
}

export const anyWith = (doubt: keyof Doubts, activities: readonly Activity[]): boolean =>
  activities.some(({ doubts }) => doubts?.[doubt]);

/** Each session once, by its better record. */
export const withoutDuplicates = (activities: readonly Activity[]): Activity[] =>
  activities.filter(({ doubts }) => !doubts?.duplicate_of);

/** To set against a plan, where a copy is no unplanned session. One that is paired stays. */
export const eachSessionOnce = (activities: readonly Activity[]): Activity[] =>
  judged(activities).filter(({ doubts, paired_event_id }) => !doubts?.duplicate_of || paired_event_id);

/** Without the copies, and without those whose distance cannot be right. */
export const withoutImplausible = (activities: readonly Activity[]): Activity[] =>
  activities.filter(({ doubts }) => !doubts?.duplicate_of && !doubts?.implausible_pace);

/** An activity less the figures that are beyond belief. Its load still counts. */
export function believedOf(activity: Activity): Activity {
  const { doubts } = activity;
  if (!doubts) return activity;
  const noPace = { distance_m: undefined, speed_mps: undefined, gap_mps: undefined, max_speed_mps: undefined };
  // A moment's false peak hardly moves the mean, but a mean above the athlete's maximum is false too.
  const isMeanFalse = (activity.avg_hr ?? 0) > (activity.thresholds?.max_hr ?? USUAL_MAX_HR);
  const noMean = isMeanFalse && { avg_hr: undefined, power_per_beat: undefined, decoupling_pct: undefined };
  const noHr = { max_hr: undefined, ...noMean };
  const noTime = { moving_s: undefined, elapsed_s: undefined, speed_mps: undefined, gap_mps: undefined };
  return {
    ...activity,
    ...(doubts.implausible_pace && noPace),
    ...(doubts.implausible_hr && noHr),
    ...(doubts.implausible_time && noTime),
  };
}

/** What means, records, rankings and estimates rest on. */
export const believed = (activities: readonly Activity[]): Activity[] => withoutDuplicates(activities).map(believedOf);

/** A total is the service's own, doubts and all. Any other figure rests on what is believed. */
export const countedFor = ({ rollUp }: { rollUp: string }, activities: readonly Activity[]): readonly Activity[] =>
  rollUp === 'sum' ? activities : believed(activities);
