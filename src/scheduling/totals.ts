import { totalsOnceSaved } from '../changes/resources/event-content.ts';
import type { EventFields } from '../intervals/events/write.ts';
import { round } from '../lib/numbers.ts';
import type { Athlete } from '../training/records/athlete.ts';
import { type Entries, sportDistance } from '../training/shown.ts';
import { minutes } from '../training/units.ts';
import { wholeDistance } from '../workout/distance.ts';
import { FROM_STEPS, followingSteps, stepsOf } from '../workout/planned.ts';

/** The totals that the service will work out afresh after an edit, and that the edit does not give. */
export function outdatedTotals(
  before: EventFields,
  after: EventFields,
  given: EventFields,
  athlete: Athlete,
): (typeof FROM_STEPS)[number][] {
  const [steps, oldSteps] = [after, before].map((content) => JSON.stringify(stepsOf(content)));
  const hasNewThresholds = after.sport !== before.sport || after.indoor !== before.indoor;
  const redone = steps !== oldSteps ? FROM_STEPS : hasNewThresholds ? followingSteps(before, athlete) : [];
  return redone.filter((field) => given[field] === undefined);
}

/** Time, distance and load as they will be once saved, for a row. */
export function savedTotals(fields: EventFields, athlete: Athlete): Entries {
  const { moving_s, distance_m, load } = totalsOnceSaved(fields, athlete);
  return {
    moving_min: minutes(moving_s),
    ...sportDistance(wholeDistance({ ...fields, distance_m }, athlete), fields.sport, athlete),
    load: round(load),
  };
}
