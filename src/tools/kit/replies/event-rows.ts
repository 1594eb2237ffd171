import { daysBetween, type IsoDate } from '../../../lib/dates.ts';
import { round } from '../../../lib/numbers.ts';
import { excerpt } from '../../../lib/text.ts';
import type { Athlete } from '../../../training/records/athlete.ts';
import type { CalendarEvent } from '../../../training/records/calendar.ts';
import { dated, sportDistance } from '../../../training/shown.ts';
import { hours, measured, minutes } from '../../../training/units.ts';
import { wholeDistance } from '../../../workout/distance.ts';
import type { Reply } from '../tool.ts';

/** A calendar entry as a row of a list. */
export function eventRow(event: CalendarEvent, athlete: Athlete): Reply {
  return {
    id: event.id,
    ...dated(event.date),
    start_time: event.time,
    end_date: event.end_date > event.date ? event.end_date : undefined,
    category: event.category,
    sport: event.sport,
    name: excerpt(event.name, 80),
    phase: event.category === 'PLAN' ? excerpt(event.tags?.[0], 40) : undefined,
    moving_min: minutes(event.moving_s),
    ...sportDistance(wholeDistance(event, athlete), event.sport, athlete),
    load: round(event.load),
    target_load: event.load_target,
    target_time_h: hours(event.time_target_s),
    ...measured('target_distance', event.distance_target_m, 'distance', athlete.units),
    availability: event.availability === 'normal' ? undefined : event.availability,
    max_training_min: minutes(event.max_training_s),
    hidden: event.hide_from_athlete || undefined,
    locked: event.athlete_cannot_edit || undefined,
  };
}

export function raceEntry({ id, date, category, sport, name }: CalendarEvent, today: IsoDate): Reply {
  return { id, ...dated(date), days_away: daysBetween(today, date), category, sport, name: excerpt(name, 80) };
}
