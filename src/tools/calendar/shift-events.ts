import * as z from 'zod';
import { UserError } from '../../lib/errors.ts';
import { shiftedEvents } from '../../scheduling/shift.ts';
import { calendarEffect } from '../kit/changes/calendar-effect.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { selectEvents, selectionArguments } from './select-events.ts';

export const shiftEvents = defineChangeTool({
  name: 'shift_events',
  title: 'Move or copy planned workouts',
  description:
    'Previews moving or copying events by days or weeks, stepping past race days. Use to postpone a block or repeat a week.',
  toolset: 'full',
  phrases: [
    'push my plan back or bring it forward',
    'move, reschedule or postpone workouts by a few days',
    'duplicate or repeat this week',
    'copy last week to next week',
    'slide everything a day later or earlier',
    'race was delayed',
    'bump the whole block by some days',
  ],
  input: {
    ...selectionArguments,
    days: z.number().int().min(-730).max(730).default(0).describe('Days later; negative is earlier'),
    weeks: z.number().int().min(-104).max(104).default(0).describe('Weeks, added to days'),
    copies: z.number().int().min(0).max(52).default(0).describe('Copy this many times instead of moving'),
  },
  async handler({ days, weeks, copies, ...selection }, context) {
    const step = days + 7 * weeks;
    if (step === 0) throw new UserError('Give days or weeks to shift by.');
    const plan = await shiftedEvents(context, await selectEvents(context, selection), step, copies);
    return { ...plan, details: await calendarEffect(context, plan.edits) };
  },
});
