import { afterWork } from '../../analysis/recording/best-efforts.ts';
import { onTheFlat, sliceOf, timelineOf } from '../../analysis/recording/timeline.ts';
import { usualPoints } from '../../analysis/thresholds/bests.ts';
import { bestsAt } from '../../analysis/thresholds/faulty-bests.ts';
import type { CurveRequest } from '../../intervals/activities/curves.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type Curve, pointNear } from '../../training/records/curves.ts';
import { isOnFoot } from '../../training/sports.ts';
import type { AthleteHistory } from '../history.ts';
import { recordingOf } from '../recordings.ts';

/** One activity's bests from its cleaned recording, at the places of the service's curve. */
export async function ownCurve(
  { history }: AthleteHistory,
  activity: Activity,
  request: CurveRequest,
  original: Curve,
): Promise<Curve> {
  const { id, name, date, race, weight_kg, sport = '' } = activity;
  const { kind, gradeAdjusted } = request;
  const recording = await recordingOf(history, activity);
  const whole = recording && timelineOf(recording, isOnFoot(sport));
  const span = whole && (original.after_kj ? afterWork(whole, original.after_kj) : { start: 0, end: whole.length });
  if (!whole || !span) return { points: [], sources: {} };
  // A jump covers a short distance in no time, which the service's curve has no point for.
  const lost = usualPoints(kind, request.sport).filter((at) => !pointNear(original, at));
  const places = [...original.points.map(({ at }) => at), ...lost.map(Math.round)];
  const points = bestsAt(
    sliceOf(gradeAdjusted ? { ...whole, metres: onTheFlat(whole, whole.metres) } : whole, span),
    kind,
    places,
  ).map((point) => ({
    ...point,
    activity_id: id,
    watts_per_kg: kind === 'power' && weight_kg ? point.value / weight_kg : undefined,
  }));
  return { points, sources: { [id]: { name, date, race } } };
}
