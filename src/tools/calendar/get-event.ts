import { round } from '../../lib/numbers.ts';
import { pairings } from '../../training/records/calendar.ts';
import { idArgument } from '../kit/arguments/vocabulary.ts';
import { findEvent } from '../kit/lookups/event.ts';
import { eventRow } from '../kit/replies/event-rows.ts';
import { tableIfAny } from '../kit/replies/table.ts';
import { defineTool } from '../kit/tool.ts';

export const getEvent = defineTool({
  name: 'get_event',
  title: 'One calendar entry in full',
  description: "One calendar entry in full. Use for a planned workout's steps and notes; ids come from list_events.",
  effect: 'read',
  toolset: 'full',
  phrases: [
    'steps of a planned workout',
    "what exactly is in thursday's session, its targets and instructions",
    'race details',
    'read a calendar note or description',
    'open one calendar entry or item by its id',
  ],
  input: { id: idArgument.describe('Event id') },
  async handler({ id }, context) {
    const { athlete, history, today } = context;
    const event = await findEvent(context, id);
    const day = { from: event.date, to: event.date };
    // Only the list and the activity show a pairing.
    const paired =
      event.date <= today ? pairings(await history.events(day, 0), await history.activities(day)) : undefined;
    return {
      ...eventRow(event, athlete),
      name: event.name,
      description: event.description,
      intensity_factor: round(event.intensity_factor, 2),
      paired_activity: paired?.get(id),
      indoor: event.indoor,
      target: event.target,
      tags: event.tags,
      color: event.color,
      carbs_g_per_h: event.carbs_per_hour,
      can_train_sports: event.can_train_sports,
      hide_from_athlete: event.hide_from_athlete,
      athlete_cannot_edit: event.athlete_cannot_edit,
      plan: event.plan_name,
      fitness_days: event.fitness_days,
      fatigue_days: event.fatigue_days,
      fitness: event.fitness,
      fatigue: event.fatigue,
      eftp_w: event.eftp_w,
      push_errors: tableIfAny(event.push_errors ?? []),
    };
  },
});
