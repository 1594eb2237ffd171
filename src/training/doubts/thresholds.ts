import { formatPace } from '../pace.ts';
import { type Athlete, paceUnitFor } from '../records/athlete.ts';
import type { GroupFields } from '../settings/group.ts';
import { type Doubt, doubtIf, isFarFrom } from './doubt.ts';

/** The factor by which each threshold can plausibly move in one step. */
const STEPS = [
  ['ftp', 'an FTP', 'W', 1.35],
  ['indoor_ftp', 'an indoor FTP', 'W', 1.35],
  ['w_prime', "a W'", 'J', 3],
  ['lthr', 'an LTHR', 'bpm', 1.2],
  ['max_hr', 'a maximum heart rate', 'bpm', 1.2],
] as const;
/** Less than a mile is longer than a kilometre. */
const PACE_STEP = 1.35;
const MOST_W_PER_KG = 7;

export function thresholdDoubts(after: GroupFields, before: GroupFields | undefined, athlete: Athlete): Doubt[] {
  const known = { ...before, indoor_ftp: before?.indoor_ftp ?? after.ftp };
  const unit = after.pace_unit ?? paceUnitFor(athlete, after.sports[0] ?? 'Other') ?? athlete.units.distance;
  const { weight_kg = Number.POSITIVE_INFINITY } = athlete;
  // The last zone ends at the maximum, so the bound before it is the highest that was chosen.
  const topZoneFrom = after.hr_zones?.at(-2);
  const lthr = after.lthr ?? 0.9 * (after.max_hr ?? 0);
  return [
    ...doubtIf(
      topZoneFrom && topZoneFrom < 0.7 * lthr,
      ['hr_zones'],
      `the top heart-rate zone would begin at ${topZoneFrom} bpm: give the bounds in bpm, not percent`,
    ),
    ...STEPS.flatMap(([field, name, suffix, factor]) =>
      doubtIf(
        isFarFrom(after[field], known[field], factor),
        [field],
        `${name} of ${after[field]} ${suffix} is far from the present ${known[field]} ${suffix}`,
      ),
    ),
    ...doubtIf(
      !known.ftp && (after.ftp ?? 0) > MOST_W_PER_KG * weight_kg,
      ['ftp'],
      `an FTP of ${after.ftp} W is over ${MOST_W_PER_KG} W/kg`,
    ),
    ...doubtIf(
      isFarFrom(after.threshold_speed, known.threshold_speed, PACE_STEP),
      ['threshold_speed'],
      `a threshold pace of ${formatPace(after.threshold_speed, unit)} is far from the present ${formatPace(known.threshold_speed, unit)}: check its unit`,
    ),
  ];
}
