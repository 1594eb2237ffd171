import { fetchAthlete } from '../../intervals/athlete/profile.ts';
import { fetchWellness } from '../../intervals/wellness/fetch.ts';
import { PROFILE_WEIGHT, WELLNESS_FIELDS, writeWellness } from '../../intervals/wellness/write.ts';
import { addDays, earlier, type IsoDate, weekday } from '../../lib/dates.ts';
import { wellnessDoubts } from '../../training/doubts/wellness.ts';
import { viewOf } from '../../training/metrics/metric.ts';
import { WELLNESS_METRICS } from '../../training/metrics/wellness-metrics.ts';
import { RATING_WORDS, ratingText } from '../../training/ratings.ts';
import { measured } from '../../training/units.ts';
import { type Content, changedFields, type PlannedEdit } from '../change.ts';
import { contentOf } from '../compare.ts';
import type { Item, Resource, Scope } from '../resource.ts';
import { HISTORY_DAYS, implausible } from './conflicts.ts';

/** A day's built-in fields by their column, and its custom ones by their code. */
type WellnessContent = Content;

/** Every day exists, if only empty: the service neither creates nor deletes one. */
export async function wellnessItem(
  { account, athlete }: Scope,
  date: IsoDate,
  withProfile: boolean,
): Promise<Item<WellnessContent>> {
  const days = await fetchWellness(account.api, athlete.id, { from: date, to: date });
  const day = days.find((each) => each.date === date);
  const content = contentOf({
    ...Object.fromEntries(Object.entries(day ?? {}).filter(([name]) => WELLNESS_FIELDS.includes(name))),
    menstrual_phase: day?.menstrual_phase === 'none' ? undefined : day?.menstrual_phase,
    locked: day?.locked || undefined,
    [PROFILE_WEIGHT]: withProfile ? (await fetchAthlete(account.api, athlete.id)).weight_kg : undefined,
    ...day?.custom,
  });
  return { id: date, content, source: day };
}

function show({ [PROFILE_WEIGHT]: profile, ...content }: WellnessContent, { athlete }: Scope): Content {
  const entries = Object.entries(content).map(([field, value]) => {
    const metric = WELLNESS_METRICS.find(({ column }) => column === field);
    if (!metric || typeof value !== 'number') return [field, value];
    const view = viewOf(metric, athlete.units);
    return [view.key, metric.words ? ratingText(metric.words, value) : view.show(value, 1)];
  });
  return {
    ...Object.fromEntries(entries),
    ...measured('profile_weight', Number(profile) || undefined, 'weight', athlete.units, 1),
  };
}

/** The lock, the profile's weight and the clearing of a rating each take a request of their own. */
function leftHalfway({ before = {}, after = {} }: PlannedEdit, found: WellnessContent): string[] {
  const [touched, moved] = [changedFields(before, after), changedFields(before, found)];
  const takesSeveral =
    before.locked ||
    after.locked ||
    touched.some((name) => name === PROFILE_WEIGHT || (name in RATING_WORDS && !after[name]));
  const isLeft = (name: string): boolean =>
    (touched.includes(name) && !moved.includes(name)) ||
    (name === 'locked' && Boolean(after.locked)) ||
    (name === 'weight_kg' && touched.includes(PROFILE_WEIGHT) && found.weight_kg === after[PROFILE_WEIGHT]);
  return takesSeveral ? changedFields(after, found).filter(isLeft) : [];
}

export const wellnessResource: Resource<WellnessContent> = {
  name: 'wellness',
  access: {
    read: (scope, edits) =>
      Promise.all(
        edits.map(({ id = '', before, after }) => wellnessItem(scope, id, PROFILE_WEIGHT in { ...before, ...after })),
      ),
    refresh({ account, athlete, history }, edits) {
      history.noteWrite('wellness', { stale: edits.map(({ id = '' }) => ({ from: id, to: id })) });
      account.expireProfile(athlete.id);
    },
    update: ({ account, athlete }, { id: date, before, after }, { names }) =>
      writeWellness(account.api, athlete.id, { date, before, after, names }),
  },
  showing: { label: (_, __, date) => ({ weekday: date && weekday(date) }), show },
  verification: { touchedFieldsOnly: true, leftHalfway, keptElsewhere: [PROFILE_WEIGHT] },
  safety: {
    conflicts: implausible(async (after, { athlete, history, today }, { id: date = today }) => {
      const around = { from: addDays(date, -HISTORY_DAYS), to: earlier(addDays(date, HISTORY_DAYS), today) };
      return wellnessDoubts({ ...after, date }, await history.wellness(around), athlete);
    }),
    exposure({ id, before, after }, found) {
      if (!before?.locked || !after?.locked || found?.locked) return undefined;
      return `${id} was unlocked for the write and ${found ? 'is' : 'may be'} still unlocked, so a device can overwrite it. Finishing or undoing the change locks it again.`;
    },
    undoCaveat({ before = {}, after = {} }) {
      const added = changedFields(before, after).filter((name) => before[name] === undefined && name !== 'comments');
      if (added.length === 0) return undefined;
      return `Intervals.icu may refuse to ${added.includes('locked') ? 'unlock the day, or to ' : ''}clear a value that was empty before`;
    },
  },
};
