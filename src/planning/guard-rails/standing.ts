// Training as it still stands on a race's day.

import { addDays, type IsoDate, startOfWeek } from '../../lib/dates.ts';
import { scaled } from '../amount.ts';
import { costing, keptThrough } from '../layoffs.ts';
import { LONGEST_OF_DAYS } from '../recent-training.ts';
import { sessionsIn, type Timeline } from './timeline.ts';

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
