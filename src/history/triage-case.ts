import type { Case } from '../analysis/triage/concern.ts';
import { HISTORY_DAYS, type Question, reviewedRange } from '../analysis/triage/question.ts';
import { racesSoon } from '../analysis/triage/work.ts';
import { addDays } from '../lib/dates.ts';
import { isAbsence } from '../training/records/calendar.ts';
import type { AthleteHistory } from './history.ts';

/** Either side of today. Together they are the year that one request for events can cover. */
const CALENDAR_DAYS = 182;

/** Fewer sessions than this in four weeks may be for an injury that began before that calendar. */
const FEW_SESSIONS = 8;

/** Reads what the triage rules look at, in at most four requests, and one more for who trains little. */
export async function loadCase({ athlete, history, today }: AthleteHistory, question: Question): Promise<Case> {
  const { focus } = question;
  const from = addDays(today, -HISTORY_DAYS);
  const year = { from: addDays(today, -CALENDAR_DAYS), to: addDays(today, CALENDAR_DAYS) };
  const [activities, wellness, calendar] = await Promise.all([
    // With tomorrow, the search for comments finds every day in the mirror, whoever's today it goes by.
    history.activities({ from, to: addDays(today, 1) }),
    focus === 'plan' ? [] : history.wellness({ from, to: today }),
    history.events(year, 0),
  ]);
  const lately = activities.filter(({ date }) => date > addDays(today, -28));
  // An athlete's fifth request goes to their comments, if they have any.
  const mayBeInjured = lately.length < FEW_SESSIONS && !lately.some(({ chat_id }) => chat_id);
  const older =
    mayBeInjured && focus !== 'races' && focus !== 'comments' ? await history.longEntriesBefore(year.from) : [];
  const events = [...older.filter((event) => isAbsence(event) && event.end_date >= from), ...calendar];
  const model = focus === 'races' && racesSoon({ events, today }).length > 0 ? await history.fitnessModel() : [];
  const reviewed = reviewedRange(question, today);
  return { athlete, today, activities, wellness, events, model, reviewed };
}
