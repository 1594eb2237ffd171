import * as z from 'zod';
import { parseLength } from '../../analysis/recording/extent.ts';
import { criticalModelOf } from '../../analysis/thresholds/assess.ts';
import { gainOver, usualPoints } from '../../analysis/thresholds/bests.ts';
import { criticalOf } from '../../analysis/thresholds/critical.ts';
import { outrunBy, paceResultsOf } from '../../analysis/thresholds/entered-races.ts';
import { indoorCurve } from '../../history/curves/clean.ts';
import { GARMIN_CREDIT } from '../../history/history.ts';
import type { CurveRequest } from '../../intervals/activities/curves.ts';
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { prefixed } from '../../lib/objects.ts';
import { counted, excerpt, quoted } from '../../lib/text.ts';
import { isWithheld } from '../../lib/withheld.ts';
import { parseDistance } from '../../training/distance.ts';
import { formatPace } from '../../training/pace.ts';
import { type Athlete, type Basis, paceUnitFor } from '../../training/records/athlete.ts';
import { type Curve, type CurvePoint, pointNear } from '../../training/records/curves.ts';
import { clockTime } from '../../training/units.ts';
import { compareArgument } from '../kit/arguments/compare-range.ts';
import { distanceNumber, rangeArguments, refuseInapplicable, sportArgument } from '../kit/arguments/vocabulary.ts';
import { curvePeriods, loadRecords } from '../kit/lookups/curves.ts';
import { knownDays } from '../kit/lookups/known-days.ts';
import { table, tableIfAny } from '../kit/replies/table.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { tiredAndFresh } from './fatigued-curve.ts';

/** A bare number is seconds, or metres on a pace curve. */
function placeOf(text: string, kind: Basis, { units }: Athlete): number {
  if (kind === 'pace' && Number(text) < 25)
    throw new UserError(`${text} is taken as metres. Give its unit, as in ${text}km.`);
  if (Number(text) >= 1) return Number(text);
  if (kind === 'pace') return parseDistance(text, units);
  const { by, amount } = parseLength(text);
  if (by === 'time') return amount;
  throw new UserError(`${quoted(text)} is a distance, and a ${kind} curve goes by time. Write it as 300 or 5min.`);
}

function best(
  point: CurvePoint | undefined,
  curve: Curve | undefined,
  kind: Basis,
  sport: string,
  athlete: Athlete,
): Reply {
  if (!point) return {};
  const source = curve?.sources[point.activity_id ?? ''];
  const pace = formatPace(point.at / point.value, paceUnitFor(athlete, sport) ?? athlete.units.distance);
  const figures = {
    power: { power_w: round(point.value), w_per_kg: round(point.watts_per_kg, 2) },
    hr: { hr_bpm: round(point.value) },
    pace: { time: clockTime(point.value), pace },
  };
  return { ...figures[kind], date: source?.date, activity: point.activity_id, name: excerpt(source?.name, 40) };
}

function estimates(curve: Curve | undefined, kind: Basis, sport: string, athlete: Athlete): Reply | undefined {
  const model = criticalModelOf(sport);
  const suits = (model === 'power') === (kind === 'power');
  const fit = kind === 'hr' ? undefined : criticalOf(curve, suits ? model : undefined);
  const eftp_w = curve?.power_model?.eftp_w;
  if (!fit) return eftp_w ? { eftp_w } : undefined;
  if (isWithheld(fit)) return { eftp_w, model: fit };
  const { rate, reserve, source } = fit;
  if (kind === 'power') return { eftp_w, critical_power_w: round(rate), w_prime_j: round(reserve), source };
  return {
    critical_pace: formatPace(rate, paceUnitFor(athlete, sport) ?? athlete.units.distance),
    d_prime_m: round(reserve),
    source,
  };
}

export const getCurves = defineTool({
  name: 'get_curves',
  title: 'Power, pace and heart-rate bests',
  description:
    'Best power or heart rate by duration, or best time by distance, with the activity behind each. Use for records, curves and comparing periods; within one activity, analyze_activity.',
  effect: 'read',
  toolset: 'core',
  phrases: [
    'power curve, mean maximal power, power profile',
    'personal best, all-time record, season best',
    'best 5 second sprint, 1, 5 or 20 minute power',
    'fastest 5k, 10k or mile ever',
    'highest heart rate held',
    'durability, fatigue resistance, power left after kj of work',
    'watts per kilo, this year against last year',
    'best effort in the past 12 months',
  ],
  input: {
    kind: z.enum(['power', 'pace', 'hr']).describe('What the bests are of'),
    ...rangeArguments('-89d; or all'),
    sport: sportArgument.describe('Default Ride; Run for pace'),
    at: z.array(distanceNumber).max(40).optional().describe('Seconds; for pace, metres or 5km'),
    compare: compareArgument,
    after_kj: z.number().min(1).optional().describe('Power after this many kJ, against fresh'),
    gap: z.boolean().optional().describe('Use grade-adjusted pace'),
  },
  async handler(args, context) {
    const { athlete } = context;
    const { kind, after_kj, sport = kind === 'pace' ? 'Run' : 'Ride' } = args;
    if (kind !== 'power') refuseInapplicable(args, ['after_kj'], 'applies only to a power curve');
    if (kind !== 'pace') refuseInapplicable(args, ['gap'], 'applies only to a pace curve');
    if (after_kj) refuseInapplicable(args, ['compare'], 'cannot go with after_kj, which compares with fresh');
    const { range, other: asked } = curvePeriods(args, sport, context);
    const known = asked && (await knownDays(context, asked));
    const other = known && known.from <= known.to ? known : undefined;
    const periods: CurveRequest['periods'] = [range ?? 'all', ...(other ? [other] : [])];
    const request = { kind, sport, periods, gradeAdjusted: args.gap ?? false };
    const points = args.at?.map((text) => placeOf(text, kind, athlete)) ?? usualPoints(kind, sport);
    const tired = after_kj ? await tiredAndFresh(context, request, after_kj, points) : undefined;
    const [curve, second] =
      tired?.curves ?? (await loadRecords(context, request, { unbrokenAt: kind === 'hr' ? points : [] }));

    const rows = points.flatMap((at) => {
      const [point, against] = [pointNear(curve, at), pointNear(second, at)];
      const step = point?.at ?? against?.at;
      if (step === undefined && args.at) context.note(`No best at ${at} ${kind === 'pace' ? 'm' : 's'} in this range.`);
      if (step === undefined) return [];
      return {
        [kind === 'pace' ? 'distance_m' : 'seconds']: round(step),
        ...best(point, curve, kind, sport, athlete),
        faster_within: kind === 'pace' && point ? outrunBy(curve, point)?.activity_id : undefined,
        ...prefixed(after_kj ? 'fresh' : 'other', best(against, second, kind, sport, athlete)),
        change_w: kind === 'power' && point && against ? round(point.value - against.value) : undefined,
        change_pct: point && against ? round(gainOver(against, point, kind), 1) : undefined,
      };
    });
    if (rows.some(({ faster_within }) => faster_within))
      context.note(
        'faster_within: a longer race that averaged more speed but has no splits, so the true best is unknown.',
      );
    if (rows.length > 0 && kind === 'pace') {
      const { restricted } = range
        ? paceResultsOf(await context.history.activities(range))
        : await context.history.paceResults();
      if (restricted)
        context.note(
          `${counted(restricted, 'restricted (Strava) activity', 'restricted (Strava) activities')} may hold better bests.`,
        );
    }
    const inside = kind === 'pace' ? await indoorCurve(context, request) : undefined;
    const indoorRows = points.flatMap((at) => {
      const point = pointNear(inside, at);
      if (!point || point.value >= (pointNear(curve, at)?.value ?? Number.POSITIVE_INFINITY)) return [];
      return { distance_m: round(point.at), ...best(point, inside, kind, sport, athlete) };
    });
    if (rows.length + indoorRows.length + (curve?.points.length ?? 0) === 0)
      context.note(
        `Intervals.icu has no ${kind} curve for ${sport} in this range. Only activities with a recording count, and restricted (Strava) ones may not.`,
      );
    else if (athlete.garmin_activities) context.note(GARMIN_CREDIT);
    if (kind === 'pace' && rows.length > 0)
      context.note(`Times include stops.${second ? ' A positive change is faster.' : ''}`);
    return {
      kind,
      sport,
      ...range,
      after_kj,
      qualifying_rides: tired?.rides,
      compared_with: other ?? (known && { ...asked, withheld: `The history begins on ${known.from}.` }),
      bests: table(rows),
      indoor_not_records: tableIfAny(indoorRows),
      estimates: after_kj ? undefined : estimates(curve, kind, sport, athlete),
    };
  },
});
