import { anyWith, withoutDuplicates, withoutImplausible } from '../../analysis/quality/doubts.ts';
import { changeInTotals, LOOSE_FLOOR, MOST_UNKNOWN, unknownShare } from '../../analysis/trends/volume.ts';
import { type DateRange, within } from '../../lib/dates.ts';
import { DISTANCE, LOAD } from '../../training/metrics/activity-metrics.ts';
import { type ActivityMetric, rollUp, sportsWith } from '../../training/metrics/metric.ts';
import type { Activity } from '../../training/records/activity.ts';
import { noteOverlap } from '../kit/arguments/compare-range.ts';
import type { Context } from '../kit/context.ts';
import { knownDays } from '../kit/lookups/known-days.ts';
import { groupEntries, metricEntries, totalsOf } from '../kit/replies/activity-rows.ts';
import type { Reply } from '../kit/tool.ts';
import { activitiesIn } from './training.ts';

/** One side of a comparison. */
export interface Stretch {
  range: DateRange;
  /** The part of the range that the history covers. */
  known: DateRange;
  chosen: readonly Activity[];
  /** With the restricted activities, which a filter cannot judge. */
  possible: readonly Activity[];
}

/** A period, and the one that it is compared with, if any. */
export async function loadStretches(
  context: Context,
  first: DateRange,
  other: DateRange | undefined,
  isChosen?: (activity: Activity) => boolean,
): Promise<{ ours: Stretch; theirs?: Stretch }> {
  async function load(range: DateRange): Promise<Stretch> {
    const all = await activitiesIn(context, range, other !== undefined, isChosen);
    const known = await knownDays(context, range);
    if (!isChosen) return { range, known, chosen: all, possible: all };
    const possible = all.filter((activity) => activity.restricted || isChosen(activity));
    return { range, known, chosen: all.filter(isChosen), possible };
  }
  if (other) noteOverlap(context.note, first, other);
  return { ours: await load(first), theirs: other && (await load(other)) };
}

/** What makes a period's totals a floor, whichever sport they are of. */
export const restrictedIn = (possible: readonly Activity[], span: DateRange): number | undefined =>
  possible.filter(({ restricted, date }) => restricted && within(date, span)).length || undefined;

/** The first day of the history, where it cuts one of these short. */
export const cutAt = (...sides: Stretch[]): string | undefined =>
  sides.find(({ range, known }) => known.from > range.from)?.known.from;

/** The other period's totals, and the change from them where like stands against like. */
export function comparedTotals({ athlete, note }: Context, ours: Stretch, theirs: Stretch): Reply {
  const first = cutAt(ours, theirs);
  if (first) {
    const known = theirs.known.from <= theirs.known.to && { ...theirs.known, ...totalsOf(theirs.chosen, athlete) };
    return { ...theirs.range, ...known, withheld: `No change is given, as the history begins on ${first}.` };
  }
  const sides = [theirs.possible, ours.possible];
  const shown = [DISTANCE, LOAD].filter((metric) => sides.some((side) => rollUp(metric, side)));
  if (sides.some((side) => shown.some((metric) => unknownShare(metric, side) > MOST_UNKNOWN))) {
    note(LOOSE_FLOOR);
  }
  const changeIn = (clean: typeof withoutDuplicates): ReturnType<typeof changeInTotals> =>
    changeInTotals(clean(theirs.possible), clean(ours.possible));
  return {
    ...theirs.range,
    ...totalsOf(theirs.chosen, athlete),
    change_pct: changeInTotals(theirs.possible, ours.possible),
    without_duplicates: anyWith('duplicate_of', sides.flat())
      ? { ...totalsOf(withoutDuplicates(theirs.chosen), athlete), change_pct: changeIn(withoutDuplicates) }
      : undefined,
    without_implausible: anyWith('implausible_pace', sides.flat())
      ? {
          ...metricEntries([DISTANCE], withoutImplausible(theirs.chosen), athlete),
          change_pct: { distance: changeIn(withoutImplausible).distance },
        }
      : undefined,
  };
}

/** The other period's further metrics, less those that would average, or set side by side, different sports. */
export function comparedMetrics(
  context: Context,
  metrics: readonly ActivityMetric[],
  ours: Stretch,
  theirs: Stretch,
): Reply {
  const both = [...theirs.chosen, ...ours.chosen];
  const alike = metrics.filter((metric) => !metric.perSport || sportsWith(metric, both).length <= 1);
  if (alike.length < metrics.length) context.note('compared_with has power, pace and cadence only for one sport.');
  return groupEntries(alike, theirs.chosen, context.athlete);
}
