import { fetchEvents } from '../../intervals/events/fetch.ts';
import { resolveDate } from '../../lib/date-words.ts';
import { addDays } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { chooseRace, type Goal } from '../../planning/races.ts';
import { type Folder, planWeeks } from '../../training/records/library.ts';
import type { SchedulingScope } from '../scope.ts';
import { type Layout, layoutFrom } from './layout.ts';

const RACE_SEARCH_DAYS = 2 * 366;

type Timing = { start_date?: string; race?: string };

async function raceNamed(reference: string, { account, athlete, today }: SchedulingScope): Promise<Goal> {
  const events = await fetchEvents(account.api, athlete.id, { from: today, to: addDays(today, RACE_SEARCH_DAYS) });
  return chooseRace(reference, events, today);
}

/** A plan is whole weeks long, and one that ends on a race has its last day there. */
export async function layOut(
  plan: Folder,
  { start_date, race: reference }: Timing,
  scope: SchedulingScope,
): Promise<Layout> {
  if (!start_date === !reference) throw new UserError('Give either start_date or race.');
  if (plan.workouts.length === 0)
    throw new UserError(`The plan ${JSON.stringify(plan.name)} is empty: it has no workouts.`);
  if (!reference) return layoutFrom(plan, resolveDate(start_date ?? '', scope.today, 'future'));
  const { date, race } = await raceNamed(reference, scope);
  const inWeeks = layoutFrom(plan, addDays(date, 1 - planWeeks(plan) * 7));
  const [first, last] = [plan.workouts[0]?.day ?? 0, plan.workouts.at(-1)?.day ?? 0];
  if (first === 0 || last % 7 !== 0) return { ...inWeeks, race: race?.name };
  // Days 1 to 28 are more likely four weeks counted from 1 than five that end with six empty days.
  const text = `the plan has days ${first} to ${last}, so it is unclear where its weeks end. Day ${last} is put on race day; to have it six days before, give start_date ${inWeeks.start}`;
  const risks = [{ id: 'plan days', text, isRisk: true }];
  return { ...layoutFrom(plan, addDays(date, -last)), end: date, race: race?.name, risks };
}
