// Signs of missing or wrong data that show in activities' summaries.

import { addDays, type DateRange, dayCount } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { counted } from '../../lib/text.ts';
import type { Activity } from '../../training/records/activity.ts';
import { type Athlete, settingsFor } from '../../training/records/athlete.ts';
import { sportFamily, sportOf } from '../../training/sports.ts';

const SHORTEST_GAP_DAYS = 10;
const EFTP_JUMP = 1.05;

/** Stretches without any activity, from the first one on. */
export function gapsBetween(activities: readonly Activity[], range: DateRange): DateRange[] {
  return activities
    .map(({ date }, index) => ({
      from: addDays(date, 1),
      to: addDays(activities[index + 1]?.date ?? addDays(range.to, 1), -1),
    }))
    .filter((gap) => dayCount(gap) >= SHORTEST_GAP_DAYS);
}

export interface EftpJump {
  activity: Activity;
  from_w: number;
  to_w: number;
}

/** Sudden rises in the rolling estimate, each with the activity whose own estimate explains it best. */
export function eftpJumps(activities: readonly Activity[]): EftpJump[] {
  const rated = activities.filter(({ rolling_eftp_w }) => rolling_eftp_w);
  return [...groupBy(rated, ({ sport = '' }) => sportFamily(sport)).values()].flatMap((ofSport) =>
    ofSport.flatMap((activity, index) => {
      const before = ofSport[index - 1];
      const [from_w, to_w = 0] = [before?.rolling_eftp_w, activity.rolling_eftp_w];
      if (!before || !from_w || to_w < from_w * EFTP_JUMP) return [];
      // The rolling figure may only take in an activity from the next one on.
      const isFromBefore = (before.eftp_w ?? 0) > Math.max(from_w * EFTP_JUMP, activity.eftp_w ?? 0);
      return { activity: isFromBefore ? before : activity, from_w, to_w };
    }),
  );
}

/** A device that has sent nothing for longer than this has probably stopped syncing. */
export const STALE_DAYS = 7;

/** The sports with activities that lack a distance. A ride on a trainer needs none. */
export function missingDistances(bySport: Iterable<[string, Activity[]]>): string[] {
  return [...bySport].flatMap(([sport, activities]) => {
    const { model, measure } = sportOf(sport);
    const { length } = activities.filter(({ distance_m, indoor }) => !distance_m && (measure === 'pace' || !indoor));
    const where = measure === 'pace' ? '' : ' outdoors';
    return model && length > 0 ? `${sport}: no distance for ${counted(length, 'activity', 'activities')}${where}` : [];
  });
}

/** The thresholds that an athlete lacks although their activities record what those would be measured against. */
export function missingThresholds(athlete: Athlete, bySport: Iterable<[string, Activity[]]>): string[] {
  return [...bySport].flatMap(([sport, activities]) => {
    const settings = settingsFor(athlete, sport);
    const { model, measure } = sportOf(sport);
    const has = (field: keyof Activity): boolean => activities.some((activity) => activity[field]);
    const lacking = Object.entries({
      FTP: has('avg_w') && !settings?.ftp,
      'threshold heart rate': has('avg_hr') && !settings?.lthr,
      'threshold pace': model !== undefined && measure === 'pace' && has('speed_mps') && !settings?.threshold_speed,
    });
    return lacking.flatMap(([name, lacks]) => (lacks ? `${sport} has no ${name}` : []));
  });
}
