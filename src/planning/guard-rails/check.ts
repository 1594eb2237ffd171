// The one judge of a calendar. Reviews, planners and previews all ask it.

import { addDays, type DateRange, later, periodsIn, startOfWeek, weekFrom, within } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import { counted } from '../../lib/text.ts';
import { type FitnessInputs, recordedDays } from '../../training/fitness/series.ts';
import { racesAfter } from '../../training/records/calendar.ts';
import { planningHistory } from '../habits.ts';
import { stackedHardDays } from '../hard-sessions.ts';
import { costing, weekReturnShare } from '../layoffs.ts';
import { project } from '../projection.ts';
import { trainingIn } from '../recent-training.ts';
import { unplannedDays } from '../schedule.ts';
import { raceClashes, raceFlags } from './around-races.ts';
import type { Flag } from './flag.ts';
import { growthFlags } from './growth.ts';
import { readinessFlags } from './readiness.ts';
import { formFlags, limitFlags, type Rhythm, rampFlags, recoveryFlags } from './rhythm.ts';
import { type Timeline, timelineOf } from './timeline.ts';

export interface Verdict {
  /** In date order. */
  flags: Flag[];
  /** What could not be checked, and why, in sentences. */
  unchecked: string[];
}

function loadFlags({ inputs, races, recent }: Timeline, range: DateRange, rhythm?: Rhythm): Flag[] {
  const { athlete, events, today } = inputs;
  const sunday = addDays(startOfWeek(range.to), 6);
  const coming = racesAfter(events, today);
  const unplanned = unplannedDays(inputs, coming.at(-1)?.date ?? today);
  // Training that is only assumed is nobody's plan, so there is nothing in it to query.
  const ahead = project(inputs, sunday).filter(({ date }) => !unplanned.includes(date));
  const days = [...recordedDays(inputs.wellness).filter(({ date }) => date < today), ...ahead];
  const byWeek = groupBy(days, ({ date }) => startOfWeek(date));
  const weeks = periodsIn({ from: planningHistory(today).from, to: sunday }, 'week').map((week) => ({
    monday: week.from,
    share: weekReturnShare(costing(recent.breaks, ...recent.sports.slice(0, 1).map(({ sport }) => sport)), week.from),
    load: sum((byWeek.get(week.from) ?? []).map(({ load = 0 }) => load)),
  }));
  // A race is meant to tire.
  const afterRaces = races.map(({ date }) => weekFrom(date));
  const trained = ahead.filter(({ date }) => !afterRaces.some((span) => within(date, span)));
  const [from] = unplanned;
  const detail = `before the race on ${coming.find(({ date }) => from && date > from)?.date}`;
  return [
    ...rampFlags(trained, range.from),
    ...recoveryFlags(weeks, range.from, today, rhythm),
    ...formFlags(
      trained.filter(({ date }) => within(date, range)),
      athlete.form_as_percent,
    ),
    ...(from && from <= range.to ? [{ flag: 'calendar_runs_out' as const, from, to: unplanned.at(-1), detail }] : []),
  ];
}

export function uncheckedIn({ recent, sessions, races }: Timeline, range: DateRange): string[] {
  const planned = sessions.filter(
    ({ kind, date }) => kind !== 'done' && date >= range.from && startOfWeek(date) <= range.to,
  );
  const sports = [...new Set(planned.map(({ sport }) => sport))];
  const unknown = sports.filter((sport) => !trainingIn(recent, sport));
  const thin = sports.filter((sport) => trainingIn(recent, sport)?.isSure === false);
  const sizeless = planned.filter(({ kind, seconds }) => kind === 'workout' && seconds === 0).length;
  const history = recent.isHidden
    ? [sports.length > 0 && 'Growth could not be checked: Intervals.icu restricts too many recent activities.']
    : [
        unknown.length > 0 &&
          `No recent ${unknown.join(' or ')} history, so the amount could not be checked against it.`,
        thin.length > 0 && `Too little recent ${thin.join(' or ')} history to check the amount well.`,
      ];
  return [
    ...history,
    sizeless > 0 && `Not checked: ${counted(sizeless, 'workout')} with no time or distance.`,
    ...races
      .filter(({ date, legs }) => legs.length === 0 && within(date, range))
      .slice(0, 1)
      .map(({ date }) => `The race on ${date} has no time or distance, so readiness for it was not checked.`),
  ].filter((sentence) => sentence !== false);
}

/**
 * What a coach would query from today on, within a range. `inputs.events` is the calendar as it would be, and the
 * other lists cover `planningHistory`.
 */
export function checkPlan(inputs: FitnessInputs, { from, to }: DateRange, rhythm?: Rhythm): Verdict {
  const { athlete, events, today } = inputs;
  const range = { from: later(from, today), to };
  const timeline = timelineOf(inputs);
  const workouts = timeline.workouts.filter(({ date }) => within(date, range));
  const bySport = [
    ...growthFlags(timeline),
    ...timeline.races.flatMap((race) => [...raceFlags(timeline, race), ...raceClashes(timeline, race)]),
    ...timeline.races.filter(({ date }) => date > today).flatMap((race) => readinessFlags(timeline, race)),
  ];
  const flags = [
    ...loadFlags(timeline, range, rhythm),
    ...stackedHardDays(inputs, events, range),
    ...limitFlags(workouts, athlete, events),
    ...bySport.filter((flag) => flag.from <= range.to && (flag.to ?? flag.from) >= range.from),
  ];
  return { flags: flags.sort((a, b) => a.from.localeCompare(b.from)), unchecked: uncheckedIn(timeline, range) };
}
