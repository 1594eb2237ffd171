// The sizes at which a sport's sessions and weeks change in kind.

import type { Discipline } from './efforts.ts';

/** In metres, or seconds on the bike. */
interface Sizes {
  /** The bounds of the smallest session in an ordinary week. */
  usualLeast: [number, number];
  /** The most on the eve of a race, and in its week. */
  opener: number;
  raceWeek: number;
  /** A long session that is not done two weeks running. */
  taxing: number;
  longOfWeek: number;
  /** The weeks from which there is one hard session, and two. */
  oneHard: number;
  twoHard: number;
}

export const SIZES: Record<Discipline, Sizes> = {
  Run: {
    usualLeast: [4100, 6500],
    opener: 4900,
    raceWeek: 9700,
    taxing: 27_000,
    longOfWeek: 0.48,
    oneHard: 14_000,
    twoHard: 45_000,
  },
  Ride: {
    usualLeast: [1800, 3600],
    opener: 2400,
    raceWeek: 4500,
    taxing: 4 * 3600,
    longOfWeek: 0.6,
    oneHard: 5400,
    twoHard: 4 * 3600,
  },
  Swim: {
    usualLeast: [900, 1500],
    opener: 1000,
    raceWeek: 2000,
    taxing: 4000,
    longOfWeek: 0.55,
    oneHard: 0,
    twoHard: 0,
  },
};
