// What the legs of a race have in common, in any sport.

import { type Course, cellsOf, firstLap, gradeOf, wholeOf } from '../../analysis/course/course.ts';
import { piecesOf, sectionsOf, type Terrain, terrainOf } from '../../analysis/course/sections.ts';
import type { RaceTime } from '../../analysis/prediction/model.ts';
import { sum } from '../../lib/numbers.ts';
import { type Samples, type Span, total } from '../../lib/samples.ts';

/** Wind is named from the cost of this grade. */
const NAMED_TILT = 0.005;

export interface Section {
  from_m: number;
  to_m: number;
  terrain: Terrain;
  wind?: 'head' | 'tail';
  grade: number;
  seconds: number;
  /** The least and the most that its pieces ask for: watts on a ride, and seconds a metre on a run. */
  asks: [number, number];
  /** The mean, with coasting. */
  watts?: number;
  /** What a step centres on, since the mean counts the coasting and is too low to pedal at. */
  normalized_w?: number;
  /** Its hills are made up from a total climb. */
  isAssumed: boolean;
}

/** A leg may have a pacing without a likely time, where it goes by a goal alone. */
export interface Paced {
  time?: RaceTime;
  sections?: Section[];
  /** Why there is no likely time. */
  withheld?: string;
}

/** Of each cell. */
interface Pacing {
  times: Samples;
  watts?: Samples;
  /** The grade that costs as much as the wind does, where wind changes the target. */
  tilt?: Samples;
}

/**
 * Sums each cell's seconds, and its watts, over the few sections that a person can remember. Laps have the same
 * sections, each paced as the mean of its repeats.
 */
export function sectionsWith(course: Course, most: number, { times, watts, tilt }: Pacing): Section[] {
  const work = watts?.map((power, cell) => power * (times[cell] ?? 0));
  const fourths = watts?.map((power, cell) => power ** 4 * (times[cell] ?? 0));
  const lap = firstLap(course);
  const spans = sectionsOf(lap, most, tilt);
  const [cut, laps] = spans.length > 1 ? [spans, course.laps ?? 1] : [[wholeOf(course)], 1];
  const offsets = Array.from({ length: laps }, (_, index) => index * cellsOf(lap));
  const perLap = (values: Samples, { start, end }: Span): number =>
    sum(offsets.map((offset) => total(values.subarray(offset + start, offset + end)))) / laps;
  const askedIn = (span: Span): number =>
    work ? perLap(work, span) / perLap(times, span) : perLap(times, span) / ((span.end - span.start) * course.cell_m);
  const ofLap = cut.map((span): Section => {
    const { start, end } = span;
    const seconds = perLap(times, span);
    const asks = piecesOf(course, span).map(askedIn);
    const tilts =
      tilt && course.headings
        ? piecesOf(course, span).map((piece) => perLap(tilt, piece) / (piece.end - piece.start))
        : [0];
    return {
      from_m: start * course.cell_m,
      to_m: end * course.cell_m,
      terrain: terrainOf(course, span),
      wind: Math.min(...tilts) > NAMED_TILT ? 'head' : Math.max(...tilts) < -NAMED_TILT ? 'tail' : undefined,
      grade: gradeOf(course, start, end),
      seconds,
      asks: [Math.min(...asks), Math.max(...asks)],
      watts: work && askedIn(span),
      normalized_w: fourths && (perLap(fourths, span) / seconds) ** 0.25,
      isAssumed: course.surveyed === 0,
    };
  });
  return offsets.flatMap((_, index) =>
    ofLap.map((one) => ({ ...one, from_m: one.from_m + index * lap.metres, to_m: one.to_m + index * lap.metres })),
  );
}

/** The sections that repeat, and how often. */
export function repeatsIn(
  sections: readonly Section[],
  { laps = 1 }: Partial<Course> = {},
): { lap: Section[]; times: number } {
  const times = sections.length > 1 ? laps : 1;
  return { lap: sections.slice(0, sections.length / times), times };
}

/** A range from doubts that are independent of each other, each as a share of the time. */
export function timeWithin(likely: number, ...doubts: number[]): RaceTime {
  const spread = Math.exp(Math.hypot(...doubts));
  return { likely, fastest: likely / spread, slowest: likely * spread };
}
