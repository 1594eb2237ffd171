import * as z from 'zod';
import { FUELLING_DAYS, fuellingOf } from '../../analysis/fuelling.ts';
import { believed } from '../../analysis/quality/doubts.ts';
import { activityUpdate, clearedField } from '../../changes/activity-edits.ts';
import { loadForClimb } from '../../changes/activity-load.ts';
import type { PlannedEdit } from '../../changes/change.ts';
import { FLAGS } from '../../changes/resources/activity-content.ts';
import { judgedActivities } from '../../history/doubts.ts';
import { addDays, daysUpTo } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { withPairings } from '../../scheduling/pairing.ts';
import { propose } from '../kit/changes/propose.ts';
import { openAccount } from '../kit/context.ts';
import { type ActivityContext, spelledOut } from '../kit/lookups/activity.ts';
import { type Args, athleteArgument, definePlainTool, type Reply } from '../kit/tool.ts';
import { entryFields, fieldsOf, GearLists, tagList, withoutPlaceholders } from './edits/activity-entry.ts';
import { activitySummary, liveActivities, MOST_ACTIVITIES, referencesIn } from './edits/live-activities.ts';

const values = {
  ...entryFields,
  add_tags: tagList.describe('Keeps others'),
  add_load: z.number().min(-1000).max(1000).refine(Boolean).optional().describe('Load to add once'),
  per_climb: z.string().max(20).optional().describe('Scales add_load: 100m, 300ft'),
  clear: z.array(z.string().max(200)).max(50).optional().describe('Fields to empty; event_id unpairs'),
};
type Values = Args<typeof values>;

const reference = z.string().trim().min(1).max(80);

const RELOADING = ['sport', 'ignore_power', 'ignore_hr', 'ignore_pace'];

async function editOf(
  context: ActivityContext,
  { add_load, per_climb, add_tags, clear = [], ...entry }: Values,
  gear: GearLists,
): Promise<PlannedEdit> {
  const { activity, athlete } = context;
  const tags = add_tags ? [...(entry.tags ?? activity.tags ?? []), ...add_tags] : entry.tags;
  const given = await fieldsOf({ ...entry, tags }, context, gear);
  const set = withoutPlaceholders(given, add_load !== undefined || clear.length > 0, context);
  const edit = await activityUpdate(context, {
    set,
    cleared: clear.map((name) => clearedField(name, athlete, [...Object.keys(values), ...FLAGS])),
    addedLoad: per_climb === undefined ? add_load : loadForClimb(activity, add_load, per_climb),
  });
  if (RELOADING.some((name) => edit.before?.[name] !== edit.after?.[name]))
    context.note('Intervals.icu then works out load, bests and fitness again; the commit shows the new load.');
  const gearName = set.gear_id ? (await gear.of(context)).find(({ id }) => id === set.gear_id)?.name : undefined;
  return { ...edit, shown: { gear: gearName, load_before_addition: edit.payload?.base_load } };
}

async function carbsRate(context: ActivityContext, grams: number): Promise<Reply | undefined> {
  const { activity } = context;
  const range = daysUpTo(addDays(activity.date, -1), FUELLING_DAYS);
  const found = fuellingOf(activity, grams, believed(await judgedActivities(context, range)));
  if (!found) return undefined;
  const { g_per_h, least_s, mean_g_per_h, ...counts } = found;
  const earlier = { from: range.from, min_minutes: Math.ceil(least_s / 60), mean_g_per_h: round(mean_g_per_h) };
  return { g_per_h: round(g_per_h), earlier: { ...earlier, ...counts } };
}

export const updateActivity = definePlainTool({
  name: 'update_activity',
  title: 'Edit completed activities',
  description: 'Previews edits to completed activities. Use to log RPE or exclude bad data; for planned, plan_events.',
  effect: 'change',
  toolset: 'core',
  phrases: [
    "rename or retitle yesterday's ride, edit its description",
    'log rpe, feel, perceived effort out of 10, carbs eaten on a completed session',
    'wrong sport type, it was a gravel ride or trail run',
    'assign the shoes or bike i wore or used',
    'tag, mark or flag as race, commute or indoor',
    'ignore or exclude bad power or heart rate, the strap or meter was off',
    'override or add training load on past runs',
    'link, pair, match or unpair with the planned workout',
    "the watch saved this morning's hike as a run",
    'call it something else',
    "do not count the watts from saturday's ride",
  ],
  input: {
    activity: z.string().max(4000).optional().describe('Ids (a,b), date or latest: "today runs"'),
    ...values,
    each: z
      .array(
        z
          .looseObject({ activity: reference.describe('Id or date') })
          .pipe(z.strictObject({ activity: reference, ...values })),
      )
      .max(MOST_ACTIVITIES)
      .optional()
      .describe('Per-activity values'),
    athlete: athleteArgument,
  },
  async handler({ activity = '', each = [], athlete, ...shared }, call) {
    const account = await openAccount(call);
    const references = await Promise.all(referencesIn(activity).map((one) => spelledOut(account, one, athlete)));
    const others = references.flat().filter((one) => !each.some((entry) => entry.activity === one));
    const entries: typeof each = [...others.map((one) => ({ activity: one })), ...each];
    if (entries.length === 0) throw new UserError('Give activity, or each. list_activities gives ids.');
    const found = await liveActivities(account, entries, athlete);
    const gear = new GearLists();
    const planned = await Promise.all(
      found.map(async ({ context, entry: { activity: _, ...own } }) => {
        const merged = { custom: { ...shared.custom, ...own.custom }, flags: { ...shared.flags, ...own.flags } };
        return editOf(context, { ...shared, ...own, ...merged }, gear);
      }),
    );
    const edits: PlannedEdit[] = [];
    for (const [id, context] of new Map(found.map(({ context }) => [context.athlete.id, context]))) {
      const own = planned.filter((edit) => edit.athlete === id);
      edits.push(...(await withPairings(context, own)));
    }
    const activities = found.map(({ context }) => context.activity);
    const summary = activitySummary('edit', activities);
    const [only, second] = found;
    const grams = only?.entry.carbs ?? shared.carbs;
    const carbs =
      only && !second && grams !== undefined && (grams > 0 || planned[0]?.after?.carbs_ingested_g === 0)
        ? await carbsRate(only.context, grams)
        : undefined;
    return propose(account, 'update_activity', { summary, edits, details: { carbs } });
  },
});
