import { fetchFolders } from '../../intervals/library/fetch.ts';
import {
  carriedOfFolder,
  createFolder,
  deleteFolder,
  type FolderFields,
  updateFolder,
} from '../../intervals/library/write.ts';
import type { Wires } from '../../intervals/wire/carried.ts';
import type { Folder } from '../../training/records/library.ts';
import type { Content } from '../change.ts';
import type { Item, Resource, Scope } from '../resource.ts';
import { contentHash, expireLibrary, folderContent } from './library-content.ts';

async function folderItems<Fields extends Content>(
  { account, athlete }: Scope,
  content: (folder: Folder) => Fields,
): Promise<Item<Fields, Folder>[]> {
  const wires: Wires = new Map();
  const folders = await fetchFolders(account.api, athlete.id, wires);
  return folders.map((folder) => ({
    id: String(folder.id),
    content: content(folder),
    source: folder,
    carried: carriedOfFolder(wires.get(String(folder.id))),
  }));
}

const label = ({ name }: FolderFields): { name?: string } => ({ name: name?.slice(0, 80) });

/** A folder or plan, without its workouts. */
export const folderResource: Resource<FolderFields, Folder> = {
  name: 'folder',
  access: {
    read: (scope) => folderItems(scope, folderContent),
    refresh: expireLibrary,
    create: async ({ account, athlete }, [edit]) => [String(await createFolder(account.api, athlete.id, edit))],
    update: ({ account, athlete }, { id }, { set, names }) =>
      updateFolder(account.api, athlete.id, Number(id), set, names),
    remove: ({ account, athlete }, { id }) => deleteFolder(account.api, athlete.id, Number(id)),
  },
  showing: { label },
  verification: {
    madeBy: ({ content }, { after }) => content.name === after.name && content.type === after.type,
    hasNamesakes: true,
  },
  safety: {
    deletion: ({ source }) => (source.shared_with ? { kept: 'it is shared, which could not be restored' } : undefined),
    holds: ({ source }) => source.workouts.map(({ id }) => ({ resource: 'workout', id: String(id) })),
    loss: ({ after }, { source }) => (!after && source.shared_with ? 'whom it is shared with' : undefined),
  },
};

type FolderState = { name?: string; content_hash: string };

export const folderState = (folder: Folder): FolderState => ({ ...label(folder), content_hash: contentHash(folder) });

/** A folder together with all its workouts. It is only ever a guard, which also notices a workout that was added. */
export const wholeFolderResource: Resource<FolderState, Folder> = {
  name: 'whole_folder',
  access: { read: (scope) => folderItems(scope, folderState), refresh: expireLibrary },
  showing: { label },
  verification: {},
  safety: {},
};
