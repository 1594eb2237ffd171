import { round, sum } from '../../../lib/numbers.ts';
import { excerpt } from '../../../lib/text.ts';
import type { Athlete } from '../../../training/records/athlete.ts';
import { type Folder, type LibraryWorkout, planWeeks } from '../../../training/records/library.ts';
import { sportDistance } from '../../../training/shown.ts';
import { hours, minutes } from '../../../training/units.ts';
import { splitDescription } from '../../../workout/description.ts';
import { wholeDistance } from '../../../workout/distance.ts';
import type { Reply } from '../tool.ts';

export function folderRow(folder: Folder): Reply {
  const { id, name, type, workouts } = folder;
  const plan = type === 'PLAN' && {
    weeks: planWeeks(folder),
    time_h: hours(sum(workouts.map(({ moving_s = 0 }) => moving_s))),
    load: round(sum(workouts.map(({ load = 0 }) => load))),
  };
  return { id, name: excerpt(name, 100), workouts: workouts.length, ...plan };
}

export function workoutRow(workout: LibraryWorkout, athlete: Athlete, withText: boolean): Reply {
  const { id, day, time, sport, name, tags, indoor, target, color, description = '' } = workout;
  const parts = withText ? splitDescription(description) : undefined;
  return {
    id,
    day,
    start_time: time,
    sport,
    name: excerpt(name, 80),
    moving_min: minutes(workout.moving_s),
    ...sportDistance(wholeDistance({ ...workout, category: 'WORKOUT' }, athlete), sport, athlete),
    load: round(workout.load),
    tags,
    ...(parts && { indoor, target, color, workout: parts.workout || undefined, notes: parts.notes || undefined }),
  };
}
