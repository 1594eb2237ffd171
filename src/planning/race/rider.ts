// What an athlete's own rides and bests say of them as a rider.

import { medianRider, riderOf, type Surface, usualRider } from '../../analysis/course/rider-fit.ts';
import type { PowerLimits, Rider } from '../../analysis/course/riding.ts';
import type { Timeline } from '../../analysis/recording/timeline.ts';
import { bestsAfter } from '../../analysis/thresholds/bests.ts';
import { powerModelOf } from '../../analysis/thresholds/critical.ts';
import { isWithheld } from '../../lib/withheld.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type Athlete, settingsFor } from '../../training/records/athlete.ts';
import type { Curve } from '../../training/records/curves.ts';
import { raceIntensity } from '../race-days.ts';

const LATEST_RIDES = 10;
const LONG_BEST_S = 1200;
/** Late in a ride, unless the athlete has set their own amount of work. */
const LATE_KJ = 1500;

export interface RiderEvidence {
  surface: Surface;
  rider: Rider;
  isWeighed: boolean;
  /** Ids of the rides that `rider` was fitted to. Without any, it is a usual rider. */
  fitted: string[];
  leftOut: { id: string; why: string }[];
  limits?: PowerLimits & { source: string };
  curve?: Curve;
}

/** The longest of the latest outdoor rides on that surface, those with power first. */
export function ridesToFit(activities: readonly Activity[], surface: Surface, most: number): Activity[] {
  const outdoors = activities.filter(
    ({ sport, indoor, ignore_power, stream_types }) =>
      sport === surface && !indoor && !ignore_power && (stream_types?.some((type) => type.endsWith('watts')) ?? true),
  );
  const powered = outdoors.filter(({ avg_w }) => avg_w);
  return (powered.length > 0 ? powered : outdoors)
    .slice(-LATEST_RIDES)
    .sort((a, b) => (b.moving_s ?? 0) - (a.moving_s ?? 0))
    .slice(0, most);
}

export function riderEvidenceOf(
  athlete: Athlete,
  weight_kg: number | undefined,
  surface: Surface,
  rides: readonly { activity: Activity; timeline: Timeline }[],
  curve?: Curve,
): RiderEvidence {
  const [riders, fitted, leftOut]: [Rider[], string[], RiderEvidence['leftOut']] = [[], [], []];
  for (const { activity, timeline } of rides) {
    const then = activity.weight_kg ?? weight_kg;
    const fit = riderOf(timeline, surface, then);
    if (isWithheld(fit)) leftOut.push({ id: activity.id, why: fit.withheld });
    else {
      riders.push({ ...fit, mass_kg: fit.mass_kg + (weight_kg ?? 0) - (then ?? 0) });
      fitted.push(activity.id);
    }
  }
  const settings = settingsFor(athlete, surface);
  const model = powerModelOf(settings ?? {}, curve);
  const kj = settings?.after_kj0 ?? LATE_KJ;
  const tired = rides.flatMap(({ activity, timeline }) => bestsAfter(kj, activity, timeline, [LONG_BEST_S]));
  const late =
    tired.length > 0 ? { after_j: 1000 * kj, watts: Math.max(...tired.map(({ value }) => value)) } : undefined;
  const limits = model && {
    ...model,
    cp: Math.max(model.cp, ...longBests(curve).map(({ at, value }) => value - model.w_prime / at)),
    late,
  };
  const rider = riders.length > 0 ? medianRider(riders) : usualRider(weight_kg, surface);
  return { surface, rider, isWeighed: weight_kg !== undefined, fitted, leftOut, limits, curve };
}

const longBests = (curve?: Curve): Curve['points'] => curve?.points.filter(({ at }) => at >= LONG_BEST_S) ?? [];

/** The normalised power that can be held for a race of this length: by the model, or by a best that shows more. */
export function sustainablePower({ cp, w_prime }: PowerLimits, curve: Curve | undefined, seconds: number): number {
  const modelled = (time: number): number =>
    time < 3600 ? cp + w_prime / time - w_prime / 3600 : cp * raceIntensity('Ride', time);
  const usual = modelled(seconds);
  return Math.max(usual, ...longBests(curve).map(({ at, value }) => value * Math.min(1, usual / modelled(at))));
}
