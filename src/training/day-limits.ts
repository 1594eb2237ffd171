import { type IsoDate, weekday } from '../lib/dates.ts';
import { present } from '../lib/lists.ts';
import { quoted } from '../lib/text.ts';
import type { Athlete } from './records/athlete.ts';
import { type CalendarEvent, covers, isIllness } from './records/calendar.ts';
import { matchesSport } from './sports.ts';

/** What a day allows, by the athlete's usual week and by the calendar entries that cover it. */
export interface DayLimits {
  /** Why no training fits, if none does. */
  unavailable?: string;
  max_training_s?: number;
  /** Each list names the only sports that one of the limits allows. */
  only_sports: string[][];
  /** An entry marks the day as limited, with no word of how far. */
  isVague: boolean;
}

/** Illness and injury rule training out unless marked as limiting it, because entries are saved as "normal" by default. */
export function rulesOut(event: CalendarEvent): boolean {
  return event.availability === 'unavailable' || (isIllness(event) && event.availability !== 'limited');
}

export function limitsOn(date: IsoDate, athlete: Athlete, events: readonly CalendarEvent[]): DayLimits {
  const covering = events.filter((event) => covers(event, date));
  const marked = covering.filter(({ availability }) => availability === 'limited');
  const usual = athlete.availability.find(({ day }) => day === weekday(date));
  const blocker = covering.find(rulesOut);
  const usualDayOff = usual?.availability === 'unavailable' ? 'a usual day off' : undefined;
  const times = present([usual, ...marked].map((limit) => limit?.max_training_s || undefined));
  return {
    unavailable: blocker ? `${blocker.category} ${quoted(blocker.name ?? '', 60)}` : usualDayOff,
    max_training_s: times.length > 0 ? Math.min(...times) : undefined,
    only_sports: present([usual?.sports, ...marked.map(({ can_train_sports }) => can_train_sports)]),
    isVague: marked.some((entry) => !entry.max_training_s && !entry.can_train_sports),
  };
}

export function allowsSport({ only_sports }: DayLimits, sport: string | undefined): boolean {
  return only_sports.every((sports) => sports.some((allowed) => matchesSport(sport, allowed)));
}
