// The weekly amounts that were asked for, beside those that the plan holds.

import { startOfWeek } from '../../lib/dates.ts';
import { groupBy } from '../../lib/lists.ts';
import { sum } from '../../lib/numbers.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { matchesSport } from '../../training/sports.ts';
import type { RecentTraining } from '../recent-training.ts';
import { amountIn } from '../workout-amount.ts';
import type { Aim } from './aim.ts';
import type { OutlineWeek, Volume } from './outline.ts';

/** Sessions come in round sizes, so a week is never exact. */
const NEAR = 0.1;

/** What the plan holds in place of each amount that it does not meet. */
export function unmetVolume(
  asked: Volume,
  { sports }: Aim,
  weeks: readonly OutlineWeek[],
  sessions: readonly CalendarEvent[],
  recent: RecentTraining,
): { part: keyof Volume; held: number; isLess: boolean }[] {
  const own = sessions.filter(({ sport }) => matchesSport(sport, sports));
  const size = (one: CalendarEvent): number => amountIn(one, recent)[sports.join() === 'Run' ? 'metres' : 'seconds'];
  const byWeek = groupBy(own, ({ date }) => startOfWeek(date));
  const sizeIn = ({ monday }: OutlineWeek): number => sum((byWeek.get(monday) ?? []).map(size));
  const first = weeks.find(({ kind }) => kind === 'load') ?? weeks.find(({ isLeadIn }) => !isLeadIn);
  const holds = { start: first ? sizeIn(first) : 0, peak: Math.max(0, ...weeks.map(sizeIn)) };
  return (['start', 'peak'] as const).flatMap((part) => {
    const [wanted, held] = [asked[part], holds[part]];
    return wanted && Math.abs(held / wanted - 1) > NEAR ? [{ part, held, isLess: held < wanted }] : [];
  });
}
