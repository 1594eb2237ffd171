import * as z from 'zod';
import { manualActivityEdits } from '../../changes/manual-activities.ts';
import { type ActivityContent, USUAL_TIME } from '../../changes/resources/activity-content.ts';
import { resolveDateTime } from '../../lib/date-words.ts';
import { UserError } from '../../lib/errors.ts';
import { round } from '../../lib/numbers.ts';
import { givenFields } from '../../lib/objects.ts';
import { withPairings } from '../../scheduling/pairing.ts';
import { parseDistance } from '../../training/distance.ts';
import { displayUnit } from '../../training/units.ts';
import { distanceText, sportName } from '../kit/arguments/vocabulary.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';
import type { Context } from '../kit/context.ts';
import { entryFields, fieldsOf, GearLists, withoutPlaceholders } from './edits/activity-entry.ts';
import { activitySummary, MOST_ACTIVITIES } from './edits/live-activities.ts';

const listed = {
  date: z.string().max(40).describe('Day, may add T07:00; default noon'),
  sport: sportName.describe('E.g. Run'),
  minutes: z.number().min(0.1).max(20_160).describe('Moving time'),
  distance: distanceText.optional().describe('With unit, e.g. 10km'),
  key: z.string().trim().max(200).optional().describe('Unique to the session; resend to correct it'),
};
const whole = z.strictObject({
  ...entryFields,
  ...listed,
  climb: z.number().min(0).max(100_000).optional(),
  avg_hr: z.number().int().min(20).max(250).optional(),
  max_hr: z.number().int().min(20).max(250).optional(),
  avg_power: z.number().int().min(1).max(3000).optional(),
  kcal: z.number().int().min(1).max(100_000).optional(),
});

async function contentFor(entry: z.output<typeof whole>, context: Context, gear: GearLists): Promise<ActivityContent> {
  const { date: when, minutes: length, distance, climb, avg_power, kcal, key: _, ...rest } = entry;
  const { units } = context.athlete;
  const { date, time = USUAL_TIME } = resolveDateTime(when, context.today, 'past');
  if (date > context.today) throw new UserError(`${date} is in the future. plan_events plans a workout.`);
  const fields = {
    name: entry.sport,
    ...withoutPlaceholders(await fieldsOf(rest, context, gear), true, context),
    moving_s: round(length * 60),
    distance_m: round(parseDistance(distance ?? '0', units), 1) || undefined,
    climb_m: climb && round(displayUnit(units, 'height').toMetric(climb), 1),
    avg_w: avg_power,
    kcal_burned: kcal,
  };
  return { ...givenFields(fields), start: `${date}T${time}:00` };
}

export const createActivities = defineChangeTool({
  name: 'create_activities',
  title: 'Log activities by hand',
  description: 'Previews logging completed sessions; safe to repeat. Use when there is no file for upload_activity.',
  toolset: 'full',
  phrases: [
    'log a session manually, manual entry',
    'forgot my watch, battery died, did not record',
    'i did an hour of gym, yoga or swimming, add it',
    'enter past workouts without a file',
    'played football or tennis last night with no tracker, make it count',
    'swam without a watch, record it',
    'unrecorded classes that i did',
  ],
  input: {
    activities: z
      .array(z.looseObject(listed).pipe(whole))
      .min(1)
      .max(MOST_ACTIVITIES)
      .describe("Also climb (m, or ft if in miles), avg_hr, avg_power, kcal and update_activity's fields"),
  },
  async handler({ activities }, context) {
    const gear = new GearLists();
    const contents = await Promise.all(activities.map((entry) => contentFor(entry, context, gear)));
    const entries = contents.map((content, index) => ({ key: activities[index]?.key, content }));
    const edits = await manualActivityEdits(context, entries);
    if (edits.some(({ after }) => after?.load === undefined && after?.avg_hr === undefined)) {
      context.note('Without load or avg_hr, an activity may add nothing to fitness.');
    }
    return { summary: activitySummary('log', contents), edits: await withPairings(context, edits) };
  },
});
