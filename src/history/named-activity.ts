// Finds the activities that a reference means. Their neighbours and intervals are loaded only if a word needs them.

import { fitsByKind, fitsByName, nearestInTime, type Reference } from '../analysis/activity-reference.ts';
import { mayHoldReps, type Structure, structureIn } from '../analysis/recording/reps/structure.ts';
import { kindCalled } from '../analysis/session-kinds.ts';
import { zonedOf } from '../analysis/zones/distribution.ts';
import { mapConcurrently } from '../lib/concurrency.ts';
import { ALL_TIME, addDays, type DateRange, daysUpTo, type IsoDate, later, within } from '../lib/dates.ts';
import { UserError } from '../lib/errors.ts';
import { inBatches } from '../lib/lists.ts';
import type { Activity } from '../training/records/activity.ts';
import type { AthleteHistory } from './history.ts';
import { structureOf, withLaps } from './interval-search.ts';
import { withRaces } from './races.ts';

/** A session is long or short against those of these days. */
const PEER_DAYS = { before: 90, after: 30 };
const BATCH = 20;
/** Of a batch, the newest whose laps show no reps have their recordings read. */
const MOST_OPENED = 8;
const MOST_JUDGED = 200;
/** Where all must be judged by their reps, and not only up to the newest that fits. */
const MOST_AMONG = 60;
/** A name wins over a newer session that only was of that kind, unless it is older by more than this. */
const NAME_WINS_DAYS = 14;

const peerDays = (first: IsoDate, last = first): DateRange => ({
  from: later(ALL_TIME.from, addDays(first, -PEER_DAYS.before)),
  to: addDays(last, PEER_DAYS.after),
});

async function structuresOf(
  given: AthleteHistory,
  candidates: readonly Activity[],
): Promise<(Structure | undefined)[]> {
  const lapped = await withLaps(given, candidates);
  const marked = lapped.map((activity) => structureIn(activity, given.athlete));
  const opened = lapped.filter((activity, index) => !marked[index] && mayHoldReps(activity)).slice(-MOST_OPENED);
  return mapConcurrently(lapped, async (activity) =>
    opened.includes(activity) ? structureOf(given, activity) : marked[lapped.indexOf(activity)],
  );
}

/** The candidates, given in order, that were what the words say. */
async function ofKind(
  given: AthleteHistory,
  candidates: readonly Activity[],
  reference: Reference,
): Promise<Activity[]> {
  const [first, last] = [candidates[0], candidates.at(-1)];
  if (!first || !last) return [];
  const needs = reference.words.map((word) => kindCalled(word)?.needs);
  const around = needs.includes('others') ? await given.history.activities(peerDays(first.date, last.date)) : [];
  const structures = needs.includes('structure') ? await structuresOf(given, candidates) : [];
  return candidates.filter((activity, index) => {
    const days = peerDays(activity.date);
    const others = around.filter(({ date }) => within(date, days));
    return fitsByKind(
      { activity, others, structure: structures[index], zones: zonedOf([activity], given.athlete)[0]?.three },
      reference,
    );
  });
}

/** Whether an activity was a race decides for that word, and for those such as "tempo" that a race is not. */
const asJudged = async (
  given: AthleteHistory,
  activities: readonly Activity[],
  { words, isWorkout }: Reference,
): Promise<readonly Activity[]> => (words.length > 0 || isWorkout ? withRaces(given, activities) : activities);

const possible = (activities: readonly Activity[], reference: Reference): Activity[] =>
  activities.filter((activity) => fitsByKind({ activity }, reference, true));

/** Those of a day's activities that may be meant. Nothing rules out a restricted one but its time. */
export async function meantOnDay(
  given: AthleteHistory,
  recorded: readonly Activity[],
  reference: Reference,
): Promise<readonly Activity[]> {
  const onDay = await asJudged(given, recorded, reference);
  const named = onDay.filter((activity) => fitsByName(activity, reference));
  const fitting = named.length > 0 ? named : await ofKind(given, possible(onDay, reference), reference);
  const meant = onDay.filter((activity) => activity.restricted || fitting.includes(activity));
  if (reference.time) return nearestInTime(meant, reference.time);
  if (!reference.isWorkout || meant.length < 2 || meant.some(({ restricted }) => restricted)) return meant;
  const hard = await ofKind(given, meant, { words: ['hard'] });
  return hard.length > 0 ? hard : meant;
}

/** Those of a longer stretch that fit, by name or by what they were. */
export async function meantAmong(
  given: AthleteHistory,
  recorded: readonly Activity[],
  reference: Reference,
): Promise<Activity[]> {
  const candidates = possible(await asJudged(given, recorded, reference), reference);
  const named = candidates.filter((activity) => fitsByName(activity, reference));
  if (named.length > 0 && !reference.rank) return named;
  const needsReps = reference.words.some((word) => kindCalled(word)?.needs === 'structure');
  if (needsReps && candidates.length > MOST_AMONG)
    throw new UserError(
      `That takes the reps of ${candidates.length} activities. Name a day or a shorter period, or use search_intervals.`,
    );
  const found: Activity[] = [];
  for (const some of inBatches(candidates, needsReps ? BATCH : candidates.length))
    found.push(...(await ofKind(given, some, reference)));
  return found;
}

async function newestOfKind(
  given: AthleteHistory,
  activities: readonly Activity[],
  reference: Reference,
): Promise<Activity | undefined> {
  const candidates = possible(activities, reference).slice(-MOST_JUDGED);
  for (let end = candidates.length; end > 0; end -= BATCH) {
    const found = (await ofKind(given, candidates.slice(Math.max(0, end - BATCH), end), reference)).at(-1);
    if (found) return found;
  }
  return undefined;
}

interface Latest {
  activity: Activity;
  /** Everything since. */
  newer: readonly Activity[];
  /** A newer one of that kind, over which the name won. */
  passedOver?: Activity;
}

/** The newest activity that fits. `among` narrows each stretch of history that is searched. */
export async function latestMeant(
  given: AthleteHistory,
  reference: Reference,
  among = (activities: readonly Activity[]): readonly Activity[] => activities,
): Promise<Latest | undefined> {
  const { history, today } = given;
  const newestNamed = (activities: readonly Activity[]): Activity | undefined =>
    among(activities).findLast((activity) => fitsByName(activity, reference));
  for (const from of [addDays(today, -13), addDays(today, -365), ALL_TIME.from]) {
    const activities = await asJudged(given, await history.activities({ from, to: addDays(today, 1) }), reference);
    const since = (start = ''): Activity[] => activities.filter((other) => other.start > start);
    const named = newestNamed(activities);
    const described = await newestOfKind(given, among(since(named?.start)), reference);
    const activity = described
      ? (newestNamed(await history.activities(daysUpTo(described.date, NAME_WINS_DAYS + 1))) ?? described)
      : named;
    if (activity)
      return { activity, newer: since(activity.start), passedOver: activity === described ? undefined : described };
  }
  return undefined;
}
