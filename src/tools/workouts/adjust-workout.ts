import * as z from 'zod';
import { checkMayWrite } from '../../changes/policy.ts';
import { resolveDate } from '../../lib/date-words.ts';
import { UserError } from '../../lib/errors.ts';
import { present } from '../../lib/lists.ts';
import { excerpt } from '../../lib/text.ts';
import { eventEdit, eventSummary, eventsById } from '../../scheduling/event-edits.ts';
import { liveWorkouts } from '../../scheduling/find-workouts.ts';
import type { CalendarEvent } from '../../training/records/calendar.ts';
import { matchesSport } from '../../training/sports.ts';
import { type Adjustment, adjustWorkout } from '../../workout/adjust/adjust.ts';
import { renamed } from '../../workout/adjust/rename.ts';
import { compileOrThrow } from '../../workout/compile/compile.ts';
import { workoutContext } from '../../workout/context.ts';
import { editDescription, splitDescription } from '../../workout/description.ts';
import { storedWorkout } from '../../workout/stored.ts';
import { steadySpeed } from '../../workout/usual-speed.ts';
import { dateArgument, idArgument, sportName } from '../kit/arguments/vocabulary.ts';
import { propose } from '../kit/changes/propose.ts';
import type { Context } from '../kit/context.ts';
import { feasibilityEntries } from '../kit/lookups/feasibility.ts';
import { findingTable, targetTable, totalEntries } from '../kit/replies/workout-entries.ts';
import { defineTool, type Reply } from '../kit/tool.ts';

async function workoutOn(context: Context, day: string, sport: string | undefined): Promise<CalendarEvent> {
  const date = resolveDate(day, context.today, 'future');
  const workouts = await liveWorkouts(context, { from: date, to: date }, sport);
  const [only, ...others] = workouts;
  if (!only)
    throw new UserError(`No ${sport ? `${sport} ` : ''}workout is planned on ${date}. list_events shows the calendar.`);
  if (others.length === 0) return only;
  const candidates = workouts.slice(0, 10).map(({ id, sport, name }) => ({ id, sport, name: excerpt(name, 60) }));
  throw new UserError(`${date} has several workouts. Give the event_id of one: ${JSON.stringify(candidates)}`);
}

async function adjusted(
  context: Context,
  text: string,
  { id, sport, indoor, name }: Partial<CalendarEvent>,
  how: Adjustment,
): Promise<{ workout: string; name?: string; changed: boolean; details: Reply }> {
  const { athlete, note } = context;
  if (!sport) throw new UserError('Give the sport, such as Ride or Run.');
  const setting = workoutContext(athlete, sport, indoor);
  const before = id === undefined ? compileOrThrow(text, setting) : storedWorkout(text, setting);
  const after = adjustWorkout(before, { ...how, unpacedSpeed: steadySpeed(sport) }, setting);
  const changed = after.text !== before.text;
  if (!changed) note('The workout needs no change: it fits already, or has no target to scale.');
  const details = {
    before: totalEntries(before.prediction, setting, athlete),
    after: totalEntries(after.prediction, setting, athlete),
    ...(await feasibilityEntries(context, after.steps, setting)),
    targets: how.factor === undefined ? undefined : targetTable(after.steps, setting),
    findings: findingTable(before),
  };
  return { workout: after.text, name: renamed(name, before, after), changed, details };
}

export const adjustWorkoutTool = defineTool({
  name: 'adjust_workout',
  title: 'Shorten a workout, or make it easier or harder',
  description:
    'Fits a workout into less time, keeping its main set, or scales its targets. Use when short of time or tired. A planned one gives a preview; text gives text.',
  effect: 'change',
  alsoReads: true,
  toolset: 'full',
  phrases: [
    "i have only 50 minutes, short on time, cut today's workout down",
    'shorten, trim, condense or squeeze a planned session, keep the main set',
    'make the intervals easier or harder',
    'scale, dial back or reduce the intensity by 5 percent',
    'knock some percent or watts off the targets',
  ],
  input: {
    event_id: idArgument.optional().describe('A planned workout'),
    date: dateArgument('Or its day'),
    workout: z.string().optional().describe('Or step text'),
    sport: sportName.optional().describe("Of the text, or of the day's workout"),
    minutes: z.number().min(1).max(1440).optional().describe('Longest it may last'),
    intensity_percent: z.number().min(50).max(150).optional().describe('95 is 5% easier'),
  },
  async handler({ event_id, date, workout, sport, minutes, intensity_percent }, context) {
    if (present<unknown>([event_id, date, workout]).length !== 1)
      throw new UserError('Give exactly one of event_id, date and workout.');
    if (!minutes && !intensity_percent) throw new UserError('Give minutes, intensity_percent or both.');
    const how = { seconds: minutes && Math.round(minutes * 60), factor: intensity_percent && intensity_percent / 100 };
    if (workout !== undefined) {
      const result = await adjusted(context, workout, { sport }, how);
      return { workout: result.workout, ...result.details };
    }

    checkMayWrite(context.policy, context.athlete.id);
    const [event] =
      date === undefined ? await eventsById(context, present([event_id])) : [await workoutOn(context, date, sport)];
    if (event?.sport && !matchesSport(event.sport, sport))
      throw new UserError(`That event is a ${event.sport}, and this changes no sport. Leave sport out.`);
    const { description = '' } = event ?? {};
    const steps = splitDescription(description).workout;
    if (event?.category !== 'WORKOUT' || !steps) {
      throw new UserError('That event has no steps to adjust. plan_events can give it steps, or change its minutes.');
    }
    const result = await adjusted(context, steps, { ...event, sport: event.sport ?? sport }, how);
    const fields = { name: result.name, description: editDescription(description, { workout: result.workout }) };
    const edits = [eventEdit(context, event, result.changed ? fields : {})];
    return propose(context, 'adjust_workout', { summary: eventSummary(edits), edits, details: result.details });
  },
});
