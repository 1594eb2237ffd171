import { type Activity, type ActivityDetail, type Interval, startSecond } from '../../training/records/activity.ts';
import { isOnFoot } from '../../training/sports.ts';
import {
  asAmount,
  asDate,
  asFlag,
  asId,
  asJsonObject,
  asList,
  asNumber,
  asNumbers,
  asObject,
  asObjects,
  asPositive,
  asText,
  asTexts,
  customValues,
  pick,
  scaled,
  type Wire,
} from '../wire/read.ts';

type WireActivity = Wire<'ActivityWithIntervals'> & { _note?: unknown };

/** The service counts one leg on foot. */
export const cadenceFactor = (sport: string | undefined): number => (sport && isOnFoot(sport) ? 2 : 1);

function powerFigures(wire: WireActivity): Partial<Activity> {
  return {
    sweet_spot_s: asNumber(asObjects(wire.icu_zone_times).find(({ id }) => id === 'SS')?.secs),
    ...pick(wire, asAmount, {
      avg_w: 'icu_average_watts',
      normalized_w: 'icu_weighted_avg_watts',
      power_load: 'power_load',
      variability: 'icu_variability_index',
      left_right_pct: 'avg_lr_balance',
      eftp_w: 'icu_pm_ftp',
    }),
    ...pick(wire, (joules) => scaled(joules, 0.001), {
      work_kj: 'icu_joules',
      work_above_ftp_kj: 'icu_joules_above_ftp',
      w_prime_used_kj: 'icu_max_wbal_depletion',
    }),
  };
}

/** A zone is known by its place in the list, so an empty one must keep that place. */
const secondsPerZone = (times: unknown): number[] | undefined => asList(times, (secs) => asNumber(secs) ?? 0);

function zoneTimes(wire: WireActivity): Activity['zone_s'] {
  // Sweet spot overlaps the numbered zones.
  const power = asObjects(wire.icu_zone_times).filter(({ id }) => id !== 'SS');
  const pace =
    (wire.use_gap_zone_times ? secondsPerZone(wire.gap_zone_times) : undefined) ?? secondsPerZone(wire.pace_zone_times);
  return {
    power: wire.icu_ignore_power ? undefined : secondsPerZone(power.map(({ secs }) => secs)),
    hr: wire.icu_ignore_hr ? undefined : secondsPerZone(wire.icu_hr_zone_times),
    pace: wire.ignore_pace ? undefined : pace,
  };
}

/** Manual entries and many swims come without a speed. */
function meanSpeed(wire: WireActivity): number | undefined {
  const metres = asPositive(wire.distance) ?? asPositive(wire.icu_distance);
  const seconds = asPositive(wire.moving_time) ?? asPositive(wire.elapsed_time);
  return metres && seconds && metres / seconds;
}

function sensorFigures(wire: WireActivity): Partial<Activity> {
  const [power, heart, pace] = [!wire.icu_ignore_power, !wire.icu_ignore_hr, !wire.ignore_pace];
  return {
    zone_s: zoneTimes(wire),
    ...(power && powerFigures(wire)),
    ...(heart && pick(wire, asPositive, { avg_hr: 'average_heartrate', max_hr: 'max_heartrate' })),
    ...(heart && pick(wire, asNumber, { hr_load: 'hr_load', trimp: 'trimp' })),
    ...(pace && pick(wire, asPositive, { max_speed_mps: 'max_speed', gap_mps: 'gap', pace_load: 'pace_load' })),
    ...(pace && { speed_mps: asPositive(wire.pace) ?? asPositive(wire.average_speed) ?? meanSpeed(wire) }),
    ...(power && heart && pick(wire, asNumber, { decoupling_pct: 'decoupling' })),
    ...(power &&
      heart &&
      pick(wire, asPositive, { efficiency: 'icu_efficiency_factor', power_per_beat: 'icu_power_hr' })),
  };
}

/** No zone is further from UTC. */
const LONGEST_OFFSET_S = 14 * 3600;

function utcOffset(start: string, wire: WireActivity): number | undefined {
  const seconds = startSecond({ start }) - Date.parse(String(wire.start_date)) / 1000;
  return Math.abs(seconds) <= LONGEST_OFFSET_S ? seconds : undefined;
}

export function readActivity(wire: WireActivity): Activity | undefined {
  const [id, date, sport] = [asId(wire.id), asDate(wire.start_date_local), asText(wire.type)];
  if (!id || !date) return undefined;
  const start = `${date}T${String(wire.start_date_local).slice(11, 19) || '00:00:00'}`;
  const known = { id, date, start, athlete_id: asId(wire.icu_athlete_id), source: asText(wire.source) };
  if (asText(wire._note) || !sport) return { ...known, restricted: true };
  const paired_event_id = asPositive(wire.paired_event_id);
  return {
    // An object that opens with a spread gets a shape of its own in V8, and takes twice as long to fill.
    restricted: false,
    sport,
    ...known,
    ...pick(wire, asText, {
      name: 'name',
      description: 'description',
      device: 'device_name',
      file_type: 'file_type',
      external_id: 'external_id',
      analyzed: 'analyzed',
    }),
    ...pick(wire, asAmount, {
      moving_s: 'moving_time',
      elapsed_s: 'elapsed_time',
      climb_m: 'total_elevation_gain',
      descent_m: 'total_elevation_loss',
      load: 'icu_training_load',
      strain_score: 'strain_score',
      kcal_burned: 'calories',
      carbs_used_g: 'carbs_used',
      carbs_ingested_g: 'carbs_ingested',
    }),
    ...pick(wire, asNumber, {
      polarization: 'polarization_index',
      temp_c: 'average_temp',
      weather_temp_c: 'average_weather_temp',
    }),
    ...pick(wire, asPositive, {
      stride_m: 'average_stride',
      session_rpe: 'session_rpe',
      feel: 'feel',
      rolling_eftp_w: 'icu_rolling_ftp',
      weight_kg: 'icu_weight',
      resting_hr: 'icu_resting_hr',
      pool_length_m: 'pool_length',
      route_id: 'route_id',
      chat_id: 'icu_chat_id',
    }),
    ...pick(wire, asFlag, {
      race: 'race',
      commute: 'commute',
      ignore_power: 'icu_ignore_power',
      ignore_hr: 'icu_ignore_hr',
      ignore_pace: 'ignore_pace',
      ignore_time: 'icu_ignore_time',
    }),
    ...pick(wire, asTexts, { tags: 'tags', stream_types: 'stream_types', interval_summary: 'interval_summary' }),
    ...sensorFigures(wire),
    utc_offset_s: utcOffset(start, wire),
    distance_m: asAmount(wire.distance) ?? asAmount(wire.icu_distance),
    intensity_factor: scaled(wire.icu_intensity, 0.01),
    cadence: scaled(wire.average_cadence, cadenceFactor(sport)),
    rpe: asPositive(wire.icu_rpe) ?? asPositive(wire.perceived_exertion),
    indoor: wire.trainer === true || sport.startsWith('Virtual'),
    gear_id: asId(asObject(wire.gear)?.id),
    paired_event_id,
    // An unpaired activity reports a compliance of 0.
    compliance_pct: paired_event_id ? asNumber(wire.compliance) : undefined,
    thresholds: {
      ...pick(wire, asPositive, {
        ftp: 'icu_ftp',
        w_prime: 'icu_w_prime',
        lthr: 'lthr',
        max_hr: 'athlete_max_hr',
        threshold_speed: 'threshold_pace',
      }),
      ...pick(wire, asNumbers, { power_zones: 'icu_power_zones', hr_zones: 'icu_hr_zones', pace_zones: 'pace_zones' }),
    },
    custom: customValues(wire),
  };
}

function readInterval(wire: Wire<'Interval'>, activity: Activity): Interval {
  const { ignore_power, ignore_hr, ignore_pace } = activity;
  return {
    work: wire.type !== 'RECOVERY',
    label: asText(wire.label),
    ...pick(wire, asNumber, {
      start_index: 'start_index',
      end_index: 'end_index',
      start_s: 'start_time',
      moving_s: 'moving_time',
      elapsed_s: 'elapsed_time',
      distance_m: 'distance',
      climb_m: 'total_elevation_gain',
      zone: 'zone',
    }),
    ...(!ignore_power && !ignore_hr && { decoupling_pct: asNumber(wire.decoupling) }),
    ...(!ignore_power && pick(wire, asNumber, { avg_w: 'average_watts', normalized_w: 'weighted_average_watts' })),
    ...(!ignore_hr && pick(wire, asPositive, { avg_hr: 'average_heartrate', max_hr: 'max_heartrate' })),
    ...(!ignore_pace && pick(wire, asPositive, { speed_mps: 'average_speed', gap_mps: 'gap' })),
    intensity_factor: scaled(wire.intensity, 0.01),
    cadence: scaled(wire.average_cadence, cadenceFactor(activity.sport)),
    dfa_alpha1: asPositive(wire.average_dfa_a1),
    ...(!ignore_power &&
      pick(wire, (joules) => scaled(joules, 0.001), {
        w_balance_start_kj: 'wbal_start',
        w_balance_end_kj: 'wbal_end',
      })),
    custom: customValues(wire),
  };
}

export function readActivityDetail(wire: WireActivity): ActivityDetail | undefined {
  const activity = readActivity(wire);
  const { icu_intervals, ...rest } = wire;
  return (
    activity && {
      ...activity,
      intervals: asObjects(icu_intervals).map((interval) => readInterval(interval, activity)),
      service_fields: asJsonObject(rest) ?? {},
    }
  );
}
