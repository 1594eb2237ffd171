import { fetchActivities } from '../../intervals/activities/fetch.ts';
import {
  createCustomItem,
  deleteCustomItem,
  fetchCustomItems,
  updateCustomItem,
} from '../../intervals/athlete/custom-items.ts';
import { fetchWellness } from '../../intervals/wellness/fetch.ts';
import { ALL_TIME, addDays, daysUpTo } from '../../lib/dates.ts';
import type { CustomValues } from '../../training/records/activity.ts';
import type { CustomItem } from '../../training/records/custom-items.ts';
import type { Edit } from '../change.ts';
import { contentOf } from '../compare.ts';
import type { Item, Resource, Scope } from '../resource.ts';
import { lostWithItem } from './conflicts.ts';

type CustomItemContent = Omit<CustomItem, 'id'>;

export const customItemContent = ({ id, ...fields }: CustomItem): CustomItemContent => contentOf(fields);

/** Whether a wellness or activity field has a value. The last year is read live, since the mirror may be behind. */
async function isInUse({ account, athlete, history, today }: Scope, { type, content }: CustomItem): Promise<boolean> {
  if (type !== 'INPUT_FIELD' && type !== 'ACTIVITY_FIELD') return false;
  const [fetch, kind] =
    type === 'INPUT_FIELD' ? [fetchWellness, 'wellness' as const] : [fetchActivities, 'activities' as const];
  const hasValue = (records: readonly { custom?: CustomValues }[]): boolean =>
    records.some(({ custom }) => custom?.[String(content?.code)] !== undefined);
  const year = daysUpTo(addDays(today, 1), 366);
  return (
    hasValue(await fetch(account.api, athlete.id, year)) ||
    hasValue(await history[kind]({ from: ALL_TIME.from, to: addDays(year.from, -1) }))
  );
}

async function read(
  scope: Scope,
  edits: Edit<CustomItemContent>[],
): Promise<Item<CustomItemContent, { inUse: boolean }>[]> {
  const doomed = new Set(edits.filter(({ after }) => !after).map(({ id }) => id));
  const items = (await fetchCustomItems(scope.account.api, scope.athlete.id)).map(async (item) => ({
    id: item.id,
    content: customItemContent(item),
    source: { inUse: doomed.has(item.id) && (await isInUse(scope, item)) },
  }));
  return Promise.all(items);
}

/** A custom field, chart, stream, panel or set of zones. */
export const customItemResource: Resource<CustomItemContent, { inUse: boolean }> = {
  name: 'custom_item',
  access: {
    read,
    refresh({ account, athlete, history }) {
      account.expireProfile(athlete.id);
      history.expireDocuments('custom_items');
    },
    create: async ({ account, athlete }, [{ after }]) => [(await createCustomItem(account.api, athlete.id, after)).id],
    update: ({ account, athlete }, { id, before, after }, { names }) =>
      updateCustomItem(account.api, { id: athlete.id, itemId: Number(id) }, { before, after, names }),
    remove: ({ account, athlete }, { id }) => deleteCustomItem(account.api, { id: athlete.id, itemId: Number(id) }),
  },
  showing: {
    label: ({ name, type }) => ({ name: name?.slice(0, 80), type }),
    show: ({ content = {}, ...rest }) => ({
      ...rest,
      ...Object.fromEntries(
        Object.entries(content).map(([key, value]) => [
          `content.${key}`,
          typeof value === 'object' ? JSON.stringify(value) : value,
        ]),
      ),
    }),
  },
  verification: {
    touchedFieldsOnly: true,
    madeBy: ({ content }, { after }) => content.name === after.name && content.type === after.type,
    hasNamesakes: true,
  },
  safety: {
    losses: lostWithItem(read, ({ source }) => (source.inUse ? 'the values recorded in it' : undefined)),
    deletion: ({ source }) => (source.inUse ? { kept: 'values have been recorded in it' } : undefined),
    undoCaveat: ({ after }) =>
      after ? undefined : 'a restored item has a new id and must be added to its pages again',
  },
};
