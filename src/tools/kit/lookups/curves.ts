import { type EnteredRace, enteredRaces, withEnteredRaces } from '../../../analysis/thresholds/entered-races.ts';
import { type Checks, cleanCurves } from '../../../history/curves/clean.ts';
import { latestDays } from '../../../history/documents.ts';
import { withMargins } from '../../../history/doubts.ts';
import type { CurveRequest } from '../../../intervals/activities/curves.ts';
import { isAllTime, resolveRange } from '../../../lib/date-words.ts';
import { type DateRange, within } from '../../../lib/dates.ts';
import { UserError } from '../../../lib/errors.ts';
import { settingsFor } from '../../../training/records/athlete.ts';
import type { Curve } from '../../../training/records/curves.ts';
import { matchesSport } from '../../../training/sports.ts';
import { comparedRange, noteOverlap } from '../arguments/compare-range.ts';
import type { Context } from '../context.ts';

/** Those of all time are kept for long, so the mirror speaks for the dated periods, or else for the latest days. */
async function racesEntered({ history, today }: Context, periods: CurveRequest['periods']): Promise<EnteredRace[]> {
  const dated = periods.filter((period) => period !== 'all');
  const ranges = dated.length > 0 ? dated : [latestDays(today)];
  const races = periods.includes('all') ? (await history.paceResults()).races : [];
  const mirrored = await Promise.all(
    ranges.map(async (range) => enteredRaces(await history.activities(withMargins(range, today)))),
  );
  return [...races.filter(({ date }) => !ranges.some((range) => within(date, range))), ...mirrored.flat()];
}

/** The curves as records, among which a race that was entered by hand counts. */
export async function loadRecords(context: Context, request: CurveRequest, checks?: Checks): Promise<Curve[]> {
  const { kind, sport, periods, gradeAdjusted } = request;
  const curves = await cleanCurves(context, request, checks);
  if (kind !== 'pace' || !matchesSport(sport, 'Run') || gradeAdjusted) return curves;
  const races = await racesEntered(context, periods);
  return curves.map((curve, index) => {
    const period = periods[index] ?? 'all';
    const { faulty = [], doubted = [] } = curve;
    const sound = races.filter(({ activity }) => ![...faulty, ...doubted].includes(activity));
    return withEnteredRaces(curve, period === 'all' ? sound : sound.filter(({ date }) => within(date, period)));
  });
}

/** The range asked for, which is none for all time, and the one to compare it with. */
export function curvePeriods(
  args: { from?: string; to?: string; compare?: string },
  sport: string,
  { athlete, today, note }: Context,
): { range?: DateRange; other?: DateRange } {
  if (settingsFor(athlete, sport)?.is_other)
    throw new UserError(`Intervals.icu keeps no curves for ${sport}: it has no sport settings of its own.`);
  const range = isAllTime(args.from) && !args.to ? undefined : resolveRange(args, today, 90);
  if (args.compare && !range) throw new UserError('compare needs a range of dates, not all time.');
  const other = args.compare && range ? comparedRange(args.compare, range, today, args.from ?? '-89d') : undefined;
  if (range && other) noteOverlap(note, range, other);
  return { range, other };
}
