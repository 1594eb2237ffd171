import { resolveDate } from '../lib/date-words.ts';
import { addDays, type IsoDate } from '../lib/dates.ts';
import { UserError } from '../lib/errors.ts';
import { chooseByName } from '../lib/names.ts';
import { folded } from '../lib/text.ts';
import { type CalendarEvent, racesAfter } from '../training/records/calendar.ts';
import { matchesSport } from '../training/sports.ts';
import { MARATHON_LIKE_M, raceMetres } from './race-days.ts';

/** A day to plan for. It need not have a race on the calendar. */
export interface Goal {
  date: IsoDate;
  race?: CalendarEvent;
}

/** A run this long takes a deeper taper than any other race. */
export const isMarathon = (race: CalendarEvent | undefined): boolean =>
  race !== undefined && matchesSport(race.sport, 'Run') && (raceMetres(race) ?? 0) >= MARATHON_LIKE_M;

/** The date that a reference to a race spells; none for a name or `next`. */
export function raceDate(reference: string, today: IsoDate): IsoDate | undefined {
  try {
    return resolveDate(reference, today, 'future');
  } catch (error) {
    if (/^\s*(\d{4}-\d+-\d+|[+-]\d+\w?)\s*$/.test(reference)) throw error;
    return undefined;
  }
}

/** The A races among these, or failing that all of them. */
export function mainRaces(races: readonly CalendarEvent[]): readonly CalendarEvent[] {
  const main = races.filter(({ category }) => category === 'RACE_A');
  return main.length > 0 ? main : races;
}

/** A race by date, name, id or `next`, which is the next A race after today, or failing that the next of any kind. */
export function chooseRace(reference: string, events: readonly CalendarEvent[], today: IsoDate): Goal {
  const races = racesAfter(events, addDays(today, -1));
  const date = raceDate(reference, today);
  if (date) return { date, race: mainRaces(races.filter((race) => race.date === date))[0] };
  const isNext = races.length === 0 || /^next( a)?( race)?$/.test(folded(reference));
  const race = isNext ? mainRaces(racesAfter(races, today))[0] : chooseByName(reference, races, 'race');
  if (!race) throw new UserError("There is no race ahead on this athlete's calendar. Give `race` as a date.");
  return { date: race.date, race };
}
