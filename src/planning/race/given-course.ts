// Which ground of a file or an activity belongs to a leg, and in how many laps.

import { type Course, lappedTo } from '../../analysis/course/course.ts';
import { UserError } from '../../lib/errors.ts';
import { present } from '../../lib/lists.ts';
import { round } from '../../lib/numbers.ts';
import { isWithheld, type Withheld } from '../../lib/withheld.ts';
import type { Activity } from '../../training/records/activity.ts';
import { sportFamily, TRIATHLON_SPORTS } from '../../training/sports.ts';

/** A course this near the race's distance is that distance. */
const SAME_LENGTH = 0.01;

export interface Ground {
  course: Course;
  /** The type, where the file or the activity tells it. */
  sport?: string;
  /** What a file calls its sport, such as `mountain_biking`. */
  kind?: string;
  /** How many GPS fixes were left out. */
  strays?: number;
}

export interface GivenCourse {
  /** Everything in its order, or why that is no one course. */
  whole: Ground | Withheld;
  /** A file's tracks or sessions, where it has several. */
  parts: Ground[];
  /** The parts start at one place, so they are likelier to be several routes than one. */
  isChoice?: boolean;
  activity?: Activity;
}

const familyOf = ({ sport }: Ground): string | undefined => sport && sportFamily(sport);

export const isMultisport = ({ parts }: GivenCourse): boolean => new Set(present(parts.map(familyOf))).size > 1;

/** What a leg of a sport may be planned on, the likeliest first. */
export function groundsFor(given: GivenCourse, sport?: string): Ground[] {
  if (isMultisport(given)) return given.parts.filter((part) => sport && familyOf(part) === sportFamily(sport));
  const joined = isWithheld(given.whole) ? [] : [given.whole];
  return given.isChoice ? [...given.parts, ...joined] : [...joined, ...given.parts];
}

/** The swim's, ride's and run's metres, of a file that holds all three. */
export function triathlonIn(given?: GivenCourse): number[] | undefined {
  if (!given || !isMultisport(given)) return undefined;
  const lengths = present(TRIATHLON_SPORTS.map((sport) => groundsFor(given, sport)[0]?.course.metres));
  return lengths.length === TRIATHLON_SPORTS.length ? lengths : undefined;
}

/** A run's distance is measured more exactly than its file. A ride's is a round figure, so its file's own stands. */
function fitted({ course }: Ground, sport: string, metres: number): Course | Withheld {
  const lapped = lappedTo(course, metres);
  if (isWithheld(lapped) || sportFamily(sport) === 'Run') return lapped;
  const own = (lapped.laps ?? 1) * course.metres;
  return Math.abs(own / metres - 1) > SAME_LENGTH ? lappedTo(course, own) : lapped;
}

/** A leg's course at the race's distance, if that is known, with what was chosen or changed to get it. */
export function courseFrom(given: GivenCourse, sport: string, metres: number): { course: Course; notes: string[] } {
  const { whole, parts } = given;
  const lengths = parts.map(({ course }) => round(course.metres)).join(', ');
  if (!metres && !isMultisport(given)) {
    if (given.isChoice)
      throw new UserError(
        `The file holds ${parts.length} routes from one start, of ${lengths} m. Give distance: that of the race's route, or their sum if it takes them all.`,
      );
    if (isWithheld(whole)) throw new UserError(whole.withheld);
  }
  const tried = groundsFor(given, sport).map((ground) => ({
    ground,
    fit: metres ? fitted(ground, sport, metres) : ground.course,
  }));
  const fitting = tried.flatMap(({ ground, fit }) => (isWithheld(fit) ? [] : { ground, course: fit }));
  const chosen = fitting.find(({ course }) => !course.laps) ?? fitting[0];
  if (!chosen) {
    const [{ ground, fit } = {}] = tried;
    if (!ground || !fit || !isWithheld(fit)) throw new UserError(`The file holds several sports, and no ${sport}.`);
    throw new UserError(
      `${sport}: the course is ${round(ground.course.metres)} m long${lengths && ` (the file's parts are ${lengths} m)`}, and ${fit.withheld}. Correct the course, or give its distance.`,
    );
  }
  const { ground, course } = chosen;
  const own = (course.laps ?? 1) * ground.course.metres;
  const notes = [
    Boolean(ground.strays) && `${sport}: stray GPS fixes, far off the track, are left out (${ground.strays}).`,
    parts.length > 0 &&
      (ground === whole
        ? `The file's ${parts.length} tracks are joined into one course, in their order.`
        : `${sport}: the course is part ${parts.indexOf(ground) + 1} of the file's ${parts.length}.`),
    metres > 0 &&
      Math.abs(own / metres - 1) > SAME_LENGTH &&
      `${sport}: the course measures ${round(own)} m and the race ${round(metres)} m. ${course.metres === metres ? "It is scaled to the race's distance" : "The plan keeps the course's own"}.`,
  ];
  return { course, notes: notes.filter((note) => note !== false) };
}
