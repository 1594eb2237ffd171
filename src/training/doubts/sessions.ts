// Sessions that were done or are planned, and weekly targets.
import { round } from '../../lib/numbers.ts';
import type { Activity } from '../records/activity.ts';
import { type Athlete, settingsFor } from '../records/athlete.ts';
import { type CalendarEvent, isRace, isTraining } from '../records/calendar.ts';
import { paceOrSpeed } from '../shown.ts';
import { matchesSport, type Sport, sportFamily, sportOf } from '../sports.ts';
import { clockTime, displayUnit } from '../units.ts';
import { type Doubt, doubtIf, isFarFrom } from './doubt.ts';

export const SESSION_MEASURES = [
  'sport',
  'moving_s',
  'distance_m',
  'climb_m',
  'avg_hr',
  'max_hr',
  'avg_w',
  'load',
  'kcal_burned',
  'carbs_ingested_g',
] as const;
type Session = Partial<Pick<Activity, (typeof SESSION_MEASURES)[number]>>;

/** The shortest that is worth an entry, and a very long day of training. */
const DISTANCE_M: Partial<Record<Sport['movement'], [number, number]>> = {
  swim: [20, 15_000],
  foot: [50, 90_000],
  row: [50, 100_000],
  pedal: [200, 400_000],
};
const LONG_DAY_S = 16 * 3600;
/** How many long days a race or a week may hold. */
const LONG_DAYS = 4;
/** How far beyond their own best an athlete may go unquestioned, once that rests on enough sessions. */
const OWN = { factor: 1.6, sessions: 10 };
const SPRINT_M = 1000;
const MOST_AN_HOUR = [
  ['load', 'a load of', '', 200],
  ['climb_m', 'a climb of', ' m', 2500],
  ['kcal_burned', 'burning', ' kcal', 2000],
  ['carbs_ingested_g', 'eating', ' g of carbs', 250],
] as const;

const most = (own: readonly Activity[], field: 'moving_s' | 'distance_m' | 'speed_mps'): number =>
  own.reduce((highest, activity) => Math.max(highest, activity[field] ?? 0), 0);

export function distanceText(metres: number, { units }: Athlete): string {
  const unit = displayUnit(units, 'distance');
  return metres < 1000 ? `${round(metres)} m` : `${round(unit.fromMetric(metres), 1)} ${unit.suffix}`;
}

function extentDoubts(session: Session, history: readonly Activity[], athlete: Athlete, days: number): Doubt[] {
  const { sport = '', moving_s = 0, distance_m = 0 } = session;
  const own = history.filter((activity) => matchesSport(activity.sport, sportFamily(sport)));
  const { movement, fastest_mps } = sportOf(sport);
  const [shortest, longest] = DISTANCE_M[movement] ?? [0, Number.POSITIVE_INFINITY];
  const isOffLength =
    distance_m < shortest || distance_m > Math.max(days * longest, OWN.factor * most(own, 'distance_m'));
  const speed = moving_s && distance_m / moving_s;
  const ownFastest =
    own.filter(({ speed_mps }) => speed_mps).length >= OWN.sessions
      ? OWN.factor * most(own, 'speed_mps')
      : Number.POSITIVE_INFINITY;
  const fastest = fastest_mps && (distance_m < SPRINT_M ? 1.5 * fastest_mps : Math.min(fastest_mps, ownFastest));
  const isOffSpeed = speed && fastest_mps && fastest && (speed > fastest || speed < fastest_mps / 50);
  const [[name = '', pace] = []] = Object.entries(paceOrSpeed(speed || undefined, sport, athlete));
  const distance = distanceText(distance_m, athlete);
  return [
    ...doubtIf(
      distance_m && isOffLength,
      ['distance_m', 'sport'],
      `${distance} is an unlikely distance for a ${sport}; check its unit, as in 300m or 5mi`,
    ),
    ...doubtIf(
      moving_s > Math.max(days * LONG_DAY_S, OWN.factor * most(own, 'moving_s')),
      ['moving_s'],
      `it lasts ${round(moving_s / 3600)} hours`,
    ),
    ...doubtIf(
      isOffSpeed && !isOffLength,
      ['distance_m', 'moving_s', 'sport'],
      `${distance} in ${clockTime(moving_s)} is an unlikely ${sport} (${name} ${pace})`,
    ),
    ...MOST_AN_HOUR.flatMap(([field, what, unit, limit]) =>
      doubtIf(
        (session[field] ?? 0) > limit * (0.5 + (moving_s || (days * LONG_DAY_S) / 2) / 3600),
        [field],
        `${what} ${session[field]}${unit} is too much for ${moving_s ? clockTime(moving_s) : 'one session'}`,
      ),
    ),
  ];
}

/** The highest mean power that is believable for so long, from the athlete's FTP or else a professional's. */
export function mostWatts(seconds: number, sport: string | undefined, athlete: Athlete): number {
  return (settingsFor(athlete, sport ?? '')?.ftp ?? 400) * (seconds >= 1200 ? 1.4 : seconds >= 180 ? 2 : 8);
}

export const mostHr = (sport: string | undefined, athlete: Athlete): number =>
  settingsFor(athlete, sport ?? '')?.max_hr ?? 210;

export function activityDoubts(session: Session, history: readonly Activity[], athlete: Athlete): Doubt[] {
  const { sport, moving_s = 0, avg_hr = 0, max_hr = 0, avg_w = 0 } = session;
  const highest = mostHr(sport, athlete);
  return [
    ...extentDoubts(session, history, athlete, 1),
    ...doubtIf(
      avg_hr > (max_hr || highest),
      ['avg_hr', 'max_hr'],
      `an average heart rate of ${avg_hr} is above the maximum of ${max_hr || highest}`,
    ),
    ...doubtIf(avg_hr && avg_hr < 45, ['avg_hr'], `an average heart rate of ${avg_hr} is that of sleep`),
    ...doubtIf(
      max_hr > highest + 20,
      ['max_hr'],
      `a heart rate of ${max_hr} is far above the athlete's maximum of ${highest}`,
    ),
    ...doubtIf(
      avg_w > mostWatts(moving_s, sport, athlete),
      ['avg_w'],
      `${avg_w} W for ${clockTime(moving_s)} is far beyond the athlete's FTP`,
    ),
  ];
}

export function plannedDoubts(entry: Partial<CalendarEvent>, history: readonly Activity[], athlete: Athlete): Doubt[] {
  const { category = '', sport = '', load_target = 0, time_target_s = 0, distance_target_m = 0, eftp_w } = entry;
  if (isTraining({ category })) return extentDoubts(entry, history, athlete, isRace({ category }) ? LONG_DAYS : 1);
  const [, longest = Number.POSITIVE_INFINITY] = DISTANCE_M[sportOf(sport).movement] ?? [];
  const ftp = settingsFor(athlete, sport)?.ftp;
  return [
    ...doubtIf(load_target > 3000, ['load_target'], `a load of ${load_target} is too much for a week`),
    ...doubtIf(
      time_target_s > LONG_DAYS * LONG_DAY_S,
      ['time_target_s'],
      `${round(time_target_s / 3600)} hours are too much for a week`,
    ),
    ...doubtIf(
      distance_target_m > 2 * LONG_DAYS * longest,
      ['distance_target_m'],
      `${distanceText(distance_target_m, athlete)} is too much for a week of ${sport}`,
    ),
    ...doubtIf(isFarFrom(eftp_w, ftp, 1.5), ['eftp_w'], `an estimate of ${eftp_w} W is far from the FTP of ${ftp} W`),
    ...(['fitness', 'fatigue'] as const).flatMap((field) =>
      doubtIf((entry[field] ?? 0) > 300, [field], `a ${field} of ${entry[field]} is beyond any athlete's`),
    ),
  ];
}
