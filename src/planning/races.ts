import { resolveDate } from '../lib/date-words.ts';
import { addDays, type IsoDate } from '../lib/dates.ts';
import { UserError } from '../lib/errors.ts';
import { chooseByName } from '../lib/names.ts';
import { counted, folded, quoted } from '../lib/text.ts';
import { isAboutLength, metresIn } from '../training/distance.ts';
import { type CalendarEvent, racesAfter } from '../training/records/calendar.ts';
import { matchesSport } from '../training/sports.ts';
import { MARATHON_LIKE_M, raceMetres } from './race-days.ts';

/** A day to plan for. It need not have a race on the calendar. */
export interface Goal {
  date: IsoDate;
  race?: CalendarEvent;
  /** Says which lesser race comes sooner, where `next` passed one over. */
  passedOver?: string;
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

/** The races that `race`, `A race`, `half marathon` or `5k` describes. None where the words are no such description. */
function racesDescribed(words: string, races: readonly CalendarEvent[]): CalendarEvent[] | undefined {
  if (words === 'race') return [...races];
  const [, priority] = /^([abc])[ -]race$/.exec(words) ?? [];
  if (priority) return races.filter(({ category }) => category === `RACE_${priority.toUpperCase()}`);
  const metres = metresIn(words);
  if (!metres) return undefined;
  // A half marathon has "marathon" in its name, and a ride of any length may have.
  return races.filter((race) =>
    matchesSport(race.sport, 'Run') && raceMetres(race)
      ? isAboutLength(raceMetres(race), metres)
      : isAboutLength(race.distance_m, metres) || folded(race.name ?? '').includes(words),
  );
}

const detailsOf = ({ date, category, sport }: CalendarEvent): object => ({ date, category, sport });

/** A race by date, name, id, priority, length or `next`, which is the next A race after today, or else the next of any kind. */
export function chooseRace(reference: string, events: readonly CalendarEvent[], today: IsoDate): Goal {
  const races = racesAfter(events, addDays(today, -1));
  const date = raceDate(reference, today);
  if (date) return { date, race: mainRaces(races.filter((race) => race.date === date))[0] };
  const isNext = races.length === 0 || /^(my )?next( a( race)?)?$/.test(folded(reference));
  const described = racesDescribed(folded(reference).replace(/^((my|the|next) )+/, ''), races);
  const ofKind = described && (described.length === 1 || /\bnext\b/i.test(reference)) ? described[0] : undefined;
  if (described && !ofKind && !isNext)
    throw new UserError(
      `${quoted(reference)} fits ${counted(described.length, 'race')} ahead. ${racesToChoose(described.length > 0 ? described : races)}`,
    );
  const race = isNext
    ? mainRaces(racesAfter(races, today))[0]
    : (ofKind ?? chooseByName(reference, races, 'race', detailsOf));
  if (!race) throw new UserError("There is no race ahead on this athlete's calendar. Give `race` as a date.");
  const sooner = isNext && racesAfter(races, today).find(({ date }) => date < race.date);
  const passedOver = sooner
    ? `This is the next A race. ${quoted(sooner.name ?? 'Another')} comes sooner, on ${sooner.date}.`
    : undefined;
  return { date: race.date, race, passedOver };
}

export const racesToChoose = (races: readonly CalendarEvent[]): string =>
  races.length === 0
    ? 'No race lies ahead.'
    : `Choose from: ${JSON.stringify(races.slice(0, 25).map((race) => ({ id: race.id, name: race.name, ...detailsOf(race) })))}`;

/** Refuses a length that the race's own entry contradicts. */
export function checkLength({ name, date, distance_m }: CalendarEvent, metres: number): void {
  if (distance_m && !isAboutLength(metres, distance_m))
    throw new UserError(
      `${quoted(name ?? date)} is ${Math.round(distance_m)} m on the calendar, not ${Math.round(metres)} m. Leave out race or distance.`,
    );
}
