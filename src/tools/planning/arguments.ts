// Arguments that several planning tools take.
import * as z from 'zod';
import { isPending } from '../../changes/change.ts';
import { changeNamed } from '../../changes/commit.ts';
import { resolveRange } from '../../lib/date-words.ts';
import { type DateRange, type IsoDate, within } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { withEdits } from '../../scheduling/event-edits.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { engineFor } from '../kit/changes/engine.ts';
import type { Context } from '../kit/context.ts';

export const raceArgument = (usual: string): z.ZodOptional<z.ZodString> =>
  z.string().trim().max(200).optional().describe(`Date, name or next (A race first); ${usual}`);

export const daysOffArgument = z
  .array(z.string().max(90))
  .max(100)
  .default([])
  .describe('Days without training: date or date..date');

/** Reads a date or `date..date`. */
export function daysIn(text: string, today: IsoDate, leaning: 'past' | 'future' = 'future'): DateRange {
  const [, from = text, to = from] = /^(.+?)(?:\.\.| to )(.+)$/.exec(text) ?? [];
  return resolveRange({ from, to }, today, 1, leaning);
}

/** Refuses days that lie wholly outside those planned, since they would seem to cost nothing. */
export function checkPlanned(name: string, days: DateRange, planned: DateRange): void {
  if (days.to < planned.from || days.from > planned.to)
    throw new UserError(
      `${name} has ${days.from}, outside the days from ${planned.from} to ${planned.to}. Leave it out, or move the end.`,
    );
}

/** Whether a date is among the days or spans given. */
export function daysOffTest(texts: readonly string[], today: IsoDate, last: IsoDate): (date: IsoDate) => boolean {
  const ranges = texts.map((text) => daysIn(text, today));
  for (const days of ranges) checkPlanned('days_off', days, { from: today, to: last });
  return (date) => ranges.some((range) => within(date, range));
}

export const changeArgument = z.string().max(200).optional().describe('A preview to take as committed');

/** The events as they would be once a previewed change is committed. */
export async function withChange(
  context: Context,
  events: readonly CalendarEvent[],
  changeId: string | undefined,
): Promise<readonly CalendarEvent[]> {
  if (changeId === undefined) return events;
  const { edits } = await changeNamed(await engineFor(context), changeId);
  const own = edits.filter(({ resource, athlete }) => resource === 'event' && athlete === context.athlete.id);
  if (own.length === 0)
    throw new UserError("That change does not touch this athlete's calendar. If it is another's, give `athlete`.");
  if (!own.some(isPending)) context.note('That change has nothing left to write, so this is the calendar as it is.');
  return withEdits(context, events, own.filter(isPending));
}
