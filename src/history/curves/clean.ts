// The service's curves, less the bests that a spike, a GPS jump, a false heart rate or a treadmill made.

import { bestOfCurves, doubtedIn, notableIn } from '../../analysis/thresholds/faulty-bests.ts';
import type { CurveRequest } from '../../intervals/activities/curves.ts';
import { mapConcurrently } from '../../lib/concurrency.ts';
import { ALL_TIME, addDays, type DateRange } from '../../lib/dates.ts';
import { settingsFor } from '../../training/records/athlete.ts';
import { type Curve, pointNear } from '../../training/records/curves.ts';
import { isOnFoot } from '../../training/sports.ts';
import { CURVES } from '../documents.ts';
import { recordingOf } from '../recordings.ts';
import { ownCurve } from './own-curve.ts';
import { PERIODS_PER_REQUEST, Pieces } from './pieces.ts';
import { activitiesIn, indoorHolders, type Reader, spansStop, suspectsIn } from './suspects.ts';

/** Each costs a request for its recording and, if it is faulty, one for the curve without its day. */
const MOST_OPENED = 5;

/** What checking a curve's bests may cost. */
export interface Checks {
  /** With no activity opened, notable bests are withheld, and a doubtful activity's day is left out. */
  mostOpened?: number;
  /** Counted as if nothing were in the mirror, so that an answer does not depend on what was asked before. */
  mostRequests?: number;
  /** The lengths in seconds at which a best heart rate must be of one stretch. The service's may span stops. */
  unbrokenAt?: readonly number[];
}

/** The service cannot leave one activity out, so its day is left out, and that day's bests are worked out here. */
async function mended(
  reader: Reader,
  request: CurveRequest,
  range: DateRange,
  original: Curve,
  { mostOpened = MOST_OPENED, mostRequests = Infinity, unbrokenAt = [] }: Checks,
): Promise<Curve> {
  const { history, athlete, note } = reader;
  const { kind, sport } = request;
  const settings = settingsFor(athlete, sport);
  const { opened, indoor, tooFast, unopened, unsound, asked, maySpanStops } = await suspectsIn(
    reader,
    request,
    range,
    original,
    unbrokenAt,
  );
  const pieces = new Pieces(reader, request, range, original);
  const [faulty, spliced, skipped]: [string[], string[], string[]] = [[], [], []];
  let [isSplit, turns, requests] = [false, 0, 0];

  for (;;) {
    const curve = pieces.best();
    const doubtful = await unsound(curve);
    const [id] = [...doubtful, ...unopened(notableIn(curve, kind, sport, settings)), ...(await maySpanStops(curve))];
    const date = id && curve.sources[id]?.date;
    if (!id || !date) break;
    if (indoor.has(id) && !isSplit) {
      // All indoor days go at once, or a winter on the treadmill would take a request for each.
      const ranges = pieces.outdoors(await activitiesIn(reader, range, sport));
      requests += Math.ceil(ranges.length / PERIODS_PER_REQUEST);
      if (requests > mostRequests) break;
      await pieces.keepOnly(ranges);
      isSplit = true;
      continue;
    }
    if (mostOpened === 0 && doubtful.includes(id) && skipped.length < MOST_OPENED) {
      skipped.push(id);
      await pieces.leaveOut(date);
      continue;
    }
    if (turns++ === mostOpened) break;
    const onDay = await activitiesIn(reader, { from: date, to: date }, sport);
    // If it is faulty, the day's recordings are read, and the curve without that day.
    if (requests + onDay.length + 1 > mostRequests) break;
    requests++;
    opened.add(id);
    if (!indoor.has(id)) {
      const activity = onDay.find((one) => one.id === id);
      const recording = activity && (await recordingOf(history, activity));
      // Without a recording, only a doubtful best goes.
      const isFaulty = recording
        ? recording.faults.some(({ of }) => of === kind)
        : doubtedIn(curve, kind, sport, settings?.ftp).includes(id);
      // A fault that cleaning mends explains the pace, and the rest of that recording counts.
      if (recording && isFaulty) tooFast.delete(id);
      const hasStalled = kind === 'pace' && recording?.stalls.length;
      if (isFaulty || hasStalled || tooFast.has(id)) faulty.push(id);
      else if (recording && asked(curve).some((point) => point.activity_id === id && spansStop(recording, point)))
        spliced.push(id);
      else continue;
    }
    requests += onDay.length;
    const sound = onDay.filter((one) => !tooFast.has(one.id) && !(one.indoor && kind === 'pace' && isOnFoot(sport)));
    for (const one of sound) opened.add(one.id);
    pieces.own.push(...(await mapConcurrently(sound, (activity) => ownCurve(reader, activity, request, original))));
    await pieces.leaveOut(date);
  }
  const curve = pieces.best();
  const unchecked = mostOpened === 0 ? notableIn(curve, kind, sport, settings) : [];
  const unread = [...new Set([...(await unsound(curve)), ...unchecked])];
  const unsure = await maySpanStops(curve);
  if (unsure.length > 0) note(`The bests from ${unsure.join(', ')} may span stops.`);
  if (faulty.length + spliced.length + skipped.length + unread.length + indoor.size === 0) return original;

  if (spliced.length > 0)
    note(`Bests leave out stretches that span stops in ${spliced.join(', ')}, which Intervals.icu counts.`);
  if (faulty.length > 0)
    note(`Bests leave out the false ${kind} readings in ${faulty.join(', ')}, which Intervals.icu counts.`);
  if (indoor.size > 0) note('Bests leave out treadmill and virtual runs, which Intervals.icu counts.');
  if (unread.length > 0)
    note(
      `Doubtful bests from ${unread.join(', ')} are withheld. get_curves checks up to ${MOST_OPENED} activities in a range.`,
    );
  if (skipped.length > 0)
    note(
      `Bests leave out the days of ${skipped.join(', ')}: a likely fault${kind === 'pace' ? ', which may lengthen the distance too' : ''}. get_curves checks it.`,
    );
  const withheld = { ...curve, points: curve.points.filter(({ activity_id = '' }) => unread.includes(activity_id)) };
  // A neighbour would stand in for a best that is withheld.
  const points = curve.points
    .filter(({ at }) => !pointNear(withheld, at))
    .map((point) => ({ ...point, unchecked: skipped.find((id) => id === pointNear(original, point.at)?.activity_id) }));
  // The service's own models rest on the false bests, and go with them.
  return { ...curve, points, after_kj: original.after_kj, faulty, doubted: [...skipped, ...unread] };
}

/** The bests of the indoor runs that a period's curve left out, scaled to their calibrated distance. */
export async function indoorCurve(reader: Reader, request: CurveRequest): Promise<Curve | undefined> {
  const [original] = await reader.history.document(CURVES, request);
  if (!original) return undefined;
  const runs = (await indoorHolders(reader, request, original)).slice(-MOST_OPENED);
  return bestOfCurves(await mapConcurrently(runs, (run) => ownCurve(reader, run, request, original)), request.kind);
}

/** One curve per period, from the mirror where it is fresh. */
export async function cleanCurves(reader: Reader, request: CurveRequest, checks: Checks = {}): Promise<Curve[]> {
  const curves = await reader.history.document(CURVES, request);
  const allTime = { from: ALL_TIME.from, to: addDays(reader.today, 1) };
  return Promise.all(
    curves.map((curve, index) => {
      const period = request.periods[index] ?? 'all';
      return mended(reader, request, period === 'all' ? allTime : period, curve, checks);
    }),
  );
}
