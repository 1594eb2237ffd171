// One application of a plan: its workouts as calendar events, each journalled under the start date and the workout.

import { actionOf, type PlannedEdit } from '../../changes/change.ts';
import { asEventFields } from '../../changes/resources/library-content.ts';
import { liveCalendar } from '../../changes/resources/live-events.ts';
import type { EventFields } from '../../intervals/events/write.ts';
import { addDays, type IsoDate, later, within } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { groupBy, present } from '../../lib/lists.ts';
import { counted } from '../../lib/text.ts';
import { limitsOn } from '../../training/day-limits.ts';
import type { Athlete } from '../../training/records/athlete.ts';
import { type CalendarEvent, isRace } from '../../training/records/calendar.ts';
import { isNote, type LibraryWorkout } from '../../training/records/library.ts';
import { followingSteps } from '../../workout/planned.ts';
import { eventEdit, eventRemoval } from '../event-edits.ts';
import type { HeldFolder } from '../library/folders.ts';
import { matchEvents } from '../match-events.ts';
import type { SchedulingScope } from '../scope.ts';
import { formerIds, isCopyOf, journalledApplications, keyScopeOf, slotKey } from './applications.ts';
import type { Layout } from './layout.ts';

const MOST_IN_PLAN = 1000;

interface Options {
  visible_weeks?: number;
  /** What to do on a day that has another workout. */
  existing?: 'keep' | 'skip' | 'replace';
}

export interface Application {
  edits: PlannedEdit[];
  /** The plan's events that are on the calendar already, under this start date or within its weeks. */
  copies: CalendarEvent[];
  skipped: { date: IsoDate; name?: string; reason: string }[];
  /** The first day of the plan that the athlete does not see. */
  hiddenFrom?: IsoDate;
}

/** A library workout as a new event. The totals that its steps give `holder` are left to follow whoever gets it. */
export function scheduledFields(
  workout: LibraryWorkout,
  holder: Athlete,
  date: IsoDate,
  { note }: SchedulingScope,
): EventFields {
  const fields = asEventFields(workout);
  if (workout.attachment_count) note('Attachments are not copied.');
  const derived = Object.fromEntries(followingSteps(fields, holder).map((name) => [name, undefined]));
  const end_date = isNote(workout) ? addDays(date, (workout.days ?? 1) - 1) : undefined;
  return { ...fields, ...derived, date, end_date };
}

/** Why a day takes no workout of a plan, whatever the caller says. */
function fixedOn(date: IsoDate, calendar: CalendarEvent[], { athlete }: SchedulingScope): string | undefined {
  if (calendar.some((event) => event.date === date && isRace(event))) return 'race day';
  // A weekday that is always unavailable would lose a workout every week, so that is left to be a conflict.
  return limitsOn(date, { ...athlete, availability: [] }, calendar).unavailable;
}

/** A workout of the plan on its date, with the event that already stands for it. */
interface Slot {
  workout: LibraryWorkout;
  date: IsoDate;
  key?: string;
  event?: CalendarEvent;
}

async function slotsOf(
  plan: HeldFolder,
  { start, end, dateOf }: Layout,
  scope: SchedulingScope,
): Promise<{ slots: Slot[]; calendar: CalendarEvent[]; copies: CalendarEvent[] }> {
  const wanted = plan.workouts.map((workout) => ({ key: slotKey(start, workout), fields: { date: dateOf(workout) } }));
  const [matches, calendar] = await Promise.all([
    matchEvents(scope, wanted, keyScopeOf(plan)),
    liveCalendar(scope, { from: start, to: end }),
  ]);
  const planIds = [plan.id, ...(await formerIds(scope, 'folder', plan, [plan])).keys()];
  const restored = await formerIds(scope, 'workout', plan, plan.workouts);
  const byWorkout = (events: CalendarEvent[]): Map<number, CalendarEvent[]> =>
    groupBy(events, ({ plan_workout_id: id = 0 }) => restored.get(id) ?? id);
  // A restored workout was journalled under the id that it had then.
  const applications = restored.size > 0 ? await journalledApplications(plan, scope) : [];
  const earlier = applications.find((each) => each.start === start)?.events.map(({ event }) => event) ?? [];
  // The website may have applied the plan, which leaves nothing in the journal.
  const applied = calendar.filter((event) => planIds.some((id) => isCopyOf({ ...plan, id }, event)));
  const [moved, inPlace] = [byWorkout(earlier), byWorkout(applied)];
  const slots = plan.workouts.map((workout, index) => {
    const date = dateOf(workout);
    const { event = moved.get(workout.id)?.[0], key } = matches[index] ?? {};
    return { workout, date, key, event: event ?? inPlace.get(workout.id)?.find((each) => each.date === date) };
  });
  const inWeeks = applied.filter(({ date }) => within(date, { from: start, to: end }));
  return { slots, calendar, copies: [...present(matches.map(({ event }) => event)), ...earlier, ...inWeeks] };
}

export async function applicationOf(
  plan: HeldFolder,
  layout: Layout,
  { visible_weeks, existing = 'keep' }: Options,
  scope: SchedulingScope,
): Promise<Application> {
  const { today, note } = scope;
  const { start, end } = layout;
  if (end < today) throw new UserError(`The plan would end on ${end}, which is past.`);
  if (plan.workouts.length > MOST_IN_PLAN) throw new UserError(`A plan may have at most ${MOST_IN_PLAN} workouts.`);
  const { slots, calendar, copies } = await slotsOf(plan, layout, scope);
  const days = groupBy(calendar, ({ date }) => date);
  const own = new Set(slots.map(({ event }) => event?.id));
  const othersOn = (date: IsoDate): CalendarEvent[] =>
    (days.get(date) ?? []).filter(({ id, category }) => category === 'WORKOUT' && !own.has(id));
  const hiddenFrom = visible_weeks === undefined ? undefined : addDays(later(start, today), visible_weeks * 7);
  const source = { plan_athlete_id: plan.holder.id, plan_folder_id: plan.id };

  const saves: PlannedEdit[] = [];
  const skipped: Application['skipped'] = [];
  const replaced = new Set<CalendarEvent>();
  for (const { workout, date, key, event } of slots.filter((slot) => slot.event || slot.date >= today)) {
    const others = event || isNote(workout) ? [] : othersOn(date);
    const taken = existing === 'skip' && others.length > 0 ? 'the day has a workout' : undefined;
    const reason = event || isNote(workout) ? undefined : (fixedOn(date, calendar, scope) ?? taken);
    if (reason) {
      skipped.push({ date, name: workout.name, reason });
      continue;
    }
    const hiding = hiddenFrom && {
      hide_from_athlete: workout.hide_from_athlete || (event?.date ?? date) >= hiddenFrom,
    };
    const origin = { ...source, plan_workout_id: workout.id, plan_applied: new Date(scope.now).toISOString() };
    // An event that is there keeps whatever the athlete has made of it.
    const fields = event ? {} : { ...scheduledFields(workout, plan.holder, date, scope), ...origin };
    const edit = eventEdit(scope, event, { ...fields, ...hiding }, key);
    saves.push({ ...edit, implied: event && true, shown: { ...edit.shown, hidden: edit.after?.hide_from_athlete } });
    for (const other of existing === 'replace' ? others : []) if (!other.paired_activity_id) replaced.add(other);
  }

  const past = slots.filter(({ event, date }) => !event && date < today).length;
  if (past > 0)
    note(`The plan starts before today, so it is joined late, without its first ${counted(past, 'workout')}.`);
  if (hiddenFrom && hiddenFrom <= end && saves.some((edit) => actionOf(edit) === 'create')) {
    note('Hidden weeks do not appear by themselves: repeat this call each week to show the next.');
  }
  const edits = [...saves, ...[...replaced].map((event) => eventRemoval(scope, event))];
  return {
    edits,
    copies,
    skipped,
    hiddenFrom: hiddenFrom && hiddenFrom <= end ? hiddenFrom : undefined,
  };
}
