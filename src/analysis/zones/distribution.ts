// Time and work in zones, over many activities.

import type { IsoDate } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { addedUp, round, sum } from '../../lib/numbers.ts';
import type { Samples } from '../../lib/samples.ts';
import { known } from '../../lib/samples.ts';
import type { ZoneTimes } from '../../training/basis.ts';
import { USUAL_ZONE_ORDER, zoneTimesOf } from '../../training/basis.ts';
import { SWEET_SPOT } from '../../training/metrics/activity-metrics.ts';
import { rollUp } from '../../training/metrics/metric.ts';
import type { Activity } from '../../training/records/activity.ts';
import type { Athlete, Basis } from '../../training/records/athlete.ts';
import { hours } from '../../training/units.ts';
import type { Zone } from '../../training/zones.ts';
import { zoneIndex } from '../../training/zones.ts';
import { thresholdsOn } from '../thresholds/in-force.ts';
import type { ThreeZones } from './intensity.ts';
import { bandsOf, patternOf, polarizationIndex, threeZonesOf } from './intensity.ts';

export interface Zoned extends ZoneTimes {
  date: IsoDate;
  activity: Activity;
  three: ThreeZones;
  /** Which of the three each zone counts in. */
  bands: number[];
}

/** The activities that have time in zones, each by the one measure that it counts in. */
export function zonedOf(activities: readonly Activity[], athlete: Athlete, asked?: Basis): Zoned[] {
  return activities.flatMap((activity) => {
    const counted = zoneTimesOf(activity, athlete, asked);
    if (!counted) return [];
    const bands = bandsOf(counted.times, thresholdsOn(athlete, activity), counted.basis);
    return { ...counted, date: activity.date, activity, bands, three: threeZonesOf(counted.times, bands) };
  });
}

interface ZoneTotals extends ZoneTimes {
  activities: Activity[];
}

/** Seconds by zone number, for each measure in use. One measure's zones are never added to another's. */
export function zoneTotalsOf(sessions: readonly Zoned[]): ZoneTotals[] {
  return USUAL_ZONE_ORDER.flatMap((basis) => {
    const own = sessions.filter((session) => session.basis === basis);
    const times = addedUp(own.map((session) => session.times));
    return own.length > 0 ? { basis, times, activities: own.map(({ activity }) => activity) } : [];
  });
}

const MOST_GROUPINGS = 4;

/** The groupings that the sessions' zones were folded by, the commonest first. */
export function legendOf(sessions: readonly Zoned[]): string {
  const groups = [...groupBy(sessions, ({ basis, bands }) => `${basis}${bands}`).values()];
  const texts = groups
    .sort((a, b) => b.length - a.length)
    .map(([{ basis, bands }]) => {
      const spans = [0, 1, 2].map((band) => {
        const [first, last] = [bands.indexOf(band) + 1, bands.lastIndexOf(band) + 1];
        return first === 0 ? 'none' : `Z${first}${last > first ? `-${last}` : ''}`;
      });
      return `${spans.join(', ')} of ${bands.length} ${basis} zones`;
    });
  const rest = texts.length > MOST_GROUPINGS ? '; and others' : '';
  return `Low, moderate and high are ${texts.slice(0, MOST_GROUPINGS).join('; ')}${rest}.`;
}

type Split = Partial<Record<'time_h' | 'low_pct' | 'moderate_pct' | 'high_pct' | 'polarization', number>> & {
  pattern?: string;
};

export function splitOf(sessions: readonly Zoned[]): Split {
  if (sessions.length === 0) return { time_h: 0 };
  const [low = 0, moderate = 0, high = 0] = addedUp(sessions.map((session) => session.three));
  const three: ThreeZones = [low, moderate, high];
  const [low_pct, moderate_pct, high_pct] = three.map((seconds) => round((100 * seconds) / sum(three), 1));
  const index = polarizationIndex(three) ?? 0;
  // A few stray hard seconds give an index far below zero, which says nothing.
  const polarization = index > 0 ? round(index, 2) : undefined;
  return { time_h: hours(sum(three)), low_pct, moderate_pct, high_pct, polarization, pattern: patternOf(three) };
}

/** Time at sweet spot, and its share of the time in power zones of the activities that report it. */
export function sweetSpotOf(activities: readonly Activity[]): { seconds: number; percent: number } | undefined {
  const reporting = activities.filter((activity) => SWEET_SPOT.value(activity) !== undefined);
  const seconds = rollUp(SWEET_SPOT, reporting);
  if (seconds === undefined) return undefined;
  return { seconds, percent: (100 * seconds) / sum(reporting.flatMap(({ zone_s }) => zone_s?.power ?? [])) };
}

/** Kilojoules in each zone, from a recording's watts. */
export function measuredWork(power: Samples, zones: readonly Zone[]): number[] {
  const work = zones.map(() => 0);
  for (const watts of known(power)) {
    const zone = zoneIndex(zones, watts);
    work[zone] = (work[zone] ?? 0) + watts / 1000;
  }
  return work;
}
