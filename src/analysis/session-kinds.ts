// What a session was, in the words that people use for it: long, intervals, easy, indoor, morning.

import { median, quantiles } from '../lib/samples.ts';
import { isAboutLength, metresIn } from '../training/distance.ts';
import { HARD_SESSION_WORK_S, intensityBand, isHardOverall } from '../training/hard.ts';
import { type Activity, startTime } from '../training/records/activity.ts';
import { matchesSport, type Sport, sportFamily, sportOf } from '../training/sports.ts';
import { basisOf } from './recording/efforts.ts';
import { medianSeconds, pooled } from './recording/figures.ts';
import type { Structure } from './recording/reps/structure.ts';
import type { ThreeZones } from './zones/intensity.ts';

export interface Session {
  activity: Activity;
  /** The athlete's activities in the weeks around it, itself among them. */
  others?: readonly Activity[];
  structure?: Structure;
  zones?: ThreeZones;
}

interface Kind {
  words: string;
  /** What has to be loaded, beyond the activity, to tell. */
  needs?: 'others' | 'structure';
  fits(session: Session): boolean;
}

/** Long for anyone, unless the athlete often goes longer. */
const LONG_MINUTES: Partial<Record<Sport['movement'], number>> = { pedal: 150, foot: 75 };
const OTHER_LONG_MINUTES = 60;
const LONGER_THAN_USUAL = 1.3;
/** Less is the surges and hills of any ride. */
const LEAST_WORK_SHARE = 0.1;
const SUSTAINED_S = 6 * 60;

/** The moving seconds of a usual and of a big session of this sport. Warm-ups saved by themselves do not count. */
function lengthsAround({ activity, others = [] }: Session): { usual: number; big: number } {
  const family = sportFamily(activity.sport ?? '');
  const peers = others.filter(({ sport = '' }) => sportFamily(sport) === family);
  const lengths = Float64Array.from(peers, ({ moving_s }) => moving_s ?? Number.NaN);
  const [big = 0] = quantiles(lengths, [0.9]);
  return { usual: median(lengths.filter((seconds) => seconds >= big / 4)) ?? 0, big };
}

function isLong(session: Session): boolean {
  const { sport, moving_s = 0 } = session.activity;
  const { usual, big } = lengthsAround(session);
  const plainlyLong = 60 * (LONG_MINUTES[sportOf(sport).movement] ?? OTHER_LONG_MINUTES);
  if (moving_s >= plainlyLong && moving_s >= 0.85 * big) return true;
  return moving_s >= Math.max(LONGER_THAN_USUAL * usual, 0.6 * big, plainlyLong / 2);
}

const isShort = (session: Session): boolean =>
  (session.activity.moving_s ?? Number.NaN) * LONGER_THAN_USUAL <= lengthsAround(session).usual;

/** The reps, where they were a real part of the session and harder than endurance. */
function workOf({ activity, structure }: Session): Structure['reps'] {
  if (!structure) return [];
  const { moving_s = 0, intensity_factor = 1 } = structure.work;
  const isWork = intensityBand(intensity_factor, basisOf(activity.sport, structure.work)) > 0;
  return isWork && moving_s >= LEAST_WORK_SHARE * (activity.moving_s ?? 0) ? structure.reps : [];
}

/** Tempo or more on the whole, or for two thirds of the time. By power that starts below what makes a session hard. */
function isBrisk({ activity, zones }: Session): boolean {
  const byPower = basisOf(activity.sport, activity) === 'power';
  const [low = 0, moderate = 0, high = 0] = zones ?? [];
  return (
    isHardOverall(activity) ||
    moderate + high > 2 * low ||
    (byPower && intensityBand(activity.intensity_factor ?? 0, 'power') > 0)
  );
}

const isIntervals = (session: Session): boolean => !session.activity.race && workOf(session).length > 1;

function isSustained(session: Session): boolean {
  const rep_s = medianSeconds(workOf(session));
  return !session.activity.race && (rep_s === undefined ? isBrisk(session) : rep_s >= SUSTAINED_S);
}

const isHard = (session: Session): boolean =>
  isHardOverall(session.activity) || (pooled(workOf(session)).moving_s ?? 0) >= HARD_SESSION_WORK_S;

const isEasy = (session: Session): boolean =>
  (session.activity.intensity_factor ?? session.activity.load) !== undefined &&
  !isBrisk(session) &&
  workOf(session).length === 0;

const starting = (words: string, from: string, before: string): Kind => ({
  words,
  fits({ activity }) {
    const time = startTime(activity.start);
    return from < before ? time >= from && time < before : time >= from || time < before;
  },
});

const KINDS: Kind[] = [
  { words: 'long', needs: 'others', fits: isLong },
  { words: 'short', needs: 'others', fits: isShort },
  { words: 'interval intervals reps repeats', needs: 'structure', fits: isIntervals },
  { words: 'tempo threshold sweetspot', needs: 'structure', fits: isSustained },
  { words: 'vo2 vo2max', needs: 'structure', fits: (session) => isIntervals(session) && !isSustained(session) },
  { words: 'hard quality', needs: 'structure', fits: isHard },
  { words: 'easy recovery endurance', needs: 'structure', fits: isEasy },
  { words: 'commute', fits: ({ activity }) => Boolean(activity.commute) },
  { words: 'indoor indoors trainer turbo treadmill', fits: ({ activity }) => Boolean(activity.indoor) },
  { words: 'outdoor outdoors outside', fits: ({ activity }) => !activity.indoor },
  starting('morning', '00:00', '12:00'),
  starting('lunch lunchtime midday', '11:00', '14:00'),
  starting('afternoon', '12:00', '18:00'),
  starting('evening night', '17:00', '03:00'),
];

const BY_WORD = new Map(KINDS.flatMap((kind) => kind.words.split(' ').map((word) => [word, kind] as const)));

export function kindCalled(word: string): Pick<Kind, 'needs' | 'fits'> | undefined {
  const metres = metresIn(word);
  if (!metres) return BY_WORD.get(word);
  // A ride of 42 km is no marathon.
  const sport = /^\d/.test(word) ? undefined : 'Run';
  return { fits: ({ activity }) => matchesSport(activity.sport, sport) && isAboutLength(activity.distance_m, metres) };
}
