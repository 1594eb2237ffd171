import { sum } from '../../lib/numbers.ts';
import { HARD, isHardOverall } from '../../training/hard.ts';
import type { Activity } from '../../training/records/activity.ts';
import { matchesSport } from '../../training/sports.ts';

export const HR_BAND_BPM = 5;

const ROUGH_GOING = ['TrailRun', 'OpenWaterSwim'];
const MOST_VARIABLE = 1.15;
const LEAST_SHARE_IN_TWO_ZONES = 0.8;

export interface Comparable {
  sport: string;
  basis: 'power' | 'pace';
  shortest_s: number;
  /** The middle of a heart-rate band. Without one, any aerobic effort counts. */
  hr?: number;
}

/** Normalized watts, which the service's efficiency factor also gives, or grade-adjusted metres a second where the service has them. */
export function outputOf(activity: Activity, basis: Comparable['basis']): number | undefined {
  const { efficiency = 0, avg_hr = 0, normalized_w = efficiency * avg_hr, gap_mps, speed_mps } = activity;
  return (basis === 'power' ? normalized_w : (gap_mps ?? speed_mps)) || undefined;
}

function isSteady({ variability = 1, zone_s }: Activity, basis: Comparable['basis']): boolean {
  if (basis === 'power') return variability <= MOST_VARIABLE;
  const times = zone_s?.hr ?? [];
  const inTwoZones = Math.max(0, ...times.map((seconds, index) => seconds + (times[index + 1] ?? 0)));
  return inTwoZones >= LEAST_SHARE_IN_TWO_ZONES * sum(times);
}

function isAerobic(activity: Activity): boolean {
  const { avg_hr = 0, thresholds } = activity;
  return !isHardOverall(activity) && (!thresholds?.lthr || avg_hr < HARD.hr.session * thresholds.lthr);
}

/** Why an activity cannot stand beside the others, if it cannot. */
export function whyNotComparable(activity: Activity, { sport, basis, shortest_s, hr }: Comparable): string | undefined {
  // Rough ground and open water cost speed that no adjustment gives back.
  if (activity.sport !== sport && ROUGH_GOING.includes(activity.sport ?? '')) return 'other_terrain';
  if (!activity.avg_hr || !outputOf(activity, basis)) return `no_hr_or_${basis}`;
  if ((activity.moving_s ?? 0) < shortest_s) return 'too_short';
  if (activity.race || !isSteady(activity, basis)) return 'race_or_uneven';
  if (hr) return Math.abs(activity.avg_hr - hr) > HR_BAND_BPM ? 'outside_hr_band' : undefined;
  return isAerobic(activity) ? undefined : 'too_hard';
}

/** With a heart rate the question is nearly always about running pace; otherwise rides with power come first. */
export function likelySport(activities: readonly Activity[], hr: number | undefined): string {
  const has = (sport: string, basis: Comparable['basis']): boolean =>
    activities.some((activity) => matchesSport(activity.sport, sport) && activity.avg_hr && outputOf(activity, basis));
  return has('Run', 'pace') && (hr || !has('Ride', 'power')) ? 'Run' : 'Ride';
}
