// The main sets that plans are made of. Each is a ladder, which an athlete climbs a rung every time the set comes round.

import { type Effort, RIDE, RUN, SWIM } from './efforts.ts';

/** Lengths are metres on foot and in the pool, and minutes on the bike. In the pool, rests are seconds. */
export type Rung = [reps: number, length: number, rest?: number];

export interface Progression {
  name: string;
  /** `race` is the effort of the race that the plan is for. */
  effort: Effort | 'race';
  /** The most of the sport's week that the efforts may add up to. The first rung is always allowed. */
  ofWeek: number;
  rungs: Rung[];
  /** For the athlete. */
  purpose: string;
  /** Done between the efforts, in place of a recovery. */
  float?: Effort;
  /** Its length is a race's, and is never rounded to miles. */
  isRace?: boolean;
}

/** Reads `4x1000/200 3x1600/400 5000`: reps, length and rest. */
function ladder(text: string): Rung[] {
  return text.split(' ').map((rung) => {
    const [, reps = 1, length, rest] = /^(?:(\d+)x)?([\d.]+)(?:\/([\d.]+))?$/.exec(rung) ?? [];
    return [Number(reps), Number(length), rest ? Number(rest) : undefined];
  });
}

const set = (
  name: string,
  effort: Progression['effort'],
  ofWeek: number,
  rungs: string,
  purpose: string,
): Progression => ({
  name,
  effort,
  ofWeek,
  rungs: ladder(rungs),
  purpose,
});

const REHEARSE = 'Settle into the rhythm of the race, and go no faster.';
const FUEL = 'Eat and drink as you will in the race.';
const SHARPEN = 'A reminder of the rhythm. Finish wanting more.';
const tuneUp = (effort: Effort, metres: string): Progression => ({
  ...set(
    'Tune-up race or time trial',
    effort,
    1,
    metres,
    'Race it, in your race kit. The result checks your goal and your threshold.',
  ),
  isRace: true,
});
const racing = (low: number, high: number, hr: [number, number]): Effort => ({
  cue: 'Race',
  feel: 'Toughest even push',
  pace: [low, high],
  power: [low, high],
  hr,
});

export const RUN_SETS = {
  hills: set(
    'Hill repeats',
    RUN.hill,
    0.06,
    '5x200/200 6x200/200 8x200/200 10x200/200 8x300/300 10x300/300',
    'Run tall on a moderate slope, and jog back down.',
  ),
  fartlek: set(
    'Fartlek',
    RUN.threshold,
    0.1,
    '4x400/400 6x400/400 8x400/300 8x500/300 8x600/300 8x800/300',
    'Change gear smoothly, and keep the jogs moving.',
  ),
  steady: set(
    'Steady run',
    RUN.steady,
    0.16,
    '3000 4000 5000 6000 8000 10000',
    'Quicker than easy, and never a strain.',
  ),
  tempo: set(
    'Tempo run',
    RUN.tempo,
    0.13,
    '2000 3000 4000 5000 6000 7000 8000',
    'One even effort, at which you could still say a few words.',
  ),
  cruise: set(
    'Cruise intervals',
    RUN.threshold,
    0.13,
    '3x800/200 3x1000/200 4x1000/200 5x1000/200 4x1600/400 5x1600/400 3x3000/400',
    'Raises your threshold. The last should be as quick as the first.',
  ),
  vo2: set(
    'VO2max intervals',
    RUN.vo2,
    0.09,
    '5x400/400 5x600/400 5x800/400 6x800/400 5x1000/400 6x1000/400 5x1200/600',
    'Stop a rep early if you cannot hold the speed.',
  ),
  speed: set(
    'Repetitions',
    RUN.fast,
    0.06,
    '6x200/200 8x200/200 10x200/200 8x300/300 8x400/400',
    'For form and economy: quick, relaxed and fully recovered.',
  ),
  pace5k: set('5K pace', 'race', 0.11, '5x400/200 5x600/300 5x800/400 4x1000/400 5x1000/400', REHEARSE),
  pace10k: set('10K pace', 'race', 0.15, '3x800/400 4x1000/400 5x1000/400 4x1600/400 5x1600/400', REHEARSE),
  paceHalf: set('Half-marathon pace', 'race', 0.2, '2x1600/400 3x1600/400 2x3000/600 3x3000/600 2x5000/800', REHEARSE),
  paceMarathon: set('Marathon pace', 'race', 0.18, '3000 5000 2x3000/800 8000 3x3000/800 2x5000/800 12000', REHEARSE),
  paceTriathlon: set('Race-pace run', 'race', 0.2, '3x800/200 3x1000/200 3x1600/400 2x3000/400 3x3000/400', REHEARSE),
  sharpener: set('Race-pace reminder', 'race', 0.2, '3x400/400 3x800/400 2x1600/400', SHARPEN),
  sharpener5k: set('Race-pace reminder', 'race', 0.2, '3x400/400 5x400/400', SHARPEN),
  longFinish: set('steady', RUN.steady, 0.1, '3000 4000 5000 6000', 'Start gently, and lift the pace late on.'),
  longHalf: set('at half-marathon pace', 'race', 0.18, '3000 2x2000/1000 5000 2x3000/1000 8000', FUEL),
  longMarathon: set('at marathon pace', 'race', 0.24, '5000 2x3000/1000 8000 2x5000/1000 13000 16000', FUEL),
  tuneUp5k: tuneUp(racing(101, 107, [98, 104]), '5000'),
  tuneUp10k: tuneUp(racing(97, 103, [95, 102]), '10000'),
  tuneUpHalf: tuneUp(racing(91, 97, [92, 98]), '21100'),
};

export const RIDE_SETS = {
  tempo: set(
    'Tempo',
    RIDE.tempo,
    0.17,
    '2x10/5 2x15/5 3x12/4 2x20/5 3x15/5 3x20/5 2x35/5',
    'Even pressure on the pedals, with breathing under control.',
  ),
  sweetSpot: set(
    'Sweet spot',
    RIDE.sweetSpot,
    0.15,
    '3x6/3 3x8/4 3x10/4 3x12/4 3x15/5 2x25/5 3x20/5',
    'Just under threshold. You should have one more in you.',
  ),
  threshold: set(
    'Threshold',
    RIDE.threshold,
    0.12,
    '3x5/3 4x6/3 4x8/4 3x12/5 2x20/6 3x15/6',
    'Start at the low end, and hold it to the last minute.',
  ),
  overUnder: {
    ...set(
      'Over-unders',
      RIDE.over,
      0.04,
      '4x1/3 5x1/3 6x1/3 6x2/3 7x2/3',
      'One unbroken block: recover from each surge while still working.',
    ),
    float: RIDE.sweetSpot,
  },
  vo2: set(
    'VO2max intervals',
    RIDE.vo2,
    0.06,
    '5x2/2 6x2/2 5x3/3 6x3/3 5x4/4 6x4/4',
    'Stop a rep early if you cannot hold the effort.',
  ),
  race: set('Race effort', 'race', 0.16, '3x6/3 3x8/4 3x10/4 3x12/4 2x20/5 3x15/5', 'Ride in your race position.'),
  test: set(
    'Threshold test',
    RIDE.test,
    1,
    '20',
    'Ride it evenly and finish empty, then check your threshold against it.',
  ),
  sharpener: set('Race-effort reminder', 'race', 0.15, '3x3/3 3x5/3', SHARPEN),
  longTempo: set(
    'at tempo',
    RIDE.tempo,
    0.2,
    '2x10/10 2x15/10 2x20/10 3x20/10 3x25/10 3x30/10',
    'Ride the blocks on climbs if you can. Eat from the first hour.',
  ),
  longSweetSpot: set(
    'at sweet spot',
    RIDE.sweetSpot,
    0.14,
    '2x8/10 2x12/10 3x12/10 3x15/10 3x20/10',
    `Ride them like the long climbs of the day. ${FUEL}`,
  ),
  longRace: set(
    'at race effort',
    'race',
    0.33,
    '2x10/5 3x10/5 3x15/5 3x20/5 3x25/5 3x30/5 2x50/10 3x40/10 3x50/10',
    `Stay in your race position. ${FUEL}`,
  ),
};

export const SWIM_SETS = {
  technique: set(
    'Technique swim',
    SWIM.easy,
    0.3,
    '4x50/20 8x50/15 6x100/20 8x100/20 10x100/15 8x150/20',
    'Count your strokes, and keep the count as you tire.',
  ),
  css: set(
    'CSS swim',
    SWIM.threshold,
    0.33,
    '6x50/20 6x100/20 8x100/15 10x100/15 6x200/20 8x200/20 5x400/30',
    'Hold the same time on every rep.',
  ),
  speed: set(
    'Speed swim',
    SWIM.fast,
    0.16,
    '6x50/30 8x50/30 12x50/30 8x100/40 10x100/40',
    'Fast with good form, as at the start and round the buoys.',
  ),
  endurance: set(
    'Endurance swim',
    SWIM.easy,
    0.45,
    '2x200/30 3x200/20 3x300/30 3x400/30 4x400/30 3x600/30 3x800/40 3x1000/40',
    'Long and even, breathing to both sides.',
  ),
  race: set(
    'Race-pace swim',
    'race',
    0.45,
    '2x200/20 3x200/20 3x300/20 3x400/20 3x500/30 2x1000/40 3x1000/40',
    'Sight every few strokes. Use open water and your wetsuit if you can, never alone.',
  ),
  sharpener: set('Race-pace swim', 'race', 0.3, '4x50/20 4x100/20 6x100/20', SHARPEN),
};

export const PURPOSES = new Set(
  [RUN_SETS, RIDE_SETS, SWIM_SETS].flatMap((sets) => Object.values(sets).map(({ purpose }) => purpose)),
);
