import type { Case } from '../analysis/triage/concern.ts';
import { HISTORY_DAYS, type Question, reviewedRange } from '../analysis/triage/question.ts';
import { racesSoon } from '../analysis/triage/work.ts';
import { addDays } from '../lib/dates.ts';
import { isAbsence } from '../training/records/calendar.ts';
import type { AthleteHistory } from './history.ts';

/** Either side of today. Together they are the year that one request for events can cover. */
export const CALENDAR_DAYS = 182;

/** Reads what the triage rules look at, in at most four requests. */
export async function loadCase({ athlete, history, today }: AthleteHistory, question: Question): Promise<Case> {
  const { focus } = question;
  const from = addDays(today, -HISTORY_DAYS);
  const year = { from: addDays(today, -CALENDAR_DAYS), to: addDays(today, CALENDAR_DAYS) };
  const [activities, wellness, events] = await Promise.all([
    // With tomorrow, the search for comments finds every day in the mirror, whoever's today it goes by.
    history.activities({ from, to: addDays(today, 1) }),
    focus === 'plan' ? [] : history.wellness({ from, to: today }),
    history.events(year, 0),
  ]);
  const model = focus === 'races' && racesSoon({ events, today }).length > 0 ? await history.fitnessModel() : [];
  const reviewed = reviewedRange(question, today);
  return { athlete, today, activities, wellness, events, model, reviewed };
}

/** With the absences that began before the case's calendar and reach into its weeks. It takes one request. */
export async function withOldAbsences({ history, today }: AthleteHistory, record: Case): Promise<Case> {
  const entries = await history.longEntriesBefore(addDays(today, -CALENDAR_DAYS));
  const running = entries.filter((event) => isAbsence(event) && event.end_date >= addDays(today, -HISTORY_DAYS));
  return { ...record, events: [...running, ...record.events] };
}
