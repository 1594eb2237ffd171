// Sessions that were recorded twice, and different ones that claim the same time.

import { groupBy } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import { type Activity, startSecond } from '../../training/records/activity.ts';
import { sportFamily } from '../../training/sports.ts';

const LONGEST_ACTIVITY_S = 86_400;
const SAME_START_S = 120;
const NEIGHBOURS = 5;
/** The least that the smaller of two figures is of the larger: for two devices, and for a plan and what was done. */
const ALIKE = { recorded: 0.8, planned: 0.6, equal: 0.99 };
/** What a watch calls a session when it was not told the sport. */
const ANY_SPORT = ['Workout', 'Other'];

export interface Twins {
  /** Only an overlap may be two sessions. */
  kind: 'copy' | 'marked_done' | 'overlap';
  better: Activity;
  poorer: Activity;
}

const lengthOf = ({ elapsed_s, moving_s }: Activity): number =>
  Math.min(LONGEST_ACTIVITY_S, elapsed_s ?? moving_s ?? 0);
const movingOf = (activity: Activity): number => activity.moving_s ?? lengthOf(activity);
const hasNoTime = ({ start }: Activity): boolean => start.endsWith('T00:00:00');
const isManual = ({ source }: Activity): boolean => source === 'MANUAL';
const likeness = (a = 0, b = 0): number => (a && b ? Math.min(a, b) / Math.max(a, b) : 0);
const isSameSport = (a: Activity, b: Activity): boolean => sportFamily(a.sport ?? '') === sportFamily(b.sport ?? '');

function clashOf(first: Activity, second: Activity, apart: number): Twins['kind'] | undefined {
  // Entries without a time of day all start at midnight, so only their figures can tell.
  if (hasNoTime(first) || hasNoTime(second)) {
    const isEqual = lengthOf(first) === lengthOf(second) && first.distance_m === second.distance_m;
    return apart === 0 && first.sport === second.sport && lengthOf(first) > 0 && isEqual ? 'copy' : undefined;
  }
  if (first.restricted || second.restricted) return apart <= SAME_START_S ? 'copy' : undefined;
  const shared = Math.min(lengthOf(first) - apart, lengthOf(second));
  if (shared <= SAME_START_S) return undefined;
  const isOneSport = isSameSport(first, second) || [first, second].some(({ sport = '' }) => ANY_SPORT.includes(sport));
  const alike = Math.max(likeness(movingOf(first), movingOf(second)), likeness(first.distance_m, second.distance_m));
  // One file may only have been paused while the other was recorded.
  const span = lengthOf(first) + lengthOf(second) - shared;
  if (movingOf(first) + movingOf(second) - span <= SAME_START_S && apart > SAME_START_S) return undefined;
  const isMostly = shared >= ALIKE.recorded * Math.min(lengthOf(first), lengthOf(second));
  // The same figures under a clock that is wrong.
  const isEqual =
    Math.min(likeness(movingOf(first), movingOf(second)), likeness(first.distance_m, second.distance_m)) >= ALIKE.equal;
  return isOneSport && (isEqual || (isMostly && alike >= ALIKE.recorded)) ? 'copy' : 'overlap';
}

/** What a record holds, the weightiest first. */
function worthOf(activity: Activity): number[] {
  const { restricted, avg_w, avg_hr, distance_m, cadence, load } = activity;
  const measures = [avg_w, avg_hr, distance_m, cadence, load].filter(Boolean).length;
  return [Number(!restricted), Number(!isManual(activity)), measures, movingOf(activity)];
}

function ranked(first: Activity, second: Activity): Omit<Twins, 'kind'> {
  const theirs = worthOf(second);
  const lead = worthOf(first)
    .map((worth, at) => worth - (theirs[at] ?? 0))
    .find(Boolean);
  return (lead ?? 0) < 0 ? { better: second, poorer: first } : { better: first, poorer: second };
}

/** A workout that was ticked off by hand, and then arrived from the device as well. */
function markedDoneIn(day: readonly Activity[]): Twins[] {
  const recorded = new Set(day.filter((activity) => !isManual(activity) && !activity.restricted));
  const ticked = day.filter((activity) => isManual(activity) && (activity.paired_event_id || hasNoTime(activity)));
  return ticked.flatMap((poorer): Twins[] => {
    const fit = (other: Activity): number =>
      Math.max(likeness(movingOf(poorer), movingOf(other)), likeness(poorer.distance_m, other.distance_m));
    const event = poorer.paired_event_id;
    const [better] = [...recorded]
      .filter((other) => isSameSport(poorer, other) && (!event || (other.paired_event_id ?? event) === event))
      .filter((other) => fit(other) >= (event ? ALIKE.planned : ALIKE.recorded))
      .sort((a, b) => fit(b) - fit(a));
    if (!better) return [];
    recorded.delete(better);
    return [{ kind: 'marked_done', better, poorer }];
  });
}

type Pair = [first: Activity, second: Activity, apart: number];

/** In UTC, since a copy may come with another time zone. One without an offset has that of the one before. */
function byInstant(activities: readonly Activity[]): { activity: Activity; start: number }[] {
  let offset = activities.find(({ utc_offset_s }) => utc_offset_s !== undefined)?.utc_offset_s ?? 0;
  const timed = activities.map((activity) => {
    offset = activity.utc_offset_s ?? offset;
    return { activity, start: startSecond(activity) - offset };
  });
  return timed.sort((a, b) => a.start - b.start);
}

/** Each activity with the few before it that are still going on at its start. */
function pairsIn(activities: readonly Activity[]): Pair[] {
  const pairs: Pair[] = [];
  let going: { first: Activity; start: number; end: number }[] = [];
  for (const { activity: second, start } of byInstant(activities)) {
    going = going.filter(({ end }) => end >= start).slice(-NEIGHBOURS);
    for (const { first, start: firstStart } of going) pairs.push([first, second, start - firstStart]);
    going.push({ first: second, start, end: start + Math.max(SAME_START_S, lengthOf(second)) });
  }
  return pairs;
}

/** One recording of a session that another device saved in parts, such as warm-up, reps and cool-down. */
function spanningIn(pairs: readonly Pair[]): Twins[] {
  const nested = pairs
    .filter(([a, b]) => isSameSport(a, b) && !hasNoTime(a) && !hasNoTime(b))
    .map(([a, b]) => (lengthOf(a) > lengthOf(b) ? { whole: a, part: b } : { whole: b, part: a }))
    .filter(({ whole, part }) => movingOf(part) < ALIKE.recorded * movingOf(whole));
  return [...groupBy(nested, ({ whole }) => whole)].flatMap(([whole, own]): Twins[] => {
    const parts = own.map(({ part }) => part).sort((a, b) => movingOf(b) - movingOf(a));
    const measures = [movingOf, ({ distance_m = 0 }: Activity): number => distance_m];
    const isAll = measures.every((of) => likeness(sum(parts.map(of)), of(whole)) >= ALIKE.recorded);
    return parts[0] && isAll ? [{ kind: 'copy', better: parts[0], poorer: whole }] : [];
  });
}

/** Takes activities in order of their start. None is the poorer of two pairs. */
export function twinsIn(activities: readonly Activity[]): Twins[] {
  const manualDays = new Set(activities.filter(isManual).map(({ date }) => date));
  const onManualDays = activities.filter(({ date }) => manualDays.has(date));
  const marked = [...groupBy(onManualDays, ({ date }) => date).values()].flatMap(markedDoneIn);
  const pairs = pairsIn(activities);
  const spanning = spanningIn(pairs);
  const wholes = new Set(spanning.map(({ poorer }) => poorer));
  const others = pairs.flatMap(([first, second, apart]) => {
    const kind = wholes.has(first) || wholes.has(second) ? undefined : clashOf(first, second, apart);
    return kind ? { kind, ...ranked(first, second) } : [];
  });
  const surestFirst = [...marked, ...spanning, ...others].sort(
    (a, b) => Number(a.kind === 'overlap') - Number(b.kind === 'overlap'),
  );
  return [...groupBy(surestFirst, ({ poorer }) => poorer).values()]
    .map(([twins]) => twins)
    .sort((a, b) => a.poorer.start.localeCompare(b.poorer.start));
}
