// Which legs a race has and on what ground, from the calendar, the athlete's words and a course.

import { courseWithClimb } from '../../analysis/course/course.ts';
import { finishReadings } from '../../analysis/prediction/race.ts';
import { UserError } from '../../lib/errors.ts';
import { sum } from '../../lib/numbers.ts';
import { quoted } from '../../lib/text.ts';
import { parseDistance } from '../../training/distance.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { sportFamily, TRIATHLON, TRIATHLON_SPORTS } from '../../training/sports.ts';
import { displayUnit, METRES_PER_FOOT, type Units } from '../../training/units.ts';
import { usualSpeed } from '../amount.ts';
import { type Leg, legOf, raceDaysOf, triathlonNamed } from '../race-days.ts';
import { checkLength } from '../races.ts';
import type { RecentTraining } from '../recent-training.ts';
import { courseFrom, type GivenCourse, groundsFor, isMultisport, triathlonIn } from './given-course.ts';
import type { EnteredLeg } from './plan.ts';

const SURFACES = [
  { family: 'Ride', name: /\bmtb\b|mountain.?bik|\bxc[om]\b/i, sport: 'MountainBikeRide' },
  { family: 'Ride', name: /gravel/i, sport: 'GravelRide' },
  { family: 'Run', name: /\btrails?\b|trail.?run/i, sport: 'TrailRun' },
];
/** A goal's speed over the usual in training. */
const [SLOWEST_GOAL, FASTEST_GOAL] = [0.15, 2.7];
const TRIATHLON_DISTANCE = "Give a triathlon's distance as sprint, olympic, 70.3, ironman or 1500m/40km/10km.";

export interface Entry {
  /** A type, or Triathlon. */
  sport?: string;
  distance?: string;
  climb?: string;
  /** The race, then the calendar's other races on its day. */
  events: readonly CalendarEvent[];
  /** From a file or an activity. */
  given?: GivenCourse;
}

function parseClimb(text: string, units: Units): number {
  const words = text.toLowerCase().replace(/\s|(?<=\d),(?=\d{3})/g, '');
  const [, amount, metres, feet] = /^\+?(\d+(?:\.\d{1,2})?)(?:(h?m|met(?:er|re)s)|(ft|feet|'))?$/.exec(words) ?? [];
  if (!amount) throw new UserError(`${quoted(text)} is not a climb. Write it as 800m or 2600ft.`);
  return metres || feet
    ? Number(amount) * (feet ? METRES_PER_FOOT : 1)
    : displayUnit(units, 'height').toMetric(Number(amount));
}

function distancesIn(text: string, isTriathlon: boolean, units: Units): number[] {
  if (!isTriathlon) return [parseDistance(text, units)];
  const parts = text.split(/[/+]|, /);
  const metres = parts.length === 3 ? parts.map((part) => parseDistance(part, units)) : triathlonNamed(text);
  if (metres) return metres;
  throw new UserError(TRIATHLON_DISTANCE);
}

export function parseGoal(text: string, legs: readonly EnteredLeg[]): number {
  const usual = sum(legs.map(({ sport, course, rough_s }) => (course ? course.metres / usualSpeed(sport) : rough_s)));
  const seconds = finishReadings(text).find((time) => usual / time >= SLOWEST_GOAL && usual / time <= FASTEST_GOAL);
  if (seconds) return seconds;
  throw new UserError(`${quoted(text)} is not a finish time for this race. Write it as h:mm:ss.`);
}

/** The race's own legs, or the day's where they make a triathlon. Without a speed, what was not entered stays 0. */
function calendarLegs(events: readonly CalendarEvent[]): Leg[] {
  const legsOf = (some: readonly CalendarEvent[]): Leg[] => raceDaysOf(some, { speed: () => 0 })[0]?.legs ?? [];
  const day = legsOf(events);
  const three = TRIATHLON_SPORTS.flatMap((sport) => day.find((leg) => leg.sport === sport) ?? []);
  return three.length === TRIATHLON_SPORTS.length ? three : legsOf(events.slice(0, 1));
}

/** Of a race, followed by the others on its day. */
export const isTriathlonDay = (events: readonly CalendarEvent[]): boolean =>
  calendarLegs(events).length > 1 ||
  (events[0]?.sport === 'Other' && /triathlon/i.test(`${events[0].name} ${events[0].tags}`));

function sportOfEntry({ sport, distance = '', events, given }: Entry): string {
  const [race] = events;
  if (sport && sport !== TRIATHLON && isTriathlonDay(events))
    throw new UserError('That race is a triathlon, whose legs are paced together. Leave out sport.');
  const isThree = isTriathlonDay(events) || /\/.+\/|sprint|olympic|ironman/i.test(distance);
  const byFile = triathlonIn(given) ? TRIATHLON : given && groundsFor(given)[0]?.sport;
  const named =
    sport ?? (isThree ? TRIATHLON : (race?.sport ?? byFile ?? (/marathon|half/i.test(distance) ? 'Run' : undefined)));
  if (!named) throw new UserError('Give sport: Run, Ride or Triathlon.');
  const type = named.replace(/^Virtual(?=Run)/, '');
  // Ride and Run name whole families, so what the course says of its surface stands.
  const [own] = given ? groundsFor(given, type) : [];
  const ground = [own?.sport, own?.kind, race?.sport, race?.name].join(' ');
  return SURFACES.find(({ family, name }) => family === type && name.test(ground))?.sport ?? type;
}

/** The legs that a course is for: by its own sports, or else the ride, unless it has the run's length. */
function triathlonLegsOn(given: GivenCourse, run_m: number): string[] {
  if (isMultisport(given)) return ['Ride', 'Run'].filter((sport) => groundsFor(given, sport).length > 0);
  const [{ sport, course } = {}] = groundsFor(given);
  const isRun = sport ? sportFamily(sport) === 'Run' : Math.abs((course?.metres ?? 0) / run_m - 1) < 0.1;
  return [isRun ? 'Run' : 'Ride'];
}

export function enteredLegs(entry: Entry, units: Units, speeds: Pick<RecentTraining, 'speed'>): EnteredLeg[] {
  const { distance, climb, given } = entry;
  const entered = calendarLegs(entry.events);
  const sport = sportOfEntry(entry);
  const isTriathlon = sport === TRIATHLON;
  const sports = isTriathlon ? TRIATHLON_SPORTS : [sport];
  const onCalendar = sports.map((each) => entered.find((leg) => leg.sport === sportFamily(each)));
  const stated = distance ? distancesIn(distance, isTriathlon, units) : undefined;
  if (stated && !isTriathlon && entry.events[0]) checkLength(entry.events[0], sum(stated));
  const lengths =
    stated ?? onCalendar.map((leg, index) => leg?.metres || (isTriathlon && triathlonIn(given)?.[index]) || 0);
  if (isTriathlon && lengths.includes(0)) throw new UserError(TRIATHLON_DISTANCE);
  const climbs = [...(isTriathlon ? [0] : []), ...(climb?.split('/').map((part) => parseClimb(part, units)) ?? [])];
  if (climbs.length > sports.length)
    throw new UserError("climb is one height, or a triathlon's ride and run: 800m/120m.");
  const onGiven = given && isTriathlon ? triathlonLegsOn(given, lengths[2] ?? 0) : [sport];

  return sports.map((each, index): EnteredLeg => {
    const [metres = 0, height = 0] = [lengths[index], climbs[index]];
    let course = metres ? courseWithClimb(metres, height) : undefined;
    const notes: string[] = [];
    if (given && onGiven.includes(each)) {
      const found = courseFrom(given, each, metres);
      course = found.course;
      notes.push(...found.notes);
      if (isTriathlon && !isMultisport(given)) notes.push(`The course given is taken as the ${each.toLowerCase()}'s.`);
      if (height && course.surveyed > 0) throw new UserError('The course has its own elevation. Leave out climb.');
      if (height) course = courseWithClimb(course.metres, height);
    }
    const planned_s = onCalendar[index]?.seconds;
    const isAsEntered = !stated && !given && Number.isFinite(planned_s);
    const { seconds } = legOf(each, isAsEntered ? planned_s : undefined, course?.metres, speeds);
    if (!seconds) throw new UserError('The length of the race is not known. Give distance, path or activity.');
    return { sport: each, course, rough_s: seconds, notes };
  });
}
