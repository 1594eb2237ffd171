// The arguments that shape a plan, and those of the call that built it before.

import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { groupBy } from '../../lib/lists.ts';
import { givenFields } from '../../lib/objects.ts';
import { type Aim, aimOf } from '../../planning/build/aim.ts';
import { dayLimits } from '../../planning/build/given-week.ts';
import { FOCUSES } from '../../planning/build/programmes.ts';
import type { Origin } from '../../planning/repair/mending.ts';
import { LONGEST_SEASON_WEEKS } from '../../planning/season/weeks.ts';
import { earlierPlan } from '../../scheduling/built/plan-edits.ts';
import { fixedAmong, stampOf } from '../../scheduling/built/stamp.ts';
import { wishesBehind } from '../../scheduling/built/wishes.ts';
import type { SchedulingScope } from '../../scheduling/scope.ts';
import type { FitnessInputs } from '../../training/fitness/series.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { uncompiledWeek, weekArgument, withFixedDays } from './week-argument.ts';

const weekly = z.number().min(0.5).max(300).optional();

export const WISHES = {
  weeks: z.number().int().min(2).max(LONGEST_SEASON_WEEKS).optional().describe('Of a block; default 8'),
  focus: z.enum(FOCUSES).optional().describe('Default by race'),
  goal: z.string().max(20).optional().describe('Finish time, h:mm:ss'),
  start: weekly.describe('Week now; default history'),
  peak: weekly.describe('Biggest week: km or mi if running only, else hours'),
  week: weekArgument,
};
const wishesSchema = z.object(WISHES);
export type PlanWishes = z.output<typeof wishesSchema>;

export interface Asked {
  aim: Aim;
  /** Those given, over those kept. */
  wishes: PlanWishes;
  /** The names of those that come from the earlier plan. */
  kept: string[];
  /** Whether anything given differs from what the earlier plan was built with. */
  isNew: boolean;
}

/** A start is forgotten once its plan has begun. */
async function savedFor(
  scope: SchedulingScope,
  { events, today }: FitnessInputs,
  built: readonly CalendarEvent[],
): Promise<PlanWishes | undefined> {
  const saved = wishesSchema.safeParse(await wishesBehind(scope, built)).data;
  const hasBegun = events.some((event) => event.date < today && stampOf(event));
  return saved && { ...saved, start: hasBegun ? undefined : saved.start };
}

/** A plan for another focus keeps none. */
export async function askedOf(
  scope: SchedulingScope,
  inputs: FitnessInputs,
  race: string | undefined,
  args: PlanWishes,
): Promise<Asked> {
  const given: PlanWishes = givenFields({ ...args, week: args.week && withFixedDays(args.week, inputs.today) });
  const first = aimOf(inputs, { ...given, race });
  const built = earlierPlan(scope, inputs, first).built.filter((event) => !stampOf(event)?.race === !first.race);
  const earlier = await savedFor(scope, inputs, built);
  // A plan for another day may be for another kind of race.
  const takesFocus = !given.focus && built.some((event) => stampOf(event)?.race === first.race?.date);
  const saved: PlanWishes = earlier && (takesFocus || earlier.focus === first.focus) ? givenFields(earlier) : {};
  const wishes = { ...saved, ...given };
  const { focus = first.focus, weeks } = wishes;
  const again = first.race ? { race: first.date, weeks: first.weeks } : { race, weeks };
  const aim = saved.focus ? aimOf(inputs, { ...again, focus }) : first;
  return {
    aim,
    wishes,
    kept: Object.keys(saved).filter((name) => !(name in given) && name !== 'focus'),
    isNew: !isDeepStrictEqual(wishes, saved),
  };
}

/** Of the built plans that lie ahead. Each one's week holds until the next begins. `isKnown` is false where the journal lacks one. */
export async function originOf(scope: SchedulingScope, inputs: FitnessInputs): Promise<Origin & { isKnown: boolean }> {
  const { events, today } = inputs;
  const built = events
    .filter((event) => event.date >= today && stampOf(event))
    .sort((a, b) => a.date.localeCompare(b.date));
  const plans = await Promise.all(
    [...groupBy(built, (event) => stampOf(event)?.race).values()].map(async (own) => {
      const saved = await savedFor(scope, inputs, own);
      return { saved, from: own[0]?.date ?? today, limitOn: dayLimits(uncompiledWeek(saved?.week ?? [], today)) };
    }),
  );
  const [first] = plans;
  return {
    builtFor: (event) => stampOf(event)?.race,
    fixed: fixedAmong(events),
    week: first && {
      limitOn: (date) => (plans.findLast(({ from }) => from <= date) ?? first).limitOn(date),
      binds: built.filter((event) => stampOf(event)?.isIntact).map(({ id }) => id),
    },
    isKnown: plans.every(({ saved }) => saved),
  };
}
