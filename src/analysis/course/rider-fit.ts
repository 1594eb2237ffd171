// A rider's drag, rolling resistance and mass, from the work that their own rides took.

import { median } from 'simple-statistics';
import { clamp, sum } from '../../lib/numbers.ts';
import { at, average, nth, quantiles, smoothed, total } from '../../lib/samples.ts';
import type { Withheld } from '../../lib/withheld.ts';
import type { Timeline } from '../recording/timeline.ts';
import { type Course, courseOfRecording, gradeOf } from './course.ts';
import { airDensity, DRIVETRAIN, GRAVITY, type Rider, rideWithMean } from './riding.ts';

/** With shoes, clothes and bottles. */
const BIKE_KG = { usual: 9, least: 7 };
const USUAL = { weight_kg: 75, cda_m2: 0.36, top_mps: 15 };
/** The surfaces that are modelled, by sport. */
const ROLLING = { Ride: 0.005, GravelRide: 0.01 };
export type Surface = keyof typeof ROLLING;

const STRETCH_S = 60;
const FEWEST_STRETCHES = 5;
const [MOVING_MPS, PEDALLING_W] = [0.5, 20];
const STEEP = { grade: -0.05, seconds: 120 };
/** How far a minute's watts stray, wind included; and how far riders differ from the usual values, as shares. */
const DOUBT = { watts: 60, weighed: 0.1, unweighed: 0.15, rolling: 0.5, drag: 0.4 };
/** What a real ride comes to: the share of its power left unexplained, its mass over the usual, and its drag area. */
const REAL = { miss: 0.5, mass: { least: 0.6, most: 1.7 }, cda: { least: 0.14, most: 1 } };

export function usualRider(weight_kg = USUAL.weight_kg, surface: Surface = 'Ride'): Rider {
  const cda_m2 = USUAL.cda_m2 * (weight_kg / USUAL.weight_kg) ** (2 / 3);
  return { mass_kg: weight_kg + BIKE_KG.usual, cda_m2, crr: ROLLING[surface], top_mps: USUAL.top_mps };
}

/** A minute's watts at the wheel, and the watts that each unit of mass, rolling force and drag area took of them. */
interface Stretch {
  watts: number;
  takes: number[];
}

function stretchesOf(timeline: Timeline): Stretch[] {
  const { metres, altitude, elapsed } = timeline;
  if (!metres || !altitude || !timeline.power) return [];
  const [speeds, heights] = [smoothed(metres, 2), smoothed(altitude, 2)];
  const stretches: Stretch[] = [];
  for (let start = 3, end = start + STRETCH_S; end < timeline.length - 3; start = end, end += STRETCH_S) {
    const power = timeline.power.subarray(start, end);
    const moving = speeds.subarray(start, end);
    const isPaused = at(elapsed, end - 1) - at(elapsed, start) > STRETCH_S + 10;
    // A rider who coasts much may be braking, which no meter records.
    if (isPaused || power.filter((watts) => watts > PEDALLING_W).length < STRETCH_S / 2 || total(moving) < STRETCH_S)
      continue;
    const gained =
      GRAVITY * (at(heights, end) - at(heights, start)) + (at(speeds, end) ** 2 - at(speeds, start) ** 2) / 2;
    const air = (airDensity(at(heights, start)) / 2) * total(moving.map((speed) => speed * speed * speed));
    const takes = [gained, GRAVITY * total(moving), air].map((joules) => joules / STRETCH_S);
    if (takes.every(Number.isFinite)) stretches.push({ watts: DRIVETRAIN * (average(power) ?? 0), takes });
  }
  return stretches;
}

const weighted = (terms: readonly number[], values: readonly number[]): number =>
  sum(terms.map((term, index) => term * nth(values, index)));

/** Least squares, drawn towards the usual values as far as the ride leaves each in doubt. */
function fitted(
  stretches: readonly Stretch[],
  usual: readonly number[],
  doubts: readonly number[],
  least_kg = 0,
): number[] {
  const values = [...usual];
  const products = usual.map((_, row) =>
    usual.map((_, column) => sum(stretches.map(({ takes }) => nth(takes, row) * nth(takes, column)))),
  );
  const worked = usual.map((_, row) => sum(stretches.map(({ takes, watts }) => nth(takes, row) * watts)));
  for (let turn = 0; turn < 600; turn++) {
    const index = turn % values.length;
    const row = products[index] ?? [];
    const pull = (DOUBT.watts / (nth(usual, index) * nth(doubts, index))) ** 2;
    const slope = nth(worked, index) - weighted(row, values);
    const step = (slope + pull * (nth(usual, index) - nth(values, index))) / (nth(row, index) + pull);
    values[index] = Math.max(nth(usual, index) / 3, index === 0 ? least_kg : 0, nth(values, index) + step);
  }
  return values;
}

/** Halfway between the usual top speed and this rider's on steep descents, since the bends differ from road to road. */
function topSpeedOn(course: Course, { metres, distance = new Float64Array() }: Timeline): number {
  const cellAt = (second: number): number => Math.floor((at(distance, second) - at(distance, 0)) / course.cell_m);
  const steep = metres?.filter((speed, second) => speed > MOVING_MPS && gradeOf(course, cellAt(second)) < STEEP.grade);
  const [own = USUAL.top_mps] = steep && steep.length >= STEEP.seconds ? quantiles(steep, [0.75]) : [];
  return (own + USUAL.top_mps) / 2;
}

/** The rider that one recording shows. The weight is the one on that day, if known. */
export function riderOf(timeline: Timeline, surface: Surface, weight_kg?: number): Rider | Withheld {
  const stretches = stretchesOf(timeline);
  const course = stretches.length >= FEWEST_STRETCHES && courseOfRecording(timeline);
  if (!course) return { withheld: 'has too little power, distance and altitude' };
  const usual = usualRider(weight_kg, surface);
  const fit = (least_kg?: number): number[] =>
    fitted(
      stretches,
      [usual.mass_kg, usual.mass_kg * usual.crr, usual.cda_m2],
      [weight_kg ? DOUBT.weighed : DOUBT.unweighed, DOUBT.rolling, DOUBT.drag],
      least_kg,
    );
  const free = fit();
  // An altimeter's noise is climbing that took no work, which makes any rider seem lighter.
  const least_kg = weight_kg ? weight_kg + BIKE_KG.least : 0;
  const values = nth(free, 0) < least_kg ? fit(least_kg) : free;
  const [mass_kg = 0, rolling = 0, cda_m2 = 0] = values;
  const miss =
    Math.hypot(...stretches.map(({ watts, takes }) => watts - weighted(takes, values))) /
    Math.hypot(...stretches.map(({ watts }) => watts));
  const isWithin = (value: number, { least, most }: typeof REAL.cda): boolean => value >= least && value <= most;
  if (miss > REAL.miss || !isWithin(nth(free, 0) / usual.mass_kg, REAL.mass) || !isWithin(cda_m2, REAL.cda))
    return { withheld: 'fits no physics: its power does not explain its speed and climbing' };

  const rider = { mass_kg, cda_m2, crr: rolling / mass_kg, top_mps: topSpeedOn(course, timeline) };
  const moving = timeline.power?.filter((_, second) => (timeline.metres?.[second] ?? 0) > MOVING_MPS);
  const slower = (moving?.length ?? 0) / rideWithMean({ course, rider }, average(moving) ?? 0).seconds;
  // Corners and surges cost time that the work does not show. Time goes by the cube root of drag, so this counts half.
  return { ...rider, cda_m2: cda_m2 * clamp(slower, 0.9, 1.1) ** 1.5 };
}

/** The median of several fits, so that one ride in a bunch or a gale counts for little. */
export function medianRider(riders: readonly Rider[]): Rider {
  const of = (name: keyof Rider): number => median(riders.map((rider) => rider[name]));
  return { mass_kg: of('mass_kg'), cda_m2: of('cda_m2'), crr: of('crr'), top_mps: of('top_mps') };
}
