// The physics of a ride over a course: drag, rolling, gravity and inertia, cell by cell.

import { clamp } from '../../lib/numbers.ts';
import { at, type Samples } from '../../lib/samples.ts';
import { solvePowerLaw } from '../../lib/solve.ts';
import { spentAfter } from '../recording/w-balance.ts';
import { type Course, cellsOf, gradeOf } from './course.ts';
import { airIn, type Wind } from './weather.ts';

export const GRAVITY = 9.81;
export const DRIVETRAIN = 0.975;
/** What power gains for each unit of grade, and the most that it gains. Downhill it is lost faster. */
const SURGE = { up: 4, most: 0.2, down: 15 };
/** Climbs may draw on this share of W′, and on what is left of that share over no less than this time. */
const CLIMBING_RESERVE = { share: 0.5, seconds: 180 };
const [LEAST_W, USUAL_W, MOST_W] = [1, 200, 1500];
const STARTING_MPS = 8;

export interface Rider {
  /** With the bike. */
  mass_kg: number;
  cda_m2: number;
  crr: number;
  /** The speed that they brake to on a descent. */
  top_mps: number;
}

export interface PowerLimits {
  cp: number;
  w_prime: number;
  /** The most to ask for on a climb, once this much work is done. */
  late?: { after_j: number; watts: number };
}

export interface Riding {
  course: Course;
  rider: Rider;
  wind?: Wind;
  limits?: PowerLimits;
}

export interface Ride {
  /** In each cell. */
  times: Samples;
  watts: Samples;
  seconds: number;
  /** On the flat. */
  level_w: number;
  /** Over time, coasting included. */
  mean_w: number;
  normalized_w: number;
  /** The most of W′ that was gone at once. */
  deepest_j: number;
}

/** Of the standard atmosphere, in kg/m³. */
export const airDensity = (altitude_m: number): number => 1.225 * Math.exp(-clamp(altitude_m, -500, 6000) / 10_400);

function ceilingOf(limits: PowerLimits | undefined, spent: number, work: number): number {
  if (!limits) return Infinity;
  const { cp, w_prime, late } = limits;
  const fresh = cp + Math.max(0, CLIMBING_RESERVE.share * w_prime - spent) / CLIMBING_RESERVE.seconds;
  return late && work > late.after_j ? Math.min(fresh, late.watts) : fresh;
}

/** What resists a rider in one cell. */
interface Ground {
  grade: number;
  /** Newtons, at any speed. */
  steady: number;
  /** Newtons for each (m/s)² through the air, which meets the rider at `head` m/s more than their speed. */
  drag: number;
  head: number;
  /** Newtons for each (m/s)² gained over the cell. */
  inertia: number;
}

function groundOf({ course, rider: { mass_kg, cda_m2, crr }, wind }: Riding): Ground[] {
  return Array.from({ length: cellsOf(course) }, (_, cell) => {
    const grade = clamp(gradeOf(course, cell), -0.4, 0.4);
    const { head, swirl } = airIn(course, cell, wind);
    const drag = (airDensity(at(course.heights, cell)) * cda_m2) / 2;
    const steady = mass_kg * GRAVITY * (grade + crr * Math.sqrt(1 - grade ** 2)) + drag * swirl;
    return { grade, steady, drag, head, inertia: cell === 0 ? 0 : mass_kg / (2 * course.cell_m) };
  });
}

const forceOn = ({ steady, drag, head, inertia }: Ground, speed: number, before: number): number =>
  steady + drag * (speed + head) * Math.abs(speed + head) + inertia * (speed * speed - before * before);

/** By Newton's method on the balance of forces, which rises with speed. */
function speedOn(ground: Ground, power: number, before: number): number {
  const { drag, head, inertia } = ground;
  let speed = before;
  for (let turn = 0, change = 1; turn < 50 && Math.abs(change) > 1e-3; turn++) {
    const push = (DRIVETRAIN * Math.max(power, 1)) / speed;
    const stiffness = 2 * drag * Math.abs(speed + head) + 2 * inertia * speed + push / speed;
    change = (push - forceOn(ground, speed, before)) / stiffness;
    speed = clamp(speed + change, speed / 2, speed * 2);
  }
  return speed;
}

/** The ride that holds `level` watts on the flat, more uphill and less downhill. It starts at speed. */
function rideAt({ course, rider, limits }: Riding, cells: readonly Ground[], level: number): Ride {
  const [times, watts] = [new Float64Array(cells.length), new Float64Array(cells.length)];
  const now = { speed: STARTING_MPS, seconds: 0, work: 0, fourths: 0, spent: 0, deepest_j: 0 };
  cells.forEach((ground, cell) => {
    const { grade } = ground;
    const shape = 1 + clamp(grade * (grade > 0 ? SURGE.up : SURGE.down), -1, SURGE.most);
    let power = Math.min(level * shape, Math.max(level, ceilingOf(limits, now.spent, now.work)));
    let speed = speedOn(ground, power, now.speed);
    if (grade < 0 && speed > rider.top_mps) {
      speed = rider.top_mps;
      power = clamp((forceOn(ground, speed, now.speed) * speed) / DRIVETRAIN, 0, power);
    }
    const time = course.cell_m / speed;
    times[cell] = time;
    watts[cell] = power;
    now.speed = speed;
    now.seconds += time;
    now.work += power * time;
    now.fourths += (power * power) ** 2 * time;
    now.spent = limits ? spentAfter(now.spent, power, time, limits) : 0;
    now.deepest_j = Math.max(now.deepest_j, now.spent);
  });
  const { seconds, work, fourths, deepest_j } = now;
  return {
    times,
    watts,
    seconds,
    level_w: level,
    mean_w: work / seconds,
    normalized_w: (fourths / seconds) ** 0.25,
    deepest_j,
  };
}

/** The ride at which a share that rises with effort reaches 1, or the nearest that comes to it. */
export function rideWhere(riding: Riding, shareOf: (ride: Ride) => number, guess_w = USUAL_W, most_w = MOST_W): Ride {
  const cells = groundOf(riding);
  let ride = rideAt(riding, cells, guess_w);
  function rideOf(level: number): Ride {
    if (level !== ride.level_w) ride = rideAt(riding, cells, level);
    return ride;
  }
  return rideOf(solvePowerLaw((level) => shareOf(rideOf(level)), LEAST_W, most_w, guess_w));
}

/** The mean falls short on a course that descends too much to pedal. */
export const rideWithMean = (riding: Riding, watts: number): Ride =>
  rideWhere(riding, ({ mean_w }) => mean_w / watts, watts, Math.max(400, 2 * watts));
