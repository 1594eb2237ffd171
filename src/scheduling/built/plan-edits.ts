// A built plan against the one that the calendar may already hold.

import { reviewCalendar } from '../../analysis/compliance.ts';
import type { EventEdit } from '../../changes/resources/event-content.ts';
import { ALL_TIME, addDays, type IsoDate } from '../../lib/dates.ts';
import type { Aim } from '../../planning/build/aim.ts';
import type { Planned } from '../../planning/build/diary.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import { type CalendarEvent, racesAfter } from '../../training/records/calendar.ts';
import { eventEdit, eventRemoval } from '../event-edits.ts';
import type { SchedulingScope } from '../scope.ts';
import { withNeighbours, workoutFields } from './calendar.ts';
import { stampedId, stampOf } from './stamp.ts';

export interface EarlierPlan {
  /** The first day that a new plan may write on: after any earlier race that has a built plan of its own. */
  from: IsoDate;
  /** The built workouts from then on, whoever has edited them since. */
  built: CalendarEvent[];
  /** Those that a new plan replaces. */
  replaced: CalendarEvent[];
  /** Whether they lead to this aim. */
  stands: boolean;
}

export function earlierPlan({ policy }: SchedulingScope, inputs: FitnessInputs, aim: Aim): EarlierPlan {
  const { today, events } = inputs;
  const all = reviewCalendar(inputs, ALL_TIME).flatMap(({ status, event }) =>
    status === 'upcoming' && event && stampOf(event) ? event : [],
  );
  const races = racesAfter(events, today).map(({ date }) => date);
  const hasPlan = (date: IsoDate): boolean => all.some((event) => stampOf(event)?.race === date);
  const from = addDays(races.findLast((date) => date < aim.date && hasPlan(date)) ?? today, 1);
  const isForLaterRace = (event: CalendarEvent): boolean =>
    event.date > aim.date && races.some((date) => date > aim.date && date === stampOf(event)?.race);
  const built = all.filter((event) => event.date >= from && !isForLaterRace(event));
  const last = built.at(-1);
  const isForAim = aim.race
    ? last && stampOf(last)?.race === aim.date && last.date >= addDays(aim.date, -7)
    : last && last.date > addDays(today, 7);
  return {
    from,
    built,
    replaced: policy.deletes === 'none' ? [] : built.filter((event) => stampOf(event)?.isIntact),
    stands: Boolean(isForAim),
  };
}

/** A workout that the earlier plan has word for word stays. The rest go in bulk, which takes far fewer requests than edits. */
export function planEdits(
  scope: SchedulingScope,
  inputs: FitnessInputs,
  aim: Aim,
  workouts: readonly Planned[],
  { replaced }: EarlierPlan,
): EventEdit[] {
  const stamp = { race: aim.race?.date };
  const likeness = ({ date, sport, name, description = '' }: CalendarEvent): string =>
    JSON.stringify([date, sport, name, description.trim()]);
  const old = new Map(
    replaced.filter((event) => stampOf(event)?.race === stamp.race).map((event) => [likeness(event), event]),
  );
  // The journal finds a plan's arguments by a workout that it made, so one that only drops workouts writes its last anew.
  const last = workouts.at(-1);
  if (last && workouts.length < old.size && workouts.every((workout) => old.has(likeness(workout))))
    old.delete(likeness(last));
  const kept = new Set<CalendarEvent>();
  const saves = workouts.map((workout) => {
    const same = old.get(likeness(workout));
    if (same && !kept.has(same)) return kept.add(same) && eventEdit(scope, same, {});
    const edit = eventEdit(scope, undefined, workoutFields(workout));
    return {
      ...edit,
      after: { ...edit.after, external_id: stampedId(edit.after, { ...stamp, isFixed: workout.isFixed }) },
    };
  });
  const race = aim.newRace ? [eventEdit(scope, undefined, aim.newRace)] : [];
  const removals = replaced.filter((event) => !kept.has(event)).map((event) => eventRemoval(scope, event));
  return withNeighbours(scope, inputs.events, [...race, ...saves, ...removals]);
}
