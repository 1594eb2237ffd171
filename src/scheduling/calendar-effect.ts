import type { PlannedEdit } from '../changes/change.ts';
import { addDays, type IsoDate, periodsIn, startOfWeek } from '../lib/dates.ts';
import { type RaceEffect, raceEffect } from '../planning/race-effect.ts';
import { type PlannedWeekTotals, plannedWeek } from '../planning/targets.ts';
import { pendingByDay } from '../training/fitness/series.ts';
import { type CalendarEvent, covers, isAbsence, isTraining } from '../training/records/calendar.ts';
import { sidesOf, withEdits } from './event-edits.ts';
import { loadOutlook } from './outlook.ts';
import type { SchedulingScope } from './scope.ts';

/** What some edits do to the plan around them. */
export interface CalendarEffect {
  /** The whole of each week whose training they touch. */
  weeks: { before: PlannedWeekTotals; after: PlannedWeekTotals }[];
  race?: RaceEffect;
  /** The training that stays planned on the days which they rule out. */
  stranded: CalendarEvent[];
}

async function touchedWeeks(
  scope: SchedulingScope,
  edits: readonly PlannedEdit[],
  dates: readonly IsoDate[],
): Promise<CalendarEffect['weeks']> {
  const mondays = dates.map(startOfWeek);
  const [from, last] = [mondays[0], mondays.at(-1)];
  if (!from || !last) return [];
  const range = { from, to: addDays(last, 6) };
  const events = await scope.history.events(range, 0);
  const changed = withEdits(scope, events, edits);
  return periodsIn(range, 'week')
    .filter((week) => mondays.includes(week.from))
    .map((week) => ({ before: plannedWeek(events, week), after: plannedWeek(changed, week) }));
}

export async function effectOf(scope: SchedulingScope, edits: readonly PlannedEdit[]): Promise<CalendarEffect> {
  const { today } = scope;
  const touched = sidesOf(scope, edits).touched.sort((a, b) => a.date.localeCompare(b.date));
  const trainingDays = touched.filter(isTraining).map(({ date }) => date);
  const ahead = touched.filter(
    (event) => event.end_date >= today && (isTraining(event) || isAbsence(event) || event.load_target),
  );
  const absences = withEdits(scope, [], edits).filter(
    (event) => isAbsence(event) && event.availability === 'unavailable' && event.end_date >= today,
  );
  const inputs = ahead.length + absences.length > 0 ? await loadOutlook(scope) : undefined;
  const weeks = await touchedWeeks(scope, edits, trainingDays);
  if (!inputs) return { weeks, stranded: [] };

  const changed = withEdits(scope, inputs.events, edits);
  const stranded = [...pendingByDay({ ...inputs, events: changed }).values()]
    .flat()
    .filter(({ id, date }) => id && absences.some((absence) => covers(absence, date)));
  const from = ahead[0]?.date;
  return { weeks, stranded, race: from ? raceEffect(inputs, changed, from) : undefined };
}
