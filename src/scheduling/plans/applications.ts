// Finding the events that a plan's applications left on the calendar, wherever they are now.
import { fetchEvents } from '../../intervals/events/fetch.ts';
import { addDays, type IsoDate } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { groupBy, present } from '../../lib/lists.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import type { LibraryWorkout } from '../../training/records/library.ts';
import type { HeldFolder } from '../library/folders.ts';
import { keysOfPlan, matchEvents } from '../match-events.ts';
import type { SchedulingScope } from '../scope.ts';
import { layoutFrom } from './layout.ts';

const SEARCH_DAYS = 366;

interface Applied {
  plan: HeldFolder;
  start: IsoDate;
  events: { event: CalendarEvent; key?: string }[];
}

/** What is deleted and restored gets a new id, and its copies keep the old one. This maps each old id to the present. */
export async function formerIds(
  scope: SchedulingScope,
  resource: 'folder' | 'workout',
  { holder }: HeldFolder,
  items: readonly { id: number }[],
): Promise<Map<number, number>> {
  const [journal, kind] = [await scope.journal(), { resource, athlete: holder.id }];
  const edits = await journal.editsBy(
    kind,
    'item_id',
    items.map(({ id }) => String(id)),
  );
  const former = new Map<number, number>();
  for (const id of present(edits.map((edit) => (edit.reverses && edit.formerId ? edit.id : undefined)))) {
    const [, ...older] = await journal.lineage(kind, id, true);
    for (const old of older.map(Number).filter(Number.isInteger)) former.set(old, Number(id));
  }
  return former;
}

/** The applications that Leadout made and of which something is left. The journal knows even a workout that has left the plan. */
export async function journalledApplications(plan: HeldFolder, scope: SchedulingScope): Promise<Applied[]> {
  const found = [];
  for (const id of [plan.id, ...(await formerIds(scope, 'folder', plan, [plan])).keys()]) {
    const keyScope = keyScopeOf({ ...plan, id });
    const wanted = (await keysOfPlan(scope, keyScope)).map((key) => ({ key, fields: { date: startOfSlot(key) } }));
    const matches = await matchEvents(scope, wanted, keyScope);
    for (const [index, { fields }] of wanted.entries()) {
      const { event, key } = matches[index] ?? {};
      if (event) found.push({ event, key, start: fields.date });
    }
  }
  return [...groupBy(found, ({ start }) => start)].map(([start, events]) => ({ plan, start, events }));
}

/** An application made elsewhere: the copies that were added at the same moment as one that is still on its day. */
async function foreignApplication(
  plan: HeldFolder,
  start: IsoDate,
  known: readonly Applied[],
  { account, athlete }: SchedulingScope,
): Promise<Applied[]> {
  const { end, dateOf } = layoutFrom(plan, start);
  const taken = new Set(known.flatMap(({ events }) => events.map(({ event }) => event.id)));
  const range = { from: addDays(start, -SEARCH_DAYS), to: addDays(end, SEARCH_DAYS) };
  const copies = (await fetchEvents(account.api, athlete.id, range)).filter(
    (event) => isCopyOf(plan, event) && event.plan_applied && !taken.has(event.id),
  );
  const days = new Map(plan.workouts.map((workout) => [workout.id, dateOf(workout)]));
  const anchor = copies.find(({ plan_workout_id = 0, date }) => days.get(plan_workout_id) === date);
  const events = copies.filter(({ plan_applied }) => plan_applied === anchor?.plan_applied).map((event) => ({ event }));
  return anchor ? [{ plan, start, events }] : [];
}

/** The one application of these plans that began on `start`, or their only one. */
export async function applicationAt(
  plans: HeldFolder[],
  start: IsoDate | undefined,
  scope: SchedulingScope,
): Promise<Applied> {
  const known = (await Promise.all(plans.map((plan) => journalledApplications(plan, scope)))).flat();
  let found = known.filter((applied) => !start || applied.start === start);
  if (start && found.length === 0) {
    found = (await Promise.all(plans.map((plan) => foreignApplication(plan, start, known, scope)))).flat();
  }
  if (found[0] && found.length === 1) return found[0];
  const starts = known
    .map((applied) => applied.start)
    .sort()
    .join(', ');
  if (found.length > 1) throw new UserError(`This plan is scheduled from ${starts}. Give one as start_date.`);
  const advice = starts
    ? `It is scheduled from ${starts}.`
    : 'If it was applied elsewhere, give the start_date used there.';
  throw new UserError(`This plan is not on the calendar${start ? ` from ${start}` : ''}. ${advice}`);
}

/** A plan's workout is journalled under the date on which the plan starts. */
export const slotKey = (start: IsoDate, workout: LibraryWorkout): string => `${start} ${workout.id}`;

const startOfSlot = (key: string): IsoDate => key.replace(/ .*/, '');

export const keyScopeOf = (plan: HeldFolder): string => `library ${plan.holder.id} ${plan.id}`;

export const isCopyOf = (plan: HeldFolder, event: CalendarEvent): boolean =>
  event.plan_folder_id === plan.id && (event.plan_athlete_id ?? plan.holder.id) === plan.holder.id;
