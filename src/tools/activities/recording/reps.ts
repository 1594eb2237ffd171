import { type Figures, pooled } from '../../../analysis/recording/figures.ts';
import { measureIntervals } from '../../../analysis/recording/intervals.ts';
import type { Role } from '../../../analysis/recording/plan/steps.ts';
import { SHORTEST_REP_S } from '../../../analysis/recording/reps/changes.ts';
import { shortBursts } from '../../../analysis/recording/reps/sprints.ts';
import { type Rep, structureIn } from '../../../analysis/recording/reps/structure.ts';
import { showMeans, showPooled } from '../../../analysis/recording/shown.ts';
import { round } from '../../../lib/numbers.ts';
import { at } from '../../../lib/samples.ts';
import { excerpt } from '../../../lib/text.ts';
import { sportDistance } from '../../../training/shown.ts';
import { clockTime } from '../../../training/units.ts';
import type { OpenRecording } from '../../kit/lookups/recording.ts';
import { limited } from '../../kit/replies/notes.ts';
import { type Table, tableIfAny } from '../../kit/replies/table.ts';
import type { Reply } from '../../kit/tool.ts';
import { intervalHr, restEntries } from '../rows.ts';

const MOST_INTERVALS = 80;

type Part = Rep & Partial<Figures> & { role?: Role; label?: string };

/** The service's intervals, measured afresh from the recording, and the reps where those do not mark them. */
export function intervals(opened: OpenRecording): Reply {
  const { activity, whole, timeline, thresholds, sport, athlete } = opened;
  const laps = measureIntervals(activity.intervals, whole);
  const structure = structureIn({ ...activity, thresholds, intervals: laps }, athlete, whole);
  const isShown = ({ start_s = 0, recorded_s, moving_s = 0 }: Part): boolean =>
    start_s <= at(timeline.elapsed, timeline.length - 1) &&
    start_s + (recorded_s ?? moving_s) > at(timeline.elapsed, 0);
  const reps = structure?.reps.filter(isShown) ?? [];
  const bursts = structure ? 0 : shortBursts(timeline, opened.basis, thresholds).length;
  if (bursts > 0)
    opened.note(
      `${bursts} bursts are too short to count as reps: under ${SHORTEST_REP_S} s, only an even set by power counts.`,
    );
  const parts = laps.filter(isShown).map((lap): Part => {
    const { rest_s, hr_drop } = (structure?.roles && reps.find(({ start_s }) => start_s === lap.start_s)) || {};
    return { ...lap, role: structure?.roles?.get(lap), rest_s, hr_drop };
  });
  const shown = (some: readonly Part[]): Table | undefined =>
    tableIfAny(
      limited(opened, some, MOST_INTERVALS, 'choose a part with start and end').map((part) => ({
        start: clockTime(part.start_s ?? 0),
        time: clockTime(part.recorded_s ?? 0),
        role: part.role,
        label: excerpt(part.label, 60),
        ...sportDistance(part.distance_m, sport, athlete),
        ...showMeans(part, opened),
        ...intervalHr(part),
        cadence: round(part.cadence),
        ...restEntries(part),
      })),
    );
  const isUnmarked = structure && !structure.roles;
  const marked = `intervals marked in Intervals.icu; ${structure?.roles ? 'roles by intensity' : 'automatic laps, or too alike to be reps'}`;
  const recovery = isUnmarked ? structure.recovery : pooled(parts.filter(({ role }) => role === 'recovery'));
  return {
    reps: reps.length,
    reps_from: isUnmarked ? `${structure.from} in the recording` : undefined,
    work: showPooled(pooled(reps), opened),
    recovery: showPooled(recovery, opened),
    rep_by_rep: isUnmarked ? shown(reps) : undefined,
    segments_from: parts.length > 0 ? marked : undefined,
    intervals: shown(parts),
  };
}
