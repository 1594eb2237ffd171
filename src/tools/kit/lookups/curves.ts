import { withEnteredRaces } from '../../../analysis/thresholds/entered-races.ts';
import { type Checks, cleanCurves } from '../../../history/curves.ts';
import type { CurveRequest } from '../../../intervals/activities/curves.ts';
import { isAllTime, resolveRange } from '../../../lib/date-words.ts';
import { ALL_TIME, type DateRange } from '../../../lib/dates.ts';
import { UserError } from '../../../lib/errors.ts';
import { settingsFor } from '../../../training/records/athlete.ts';
import type { Curve } from '../../../training/records/curves.ts';
import { matchesSport } from '../../../training/sports.ts';
import { comparedRange } from '../arguments/compare-range.ts';
import type { Context } from '../context.ts';

/** One curve per period, without the bests that faulty recordings made. */
export const loadCurves = (context: Context, request: CurveRequest, checks?: Checks): Promise<Curve[]> =>
  cleanCurves(context, request, checks);

/** The curves as records, among which a race that was entered by hand counts. */
export async function loadRecords(context: Context, request: CurveRequest, checks?: Checks): Promise<Curve[]> {
  const { kind, sport, periods, gradeAdjusted } = request;
  const curves = await loadCurves(context, request, checks);
  if (kind !== 'pace' || !matchesSport(sport, 'Run') || gradeAdjusted) return curves;
  return Promise.all(
    curves.map(async (curve, index) => {
      const period = periods[index] ?? 'all';
      return withEnteredRaces(curve, await context.history.activities(period === 'all' ? ALL_TIME : period));
    }),
  );
}

/** The range asked for, which is none for all time, and the one to compare it with. */
export function curvePeriods(
  args: { from?: string; to?: string; compare?: string },
  sport: string,
  { athlete, today }: Context,
): { range?: DateRange; other?: DateRange } {
  if (settingsFor(athlete, sport)?.is_other)
    throw new UserError(`Intervals.icu keeps no curves for ${sport}: it has no sport settings of its own.`);
  const range = isAllTime(args.from) && !args.to ? undefined : resolveRange(args, today, 90);
  if (args.compare && !range) throw new UserError('compare needs a range of dates, not all time.');
  const other = args.compare && range ? comparedRange(args.compare, range, today, args.from ?? '-89d') : undefined;
  return { range, other };
}
