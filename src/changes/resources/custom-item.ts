import { fetchActivities } from '../../intervals/activities/fetch.ts';
import {
  carriedOfCustomItem,
  createCustomItem,
  deleteCustomItem,
  fetchCustomItems,
  updateCustomItem,
} from '../../intervals/athlete/custom-items.ts';
import { fetchWellness } from '../../intervals/wellness/fetch.ts';
import type { Wires } from '../../intervals/wire/carried.ts';
import { ALL_TIME, addDays } from '../../lib/dates.ts';
import { folded } from '../../lib/text.ts';
import type { CustomItem } from '../../training/records/custom-items.ts';
import type { Edit } from '../change.ts';
import { contentOf } from '../compare.ts';
import type { Item, Resource, Scope } from '../resource.ts';

/** A value can be typed into a day to come, but the service may project a record for each such day that is asked for. */
const DAYS_AHEAD = 366;

type CustomItemContent = Omit<CustomItem, 'id'>;

export const customItemContent = ({ id, ...fields }: CustomItem): CustomItemContent => contentOf(fields);

/** Whether a wellness or activity field has a value. It guards a loss for good, so all time is read, and live. */
async function isInUse({ account, athlete, today }: Scope, { type, content }: CustomItem): Promise<boolean> {
  if (type !== 'INPUT_FIELD' && type !== 'ACTIVITY_FIELD') return false;
  const fetch = type === 'INPUT_FIELD' ? fetchWellness : fetchActivities;
  const records = await fetch(account.api, athlete.id, { from: ALL_TIME.from, to: addDays(today, DAYS_AHEAD) });
  return records.some(({ custom }) => custom?.[String(content?.code)] !== undefined);
}

async function read(
  scope: Scope,
  edits: Edit<CustomItemContent>[],
): Promise<Item<CustomItemContent, { inUse: boolean }>[]> {
  const doomed = new Set(edits.filter(({ after }) => !after).map(({ id }) => id));
  const wires: Wires = new Map();
  const items = (await fetchCustomItems(scope.account.api, scope.athlete.id, wires)).map(async (item) => ({
    id: item.id,
    content: customItemContent(item),
    carried: carriedOfCustomItem(wires.get(item.id)),
    source: { inUse: doomed.has(item.id) && (await isInUse(scope, item)) },
  }));
  return Promise.all(items);
}

/** Two fields with one code would hold the same values, and a new item of a name in use is likely a repeat. */
function twinOf(
  { id, result, before, after }: Edit<CustomItemContent>,
  items: Item<CustomItemContent>[],
): string | undefined {
  if (!after || result !== 'not_attempted') return undefined;
  const code = after.content?.code;
  const isNewCode = code !== undefined && (code !== before?.content?.code || after.type !== before?.type);
  const isAlike = ({ type, name = '', content }: CustomItemContent): boolean =>
    type === after.type &&
    ((isNewCode && content?.code === code) || (!before && folded(name) === folded(after.name ?? '')));
  const twin = items.find((item) => item.id !== id && isAlike(item.content));
  return twin && `Item ${twin.id} has this name or code already. Give it as item to edit it, or choose another.`;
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
    create: async ({ account, athlete }, [edit]) => [(await createCustomItem(account.api, athlete.id, edit)).id],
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
    contradiction: twinOf,
    loss: (_, { source }) => source.inUse && 'the values recorded in it',
    deletion: ({ source }) => (source.inUse ? { kept: 'values have been recorded in it' } : undefined),
    lostByRestore: ({ content: { type } }) => [type === 'INTERVAL_FIELD' && 'any values typed into it'],
    undoCaveat: ({ after }) =>
      after ? undefined : 'a restored item has a new id and must be added to its pages again',
  },
};
