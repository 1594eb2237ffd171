import {
  createSportGroup,
  deleteSportGroup,
  fetchSportGroups,
  type SportGroup,
  updateSportGroup,
} from '../../intervals/sport-settings/write.ts';
import { ALL_TIME } from '../../lib/dates.ts';
import { thresholdDoubts } from '../../training/doubts/thresholds.ts';
import { formatPace } from '../../training/pace.ts';
import { type Basis, paceUnitFor } from '../../training/records/athlete.ts';
import type { GroupFields } from '../../training/settings/group.ts';
import { zonesOf } from '../../training/zones.ts';
import { type Content, type Create, changedFields, type Edit, isCreate } from '../change.ts';
import { contentOf, unwrittenFields, withFieldsOf } from '../compare.ts';
import type { Item, Resource, Scope } from '../resource.ts';
import { implausible } from './conflicts.ts';

const HR_ZONES = ['hr_zones', 'hr_zone_names'];
const HEART_RATES = ['lthr', 'max_hr', 'hr_zones'];

export type SportGroupItem = Item<GroupFields, SportGroup>;

type Payload = { recalc_hr_zones?: boolean };

export async function sportGroupItems({ account, athlete }: Scope): Promise<SportGroupItem[]> {
  const groups = await fetchSportGroups(account.api, athlete.id);
  return groups.map((group) => ({
    id: group.id,
    content: { ...contentOf(group.fields), sports: group.fields.sports },
    source: group,
  }));
}

/** Thresholds, and each zone as a range in watts, bpm or pace. */
export function shownSettings(fields: GroupFields, { athlete }: Scope): Content {
  const unit = fields.pace_unit ?? paceUnitFor(athlete, fields.sports?.[0] ?? 'Other') ?? athlete.units.distance;
  const pace = (speed: number | undefined): string | undefined => formatPace(speed, unit);
  function ranges(basis: Basis, ftp = fields.ftp): string[] {
    const shown = basis === 'pace' ? pace : String;
    return zonesOf({ ...fields, ftp }, basis).map(({ low, high }) => {
      if (high === undefined) return `from ${shown(low)}`;
      return low === 0 ? `to ${shown(high)}` : `${shown(low)}-${shown(high)}`;
    });
  }
  return contentOf({
    ftp_w: fields.ftp,
    indoor_ftp_w: fields.indoor_ftp,
    w_prime_j: fields.w_prime,
    lthr_bpm: fields.lthr,
    max_hr_bpm: fields.max_hr,
    threshold_pace: pace(fields.threshold_speed),
    power_zones_w: ranges('power'),
    indoor_power_zones_w: ranges('power', fields.indoor_ftp ?? 0),
    hr_zones_bpm: ranges('hr'),
    pace_zones: ranges('pace'),
    power_zone_names: fields.power_zone_names,
    hr_zone_names: fields.hr_zone_names,
    pace_zone_names: fields.pace_zone_names,
  });
}

const sharesSport = ({ source }: SportGroupItem, { after }: Create<GroupFields>): boolean =>
  source.fields.sports.some((sport) => after.sports.includes(sport));

function takenSport(edit: Edit<GroupFields>, groups: SportGroupItem[]): string | undefined {
  const isTaken = isCreate(edit) && edit.result === 'not_attempted' && groups.some((item) => sharesSport(item, edit));
  return isTaken ? 'the sport has settings of its own now' : undefined;
}

/** An edit of one heart rate meets the other as it is now, which may not be as at the preview. */
function crossedHeartRates(
  { id, before, after, reverses }: Edit<GroupFields>,
  groups: SportGroupItem[],
): string | undefined {
  const touched = after ? changedFields(before ?? {}, after).filter((name) => HEART_RATES.includes(name)) : [];
  // An undo of both puts back a pair that the account had.
  if (touched.length === 0 || (reverses && touched.includes('lthr') && touched.includes('max_hr'))) return undefined;
  const now = groups.find((group) => group.id === id)?.content ?? {};
  const { lthr, max_hr } = withFieldsOf(now, after ?? {}, touched);
  return Number(lthr) >= Number(max_hr)
    ? `LTHR (${lthr}) must be below the maximum heart rate (${max_hr}). Give both.`
    : undefined;
}

function write(
  { account, athlete }: Scope,
  id: string,
  names: string[],
  { after, payload }: Create<GroupFields, Payload>,
): Promise<void> {
  const recalcHrZones = payload?.recalc_hr_zones === true;
  return updateSportGroup(account.api, { athleteId: athlete.id, id }, { fields: after, names, recalcHrZones });
}

/** The thresholds and zones of a group of sports. */
export const sportSettingsResource: Resource<GroupFields, SportGroup, Payload> = {
  name: 'sport_settings',
  access: {
    read: sportGroupItems,
    refresh({ account, athlete, history, today }) {
      account.expireProfile(athlete.id);
      // The load of a planned workout hangs on the thresholds.
      history.noteWrite('events', { stale: [{ from: today, to: ALL_TIME.to }] });
      history.expireDocuments('events');
      history.expireFitness(today);
    },
    // Creating takes two requests. An attempt that stopped between them has left a bare group, which the next one fills.
    async create(scope, [edit]) {
      const fields = edit.after;
      const begun = (await sportGroupItems(scope)).find((item) => !item.source.is_other && sharesSport(item, edit));
      const { id } = begun ?? (await createSportGroup(scope.account.api, scope.athlete.id, fields.sports));
      await write(scope, id, Object.keys(fields), edit);
      return [id];
    },
    update: (scope, edit, { names }) => write(scope, edit.id, names, edit),
    remove: ({ account, athlete }, { id }) => deleteSportGroup(account.api, athlete.id, id),
  },
  showing: {
    label: ({ sports }) => ({ sports }),
    show: shownSettings,
    report: ({ content }, scope) =>
      Object.fromEntries(Object.entries(shownSettings(content, scope)).filter(([name]) => !name.endsWith('_names'))),
  },
  verification: {
    touchedFieldsOnly: true,
    derived: ({ hr_zones, lthr }) => (lthr && !hr_zones ? HR_ZONES : []),
    isRepeatable: true,
    madeBy: sharesSport,
    leftHalfway(edit, found) {
      const unwritten = edit.before ? [] : unwrittenFields(sportSettingsResource, edit, found);
      // A bare group has none of these, so one that does has been filled in.
      return found.ftp || found.indoor_ftp || found.threshold_speed ? [] : unwritten;
    },
  },
  safety: {
    conflicts: implausible<GroupFields>((after, { athlete }, { before }) => thresholdDoubts(after, before, athlete)),
    contradiction: (edit, groups) => takenSport(edit, groups) ?? crossedHeartRates(edit, groups),
    fitted(restore, _, groups) {
      const { after = { sports: [] } } = restore;
      const taken = after.sports.filter((sport) => groups.some(({ content }) => content.sports.includes(sport)));
      const sports = after.sports.filter((sport) => !taken.includes(sport));
      if (taken.length === 0 || sports.length === 0) return restore;
      return { ...restore, after: { ...after, sports }, shown: { left_in_their_new_group: taken } };
    },
    undoCaveat: ({ before, after }) =>
      before && after && changedFields(before, after).some((name) => before[name] === undefined)
        ? 'Intervals.icu may keep a threshold or zones that were not set before'
        : undefined,
  },
};
