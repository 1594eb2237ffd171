import { keyEfforts } from '../../../analysis/recent-training.ts';
import type { Occasion } from '../../../analysis/review/occasions.ts';
import { outrunBy } from '../../../analysis/thresholds/entered-races.ts';
import { failedWith } from '../../../intervals/errors.ts';
import type { DateRange } from '../../../lib/dates.ts';
import { round } from '../../../lib/numbers.ts';
import { HALF_MARATHON_M, MARATHON_M } from '../../../training/distance.ts';
import type { Activity } from '../../../training/records/activity.ts';
import { type CurvePoint, pointNear } from '../../../training/records/curves.ts';
import { matchesSport } from '../../../training/sports.ts';
import { clockTime } from '../../../training/units.ts';
import type { Context } from '../../kit/context.ts';
import { loadRecords } from '../../kit/lookups/curves.ts';
import { type Table, tableIfAny } from '../../kit/replies/table.ts';

const RECORDS = {
  power: { '1min': 60, '5min': 300, '20min': 1200, '60min': 3600 },
  pace: { '1km': 1000, '5km': 5000, '10km': 10_000, half: HALF_MARATHON_M, marathon: MARATHON_M },
};

export async function recordsTable(
  context: Context,
  activities: readonly Activity[],
  races: readonly Occasion[],
  range: DateRange,
  other?: DateRange,
): Promise<Table | undefined> {
  const rows = keyEfforts(context.athlete, activities).map(async ({ sport, kind }) => {
    const periods = [range, 'all' as const, ...(other ? [other] : [])];
    const curves = await loadRecords(context, { kind, sport, periods }, { mostOpened: 0 }).catch((error) => {
      if (!failedWith(error, 'outage', 'quota')) throw error;
      context.note('Records are left out: Intervals.icu did not answer.');
      return [];
    });
    const shown = (point?: CurvePoint): string | undefined => {
      if (!point) return undefined;
      const figure = kind === 'power' ? `${round(point.value)} W` : clockTime(point.value);
      // The day that was left out may hold the true best, so the other days' best is only a floor.
      return point.unchecked ? `${figure} or better` : figure;
    };
    return Object.entries(RECORDS[kind]).flatMap(([effort, at]) => {
      const [best, ever, theirs] = curves.map((curve) => pointNear(curve, at));
      if (!best) return [];
      const date = best.unchecked ? undefined : curves[0]?.sources[best.activity_id ?? '']?.date;
      const mayBeBeaten = races.some(
        (race) =>
          race.activity?.restricted &&
          matchesSport(race.sport ?? sport, sport) &&
          (kind === 'power' || (race.distance_m ?? at) >= 0.99 * at),
      );
      if (mayBeBeaten) context.note('A restricted race may hold better records, so some have no best_ever.');
      return {
        effort: `${sport} ${effort}`,
        best: shown(best),
        date,
        unchecked: best.unchecked,
        best_ever:
          mayBeBeaten || best.unchecked || ever?.unchecked
            ? undefined
            : ever && best.value === ever.value && !(kind === 'pace' && outrunBy(curves[1], ever)),
        other: shown(theirs),
      };
    });
  });
  return tableIfAny((await Promise.all(rows)).flat());
}
