import { fetchDetails, updateActivity } from '../../intervals/activities/write.ts';
import { fetchGear } from '../../intervals/gear/fetch.ts';
import { carriedOfGear, createGear, deleteGear, updateGear } from '../../intervals/gear/write.ts';
import type { Wires } from '../../intervals/wire/carried.ts';
import { ALL_TIME } from '../../lib/dates.ts';
import { sum } from '../../lib/numbers.ts';
import { gearDoubts } from '../../training/doubts/gear.ts';
import type { Gear, Usage } from '../../training/records/gear.ts';
import { hours, measured } from '../../training/units.ts';
import { type Content, changedFields, type PlannedEdit } from '../change.ts';
import { contentOf } from '../compare.ts';
import type { Resource, Scope } from '../resource.ts';
import { implausible } from './conflicts.ts';

export type GearContent = Omit<Gear, 'id' | 'reminders'>;

export const gearContent = ({ id, reminders, ...fields }: Gear): GearContent => contentOf(fields);

export const expireGear = ({ history }: Scope): void => history.expireDocuments('gear');

export function shownUsage({ distance_m, time_s, activities, days }: Usage, { athlete }: Scope): Content {
  return { ...measured('distance', distance_m, 'distance', athlete.units), time_h: hours(time_s), activities, days };
}

export function shownGear(content: GearContent, scope: Scope): Content {
  const { distance_m, time_s, activity_filters, ...rest } = content;
  return { ...rest, ...shownUsage(content, scope) };
}

/** Each takes a request to put back, and an undo has one call's time. */
export const MOST_RELINKED = 200;

const TOTALS = ['distance_m', 'time_s', 'activities'] as const;

/** What moves as activities take gear on, or makes other gear's totals move with it. So it is written last. */
const COUNTED = [...TOTALS, 'component_ids'];

/** Puts restored gear back on the activities that have had no other since, and then sets its totals. */
async function relink(scope: Scope, gearId: string, activityIds: string[], content: GearContent): Promise<void> {
  const [{ api }, { id }] = [scope.account, scope.athlete];
  const bare = (await fetchDetails(api, id, activityIds)).filter(({ gear_id }) => !gear_id);
  for (const activity of bare)
    await updateActivity(api, activity.id, { before: {}, after: { gear_id: gearId }, names: ['gear_id'] });
  await updateGear(
    api,
    { id, gearId },
    content,
    Object.keys(content).filter((name) => COUNTED.includes(name)),
  );
}

/** An activity that has had other gear since the delete counts there, so it leaves the restored totals. */
async function withoutMoved(
  restore: PlannedEdit<GearContent>,
  { account, athlete }: Scope,
): Promise<PlannedEdit<GearContent>> {
  const { after = {}, namedBy = [] } = restore;
  const moved = (await fetchDetails(account.api, athlete.id, namedBy)).filter(({ gear_id }) => gear_id);
  if (moved.length === 0) return restore;
  const less = (total: number | undefined, parts: (number | undefined)[]): number | undefined =>
    total && Math.max(0, total - sum(parts.map((part) => part ?? 0)));
  return {
    ...restore,
    namedBy: namedBy.filter((id) => !moved.some((activity) => activity.id === id)),
    shown: { activities_on_other_gear: moved.length },
    after: {
      ...after,
      distance_m: less(
        after.distance_m,
        moved.map(({ distance_m }) => distance_m),
      ),
      time_s: less(
        after.time_s,
        moved.map((one) => (after.use_elapsed_time ? one.elapsed_s : one.moving_s)),
      ),
      activities: less(after.activities, [moved.length]),
    },
  };
}

/** Totals that have grown along with the count of activities. Without a further activity, someone has typed them. */
function accrued(stored: GearContent, found: GearContent): Record<string, number> {
  const growth = (name: (typeof TOTALS)[number]): number => (found[name] ?? 0) - (stored[name] ?? 0);
  const grown = growth('activities') > 0 ? TOTALS.filter((name) => growth(name) > 0) : [];
  return Object.fromEntries(grown.map((name) => [name, growth(name)]));
}

/** A bike, a pair of shoes or a component, without its reminders. Its totals grow as activities arrive. */
export const gearResource: Resource<GearContent, Gear> = {
  name: 'gear',
  access: {
    async read({ account, athlete }) {
      const wires: Wires = new Map();
      const all = await fetchGear(account.api, athlete.id, wires);
      return all.map((gear) => ({
        id: gear.id,
        content: gearContent(gear),
        source: gear,
        carried: carriedOfGear(wires.get(gear.id)),
      }));
    },
    refresh(scope, edits) {
      expireGear(scope);
      if (edits.every(({ after, namedBy }) => after && !namedBy)) return;
      // Activities lose their link to gear that is deleted.
      scope.history.noteWrite('activities', { stale: [ALL_TIME] });
      scope.account.expireActivities();
    },
    async create(scope, [{ after, namedBy, carried }]) {
      const bare = Object.fromEntries(Object.entries(after).filter(([name]) => !COUNTED.includes(name)));
      const { id } = await createGear(scope.account.api, scope.athlete.id, { after: namedBy ? bare : after, carried });
      if (namedBy) await relink(scope, id, namedBy, after);
      return [id];
    },
    update: (scope, { id: gearId, namedBy, after }, { set, names }) =>
      namedBy
        ? relink(scope, gearId, namedBy, after)
        : updateGear(scope.account.api, { id: scope.athlete.id, gearId }, set, names),
    remove: ({ account, athlete }, { id: gearId }) => deleteGear(account.api, { id: athlete.id, gearId }),
    references: { component_ids: 'gear' },
  },
  showing: { label: ({ name, type }) => ({ name: name?.slice(0, 80), type }), show: shownGear },
  verification: {
    touchedFieldsOnly: true,
    accrued,
    madeBy: ({ content }, { after }) =>
      content.name === after.name && content.type === after.type && content.retired === after.retired,
    hasNamesakes: true,
    leftHalfway: ({ namedBy, after = {} }, found) =>
      namedBy ? changedFields(after, found).filter((name) => COUNTED.includes(name)) : [],
  },
  safety: {
    conflicts: implausible<GearContent>((after, { athlete }) => gearDoubts(after, athlete)),
    loss: ({ after, namedBy = [] }, { source: { component, activities = 0 } }) =>
      !after && !component && activities > namedBy.length && 'the record of which activities used it',
    deletion: ({ source }) => (source.activities ? { kept: 'activities have used it' } : undefined),
    fitted: withoutMoved,
    lostByRestore: ({ source }) => [!source.component && "its place as a sport's default gear, if it has one"],
    holds: ({ source }) => (source.reminders ?? []).map(({ id }) => ({ resource: 'gear_reminder', id })),
    undoCaveat({ before, after }) {
      return before && after?.retired && !before.retired
        ? 'Intervals.icu may refuse to bring retired gear back'
        : undefined;
    },
  },
};
