import * as z from 'zod';
import type { PlannedEdit } from '../../changes/change.ts';
import { checkMayWrite } from '../../changes/policy.ts';
import type { EventFields } from '../../intervals/events/write.ts';
import { UserError } from '../../lib/errors.ts';
import { chooseByName } from '../../lib/names.ts';
import { givenFields } from '../../lib/objects.ts';
import { identityOf } from '../../scheduling/entries/event.ts';
import { editedDescription } from '../../scheduling/entries/planned.ts';
import {
  checkAmountOfText,
  type Mend,
  WorkoutChecker,
  WorkoutTally,
} from '../../scheduling/entries/workout-checker.ts';
import { eventEdit, eventSummary } from '../../scheduling/event-edits.ts';
import { liveFolders, workoutsIn } from '../../scheduling/library/folders.ts';
import { matchEvents } from '../../scheduling/match-events.ts';
import { scheduledFields } from '../../scheduling/plans/apply.ts';
import { workoutContext } from '../../workout/context.ts';
import { predictionOf, stepsOf } from '../../workout/planned.ts';
import { BASES, countedSteps } from '../../workout/steps.ts';
import { sportName } from '../kit/arguments/vocabulary.ts';
import { notesText } from '../kit/arguments/workout-fields.ts';
import { writableContext } from '../kit/changes/engine.ts';
import { propose } from '../kit/changes/propose.ts';
import { type AccountContext, type Context, contextFor, openAccount } from '../kit/context.ts';
import { breakOfPlanned } from '../kit/lookups/feasibility.ts';
import { forEachMember, groupArguments, membersOf } from '../kit/lookups/group.ts';
import { tableIfAny } from '../kit/replies/table.ts';
import { mendTable, shownTargets } from '../kit/replies/workout-entries.ts';
import { type Args, definePlainTool } from '../kit/tool.ts';
import { cautions } from './cautions.ts';

const input = {
  ...groupArguments,
  date: z.string().max(40).describe('Day, with a time if wanted'),
  library_workout: z.string().trim().max(200).optional().describe('From your library, by id or name'),
  workout: z.string().optional().describe('Or steps, as in plan_events'),
  sport: sportName.optional().describe('Needed with steps, e.g. Run'),
  name: z.string().trim().min(1).max(200).optional().describe('Title on the calendar'),
  notes: notesText.optional().describe('Text beside the steps'),
};
type Given = Args<typeof input>;

/** The event that everyone gets. "Saturday" is the coach's, since it may be a week later in an athlete's zone. */
async function commonFields(given: Given, context: AccountContext): Promise<EventFields> {
  const { library_workout: reference, workout, sport, name } = given;
  if (!reference === !workout) throw new UserError('Give either library_workout or workout.');
  const coach = await contextFor(context, reference && 'me');
  const { date = coach.today, time } = identityOf({ date: given.date }, coach);
  if (date < coach.today) context.note(`${date} is before today, ${coach.today}.`);
  const saved = reference && chooseByName(reference, workoutsIn(await liveFolders(coach)), 'library workout');
  const base = saved ? scheduledFields(saved, coach.athlete, date, coach) : { category: 'WORKOUT', date, name: sport };
  const fields: EventFields = { ...base, ...givenFields({ time, sport, name }) };
  if (fields.category === 'WORKOUT' && !fields.sport) throw new UserError('Give a sport, such as Ride, Run or Swim.');
  return fields;
}

/** Such as "92% = 230 watts". */
function targetsOf(fields: EventFields, { athlete }: Context): string[] | string | undefined {
  const steps = stepsOf(fields);
  const targets = shownTargets(steps, workoutContext(athlete, fields.sport ?? 'Other', fields.indoor));
  const hasTargets = countedSteps(steps).some(({ step }) => BASES.some((basis) => step[basis]));
  if (targets.length > 0) return targets.map(({ target, value, unit }) => `${target} = ${value} ${unit}`);
  return hasTargets ? 'none resolved: check thresholds' : undefined;
}

/** Text is compiled for each athlete, because a heart rate or a pace means something else to each. */
async function assignment(
  given: Given,
  common: EventFields,
  context: Context,
  tally: WorkoutTally,
): Promise<{ edit: PlannedEdit; mends: Mend[]; context: Context }> {
  const warnings: string[] = [];
  const checker = new WorkoutChecker({ note: (text) => warnings.push(text) });
  const [{ event, key } = {}] = await matchEvents(context, [{ fields: common }]);
  // Text that is sent again replaces the steps, and leaves the notes that the event has.
  const base = { ...common, description: common.description ?? event?.description };
  const fields = { ...base, description: editedDescription(given, base, context, checker) ?? base.description };
  const mends = checker.finish();
  const prediction = predictionOf(fields, context.athlete);
  if (prediction) tally.add(prediction);
  const edit = eventEdit(context, event, fields, key);
  const breaks = await breakOfPlanned(context, fields);
  const own = {
    athlete_id: context.athlete.id,
    targets: targetsOf(fields, context),
    feasible: breaks && false,
    breaks,
    warning: warnings[0],
  };
  return { edit: { ...edit, implied: event && true, shown: { ...edit.shown, ...own } }, mends, context };
}

export const assignWorkout = definePlainTool({
  name: 'assign_workout',
  title: 'Give one workout to several athletes',
  description:
    "Previews one workout for several athletes, with each one's targets and clashes. Use for a group; for one, plan_events.",
  effect: 'change',
  toolset: 'full',
  phrases: [
    'give or send the same workout to the whole group, squad or everyone tagged',
    'assign a session to several athletes',
    'put it on all their calendars',
    'prescribe a ride or run for the team or a tagged group',
    'the same session for all my swimmers or triathletes',
  ],
  input,
  async handler(given, call) {
    if (given.athletes.length === 0 && !given.tag)
      throw new UserError('Give athletes or a tag. list_athletes shows both.');
    const context = await openAccount(call);
    const common = await commonFields(given, context);
    const members = await membersOf(given, context);
    checkAmountOfText(members.map(() => given));
    const tally = new WorkoutTally();
    const { results, failures } = await forEachMember(members, context, async (id, own) => {
      tally.check();
      checkMayWrite(call.session.policy, id);
      return assignment(given, common, await writableContext(own, id), tally);
    });
    // Too much work refuses the whole call, and not just the athletes who came last.
    tally.check();
    const edits = results.map(({ edit }) => edit);
    if (edits.length === 0) {
      const [only, ...others] = failures;
      throw new UserError(
        others.length > 0 ? `Nobody can be given this workout: ${JSON.stringify(failures)}` : only?.reason,
      );
    }
    const outcome = { not_assigned: tableIfAny(failures) };
    const details = {
      ...outcome,
      check_first: await cautions(results.map((result) => result.context)),
      mended: mendTable(context, results[0]?.mends ?? []),
    };
    return propose(context, 'assign_workout', { summary: eventSummary(edits), edits, outcome, details });
  },
});
