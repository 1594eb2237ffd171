// A leg's pacing as workout steps, for the calendar and the watch.

import { round } from '../../lib/numbers.ts';
import { PACE_METRES, type PaceUnit } from '../../training/pace.ts';
import { MILE } from '../../workout/service/words.ts';
import { rangeOf, type Step } from '../../workout/steps.ts';
import type { Section } from './leg.ts';

const BAND = { watts: 0.03, pace: 0.01 };
/** Under this share of the hardest section's power, a descent is mostly coasting, and its target starts at nothing. */
const COASTING = 0.3;
const LEAST_TOP_W = 60;
const CUES = { climb: 'Climb', descent: 'Descent', rolling: 'Rolling', flat: 'Flat' };
const WIND_CUES = { head: ' into the wind', tail: ' with the wind' };
/** A target that spans more than this share of its top is no figure to hold. */
const UNEVEN = { watts: 0.25, pace: 0.08 };

const cueOf = ({ terrain, wind }: Section): string => CUES[terrain] + (wind ? WIND_CUES[wind] : '');

/** A band around the mean, widened to all that the section's ground and wind ask for. */
const spanning = ([least, most]: Section['asks'], mean: number, band: number): [number, number] => [
  Math.min(least, mean * (1 - band)),
  Math.max(most, mean * (1 + band)),
];

export const isUneven = ({ asks: [least, most], watts, isAssumed }: Section): boolean =>
  !(isAssumed && watts !== undefined) && most - least > most * (watts === undefined ? UNEVEN.pace : UNEVEN.watts);

/** By time, because the service times a ride's distance steps at one speed, whatever the road. */
export function rideSteps(sections: readonly Section[]): Step[] {
  const hardest = Math.max(...sections.map(({ watts = 0 }) => watts));
  return sections.map((section) => {
    const { seconds, watts: mean = 0, normalized_w = mean, isAssumed } = section;
    const isMixed = isAssumed || (isUneven(section) && section.terrain !== 'descent');
    const watts = isMixed ? normalized_w : mean;
    const [least, high] = spanning(isAssumed ? [watts, watts] : section.asks, watts, BAND.watts);
    // A step's load is worked out from the middle of its range, so the coasting stays below it.
    const low = isMixed ? Math.max(least, 2 * watts - high) : least;
    return {
      text: cueOf(section),
      duration: Math.max(10, round(seconds, -1)),
      power:
        watts < COASTING * hardest
          ? rangeOf('w', 0, round(Math.max(LEAST_TOP_W, 2 * watts, high)))
          : rangeOf('w', round(low), round(high)),
    };
  });
}

export function runSteps(sections: readonly Section[], unit: PaceUnit): Step[] {
  const mark = (metres: number): number => (unit === 'mi' ? round(metres / MILE, 2) * MILE : round(metres, -1));
  return sections.map((section) => {
    const { from_m, to_m, seconds, asks } = section;
    const [fast, slow] = spanning(asks, seconds / (to_m - from_m), BAND.pace);
    return {
      text: cueOf(section),
      distance: round(mark(to_m) - mark(from_m), 4),
      pace: rangeOf(`secs/${unit}`, round(PACE_METRES[unit] * slow), round(PACE_METRES[unit] * fast)),
    };
  });
}
