// What the legs of a race have in common, in any sport.

import { type Course, cellsOf, firstLap, gradeOf, wholeOf } from '../../analysis/course/course.ts';
import { sectionsOf, type Terrain, terrainOf } from '../../analysis/course/sections.ts';
import type { RaceTime } from '../../analysis/prediction/model.ts';
import { sum } from '../../lib/numbers.ts';
import { type Samples, total } from '../../lib/samples.ts';

export interface Section {
  from_m: number;
  to_m: number;
  terrain: Terrain;
  grade: number;
  seconds: number;
  /** The mean, with coasting. */
  watts?: number;
  /** Of hills that are not told apart. Their mean counts the coasting, and is too low to pedal at. */
  normalized_w?: number;
}

/** A leg may have a pacing without a likely time, where it goes by a goal alone. */
export interface Paced {
  time?: RaceTime;
  sections?: Section[];
  /** Why there is no likely time. */
  withheld?: string;
}

/**
 * Sums each cell's seconds, and its watts, over the few sections that a person can remember. Laps have the same
 * sections, each paced as the mean of its repeats.
 */
export function sectionsWith(course: Course, most: number, times: Samples, watts?: Samples): Section[] {
  const work = watts?.map((power, cell) => power * (times[cell] ?? 0));
  const fourths = watts?.map((power, cell) => power ** 4 * (times[cell] ?? 0));
  const lap = firstLap(course);
  const spans = sectionsOf(lap, most);
  const [cut, laps] = spans.length > 1 ? [spans, course.laps ?? 1] : [[wholeOf(course)], 1];
  const offsets = Array.from({ length: laps }, (_, index) => index * cellsOf(lap));
  const ofLap = cut.map(({ start, end }): Section => {
    const perLap = (values: Samples): number =>
      sum(offsets.map((offset) => total(values.subarray(offset + start, offset + end)))) / laps;
    const seconds = perLap(times);
    const terrain = terrainOf(course, { start, end });
    const isUneven = terrain === 'rolling' || course.surveyed === 0;
    return {
      from_m: start * course.cell_m,
      to_m: end * course.cell_m,
      terrain,
      grade: gradeOf(course, start, end),
      seconds,
      watts: work && perLap(work) / seconds,
      normalized_w: fourths && isUneven ? (perLap(fourths) / seconds) ** 0.25 : undefined,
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
