import { sum } from '../lib/numbers.ts';
import { intensityBand } from '../training/hard.ts';
import { PACE_METRES, type PaceUnit } from '../training/pace.ts';
import type { Basis, Thresholds } from '../training/records/athlete.ts';
import { isSwim } from '../training/sports.ts';
import { zonesOf } from '../training/zones.ts';
import {
  BASES,
  endsOf,
  isZone,
  PERCENT_UNITS,
  type Step,
  type Target,
  targetOf,
  type WorkoutContext,
} from './steps.ts';

/** A target in watts, bpm or metres a second, with its ends in the order written. */
interface Resolved {
  start: number;
  end: number;
  middle: number;
}

// What the service gives a new sport.
const DEFAULT_POWER_ZONES = [55, 75, 90, 105, 120, 150, 999];
const DEFAULT_PACE_ZONES = [77.5, 87.7, 94.3, 100, 103.4, 111.5, 999];
const FIRST_ZONE_FLOOR = 0.8;
const OPEN_TOP = 9.99;
/** A closed top zone ends this many times above its start: at 200% of FTP and 128% of threshold speed by default. */
const TOP_ZONE_WIDTH = { power: 4 / 3, pace: 1.15 };

export const isIndoors = ({ sport, indoor }: WorkoutContext): boolean => Boolean(indoor) || sport.startsWith('Virtual');

/** Every step asks for its context's thresholds several times, so they are worked out once. */
function oncePerContext<Result>(work: (context: WorkoutContext) => Result): (context: WorkoutContext) => Result {
  const results = new WeakMap<WorkoutContext, Result>();
  return (context) => {
    const result = results.get(context) ?? work(context);
    results.set(context, result);
    return result;
  };
}

/** The thresholds in force for a workout: the indoor FTP where it applies, and default zones where none are set. */
export const thresholdsOf = oncePerContext((context): Thresholds => {
  const { settings = {} } = context;
  const indoorFtp = isIndoors(context) ? settings.indoor_ftp : undefined;
  return {
    ...settings,
    ftp: indoorFtp || settings.ftp,
    power_zones: settings.power_zones ?? DEFAULT_POWER_ZONES,
    pace_zones: settings.pace_zones ?? DEFAULT_PACE_ZONES,
  };
});

/** The unit of an absolute pace target; none for a relative one. */
function paceUnitOf({ units }: Target, { sport, settings }: WorkoutContext): PaceUnit | undefined {
  if (units === 'secs') return settings?.pace_unit ?? (isSwim(sport) ? '100m' : 'km');
  if (!units.startsWith('secs/')) return undefined;
  return Object.keys(PACE_METRES).find((unit): unit is PaceUnit => units === `secs/${unit}`);
}

function zoneEnds(number: number, basis: Basis, thresholds: Thresholds): [number, number] | undefined {
  const zone = zonesOf(thresholds, basis)[number - 1];
  if (!zone) return undefined;
  const threshold = (basis === 'power' ? thresholds.ftp : thresholds.threshold_speed) ?? 0;
  const high = zone.high ?? threshold * OPEN_TOP;
  if (number === 1) return [high * FIRST_ZONE_FLOOR, high];
  // A pace zone starts one percentage point above the one below.
  return [basis === 'pace' ? zone.low + threshold / 100 : zone.low, high];
}

function absoluteEnds(target: Target, basis: Basis, context: WorkoutContext): (number | undefined)[] {
  const thresholds = thresholdsOf(context);
  const ends = endsOf(target);
  if (isZone(target)) {
    const [first, last] = ends.map((number) => zoneEnds(number, basis, thresholds));
    return ends[0] <= ends[1] ? [first?.[0], last?.[1]] : [first?.[1], last?.[0]];
  }
  if (target.units === 'w' || target.units === 'bpm') return ends;
  const paceUnit = paceUnitOf(target, context);
  if (paceUnit) return ends.map((seconds) => (seconds > 0 ? PACE_METRES[paceUnit] / seconds : undefined));
  const { ftp, lthr, max_hr, threshold_speed } = thresholds;
  const whole = { '%ftp': ftp, '%lthr': lthr, '%hr': max_hr, '%pace': threshold_speed }[target.units];
  return whole ? ends.map((percent) => (percent * whole) / 100) : [];
}

/** A step's target in watts, bpm or metres a second; none if it has no such target, or the threshold is not set. */
export function resolveTarget(step: Step, basis: Basis, context: WorkoutContext): Resolved | undefined {
  const target = step[basis];
  const [start, end] = target ? absoluteEnds(target, basis, context) : [];
  return start === undefined || end === undefined ? undefined : { start, end, middle: (start + end) / 2 };
}

/** The context with a stand-in for each threshold that is not set, for working with shares of them. */
export const withAnyThresholds = oncePerContext((context): WorkoutContext => {
  const { ftp, lthr, max_hr, threshold_speed, ...rest } = thresholdsOf(context);
  const speed = threshold_speed || (isSwim(context.sport) ? 0.9 : 3.5);
  return {
    ...context,
    settings: { ...rest, ftp: ftp || 250, lthr: lthr || 165, max_hr: max_hr || 185, threshold_speed: speed },
  };
});

/** The context with an upper end to the open top zones, which the service takes as ten times the threshold. */
export function withClosedZones<Given extends WorkoutContext>(context: Given): Given {
  const { power_zones = [], pace_zones = [] } = thresholdsOf(context);
  const closed = (tops: number[], width: number): number[] =>
    tops.map((top, index) => (top >= 100 * OPEN_TOP ? Math.round((tops[index - 1] ?? 100) * width) : top));
  const zones = {
    power_zones: closed(power_zones, TOP_ZONE_WIDTH.power),
    pace_zones: closed(pace_zones, TOP_ZONE_WIDTH.pace),
  };
  return { ...context, settings: { ...context.settings, ...zones } };
}

/** Whether a step is work, at tempo or above, rather than easy going. */
export function isHard(step: Step, context: WorkoutContext): boolean {
  const assumed = withAnyThresholds(context);
  const { ftp = 0, lthr = 0, threshold_speed = 0 } = thresholdsOf(assumed);
  const whole = { power: ftp, hr: lthr, pace: threshold_speed };
  const share = (basis: Basis): number => (resolveTarget(step, basis, assumed)?.middle ?? 0) / whole[basis];
  return Boolean(step.maxeffort) || BASES.some((basis) => intensityBand(share(basis), basis) > 0);
}

/** A zone target as the percentages of threshold that it spans; none for a zone with no bounds. */
export function percentTarget(step: Step, basis: Basis, context: WorkoutContext): Target | undefined {
  const assumed = withClosedZones(withAnyThresholds(context));
  const { ftp, lthr, threshold_speed } = thresholdsOf(assumed);
  const whole = { power: ftp, hr: lthr, pace: threshold_speed }[basis] ?? 0;
  const resolved = resolveTarget(step, basis, assumed);
  if (!resolved) return undefined;
  return targetOf(
    PERCENT_UNITS[basis],
    Math.round((100 * resolved.start) / whole),
    Math.round((100 * resolved.end) / whole),
  );
}

/** The middle of a step's target in per cent of threshold; 0 without one. */
export const middlePercent = (step: Step, basis: Basis, context: WorkoutContext): number =>
  sum(endsOf(percentTarget(step, basis, context) ?? { units: '' })) / 2;
