import { GARMIN_CREDIT } from '../../../history/history.ts';
import type { DateRange, Period } from '../../../lib/dates.ts';
import { counted } from '../../../lib/text.ts';
import type { Activity } from '../../../training/records/activity.ts';
import type { Context } from '../context.ts';
import type { Call } from '../session.ts';

export function restrictionAdvice(restricted: readonly Activity[]): string {
  return restricted.every(({ source }) => source === 'STRAVA')
    ? 'Strava forbids API access: connect the device to Intervals.icu directly and import its history.'
    : 'Their source (such as Strava or Garmin) forbids API access: upload the original files to Intervals.icu.';
}

/** Call with the activities that an answer rests on, before any filter: a restricted one has no sport to filter by. */
export function noteRestricted(call: Call, activities: readonly Activity[], named?: DateRange): void {
  const restricted = activities.filter((activity) => activity.restricted);
  if (restricted.length === 0) return;
  const some = counted(restricted.length, 'restricted activity', 'restricted activities');
  const when = named ? ` from ${named.from} to ${named.to}` : '';
  call.note(`Incomplete: no sport, time or load for ${some}${when}. ${restrictionAdvice(restricted)}`);
}

/** Call with the activities that a time total adds up. */
export function noteIgnoredTime(call: Call, activities: readonly Activity[]): void {
  const ids = activities.filter(({ ignore_time }) => ignore_time).map(({ id }) => id);
  if (ids.length === 0) return;
  const some = `${counted(ids.length, 'activity', 'activities')} (${ids.slice(0, 3).join(', ')}${ids.length > 3 ? ', …' : ''})`;
  call.note(`Time totals leave out ${some}, which Intervals.icu is set to ignore the time of.`);
}

export function creditWellness(context: Context): void {
  if (context.athlete.garmin_wellness) context.note(GARMIN_CREDIT);
}

/** The first `limit` items, with a note on how to get the rest. */
export function limited<Item>(call: Pick<Call, 'note'>, items: readonly Item[], limit: number, how: string): Item[] {
  if (items.length > limit) call.note(`${items.length - limit} of ${items.length} rows are left out: ${how}.`);
  return items.slice(0, limit);
}

export function notePartPeriods(
  periods: DateRange[],
  range: DateRange,
  period: Period,
  { note, today }: Context,
): void {
  const [first, last] = [periods[0], periods.at(-1)];
  if (first && first.from < range.from) note(`The first ${period} counts from ${range.from} only.`);
  if (last && last.to >= today && range.to >= today) note(`The last ${period} is unfinished.`);
  else if (last && last.to > range.to) note(`The last ${period} counts up to ${range.to} only.`);
}
