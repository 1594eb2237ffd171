import { isNamedAsRace, USUAL_WITHIN_DAYS, wasRace } from '../analysis/races.ts';
import { ifReachable } from '../intervals/errors.ts';
import { addDays, earlier } from '../lib/dates.ts';
import type { Activity } from '../training/records/activity.ts';
import type { AthleteHistory } from './history.ts';

/** Activities in order, with `race` also on the races that nobody marked. Only a race's name loads the weeks around it. */
export async function withRaces(
  { history, today }: AthleteHistory,
  activities: readonly Activity[],
): Promise<readonly Activity[]> {
  const named = activities.filter((activity) => !activity.race && isNamedAsRace(activity));
  const [first, last] = [named[0], named.at(-1)];
  if (!first || !last) return activities;
  const weeks = {
    from: addDays(first.date, -USUAL_WITHIN_DAYS),
    to: earlier(today, addDays(last.date, USUAL_WITHIN_DAYS)),
  };
  const around = (await ifReachable(history.activities(weeks))) ?? activities;
  const besides = ({ id }: Activity): Activity[] => around.filter((other) => other.id !== id);
  const races = new Set(named.filter((activity) => wasRace(activity, besides(activity))));
  return activities.map((activity) => (races.has(activity) ? { ...activity, race: true } : activity));
}
