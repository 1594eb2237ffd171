// Wrong power or pace data. Only the files that set a record or moved the eFTP are opened, since only those mislead.

import { present } from '../../lib/lists.ts';
import { percentChange, round, sum } from '../../lib/numbers.ts';
import { percentile } from '../../lib/statistics.ts';
import type { Activity } from '../../training/records/activity.ts';
import type { Thresholds } from '../../training/records/athlete.ts';
import type { Curve } from '../../training/records/curves.ts';
import { pointNear } from '../../training/records/curves.ts';
import { matchesSport, sportFamily } from '../../training/sports.ts';
import { clockTime } from '../../training/units.ts';
import type { CleanRecording } from '../recording/clean/clean.ts';
import { HIGHEST_HR } from '../recording/clean/sensors.ts';
import { dropoutSeconds, faultsInWords } from '../recording/faults.ts';
import { timelineOf } from '../recording/timeline.ts';
import { doubtedIn, notableIn } from '../thresholds/faulty-bests.ts';
import { type Finding, findingIn } from './finding.ts';
import type { EftpJump } from './summaries.ts';

const MOST_FILES = 5;
const RECORD_SECONDS = [1, 5, 15, 60, 300, 1200];
const [LEAST_DROPOUT_S, LEAST_STALL_S] = [60, 20];
const FEWEST_TO_COMPARE = 5;

/** The files worth opening: those behind a jump, latest first, then those that hold a record on the curve. */
export function suspectsOf(activities: readonly Activity[], jumps: readonly EftpJump[], curve?: Curve): Activity[] {
  const holders = RECORD_SECONDS.flatMap((at) =>
    activities.filter(({ id }) => id === pointNear(curve, at)?.activity_id),
  );
  const suspects = new Set([...jumps.map(({ activity }) => activity).reverse(), ...holders]);
  return [...suspects].filter(({ ignore_power }) => !ignore_power).slice(0, MOST_FILES);
}

/** The outdoor runs behind a best that is fast enough to be checked. */
export function fastRunsOf(activities: readonly Activity[], curve: Curve, set?: Thresholds): Activity[] {
  const ids = [...new Set([...doubtedIn(curve, 'pace', 'Run'), ...notableIn(curve, 'pace', 'Run', set)])];
  return ids.flatMap((id) => activities.filter((run) => run.id === id && !run.indoor)).slice(0, MOST_FILES);
}

export function faultsIn(activity: Activity, recording: CleanRecording): Finding[] {
  const timeline = timelineOf(recording);
  const silent = (['power', 'hr'] as const).flatMap((channel) => {
    const seconds = dropoutSeconds(timeline, channel, recording.faults);
    return seconds < LEAST_DROPOUT_S
      ? []
      : findingIn(activity, 'dropout', `No ${channel} for ${clockTime(seconds)} in all`);
  });
  const wrong = (
    [
      ['power', 'power_spike'],
      ['pace', 'gps_jump'],
    ] as const
  ).flatMap(([measure, kind]) => {
    const words = faultsInWords(recording.faults, measure);
    return words ? findingIn(activity, kind, words) : [];
  });
  const stalled = recording.stalls
    .filter(({ seconds }) => seconds >= LEAST_STALL_S)
    .slice(0, 1)
    .map(({ seconds, start_s, size }) =>
      findingIn(
        activity,
        'gps_jump',
        `No GPS for ${seconds} s at ${clockTime(start_s)}, then ${round(size)} m at once`,
      ),
    );
  const falseHr_s = sum(recording.faults.filter(({ of }) => of === 'hr').map(({ seconds }) => seconds));
  // The summary's own finding covers a peak beyond belief.
  const beats =
    falseHr_s >= LEAST_DROPOUT_S && (activity.max_hr ?? 0) <= HIGHEST_HR && faultsInWords(recording.faults, 'hr');
  return [...wrong, ...stalled, ...(beats ? [findingIn(activity, 'implausible', beats)] : []), ...silent];
}

/** A meter that reads high throughout leaves no spike, but heart rate does not rise with it. */
export function jumpFinding({ activity, from_w, to_w }: EftpJump, activities: readonly Activity[]): Finding {
  const family = sportFamily(activity.sport ?? '');
  const others = present(
    activities
      .filter((other) => other !== activity && matchesSport(other.sport, family))
      .map(({ power_per_beat }) => power_per_beat),
  );
  const excess =
    others.length >= FEWEST_TO_COMPARE ? percentChange(percentile(others, 50), activity.power_per_beat) : undefined;
  const against = excess === undefined ? '' : `; power per heartbeat was ${round(100 + excess)}% of usual`;
  return findingIn(activity, 'eftp_jump', `eFTP rose from ${round(from_w)} to ${round(to_w)} W${against}`);
}
