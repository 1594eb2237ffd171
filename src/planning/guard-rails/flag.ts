import type { IsoDate } from '../../lib/dates.ts';

export const RULES = {
  ramp: 'Fitness rises by more than 8 from one Sunday to the next.',
  stacked_hard_days:
    'Two hard days in a row in one sport, or three in any, swims aside. Hard is a race, 8 min of steps at tempo or above, or without steps an intensity of 0.85.',
  no_recovery_week: 'Over 4 weeks at 25% or more above the level before them, with no week 8% lighter between.',
  high_risk_form: "Form is in the fitness chart's high-risk band, -30 or lower.",
  over_day_limit: "A day's workouts break the athlete's availability or an entry that covers the day.",
  calendar_runs_out: 'Before a race, nothing is planned for 7 days in a row, or for the last 4.',
  long_session_jump:
    "A session, or a day's sessions together, is far longer than the sport's longest of the 30 days before.",
  volume_jump: "A week is far bigger than the sport's biggest of the 4 before.",
  too_much_intensity: "A session holds far more work at threshold or above than the sport's week can carry.",
  race_proximity: 'Long or hard training, or a long race, is too near a race.',
  after_race: 'Long or hard training comes too soon after a long race.',
  return_from_illness: 'Training comes back too fast after illness, injury or a break of 14 days.',
  no_history: "More than a beginner's amount, in a sport with no recent training.",
  beyond_preparation: 'The longest session or the biggest week stays under the least that the race needs.',
};

export interface Flag {
  flag: keyof typeof RULES;
  from: IsoDate;
  to?: IsoDate;
  sport?: string;
  detail: string;
  /** Likely to do harm, so that a change which brings it is a conflict. */
  grave?: boolean;
  /** The race on `from` is out of reach. */
  barsRace?: boolean;
  /** Grows as the same flag gets worse. */
  severity?: number;
}

/** Why a race on one of these days is out of reach, if it is. */
export function reasonAgainst(flags: readonly Flag[], dates: readonly IsoDate[]): string | undefined {
  const bar = flags.find(({ barsRace, from }) => barsRace && dates.includes(from));
  return bar && `${bar.sport ?? bar.from}: ${bar.detail}.`;
}

const WORSE = 1.02;

/** The flags that a change brings or worsens. */
export function flagsBrought(before: readonly Flag[], after: readonly Flag[]): Flag[] {
  const covers = (old: Flag, { flag, sport, from, to = from, severity = 0, grave }: Flag): boolean =>
    old.flag === flag &&
    old.sport === sport &&
    (old.grave || !grave) &&
    old.from <= from &&
    (old.to ?? old.from) >= to &&
    severity <= WORSE * (old.severity ?? 0);
  return after.filter((flag) => !before.some((old) => covers(old, flag)));
}
