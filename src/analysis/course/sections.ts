import { at, firstReaching, nth, type Span } from '../../lib/samples.ts';
import { type Course, cellsOf, climbOf, gradeOf, wholeOf } from './course.ts';

const SHORTEST = { metres: 400, share: 0.015 };
/** A bend in the profile counts from this far off the straight line. */
const LEAST_BEND_M = 10;
const SLOPE_GRADE = 0.015;
const ROLLING_CLIMB = 0.006;
/** A slope is mixed ground if this much of it, judged piece by piece, does not go its way. */
const MIXED = { piece_m: 500, grade: 0.005, metres: 2000, share: 0.2 };
/** Mixed ground with a bend this big is worth sections beyond the usual number. */
const EXTRA = { bend_m: 50, sections: 4 };

export type Terrain = 'climb' | 'descent' | 'rolling' | 'flat';

function isMixed(course: Course, { start, end }: Span): boolean {
  const [way, step] = [Math.sign(gradeOf(course, start, end)), Math.ceil(MIXED.piece_m / course.cell_m)];
  let unlike = 0;
  for (let cell = start; cell + step <= end; cell += step)
    if (way * gradeOf(course, cell, cell + step) < MIXED.grade) unlike += step;
  return unlike >= Math.max(MIXED.metres / course.cell_m, MIXED.share * (end - start));
}

export function terrainOf(course: Course, span: Span): Terrain {
  const grade = gradeOf(course, span.start, span.end);
  if (Math.abs(grade) >= SLOPE_GRADE) return isMixed(course, span) ? 'rolling' : grade > 0 ? 'climb' : 'descent';
  return climbOf(course, span) >= ROLLING_CLIMB * course.cell_m * (span.end - span.start) ? 'rolling' : 'flat';
}

interface Bend {
  cell: number;
  off_m: number;
}

/** Where a stretch lies furthest from the straight line between its ends. */
function sharpestBend(course: Course, { start, end }: Span, margin: number): Bend {
  const rise = gradeOf(course, start, end) * course.cell_m;
  let bend = { cell: start, off_m: 0 };
  for (let cell = start + margin; cell <= end - margin; cell++) {
    const off_m = Math.abs(at(course.heights, cell) - at(course.heights, start) - rise * (cell - start));
    if (off_m > bend.off_m) bend = { cell, off_m };
  }
  return bend;
}

/**
 * Cuts at the sharpest bends first, and goes a little over `most` if that parts all unlike terrain.
 * A made-up profile has no places to remember, and stays whole.
 */
export function sectionsOf(course: Course, most: number): Span[] {
  if (course.surveyed === 0) return [wholeOf(course)];
  const margin = Math.ceil(Math.max(SHORTEST.metres, SHORTEST.share * course.metres) / course.cell_m);
  const between = (marks: number[]): Span[] => marks.slice(1).map((end, index) => ({ start: nth(marks, index), end }));
  function cutFurther(marks: number[], limit: number, least_m: number, isOpen = (_: Span) => true): number[] {
    const bendsIn = (cuts: number[]): Bend[] =>
      between(cuts).flatMap((span) => (isOpen(span) ? sharpestBend(course, span, margin) : []));
    const [cuts, bends] = [[...marks], bendsIn(marks)];
    while (cuts.length <= limit) {
      const bend = bends.sort((a, b) => b.off_m - a.off_m).shift();
      if (!bend || bend.off_m < least_m) break;
      const place = firstReaching(cuts, bend.cell);
      cuts.splice(place, 0, bend.cell);
      bends.push(...bendsIn(cuts.slice(place - 1, place + 2)));
    }
    return cuts;
  }
  const usual = cutFurther([0, cellsOf(course)], most, LEAST_BEND_M);
  const limit = most + EXTRA.sections;
  const parted = cutFurther(usual, limit + 1, EXTRA.bend_m, (span) => terrainOf(course, span) === 'rolling');
  const cuts = between(parted).length <= limit ? parted : usual;
  const isTurn = (cut: number, index: number): boolean => {
    const [start, end] = [cuts[index - 1], cuts[index + 1]];
    if (start === undefined || end === undefined) return true;
    const isAlike = terrainOf(course, { start, end: cut }) === terrainOf(course, { start: cut, end });
    return !isAlike || Math.abs(gradeOf(course, start, cut) - gradeOf(course, cut, end)) >= SLOPE_GRADE;
  };
  return between(cuts.filter(isTurn));
}
