import { HISTORY_WEEKS, type RaceEvidence, raceEvidenceOf } from '../../../analysis/prediction/evidence.ts';
import type { Result } from '../../../analysis/prediction/race.ts';
import { believed } from '../../../analysis/quality/doubts.ts';
import type { Checks } from '../../../history/curves/clean.ts';
import { judgedActivities } from '../../../history/doubts.ts';
import { firstDayAfter } from '../../../history/first-day.ts';
import { daysUpTo, type IsoDate } from '../../../lib/dates.ts';
import { ownSettings } from '../../../training/records/athlete.ts';
import { matchesSport } from '../../../training/sports.ts';
import type { Context } from '../context.ts';
import { LEFT_OUT, noteDoubts, noteRestricted } from '../replies/notes.ts';
import { loadRecords } from './curves.ts';
import { asChecked } from './mended-summary.ts';

/** What `predictionOf` needs for a flat-course time and range. A given result replaces those on record. */
export async function loadRaceEvidence(
  context: Context,
  { date = context.today, result, checks }: { date?: IsoDate; result?: Result; checks?: Checks } = {},
): Promise<RaceEvidence> {
  const range = daysUpTo(date, 7 * HISTORY_WEEKS);
  const activities = await judgedActivities(context, range);
  noteRestricted(context, activities);
  const runs = activities.filter(({ sport }) => matchesSport(sport, 'Run'));
  const hasCurve = runs.length > 0 && ownSettings(context.athlete, 'Run');
  const [curve] = hasCurve ? await loadRecords(context, { kind: 'pace', sport: 'Run', periods: [range] }, checks) : [];
  const first = await firstDayAfter(context, range);
  if (first) context.note(`The history begins on ${first}, so weekly distances count from then.`);
  noteDoubts(
    context,
    runs.filter(({ doubts }) => doubts?.duplicate_of || doubts?.implausible_pace),
    LEFT_OUT,
  );
  const evidence = raceEvidenceOf(believed(await asChecked(context, activities, curve)), curve, date, first);
  return result ? { ...evidence, results: [{ ...result, kind: 'given' }] } : evidence;
}
