// The calendar as a plan is written into it, so that each session is placed in the light of all before it.

import { addDays, daysBetween, type IsoDate, weekFrom } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import { allowsSport, limitsOn, rulesOut } from '../../training/day-limits.ts';
import { isHardOverall } from '../../training/hard.ts';
import { type CalendarEvent, covers, isAbsence, isIllness } from '../../training/records/calendar.ts';
import { isSwim, sportFamily, sportOf } from '../../training/sports.ts';
import { easyDaysAfter, mostNearRace } from '../guard-rails/around-races.ts';
import { around, type Session, sessionOf, sessionsIn, type Timeline } from '../guard-rails/timeline.ts';
import { isHardSession } from '../hard-sessions.ts';
import { type Break, costing, earlyAfter } from '../layoffs.ts';
import type { RaceDay } from '../race-days.ts';
import type { Aim } from './aim.ts';
import type { Role } from './given-week.ts';
import type { Pattern } from './pattern.ts';
import { breaksToMind, mostGently, plannableSeconds, restingAfter } from './room.ts';

export type Planned = CalendarEvent & { sport: string; name: string; role: Role; isKey: boolean; isFixed?: boolean };

export type NewSession = Omit<Planned, 'id' | 'end_date' | 'category'>;

export interface WeekRoom {
  week: number;
  on(date: IsoDate): number;
  /** Those that the week holds already. */
  sessions: Session[];
}

/** A session in another sport that is this long leaves no room for a second. */
const FILLS_DAY_S = 3600;
/** Of what the guard rails allow near a race. */
const NEAR_RACE = 0.8;

export class Diary {
  readonly timeline: Timeline;
  readonly planned: Planned[] = [];
  readonly #pattern: Pattern;
  readonly #races: RaceDay[];
  readonly #breaks: Break[];
  readonly #limiting: CalendarEvent[];
  readonly #theirs: Map<IsoDate, CalendarEvent[]>;
  /** By day, the sports that are hard on it. Swims spare the legs. */
  readonly #hard = new Map<IsoDate, string[]>();

  constructor(timeline: Timeline, aim: Aim, pattern: Pattern) {
    const { inputs, workouts, sessions, races } = timeline;
    this.timeline = { ...timeline, sessions: sessions.filter(({ kind }) => kind !== 'target') };
    this.#pattern = pattern;
    this.#races = [...races.filter(({ date }) => date !== aim.race?.date), ...(aim.race ? [aim.race] : [])];
    this.#breaks = costing(breaksToMind(inputs), ...aim.sports);
    // A holiday that names no limit is still no time for a full day's training.
    this.#limiting = inputs.events.flatMap((event): CalendarEvent | [] => {
      if (rulesOut(event) || event.availability === 'limited') return event;
      return isAbsence(event) ? { ...event, availability: 'limited' } : [];
    });
    this.#theirs = groupBy(workouts, ({ date }) => date);
    const hard = [
      ...workouts.filter((event) => isHardSession(event, inputs.athlete)),
      ...timeline.recent.done.filter(isHardOverall),
      ...this.#races.flatMap(({ events }) => events),
    ];
    for (const { date, sport = 'Other' } of hard) this.markHard(date, sport);
  }

  markHard(date: IsoDate, sport: string): void {
    if (!isSwim(sport)) this.#hard.set(date, [...this.hardOn(date), sportFamily(sport)]);
  }

  hardOn(date: IsoDate, offset = 0): string[] {
    return this.#hard.get(addDays(date, offset)) ?? [];
  }

  /** The days to the next race of these categories; infinite without one. */
  daysToRace(date: IsoDate, categories = ['RACE_A']): number {
    const ahead = this.#races.filter((race) => race.date >= date && categories.includes(race.category));
    return Math.min(...ahead.map((race) => daysBetween(date, race.date)));
  }

  /** Whether illness or a race rules out anything long or hard. */
  mustBeEasy(date: IsoDate): boolean {
    const isRecovering = this.#races.some(
      (race) =>
        date > race.date &&
        daysBetween(race.date, date) <= Math.max(1, easyDaysAfter(race) + 1) + Number(race.category !== 'RACE_C'),
    );
    const isUnwell = this.#limiting.some((event) => isIllness(event) && covers(event, date));
    return (
      isRecovering ||
      isUnwell ||
      earlyAfter(this.#breaks, date) !== undefined ||
      this.daysToRace(date, ['RACE_A', 'RACE_B']) <= 2
    );
  }

  /** The seconds that a day still has for a sport. What people put there comes first. */
  secondsOn(date: IsoDate, sport: string): number {
    const { athlete } = this.timeline.inputs;
    const [limits, theirs] = [limitsOn(date, athlete, this.#limiting), this.#theirs.get(date) ?? []];
    const fills = (event: CalendarEvent): boolean =>
      sportFamily(event.sport ?? '') === sportFamily(sport) ||
      (sportOf(event.sport).movement !== 'gym' && (event.moving_s ?? 0) > FILLS_DAY_S);
    const isRaceDay = this.#races.some((race) => race.date === date);
    if (
      limits.unavailable ||
      !allowsSport(limits, sport) ||
      theirs.some(fills) ||
      isRaceDay ||
      restingAfter(this.#races, date)
    )
      return 0;
    const most = Math.min(plannableSeconds(limits), this.#pattern.limitOn(date));
    return Math.max(0, most - sum(theirs.map(({ moving_s = 0 }) => moving_s)));
  }

  /** The most that a sport's week may hold, and a session on each of its days, going by what is written so far. */
  roomIn(monday: IsoDate, sport: string): WeekRoom {
    // The last week may run on to a race early in the next.
    const timeline = around(this.timeline, sport, { from: monday, to: addDays(monday, 13) });
    const near = (date: IsoDate): number[] =>
      this.#races.map((race) => NEAR_RACE * mostNearRace(race, sport, daysBetween(date, race.date)));
    return {
      week: mostGently(timeline, this.#breaks, sport, 'week', monday),
      on: (date) => Math.min(mostGently(timeline, this.#breaks, sport, 'session', date), ...near(date)),
      sessions: sessionsIn(timeline, sport, weekFrom(monday)),
    };
  }

  add(session: NewSession): void {
    const event = { ...session, id: -1 - this.planned.length, end_date: session.date, category: 'WORKOUT' };
    this.planned.push(event);
    if (sportOf(event.sport).movement !== 'gym')
      this.timeline.sessions.push({ ...sessionOf('workout', event, this.timeline.recent), event });
  }
}
