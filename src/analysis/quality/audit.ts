import type { DateRange, IsoDate } from '../../lib/dates.ts';
import { dayCount, daysBetween } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { round } from '../../lib/numbers.ts';
import { counted } from '../../lib/text.ts';
import { HRV, HRV_SDNN, RESTING_HR, SLEEP, WEIGHT } from '../../training/metrics/wellness-metrics.ts';
import { type Activity, startTime } from '../../training/records/activity.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import type { WellnessDay } from '../../training/records/wellness.ts';
import { paceOrSpeed } from '../../training/shown.ts';
import { sportFamily } from '../../training/sports.ts';
import { displayUnit, minutes } from '../../training/units.ts';
import { suspectBpm } from '../recording/clean/sensors.ts';
import { thresholdsOn } from '../thresholds/in-force.ts';
import { readingsOf } from '../trends/baseline.ts';
import { hasImplausibleHr } from './doubts.ts';
import { type Twins, twinsIn } from './duplicates.ts';
import type { Finding } from './finding.ts';
import { findingIn, NEXT_STEPS } from './finding.ts';
import { implausiblyFast, wasLeftRunning } from './pace.ts';
import { jumpFinding } from './power.ts';
import type { EftpJump } from './summaries.ts';
import { gapsBetween, missingDistances, missingThresholds, STALE_DAYS } from './summaries.ts';

function twinsFinding({ kind, better, poorer }: Twins, athlete: Athlete): Finding {
  const described = (activity: Activity): string => {
    if (activity.restricted) return 'restricted';
    const { suffix, fromMetric } = displayUnit(athlete.units, 'distance');
    const { start, moving_s, distance_m, avg_w, avg_hr } = activity;
    const distance = distance_m && `${round(fromMetric(distance_m), 2)} ${suffix}`;
    const parts = [
      startTime(start),
      moving_s && `${minutes(moving_s)} min`,
      distance,
      avg_w && 'power',
      avg_hr && 'HR',
    ];
    return parts.filter(Boolean).join(', ');
  };
  const relation = { copy: 'The poorer copy of', marked_done: 'Entered by hand, and recorded as', overlap: 'Overlaps' };
  const detail = `${relation[kind]} ${better.id} (${described(better)}); this one: ${described(poorer)}`;
  return findingIn(poorer, kind === 'overlap' ? kind : 'duplicate', detail);
}

function speedFinding(activity: Activity, usual: number | undefined, athlete: Athlete): Finding {
  const shown = (speed?: number): string => {
    const [[key, value] = []] = Object.entries(paceOrSpeed(speed, activity.sport, athlete));
    return `${value}${key?.replace(/^pace|^speed/, '').replace('_', ' ')}`;
  };
  const against = usual && usual < (activity.speed_mps ?? 0) ? `, where ${shown(usual)} is usual` : '';
  const detail = `The speed is beyond belief for a ${activity.sport}: ${shown(activity.speed_mps)}${against}`;
  return findingIn(activity, 'implausible', detail);
}

function summaryFindings({ athlete, all, chosen, around, range }: Records): Finding[] {
  const isChosen = new Set(chosen);
  const tooFast = implausiblyFast([...around, ...all]);
  return [
    ...twinsIn(all)
      .filter(({ better, poorer }) => better.restricted || isChosen.has(better) || isChosen.has(poorer))
      .map((twins) => twinsFinding(twins, athlete)),
    ...chosen.flatMap((activity) => {
      if (tooFast.has(activity)) return speedFinding(activity, tooFast.get(activity), athlete);
      if (wasLeftRunning(activity))
        return findingIn(
          activity,
          'implausible',
          'Hours at less than a walk, with little load: the timer likely ran on',
        );
      const [{ max_hr = 0, sport }, set] = [activity, thresholdsOn(athlete, activity).max_hr];
      if (hasImplausibleHr(activity))
        return findingIn(activity, 'implausible', `The heart rate is beyond belief for a ${sport}`);
      return set && max_hr > suspectBpm(set)
        ? findingIn(activity, 'implausible', `The heart rate reached ${max_hr}, where the maximum is set to ${set}`)
        : [];
    }),
    ...gapsBetween(all, range).map(
      (gap): Finding => ({
        kind: 'gap',
        date: gap.from,
        detail: `No activity for ${dayCount(gap)} days, up to ${gap.to}`,
      }),
    ),
  ];
}

type Coverage = { sport: string } & Record<'count' | 'load' | 'hr' | 'rpe', number> &
  Partial<Record<'power' | 'recording' | 'power_or_recording_unknown', number>>;
type WellnessCoverage = { metric: string; days: number; latest: IsoDate };

function coverageRow([sport, activities]: [string, Activity[]]): Coverage {
  const having = (field: keyof Activity): number =>
    activities.filter((activity) => activity[field] !== undefined).length;
  // A summary that does not list its streams may still have a recording, and power in it.
  const unlisted = activities.filter(({ stream_types, source }) => !stream_types && source !== 'MANUAL').length;
  const none = unlisted > 0 ? undefined : 0;
  return {
    sport,
    count: activities.length,
    load: having('load'),
    hr: having('avg_hr'),
    power: having('avg_w') || none,
    recording: having('stream_types') || none,
    power_or_recording_unknown: unlisted || undefined,
    rpe: having('rpe'),
  };
}

function wellnessRows(days: readonly WellnessDay[]): WellnessCoverage[] {
  return [HRV, HRV_SDNN, RESTING_HR, SLEEP, WEIGHT].flatMap((metric) => {
    const readings = readingsOf(days, metric.value);
    const latest = readings.at(-1)?.date;
    return latest ? { metric: metric.id, days: readings.length, latest } : [];
  });
}

interface Records {
  athlete: Athlete;
  range: DateRange;
  /** Every activity in the range, and the readable ones of the sports asked for. */
  all: readonly Activity[];
  chosen: readonly Activity[];
  /** Those of the weeks either side, which show what is usual. */
  around: readonly Activity[];
  days: readonly WellnessDay[];
  jumps: readonly EftpJump[];
  /** What was found in recordings. */
  faults: readonly Finding[];
}

interface Audit {
  /** The most serious kind first, and within a kind the latest. */
  findings: Finding[];
  coverage: Coverage[];
  wellness: WellnessCoverage[];
}

export function auditOf(records: Records): Audit {
  const { athlete, range, chosen, days, jumps, faults } = records;
  const bySport = [...groupBy(chosen, ({ sport = '' }) => sportFamily(sport))];
  const [coverage, wellness] = [bySport.map(coverageRow), wellnessRows(days)];
  const found: Finding[] = [
    ...(athlete.dormant ? [{ kind: 'dormant', detail: 'The account processes no activities' } as const] : []),
    ...jumps.map((jump) => jumpFinding(jump, chosen)),
    ...faults,
    ...summaryFindings(records),
    ...missingThresholds(athlete, bySport).map((detail): Finding => ({ kind: 'missing_threshold', detail })),
    ...coverage
      .filter(({ count, load }) => load < count)
      .map(
        ({ sport, count, load }): Finding => ({
          kind: 'no_load',
          detail: `${sport}: no load for ${counted(count - load, 'activity', 'activities')}`,
        }),
      ),
    ...missingDistances(bySport).map((detail): Finding => ({ kind: 'no_distance', detail })),
    ...wellness
      .filter(({ metric, latest }) => metric !== WEIGHT.id && daysBetween(latest, range.to) > STALE_DAYS)
      .map(
        ({ metric, latest }): Finding => ({
          kind: 'stale_wellness',
          date: latest,
          detail: `The last ${metric} reading`,
        }),
      ),
  ];
  const findings = Object.keys(NEXT_STEPS).flatMap((kind) =>
    found.filter((finding) => finding.kind === kind).reverse(),
  );
  return { findings, coverage, wellness };
}
