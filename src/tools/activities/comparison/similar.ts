import { withoutImplausible } from '../../../analysis/quality/doubts.ts';
import { basisOf } from '../../../analysis/recording/efforts.ts';
import { type Structure, structureIn } from '../../../analysis/recording/reps/structure.ts';
import { areSimilar, changeInReps, hasSimilarTotals, mayHaveSimilarReps } from '../../../analysis/similar.ts';
import { judgedActivities } from '../../../history/doubts.ts';
import { findByReps } from '../../../history/interval-search.ts';
import type { DateRange } from '../../../lib/dates.ts';
import { round } from '../../../lib/numbers.ts';
import type { Basis } from '../../../training/records/athlete.ts';
import type { ActivityContext } from '../../kit/lookups/activity.ts';
import { mendedSummary } from '../../kit/lookups/mended-summary.ts';
import { limited } from '../../kit/replies/notes.ts';
import { table } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';
import { type Columns, listed, repFigures, wholeFigures } from '../rows.ts';

const MOST_SIMILAR = 9;

async function byReps(context: ActivityContext, structure: Structure, range: DateRange, more: Columns): Promise<Reply> {
  const { activity, athlete } = context;
  const candidates = withoutImplausible(await judgedActivities(context, range)).filter((other) =>
    mayHaveSimilarReps(other, activity),
  );
  const earlier = await findByReps(context, candidates, MOST_SIMILAR, (other, theirs) =>
    areSimilar(structure, theirs) ? { ...theirs, activity: other } : undefined,
  );
  const basis = basisOf(activity.sport, structure.work);
  const change = (measure: Basis): number | undefined => round(changeInReps(earlier, structure, measure), 1);
  return {
    matched_on: 'sport, rep length, intensity and time at intensity',
    similar: earlier.length,
    reps_vs_earlier_pct:
      earlier.length > 0 ? { [basis === 'pace' ? 'speed' : basis]: change(basis), hr: change('hr') } : undefined,
    activities: table(
      [...earlier.toReversed(), { ...structure, activity }].map(({ activity: one, reps }) => ({
        ...listed(one),
        ...repFigures(one, reps, athlete),
        rpe: one.rpe,
        indoor: one.indoor || undefined,
        ...more(one),
      })),
    ),
  };
}

/** An activity after the earlier ones that were like it. */
export async function compareWithSimilar(context: ActivityContext, range: DateRange, more: Columns): Promise<Reply> {
  const { activity, timeline } = await mendedSummary(context, context.activity);
  const structure = structureIn(activity, context.athlete, timeline);
  if (structure) return { from: range.from, ...(await byReps(context, structure, range, more)) };
  const alike = withoutImplausible(await judgedActivities(context, range)).filter((other) =>
    hasSimilarTotals(other, activity),
  );
  const earlier = limited(context, alike.reverse(), MOST_SIMILAR, 'the latest are shown').reverse();
  const rows = [...earlier, activity].map((one) => ({ ...listed(one), ...wholeFigures(one, context), ...more(one) }));
  return {
    from: range.from,
    matched_on: 'sport, indoors or out, duration and intensity, as this activity has no reps',
    similar: earlier.length,
    activities: table(rows),
  };
}
