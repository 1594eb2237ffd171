// A restore of something that has been made again since its delete.

import { type Change, type Conflict, type Create, isCreate, isPending } from './change.ts';
import type { Engine } from './engine.ts';
import { described, nameOfItem, type Obstacle, type Sighting } from './obstacles.ts';
import type { Item } from './resource.ts';
import { isSame } from './sameness.ts';

/** The other items that could be taken for the one that an edit creates. */
export function standIns({ resource, items }: Sighting, edit: Create): Item[] {
  const { standsFor, madeBy } = resource.verification;
  return items.filter((item) => item.id !== edit.id && (standsFor?.(item.content, edit.after) ?? madeBy?.(item, edit)));
}

/** A namesake is plainly the same thing. Anything else may be one that the user wants beside it. */
type Double = Obstacle & { otherId: string; isNamesake: boolean };

export async function doubledRestores({ journal }: Engine, change: Change, sightings: Sighting[]): Promise<Double[]> {
  const doubles: Double[] = [];
  for (const sighting of sightings) {
    const restores = sighting.edits.filter(isCreate).filter(isPending);
    // An item that is named just like one of the restores stands for that one, and not for its neighbours.
    const isNamedAs = (edit: Create, { id, content }: Item): boolean =>
      isSame(edit.label, sighting.resource.showing.label(content, sighting.scope, id));
    const mayStandFor = (edit: Create, item: Item): boolean =>
      isNamedAs(edit, item) || !restores.some((other) => isNamedAs(other, item));
    for (const edit of restores) {
      const found = standIns(sighting, edit).filter((item) => !change.edits.some(({ id }) => id === item.id));
      if (!edit.besides || found.length === 0) continue;
      const known = await Promise.all(edit.besides.map((id) => journal.currentId(edit, id)));
      for (const item of found.filter((one) => !known.includes(one.id) && mayStandFor(edit, one))) {
        const text = `may be doubled: the account already has ${nameOfItem(sighting, item)}, which came after the delete`;
        doubles.push({ edit, text, otherId: item.id, isNamesake: isNamedAs(edit, item) });
      }
    }
  }
  return doubles;
}

export const conflictOfDouble = (double: Double): Conflict => ({
  id: `${double.edit.athlete} ${double.edit.position} doubles ${double.otherId}`,
  text: `${described(double)}${double.isNamesake ? ' (undo_change with skip_edited leaves it out)' : ''}`,
});
