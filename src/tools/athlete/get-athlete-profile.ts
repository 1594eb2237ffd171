import { loadFitnessInputs } from '../../history/fitness.ts';
import { round } from '../../lib/numbers.ts';
import { currentState, type FitnessInputs } from '../../training/fitness/series.ts';
import { eftpsOf } from '../../training/metrics/wellness-metrics.ts';
import { settingsFor } from '../../training/records/athlete.ts';
import { measured } from '../../training/units.ts';
import { currentWeight } from '../../training/weight.ts';
import { sportArgument } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { optional } from '../kit/lookups/optional.ts';
import { fitnessEntries } from '../kit/replies/fitness.ts';
import { table } from '../kit/replies/table.ts';
import { thresholdEntries, zoneTables } from '../kit/replies/thresholds.ts';
import { defineTool, type Reply } from '../kit/tool.ts';
import { personEntries } from './briefing/person.ts';

function fitnessAndEstimate(inputs: FitnessInputs, sport = 'Ride'): Reply {
  const now = currentState(inputs);
  return { ...(now && fitnessEntries(now)), eftp_w: round(eftpsOf(inputs, sport).at(-1)) };
}

function weightEntries({ athlete, note }: Context, recent: FitnessInputs | undefined, sport = 'Ride'): Reply {
  const { weight_kg: kg, date } = currentWeight(athlete, recent?.wellness, recent?.activities);
  if (date) note(`The profile has no weight, so this is the one recorded on ${date}.`);
  const ftp = settingsFor(athlete, sport)?.ftp;
  return { ...measured('weight', kg, 'weight', athlete.units), ftp_w_per_kg: kg && ftp && round(ftp / kg, 2) };
}

function sportDetail({ athlete, note }: Context, sport: string): Reply {
  const settings = settingsFor(athlete, sport);
  if (!settings?.sports.includes(sport))
    note(`${sport} has no settings of its own${settings ? '; those of Other apply' : ''}.`);
  if (!settings) return { sport };
  return {
    sport,
    applies_to: settings.sports,
    ...thresholdEntries(settings, athlete),
    w_prime_j: settings.w_prime,
    ...zoneTables(settings, athlete),
  };
}

export const getAthleteProfile = defineTool({
  name: 'get_athlete_profile',
  title: 'Profile, thresholds and zones',
  description:
    'Time zone, units, weight, thresholds (FTP, LTHR, pace) and fitness. Use for settings; name a sport to get its zones in watts, bpm and pace.',
  effect: 'read',
  toolset: 'compact',
  startsWithRows: true,
  phrases: [
    'what is my ftp set to, indoor and outdoor',
    'current heart rate, power or pace zones',
    'where does zone 2 start and end, range in watts or bpm',
    'sport settings',
    'threshold pace, lthr, max heart rate',
    'my time zone, units, weight, watts per kilo',
    'metric or imperial, timezone',
    'age, sex, height',
    'ftp in watts',
  ],
  input: { sport: sportArgument },
  async handler({ sport }, context) {
    const { athlete } = context;
    if (athlete.dormant)
      context.note('The account is dormant and processes no activities until its owner visits the site.');
    const thresholds = athlete.sport_settings.map((settings) => ({
      sport: settings.is_other ? 'Other' : settings.sports[0],
      ...thresholdEntries(settings, athlete),
    }));
    const recent = await optional(
      context,
      'Fitness is left out.',
      loadFitnessInputs(context),
      'forbidden',
      'outage',
      'quota',
    );
    return {
      id: athlete.id,
      time_zone: context.timeZone,
      units: athlete.units,
      ...personEntries(context),
      ...weightEntries(context, recent, sport),
      resting_hr_bpm: athlete.resting_hr,
      ...(recent && fitnessAndEstimate(recent, sport)),
      ...(sport ? sportDetail(context, sport) : { thresholds: table(thresholds) }),
    };
  },
});
