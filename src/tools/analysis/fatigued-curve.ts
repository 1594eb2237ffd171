import { timelineOf } from '../../analysis/recording/timeline.ts';
import { bestsAfter, curveThrough, ridesPast } from '../../analysis/thresholds/bests.ts';
import { cleanCurves } from '../../history/curves/clean.ts';
import type { CurveRequest } from '../../intervals/activities/curves.ts';
import { ALL_TIME } from '../../lib/dates.ts';
import type { Activity } from '../../training/records/activity.ts';
import { settingsFor } from '../../training/records/athlete.ts';
import type { Curve } from '../../training/records/curves.ts';
import type { Context } from '../kit/context.ts';
import { activitiesIn, eachRecording, recordingFor } from './training.ts';

/** Each ride costs two requests: its streams, and the parts of them to ignore. */
const MOST_RIDES = 15;

async function curveFromRecordings(
  context: Context,
  rides: readonly Activity[],
  kj: number,
  seconds: number[],
): Promise<Curve> {
  const read = rides.slice(0, MOST_RIDES);
  const bests = await eachRecording(context, read, async (ride) => {
    const recording = await recordingFor(context, ride);
    return recording ? bestsAfter(kj, ride, timelineOf(recording), seconds.map(Math.round)) : [];
  });
  if (rides.length > read.length) {
    context.note(`Only the ${MOST_RIDES} rides with the most work were read. A shorter range covers the others.`);
  }
  return curveThrough(bests.flat(), read);
}

/** The curve after an amount of work, then the fresh one, and how many rides went that far. */
export async function tiredAndFresh(
  context: Context,
  request: CurveRequest,
  kj: number,
  seconds: number[],
): Promise<{ curves: Curve[]; rides?: number }> {
  const {
    sport,
    periods: [period = 'all'],
  } = request;
  const { after_kj0, after_kj1, sports = [sport] } = settingsFor(context.athlete, sport) ?? {};
  const fatigue = kj === after_kj0 ? 'kj0' : kj === after_kj1 ? 'kj1' : undefined;
  // Like the service's curves, the rides span a settings group.
  const rides = ridesPast(kj, await activitiesIn(context, period === 'all' ? ALL_TIME : period), sports);
  const curves = await Promise.all([
    fatigue ? cleanCurves(context, { ...request, fatigue }) : curveFromRecordings(context, rides, kj, seconds),
    cleanCurves(context, request),
  ]);
  context.note(
    rides.length > 0
      ? 'A best after work shows what was ridden, which may not have been all-out.'
      : `No ride in this range passed ${kj} kJ.`,
  );
  return { curves: curves.flat(), rides: rides.length };
}
