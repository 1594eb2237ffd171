import * as z from 'zod';
import { type IsoDate, WEEKDAYS } from '../../lib/dates.ts';
import { ROLES, type WeekEntry } from '../../planning/build/given-week.ts';
import { forEntry } from '../../scheduling/entries/planned.ts';
import { checkAmountOfText, type Mend, WorkoutChecker } from '../../scheduling/entries/workout-checker.ts';
import { sportName } from '../kit/arguments/vocabulary.ts';
import type { Context } from '../kit/context.ts';
import { daysIn } from './arguments.ts';

const entry = z.strictObject({
  day: z.string().trim().max(90).describe('Mon, a date or date..date'),
  sport: sportName.optional().describe('E.g. Run'),
  role: z.enum(ROLES).optional().describe('Default any'),
  max_minutes: z.number().min(1).max(1440).optional().describe('Limit'),
  workout: z.string().optional().describe('Fixed steps'),
});

export const weekArgument = z
  .array(entry)
  .max(60)
  .optional()
  .describe('Each session of their week, or only rest days, limits and fixed sessions');

const WEEKDAY = /^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?s?$/i;

type Entry = z.output<typeof entry>;

/** With days such as `tomorrow` as dates, so that they mean the same when read later. */
export const withFixedDays = (week: readonly Entry[], today: IsoDate): Entry[] =>
  week.map((one, index) => {
    if (WEEKDAY.test(one.day)) return one;
    const { from, to } = forEntry('week', index, () => daysIn(one.day, today));
    return { ...one, day: `${from}..${to}` };
  });

/** With a fixed session's text as it was given. */
export const uncompiledWeek = (given: readonly Entry[], today: IsoDate): WeekEntry[] =>
  given.map(({ day, max_minutes, ...rest }, index) => ({
    ...rest,
    on: WEEKDAY.test(day)
      ? WEEKDAYS.findIndex((name) => day.toLowerCase().startsWith(name.toLowerCase()))
      : forEntry('week', index, () => daysIn(day, today)),
    max_s: max_minutes && 60 * max_minutes,
  }));

/** `mainSport` is that of a fixed session which names none. */
export function weekEntries(context: Context, given: Entry[], mainSport: string): { week: WeekEntry[]; mends: Mend[] } {
  const { athlete, today } = context;
  checkAmountOfText(given);
  const checker = new WorkoutChecker(context);
  const week = uncompiledWeek(given, today).map((one, index) => {
    const { workout, role, sport = role === 'strength' ? 'WeightTraining' : mainSport } = one;
    const setting = { athlete, sport, name: given[index]?.day ?? '' };
    return { ...one, workout: workout && forEntry('week', index, () => checker.compile(workout, setting)) };
  });
  return { week, mends: checker.finish() };
}
