// An activity as a row beside others.

import { basisOf, perBeat, summarizeReps } from '../../analysis/recording/efforts.ts';
import type { Rep } from '../../analysis/recording/reps/structure.ts';
import { showMeans } from '../../analysis/recording/shown.ts';
import { round } from '../../lib/numbers.ts';
import { prefixed } from '../../lib/objects.ts';
import { excerpt } from '../../lib/text.ts';
import type { Activity, Effort } from '../../training/records/activity.ts';
import type { Athlete, Basis } from '../../training/records/athlete.ts';
import { type Entries, sportDistance } from '../../training/shown.ts';
import { clockTime, minutes } from '../../training/units.ts';
import type { Context } from '../kit/context.ts';
import type { Reply } from '../kit/tool.ts';

/** The further columns that a call asks for. */
export type Columns = (activity: Activity) => Reply;

export const named = ({ id, date, sport, name, doubts }: Activity): Reply => ({ id, date, sport, name, ...doubts });

export const listed = (activity: Activity): Reply => ({ ...named(activity), name: excerpt(activity.name, 60) });

const showPerBeat = (effort: Effort, basis: Basis): Entries => ({
  [basis === 'power' ? 'w_per_bpm' : 'm_per_beat']: round(perBeat(effort, basis), 2),
});

export function wholeFigures(activity: Activity, { athlete, note }: Context): Entries {
  if (activity.gap_mps)
    note("gap is Intervals.icu's. rep_gap and analyze_activity adjust for grade in Leadout's own way.");
  return {
    moving_min: minutes(activity.moving_s),
    ...sportDistance(activity.distance_m, activity.sport, athlete),
    ...showMeans(activity, { athlete, sport: activity.sport }),
    normalized_power_w: round(activity.normalized_w),
    ...showPerBeat(activity, basisOf(activity.sport, activity)),
    intensity_factor: round(activity.intensity_factor, 2),
    load: round(activity.load),
    rpe: activity.rpe,
  };
}

/** The rest that follows a rep. */
export const restEntries = ({ rest_s, hr_drop }: Rep): Entries => ({
  rest: rest_s === undefined ? undefined : clockTime(rest_s),
  hr_drop_bpm: round(hr_drop),
});

export function repFigures({ sport }: Activity, reps: readonly Effort[], athlete: Athlete): Reply {
  const { basis, work, median_s, fade_percent } = summarizeReps(sport, reps);
  const means = showMeans(basis === 'pace' ? work : { ...work, speed_mps: undefined }, { athlete, sport });
  return {
    reps: reps.length,
    rep_time: clockTime(median_s),
    work_min: minutes(work.moving_s),
    ...prefixed('rep', { ...means, ...showPerBeat(work, basis), intensity_factor: round(work.intensity_factor, 2) }),
    first_to_last_fade_pct: round(fade_percent, 1),
    fade_by: fade_percent !== undefined && basis === 'pace' && work.gap_mps ? 'gap' : undefined,
  };
}

/** The website rounds an interval's heart rate down. */
export const intervalHr = ({ avg_hr }: Rep): Entries => ({ avg_hr_bpm: avg_hr && Math.floor(avg_hr) });
