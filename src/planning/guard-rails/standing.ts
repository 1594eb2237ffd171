// Training as it still stands on a later day.

import { addDays, daysUpTo, type IsoDate, startOfWeek } from '../../lib/dates.ts';
import { type Amount, scaled, sizeOf, total } from '../amount.ts';
import { HABIT_WEEKS, planningHistory } from '../habits.ts';
import { costing, isInBreak, keptThrough } from '../layoffs.ts';
import { LONGEST_OF_DAYS, longestSince, trainingIn } from '../recent-training.ts';
import { longestOf, sessionsIn, type Timeline } from './timeline.ts';

const LAST_WEEKS = 10;

/** What came before a break has faded. Today's training says nothing of a race whose last weeks are mostly planned. */
export function standingOn(timeline: Timeline, date: IsoDate): Timeline {
  const { recent, inputs } = timeline;
  const keptFrom = (from: IsoDate, sport: string): number =>
    keptThrough(costing(recent.breaks, sport), { from, to: date });
  const sessions = timeline.sessions.map((session) => {
    const kept = session.kind === 'race' ? 1 : keptFrom(session.date, session.sport);
    return kept === 1
      ? session
      : { ...session, ...scaled(session, kept), longest: session.longest && scaled(session.longest, kept) };
  });
  const sports = recent.sports.map((own) => {
    const planned = sessionsIn(timeline, own.sport, { from: addDays(date, -7 * LAST_WEEKS), to: date })
      .filter(({ kind }) => kind === 'workout')
      .map((session) => startOfWeek(session.date));
    const kept =
      new Set(planned).size > LAST_WEEKS / 2 ? 0 : keptFrom(addDays(inputs.today, -LONGEST_OF_DAYS), own.sport);
    return { ...own, longest: scaled(own.longest, kept), biggestWeek: scaled(own.biggestWeek, kept) };
  });
  return { ...timeline, sessions, recent: { ...recent, sports } };
}

/**
 * Without the part of today's training that the guard rails will have forgotten by a day, if the calendar is followed.
 * Weeks with nothing planned may still be trained in, so after one of those nothing is forgotten.
 */
export function asUsedToOn(timeline: Timeline, sport: string, date: IsoDate): Timeline {
  const { recent, inputs } = timeline;
  const own = trainingIn(recent, sport);
  if (!own?.isSure || date <= inputs.today) return timeline;
  const history = planningHistory(date);
  const breaks = recent.breaks.filter((each) => isInBreak([each], history));
  const healthy: Amount[] = [];
  for (
    let to = addDays(startOfWeek(date), -1);
    to > history.from && healthy.length < HABIT_WEEKS;
    to = addDays(to, -7)
  ) {
    const week = daysUpTo(to, 7);
    if (!isInBreak(breaks, week)) healthy.push(total(sessionsIn(timeline, own.sport, week)));
  }
  if (healthy.length === 0 || healthy.some(({ seconds }) => seconds === 0)) return timeline;
  const since = longestSince(breaks, date);
  const lesser = (a: Amount, b: Amount): Amount => (sizeOf(a, sport) < sizeOf(b, sport) ? a : b);
  const then = {
    ...own,
    longest: lesser(own.longest, longestOf(sessionsIn(timeline, own.sport, { from: since, to: addDays(date, -1) }))),
    biggestWeek: lesser(own.biggestWeek, scaled(total(healthy), 1 / healthy.length)),
  };
  return { ...timeline, recent: { ...recent, sports: recent.sports.map((each) => (each === own ? then : each)) } };
}
