import { byDoubt } from '../../../analysis/quality/doubts.ts';
import { GARMIN_CREDIT } from '../../../history/history.ts';
import type { DateRange, Period } from '../../../lib/dates.ts';
import { counted } from '../../../lib/text.ts';
import type { Activity, Doubts } from '../../../training/records/activity.ts';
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

const DOUBTS: [keyof Doubts, string][] = [
  ['duplicate_of', 'Recorded twice'],
  ['implausible_pace', 'Implausibly fast'],
  ['implausible_hr', 'Implausible highest heart rate'],
  ['implausible_time', 'Implausibly long, as if the timer ran on'],
];
const MOST_DOUBTED = 3;

/** Names the latest of the judged activities that are in doubt. `effect` says what the reply makes of them. */
export function noteDoubts(call: Pick<Call, 'note'>, activities: readonly Activity[], effect: string): void {
  const doubted = byDoubt(activities);
  const sentences = DOUBTS.flatMap(([kind, words]) => {
    const own = doubted[kind];
    const latest = own.slice(-MOST_DOUBTED).map(({ id }) => id);
    const more = own.length > MOST_DOUBTED ? ` and ${own.length - MOST_DOUBTED} more in check_data_quality` : '';
    return own.length > 0 ? `${words}: ${latest.join(', ')}${more}.` : [];
  });
  if (sentences.length > 0) call.note([...sentences, effect].join(' '));
}

export const LEFT_OUT = 'Such a copy or figure is left out here.';
export const AS_RECORDED = 'Such a copy or figure is shown as recorded.';
export const IN_TOTALS_ONLY = 'Such figures count only in sums.';

export function someOf(activities: readonly Activity[]): string {
  const ids = activities.slice(0, MOST_DOUBTED).map(({ id }) => id);
  return `${counted(activities.length, 'activity', 'activities')} (${ids.join(', ')}${activities.length > ids.length ? ', …' : ''})`;
}

/** Call with the judged activities that a time total adds up. */
export function noteUnevenTime(call: Call, activities: readonly Activity[]): void {
  const ignored = activities.filter(({ ignore_time }) => ignore_time);
  const overlapping = byDoubt(activities).overlaps;
  if (ignored.length > 0)
    call.note(`Time totals leave out ${someOf(ignored)}, which Intervals.icu is set to ignore the time of.`);
  if (overlapping.length > 0)
    call.note(
      `Totals count ${someOf(overlapping)} in full, although another ran at the same time: see check_data_quality.`,
    );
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
