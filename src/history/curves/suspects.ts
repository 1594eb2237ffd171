// Which holders of a curve's bests are worth a look.

import { bestByTime } from '../../analysis/recording/best-efforts.ts';
import type { CleanRecording } from '../../analysis/recording/clean/clean.ts';
import { timelineOf } from '../../analysis/recording/timeline.ts';
import { doubtedIn } from '../../analysis/thresholds/faulty-bests.ts';
import type { CurveRequest } from '../../intervals/activities/curves.ts';
import { ALL_TIME, type DateRange } from '../../lib/dates.ts';
import { present } from '../../lib/lists.ts';
import type { Activity } from '../../training/records/activity.ts';
import { settingsFor } from '../../training/records/athlete.ts';
import { type Curve, type CurvePoint, pointNear } from '../../training/records/curves.ts';
import { isOnFoot } from '../../training/sports.ts';
import { latestDays } from '../documents.ts';
import { judgedActivities } from '../doubts.ts';
import type { AthleteHistory } from '../history.ts';

const SHORTEST_STOP_S = 30;

export interface Reader extends AthleteHistory {
  note(text: string): void;
}

export async function activitiesIn({ history, athlete }: Reader, range: DateRange, sport: string): Promise<Activity[]> {
  const sports = settingsFor(athlete, sport)?.sports ?? [sport];
  return (await history.activities(range)).filter((one) => sports.includes(one.sport ?? ''));
}

/** Whether a best heart rate is over a beat higher than any unbroken stretch of its recording. */
export function spansStop(recording: CleanRecording, { at, value }: CurvePoint): boolean {
  const [unbroken] = bestByTime(timelineOf(recording), 'hr', at);
  return (unbroken?.value ?? 0) < value - 1;
}

const holds = ({ points }: Curve, id: string): boolean => points.some(({ activity_id }) => activity_id === id);

/** The days from the first of a curve's bests to the last. */
function spanOf(curve: Curve): DateRange | undefined {
  const dates = present(curve.points.map(({ activity_id = '' }) => curve.sources[activity_id]?.date)).sort();
  const [from, to] = [dates[0], dates.at(-1)];
  return from && to ? { from, to } : undefined;
}

/** The indoor runs that hold a best on a pace curve. A treadmill's distance is a guess. */
export async function indoorHolders(reader: Reader, { kind, sport }: CurveRequest, curve: Curve): Promise<Activity[]> {
  const span = spanOf(curve);
  if (kind !== 'pace' || !isOnFoot(sport) || !span) return [];
  return (await activitiesIn(reader, span, sport)).filter(({ id, indoor }) => indoor && holds(curve, id));
}

/** The sets hold ids, and fill as curves are looked at. No function names an activity that was opened. */
interface Suspects {
  opened: Set<string>;
  indoor: Set<string>;
  tooFast: Set<string>;
  unopened(ids: string[]): string[];
  /** The holders that ran indoors, or whose pace or best is beyond belief. */
  unsound(curve: Curve): Promise<string[]>;
  /** The points that must be of one stretch. */
  asked(curve: Curve): CurvePoint[];
  maySpanStops(curve: Curve): Promise<string[]>;
}

export async function suspectsIn(
  reader: Reader,
  request: CurveRequest,
  range: DateRange,
  original: Curve,
  unbrokenAt: readonly number[],
): Promise<Suspects> {
  const [{ history, athlete }, { kind, sport }] = [reader, request];
  const settings = settingsFor(athlete, sport);
  const [opened, indoor, tooFast] = [new Set<string>(), new Set<string>(), new Set<string>()];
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

  return { opened, indoor, tooFast, unopened, unsound, asked, maySpanStops };
}
