// Races, illnesses and other days that training leads up to.

import { daysBetween, type IsoDate } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { folded } from '../../lib/text.ts';
import { isAboutLength } from '../../training/distance.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type CalendarEvent, isRace, isTraining, pairings } from '../../training/records/calendar.ts';
import { matchesSport, sportFamily } from '../../training/sports.ts';
import { lengthNamed, RUN_LENGTHS, wasRace } from '../races.ts';

export interface Occasion {
  date: IsoDate;
  kind: 'race' | 'illness' | 'injury' | 'entry' | 'activity' | 'date';
  name?: string;
  sport?: string;
  distance_m?: number;
  /** As the calendar has it, which a race that was given up falls short of. */
  entered_m?: number;
  activity?: Activity;
}

const ABSENCE_WORDS = { illness: /\b(ill(ness)?|sick(ness)?|flu|covid|fever)\b/, injury: /\binjur(y|ed)\b/ };

export const isSetback = ({ kind }: Occasion): boolean => kind === 'illness' || kind === 'injury';

const byDate = (a: Occasion, b: Occasion): number => a.date.localeCompare(b.date);

function occasionOf(kind: Occasion['kind'], entry: CalendarEvent | Activity, activity?: Activity): Occasion {
  const { date, name = activity?.name, sport = activity?.sport } = entry;
  return {
    date,
    kind,
    name,
    sport,
    distance_m: activity?.distance_m ?? entry.distance_m,
    entered_m: entry.distance_m,
    activity,
  };
}

/** Each race once, whether it is on the calendar, among the activities or both. */
export function racesAmong(activities: readonly Activity[], events: readonly CalendarEvent[]): Occasion[] {
  const paired = pairings(events, activities);
  const days = groupBy(activities, ({ date }) => date);
  const entered = events.filter(isRace).map((event) => {
    const rank = ({ id, race }: Activity): number => 2 * Number(id === paired.get(event.id)) + Number(race ?? false);
    const [done] = (days.get(event.date) ?? [])
      .filter((each) => rank(each) > 1 || matchesSport(each.sport, event.sport && sportFamily(event.sport)))
      // A jog on the day of a race that was skipped is not its result.
      .filter((each) => rank(each) > 0 || (each.distance_m ?? Infinity) >= 0.9 * (event.distance_m ?? 0))
      .sort((a, b) => rank(b) - rank(a) || (b.moving_s ?? 0) - (a.moving_s ?? 0));
    return occasionOf('race', event, done ?? days.get(event.date)?.find(({ restricted }) => restricted));
  });
  const taken = new Set(entered.map(({ activity }) => activity));
  const others = activities.filter((each) => !taken.has(each) && wasRace(each, activities));
  return [...entered, ...others.map((each) => occasionOf('race', each, each))].sort(byDate);
}

/** Entries that are neither workouts nor races. A note counts as an illness or injury when its name says so. */
export function entriesAmong(events: readonly CalendarEvent[]): Occasion[] {
  const kindOf = ({ category, name = '' }: CalendarEvent): Occasion['kind'] => {
    const says = (words: RegExp): boolean => category === 'NOTE' && words.test(folded(name));
    if (category === 'SICK' || says(ABSENCE_WORDS.illness)) return 'illness';
    return category === 'INJURED' || says(ABSENCE_WORDS.injury) ? 'injury' : 'entry';
  };
  const entries = events.filter((event) => !isTraining(event));
  // An illness that is entered day by day began on the first of them.
  const carriesOn = (event: CalendarEvent): boolean =>
    kindOf(event) !== 'entry' &&
    entries.some(
      (other) =>
        other.date < event.date && daysBetween(other.end_date, event.date) <= 1 && kindOf(other) === kindOf(event),
    );
  return entries.filter((event) => !carriesOn(event)).map((event) => occasionOf(kindOf(event), event));
}

const lengthOf = ({ entered_m, distance_m, name = '' }: Occasion): number | undefined =>
  entered_m ?? distance_m ?? lengthNamed(folded(name));

/** Of one kind, and for races of one sport and about one length. */
export function isLike(a: Occasion, b: Occasion): boolean {
  if (a.kind !== b.kind || a.kind !== 'race') return a.kind === b.kind;
  return sportFamily(a.sport ?? '') === sportFamily(b.sport ?? '') && isAboutLength(lengthOf(a), lengthOf(b));
}

/** What some words may mean, in date order and one a day: races if any fit, else calendar entries, else activities. */
export function occasionsNamed(
  reference: string,
  activities: readonly Activity[],
  events: readonly CalendarEvent[],
): Occasion[] {
  const text = folded(reference).replace(/\b(my|the|last|latest|next|recent|build)\b/g, '');
  const words = text.split(' ').filter(Boolean);
  const metres = lengthNamed(text);
  const rest = RUN_LENGTHS.reduce((left, [length]) => left.replace(length, ''), text).split(' ');
  const has = (occasion: Occasion, wanted: string[]): boolean => {
    const { name = '', activity, date, kind } = occasion;
    const said = folded(`${name} ${activity?.name ?? ''} ${date.slice(0, 4)}`).split(/[^\p{L}\p{N}]+/u);
    const isKind = (word: string): boolean =>
      kind === 'illness' || kind === 'injury'
        ? ABSENCE_WORDS[kind].test(word) && !/flu|covid|fever/.test(word)
        : word === kind;
    return wanted.every(
      (word) => isKind(word) || word.split(/[^\p{L}\p{N}]+/u).every((part) => !part || said.includes(part)),
    );
  };
  // "Marathon" is not the half marathon, and is the race of that length whatever its name.
  const fits = (occasion: Occasion): boolean =>
    metres && matchesSport(occasion.sport ?? 'Run', 'Run')
      ? (isAboutLength(lengthOf(occasion), metres) && has(occasion, rest)) ||
        (occasion.kind === 'race' && lengthNamed(folded(occasion.name ?? '')) === metres && has(occasion, words))
      : has(occasion, words);
  const tiers = [
    racesAmong(activities, events),
    entriesAmong(events),
    activities.map((each) => occasionOf('activity', each, each)),
  ];
  const found = tiers.map((tier) => tier.filter(fits)).find(({ length }) => length > 0) ?? [];
  return [...groupBy(found, ({ date }) => date).values()].map(([first]) => first);
}
