import * as z from 'zod';
import type { MODEL_VALUES } from '../../../scheduling/entries/event.ts';
import { CATEGORIES } from '../../../training/records/calendar.ts';
import { SYNTAX_GUIDE } from '../../../workout/guide.ts';
import { clearArgument, dateArgument, idArgument, raceSport } from './vocabulary.ts';
import { amountArguments, indoorArgument, notesText, tagsArgument } from './workout-fields.ts';

const modelValue = z.number().min(0).max(2000).optional();

export const eventEntry = z.strictObject({
  id: idArgument.optional().describe('To edit an event'),
  key: z.string().max(200).optional().describe('Your stable name for it'),
  date: dateArgument('May add a time: 2026-03-01T07:00'),
  end_date: dateArgument('Last day, if several'),
  category: z.enum(CATEGORIES).optional().describe('Default WORKOUT'),
  sport: raceSport.optional().describe('For workouts and races'),
  name: z.string().trim().max(200).optional().describe('Default the sport'),
  workout: z.string().optional().describe(SYNTAX_GUIDE),
  notes: notesText.optional().describe('Replaces the prose; steps stay'),
  add_notes: notesText.optional().describe('Appends to the prose'),
  ...amountArguments,
  indoor: indoorArgument,
  tags: tagsArgument,
  values: z
    .strictObject({
      eftp_w: modelValue.describe('Watts'),
      fitness: modelValue.describe('CTL'),
      fatigue: modelValue.describe('ATL'),
      fitness_days: modelValue.describe('Days'),
      fatigue_days: modelValue.describe('Days'),
    } satisfies Record<(typeof MODEL_VALUES)[number], unknown>)
    .optional()
    .describe('For SET_ and FITNESS_DAYS'),
  availability: z
    .enum(['normal', 'limited', 'unavailable'])
    .optional()
    .describe('Of its days; a new absence is unavailable, or limited to minutes a day'),
  clear: clearArgument(['workout', 'notes', 'minutes', 'distance', 'load', 'tags', 'time']),
});
