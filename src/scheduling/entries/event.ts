// An event as callers write it, and its translation into the fields that are saved.
import type { EventFields } from '../../intervals/events/write.ts';
import { resolveDate, resolveDateTime } from '../../lib/date-words.ts';
import type { IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import type { FieldChanges } from '../../lib/field-changes.ts';
import { lookupTable } from '../../lib/lookup-table.ts';
import { round } from '../../lib/numbers.ts';
import { givenFields } from '../../lib/objects.ts';
import { type CalendarEvent, isAbsence, isRace, isTraining } from '../../training/records/calendar.ts';
import { TRIATHLON } from '../../training/sports.ts';
import type { SchedulingScope } from '../scope.ts';
import { type PlannedEntry, plannedChanges } from './planned.ts';
import type { WorkoutChecker } from './workout-checker.ts';

export const MODEL_VALUES = ['eftp_w', 'fitness', 'fatigue', 'fitness_days', 'fatigue_days'] as const;
type ModelValue = (typeof MODEL_VALUES)[number];

export interface EventEntry extends PlannedEntry, Pick<EventFields, 'category' | 'availability'> {
  key?: string;
  date?: string;
  end_date?: string;
  values?: Pick<EventFields, ModelValue>;
}

type Scope = Pick<SchedulingScope, 'athlete' | 'today' | 'note'>;

const VALUES_TAKEN = lookupTable<ModelValue[]>({
  SET_EFTP: ['eftp_w'],
  SET_FITNESS: ['fitness', 'fatigue'],
  FITNESS_DAYS: ['fitness_days', 'fatigue_days'],
});

const TARGET_FIELDS = lookupTable<keyof EventFields>({
  moving_s: 'time_target_s',
  distance_m: 'distance_target_m',
  load: 'load_target',
});

/** What says which event an entry is, and when. */
export function identityOf(entry: EventEntry, { today }: { today: IsoDate }): EventFields {
  const { date, time } = entry.date === undefined ? {} : resolveDateTime(entry.date, today, 'future');
  const { category } = entry;
  const sport = entry.sport === TRIATHLON ? 'Other' : entry.sport;
  const isNew = entry.id === undefined && !entry.key;
  return { date, time, category, sport, name: entry.name ?? (isNew ? usualName(entry) : undefined) };
}

function usualName({ category = 'WORKOUT', sport }: EventEntry): string | undefined {
  if (category === 'WORKOUT') return sport;
  return category === 'NOTE' ? undefined : category.charAt(0) + category.slice(1).toLowerCase().replace('_', ' ');
}

function modelValues({ id, values = {} }: EventEntry, category: string): EventFields {
  const taken = VALUES_TAKEN[category] ?? [];
  // Fitness and fatigue can be set to zero. Any other zero is a placeholder.
  const given = MODEL_VALUES.filter(
    (name) => values[name] || (values[name] === 0 && category === 'SET_FITNESS' && taken.includes(name)),
  );
  const lacksAny = id === undefined && taken.length > 0 && given.length === 0;
  if (lacksAny || given.some((name) => !taken.includes(name)))
    throw new UserError(
      `A ${category} takes ${taken.length > 0 ? `values with ${taken.join(' and ')}` : 'no values'}.`,
    );
  // The service takes whole watts and days.
  return Object.fromEntries(
    given.map((name) => [name, category === 'SET_FITNESS' ? values[name] : round(values[name])]),
  );
}

function checkWhole({ date, end_date, category = '', sport, name }: EventFields, entry: EventEntry): void {
  if (!date) throw new UserError('A new event needs a date.');
  if (!name && entry.id === undefined) throw new UserError('It needs a name.');
  if (isTraining({ category }) && !sport && (entry.id === undefined || entry.workout || entry.category))
    throw new UserError('It needs a sport, such as Ride, Run or Swim.');
  if (!entry.end_date || !end_date) return;
  if (end_date < date) throw new UserError(`It would end on ${end_date}, before it starts on ${date}.`);
  if (end_date > date && isTraining({ category }))
    throw new UserError('A workout or race lasts one day: leave out end_date.');
}

/** A TARGET keeps its time, distance and load in fields of their own. */
function asTarget({
  moving_s,
  distance_m,
  load,
  cleared,
  ...rest
}: FieldChanges<EventFields>): FieldChanges<EventFields> {
  const amounts = { time_target_s: moving_s, distance_target_m: distance_m, load_target: load };
  return { ...rest, ...amounts, cleared: cleared?.map((name) => TARGET_FIELDS[name] ?? name) };
}

/** The minutes of an entry that limits its days are the most training on each. */
function asLimit({ moving_s, cleared, ...rest }: FieldChanges<EventFields>): FieldChanges<EventFields> {
  return {
    ...rest,
    max_training_s: moving_s,
    cleared: cleared?.map((name) => (name === 'moving_s' ? 'max_training_s' : name)),
  };
}

function asTriathlon(
  changes: FieldChanges<EventFields>,
  { category = '', tags = [] }: EventFields,
): FieldChanges<EventFields> {
  if (!isRace({ category }))
    throw new UserError('Only a race can be a Triathlon. Give a category such as RACE_A, or one workout a sport.');
  return { ...changes, tags: [...new Set([...(changes.tags ?? tags), TRIATHLON])] };
}

/** What an entry changes of its event. Whatever it does not mention stays. */
export function eventChanges(
  entry: EventEntry,
  event: CalendarEvent | undefined,
  scope: Scope,
  checker: WorkoutChecker,
): FieldChanges<EventFields> {
  const identity = identityOf(entry, scope);
  if (identity.time && entry.clear?.includes('time'))
    throw new UserError('time is both given in date and in clear. Keep one of the two.');
  const category = entry.category ?? event?.category ?? 'WORKOUT';
  const date = identity.date ?? event?.date;
  // A weekday as the end is the first one from the start on.
  const base = date && /^(mon|tue|wed|thu|fri|sat|sun)/i.test(entry.end_date ?? '') ? date : scope.today;
  const usual = entry.minutes ? 'limited' : 'unavailable';
  const fields: EventFields = {
    ...identity,
    category,
    name: identity.name ?? (event ? undefined : usualName(entry)),
    end_date: entry.end_date && resolveDate(entry.end_date, base, 'future'),
    indoor: entry.indoor,
    availability: entry.availability ?? (!event && isAbsence({ category }) ? usual : undefined),
  };
  const whole = { ...event, ...givenFields(fields) };
  checkWhole(whole, entry);
  const changes = { ...fields, ...modelValues(entry, category), ...plannedChanges(entry, whole, scope, checker) };
  if (entry.sport === TRIATHLON) return asTriathlon(changes, whole);
  if (category === 'TARGET') return asTarget(changes);
  return whole.availability === 'limited' && !isTraining({ category }) ? asLimit(changes) : changes;
}
