import * as z from 'zod';
import { UserError } from '../../lib/errors.ts';
import { eventEdit, eventSummary } from '../../scheduling/event-edits.ts';
import { clearArgument, refuseSetAndCleared, sportName } from '../kit/arguments/vocabulary.ts';
import { targetArgument } from '../kit/arguments/workout-fields.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import { selectEvents, selectionArguments } from './select-events.ts';

const flag = (description: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(description);

export const updateEventOptions = defineChangeTool({
  name: 'update_event_options',
  title: 'Colour, hide, lock or limit calendar entries',
  description: 'Previews event options. Use for colour, availability, fuel, hiding or locking; else plan_events.',
  toolset: 'full',
  phrases: [
    'hide or reveal workouts for my athlete',
    'lock workouts so they cannot be edited',
    'change the colour of events to red, green or blue',
    'limited availability or training time while travelling',
    'show or leave off the fitness chart',
    'visible, hidden, unlock',
    'they should not see it yet',
    'carbs per hour of a planned session',
    'target heart rate rather than pace',
  ],
  input: {
    ...selectionArguments,
    color: z
      .string()
      .regex(/^(#[\da-f]{6}|[a-z]{3,20})$/i, 'give #rrggbb or a name')
      .optional()
      .describe('#rrggbb or a name'),
    availability: z.enum(['normal', 'limited', 'unavailable']).optional().describe('Of the days it covers'),
    max_minutes: z.number().int().min(1).max(1440).optional().describe('Most training a day'),
    can_train_sports: z.array(sportName).max(60).optional().describe('Sports possible, if limited'),
    target: targetArgument,
    carbs_per_hour: z.number().int().min(1).max(300).optional().describe('Fuel in grams'),
    hide_from_athlete: flag('Only coaches see it'),
    athlete_cannot_edit: flag('Locks it'),
    show_as_note: flag('Drawn as a note'),
    not_on_fitness_chart: flag('Leaves it off'),
    show_on_ctl_line: flag('Marks the fitness line'),
    clear: clearArgument(['color', 'max_minutes', 'can_train_sports', 'carbs_per_hour']),
  },
  async handler(args, context) {
    const { ids, from, to, sport, max_minutes, clear, ...options } = args;
    refuseSetAndCleared(args, clear);
    const fields = {
      ...options,
      max_training_s: max_minutes && max_minutes * 60,
      availability: options.availability ?? (max_minutes || options.can_train_sports ? 'limited' : undefined),
      cleared: clear?.map((name) => (name === 'max_minutes' ? 'max_training_s' : name)),
    };
    if (Object.values(fields).every((value) => value === undefined))
      throw new UserError('Give at least one option to set, or name one in clear.');
    const edits = (await selectEvents(context, { ids, from, to, sport })).map((event) =>
      eventEdit(context, event, fields),
    );
    return { summary: eventSummary(edits), edits };
  },
});
