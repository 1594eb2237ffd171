import * as z from 'zod';
import { mayMeanStretch, rankingOf } from '../../../analysis/activity-rank.ts';
import {
  boundedBy,
  fitsByName,
  isId,
  kindOf,
  parseReference,
  type Reference,
  unknownWords,
} from '../../../analysis/activity-reference.ts';
import { SUPERLATIVES } from '../../../analysis/activity-search.ts';
import { judged, withoutDuplicates } from '../../../analysis/quality/doubts.ts';
import { GARMIN_CREDIT } from '../../../history/history.ts';
import { latestMeant, meantAmong, meantOnDay } from '../../../history/named-activity.ts';
import { unlessMissing } from '../../../intervals/errors.ts';
import { resolveRange } from '../../../lib/date-words.ts';
import { ALL_TIME, addDays, type DateRange, type IsoDate, weekday } from '../../../lib/dates.ts';
import { UserError } from '../../../lib/errors.ts';
import { isNonEmpty, type NonEmpty } from '../../../lib/lists.ts';
import { excerpt, quoted } from '../../../lib/text.ts';
import { type Activity, type ActivityDetail, isFromGarmin, startTime } from '../../../training/records/activity.ts';
import { sportDistance } from '../../../training/shown.ts';
import { minutes } from '../../../training/units.ts';
import { type AccountContext, type Context, contextFor, openAccount } from '../context.ts';
import { noteRestricted, restrictionAdvice, someOf } from '../replies/notes.ts';
import { type Args, athleteArgument, type Definition, definePlainTool, type Tool, withAthleteAndDay } from '../tool.ts';
import { withSoundLeaders } from './mended-summary.ts';

/** The context is that of the activity's own athlete, whoever the call named. */
export interface ActivityContext extends Context {
  activity: ActivityDetail;
}

const activityArgument = z.string().max(80).describe('Id, date or latest; may add words: "sunday long run"');

const MOST_CANDIDATES = 25;

/** Enough to tell a day's activities apart. */
function described(activities: readonly Activity[], { athlete }: Context): string {
  const rows = activities.slice(0, MOST_CANDIDATES).map(({ id, date, start, sport, name, moving_s, distance_m }) => ({
    id,
    date,
    start_time: startTime(start),
    sport,
    name: excerpt(name, 80),
    moving_min: minutes(moving_s),
    ...sportDistance(distance_m, sport, athlete),
  }));
  return JSON.stringify(rows);
}

/** The newest activity that fits. `among` narrows each stretch of history that is searched. */
export async function latestActivity(
  context: Context,
  reference: Reference,
  among?: (activities: readonly Activity[]) => readonly Activity[],
): Promise<Activity | undefined> {
  const { activity, newer = [], passedOver } = (await latestMeant(context, reference, among)) ?? {};
  // A newer one that is restricted may fit too.
  noteRestricted(context, newer);
  if (passedOver)
    context.note(`Chosen by its name. ${passedOver.id} on ${passedOver.date} is newer, and of that kind.`);
  return activity;
}

/** A read is about the better record of a session. A change may well be meant for the copy. */
const candidatesAmong = ({ plansWrite }: Context, activities: readonly Activity[]): readonly Activity[] =>
  plansWrite ? activities : withoutDuplicates(judged(activities));

/** An end that is open goes unsaid. */
function rangeInWords({ from, to }: DateRange, today: IsoDate): string {
  if (from > ALL_TIME.from) return to <= today ? `from ${from} to ${to}` : `from ${from} on`;
  return to <= today ? `up to ${to}` : 'in this account';
}

/** For a reference that names a period or a rank, such as "longest run last month". */
async function meantIn(context: Context, range: DateRange, reference: Reference): Promise<NonEmpty<Activity>> {
  const { rank } = reference;
  const all = await context.history.activities(range);
  noteRestricted(context, all);
  const fitting = await meantAmong(context, candidatesAmong(context, all), reference);
  const when = rangeInWords(range, context.today);
  if (!isNonEmpty(fitting))
    throw new UserError(
      `No ${kindOf(reference)} was found ${when}.${unknownWords(reference)} list_activities gives ids.`,
    );
  if (!rank) return fitting;
  const among = `of ${fitting.length} that fit ${when}`;
  const order = SUPERLATIVES[rank];
  if (!order) {
    const end = fitting.at(rank === 'first' ? 0 : -1) ?? fitting[0];
    context.note(`${end.id} is the ${rank} ${among}.`);
    return [end];
  }
  const sound = await withSoundLeaders(context, order, fitting);
  const { by, first, level, unranked, rival } = rankingOf(sound, order, reference.by);
  if (!first) throw new UserError(`None ${among} has a ${by.id}, so none is the ${rank}. list_activities gives ids.`);
  if (rival)
    throw new UserError(
      `The ${rank} is unclear: it is ${first.id} by distance, but ${rival.id}, whose distance is missing or implausible, beats that by time. Add "by time" or "by distance", or give an id: ${described([first, rival], context)}`,
    );
  if (mayMeanStretch(reference, order, first, all))
    throw new UserError(
      `That may be a stretch of a longer activity: get_curves gives the best times, with their ids. Of the whole ones that fit, the fastest is ${described([first], context)}`,
    );
  const tie = level > 1 ? ` It is the newest of ${level} with the same ${by.id}.` : '';
  const left = unranked.length > 0 ? ` Not ranked, with no ${by.id} that counts: ${someOf(unranked)}.` : '';
  context.note(`${first.id} is the ${rank} ${among}, by ${by.id}.${tie}${left}`);
  return [first];
}

async function activitiesMeant(context: Context, reference: Reference): Promise<NonEmpty<Activity>> {
  const kind = kindOf(reference);
  // A ride that has just been uploaded is the one that a write is meant for.
  const refetch = (range: DateRange): void => {
    if (context.plansWrite) context.history.noteWrite('activities', { stale: [range] });
  };
  if (reference.when === undefined) {
    refetch({ from: addDays(context.today, -365), to: addDays(context.today, 1) });
    if (reference.rank && reference.isUndated) return meantIn(context, ALL_TIME, reference);
    const found = await latestActivity(context, reference, (some) => candidatesAmong(context, some));
    if (found) return [found];
    throw new UserError(`No ${kind} was found in this account.${unknownWords(reference)} list_activities gives ids.`);
  }
  const days = resolveRange({ from: reference.when, to: reference.when }, context.today, 1);
  const range = boundedBy(reference, days, context.today);
  const date = range.from;
  refetch(range);
  if (range.to !== date || reference.rank) return meantIn(context, range, reference);
  const onDay = await context.history.activities(range);
  if (onDay.length === 0) {
    const weekAgo = date === context.today ? ` Last ${weekday(date)} was ${addDays(date, -7)}.` : '';
    throw new UserError(`There is no ${kind} on ${date}.${weekAgo} list_activities shows the days that have one.`);
  }
  const [first, ...others] = await meantOnDay(context, onDay, reference);
  if (!first) throw new UserError(`There is no ${kind} on ${date}. That day has: ${described(onDay, context)}`);
  return [first, ...others];
}

async function idOf(context: Context, text: string): Promise<string> {
  const reference = parseReference(text);
  if (!context.plansWrite) await context.history.catchUp();
  const meant = await activitiesMeant(context, reference);
  const [activity, second] = meant;
  if (second)
    throw new UserError(
      `${meant.at(-1)?.date === activity.date ? activity.date : 'That period'} has several activities. Give one of these ids: ${described(meant, context)}`,
    );
  if (reference.isUndated && context.plansWrite)
    throw new UserError(
      `A change needs a day, "latest" or an id. The ${reference.rank ?? 'latest'} that fits is ${described(meant, context)}`,
    );
  if (reference.isUndated && !reference.rank)
    context.note(`No day was given, so this is the latest that fits: ${activity.date}.`);
  if (!activity.restricted && !fitsByName(activity, reference))
    context.note(`${activity.id} was chosen by what it was, not by its name.`);
  return activity.id;
}

/** The ids that a plural such as "tuesday runs" stands for. Any other reference stays as it is. */
export async function spelledOut(given: AccountContext, text: string, athlete?: string): Promise<string[]> {
  const reference = parseReference(text);
  if (!reference.isPlural) return [text];
  const meant = await activitiesMeant(await contextFor(given, athlete), reference);
  if (meant.length > MOST_CANDIDATES)
    throw new UserError(`${quoted(text)} is ${meant.length} activities. Name a shorter period.`);
  return meant.map(({ id }) => id);
}

/** Resolves an id, a date or `latest`. `athlete` says whose date is meant; an id needs none. */
export async function findActivity(
  given: AccountContext,
  reference: string,
  athlete?: string,
): Promise<ActivityContext> {
  const wanted = reference.trim();
  const named = isId(wanted) ? undefined : await contextFor(given, athlete);
  const id = named ? await idOf(named, wanted) : wanted;
  const activity = await unlessMissing(given.account.activity(id));
  if (!activity)
    throw new UserError(`Activity ${id} was not found. list_activities gives ids; planned workouts are events.`);
  const { athletes, onlyAthletes } = given.session.policy;
  if (!named && !activity.athlete_id && (onlyAthletes || Object.keys(athletes).length > 0)) {
    throw new UserError(
      `Intervals.icu did not say whose activity ${id} is. Name the athlete and give its date instead.`,
    );
  }
  const context = named ?? (await contextFor(given, activity.athlete_id ?? athlete));
  if (isFromGarmin(activity)) context.note(GARMIN_CREDIT);
  return { ...context, activity };
}

export function refuseRestricted(activity: Activity): void {
  if (!activity.restricted) return;
  throw new UserError(
    `Activity ${activity.id} is restricted, so only its date is known. ${restrictionAdvice([activity])}`,
  );
}

/** A tool about one activity. It gains the `activity` and `athlete` arguments. */
export function defineActivityTool<Shape extends z.ZodRawShape>(definition: Definition<Shape, ActivityContext>): Tool {
  return definePlainTool<z.ZodRawShape>({
    ...definition,
    input: { activity: activityArgument, ...definition.input, athlete: athleteArgument },
    async handler(args, call) {
      const athlete = athleteArgument.parse(args.athlete);
      const context = await findActivity(await openAccount(call), activityArgument.parse(args.activity), athlete);
      return withAthleteAndDay(await definition.handler(args as Args<Shape>, context), context);
    },
  });
}
