// Sessions that the plan makes room for and does not progress: fixed ones, strength and other sports.

import { weekday } from '../../lib/dates.ts';
import { sportOf } from '../../training/sports.ts';
import { workoutContext } from '../../workout/context.ts';
import { totalsOfSteps } from '../../workout/planned.ts';
import { writeDocument } from '../../workout/write.ts';
import { sizeOf, total } from '../amount.ts';
import { isHardSession } from '../hard-sessions.ts';
import type { RecentTraining } from '../recent-training.ts';
import { amountIn } from '../workout-amount.ts';
import type { Opening } from './days.ts';
import type { Diary } from './diary.ts';
import { isDiscipline } from './efforts.ts';
import type { OutlineWeek } from './outline.ts';
import { easySession } from './sessions.ts';
import { downTo, roundedDown, SMALLEST, styleOf } from './style.ts';

const USUAL_S = 2700;
/** Of the usual time, in any week but a loading one. */
const LIGHT = 0.7;
const STRENGTH_NOTES = {
  load: 'Squat, hinge, single-leg work, calves and trunk. Stop each set with a couple of reps in hand.',
  light: 'The usual lifts, with half the sets.',
};

function contentOf(
  recent: RecentTraining,
  { date, sport, family, workout }: Opening,
  seconds: number,
  isLight: boolean,
): { name: string; description?: string } {
  if (workout) return { name: `${weekday(date)} ${sport} session`, description: workout };
  if (sport === 'WeightTraining') return { name: 'Strength', description: STRENGTH_NOTES[isLight ? 'light' : 'load'] };
  if (!isDiscipline(family)) return { name: sport };
  const style = styleOf(family, recent);
  const written = easySession(style, Math.max(SMALLEST[family], roundedDown(style, seconds * style.rate)));
  return { name: written.name, description: writeDocument(written, workoutContext(recent.athlete, sport)) };
}

/** One is left out on a day that it does not fit, or on which it would be unsafe. */
export function addExtra(diary: Diary, opening: Opening, week: OutlineWeek): void {
  const { date, sport, family, workout, max_s, role } = opening;
  const { inputs, recent } = diary.timeline;
  const [isLight, isGym] = [week.kind !== 'load', sportOf(sport).movement === 'gym'];
  const seconds = downTo(Math.min(opening.seconds, (max_s ?? USUAL_S) * (isLight ? LIGHT : 1)), 300);
  const content = contentOf(recent, opening, seconds, isLight);
  const event = { id: 0, date, end_date: date, category: 'WORKOUT', sport, ...content };
  const { moving_s = seconds, ...totals } = totalsOfSteps(event, inputs.athlete);
  const size = sizeOf(amountIn({ ...event, ...totals, moving_s }, recent), family);
  const room = diary.roomIn(week.monday, family);
  const isSafe = isGym
    ? !diary.mustBeEasy(date)
    : size <= room.on(date) && sizeOf(total(room.sessions), family) + size <= room.week;
  const isHard = workout !== undefined && (role === 'hard' || isHardSession(event, inputs.athlete));
  const clashes =
    diary.mustBeEasy(date) ||
    diary.daysToRace(date) < 5 ||
    [-1, 1].some((offset) => diary.hardOn(date, offset).includes(family));
  if (!isSafe || (isHard && clashes) || moving_s > Math.min(diary.secondsOn(date, sport), max_s ?? moving_s)) return;
  if (isHard) diary.markHard(date, sport);
  diary.add({
    date,
    sport,
    ...content,
    role: role ?? (isHard ? 'hard' : 'easy'),
    isKey: false,
    isFixed: workout !== undefined,
    moving_s,
    ...totals,
  });
}
