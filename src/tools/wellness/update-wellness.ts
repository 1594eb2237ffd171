import * as z from 'zod';
import { wellnessItem } from '../../changes/resources/wellness.ts';
import { PROFILE_WEIGHT } from '../../intervals/wellness/write.ts';
import { resolveDate } from '../../lib/date-words.ts';
import { addDays, daysUpTo } from '../../lib/dates.ts';
import { UserError } from '../../lib/errors.ts';
import { RATING_WORDS } from '../../training/ratings.ts';
import { wellnessChanges } from '../../training/wellness-entry.ts';
import { dateArgument } from '../kit/arguments/vocabulary.ts';
import { defineChangeTool } from '../kit/changes/propose.ts';

const amount = (unit: string): z.ZodOptional<z.ZodNumber> => z.number().optional().describe(unit);

function rating(id: keyof typeof RATING_WORDS, meaning = ''): z.ZodOptional<z.ZodString> {
  const words = RATING_WORDS[id];
  return z
    .string()
    .max(40)
    .optional()
    .describe(`${meaning}${words.join(', ')}`);
}

export const updateWellness = defineChangeTool({
  name: 'update_wellness',
  title: 'Log wellness',
  description:
    "Previews edits to a day's wellness. Use to log what the user reports; get_wellness reads. Ratings: a word, or 1 (best) to 4.",
  toolset: 'core',
  phrases: [
    'log or record my weight this morning, i weighed',
    'slept badly, hours of sleep',
    'legs are sore, feeling stressed, mood, motivation or fatigue is high',
    'enter hrv, resting heart rate, blood pressure, lactate, glucose or body fat',
    'calories eaten, water, period started',
    'clear or correct a wrong wellness value, lock the day',
    'put down that my legs are sore',
  ],
  input: {
    date: dateArgument('Default today'),
    weight: amount("In the athlete's kg or lb"),
    resting_hr: amount('In bpm'),
    hrv: amount('rMSSD in ms'),
    sleep: amount('In hours'),
    sleep_quality: rating('sleep_quality'),
    soreness: rating('soreness'),
    fatigue: rating('fatigue_rating', 'As felt, not load: '),
    stress: rating('stress'),
    mood: rating('mood'),
    motivation: rating('motivation'),
    injury: rating('injury'),
    hydration: rating('hydration'),
    comments: z.string().optional().describe("Replaces the day's"),
    fields: z.record(z.string(), z.unknown()).optional().describe('Other or custom, e.g. {spo2:97}'),
    clear: z.array(z.string()).max(100).optional().describe('Fields to empty'),
    locked: z.boolean().optional().describe('Stops device sync; only if asked'),
  },
  async handler({ date: said = 'today', fields = {}, clear = [], locked, ...common }, context) {
    const { athlete, today } = context;
    const date = resolveDate(said, today);
    if (date > today)
      throw new UserError(`${date} is after today (${today}). For a day ahead, add a note with plan_events.`);
    const changes = wellnessChanges([...Object.entries(common), ...Object.entries(fields)], clear, athlete);
    if (locked !== undefined) changes.locked = locked || undefined;
    if (Object.keys(changes).length === 0) throw new UserError('Give a value to log, or name one in clear.');

    const weighs = date === today && 'weight_kg' in changes;
    const { content: before } = await wellnessItem(context, date, weighs);
    if (weighs && changes.weight_kg) changes[PROFILE_WEIGHT] = changes.weight_kg;
    else if (weighs && before[PROFILE_WEIGHT] === before.weight_kg) {
      // A weight that is taken back must not live on in the profile.
      const earlier = await context.history.wellness(daysUpTo(addDays(date, -1), 365));
      changes[PROFILE_WEIGHT] = earlier.findLast(({ weight_kg }) => weight_kg)?.weight_kg;
    }
    return {
      summary: `log wellness ${date}`,
      edits: [{ resource: 'wellness', athlete: athlete.id, id: date, before, after: { ...before, ...changes } }],
    };
  },
});
