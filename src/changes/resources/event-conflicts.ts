import { fetchEvents } from '../../intervals/events/fetch.ts';
import { addDays, type IsoDate, startOfWeek, weekday } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import { quoted } from '../../lib/text.ts';
import { TARGET_FIELDS, targetsByWeek } from '../../planning/targets.ts';
import { allowsSport, limitsOn } from '../../training/day-limits.ts';
import { type CalendarEvent, isRace, isTraining } from '../../training/records/calendar.ts';

import { minutes } from '../../training/units.ts';
import { type Conflict, type Edit, isPending } from '../change.ts';
import type { Scope } from '../resource.ts';
import { asSaved, type EventContent } from './event-content.ts';
import { liveCalendar } from './live-events.ts';

interface Day {
  date: IsoDate;
  /** Training that the change brings to the day. */
  arriving: CalendarEvent[];
  /** Training on the day that the change leaves alone. */
  others: CalendarEvent[];
  /** The whole calendar as the change would leave it. */
  calendar: CalendarEvent[];
}

function conflictsOn({ date, arriving, others, calendar }: Day, { athlete, account }: Scope): Conflict[] {
  const whose = athlete.id === account.owner.id ? '' : `${JSON.stringify(athlete.name)}, `;
  const conflict = (kind: string, text: string): Conflict => ({
    id: `${athlete.id} ${date} ${kind}`,
    text: `${whose}${weekday(date)} ${date} ${text}`,
  });
  const limits = limitsOn(date, athlete, calendar);
  const { unavailable, max_training_s } = limits;
  const total = sum(
    calendar.filter((event) => event.date === date && isTraining(event)).map(({ moving_s = 0 }) => moving_s),
  );
  // A race is entered knowing that it does not fit an ordinary day.
  const isRaceDay = arriving.length > 0 && arriving.every(isRace);
  const barred = arriving.find(({ sport }) => !allowsSport(limits, sport));
  return [
    ...(arriving.length > 0 ? others : []).map((other) =>
      conflict(
        `${other.id}`,
        `already has ${isRace(other) ? 'race' : 'workout'} ${other.id} ${quoted(other.name ?? '', 60)}`,
      ),
    ),
    ...(unavailable && arriving.length > 0 ? [conflict('unavailable', `is unavailable: ${unavailable}`)] : []),
    ...(barred && !unavailable ? [conflict('sport', `is not available for ${barred.sport}`)] : []),
    ...(max_training_s && total > max_training_s + 59 && !isRaceDay
      ? [conflict('time', `would have ${minutes(total)} min, over its limit of ${minutes(max_training_s)} min`)]
      : []),
  ];
}

/** Another workout, an unavailable day or a day's time limit, on the days that a change adds training to. */
export async function eventConflicts(scope: Scope, edits: Edit<EventContent>[]): Promise<Conflict[]> {
  const { athlete } = scope;
  const outcomes = edits.flatMap((edit) => (edit.after ? [{ edit, event: asSaved(edit.after, athlete) }] : []));
  const arrives = ({ edit: { before }, event }: (typeof outcomes)[number]): boolean =>
    before?.date !== event.date || !isTraining(before);
  const grows = ({ edit, event }: (typeof outcomes)[number]): boolean =>
    (event.moving_s ?? 0) > (edit.before?.moving_s ?? 0);
  const added = outcomes.filter(
    (outcome) => isPending(outcome.edit) && isTraining(outcome.event) && (arrives(outcome) || grows(outcome)),
  );
  const days = groupBy(added, ({ event }) => event.date);
  const dates = [...days.keys()].sort();
  const [first, last] = [dates[0], dates.at(-1)];
  if (!first || !last) return [];

  const live = await liveCalendar(scope, { from: first, to: last });
  const touched = new Set(edits.map(({ id }) => id));
  const untouched = live.filter(({ id }) => !touched.has(String(id)));
  const calendar = [...untouched, ...outcomes.map(({ event }) => event)];
  return dates.flatMap((date) => {
    const arriving = (days.get(date) ?? []).filter(arrives).map(({ event }) => event);
    const others = untouched.filter((event) => event.date === date && isTraining(event));
    return conflictsOn({ date, arriving, others, calendar }, scope);
  });
}

/** A week's targets add up, so a second one for the same sport and measure would count twice. */
export async function doubledTargets({ account, athlete }: Scope, edits: Edit<EventContent>[]): Promise<Conflict[]> {
  const fresh = edits.flatMap((edit) =>
    isPending(edit) && !edit.before && edit.after?.category === 'TARGET' ? edit.after : [],
  );
  const weeks = fresh.map(({ date }) => startOfWeek(date)).sort();
  const [from, last] = [weeks[0], weeks.at(-1)];
  if (!from || !last) return [];
  const live = await fetchEvents(account.api, athlete.id, { from, to: addDays(last, 6) });
  const staying = live.filter((event) => !edits.some(({ id }) => id === String(event.id)));
  return fresh.flatMap((target) =>
    (targetsByWeek(staying).get(startOfWeek(target.date)) ?? [])
      .filter((other) => other.sport === target.sport && TARGET_FIELDS.some((field) => other[field] && target[field]))
      .map(({ id, date, sport }) => ({
        id: `${athlete.id} target ${id}`,
        text: `the week of ${date} already has target ${id} for ${sport}, and the two would add up: give its id to change it`,
      })),
  );
}
