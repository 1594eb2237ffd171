// What each kind of race asks for: how much, and which sets in which phase.

import { HALF_MARATHON_M, MARATHON_M } from '../../training/distance.ts';
import { type Discipline, type Effort, RIDE, raceEffort } from './efforts.ts';
import { type Progression, RIDE_SETS as ride, RUN_SETS as run, SWIM_SETS as swim } from './progressions.ts';

export const FOCUSES = [
  '5k',
  '10k',
  'half',
  'marathon',
  'fondo',
  'time_trial',
  'ftp',
  'sprint',
  'olympic',
  '70.3',
  'ironman',
] as const;
export type Focus = (typeof FOCUSES)[number];

export type Stage = 'Base' | 'Build' | 'Peak' | 'Taper';
/** Sets take turns, week by week. A gap is a week without one. */
type Turns = Partial<Record<Stage, (Progression | undefined)[]>>;

export interface SportProgramme {
  /** The race's distance. */
  metres?: number;
  /** The biggest week and the longest session of a good preparation: metres, or seconds on the bike. */
  week: number;
  long: number;
  race: Effort;
  /** For the first and the second hard session of a week. */
  hard: Turns[];
  /** Inside the long session. They are counted back from the taper: the first is for the last loading week. */
  inLong: Turns;
  raceWeek: Progression;
  /** The first that fits is taken. */
  tuneUps?: Progression[];
  /** For every second recovery week. */
  test?: Progression;
}

export interface Programme {
  name: string;
  /** With the race's own. */
  taperWeeks: number;
  sports: Partial<Record<Discipline, SportProgramme>>;
  /** What to offer when this is out of reach. */
  shorter?: Focus;
}

const [KM, HOUR] = [1000, 3600];

function running(
  metres: number,
  week: number,
  long: number,
  race: Effort,
  own: Pick<SportProgramme, 'hard' | 'inLong' | 'tuneUps'> & { raceWeek?: Progression },
): Programme['sports'] {
  return { Run: { metres, week: week * KM, long: long * KM, race, raceWeek: run.sharpener, ...own } };
}

const cycling = (
  own: Pick<SportProgramme, 'metres' | 'week' | 'long' | 'race' | 'hard' | 'inLong'>,
): Programme['sports'] => ({
  Ride: { raceWeek: ride.sharpener, test: ride.test, ...own },
});

const forThreshold = (last: Progression): Parameters<typeof cycling>[0] => ({
  week: 6 * HOUR,
  long: 2.5 * HOUR,
  race: raceEffort({ power: [95, 100], hr: [96, 101] }),
  hard: [
    { Base: [ride.sweetSpot], Build: [ride.threshold, ride.overUnder], Peak: [last], Taper: [last] },
    { Base: [ride.tempo], Build: [ride.sweetSpot, ride.vo2], Peak: [ride.vo2, ride.overUnder], Taper: [ride.vo2] },
  ],
  inLong: { Build: [undefined, ride.longTempo] },
});

/** The race's distance, the week, the long session, and the race effort in per cent of threshold. */
type Leg = [metres: number, week: number, long: number, low: number, high: number];

function triathlon(swimming: Leg, riding: Leg, onFoot: Leg, isShort: boolean): Programme['sports'] {
  const sizes = ([metres, week, long]: Leg, unit: number) => ({ metres, week: week * unit, long: long * unit });
  const band = ([, , , low, high]: Leg): [number, number] => [low, high];
  // Heart rate falls about half as far below its threshold as power does.
  const pulse = (leg: Leg, fall: number): [number, number] => {
    const [low, high] = band(leg);
    return [Math.round(100 - fall * (100 - low)), Math.round(100 - fall * (100 - high))];
  };
  return {
    Swim: {
      ...sizes(swimming, 1),
      race: raceEffort({ pace: band(swimming) }),
      hard: [
        {
          Base: [swim.css, swim.technique],
          Build: [swim.css, swim.css, swim.speed],
          Peak: [swim.css, swim.speed],
          Taper: [swim.css],
        },
      ],
      inLong: {
        Base: [swim.endurance],
        Build: [swim.endurance, swim.race],
        Peak: [swim.race, swim.endurance],
        Taper: [swim.race],
      },
      raceWeek: swim.sharpener,
    },
    Ride: {
      ...sizes(riding, HOUR),
      race: raceEffort({ power: band(riding), hr: pulse(riding, 0.5) }),
      hard: [
        {
          Base: [ride.tempo, ride.sweetSpot],
          Build: [ride.sweetSpot, isShort ? ride.vo2 : ride.threshold],
          Peak: [ride.threshold, ride.sweetSpot],
          Taper: [ride.sweetSpot],
        },
      ],
      inLong: { Build: [ride.longRace], Peak: [ride.longRace], Taper: [ride.longRace] },
      raceWeek: ride.sharpener,
      test: ride.test,
    },
    Run: {
      ...sizes(onFoot, KM),
      race: raceEffort({ pace: band(onFoot), power: band(onFoot), hr: pulse(onFoot, 0.7) }),
      hard: [
        {
          Base: [run.fartlek, run.hills, run.steady],
          Build: [run.cruise, isShort ? run.vo2 : run.tempo],
          Peak: [isShort ? run.paceTriathlon : run.tempo, run.cruise],
          Taper: [run.paceTriathlon],
        },
      ],
      inLong: {},
      raceWeek: run.sharpener,
    },
  };
}

const onFoot = (low: number, high: number, hr: [number, number]): Effort =>
  raceEffort({ pace: [low, high], power: [low, high], hr });

export const PROGRAMMES: Record<Focus, Programme> = {
  '5k': {
    name: '5K',
    taperWeeks: 1,
    sports: running(5000, 28, 11, onFoot(103, 107, [99, 104]), {
      hard: [
        { Base: [run.hills, run.vo2], Build: [run.pace5k, run.vo2], Peak: [run.pace5k], Taper: [run.pace5k] },
        { Base: [run.fartlek, run.speed], Build: [run.cruise, run.speed], Peak: [run.speed, run.cruise] },
      ],
      inLong: {},
      raceWeek: run.sharpener5k,
    }),
  },
  '10k': {
    name: '10K',
    taperWeeks: 2,
    shorter: '5k',
    sports: running(10_000, 36, 14, onFoot(99, 103, [97, 102]), {
      hard: [
        {
          Base: [run.fartlek, run.tempo, run.hills],
          Build: [run.cruise, run.pace10k],
          Peak: [run.pace10k],
          Taper: [run.pace10k],
        },
        { Base: [run.steady, run.cruise], Build: [run.tempo, run.vo2], Peak: [run.tempo, run.vo2], Taper: [run.speed] },
      ],
      inLong: { Build: [undefined, run.longFinish] },
      tuneUps: [run.tuneUp5k],
    }),
  },
  half: {
    name: 'Half marathon',
    taperWeeks: 2,
    shorter: '10k',
    sports: running(HALF_MARATHON_M, 48, 20, onFoot(93, 97, [94, 98]), {
      hard: [
        {
          Base: [run.fartlek, run.hills, run.tempo],
          Build: [run.cruise, run.vo2, run.tempo],
          Peak: [run.paceHalf, run.cruise],
          Taper: [run.paceHalf],
        },
        {
          Base: [run.steady, run.cruise, run.speed],
          Build: [run.steady, run.paceHalf, run.speed],
          Peak: [run.vo2, run.tempo],
        },
      ],
      inLong: { Build: [undefined, run.longFinish], Peak: [undefined, run.longHalf] },
      tuneUps: [run.tuneUp10k],
    }),
  },
  marathon: {
    name: 'Marathon',
    taperWeeks: 3,
    shorter: 'half',
    sports: running(MARATHON_M, 70, 32, onFoot(87, 91, [89, 93]), {
      hard: [
        {
          Base: [run.fartlek, run.tempo, run.cruise],
          Build: [run.cruise, run.tempo, run.vo2],
          Peak: [run.cruise, run.vo2, run.tempo],
          Taper: [run.paceMarathon, run.cruise],
        },
        { Base: [run.steady, run.hills], Build: [run.paceMarathon], Peak: [run.paceMarathon] },
      ],
      inLong: { Build: [undefined, run.longMarathon], Peak: [undefined, run.longMarathon] },
      tuneUps: [run.tuneUpHalf, run.tuneUp10k],
    }),
  },
  fondo: {
    name: 'Gran fondo',
    taperWeeks: 2,
    sports: cycling({
      metres: 140_000,
      week: 9 * HOUR,
      long: 4.5 * HOUR,
      race: RIDE.sweetSpot,
      hard: [
        {
          Base: [ride.sweetSpot],
          Build: [ride.threshold, ride.overUnder],
          Peak: [ride.threshold, ride.vo2],
          Taper: [ride.threshold],
        },
        { Base: [ride.tempo], Build: [ride.sweetSpot], Peak: [ride.sweetSpot] },
      ],
      inLong: {
        Build: [undefined, ride.longTempo],
        Peak: [ride.longTempo, ride.longSweetSpot],
        Taper: [ride.longSweetSpot],
      },
    }),
  },
  time_trial: { name: 'Time trial', taperWeeks: 2, sports: cycling({ ...forThreshold(ride.race), metres: 40_000 }) },
  ftp: { name: 'FTP', taperWeeks: 1, sports: cycling(forThreshold(ride.threshold)) },
  sprint: {
    name: 'Sprint triathlon',
    taperWeeks: 1,
    sports: triathlon([750, 3200, 1600, 98, 102], [20_000, 3, 1.5, 88, 95], [5000, 18, 9, 96, 101], true),
  },
  olympic: {
    name: 'Olympic triathlon',
    taperWeeks: 2,
    shorter: 'sprint',
    sports: triathlon([1500, 4600, 2300, 96, 100], [40_000, 4.5, 2.5, 83, 89], [10_000, 27, 13, 92, 96], true),
  },
  '70.3': {
    name: '70.3 triathlon',
    taperWeeks: 2,
    shorter: 'olympic',
    sports: triathlon(
      [1900, 6000, 2800, 93, 97],
      [90_000, 6.5, 3.75, 75, 81],
      [HALF_MARATHON_M, 38, 19, 85, 89],
      false,
    ),
  },
  ironman: {
    name: 'Ironman triathlon',
    taperWeeks: 3,
    shorter: '70.3',
    sports: triathlon([3800, 8500, 4000, 90, 94], [180_000, 9.5, 5.5, 67, 73], [MARATHON_M, 52, 28, 77, 82], false),
  },
};
