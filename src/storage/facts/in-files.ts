import { createHash } from 'node:crypto';
import { mkdir, readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf, UserError } from '../../lib/errors.ts';
import { fileStem, isUtf8Text } from '../files.ts';
import { unlessAbsent, withFileLock } from '../replace-file.ts';
import { checkRoomFor, type FactStore, type FactsKey, MAX_FACTS_BYTES } from './fact-store.ts';

const FILES = { facts: 'PERSONAL.md', earlier: 'EARLIER.md', saves: 'saves.json' };

async function readText(path: string): Promise<string | undefined> {
  const status = await unlessAbsent(stat(path));
  if (!status) return undefined;
  if (!status.isFile()) throw new UserError(`${path} is not a regular file.`);
  if (status.size > MAX_FACTS_BYTES)
    throw new UserError(`${path} is larger than the limit of ${MAX_FACTS_BYTES / 1000} kB. Shorten it.`);
  const bytes = await readFile(path);
  if (isUtf8Text(bytes)) return bytes.toString();
  throw new UserError(`${path} is not UTF-8 text. Save it again with the encoding UTF-8.`);
}

function explained<T>(path: string, work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    if (error instanceof UserError) throw error;
    throw new UserError(`${path} cannot be used (${codeOf(error)}). Check its permissions and the space on its disk.`);
  });
}

/** A `PERSONAL.md` for each athlete under `folder`. The default athlete's is `ownFile`, if the user has named one. */
export function factsInFiles(folder: string, ownFile?: string): FactStore {
  function pathOf({ owner, athlete, isDefault, beside }: FactsKey): string {
    if (ownFile && isDefault && !beside) return ownFile;
    const digest = createHash('sha256').update(`${owner} ${athlete}`).digest('hex');
    return join(folder, `${fileStem(athlete)}-${digest.slice(0, 16)}`, FILES[beside ?? 'facts']);
  }

  return {
    pathOf,
    read: (key) => explained(pathOf(key), readText(pathOf(key))),
    async update(key, edit) {
      const path = pathOf(key);
      await explained(path, mkdir(dirname(path), { recursive: true, mode: 0o700 }));
      const work = withFileLock(path, async (target, replace) => {
        const before = await readText(target);
        const edited = edit(before);
        checkRoomFor(edited.text);
        if (edited.text !== before) await replace(edited.text);
        return edited;
      });
      return explained(path, work);
    },
  };
}
