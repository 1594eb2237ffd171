// A group's settings as a caller's edit leaves them.
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { formatPace, parsePace } from '../pace.ts';
import { type Athlete, paceUnitFor } from '../records/athlete.ts';
import { isOnFoot, isSwim } from '../sports.ts';
import type { GroupFields } from './group.ts';
import { withUsualZones, withZones, type ZoneRequest } from './zones.ts';

const NUMBERS = ['ftp', 'indoor_ftp', 'w_prime', 'lthr', 'max_hr'] as const;
export const THRESHOLD_NAMES = [...NUMBERS, 'threshold_pace'] as const;

interface SettingsRequest extends ZoneRequest, Partial<Record<(typeof NUMBERS)[number], number>> {
  sport: string;
  threshold_pace?: string;
  clear?: readonly (typeof THRESHOLD_NAMES)[number][];
}

function withPace(group: GroupFields, text: string, sport: string, athlete: Athlete): GroupFields {
  const { speed, unit } = parsePace(text, group.pace_unit ?? paceUnitFor(athlete, sport));
  const [slowest, fastest] = isSwim(sport) ? [0.2, 2.2] : [0.5, isOnFoot(sport) ? 7 : 20];
  if (speed < slowest || speed > fastest)
    throw new UserError(`${formatPace(speed, unit)} is no threshold pace for ${sport}. Check the time and its unit.`);
  if (formatPace(speed, unit) === formatPace(group.threshold_speed, unit)) return group;
  return {
    ...group,
    threshold_speed: round(speed, 5),
    pace_unit: group.pace_unit ?? paceUnitFor(athlete, sport) ?? unit,
  };
}

function withThresholds(start: GroupFields, args: SettingsRequest, athlete: Athlete): GroupFields {
  const { sport, threshold_pace, clear = [] } = args;
  const group = threshold_pace ? withPace(start, threshold_pace, sport, athlete) : { ...start };
  for (const name of NUMBERS) group[name] = args[name] ?? group[name];
  for (const name of clear) group[name === 'threshold_pace' ? 'threshold_speed' : name] = undefined;
  return group;
}

const isIndoor = (sport: string): boolean => sport.startsWith('Virtual');

/** Where an indoor sport shares its group with outdoor ones, its FTP is the group's indoor FTP. */
function forOwnSport(args: SettingsRequest, { sports }: GroupFields): SettingsRequest {
  if (!isIndoor(args.sport) || sports.every(isIndoor)) return args;
  const { ftp, indoor_ftp = ftp, clear } = args;
  if (ftp && ftp !== indoor_ftp)
    throw new UserError(
      `For ${args.sport}, ftp is the indoor FTP. To set the outdoor one too, name the outdoor sport.`,
    );
  return { ...args, ftp: undefined, indoor_ftp, clear: clear?.map((name) => (name === 'ftp' ? 'indoor_ftp' : name)) };
}

/** Until now the sport went by Other, so its new group starts with the same heart rates. */
function newGroup(sport: string, other: GroupFields | undefined, args: SettingsRequest): GroupFields {
  const { lthr, max_hr, hr_zones, hr_zone_names } = other ?? {};
  return { sports: [sport], lthr, max_hr, ...(!args.lthr && { hr_zones, hr_zone_names }) };
}

/** `own` is the sport's group, if it has one, and `other` that of the sports without. */
export function editedGroup(
  { own, other }: { own?: GroupFields; other?: GroupFields },
  args: SettingsRequest,
  athlete: Athlete,
): GroupFields {
  const start = own ?? newGroup(args.sport, other, args);
  return withUsualZones(withZones(withThresholds(start, forOwnSport(args, start), athlete), args), own);
}
