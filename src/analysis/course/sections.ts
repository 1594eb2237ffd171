// A course in the few sections that a person can remember, each with a name that is true of it.

import { at, runningTotals, type Samples, type Span } from '../../lib/samples.ts';
import { percentile } from '../../lib/statistics.ts';
import { type Course, cellsOf, climbOf, gradeOf, wholeOf } from './course.ts';

const SHORTEST_M = 400;
/** A bend in the profile counts from this far off the straight line. */
const LEAST_BEND_M = 10;
const SLOPE_GRADE = 0.015;
const ROLLING_CLIMB = 0.006;
/** Ground is judged in pieces. Smoothing blurs a section's edges into its neighbours, so they are left out. */
const PIECE = { metres: 250, edge_m: 100 };
/** A slope is mixed ground if this share of its pieces lack this grade. */
const MIXED = { grade: 0.005, share: 0.2 };
/** No flat has a piece this steep, and no slope has one against it. */
const HILL_GRADE = 0.03;
/** Beyond the usual number, to keep unlike terrain apart. */
const EXTRA_SECTIONS = 4;
/** A main slope is this high, or this many times the median one. At most so many for each usual section are kept. */
const MAIN = { height_m: 100, overMedian: 2, most: 2 };

export type Terrain = 'climb' | 'descent' | 'rolling' | 'flat';

export function piecesOf({ cell_m }: Course, { start, end }: Span): Span[] {
  const edge = Math.min(Math.round(PIECE.edge_m / cell_m), Math.floor((end - start) / 4));
  const cells = end - start - 2 * edge;
  const length = Math.max(1, Math.floor(cells / Math.ceil(PIECE.metres / cell_m)));
  const mark = (index: number): number => start + edge + Math.round((index * cells) / length);
  return Array.from({ length }, (_, index) => ({ start: mark(index), end: mark(index + 1) }));
}

export function terrainOf(course: Course, span: Span): Terrain {
  const grade = gradeOf(course, span.start, span.end);
  const grades = piecesOf(course, span).map(({ start, end }) => gradeOf(course, start, end));
  if (Math.abs(grade) < SLOPE_GRADE) {
    const isLevel =
      climbOf(course, span) < (ROLLING_CLIMB + Math.max(0, grade)) * course.cell_m * (span.end - span.start);
    return isLevel && grades.every((one) => Math.abs(one) < HILL_GRADE) ? 'flat' : 'rolling';
  }
  const unlike = grades.map((one) => Math.sign(grade) * one).filter((one) => one < MIXED.grade);
  if (unlike.length >= MIXED.share * grades.length || unlike.some((one) => one <= -HILL_GRADE)) return 'rolling';
  return grade > 0 ? 'climb' : 'descent';
}

/** Cuts where a stretch lies furthest from the straight line between its ends, until every part is straight. */
function straightsOf(course: Course, { start, end }: Span): Span[] {
  const margin = Math.ceil(SHORTEST_M / course.cell_m);
  const rise = gradeOf(course, start, end) * course.cell_m;
  let [cut, furthest] = [start, LEAST_BEND_M];
  for (let cell = start + margin; cell <= end - margin; cell++) {
    const off_m = Math.abs(at(course.heights, cell) - at(course.heights, start) - rise * (cell - start));
    if (off_m > furthest) [cut, furthest] = [cell, off_m];
  }
  if (cut === start) return [{ start, end }];
  return [...straightsOf(course, { start, end: cut }), ...straightsOf(course, { start: cut, end })];
}

/** The climbs and descents that a course is remembered by. Each is a row of straights that go the same way. */
function mainSlopesOf(course: Course, straights: readonly Span[], usual: number): (Span & { terrain: Terrain })[] {
  const slopes: (Span & { terrain: Terrain })[] = [];
  for (const { start, end } of straights) {
    const [grade, last] = [gradeOf(course, start, end), slopes.at(-1)];
    const terrain = grade > 0 ? 'climb' : 'descent';
    if (Math.abs(grade) < SLOPE_GRADE) continue;
    if (last?.end === start && last.terrain === terrain) last.end = end;
    else slopes.push({ start, end, terrain });
  }
  const heightOf = ({ start, end }: Span): number => Math.abs(at(course.heights, end) - at(course.heights, start));
  const least = Math.min(MAIN.height_m, MAIN.overMedian * (percentile(slopes.map(heightOf), 50) ?? 0));
  return slopes
    .filter((slope) => heightOf(slope) >= least)
    .sort((a, b) => heightOf(b) - heightOf(a))
    .slice(0, MAIN.most * usual);
}

/** With the least and the most grade of the straights in it. */
interface Stretch extends Span {
  least: number;
  most: number;
  terrain: Terrain;
}

const spreadOf = ({ least, most }: Stretch): number => most - least;

/** How much ground has how loose a target. */
const loosenessOf = (stretch: Stretch): number => (stretch.end - stretch.start) * spreadOf(stretch);

/** The looseness that a join adds. It is out of the question unless the two are alike, or the `excess` calls for it. */
function costOfJoining(one: Stretch, next: Stretch, excess: number): number {
  if (one.terrain !== next.terrain && excess <= EXTRA_SECTIONS) return Infinity;
  const spread = Math.max(one.most, next.most) - Math.min(one.least, next.least);
  if (excess <= 0 && spread - Math.min(spreadOf(one), spreadOf(next)) >= SLOPE_GRADE) return Infinity;
  return (next.end - one.start) * spread - loosenessOf(one) - loosenessOf(next);
}

/**
 * Joins straights, first where that loosens the targets least. It goes a little over `usual` to keep terrains apart,
 * and further where a main slope would lose its name.
 * `tilt` is the grade that wind adds to each cell. A made-up profile has no places to remember, and stays whole.
 */
export function sectionsOf(course: Course, usual: number, tilt?: Samples): Span[] {
  if (course.surveyed === 0 && !course.headings) return [wholeOf(course)];
  const lifts = runningTotals(tilt ?? new Float64Array(cellsOf(course)));
  const felt = { ...course, heights: course.heights.map((height, cell) => height + course.cell_m * at(lifts, cell)) };
  const stretches = straightsOf(felt, wholeOf(felt)).map((span): Stretch => {
    const grade = gradeOf(felt, span.start, span.end);
    return { ...span, least: grade, most: grade, terrain: terrainOf(course, span) };
  });
  const slopes = mainSlopesOf(course, stretches, usual);
  const hidesSlope = (span: Span): boolean =>
    slopes.some(
      ({ start, end, terrain }) =>
        start < span.end &&
        end > span.start &&
        (span.start < start || span.end > end) &&
        terrainOf(course, span) !== terrain,
    );
  for (;;) {
    const costs = stretches.map((one, index) => {
      const next = stretches[index + 1];
      return !next || hidesSlope({ start: one.start, end: next.end })
        ? Infinity
        : costOfJoining(one, next, stretches.length - usual);
    });
    const cheapest = Math.min(...costs);
    const index = costs.indexOf(cheapest);
    const [one, next] = [stretches[index], stretches[index + 1]];
    if (!one || !next || cheapest === Infinity) return stretches.map(({ start, end }) => ({ start, end }));
    const span = { start: one.start, end: next.end };
    const [least, most] = [Math.min(one.least, next.least), Math.max(one.most, next.most)];
    stretches.splice(index, 2, { ...span, least, most, terrain: terrainOf(course, span) });
  }
}
