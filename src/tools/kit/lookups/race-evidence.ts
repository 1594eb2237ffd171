import { HISTORY_WEEKS, type RaceEvidence, raceEvidenceOf } from '../../../analysis/prediction/evidence.ts';
import type { Result } from '../../../analysis/prediction/race.ts';
import type { Checks } from '../../../history/curves.ts';
import { firstDayAfter } from '../../../history/first-day.ts';
import { withLeadIn } from '../../../history/paces.ts';
import { daysUpTo, type IsoDate } from '../../../lib/dates.ts';
import { settingsFor } from '../../../training/records/athlete.ts';
import { matchesSport } from '../../../training/sports.ts';
import type { Context } from '../context.ts';
import { noteRestricted } from '../replies/notes.ts';
import { loadCurves } from './curves.ts';
import { withBelievedDistances } from './paces.ts';
import { eachOnce } from './sessions.ts';

/** What `predictionOf` needs for a flat-course time and range. A given result replaces those on record. */
export async function loadRaceEvidence(
  context: Context,
  { date = context.today, result, checks }: { date?: IsoDate; result?: Result; checks?: Checks } = {},
): Promise<RaceEvidence> {
  const range = daysUpTo(date, 7 * HISTORY_WEEKS);
  // First, so that one request also brings the weeks that paces are judged by.
  await context.history.activities(withLeadIn(range));
  const activities = await context.history.activities(range);
  noteRestricted(context, activities);
  const hasRuns = activities.some(({ sport }) => matchesSport(sport, 'Run'));
  const hasCurve = hasRuns && settingsFor(context.athlete, 'Run')?.is_other === false;
  const [curve] = hasCurve ? await loadCurves(context, { kind: 'pace', sport: 'Run', periods: [range] }, checks) : [];
  const first = await firstDayAfter(context, range);
  if (first) context.note(`The history begins on ${first}, so weekly distances count from then.`);
  const sessions = await withBelievedDistances(context, range, eachOnce(context, activities));
  const evidence = raceEvidenceOf(sessions, curve, date, first);
  return result ? { ...evidence, results: [{ ...result, kind: 'given' }] } : evidence;
}
