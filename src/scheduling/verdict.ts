// What the guard rails say of a change to one athlete's calendar.

import type { PlannedEdit } from '../changes/change.ts';
import { addDays, later } from '../lib/dates.ts';
import { checkPlan, uncheckedIn, type Verdict } from '../planning/guard-rails/check.ts';
import { flagsBrought } from '../planning/guard-rails/flag.ts';
import { timelineOf } from '../planning/guard-rails/timeline.ts';
import { LONGEST_OF_DAYS } from '../planning/recent-training.ts';
import { type CalendarEvent, isAbsence, isRace, isTraining } from '../training/records/calendar.ts';
import { sidesOf, withEdits } from './event-edits.ts';
import { loadOutlook } from './outlook.ts';
import type { SchedulingScope } from './scope.ts';

/** So many entries at once are a plan, which answers for the races that it leads to. */
const PLAN_ENTRIES = 8;

const plansTraining = (event: CalendarEvent): boolean => isTraining(event) || event.category === 'TARGET';

/** What the edits put on the calendar from today on, and what they replace there. */
export function touchedBy(
  scope: SchedulingScope,
  edits: readonly PlannedEdit[],
): Record<'planned' | 'all', CalendarEvent[]> {
  const { saved, touched } = sidesOf(scope, edits);
  const isAhead = ({ end_date }: CalendarEvent): boolean => end_date >= scope.today;

  return {
    planned: saved.filter((event) => plansTraining(event) && isAhead(event)),
    all: touched.filter(
      (event) => isAbsence(event) || (isAhead(event) && (plansTraining(event) || event.availability === 'limited')),
    ),
  };
}

/** The flags that edits bring or worsen, and what could not be checked of the training that they plan. */
export async function verdictOn(scope: SchedulingScope, edits: readonly PlannedEdit[]): Promise<Verdict> {
  const { today } = scope;
  const { planned, all } = touchedBy(scope, edits);
  if (all.length === 0) return { flags: [], unchecked: [] };
  const last = planned.map(({ date }) => date).reduce(later, today);
  const inputs = await loadOutlook(scope, last);
  const events = withEdits(scope, inputs.events, edits);
  const end = [...all, ...events.filter(isRace)].map(({ end_date }) => end_date).reduce(later, today);
  const range = { from: today, to: addDays(end, LONGEST_OF_DAYS) };
  const raised = checkPlan({ ...inputs, events }, range).flags;
  const known = (raised.length > 0 ? checkPlan(inputs, range).flags : []).filter(
    ({ flag }) => flag !== 'beyond_preparation' || planned.length < PLAN_ENTRIES,
  );
  // Being ill is no choice, so what it leaves planned is shown and never stands in its way.
  const flags = flagsBrought(known, raised).map((flag) => (planned.length > 0 ? flag : { ...flag, grave: false }));
  return {
    flags,
    unchecked: uncheckedIn(timelineOf({ ...inputs, events: [...events.filter(isAbsence), ...planned] }), range),
  };
}
