// One leg of a race in a reply: its course, targets, fuel, workout and grounds.

import { ascentShare, type Course, climbOf, wholeOf } from '../../../analysis/course/course.ts';
import { isFullEffort } from '../../../analysis/prediction/predict.ts';
import { round, sum } from '../../../lib/numbers.ts';
import type { Fuel, Range } from '../../../planning/race/fuel.ts';
import { repeatsIn } from '../../../planning/race/leg.ts';
import { isBeyond, type PlannedLeg } from '../../../planning/race/plan.ts';
import type { RiderEvidence } from '../../../planning/race/rider.ts';
import { isUneven, rideSteps, runSteps } from '../../../planning/race/steps.ts';
import { paceUnitFor } from '../../../training/records/athlete.ts';
import { paceOrSpeed, sportDistance } from '../../../training/shown.ts';
import { isSwim, matchesSport } from '../../../training/sports.ts';
import { clockTime, measured } from '../../../training/units.ts';
import { workoutContext } from '../../../workout/context.ts';
import { writeWorkout } from '../../../workout/write.ts';
import type { Context } from '../../kit/context.ts';
import { table } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';

const THIN_AIR_M = 1500;

function assumedShape(metres: number, climb: number): string {
  const kept = round(100 * ascentShare(metres, climb));
  if (kept === 100) return 'one steady ascent';
  return kept === 0 ? 'equal hills on a loop' : `equal hills that end ${kept}% of it above the start`;
}

function noteProfile({ note }: Context, sport: string, course: Course, climb: number): void {
  if (course.surveyed === 0 && climb === 0) note(`${sport}: no elevation is known, so the course is treated as flat.`);
  else if (course.surveyed === 0)
    note(
      `${sport}: the climb is assumed to be ${assumedShape(course.metres, climb)}. A course file gives targets by section.`,
    );
  else if (course.surveyed < 0.95)
    note(`${sport}: ${round(100 * (1 - course.surveyed))}% of the course has no elevation, and is treated as flat.`);
  if (course.heights.some((height) => height > THIN_AIR_M) && course.surveyed > 0)
    note('The course goes high. What altitude takes from an athlete who lives lower is not counted.');
}

function riderEntries({ rider, fitted, leftOut, isWeighed, limits }: RiderEvidence, { athlete, note }: Context): Reply {
  for (const { id, why } of leftOut) note(`Ride ${id} is left out. It ${why}.`);
  if (!isWeighed) note('No weight is on record, so the mass starts from a usual one. Set it with update_wellness.');
  note('The ride is timed alone and without stops, on the bike and in the position of training. A bunch is faster.');
  return {
    drag: fitted.length > 0 ? `measured from ${fitted.join(', ')}` : 'assumed: no recent outdoor ride could be fitted',
    cda_m2: round(rider.cda_m2, 3),
    crr: round(rider.crr, 4),
    ...measured('mass_with_bike', rider.mass_kg, 'weight', athlete.units),
    ...measured('descent_limit', rider.top_mps, 'speed', athlete.units, 0),
    critical_power_w: round(limits?.cp),
    power_model: limits?.source,
    late_ride_20min_w: round(limits?.late?.watts),
  };
}

function groundsOf(
  { sport, evidence, sections, anchor, flat_m, time }: PlannedLeg,
  context: Context,
): Reply | undefined {
  const { athlete, note } = context;
  if (evidence && (sections || time)) return riderEntries(evidence, context);
  if (isSwim(sport) && time)
    note('The swim goes by threshold pace, or else by training. Open water and transitions are assumed.');
  if (!anchor) return undefined;
  if (!isFullEffort(anchor))
    note(`The run rests on a ${anchor.kind}, which may not have been all-out: a race may beat the range.`);
  return {
    kind: anchor.kind,
    ...measured('distance', anchor.metres, 'distance', athlete.units, 2),
    time: clockTime(anchor.clocked_s ?? anchor.seconds),
    time_as_fresh: anchor.clocked_s && clockTime(anchor.seconds),
    date: anchor.date,
    ...measured('course_as_flat', flat_m, 'distance', athlete.units, 2),
  };
}

const over = (seconds: number, perHour: Range, step: number): string =>
  [...new Set(perHour.map((rate) => step * round((rate * seconds) / 3600 / step)))].join('-');

function fuelEntries({ carbs, guidance, practised, samples, fluid }: Fuel, seconds: number, { note }: Context): Reply {
  if (carbs[1] < guidance[1])
    note(
      `Carbohydrate is held below the guidance of ${guidance.join('-')} g an hour, since that much is not logged as practised. Build up to it in training.`,
    );
  note('Drink to thirst, and never enough to gain weight.');
  return {
    carbs_g_per_h: carbs,
    carbs_total_g: over(seconds, carbs, 10),
    fluid_ml_per_h: fluid,
    practised_g_per_h: round(practised),
    sessions_logged: samples,
  };
}

export function legEntries(leg: PlannedLeg, fuel: Fuel | undefined, context: Context): Reply {
  const { sport, course, sections, effort, sustainable_w, time } = leg;
  const { athlete, note } = context;
  const climb = course && !isSwim(sport) ? climbOf(course, wholeOf(course)) : undefined;
  if (course && (sections || effort)) noteProfile(context, sport, course, climb ?? 0);
  if (isBeyond(leg)) note('That power cannot be held for so long, so it has no pacing. sustainable_mean_w can.');
  if (sections?.some(({ watts = 0, normalized_w = 0, isAssumed }) => isAssumed && normalized_w > 1.02 * watts))
    note('On assumed hills the workout has normalised power: go a little over it uphill, and ease off downhill.');
  if (sections?.some(isUneven))
    note(
      'A step with a wide range spans ups and downs, or turns in the wind: go by effort there, and on a ride coast downhill. Its section has the mean.',
    );
  const isRide = matchesSport(sport, 'Ride');
  const { lap, times = 1 } = sections ? repeatsIn(sections, course) : {};
  if (times > 1) note(`${sport}: the sections are one lap of ${times}, and the workout repeats them.`);
  const once = lap && (isRide ? rideSteps(lap) : runSteps(lap, paceUnitFor(athlete, sport) ?? 'km'));
  const steps = once && (times > 1 ? [{ reps: times, steps: once }] : once);
  const rows = lap?.map(({ from_m, to_m, terrain, wind, grade, seconds, watts }, index) => ({
    ...measured('to', to_m, 'distance', athlete.units),
    terrain,
    wind,
    grade_pct: round(100 * grade, 1),
    power_w: round(watts),
    ...paceOrSpeed((to_m - from_m) / seconds, sport, athlete),
    elapsed: clockTime(sum(lap.slice(0, index + 1).map((section) => section.seconds))),
    carbs_g: fuel && over(seconds, fuel.carbs, 5),
    fluid_ml: fuel && over(seconds, fuel.fluid, 50),
  }));
  return {
    ...sportDistance(course?.metres, sport, athlete),
    ...measured('climb', course?.surveyed || climb ? climb : undefined, 'height', athlete.units),
    laps: course?.laps,
    paced_for: time && leg.seconds > time.likely + 1 ? clockTime(leg.seconds) : undefined,
    feasible: isBeyond(leg) ? false : undefined,
    power: effort && {
      mean_w: round(effort.ride.mean_w),
      normalized_w: round(effort.ride.normalized_w),
      sustainable_mean_w: round(sustainable_w),
      demand: effort.demand,
    },
    sections: rows && table(rows),
    fuel: fuel && fuelEntries(fuel, leg.seconds, context),
    workout: steps && writeWorkout(steps, workoutContext(athlete, sport)),
    based_on: groundsOf(leg, context),
  };
}
