import { UserError } from './errors.ts';
import { folded, quoted } from './text.ts';

interface Named {
  id: string | number;
  name?: string;
}

/** The one item with this id, else this name, else all these words in its name. Failing that, lists the candidates. */
export function chooseByName<Item extends Named>(
  reference: string,
  items: readonly Item[],
  what: string,
  more?: (item: Item) => object,
): Item {
  const wanted = folded(reference);
  const tests: ((name: string, item: Item) => boolean)[] = [
    (_, item) => String(item.id) === reference.trim(),
    (name) => name === wanted,
    (name) => wanted !== '' && wanted.split(' ').every((word) => name.includes(word)),
  ];
  const found = tests
    .map((test) => items.filter((item) => test(folded(item.name ?? ''), item)))
    .find(({ length }) => length > 0);
  if (found?.[0] && found.length === 1) return found[0];
  const candidates = JSON.stringify(
    (found ?? items).slice(0, 25).map((item) => ({ id: item.id, name: item.name, ...more?.(item) })),
  );
  const asked = quoted(reference, 60);
  throw new UserError(
    found
      ? `${asked} matches more than one ${what}. Give one of these ids: ${candidates}`
      : `No ${what} matches ${asked}. ${items.length > 0 ? `Choose from: ${candidates}` : 'There are none.'}`,
  );
}
