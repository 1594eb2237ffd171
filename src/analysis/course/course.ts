// A course as a smoothed profile in equal cells, whatever it was made from.

import { UserError } from '../../lib/errors.ts';
import { clamp } from '../../lib/numbers.ts';
import { at, average, firstReaching, quantiles, runningTotals, type Samples, type Span } from '../../lib/samples.ts';
import type { Withheld } from '../../lib/withheld.ts';
import type { Timeline } from '../recording/timeline.ts';

const CELL_M = 50;
const MOST_CELLS = 3000;
/** It shrinks towards the ends. */
const SMOOTHING_REACH_M = { least: 0.1, most: 75 };
const [SHORTEST_M, LONGEST_M] = [200, 2_000_000];
/** A step this high, and steeper than a ladder, is a hole in the map or an altimeter resetting. */
const FALSE_STEP_M = 20;
/** Wiggles within this many deviations of the smoothed noise are no hills. */
const NOISE_DEVIATIONS = 3;
/** One ascent is steep and short. Between each pair of bounds, a course turns from a loop into one by degrees. */
const ASCENT = { grade: { never: 0.03, always: 0.05 }, metres: { never: 45_000, always: 25_000 } };
const LENGTH_TOLERANCE = 0.05;
/** A lap ends where it began, but for the altimeter's drift. */
const MOST_DRIFT_M = 30;
/** Steeper country has higher hills: each takes `perGrade` times the mean grade of the whole climb. */
const USUAL_HILL = { grade: 0.04, height_m: 80, perGrade: 5 };

/** Points along a course. NaN is missing. */
export interface Track {
  /** Metres from the start, never falling. */
  distance: Samples;
  altitude?: Samples;
  /** Radians clockwise from north, on the way to each point. */
  heading?: Samples;
}

export interface Course {
  metres: number;
  /** The length of each cell. */
  cell_m: number;
  /** At the start of each cell, and at the finish. */
  heights: Samples;
  /** Of each cell. */
  headings?: Samples;
  /** The share of its length that has a real profile. The rest is flat, or made up from a total climb. */
  surveyed: number;
  laps?: number;
}

export const cellsOf = ({ heights }: Course): number => heights.length - 1;

export const wholeOf = (course: Course): Span => ({ start: 0, end: cellsOf(course) });

/** Rise over length, of one cell or of those up to `end`. */
export const gradeOf = ({ heights, cell_m }: Course, start: number, end = start + 1): number =>
  (at(heights, end) - at(heights, start)) / (cell_m * (end - start));

export function climbOf({ heights }: Course, { start, end }: Span): number {
  let climb = 0;
  for (let cell = start; cell < end; cell++) climb += Math.max(0, at(heights, cell + 1) - at(heights, cell));
  return climb;
}

function laidOut(metres: number, heightAt: (place: number) => number, surveyed: number): Course {
  if (!(metres >= SHORTEST_M && metres <= LONGEST_M)) {
    throw new UserError(
      `A course is from ${SHORTEST_M} m to ${LONGEST_M / 1000} km long, and this is ${Math.round(metres)} m.`,
    );
  }
  const cells = Math.min(MOST_CELLS, Math.round(metres / CELL_M));
  const cell_m = metres / cells;
  return { metres, cell_m, surveyed, heights: new Float64Array(cells + 1).map((_, cell) => heightAt(cell * cell_m)) };
}

/** The points that have a height, each further on than the last, with false steps taken out. */
function profileOf({ distance, altitude = new Float64Array() }: Track): { places: Samples; heights: Samples } {
  const [places, heights, errors] = [altitude.slice(), altitude.slice(), altitude.slice()];
  const last = { count: 0, place: -1, height: Number.NaN, error: 0 };
  altitude.forEach((height, index) => {
    const place = at(distance, index);
    if (Number.isNaN(height) || !(place > last.place)) return;
    const rise = height - last.height;
    last.error += Math.abs(rise) > Math.max(FALSE_STEP_M, place - last.place) ? rise : 0;
    places[last.count] = last.place = place;
    last.height = height;
    heights[last.count] = height - last.error;
    errors[last.count++] = last.error;
  });
  const { count } = last;
  const [usual] = quantiles(errors.subarray(0, count), [0.5]);
  const mended = heights.subarray(0, count);
  return { places: places.subarray(0, count), heights: usual ? mended.map((height) => height + usual) : mended };
}

/** The deviation of the heights' noise. Noise undoes each rise with the next, where real ground carries on. */
function noiseOf(heights: Samples): number {
  const riseTo = (index: number): number => at(heights, index) - at(heights, index - 1);
  const undone = heights.map((_, index) => -riseTo(index) * riseTo(index - 1));
  return Math.sqrt(Math.max(0, average(undone) ?? 0));
}

/** Follows the heights with some slack, from both ends, so that wiggles go and slopes stay where they are. */
function steadied(heights: Samples, slack: number): Samples {
  let held = at(heights, 0);
  function follow(height: number): number {
    held = clamp(held, height - slack, height + slack);
    return held;
  }
  const [out, back] = [heights.map(follow), heights.toReversed().map(follow).reverse()];
  return out.map((height, index) => (height + at(back, index)) / 2);
}

/** Each height is the mean over the ground either side, which leaves a steady slope as it is. */
export function courseAlong(track: Track): Course {
  const { distance, heading } = track;
  const metres = distance.at(-1) ?? 0;
  const { places, heights } = profileOf(track);
  const [first = 0, last = 0] = [places[0], places.at(-1)];
  // Planners write zeros where they have no heights.
  if (last === first || heights.every((height) => height === 0)) return headed(flatCourse(metres), distance, heading);
  const areas = runningTotals(
    places.map((place, index) => ((at(places, index + 1) - place) * (at(heights, index) + at(heights, index + 1))) / 2),
  );
  function areaTo(place: number): number {
    const index = clamp(firstReaching(places, place) - 1, 0, places.length - 2);
    const past = place - at(places, index);
    const slope = (at(heights, index + 1) - at(heights, index)) / (at(places, index + 1) - at(places, index));
    return at(areas, index) + past * (at(heights, index) + (slope * past) / 2);
  }
  function heightAt(place: number): number {
    const here = clamp(place, first, last);
    const reach = clamp(Math.min(here - first, last - here), SMOOTHING_REACH_M.least, SMOOTHING_REACH_M.most);
    return (areaTo(here + reach) - areaTo(here - reach)) / (2 * reach);
  }
  const course = laidOut(metres, heightAt, (last - first) / metres);
  const averaged = Math.max(1, (2 * SMOOTHING_REACH_M.most * places.length) / (last - first));
  const slack = (NOISE_DEVIATIONS * noiseOf(heights)) / Math.sqrt(averaged);
  return headed({ ...course, heights: steadied(course.heights, slack) }, distance, heading);
}

function headed(course: Course, distance: Samples, heading?: Samples): Course {
  const headingOf = (cell: number): number => heading?.[firstReaching(distance, (cell + 0.5) * course.cell_m)] ?? 0;
  return { ...course, headings: heading && course.heights.subarray(1).map((_, cell) => headingOf(cell)) };
}

/** The ground that a recording covered. None without a distance. */
export function courseOfRecording({ distance, altitude }: Timeline): Course | undefined {
  return distance && courseAlong({ distance: distance.map((metres) => metres - at(distance, 0)), altitude });
}

export const flatCourse = (metres: number): Course => laidOut(metres, () => 0, 0);

/** The share of a climb that is taken never to be descended: 1 for one ascent, and 0 for a loop. */
export function ascentShare(metres: number, climb: number): number {
  const between = (value: number, { never, always }: typeof ASCENT.grade): number =>
    clamp((value - never) / (always - never), 0, 1);
  return between(climb / metres, ASCENT.grade) * between(metres, ASCENT.metres);
}

/** A stand-in where only the totals are known: equal hills, each of which keeps its `ascentShare` of height. */
export function courseWithClimb(metres: number, climb: number): Course {
  if (climb === 0) return flatCourse(metres);
  if (climb > 0.4 * metres) throw new UserError('That climb is too much for that distance. Check the units of both.');
  const hills = Math.ceil(climb / Math.max(USUAL_HILL.height_m, (USUAL_HILL.perGrade * climb ** 2) / metres));
  const [spacing, up] = [metres / hills, climb / hills];
  const down = up * (1 - ascentShare(metres, climb));
  const grade = Math.max(USUAL_HILL.grade, (up + down) / spacing);
  const foot = (spacing - (up + down) / grade) / 2;
  function heightAt(place: number): number {
    const hill = Math.floor(place / spacing);
    const covered = grade * (place - hill * spacing - foot);
    return hill * (up - down) + clamp(covered, 0, up) - clamp(covered - up, 0, down);
  }
  const course = laidOut(metres, heightAt, 0);
  // Cells cut the tops off.
  const scale = climb / (climbOf(course, wholeOf(course)) || climb);
  return { ...course, heights: course.heights.map((height) => height * scale) };
}

/** The course at a race's official length, in as many laps as that takes. */
export function lappedTo(course: Course, metres: number): Course | Withheld {
  const [laps, cells] = [Math.round(metres / course.metres), cellsOf(course)];
  if (Math.abs((laps * course.metres) / metres - 1) > LENGTH_TOLERANCE)
    return { withheld: `no number of laps makes ${Math.round(metres)} m` };
  if (laps === 1) return { ...course, metres, cell_m: metres / cells };
  const drift = at(course.heights, cells) - at(course.heights, 0);
  if (Math.abs(drift) > MOST_DRIFT_M)
    return {
      withheld: `it is no loop to do ${laps} laps of: it ends ${Math.round(Math.abs(drift))} m ${drift > 0 ? 'above' : 'below'} its start`,
    };
  const marks = new Float64Array(laps * cells + 1).map((_, mark) => mark % cells);
  const heights = marks.map((cell) => at(course.heights, cell) - (drift * cell) / cells);
  const headings = course.headings && marks.map((cell) => course.headings?.[cell] ?? 0);
  return { ...course, metres, laps, cell_m: metres / (laps * cells), heights, headings };
}

export function firstLap(course: Course): Course {
  const { laps = 1, metres, heights } = course;
  return {
    ...course,
    laps: undefined,
    metres: metres / laps,
    heights: heights.subarray(0, cellsOf(course) / laps + 1),
  };
}
