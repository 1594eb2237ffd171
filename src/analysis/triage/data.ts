import { addDays, daysBetween, type IsoDate } from '../../lib/dates.ts';
import { groupBy, present } from '../../lib/lists.ts';
import { percentChange, round } from '../../lib/numbers.ts';
import { eftpsOf, HRV, HRV_SDNN, RESTING_HR, SLEEP } from '../../training/metrics/wellness-metrics.ts';
import { settingsFor } from '../../training/records/athlete.ts';
import { isAbsence, overlaps } from '../../training/records/calendar.ts';
import { sportFamily } from '../../training/sports.ts';
import { missingThresholds, STALE_DAYS } from '../quality/summaries.ts';
import { type Case, concernsAmong, type Verdict } from './concern.ts';

/** An estimate also falls when nobody rides hard, so it must be further below the setting than above it. */
const FTP_GAP_PCT = { above: 5, below: -10 };
const RESTRICTED_PCT = 25;
/** Fewer readings than this were never a device's daily sync. */
const HABIT_READINGS = 7;

export interface DataState {
  last_activity?: IsoDate;
  last_wellness?: IsoDate;
  restricted_pct?: number;
  ftp_w?: number;
  eftp_w?: number;
  eftp_gap_pct?: number;
}

const measuredDays = ({ wellness, today }: Case): IsoDate[] =>
  wellness
    .filter((day) => day.date <= today && [HRV, HRV_SDNN, RESTING_HR, SLEEP].some(({ value }) => value(day)))
    .map(({ date }) => date);

export function dataStateOf(record: Case): DataState {
  const { athlete, activities } = record;
  const eftp = eftpsOf(record, 'Ride').at(-1);
  const ftp = settingsFor(athlete, 'Ride')?.ftp;
  return {
    last_activity: activities.at(-1)?.date,
    last_wellness: measuredDays(record).at(-1),
    restricted_pct: round((100 * activities.filter(({ restricted }) => restricted).length) / activities.length),
    ftp_w: eftp && ftp,
    eftp_w: round(eftp),
    eftp_gap_pct: round(percentChange(ftp, eftp)),
  };
}

export function syncing(record: Case): Verdict {
  const { today, events } = record;
  const { last_activity, last_wellness, restricted_pct = 0 } = dataStateOf(record);
  const isStale = (date: IsoDate | undefined): boolean => date !== undefined && daysBetween(date, today) > STALE_DAYS;
  const lastWeek = { from: addDays(today, -STALE_DAYS), to: today };
  const wasAway = events.some((event) => isAbsence(event) && overlaps(event, lastWeek));
  const silences = [
    isStale(last_activity) && !wasAway ? `last activity ${last_activity}` : undefined,
    isStale(last_wellness) && measuredDays(record).length >= HABIT_READINGS
      ? `last wellness ${last_wellness}`
      : undefined,
  ];
  return {
    concerns: concernsAmong({
      silent: present(silences).join('; '),
      restricted: restricted_pct >= RESTRICTED_PCT && `${restricted_pct}% of activities`,
    }),
    lacks: last_activity ? undefined : 'activities',
  };
}

export function thresholds(record: Case): Verdict {
  const { ftp_w, eftp_w, eftp_gap_pct = 0 } = dataStateOf(record);
  const isOff = eftp_gap_pct > FTP_GAP_PCT.above || eftp_gap_pct < FTP_GAP_PCT.below;
  const missing = missingThresholds(
    record.athlete,
    groupBy(record.activities, ({ sport = '' }) => sportFamily(sport)),
  );
  const faults = [...(isOff ? [`FTP ${ftp_w} W, estimated ${eftp_w}`] : []), ...missing];
  return { concerns: concernsAmong({ threshold: faults.slice(0, 2).join('; ') }) };
}
