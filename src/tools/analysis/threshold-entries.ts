import { looksAllOut } from '../../analysis/thresholds/all-out.ts';
import type { Assessment } from '../../analysis/thresholds/assess.ts';
import { OWN_FIT } from '../../analysis/thresholds/critical.ts';
import type { IsoDate } from '../../lib/dates.ts';
import { daysBetween } from '../../lib/dates.ts';
import { percentChange, round } from '../../lib/numbers.ts';
import { excerpt } from '../../lib/text.ts';
import { isWithheld } from '../../lib/withheld.ts';
import { formatPace } from '../../training/pace.ts';
import { type Athlete, ownSettings, paceUnitFor, type SportSettings } from '../../training/records/athlete.ts';
import { clockTime, minutes } from '../../training/units.ts';
import { zonesOf } from '../../training/zones.ts';
import { tableIfAny } from '../kit/replies/table.ts';
import type { Reply } from '../kit/tool.ts';

/** A shorter best may be all-out within a session of reps. */
const SHORT_EFFORT_S = 480;

/** One sport's threshold: FTP in watts, or a pace as metres a second. */
export interface Threshold {
  sport: string;
  basis: 'power' | 'pace';
  settings?: SportSettings;
  set?: number;
  /** A reply entry such as `set_ftp_w` or `set_pace`. */
  entry(name: string, value: number | undefined): Reply;
  show(value: number | undefined): string | number | undefined;
}

export function thresholdFor(athlete: Athlete, sport: string): Threshold {
  const settings = ownSettings(athlete, sport);
  const unit = paceUnitFor(athlete, sport);
  const show: Threshold['show'] = (value) => (unit ? formatPace(value, unit) : round(value));
  return {
    sport,
    settings,
    basis: unit ? 'pace' : 'power',
    set: unit ? settings?.threshold_speed : settings?.ftp,
    show,
    entry: (name, value) => ({ [`${name}_${unit ? 'pace' : 'w'}`]: show(value) }),
  };
}

/** What a new threshold would do: the arguments that set it, and each zone's upper end before and after. */
export function proposalOf({ sport, basis, settings, set, show, entry }: Threshold, value: number): Reply {
  const zonesAt = (threshold?: number): ReturnType<typeof zonesOf> =>
    zonesOf({ ...settings, ftp: round(threshold), threshold_speed: threshold }, basis);
  const now = zonesAt(set);
  return {
    change_pct: round(percentChange(set, value), 1),
    zones_up_to: tableIfAny(
      zonesAt(value).flatMap(({ high }, index) =>
        high === undefined ? [] : { zone: `Z${index + 1}`, ...entry('now', now[index]?.high), ...entry('new', high) },
      ),
    ),
    update_sport_settings: { sport, [basis === 'power' ? 'ftp' : 'threshold_pace']: show(value) },
  };
}

export function assessmentEntries(assessment: Assessment, threshold: Threshold, today: IsoDate): Reply {
  const { estimate, floor, verdict, change, tests, fit, bests, race, hard } = assessment;
  const { basis, settings, entry } = threshold;
  const evidence = bests.map(({ seconds, rate, activity_id, source }) => ({
    time: clockTime(seconds),
    distance_m: basis === 'pace' ? round(rate * seconds) : undefined,
    ...entry('best', rate),
    date: source?.date,
    age_days: source && daysBetween(source.date, today),
    activity: activity_id,
    indoor: source?.indoor || undefined,
    looks_all_out: source && (tests.includes(source.id) || (seconds < SHORT_EFFORT_S && looksAllOut(source) === true)),
  }));
  const sessions = hard.map(({ date, name, moving_s, intensity_factor, rpe }) => ({
    date,
    name: excerpt(name, 40),
    moving_min: minutes(moving_s),
    intensity_factor: round(intensity_factor, 2),
    rpe,
  }));
  return {
    indoor_set_w: basis === 'power' ? settings?.indoor_ftp : undefined,
    ...entry('estimate', estimate),
    ...entry('at_least', floor),
    verdict,
    model: isWithheld(fit)
      ? fit
      : {
          ...entry(basis === 'power' ? 'critical_power' : 'critical', fit.rate),
          [basis === 'power' ? 'w_prime_j' : 'd_prime_m']: round(fit.reserve),
          samples: bests.length,
          source: OWN_FIT,
        },
    race: race && {
      activity: race.activity,
      date: race.date,
      age_days: daysBetween(race.date, today),
      distance_m: round(race.metres),
      time: clockTime(race.seconds),
    },
    evidence: tableIfAny(evidence),
    hard_sessions: tableIfAny(sessions),
    ...(change && estimate && proposalOf(threshold, estimate)),
  };
}
