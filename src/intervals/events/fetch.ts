import { addDays, type DateRange, type IsoDate, later } from '../../lib/dates.ts';
import { lookupTable } from '../../lib/lookup-table.ts';
import type { Availability } from '../../training/records/athlete.ts';
import { type CalendarEvent, isTraining } from '../../training/records/calendar.ts';
import type { Api } from '../client.ts';
import { keeping, type Wires } from '../wire/carried.ts';
import {
  asAmount,
  asDate,
  asFlag,
  asId,
  asList,
  asNumber,
  asObject,
  asObjects,
  asOneOf,
  asPositive,
  asText,
  asTexts,
  pick,
  recordOf,
  recordsOf,
  scaled,
  type Wire,
} from '../wire/read.ts';
import { readForeignDoc, readWorkoutDoc } from './workout-doc.ts';

const AVAILABILITY = lookupTable<Availability>({ NORMAL: 'normal', LIMITED: 'limited', UNAVAILABLE: 'unavailable' });

export const readAvailability = (value: unknown): Availability | undefined => AVAILABILITY[String(value)];

export const readWorkoutOptions = (wire: Wire<'Event' | 'Workout'>): Pick<CalendarEvent, 'target' | 'sub_type'> => ({
  ...pick(wire, asOneOf('AUTO', 'POWER', 'HR', 'PACE'), { target: 'target' }),
  ...pick(wire, asOneOf('NONE', 'COMMUTE', 'WARMUP', 'COOLDOWN', 'RACE'), { sub_type: 'sub_type' }),
});

function timeOfDay(dateTime: unknown): string | undefined {
  const time = asText(dateTime)?.slice(11, 16);
  return time && time !== '00:00' ? time : undefined;
}

/** The service's end is exclusive: an entry that ends at midnight does not cover the day that starts then. */
function lastDay(start: IsoDate, end: unknown): IsoDate {
  const date = asDate(end);
  return date ? later(start, timeOfDay(end) ? date : addDays(date, -1)) : start;
}

/** Every entry reports fitness, fatigue and FTP, but only these kinds set them. */
function modelFields(wire: Wire<'Event'>): Partial<CalendarEvent> | undefined {
  if (wire.category === 'SET_FITNESS') return pick(wire, asAmount, { fitness: 'icu_ctl', fatigue: 'icu_atl' });
  if (wire.category === 'FITNESS_DAYS')
    return pick(wire, asPositive, { fitness_days: 'ctl_days', fatigue_days: 'atl_days' });
  return wire.category === 'SET_EFTP' ? { eftp_w: asPositive(wire.icu_ftp) } : undefined;
}

export function readEvent(wire: Wire<'Event'>): CalendarEvent | undefined {
  const [id, date] = [asNumber(wire.id), asDate(wire.start_date_local)];
  if (id === undefined || !date) return undefined;
  const category = asText(wire.category)?.toUpperCase() ?? 'NOTE';
  return {
    id,
    date,
    time: timeOfDay(wire.start_date_local),
    // A timed workout or race ends when its time is up, and still belongs to one day.
    end_date: isTraining({ category }) && timeOfDay(wire.start_date_local) ? date : lastDay(date, wire.end_date_local),
    category,
    ...pick(wire, asText, {
      sport: 'type',
      name: 'name',
      description: 'description',
      color: 'color',
      uid: 'uid',
      external_id: 'external_id',
      plan_applied: 'plan_applied',
      plan_name: 'plan_name',
    }),
    ...readWorkoutOptions(wire),
    ...pick(wire, asId, {
      paired_activity_id: 'paired_activity_id',
      created_by_id: 'created_by_id',
      plan_athlete_id: 'plan_athlete_id',
    }),
    ...pick(wire, asAmount, {
      moving_s: 'moving_time',
      distance_m: 'distance',
      load: 'icu_training_load',
      carbs_per_hour: 'carbs_per_hour',
      max_training_s: 'max_training_time',
      load_target: 'load_target',
      time_target_s: 'time_target',
      distance_target_m: 'distance_target',
      plan_folder_id: 'plan_folder_id',
      plan_workout_id: 'plan_workout_id',
    }),
    ...pick(wire, asFlag, {
      indoor: 'indoor',
      hide_from_athlete: 'hide_from_athlete',
      athlete_cannot_edit: 'athlete_cannot_edit',
      structure_read_only: 'structure_read_only',
      entered: 'entered',
      show_as_note: 'show_as_note',
      not_on_fitness_chart: 'not_on_fitness_chart',
      show_on_ctl_line: 'show_on_ctl_line',
      for_week: 'for_week',
    }),
    ...pick(wire, asTexts, { tags: 'tags', can_train_sports: 'can_train_sports' }),
    ...modelFields(wire),
    intensity_factor: scaled(wire.icu_intensity, 0.01),
    workout_doc: readWorkoutDoc(wire.workout_doc),
    foreign_doc: category === 'WORKOUT' ? readForeignDoc(wire) : undefined,
    availability: readAvailability(wire.training_availability),
    attachment_count: asObjects(wire.attachments).length || undefined,
    push_errors: asList(wire.push_errors, (error) =>
      pick(asObject(error) ?? {}, asText, { service: 'service', message: 'message', date: 'date' }),
    ),
  };
}

/** The entries that start in a range. One that began earlier and still runs is not among them. */
export function fetchEvents(
  api: Api,
  id: string,
  range: DateRange,
  category?: string[],
  wires?: Wires,
): Promise<CalendarEvent[]> {
  const params = { path: { id, format: '' }, query: { oldest: range.from, newest: range.to, category } };
  return recordsOf(api.GET('/athlete/{id}/events{format}', { params }), keeping(wires, readEvent));
}

export function fetchEvent(api: Api, id: string, eventId: number, wires?: Wires): Promise<CalendarEvent> {
  return recordOf(
    api.GET('/athlete/{id}/events/{eventId}', { params: { path: { id, eventId } } }),
    keeping(wires, readEvent),
  );
}

export async function fetchFitnessModel(api: Api, id: string): Promise<CalendarEvent[]> {
  const events = await recordsOf(
    api.GET('/athlete/{id}/fitness-model-events', { params: { path: { id } } }),
    readEvent,
  );
  return events.sort((a, b) => a.date.localeCompare(b.date));
}
