// The service's curves, less the bests that a spike, a GPS jump, a false heart rate or a treadmill made.

import { afterWork, bestByTime } from '../../analysis/recording/best-efforts.ts';
import type { CleanRecording } from '../../analysis/recording/clean/clean.ts';
import { onTheFlat, sliceOf, timelineOf } from '../../analysis/recording/timeline.ts';
import { usualPoints } from '../../analysis/thresholds/bests.ts';
import { bestOfCurves, bestsAt, doubtedIn, notableIn, rangesWithout } from '../../analysis/thresholds/faulty-bests.ts';
import type { CurveRequest } from '../../intervals/activities/curves.ts';
import { mapConcurrently } from '../../lib/concurrency.ts';
import { ALL_TIME, addDays, type DateRange, type IsoDate, within } from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import type { Activity } from '../../training/records/activity.ts';
import { settingsFor } from '../../training/records/athlete.ts';
import { type Curve, type CurvePoint, pointNear } from '../../training/records/curves.ts';
import { isOnFoot } from '../../training/sports.ts';
import { CURVES, latestDays } from '../documents.ts';
import { judgedActivities } from '../doubts.ts';
import type { AthleteHistory } from '../history.ts';
import { recordingOf } from '../recordings.ts';

/** Each costs a request for its recording and, if it is faulty, one for the curve without its day. */
const MOST_OPENED = 5;
const SHORTEST_STOP_S = 30;
const PERIODS_PER_REQUEST = 40;

/** What checking a curve's bests may cost. */
export interface Checks {
  /** With no activity opened, notable bests are withheld, and a doubtful activity's day is left out. */
  mostOpened?: number;
  /** Counted as if nothing were in the mirror, so that an answer does not depend on what was asked before. */
  mostRequests?: number;
  /** The lengths in seconds at which a best heart rate must be of one stretch. The service's may span stops. */
  unbrokenAt?: readonly number[];
}

interface Reader extends AthleteHistory {
  note(text: string): void;
}

async function activitiesIn({ history, athlete }: Reader, range: DateRange, sport: string): Promise<Activity[]> {
  const sports = settingsFor(athlete, sport)?.sports ?? [sport];
  return (await history.activities(range)).filter((one) => sports.includes(one.sport ?? ''));
}

async function ownCurve(
  { history }: Reader,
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

/** Whether a best heart rate is over a beat higher than any unbroken stretch of its recording. */
function spansStop(recording: CleanRecording, { at, value }: CurvePoint): boolean {
  const [unbroken] = bestByTime(timelineOf(recording), 'hr', at);
  return (unbroken?.value ?? 0) < value - 1;
}

/** A part of a period, with the service's curve for it. */
interface Piece {
  range: DateRange;
  curve: Curve;
}

async function piecesFor({ history }: Reader, request: CurveRequest, ranges: DateRange[]): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (let first = 0; first < ranges.length; first += PERIODS_PER_REQUEST) {
    const periods = ranges.slice(first, first + PERIODS_PER_REQUEST);
    const curves = await history.document(CURVES, { ...request, periods });
    pieces.push(...periods.map((range, index) => ({ range, curve: curves[index] ?? { points: [], sources: {} } })));
  }
  return pieces;
}

const holds = ({ points }: Curve, id: string): boolean => points.some(({ activity_id }) => activity_id === id);

/** The days from the first of a curve's bests to the last. */
function spanOf(curve: Curve): DateRange | undefined {
  const dates = present(curve.points.map(({ activity_id = '' }) => curve.sources[activity_id]?.date)).sort();
  const [from, to] = [dates[0], dates.at(-1)];
  return from && to ? { from, to } : undefined;
}

/** The indoor runs that hold a best on a pace curve. A treadmill's distance is a guess. */
async function indoorHolders(reader: Reader, { kind, sport }: CurveRequest, curve: Curve): Promise<Activity[]> {
  const span = spanOf(curve);
  if (kind !== 'pace' || !isOnFoot(sport) || !span) return [];
  return (await activitiesIn(reader, span, sport)).filter(({ id, indoor }) => indoor && holds(curve, id));
}

/** The parts of a range that hold outdoor runs, between the days that have only indoor ones. */
function outdoorRanges(range: DateRange, runs: readonly Activity[]): DateRange[] {
  const days = [...groupBy(runs, ({ date }) => date)];
  const indoorDays = days.filter(([, onDay]) => onDay.every(({ indoor }) => indoor)).map(([date]) => date);
  return rangesWithout(range, indoorDays).filter((part) => days.some(([date]) => within(date, part)));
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
  const [indoor, tooFast] = [new Set<string>(), new Set<string>()];
  const [opened, faulty, own]: [Set<string>, string[], Curve[]] = [new Set(), [], []];
  const [spliced, skipped]: [string[], string[]] = [[], []];
  let pieces = [{ range, curve: original }];
  let [isSplit, turns, requests] = [false, 0, 0];
  const best = (): Curve => bestOfCurves([...pieces.map(({ curve }) => curve), ...own], kind);
  const unopened = (ids: string[]): string[] => ids.filter((id) => !opened.has(id));
  const isAllTime = kind === 'pace' && range.from === ALL_TIME.from && original.points.length > 0;
  const older = isAllTime ? await history.paceResults() : undefined;
  const unsound = async (curve: Curve): Promise<string[]> => {
    const isMirrored = ({ activity_id = '' }: CurvePoint): boolean =>
      !older || (curve.sources[activity_id]?.date ?? '') >= latestDays(reader.today).from;
    const mirrored = { ...curve, points: curve.points.filter(isMirrored) };
    const inside = [
      ...(older?.indoor.filter((id) => holds(curve, id)) ?? []),
      ...(await indoorHolders(reader, request, mirrored)).map(({ id }) => id),
    ];
    for (const id of inside) indoor.add(id);
    for (const id of older?.tooFast ?? []) tooFast.add(id);
    const span = kind === 'pace' && spanOf(mirrored);
    for (const { id, doubts } of span ? await judgedActivities(reader, span) : [])
      if (doubts?.implausible_pace) tooFast.add(id);
    const unlikely = [...tooFast].filter((id) => holds(curve, id));
    return unopened([...new Set([...inside, ...unlikely, ...doubtedIn(curve, kind, sport, settings?.ftp)])]);
  };

  const asked = (curve: Curve): CurvePoint[] => present(unbrokenAt.map((at) => pointNear(curve, at)));
  const maySpanStops = async (curve: Curve): Promise<string[]> => {
    const ids = unopened(present(asked(curve).map(({ activity_id }) => activity_id)));
    const span = ids.length > 0 && spanOf({ ...curve, points: asked(curve) });
    const holders = span ? (await activitiesIn(reader, span, sport)).filter(({ id }) => ids.includes(id)) : [];
    return holders
      .filter(({ elapsed_s = 0, moving_s = 0 }) => elapsed_s - moving_s >= SHORTEST_STOP_S)
      .map(({ id }) => id);
  };

  async function leaveOut(date: IsoDate): Promise<void> {
    const around = pieces.filter((piece) => within(date, piece.range));
    const rest = await piecesFor(
      reader,
      request,
      around.flatMap((piece) => rangesWithout(piece.range, [date])),
    );
    pieces = [...pieces.filter((piece) => !around.includes(piece)), ...rest];
  }

  for (;;) {
    const curve = best();
    const doubtful = await unsound(curve);
    const [id] = [...doubtful, ...unopened(notableIn(curve, kind, sport, settings)), ...(await maySpanStops(curve))];
    const date = id && curve.sources[id]?.date;
    if (!id || !date) break;
    if (indoor.has(id) && !isSplit) {
      // All indoor days go at once, or a winter on the treadmill would take a request for each.
      const runs = await activitiesIn(reader, range, sport);
      const ranges = pieces.flatMap((piece) =>
        outdoorRanges(
          piece.range,
          runs.filter((run) => within(run.date, piece.range)),
        ),
      );
      requests += Math.ceil(ranges.length / PERIODS_PER_REQUEST);
      if (requests > mostRequests) break;
      [pieces, isSplit] = [await piecesFor(reader, request, ranges), true];
      continue;
    }
    if (mostOpened === 0 && doubtful.includes(id) && skipped.length < MOST_OPENED) {
      skipped.push(id);
      await leaveOut(date);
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
      if (isFaulty || tooFast.has(id)) faulty.push(id);
      else if (recording && asked(curve).some((point) => point.activity_id === id && spansStop(recording, point)))
        spliced.push(id);
      else continue;
    }
    requests += onDay.length;
    const sound = onDay.filter((one) => !tooFast.has(one.id) && !(one.indoor && kind === 'pace' && isOnFoot(sport)));
    for (const one of sound) opened.add(one.id);
    own.push(...(await mapConcurrently(sound, (activity) => ownCurve(reader, activity, request, original))));
    await leaveOut(date);
  }
  const curve = best();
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
  return { ...curve, points, after_kj: original.after_kj };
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
